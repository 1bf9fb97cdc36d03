//! The kinds of battle in `assets/battles.ron`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::battle::Objective;
use crate::contract::{ByRole, CombatRole};
use crate::unit::built_in_table;

static KINDS: LazyLock<Vec<BattleKind>> = LazyLock::new(|| built_in_table(include_str!("../../assets/battles.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BattleKind {
    pub name: String,
    pub objective: Objective,
    /// The enemy brings this percentage of its usual strength.
    pub strength: u32,
    weights: ByRole<usize>,
}

impl BattleKind {
    pub fn all() -> &'static [Self] {
        &KINDS
    }

    pub fn of(objective: Objective) -> &'static Self {
        let kind = KINDS.iter().find(|kind| kind.objective == objective);
        kind.expect("the table has a kind of battle for every objective")
    }

    /// How often it comes to a formation in this role, against the other kinds.
    pub fn weight_for(&self, role: CombatRole) -> usize {
        self.weights.of(role)
    }
}
