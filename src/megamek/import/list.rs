//! The units and pilots of a `.mul`.

use std::collections::{BTreeMap, BTreeSet};

use super::{Import, branch, machine};
use crate::campaign::Detachment;
use crate::force::{FormationId, Toe};
use crate::megamek::Fault;
use crate::megamek::mul::{Designs, List, Pilot, Section};
use crate::roster::{Inactive, MachineId, Person, Trade};
use crate::unit::UnitKind;

pub(super) fn bring(list: &List, designs: &Designs, import: &mut Import) -> Result<(), Fault> {
    let (own, others): (Vec<_>, Vec<_>) = list.entities.iter().partition(|it| it.section == Section::Survivors);
    if own.is_empty() {
        return Err(Fault::Missing(
            if list.is_record { "survivors" } else { "units" }.into(),
        ));
    } else if !others.is_empty() {
        let number = others.len();
        import.note(format!(
            "Of a battle's record only the survivors come across. Allies, enemies and wrecks left: {number}."
        ));
    }
    import.is_list = true;
    let Detachment { roster, toe, is_loose } = &mut import.transfer.detachment;
    // One who has ejected is listed with the machine and again on foot, where the wounds are later.
    let afoot = own
        .iter()
        .filter(|it| it.on_foot_from().is_some())
        .flat_map(|it| &it.crew);
    let afoot: BTreeSet<_> = afoot.filter_map(|pilot| pilot.external_id.as_ref()).collect();
    let (tally, mut placed) = (tally(list), Vec::new());
    for entity in own {
        if let Some(kind) = entity.on_foot_from() {
            for pilot in &entity.crew {
                roster.add_person(person(pilot, kind));
            }
            continue;
        }
        let machine = machine(entity, designs.of(entity), entity.likely_kind())?;
        let (kind, kills) = (
            machine.kind(),
            entity
                .external_id
                .as_ref()
                .and_then(|id| tally.get(id))
                .copied()
                .unwrap_or(0),
        );
        let id = roster.add_machine(machine);
        let mut seat = Some(id);
        for pilot in entity
            .crew
            .iter()
            .filter(|it| it.external_id.as_ref().is_none_or(|id| !afoot.contains(id)))
        {
            let seat = seat.take_if(|_| !pilot.is_dead() && !pilot.is_ejected);
            let person = roster.add_person(Person {
                kills: seat.map_or(0, |_| kills),
                ..person(pilot, kind)
            });
            seat.into_iter().for_each(|machine| roster.seat(person, machine));
        }
        placed.push((id, &entity.force[..]));
    }
    *is_loose = placed.iter().all(|(_, force)| force.is_empty());
    if *is_loose { Ok(()) } else { form_up(toe, &placed) }
}

/// By the external id of the unit that made them.
fn tally(list: &List) -> BTreeMap<&String, u32> {
    let mut tally = BTreeMap::new();
    list.kills
        .iter()
        .flat_map(|kill| &kill.killer)
        .for_each(|killer| *tally.entry(killer).or_default() += 1);
    tally
}

fn person(pilot: &Pilot, kind: UnitKind) -> Person {
    let name = if pilot.name.is_empty() { "Unnamed" } else { &pilot.name };
    let (trade, wounds) = if pilot.is_dead() {
        (Trade::Inactive(Inactive::Dead), 0)
    } else {
        (Trade::Crew(kind), pilot.hits)
    };
    Person {
        skills: pilot.skills,
        wounds,
        ..Person::new(name.into(), trade, pilot.skills.experience())
    }
}

/// A formation that holds all the others is the top one.
fn form_up(toe: &mut Toe, placed: &[(MachineId, &[(String, String)])]) -> Result<(), Fault> {
    let mut outermost = placed.iter().filter_map(|(_, force)| force.first());
    let top = outermost
        .next()
        .filter(|&first| !first.0.is_empty() && outermost.all(|other| other == first));
    top.zip(toe.get_mut(Toe::ROOT))
        .into_iter()
        .for_each(|((name, _), root)| root.name.clone_from(name));
    let mut made: BTreeMap<(FormationId, &(String, String)), FormationId> = BTreeMap::new();
    for &(machine, force) in placed {
        let mut home = Toe::ROOT;
        for (level, depth) in force.iter().skip(top.is_some().into()).zip(1..) {
            let known = made.get(&(home, level)).copied();
            let formation = known.map_or_else(|| branch(toe, home, &level.0, depth), Ok)?;
            made.insert((home, level), formation);
            home = formation;
        }
        toe.move_machine(machine, Some(home), None);
    }
    Ok(())
}
