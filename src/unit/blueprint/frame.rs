//! What sets one kind of unit apart from the others.

use serde::{Deserialize, Serialize};

use super::{Cockpit, Engine, Gyro, Legs, Motive, StructureType, Tech};
use crate::money::CBills;
use crate::unit::equipment::Item;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Frame {
    Mek(MekFrame),
    Vehicle(VehicleFrame),
    Fighter(FighterFrame),
    ProtoMek(ProtoBuild),
    /// Each suit has the armour and gear of the one section.
    BattleArmor(Squad),
    /// The one section holds its kit and any field guns.
    Infantry(Platoon),
    NonCombatant {
        class: String,
        price: CBills,
    },
    /// It stands in for a design that is known only by name, and counts as a non-combatant.
    Placeholder,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MekFrame {
    pub legs: Legs,
    pub engine: Engine,
    /// The engine's rating is given only where it is not walking MP times tons.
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

/// What a Mek can turn into. It stays a Mek in battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Conversion {
    Lam,
    BimodalLam,
    QuadVee,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VehicleFrame {
    pub motive: Motive,
    pub engine: Engine,
    pub omni: bool,
    /// Each side stands for two of its locations.
    pub superheavy: bool,
    pub bay_doors: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FighterFrame {
    /// It is bound to the atmosphere, and does not track heat.
    pub conventional: bool,
    pub engine: Engine,
    pub cockpit: Cockpit,
    pub heat_sinks: u8,
    pub double_sinks: bool,
    pub fuel_tons: f32,
    pub omni: bool,
    pub vstol: bool,
}

/// All three play as bipeds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ProtoBuild {
    #[default]
    Biped,
    Quad,
    Glider,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Squad {
    pub troopers: u8,
    pub weight: SuitWeight,
    pub quad: bool,
    /// Its suits have the hands and the agility for leg and swarm attacks.
    pub anti_mek: bool,
    /// The MP of the bare suit are given only where its gear changes them.
    pub bare: Option<SuitMp>,
    /// These are its MP under water.
    pub swim: u8,
    /// Its jumping MP are those of rotors.
    pub flies: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SuitMp {
    pub walk: u8,
    pub jump: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SuitWeight {
    Exoskeleton,
    Light,
    #[default]
    Medium,
    Heavy,
    Assault,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Platoon {
    pub squads: u8,
    pub squad_size: u8,
    /// The name of the small arm that most of them carry.
    pub primary: String,
    pub secondary: Option<SecondaryWeapon>,
    /// What mechanised troops ride in.
    pub mounted: Option<Motive>,
    /// They have light transport that goes wherever soldiers on foot do.
    pub motorised: bool,
    /// These are their MP under water.
    pub swim: u8,
    pub anti_mek: bool,
    /// What casualties are divided by, if their armour makes a difference.
    pub armor_divisor: Option<f32>,
    pub training: Vec<Training>,
}

/// A small arm that a few of each squad carry in place of the primary one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SecondaryWeapon {
    pub name: String,
    pub per_squad: u8,
}

impl Platoon {
    pub fn soldiers(&self) -> u16 {
        (u16::from(self.squads) * u16::from(self.squad_size)).min(u8::MAX.into())
    }

    /// Averages some figure of a small arm over all its soldiers.
    pub(in crate::unit) fn mean_per_soldier(&self, tech: Tech, figure: impl Fn(&Item) -> f64) -> f64 {
        let figure_of = |name: &str| Item::named(name, tech).map_or(0.0, &figure);
        let primary = figure_of(&self.primary);
        let Some(secondary) = &self.secondary else {
            return primary;
        };
        let share = (f64::from(secondary.per_squad) / f64::from(self.squad_size.max(1))).min(1.0);
        primary * (1.0 - share) + figure_of(&secondary.name) * share
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Training {
    Engineers,
    Marines,
    Mountaineers,
    Paramedics,
    Paratroops,
    HostileEnvironment,
    Divers,
}
