//! Whole C-bills, itemised sums, the ledger and loans.

mod ledger;
mod loan;

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Neg, Sub};

use serde::{Deserialize, Serialize};

pub use ledger::{Account, Ledger, LedgerEntry};
pub use loan::{Loan, LoanId};

/// Sums saturate, so no figure in a hand-edited file can overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CBills(pub i64);

impl CBills {
    pub const ZERO: Self = Self(0);

    pub fn rounded(amount: f64) -> Self {
        Self(amount.round() as i64)
    }

    /// This sum times `numerator / denominator`, to the nearest C-bill; nothing if the denominator is 0.
    pub fn share(self, numerator: i64, denominator: i64) -> Self {
        // It is worked out in half C-bills, so that an odd half can be rounded away from zero.
        let doubled = (i128::from(self.0) * i128::from(numerator)).saturating_mul(2);
        let halves = doubled.checked_div(denominator.into()).unwrap_or(0);
        let rounded = halves / 2 + halves % 2;
        Self(rounded.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }

    /// Takes so many hundredths of a percent.
    pub fn basis_points(self, points: impl Into<i64>) -> Self {
        self.share(points.into(), 10_000)
    }

    pub fn percent(self, percent: impl Into<i64>) -> Self {
        self.share(percent.into(), 100)
    }

    pub fn times(self, count: impl Into<i64>) -> Self {
        Self(self.0.saturating_mul(count.into()))
    }
}

impl Add for CBills {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for CBills {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for CBills {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Neg for CBills {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Sum for CBills {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for CBills {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&with_separators(self.0))
    }
}

/// Writes `1234567` as `1,234,567`.
pub fn with_separators(number: impl Into<i64>) -> String {
    let number = number.into();
    let mut text = number.unsigned_abs().to_string();
    let mut leading_digits = text.len();
    while leading_digits > 3 {
        leading_digits -= 3;
        text.insert(leading_digits, ',');
    }
    if number < 0 { format!("−{text}") } else { text }
}

/// A sum that knows its parts. The total is never stored, so the lines always add up to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Itemised {
    pub lines: Vec<LineItem>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LineItem {
    pub label: String,
    /// This says how the amount came about, and may be empty.
    pub working: String,
    pub amount: CBills,
}

impl Itemised {
    pub fn add(&mut self, label: impl Into<String>, working: impl Into<String>, amount: CBills) {
        self.lines.push(LineItem {
            label: label.into(),
            working: working.into(),
            amount,
        });
    }

    /// Adds the line unless its amount is zero.
    pub fn add_if_any(&mut self, label: impl Into<String>, working: impl Into<String>, amount: CBills) {
        if amount != CBills::ZERO {
            self.add(label, working, amount);
        }
    }

    pub fn total(&self) -> CBills {
        self.lines.iter().map(|line| line.amount).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_separated() {
        let shown = [0, 999, 1_000, -12_345, 123_456, 8_412_300].map(|amount| CBills(amount).to_string());
        assert_eq!(shown, ["0", "999", "1,000", "−12,345", "123,456", "8,412,300"]);
    }

    #[test]
    fn shares_round_to_the_nearest_c_bill() {
        assert_eq!(CBills(10).share(1, 4), CBills(3));
        assert_eq!(CBills(-10).share(1, 4), CBills(-3));
        assert_eq!(CBills(10).share(1, 3), CBills(3));
        assert_eq!(CBills(10).share(1, 0), CBills::ZERO);
        assert_eq!(CBills(i64::MAX).share(3, 2), CBills(i64::MAX));
    }
}
