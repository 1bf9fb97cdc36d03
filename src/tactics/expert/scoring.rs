//! The expert's score for one move.

use std::sync::LazyLock;

use super::Expert;
use super::assessment::{CLOSEST_EXPECTED_DISTANCE, DamageWorth, EnemyAssessment};
use crate::battle::melee::{self, PhysicalAttack, UnitInPose};
use crate::battle::tables::AttackSide;
use crate::battle::{Gait, Mover, Pose, UnitId, aim, heat};
use crate::board::{Board, Coord};
use crate::dice::chance;
use crate::tactics::firepower::{Angle, ByAngle};
use crate::tactics::proposed_move::{Contact, ProposedMove};
use crate::tactics::reasons::MoveScore;
use crate::tactics::situation::{KnownEnemy, Situation};
use crate::tactics::{Doctrine, Goal, ScoreFactor, physical};

/// A kick is this much easier than the piloting skill.
const KICK_MODIFIER: i16 = -2;
/// An attack by troops on a Mek in their hex is taken to be worth this share of their power, until it is worked out.
const ASSAULT_SHARE_OF_POWER: f32 = 0.5;
/// What each point of impatience adds to the cost of staying out of the fight.
const HIDING_COST_PER_IMPATIENCE: f32 = 0.2;
/// After this many quiet rounds a unit on the march stops waiting for its friends.
const QUIET_ROUNDS_IN_FORMATION: u8 = 6;
/// This is added to a distance that is divided by, so that the very nearest enemies do not count without limit.
const DISTANCE_OFFSET: i16 = 2;
/// A shot that has no line of sight yet is expected to find one with this modifier for terrain.
const UNKNOWN_TERRAIN_MODIFIER: i16 = 1;
/// An enemy that has yet to move is expected to walk, which adds to its target numbers and to its heat.
const WALKING_MODIFIER: i16 = 1;
const WALKING_HEAT: f32 = 1.0;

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

/// A move's figures, summed over all the enemies.
#[derive(Default)]
struct EnemyTotals {
    best_fire_worth: f32,
    best_physical_worth: f32,
    worth_taken: f32,
    damage_taken: f32,
    /// This and `turned_away` are weighted by how near each enemy is, and `total_weight` is the sum of the weights.
    next_round: f32,
    turned_away: f32,
    total_weight: f32,
    nearest: i16,
}

/// The fire that passes between the unit and one enemy.
#[derive(Default)]
pub struct FireExchange {
    pub damage_dealt: f32,
    pub worth_dealt: f32,
    pub damage_taken: f32,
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
    #[inline]
    pub(super) fn score_move(&self, situation: &Situation, proposed: &ProposedMove) -> MoveScore {
        let weights = self.weights;
        let board = situation.view.board();
        let pose = proposed.pose;
        let hex = &board[pose.position.hex];
        let shelter = Shelter::at(board, pose);
        let mut totals = self.sum_over_enemies(situation, proposed, shelter);
        let mut score = MoveScore::default();
        if totals.nearest <= 1 && proposed.is_exact {
            score.ramming = self.add_physical_attacks(situation, proposed, &mut totals);
        } else if totals.nearest <= 1 {
            self.guess_physical_attacks(situation, proposed, &mut totals);
        }

        let completion_chance = proposed.harm.completion_chance;
        let roll_cost = if pose.prone {
            0.0
        } else {
            weights.piloting_roll_chance(totals.damage_taken) * self.own.piloting_roll
        };
        score[ScoreFactor::Dealt] =
            completion_chance * self.bravery * (totals.best_fire_worth + totals.best_physical_worth);
        score[ScoreFactor::Taken] =
            -weights.caution * (totals.worth_taken * situation.damage_multiplier(pose) + roll_cost);
        score[ScoreFactor::Heat] =
            -self.heat_cost_after(situation, proposed) - weights.move_heat * f32::from(proposed.move_heat);

        let hexes_astray = self.hexes_astray(pose.position.hex);
        match situation.goal {
            Goal::Fight => {
                let aggression = weights.aggression + weights.impatient_aggression * self.impatience;
                let levels_climbed = pose.position.level - situation.unit.pose.position.level;
                let terrain =
                    weights.woods * f32::from(hex.woods_density()) + weights.height * f32::from(levels_climbed);
                score[ScoreFactor::Progress] =
                    totals.next_round / totals.total_weight - aggression * f32::from(totals.nearest) + terrain;
                score[ScoreFactor::Facing] = -weights.facing * totals.turned_away / totals.total_weight;
                score[ScoreFactor::Cohesion] = -weights.cohesion * hexes_astray;
                // A unit that is prone or under water is safer, but does nothing to win the battle.
                let rounds_lost = if pose.prone || shelter.submerged {
                    1.0 + HIDING_COST_PER_IMPATIENCE * self.impatience
                } else {
                    1.0 - completion_chance
                };
                score[ScoreFactor::Footing] = -self.lost_round * rounds_lost;
            }
            Goal::Close if situation.quiet_rounds < QUIET_ROUNDS_IN_FORMATION => {
                let lead = self
                    .main_body
                    .map_or(0.0, |distance| distance - f32::from(totals.nearest));
                let outrunning = weights.outrunning * self.progress_per_mp(situation) * (lead - weights.lead).max(0.0);
                score[ScoreFactor::Cohesion] = -weights.march_cohesion * hexes_astray - outrunning;
            }
            _ => {}
        }
        if situation.goal != Goal::Fight && situation.unit.pose.prone {
            // It gains nothing along its route unless it gets up.
            let stays_down = if pose.prone { 1.0 } else { 1.0 - completion_chance };
            score[ScoreFactor::Footing] = -self.lost_round * stays_down;
        }
        score
    }

