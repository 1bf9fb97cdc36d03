//! The parts of a unit that take damage, and the critical slots within them.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Location {
    Head,
    CenterTorso,
    LeftTorso,
    RightTorso,
    /// On a quad, this is the left front leg.
    LeftArm,
    RightArm,
    LeftLeg,
    RightLeg,
    Front,
    Left,
    Right,
    Rear,
    Turret,
    /// Only a vehicle with two turrets has this one.
    FrontTurret,
    Rotor,
    Nose,
    LeftWing,
    RightWing,
    Aft,
    Torso,
    Legs,
    MainGun,
    /// One suit of a battle armour squad.
    Suit1,
    Suit2,
    Suit3,
    Suit4,
    Suit5,
    Suit6,
    /// This holds what has no facing: a vehicle's ammunition, a squad's weapons, or a platoon's soldiers.
    Body,
}

use Location::*;

impl Location {
    /// The most locations that one unit has.
    pub const MAX_PER_UNIT: usize = 8;
    pub const MEK: [Self; 8] = [
        Head,
        CenterTorso,
        LeftTorso,
        RightTorso,
        LeftArm,
        RightArm,
        LeftLeg,
        RightLeg,
    ];
    pub const SUITS: [Self; 6] = [Suit1, Suit2, Suit3, Suit4, Suit5, Suit6];
    pub const ARMS: [Self; 2] = [LeftArm, RightArm];

    /// Its position in the arrays that hold a figure for each location.
    /// Locations that share one never occur on the same kind of unit.
    pub fn index(self) -> usize {
        match self {
            Head | Front | Nose | Suit1 => 0,
            CenterTorso | Left | LeftWing | Torso | Suit2 => 1,
            LeftTorso | Right | RightWing | MainGun | Suit3 => 2,
            RightTorso | Rear | Aft | Legs | Suit4 => 3,
            LeftArm | Turret | Suit5 => 4,
            RightArm | Rotor | Suit6 => 5,
            LeftLeg | FrontTurret => 6,
            RightLeg | Body => 7,
        }
    }

    /// Where a Mek's damage goes when this location is gone.
    pub fn transfers_to(self) -> Option<Self> {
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

    pub fn is_turret(self) -> bool {
        matches!(self, Turret | FrontTurret)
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
            FrontTurret => "front turret",
            Rotor => "rotor",
            Suit1 => "first suit",
            Suit2 => "second suit",
            Suit3 => "third suit",
            Suit4 => "fourth suit",
            Suit5 => "fifth suit",
            Suit6 => "sixth suit",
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
        self.0 & (1 << location.index()) != 0
    }

    pub fn insert(&mut self, location: Location) {
        self.0 |= 1 << location.index();
    }

    pub fn remove(&mut self, location: Location) {
        self.0 &= !(1 << location.index());
    }
}

/// A Mek has this many slot numbers to each location, of which it uses 6 or 12.
const NUMBERS_PER_LOCATION: u8 = 16;

/// What one critical hit strikes. A Mek numbers its slots by location, and other kinds number their parts in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Slot(pub(crate) u8);

impl Slot {
    pub(super) const MAX: u8 = 128;

    /// `number` counts from 0 in the location.
    pub fn in_mek(location: Location, number: u8) -> Self {
        Self(NUMBERS_PER_LOCATION * location.index() as u8 + number % NUMBERS_PER_LOCATION)
    }

    pub fn mek_location(self) -> Location {
        Location::MEK[usize::from(self.0 % Self::MAX / NUMBERS_PER_LOCATION)]
    }
}

/// A set of a unit's slots, with a bit for each, so that one operation tells whether a part is hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u16; Location::MAX_PER_UNIT]", into = "[u16; Location::MAX_PER_UNIT]")]
pub struct SlotSet(u128);

impl SlotSet {
    /// Every slot of one of a Mek's locations.
    pub fn all_in(location: Location) -> Self {
        Self(u128::from(u16::MAX) << Slot::in_mek(location, 0).0)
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

    /// The slots of this set that lie in one of a Mek's locations.
    pub fn within(self, location: Location) -> Self {
        self & Self::all_in(location)
    }

    pub fn iter(self) -> impl Iterator<Item = Slot> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            if rest == 0 {
                return None;
            }
            let bit = rest.trailing_zeros();
            // This clears the lowest bit that is set.
            rest &= rest - 1;
            Some(Slot(bit as u8))
        })
    }
}

impl From<Slot> for SlotSet {
    fn from(slot: Slot) -> Self {
        Self(1 << (slot.0 % Slot::MAX))
    }
}

impl From<[u16; Location::MAX_PER_UNIT]> for SlotSet {
    fn from(words: [u16; Location::MAX_PER_UNIT]) -> Self {
        Self(words.iter().rev().fold(0, |bits, &word| bits << 16 | u128::from(word)))
    }
}

impl From<SlotSet> for [u16; Location::MAX_PER_UNIT] {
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
