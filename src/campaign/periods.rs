//! A campaign's life cut into its contracts and the times between them, whose profits add up to the whole change in
//! net worth.

use jiff::civil::Date;

use super::{Campaign, ProfitBasis};
use crate::money::CBills;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Period {
    pub kind: PeriodKind,
    pub end: Date,
    pub profit: CBills,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PeriodKind {
    /// It holds the contract's place in the history.
    Past(usize),
    /// A past subcontract, by its place in the history. Its profit is within that of the period in which it ran.
    SideWork(usize),
    /// The main contract that is in force, up to today.
    InForce,
    Between,
    /// A time between contracts, with all that the results of an earlier version left out.
    Remainder,
}

impl Period {
    pub fn counts_toward_the_total(&self) -> bool {
        !matches!(self.kind, PeriodKind::SideWork(_))
    }
}

/// The periods so far, and the net worth that they lead to.
struct Periods {
    list: Vec<Period>,
    worth: CBills,
    has_remainder: bool,
}

impl Periods {
    fn add(&mut self, kind: PeriodKind, end: Date, profit: CBills) {
        let period = Period { kind, end, profit };
        if period.counts_toward_the_total() {
            self.worth += profit;
        }
        self.list.push(period);
    }

    /// Adds the time out of work that ended on this day with this net worth, if it changed anything.
    fn add_time_between(&mut self, end: Date, worth: CBills) {
        let kind = if self.has_remainder {
            PeriodKind::Remainder
        } else {
            PeriodKind::Between
        };
        self.has_remainder = false;
        if worth != self.worth {
            self.add(kind, end, worth - self.worth);
        }
    }
}

impl Campaign {
    pub fn worth_at_founding(&self) -> CBills {
        let founding = self.history.monthly_balances.first();
        founding.map_or(CBills::ZERO, |balance| balance.net_worth)
    }

    /// The earliest comes first.
    pub fn periods(&self) -> Vec<Period> {
        let mut periods = Periods {
            list: Vec::new(),
            worth: self.worth_at_founding(),
            has_remainder: false,
        };
        for (index, past) in self.history.contracts.iter().enumerate() {
            let kind = match &past.basis {
                ProfitBasis::NetWorth(books) => {
                    periods.add_time_between(past.signed, books.worth_at_signing);
                    PeriodKind::Past(index)
                }
                ProfitBasis::SideWork => PeriodKind::SideWork(index),
                ProfitBasis::AccountsOnly => {
                    periods.has_remainder = true;
                    PeriodKind::Past(index)
                }
            };
            periods.add(kind, past.end, past.profit());
        }
        if let Some(contract) = self.main_contract()
            && let Some(books) = &self.live.worth_books
        {
            periods.add_time_between(contract.signed, books.worth_at_signing);
            periods.add(PeriodKind::InForce, self.date(), self.statement(contract).profit());
        } else {
            periods.add_time_between(self.date(), self.net_worth());
        }
        // Side work ends before the period that it belongs to, but after the time that came before that.
        periods.list.sort_by_key(|period| period.end);
        periods.list
    }
}
