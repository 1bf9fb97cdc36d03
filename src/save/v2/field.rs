//! The rules and the conditions of a battle, and the abilities of its crews.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OptionalRules {
    pub leaping: bool,
    pub sprinting: bool,
    pub double_blind: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ignored: Vec<ConditionKind>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Environment {
    pub light: Light,
    pub weather: Weather,
    pub fog: Fog,
    pub wind: Wind,
    pub has_interference: bool,
    pub air: Air,
    /// This is in degrees Celsius.
    pub temperature: i16,
    /// This is in standard gravities.
    pub gravity: f64,
}

/// All the battles of format 1 were fought in this.
impl Default for Environment {
    fn default() -> Self {
        Self {
            light: Light::Day,
            weather: Weather::Clear,
            fog: Fog::None,
            wind: Wind::Calm,
            has_interference: false,
            air: Air::Standard,
            temperature: 25,
            gravity: 1.0,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub enum Light {
    Day,
    Dusk,
    FullMoon,
    Moonless,
    PitchBlack,
    Glare,
    SolarFlare,
}

#[derive(Serialize, Deserialize)]
pub enum Weather {
    Clear,
    LightRain,
    ModerateRain,
    HeavyRain,
    GustingRain,
    Downpour,
    LightSnow,
    ModerateSnow,
    SnowFlurries,
    HeavySnow,
    Sleet,
    BlowingSand,
}

#[derive(Serialize, Deserialize)]
pub enum Fog {
    None,
    Light,
    Heavy,
}

#[derive(Serialize, Deserialize)]
pub enum Wind {
    Calm,
    LightGale,
    ModerateGale,
    StrongGale,
    Storm,
    Tornado,
    GreatTornado,
}

#[derive(Serialize, Deserialize)]
pub enum Air {
    Vacuum,
    Trace,
    Thin,
    Standard,
    High,
    VeryHigh,
}

#[derive(Serialize, Deserialize)]
pub enum ConditionKind {
    Light,
    Weather,
    Fog,
    Wind,
    Interference,
    Pressure,
    Temperature,
    Gravity,
}

#[derive(Serialize, Deserialize)]
pub enum Ability {
    Sniper,
    EnergyGunner,
    BallisticGunner,
    MissileGunner,
    MultiTasker,
    ClusterHitter,
    HoppingJack,
    JumpingJack,
    MeleeSpecialist,
    ManeuveringAce,
    HotDog,
    SomeLikeItHot,
    PainResistance,
    IronMan,
    TacticalGenius,
    ForestRanger,
    Mountaineer,
    SwampBeast,
    Frogman,
    Nightwalker,
    ShakyStick,
    UrbanGuerrilla,
}
