//! Both commanders pursue each objective, and the referee ends the battle when it is settled.

use crate::battle::Objective::*;
use crate::battle::fixture::{Script, at, id};
use crate::battle::{Entrant, Event, Fate, Objective, Setup, Side, Verdict, VictoryReason, deploy};
use crate::board::{Edge, MapKind, Size};
use crate::dev::arena;
use crate::dice::{Dice, Seed};
use crate::sweep::sample_or_full;
use crate::tactics::{ArenaSide, CommanderKind, Goal};
use crate::unit::Catalogue;

const BLUE: Side = Side::Blue;

fn fight(mut setup: Setup, contender: ArenaSide, seed: u64) -> (Verdict, u8, Vec<Event>) {
    deploy(
        &setup.board,
        setup.objective,
        &mut setup.entrants,
        &mut Dice::new(Seed(seed)),
    )
    .unwrap();
    let mut battle = setup.battle(seed);
    let verdict = battle.play_out([&mut contender.player(), &mut contender.player()]);
    (verdict, battle.state().round(), battle.finish().1)
}

/// Two fast Meks against one that is too strong to be worth a fight, in a corner that is out of the way.
fn unopposed(objective: Objective) -> Setup {
    let setup = Setup {
        objective,
        ..Setup::field(40, 28)
    };
    let setup = setup
        .with(BLUE, "Pipit PP-1", at(20, 0))
        .tweak(|entrant| entrant.escorted = objective == Escort(BLUE));
    setup
        .with(BLUE, "Whippet WP-2", at(22, 0))
        .with(Side::Red, "Donjon DJ-9", at(0, 27))
}

#[test]
fn each_errand_is_run_without_a_kill() {
    let cases = [
        (Breakthrough(BLUE), VictoryReason::BrokeThrough),
        (Recon(BLUE), VictoryReason::Reported),
        (BaseAttack(BLUE), VictoryReason::SiteTaken),
        (Hold(BLUE), VictoryReason::HeldOut),
        (Hold(Side::Red), VictoryReason::SiteTaken),
    ];
    for contender in ArenaSide::BOTH {
        for (objective, reason) in cases {
            let setup = unopposed(objective);
            let mut battle = setup.battle(1);
            let verdict = battle.play_out([&mut contender.player(), &mut Script::default()]);
            let has_left = matches!(reason, VictoryReason::BrokeThrough | VictoryReason::Reported);
            assert_eq!(
                verdict,
                Verdict {
                    winner: Some(BLUE),
                    reason,
                    field: Some(if has_left { Side::Red } else { BLUE })
                },
                "{contender:?}"
            );
            assert!(
                battle.state()[id(2)].is_active() && battle.state().round() <= 12,
                "{objective:?}"
            );
        }
    }
}

#[test]
fn a_side_that_clears_the_field_while_holding_wins_at_once() {
    let setup = Setup {
        objective: Hold(BLUE),
        ..Setup::field(5, 8)
    }
    .with(BLUE, "Donjon DJ-9", at(0, 0))
    .with(Side::Red, "Spriggan 2", at(0, 0));
    let (verdict, rounds, _) = fight(setup, ArenaSide::Expert, 1);
    assert!(rounds < Objective::ROUNDS_TO_HOLD);
    assert_eq!(
        verdict,
        Verdict {
            winner: Some(BLUE),
            reason: VictoryReason::FieldCleared,
            field: Some(BLUE)
        }
    );
}

#[test]
fn a_defender_goes_to_its_zone_and_waits_there_for_the_attacker() {
    for contender in ArenaSide::BOTH {
        let setup = Setup {
            objective: Hold(BLUE),
            ..Setup::field(20, 40)
        }
        .with(BLUE, "Maul ML-1", at(10, 2))
        .with(Side::Red, "Maul ML-1", at(10, 39));
        let mut battle = setup.battle(1);
        let verdict = battle.play_out([&mut contender.player(), &mut Script::default()]);
        assert_eq!(verdict.reason, VictoryReason::HeldOut);
        assert!(at(10, 10).distance(battle.state()[id(0)].hex()) <= 2, "{contender:?}");
    }
}

