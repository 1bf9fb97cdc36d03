//! The commander that plays to win. Its scores are in worth (see [`UnitEstimate::worth`]): each side's loss of fighting
//! power. Its weights are in `assets/expert.ron`, and were tuned by self-play.

mod scoring;
mod weights;

use std::ops::Range;

use enum_map::EnumMap;

pub use weights::Weights;

use super::estimate::{UnitEstimate, UnitEstimates, sustainable_heat};
use super::firepower::{Angle, ByAngle};
use super::gunnery::FireTarget;
use super::harm::{HEAVY_DAMAGE_MODIFIER, chance_of_failing, integer_power};
use super::physical::piloting_roll_cost;
use super::proposed_move::{Contact, ProposedMove};
use super::reasons::MoveScore;
use super::situation::{KnownEnemy, Situation};
use super::{Doctrine, Goal};

use crate::battle::melee::kick_damage;
use crate::battle::tables::{AttackSide, DAMAGE_FOR_A_PILOTING_ROLL};
use crate::battle::{Combatant, Objective, Pose, Position, SideView, Stance, aim, heat, visibility};
use crate::board::Coord;

use crate::unit::{Device, movement_modifier};

/// The next round's exchange is worked out for this many distances, and any longer one counts as the last.
const TABULATED_DISTANCES: usize = 32;
/// Triple-strength myomer is worth the heat that it needs, until that heat adds a second point to target numbers.
const WELCOME_TSM_HEAT: Range<i16> = heat::MYOMER_WORKS_FROM as i16..heat::TO_HIT_THRESHOLDS[1] as i16;
/// The cost of heat is worked out ahead for moves that make fewer points than this.
const TABULATED_MOVE_HEAT: usize = 4;

/// The chance that expected damage forces a piloting roll is taken to be a straight line in its share of the threshold.
const PILOTING_ROLL_SLOPE: f32 = 0.8;
const PILOTING_ROLL_OFFSET: f32 = 0.3;
/// The bonus for focusing fire is at its fullest when friends can deal this much to the same enemy.
const FULL_FOCUS_DAMAGE: f32 = 30.0;
/// Units are not expected to close to less than this distance by themselves.
const CLOSEST_EXPECTED_DISTANCE: i16 = 2;
/// A kill is taken to be certain at this much more damage than the target's toughness.
const SURE_KILL_MARGIN: f32 = 10.0;

/// The rounds that a side can spend manoeuvring. It has fewer for each unit, because a larger battle takes longer.
const SPARE_ROUNDS: f32 = 10.0;
const SPARE_ROUNDS_LOST_PER_UNIT: f32 = 0.8;
/// A side that must catch the enemy starts the battle this many rounds late.
const ROUNDS_LATE_IN_A_CHASE: f32 = 5.0;
const LATE_ROUNDS_PER_IMPATIENCE: f32 = 1.5;
const QUIET_ROUNDS_TOLERATED: u8 = 2;
/// A side that is stronger than the enemy by more than this ratio grows impatient with the logarithm of the excess.
const COMMANDING_ODDS: f32 = 2.0;
const IMPATIENCE_FROM_ODDS: f32 = 2.0;
const MAX_IMPATIENCE_FROM_ODDS: f32 = 5.0;
/// What each point of impatience adds to bravery, to the haste on a route, and to the share of its power that a unit
/// must be able to use before it leaves the route.
const BRAVERY_PER_IMPATIENCE: f32 = 0.35;
const HASTE_PER_IMPATIENCE: f32 = 0.25;
const ENGAGING_SHARE_PER_IMPATIENCE: f32 = 0.2;
const MAX_ENGAGING_SHARE: f32 = 1.2;
const WITHDRAWING_HASTE: f32 = 1.5;
const HURRYING_HASTE: f32 = 3.0;

