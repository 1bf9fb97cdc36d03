//! The TO&E, whose parts are forces in older files and formations in newer ones.

use std::collections::{BTreeMap, BTreeSet};

use super::people::Newcomers;
use super::units::UnitRecord;
use super::values::keyword;
use crate::force::{Duty, FormationId, Toe};
use crate::megamek::draft::ImportDraft;
use crate::megamek::xml::{Element, clean_name};
use crate::megamek::{ReadError, mul};
use crate::roster::MachineId;

/// The player's own choice of a leader comes before MekHQ's.
const LEADER_TAGS: [&str; 4] = [
    "overrideformationcommanderid",
    "overrideforcecommanderid",
    "formationcommanderid",
    "forcecommanderid",
];

/// Returns the formations by their ids in the file.
pub fn build_toe(
    root: &Element,
    units: &[UnitRecord],
    newcomers: &Newcomers,
    draft: &mut ImportDraft,
) -> Result<BTreeMap<String, FormationId>, ReadError> {
    draft.transfer.force.toe = Toe::new(draft.transfer.name.clone());
    let machines = &newcomers.machines;
    let identified = units
        .iter()
        .zip(machines)
        .filter_map(|(unit, &machine)| Some((unit.id.clone()?, machine)));
    let mut builder = ToeBuilder {
        draft,
        newcomers,
        machines_by_id: identified.collect(),
        formations_by_id: BTreeMap::new(),
        placed: BTreeSet::new(),
        missing_units: 0,
    };
    let mut top_forces = root.entries_of(&["forces", "formations"]);
    if let Some(first) = top_forces.next() {
        builder.fill(Toe::ROOT, first, 0)?;
    }
    for other in top_forces {
        builder.add_below(Toe::ROOT, other, 1)?;
    }
    // No force lists a mothballed unit, but the unit remembers the force that it was in.
    for (unit, &machine) in units.iter().zip(machines) {
        if let Some(force_id) = &unit.force_id
            && let Some(&formation) = builder.formations_by_id.get(force_id)
        {
            builder.place(machine, formation);
        }
    }
    if builder.missing_units > 0 {
        builder.draft.notes.push(format!(
            "Places in the TO&E that name a unit which the file no longer has are left out: {}.",
            builder.missing_units
        ));
    }
    Ok(builder.formations_by_id)
}

struct ToeBuilder<'a> {
    draft: &'a mut ImportDraft,
    newcomers: &'a Newcomers,
    machines_by_id: BTreeMap<String, MachineId>,
    formations_by_id: BTreeMap<String, FormationId>,
    placed: BTreeSet<MachineId>,
    missing_units: usize,
}

impl ToeBuilder<'_> {
    fn add_below(&mut self, parent: FormationId, force: &Element, depth: usize) -> Result<(), ReadError> {
        let formation = self.draft.add_formation(parent, "", depth)?;
        self.fill(formation, force, depth)
    }

    /// Gives the formation the name, the duty, the leader, the units and the children of this force.
    fn fill(&mut self, id: FormationId, force: &Element, depth: usize) -> Result<(), ReadError> {
        if let Some(formation) = self.draft.toe_mut().get_mut(id) {
            formation.duty = duty(force);
            let name = clean_name(force.child_text("name"));
            if !name.is_empty() {
                formation.name = name;
            }
        }
        if let Some(force_id) = mul::id(force.attribute("id")) {
            self.formations_by_id.insert(force_id, id);
        }
        let imported = &mut self.draft.transfer.force;
        if let Some(own_id) = LEADER_TAGS.into_iter().find_map(|tag| mul::id(force.child_text(tag)))
            && let Some(leader) = self.newcomers.standing_for(&own_id, &imported.roster)
        {
            // A person who is marked as the commander comes before the top force's own.
            imported.leaders.entry(id).or_insert(leader);
        }
        for unit in force.entries_of(&["units"]) {
            match mul::id(unit.attribute("id")).and_then(|unit_id| self.machines_by_id.get(&unit_id)) {
                Some(&machine) => self.place(machine, id),
                None => self.missing_units += 1,
            }
        }
        for child in force.entries_of(&["subforces", "subformations"]) {
            self.add_below(id, child, depth + 1)?;
        }
        Ok(())
    }

    /// A machine stays in the first formation that claims it.
    fn place(&mut self, machine: MachineId, formation: FormationId) {
        if self.placed.insert(machine) {
            self.draft.toe_mut().move_machine(machine, Some(formation), None);
        }
    }
}

/// Convoys, guards and salvage teams are all support.
fn duty(force: &Element) -> Duty {
    let is_standard = |tag| ["", "0", "standard"].contains(&&*keyword(force.child_text(tag)));
    let is_combat = keyword(force.child_text("combatforce")) != "false" && !force.child_is_true("convoyforce");
    if is_combat && is_standard("forcetype") && is_standard("formationtype") {
        Duty::Combat
    } else {
        Duty::Support
    }
}
