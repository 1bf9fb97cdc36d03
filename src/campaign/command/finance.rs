//! Commands for loans and bankruptcy.

use super::Bill;
use crate::campaign::refusal::require;
use crate::campaign::{Campaign, Refusal};
use crate::money::{Account, CBills, LoanId};

#[derive(Clone, Debug, PartialEq)]
pub enum FinanceCommand {
    Borrow(CBills),
    /// Pays a loan off in full.
    Repay(LoanId),
    /// Lets the receivers settle a bankrupt force's debts, so that it can play on.
    StartAgain,
}

impl FinanceCommand {
    pub(super) fn check(&self, campaign: &Campaign) -> Result<Bill, Refusal> {
        match *self {
            Self::Borrow(sum) => {
                let credit = campaign.credit_left();
                require(credit > CBills::ZERO, || Refusal::CreditSpent)?;
                require(CBills::ZERO < sum && sum <= credit, || Refusal::NoCredit(credit))?;
                let loan = campaign.loan_of(sum);
                let note = format!("Borrowed at {}% for {} months", loan.interest, loan.months_left);
                Ok(Bill::income(Account::Loans, note, sum))
            }
            Self::Repay(id) => {
                let loan = campaign.loans().get(&id).ok_or(Refusal::Gone)?;
                Ok(Bill::expense(Account::Loans, "Loan repaid early", loan.balance))
            }
            Self::StartAgain => {
                require(campaign.is_bankrupt(), || Refusal::NotBankrupt)?;
                Ok(Bill::FREE)
            }
        }
    }

    pub(super) fn apply(self, campaign: &mut Campaign) {
        match self {
            Self::Borrow(sum) => {
                let loan = campaign.loan_of(sum);
                let live = &mut campaign.live;
                live.last_loan = live.last_loan.next();
                live.loans.insert(live.last_loan, loan);
            }
            Self::Repay(id) => {
                campaign.live.loans.remove(&id);
            }
            Self::StartAgain => campaign.start_again(),
        }
    }
}
