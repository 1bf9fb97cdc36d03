//! What one unit faces as it chooses its move.

use super::Goal;
use super::dossier::{Dossier, Dossiers};
use super::harm::Appraiser;
use super::prospect::Contact;
use crate::battle::{Combatant, Field, Pose, Task, View, aim, heat, is_open_ground};
use crate::unit::{UnitKind, movement_modifier};

/// A unit heeds only this many enemies, the nearest, so that a move costs no more in a regiment's battle.
pub const MOST_FOES: usize = 8;

pub struct Situation<'a> {
    pub view: View<'a>,
    pub unit: &'a Combatant,
    pub own: &'a Dossier,
    pub dossiers: &'a Dossiers,
    pub appraiser: &'a Appraiser<'a>,
    /// Nearest first.
    pub foes: Vec<Foe<'a>>,
    pub goal: Goal,
    /// By how many the quiet rounds have lately outnumbered the others.
    pub lull: u8,
    /// The unit's part of its target numbers, standing still, upright and then prone.
    pub steady_numbers: [i16; 2],
    pub heat_budget: f32,
}

pub struct Foe<'a> {
    pub unit: &'a Combatant,
    pub dossier: &'a Dossier,
    /// It will be where it is when the firing starts.
    pub settled: bool,
    /// The most hexes that it can still move.
    pub speed: i16,
    /// Its part of its own target numbers.
    pub number: i16,
    pub heat_budget: f32,
    /// What its move and state add to a shot at it from the next hex, and from further.
    pub evasion: [i16; 2],
    may_fire: bool,
}

/// The heat that a unit can still spend on guns and end the round just short of any ill effect.
pub fn heat_budget(field: &Field, unit: &Combatant) -> f32 {
    f32::from(4 - i16::from(unit.heat) - heat::balance(field, unit, unit.pose))
}

impl<'a> Situation<'a> {
    pub fn new(
        view: View<'a>,
        unit: &'a Combatant,
        dossiers: &'a Dossiers,
        appraiser: &'a Appraiser<'a>,
        lull: u8,
    ) -> Self {
        let field = view.field();
        let mut enemies: Vec<_> = view.enemies().collect();
        // One that lies helpless under water, or clings to a Mek, can wait until there is no other.
        let is_sunk = |enemy: &Combatant| {
            enemy.pose.is_submerged(field.board()) && enemy.is_immobilised(field) || enemy.status.swarming.is_some()
        };
        if !enemies.iter().all(|enemy| is_sunk(enemy)) {
            enemies.retain(|enemy| !is_sunk(enemy));
        }
        enemies.sort_by_key(|enemy| enemy.hex().distance(unit.hex()));
        let foes = enemies.into_iter().take(MOST_FOES).map(|enemy| {
            let settled = enemy.turn.moved || enemy.is_helpless() || enemy.is_immobilised(field);
            let running = enemy.run().saturating_sub(2 * u8::from(enemy.pose.prone));
            Foe {
                unit: enemy,
                dossier: &dossiers[enemy.id],
                settled,
                speed: if settled { 0 } else { running.max(enemy.jump()).into() },
                number: aim::attacker_terms(enemy, enemy.pose).total(),
                heat_budget: heat_budget(field, enemy),
                evasion: [1, 2].map(|distance| aim::target_terms(enemy, enemy.pose, distance).total()),
                may_fire: aim::may_fire(enemy, enemy.pose),
            }
        });
        Self {
            view,
            unit,
            own: &dossiers[unit.id],
            dossiers,
            appraiser,
            foes: foes.collect(),
            goal: Goal::Fight,
            lull,
            steady_numbers: [false, true].map(|prone| aim::attacker_terms(unit, Pose { prone, ..unit.pose }).total()),
            heat_budget: heat_budget(field, unit),
        }
    }

    /// It has somewhere to be, and the fight is only in its way.
    pub fn is_hurrying(&self) -> bool {
        matches!(self.goal, Goal::Withdraw(_) | Goal::Exit(_)) || matches!(self.view.task(self.unit), Task::Scan(_))
    }

    /// The harm that is worth risking to save one MP. It is one point, and more to a unit that is trying to get away
    /// and would be under fire for all the time that it lost.
    pub fn harm_per_mp(&self) -> f32 {
        if !self.is_hurrying() {
            return 1.0;
        }
        let fire = self.foes.iter().map(|foe| {
            let contact = Contact::between(
                self.view.board(),
                self.unit.pose,
                foe.unit.pose,
                foe.dossier.firepower.range(),
            );
            let number = |ground| foe.number + ground + movement_modifier(self.unit.walk());
            contact.incoming.map_or(0.0, |ground| {
                foe.dossier
                    .firepower
                    .ahead(contact.distance, number(ground), foe.heat_budget)
            })
        });
        1.0 + fire.sum::<f32>() / f32::from(2 * self.unit.run().max(1))
    }

    /// How much worse than usual fire would be for the unit here. Only soldiers have much to gain from cover.
    #[inline]
    pub fn exposure(&self, pose: Pose) -> f32 {
        if self.unit.design.kind() != UnitKind::Infantry {
            1.0
        } else if is_open_ground(&self.view.board()[pose.position.hex]) {
            1.5
        } else {
            0.75
        }
    }
}

impl Foe<'_> {
    /// The damage that it can expect to deal if it stays as it is, to a target whose move adds `evasion`.
    #[inline(always)]
    pub fn deals(&self, contact: &Contact, evasion: i16) -> f32 {
        let Some(ground) = contact.incoming.filter(|_| self.may_fire) else {
            return 0.0;
        };
        let arc = (self.unit.pose.prone, contact.their_angle);
        self.dossier
            .firepower
            .expected(arc, contact.distance, self.number + ground + evasion, self.heat_budget)
    }
}
