//! The conditions in which a battle is fought. [`Hindrances`](super::Hindrances) says what they do to a unit.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

/// The default is a mild, clear day on a world like Terra, which changes no rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Environment {
    pub light: Light,
    pub weather: Weather,
    pub fog: Fog,
    pub wind: Wind,
    /// There is electromagnetic interference.
    pub has_interference: bool,
    pub air: Air,
    pub temperature: Celsius,
    pub gravity: Gravity,
}

/// Declares the kinds of one condition, each with its name.
macro_rules! condition {
    ($(#[$doc:meta])* $name:ident { $($(#[$mark:meta])* $variant:ident: $words:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum $name {
            $($(#[$mark])* $variant,)+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $words,)+
                }
            }
        }
    };
}

condition! {
    Light {
        #[default]
        Day: "daylight",
        Dusk: "dusk",
        FullMoon: "full moon",
        Moonless: "moonless night",
        PitchBlack: "pitch black",
        Glare: "glare",
        SolarFlare: "solar flare",
    }
}

condition! {
    Weather {
        #[default]
        Clear: "clear",
        LightRain: "light rain",
        ModerateRain: "moderate rain",
        HeavyRain: "heavy rain",
        GustingRain: "gusting rain",
        Downpour: "downpour",
        LightSnow: "light snow",
        ModerateSnow: "moderate snow",
        SnowFlurries: "snow flurries",
        HeavySnow: "heavy snow",
        Sleet: "sleet",
        BlowingSand: "blowing sand",
    }
}

condition! {
    Fog {
        #[default]
        None: "no fog",
        Light: "light fog",
        Heavy: "heavy fog",
    }
}

condition! {
    /// The weakest comes first.
    Wind {
        #[default]
        Calm: "calm",
        LightGale: "light gale",
        ModerateGale: "moderate gale",
        StrongGale: "strong gale",
        Storm: "storm",
        Tornado: "tornado F1-3",
        GreatTornado: "tornado F4",
    }
}

condition! {
    /// The pressure of the atmosphere. The lowest comes first.
    Air {
        Vacuum: "vacuum",
        Trace: "trace atmosphere",
        Thin: "thin air",
        #[default]
        Standard: "standard pressure",
        High: "high pressure",
        VeryHigh: "very high pressure",
    }
}

impl Light {
    /// Whether searchlights are of use.
    pub fn is_night(self) -> bool {
        matches!(self, Self::FullMoon | Self::Moonless | Self::PitchBlack)
    }

    /// What it adds to a shot.
    pub fn shot_modifier(self) -> i16 {
        match self {
            Self::Day => 0,
            Self::Dusk => 1,
            Self::FullMoon | Self::Glare => 2,
            Self::Moonless | Self::SolarFlare => 3,
            Self::PitchBlack => 4,
        }
    }

    /// What it adds to a physical attack.
    pub fn blow_modifier(self) -> i16 {
        match self {
            Self::Day | Self::Dusk | Self::FullMoon | Self::Glare => 0,
            Self::Moonless | Self::SolarFlare => 1,
            Self::PitchBlack => 2,
        }
    }

    /// A shot is easier by one for each time that the target has this much heat.
    pub fn heat_that_shows(self) -> Option<u8> {
        match self {
            Self::Dusk => Some(25),
            Self::FullMoon => Some(20),
            Self::Moonless => Some(15),
            Self::PitchBlack => Some(10),
            Self::Day | Self::Glare | Self::SolarFlare => None,
        }
    }

    /// What it adds to the cost of each hex.
    pub fn mp_for_a_hex(self, has_searchlight_on: bool) -> u8 {
        match self {
            Self::FullMoon if !has_searchlight_on => 1,
            Self::Moonless if !has_searchlight_on => 2,
            Self::PitchBlack => 3,
            _ => 0,
        }
    }
}

impl Fog {
    /// What it adds to the cost of each hex.
    pub fn mp_for_a_hex(self) -> u8 {
        match self {
            Self::None => 0,
            Self::Light => 1,
            Self::Heavy => 2,
        }
    }
}

impl Weather {
    /// The weakest wind in which it can happen.
    pub fn least_wind(self) -> Wind {
        match self {
            Self::BlowingSand => Wind::ModerateGale,
            _ => Wind::Calm,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Celsius(pub i16);

impl Celsius {
    pub const POSSIBLE: RangeInclusive<i16> = -273..=1_000;
    const HARMLESS: RangeInclusive<i16> = -30..=50;

    /// How many steps of 10 degrees, or parts of one, it lies beyond the harmless. It is below 0 in the cold.
    pub fn steps(self) -> i16 {
        let excess = self.0 - self.0.clamp(*Self::HARMLESS.start(), *Self::HARMLESS.end());
        excess.signum() * ((excess.abs() + 9) / 10)
    }
}

impl Default for Celsius {
    fn default() -> Self {
        Self(25)
    }
}

impl fmt::Display for Celsius {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} °C", self.0)
    }
}

/// It is kept in hundredths of a standard gravity, so that the rules' thresholds are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Gravity(u16);

impl Gravity {
    pub const STANDARD: Self = Self(100);
    pub const POSSIBLE: RangeInclusive<f64> = 0.1..=10.0;

