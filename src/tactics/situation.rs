//! What one unit faces as it chooses its move.

use arrayvec::ArrayVec;

use super::Goal;
use super::estimate::{UnitEstimate, UnitEstimates};
use super::footprints::Track;
use super::harm::{HazardPricer, MP_TO_STAND};
use super::proposed_move::Contact;
use crate::battle::{Combatant, Field, Pose, SideView, UnitObjective, aim, heat, is_open_ground, visibility};
use crate::board::Board;
use crate::unit::{UnitKind, movement_modifier};

/// A unit considers only this many of the nearest enemies, so that planning a move takes no longer in a large battle.
pub const MAX_ENEMIES: usize = 8;
/// Infantry takes double damage in the open. These scale its usual damage, which lies between the two cases.
const INFANTRY_IN_THE_OPEN: f32 = 1.5;
const INFANTRY_IN_COVER: f32 = 0.75;

pub struct Situation<'a> {
    pub view: SideView<'a>,
    pub unit: &'a Combatant,
    pub own: &'a UnitEstimate,
    pub estimates: &'a UnitEstimates,
    pub pricer: &'a HazardPricer<'a>,
    /// The enemies that the unit considers, with the nearest first.
    pub enemies: ArrayVec<KnownEnemy<'a>, MAX_ENEMIES>,
    /// This is what the objective asks of it, unless its side has chosen to stand and fight.
    pub task: UnitObjective,
    pub goal: Goal,
    /// By how many the quiet rounds have lately outnumbered the others.
    pub quiet_rounds: u8,
    pub track: Track,
    /// The unit's own part of its target numbers before it moves, if it ends upright and if it ends prone.
    pub upright_number: i16,
    pub prone_number: i16,
    pub heat_budget: f32,
}

pub struct KnownEnemy<'a> {
    pub unit: &'a Combatant,
    pub estimate: &'a UnitEstimate,
    /// This is also set for a unit that cannot move: either way, it will be where it is when the firing starts.
    pub has_moved: bool,
    /// The most hexes that it can still move.
    pub speed: i16,
    /// Its part of its own target numbers, with how well it can see the unit that is moving.
    pub number: i16,
    pub heat_budget: f32,
    /// This counts `obscurity`.
    pub evasion: Evasion,
    /// What it adds to a shot that the unit which is moving cannot see it well.
    pub obscurity: i16,
    may_fire: bool,
}

/// What a unit's move and state add to the target number of a shot at it. Lying prone counts differently up close.
#[derive(Clone, Copy)]
pub struct Evasion {
    pub adjacent: i16,
    pub distant: i16,
}

impl Evasion {
    #[inline(always)]
    pub fn of(board: &Board, unit: &Combatant, pose: Pose) -> Self {
        let by_move = Self {
            adjacent: aim::target_terms(unit, pose, 1).total(),
            distant: aim::target_terms(unit, pose, 2).total(),
        };
        by_move.plus(visibility::concealment(board, unit, pose).total() + aim::clutter_modifier(board, unit, pose))
    }

    #[inline(always)]
    pub fn plus(self, modifier: i16) -> Self {
        Self {
            adjacent: self.adjacent + modifier,
            distant: self.distant + modifier,
        }
    }

    #[inline(always)]
    pub fn at(self, distance: i16) -> i16 {
        if distance > 1 { self.distant } else { self.adjacent }
    }
}

/// The heat that a unit can still spend on guns and end the round just short of any ill effect.
pub fn heat_budget(field: &Field, unit: &Combatant) -> f32 {
    f32::from(heat::HIGHEST_HARMLESS - i16::from(unit.heat) - heat::net_change(field, unit, unit.pose))
}

