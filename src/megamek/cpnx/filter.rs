//! Chooses what is kept of a campaign as it is read. Most of a file is parts, logs and options, so its long lists are
//! summarised an entry at a time and then dropped.

use std::collections::BTreeMap;

use super::person::PersonRecord;
use super::{contract, values};
use crate::megamek::ReadError;
use crate::megamek::left_behind::{self, FieldOwner, LeftBehind};
use crate::megamek::mul::{self, UnitCounter};
use crate::megamek::xml::{Element, ElementFilter};
use crate::money::CBills;

const MOST_PEOPLE: usize = 50_000;
/// Amounts are added up as whole numbers of these parts, so that no rounding builds up.
const PARTS_OF_A_CBILL: f64 = 10_000.0;

#[derive(Default)]
pub struct CampaignSummary {
    pub(super) people: Vec<PersonRecord>,
    pub(super) kills_by_pilot_id: BTreeMap<String, u32>,
    pub(super) loans: usize,
    balance_in_parts: i128,
}

impl CampaignSummary {
    /// A campaign has no balance but the sum of its transactions.
    pub(super) fn funds(&self) -> CBills {
        CBills::rounded(self.balance_in_parts as f64 / PARTS_OF_A_CBILL)
    }
}

/// A list passes through this too, since the kind of a file is not known until it is read.
pub struct CampaignFilter<'a> {
    summary: CampaignSummary,
    left_behind: &'a mut LeftBehind,
    unit_counter: UnitCounter,
}

impl<'a> CampaignFilter<'a> {
    pub fn new(left_behind: &'a mut LeftBehind) -> Self {
        Self {
            summary: CampaignSummary::default(),
            left_behind,
            unit_counter: UnitCounter::default(),
        }
    }

    pub fn into_summary(self) -> CampaignSummary {
        self.summary
    }

    fn add_person(&mut self, person: &Element) -> Result<(), ReadError> {
        if self.summary.people.len() == MOST_PEOPLE {
            return Err(ReadError::TooMany(MOST_PEOPLE, "people"));
        }
        self.left_behind.add_fields_of(person);
        self.summary.people.push(PersonRecord::read(person)?);
        Ok(())
    }

    fn add_transaction(&mut self, transaction: &Element) -> Result<(), ReadError> {
        if let Some(amount) = transaction.child("amount") {
            self.summary.balance_in_parts += (values::amount(amount)? * PARTS_OF_A_CBILL).round() as i128;
        }
        self.left_behind
            .add(FieldOwner::File, "the ledger's separate entries", 1);
        Ok(())
    }

    fn add_kill(&mut self, kill: &Element) {
        let kills = &mut self.summary.kills_by_pilot_id;
        if let Some(pilot) = mul::id(kill.child_text("pilotid"))
            && kills.len() < MOST_PEOPLE
        {
            *kills.entry(pilot).or_default() += 1;
        }
        self.left_behind
            .add(FieldOwner::File, "the dates and victims of kills", 1);
    }

    fn add_part(&mut self, part: &Element) {
        let topic = match mul::id(part.child_text("unitid")) {
            Some(_) => "the quality and repair records of fitted parts",
            None => "spare parts",
        };
        self.left_behind.add(FieldOwner::File, topic, 1);
    }
}

impl ElementFilter for CampaignFilter<'_> {
    fn wants(&self, path: &[&str]) -> bool {
        matches!(path, [.., parent, name] if left_behind::is_read(parent, name))
    }

    fn finish(&mut self, path: &[&str], element: Element) -> Result<Option<Element>, ReadError> {
        match path {
            ["campaign", .., "person"] => self.add_person(&element)?,
            ["campaign", .., "transaction"] => self.add_transaction(&element)?,
            ["campaign", .., "loan"] => self.summary.loans += 1,
            ["campaign", .., "kill"] => self.add_kill(&element),
            ["campaign", .., "part"] => self.add_part(&element),
            ["campaign", .., "mission" | "contract"] if !contract::is_active(&element) => {
                self.left_behind
                    .add(FieldOwner::File, "finished missions and contracts", 1);
            }
            _ => return self.unit_counter.finish(path, element),
        }
        Ok(None)
    }
}
