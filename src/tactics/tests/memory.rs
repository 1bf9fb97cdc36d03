//! A commander's caches never carry a figure from one branch of a battle into another.

use crate::battle::fixture::{at, id};
use crate::battle::tables::AttackSide;
use crate::battle::{BattlePlayer, BattleState, Event, Movement, Order, OrderRefusal, Setup, Side, SideView};
use crate::board::Hex;
use crate::tactics::CommanderKind;
use crate::tactics::estimate::UnitEstimates;
use crate::tactics::harm::integer_power;
use crate::unit::Location;

/// Two branches in which a unit has had the same number of changes: a scratch, or the loss of a location's armour.
fn branches(setup: &Setup, unit: usize, location: Location) -> [BattleState; 2] {
    let branches = [1, setup.entrants[unit].condition.armor(location, false)].map(|armor| {
        let mut branch = BattleState::new(setup);
        branch.apply(&Event::Damaged {
            unit: id(unit),
            location,
            rear: false,
            armor,
            structure: 0,
            by: None,
        });
        branch
    });
    assert_eq!(branches[0][id(unit)].revision, branches[1][id(unit)].revision);
    branches
}

#[test]
fn a_dossier_is_worked_out_again_for_another_branch() {
    let setup = Setup::field(5, 9)
        .with(Side::Blue, "Maul ML-1", at(2, 2))
        .with(Side::Red, "Maul ML-1", at(2, 6));
    let [scratched, stripped] = branches(&setup, 1, Location::CenterTorso);
    let toughness_after = |branches: &[&BattleState]| {
        let mut estimates = UnitEstimates::default();

        for branch in branches {
            estimates.update(SideView::new(branch, Side::Blue));
        }
        estimates[id(1)].toughness(AttackSide::Front)
    };
    assert!(toughness_after(&[&stripped]) < toughness_after(&[&scratched]));
    assert_eq!(toughness_after(&[&scratched, &stripped]), toughness_after(&[&stripped]));
}

#[test]
fn a_route_is_drawn_again_for_another_branch() {
    // The short way wades a river, which a bare leg makes ruinous. The long way is a ford at the far side.
    let river = |hex: crate::board::Coord| {
        (hex.y == 9 && hex.x < 13).then_some(Hex {
            depth: 1,
            ..Hex::default()
        })
    };
    let setup = Setup::field(15, 40)
        .with_hexes(river)
        .with(Side::Blue, "Maul ML-1", at(1, 0))
        .with(Side::Red, "Maul ML-1", at(1, 39));
    let [scratched, stripped] = branches(&setup, 0, Location::LeftLeg);
    for kind in CommanderKind::ALL {
        let move_after = |branches: &[&BattleState]| {
            let mut commander = kind.new_commander(false);
            let moves = branches
                .iter()
                .map(|branch| commander.choose_move(SideView::new(branch, Side::Blue)));
            moves.collect::<Vec<_>>().pop()
        };
        assert_ne!(move_after(&[&scratched]), move_after(&[&stripped]), "{kind:?}");
        assert_eq!(
            move_after(&[&scratched, &stripped]),
            move_after(&[&stripped]),
            "{kind:?}"
        );
    }
}

#[test]
#[should_panic(expected = "was refused")]
fn a_commander_whose_order_is_refused_fails_the_test() {
    let order = Order::Move(id(0), Movement::Leave.into());
    CommanderKind::Expert
        .new_commander(false)
        .refused(&order, &OrderRefusal::NotAtAnExit);
}

#[test]
fn whole_powers_are_exact_where_a_float_can_be() {
    assert_eq!(
        [0, 1, 2, 5, 10].map(|exponent| integer_power(0.5, exponent)),
        [1.0, 0.5, 0.25, 1.0 / 32.0, 1.0 / 1024.0]
    );
    assert_eq!(integer_power(3.0, 7), 2187.0);
}
