//! A move as a doctrine scores it: the pose in which it leaves the unit, and the line from there to each enemy.

use arrayvec::ArrayVec;

use super::firepower::Angle;
use super::harm::Harm;
use super::physical;
use super::reach::{CandidateMove, EndPlace, Ground, MoveOptions, MoveSearch};
use super::situation::{Evasion, KnownEnemy, MAX_ENEMIES, Situation};
use crate::battle::{Gait, MoveState, Pose, aim, heat, visibility};
use crate::board::{Bearing, Board, Facing, Sight, SightOrigin};

/// No distance is within this range, so no line of sight is traced.
const NO_SIGHT: i16 = -1;
const PLACES_SAMPLED: usize = 24;
/// A move counts as safe if the unit has at least this chance of finishing it.
const SAFE_COMPLETION_CHANCE: f32 = 0.75;

/// The distance, the bearing and the lines of sight between a place and an enemy.
#[derive(Clone, Copy)]
pub struct Contact {
    pub distance: i16,
    /// The bearing of the enemy from the place.
    pub bearing: Bearing,
    /// The angle at which the enemy sees the place.
    pub angle_from_enemy: Angle,
    /// What terrain adds to a shot at the enemy, and to one from it. Each is `None` if there is no line of sight.
    pub outgoing: Option<i16>,
    pub incoming: Option<i16>,
}

impl Contact {
    /// Sight is traced only within `range`. A fight under water is left out: it is rare, and no place to seek.
    pub fn between(board: &Board, pose: Pose, enemy: Pose, range: i16) -> Self {
        let is_dry = !pose.is_submerged(board) && !enemy.is_submerged(board);
        Self::with_sight(pose, enemy, if is_dry { range } else { NO_SIGHT }, || {
            board.sight_both_ways(enemy.sight_point(), pose.sight_point())
        })
    }

    #[inline(always)]
    fn with_sight(pose: Pose, enemy: Pose, range: i16, trace_sight: impl FnOnce() -> [Option<Sight>; 2]) -> Self {
        let (distance, bearing) = pose.position.hex.distance_and_bearing(enemy.position.hex);
        let [incoming, outgoing] = if distance <= range { trace_sight() } else { [None; 2] };
        let modifier = |sight| aim::sight_terms(sight).total();
        let angle_from_enemy = Angle::of(bearing.reversed(), enemy.position.facing);
        Self {
            distance,
            bearing,
            angle_from_enemy,
            outgoing: outgoing.map(modifier),
            incoming: incoming.map(modifier),
        }
    }
}

/// One move, or an upper bound on all the moves to one place, which combines the best features of each of them.
pub struct ProposedMove<'a> {
    pub pose: Pose,
    /// This is `None` for an upper bound, which is taken to face every way.
    pub end: Option<&'a MoveState>,
    pub harm: Harm,
    /// There is one contact for each of the situation's enemies, in the same order.
    pub contacts: &'a [Contact],
    /// The unit's own part of its target numbers after this move.
    pub number: i16,
    pub move_heat: u8,
    /// The heat that the move leaves for guns.
    pub heat_budget: f32,
    pub evasion: Evasion,
    /// If this is not set, a doctrine may judge the move's physical attacks by a rule of thumb.
    pub is_exact: bool,
    is_infantry: bool,
}

impl<'a> ProposedMove<'a> {
    #[inline(always)]
    pub fn of(situation: &Situation, candidate: &'a CandidateMove, contacts: &'a [Contact]) -> Self {
        Self {
            end: Some(&candidate.end),
            harm: candidate.harm,
            ..Self::new(situation, candidate.pose, contacts)
        }
    }

