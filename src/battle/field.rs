//! Where and under what conditions a battle is fought: all that the rules need to know besides the units.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::passages::StepCache;
use super::{MoveClass, OptionalRules, Passages};
use crate::board::{Board, Coord, Hex};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "SavedField")]
pub struct Field {
    /// Other battles share it until a building is damaged or ice breaks.
    board: Arc<Board>,
    rules: OptionalRules,
    environment: Environment,
    #[serde(skip)]
    steps: Arc<StepCache>,
}

/// The light and the weather. Step costs are cached for each value of it apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Environment {
    #[default]
    ClearDay,
}

impl Field {
    pub fn new(board: Arc<Board>, rules: OptionalRules) -> Self {
        Self::from(SavedField {
            board,
            rules,
            environment: Environment::default(),
        })
    }

    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn rules(&self) -> OptionalRules {
        self.rules
    }

    /// The steps that a unit which moves in this way can take from hex to hex.
    pub fn passages(&self, move_class: MoveClass) -> Passages<'_> {
        self.steps.passages(&self.board, move_class)
    }

    pub(super) fn alter_hex(&mut self, at: Coord, change: impl FnOnce(&mut Hex)) {
        Arc::make_mut(&mut self.board).alter(at, change);
        self.steps = StepCache::shared(&self.board, self.environment);
    }

    /// No step's cost depends on a building's strength, so the cache still holds.
    pub(super) fn weaken_building(&mut self, at: Coord, damage: u16) {
        Arc::make_mut(&mut self.board).damage_structure(at, damage);
    }
}

/// A field without its cache.
#[derive(Deserialize)]
struct SavedField {
    board: Arc<Board>,
    rules: OptionalRules,
    environment: Environment,
}

impl From<SavedField> for Field {
    fn from(
        SavedField {
            board,
            rules,
            environment,
        }: SavedField,
    ) -> Self {
        let steps = StepCache::shared(&board, environment);
        Self {
            board,
            rules,
            environment,
            steps,
        }
    }
}
