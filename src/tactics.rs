//! A player like any other: given its side's view, it returns an order and its reasons.
//!
//! Each move is made the same way: list every move in [`reach`], with its price in [`harm`]; settle a [`goal`] and,
//! out of contact, a [`route`] to it; then let a [`Doctrine`] score every move. The two doctrines, [`classic`] and
//! [`expert`], differ only in their scores.

mod brawl;
mod classic;
mod commander;
mod dossier;
mod expert;
mod firepower;
mod goal;
mod gunnery;
mod harm;
mod judge;
mod prospect;
mod reach;
mod reasons;
mod route;
mod situation;
mod sortie;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use commander::Commander;
pub use goal::Goal;
pub use reasons::{Choice, Factor, Reasons};

use crate::battle::{Combatant, View};
use commander::Style;
use dossier::Dossiers;
use prospect::Prospect;
use reasons::Score;
use situation::Situation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CommanderKind {
    Classic,
    Expert,
}

impl CommanderKind {
    pub const ALL: [Self; 2] = [Self::Classic, Self::Expert];

    pub fn name(self) -> &'static str {
        ["classic", "expert"][self as usize]
    }

    /// With `explaining` it keeps the reasons for each move.
    pub fn appoint(self, explaining: bool) -> Commander {
        let style = match self {
            Self::Classic => Style::Classic,
            Self::Expert => Style::Expert(Box::default()),
        };
        Commander::new(style, explaining)
    }
}

/// What sets one commander apart from another.
trait Doctrine {
    /// Of the units that have yet to move, the one for which this is highest goes next.
    fn urgency(&self, view: View, unit: &Combatant) -> f32;

    /// It fights from here rather than follow the route if any move could deal more than this; never, if `None`.
    fn engaging_damage(&self, situation: &Situation) -> Option<f32>;

    /// Works out whatever all the scores of one unit's moves share.
    fn prepare(&mut self, situation: &Situation);

    /// All of a move's score but its harm and its progress along a route.
    /// For a bound, the total is no less than that of any of its moves.
    fn score(&self, situation: &Situation, prospect: &Prospect) -> Score;

    /// What a point of harm counts for in a fight: the same as a point of damage from the enemy.
    fn caution(&self) -> f32;

    /// What one MP of progress along a route is worth.
    fn pace(&self, situation: &Situation) -> f32;

    /// What any amount of expected damage to this target is worth.
    fn fire_value(&self, volley: &gunnery::Volley) -> impl Fn(f32) -> f32 + use<Self>;

    /// What ending the round at this heat costs.
    fn heat_cost(&self, shooter: &Combatant, dossiers: &Dossiers, heat: i16) -> f32;

    /// Whether a shot with this chance is worth one of the rounds that are left.
    fn spends_round(&self, chance: f32, shots_left: u16) -> bool;

    /// Whether guns that cannot reach the main target look for another.
    fn splits_fire(&self) -> bool;
}
