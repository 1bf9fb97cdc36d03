//! The options that set a battle's conditions.

use anyhow::{Result, anyhow, bail, ensure};
use clap::Args;
use serde_json::json;

use crate::battle::{Air, Celsius, Environment, Fog, Gravity, Light, Weather, Wind};

/// MegaMek's names, and other usual ones, where they differ from Muster's. They are written as [`plain`] leaves them.
const OTHER_LIGHTS: [(&str, Light); 9] = [
    ("day", Light::Day),
    ("dawn", Light::Dusk),
    ("duskdawn", Light::Dusk),
    ("dawndusk", Light::Dusk),
    ("night", Light::FullMoon),
    ("fullmoonnight", Light::FullMoon),
    ("moonless", Light::Moonless),
    ("pitchblacknight", Light::PitchBlack),
    ("flare", Light::SolarFlare),
];
const OTHER_WEATHERS: [(&str, Weather); 9] = [
    ("none", Weather::Clear),
    ("rain", Weather::ModerateRain),
    ("modrain", Weather::ModerateRain),
    ("torrentialdownpour", Weather::Downpour),
    ("snow", Weather::ModerateSnow),
    ("modsnow", Weather::ModerateSnow),
    ("flurries", Weather::SnowFlurries),
    ("sand", Weather::BlowingSand),
    ("sandstorm", Weather::BlowingSand),
];
const OTHER_FOGS: [(&str, Fog); 7] = [
    ("none", Fog::None),
    ("fognone", Fog::None),
    ("fog", Fog::Light),
    ("light", Fog::Light),
    ("foglight", Fog::Light),
    ("heavy", Fog::Heavy),
    ("fogheavy", Fog::Heavy),
];
const OTHER_WINDS: [(&str, Wind); 6] = [
    ("none", Wind::Calm),
    ("gale", Wind::ModerateGale),
    ("modgale", Wind::ModerateGale),
    ("tornado", Wind::Tornado),
    ("tornadof1f3", Wind::Tornado),
    ("tornadof1tof3", Wind::Tornado),
];
const OTHER_AIRS: [(&str, Air); 5] = [
    ("trace", Air::Trace),
    ("thin", Air::Thin),
    ("standard", Air::Standard),
    ("high", Air::High),
    ("veryhigh", Air::VeryHigh),
];

#[derive(Args)]
#[command(next_help_heading = "Conditions")]
pub struct ConditionArgs {
    /// daylight, dusk, full-moon, moonless-night, pitch-black, glare or solar-flare
    #[arg(long, value_name = "KIND", value_parser = parse_light)]
    light: Option<Light>,
    /// clear; light-, moderate-, heavy- or gusting-rain; downpour; light-, moderate- or heavy-snow; snow-flurries; sleet;
    /// blowing-sand; emi; or a fog or a wind. Join several with commas
    #[arg(long, value_name = "KIND", value_delimiter = ',', value_parser = parse_sky)]
    weather: Vec<Sky>,
    /// none, light or heavy
    #[arg(long, value_name = "KIND", value_parser = parse_fog)]
    fog: Option<Fog>,
    /// calm, light-gale, moderate-gale, strong-gale, storm, tornado-f1-3 or tornado-f4
    #[arg(long, value_name = "KIND", value_parser = parse_wind)]
    wind: Option<Wind>,
    /// Electromagnetic interference
    #[arg(long)]
    emi: bool,
    /// vacuum, trace, thin, standard, high or very-high
    #[arg(long, value_name = "KIND", value_parser = parse_air)]
    pressure: Option<Air>,
    /// In standard gravities, from 0.1 to 10 [default: 1]
    #[arg(long, value_name = "G", allow_negative_numbers = true, value_parser = parse_gravity)]
    gravity: Option<Gravity>,
    /// In degrees Celsius [default: 25]
    #[arg(long, value_name = "C", allow_negative_numbers = true, value_parser = parse_temperature)]
    temperature: Option<Celsius>,
}

/// One of the things that `--weather` can name.
#[derive(Clone, Copy)]
enum Sky {
    Weather(Weather),
    Fog(Fog),
    Wind(Wind),
    Interference,
}

