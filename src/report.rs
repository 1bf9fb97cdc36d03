//! Events and results as sentences and pages.

pub mod csv;
mod fortune;
mod log;
mod page;
mod story;
#[cfg(test)]
mod tests;
mod warnings;
mod words;

pub use log::{Line, Weight, log};
pub use page::BattlePage;
pub use story::{Story, signed, state_of};
pub use warnings::{Topic, Warning, warnings};
pub use words::{Named, aim_of, count, ending, gait_of, names};
