//! The TO&E, whose parts are forces in older files and formations in newer ones.

use std::collections::BTreeMap;

use super::key;
use super::units::Unit;
use crate::force::{Duty, FormationId, Toe};
use crate::megamek::import::{Import, branch};
use crate::megamek::xml::{Element, tidy};
use crate::megamek::{Fault, mul};
use crate::roster::MachineId;

/// All that is read of it.
pub const TAGS: [&str; 11] = [
    "force",
    "formation",
    "subforces",
    "subformations",
    "name",
    "units",
    "unit",
    "combatforce",
    "convoyforce",
    "forcetype",
    "formationtype",
];

/// Returns the formations by their ids in the file. `machines` has one for each unit.
pub fn form_up(
    root: &Element,
    units: &[Unit],
    machines: &[MachineId],
    import: &mut Import,
) -> Result<BTreeMap<String, FormationId>, Fault> {
    let known = units
        .iter()
        .zip(machines)
        .filter_map(|(unit, &machine)| Some((unit.id.clone()?, (machine, false))));
    let toe = Toe::new(import.transfer.name.clone());
    let mut tree = Tree {
        toe,
        formations: BTreeMap::new(),
        units: known.collect(),
        stale: 0,
    };
    for (nth, top) in forces_in(root, ["forces", "formations"]).enumerate() {
        tree.add(top, (nth > 0).then_some(Toe::ROOT), nth.min(1))?;
    }
    let Tree {
        mut toe,
        formations,
        stale,
        ..
    } = tree;
    for (unit, &machine) in units.iter().zip(machines) {
        if let Some(&home) = unit.force.as_ref().and_then(|id| formations.get(id))
            && toe.formation_of(machine).is_none()
        {
            toe.move_machine(machine, Some(home), None);
        }
    }
    if stale > 0 {
        import.note(format!(
            "Places in the TO&E that name a unit which the file no longer has are left out: {stale}."
        ));
    }
    import.transfer.detachment.toe = toe;
    Ok(formations)
}

fn forces_in<'a>(parent: &'a Element, lists: [&'static str; 2]) -> impl Iterator<Item = &'a Element> {
    let lists = parent.children().filter(move |it| lists.contains(&&*it.name));
    lists
        .flat_map(Element::children)
        .filter(|it| ["force", "formation"].contains(&&*it.name))
}

struct Tree {
    toe: Toe,
    formations: BTreeMap<String, FormationId>,
    /// By id, each with whether it has its place.
    units: BTreeMap<String, (MachineId, bool)>,
    stale: usize,
}

impl Tree {
    /// With no parent it is the top one.
    fn add(&mut self, force: &Element, parent: Option<FormationId>, depth: usize) -> Result<(), Fault> {
        let name = tidy(force.text_of("name"));
        let id = parent.map_or(Ok(Toe::ROOT), |parent| branch(&mut self.toe, parent, &name, depth))?;
        if let Some(formation) = self.toe.get_mut(id) {
            formation.duty = duty(force);
            if !name.is_empty() {
                formation.name = name;
            }
        }
        self.formations
            .extend(mul::id(force.attribute("id")).map(|number| (number, id)));
        for unit in force.all("units").flat_map(|units| units.all("unit")) {
            match mul::id(unit.attribute("id")).and_then(|unit| self.units.get_mut(&unit)) {
                Some((machine, is_placed @ false)) => {
                    *is_placed = true;
                    self.toe.move_machine(*machine, Some(id), None);
                }
                Some(_) => {}
                None => self.stale += 1,
            }
        }
        forces_in(force, ["subforces", "subformations"]).try_for_each(|child| self.add(child, Some(id), depth + 1))
    }
}

/// Convoys, guards and salvage teams are all support.
fn duty(force: &Element) -> Duty {
    let is_standard = |tag| ["", "0", "standard"].contains(&&*key(force.text_of(tag)));
    let is_combat = key(force.text_of("combatforce")) != "false" && !force.says("convoyforce");
    if is_combat && is_standard("forcetype") && is_standard("formationtype") {
        Duty::Combat
    } else {
        Duty::Support
    }
}
