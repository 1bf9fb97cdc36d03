//! Where and by what rules a battle is fought: all that the rules need to know besides the units.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::move_class::Footwork;
use super::passages::StepCache;
use super::{Combatant, MoveClass, OptionalRules, Passages};
use crate::board::{Board, Coord, Hex};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "SavedField")]
pub struct Field {
    /// Other battles share it until a building is damaged or ice breaks.
    board: Arc<Board>,
    rules: OptionalRules,
    #[serde(skip)]
    steps: Arc<StepCache>,
}

impl Field {
    pub fn new(board: Arc<Board>, rules: OptionalRules) -> Self {
        Self::from(SavedField { board, rules })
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
        self.steps.passages(&self.board, move_class, Footwork::default())
    }

    /// The same steps, at what they cost this unit in the conditions, with its crew and its searchlight as they are.
    pub fn passages_of(&self, unit: &Combatant) -> Passages<'_> {
        self.steps.passages(&self.board, unit.move_class, Footwork::of(unit))
    }

    pub(super) fn alter_hex(&mut self, at: Coord, change: impl FnOnce(&mut Hex)) {
        Arc::make_mut(&mut self.board).alter(at, change);
        self.steps = StepCache::shared(&self.board);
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
}

impl From<SavedField> for Field {
    fn from(SavedField { board, rules }: SavedField) -> Self {
        let steps = StepCache::shared(&board);
        Self { board, rules, steps }
    }
}
