//! Charts of money: the spread of many sums, and sums over time.

mod fortunes;
mod histogram;
mod style;

pub use fortunes::fortunes_ui;
pub use histogram::histogram_ui;
