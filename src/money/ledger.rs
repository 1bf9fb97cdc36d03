//! The record of every C-bill that has come in or gone out.

use std::fmt;

use jiff::civil::Date;

use super::CBills;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Account {
    Capital,
    ContractPay,
    Travel,
    Salaries,
    Upkeep,
    Repairs,
    Parts,
    Machines,
    Hiring,
    People,
    Salvage,
    Cover,
    Loans,
    GameMaster,
}

impl fmt::Display for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Capital => "Capital",
            Self::ContractPay => "Service",
            Self::Travel => "Travel",
            Self::Salaries => "Salaries",
            Self::Upkeep => "Upkeep",
            Self::Repairs => "Repairs",
            Self::Parts => "Refits and parts",
            Self::Machines => "Machines",
            Self::Hiring => "Hiring",
            Self::People => "People",
            Self::Salvage => "Salvage",
            Self::Cover => "Loss cover",
            Self::Loans => "Loans",
            Self::GameMaster => "Game master",
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct LedgerEntry {
    pub date: Date,
    pub account: Account,
    pub note: String,
    pub amount: CBills,
}

/// Every C-bill in or out. Only the entries are saved, so cash cannot differ from their sum.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ledger {
    entries: Vec<LedgerEntry>,
    cash: CBills,
}

impl Ledger {
    pub fn post(&mut self, date: Date, account: Account, note: impl Into<String>, amount: CBills) {
        if amount != CBills::ZERO {
            self.cash += amount;
            self.entries.push(LedgerEntry {
                date,
                account,
                note: note.into(),
                amount,
            });
        }
    }

    pub fn cash(&self) -> CBills {
        self.cash
    }

    pub fn entries(&self) -> &[LedgerEntry] {
        &self.entries
    }
}

impl From<Vec<LedgerEntry>> for Ledger {
    fn from(entries: Vec<LedgerEntry>) -> Self {
        Self {
            cash: entries.iter().map(|entry| entry.amount).sum(),
            entries,
        }
    }
}
