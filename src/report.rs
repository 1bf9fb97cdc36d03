//! Events and results as sentences and pages, and a battle laid out step by step for its replay.

mod balance;
pub mod csv;
mod dice_verdict;
mod landmarks;
mod log;
mod luck;
mod page;
mod reel;
mod story;
#[cfg(test)]
mod tests;
mod warnings;
mod words;

pub use balance::{TurningPoint, swings, turning_points};
pub use landmarks::Landmarks;
pub use log::{Line, Weight, log};
pub use luck::{Luck, Shooting};
pub use page::BattlePage;
pub use reel::{Act, Reel, Step, UnitState};
pub use story::{Story, signed, state_of};
pub use warnings::{Topic, Warning, unshown_replays, warnings};
pub use words::{Named, aim_of, count, ending, gait_of, names};
