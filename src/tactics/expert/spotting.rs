//! Whether a unit spots for the launchers of friends that can see no enemy, and where a scout does that best.

use crate::battle::spotting::{OWN_ATTACK_MODIFIER, Spot};
use crate::battle::{BattleRole, Combatant, FireOrder, FiringLine, Pose, SideView, aim};
use crate::dice::HIGHEST_ROLL;
use crate::tactics::estimate::{UnitEstimates, sustainable_heat};
use crate::tactics::firepower::Angle;
use crate::tactics::situation::{KnownEnemy, Situation};

/// A spotter's own shots lose about this share of their damage.
const SHARE_LOST_BY_SPOTTING: f32 = 0.25;
/// Less damage than this is not worth a friend's missiles.
const LEAST_GAIN: f32 = 1.0;
/// No shot at a second target adds more than this.
const MOST_FOR_A_SECOND_TARGET: i16 = 2;
/// A shot from out of sight is this much harder than the spotter's move and view make it.
const INDIRECT_FIRE_MODIFIER: i16 = 1;

pub fn is_served_by_scouts(friend: &Combatant) -> bool {
    friend.orders.role != BattleRole::Scout && friend.has_indirect_fire()
}

/// The damage that friends' launchers could deal to the best enemy that a scout sees after a move. `None` if it sees none.
///
/// A spot has no limit of range, so this traces its own lines of sight: a move's contacts end where the guns do.
pub fn damage_by_spotting(situation: &Situation, pose: Pose) -> Option<f32> {
    let Situation { view, unit, .. } = *situation;
    if !aim::may_fire(unit, pose) {
        return None;
    }
    let for_the_move = INDIRECT_FIRE_MODIFIER + aim::own_move_modifier(unit, pose);
    let damage_to = |enemy: &KnownEnemy| {
        let sight = view.board().sight(pose.sight_point(), enemy.unit.pose.sight_point())?;
        let modifier = for_the_move + aim::sight_terms(sight).total() + enemy.evasion.distant;
        let mut damage = 0.0;
        for friend in view.friends() {
            if let Some(launchers) = situation.estimates[friend.id].firepower.indirect()
                && is_served_by_scouts(friend)
            {
                // A friend that is out of range is on its way.
                let distance = friend.hex().distance(enemy.unit.hex()).min(launchers.range());
                damage += launchers.sustained(distance, friend.crew.gunnery() + modifier);
            }
        }
        Some(damage)
    };
    situation.enemies.iter().filter_map(damage_to).reduce(f32::max)
}

/// Adds a spot to the order if that gains more than it costs, and holds the unit's own fire if that gains more still.
pub fn spot_if_it_pays(
    view: SideView,
    unit: &Combatant,
    estimates: &UnitEstimates,
    own_damage: f32,
    order: &mut FireOrder,
) {
    let board = view.board();
    let sees = |friend: &Combatant, enemy: &Combatant| {
        let is_in_range = friend.hex().distance(enemy.hex()) <= estimates[friend.id].firepower.range();
        is_in_range
            && board
                .sight(friend.pose.sight_point(), enemy.pose.sight_point())
                .is_some()
    };
    let is_blind = |friend: &&Combatant| {
        let has_yet_to_fire = friend.id != unit.id && friend.turn.fired_guns == 0 && aim::may_fire(friend, friend.pose);
        estimates[friend.id].firepower.indirect().is_some()
            && has_yet_to_fire
            && !view.enemies().any(|enemy| sees(friend, enemy))
    };
    let blind: Vec<&Combatant> = view.friends().filter(is_blind).collect();
    if blind.is_empty() || view.enemies().any(|enemy| enemy.turn.is_spotted_for) {
        return;
    }

    let mut best = None;
    let mut highest = LEAST_GAIN;
    for enemy in view.enemies() {
        for keeps_firing in [false, true].into_iter().take(1 + usize::from(!order.shots.is_empty())) {
            let Some(spot) = Spot::possible(board, unit, enemy, keeps_firing) else {
                continue;
            };
            let gained: f32 = blind
                .iter()
                .map(|friend| indirect_damage(friend, enemy, spot, estimates))
                .sum();
            let lost = own_damage * if keeps_firing { SHARE_LOST_BY_SPOTTING } else { 1.0 };
            if gained - lost > highest {
                highest = gained - lost;
                best = Some((enemy.id, keeps_firing));
            }
        }
    }
    let Some((target, keeps_firing)) = best else { return };
    order.spots = Some(target);
    let first_target = order.shots.first().map(|shot| shot.target);
    order.shots.retain(|shot| {
        let needed = view.unit(shot.target).and_then(|target| {
            let (gun, attack) = shot.weapon(&unit.design)?;
            Some(
                FiringLine::new(view.field(), view.units(), unit, target)?
                    .aim(gun, attack)?
                    .needed,
            )
        });
        let is_at_first = Some(shot.target) == first_target;
        let more = OWN_ATTACK_MODIFIER + if is_at_first { 0 } else { MOST_FOR_A_SECOND_TARGET };
        keeps_firing && needed.is_some_and(|needed| needed + more <= HIGHEST_ROLL)
    });
    if order.shots.is_empty() {
        order.posture = Default::default();
    }
}

fn indirect_damage(friend: &Combatant, enemy: &Combatant, spot: Spot, estimates: &UnitEstimates) -> f32 {
    let Some(launchers) = estimates[friend.id].firepower.indirect() else {
        return 0.0;
    };
    let (distance, bearing) = friend.hex().distance_and_bearing(enemy.hex());
    let number = aim::attacker_terms(friend, friend.pose).total()
        + aim::target_terms(enemy, enemy.pose, distance).total()
        + spot.total();
    let angle = Angle::of(bearing, friend.pose.position.facing);
    launchers.expected(friend.pose.prone, angle, distance, number, sustainable_heat(friend))
}
