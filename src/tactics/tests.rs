mod carrying;
mod hazards;
mod memory;
mod munitions;
mod numbers;
mod objectives;
mod orders;
mod pathing;
mod reference;
mod searches;
mod strength;

use super::classic::UtilityTerms;
use super::*;
use crate::battle::fixture::{at, id};
use crate::battle::{BattlePlayer, BattleState, Event, Setup, Side, Stance};
use crate::board::Hex;

#[test]
fn the_classic_utility_gives_the_three_published_values() {
    let terms = UtilityTerms {
        completion_chance: 1.0,
        dealt: 22.5,
        taken: 40.0,
        hexes_to_enemy: 12.0,
        hexes_to_friends: 15.0,
        hexsides_off: 0,
    };
    let utility = |through| {
        UtilityTerms {
            completion_chance: through,
            ..terms
        }
        .utility(Stance::Balanced)
        .total()
    };
    assert_eq!([1.0, 0.75, 0.5].map(utility), [-51.25, -184.6875, -318.125]);
    assert!(utility(0.0) < utility(0.5), "certain failure is not rewarded");
}

#[test]
fn stance_and_the_chance_of_getting_through_weigh_only_the_damage_dealt() {
    let terms = UtilityTerms {
        completion_chance: 0.5,
        dealt: 10.0,
        taken: 40.0,
        ..UtilityTerms::default()
    };
    let parts =
        Stance::ALL.map(|stance| [ScoreFactor::Dealt, ScoreFactor::Taken].map(|factor| terms.utility(stance)[factor]));
    assert_eq!(parts, [[4.5, -40.0], [7.5, -40.0], [10.5, -40.0]]);
}

#[test]
fn neither_commander_fires_itself_into_a_shutdown() {
    let setup = Setup::field(5, 9)
        .with(Side::Blue, "Halberd HB-2", at(2, 2))
        .with(Side::Red, "Donjon DJ-9", at(2, 6));
    for kind in CommanderKind::ALL {
        let heat_of_plan = |heat| {
            let mut battle = BattleState::new(&setup);
            battle.apply(&Event::HeatSettled { unit: id(0), heat });
            let order = kind
                .new_commander(false)
                .choose_fire(SideView::new(&battle, Side::Blue), id(0));
            order
                .shots
                .iter()
                .map(|shot| shot.weapon(&battle[id(0)].design).unwrap().1.heat)
                .sum::<u8>()
        };
        // It has 20 heat sinks, and guns for 30.
        assert!((20..30).contains(&heat_of_plan(0)), "{kind:?}");
        assert!((1..=20).contains(&heat_of_plan(13)), "{kind:?}");
    }
}

#[test]
fn the_reasons_for_a_move_show_the_leap_that_was_turned_down() {
    let plateau = |hex: crate::board::Coord| {
        (hex.y < 2).then_some(Hex {
            level: 4,
            ..Hex::default()
        })
    };
    let ramp = Hex {
        level: 2,
        ..Hex::default()
    };
    let setup = Setup::field(11, 40).with_hexes(plateau).with_hex(at(8, 2), ramp);
    let setup = setup
        .with(Side::Blue, "Maul ML-1", at(2, 1))
        .with(Side::Red, "Maul ML-1", at(2, 39));
    for kind in CommanderKind::ALL {
        let battle = BattleState::new(&setup);
        let mut commander = kind.new_commander(true);
        commander.choose_move(SideView::new(&battle, Side::Blue));
        let MoveReasons {
            goal,
            chosen,
            runner_up,
            too_risky,
            ..
        } = commander.take_reasons().remove(0);
        let runner_up = runner_up.unwrap();
        let leap = too_risky.unwrap();
        assert_eq!(
            (goal, chosen.tenths(ScoreFactor::Legs), chosen.path[0]),
            (Goal::Close, 0, at(2, 1))
        );
        assert!(runner_up.total_tenths() <= chosen.total_tenths() + 1 && runner_up.path.last() != chosen.path.last());
        assert!(
            leap.tenths(ScoreFactor::Progress) > chosen.tenths(ScoreFactor::Progress)
                && leap.total_tenths() < chosen.total_tenths()
        );
        assert!(
            leap.tenths(ScoreFactor::Legs) < 0
                && leap.tenths(ScoreFactor::Falls) < 0
                && leap.path.last().unwrap().y >= 2
        );
    }
}
