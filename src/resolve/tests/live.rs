//! A battle that the player commands.

use std::ops::ControlFlow;

use super::*;
use crate::battle::fixture::{at, ground, id};
use crate::battle::{Decision, Gait, MoveStep, Order, OrderRefusal, Stance, Tasking, Withdrawal};
use crate::report::BattleStory;
use crate::sweep::sample_or_full;
use crate::tactics::possible_moves;

fn begin(seed: u64) -> LiveBattle {
    let matchup = random_matchup(seed);
    let (setup, dice) = matchup.run(Seed(seed), 0).unwrap();
    LiveBattle::begin(&setup, matchup.commanders, dice)
}

/// Two Meks a side, out of each other's range.
fn two_a_side(seed: u64) -> LiveBattle {
    let setup = Setup::field(12, 30)
        .with(Side::Blue, "Maul ML-1", at(4, 2))
        .with(Side::Blue, "Glaive GL-5", at(6, 2))
        .with(Side::Red, "Maul ML-1", at(4, 27))
        .with(Side::Red, "Glaive GL-5", at(6, 27));
    LiveBattle::begin(&setup, [CommanderKind::Expert; 2], Seed(seed))
}

fn give(live: &mut LiveBattle, order: Order) {
    live.direct(Directive::Give(Box::new(order))).unwrap();
}

fn play_until(live: &mut LiveBattle, has_come: impl Fn(&LiveBattle) -> bool) {
    while !has_come(live) {
        live.direct(Directive::PlayOn).unwrap();
    }
}

fn is_blues_move(live: &LiveBattle) -> bool {
    live.battle().pending() == Some(Decision::Move { side: Side::Blue })
}

fn odds(live: &LiveBattle, runs: u64) -> PositionOdds {
    let mut last = PositionOdds::default();
    live.forecast(PositionOdds::default(), runs, |odds| {
        last = odds.clone();
        ControlFlow::Continue(())
    });
    last
}

fn reserve(design: &str, arrives: u8) -> Entrant {
    Entrant {
        arrives,
        ..Entrant::fresh(Side::Blue, Catalogue::built_in().named(design).unwrap().clone())
    }
}

/// Does one thing that a wayward player might.
pub fn meddle(live: &mut LiveBattle, dice: &mut Dice) {
    let waiting: Vec<_> = live.view().waiting().map(|unit| unit.id).collect();
    match dice.below(40) {
        0 if live.state().round() < 30 && live.state().units().len() < 14 => {
            let round = live.state().round() + 2;
            live.reinforce(vec![reserve("Cuirass Squad", round), reserve("Jackdaw Prime", round)])
                .ok();
        }
        1 => {
            let orders = StandingOrders {
                stance: *dice.pick(&Stance::ALL).unwrap(),
                ..StandingOrders::default()
            };
            let plan = Plan {
                orders: [(id(0), (orders, Tasking::default()))].into(),
                retreats: dice.percent(10),
            };
            live.direct(Directive::Adopt(plan)).unwrap();
        }
        2..5 if live.check(&Directive::TakeBack).is_ok() => live.direct(Directive::TakeBack).unwrap(),
        5..20 if is_blues_move(live) => {
            let unit = *dice.pick(&waiting).unwrap();
            let moves = possible_moves(live.view(), &live.state()[unit]);
            let route = dice.pick(&moves).map(|possible| possible.route.clone());
            give(live, Order::Move(unit, route.unwrap_or_default().into()));
        }
        _ => live.direct(Directive::PlayOn).unwrap(),
    }
}

#[test]
fn accepting_every_piece_of_advice_gives_the_battle_that_is_fought_unattended() {
    (0..sample_or_full(12, 300)).into_par_iter().for_each(|seed| {
        let mut live = begin(seed);
        while !live.is_over() {
            match live.advised_order() {
                Some(Order::Move(unit, _)) => {
                    let best = live.advised_moves(unit).remove(0);
                    give(&mut live, Order::Move(unit, best.order));
                }
                Some(order) => give(&mut live, order),
                None => live.direct(Directive::PlayOn).unwrap(),
            }
        }
        assert!(live.record() == random_record(seed), "seed {seed}");
    });
}

