//! A MekHQ campaign or a MegaMek list as a force for Muster, with an account of what could not be brought.

mod list;
#[cfg(test)]
pub(super) mod tests;

use std::io::{Read, Seek};
use std::path::Path;
use std::sync::Arc;

use super::draft::ImportDraft;
use super::mul::{DesignFinder, UnitList};
use super::{FileError, ReadError, cpnx, read_file, xml};
use crate::campaign::ImportedCampaign;
use crate::dice::Seed;
use crate::roster::{Roster, Unmatched};
use crate::scenario::Library;
use crate::unit::{Condition, Design};

#[derive(Clone, Debug)]
pub struct ImportReview {
    pub transfer: ImportedCampaign,
    /// A list has no faction, date or funds of its own.
    pub is_list: bool,
    /// These sentences name all that the file holds and Muster has no place for.
    pub left_behind: Vec<String>,
    notes: Vec<String>,
}

/// Only reads the file, whose kind is told by what it holds and not by its name.
pub fn import(path: &Path, library: &Library) -> Result<ImportReview, FileError> {
    read_file(path, |file| ImportReview::read(file, path, library))
}

/// Lays the damage that a placeholder came with on this design.
pub fn condition_as(unmatched: &Unmatched, design: &Design) -> Condition {
    unmatched.damage.fit(design).condition
}

impl ImportReview {
    pub(super) fn read(source: impl Read + Seek, path: &Path, library: &Library) -> Result<Self, ReadError> {
        let mut draft = ImportDraft::new(path, library);
        let mut filter = cpnx::CampaignFilter::new(&mut draft.left_behind);
        let root = xml::read(source, &mut filter)?;
        let summary = filter.into_summary();
        let designs = DesignFinder::for_list(path, library.catalogue());
        let is_list = UnitList::ROOTS.contains(&&*root.name);
        if is_list {
            list::import(&UnitList::from_root(&root)?, &designs, &mut draft)?;
        } else if root.name == "campaign" {
            cpnx::import(&root, &summary, &designs, &mut draft)?;
        } else {
            let name = &root.name;
            return Err(root.fault(format!(
                "it begins with <{name}>, so it is neither a MekHQ campaign nor a MegaMek list"
            )));
        }
        draft.left_behind.add_fields_of(&root);
        draft.transfer.seed = seed_of(&draft.transfer.force.roster);
        Ok(Self {
            transfer: draft.transfer,
            is_list,
            left_behind: draft.left_behind.sentences(),
            notes: draft.notes,
        })
    }

    pub fn roster(&self) -> &Roster {
        &self.transfer.force.roster
    }

    /// The whole review in sentences, but for the designs that are missing.
    pub fn notes(&self) -> Vec<String> {
        [self.changes(), self.left_behind.clone()].concat()
    }

    /// Says what came changed, and what should have come but could not.
    pub fn changes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        // Matching a placeholder may give the force points, so this is not settled when the file is read.
        if let Some(contract) = &self.transfer.contract
            && !self.transfer.can_serve()
        {
            let title = contract.title();
            notes.push(format!(
                "{title} is not carried over, as no unit in a combat formation scores points."
            ));
        }
        notes.extend_from_slice(&self.notes);
        notes
    }

    /// Gives the design to every placeholder of this name.
    pub fn match_design(&mut self, name: &str, design: &Arc<Design>) {
        let roster = &mut self.transfer.force.roster;
        let matches: Vec<_> = roster
            .placeholders()
            .filter(|(_, machine, _)| machine.design.name() == name)
            .map(|(id, _, unmatched)| (id, condition_as(unmatched, design)))
            .collect();
        for (id, condition) in matches {
            roster.match_design(id, design.clone(), condition);
        }
    }
}

/// The same force always gets the same dice, whatever its file is called.
fn seed_of(roster: &Roster) -> Seed {
    let letters = roster.people().flat_map(|(_, person)| person.name.bytes());
    letters.fold(Seed(0), |seed, letter| seed.branch(letter.into()))
}
