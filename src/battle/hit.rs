//! What a roll on a hit location table gives, for any kind of unit.

use enum_map::Enum;
use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

use super::Combatant;
use crate::board::Bearing;
use crate::dice::HIGHEST_ROLL;
use crate::unit::{DamageClass, Location, UnitKind};

/// The side of a unit that an attack comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Enum, EnumCount, VariantArray)]
pub enum AttackSide {
    Front,
    Left,
    Right,
    Rear,
}

impl AttackSide {
    pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.first_chunk().unwrap();

    /// The hexsides that a falling Mek turns, and the side that it lands on, for each face of a die.
    pub const FALLS: [(i16, Self); 6] = [
        (0, Self::Front),
        (1, Self::Right),
        (2, Self::Right),
        (3, Self::Rear),
        (-2, Self::Left),
        (-1, Self::Left),
    ];

    /// `bearing` is the attacker's, as the target sees it. A boundary goes to the side nearer the front.
    #[inline]
    pub fn of(target: &Combatant, bearing: Bearing) -> Self {
        let front_reaches = match target.design.kind() {
            UnitKind::Vehicle | UnitKind::Fighter => 30,
            _ => 90,
        };
        match bearing.degrees() {
            degrees if degrees.abs() <= front_reaches => Self::Front,
            0..=150 => Self::Right,
            -150..0 => Self::Left,
            _ => Self::Rear,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    pub location: Location,
    pub rear: bool,
    /// It may make critical hits even if the armour holds.
    pub through_armor_critical: bool,
    /// A munition makes one more roll for critical hits if the armour holds, with this modifier.
    pub piercing: Option<i16>,
    /// It is `None` if special armour makes no difference to the hit.
    pub class: Option<DamageClass>,
    /// It calls for a roll for motive damage, as from this side.
    pub motive_roll_side: Option<AttackSide>,
    /// What a critical hit would strike, if the target is a fighter.
    pub fighter_critical: Option<FighterCritical>,
}

impl Hit {
    pub fn on(location: Location) -> Self {
        Self {
            location,
            rear: false,
            through_armor_critical: false,
            piercing: None,
            class: Some(DamageClass::Physical),
            motive_roll_side: None,
            fighter_critical: None,
        }
    }
}

/// What a critical hit on a fighter would strike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FighterCritical {
    Weapon,
    Sensors,
    HeatSink,
    Avionics,
    Control,
    FireControl,
    Pilot,
    Engine,
    Fuel,
    /// Landing gear or a bomb rack, neither of which a battle uses.
    Nothing,
}

/// The place of a 2d6 roll in a table's row, which starts at 2.
pub(super) fn column(roll: i16) -> usize {
    (roll.clamp(2, HIGHEST_ROLL) - 2) as usize
}
