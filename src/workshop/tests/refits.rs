use super::*;
use crate::roster::Unready;
use crate::unit::Location::*;
use crate::unit::{ArmorType, Authorship, Cockpit, Component, Engine, Gyro, StructureType};
use crate::workshop::refit::{RefitClass, RefitWork};

fn halberd(edit: impl FnOnce(&mut Draft)) -> Arc<Design> {
    edited(&design(HALBERD), 3070, edit)
}

fn with(component: Component) -> Arc<Design> {
    halberd(|draft| draft.set_component(component).unwrap())
}

fn obstacles(bench: &Bench, design: &Arc<Design>) -> String {
    let reasons: Vec<_> = bench.plan(design).obstacles.iter().map(Obstacle::to_string).collect();
    reasons.join(" ")
}

#[test]
fn each_change_has_the_class_and_the_time_of_the_table() {
    use RefitClass::*;
    let laser = |draft: &Draft| find(draft, "Medium Laser", LeftTorso);
    let add = |key, location| halberd(|draft| assert!(draft.add_at(item(key), location).is_ok()));
    let xl_engine = with(Component::Engine(Engine::Xl, Tech::InnerSphere));
    let cases = [
        (halberd(|draft| draft.remove(laser(draft)).unwrap()), A, 120 * 2),
        (
            halberd(|draft| swap(draft, LeftTorso, "Medium Laser", "Small Laser")),
            A,
            240 * 2,
        ),
        (halberd(|draft| draft.set_armor(Head, false, 5).unwrap()), A, 4 * 5 * 2),
        (halberd_with_a_laser(), B, 240 * 3),
        (
            halberd(|draft| swap(draft, LeftTorso, "Medium Laser", "Large Laser")),
            C,
            240 * 5,
        ),
        (halberd(|draft| draft.place(laser(draft), Head).unwrap()), C, 240 * 5),
        (halberd(|draft| draft.set_rear(laser(draft), true).unwrap()), C, 240 * 5),
        (add("Small Laser", LeftLeg), D, 120 * 8),
        (add("ISCASE", RightTorso), D, 60 * 8),
        (with(Component::Gyro(Gyro::Compact)), D, 400 * 8),
        (with(Component::Cockpit(Cockpit::Small)), E, 600 * 9),
        (Arc::clone(&xl_engine), E, 720 * 9),
        (
            with(Component::Structure(StructureType::EndoSteel, Tech::InnerSphere)),
            F,
            8 * 480 * 10,
        ),
    ];
    for (new, class, minutes) in cases {
        let work = RefitWork::between(&design(HALBERD), &new, false);
        assert_eq!((work.class, work.minutes), (class, minutes), "{:?}", work.changes);
    }
    let with_kit = RefitWork::between(&design(HALBERD), &xl_engine, true);
    assert_eq!((with_kit.class, with_kit.minutes), (D, 720 * 8 / 2));
}

#[test]
fn the_price_is_that_of_what_the_store_lacks_and_a_kit_adds_a_tenth() {
    let mut bench = Bench::with(HALBERD, |_| {});
    let new = halberd(|draft| {
        swap(draft, LeftArm, "PPC", "Large Laser");
        swap(draft, RightArm, "PPC", "Large Laser");
        draft.set_armor(LeftLeg, false, 28).unwrap();
    });
    assert_eq!(bench.plan(&new).price.total(), CBills(2 * 100_000 + 4 * 625));
    bench.workshop.store.add(spare(&new, "Large Laser"), 1);
    assert_eq!(bench.plan(&new).price.total(), CBills(102_500));

    let published = Design::try_from(new.blueprint().clone()).unwrap();
    let published = Arc::new(published.with_authorship(Authorship::Published));
    assert!(!bench.plan(&published).work.has_kit, "it is of 3070");
    bench.yard.year = 3070;
    assert_eq!(bench.plan(&published).price.total(), CBills(112_750));
}

