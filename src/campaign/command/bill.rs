//! What a command costs or brings in, as the entries that the ledger will get.

use crate::campaign::{Campaign, Refusal};
use crate::money::{Account, CBills};

#[must_use]
pub struct Bill {
    lines: Vec<BillLine>,
    may_overdraw: bool,
}

struct BillLine {
    account: Account,
    note: String,
    /// This is negative for money that goes out, as in the ledger.
    amount: CBills,
}

impl Bill {
    pub const FREE: Self = Self {
        lines: Vec::new(),
        may_overdraw: false,
    };

    pub fn income(account: Account, note: impl Into<String>, amount: CBills) -> Self {
        let note = note.into();
        Self {
            lines: vec![BillLine { account, note, amount }],
            may_overdraw: false,
        }
    }

    pub fn expense(account: Account, note: impl Into<String>, price: CBills) -> Self {
        Self::income(account, note, -price)
    }

    pub fn plus(mut self, other: Self) -> Self {
        self.lines.extend(other.lines);
        self
    }

    /// Makes it one that is paid whatever the state of the account.
    pub fn with_overdraft(mut self) -> Self {
        self.may_overdraw = true;
        self
    }

    /// The price is negative if the bill brings money in.
    pub fn price(&self) -> CBills {
        -self.lines.iter().map(|line| line.amount).sum::<CBills>()
    }
}

impl Campaign {
    pub(super) fn check_affordable(&self, bill: &Bill) -> Result<(), Refusal> {
        let price = bill.price();
        if bill.may_overdraw || price == CBills::ZERO {
            Ok(())
        } else if self.is_bankrupt() {
            Err(Refusal::Bankrupt)
        } else if !self.can_pay(price) {
            let cash = self.cash();
            Err(Refusal::TooDear { price, cash })
        } else {
            Ok(())
        }
    }

    pub(in crate::campaign) fn pay(&mut self, bill: Bill) {
        for line in bill.lines {
            self.book(line.account, line.note, line.amount);
        }
    }
}
