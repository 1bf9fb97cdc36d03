use std::sync::Arc;

use super::*;
use crate::dice::{Dice, Seed};
use crate::unit::{Catalogue, Design, Experience, Location, System, UnitKind};

fn recruit(roster: &mut Roster, trade: Trade) -> PersonId {
    roster.add_person(Person::recruit(
        "Ada Keane".into(),
        trade,
        Experience::Regular,
        &mut Dice::new(Seed(1)),
    ))
}

fn crewed(roster: &mut Roster, design: &str) -> MachineId {
    let machine = roster.add_machine(Machine::new(Catalogue::built_in().named(design).unwrap().clone()));
    let pilot = recruit(roster, Trade::Crew(UnitKind::Mek));
    roster.seat(pilot, machine);
    machine
}

fn damaged(design: &str, damage: impl Fn(&mut crate::unit::Condition, &Design)) -> (Roster, MachineId) {
    let mut roster = Roster::default();
    let id = crewed(&mut roster, design);
    let machine = roster.machine_mut(id).unwrap();
    damage(&mut machine.condition, &machine.design);
    (roster, id)
}

#[test]
fn knocked_out_is_not_the_same_as_destroyed() {
    let state = |damage: fn(&mut crate::unit::Condition, &Design)| {
        let (roster, id) = damaged("Halberd HB-2", damage);
        let machine = roster.machine(id).unwrap();
        (roster.readiness(machine), machine.jobs().is_empty())
    };
    assert_eq!(
        state(|condition, design| condition.destroy_location(design, Location::LeftLeg)),
        (Err(Unready::Immobile), false)
    );
    assert_eq!(
        state(|condition, design| {
            for slot in design.system(System::Engine).iter().take(3) {
                condition.hit(design, slot);
            }
        }),
        (Err(Unready::Wreck), false)
    );
    assert_eq!(
        state(|condition, design| condition.destroy_location(design, Location::CenterTorso)),
        (Err(Unready::WriteOff), true)
    );
    assert_eq!(
        state(|condition, design| {
            for slot in design.system(System::Sensors).iter() {
                condition.hit(design, slot);
            }
        }),
        (Err(Unready::Unarmed), false)
    );
}

#[test]
fn a_mek_that_was_built_with_no_weapon_is_not_ready() {
    let mut blueprint = Catalogue::built_in().named("Pipit PP-1").unwrap().blueprint().clone();
    for section in blueprint.sections.iter_mut() {
        section.gear.retain(|gear| !gear.name().contains("Laser"));
    }
    assert_eq!(
        Machine::new(Arc::new(blueprint.try_into().unwrap())).check_fit_to_fight(),
        Err(Unready::Unarmed)
    );
}

#[test]
fn the_jobs_mend_any_damage_short_of_a_write_off() {
    let mut dice = Dice::new(Seed(1));
    for design in Catalogue::built_in()
        .designs()
        .iter()
        .filter(|design| design.kind() == UnitKind::Mek)
    {
        let mut machine = Machine::new(design.clone());
        for slot in design.hittable().iter() {
            if dice.percent(30) {
                machine.condition.hit(design, slot);
            }
        }
        for location in Location::MEK
            .into_iter()
            .filter(|&location| location != Location::CenterTorso)
        {
            match dice.d6() {
                1 => machine.condition.destroy_location(design, location),
                2 => machine.condition.flood(design, location),
                3 => machine.condition.set_structure(location, 1),
                _ => machine.condition.set_armor(location, dice.percent(50), 0),
            }
        }
        for job in machine.jobs().iter() {
            machine.finish(job);
        }
        assert!(machine.is_undamaged(), "{design:?}");
    }
}

#[test]
fn armour_takes_five_minutes_and_625_c_bills_a_point() {
    let (roster, id) = damaged("Maul ML-1", |condition, _| {
        condition.set_armor(Location::Head, false, 1)
    });
    let jobs = roster.machine(id).unwrap().jobs();
    assert_eq!(
        jobs.iter().map(|job| (job.minutes, job.price)).collect::<Vec<_>>(),
        [(40, CBills(5_000))]
    );
}

#[test]
fn seating_a_pilot_in_a_taken_seat_swaps_the_two() {
    let mut roster = Roster::default();
    let machines = ["Maul ML-1", "Pipit PP-1"].map(|design| crewed(&mut roster, design));
    let crews = |roster: &Roster| machines.map(|id| roster.machine(id).unwrap().crew().unwrap());
    let [first, second] = crews(&roster);
    roster.seat(first, machines[1]);
    assert_eq!(crews(&roster), [second, first]);
    roster.seat(first, machines[1]);
    assert_eq!(crews(&roster), [second, first]);
}

#[test]
fn wounds_heal_on_the_day_that_was_promised_and_sooner_with_a_better_doctor() {
    for (doctor, days) in [
        (None, 45),
        (Some(Experience::Regular), 18),
        (Some(Experience::Elite), 12),
    ] {
        let mut roster = Roster::default();
        if let Some(experience) = doctor {
            roster.add_person(Person::new("Doc".into(), Trade::Doctor, experience));
        }
        let id = recruit(&mut roster, Trade::Crew(UnitKind::Mek));
        roster.person_mut(id).unwrap().wounds = 3;
        assert_eq!(roster.days_to_heal(roster.person(id).unwrap()), days);
        for _ in 1..days {
            roster.rest_for_a_day();
        }
        assert_eq!(roster.person(id).unwrap().wounds, 1);
        roster.rest_for_a_day();
        assert_eq!(roster.person(id).unwrap().wounds, 0);
    }
}

#[test]
fn machines_cost_a_quarter_more_to_keep_with_no_administrator() {
    let mut roster = Roster::default();
    crewed(&mut roster, "Maul ML-1");
    let unmanaged = roster.monthly_upkeep();
    recruit(&mut roster, Trade::Administrator);
    assert_eq!(unmanaged, roster.monthly_upkeep() + roster.monthly_upkeep().percent(25));
}

#[test]
fn battles_earn_rank_and_an_officer_is_paid_more() {
    let mut pilot = Person::new("Ace".into(), Trade::Crew(UnitKind::Mek), Experience::Regular);
    let mut promotions = Vec::new();
    for battle in 1..=20 {
        if pilot.credit_battle(1, Rank::Major) {
            promotions.push(battle);
        }
    }
    assert_eq!(
        (promotions, pilot.rank, pilot.salary()),
        (vec![4, 10, 20], Rank::Lieutenant, CBills(1_800))
    );
    assert_eq!((pilot.kills, pilot.experience_points), (20, 20 * (3 + 2)));
}

#[test]
fn the_jobs_mend_every_other_kind_of_unit_too() {
    let others = Catalogue::built_in()
        .designs()
        .iter()
        .filter(|design| design.kind().fights() && design.kind() != UnitKind::Mek);
    for design in others {
        let mut machine = Machine::new(design.clone());
        for location in design
            .locations()
            .filter(|&location| design.fresh().structure(location) > 0)
        {
            machine.condition.set_armor(location, false, 0);
            machine.condition.set_structure(location, 1);
        }
        for (bin, _) in design.bins() {
            machine.condition.set_shots(bin, 0);
        }
        assert!(machine.repair_price() > CBills::ZERO, "{design:?}");
        for job in machine.jobs().iter() {
            machine.finish(job);
        }
        assert!(machine.is_undamaged(), "{design:?}");
    }
}
