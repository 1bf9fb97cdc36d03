//! A design as files and saves state it: figures, and equipment by name.

mod construction;
mod engine;
mod frame;
mod gear;
mod make;
mod outfit;
mod structure;
mod suit_mounts;

use std::fmt;
use std::iter::Sum;

use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

use super::Location::{self, *};
use crate::money::with_separators;

pub use construction::{Construction, RulesLevel, VerbatimEntry};
pub use frame::{
    Conversion, FighterFrame, Frame, MekFrame, Platoon, ProtoBuild, SecondaryWeapon, Squad, SuitMp, SuitWeight,
    Training, VehicleFrame,
};
pub use gear::{Gear, Marks};
pub use make::{ArmorType, Cockpit, Engine, Gyro, Legs, Motive, StructureType};
pub use suit_mounts::{Carrier, SuitMount};

/// The entry in [`Blueprint::special`] for laser heat sinks, which Muster plays as double heat sinks.
pub const LASER_SINKS: &str = "Laser heat sinks (played as double)";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blueprint {
    pub chassis: String,
    pub model: String,
    pub tech: Tech,
    pub year: u16,
    pub tons: Tons,
    /// This is cruising MP for a vehicle, and safe thrust for a fighter.
    pub walk: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub jump: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub armor: ArmorType,
    /// Whose armour it is, on a unit of mixed technology.
    #[serde(default, skip_serializing_if = "is_default")]
    pub armor_tech: Option<Tech>,
    pub frame: Frame,
    /// Ways of building that Muster does not play and that no other field records, such as patchwork armour.
    #[serde(default, skip_serializing_if = "is_default")]
    pub special: Vec<String>,
    pub sections: Vec<Section>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub authorship: Authorship,
    /// A built-in design has none, and nor has one from a save of format 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub construction: Option<Construction>,
}

/// Where a design came from, which tells an export whether MegaMek has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Authorship {
    /// It is one of Muster's own.
    BuiltIn,
    /// It is of the set that comes with MegaMek.
    Published,
    #[default]
    Custom,
    /// It is published or custom. A save of format 1 did not say which.
    Unrecorded,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
    pub location: Location,
    #[serde(default)]
    pub armor: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rear: u16,
    /// A Mek has an entry for each slot, and the rest one for each item. A squad lists what each suit carries.
    #[serde(default)]
    pub gear: Vec<Gear>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tech {
    InnerSphere,
    Clan,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tons(pub f64);

impl Tons {
    /// Drops any fraction, which a Mek never has.
    pub fn whole(self) -> u16 {
        self.0 as u16
    }

    /// Gives it to the kilogram, with no noughts at the end: "40.5".
    pub fn exact(self) -> String {
        let text = format!("{:.3}", self.0);
        match text.trim_end_matches('0').trim_end_matches('.') {
            "-0" => "0".into(),
            trimmed => trimmed.into(),
        }
    }
}

impl Sum for Tons {
    fn sum<I: Iterator<Item = Self>>(weights: I) -> Self {
        Self(weights.fold(0.0, |sum, tons| sum + tons.0))
    }
}

impl fmt::Display for Tons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&with_separators(self.0.round() as i64))
    }
}

/// How a unit gets about, which settles what ground costs it and where it may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, enum_map::Enum)]
pub enum Motion {
    Mek,
    ProtoMek,
    Tracked,
    Wheeled,
    Hover,
    Vtol,
    /// This covers battle armour, and foot, jump and motorised soldiers.
    Foot,
    Aerodyne,
}

impl From<Motive> for Motion {
    fn from(motive: Motive) -> Self {
        match motive {
            Motive::Tracked => Self::Tracked,
            Motive::Wheeled => Self::Wheeled,
            Motive::Hover | Motive::Wige | Motive::Naval | Motive::Hydrofoil | Motive::Submarine => Self::Hover,
            Motive::Vtol => Self::Vtol,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumCount, VariantArray)]
pub enum UnitKind {
    Mek,
    Vehicle,
    Fighter,
    ProtoMek,
    BattleArmor,
    Infantry,
    NonCombatant,
}

impl UnitKind {
    pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.first_chunk().unwrap();

    /// Whether the referee plays this kind's rules.
    pub fn fights(self) -> bool {
        self != Self::NonCombatant
    }

    pub fn is_infantry(self) -> bool {
        matches!(self, Self::BattleArmor | Self::Infantry)
    }

    /// The name is as it reads in the middle of a sentence.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Mek => "Mek",
            Self::Vehicle => "vehicle",
            Self::Fighter => "fighter",
            Self::ProtoMek => "ProtoMek",
            Self::BattleArmor => "battle armour squad",
            Self::Infantry => "infantry platoon",
            Self::NonCombatant => "non-combatant",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HeatSinks {
    pub count: u8,
    /// Each sheds this much heat in a round.
    pub heat_per_sink: u8,
}

impl Blueprint {
    pub fn name(&self) -> String {
        format!("{} {}", self.chassis, self.model).trim_end().to_owned()
    }

    pub fn kind(&self) -> UnitKind {
        match self.frame {
            Frame::Mek(_) => UnitKind::Mek,
            Frame::Vehicle(vehicle) if vehicle.motive.is_naval() => UnitKind::NonCombatant,
            Frame::Vehicle(_) => UnitKind::Vehicle,
            Frame::Fighter(_) => UnitKind::Fighter,
            Frame::ProtoMek(_) => UnitKind::ProtoMek,
            Frame::BattleArmor(_) => UnitKind::BattleArmor,
            Frame::Infantry(_) => UnitKind::Infantry,
            Frame::NonCombatant { .. } | Frame::Placeholder => UnitKind::NonCombatant,
        }
    }