/// Units that cannot move, and then those that are prone, have least to gain from seeing the enemy's moves.
const IMMOBILE_PRIORITY: f32 = 100.0;
const PRONE_PRIORITY: f32 = 3.0;
const TONS_PER_ORDER_WEIGHT: f32 = 20.0;

#[derive(Default)]
pub struct Expert {
    weights: Weights,
    own: DamageWorth,
    assessments: Vec<EnemyAssessment>,
    centre_of_friends: Option<Coord>,
    /// The worth of the round that a unit loses by falling or by staying down.
    lost_round: f32,
    impatience: f32,
    bravery: f32,
    /// What the round's heat costs away from water and magma, by the heat that the move makes.
    heat_costs: [f32; TABULATED_MOVE_HEAT],
}

/// What a point of damage to one unit is worth.
#[derive(Clone, Copy, Default)]
struct DamageWorth {
    by_attack_side: EnumMap<AttackSide, f32>,
    /// The entry for the best angle is the least of the others.
    by_angle: ByAngle<f32>,
    /// The worth of the piloting roll that heavy damage forces.
    piloting_roll: f32,
}

/// The figures about one enemy that do not depend on the move.
struct EnemyAssessment {
    worth: DamageWorth,
    /// The worth of the best shot that it has at any of the unit's friends.
    threat_to_friends: f32,
    damage_from_friends: f32,
    /// The worth of more damage is multiplied by this, to reward firing on the same enemy as friends do.
    focus: f32,
    /// The chance that the friends' damage alone forces a piloting roll.
    roll_chance_from_friends: f32,
    /// What its move is likely to add to a shot at it, if it has yet to move.
    evasion: i16,
    /// The hexes by which it is likely to close, if it has yet to move.
    closing: i16,
    kick_damage: f32,
    /// For each distance, how well the next round's exchange should go if this one ends so far apart.
    next_round: [f32; TABULATED_DISTANCES],
}

/// The chance that this much expected damage comes to the amount that forces a piloting roll.
fn piloting_roll_chance(damage: f32) -> f32 {
    (damage / f32::from(DAMAGE_FOR_A_PILOTING_ROLL) * PILOTING_ROLL_SLOPE - PILOTING_ROLL_OFFSET).clamp(0.0, 1.0)
}

impl Expert {
    pub(super) fn with(weights: Weights) -> Self {
        Self {
            weights,
            ..Self::default()
        }
    }

    /// Worth is a guess, so it is drawn part of the way toward 1.
    fn adjusted_worth(&self, estimate: &UnitEstimate) -> EnumMap<AttackSide, f32> {
        estimate.adjusted_worth(|worth| libm::powf(worth + self.weights.base_worth, self.weights.move_worth_exponent))
    }

    fn damage_worth(&self, situation: &Situation, unit: &Combatant) -> DamageWorth {
        // A prone unit that has yet to move is expected to stand up.
        let pose = Pose {
            prone: unit.pose.prone && unit.turn.moved,
            ..unit.pose
        };
        let roll_cost = piloting_roll_cost(
            situation.view.field(),
            situation.estimates,
            (unit, pose),
            HEAVY_DAMAGE_MODIFIER,
        );
        let by_attack_side = self.adjusted_worth(&situation.estimates[unit.id]);
        DamageWorth {
            by_attack_side,
            by_angle: Angle::table(|bearing| by_attack_side[AttackSide::of(unit, bearing)], f32::min),
            piloting_roll: self.weights.piloting_roll * roll_cost,
        }
    }

