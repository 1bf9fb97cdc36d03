//! A design as files and saves state it: figures, and equipment by name.

use std::fmt;
use std::iter::Sum;

use serde::{Deserialize, Serialize};

use super::Location::{self, *};
use crate::money::{CBills, with_separators};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blueprint {
    pub chassis: String,
    pub model: String,
    pub tech: Tech,
    pub year: u16,
    pub tons: Tons,
    /// Cruising MP for a vehicle, and safe thrust for a fighter.
    pub walk: u8,
    /// With all its jets whole.
    #[serde(default, skip_serializing_if = "is_default")]
    pub jump: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub armor: ArmorType,
    pub frame: Frame,
    /// Ways of building that Muster does not play, such as hardened armour.
    #[serde(default, skip_serializing_if = "is_default")]
    pub special: Vec<String>,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
    pub location: Location,
    #[serde(default)]
    pub armor: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rear: u16,
    /// For a Mek one name for each slot, "" if it is empty; for the rest one name for each item.
    /// A name ends in " (R)" if the weapon faces the rear. A squad lists what each of its suits carries.
    #[serde(default)]
    pub gear: Vec<String>,
}

impl Section {
    pub const REAR_MARK: &str = " (R)";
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
    /// Whole tons, as the rules for Meks count them.
    pub fn whole(self) -> u16 {
        self.0 as u16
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ArmorType {
    #[default]
    Standard,
    FerroFibrous,
    LightFerro,
    HeavyFerro,
    Primitive,
    Industrial,
    HeavyIndustrial,
    Commercial,
    Stealth,
    Hardened,
    FerroLamellor,
    Reactive,
    Reflective,
    BallisticReinforced,
    HeatDissipating,
    /// This and the rest are for battle armour.
    Advanced,
    PrototypeStealth,
    BasicStealth,
    StandardStealth,
    ImprovedStealth,
    Mimetic,
    FireResistant,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum StructureType {
    #[default]
    Standard,
    EndoSteel,
    EndoComposite,
    Composite,
    Reinforced,
    Industrial,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cockpit {
    #[default]
    Standard,
    Small,
    Torso,
    Primitive,
    /// With no more than basic fire control.
    Industrial,
    PrimitiveIndustrial,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gyro {
    #[default]
    Standard,
    Xl,
    Compact,
    HeavyDuty,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Engine {
    #[default]
    Fusion,
    Compact,
    Light,
    Xl,
    Xxl,
    Combustion,
    FuelCell,
    Fission,
}

impl Engine {
    pub fn burns_fuel(self) -> bool {
        matches!(self, Self::Combustion | Self::FuelCell)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Legs {
    #[default]
    Biped,
    Quad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motive {
    Tracked,
    Wheeled,
    Hover,
    Vtol,
}

/// How a unit gets about, which settles what ground costs it and where it may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motion {
    Mek,
    ProtoMek,
    Tracked,
    Wheeled,
    Hover,
    Vtol,
    /// Battle armour, and foot, jump and motorised soldiers.
    Foot,
    Aerodyne,
}

impl From<Motive> for Motion {
    fn from(motive: Motive) -> Self {
        match motive {
            Motive::Tracked => Self::Tracked,
            Motive::Wheeled => Self::Wheeled,
            Motive::Hover => Self::Hover,
            Motive::Vtol => Self::Vtol,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MekFrame {
    pub legs: Legs,
    pub engine: Engine,
    pub structure: StructureType,
    pub cockpit: Cockpit,
    pub gyro: Gyro,
    pub heat_sinks: u8,
    pub double_sinks: bool,
    pub omni: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Platoon {
    pub squads: u8,
    pub squad_size: u8,
    /// The name of the small arm that most of them carry.
    pub primary: String,
    /// Another, and how many in each squad carry that instead.
    pub secondary: Option<(String, u8)>,
    /// What mechanised troops ride in.
    pub mounted: Option<Motive>,
    pub anti_mek: bool,
    /// What casualties are divided by, if their armour makes a difference.
    pub armor_divisor: Option<f32>,
}

/// What sets one kind of unit apart from the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Frame {
    Mek(MekFrame),
    Vehicle {
        motive: Motive,
        engine: Engine,
    },
    Fighter {
        heat_sinks: u8,
        double_sinks: bool,
        fuel_tons: u8,
    },
    ProtoMek,
    /// Each suit has the armour and gear of the one section.
    BattleArmor {
        troopers: u8,
        /// It can make leg and swarm attacks.
        anti_mek: bool,
    },
    /// The one section holds its kit and any field guns.
    Infantry(Platoon),
    NonCombatant {
        class: String,
        price: CBills,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
    pub const ALL: [Self; 7] = [
        Self::Mek,
        Self::Vehicle,
        Self::Fighter,
        Self::ProtoMek,
        Self::BattleArmor,
        Self::Infantry,
        Self::NonCombatant,
    ];

    /// Whether the referee plays this kind's rules.
    pub fn fights(self) -> bool {
        self == Self::Mek
    }

    pub fn is_infantry(self) -> bool {
        matches!(self, Self::BattleArmor | Self::Infantry)
    }

    pub fn tracks_heat(self) -> bool {
        matches!(self, Self::Mek | Self::Fighter)
    }

    /// As it reads in the middle of a sentence.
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

/// Centre torso, side torso, arm and leg, for 10 to 100 tons in fives.
const MEK_STRUCTURE: [[u16; 4]; 19] = [
    [4, 3, 1, 2],
    [5, 4, 2, 3],
    [6, 5, 3, 4],
    [8, 6, 4, 6],
    [10, 7, 5, 7],
    [11, 8, 6, 8],
    [12, 10, 6, 10],
    [14, 11, 7, 11],
    [16, 12, 8, 12],
    [18, 13, 9, 13],
    [20, 14, 10, 14],
    [21, 15, 10, 15],
    [22, 15, 11, 15],
    [23, 16, 12, 16],
    [25, 17, 13, 17],
    [27, 18, 14, 18],
    [29, 19, 15, 19],
    [30, 20, 16, 20],
    [31, 21, 17, 21],
];

impl Blueprint {
    pub fn name(&self) -> String {
        format!("{} {}", self.chassis, self.model).trim_end().to_owned()
    }

    pub fn kind(&self) -> UnitKind {
        match self.frame {
            Frame::Mek(_) => UnitKind::Mek,
            Frame::Vehicle { .. } => UnitKind::Vehicle,
            Frame::Fighter { .. } => UnitKind::Fighter,
            Frame::ProtoMek => UnitKind::ProtoMek,
            Frame::BattleArmor { .. } => UnitKind::BattleArmor,
            Frame::Infantry(_) => UnitKind::Infantry,
            Frame::NonCombatant { .. } => UnitKind::NonCombatant,
        }
    }

    pub fn mek(&self) -> Option<&MekFrame> {
        if let Frame::Mek(mek) = &self.frame { Some(mek) } else { None }
    }

    pub fn platoon(&self) -> Option<&Platoon> {
        if let Frame::Infantry(platoon) = &self.frame { Some(platoon) } else { None }
    }

    pub fn motion(&self) -> Motion {
        match &self.frame {
            Frame::Mek(_) => Motion::Mek,
            Frame::ProtoMek => Motion::ProtoMek,
            Frame::Vehicle { motive, .. } | Frame::Infantry(Platoon { mounted: Some(motive), .. }) => (*motive).into(),
            Frame::Fighter { .. } => Motion::Aerodyne,
            Frame::BattleArmor { .. } | Frame::Infantry(_) | Frame::NonCombatant { .. } => Motion::Foot,
        }
    }

    pub fn engine(&self) -> Engine {
        match self.frame {
            Frame::Mek(MekFrame { engine, .. }) | Frame::Vehicle { engine, .. } => engine,
            _ => Engine::Fusion,
        }
    }

    /// How many it has, and the heat that each sheds; `None` if it does not track heat.
    pub fn heat_sinks(&self) -> Option<(u8, u8)> {
        match self.frame {
            Frame::Mek(MekFrame { heat_sinks, double_sinks, .. }) | Frame::Fighter { heat_sinks, double_sinks, .. } => {
                Some((heat_sinks, 1 + u8::from(double_sinks)))
            }
            _ => None,
        }
    }

    /// Whether it can make leg and swarm attacks.
    pub fn is_anti_mek(&self) -> bool {
        matches!(
            self.frame,
            Frame::BattleArmor { anti_mek: true, .. } | Frame::Infantry(Platoon { anti_mek: true, mounted: None, .. })
        )
    }

    /// Where it has armour or structure.
    pub fn locations(&self) -> impl Iterator<Item = Location> {
        let suits = if let Frame::BattleArmor { troopers, .. } = self.frame { usize::from(troopers) } else { 0 };
        let sections = self.sections.iter().map(|section| section.location).filter(move |_| suits == 0);
        sections.chain(Location::SUITS.into_iter().take(suits))
    }

    pub fn is_quad(&self) -> bool {
        self.mek().is_some_and(|mek| mek.legs == Legs::Quad)
    }

    pub fn legs(&self) -> &'static [Location] {
        if self.is_quad() { &[LeftArm, RightArm, LeftLeg, RightLeg] } else { &[LeftLeg, RightLeg] }
    }

    pub fn is_leg(&self, location: Location) -> bool {
        self.legs().contains(&location)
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
            Frame::Vehicle { .. } => &[Front, Left, Right, Rear, Turret, FrontTurret, Rotor, Body],
            Frame::Fighter { .. } => &[Nose, LeftWing, RightWing, Aft, Body],
            Frame::ProtoMek => &[Head, Torso, LeftArm, RightArm, Location::Legs, MainGun],
            _ => &[Body],
        }
    }

    /// Internal structure, or a suit's trooper, or a platoon's soldiers, or a fighter's structural integrity.
    pub(super) fn structure(&self, location: Location) -> u16 {
        let tons = self.tons.whole();
        match (&self.frame, location) {
            (Frame::Mek(_), Head) => 3,
            (Frame::Mek(_), _) => {
                let column = match location {
                    CenterTorso => 0,
                    LeftTorso | RightTorso => 1,
                    _ if self.is_leg(location) => 3,
                    _ => 2,
                };
                MEK_STRUCTURE[usize::from(tons / 5 - 2)][column]
            }
            (Frame::Vehicle { .. }, Body) => 0,
            (Frame::Vehicle { .. }, _) => tons.div_ceil(10),
            (Frame::Fighter { .. }, Body) => (tons / 10).max(self.walk.into()),
            (Frame::Fighter { .. }, _) => 0,
            (Frame::ProtoMek, Torso) => tons,
            (Frame::ProtoMek, Location::Legs) => tons / 2 + 1,
            (Frame::ProtoMek, MainGun) => 1,
            (Frame::ProtoMek, _) => 1 + u16::from(tons >= 6),
            (Frame::Infantry(platoon), _) => {
                (u16::from(platoon.squads) * u16::from(platoon.squad_size)).min(u8::MAX.into())
            }
            (Frame::BattleArmor { .. } | Frame::NonCombatant { .. }, _) => 1,
        }
    }
}
