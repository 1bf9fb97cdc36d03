//! What is kept of a campaign as it is read. Most of a file is parts, logs and options, which are passed over, and
//! its long lists are boiled down an entry at a time.

use std::collections::BTreeMap;

use super::amount;
use super::people::Record;
use crate::megamek::Fault;
use crate::megamek::mul::{self, Census};
use crate::megamek::xml::{Element, Sieve};
use crate::money::CBills;

const MOST_PEOPLE: usize = 50_000;
/// Amounts are added up in these parts of a C-bill.
const FRACTIONS: f64 = 10_000.0;

#[derive(Default)]
pub struct Gathered {
    pub(super) people: Vec<Record>,
    /// By the id of the pilot.
    pub(super) kills: BTreeMap<String, u32>,
    pub(super) loans: usize,
    fractions: i128,
    census: Census,
}

impl Gathered {
    /// A campaign has no balance but the sum of its transactions.
    pub(super) fn funds(&self) -> CBills {
        CBills::rounded(self.fractions as f64 / FRACTIONS)
    }
}

/// The path within a campaign, as it was before people had a section of their own.
fn within<'a>(path: &'a [&'a str]) -> Option<&'a [&'a str]> {
    match path {
        ["campaign", "humanresources", rest @ ..] | ["campaign", rest @ ..] => Some(rest),
        _ => None,
    }
}

impl Sieve for Gathered {
    fn wants(&self, path: &[&str]) -> bool {
        let Some(path) = within(path) else {
            return self.census.wants(path);
        };
        match path {
            [] | ["info"] | ["info", "name" | "calendar" | "faction"] => true,
            ["units"] | ["units", "unit"] | ["units", "unit", "entity" | "mothballinfo", ..] => true,
            ["units", "unit", field] => field.ends_with("id") || ["mothballed", "daystoarrival"].contains(field),
            ["personnel"] | ["personnel", "person"] | ["personnel", "person", _] => true,
            ["personnel", "person", "skill" | "injuries", ..] => true,
            ["forces" | "formations", .., last] => super::forces::TAGS.contains(last),
            ["forces" | "formations"] => true,
            ["finances"] | ["finances", "transactions" | "loans"] | ["finances", .., "transaction" | "loan"] => true,
            ["finances", .., "transaction", "amount"] => true,
            ["missions"] | ["missions", "mission"] | ["missions", "mission", _] => true,
            ["skilltypes"] | ["skilltypes", _] | ["skilltypes", _, "name" | "target"] => true,
            ["kills"] | ["kills", "kill"] | ["kills", "kill", "pilotid"] => true,
            ["custom" | "combatteams" | "lances" | "automatedmothballunits", ..] => true,
            _ => false,
        }
    }

    fn sift(&mut self, path: &[&str], element: Element) -> Result<Option<Element>, Fault> {
        match within(path) {
            Some(["personnel", "person"]) if self.people.len() == MOST_PEOPLE => {
                return Err(Fault::TooMany(MOST_PEOPLE, "people"));
            }
            Some(["personnel", "person"]) => self.people.push(Record::of(&element)?),
            Some(["finances", .., "transaction"]) => {
                self.fractions += (element.child("amount").map_or(Ok(0.0), amount)? * FRACTIONS).round() as i128;
            }
            Some(["finances", .., "loan"]) => self.loans += 1,
            Some(["kills", "kill"]) => {
                let pilot = mul::id(element.text_of("pilotid")).filter(|_| self.kills.len() < MOST_PEOPLE);
                pilot
                    .into_iter()
                    .for_each(|pilot| *self.kills.entry(pilot).or_default() += 1);
            }
            Some(["missions", "mission"]) if !super::contract::is_active(&element) => {}
            _ => return self.census.sift(path, element),
        }
        Ok(None)
    }
}
