//! What the expert works out about each enemy before it scores a unit's moves.

use enum_map::EnumMap;

use super::{Expert, fire, temper};
use crate::battle::melee::kick_damage;
use crate::battle::spotting::Spot;
use crate::battle::tables::{AttackSide, HEAVY_DAMAGE_MODIFIER};
use crate::battle::{BattleRole, Combatant, Pose, aim, visibility};
use crate::tactics::estimate::sustainable_heat;
use crate::tactics::firepower::{Angle, ByAngle};
use crate::tactics::physical::{self, fall_cost};
use crate::tactics::proposed_move::Contact;
use crate::tactics::situation::{KnownEnemy, MAX_ENEMIES, Situation};
use crate::unit::movement_modifier;

/// Units are not expected to close to less than this distance by themselves.
pub const CLOSEST_EXPECTED_DISTANCE: i16 = 2;

/// A kick is the way to stop an enemy without destroying it, so one that is spared is worth this many times as much.
const SPARING_BLOW_WORTH: f32 = 8.0;

/// What a point of damage to one unit is worth.
#[derive(Clone, Copy, Default)]
pub struct DamageWorth {
    pub by_attack_side: EnumMap<AttackSide, f32>,
    pub by_angle: ByAngle<f32>,
    /// The worth of the piloting roll that heavy damage forces.
    pub piloting_roll: f32,
    /// The worth of a kick that lands on it, apart from its damage.
    pub kick_roll: f32,
}

/// The figures about one enemy that do not depend on the move.
#[derive(Default)]
pub struct EnemyAssessment {
    pub worth: DamageWorth,
    /// The worth of the best shot that it has at any of the unit's friends.
    pub threat_to_friends: f32,
    /// The most damage that it can deal to any one of them.
    pub damage_to_a_friend: f32,
    pub damage_from_friends: f32,
    /// The worth of more damage is multiplied by this, to reward firing on the same enemy as friends do.
    pub focus: f32,
    /// The friends' damage, as a share of that at which the reward for joining in is fullest.
    pub share_joined: f32,
    /// The chance that the friends' damage alone forces a piloting roll.
    pub roll_chance_from_friends: f32,
    /// What its move is likely to add to a shot at it, if it has yet to move.
    pub evasion: i16,
    /// The hexes by which it is likely to close, if it has yet to move.
    pub closing: i16,
    pub kick_damage: f32,
    /// The worth of a blow at it is multiplied by this.
    pub blow_worth: f32,
    /// What the best spot of a friend that has moved would add to an indirect shot at it.
    pub spot: Option<i16>,
    /// The hexes by which the range is likely to close by the next round, and each one's usual target number then.
    next_closing: i16,
    next_own_number: i16,
    next_enemy_number: i16,
}

impl EnemyAssessment {
    /// The damage to be dealt and to be taken in the next round, if this one ends so far apart.
    #[inline(always)]
    pub fn next_round(&self, situation: &Situation, enemy: &KnownEnemy, distance: i16) -> (f32, f32) {
        let distance = (distance - self.next_closing).max(CLOSEST_EXPECTED_DISTANCE);
        (
            situation.own.firepower.sustained(distance, self.next_own_number),
            enemy.estimate.firepower.sustained(distance, self.next_enemy_number),
        )
    }
}