    fn assess(&self, situation: &Situation, enemy: &KnownEnemy) -> EnemyAssessment {
        let weights = &self.weights;
        let mut threat_to_friends = 0.0_f32;
        let mut damage_from_friends = 0.0;
        for friend in situation.view.friends().filter(|friend| friend.id != situation.unit.id) {
            let estimate = &situation.estimates[friend.id];
            let range = estimate.firepower.range().max(enemy.estimate.firepower.range());
            if friend.hex().distance(enemy.unit.hex()) > range {
                continue;
            }
            let contact = Contact::between(situation.view.board(), friend.pose, enemy.unit.pose, range);
            let facing = friend.pose.position.facing;
            let certainty = if friend.turn.moved { 1.0 } else { weights.unmoved_friend };

            let evasion = aim::target_terms(friend, friend.pose, contact.distance).total();
            let attack_side = AttackSide::of(friend, contact.bearing.seen_from(facing));
            let threat = enemy.expected_damage(&contact, evasion) * self.adjusted_worth(estimate)[attack_side];
            threat_to_friends = threat_to_friends.max(certainty * threat);

            if let Some(terrain) = contact.outgoing {
                let number =
                    aim::attacker_terms(friend, friend.pose).total() + enemy.evasion.at(contact.distance) + terrain;
                let angle = Angle::of(contact.bearing, facing);
                let heat = sustainable_heat(friend);
                let damage = estimate
                    .firepower
                    .expected(friend.pose.prone, angle, contact.distance, number, heat);
                damage_from_friends += certainty * damage;
            }
        }
        let worth = self.damage_worth(situation, enemy.unit);
        let can_kick = enemy.unit.capabilities.can_run && !enemy.unit.pose.prone && !enemy.unit.pose.is_non_mek;
        EnemyAssessment {
            next_round: self.next_round_by_distance(situation, enemy, &worth),
            worth,
            threat_to_friends,
            damage_from_friends,
            focus: 1.0 + weights.focus * (damage_from_friends / FULL_FOCUS_DAMAGE).min(1.0),
            roll_chance_from_friends: piloting_roll_chance(damage_from_friends),
            evasion: movement_modifier((f32::from(enemy.speed) * weights.enemy_evasion) as u8) + enemy.obscurity,
            closing: (f32::from(enemy.speed) * weights.enemy_closing).round() as i16,
            kick_damage: if can_kick {
                f32::from(kick_damage(enemy.unit.tons()))
            } else {
                0.0
            },
        }
    }

    /// This draws a unit to the range at which its own guns do most and the enemy's do least.
    fn next_round_by_distance(
        &self,
        situation: &Situation,
        enemy: &KnownEnemy,
        enemy_worth: &DamageWorth,
    ) -> [f32; TABULATED_DISTANCES] {
        // Both units are expected to walk, which adds 1 to the attacker's target number.
        let usual_number = |attacker: &Combatant, target: &Combatant| {
            let evasion = movement_modifier(target.hexes_for(target.walk()));
            attacker.crew.gunnery() + 1 + evasion + visibility::between(attacker, target)
        };
        let own_number = usual_number(situation.unit, enemy.unit);
        let own_heat = sustainable_heat(situation.unit);
        let enemy_number = usual_number(enemy.unit, situation.unit);
        let enemy_heat = sustainable_heat(enemy.unit);
        let closing =
            (f32::from(enemy.unit.hexes_for(enemy.unit.walk())) * self.weights.next_round_closing).round() as i16;
        std::array::from_fn(|distance| {
            let distance = (distance as i16 - closing).max(CLOSEST_EXPECTED_DISTANCE);
            let dealt = situation.own.firepower.ahead(distance, own_number, own_heat)
                * enemy_worth.by_attack_side[AttackSide::Front];
            let taken = enemy.estimate.firepower.ahead(distance, enemy_number, enemy_heat)
                * self.own.by_attack_side[AttackSide::Front];
            self.weights.future_dealt * dealt - self.weights.future_taken * taken
        })
    }

