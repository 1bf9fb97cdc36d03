//! The fire that would pass between a unit and its enemies after one move.

use std::sync::LazyLock;

use super::Expert;
use super::assessment::{CLOSEST_EXPECTED_DISTANCE, EnemyAssessment};
use super::features::flag;
use crate::battle::tables::AttackSide;
use crate::battle::{Gait, Pose, aim};
use crate::board::Board;
use crate::dice::chance;
use crate::tactics::firepower::{Angle, ByAngle};
use crate::tactics::proposed_move::{Contact, ProposedMove};
use crate::tactics::situation::{KnownEnemy, Situation};

/// This is added to a distance that is divided by, so that the very nearest enemies do not count without limit.
const DISTANCE_OFFSET: i16 = 2;
/// A shot that has no line of sight yet is expected to find one with this modifier for terrain.
const UNKNOWN_TERRAIN_MODIFIER: i16 = 1;
/// An enemy that has yet to move is expected to walk, which adds to its target numbers and to its heat.
const WALKING_MODIFIER: i16 = 1;
const WALKING_HEAT: f32 = 1.0;
const RUNNING_MODIFIER: i16 = 2;
/// An enemy is sure to get to a place if it has this many MP more than it needs on open ground.
const SURE_WITH_SPARE_MP: i16 = 4;

const DEGREES_PER_HEXSIDE: i16 = 60;
/// An enemy gets about this far round the unit for each hex that it moves.
const DEGREES_CIRCLED_PER_HEX: i16 = 45;

/// How the unit's facing suits an enemy at some angle.
#[derive(Clone, Copy)]
pub struct Orientation {
    pub hexsides_turned_away: f32,
    /// The hexes that it takes the enemy to get round to the unit's back.
    pub hexes_to_rear: i16,
}

pub static ORIENTATIONS: LazyLock<ByAngle<Orientation>> = LazyLock::new(|| {
    Angle::table(
        |bearing| {
            let degrees = bearing.degrees().abs();
            Orientation {
                hexsides_turned_away: f32::from((degrees - DEGREES_PER_HEXSIDE / 2).max(0))
                    / f32::from(DEGREES_PER_HEXSIDE),
                hexes_to_rear: (180 - degrees) / DEGREES_CIRCLED_PER_HEX,
            }
        },
        |a, b| Orientation {
            hexsides_turned_away: a.hexsides_turned_away.min(b.hexsides_turned_away),
            hexes_to_rear: a.hexes_to_rear.max(b.hexes_to_rear),
        },
    )
});

/// A move's figures over all the enemies.
#[derive(Default)]
pub struct Outlook {
    pub best_fire_worth: f32,
    pub best_physical_worth: f32,
    pub worth_taken: f32,
    pub damage_taken: f32,
    /// This and `turned_away` are weighted by how near each enemy is, and `total_weight` is the sum of the weights.
    pub next_round: f32,
    pub turned_away: f32,
    pub total_weight: f32,
    pub nearest: i16,

    pub dealt_to_moved: f32,
    pub dealt_to_unmoved: f32,
    /// The worth of its best shot, as far as friends can fire on the same enemy.
    pub joined: f32,
    pub taken_from_moved: f32,
    pub taken_from_unmoved: f32,
    /// What the enemies that have yet to move could deal from as near as they can get.
    pub taken_at_worst: f32,
    /// The worth of the damage that the unit draws on itself, and of that which it draws away from its friends. An enemy
    /// is taken to favour the target that it can hurt more.
    pub drawn: f32,
    pub drawn_off_friends: f32,
    /// What the enemies that have yet to move gain by the exchange, if each stays or runs in as suits it.
    pub best_reply: f32,
    /// The damage of the enemies that can still get behind, and of the kicks of those that can come beside it.
    pub may_get_behind: f32,
    pub may_get_beside: f32,
    pub seen_by: f32,
    pub best_next_round: f32,
    pub taken_next_round: f32,
}

/// The fire that passes between the unit and one enemy.
#[derive(Default)]
struct FireExchange {
    damage_dealt: f32,
    worth_dealt: f32,
    damage_taken: f32,
}

/// What the place where a move ends does for the unit against any enemy.
#[derive(Clone, Copy)]
pub struct Shelter {
    pub cover: i16,
    pub submerged: bool,
}

impl Shelter {
    #[inline(always)]
    pub fn at(board: &Board, pose: Pose) -> Self {
        Self {
            cover: board[pose.position.hex].woods_density() + i16::from(pose.position.water_depth(board) > 0),
            submerged: pose.is_submerged(board),
        }
    }
}

