//! A past contract, and the books that explain a change in net worth.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Books, CBills, Expectation, OfferId, Outcome, Power};
use crate::save::v1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PastContract {
    pub id: OfferId,
    pub title: String,
    pub employer: Power,
    pub signed: Date,
    pub end: Date,
    pub outcome: Outcome,
    pub score: i32,
    pub warnings: u32,
    pub estimate: CBills,
    pub expectation: Option<Expectation>,
    pub books: Books,
    pub basis: ProfitBasis,
}

#[derive(Serialize, Deserialize)]
pub enum ProfitBasis {
    NetWorth(WorthBooks),
    SideWork,
    AccountsOnly,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorthBooks {
    pub worth_at_signing: CBills,
    pub dealings: BTreeMap<Dealing, CBills>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Dealing {
    Purchases,
    Repairs,
    Refits,
    Hiring,
    People,
    Interest,
    SideWork,
    GameMaster,
    ImportedUnits,
    PaidBeforeImport,
    Other,
}

/// Format 1 did not keep net worth at a contract's signing, so its past contracts keep the figures that they had.
impl From<v1::PastContract> for PastContract {
    fn from(old: v1::PastContract) -> Self {
        Self {
            id: old.id,
            title: old.title,
            employer: old.employer.into(),
            signed: old.signed,
            end: old.end,
            outcome: old.outcome,
            score: old.score,
            warnings: old.warnings,
            estimate: old.estimate,
            expectation: old.expectation,
            books: old.books,
            basis: ProfitBasis::AccountsOnly,
        }
    }
}
