//! The monthly bills, loans, and what becomes of a force that cannot pay.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;

use super::history::MonthlyBalance;
use super::{Campaign, Dealing, Stop, long_date};
use crate::contract::{ContractOutcome, TERMS};
use crate::money::{Account, CBills, Loan, LoanId};
use crate::roster::{Machine, MachineId, Trade};
use crate::unit::{Experience, UnitKind};

/// Time stops again this many days before a notice runs out.
const LAST_WARNING_DAYS: i64 = 14;
/// A force that starts again has cash for this many months.
const MONTHS_OF_GRACE: u8 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solvency {
    Sound,
    /// The creditors close in on this day, unless things are put right.
    Notice(Date),
    Bankrupt,
}

impl Campaign {
    pub fn solvency(&self) -> Solvency {
        self.live.solvency
    }

    pub fn is_bankrupt(&self) -> bool {
        self.live.solvency == Solvency::Bankrupt
    }

    /// What costs nothing can be had even on an overdraft.
    pub fn can_pay(&self, price: CBills) -> bool {
        price <= self.cash().max(CBills::ZERO)
    }

    pub fn loans(&self) -> &BTreeMap<LoanId, Loan> {
        &self.live.loans
    }

    pub fn debt(&self) -> CBills {
        self.loans().values().map(|loan| loan.balance).sum()
    }

    /// What lenders would still give against the machines.
    pub fn credit_left(&self) -> CBills {
        (self.roster().sale_value().percent(self.reputation().credit().limit) - self.debt()).max(CBills::ZERO)
    }

    pub fn loan_of(&self, sum: CBills) -> Loan {
        let credit = self.reputation().credit();
        Loan {
            balance: sum,
            interest: credit.interest,
            months_left: credit.months,
        }
    }

    /// The running costs are a month's salaries and upkeep.
    pub fn running_costs(&self) -> CBills {
        self.roster().monthly_salaries() + self.roster().monthly_upkeep()
    }

    /// The monthly costs are the running costs and the payments on loans.
    pub fn monthly_costs(&self) -> CBills {
        self.running_costs() + self.loans().values().map(|loan| loan.payment()).sum()
    }

    /// How long cash would last with nothing coming in; `None` if nothing goes out either.
    pub fn months_of_cash(&self) -> Option<i64> {
        self.cash().0.max(0).checked_div(self.monthly_costs().0)
    }

    /// Cash and what the machines and the spares would sell for, with what is paid towards refits, less debts.
    pub fn net_worth(&self) -> CBills {
        self.cash() + self.roster().sale_value() + self.workshop().worth() - self.debt()
    }

    /// Ruin is bankruptcy, or being left with less than half of the net worth that there was.
    pub fn is_ruined_since(&self, earlier_worth: CBills) -> bool {
        self.is_bankrupt() || self.net_worth().times(2) < earlier_worth
    }

    /// A force is failing if it is overdrawn, or has no machine and no means of buying one.
    pub fn is_failing(&self) -> bool {
        let has_a_machine = self.roster().machines().any(|(_, machine)| !machine.is_write_off());
        let can_buy_one = self.stock().lots.values().any(|lot| lot.price <= self.cash());
        self.cash() < CBills::ZERO || !has_a_machine && !can_buy_one
    }

    pub(super) fn pay_for_a_month(&mut self) {
        let salaries = self.roster().monthly_salaries();
        let upkeep = self.roster().monthly_upkeep();
        self.book(Account::Salaries, "Salaries", -salaries);
        self.book(Account::Upkeep, "Maintenance and spares", -upkeep);
        if let Some(contract) = self.live.contracts.first_mut() {
            contract.accounts.costs += salaries + upkeep;
        }
        if !self.loans().is_empty() {
            self.deal(Dealing::Interest, Self::pay_loans);
        }
    }

    fn pay_loans(&mut self) {
        let payments: CBills = self.live.loans.values_mut().map(Loan::pay_for_a_month).sum();
        self.book(Account::Loans, "Loan payments", -payments);
        self.live.loans.retain(|_, loan| loan.months_left > 0);
    }

