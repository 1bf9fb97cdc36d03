mod legality;
mod reference;

use std::sync::Arc;

use super::cluster::cluster_hits;
use super::equipment::{ITEMS, Item};
use super::*;
use crate::money::CBills;

fn built_in(name: &str) -> &'static Arc<Design> {
    Catalogue::built_in().named(name).unwrap()
}

fn slot_of(design: &Design, system: System, location: Location) -> Slot {
    design.system(system).within(location).iter().next().unwrap()
}

fn outline(tons: f64, walk: u8, jump: u8, frame: Frame, sections: &[(Location, u16, &[&str])]) -> Blueprint {
    let section = |&(location, armor, gear): &(Location, u16, &[&str])| Section {
        location,
        armor,
        rear: 0,
        gear: gear.iter().map(|&name| name.into()).collect(),
    };
    let sections = sections.iter().map(section).collect();
    let (chassis, model, tons, armor) = ("Test".into(), String::new(), Tons(tons), ArmorType::Standard);
    Blueprint {
        chassis,
        model,
        tech: Tech::InnerSphere,
        year: 3025,
        tons,
        walk,
        jump,
        armor,
        armor_tech: None,
        frame,
        special: vec![],
        sections,
    }
}

#[test]
fn every_key_finds_its_own_item() {
    for item in ITEMS.iter() {
        for key in &item.keys {
            assert!(std::ptr::eq(Item::named(key, Tech::InnerSphere).unwrap(), item), "{key}");
        }
    }
}

#[test]
fn a_name_without_a_tech_base_takes_the_units_own() {
    let damage = |tech| match &Item::named("er medium laser", tech).unwrap().role {
        Role::Weapon(weapon) => weapon.damage,
        role => panic!("{role:?}"),
    };
    assert_eq!((damage(Tech::InnerSphere), damage(Tech::Clan)), (5, 7));
}

#[test]
fn built_in_meks_are_legal_and_wholly_modelled() {
    let meks = [Tech::InnerSphere, Tech::Clan].map(|tech| Catalogue::built_in().fielded(UnitKind::Mek, tech));
    assert!(meks[0].len() + meks[1].len() >= 24);
    for design in meks.iter().flatten() {
        assert_eq!(legality::check(design), Ok(()), "{design:?}");
        assert_eq!(design.unmodelled(), [""; 0], "{design:?}");
        assert!(design.guns().all(|(id, _)| Fitness::of(design, design.fresh()).can_fire(id)), "{design:?}");
    }
}

#[test]
fn the_legality_check_notices_an_extra_gun() {
    let mut blueprint = built_in("Pipit PP-1").blueprint().clone();
    blueprint.sections[2].gear.push("Medium Laser".into());
    assert_eq!(legality::check(&blueprint.try_into().unwrap()), Err("weighs 21 tons".into()));
}

#[test]
fn every_kind_has_priced_built_in_designs() {
    for kind in UnitKind::ALL {
        let designs: Vec<_> = Catalogue::built_in().designs().iter().filter(|design| design.kind() == kind).collect();
        assert!(designs.len() >= 2, "{kind:?}");
        for design in designs {
            assert!(design.price() > CBills::ZERO && design.unmodelled().is_empty(), "{design:?}");
            assert_eq!(design.value().0 == 0, kind == UnitKind::NonCombatant, "{design:?}");
        }
    }
}

#[test]
fn the_cluster_table_has_the_published_rows() {
    let row = |size| (2..=12).map(|roll| cluster_hits(size, roll)).collect::<Vec<_>>();
    assert_eq!(row(6), [2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6]);
    assert_eq!(row(15), [5, 5, 6, 9, 9, 9, 9, 12, 12, 15, 15]);
    assert_eq!(row(20), [6, 6, 9, 12, 12, 12, 12, 16, 16, 20, 20]);
    assert_eq!(row(40), [12, 12, 18, 24, 24, 24, 24, 32, 32, 40, 40]);
    assert_eq!((cluster_hits(20, 15), cluster_hits(20, -1)), (20, 6));
}

