//! Sets a battle up: a map, an objective, and an enemy built to a budget.

mod ground;
mod library;
mod opposition;
mod routes;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use ground::Ground;
pub use library::{BoardFile, Library};
pub use opposition::{Opposition, Support};

use crate::battle::{Entrant, NoRoom, Objective, OptionalRules, Setup, Side, deploy};
use crate::board::{Board, Size};
use crate::dice::{Dice, Seed};
use crate::unit::{BattleValue, Catalogue, Design, Skills};

const CONVOY_DESIGN: &str = "Rampart Tank";
const CONVOY_SIZE: usize = 2;
/// Drivers, who shoot only to keep heads down.
const CONVOY_SKILLS: Skills = Skills {
    gunnery: Skills::WORST,
    piloting: 5,
};

/// A battle that lacks only the player's side.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub terrain: Ground,
    pub board: Arc<Board>,
    pub objective: Objective,
    pub enemy: Vec<Entrant>,
    /// What the player must escort. It is the employer's.
    pub convoy: Vec<Entrant>,
}

impl Scenario {
    /// On ground that the `own` designs can cross too. `None` if there is nothing to build the enemy from.
    pub fn generate(
        opposition: &Opposition,
        objective: Objective,
        own: &[&Arc<Design>],
        boards: &[BoardFile],
        seed: Seed,
    ) -> Option<Self> {
        let mut dice = Dice::new(seed);
        let [convoy, theirs] = Side::BOTH.map(|side| convoy_of(side).filter(|_| objective == Objective::Escort(side)));
        let (convoy, theirs) = (convoy.unwrap_or_default(), theirs.unwrap_or_default());
        let budget = BattleValue(
            opposition
                .budget
                .0
                .saturating_sub(theirs.iter().map(|it| it.value().0).sum()),
        );
        let enemy = [Opposition { budget, ..*opposition }.muster(&mut dice)?, theirs].concat();
        let (terrain, board) = ground::choose(boards, objective, &enemy, &convoy, own, &mut dice);
        Some(Self {
            terrain,
            board,
            objective,
            enemy,
            convoy,
        })
    }

    pub fn enemy_value(&self) -> BattleValue {
        self.enemy.iter().map(Entrant::value).sum()
    }

    /// The player's entrants come first, in the order given.
    pub fn set_up(&self, mut entrants: Vec<Entrant>, rules: OptionalRules, seed: Seed) -> Result<Setup, NoRoom> {
        entrants.extend(self.convoy.iter().chain(&self.enemy).cloned());
        deploy(&self.board, self.objective, &mut entrants, &mut Dice::new(seed))?;
        Ok(Setup {
            board: self.board.clone(),
            rules,
            objective: self.objective,
            entrants,
        })
    }
}

fn convoy_of(side: Side) -> Option<Vec<Entrant>> {
    let design = Catalogue::built_in().named(CONVOY_DESIGN)?.clone();
    let hauler = Entrant {
        pilot: "Convoy".into(),
        skills: CONVOY_SKILLS,
        escorted: true,
        ..Entrant::fresh(side, design)
    };
    Some(vec![hauler; CONVOY_SIZE])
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
