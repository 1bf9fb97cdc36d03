use super::*;
use crate::dice::{Dice, Seed};
use crate::roster::Unready;
use crate::unit::Location::*;

/// This is 5% of 5,000 × 280 × 70 / 75.
const ENGINE_SLOT: CBills = CBills(65_333);

#[test]
fn repairs_wait_for_a_technician_and_for_money() {
    let mut bench = Bench::with("Maul ML-1", |machine| machine.condition.set_armor(Head, false, 1));
    bench.order_repair();
    let Bench {
        id,
        roster,
        workshop,
        yard,
    } = &mut bench;
    let mut unmanned = roster.with_only([*id].into_iter());
    assert_eq!(workshop.schedule(&unmanned, yard)[0].days, None);
    assert_eq!(workshop.rehearse_a_day(&mut unmanned, yard, AMPLE_CASH), CBills::ZERO);
    assert_eq!(workshop.rehearse_a_day(roster, yard, CBills(4_999)), CBills::ZERO);
    assert_eq!(workshop.rehearse_a_day(roster, yard, CBills(5_000)), CBills(5_000));
    assert!(bench.machine().is_undamaged() && bench.workshop.is_at_rest());
}

#[test]
fn a_better_technician_is_done_sooner() {
    let days = [Experience::Green, Experience::Elite].map(|experience| {
        let mut bench = Bench::with("Donjon DJ-9", |machine| {
            for location in Location::MEK {
                machine.condition.set_armor(location, false, 0);
            }
        });
        bench.roster = bench.roster.with_only([bench.id].into_iter());
        bench.roster.last_id = bench.id.number();
        bench
            .roster
            .add_person(Person::new("Wrench".into(), Trade::Technician, experience));
        bench.order_repair();
        bench.work_off().0
    });
    // Some 210 points at 5 minutes each, in days of 360 and of 720 minutes.
    assert_eq!(days, [3, 2]);
}

#[test]
fn a_limb_with_a_common_weapon_waits_for_nothing() {
    let mut bench = Bench::with(HALBERD, |machine| {
        machine.condition.destroy_location(&machine.design, LeftArm)
    });
    let price = bench.machine().repair_price();
    bench.order_repair();
    assert_eq!(bench.work_off(), (1, price));
}

#[test]
fn an_engine_hit_takes_four_weeks_in_the_field_and_less_with_help() {
    for (site, has_machine_shop, days) in [
        (Worksite::Field, false, 28),
        (Worksite::Field, true, 14),
        (Worksite::Base, false, 14),
        (Worksite::Industrial, false, 7),
    ] {
        let mut bench = Bench::with(HALBERD, |machine| {
            hit_engine(machine, 1);
            machine.condition.set_armor(Head, false, 1);
        });
        bench.yard.site = site;
        bench.yard.has_machine_shop = has_machine_shop;
        bench.order_repair();
        assert_eq!(bench.pass_a_day(), CBills(5_000), "the armour does not wait");
        assert_eq!(bench.machine().check_fit_to_fight(), Ok(()));
        assert!(!bench.workshop.has_work_in_hand(&bench.roster, &bench.yard));
        assert_eq!(bench.work_off(), (days - 1, ENGINE_SLOT));
    }
}

#[test]
fn a_spare_engine_goes_in_at_once_and_the_damaged_one_comes_back_rebuilt() {
    let mut bench = Bench::with(HALBERD, |machine| hit_engine(machine, 3));
    let engine = Spare::of_system(&design(HALBERD), System::Engine).unwrap();
    bench.order_repair();
    bench.pass_a_day();
    assert_eq!(bench.machine().check_fit_to_fight(), Err(Unready::Wreck));

    bench.workshop.store.add(engine, 1);
    let worth = bench.workshop.worth();
    assert_eq!(bench.work_off(), (1, ENGINE_SLOT.times(3)));
    for _ in 0..28 {
        assert_eq!((bench.workshop.store.count(engine), bench.workshop.worth()), (0, worth));
        bench.pass_a_day();
    }
    assert_eq!(bench.workshop.store.shelves, [(engine, 1)]);
}

#[test]
fn a_spare_weapon_is_not_paid_for_again_and_goes_back_if_the_repair_is_stopped() {
    let mut bench = Bench::with(HALBERD, |machine| {
        hit(machine, "PPC", LeftArm);
        hit(machine, "PPC", RightArm);
    });
    let ppc = spare(&design(HALBERD), "PPC");
    bench.workshop.store.add(ppc, 1);
    let before = bench.workshop.clone();
    bench.order_repair();
    assert_eq!(bench.workshop.bill(&bench.roster), CBills(200_000));
    assert_eq!(
        (bench.workshop.store.count(ppc), bench.workshop.worth()),
        (0, CBills(100_000))
    );
    bench.workshop.cancel(bench.workshop.orders[0].id(), &mut bench.roster);
    assert_eq!(bench.workshop, before);

    bench.order_repair();
    assert_eq!(bench.work_off(), (1, CBills(200_000)));
    assert_eq!(bench.workshop, Workshop::default());
}