#[test]
fn each_class_is_refused_where_it_cannot_be_done() {
    let field = halberd_with_a_laser();
    let maintenance = halberd(|draft| draft.place(find(draft, "Medium Laser", LeftTorso), Head).unwrap());
    let factory = with(Component::Engine(Engine::Xl, Tech::InnerSphere));
    let mut bench = Bench::with(HALBERD, |_| {});
    for (site, has_machine_shop, allowed) in [
        (Worksite::Field, false, 1),
        (Worksite::Transit, false, 1),
        (Worksite::Field, true, 2),
        (Worksite::Base, false, 2),
        (Worksite::Industrial, false, 3),
    ] {
        bench.yard = Yard {
            has_machine_shop,
            ..yard(site, 3140)
        };
        let needs = ["", "needs a base", "needs a stay on a capital"];
        for (rank, new) in [&field, &maintenance, &factory].into_iter().enumerate() {
            let reasons = obstacles(&bench, new);
            assert_eq!(reasons.is_empty(), rank < allowed, "{site}: {reasons}");
            assert!(rank < allowed || reasons.contains(needs[rank]), "{reasons}");
        }
    }
}

#[test]
fn a_design_that_the_machine_cannot_be_given_is_refused_with_the_reason() {
    let mut bench = Bench::with(HALBERD, |_| {});
    bench.yard.site = Worksite::Industrial;
    for (new, reason) in [
        (design(HALBERD), "is built like that already"),
        (design("Maul ML-1"), "weighs 70 tons and the Maul ML-1 50"),
        (design("Pavise PV-1"), "not built on the chassis"),
        (
            halberd(|draft| swap(draft, LeftTorso, "Medium Laser", "PPC")),
            "is not legal",
        ),
        (
            halberd(|draft| swap(draft, LeftArm, "PPC", "ISERPPC")),
            "Nobody makes or sells the ER PPC",
        ),
        (
            halberd(|draft| swap(draft, LeftArm, "PPC", "ISERMediumLaser")),
            "not made until",
        ),
    ] {
        assert!(obstacles(&bench, &new).contains(reason), "{}", obstacles(&bench, &new));
    }

    let lostech = halberd(|draft| swap(draft, LeftArm, "PPC", "ISERPPC"));
    bench.workshop.store.add(spare(&lostech, "ISERPPC"), 1);
    assert_eq!(
        obstacles(&bench, &lostech),
        "",
        "a part in the store can be used in any year"
    );

    for (location, reason) in [
        (LeftArm, "Nothing can be fitted in the left arm"),
        (CenterTorso, "beyond repair"),
    ] {
        let bench = Bench::with(HALBERD, |machine| {
            machine.condition.destroy_location(&machine.design, location)
        });
        assert!(obstacles(&bench, &halberd_with_a_laser()).contains(reason), "{reason}");
    }
}

