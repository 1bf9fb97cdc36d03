//! A battle together with the commanders who give its orders.

use serde::{Deserialize, Serialize};

use crate::battle::{Battle, BattleState, Verdict};
use crate::tactics::Commander;

/// A clone or a save of it, made at any decision, goes on to the same end.
#[derive(Clone, Serialize, Deserialize)]
pub struct CommandedBattle {
    pub battle: Battle,
    /// Blue's commander comes first.
    pub commanders: [Commander; 2],
}

impl CommandedBattle {
    pub fn fight(&mut self) -> Verdict {
        let [blue, red] = &mut self.commanders;
        self.battle.fight([blue, red])
    }

    /// Fights it out, and gives the field at the end.
    pub fn into_end(mut self) -> BattleState {
        self.fight();
        let (state, _) = self.battle.finish();
        state
    }
}
