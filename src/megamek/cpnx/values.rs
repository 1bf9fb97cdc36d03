//! Dates, sums of money, factions and fixed words, as MekHQ writes them.

use jiff::civil::Date;

use crate::campaign::LAST_YEAR;
use crate::force::Faction;
use crate::megamek::ReadError;
use crate::megamek::xml::{Element, clean_name};
use crate::money::CBills;
use crate::universe::{Place, StarMap};

/// This is far more than a state's treasury, and little enough to add up exactly.
pub const LARGEST_AMOUNT: f64 = 1e15;

/// A command's code, such as `FS.CH`, begins with that of its faction.
pub fn faction(code: &str) -> Option<Faction> {
    code.split('.').next()?.parse().ok()
}

/// A system that the map lacks is known by its name alone.
pub fn place(id: &str, map: &StarMap, today: Date) -> Place {
    match map.find_system(id, today) {
        Ok(system) => Place::of(system, today),
        Err(_) => Place::named(id),
    }
}

/// Reads `3025-04-08`, which old versions follow with a time.
pub fn date(element: &Element) -> Result<Date, ReadError> {
    match parse_date(&element.text) {
        Some(date) if (1..LAST_YEAR).contains(&date.year()) => Ok(date),
        _ => {
            let text = clean_name(&element.text);
            Err(element.fault(format!(
                "\"{text}\" is not a date such as 3025-04-08, before the year {LAST_YEAR}"
            )))
        }
    }
}

fn parse_date(text: &str) -> Option<Date> {
    let mut numbers = text.split(['-', ' ', 'T', 't']);
    let year = numbers.next()?.parse().ok()?;
    let month = numbers.next()?.parse().ok()?;
    let day = numbers.next()?.parse().ok()?;
    Date::new(year, month, day).ok()
}

/// Returns `None` if the child is absent or empty.
pub fn child_date(parent: &Element, name: &str) -> Result<Option<Date>, ReadError> {
    match parent.child(name) {
        Some(child) if !child.text.is_empty() => date(child).map(Some),
        _ => Ok(None),
    }
}

/// Reads `-1200.50 CSB`, with the currency on either side or on neither.
pub fn amount(element: &Element) -> Result<f64, ReadError> {
    let number = element
        .text
        .trim_matches(|letter: char| letter.is_alphabetic() || letter.is_whitespace());
    match number.parse::<f64>() {
        Ok(amount) if amount.abs() <= LARGEST_AMOUNT => Ok(amount),
        _ => {
            let text = clean_name(&element.text);
            Err(element.fault(format!("\"{text}\" is not a sum of money, such as -1200.50 CSB")))
        }
    }
}

/// Returns zero if the child is absent.
pub fn child_amount(parent: &Element, name: &str) -> Result<CBills, ReadError> {
    match parent.child(name) {
        Some(child) => amount(child).map(CBills::rounded),
        None => Ok(CBills::ZERO),
    }
}

/// Gives a word the one spelling that serves for all versions: letters and digits alone, in lower case, and with "Mech"
/// spelt "Mek".
pub fn keyword(text: &str) -> String {
    text.to_lowercase()
        .replace(|letter: char| !letter.is_alphanumeric(), "")
        .replace("mech", "mek")
}
