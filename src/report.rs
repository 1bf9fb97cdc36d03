//! Events and results as sentences and pages, and a battle laid out step by step for its replay.

mod balance;
mod chance;
mod conditions;
pub mod csv;
mod dice_verdict;
mod force_page;
mod incident;
mod log;
mod luck;
mod markers;
mod moments;
mod objective;
mod orders;
mod page;
pub mod previews;
mod service;
pub mod sheet;
mod story;
#[cfg(test)]
mod tests;
mod timeline;
mod war;
mod warnings;
mod whereabouts;
mod words;
pub mod workshop;

pub use balance::{TurningPoint, swings, turning_points};
pub use chance::{apportion, chance_in_brief, chance_in_full, shares_in_full};
pub use conditions::condition_effects;
pub use force_page::{ForcePage, as_markup};
pub use incident::consequences;
pub use log::{Importance, LogLine, log};
pub use luck::{HitTally, Luck};
pub use markers::ObjectiveMarkers;
pub use moments::{Moment, MomentWatch};
pub use objective::{describe_objective, describe_recorded_objective, ending, zone_news};
pub use orders::{Explained, describe_orders, orders_in_brief};
pub use page::BattlePage;
pub use service::describe_deed;
pub use story::{BattleStory, signed, state_of};
pub use timeline::{StepAction, Timeline, TimelineStep, UnitState};
pub use war::{ComingBattle, EnemyCount, days_ahead, goal_standing, is_identified};
pub use warnings::{Remedy, Warning, WarningTopic, unshown_replays, warnings};
pub use whereabouts::whereabouts;
pub use words::{Named, capitalised, count, names, verb_for_move};