#[test]
fn damage_and_spent_ammunition_carry_over() {
    let mut bench = Bench::with(HALBERD, |machine| {
        hit_engine(machine, 1);
        hit(machine, "PPC", LeftArm);
        hit(machine, "Medium Laser", LeftTorso);
        machine.condition.destroy_location(&machine.design, RightArm);
        machine.condition.set_structure(LeftTorso, 4);
        machine.condition.set_armor(LeftLeg, false, 10);
        machine.condition.set_armor(RightLeg, false, 10);
        machine.condition.set_shots(machine.design.bins().next().unwrap().0, 6);
    });
    bench.yard.site = Worksite::Base;
    let new = halberd(|draft| {
        swap(draft, LeftArm, "PPC", "Large Laser");
        draft.place(find(draft, "PPC", RightArm), RightTorso).unwrap();
        draft.place(find(draft, "Medium Laser", LeftTorso), Head).unwrap();
        draft.place(find(draft, "IS Ammo SRM-6", RightTorso), LeftLeg).unwrap();
        draft.set_armor(LeftLeg, false, 28).unwrap();
        draft.set_armor(RightLeg, false, 20).unwrap();
    });
    bench.order_refit(&new);
    bench.work_off();

    let Machine { design, condition, .. } = bench.machine();
    assert!(*design == new && condition.is_possible_for(design));
    let is_hit = |key, location| part(design, key, location).slots.overlaps(condition.hits());
    assert!(is_hit("Medium Laser", Head) && is_hit("PPC", RightTorso));
    assert!(!is_hit("Large Laser", LeftArm) && !is_hit("Medium Laser", RightTorso));
    assert_eq!((design.system(System::Engine) & condition.hits()).count(), 1);
    assert!(condition.is_lost(RightArm) && condition.armor(RightArm, false) == 0);
    assert_eq!(condition.structure(LeftTorso), 4);
    assert_eq!([LeftLeg, RightLeg].map(|leg| condition.armor(leg, false)), [10 + 4, 10]);
    assert_eq!(condition.shots(design.bins().next().unwrap().0), 6);
    assert_eq!(bench.workshop.store.shelves, [], "the PPC that came off was broken");
}

#[test]
fn a_vehicles_hits_stay_with_their_parts_although_its_slots_are_numbered_again() {
    let tank = design("Glacis Assault Tank");
    let mut bench = Bench::with(&tank.name(), |machine| {
        hit(machine, "PPC", Turret);
        machine.condition.set_mp_lost(&tank, 1);
    });
    bench.order_refit(&edited(&tank, 3025, |draft| {
        draft.remove(find(draft, "Medium Laser", Front)).unwrap()
    }));
    bench.work_off();
    let Machine { design, condition, .. } = bench.machine();
    let broken = design
        .parts()
        .iter()
        .filter(|part| part.slots.overlaps(condition.hits()));
    let broken: Vec<_> = broken.map(|part| (part.item, part.location)).collect();
    assert_eq!((broken, condition.mp_lost()), (vec![(item("PPC"), Turret)], 1));
}

#[test]
fn new_armour_of_another_kind_is_paid_for_in_full() {
    let bench = Bench::with(HALBERD, |_| {});
    let plan = bench.plan(&with(Component::Armor(ArmorType::FerroFibrous, Tech::InnerSphere)));
    let points = plan.design.fresh().total_armor();
    // A ton costs 20,000 and gives 17.92 points.
    assert_eq!(
        (plan.work.class, plan.price.total()),
        (RefitClass::A, CBills(1_116).times(points))
    );
    assert_eq!(
        plan.work.minutes,
        (design(HALBERD).fresh().total_armor() + points) * 5 * 2
    );
}

#[test]
fn a_machine_fights_while_its_parts_are_coming_and_not_while_it_is_in_pieces() {
    let mut bench = Bench::with(HALBERD, |_| {});
    bench.yard = yard(Worksite::Industrial, 3140);
    bench.order_refit(&with(Component::Engine(Engine::Xl, Tech::InnerSphere)));
    let Some(Hold::Parts { days, .. }) = bench.workshop.orders[0].hold(bench.machine(), &bench.yard) else {
        panic!("an engine is not on the shelf");
    };
    for _ in 0..days {
        assert_eq!(bench.roster.readiness(bench.machine()), Err(Unready::NoCrew));
        bench.pass_a_day();
    }
    assert_eq!(bench.roster.readiness(bench.machine()), Err(Unready::InPieces));

    bench.yard.site = Worksite::Transit;
    bench.pass_a_day();
    assert!(!bench.machine().is_in_pieces() && bench.machine().design == design(HALBERD));
    assert_eq!(bench.workshop.schedule(&bench.roster, &bench.yard)[0].days, None);

    bench.yard.site = Worksite::Industrial;
    assert_eq!(bench.work_off().0, 6480_u32.div_ceil(960));
    let old_engine = Spare::of_system(&design(HALBERD), System::Engine).unwrap();
    assert_eq!(bench.workshop.store.shelves, [(old_engine, 1)]);
}

