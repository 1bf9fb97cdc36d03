mod other_kinds;
mod reference;
mod values;

use std::sync::Arc;

use super::cluster::cluster_hits;
use super::*;
use crate::money::CBills;

fn built_in(name: &str) -> &'static Arc<Design> {
    Catalogue::built_in().named(name).unwrap()
}

fn slot_of(design: &Design, system: System, location: Location) -> Slot {
    design.system(system).within(location).iter().next().unwrap()
}

#[test]
fn built_in_designs_are_legal_and_can_fire_every_gun() {
    let designs = Catalogue::built_in().designs();
    for design in designs {
        match design.budget() {
            Some(budget) => assert_eq!([budget.faults, budget.warnings], [[], []], "{design:?}"),
            None => assert!(
                !matches!(design.kind(), UnitKind::Mek | UnitKind::Vehicle),
                "{design:?}"
            ),
        }
        assert_eq!(other_kinds::check(design), Ok(()), "{design:?}");
        assert!(
            design
                .guns()
                .all(|(id, _)| Capabilities::of(design, design.fresh()).can_fire(id)),
            "{design:?}"
        );
    }
}

#[test]
fn both_tech_bases_have_built_in_designs_of_every_way_of_moving() {
    use Motion::*;
    let designs = Catalogue::built_in().designs();
    assert!(designs.len() >= 80);
    for tech in [Tech::InnerSphere, Tech::Clan] {
        for motion in [Mek, Tracked, Wheeled, Hover, Vtol, Foot, Aerodyne] {
            assert!(
                designs
                    .iter()
                    .any(|design| design.blueprint().tech == tech && design.motion() == motion),
                "{tech:?} {motion:?}"
            );
        }
    }
}

#[test]
fn every_kind_has_priced_built_in_designs() {
    for kind in UnitKind::ALL {
        let designs: Vec<_> = Catalogue::built_in()
            .designs()
            .iter()
            .filter(|design| design.kind() == kind)
            .collect();
        assert!(designs.len() >= 2, "{kind:?}");
        for design in designs {
            assert!(
                design.price() > CBills::ZERO && design.unmodelled().is_empty(),
                "{design:?}"
            );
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
    assert_eq!(cluster_hits(20, 15), 20);
    assert_eq!(cluster_hits(20, -1), 6);
}

#[test]
fn leg_damage_slows_a_biped_and_unsteadies_it() {
    let design = built_in("Glaive GL-5");
    let mut condition = design.fresh().clone();
    let mut after = |change: &dyn Fn(&mut Condition)| {
        change(&mut condition);
        let capabilities = Capabilities::of(design, &condition);
        (capabilities.walk, capabilities.run(), capabilities.piloting_modifier)
    };
    assert_eq!(
        after(&|condition| condition.hit(design, slot_of(design, System::Foot, Location::LeftLeg))),
        (4, 6, 1)
    );
    assert_eq!(
        after(&|condition| condition.hit(design, slot_of(design, System::Hip, Location::LeftLeg))),
        (3, 5, 2)
    );
    assert_eq!(
        after(&|condition| condition.destroy_location(design, Location::LeftLeg)),
        (1, 1, 5)
    );
    assert_eq!(
        after(&|condition| condition.destroy_location(design, Location::RightLeg)).0,
        0
    );
}

#[test]
fn a_quad_loses_its_sure_footing_with_its_first_leg() {
    let design = built_in("Dray DR-4Q");
    let mut condition = design.fresh().clone();
    let mut seen = Vec::new();
    for leg in [Location::LeftArm, Location::RightLeg, Location::LeftLeg] {
        let capabilities = Capabilities::of(design, &condition);
        seen.push((capabilities.walk, capabilities.piloting_modifier));
        condition.destroy_location(design, leg);
    }
    assert_eq!(seen, [(5, -2), (4, 0), (1, 5)]);
}

#[test]
fn impossible_blueprints_are_refused_with_their_cause() {
    let refusal = |change: fn(&mut Blueprint)| {
        let mut blueprint = built_in("Maul ML-1").blueprint().clone();
        change(&mut blueprint);
        Design::try_from(blueprint).unwrap_err().to_string()
    };
    assert_eq!(
        refusal(|blueprint| blueprint.tons = Tons(52.0)),
        "a Mek weighs 10 to 200 tons in steps of 5, not 52"
    );
    assert_eq!(
        refusal(|blueprint| blueprint.walk = 200),
        "it has more than 40 movement points"
    );
    assert_eq!(
        refusal(|blueprint| blueprint.sections.truncate(7)),
        "the right leg is missing"
    );
    assert_eq!(
        refusal(|blueprint| blueprint.sections[0].gear.clear()),
        "the cockpit is missing"
    );
}
