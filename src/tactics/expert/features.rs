//! What the evaluator sees of a move and of the unit that makes it. Each figure is scaled to be about 1 when it matters.
//!
//! After any change here, empty the list in `assets/evaluator.ron` and run `cargo dev train`.

use super::Expert;
use super::outlook::{Outlook, Shelter};
use crate::battle::tables::AttackSide;
use crate::battle::{Gait, aim};
use crate::tactics::proposed_move::ProposedMove;
use crate::tactics::reasons::MoveScore;
use crate::tactics::situation::Situation;
use crate::tactics::{Goal, ScoreFactor};
use crate::unit::UnitKind;

pub const CONTEXT_FEATURES: usize = 22;
pub const MOVE_FEATURES: usize = 36;

pub type ContextFeatures = [f32; CONTEXT_FEATURES];
pub type MoveFeatures = [f32; MOVE_FEATURES];

/// No feature of the context goes beyond this, so that a unit unlike any that it was trained on cannot send the evaluator astray.
const LARGEST_FEATURE: f32 = 4.0;
/// The damage of a good round, and the toughness of a middling Mek.
const USUAL_DAMAGE: f32 = 12.0;
const USUAL_TOUGHNESS: f32 = 150.0;
const FURTHEST_COUNTED: i16 = 30;
/// Guns are compared at these distances and this target number, to tell a brawler from a sniper.
const SHORT_DISTANCE: i16 = 3;
const LONG_DISTANCE: i16 = 12;
const USUAL_NUMBER: i16 = 6;

#[inline(always)]
pub(super) fn flag(is_set: bool) -> f32 {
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
        let features = [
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
            flag(unit.capabilities.can_run && unit.move_class.is_mek())
                * f32::from(unit.crew.piloting() + unit.capabilities.piloting_modifier - 5)
                / 2.0,
            f32::from(unit.jump()) / 5.0,
        ];
        features.map(|feature: f32| feature.clamp(-LARGEST_FEATURE, LARGEST_FEATURE))
    }

    #[inline(always)]
    pub(super) fn move_features(
        &self,
        situation: &Situation,
        proposed: &ProposedMove,
        (outlook, shelter): (&Outlook, Shelter),
        score: &MoveScore,
    ) -> MoveFeatures {
        const PER_DAMAGE: f32 = 1.0 / USUAL_DAMAGE;
        let pose = proposed.pose;
        let position = pose.position;
        // What lies ahead decides how far it can go in the next round.
        let going_ahead = match situation.view.board().get(position.hex.neighbour(position.facing)) {
            Some(hex) => {
                let is_awkward = (hex.depth > 0) | hex.building.is_some() | ((hex.level - position.level).abs() > 1);
                flag(is_awkward) + f32::from(hex.woods_density()) * 0.5
            }
            None => 1.0,
        };
        let nearest = f32::from(outlook.nearest.min(FURTHEST_COUNTED));
        [
            (outlook.best_fire_worth + outlook.best_physical_worth) * PER_DAMAGE,
            outlook.worth_taken * PER_DAMAGE,
            outlook.best_physical_worth * PER_DAMAGE,
            score[ScoreFactor::Facing],
            proposed.harm.points().min(USUAL_DAMAGE) * 0.25,
            outlook.dealt_to_moved * PER_DAMAGE,
            outlook.dealt_to_unmoved * PER_DAMAGE,
            outlook.joined * PER_DAMAGE,
            outlook.taken_from_moved * PER_DAMAGE,
            outlook.taken_from_unmoved * PER_DAMAGE,
            outlook.taken_at_worst * PER_DAMAGE * 0.5,
            outlook.drawn * PER_DAMAGE,
            outlook.drawn_off_friends * PER_DAMAGE,
            outlook.best_reply * PER_DAMAGE,
            outlook.may_get_behind * PER_DAMAGE,
            outlook.may_get_beside * PER_DAMAGE * 0.5,
            outlook.seen_by * 0.5,
            outlook.best_next_round * PER_DAMAGE,
            outlook.taken_next_round * PER_DAMAGE * 0.5,
            flag(outlook.nearest <= 1),
            flag(outlook.nearest <= 3),
            nearest.min(7.0) * 0.25 - 1.0,
            nearest * 0.2 - 1.5,
            f32::from(proposed.evasion.distant) * 0.7,
            f32::from(aim::own_move_for_a_shot(situation.unit, pose)) * 0.7,
            flag(pose.gait == Gait::Jump),
            flag(pose.gait == Gait::Still),
            flag(pose.prone | shelter.submerged),
            f32::from(shelter.cover),
            proposed.heat_budget.min(20.0) * 0.125 - 1.0,
            going_ahead,
            self.hexes_astray(position.hex).min(12.0) * 0.25 * self.temper.cohesion,
            self.main_body
                .map_or(0.0, |distance| (distance - nearest).clamp(0.0, 9.0) * 0.33)
                * self.temper.cohesion,
            f32::from((position.level - situation.unit.pose.position.level).clamp(-2, 2)),
            1.0 - proposed.harm.completion_chance,
            // It is the same for every move, and serves the trainer's guess at the worth of the position.
            1.0,
        ]
    }
}
