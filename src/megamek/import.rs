//! A MekHQ campaign or a MegaMek list as a force for Muster, with an account of what could not be brought.

mod list;
#[cfg(test)]
pub(super) mod tests;

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;
use std::sync::Arc;

use super::mul::{Damage, Designs, Entity, List};
use super::xml::{self, tidy};
use super::{Fault, FileError, cpnx};
use crate::campaign::{Detachment, Transfer};
use crate::dice::Seed;
use crate::force::{Faction, FormationId, Toe};
use crate::money::CBills;
use crate::roster::{Machine, Roster, Unmatched};
use crate::scenario::Library;
use crate::unit::{Condition, Design, UnitKind};

const MOST_FORMATIONS: usize = 5_000;
/// Levels below the top formation.
const DEEPEST_TOE: usize = 40;

#[derive(Clone, Debug)]
pub struct Import {
    pub transfer: Transfer,
    /// It has no faction, date or funds of its own.
    pub is_list: bool,
    notes: Vec<String>,
}

/// Only reads the file, whose kind is told by what it holds and not by its name.
pub fn import(path: &Path, library: &Library) -> Result<Import, FileError> {
    let import = File::open(path)
        .map_err(Fault::from)
        .and_then(|file| Import::read(file, path, library));
    import.map_err(|fault| FileError {
        path: path.display().to_string(),
        fault,
    })
}

/// The damage that a placeholder came with, as it falls on this design.
pub fn condition_as(unmatched: &Unmatched, design: &Design) -> Condition {
    Damage::of_placeholder(unmatched).to(design)
}

impl Import {
    pub(super) fn read(source: impl Read + Seek, path: &Path, library: &Library) -> Result<Self, Fault> {
        let mut gathered = cpnx::Gathered::default();
        let root = xml::read(source, &mut gathered)?;
        let designs = Designs::for_list(path, library.catalogue());
        let mut import = Self::empty(path, library);
        match &*root.name {
            "campaign" => cpnx::bring(&root, gathered, &designs, &mut import)?,
            name if List::ROOTS.contains(&name) => list::bring(&List::of(&root)?, &designs, &mut import)?,
            other => {
                let cause = format!("it begins with <{other}>, so it is neither a MekHQ campaign nor a MegaMek list");
                return Err(root.fault(cause));
            }
        }
        import.transfer.seed = seed_of(&import.transfer.detachment.roster);
        Ok(import)
    }

    /// Named after the file.
    fn empty(path: &Path, library: &Library) -> Self {
        let stem = tidy(&path.file_stem().unwrap_or_default().to_string_lossy());
        let name = Some(stem)
            .filter(|name| !name.is_empty())
            .unwrap_or("Imported force".into());
        let transfer = Transfer {
            detachment: Detachment {
                roster: Roster::default(),
                toe: Toe::new(name.clone()),
                is_loose: false,
            },
            name,
            faction: Faction::default(),
            difficulty: Default::default(),
            date: None,
            funds: CBills::ZERO,
            starting_sum: None,
            hires_staff: false,
            contract: None,
            seed: Seed(0),
            library: library.clone(),
        };
        Self {
            transfer,
            is_list: false,
            notes: Vec::new(),
        }
    }

    pub fn roster(&self) -> &Roster {
        &self.transfer.detachment.roster
    }

    /// What did not come across, or came changed; all but the designs that are missing.
    pub fn notes(&self) -> Vec<String> {
        let lapsed = self
            .transfer
            .contract
            .iter()
            .filter(|_| !self.transfer.can_serve())
            .map(|contract| {
                format!(
                    "{} is not carried over, as no unit in a combat formation scores points.",
                    contract.title()
                )
            });
        lapsed.chain(self.notes.iter().cloned()).collect()
    }

    pub(super) fn note(&mut self, text: String) {
        self.notes.push(text);
    }

    /// Gives the design to every placeholder of this name.
    pub fn match_design(&mut self, name: &str, design: &Arc<Design>) {
        let alike = self
            .roster()
            .placeholders()
            .filter(|(_, machine, _)| machine.design.name() == name);
        for (id, condition) in alike
            .map(|(id, _, it)| (id, condition_as(it, design)))
            .collect::<Vec<_>>()
        {
            self.transfer
                .detachment
                .roster
                .match_design(id, design.clone(), condition);
        }
    }
}

/// The same force always gets the same dice, whatever its file is called.
fn seed_of(roster: &Roster) -> Seed {
    let letters = roster.people().flat_map(|(_, person)| person.name.bytes());
    letters.fold(Seed(0), |seed, letter| seed.branch(letter.into()))
}

/// With no design, a placeholder for one of this kind.
pub(super) fn machine(entity: &Entity, design: Option<Arc<Design>>, kind: UnitKind) -> Result<Machine, Fault> {
    let Some(design) = design else {
        let damage = entity.damage.packed();
        return Ok(Machine::placeholder(
            &entity.chassis,
            &entity.model,
            Unmatched { kind, damage },
        )?);
    };
    let mut machine = Machine::new(design);
    machine.condition = entity.condition(&machine.design);
    Ok(machine)
}

/// Adds a formation, within the limits. The top one is at depth 0.
pub(super) fn branch(toe: &mut Toe, parent: FormationId, name: &str, depth: usize) -> Result<FormationId, Fault> {
    if depth > DEEPEST_TOE {
        return Err(Fault::TooMany(DEEPEST_TOE, "levels of formations"));
    } else if toe.len() >= MOST_FORMATIONS {
        return Err(Fault::TooMany(MOST_FORMATIONS, "formations"));
    }
    Ok(toe.create(parent, if name.is_empty() { "Unnamed formation" } else { name }.into()))
}