    pub(super) fn record_balance(&mut self) {
        self.history.monthly_balances.push(MonthlyBalance {
            date: self.date(),
            cash: self.cash(),
            net_worth: self.net_worth(),
        });
    }

    pub(super) fn face_creditors(&mut self) -> Option<Stop> {
        match (self.solvency(), self.is_failing()) {
            (Solvency::Sound, true) => {
                let deadline = self.date().saturating_add(TERMS.days_of_notice.days());
                self.live.solvency = Solvency::Notice(deadline);
                self.note(format!("Your creditors have given you until {}.", long_date(deadline)));
                Some(Stop::Notice)
            }
            (Solvency::Notice(deadline), true) if self.date() >= deadline => {
                self.live.solvency = Solvency::Bankrupt;
                while let Some(id) = self.contract().map(|contract| contract.offer.id) {
                    self.close_contract(id, ContractOutcome::Breach).ok()?;
                }
                self.live.offers.clear();
                self.note(format!("{} was declared bankrupt.", self.name()));
                Some(Stop::Bankrupt)
            }
            (Solvency::Notice(deadline), true) => {
                (self.date().saturating_add(LAST_WARNING_DAYS.days()) == deadline).then_some(Stop::Notice)
            }
            (Solvency::Notice(_), false) => {
                self.live.solvency = Solvency::Sound;
                self.note("Your creditors have withdrawn their notice.".into());
                None
            }
            (Solvency::Sound, false) | (Solvency::Bankrupt, _) => None,
        }
    }

    /// The receivers sell machines, dearest first, until the debts are met, and write off the rest. They leave at
    /// least one base formation, made up with the cheapest Meks, and the cash to keep it for a year.
    pub(super) fn start_again(&mut self) {
        let debt = self.debt();
        self.live.loans.clear();
        self.book(Account::Loans, "Loans called in", -debt);
        self.sell_off_workshop();
        while let Some((id, machine)) = self.next_for_the_receivers() {
            let note = format!("The receivers sold the {}", machine.design.name());
            self.book(Account::Machines, note, machine.sale_price());
            self.remove_machine(id);
        }
        self.make_up_a_formation();
        self.auto_organise();
        let grant = self.roster().necessary_costs().times(MONTHS_OF_GRACE) - self.cash();
        self.book(
            Account::Capital,
            "Debts written off, and a new start",
            grant.max(CBills::ZERO),
        );
        self.live.solvency = Solvency::Sound;
        self.note(format!("{} has started again.", self.name()));
        self.restock();
        self.roll_offers();
    }

    /// The receivers sell the dearest machine while the account is overdrawn, and after that only write-offs.
    fn next_for_the_receivers(&self) -> Option<(MachineId, &Machine)> {
        let is_overdrawn = self.cash() < CBills::ZERO;
        self.roster()
            .machines()
            .filter(|(_, machine)| !machine.is_placeholder() && (is_overdrawn || machine.is_write_off()))
            .max_by_key(|(_, machine)| machine.sale_price())
    }

    /// Adds the cheapest Meks until there is a base formation, and green pilots for the Meks that have none.
    fn make_up_a_formation(&mut self) {
        let meks = self
            .library
            .fielded_or_any(self.fielder(self.faction().key), UnitKind::Mek);
        let designs = meks.entries().iter().map(|entry| &entry.design);
        let cheapest = designs.min_by_key(|design| design.price()).cloned();
        let base_size = self.organisation().base().size as usize;
        let roster = &mut self.live.roster;
        let usable = roster
            .machines()
            .filter(|(_, machine)| !machine.is_mothballed() && !machine.is_placeholder())
            .count();
        if let Some(design) = cheapest {
            for _ in usable..base_size {
                roster.add_machine(Machine::new(design.clone()));
            }
        }
        let mekwarrior = Trade::Crew(UnitKind::Mek);
        let empty_meks = roster
            .machines()
            .filter(|(_, machine)| machine.crew().is_none() && machine.trade() == mekwarrior)
            .count();
        for _ in roster.pairings().len()..empty_meks {
            let recruit = self.roll_recruit(mekwarrior, Experience::Green);
            self.take_on(self.prepare_recruit(recruit), None);
        }
    }
}