#[test]
fn leg_damage_slows_a_biped_and_unsteadies_it() {
    let design = built_in("Glaive GL-5");
    let mut condition = design.fresh().clone();
    let mut after = |change: &dyn Fn(&mut Condition)| {
        change(&mut condition);
        let fitness = Fitness::of(design, &condition);
        (fitness.walk, fitness.run(), fitness.piloting_modifier)
    };
    assert_eq!(after(&|it| it.hit(design, slot_of(design, System::Foot, Location::LeftLeg))), (4, 6, 1));
    assert_eq!(after(&|it| it.hit(design, slot_of(design, System::Hip, Location::LeftLeg))), (3, 5, 2));
    assert_eq!(after(&|it| it.lose(design, Location::LeftLeg)), (1, 1, 5));
    assert_eq!(after(&|it| it.lose(design, Location::RightLeg)).0, 0);
}

#[test]
fn a_quad_loses_its_sure_footing_with_its_first_leg() {
    let design = built_in("Dray DR-4Q");
    let mut condition = design.fresh().clone();
    let mut seen = Vec::new();
    for leg in [Location::LeftArm, Location::RightLeg, Location::LeftLeg] {
        let fitness = Fitness::of(design, &condition);
        seen.push((fitness.walk, fitness.piloting_modifier));
        condition.lose(design, leg);
    }
    assert_eq!(seen, [(5, -2), (4, 0), (1, 5)]);
}

#[test]
fn damage_lowers_battle_value() {
    let design = built_in("Halberd HB-2");
    let mut condition = design.fresh().clone();
    condition.set_armor(Location::Head, false, 1);
    // Eight points at 2.5, times 1.2 for a run of 6.
    assert_eq!(design.value().0 - BattleValue::of(design, &condition).0, 24);
}

#[test]
fn other_kinds_match_the_worked_examples_of_the_rules() {
    use Location::*;
    let figures = |blueprint: Blueprint| Design::try_from(blueprint).map(|it| (it.value().0, it.price().0)).unwrap();

    let tank = Frame::Vehicle(VehicleFrame { engine: Engine::Combustion, ..VehicleFrame::default() });
    let ammo: &[&str] = &["IS Ammo AC/5", "IS Ammo MG - Full"];
    let hull = [(Front, 20, &["Machine Gun"][..]), (Left, 18, &[]), (Right, 18, &[]), (Rear, 20, &[]), (Body, 0, ammo)];
    assert_eq!(
        figures(outline(50.0, 5, 0, tank, &[&hull[..], &[(Turret, 20, &["Autocannon/5"])]].concat())).1,
        725_750
    );

    let fighter = Frame::Fighter(FighterFrame { heat_sinks: 10, fuel_tons: 5.0, ..FighterFrame::default() });
    let wing: &[&str] = &["Small Laser"];
    let airframe = [
        (Nose, 38, &["Medium Laser"; 2][..]),
        (LeftWing, 24, wing),
        (RightWing, 24, wing),
        (Aft, 34, &[]),
        (Body, 0, &[]),
    ];
    assert_eq!(figures(outline(30.0, 10, 0, fighter, &airframe)), (637, 1_740_870));

    let suit = [(Body, 10, &["CLBASmall Laser", "CLBASRM2"][..])];
    assert_eq!(
        figures(outline(
            5.0,
            1,
            3,
            Frame::BattleArmor(Squad { troopers: 5, anti_mek: true, ..Squad::default() }),
            &suit
        ))
        .0,
        447
    );
}

#[test]
fn impossible_blueprints_are_refused_with_their_cause() {
    let refusal = |change: fn(&mut Blueprint)| {
        let mut blueprint = built_in("Maul ML-1").blueprint().clone();
        change(&mut blueprint);
        Design::try_from(blueprint).unwrap_err().to_string()
    };
    assert_eq!(refusal(|it| it.tons = Tons(52.0)), "a Mek weighs 10 to 200 tons in steps of 5, not 52");
    assert_eq!(refusal(|it| it.walk = 200), "it has more than 40 movement points");
    assert_eq!(refusal(|it| it.sections.truncate(7)), "the right leg is missing");
    assert_eq!(refusal(|it| it.sections[0].gear.clear()), "the cockpit is missing");
}