    /// How strongly the side wants to force a fight rather than wait for better ground. It grows with each quiet round,
    /// once the battle runs late, and when the side is much the stronger.
    fn impatience(situation: &Situation) -> f32 {
        let Situation {
            view,
            estimates,
            quiet_rounds,
            ..
        } = *situation;
        let spare_rounds = match view.objective() {
            // A side that only has to hold out gains by waiting. One that must break or catch the enemy loses by it.
            Objective::Hold(side) if side == view.side() => return 0.0,
            Objective::Hold(_) => 0.0,
            Objective::Chase(side) if side == view.side() => -ROUNDS_LATE_IN_A_CHASE,
            _ => (SPARE_ROUNDS - view.starting_strength() as f32 * SPARE_ROUNDS_LOST_PER_UNIT).max(0.0),
        };
        let strength = |side| {
            let units = || view.units().filter(|unit| unit.side == side);
            let power: f32 = units().map(|unit| estimates[unit.id].power).sum();
            let toughness: f32 = units()
                .map(|unit| estimates[unit.id].toughness(AttackSide::Front))
                .sum();
            power * toughness
        };
        let odds = strength(view.side()) / strength(view.side().enemy()).max(1.0);

        let from_quiet = f32::from(quiet_rounds.saturating_sub(QUIET_ROUNDS_TOLERATED));
        let from_lateness = (f32::from(view.round()) - spare_rounds).max(0.0) / LATE_ROUNDS_PER_IMPATIENCE;
        let from_odds =
            (IMPATIENCE_FROM_ODDS * libm::logf(odds / COMMANDING_ODDS)).clamp(0.0, MAX_IMPATIENCE_FROM_ODDS);
        from_quiet + from_lateness + from_odds
    }
}

impl Doctrine for Expert {
    /// Units with little at stake go first, so that those in the thick of it see the enemy's moves.
    fn move_priority(&self, view: SideView, unit: &Combatant) -> f32 {
        let distance = view
            .enemies()
            .map(|enemy| enemy.hex().distance(unit.hex()))
            .min()
            .unwrap_or(1);
        let speed = if unit.is_immobilised(view.field()) {
            0
        } else {
            unit.run().max(unit.jump())
        };
        let bonus = if speed == 0 {
            IMMOBILE_PRIORITY
        } else if unit.pose.prone {
            PRONE_PRIORITY
        } else {
            0.0
        };
        let weights = &self.weights;
        f32::from(distance)
            - weights.order_speed * f32::from(speed)
            - weights.order_weight * f32::from(unit.tons()) / TONS_PER_ORDER_WEIGHT
            + bonus
    }

    fn min_damage_to_engage(&self, situation: &Situation) -> Option<f32> {
        // Sniping will do while there is time. Later it closes until it can use most of its guns.
        let share = (ENGAGING_SHARE_PER_IMPATIENCE * Self::impatience(situation)).min(MAX_ENGAGING_SHARE);
        Some(self.weights.engaging_damage + situation.own.power * share)
    }

    fn prepare(&mut self, situation: &Situation) {
        let Situation {
            view, unit, estimates, ..
        } = *situation;
        self.impatience = Self::impatience(situation);
        self.own = self.damage_worth(situation, unit);
        self.assessments = situation
            .enemies
            .iter()
            .map(|enemy| self.assess(situation, enemy))
            .collect();
        let friends = view
            .friends()
            .filter(|friend| friend.id != unit.id && friend.capabilities.is_mobile() && !friend.withdrawing);
        self.centre_of_friends = Coord::mean(friends.map(Combatant::hex));
        self.lost_round = self.weights.lost_round * situation.own.power;
        let bravery = match unit.orders.stance {
            Stance::Cautious => 0.65,
            Stance::Balanced => 1.0,
            Stance::Aggressive => 2.5,
        };
        self.bravery = bravery * (1.0 + BRAVERY_PER_IMPATIENCE * self.impatience);

        // A position in the air touches no water or magma, so it gives the heat on plain ground.
        let on_plain_ground = Pose {
            position: Position::in_flight(unit.hex(), unit.pose.position.facing),
            ..unit.pose
        };
        let resting_heat = i16::from(unit.heat) + heat::net_change(view.field(), unit, on_plain_ground);
        self.heat_costs =
            std::array::from_fn(|move_heat| self.heat_cost(unit, estimates, resting_heat + move_heat as i16));
    }