#[test]
fn a_battle_that_is_meddled_with_and_restored_goes_on_as_the_unbroken_one_does() {
    (0..sample_or_full(16, 400)).into_par_iter().for_each(|seed| {
        let mut dice = Dice::new(Seed(seed).branch(7));
        let mut live = begin(seed);
        for _ in 0..dice.below(150) {
            if !live.is_over() {
                meddle(&mut live, &mut dice);
            }
        }
        let mut restored = LiveBattle::from_transcript(live.transcript()).unwrap();
        assert_eq!(restored, live, "seed {seed}");
        assert_eq!(restored.check(&Directive::TakeBack), live.check(&Directive::TakeBack));
        live.finish();
        restored.finish();
        let record = live.record();
        assert!(restored.record() == record, "seed {seed}");
        assert_eq!(record.audit(), Ok(()));
        // The record alone leads to the same field, with any reserves that were called.
        let positions = |end: &BattleState| {
            end.units()
                .iter()
                .map(|unit| (unit.pose, unit.presence))
                .collect::<Vec<_>>()
        };
        assert_eq!(positions(&record.final_state()), positions(live.state()), "seed {seed}");
    });
}

#[test]
fn a_battle_whose_turns_no_longer_lead_to_its_record_goes_on_from_the_record() {
    for (seed, decisions) in (0..12).zip((20..).step_by(7)) {
        let mut live = begin(seed);
        for _ in 0..decisions {
            live.direct(Directive::PlayOn).ok();
        }
        let restore = || {
            let mut transcript = live.transcript();
            transcript.turns.clear();
            LiveBattle::from_transcript(transcript).unwrap()
        };
        let mut restored = restore();
        assert_eq!(restored.battle().events(), live.battle().events(), "seed {seed}");
        assert_eq!(restored.battle().phase(), live.battle().phase(), "seed {seed}");

        let mut saved_again = LiveBattle::from_transcript(restored.transcript()).unwrap();
        restored.finish();
        saved_again.finish();
        assert!(saved_again.record() == restored.record(), "seed {seed}");
    }
}

#[test]
fn a_retreat_is_remembered_when_the_battle_goes_on_from_its_record() {
    let mut live = two_a_side(1);
    let retreat = Plan {
        retreats: true,
        ..Plan::default()
    };
    live.direct(Directive::Adopt(retreat)).unwrap();
    let mut transcript = live.transcript();
    transcript.turns.clear();
    assert!(LiveBattle::from_transcript(transcript).unwrap().is_overruled());
}

#[test]
fn an_order_can_be_taken_back_until_dice_are_rolled() {
    let mut live = two_a_side(1);
    play_until(&mut live, is_blues_move);
    assert_eq!(live.direct(Directive::TakeBack), Err(OrderRefusal::NothingToTakeBack));
    let before = live.clone();
    let step = Order::Move(id(0), ground(Gait::Walk, &[MoveStep::Forward]));
    give(&mut live, step.clone());
    live.direct(Directive::PlayOn).unwrap();
    assert_eq!(live.state()[id(0)].hex(), at(4, 3));

    live.direct(Directive::TakeBack).unwrap();
    assert!(live == before && live.record() == before.record());

    // The next round's initiative is the first roll.
    give(&mut live, step);
    play_until(&mut live, |live| live.state().round() == 2);
    assert_eq!(live.direct(Directive::TakeBack), Err(OrderRefusal::NothingToTakeBack));
}

