//! An import while it is being put together, by the reader of campaigns or by that of lists.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::ReadError;
use super::left_behind::{FieldOwner, LeftBehind};
use super::mul::Entity;
use super::xml::clean_name;
use crate::campaign::{ImportedCampaign, ImportedForce};
use crate::contract::Difficulty;
use crate::dice::Seed;
use crate::force::{Faction, FormationId, Toe};
use crate::money::CBills;
use crate::roster::{Machine, Roster, Unmatched};
use crate::scenario::Library;
use crate::unit::{Design, UnitKind};

const MOST_FORMATIONS: usize = 5_000;
/// This counts the levels below the top formation.
const DEEPEST_TOE: usize = 40;

pub struct ImportDraft {
    pub transfer: ImportedCampaign,
    /// Each is a sentence on something that came changed, or could not come.
    pub notes: Vec<String>,
    pub left_behind: LeftBehind,
}

impl ImportDraft {
    /// Begins with an empty force that is named after the file.
    pub fn new(path: &Path, library: &Library) -> Self {
        let mut name = clean_name(&path.file_stem().unwrap_or_default().to_string_lossy());
        if name.is_empty() {
            name = "Imported force".into();
        }
        let transfer = ImportedCampaign {
            force: ImportedForce {
                roster: Roster::default(),
                toe: Toe::new(name.clone()),
                leaders: BTreeMap::new(),
                service_records: BTreeMap::new(),
                has_no_formations: false,
            },
            name,
            faction: Faction::default(),
            difficulty: Difficulty::default(),
            date: None,
            location: None,
            funds: CBills::ZERO,
            starting_sum: None,
            hires_staff: false,
            contract: None,
            loans: Vec::new(),
            earlier_contracts: Vec::new(),
            seed: Seed(0),
            library: library.clone(),
        };
        Self {
            transfer,
            notes: Vec::new(),
            left_behind: LeftBehind::default(),
        }
    }

    pub fn roster_mut(&mut self) -> &mut Roster {
        &mut self.transfer.force.roster
    }

    pub fn toe_mut(&mut self) -> &mut Toe {
        &mut self.transfer.force.toe
    }

    /// Makes the entity's machine, and records what of it does not fit the design. With no design, the machine is a
    /// placeholder for one of this kind.
    pub fn make_machine(
        &mut self,
        entity: &Entity,
        design: Option<Arc<Design>>,
        kind: UnitKind,
    ) -> Result<Machine, ReadError> {
        if let Some(Err(cause)) = &entity.embedded_design {
            let note = format!(
                "The design that the file holds for the {} cannot be read: {cause}.",
                entity.name()
            );
            if !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
        let Some(design) = design else {
            let unmatched = Unmatched {
                kind,
                damage: entity.damage.clone(),
            };
            return Ok(Machine::placeholder(&entity.chassis, &entity.model, unmatched)?);
        };
        let design = entity.damage.as_loaded(design);
        let fitted = entity.damage.fit(&design);
        if fitted.has_unplaced_damage {
            self.left_behind
                .add(FieldOwner::Units, "damage to parts that Muster's design lacks", 1);
        }
        if fitted.has_other_ammunition {
            self.left_behind
                .add(FieldOwner::Units, "ammunition of another kind than the design's", 1);
        }
        let mut machine = Machine::new(design);
        machine.condition = fitted.condition;
        Ok(machine)
    }

    /// Refuses a formation that is beyond the limits. The top formation is at depth 0.
    pub fn add_formation(&mut self, parent: FormationId, name: &str, depth: usize) -> Result<FormationId, ReadError> {
        if depth > DEEPEST_TOE {
            return Err(ReadError::TooMany(DEEPEST_TOE, "levels of formations"));
        }
        if self.toe_mut().len() >= MOST_FORMATIONS {
            return Err(ReadError::TooMany(MOST_FORMATIONS, "formations"));
        }
        let name = if name.is_empty() { "Unnamed formation" } else { name };
        Ok(self.toe_mut().create(parent, name.into()))
    }
}