    #[inline(always)]
    pub fn upper_bound(situation: &Situation, place: &EndPlace, contacts: &'a [Contact]) -> Self {
        // A sprint aims no better and is no cooler than a run, which may fire besides.
        let gait = if place.pose.gait == Gait::Sprint {
            Gait::Run
        } else {
            place.pose.gait
        };
        let mut bound = Self::new(situation, Pose { gait, ..place.pose }, contacts);
        if gait != Gait::Jump && place.can_be_jumped_to() {
            // A unit that jumps is one harder to hit.
            bound.evasion = bound.evasion.plus(1);
        }
        if !situation.unit.crew.abilities.is_empty() {
            bound.allow_for_abilities(situation, place);
        }
        bound
    }
    #[inline(always)]
    fn new(situation: &Situation, pose: Pose, contacts: &'a [Contact]) -> Self {
        let move_heat = heat::for_moving(situation.unit, pose.gait, pose.hexes_moved);
        let before_moving = if pose.prone {
            situation.prone_number
        } else {
            situation.upright_number
        };
        Self {
            pose,
            end: None,
            harm: Harm::NONE,
            contacts,
            number: before_moving + aim::own_move_for_a_shot(situation.unit, pose),
            move_heat,
            heat_budget: situation.heat_budget - f32::from(move_heat),
            evasion: Evasion::of(situation.view.board(), situation.unit, pose),
            is_exact: false,
            is_infantry: situation.unit.move_class.is_infantry,
        }
    }

    /// An ability can make a faster gait the better one to shoot from, or to hide by, so a bound takes the best of each.
    #[inline(never)]
    fn allow_for_abilities(&mut self, situation: &Situation, place: &EndPlace) {
        let unit = situation.unit;
        let at = |gait| Pose { gait, ..self.pose };
        if place.can_be_jumped_to() {
            let saved = aim::own_move_for_a_shot(unit, self.pose) - aim::own_move_for_a_shot(unit, at(Gait::Jump));
            self.number -= saved.max(0);
        }
        let concealment = |gait| visibility::concealment(situation.view.board(), unit, at(gait)).total();
        let best = concealment(Gait::Walk).max(concealment(Gait::Run));
        self.evasion = self.evasion.plus(best - concealment(self.pose.gait));
    }

    pub fn exactly(self) -> Self {
        Self { is_exact: true, ..self }
    }

    pub fn is_upper_bound(&self) -> bool {
        self.end.is_none()
    }

    pub fn facing(&self) -> Option<Facing> {
        if self.is_upper_bound() {
            None
        } else {
            Some(self.pose.position.facing)
        }
    }

    /// The angle at which the unit sees an enemy. Infantry faces every way at once.
    #[inline(always)]
    pub fn angle(&self, contact: &Contact) -> Angle {
        match self.facing() {
            _ if self.is_infantry => Angle::AHEAD,
            Some(facing) => Angle::of(contact.bearing, facing),
            None => Angle::BEST,
        }
    }

    /// The target number for a shot at an enemy that stays as it is, before the weapon's own terms. `None` if there is
    /// no shot.
    #[inline(always)]
    pub fn number_against(&self, enemy: &KnownEnemy, contact: &Contact) -> Option<i16> {
        if self.pose.gait == Gait::Sprint {
            return None;
        }
        Some(self.number + contact.outgoing? + enemy.evasion.at(contact.distance))
    }

    /// The damage that the unit can expect to deal to an enemy that stays as it is.
    #[inline(always)]
    pub fn expected_damage(
        &self,
        situation: &Situation,
        enemy: &KnownEnemy,
        contact: &Contact,
        extra_heat: f32,
    ) -> f32 {
        let Some(number) = self.number_against(enemy, contact) else {
            return 0.0;
        };

        situation.own.firepower.after(self.pose.gait).expected(
            self.pose.prone,
            self.angle(contact),
            contact.distance,
            number,
            self.heat_budget + extra_heat,
        )
    }
}

/// There is one for each of the situation's enemies, in the same order.
pub type Contacts = ArrayVec<Contact, MAX_ENEMIES>;

/// It finds the contacts from any place.
pub struct Lookout<'a> {
    board: &'a Board,
    viewpoints: ArrayVec<Viewpoint<'a>, MAX_ENEMIES>,
}

struct Viewpoint<'a> {
    pose: Pose,
    /// Sight matters no further than this.
    range: i16,
    origin: SightOrigin<'a>,
}