    /// The hexes by which a place is too far from the middle of the unit's friends.
    #[inline(always)]
    pub(super) fn hexes_astray(&self, hex: Coord) -> f32 {
        match self.centre_of_friends {
            Some(centre) => (f32::from(centre.distance(hex)) - self.weights.spacing).max(0.0),
            None => 0.0,
        }
    }

    /// The cost of the heat at which the round ends, if the unit makes this move and does not fire.
    #[inline(always)]
    fn heat_cost_after(&self, situation: &Situation, proposed: &ProposedMove) -> f32 {
        let Situation {
            view, unit, estimates, ..
        } = *situation;

        if let Some(&cost) = self.heat_costs.get(usize::from(proposed.move_heat))
            && !heat::is_affected_by(&view.board()[proposed.pose.position.hex])
        {
            return cost;
        }
        let resting_heat = i16::from(unit.heat) + heat::net_change(view.field(), unit, proposed.pose);
        self.heat_cost(unit, estimates, resting_heat + i16::from(proposed.move_heat))
    }

    #[inline(always)]
    fn sum_over_enemies(&self, situation: &Situation, proposed: &ProposedMove, shelter: Shelter) -> EnemyTotals {
        let weights = self.weights;
        let orientations = &*ORIENTATIONS;
        let mut totals = EnemyTotals {
            // It is divided by, even when there are no enemies.
            total_weight: f32::MIN_POSITIVE,
            nearest: i16::MAX,
            ..EnemyTotals::default()
        };
        for ((enemy, assessment), contact) in situation.enemies.iter().zip(&self.assessments).zip(proposed.contacts) {
            let distance = contact.distance;
            let angle = proposed.angle(contact);
            let orientation = orientations.at(angle);
            let mut own_worth = self.own.by_angle.at(angle);
            let fire = if enemy.has_moved {
                self.against_moved(situation, proposed, enemy, assessment, contact)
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
                    totals.worth_taken += weights.kick_taken * hit_chance * kick_worth;
                }
                self.against_unmoved(situation, proposed, enemy, assessment, contact, shelter)
            };
            if fire.worth_dealt > totals.best_fire_worth {
                totals.best_fire_worth = fire.worth_dealt;
            }

            // The enemy fires at one target, so what it would otherwise deal to a friend is not this move's doing.
            let threat = fire.damage_taken * own_worth;
            let added_threat = threat - (1.0 - weights.shared_threat) * fast_min(threat, assessment.threat_to_friends);
            totals.worth_taken += added_threat;
            totals.damage_taken += added_threat / own_worth;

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
            totals.next_round += weight * in_sight * next_round;
            totals.turned_away += weight * orientation.hexsides_turned_away;
            totals.total_weight += weight;
            totals.nearest = totals.nearest.min(distance);
        }
        totals
    }

    #[inline(always)]
    pub(super) fn against_moved(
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
    pub(super) fn against_unmoved(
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
            situation.own.firepower.expected(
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
                * assessment.worth.by_attack_side[AttackSide::Front],
            damage_taken: weights.unmoved_taken * sight_chance * taken,
        }
    }

    /// Counts a kick each way wherever one looks possible, which is far quicker than working out every attack.
    #[inline(never)]
    fn guess_physical_attacks(&self, situation: &Situation, proposed: &ProposedMove, totals: &mut EnemyTotals) {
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
            totals.best_physical_worth = totals.best_physical_worth.max(self.weights.physical_dealt * dealt);
            if assessment.kick_damage > 0.0 && is_ahead(contact.angle_from_enemy) {
                let taken = kick(
                    (enemy.unit, theirs),
                    assessment.kick_damage,
                    proposed.evasion.adjacent,
                    &self.own,
                );
                totals.worth_taken += self.weights.physical_taken * taken;
            }
        }
    }

    /// Counts the physical attacks to and from the enemies within reach. Returns one to ram, if that beats all else.
    #[inline(never)]
    fn add_physical_attacks(
        &self,
        situation: &Situation,
        proposed: &ProposedMove,
        totals: &mut EnemyTotals,
    ) -> Option<UnitId> {
        let field = situation.view.field();
        let own = (situation.unit, proposed.pose);
        let mut enemy_ahead = None;
        for (enemy, contact) in situation.enemies.iter().zip(proposed.contacts) {
            if !enemy.has_moved || contact.distance > 1 {
                continue;
            }

            let theirs = (enemy.unit, enemy.unit.pose);
            let dealt = self.weights.physical_dealt * best_attack_worth(situation, own, theirs);
            totals.best_physical_worth = totals.best_physical_worth.max(dealt);
            totals.worth_taken += self.weights.physical_taken * best_attack_worth(situation, theirs, own);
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
        if worth > totals.best_fire_worth + totals.best_physical_worth {
            // A unit that rams may not fire.
            totals.best_fire_worth = 0.0;
            totals.best_physical_worth = worth;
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

/// Unlike `f32::min` it makes no allowance for NaN, and so is one instruction.
#[inline(always)]
fn fast_min(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}
