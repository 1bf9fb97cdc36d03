//! Whether a unit should end its move with its searchlight on. The light finds targets and the way, and draws fire.

use super::Goal;
use super::estimate::{UnitEstimate, sustainable_heat};
use super::situation::Situation;
use crate::battle::{Combatant, visibility};
use crate::board::Coord;

/// The moves of both units are taken to add this to a shot.
const USUAL_MOVEMENT_MODIFIER: i16 = 3;
/// In a fight, moving at full speed is worth this share of a unit's power.
const SPEED_WORTH: f32 = 0.25;
/// An enemy with a searchlight of its own could light the unit anyway, so only this share of its gain counts.
const SHARE_IF_IT_HAS_A_LIGHT: f32 = 0.5;

/// `hex` is where the move ends.
pub fn is_wanted(situation: &Situation, hex: Coord) -> bool {
    let unit = situation.unit;
    let needs_it_to_move = unit.moves_faster_with_searchlight() && unit.capabilities.is_mobile();
    // A fight in which nobody can hit is won by nobody.
    let is_stalled = situation.quiet_rounds > 0 && !unit.withdrawing;
    if needs_it_to_move && situation.goal != Goal::Fight || is_stalled {
        return true;
    }

    let mut best_gain = 0.0_f32;
    let mut loss = 0.0;
    // An enemy whose own light is on sees and is seen whatever this unit does.
    for enemy in situation.enemies.iter().filter(|enemy| !enemy.unit.is_searchlight_on()) {
        let distance = (hex.distance(enemy.unit.hex()) - enemy.speed / 2).max(1);
        best_gain = best_gain.max(gain_from_light(unit, situation.own, enemy.unit, distance));
        let share = if enemy.unit.has_searchlight() {
            SHARE_IF_IT_HAS_A_LIGHT
        } else {
            1.0
        };
        loss += share * gain_from_light(enemy.unit, enemy.estimate, unit, distance);
    }
    // The enemy spreads its fire over all the units that it can see.
    let is_lit_friend = |friend: &&Combatant| friend.id != unit.id && friend.is_searchlight_on();
    let lit_targets = 1 + situation.view.friends().filter(is_lit_friend).count();
    let speed = if needs_it_to_move {
        SPEED_WORTH * situation.own.power
    } else {
        0.0
    };
    best_gain + speed >= loss / lit_targets as f32
}

/// How much more damage the attacker can expect to deal if the target is lit.
fn gain_from_light(attacker: &Combatant, estimate: &UnitEstimate, target: &Combatant, distance: i16) -> f32 {
    let damage = |is_lit| {
        let seeing = visibility::for_a_shot(attacker, target, is_lit).total();
        let number = attacker.crew.gunnery() + USUAL_MOVEMENT_MODIFIER + seeing;
        estimate.firepower.ahead(distance, number, sustainable_heat(attacker))
    };
    damage(true) - damage(false)
}
