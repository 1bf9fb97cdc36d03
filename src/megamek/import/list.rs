//! The units and pilots of a `.mul`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::force::{FormationId, Toe};
use crate::megamek::ReadError;
use crate::megamek::draft::ImportDraft;
use crate::megamek::left_behind::FieldOwner;
use crate::megamek::mul::{DesignFinder, Entity, ListedForce, Pilot, RecordSection, UNKNOWN_ABILITIES, UnitList};
use crate::roster::{Inactive, MachineId, Person, Trade};
use crate::unit::UnitKind;

pub(super) fn import(list: &UnitList, designs: &DesignFinder, draft: &mut ImportDraft) -> Result<(), ReadError> {
    let survivors: Vec<_> = list
        .entities
        .iter()
        .filter(|entity| entity.section == RecordSection::Survivors)
        .collect();
    if survivors.is_empty() {
        return Err(ReadError::Missing(
            if list.is_record { "survivors" } else { "units" }.into(),
        ));
    }
    let others = list.entities.len() - survivors.len();
    if others > 0 {
        draft.notes.push(format!(
            "Of a battle's record only the survivors come across. Allies, enemies and wrecks left: {others}."
        ));
    }
    let pilots_on_foot = pilots_on_foot(&survivors);
    let kills = kills_by_unit(list);
    let pilots = survivors.iter().flat_map(|entity| &entity.crew);
    let with_unknown_abilities = pilots.filter(|pilot| pilot.has_unknown_abilities).count();
    draft
        .left_behind
        .add(FieldOwner::People, UNKNOWN_ABILITIES, with_unknown_abilities);
    let mut machines = Vec::new();
    for entity in survivors {
        if let Some(kind) = entity.on_foot_from() {
            for pilot in &entity.crew {
                draft.roster_mut().add_person(person(pilot, kind));
            }
            continue;
        }
        let machine = draft.make_machine(entity, designs.find(entity), entity.likely_kind())?;
        let kind = machine.kind();
        let roster = draft.roster_mut();
        let machine_id = roster.add_machine(machine);
        let mut is_seat_free = true;
        for pilot in &entity.crew {
            if pilot.external_id.as_ref().is_some_and(|id| pilots_on_foot.contains(id)) {
                continue;
            }
            let mut person = person(pilot, kind);
            if is_seat_free && !pilot.is_dead() && !pilot.is_ejected {
                person.kills = entity
                    .external_id
                    .as_ref()
                    .and_then(|id| kills.get(id))
                    .copied()
                    .unwrap_or(0);
                let person_id = roster.add_person(person);
                roster.seat(person_id, machine_id);
                is_seat_free = false;
            } else {
                roster.add_person(person);
            }
        }
        machines.push((machine_id, entity));
    }
    if machines.iter().all(|(_, entity)| entity.force.is_empty()) {
        draft.transfer.force.has_no_formations = true;
        return Ok(());
    }
    build_toe(&machines, draft)
}

/// Returns external ids. A pilot who has ejected is listed with the machine and again on foot, with the later wounds.
fn pilots_on_foot<'a>(entities: &[&'a Entity]) -> BTreeSet<&'a String> {
    entities
        .iter()
        .filter(|entity| entity.on_foot_from().is_some())
        .flat_map(|entity| &entity.crew)
        .filter_map(|pilot| pilot.external_id.as_ref())
        .collect()
}

/// The keys are external ids.
fn kills_by_unit(list: &UnitList) -> BTreeMap<&String, u32> {
    let mut kills = BTreeMap::new();
    for killer in list.kills.iter().filter_map(|kill| kill.killer.as_ref()) {
        *kills.entry(killer).or_default() += 1;
    }
    kills
}

fn person(pilot: &Pilot, kind: UnitKind) -> Person {
    let name = if pilot.name.is_empty() { "Unnamed" } else { &pilot.name };
    let trade = if pilot.is_dead() {
        Trade::Inactive(Inactive::Dead)
    } else {
        Trade::Crew(kind)
    };
    Person {
        skills: pilot.skills,
        abilities: pilot.abilities,
        profile: Arc::new(pilot.profile.clone()),
        wounds: if pilot.is_dead() { 0 } else { pilot.hits },
        ..Person::new(name.into(), trade, pilot.skills.experience())
    }
}

fn build_toe(machines: &[(MachineId, &Entity)], draft: &mut ImportDraft) -> Result<(), ReadError> {
    let mut levels_in_root = 0;
    if let Some(top) = shared_top_level(machines)
        && let Some(root) = draft.toe_mut().get_mut(Toe::ROOT)
    {
        root.name.clone_from(&top.name);
        levels_in_root = 1;
    }
    let mut by_parent_and_level: BTreeMap<(FormationId, &ListedForce), FormationId> = BTreeMap::new();
    for &(machine, entity) in machines {
        let mut formation = Toe::ROOT;
        for (level, depth) in entity.force.iter().skip(levels_in_root).zip(1..) {
            let parent = formation;
            formation = match by_parent_and_level.get(&(parent, level)) {
                Some(&known) => known,
                None => draft.add_formation(parent, &level.name, depth)?,
            };
            by_parent_and_level.insert((parent, level), formation);
        }
        draft.toe_mut().move_machine(machine, Some(formation), None);
    }
    Ok(())
}

/// A formation that holds all the others becomes the top of the TO&E.
fn shared_top_level<'a>(machines: &[(MachineId, &'a Entity)]) -> Option<&'a ListedForce> {
    let mut tops = machines.iter().filter_map(|(_, entity)| entity.force.first());
    let first = tops.next()?;
    let is_shared = !first.name.is_empty() && tops.all(|other| other == first);
    is_shared.then_some(first)
}