#[test]
fn a_refit_waits_for_a_location_that_was_lost_after_it_was_ordered() {
    let mut bench = Bench::with(HALBERD, |_| {});
    bench.order_refit(&halberd_with_a_laser());
    let machine = bench.roster.machine_mut(bench.id).unwrap();
    machine.condition.destroy_location(&machine.design, LeftArm);
    let stuck = bench.workshop.schedule(&bench.roster, &bench.yard)[0];
    assert_eq!((stuck.days, stuck.hold), (None, Some(Hold::Location(LeftArm))));
    bench.order_repair();
    bench.work_off();
    assert!(bench.machine().is_undamaged() && bench.machine().design == halberd_with_a_laser());
}

#[test]
fn pods_change_at_once_for_as_long_as_the_technicians_have_minutes() {
    let prime = design("Sambar Prime");
    let other = edited(&prime, 3055, |draft| {
        swap(draft, LeftArm, "CLERLargeLaser", "CLERMediumLaser");
        draft
            .place(find(draft, "CLMediumPulseLaser", RightTorso), Head)
            .unwrap();
    });
    let mut bench = Bench::with(&prime.name(), |_| {});
    bench.yard = Yard {
        side: Tech::Clan,
        ..yard(Worksite::Field, 3055)
    };
    let work = bench.plan(&other).work;
    assert_eq!(work.class, RefitClass::Pods, "{:?}", work.changes);
    let changes_in_a_day = 960 / work.minutes as usize;
    let worth = bench.machine().sale_price();
    let mut paid = Vec::new();
    for new in [&other, &prime].into_iter().cycle().take(changes_in_a_day) {
        paid.push(bench.plan(new).price.total());
        bench.order_refit(new);
        assert!(bench.machine().design == *new && bench.workshop.orders.is_empty());
        assert!(*new != prime || bench.machine().sale_price() == worth);
    }
    assert!(paid[0] >= CBills(80_000) && paid[1..].iter().all(|&price| price == CBills::ZERO));

    let next = if bench.machine().design == prime {
        &other
    } else {
        &prime
    };
    bench.order_refit(next);
    assert_eq!(bench.work_off().0, 2, "the next shift is spent already");

    let rearmoured = edited(&other, 3055, |draft| draft.set_armor(Head, false, 8).unwrap());
    assert!(RefitWork::between(&prime, &rearmoured, false).class > RefitClass::Pods);
}

#[test]
fn a_pod_change_takes_half_an_hour_for_each_location_that_it_touches() {
    let prime = design("Sambar Prime");
    let other = edited(&prime, 3055, |draft| {
        draft
            .set_rear(find(draft, "CLMediumPulseLaser", RightTorso), true)
            .unwrap();
        draft.place(find(draft, "CLERMediumLaser", LeftArm), Head).unwrap();
    });
    assert_eq!(RefitWork::between(&prime, &other, true).minutes, 3 * 30);
}

#[test]
fn another_kind_of_ammunition_is_a_reload_and_the_full_bin_goes_to_the_store() {
    let mut bench = Bench::with(HALBERD, |_| {});
    let new = edited(&design(HALBERD), 3025, |draft| {
        let kinds = draft.ammunition_for(item("SRM 6"));
        let inferno = kinds.iter().find(|kind| kind.item.name.contains("Inferno")).unwrap();
        draft
            .set_ammo(find(draft, "IS Ammo SRM-6", RightTorso), inferno.item)
            .unwrap();
    });
    let work = bench.plan(&new).work;
    assert_eq!((work.class, work.minutes), (RefitClass::Reload, 30));
    bench.order_refit(&new);
    assert!(bench.machine().design == new && bench.machine().is_undamaged());
    assert_eq!(
        bench.workshop.store.shelves,
        [(spare(&design(HALBERD), "IS Ammo SRM-6"), 1)]
    );
}