impl<'a> Lookout<'a> {
    pub fn new(situation: &Situation<'a>) -> Self {
        let board = situation.view.board();
        let viewpoint = |enemy: &KnownEnemy| {
            let pose = enemy.unit.pose;
            let longest_gun = enemy.estimate.firepower.range().max(situation.own.firepower.range());
            Viewpoint {
                pose,
                range: if pose.is_submerged(board) {
                    NO_SIGHT
                } else {
                    longest_gun.max(1) + enemy.speed
                },
                origin: board.sight_origin(pose.sight_point()),
            }
        };
        Self {
            board,
            viewpoints: situation.enemies.iter().map(viewpoint).collect(),
        }
    }

    #[inline]
    pub fn contacts(&self, pose: Pose) -> Contacts {
        let target = self.board.sight_target(pose.sight_point());
        let is_submerged = pose.is_submerged(self.board);

        let mut contacts = Contacts::new();
        for viewpoint in &self.viewpoints {
            let range = if is_submerged { NO_SIGHT } else { viewpoint.range };
            contacts.push(Contact::with_sight(pose, viewpoint.pose, range, || {
                viewpoint.origin.both_ways(target)
            }));
        }
        contacts
    }

    /// Whether a reasonably safe move could deal more than this to the enemy where it now stands, kicks included.
    pub fn can_deal_more_than(
        &self,
        damage: f32,
        situation: &Situation,
        reach: &MoveSearch,
        options: &MoveOptions,
    ) -> bool {
        let unit = situation.unit;
        let kick = if unit.move_class.is_mek() {
            physical::kick_beside_an_enemy(unit)
        } else {
            0.0
        };
        // No move has a better shot than standing still in the open with every gun, and that has to be from so near.
        let best_number = situation.upright_number.min(situation.prone_number);
        let furthest_for = |enemy: &KnownEnemy| {
            let firepower = &situation.own.firepower;
            let number = best_number + enemy.evasion.distant;
            let is_enough =
                |&distance: &i16| firepower.expected(false, Angle::BEST, distance, number, f32::MAX) > damage;
            (2..=firepower.range()).rev().find(is_enough).unwrap_or(1)
        };
        let mut targets = ArrayVec::<_, MAX_ENEMIES>::new();
        for enemy in &situation.enemies {
            let furthest = furthest_for(enemy);
            if enemy.unit.hex().distance(unit.hex()) <= furthest + reach.radius() {
                targets.push((enemy.unit.hex(), furthest));
            }
        }
        if targets.is_empty() {
            return false;
        }
        let deals_more = |proposed: &ProposedMove| {
            situation.enemies.iter().zip(proposed.contacts).any(|(enemy, contact)| {
                let levels_apart = (proposed.pose.position.level - enemy.unit.pose.position.level).abs();
                let kicking_distance = if enemy.unit.move_class.is_infantry { 0 } else { 1 };
                let can_kick = contact.distance == kicking_distance && levels_apart <= 1;
                // The unit's present heat is ignored, since it will soon cool and that is no reason to leave the fight.
                let gunfire = proposed.expected_damage(situation, enemy, contact, unit.heat.into());
                let total = if can_kick { gunfire + kick } else { gunfire };
                total > damage
            })
        };
        // A plain search is for a doctrine that looks at a sample of its places.
        let stride = if reach.ground() == Ground::Plain {
            reach.places().len().div_ceil(PLACES_SAMPLED)
        } else {
            1
        };
        for (index, place) in reach.places().iter().enumerate().step_by(stride) {
            if !targets
                .iter()
                .any(|&(hex, furthest)| hex.distance(place.pose.position.hex) <= furthest)
            {
                continue;
            }
            let contacts = self.contacts(place.pose);
            let has_target = contacts
                .iter()
                .any(|contact| contact.outgoing.is_some() || contact.distance <= 1);
            if !has_target || !deals_more(&ProposedMove::upper_bound(situation, place, &contacts)) {
                continue;
            }
            let mut found = false;
            reach.moves_to(index, options, |candidate| {
                let is_safe = candidate.harm.completion_chance >= SAFE_COMPLETION_CHANCE || unit.pose.prone;
                if !found && is_safe {
                    found = deals_more(&ProposedMove::of(situation, candidate, &contacts));
                }
            });
            if found {
                return true;
            }
        }
        false
    }
}
