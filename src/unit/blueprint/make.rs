//! The kinds of armour, structure, engine and so on that a unit can be made with.

use serde::{Deserialize, Serialize};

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
    ImpactResistant,
    Ablative,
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
    /// It has no more than basic fire control.
    Industrial,
    PrimitiveIndustrial,
    CommandConsole,
    Interface,
    /// It has the two or three seats of a tripod, a superheavy or a QuadVee.
    Crewed,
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
    /// A trailer has no engine.
    None,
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
    /// It plays as a biped whose legs share the third between them.
    Tripod,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motive {
    #[default]
    Tracked,
    Wheeled,
    Hover,
    Vtol,
    /// A wing-in-ground-effect craft plays as a hovercraft.
    Wige,
    Naval,
    Hydrofoil,
    Submarine,
}

impl Motive {
    pub fn is_naval(self) -> bool {
        matches!(self, Self::Naval | Self::Hydrofoil | Self::Submarine)
    }

    pub fn adjective(self) -> &'static str {
        match self {
            Self::Tracked => "tracked",
            Self::Wheeled => "wheeled",
            Self::Hover => "hover",
            Self::Vtol => "VTOL",
            Self::Wige => "WiGE",
            Self::Naval => "naval",
            Self::Hydrofoil => "hydrofoil",
            Self::Submarine => "submarine",
        }
    }
}
