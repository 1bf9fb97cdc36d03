//! The measure of a force that contracts and formation sizes go by.

use std::fmt;
use std::iter::Sum;
use std::ops::Add;

use serde::Deserialize;

/// The size of a force. It is counted in tenths, so that ten ProtoMeks make exactly two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(transparent)]
pub struct Points {
    pub tenths: u64,
}

impl Points {
    pub const ZERO: Self = Self { tenths: 0 };

    pub fn whole(points: impl Into<u64>) -> Self {
        Self { tenths: 10 }.times(points)
    }

    pub fn times(self, count: impl Into<u64>) -> Self {
        Self {
            tenths: self.tenths.saturating_mul(count.into()),
        }
    }

    pub fn saturating_sub(self, other: Self) -> Self {
        Self {
            tenths: self.tenths.saturating_sub(other.tenths),
        }
    }

    /// Writes "1 point" or "2.4 points".
    pub fn in_words(self) -> String {
        let noun = if self == Self::whole(1_u8) { "point" } else { "points" };
        format!("{self} {noun}")
    }

    pub fn as_f64(self) -> f64 {
        self.tenths as f64 / 10.0
    }
}

impl Add for Points {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            tenths: self.tenths.saturating_add(other.tenths),
        }
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::ZERO, Add::add)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.tenths / 10, self.tenths % 10) {
            (whole, 0) => f.pad(&whole.to_string()),
            (whole, tenths) => f.pad(&format!("{whole}.{tenths}")),
        }
    }
}
