//! The ledger, which has more accounts than that of format 1.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::CBills;
use crate::save::v1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LedgerEntry {
    pub date: Date,
    pub account: Account,
    pub note: String,
    pub amount: CBills,
}

#[derive(Serialize, Deserialize)]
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

impl From<v1::LedgerEntry> for LedgerEntry {
    fn from(old: v1::LedgerEntry) -> Self {
        let account = match old.account {
            v1::Account::Capital => Account::Capital,
            v1::Account::ContractPay => Account::ContractPay,
            v1::Account::Travel => Account::Travel,
            v1::Account::Salaries => Account::Salaries,
            v1::Account::Upkeep => Account::Upkeep,
            v1::Account::Repairs => Account::Repairs,
            v1::Account::Machines => Account::Machines,
            v1::Account::Hiring => Account::Hiring,
            v1::Account::Salvage => Account::Salvage,
            v1::Account::Cover => Account::Cover,
            v1::Account::Loans => Account::Loans,
            v1::Account::GameMaster => Account::GameMaster,
        };
        Self {
            date: old.date,
            account,
            note: old.note,
            amount: old.amount,
        }
    }
}
