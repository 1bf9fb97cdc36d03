//! Where a hit lands, and how many critical hits it makes.

use crate::board::Bearing;
use crate::dice::Dice;
use crate::unit::Location::{self, *};

/// The side of a Mek that an attack comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Front,
    Left,
    Right,
    Rear,
}

impl Aspect {
    pub const ALL: [Self; 4] = [Self::Front, Self::Left, Self::Right, Self::Rear];

    /// From the attacker's bearing as the target sees it. A boundary goes to the side nearer the front.
    pub fn from(bearing: Bearing) -> Self {
        match bearing.degrees() {
            -90..=90 => Self::Front,
            91..=150 => Self::Right,
            -150..=-91 => Self::Left,
            _ => Self::Rear,
        }
    }

    /// The hexsides that a falling Mek turns, and the side that it lands on, for each face of a die.
    pub const FALLS: [(i16, Self); 6] =
        [(0, Self::Front), (1, Self::Right), (2, Self::Right), (3, Self::Rear), (-2, Self::Left), (-1, Self::Left)];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitTable {
    Normal,
    Punch,
    Kick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    pub location: Location,
    pub rear: bool,
    /// It may make critical hits even if the armour holds.
    pub pierces: bool,
}

impl Hit {
    pub fn on(location: Location) -> Self {
        Self { location, rear: false, pierces: false }
    }
}

/// The normal table, for a 2d6 roll.
pub fn normal_hit(aspect: Aspect, roll: i16) -> Hit {
    const FRONT: [Location; 11] = [
        CenterTorso,
        RightArm,
        RightArm,
        RightLeg,
        RightTorso,
        CenterTorso,
        LeftTorso,
        LeftLeg,
        LeftArm,
        LeftArm,
        Head,
    ];
    const LEFT: [Location; 11] =
        [LeftTorso, LeftLeg, LeftArm, LeftArm, LeftLeg, LeftTorso, CenterTorso, RightTorso, RightArm, RightLeg, Head];
    let column = (roll.clamp(2, 12) - 2) as usize;
    let location = match aspect {
        Aspect::Front | Aspect::Rear => FRONT[column],
        Aspect::Left => LEFT[column],
        Aspect::Right => mirrored(LEFT[column]),
    };
    Hit { location, rear: aspect == Aspect::Rear, pierces: roll == 2 }
}

impl HitTable {
    pub fn roll(self, aspect: Aspect, quad: bool, dice: &mut Dice) -> Hit {
        if self == Self::Normal {
            return normal_hit(aspect, dice.two_d6());
        }
        let from_side = matches!(aspect, Aspect::Left | Aspect::Right);
        let row = match (self == Self::Punch, from_side, quad) {
            (true, false, true) if aspect == Aspect::Rear => {
                [LeftLeg, LeftTorso, CenterTorso, RightTorso, RightLeg, Head]
            }
            (true, false, _) => [LeftArm, LeftTorso, CenterTorso, RightTorso, RightArm, Head],
            (true, true, _) => [LeftTorso, LeftTorso, CenterTorso, LeftArm, if quad { LeftLeg } else { LeftArm }, Head],
            (false, false, true) if aspect == Aspect::Front => {
                [RightArm, RightArm, RightArm, LeftArm, LeftArm, LeftArm]
            }
            (false, false, _) => [RightLeg, RightLeg, RightLeg, LeftLeg, LeftLeg, LeftLeg],
            (false, true, true) => [LeftArm, LeftArm, LeftArm, LeftLeg, LeftLeg, LeftLeg],
            (false, true, false) => [LeftLeg; 6],
        };
        let location = row[dice.below(6)];
        let location = if aspect == Aspect::Right { mirrored(location) } else { location };
        Hit { location, rear: aspect == Aspect::Rear, pierces: false }
    }
}

fn mirrored(location: Location) -> Location {
    match location {
        LeftTorso => RightTorso,
        RightTorso => LeftTorso,
        LeftArm => RightArm,
        RightArm => LeftArm,
        LeftLeg => RightLeg,
        RightLeg => LeftLeg,
        other => other,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Criticals {
    Hits(u8),
    BlownOff,
}

pub fn criticals(location: Location, roll: i16) -> Criticals {
    match roll {
        ..=7 => Criticals::Hits(0),
        8..=9 => Criticals::Hits(1),
        10..=11 => Criticals::Hits(2),
        _ if location.is_torso() => Criticals::Hits(3),
        _ => Criticals::BlownOff,
    }
}

/// A hit on a submerged location floods it on this roll.
pub const FLOODS_ON: i16 = 10;
pub const WOUNDS_FROM_EXPLOSION: u8 = 2;
/// This much damage in one phase calls for a piloting roll.
pub const STAGGERING_DAMAGE: u16 = 20;
/// The damage of falls, rammings and missile racks lands in groups of this size.
pub const DAMAGE_GROUP: u16 = 5;

/// The roll for a pilot with this many hits to stay awake, or to wake.
pub fn consciousness_target(wounds: u8) -> i16 {
    [2, 3, 5, 7, 10, 11, 13][usize::from(wounds.min(6))]
}
