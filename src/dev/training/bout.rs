//! One battle of training, and the evidence that it gives.

use std::sync::Arc;

use crate::battle::{Battle, BattlePlayer, Decision, Side, UnitId};
use crate::dev::sparring::Sparring;
use crate::dice::Seed;
use crate::tactics::{ArenaSide, Commander, ExpectedLoss, Lesson, Tuning};

/// A pupil picks a move that scores this much less than another e times less often.
const TEMPERATURE: f32 = 4.0;
/// The shares of the damage in its own round, and in each later one, with which a move is credited. What its friends
/// deal and take is far noisier than what the unit does, and has less to do with the move, so it fades sooner.
const OWN_CREDIT: [f32; 4] = [1.0, 0.8, 0.5, 0.3];
const FRIENDS_CREDIT: [f32; 4] = [1.0, 0.7, 0.3, 0.0];
/// Damage taken counts for this much more than damage dealt. A side that is ahead wins by keeping the ratio between them,
/// and not the difference.
const CAUTION: f32 = 1.35;

/// A choice, and how the next rounds went.
pub struct Evidence {
    pub lesson: Lesson,
    /// The worth of the damage dealt less that of the damage taken. It is what was to be expected of the attacks that were
    /// made, which leaves out the luck of the dice.
    pub gain: f32,
}

pub fn fight(sparring: &Sparring, tuning: &Arc<Tuning>, seed: Seed, is_against_classic: bool) -> Vec<Evidence> {
    let pupil = |side: Side| Commander::learning(tuning, TEMPERATURE, seed.branch(side.index() as u64));
    let red = if is_against_classic {
        ArenaSide::Classic.player()
    } else {
        pupil(Side::Red)
    };
    let mut commanders = [pupil(Side::Blue), red];
    let mut battle = sparring.opening(seed);
    let rounds = losses_by_round(&mut battle, &mut commanders);
    let side_of = |unit: UnitId| battle.state()[unit].side;
    let mut evidence = Vec::new();
    for lesson in commanders.iter_mut().flat_map(Commander::take_lessons) {
        let gain = gain_after(&rounds[usize::from(lesson.round) - 1..], lesson.unit, side_of);
        evidence.push(Evidence { lesson, gain });
    }
    evidence
}

/// Fights the battle to its end.
fn losses_by_round(battle: &mut Battle, commanders: &mut [Commander; 2]) -> Vec<Vec<ExpectedLoss>> {
    let mut rounds = Vec::new();
    while let Some(decision) = battle.pending() {
        let view = battle.view(decision.side());
        let round = usize::from(view.round());
        rounds.resize_with(round, Vec::new);
        let commander = &mut commanders[decision.side().index()];
        let order = commander.decide(view, decision);
        if let Decision::Fire { unit, .. } | Decision::Strike { unit, .. } = decision {
            rounds[round - 1].extend(commander.expected_losses(view, unit, &order));
        }
        if let Err(refusal) = battle.submit(&order) {
            panic!("{refusal}: {order:?}");
        }
    }
    rounds
}

fn gain_after(rounds: &[Vec<ExpectedLoss>], unit: UnitId, side_of: impl Fn(UnitId) -> Side) -> f32 {
    let mut gain = 0.0;
    for ((losses, own), friends) in rounds.iter().zip(OWN_CREDIT).zip(FRIENDS_CREDIT) {
        for loss in losses {
            let (party, worth) = if side_of(loss.attacker) == side_of(unit) {
                (loss.attacker, loss.worth)
            } else {
                (loss.target, -CAUTION * loss.worth)
            };
            gain += worth * if party == unit { own } else { friends };
        }
    }
    gain
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::fixture::id;

    #[test]
    fn a_move_is_credited_with_its_own_round_and_a_share_of_the_next() {
        let [unit, friend, enemy] = [0, 1, 2].map(id);
        let side_of = |id| if id == enemy { Side::Red } else { Side::Blue };
        let hit = |attacker, target| {
            vec![ExpectedLoss {
                attacker,
                target,
                worth: 10.0,
            }]
        };
        let rounds = [hit(unit, enemy), hit(enemy, friend)];
        let [ours, theirs] = [unit, enemy].map(|mover| gain_after(&rounds, mover, side_of));
        assert!((ours - (10.0 - 7.0 * CAUTION)).abs() < 1e-4, "{ours}");
        assert!((theirs - (8.0 - 10.0 * CAUTION)).abs() < 1e-4, "{theirs}");
    }
}
