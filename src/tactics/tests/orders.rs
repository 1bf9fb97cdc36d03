//! The expert does as it is told, and makes use of spotting, aiming and dumping.

use crate::battle::fixture::{at, id};
use crate::battle::{
    Battle, BattlePlayer, BattleRole, BattleState, Event, FireOrder, KeptRange, Priority, Setup, Side, SideView,
    StandingOrders,
};
use crate::board::{Coord, Hex};
use crate::dice::Seed;
use crate::tactics::{ArenaSide, CommanderKind};
use crate::unit::Location;

fn ordered(mut setup: Setup, unit: usize, change: impl Fn(&mut StandingOrders)) -> Setup {
    change(&mut setup.entrants[unit].orders);
    setup
}

/// The battle as it stands when the round after this one begins.
fn after_round(setup: &Setup, round: u8) -> Battle {
    let mut battle = Battle::recorded(setup, Seed(1));
    let mut commanders = [ArenaSide::Expert.player(), ArenaSide::Expert.player()];
    while let Some(decision) = battle.pending()
        && battle.state().round() <= round
    {
        battle.consult(&mut commanders[decision.side().index()]);
    }
    battle
}

fn fire_of(state: &BattleState, unit: usize) -> FireOrder {
    ArenaSide::Expert
        .player()
        .choose_fire(SideView::new(state, Side::Blue), id(unit))
}

#[test]
fn a_unit_that_holds_stays_near_its_start_and_one_that_assaults_does_not() {
    let setup =
        Setup::field(15, 60)
            .with(Side::Blue, "Glaive GL-5", at(7, 2))
            .with(Side::Red, "Donjon DJ-9", at(7, 58));
    let hexes_gone = |role| {
        let battle = after_round(&ordered(setup.clone(), 0, |orders| orders.role = role), 3);
        battle.state()[id(0)].hex().distance(at(7, 2))
    };
    assert!(hexes_gone(BattleRole::Hold) <= 3);
    // It runs 8 hexes in a round.
    assert!(hexes_gone(BattleRole::Assault) >= 20);
}

#[test]
fn a_guard_stays_by_its_ward() {
    let mut setup = Setup::field(15, 60)
        .with(Side::Blue, "Courser CR-1", at(7, 2))
        .with(Side::Blue, "Ravelin RV-2", at(2, 2))
        .with(Side::Blue, "Ravelin RV-2", at(12, 25))
        .with(Side::Red, "Donjon DJ-9", at(7, 58));
    setup.entrants[0].tasking.ward = Some(id(1));
    let battle = after_round(&ordered(setup, 0, |orders| orders.role = BattleRole::Guard), 4);
    assert!(battle.state()[id(0)].hex().distance(battle.state()[id(1)].hex()) <= 2);
}

#[test]
fn a_guard_fires_first_on_an_enemy_that_is_upon_its_ward() {
    let target = |ward_at| {
        let setup = Setup::field(9, 12)
            .with(Side::Blue, "Halberd HB-2", at(4, 1))
            .with(Side::Blue, "Ravelin RV-2", ward_at)
            .with(Side::Red, "Ranseur RS-2", at(1, 5))
            .with(Side::Red, "Ranseur RS-2", at(7, 5));
        let setup = ordered(setup, 0, |orders| orders.role = BattleRole::Guard);
        fire_of(&BattleState::new(&setup), 0).shots[0].target
    };
    assert_eq!(target(at(1, 4)), id(2));
    assert_eq!(target(at(7, 4)), id(3));
}

#[test]
fn a_scout_that_has_a_view_for_its_friends_launchers_stays_out_of_range() {
    let setup = Setup::field(15, 40)
        .with(Side::Blue, "Pipit PP-1", at(7, 4))
        .with(Side::Blue, "Tumbrel Missile Truck", at(2, 16))
        .with(Side::Red, "Counterscarp Gauss Tank", at(7, 38));
    let setup = ordered(setup, 0, |orders| orders.role = BattleRole::Scout);
    let setup = ordered(setup, 2, |orders| orders.role = BattleRole::Hold);
    let battle = after_round(&setup, 3);
    // A Gauss rifle reaches 22 hexes.
    assert!(battle.state()[id(0)].hex().distance(battle.state()[id(2)].hex()) > 22);
}

#[test]
fn a_fast_unit_keeps_the_range_that_it_is_given() {
    let setup =
        Setup::field(31, 31)
            .with(Side::Blue, "Dhole Prime", at(15, 10))
            .with(Side::Red, "Sabaton Squad", at(15, 18));
    let distance_at = |range| {
        let battle = after_round(&ordered(setup.clone(), 0, |orders| orders.range = range), 1);
        battle.state()[id(0)].hex().distance(at(15, 18))
    };
    // The squad may have moved a hex.
    assert!(distance_at(KeptRange::Long) >= 10);
    assert!(distance_at(KeptRange::Short) <= 4);
}

