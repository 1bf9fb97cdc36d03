//! A design, and the damage to one machine.

use serde::{Deserialize, Serialize};

use super::{CBills, is_default};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blueprint {
    pub chassis: String,
    pub model: String,
    pub tech: Tech,
    pub year: u16,
    pub tons: f64,
    pub walk: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub jump: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub armor: ArmorType,
    #[serde(default, skip_serializing_if = "is_default")]
    pub armor_tech: Option<Tech>,
    pub frame: Frame,
    #[serde(default, skip_serializing_if = "is_default")]
    pub special: Vec<String>,
    pub sections: Vec<Section>,
}

impl Blueprint {
    /// Where it has armour or structure. A squad has one section, which stands for each of its suits.
    pub fn locations(&self) -> Vec<Location> {
        match &self.frame {
            Frame::BattleArmor(squad) => Location::SUITS.into_iter().take(squad.troopers.into()).collect(),
            _ => self.sections.iter().map(|section| section.location).collect(),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
    pub location: Location,
    #[serde(default)]
    pub armor: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rear: u16,
    /// Each is an item's name and then its marks, such as `Medium Laser (R)`. A Mek has one for each slot.
    #[serde(default)]
    pub gear: Vec<String>,
}

/// The arrays have a place for each location, which [`Location::index`] gives.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    pub armor: [u16; 8],
    pub rear: [u16; 8],
    pub structure: [u16; 8],
    /// A bit for each slot, sixteen to a word.
    pub hits: [u16; 8],
    /// A bit for each location.
    pub flooded: u8,
    pub mp_lost: u8,
    /// The shots left in each bin.
    pub ammo: Vec<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Location {
    Head,
    CenterTorso,
    LeftTorso,
    RightTorso,
    LeftArm,
    RightArm,
    LeftLeg,
    RightLeg,
    Front,
    Left,
    Right,
    Rear,
    Turret,
    FrontTurret,
    Rotor,
    Nose,
    LeftWing,
    RightWing,
    Aft,
    Torso,
    Legs,
    MainGun,
    Suit1,
    Suit2,
    Suit3,
    Suit4,
    Suit5,
    Suit6,
    Body,
}

impl Location {
    const SUITS: [Self; 6] = [
        Self::Suit1,
        Self::Suit2,
        Self::Suit3,
        Self::Suit4,
        Self::Suit5,
        Self::Suit6,
    ];

    /// Its place in the arrays of a [`Condition`].
    pub fn index(self) -> u8 {
        use Location::*;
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

    pub fn is_torso(self) -> bool {
        matches!(self, Self::CenterTorso | Self::LeftTorso | Self::RightTorso)
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Tech {
    InnerSphere,
    Clan,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum UnitKind {
    Mek,
    Vehicle,
    Fighter,
    ProtoMek,
    BattleArmor,
    Infantry,
    NonCombatant,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[serde(deny_unknown_fields)]
pub enum Frame {
    Mek(MekFrame),
    Vehicle(VehicleFrame),
    Fighter(FighterFrame),
    ProtoMek(ProtoBuild),
    BattleArmor(Squad),
    Infantry(Platoon),
    NonCombatant { class: String, price: CBills },
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MekFrame {
    pub legs: Legs,
    pub engine: Engine,
    pub rating: Option<u16>,
    pub structure: StructureType,
    pub cockpit: Cockpit,
    pub gyro: Gyro,
    pub heat_sinks: u8,
    pub double_sinks: bool,
    pub omni: bool,
    pub full_head_ejection: bool,
    pub conversion: Option<Conversion>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VehicleFrame {
    pub motive: Motive,
    pub engine: Engine,
    pub omni: bool,
    pub superheavy: bool,
    pub bay_doors: u8,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FighterFrame {
    pub conventional: bool,
    pub engine: Engine,
    pub cockpit: Cockpit,
    pub heat_sinks: u8,
    pub double_sinks: bool,
    pub fuel_tons: f32,
    pub omni: bool,
    pub vstol: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Squad {
    pub troopers: u8,
    pub weight: SuitWeight,
    pub quad: bool,
    pub anti_mek: bool,
    /// The ground and the jumping MP of the bare suit.
    pub bare: Option<(u8, u8)>,
    pub swim: u8,
    pub flies: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Platoon {
    pub squads: u8,
    pub squad_size: u8,
    pub primary: String,
    /// Another small arm, and how many in each squad carry it.
    pub secondary: Option<(String, u8)>,
    pub mounted: Option<Motive>,
    pub motorised: bool,
    pub swim: u8,
    pub anti_mek: bool,
    pub armor_divisor: Option<f32>,
    pub training: Vec<Training>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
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
    Advanced,
    PrototypeStealth,
    BasicStealth,
    StandardStealth,
    ImprovedStealth,
    Mimetic,
    FireResistant,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum StructureType {
    #[default]
    Standard,
    EndoSteel,
    EndoComposite,
    Composite,
    Reinforced,
    Industrial,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Cockpit {
    #[default]
    Standard,
    Small,
    Torso,
    Primitive,
    Industrial,
    PrimitiveIndustrial,
    CommandConsole,
    Interface,
    Crewed,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Gyro {
    #[default]
    Standard,
    Xl,
    Compact,
    HeavyDuty,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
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
    None,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Legs {
    #[default]
    Biped,
    Quad,
    Tripod,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Conversion {
    Lam,
    BimodalLam,
    QuadVee,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Motive {
    #[default]
    Tracked,
    Wheeled,
    Hover,
    Vtol,
    Wige,
    Naval,
    Hydrofoil,
    Submarine,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum ProtoBuild {
    Biped,
    Quad,
    Glider,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum SuitWeight {
    Exoskeleton,
    Light,
    #[default]
    Medium,
    Heavy,
    Assault,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Training {
    Engineers,
    Marines,
    Mountaineers,
    Paramedics,
    Paratroops,
    HostileEnvironment,
    Divers,
}
