//! What one unit faces as it chooses its move, and how each place that it can reach stands to each enemy.

use super::Goal;
use super::dossier::{Dossier, Dossiers};
use super::harm::Appraiser;
use super::reach::{Candidate, Reach};
use crate::battle::{Combatant, Gait, Pose, Task, View, aim, heat, is_open_ground};
use crate::board::{Bearing, Board};
use crate::unit::{UnitKind, movement_modifier};

/// A unit heeds only this many enemies, the nearest, so that a move costs no more in a regiment's battle.
const MOST_FOES: usize = 8;

pub struct Situation<'a> {
    pub view: View<'a>,
    pub unit: &'a Combatant<'a>,
    pub own: &'a Dossier,
    pub dossiers: &'a Dossiers,
    pub appraiser: &'a Appraiser<'a>,
    /// Nearest first.
    pub foes: Vec<Foe<'a>>,
    pub goal: Goal,
    /// By how many the quiet rounds have lately outnumbered the others.
    pub lull: u8,
    /// The unit's part of its target numbers, standing still, upright and then prone.
    steady_numbers: [i16; 2],
    heat_budget: f32,
}

pub struct Foe<'a> {
    pub unit: &'a Combatant<'a>,
    pub dossier: &'a Dossier,
    /// It will be where it is when the firing starts.
    pub settled: bool,
    /// The most hexes that it can still move.
    pub speed: i16,
    /// Its part of its own target numbers.
    pub number: i16,
    pub heat_budget: f32,
}

/// How a place stands to a foe.
#[derive(Clone, Copy)]
pub struct Contact {
    pub distance: i16,
    /// From the place to the foe.
    pub bearing: Bearing,
    /// What the ground adds to a shot at the foe, and to one from it; `None` if there is no shot.
    pub outgoing: Option<i16>,
    pub incoming: Option<i16>,
}

/// The heat that a unit can still spend on guns and end the round just short of any ill effect.
pub fn heat_budget(board: &Board, unit: &Combatant) -> f32 {
    f32::from(4 - i16::from(unit.heat) - heat::balance(board, unit, unit.pose))
}