#[test]
fn the_priority_target_is_fired_on_first() {
    let setup = Setup::field(9, 9)
        .with(Side::Blue, "Halberd HB-2", at(4, 1))
        .with(Side::Red, "Ranseur RS-2", at(3, 6))
        .with(Side::Red, "Bastion BN-4", at(5, 6));
    let target = |setup: &Setup| fire_of(&BattleState::new(setup), 0).shots[0].target;
    assert_eq!(
        target(&ordered(setup.clone(), 0, |orders| orders.priority = Priority::Fastest)),
        id(1)
    );
    assert_eq!(
        target(&ordered(setup.clone(), 0, |orders| orders.priority = Priority::Strongest)),
        id(2)
    );
    for quarry in [1, 2] {
        let mut setup = setup.clone();
        setup.entrants[0].tasking.quarry = Some(id(quarry));
        assert_eq!(target(&setup), id(quarry));
    }
}

#[test]
fn a_mek_that_is_leaving_on_one_leg_is_not_shot_to_pieces() {
    let mut setup =
        Setup::field(9, 12)
            .with(Side::Blue, "Halberd HB-2", at(4, 1))
            .with(Side::Red, "Maul ML-1", at(4, 5));
    let design = setup.entrants[1].design.clone();
    setup.entrants[1].condition.destroy_location(&design, Location::LeftLeg);
    let mut state = BattleState::new(&setup);
    assert!(!fire_of(&state, 0).shots.is_empty());
    state.apply(&Event::Withdrawing { unit: id(1) });
    assert!(fire_of(&state, 0).shots.is_empty());
}

#[test]
fn shots_at_a_mek_that_has_shut_down_are_aimed_at_its_centre_or_for_salvage_at_a_leg() {
    let setup = Setup::field(9, 12)
        .with(Side::Blue, "Halberd HB-2", at(4, 1))
        .with(Side::Blue, "Donjon DJ-9", at(0, 0))
        .with(Side::Red, "Maul ML-1", at(4, 5));
    let aim = |takes_salvage| {
        let mut state = BattleState::new(&ordered(setup.clone(), 0, |orders| {
            orders.takes_salvage = takes_salvage
        }));
        state.apply(&Event::ShutDown {
            unit: id(2),
            shut_down: true,
        });
        fire_of(&state, 0).aims.unwrap().location
    };
    assert_eq!(aim(false), Location::CenterTorso);
    assert!(matches!(aim(true), Location::LeftLeg | Location::RightLeg));
}

#[test]
fn a_unit_spots_for_launchers_behind_a_ridge() {
    let ridge = |hex: Coord| {
        (hex.y == 3).then_some(Hex {
            level: 4,
            ..Hex::default()
        })
    };
    let without_ridge = Setup::field(9, 14)
        .with(Side::Blue, "Line Rifles Platoon", at(0, 5))
        .with(Side::Blue, "Ravelin RV-2", at(4, 1))
        .with(Side::Red, "Maul ML-1", at(4, 10));
    assert_eq!(fire_of(&BattleState::new(&without_ridge), 0).spots, None);
    assert_eq!(
        fire_of(&BattleState::new(&without_ridge.with_hexes(ridge)), 0).spots,
        Some(id(2))
    );
}

#[test]
fn ammunition_whose_gun_is_gone_is_dumped() {
    let mut setup = Setup::field(9, 40)
        .with(Side::Blue, "Maul ML-1", at(4, 1))
        .with(Side::Red, "Maul ML-1", at(4, 38));
    assert!(fire_of(&BattleState::new(&setup), 0).dumps.is_empty());
    let design = setup.entrants[0].design.clone();
    for part in design
        .parts()
        .iter()
        .filter(|part| matches!(part.item.role, crate::unit::ItemRole::Weapon(_)))
    {
        setup.entrants[0]
            .condition
            .hit(&design, part.slots.iter().next().unwrap());
    }
    let state = BattleState::new(&setup);
    let bins = state[id(0)].dumpable_bins().count();
    assert!(bins > 0);
    assert_eq!(fire_of(&state, 0).dumps.iter().count(), bins);
}

#[test]
fn a_mek_with_bare_legs_never_wades_however_long_it_has_to_wait() {
    let river = |hex: Coord| {
        (14..=16).contains(&hex.y).then_some(Hex {
            depth: 1,
            ..Hex::default()
        })
    };
    let mut setup = Setup::field(9, 40)
        .with_hexes(river)
        .with(Side::Blue, "Maul ML-1", at(4, 1))
        .with(Side::Red, "Sabaton Squad", at(4, 38));
    for leg in [Location::LeftLeg, Location::RightLeg] {
        setup.entrants[0].condition.set_armor(leg, false, 0);
    }
    for kind in CommanderKind::ALL {
        let mut battle = Battle::recorded(&setup, Seed(1));
        battle.fight([&mut kind.new_commander(false), &mut kind.new_commander(false)]);
        assert!(battle.state().round() > 20, "{kind:?}");
        assert!(
            !battle
                .events()
                .iter()
                .any(|event| matches!(event, Event::Flooded { .. })),
            "{kind:?}"
        );
    }
}