impl ConditionArgs {
    pub fn environment(&self) -> Result<Environment> {
        let mut weather = None;
        let mut fog = self.fog;
        let mut wind = self.wind;
        let mut has_interference = self.emi;
        for &sky in &self.weather {
            match sky {
                Sky::Weather(kind) => set_once(&mut weather, kind, Weather::name)?,
                Sky::Fog(kind) => set_once(&mut fog, kind, Fog::name)?,
                Sky::Wind(kind) => set_once(&mut wind, kind, Wind::name)?,
                Sky::Interference => has_interference = true,
            }
        }
        let weather = weather.unwrap_or_default();
        let least_wind = weather.least_wind();
        let wind = wind.unwrap_or(least_wind);
        ensure!(
            wind >= least_wind,
            "{} needs a {} or more, and the wind given is {}",
            weather.name(),
            least_wind.name(),
            wind.name()
        );
        Ok(Environment {
            light: self.light.unwrap_or_default(),
            weather,
            fog: fog.unwrap_or_default(),
            wind,
            has_interference,
            air: self.pressure.unwrap_or_default(),
            temperature: self.temperature.unwrap_or_default(),
            gravity: self.gravity.unwrap_or_default(),
        })
    }
}

fn set_once<T: Copy + PartialEq>(place: &mut Option<T>, kind: T, name: fn(T) -> &'static str) -> Result<()> {
    match place.replace(kind) {
        Some(other) if other != kind => bail!("a battle cannot have both {} and {}", name(other), name(kind)),
        _ => Ok(()),
    }
}

pub fn as_json(environment: Environment) -> serde_json::Value {
    json!({
        "light": environment.light.name(),
        "weather": environment.weather.name(),
        "fog": environment.fog.name(),
        "wind": environment.wind.name(),
        "emi": environment.has_interference,
        "pressure": environment.air.name(),
        "temperature": environment.temperature.0,
        "gravity": environment.gravity.gravities(),
    })
}

/// Leaves only the letters and digits, in lower case.
fn plain(text: &str) -> String {
    text.to_lowercase()
        .replace(|letter: char| !letter.is_alphanumeric(), "")
}

fn find<T: Copy>(text: &str, kinds: &[T], name: fn(T) -> &'static str, others: &[(&str, T)]) -> Result<T> {
    let wanted = plain(text);
    let own_names = kinds.iter().map(|&kind| (name(kind), kind));
    match own_names
        .chain(others.iter().copied())
        .find(|(name, _)| plain(name) == wanted)
    {
        Some((_, kind)) => Ok(kind),
        None => bail!("choose one of {}", listed(kinds, name)),
    }
}

fn listed<T: Copy>(kinds: &[T], name: fn(T) -> &'static str) -> String {
    let names: Vec<_> = kinds
        .iter()
        .map(|&kind| name(kind).to_lowercase().replace(' ', "-"))
        .collect();
    names.join(", ")
}

fn parse_light(text: &str) -> Result<Light> {
    find(text, Light::ALL, Light::name, &OTHER_LIGHTS)
}

fn parse_fog(text: &str) -> Result<Fog> {
    find(text, Fog::ALL, Fog::name, &OTHER_FOGS)
}

fn parse_wind(text: &str) -> Result<Wind> {
    find(text, Wind::ALL, Wind::name, &OTHER_WINDS)
}

fn parse_air(text: &str) -> Result<Air> {
    find(text, Air::ALL, Air::name, &OTHER_AIRS)
}

fn parse_sky(text: &str) -> Result<Sky> {
    let word = plain(text);
    if let Ok(weather) = find(text, Weather::ALL, Weather::name, &OTHER_WEATHERS) {
        Ok(Sky::Weather(weather))
    } else if word.contains("fog")
        && let Ok(fog) = parse_fog(text)
    {
        Ok(Sky::Fog(fog))
    } else if let Ok(wind) = parse_wind(text) {
        Ok(Sky::Wind(wind))
    } else if word == "emi" || word == "interference" {
        Ok(Sky::Interference)
    } else {
        bail!(
            "choose from {}, {}, {} and emi",
            listed(Weather::ALL, Weather::name),
            listed(Fog::ALL, Fog::name),
            listed(Wind::ALL, Wind::name)
        )
    }
}

fn parse_gravity(text: &str) -> Result<Gravity> {
    let (least, most) = Gravity::POSSIBLE.into_inner();
    let gravity = text.trim().parse().ok().and_then(Gravity::new);
    gravity.ok_or_else(|| anyhow!("gravity is a number of standard gravities from {least} to {most}"))
}

/// A part of a degree is rounded away from 0, since any part of ten degrees beyond the harmless counts in full.
fn parse_temperature(text: &str) -> Result<Celsius> {
    let (least, most) = Celsius::POSSIBLE.into_inner();
    match text.trim().parse::<f64>() {
        Ok(degrees) if (f64::from(least)..=f64::from(most)).contains(&degrees) => {
            Ok(Celsius(degrees.abs().ceil().copysign(degrees) as i16))
        }
        _ => bail!("temperature is a number of degrees Celsius from {least} to {most}"),
    }
}
