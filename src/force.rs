//! Factions, the formation-size table, points and the TO&E tree.

mod character;
mod doctrine;
mod faction;
mod organise;
mod points;
mod power;
mod strength;
mod table;
#[cfg(test)]
mod tests;
mod toe;
mod vocabulary;

pub use character::{Aptitude, Character, Speed, damage_at};
pub use doctrine::FormationStyle;
pub use faction::Faction;
pub use points::Points;
pub use power::Power;
pub use strength::{Force, Strength, Totals};
pub use table::{FormationLevel, FormationTable, Organisation, PointsTable};
pub use toe::{Duty, Formation, FormationId, Toe};
pub use vocabulary::Vocabulary;
