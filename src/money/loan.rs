//! Loans and their monthly payments.

use super::CBills;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct LoanId(pub(crate) u32);

impl LoanId {
    pub fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

/// Dividing a yearly percentage by this gives the share for one month.
const PERCENT_MONTHS: u16 = 100 * 12;

/// A debt that is paid off in level monthly parts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loan {
    pub balance: CBills,
    /// The interest is in percent a year.
    pub interest: u8,
    pub months_left: u8,
}

impl Loan {
    /// What is due next, with its interest.
    pub fn payment(self) -> CBills {
        let rate = f64::from(self.interest) / f64::from(PERCENT_MONTHS);
        match self.months_left {
            0 | 1 => self.balance + self.month_of_interest(),
            months if self.interest == 0 => self.balance.share(1, months.into()),
            months => CBills::rounded(self.balance.0 as f64 * rate / (1.0 - libm::pow(1.0 + rate, -f64::from(months)))),
        }
    }

    /// Makes the next payment, and returns it.
    pub fn pay_for_a_month(&mut self) -> CBills {
        let payment = self.payment();
        self.balance = self.balance + self.month_of_interest() - payment;
        self.months_left = self.months_left.saturating_sub(1);
        payment
    }

    /// What the next `months` payments come to.
    pub fn due_within(mut self, months: usize) -> CBills {
        let payments = months.min(self.months_left.max(1).into());
        let mut due = CBills::ZERO;
        for _ in 0..payments {
            due += self.pay_for_a_month();
        }
        due
    }

    /// The part of the next `months` payments that is interest.
    pub fn interest_within(mut self, months: usize) -> CBills {
        let mut interest = CBills::ZERO;
        for _ in 0..months.min(self.months_left.max(1).into()) {
            interest += self.month_of_interest();
            self.pay_for_a_month();
        }
        interest
    }

    fn month_of_interest(self) -> CBills {
        self.balance.share(self.interest.into(), PERCENT_MONTHS.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn level_payments_clear_a_loan_on_its_last_month() {
        // The annuity table gives 0.0888488 a month for 12 months at 1% a month.
        let mut loan = Loan {
            balance: CBills(1_000_000),
            interest: 12,
            months_left: 12,
        };
        let quoted = loan.due_within(99);
        let payments: Vec<_> = (0..12).map(|_| loan.pay_for_a_month()).collect();
        assert!(
            payments.iter().all(|payment| payment.0.abs_diff(88_849) <= 1),
            "{payments:?}"
        );
        assert_eq!(
            (loan.balance, payments.into_iter().sum::<CBills>()),
            (CBills::ZERO, quoted)
        );
    }
}