impl<'a> Situation<'a> {
    pub fn new(
        view: View<'a>,
        unit: &'a Combatant<'a>,
        dossiers: &'a Dossiers,
        appraiser: &'a Appraiser<'a>,
        lull: u8,
    ) -> Self {
        let board = view.board();
        let mut enemies: Vec<_> = view.enemies().collect();
        // One that lies helpless under water, or clings to a Mek, can wait until there is no other.
        let is_sunk = |enemy: &Combatant| {
            enemy.pose.is_submerged(board) && enemy.is_immobilised(board) || enemy.status.swarming.is_some()
        };
        if !enemies.iter().all(|enemy| is_sunk(enemy)) {
            enemies.retain(|enemy| !is_sunk(enemy));
        }
        enemies.sort_by_key(|enemy| enemy.hex().distance(unit.hex()));
        let foes = enemies.into_iter().take(MOST_FOES).map(|enemy| {
            let settled = enemy.turn.moved || enemy.is_helpless() || enemy.is_immobilised(board);
            let running = enemy.run().saturating_sub(2 * u8::from(enemy.pose.prone));
            Foe {
                unit: enemy,
                dossier: &dossiers[enemy.id],
                settled,
                speed: if settled { 0 } else { running.max(enemy.fitness.jump).into() },
                number: aim::sum(aim::attacker_terms(enemy, enemy.pose)),
                heat_budget: heat_budget(board, enemy),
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
            steady_numbers: [false, true].map(|prone| aim::sum(aim::attacker_terms(unit, Pose { prone, ..unit.pose }))),
            heat_budget: heat_budget(board, unit),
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
            let contact =
                Contact::between(self.view.board(), self.unit.pose, foe.unit.pose, foe.dossier.firepower.range());
            let number = |ground| foe.number + ground + movement_modifier(self.unit.walk());
            contact
                .incoming
                .map_or(0.0, |ground| foe.dossier.firepower.ahead(contact.distance, number(ground), foe.heat_budget))
        });
        1.0 + fire.sum::<f32>() / f32::from(2 * self.unit.run().max(1))
    }

    /// The foe's bearing from the facing of this pose. Troops face every way at once.
    #[inline]
    pub fn seen(&self, pose: Pose, contact: &Contact) -> Bearing {
        if self.unit.going.troops { Bearing::AHEAD } else { contact.bearing.seen_from(pose.position.facing) }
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

    /// The unit's part of its target numbers after this move.
    #[inline]
    pub fn own_number(&self, pose: Pose) -> i16 {
        self.steady_numbers[usize::from(pose.prone)] + aim::own_move_term(self.unit, pose).1
    }

    /// What is left for guns after this move.
    #[inline]
    pub fn heat_budget(&self, pose: Pose) -> f32 {
        self.heat_budget - f32::from(heat::for_moving(self.unit, pose.gait, pose.hexes))
    }

    /// The damage that the unit can expect to deal to a foe that stays as it is.
    #[inline]
    pub fn dealt(&self, pose: Pose, foe: &Foe, contact: &Contact, extra_heat: f32) -> f32 {
        let Some(ground) = contact.outgoing.filter(|_| pose.gait != Gait::Sprint) else { return 0.0 };
        let number =
            self.own_number(pose) + ground + aim::sum(aim::target_terms(foe.unit, foe.unit.pose, contact.distance));
        let arc = (pose.prone, contact.bearing.seen_from(pose.position.facing));
        self.own.firepower.expected(arc, contact.distance, number, self.heat_budget(pose) + extra_heat)
    }

    /// The damage that a foe that stays as it is can expect to deal to the unit.
    #[inline]
    pub fn taken(&self, pose: Pose, foe: &Foe, contact: &Contact) -> f32 {
        foe.deals(self.unit, pose, contact)
    }
}

impl Foe<'_> {
    #[inline]
    pub fn deals(&self, target: &Combatant, pose: Pose, contact: &Contact) -> f32 {
        let own = self.unit.pose;
        let Some(ground) = contact.incoming.filter(|_| aim::may_fire(self.unit, own)) else { return 0.0 };
        let number = self.number + ground + aim::sum(aim::target_terms(target, pose, contact.distance));
        let arc = (own.prone, contact.bearing.reversed().seen_from(own.position.facing));
        self.dossier.firepower.expected(arc, contact.distance, number, self.heat_budget)
    }
}

impl Contact {
    /// Sight is traced only within `range`. A fight under water is left out: it is rare, and no place to seek.
    pub fn between(board: &Board, pose: Pose, foe: Pose, range: i16) -> Self {
        let (hex, foe_hex) = (pose.position.hex, foe.position.hex);
        let distance = hex.distance(foe_hex);
        let views = match distance <= range && !pose.is_submerged(board) && !foe.is_submerged(board) {
            true => board.sight_both_ways(foe.stature(), pose.stature()),
            false => [None; 2],
        };
        let [incoming, outgoing] = views.map(|view| view.map(|sight| aim::sum(aim::sight_terms(sight))));
        Self { distance, bearing: hex.bearing(foe_hex), outgoing, incoming }
    }
}

/// A contact for each place and foe.
#[derive(Default)]
pub struct Survey {
    contacts: Vec<Contact>,
    foes: usize,
}

impl Survey {
    pub fn take(&mut self, situation: &Situation, reach: &Reach) {
        self.foes = situation.foes.len();
        self.contacts.clear();
        for &place in reach.places() {
            self.contacts.extend(situation.foes.iter().map(|foe| {
                let range = foe.dossier.firepower.range().max(situation.own.firepower.range()).max(1) + foe.speed;
                Contact::between(situation.view.board(), place, foe.unit.pose, range)
            }));
        }
    }

    #[inline]
    pub fn contacts(&self, candidate: &Candidate) -> &[Contact] {
        &self.contacts[candidate.place * self.foes..][..self.foes]
    }

    /// The most damage that a reasonably safe move could deal to the enemy where it now stands, kicks included.
    pub fn best_damage(&self, situation: &Situation, reach: &Reach) -> f32 {
        let kick = if situation.unit.going.is_mek() { f32::from(situation.unit.tons()) / 10.0 } else { 0.0 };
        let safe =
            reach.candidates().iter().filter(|candidate| candidate.harm.through >= 0.75 || situation.unit.pose.prone);
        let damages = safe.flat_map(|candidate| {
            situation.foes.iter().zip(self.contacts(candidate)).map(move |(foe, contact)| {
                let level = candidate.pose.position.level - foe.unit.pose.position.level;
                let in_reach = contact.distance == i16::from(!foe.unit.going.troops) && level.abs() <= 1;
                // Heat passes, so a hot Mek is no further from the fight than a cool one.
                situation.dealt(candidate.pose, foe, contact, situation.unit.heat.into())
                    + if in_reach { kick } else { 0.0 }
            })
        });
        damages.fold(0.0, f32::max)
    }
}
