//! A move as a doctrine weighs it: how it leaves the unit placed, and how that place stands to each enemy.

use arrayvec::ArrayVec;

use super::brawl;
use super::firepower::Angle;
use super::harm::Harm;
use super::reach::{Candidate, Means, Place, Reach};
use super::situation::{Foe, MOST_FOES, Situation};
use crate::battle::{Gait, Pose, Stride, aim, heat};
use crate::board::{Bearing, Board, Facing};

/// How a place stands to a foe.
#[derive(Clone, Copy)]
pub struct Contact {
    pub distance: i16,
    /// From the place to the foe.
    pub bearing: Bearing,
    /// From the foe's facing to the place.
    pub their_angle: Angle,
    /// What the ground adds to a shot at the foe, and to one from it; `None` if there is no shot.
    pub outgoing: Option<i16>,
    pub incoming: Option<i16>,
}

impl Contact {
    /// Sight is traced only within `range`. A fight under water is left out: it is rare, and no place to seek.
    pub fn between(board: &Board, pose: Pose, foe: Pose, range: i16) -> Self {
        let is_dry = !pose.is_submerged(board) && !foe.is_submerged(board);
        Self::along(pose, foe, if is_dry { range } else { -1 }, || {
            board.sight_both_ways(foe.stature(), pose.stature())
        })
    }

    #[inline(always)]
    fn along(pose: Pose, foe: Pose, range: i16, views: impl FnOnce() -> [Option<crate::board::Sight>; 2]) -> Self {
        let (distance, bearing) = pose.position.hex.distance_and_bearing(foe.position.hex);
        let [incoming, outgoing] = if distance <= range { views() } else { [None; 2] };
        let modifier = |sight| aim::sight_terms(sight).total();
        let their_angle = Angle::of(bearing.reversed(), foe.position.facing);
        Self {
            distance,
            bearing,
            their_angle,
            outgoing: outgoing.map(modifier),
            incoming: incoming.map(modifier),
        }
    }
}

/// One move, or a bound on all the moves to one place: the best of each of them at once.
pub struct Prospect<'a> {
    pub pose: Pose,
    /// `None` for a bound, which faces every way.
    pub end: Option<&'a Stride>,
    pub harm: Harm,
    /// One for each foe.
    pub contacts: &'a [Contact],
    /// The unit's part of its target numbers, and the heat of the move and what that leaves for guns.
    pub number: i16,
    pub move_heat: u8,
    pub heat_budget: f32,
    /// What the move adds to a shot at the unit from the next hex, and from further.
    evasion: [i16; 2],
    is_troops: bool,
}

impl<'a> Prospect<'a> {
    #[inline(always)]
    fn new(situation: &Situation, pose: Pose, contacts: &'a [Contact]) -> Self {
        let move_heat = heat::for_moving(situation.unit, pose.gait, pose.hexes);
        Self {
            pose,
            end: None,
            harm: Harm::NONE,
            contacts,
            number: situation.steady_numbers[usize::from(pose.prone)] + aim::own_move_modifier(situation.unit, pose),
            move_heat,
            heat_budget: situation.heat_budget - f32::from(move_heat),
            evasion: [1, 2].map(|distance| aim::target_terms(situation.unit, pose, distance).total()),
            is_troops: situation.unit.going.troops,
        }
    }

    pub fn facing(&self) -> Option<Facing> {
        self.end.map(|_| self.pose.position.facing)
    }

    /// To a foe. Troops face every way at once.
    #[inline(always)]
    pub fn angle(&self, contact: &Contact) -> Angle {
        match self.facing() {
            _ if self.is_troops => Angle::AHEAD,
            Some(facing) => Angle::of(contact.bearing, facing),
            None => Angle::BEST,
        }
    }

    #[inline(always)]
    pub fn evasion(&self, distance: i16) -> i16 {
        self.evasion[usize::from(distance > 1)]
    }

    /// The target number for a shot at a foe that stays as it is, before the weapon's own terms. `None` if there is no
    /// shot.
    #[inline(always)]
    pub fn number_against(&self, foe: &Foe, contact: &Contact) -> Option<i16> {
        if self.pose.gait == Gait::Sprint {
            return None;
        }
        Some(self.number + contact.outgoing? + foe.evasion[usize::from(contact.distance > 1)])
    }