    /// `None` if it is outside [`Self::POSSIBLE`].
    pub fn new(gravities: f64) -> Option<Self> {
        Self::POSSIBLE
            .contains(&gravities)
            .then(|| Self((100.0 * gravities).round() as u16))
    }

    pub fn gravities(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    /// What it adds to a shot with a ballistic weapon or a missile: one for each full 0.2 g from the standard.
    pub fn shot_modifier(self) -> i16 {
        (self.0.abs_diff(Self::STANDARD.0) / 20) as i16
    }

    /// What it adds to the roll for a heavy landing: one for each full 0.5 g from the standard.
    pub fn landing_modifier(self) -> i16 {
        (self.0.abs_diff(Self::STANDARD.0) / 50) as i16
    }

    /// Divides MP by it, to the nearest, with a half rounded down.
    pub fn scale_mp(self, mp: u8) -> u8 {
        let scaled = (200 * u32::from(mp) + u32::from(self.0) - 1) / (2 * u32::from(self.0));
        scaled.try_into().unwrap_or(u8::MAX)
    }

    /// Multiplies the damage of a fall by it, to the nearest point.
    pub fn scale_damage(self, damage: u16) -> u16 {
        let scaled = (u32::from(damage) * u32::from(self.0) + 50) / 100;
        scaled.try_into().unwrap_or(u16::MAX)
    }
}

impl Default for Gravity {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl fmt::Display for Gravity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} g", self.gravities())
    }
}

/// A kind of condition, which can be switched off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, IntoStaticStr, VariantArray)]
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

impl ConditionKind {
    pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.first_chunk().unwrap();

    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A set of kinds of condition, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConditionKinds(u8);

impl ConditionKinds {
    pub fn has(self, kind: ConditionKind) -> bool {
        self.0 & (1 << kind as u8) != 0
    }

    pub fn iter(self) -> impl Iterator<Item = ConditionKind> {
        ConditionKind::ALL.into_iter().filter(move |&kind| self.has(kind))
    }
}

impl FromIterator<ConditionKind> for ConditionKinds {
    fn from_iter<T: IntoIterator<Item = ConditionKind>>(kinds: T) -> Self {
        Self(kinds.into_iter().fold(0, |bits, kind| bits | 1 << kind as u8))
    }
}

impl Environment {
    /// The same, with these kinds of condition made standard.
    pub fn without(mut self, kinds: ConditionKinds) -> Self {
        let standard = Self::default();
        for kind in kinds.iter() {
            match kind {
                ConditionKind::Light => self.light = standard.light,
                ConditionKind::Weather => self.weather = standard.weather,
                ConditionKind::Fog => self.fog = standard.fog,
                ConditionKind::Wind => self.wind = standard.wind,
                ConditionKind::Interference => self.has_interference = standard.has_interference,
                ConditionKind::Pressure => self.air = standard.air,
                ConditionKind::Temperature => self.temperature = standard.temperature,
                ConditionKind::Gravity => self.gravity = standard.gravity,
            }
        }
        if self.wind < self.weather.least_wind() {
            self.weather = Weather::Clear;
        }
        self
    }

    /// What it has of one kind, such as "heavy rain". `None` if that is standard.
    pub fn name_of(self, kind: ConditionKind) -> Option<String> {
        let standard = Self::default();
        match kind {
            ConditionKind::Light if self.light != standard.light => Some(self.light.name().into()),
            ConditionKind::Weather if self.weather != standard.weather => Some(self.weather.name().into()),
            ConditionKind::Fog if self.fog != standard.fog => Some(self.fog.name().into()),
            ConditionKind::Wind if self.wind != standard.wind => Some(self.wind.name().into()),
            ConditionKind::Interference if self.has_interference => Some("interference".into()),
            ConditionKind::Pressure if self.air != standard.air => Some(self.air.name().into()),
            ConditionKind::Temperature if self.temperature != standard.temperature => {
                Some(self.temperature.to_string())
            }
            ConditionKind::Gravity if self.gravity != standard.gravity => Some(self.gravity.to_string()),
            _ => None,
        }
    }

    /// Names all that is not standard, as in "dusk, heavy rain, 1.2 g". `None` if all is.
    pub fn summary(self) -> Option<String> {
        let names: Vec<_> = ConditionKind::ALL
            .iter()
            .filter_map(|&kind| self.name_of(kind))
            .collect();
        (!names.is_empty()).then(|| names.join(", "))
    }
}