    pub fn mek(&self) -> Option<&MekFrame> {
        match &self.frame {
            Frame::Mek(mek) => Some(mek),
            _ => None,
        }
    }

    pub fn platoon(&self) -> Option<&Platoon> {
        match &self.frame {
            Frame::Infantry(platoon) => Some(platoon),
            _ => None,
        }
    }

    pub fn motion(&self) -> Motion {
        match &self.frame {
            Frame::Mek(_) => Motion::Mek,
            Frame::ProtoMek(_) => Motion::ProtoMek,
            Frame::Vehicle(VehicleFrame { motive, .. })
            | Frame::Infantry(Platoon {
                mounted: Some(motive), ..
            }) => (*motive).into(),
            Frame::Fighter(_) => Motion::Aerodyne,
            Frame::BattleArmor(_) | Frame::Infantry(_) | Frame::NonCombatant { .. } | Frame::Placeholder => {
                Motion::Foot
            }
        }
    }

    pub fn engine(&self) -> Engine {
        match self.frame {
            Frame::Mek(MekFrame { engine, .. })
            | Frame::Vehicle(VehicleFrame { engine, .. })
            | Frame::Fighter(FighterFrame { engine, .. }) => engine,
            _ => Engine::Fusion,
        }
    }

    /// Gives `None` for a unit that does not track heat.
    pub fn heat_sinks(&self) -> Option<HeatSinks> {
        let sinks = |count, are_double| HeatSinks {
            count,
            heat_per_sink: if are_double { 2 } else { 1 },
        };
        match self.frame {
            Frame::Mek(mek) => Some(sinks(mek.heat_sinks, mek.double_sinks)),
            Frame::Fighter(fighter) if !fighter.conventional => Some(sinks(fighter.heat_sinks, fighter.double_sinks)),
            _ => None,
        }
    }

    /// Whether it can make leg and swarm attacks.
    pub fn is_anti_mek(&self) -> bool {
        match &self.frame {
            Frame::BattleArmor(squad) => squad.anti_mek,
            Frame::Infantry(platoon) => platoon.anti_mek && platoon.mounted.is_none(),
            _ => false,
        }
    }

    /// Lists the locations that have armour or structure. For a squad those are its suits, and not its one section.
    pub fn locations(&self) -> impl Iterator<Item = Location> {
        let (sections, suits) = match self.frame {
            Frame::BattleArmor(squad) => (&[][..], squad.troopers.into()),
            _ => (&self.sections[..], 0),
        };
        let of_sections = sections.iter().map(|section| section.location);
        of_sections.chain(Location::SUITS.into_iter().take(suits))
    }

    pub fn section(&self, location: Location) -> Option<&Section> {
        self.sections.iter().find(|section| section.location == location)
    }

    /// Lists every entry of its sections, with the location.
    pub fn gear(&self) -> impl Iterator<Item = (Location, &Gear)> {
        self.sections
            .iter()
            .flat_map(|section| section.gear.iter().map(|gear| (section.location, gear)))
    }

    pub fn is_quad(&self) -> bool {
        self.mek().is_some_and(|mek| mek.legs == Legs::Quad)
    }

    /// A biped OmniMek's arm with a PPC, an autocannon or a gauss rifle has neither a lower arm actuator nor a hand.
    pub fn may_have_lower_arm(&self, arm: &Section) -> bool {
        let is_omni_biped = self.mek().is_some_and(|mek| mek.omni && mek.legs == Legs::Biped);
        !is_omni_biped || !arm.gear.iter().any(Gear::is_big_gun)
    }

    pub fn legs(&self) -> &'static [Location] {
        if self.is_quad() {
            &[LeftArm, RightArm, LeftLeg, RightLeg]
        } else {
            &[LeftLeg, RightLeg]
        }
    }

    pub fn is_leg(&self, location: Location) -> bool {
        self.legs().contains(&location)
    }

    /// The slots in one of a Mek's locations. A quad's front legs have no more than its others.
    pub fn slot_count(&self, location: Location) -> u8 {
        if self.is_leg(location) {
            LeftLeg.slot_count()
        } else {
            location.slot_count()
        }
    }

    pub fn location_name(&self, location: Location) -> &'static str {
        match location {
            LeftArm if self.is_quad() => "left front leg",
            RightArm if self.is_quad() => "right front leg",
            LeftLeg if self.is_quad() => "left rear leg",
            RightLeg if self.is_quad() => "right rear leg",
            _ => location.name(),
        }
    }

    /// The locations that this kind of unit may have.
    pub(super) fn possible_locations(&self) -> &'static [Location] {
        match self.frame {
            Frame::Mek(_) => &Location::MEK,
            Frame::Vehicle(_) => &[Front, Left, Right, Rear, Turret, FrontTurret, Rotor, Body],
            Frame::Fighter(_) => &[Nose, LeftWing, RightWing, Aft, Body],
            Frame::ProtoMek(_) => &[Head, Torso, LeftArm, RightArm, Location::Legs, MainGun],
            _ => &[Body],
        }
    }
}
