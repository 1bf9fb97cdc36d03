//! What the evaluator sees of a move and of the unit that makes it. Each figure is scaled to be about 1 when it matters.
//!
//! After any change here, empty the list in `assets/evaluator.ron` and run `cargo dev train`.

use super::Expert;
use super::scoring::{ORIENTATIONS, Shelter};
use crate::battle::tables::AttackSide;
use crate::battle::{Gait, aim};
use crate::tactics::proposed_move::ProposedMove;
use crate::tactics::reasons::MoveScore;
use crate::tactics::situation::Situation;
use crate::tactics::{Doctrine, Goal, ScoreFactor};
use crate::unit::UnitKind;

pub const CONTEXT_FEATURES: usize = 22;
pub const MOVE_FEATURES: usize = 44;

pub type ContextFeatures = [f32; CONTEXT_FEATURES];
pub type MoveFeatures = [f32; MOVE_FEATURES];

/// No feature goes beyond this, so that a unit unlike any that it was trained on cannot send the evaluator astray.
const LARGEST_FEATURE: f32 = 4.0;
/// The damage of a good round, and the toughness of a middling Mek.
const USUAL_DAMAGE: f32 = 12.0;
const USUAL_TOUGHNESS: f32 = 150.0;
/// Guns are compared at these distances and this target number, to tell a brawler from a sniper.
const SHORT_DISTANCE: i16 = 3;
const LONG_DISTANCE: i16 = 12;
const USUAL_NUMBER: i16 = 6;

/// A move's figures over all the enemies.
#[derive(Default)]
struct Outlook {
    dealt_to_moved: f32,
    dealt_to_unmoved: f32,
    /// For the enemy that it would fire on: the share of its toughness that the unit and its friends can take, and
    /// whether the shot is at a weak side.
    kill_share: f32,
    weak_side: f32,
    taken_from_moved: f32,
    taken_from_unmoved: f32,
    /// What the enemies that have yet to move could deal from as near as they can get.
    taken_at_worst: f32,
    /// The damage that would otherwise go to no friend.
    taken_alone: f32,
    /// The worth of the damage that the unit draws on itself, and of that which it draws away from its friends. An enemy is
    /// taken to favour the target that it can hurt more.
    drawn: f32,
    drawn_off_friends: f32,
    /// How the exchange goes with the enemies that have yet to move, if each picks the range that suits it best.
    best_reply: f32,
    /// The worth of its best shot, as far as friends can fire on the same enemy.
    joined: f32,
    taken_in_the_back: f32,
    /// The power of the enemies that can still get behind, and of those that can come near enough to kick.
    may_get_behind: f32,
    may_get_beside: f32,
    beside: f32,
    seen_by: f32,
    best_next_round: f32,
    taken_next_round: f32,
    nearest: i16,
    turned_from_nearest: f32,
    above_nearest: f32,
}

fn flag(is_set: bool) -> f32 {
    f32::from(u8::from(is_set))
}