impl<'a> Situation<'a> {
    pub fn new(
        view: SideView<'a>,
        unit: &'a Combatant,
        estimates: &'a UnitEstimates,
        pricer: &'a HazardPricer<'a>,
        quiet_rounds: u8,
    ) -> Self {
        let field = view.field();
        let mut enemies: Vec<_> = view.enemies().collect();
        // One that lies helpless under water, or clings to a Mek, can wait until there is no other.
        let can_wait = |enemy: &Combatant| {
            enemy.pose.is_submerged(field.board()) && enemy.is_immobilised(field) || enemy.status.swarming.is_some()
        };
        if !enemies.iter().all(|enemy| can_wait(enemy)) {
            enemies.retain(|enemy| !can_wait(enemy));
        }
        enemies.sort_by_key(|enemy| enemy.hex().distance(unit.hex()));
        let nearest = enemies.into_iter().take(MAX_ENEMIES).map(|enemy| {
            let has_moved = enemy.turn.moved || enemy.is_helpless() || enemy.is_immobilised(field);
            let running = enemy.hexes_for(enemy.run().saturating_sub(MP_TO_STAND * u8::from(enemy.pose.prone)));
            let obscurity = visibility::between(unit, enemy);
            KnownEnemy {
                unit: enemy,
                estimate: &estimates[enemy.id],
                has_moved,
                speed: if has_moved { 0 } else { running.max(enemy.jump()).into() },
                number: aim::attacker_terms(enemy, enemy.pose).total() + visibility::between(enemy, unit),
                heat_budget: heat_budget(field, enemy),
                evasion: Evasion::of(field.board(), enemy, enemy.pose).plus(obscurity),
                obscurity,
                may_fire: aim::may_fire(enemy, enemy.pose),
            }
        });
        let own_number = |prone| aim::attacker_terms(unit, Pose { prone, ..unit.pose }).total();
        Self {
            view,
            unit,
            own: &estimates[unit.id],
            estimates,
            pricer,
            enemies: nearest.collect(),
            task: view.task(unit),
            goal: Goal::Fight,
            quiet_rounds,
            track: Track::default(),
            upright_number: own_number(false),
            prone_number: own_number(true),
            heat_budget: heat_budget(field, unit),
        }
    }

    /// Whether the unit's task is to get somewhere, so that fighting would only delay it.
    pub fn is_hurrying(&self) -> bool {
        matches!(self.goal, Goal::Withdraw(_) | Goal::Exit(_)) || matches!(self.task, UnitObjective::Scan(_))
    }

    /// The harm that is worth risking to save one MP. It is one point, and more to a unit that is trying to get away
    /// and would be under fire for all the time that it lost.
    pub fn harm_per_mp(&self) -> f32 {
        if !self.is_hurrying() {
            return 1.0;
        }
        let damage_from = |enemy: &KnownEnemy| {
            let firepower = &enemy.estimate.firepower;
            let contact = Contact::between(self.view.board(), self.unit.pose, enemy.unit.pose, firepower.range());
            let Some(terrain) = contact.incoming else {
                return 0.0;
            };
            let number = enemy.number + terrain + movement_modifier(self.unit.hexes_for(self.unit.walk()));
            firepower.ahead(contact.distance, number, enemy.heat_budget)
        };
        let damage_per_round: f32 = self.enemies.iter().map(damage_from).sum();
        1.0 + damage_per_round / f32::from(2 * self.unit.run().max(1))
    }

    /// How much worse than usual fire would be for the unit here. Only soldiers have much to gain from cover.
    #[inline]
    pub fn damage_multiplier(&self, pose: Pose) -> f32 {
        if self.unit.design.kind() != UnitKind::Infantry {
            1.0
        } else if is_open_ground(&self.view.board()[pose.position.hex]) {
            INFANTRY_IN_THE_OPEN
        } else {
            INFANTRY_IN_COVER
        }
    }
}

impl KnownEnemy<'_> {
    /// The damage that it can expect to deal if it stays as it is, to a target whose move adds `evasion`.
    #[inline(always)]
    pub fn expected_damage(&self, contact: &Contact, evasion: i16) -> f32 {
        let Some(terrain) = contact.incoming else {
            return 0.0;
        };
        if !self.may_fire {
            return 0.0;
        }
        let number = self.number + terrain + evasion;
        self.estimate.firepower.after(self.unit.pose.gait).expected(
            self.unit.pose.prone,
            contact.angle_from_enemy,
            contact.distance,
            number,
            self.heat_budget,
        )
    }
}
