//! Profit, which is the change in net worth, and the lines that it is made of.
//!
//! A main contract answers for all that happens to net worth from its signing to its end. Its accounts have what the
//! work itself brought and cost, and the books here have the rest.

use std::collections::BTreeMap;

use super::{BattleReport, Campaign, PastContract};
use crate::contract::{Contract, ContractAccounts};
use crate::force::Vocabulary;
use crate::money::{CBills, Itemised};

/// A cause of a change in net worth that is in no contract's own accounts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dealing {
    Purchases,
    Repairs,
    /// Refits, stripping, and buying spares.
    Refits,
    Hiring,
    /// Treatment, and what events cost or bring.
    People,
    Interest,
    SideWork,
    GameMaster,
    ImportedUnits,
    PaidBeforeImport,
    /// Nothing in play should come to this. A save that was edited, or a change of prices between versions, does.
    Other,
}

/// What a main contract needs beside its accounts to explain the change in net worth.
#[derive(Clone, Debug, PartialEq)]
pub struct WorthBooks {
    pub(crate) worth_at_signing: CBills,
    pub(crate) dealings: BTreeMap<Dealing, CBills>,
}

/// How a past contract's profit stands to the change in net worth.
#[derive(Clone, Debug, PartialEq)]
pub enum ProfitBasis {
    /// It is the whole change from signing to the end.
    NetWorth(WorthBooks),
    /// It is a subcontract's, and so part of the figure for the time in which it ran.
    SideWork,
    /// It ended in a version that kept only its own accounts.
    AccountsOnly,
}

/// A contract's profit, so far or in the end.
#[derive(Clone, Debug, PartialEq)]
pub struct ProfitStatement {
    pub accounts: ContractAccounts,
    dealings: BTreeMap<Dealing, CBills>,
}

impl Dealing {
    fn label(self) -> &'static str {
        match self {
            Self::Purchases => "Bought above resale",
            Self::Repairs => "Repairs, against value restored",
            Self::Refits => "Refits and spares",
            Self::Hiring => "Hiring",
            Self::People => "Care and events",
            Self::Interest => "Interest on loans",
            Self::SideWork => "Side work",
            Self::GameMaster => "The game master",
            Self::ImportedUnits => "Units imported",
            Self::PaidBeforeImport => "Paid before the import",
            Self::Other => "Other changes",
        }
    }
}

impl WorthBooks {
    fn add(&mut self, dealing: Dealing, amount: CBills) {
        if amount != CBills::ZERO {
            *self.dealings.entry(dealing).or_default() += amount;
        }
    }
}

impl ProfitStatement {
    fn of_accounts(accounts: ContractAccounts) -> Self {
        Self {
            accounts,
            dealings: BTreeMap::new(),
        }
    }

    pub fn profit(&self) -> CBills {
        self.accounts.total() + self.dealings.values().copied().sum()
    }

    /// The lines add up to the profit.
    pub fn itemised(&self, words: &Vocabulary) -> Itemised {
        let accounts = &self.accounts;
        let mut lines = Itemised::default();
        lines.add(&words.pay, "", accounts.pay);
        lines.add("Upkeep, travel and fees", "", -accounts.costs);
        lines.add("Damage and losses", "", -accounts.losses);
        lines.add("Loss cover", "", accounts.cover);
        lines.add(
            &words.salvage,
            format!("of {}", accounts.salvage_found),
            accounts.salvage_taken,
        );
        for (dealing, &amount) in &self.dealings {
            lines.add_if_any(dealing.label(), "", amount);
        }
        lines
    }
}

impl PastContract {
    pub fn statement(&self) -> ProfitStatement {
        let mut statement = ProfitStatement::of_accounts(self.accounts);
        if let ProfitBasis::NetWorth(books) = &self.basis {
            statement.dealings.clone_from(&books.dealings);
        }
        statement
    }

    pub fn profit(&self) -> CBills {
        self.statement().profit()
    }
}