impl Expert<'_> {
    pub(super) fn context_features(&self, situation: &Situation) -> ContextFeatures {
        let Situation {
            view,
            unit,
            own,
            estimates,
            ..
        } = *situation;
        let enemies = situation.enemies.len().max(1) as f32;
        let mut unmoved = 0.0;
        let mut speed = 0.0;
        let mut short_damage = 0.0;
        let mut long_damage = 0.0;
        for enemy in &situation.enemies {
            unmoved += flag(!enemy.has_moved);
            speed += f32::from(enemy.unit.run());
            short_damage += enemy.estimate.firepower.sustained(SHORT_DISTANCE, USUAL_NUMBER);
            long_damage += enemy.estimate.firepower.sustained(LONG_DISTANCE, USUAL_NUMBER);
        }
        let mut friends = 0.0;
        let mut unmoved_friends = 0.0;
        let mut friends_worth = 0.0;
        let mut friends_short_damage = 0.0;
        let mut friends_long_damage = 0.0;
        for friend in view.friends() {
            let estimate = &estimates[friend.id];
            friends += 1.0;
            unmoved_friends += flag(!friend.turn.moved && friend.id != unit.id);
            friends_worth += self.worth_of(estimate, friend).by_attack_side[AttackSide::Front];
            friends_short_damage += estimate.firepower.sustained(SHORT_DISTANCE, USUAL_NUMBER);
            friends_long_damage += estimate.firepower.sustained(LONG_DISTANCE, USUAL_NUMBER);
        }
        let advantage = |ours: f32, theirs: f32| 3.0 * (ours - theirs) / (ours + theirs + 1.0);
        let worth = self.worth_of(own, unit).by_attack_side;
        bounded([
            1.0,
            flag(situation.goal == Goal::Fight),
            flag(unit.design.kind() == UnitKind::Vehicle),
            flag(unit.move_class.is_infantry),
            own.firepower.sustained(SHORT_DISTANCE, USUAL_NUMBER) / USUAL_DAMAGE - 1.0,
            2.0 * own.firepower.sustained(LONG_DISTANCE, USUAL_NUMBER) / USUAL_DAMAGE - 0.5,
            2.0 * (own.toughness(AttackSide::Front) / USUAL_TOUGHNESS - 1.0),
            2.0 * (worth[AttackSide::Front] - 1.0),
            3.0 * (worth[AttackSide::Front] * friends / friends_worth - 1.0),
            2.0 * (worth[AttackSide::Rear] / worth[AttackSide::Front] - 1.0),
            f32::from(unit.run()) / 3.0 - 2.0,
            f32::from(unit.heat) / 5.0,
            flag(unit.pose.prone),
            2.0 * unmoved / enemies - 1.0,
            (unmoved_friends / 2.0).min(2.0),
            enemies / 2.0 - 2.0,
            speed / enemies / 3.0 - 2.0,
            advantage(friends_short_damage / friends, short_damage / enemies),
            advantage(friends_long_damage / friends, long_damage / enemies),
            libm::logf(self.odds).clamp(-2.0, 2.0),
            self.impatience / 4.0,
            f32::from(unit.jump()) / 5.0,
        ])
    }

    pub(super) fn move_features(
        &self,
        situation: &Situation,
        proposed: &ProposedMove,
        score: &MoveScore,
    ) -> MoveFeatures {
        let Situation { view, unit, .. } = *situation;
        let board = view.board();
        let pose = proposed.pose;
        let position = pose.position;
        let shelter = Shelter::at(board, pose);
        let outlook = self.outlook(situation, proposed, shelter);
        // An enemy cannot stand where it would have to climb, wade or leave the map, and a unit cannot run that way.
        let is_awkward = |facing| {
            board
                .get(position.hex.neighbour(facing))
                .is_none_or(|hex| hex.depth > 0 || hex.building.is_some() || (hex.level - position.level).abs() > 1)
        };
        let woods_ahead = board
            .get(position.hex.neighbour(position.facing))
            .map_or(0, |hex| hex.woods_density());
        let friends = view.friends().filter(|friend| friend.id != unit.id);
        let nearest_friend = friends.map(|friend| friend.hex().distance(position.hex)).min();
        bounded([
            score[ScoreFactor::Dealt] / self.bravery / USUAL_DAMAGE,
            score[ScoreFactor::Taken] / self.caution() / USUAL_DAMAGE,
            score[ScoreFactor::Facing],
            score[ScoreFactor::Heat] / 4.0,
            proposed.harm.points() / 3.0,
            outlook.dealt_to_moved / USUAL_DAMAGE,
            outlook.dealt_to_unmoved / USUAL_DAMAGE,
            outlook.kill_share * 4.0,
            outlook.weak_side * 3.0,
            outlook.taken_from_moved / USUAL_DAMAGE,
            outlook.taken_from_unmoved / USUAL_DAMAGE,
            outlook.taken_at_worst / USUAL_DAMAGE / 2.0,
            outlook.taken_alone / USUAL_DAMAGE,
            outlook.taken_in_the_back * 2.0 / USUAL_DAMAGE,
            outlook.may_get_behind / USUAL_DAMAGE,
            outlook.may_get_beside / USUAL_DAMAGE / 2.0,
            outlook.beside,
            outlook.seen_by / 2.0,
            outlook.best_next_round / USUAL_DAMAGE,
            outlook.taken_next_round / USUAL_DAMAGE / 2.0,
            3.0 / f32::from(outlook.nearest + 1),
            f32::from(outlook.nearest) / 5.0 - 1.5,
            outlook.turned_from_nearest,
            outlook.above_nearest.clamp(-2.0, 2.0),
            f32::from(proposed.evasion.distant) / 1.5,
            f32::from(aim::own_move_for_a_shot(unit, pose)) / 1.5,
            flag(pose.gait == Gait::Jump),
            flag(pose.gait == Gait::Still),
            flag(pose.prone || shelter.submerged),
            f32::from(shelter.cover),
            proposed.heat_budget.min(20.0) / 8.0 - 1.0,
            flag(is_awkward(position.facing.reversed())),
            flag(is_awkward(position.facing)) + f32::from(woods_ahead) / 2.0,
            f32::from(nearest_friend.unwrap_or(0)) / 3.0 - 1.0,
            self.hexes_astray(position.hex) / 4.0,
            self.main_body
                .map_or(0.0, |distance| (distance - f32::from(outlook.nearest)) / 3.0),
            f32::from(position.level - unit.pose.position.level),
            1.0 - proposed.harm.completion_chance,
            outlook.drawn / USUAL_DAMAGE,
            outlook.drawn_off_friends / USUAL_DAMAGE,
            outlook.best_reply / USUAL_DAMAGE,
            outlook.joined / USUAL_DAMAGE,
            score[ScoreFactor::Progress] / self.progress_per_mp(situation) / 4.0 * flag(situation.goal != Goal::Fight),
            // It is the same for every move, and serves the trainer's guess at the worth of the position.
            1.0,
        ])
    }

    fn outlook(&self, situation: &Situation, proposed: &ProposedMove, shelter: Shelter) -> Outlook {
        let orientations = &*ORIENTATIONS;
        let mut outlook = Outlook::default();
        let mut nearest = i16::MAX;
        let mut best_worth = 0.0;
        for ((enemy, assessment), contact) in situation.enemies.iter().zip(&self.assessments).zip(proposed.contacts) {
            let distance = contact.distance;
            let orientation = orientations.at(proposed.angle(contact));
            let firepower = &enemy.estimate.firepower;
            let fire = if enemy.has_moved {
                let fire = self.against_moved(situation, proposed, enemy, assessment, contact);
                outlook.dealt_to_moved = outlook.dealt_to_moved.max(fire.damage_dealt);
                outlook.taken_from_moved += fire.damage_taken;
                outlook.taken_in_the_back += flag(orientation.hexes_to_rear == 0) * fire.damage_taken;
                outlook.beside += flag(distance <= 1);
                fire
            } else {
                let fire = self.against_unmoved(situation, proposed, enemy, assessment, contact, shelter);
                outlook.dealt_to_unmoved = outlook.dealt_to_unmoved.max(fire.damage_dealt);
                outlook.taken_from_unmoved += fire.damage_taken;
                let number = enemy.number + shelter.cover + proposed.evasion.distant;
                let at_worst = firepower.sustained((distance - enemy.speed).max(1) + 1, number + 2);
                outlook.taken_at_worst += at_worst;
                let own_number = proposed.number + assessment.evasion;
                let gain_at = |distance: i16, move_modifier: i16| {
                    firepower.sustained(distance, number + move_modifier)
                        - situation.own.firepower.sustained(distance, own_number)
                };
                let walked = gain_at((distance - 2 * enemy.speed / 3).max(1), 1);
                outlook.best_reply += gain_at(distance, 1)
                    .max(walked)
                    .max(gain_at((distance - enemy.speed).max(1), 2));
                // The more MP it has to spare, the surer it is to get there.
                let sureness = |spare: i16| f32::from((spare + 1).clamp(0, 4)) / 4.0;
                outlook.may_get_behind += sureness(enemy.speed + 1 - distance - orientation.hexes_to_rear) * at_worst;
                outlook.may_get_beside += sureness(enemy.speed + 1 - distance) * assessment.kick_damage;
                fire
            };
            outlook.taken_alone += (fire.damage_taken - assessment.threat_to_friends).max(0.0);
            let [to_unit, to_friend] = [fire.damage_taken, assessment.damage_to_a_friend].map(|damage| damage * damage);
            let is_picked = to_unit / (to_unit + to_friend + 0.01);
            outlook.drawn += is_picked * fire.damage_taken * self.own.by_angle.at(proposed.angle(contact));
            outlook.drawn_off_friends += is_picked * assessment.damage_to_a_friend * assessment.worth_of_that_friend;
            if fire.worth_dealt > best_worth {
                outlook.joined = fire.worth_dealt * (assessment.damage_from_friends / USUAL_DAMAGE).min(2.0);
                best_worth = fire.worth_dealt;
                let toughness = enemy.estimate.toughness(AttackSide::Front).max(1.0);
                outlook.kill_share = (fire.damage_dealt + assessment.damage_from_friends) / toughness;
                let usual_worth = assessment.worth.by_attack_side[AttackSide::Front];
                let side_worth = assessment.worth.by_angle.at(contact.angle_from_enemy);
                outlook.weak_side = flag(enemy.has_moved) * (side_worth / usual_worth - 1.0);
            }
            outlook.seen_by += flag(contact.incoming.is_some());
            let (dealt, taken) = assessment.next_round(situation, enemy, distance);
            outlook.best_next_round = outlook.best_next_round.max(dealt);
            outlook.taken_next_round += taken;
            if distance < nearest {
                nearest = distance;
                outlook.nearest = distance;
                outlook.turned_from_nearest = orientation.hexsides_turned_away;
                outlook.above_nearest = f32::from(proposed.pose.position.level - enemy.unit.pose.position.level);
            }
        }
        outlook
    }
}

fn bounded<const N: usize>(features: [f32; N]) -> [f32; N] {
    features.map(|feature| feature.clamp(-LARGEST_FEATURE, LARGEST_FEATURE))
}
