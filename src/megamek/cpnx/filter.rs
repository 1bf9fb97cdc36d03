//! Chooses what is kept of a campaign as it is read. Most of a file is parts, logs and options, so its long lists are
//! summarised an entry at a time and then dropped.

use std::collections::BTreeMap;

use super::person::PersonRecord;
use super::story::DatedDeed;
use super::{contract, past, values};
use crate::campaign::EarlierContract;
use crate::megamek::left_behind::{self, FieldOwner, LeftBehind};
use crate::megamek::mul::{self, UnitCounter};
use crate::megamek::xml::{Element, ElementFilter};
use crate::megamek::{MEGABYTE, ReadError};
use crate::money::{CBills, Loan};

const MOST_PEOPLE: usize = 50_000;
const MOST_LOANS: usize = 1_000;
const MOST_MEGABYTES_KEPT: usize = 128;
/// A finished contract takes at most about this much memory.
const BYTES_OF_A_CONTRACT: usize = 1_000;
/// Amounts are added up as whole numbers of these parts, so that no rounding builds up.
const PARTS_OF_A_CBILL: f64 = 10_000.0;

#[derive(Default)]
pub struct CampaignSummary {
    pub(super) people: Vec<PersonRecord>,
    pub(super) kills_by_pilot_id: BTreeMap<String, Vec<DatedDeed>>,
    pub(super) loans: Vec<Loan>,
    pub(super) finished_contracts: Vec<EarlierContract>,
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
    bytes_kept: usize,
}

impl<'a> CampaignFilter<'a> {
    pub fn new(left_behind: &'a mut LeftBehind) -> Self {
        Self {
            summary: CampaignSummary::default(),
            left_behind,
            unit_counter: UnitCounter::default(),
            bytes_kept: 0,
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
        let record = PersonRecord::read(person)?;
        self.keep(record.story.bytes())?;
        for &topic in &record.story.losses {
            self.left_behind.add(FieldOwner::People, topic, 1);
        }
        if mul::has_unknown_abilities(person.child_text("advantages")) {
            self.left_behind.add(FieldOwner::People, mul::UNKNOWN_ABILITIES, 1);
        }
        self.summary.people.push(record);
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

    fn add_kill(&mut self, kill: &Element) -> Result<(), ReadError> {
        let pilot = mul::id(kill.child_text("pilotid")).unwrap_or_default();
        let deed = DatedDeed::of_kill(kill);
        self.keep(deed.bytes() + pilot.len())?;
        self.summary.kills_by_pilot_id.entry(pilot).or_default().push(deed);
        Ok(())
    }

    fn add_loan(&mut self, loan: &Element) -> Result<(), ReadError> {
        if self.summary.loans.len() == MOST_LOANS {
            return Err(ReadError::TooMany(MOST_LOANS, "loans"));
        }
        match past::loan(loan) {
            Some(terms) => {
                self.summary.loans.push(terms);
                self.left_behind.add_fields_of(loan);
            }
            None => self
                .left_behind
                .add(FieldOwner::File, "loans whose terms cannot be read", 1),
        }
        Ok(())
    }

    fn add_finished_contract(&mut self, contract: &Element) -> Result<(), ReadError> {
        self.keep(BYTES_OF_A_CONTRACT)?;
        self.summary.finished_contracts.push(past::finished_contract(contract));
        let mut unread = contract.skipped.iter();
        if let Some(scenarios) = unread.find(|child| child.name.eq_ignore_ascii_case("scenarios")) {
            let topic = "the scenarios of finished contracts";
            self.left_behind.add(FieldOwner::File, topic, scenarios.child_count);
        }
        Ok(())
    }

    /// What is summarised has left the reader's own count of memory, and so has a limit here.
    fn keep(&mut self, bytes: usize) -> Result<(), ReadError> {
        self.bytes_kept += bytes;
        if self.bytes_kept > MOST_MEGABYTES_KEPT * MEGABYTE as usize {
            return Err(ReadError::TooMany(
                MOST_MEGABYTES_KEPT,
                "megabytes of biographies, logs, kills and past contracts",
            ));
        }
        Ok(())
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
            ["campaign", .., "loan"] => self.add_loan(&element)?,
            ["campaign", .., "kill"] => self.add_kill(&element)?,
            ["campaign", .., "part"] => self.add_part(&element),
            ["campaign", .., "mission" | "contract"] if !contract::is_active(&element) => {
                self.add_finished_contract(&element)?;
            }
            _ => return self.unit_counter.finish(path, element),
        }
        Ok(None)
    }
}