impl BattleReport {
    /// What the battle did to net worth.
    pub fn profit(&self, words: &Vocabulary) -> Itemised {
        let losses: CBills = self.units.iter().map(|unit| unit.value_lost).sum();
        let payment = if self.payment < CBills::ZERO {
            "Docked"
        } else {
            "Loss cover"
        };
        let mut lines = Itemised::default();
        lines.add("Damage and losses", "", -losses);
        lines.add(payment, "", self.payment);
        lines.add(&words.salvage, "", self.salvage);
        lines.add_if_any("Reserves and buy-outs", "", -self.fees);
        lines
    }
}

impl Campaign {
    /// Gives the profit so far of a contract in force.
    pub fn statement(&self, contract: &Contract) -> ProfitStatement {
        let mut statement = ProfitStatement::of_accounts(contract.accounts);
        if !contract.offer.is_subcontract
            && let Some(books) = self.books_today()
        {
            statement.dealings = books.dealings;
        }
        statement
    }

    /// Opens the books of the main contract, unless they are open or there is none. What its accounts hold already is
    /// taken to have come since the signing.
    pub fn open_books(&mut self) {
        if self.main_contract().is_none() {
            self.live.worth_books = None;
        } else if self.live.worth_books.is_none() {
            let in_accounts: CBills = self.contracts().iter().map(|contract| contract.accounts.total()).sum();
            self.live.worth_books = Some(WorthBooks {
                worth_at_signing: self.net_worth() - in_accounts,
                dealings: BTreeMap::new(),
            });
        }
    }

    /// Opens the books of a contract that was imported. Its profit counts from today, when net worth is first known.
    pub(super) fn open_books_of_import(&mut self) {
        let Some(contract) = self.main_contract() else { return };
        let mut books = WorthBooks {
            worth_at_signing: self.net_worth(),
            dealings: BTreeMap::new(),
        };
        books.add(Dealing::PaidBeforeImport, -contract.accounts.total());
        self.live.worth_books = Some(books);
    }

    /// Closes the books on a contract that has just been taken out of force, with all its payments made.
    pub(super) fn close_books(&mut self, ended: &Contract) -> ProfitBasis {
        if ended.offer.is_subcontract {
            self.enter(Dealing::SideWork, ended.accounts.total());
            return ProfitBasis::SideWork;
        }
        let books = self.books_with(&ended.accounts);
        self.live.worth_books = None;
        books.map_or(ProfitBasis::AccountsOnly, ProfitBasis::NetWorth)
    }

    /// Does the work, and puts whatever it does to net worth outside the contracts' accounts down to this dealing.
    pub(super) fn deal<R>(&mut self, dealing: Dealing, work: impl FnOnce(&mut Self) -> R) -> R {
        let before = self.unexplained();
        let result = work(self);
        self.enter(dealing, self.unexplained() - before);
        result
    }

    pub(super) fn main_contract(&self) -> Option<&Contract> {
        self.contracts().iter().find(|contract| !contract.offer.is_subcontract)
    }

    fn enter(&mut self, dealing: Dealing, amount: CBills) {
        if let Some(books) = &mut self.live.worth_books {
            books.add(dealing, amount);
        }
    }

    fn unexplained(&self) -> CBills {
        let other = self
            .books_today()
            .and_then(|mut books| books.dealings.remove(&Dealing::Other));
        other.unwrap_or_default()
    }

    fn books_today(&self) -> Option<WorthBooks> {
        self.books_with(&self.main_contract()?.accounts)
    }

    /// Brings the books up to today, so that with the main contract's accounts they come to the change in net worth.
    fn books_with(&self, accounts: &ContractAccounts) -> Option<WorthBooks> {
        let mut books = self.live.worth_books.clone()?;
        for contract in self.contracts() {
            if contract.offer.is_subcontract {
                books.add(Dealing::SideWork, contract.accounts.total());
            }
        }
        let explained = accounts.total() + books.dealings.values().copied().sum();
        books.add(Dealing::Other, self.net_worth() - books.worth_at_signing - explained);
        Some(books)
    }
}
