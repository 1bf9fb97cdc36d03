//! The blows that would be struck after one move.

use super::Expert;
use super::assessment::DamageWorth;
use super::outlook::{ORIENTATIONS, Outlook};
use crate::battle::melee::{self, PhysicalAttack, UnitInPose};
use crate::battle::tables::AttackSide;
use crate::battle::{Mover, UnitId, aim};
use crate::dice::chance;
use crate::tactics::firepower::Angle;
use crate::tactics::physical;
use crate::tactics::proposed_move::ProposedMove;
use crate::tactics::situation::Situation;

/// A kick is this much easier than the piloting skill.
const KICK_MODIFIER: i16 = -2;
/// An attack by troops on a Mek in their hex is taken to be worth this share of their power, until it is worked out.
const ASSAULT_SHARE_OF_POWER: f32 = 0.5;

impl Expert<'_> {
    /// Counts a kick each way wherever one looks possible, which is far quicker than working out every attack.
    #[inline(never)]
    pub(super) fn guess_physical_attacks(&self, situation: &Situation, proposed: &ProposedMove, outlook: &mut Outlook) {
        let unit = situation.unit;
        let pose = proposed.pose;
        let orientations = &*ORIENTATIONS;
        let is_ahead = |angle| orientations.at(angle).hexsides_turned_away < 1.0;
        for ((enemy, assessment), contact) in situation.enemies.iter().zip(&self.assessments).zip(proposed.contacts) {
            let theirs = enemy.unit.pose;
            let has_troops = unit.move_class.is_infantry || enemy.unit.move_class.is_infantry;
            let is_in_reach =
                contact.distance == i16::from(!has_troops) && (pose.position.level - theirs.position.level).abs() <= 1;
            if !enemy.has_moved || !is_in_reach {
                continue;
            }
            let kick = |(attacker, from): UnitInPose, damage: f32, evasion: i16, worth: &DamageWorth| {
                let number =
                    attacker.crew.piloting() + KICK_MODIFIER + aim::own_move_modifier(attacker, from) + evasion;
                chance(number) * (damage * worth.by_attack_side[AttackSide::Front] + worth.kick_roll)
            };
            let dealt = if unit.move_class.is_infantry && enemy.unit.move_class.is_mek() {
                ASSAULT_SHARE_OF_POWER * situation.own.power
            } else if self.kick_damage > 0.0 && is_ahead(proposed.angle(contact)) {
                kick(
                    (unit, pose),
                    self.kick_damage,
                    enemy.evasion.adjacent,
                    &assessment.worth,
                )
            } else {
                0.0
            };
            outlook.best_physical_worth = outlook
                .best_physical_worth
                .max(self.weights.physical_dealt * assessment.blow_worth * dealt);
            if assessment.kick_damage > 0.0 && is_ahead(contact.angle_from_enemy) {
                let taken = kick(
                    (enemy.unit, theirs),
                    assessment.kick_damage,
                    proposed.evasion.adjacent,
                    &self.own,
                );
                outlook.worth_taken += self.weights.physical_taken * taken;
            }
        }
    }

    /// Counts the physical attacks to and from the enemies within reach. Returns one to ram, if that beats all else.
    #[inline(never)]
    pub(super) fn add_physical_attacks(
        &self,
        situation: &Situation,
        proposed: &ProposedMove,
        outlook: &mut Outlook,
    ) -> Option<UnitId> {
        let field = situation.view.field();
        let own = (situation.unit, proposed.pose);
        let mut enemy_ahead = None;
        for ((enemy, assessment), contact) in situation.enemies.iter().zip(&self.assessments).zip(proposed.contacts) {
            if !enemy.has_moved || contact.distance > 1 {
                continue;
            }

            let theirs = (enemy.unit, enemy.unit.pose);
            let dealt = self.weights.physical_dealt * assessment.blow_worth * best_attack_worth(situation, own, theirs);
            outlook.best_physical_worth = outlook.best_physical_worth.max(dealt);
            outlook.worth_taken += self.weights.physical_taken * best_attack_worth(situation, theirs, own);
            if enemy_ahead.is_none() && proposed.angle(contact) == Angle::AHEAD && situation.unit.move_class.is_mek() {
                enemy_ahead = Some(enemy.unit);
            }
        }

        let target = enemy_ahead?;
        let mover = Mover::new(field, situation.unit, proposed.pose.gait)?;
        if !melee::can_ram(&mover, proposed.end?, target) || situation.view.is_being_rammed(target.id) {
            return None;
        }
        let attack = PhysicalAttack::ramming(proposed.pose.gait);
        let exchange = physical::exchange(field, situation.estimates, own, (target, target.pose), attack)?;
        let worth = self.weights.ramming * exchange.net() - situation.pricer.on_arrival(target.pose.position, false);
        if worth > outlook.best_fire_worth + outlook.best_physical_worth {
            // A unit that rams may not fire.
            outlook.best_fire_worth = 0.0;
            outlook.best_physical_worth = worth;
            Some(target.id)
        } else {
            None
        }
    }
}

fn best_attack_worth(situation: &Situation, attacker: UnitInPose, target: UnitInPose) -> f32 {
    let best = physical::best_attack(situation.view.field(), situation.estimates, attacker, target);
    best.map_or(0.0, |(_, exchange)| exchange.net())
}
