//! The planet of a system on which people live and battles are fought.

use std::fmt;
use std::str::FromStr;

use jiff::civil::Date;
use strum::{Display, EnumString};

use super::Dated;

/// The data may lack any of these.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct World {
    /// This is its distance from the star in AU.
    pub orbit: Option<f64>,
    /// This is in standard gravities.
    pub gravity: Option<f64>,
    pub day_hours: Option<f64>,
    /// This is the percentage of its surface that is water.
    pub water: Dated<f64>,
    /// This is in degrees Celsius, at the equator.
    pub temperature: Dated<f64>,
    pub pressure: Dated<Pressure>,
    pub atmosphere: Dated<Atmosphere>,
    pub population: Dated<f64>,
    pub industry: Dated<Industry>,
    pub hpg: Dated<Hpg>,
    pub hiring_hall: Dated<HiringHall>,
    pub description: Option<String>,
}

impl World {
    /// Whether it has both the technology and the output to build machines.
    pub fn is_industrial(&self, date: Date) -> bool {
        let is_high = |grade| matches!(grade, IndustryGrade::A | IndustryGrade::B);
        let industry = self.industry.on(date);
        industry.is_some_and(|industry| is_high(industry.technology) && is_high(industry.output))
    }
}

// Each of these enums is parsed from MekHQ's word for it, in any case and with the underscores taken out.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Pressure {
    Vacuum,
    Trace,
    Thin,
    Standard,
    High,
    #[strum(to_string = "very high", serialize = "VeryHigh")]
    VeryHigh,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Atmosphere {
    None,
    Breathable,
    #[strum(to_string = "tainted")]
    #[strum(
        serialize = "TaintedPoison",
        serialize = "TaintedCaustic",
        serialize = "TaintedFlame"
    )]
    Tainted,
    #[strum(to_string = "toxic")]
    #[strum(serialize = "ToxicPoison", serialize = "ToxicCaustic", serialize = "ToxicFlame")]
    Toxic,
}

/// The class of a world's station for messages between the stars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Hpg {
    A,
    B,
    C,
    D,
    #[strum(to_string = "none", serialize = "X")]
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, serde::Deserialize)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum HiringHall {
    None,
    Questionable,
    Minor,
    Standard,
    Great,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum IndustryGrade {
    A,
    B,
    C,
    D,
    F,
}

/// It is written as five grades in this order, such as `C-F-B-F-D`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Industry {
    pub technology: IndustryGrade,
    pub development: IndustryGrade,
    pub raw_materials: IndustryGrade,
    pub output: IndustryGrade,
    pub agriculture: IndustryGrade,
}

impl FromStr for Industry {
    type Err = strum::ParseError;
    fn from_str(text: &str) -> Result<Self, strum::ParseError> {
        let mut grades = text.split('-');
        let mut next = || grades.next().unwrap_or_default().trim().parse();
        Ok(Self {
            technology: next()?,
            development: next()?,
            raw_materials: next()?,
            output: next()?,
            agriculture: next()?,
        })
    }
}

impl fmt::Display for Industry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}-{}-{}-{}-{}",
            self.technology, self.development, self.raw_materials, self.output, self.agriculture
        )
    }
}
