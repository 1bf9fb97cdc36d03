//! A battle together with the commanders who give its orders.

use serde::{Deserialize, Serialize};

use crate::battle::{Battle, Verdict};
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
}