impl Expert<'_> {
    pub(super) fn damage_worth(&self, situation: &Situation, unit: &Combatant) -> DamageWorth {
        let field = situation.view.field();
        // A prone unit that has yet to move is expected to stand up.
        let pose = Pose {
            prone: unit.pose.prone && unit.turn.moved,
            ..unit.pose
        };
        let worth = self.worth_of(&situation.estimates[unit.id], unit);
        let fall = fall_cost(field, situation.estimates, (unit, pose), 0);
        let roll_cost = |modifier| fall * physical::chance_of_falling(field, (unit, pose), modifier);
        DamageWorth {
            by_attack_side: worth.by_attack_side,
            by_angle: worth.by_angle,
            piloting_roll: self.weights.piloting_roll * roll_cost(HEAVY_DAMAGE_MODIFIER),
            kick_roll: roll_cost(0),
        }
    }

    pub(super) fn assess_enemies(&mut self, situation: &Situation) {
        self.assessments = situation
            .enemies
            .iter()
            .map(|enemy| self.assess(situation, enemy))
            .collect();
        let unit = situation.unit;
        let mut friends: Vec<&Combatant> = situation.view.friends().filter(|friend| friend.id != unit.id).collect();
        if friends.len() > MAX_ENEMIES {
            // As with its enemies, a unit reckons only with its nearest friends.
            friends.sort_by_key(|friend| friend.hex().distance(unit.hex()));
            friends.truncate(MAX_ENEMIES);
        }
        for friend in friends {
            self.count_on(situation, friend);
        }
        let weights = self.weights;
        let quarry = temper::quarry_of(situation.view, unit, situation.estimates);
        let mut assessments = std::mem::take(&mut self.assessments);
        for (enemy, assessment) in situation.enemies.iter().zip(&mut assessments) {
            if quarry == Some(enemy.unit.id) {
                assessment.focus *= fire::QUARRY_WORTH;
                assessment.blow_worth *= fire::QUARRY_WORTH;
            }
            if self.spares(situation.view, unit, enemy.unit, situation.estimates) {
                assessment.focus *= fire::share_when_sparing(enemy.estimate);
                assessment.blow_worth *= if enemy.unit.pose.prone { 0.0 } else { SPARING_BLOW_WORTH };
            }
            assessment.share_joined = (assessment.damage_from_friends / weights.full_focus_damage).min(1.0);
            assessment.focus *= 1.0 + weights.focus * assessment.share_joined;
            assessment.roll_chance_from_friends = weights.piloting_roll_chance(assessment.damage_from_friends);
        }
        self.assessments = assessments;
    }

    fn assess(&self, situation: &Situation, enemy: &KnownEnemy) -> EnemyAssessment {
        let weights = self.weights;
        // Both units are expected to walk, which adds 1 to the attacker's target number.
        let usual_number = |attacker: &Combatant, target: &Combatant| {
            let evasion = movement_modifier(target.hexes_for(target.walk()));
            attacker.crew.gunnery() + 1 + evasion + visibility::between(attacker, target)
        };
        let rounded = |hexes: f32| (hexes + 0.5) as i16;
        EnemyAssessment {
            worth: self.damage_worth(situation, enemy.unit),
            focus: 1.0,
            blow_worth: 1.0,
            evasion: movement_modifier((f32::from(enemy.speed) * weights.enemy_evasion) as u8) + enemy.obscurity,
            closing: rounded(f32::from(enemy.speed) * weights.enemy_closing),
            kick_damage: usual_kick_damage(enemy.unit),
            next_closing: rounded(f32::from(enemy.unit.hexes_for(enemy.unit.walk())) * weights.next_round_closing),
            next_own_number: usual_number(situation.unit, enemy.unit),
            next_enemy_number: usual_number(enemy.unit, situation.unit),
            ..EnemyAssessment::default()
        }
    }

    /// Adds what a friend can do to each enemy, and each enemy to it.
    fn count_on(&mut self, situation: &Situation, friend: &Combatant) {
        let estimate = &situation.estimates[friend.id];
        let worth = self.worth_of(estimate, friend);
        let certainty = if friend.turn.moved {
            1.0
        } else {
            self.weights.unmoved_friend
        };
        let own_number = aim::attacker_terms(friend, friend.pose).total();
        let heat = sustainable_heat(friend);
        // Any other unit does better to go and get a line of sight.
        let can_lob = self.temper.role == BattleRole::FireSupport && situation.own.firepower.indirect().is_some();
        for (enemy, assessment) in situation.enemies.iter().zip(&mut self.assessments) {
            let range = estimate.firepower.range().max(enemy.estimate.firepower.range());
            if can_lob && let Some(spot) = Spot::possible(situation.view.board(), friend, enemy.unit, false) {
                // A friend that has yet to move is likely to walk.
                let modifier = spot.total() + i16::from(!friend.turn.moved);
                assessment.spot = Some(assessment.spot.map_or(modifier, |best| best.min(modifier)));
            }
            if friend.hex().distance(enemy.unit.hex()) > range {
                continue;
            }
            let contact = Contact::between(situation.view.board(), friend.pose, enemy.unit.pose, range);
            let angle = Angle::of(contact.bearing, friend.pose.position.facing);
            let evasion = aim::target_terms(friend, friend.pose, contact.distance).total();
            let damage = certainty * enemy.expected_damage(&contact, evasion);
            assessment.threat_to_friends = assessment.threat_to_friends.max(damage * worth.by_angle.at(angle));
            assessment.damage_to_a_friend = assessment.damage_to_a_friend.max(damage);
            if let Some(terrain) = contact.outgoing {
                let number = own_number + enemy.evasion.at(contact.distance) + terrain;
                let damage = estimate
                    .firepower
                    .expected(friend.pose.prone, angle, contact.distance, number, heat);
                assessment.damage_from_friends += certainty * damage;
            }
        }
    }
}

/// It is nothing for a unit that cannot kick.
pub fn usual_kick_damage(unit: &Combatant) -> f32 {
    let can_kick = unit.capabilities.can_run && !unit.pose.prone && !unit.pose.is_non_mek;
    if can_kick {
        f32::from(kick_damage(unit.tons()))
    } else {
        0.0
    }
}
