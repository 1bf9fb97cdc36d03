//! What a contract says, in whichever of MekHQ's two layouts it was written.

use jiff::civil::Date;

use crate::contract::{Clauses, Morale};
use crate::megamek::cpnx::values::keyword;
use crate::money::{CBills, Itemised};
use crate::unit::Experience;

pub struct Agreement<'a> {
    /// This is `None` for a plain mission, which has no dates or pay.
    pub start: Option<Date>,
    pub end: Option<Date>,
    /// This is its length as it was signed, or 0 if the file does not say. It may since have been extended.
    pub signed_months: u8,
    pub employer: Party<'a>,
    pub enemy: Party<'a>,
    /// Each version has its own tag for the kind of work, and these are the texts of them all.
    pub kinds_of_work: Vec<&'a str>,
    pub enemy_experience: Experience,
    pub morale: Morale,
    pub world: &'a str,
    pub clauses: Clauses,
    pub pay: AgreedPay,
    /// This counts base formations.
    pub required_formations: Option<u64>,
}

/// An employer or an enemy.
pub struct Party<'a> {
    /// Its own faction's code comes before the codes of those who back it.
    pub codes: Vec<&'a str>,
    pub name: &'a str,
}

pub enum AgreedPay {
    Monthly(CBills),
    /// The whole is for the months that were signed. What is left after the advance comes in equal parts.
    Whole {
        items: Itemised,
        advance: CBills,
        /// If the contract has been extended, the parts are shares of this sum instead.
        extended: Option<CBills>,
    },
}

pub fn experience(skill: &str) -> Experience {
    match &*keyword(skill) {
        "0" | "ultragreen" | "green" => Experience::Green,
        "2" | "veteran" => Experience::Veteran,
        "3" | "elite" | "heroic" | "legendary" => Experience::Elite,
        _ => Experience::Regular,
    }
}

/// A rout would end the contract on its first day, so it is taken as the step before.
pub fn morale(level: &str) -> Morale {
    match &*keyword(level) {
        "0" | "1" | "rout" | "routed" | "broken" | "verylow" | "critical" => Morale::Critical,
        "2" | "low" | "weakened" => Morale::Weakened,
        "4" | "high" | "advancing" => Morale::Advancing,
        "veryhigh" | "dominating" => Morale::Dominating,
        "5" | "invincible" | "unbreakable" | "overwhelming" => Morale::Overwhelming,
        _ => Morale::Steady,
    }
}

pub fn first_not_empty<'a>(texts: impl IntoIterator<Item = &'a str>) -> &'a str {
    texts.into_iter().find(|text| !text.is_empty()).unwrap_or("")
}

pub fn months(number: Option<i64>) -> u8 {
    number.unwrap_or(0).clamp(0, u8::MAX.into()) as u8
}
