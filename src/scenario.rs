//! Sets a battle up: a map, an objective, and an enemy built to a budget.

mod battlefield;
mod convoy;
mod library;
mod locale;
mod opposition;
mod routes;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use battlefield::MapSource;
pub use convoy::convoy_value;
pub use library::{BoardFile, Fielder, Library};
pub use locale::Locale;
pub use opposition::{Opposition, SupportUnits};

use crate::battle::{Entrant, Environment, NoRoom, Objective, OptionalRules, Setup, Side, deploy};
use crate::board::{Board, Size};
use crate::dice::{Dice, Seed};
use crate::unit::{BattleValue, Design};

/// A battle that lacks only the player's side.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub terrain: MapSource,
    pub board: Arc<Board>,
    /// These are the conditions as they were rolled, before the rules switch any off.
    pub environment: Environment,
    pub objective: Objective,
    pub enemy: Vec<Entrant>,
    /// The player must escort these units, which belong to the employer.
    pub convoy: Vec<Entrant>,
}

impl Scenario {
    /// The map is one that the `own` designs can cross too. It is `None` if there is nothing to build the enemy from.
    pub fn generate(
        opposition: &Opposition,
        objective: Objective,
        own: &[&Arc<Design>],
        boards: &[BoardFile],
        seed: Seed,
    ) -> Option<Self> {
        let mut dice = Dice::new(seed);
        let budget = BattleValue(opposition.budget.0.saturating_sub(convoy_value(Side::Red, objective).0));
        let enemy = Opposition { budget, ..*opposition }.generate(&mut dice)?;
        Some(Self::against(enemy, objective, own, boards, None, &mut dice))
    }

    /// Sets a battle against these units. Any convoy of the enemy's is listed after them.
    ///
    /// With a `locale`, the map suits that place and the conditions are rolled for it. Without one, the map is of any
    /// kind and the conditions are standard.
    pub fn against(
        mut enemy: Vec<Entrant>,
        objective: Objective,
        own: &[&Arc<Design>],
        boards: &[BoardFile],
        locale: Option<Locale>,
        dice: &mut Dice,
    ) -> Self {
        let convoy = convoy::escorted_by(Side::Blue, objective);
        enemy.extend(convoy::escorted_by(Side::Red, objective));
        // The sky has dice of its own, so that it is the same however many maps have to be tried.
        let sky = locale.map(|locale| (locale, Dice::new(dice.seed())));
        let (terrain, board) = battlefield::choose(boards, locale, objective, &enemy, &convoy, own, dice);
        let environment = match sky {
            Some((locale, mut dice)) => locale.roll_environment(terrain.kind(), objective, &mut dice),
            None => Environment::default(),
        };
        Self {
            terrain,
            board,
            environment,
            objective,
            enemy,
            convoy,
        }
    }

    pub fn enemy_value(&self) -> BattleValue {
        Entrant::total_value(&self.enemy)
    }

    pub fn environment_under(&self, rules: OptionalRules) -> Environment {
        self.environment.without(rules.ignored)
    }

    /// The player's entrants come first, in the order given.
    pub fn set_up(&self, mut entrants: Vec<Entrant>, rules: OptionalRules, seed: Seed) -> Result<Setup, NoRoom> {
        entrants.extend(self.convoy.iter().chain(&self.enemy).cloned());
        deploy(&self.board, self.objective, &mut entrants, &mut Dice::new(seed))?;
        Ok(Setup {
            board: self.board.clone(),
            rules,
            environment: self.environment_under(rules),
            objective: self.objective,
            entrants,
        })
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
