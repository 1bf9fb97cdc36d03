//! How a side stands, and how strongly it wants to force a fight rather than wait for better ground.

use super::Weights;
use crate::battle::tables::AttackSide;
use crate::battle::{Objective, SideView};
use crate::tactics::estimate::UnitEstimates;
use crate::tactics::situation::Situation;

/// A side has fewer rounds to spend manoeuvring for each unit, because a larger battle takes longer.
const SPARE_ROUNDS_LOST_PER_UNIT: f32 = 0.8;
/// A side that must catch the enemy starts the battle this many rounds late.
const ROUNDS_LATE_IN_A_CHASE: f32 = 5.0;
const LATE_ROUNDS_PER_IMPATIENCE: f32 = 1.5;
const QUIET_ROUNDS_TOLERATED: u8 = 2;
const MOST_RETURNS_COUNTED: u8 = 6;
/// A side that is stronger than the enemy by more than this ratio grows impatient with the logarithm of the excess.
const COMMANDING_ODDS: f32 = 2.0;
const MAX_IMPATIENCE_FROM_ODDS: f32 = 5.0;

/// The side's strength by Lanchester's square law, where the enemy's is 1.
pub fn odds(view: SideView, estimates: &UnitEstimates) -> f32 {
    let mut power = [0.0; 2];
    let mut toughness = [0.0; 2];
    for unit in view.units().filter(|unit| !unit.withdrawing) {
        let estimate = &estimates[unit.id];
        power[unit.side.index()] += estimate.power;
        toughness[unit.side.index()] += estimate.toughness(AttackSide::Front);
    }
    let side = view.side();
    let [own, enemy] = [side, side.enemy()].map(|side| (power[side.index()] * toughness[side.index()]).max(1.0));
    own / enemy
}

/// It grows with each quiet round, each time that the unit comes back to where it was, once the battle runs late, and when the side is much the stronger.
pub fn impatience(situation: &Situation, odds: f32, weights: &Weights) -> f32 {
    let Situation { view, quiet_rounds, .. } = *situation;
    let spare_rounds = match view.objective() {
        // A side that only has to hold out gains by waiting. One that must break or catch the enemy loses by it.
        Objective::Hold(side) if side == view.side() => return 0.0,
        Objective::Hold(_) => 0.0,
        Objective::Chase(side) if side == view.side() => -ROUNDS_LATE_IN_A_CHASE,
        _ => (weights.spare_rounds - view.starting_strength() as f32 * SPARE_ROUNDS_LOST_PER_UNIT).max(0.0),
    };
    let from_quiet = f32::from(quiet_rounds.saturating_sub(QUIET_ROUNDS_TOLERATED));
    let from_lateness = (f32::from(view.round()) - spare_rounds).max(0.0) / LATE_ROUNDS_PER_IMPATIENCE;
    let from_odds = (weights.commanding_odds * libm::logf(odds / COMMANDING_ODDS)).clamp(0.0, MAX_IMPATIENCE_FROM_ODDS);
    let from_pacing = f32::from(situation.track.returns.min(MOST_RETURNS_COUNTED));
    from_quiet + from_lateness + from_odds + from_pacing
}