impl Expert<'_> {
    #[inline(always)]
    pub(super) fn outlook(&self, situation: &Situation, proposed: &ProposedMove, shelter: Shelter) -> Outlook {
        let weights = self.weights;
        let orientations = &*ORIENTATIONS;
        let mut outlook = Outlook {
            // It is divided by, even when there are no enemies.
            total_weight: f32::MIN_POSITIVE,
            nearest: i16::MAX,
            ..Outlook::default()
        };
        for ((enemy, assessment), contact) in situation.enemies.iter().zip(&self.assessments).zip(proposed.contacts) {
            let distance = contact.distance;
            let angle = proposed.angle(contact);
            let orientation = orientations.at(angle);
            let side_worth = self.own.by_angle.at(angle);
            let mut own_worth = side_worth;
            let fire = if enemy.has_moved {
                let fire = self.against_moved(situation, proposed, enemy, assessment, contact);
                outlook.dealt_to_moved = fast_max(outlook.dealt_to_moved, fire.damage_dealt);
                outlook.taken_from_moved += fire.damage_taken;
                fire
            } else {
                let can_get_behind = distance + orientation.hexes_to_rear <= enemy.speed + 1;
                if can_get_behind {
                    own_worth +=
                        weights.flanking.min(1.0) * (self.own.by_attack_side[AttackSide::Rear] - own_worth).max(0.0);
                }
                if distance <= enemy.speed && enemy.unit.move_class.is_mek() {
                    let hit_chance = chance(enemy.unit.crew.piloting() + proposed.evasion.adjacent);
                    let kick_worth =
                        assessment.kick_damage * self.own.by_attack_side[AttackSide::Front] + self.own.piloting_roll;
                    outlook.worth_taken += weights.kick_taken * hit_chance * kick_worth;
                }
                let fire = self.against_unmoved(situation, proposed, enemy, assessment, contact, shelter);
                outlook.dealt_to_unmoved = fast_max(outlook.dealt_to_unmoved, fire.damage_dealt);
                outlook.taken_from_unmoved += fire.damage_taken;

                let firepower = &enemy.estimate.firepower;
                let number = enemy.number + shelter.cover + proposed.evasion.distant;
                let own_number = proposed.number + assessment.evasion;
                let nearest = (distance - enemy.speed).max(1);
                let after_a_run = firepower.sustained(nearest, number + RUNNING_MODIFIER);
                let gain_by_running = after_a_run - situation.own.firepower.sustained(nearest, own_number);
                outlook.best_reply += fast_max(gain_by_running, fire.damage_taken - fire.damage_dealt);
                outlook.taken_at_worst += after_a_run;
                // The more MP it has to spare, the surer it is to get there.
                let sureness = |spare: i16| {
                    f32::from((spare + 1).clamp(0, SURE_WITH_SPARE_MP)) * (1.0 / f32::from(SURE_WITH_SPARE_MP))
                };
                let spare = enemy.speed + 1 - distance;
                outlook.may_get_behind += sureness(spare - orientation.hexes_to_rear) * after_a_run;
                outlook.may_get_beside += sureness(spare) * assessment.kick_damage;
                fire
            };
            outlook.best_fire_worth = fast_max(outlook.best_fire_worth, fire.worth_dealt);
            outlook.joined = fast_max(outlook.joined, fire.worth_dealt * assessment.share_joined);
            let to_unit = fire.damage_taken * fire.damage_taken;
            let is_picked =
                to_unit / (to_unit + assessment.damage_to_a_friend * assessment.damage_to_a_friend + f32::EPSILON);
            outlook.drawn += is_picked * fire.damage_taken * side_worth;
            outlook.drawn_off_friends += is_picked * assessment.threat_to_friends;
            outlook.seen_by += flag(contact.incoming.is_some());
            if let (None, Some(spot)) = (contact.outgoing, assessment.spot) {
                let number = proposed.number + spot + enemy.evasion.distant + assessment.evasion;
                let launchers = situation.own.firepower.indirect();
                let damage = launchers.map_or(0.0, |launchers| {
                    launchers.expected(proposed.pose.prone, angle, distance, number, proposed.heat_budget)
                });
                outlook.best_fire_worth = outlook
                    .best_fire_worth
                    .max(damage * assessment.worth.by_attack_side[AttackSide::Front] * assessment.focus);
            }

            // The enemy fires at one target, so what it would otherwise deal to a friend is not this move's doing.
            let threat = fire.damage_taken * own_worth;
            let added_threat = threat - (1.0 - weights.shared_threat) * fast_min(threat, assessment.threat_to_friends);
            outlook.worth_taken += added_threat;
            outlook.damage_taken += is_picked * fire.damage_taken;

            let offset_distance = f32::from(distance + DISTANCE_OFFSET);
            let weight = 1.0 / (offset_distance * offset_distance);
            let in_sight = if contact.outgoing.is_some() {
                1.0
            } else {
                weights.future_unseen
            };
            // This draws a unit to the range at which its own guns do most and the enemy's do least.
            let (dealt, taken) = assessment.next_round(situation, enemy, distance);
            let next_round = weights.future_dealt * dealt * assessment.worth.by_attack_side[AttackSide::Front]
                - weights.future_taken * taken * self.own.by_attack_side[AttackSide::Front];
            outlook.best_next_round = fast_max(outlook.best_next_round, dealt);
            outlook.taken_next_round += taken;
            outlook.next_round += weight * in_sight * next_round;
            outlook.turned_away += weight * orientation.hexsides_turned_away;
            outlook.total_weight += weight;
            outlook.nearest = outlook.nearest.min(distance);
        }
        outlook
    }

    #[inline(always)]
    fn against_moved(
        &self,
        situation: &Situation,
        proposed: &ProposedMove,
        enemy: &KnownEnemy,
        assessment: &EnemyAssessment,
        contact: &Contact,
    ) -> FireExchange {
        let damage = proposed.expected_damage(situation, enemy, contact, self.weights.spare_heat);
        let added_roll_chance = self
            .weights
            .piloting_roll_chance(assessment.damage_from_friends + damage)
            - assessment.roll_chance_from_friends;
        let damage_worth = damage * assessment.worth.by_angle.at(contact.angle_from_enemy) * assessment.focus;
        let evasion = proposed.evasion.at(contact.distance);
        FireExchange {
            damage_dealt: damage,
            worth_dealt: damage_worth + added_roll_chance * assessment.worth.piloting_roll,
            damage_taken: enemy.expected_damage(contact, evasion),
        }
    }

    /// An enemy that has yet to move will reply to this move with one of its own, so these figures are guesses.
    #[inline(always)]
    fn against_unmoved(
        &self,
        situation: &Situation,
        proposed: &ProposedMove,
        enemy: &KnownEnemy,
        assessment: &EnemyAssessment,
        contact: &Contact,
        shelter: Shelter,
    ) -> FireExchange {
        if shelter.submerged {
            return FireExchange::default();
        }
        let weights = self.weights;
        let distance = (contact.distance - assessment.closing).max(contact.distance.min(CLOSEST_EXPECTED_DISTANCE));
        let sight_chance = if contact.incoming.is_some() {
            1.0
        } else {
            // The faster and nearer the enemy is, the more easily it gets round whatever blocks its sight.
            let regained =
                weights.sight_regained * f32::from(enemy.speed) / f32::from(contact.distance + DISTANCE_OFFSET);
            fast_min(regained, 1.0)
        };

        let terrain = contact.incoming.unwrap_or(shelter.cover + UNKNOWN_TERRAIN_MODIFIER);
        let upright_number = enemy.number - aim::PRONE_ATTACKER_MODIFIER * i16::from(enemy.unit.pose.prone);
        let enemy_number = upright_number + WALKING_MODIFIER + terrain + proposed.evasion.at(distance);
        let firepower = &enemy.estimate.firepower;
        let enemy_heat = enemy.heat_budget - WALKING_HEAT;
        let taken = firepower.ahead(distance, enemy_number, enemy_heat);

        let dealt = if proposed.pose.gait == Gait::Sprint {
            0.0
        } else {
            let number = proposed.number + assessment.evasion + contact.outgoing.unwrap_or(UNKNOWN_TERRAIN_MODIFIER);
            let heat_budget = proposed.heat_budget + weights.spare_heat;
            situation.own.firepower.after(proposed.pose.gait).expected(
                proposed.pose.prone,
                proposed.angle(contact),
                distance,
                number,
                heat_budget,
            )
        };
        FireExchange {
            damage_dealt: sight_chance * dealt,
            worth_dealt: weights.unmoved_dealt
                * sight_chance
                * dealt
                * assessment.worth.by_attack_side[AttackSide::Front]
                * assessment.focus,
            damage_taken: weights.unmoved_taken * sight_chance * taken,
        }
    }
}

/// Unlike `f32::min` it makes no allowance for NaN, and so is one instruction.
#[inline(always)]
fn fast_min(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

#[inline(always)]
fn fast_max(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}
