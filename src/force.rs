//! Factions, the formation-size table, points and the TO&E tree.

mod faction;
mod organise;
mod parlance;
mod points;
mod strength;
mod table;
#[cfg(test)]
mod tests;
mod toe;

pub use faction::{Faction, Market};
pub use parlance::Parlance;
pub use points::Points;
pub use strength::{Force, Strength};
pub use table::{FormationTable, Level, Organisation, PointsTable};
pub use toe::{Duty, Formation, FormationId, Toe};