#[test]
fn an_order_out_of_turn_or_for_the_enemy_is_refused_and_changes_nothing() {
    let mut live = two_a_side(1);
    play_until(&mut live, |live| {
        live.battle().pending() == Some(Decision::Move { side: Side::Red })
    });
    let before = live.clone();
    let for_the_enemy = Plan {
        orders: [(id(2), Default::default())].into(),
        retreats: true,
    };
    for (directive, refusal) in [
        (
            Directive::Give(Box::new(Order::Move(id(2), Default::default()))),
            OrderRefusal::NotItsTurn,
        ),
        (Directive::Adopt(for_the_enemy), OrderRefusal::NotOwnUnit),
        (
            Directive::SetControl(vec![id(0), id(9)], Control::Player),
            OrderRefusal::NotOwnUnit,
        ),
    ] {
        assert_eq!(live.direct(directive), Err(refusal));
        assert_eq!(live, before);
    }
}

#[test]
fn a_unit_that_is_taken_for_a_phase_goes_back_to_the_commander_after_it() {
    let mut live = two_a_side(2);
    live.direct(Directive::SetControl(vec![id(0)], live.for_this_phase()))
        .unwrap();
    live.direct(Directive::SetControl(vec![id(1)], Control::Player))
        .unwrap();
    let mut waited_for = Vec::new();
    while live.battle().phase() == Phase::Movement {
        if let Some(order) = live.advised_order().filter(|order| live.waits_for_player(order)) {
            waited_for.push(order.unit());
        }
        live.direct(Directive::PlayOn).unwrap();
    }
    waited_for.sort();
    assert_eq!(waited_for, [id(0), id(1)]);
    play_until(&mut live, |live| live.state().round() == 2);
    assert_eq!(
        [0, 1].map(|unit| live.control_of(id(unit))),
        [Control::Commander, Control::Player]
    );
}

#[test]
fn a_forecast_shows_what_a_reserve_and_a_retreat_are_worth() {
    let live = two_a_side(3);
    let mut reinforced = live.clone();
    reinforced.reinforce(vec![reserve("Donjon DJ-9", 2); 3]).unwrap();
    let mut retreating = live.clone();
    let retreat = Plan {
        retreats: true,
        ..Plan::default()
    };
    retreating.direct(Directive::Adopt(retreat)).unwrap();

    let [even, strong, gone] = [&live, &reinforced, &retreating].map(|live| odds(live, 40));
    assert!(
        (8..=32).contains(&even.wins) && strong.wins >= 36,
        "{} and {}",
        even.wins,
        strong.wins
    );
    assert!(even.risks[0].knocked_out > 0);
    // They start two rows from home, and far beyond the enemy's range.
    assert_eq!((gone.wins, &gone.risks[..2]), (0, &[PilotRisk::default(); 2][..]));
}

#[test]
fn a_forecast_does_not_use_the_battles_own_dice() {
    let mut live = two_a_side(4);
    let imagined: Vec<_> = (0..6)
        .map(|run| live.imagine_end(live.seed_of_forecast().branch(run)))
        .collect();
    live.finish();
    let damage = |end: &BattleState| {
        end.units()
            .iter()
            .map(|unit| unit.tally.damage_dealt)
            .collect::<Vec<_>>()
    };
    assert!(imagined.iter().all(|end| damage(end) != damage(live.state())));
}

#[test]
fn a_unit_that_is_told_never_to_withdraw_turns_back() {
    let mut live = two_a_side(5);
    let orders = |withdrawal, retreats| {
        let orders = StandingOrders {
            withdrawal,
            ..StandingOrders::default()
        };
        Directive::Adopt(Plan {
            orders: [(id(0), (orders, Tasking::default()))].into(),
            retreats,
        })
    };
    live.direct(orders(Withdrawal::Crippled, true)).unwrap();
    live.direct(orders(Withdrawal::Never, false)).unwrap();
    assert_eq!([0, 1].map(|unit| live.state()[id(unit)].withdrawing), [false, true]);
}