/// What Blue's two Meks head for in the first round. The first is the convoy of an escort.
fn first_goals(objective: Objective, commander: CommanderKind, [blue, red]: [&str; 2]) -> Vec<Goal> {
    let setup = Setup {
        objective,
        ..Setup::field(12, 40)
    }
    .with(BLUE, blue, at(4, 3))
    .tweak(|entrant| entrant.escorted = objective == Escort(BLUE))
    .with(BLUE, blue, at(6, 3))
    .with(Side::Red, red, at(4, 39))
    .with(Side::Red, red, at(6, 39));
    let mut player = commander.new_commander(true);
    setup.battle(1).play_round(&mut [&mut player, &mut Script::default()]);
    let mut reasons = player.take_reasons();
    reasons.sort_by_key(|reasons| reasons.unit);
    reasons.iter().map(|reasons| reasons.goal).collect()
}

#[test]
fn a_side_that_is_sent_running_runs_from_a_stronger_enemy_and_turns_on_a_much_weaker_one() {
    let site = Goal::Site(at(6, 29));
    let cases = [
        (Chase(Side::Red), [Goal::Exit(Edge::North); 2], [Goal::Close; 2]),
        (Breakthrough(BLUE), [Goal::Exit(Edge::South); 2], [Goal::Close; 2]),
        (Recon(BLUE), [Goal::Close, site], [Goal::Close; 2]),
        (
            Escort(BLUE),
            [Goal::Exit(Edge::South), Goal::Close],
            [Goal::Site(at(4, 3)), Goal::Close],
        ),
    ];
    for commander in [CommanderKind::Classic, CommanderKind::Expert] {
        for (objective, against_stronger, against_weaker) in cases {
            let goals = |designs| first_goals(objective, commander, designs);
            assert_eq!(goals(["Maul ML-1", "Donjon DJ-9"]), against_stronger, "{objective:?}");
            assert_eq!(goals(["Donjon DJ-9", "Pipit PP-1"]), against_weaker, "{objective:?}");
        }
    }
}

fn lances(objective: Objective, dice: &mut Dice) -> Setup {
    let mut setup = Setup {
        objective,
        ..arena::generated(MapKind::random(dice), Size { width: 28, height: 28 }, 4, dice)
    };
    let truck = Catalogue::built_in().named("Postern Light Tank").unwrap();
    if objective == Escort(BLUE) {
        let escorted = Entrant {
            escorted: true,
            ..Entrant::fresh(BLUE, truck.clone())
        };
        setup.entrants.extend(vec![escorted; 2]);
    }
    setup
}

#[test]
fn a_probe_ends_in_the_round_in_which_a_third_of_a_side_is_out() {
    for seed in 0..6 {
        let (_, _, events) = fight(lances(Probe, &mut Dice::new(Seed(seed))), ArenaSide::Expert, seed);
        let last_round = events
            .iter()
            .rposition(|event| matches!(event, Event::RoundBegan { .. }))
            .unwrap();
        let most_out = |events: &[Event]| {
            let out = |side: usize| {
                events
                    .iter()
                    .filter(|event| matches!(event, Event::Removed { unit, .. } if unit.index() / 4 == side))
                    .count()
            };
            out(0).max(out(1))
        };
        assert!(
            most_out(&events[..last_round]) < 2 && most_out(&events) >= 2,
            "seed {seed}"
        );
    }
}

#[test]
fn a_late_unit_comes_on_in_its_round_or_never() {
    let arrives_in = |round| {
        let setup = unopposed(Hold(BLUE))
            .with(BLUE, "Maul ML-1", at(5, 0))
            .tweak(|entrant| entrant.arrives = round);
        let mut battle = setup.battle(1);
        battle.play_out([&mut ArenaSide::Expert.player(), &mut Script::default()]);
        let before = battle
            .events()
            .iter()
            .take_while(|event| event.units()[0] != Some(id(3)));
        (
            before.filter(|event| matches!(event, Event::RoundBegan { .. })).count(),
            battle.state()[id(3)].fate(),
        )
    };
    assert_eq!(
        [arrives_in(4), arrives_in(30)],
        [(4, None), (12, Some(Fate::NeverEntered))]
    );
}

#[test]
fn between_equal_lances_either_side_can_win_each_objective() {
    let battles = sample_or_full(60, 300);
    for objective in [
        Probe,
        Hold(BLUE),
        Breakthrough(BLUE),
        Chase(BLUE),
        Recon(BLUE),
        Escort(BLUE),
        BaseAttack(BLUE),
    ] {
        let odds = arena::sweep(battles, [ArenaSide::Expert; 2], |dice| lances(objective, dice));
        println!(
            "{objective:?}: won {:.1}% in {:.1} rounds",
            arena::percent_of_decided(&odds),
            odds.mean(odds.rounds)
        );
        assert!(
            odds.sides.iter().all(|side| side.wins > 0) && 20 * odds.round_limit <= battles,
            "{objective:?}"
        );
    }
}