    #[inline]
    fn score(&self, situation: &Situation, proposed: &ProposedMove) -> MoveScore {
        self.score_move(situation, proposed)
    }

    fn caution(&self) -> f32 {
        self.weights.caution
    }

    /// This is never below its caution, or harm on the march would count for less than the same damage from a gun.
    fn progress_per_mp(&self, situation: &Situation) -> f32 {
        let haste = match situation.goal {
            Goal::Withdraw(_) => WITHDRAWING_HASTE,
            _ if situation.is_hurrying() => HURRYING_HASTE,
            _ => 1.0,
        };
        self.caution() * (haste + HASTE_PER_IMPATIENCE * self.impatience)
    }

    fn fire_value(&self, target: &FireTarget) -> impl Fn(f32) -> f32 + use<> {
        let FireTarget {
            estimate,
            attack_side,
            already_aimed,
            ..
        } = *target;
        let weights = &self.weights;
        let worth = libm::powf(
            estimate.point_worth(attack_side) + weights.base_worth,
            weights.target_worth_exponent,
        );
        let kill_worth = weights.kill * estimate.power;
        let roll_worth = weights.piloting_roll * target.piloting_roll_cost;
        let sure_kill = estimate.toughness(attack_side) + SURE_KILL_MARGIN;
        // The chance of a kill rises with all the damage aimed at the target, until it is sure.
        let kill_chance = move |damage: f32| integer_power((damage / sure_kill).min(1.0), 2);
        move |damage| {
            let total = already_aimed + damage;
            damage * worth
                + kill_worth * (kill_chance(total) - kill_chance(already_aimed))
                + roll_worth * (piloting_roll_chance(total) - piloting_roll_chance(already_aimed))
        }
    }

    fn heat_cost(&self, shooter: &Combatant, estimates: &UnitEstimates, heat: i16) -> f32 {
        let is_tsm_welcome = shooter.capabilities.devices.has(Device::Tsm) && WELCOME_TSM_HEAT.contains(&heat);
        if heat <= 0 || is_tsm_welcome {
            return 0.0;
        }
        let heat = heat.min(u8::MAX.into()) as u8;
        let has_explosive_ammo = || {
            shooter
                .design
                .bins()
                .any(|(id, bin)| bin.ammo.explodes_from_heat() && shooter.condition.shots(id) > 0)
        };
        let shutdown = shooter.crew.shutdown_target(heat).map_or(0.0, chance_of_failing);
        let lost_control = match heat::control_target(heat) {
            Some(needed) if shooter.is_fighter() => chance_of_failing(needed),
            _ => 0.0,
        };
        let mut explosion = match shooter.crew.explosion_target(heat) {
            Some(needed) if has_explosive_ammo() => chance_of_failing(needed),
            _ => 0.0,
        };
        if let Some(needed) = shooter.inferno_explosion_target(heat) {
            explosion += (1.0 - explosion) * chance_of_failing(needed);
        }
        let weights = &self.weights;
        let rounds_lost = weights.heat_slowed * f32::from(heat::mp_lost(heat))
            + weights.heat_aim * f32::from(heat::to_hit_modifier(heat) - shooter.crew.heat_tolerance(heat))
            + weights.heat_shutdown * shutdown
            + weights.heat_shutdown / 2.0 * lost_control
            + weights.heat_explosion * explosion;
        estimates[shooter.id].power * rounds_lost + weights.heat_kept * f32::from(heat)
    }

    fn spends_round(&self, chance: f32, shots_left: u16) -> bool {
        chance * f32::from(shots_left + 1) >= self.weights.min_expected_hits
    }

    fn splits_fire(&self) -> bool {
        true
    }
}