#[test]
fn a_recorded_battle_can_be_taken_up_from_any_round_and_has_odds_for_each() {
    let mut live = two_a_side(6);
    live.finish();
    let record = live.record();
    let rounds = live.state().round();
    for round in 1..=rounds {
        let trial = LiveBattle::from_round(&record, round, Seed(1));
        assert_eq!(trial.state().round(), round);
        assert!(trial.battle().events().starts_with(record.events_before(round)));
    }

    let mut last = OddsByRound::default();
    record.odds_by_round(OddsByRound::default(), 12, |odds| {
        last = odds.clone();
        ControlFlow::Continue(())
    });
    let chances: Vec<_> = last.chances().map(|(_, chance)| chance).collect();
    assert!(chances.len() == usize::from(rounds) && chances.iter().all(|chance| chance.runs == 12));
    // The two sides start alike, and one has all but won by the last round.
    let is_won = live.state().verdict().unwrap().winner == Some(Side::Blue);
    assert!((2..=10).contains(&chances[0].times));
    assert_eq!(chances[chances.len() - 1].times > 6, is_won);
}

#[test]
fn the_story_so_far_shows_just_the_units_that_the_side_can_see_and_no_unseen_move() {
    let mut hidden_moves = 0;
    let double_blind = (0..).map(begin).filter(|live| live.view().rules().double_blind);
    for mut live in double_blind.take(4) {
        for _ in 0..70 {
            let known_before: Vec<_> = live.view().units().map(|unit| unit.id).collect();
            let lines_before = BattleStory::so_far(&live, ["Us", "Them"]).lines;
            let due = live.battle().pending();
            if live.direct(Directive::PlayOn).is_err() {
                break;
            }
            let story = BattleStory::so_far(&live, ["Us", "Them"]);
            let shown = story.timeline.units(story.timeline.last_step());
            let shown = shown.filter(|unit| unit.is_on_field() && !unit.is_wreck());
            let known = live.view().units().map(|unit| (unit.id, unit.hex()));
            assert!(shown.map(|unit| (unit.id, unit.position.hex)).eq(known));
            assert!(
                story
                    .record
                    .reasons
                    .iter()
                    .all(|reasons| live.state()[reasons.unit].side == Side::Blue)
            );

            let last_mover = live.battle().events().iter().rev().find_map(|event| match *event {
                Event::MoveEnded { unit, .. } => Some(unit),
                _ => None,
            });
            if due == Some(Decision::Move { side: Side::Red })
                && let Some(mover) = last_mover
                && live.state()[mover].is_active()
                && !(known_before.contains(&mover) && live.view().unit(mover).is_some())
            {
                hidden_moves += 1;
                let hex = live.state()[mover].hex().to_string();
                let mut new_lines = story.lines.iter().skip(lines_before.len());
                assert!(new_lines.all(|line| !line.text.contains(&hex)));
            }
        }
    }
    assert!(hidden_moves > 5, "{hidden_moves}");
}

#[test]
fn a_mek_on_open_ground_can_get_to_the_hexes_that_its_mp_allow() {
    let setup = Setup::field(21, 21).with(Side::Blue, "Glaive GL-5", at(10, 10));
    let state = BattleState::new(&setup);
    let moves = possible_moves(crate::battle::SideView::new(&state, Side::Blue), &state[id(0)]);
    let furthest = |gait, facing| {
        let ends = moves.iter().filter(|possible| possible.end.gait == gait);
        let on_the_line = |hexes: &i16| {
            ends.clone()
                .any(|possible| possible.end.position.hex == at(10, 10).ahead(facing, *hexes))
        };
        (1..10).filter(on_the_line).max()
    };
    let [ahead, behind] = [crate::board::Facing::SOUTH, crate::board::Facing::NORTH];
    // It walks 5, runs 8 and jumps 5. It may back up only at a walk, and needs 3 MP to turn about.
    assert_eq!(
        [Gait::Walk, Gait::Run, Gait::Jump].map(|gait| furthest(gait, ahead)),
        [Some(5), Some(8), Some(5)]
    );
    assert_eq!(
        [Gait::Walk, Gait::Run, Gait::Jump].map(|gait| furthest(gait, behind)),
        [Some(5), Some(5), Some(5)]
    );
}