    /// The damage that the unit can expect to deal to a foe that stays as it is.
    #[inline(always)]
    pub fn dealt(&self, situation: &Situation, foe: &Foe, contact: &Contact, extra_heat: f32) -> f32 {
        let Some(number) = self.number_against(foe, contact) else {
            return 0.0;
        };
        situation.own.firepower.expected(
            (self.pose.prone, self.angle(contact)),
            contact.distance,
            number,
            self.heat_budget + extra_heat,
        )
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
        let board = situation.view.board();
        let watch = |foe: &Foe| {
            let theirs = foe.unit.pose;
            let range = foe
                .dossier
                .firepower
                .range()
                .max(situation.own.firepower.range())
                .max(1)
                + foe.speed;
            (
                theirs,
                if theirs.is_submerged(board) { -1 } else { range },
                board.vantage(theirs.stature()),
            )
        };
        let watchers: ArrayVec<_, MOST_FOES> = situation.foes.iter().map(watch).collect();
        self.foes = watchers.len();
        self.contacts.clear();
        for &Place { pose, .. } in reach.places() {
            let (target, is_submerged) = (board.sought(pose.stature()), pose.is_submerged(board));
            self.contacts.extend(watchers.iter().map(|(theirs, range, vantage)| {
                Contact::along(pose, *theirs, if is_submerged { -1 } else { *range }, || {
                    vantage.both_ways(target)
                })
            }));
        }
    }

    #[inline(always)]
    fn contacts(&self, place: usize) -> &[Contact] {
        &self.contacts[place * self.foes..][..self.foes]
    }

    #[inline(always)]
    pub fn of_move<'a>(&'a self, situation: &Situation, candidate: &'a Candidate) -> Prospect<'a> {
        Prospect {
            end: Some(&candidate.end),
            harm: candidate.harm,
            ..Prospect::new(situation, candidate.pose, self.contacts(candidate.place))
        }
    }

    #[inline(always)]
    pub fn bound(&self, situation: &Situation, index: usize, place: &Place) -> Prospect<'_> {
        // A sprint aims no better and is no cooler than a run, which may fire besides.
        let gait = if place.pose.gait == Gait::Sprint {
            Gait::Run
        } else {
            place.pose.gait
        };
        let mut bound = Prospect::new(situation, Pose { gait, ..place.pose }, self.contacts(index));
        if gait != Gait::Jump && place.can_be_jumped_to() {
            bound.evasion = bound.evasion.map(|modifier| modifier + 1);
        }
        bound
    }

    /// Whether a reasonably safe move could deal more than this to the enemy where it now stands, kicks included.
    pub fn offers_more_than(&self, damage: f32, situation: &Situation, reach: &Reach, means: &Means) -> bool {
        let unit = situation.unit;
        let kick = if unit.going.is_mek() {
            brawl::kick_beside_an_enemy(unit)
        } else {
            0.0
        };
        let does = |prospect: &Prospect| {
            situation.foes.iter().zip(prospect.contacts).any(|(foe, contact)| {
                let level = prospect.pose.position.level - foe.unit.pose.position.level;
                let in_reach = contact.distance == i16::from(!foe.unit.going.troops) && level.abs() <= 1;
                // Heat passes, so a hot Mek is no further from the fight than a cool one.
                prospect.dealt(situation, foe, contact, unit.heat.into()) + if in_reach { kick } else { 0.0 } > damage
            })
        };
        let is_in_view = |index: usize| {
            self.contacts(index)
                .iter()
                .any(|it| it.outgoing.is_some() || it.distance <= 1)
        };
        let places = reach
            .places()
            .iter()
            .enumerate()
            .filter(|&(index, _)| is_in_view(index));
        places
            .filter(|&(index, place)| does(&self.bound(situation, index, place)))
            .any(|(index, _)| {
                let mut found = false;
                reach.moves_to(index, means, |candidate| {
                    found = found
                        || (candidate.harm.through >= 0.75 || unit.pose.prone)
                            && does(&self.of_move(situation, candidate));
                });
                found
            })
    }
}