#[test]
fn a_limb_is_rebuilt_without_its_rare_weapon_which_follows_for_the_same_sum() {
    let mut bench = Bench::with("Sambar Prime", |machine| {
        machine.condition.destroy_location(&machine.design, LeftArm)
    });
    bench.yard.year = 3055;
    let price = bench.machine().repair_price();
    bench.order_repair();
    let first_day = bench.pass_a_day();
    let machine = bench.machine();
    assert!(!machine.is_blown_off(LeftArm));
    assert!(
        part(&machine.design, "CLERLargeLaser", LeftArm)
            .slots
            .overlaps(machine.condition.hits())
    );
    // The two lasers cost 200,000 and 80,000.
    assert_eq!(first_day, price - CBills(280_000));
    assert_eq!(bench.work_off(), (27, CBills(280_000)));
}

#[test]
fn any_damage_is_mended_on_the_day_and_for_the_price_that_were_given() {
    let mut dice = Dice::new(Seed(1));
    let designs = Catalogue::built_in().designs().iter();
    for design in designs.filter(|design| design.kind().fights()).step_by(4) {
        let mut bench = Bench::with(&design.name(), |machine| {
            for slot in design.hittable().iter().filter(|_| dice.percent(20)) {
                machine.condition.hit(design, slot);
            }
            for location in [LeftArm, LeftTorso, Turret] {
                if design.has(location) {
                    machine.condition.destroy_location(design, location);
                }
            }
        });
        bench.yard.site = Worksite::Industrial;
        let price = bench.machine().repair_price();
        bench.order_repair();
        assert_eq!(bench.work_off().1, price, "{design:?}");
        assert!(bench.machine().is_undamaged(), "{design:?}");
    }
}

#[test]
fn the_first_in_line_is_done_first() {
    let mut bench = Bench::with(HALBERD, |machine| {
        for location in [LeftArm, RightArm] {
            machine.condition.destroy_location(&machine.design, location);
        }
    });
    let second = bench.roster.add_machine(bench.machine().clone());
    bench.order_repair();
    bench.workshop.order_repair(second, &bench.roster, &bench.yard);
    let [first, second] = [0, 1].map(|place| bench.workshop.orders[place].id());
    bench.workshop.move_order(second, Some(first));
    // Each takes two arms of 480 minutes and 34 points of armour.
    let schedule = bench.workshop.schedule(&bench.roster, &bench.yard);
    let days: Vec<_> = schedule.iter().map(|order| (order.id, order.days)).collect();
    assert_eq!(days, [(second, Some(2)), (first, Some(3))]);
    bench.work_off();
}

#[test]
fn a_cored_mek_yields_its_sound_gear_and_neither_engine_nor_gyro() {
    let mut bench = Bench::with(HALBERD, |machine| {
        machine.condition.destroy_location(&machine.design, CenterTorso);
        machine.condition.destroy_location(&machine.design, RightTorso);
        hit(machine, "PPC", RightArm);
    });
    let worth = bench.machine().sale_price();
    let stripping = Stripping::of(bench.machine());
    assert_eq!(stripping.minutes, 2 * 120 + 6 * 90);
    assert_eq!(stripping.spares_value() + stripping.hulk_price, worth);
    bench.workshop.order_stripping(bench.id, &mut bench.roster);
    bench.pass_a_day();
    let shelves = bench.workshop.store.shelves.iter();
    let mut names: Vec<_> = shelves.map(|(spare, count)| format!("{count} {spare}")).collect();
    names.sort();
    assert_eq!(names, ["1 Medium Laser", "1 PPC", "6 Heat Sink"]);
}

#[test]
fn a_part_is_slower_to_come_the_rarer_it_is_and_some_are_not_sold() {
    let wait = |key, site, year| {
        yard(site, year)
            .wait_for_item(item(key))
            .map_err(|refusal| refusal.to_string())
    };
    assert_eq!(wait("PPC", Worksite::Field, 3025), Ok(0));
    assert_eq!(wait("Autocannon/20", Worksite::Field, 3025), Ok(14));
    assert_eq!(wait("Autocannon/20", Worksite::Base, 3025), Ok(7));
    assert_eq!(wait("ISGaussRifle", Worksite::Base, 3045), Ok(14));
    for (key, year, reason) in [
        ("ISGaussRifle", 3045, "only to a force that is at a base"),
        ("ISGaussRifle", 3025, "Nobody makes or sells"),
        ("ISGaussRifle", 2500, "not made until 2587"),
        ("CLERLargeLaser", 3055, "no Clan is near"),
    ] {
        assert!(
            wait(key, Worksite::Field, year).unwrap_err().contains(reason),
            "{reason}"
        );
    }

    let mut stocked = yard(Worksite::Field, 3025);
    let pool = DesignPool::evenly(vec![&design("Maul ML-1")]);
    stocked.suppliers.push(Arc::new(pool));
    assert_eq!(stocked.wait_for_item(item("Autocannon/20")), Ok(0));
}
