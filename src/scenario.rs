//! Sets a battle up: a map, an objective, and an enemy built to a budget.

mod ground;
mod library;
mod opposition;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use ground::Ground;
pub use library::{BoardFile, Library};
pub use opposition::{Opposition, Support};

use crate::battle::{Entrant, NoRoom, Objective, OptionalRules, Setup, deploy};
use crate::board::{Board, Size};
use crate::dice::{Dice, Seed};
use crate::unit::BattleValue;

/// A battle that lacks only the player's side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scenario {
    pub terrain: Ground,
    pub board: Arc<Board>,
    pub objective: Objective,
    pub enemy: Vec<Entrant>,
}

impl Scenario {
    /// `None` if there is nothing to build the enemy from.
    pub fn generate(opposition: &Opposition, boards: &[BoardFile], seed: Seed) -> Option<Self> {
        let mut dice = Dice::new(seed);
        let enemy = opposition.muster(&mut dice)?;
        let (terrain, board) = ground::choose(boards, &enemy, &mut dice);
        Some(Self { terrain, board: Arc::new(board), objective: Objective::LastStanding, enemy })
    }

    pub fn enemy_value(&self) -> BattleValue {
        self.enemy.iter().map(Entrant::value).sum()
    }

    /// The player's entrants come first, in the order given.
    pub fn set_up(&self, mut entrants: Vec<Entrant>, rules: OptionalRules, seed: Seed) -> Result<Setup, NoRoom> {
        entrants.extend(self.enemy.iter().cloned());
        deploy(&self.board, self.objective, &mut entrants, &mut Dice::new(seed))?;
        Ok(Setup { board: self.board.clone(), rules, objective: self.objective, entrants })
    }
}

/// A map with room for this many units in all.
pub fn map_size(units: usize) -> Size {
    match units {
        ..=4 => Size { width: 20, height: 22 },
        5..=12 => Size { width: 28, height: 28 },
        13..=36 => Size { width: 32, height: 34 },
        _ => Size { width: 48, height: 42 },
    }
}
