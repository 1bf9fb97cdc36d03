//! The parts of a unit that take damage, and the critical slots within them.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Location {
    Head,
    CenterTorso,
    LeftTorso,
    RightTorso,
    /// On a quad, the left front leg.
    LeftArm,
    RightArm,
    LeftLeg,
    RightLeg,
    Front,
    Left,
    Right,
    Rear,
    Turret,
    Nose,
    LeftWing,
    RightWing,
    Aft,
    Torso,
    Legs,
    MainGun,
    /// Holds what has no facing: a vehicle's ammunition, or a squad's suits and weapons.
    Body,
}

use Location::*;

impl Location {
    /// The most locations that one unit has.
    pub const MOST: usize = 8;
    pub const MEK: [Self; 8] = [Head, CenterTorso, LeftTorso, RightTorso, LeftArm, RightArm, LeftLeg, RightLeg];
    pub const ARMS: [Self; 2] = [LeftArm, RightArm];

    /// The place in a unit's arrays. Locations that share one never occur on the same kind of unit.
    pub fn index(self) -> usize {
        match self {
            Head | Front | Nose => 0,
            CenterTorso | Left | LeftWing | Torso => 1,
            LeftTorso | Right | RightWing | MainGun => 2,
            RightTorso | Rear | Aft | Legs => 3,
            LeftArm | Turret => 4,
            RightArm => 5,
            LeftLeg => 6,
            RightLeg | Body => 7,
        }
    }

    /// Where a Mek's damage goes when this location is gone.
    pub fn inward(self) -> Option<Self> {
        match self {
            LeftArm | LeftLeg => Some(LeftTorso),
            RightArm | RightLeg => Some(RightTorso),
            LeftTorso | RightTorso => Some(CenterTorso),
            _ => None,
        }
    }

    /// The arm that goes with this side torso.
    pub fn attached_arm(self) -> Option<Self> {
        match self {
            LeftTorso => Some(LeftArm),
            RightTorso => Some(RightArm),
            _ => None,
        }
    }

    pub fn is_torso(self) -> bool {
        matches!(self, CenterTorso | LeftTorso | RightTorso)
    }

    pub fn is_arm(self) -> bool {
        matches!(self, LeftArm | RightArm)
    }

    /// Whether a Mek is out of action without it.
    pub fn is_vital(self) -> bool {
        matches!(self, Head | CenterTorso)
    }

    pub fn slot_count(self) -> u8 {
        if self.is_torso() || self.is_arm() { 12 } else { 6 }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Head => "head",
            CenterTorso => "centre torso",
            LeftTorso => "left torso",
            RightTorso => "right torso",
            LeftArm => "left arm",
            RightArm => "right arm",
            LeftLeg => "left leg",
            RightLeg => "right leg",
            Front => "front",
            Left => "left side",
            Right => "right side",
            Rear => "rear",
            Turret => "turret",
            Nose => "nose",
            LeftWing => "left wing",
            RightWing => "right wing",
            Aft => "aft",
            Torso => "torso",
            Legs => "legs",
            MainGun => "main gun",
            Body => "body",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LocationSet(u8);

impl LocationSet {
    pub fn contains(self, location: Location) -> bool {
        self.0 >> location.index() & 1 == 1
    }

    pub fn insert(&mut self, location: Location) {
        self.0 |= 1 << location.index();
    }

    pub fn remove(&mut self, location: Location) {
        self.0 &= !(1 << location.index());
    }
}

/// One critical slot of a Mek, counted from 0 in its location.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    pub location: Location,
    pub number: u8,
}

/// Any of a Mek's slots, 16 bits to a location, so that "is this part hit?" is one operation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u16; Location::MOST]", into = "[u16; Location::MOST]")]
pub struct SlotSet(u128);

impl SlotSet {
    pub fn all_in(location: Location) -> Self {
        Self(0xffff << (16 * location.index()))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn count(self) -> u8 {
        self.0.count_ones() as u8
    }

    pub fn overlaps(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn within(self, location: Location) -> Self {
        self & Self::all_in(location)
    }

    pub fn iter(self) -> impl Iterator<Item = Slot> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let bit = (rest != 0).then(|| rest.trailing_zeros())?;
            rest &= rest - 1;
            Some(Slot { location: Location::MEK[bit as usize / 16], number: bit as u8 % 16 })
        })
    }
}

impl From<Slot> for SlotSet {
    fn from(slot: Slot) -> Self {
        Self(1 << (16 * slot.location.index() + usize::from(slot.number % 16)))
    }
}

impl From<[u16; Location::MOST]> for SlotSet {
    fn from(words: [u16; Location::MOST]) -> Self {
        Self(words.iter().rev().fold(0, |bits, &word| bits << 16 | u128::from(word)))
    }
}

impl From<SlotSet> for [u16; Location::MOST] {
    fn from(slots: SlotSet) -> Self {
        std::array::from_fn(|index| (slots.0 >> (16 * index)) as u16)
    }
}

impl BitAnd for SlotSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for SlotSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for SlotSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Not for SlotSet {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}
