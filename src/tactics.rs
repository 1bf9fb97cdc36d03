//! The computer commanders. Each is an ordinary player: given its side's view, it returns an order and its reasons.
//!
//! Every move is chosen in the same way. [`reach`] lists the legal moves and [`harm`] prices their hazards. The unit is
//! given a [`goal`] and, unless it is fighting, a [`route`] to that goal. A [`Doctrine`] then scores each move. The
//! [`classic`] one takes the best of them all, and the [`expert`] draws up a shortlist and judges that.

mod advice;
#[cfg(any(test, feature = "dev"))]
mod arena_side;
mod carrying;
mod classic;
mod commander;
mod estimate;
mod expert;
mod fighter;
mod firepower;
mod footprints;
mod goal;
mod gunnery;
mod harm;
mod move_planner;
mod munitions;
mod physical;
mod proposed_move;
mod reach;
mod reasons;
mod route;
mod searchlight;
mod selector;
mod situation;
mod stand;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

pub use advice::{AdvisedMove, PossibleMove, possible_moves};
#[cfg(any(test, feature = "dev"))]
pub use arena_side::ArenaSide;
pub use commander::Commander;
pub use commander::memory::{CommanderMemory, CommandersChoice};
#[cfg(any(test, feature = "dev"))]
pub use commander::training::ExpectedLoss;
#[cfg(any(test, feature = "dev"))]
pub use expert::{ContextFeatures, Evaluator, Lesson, MoveFeatures, Tuning, Weights};
pub use goal::Goal;
pub use reasons::{ConsideredMove, MoveReasons, ScoreFactor};

use crate::battle::melee::PhysicalAttack;
use crate::battle::{Combatant, FireOrder, SideView};

use estimate::UnitEstimates;
use proposed_move::ProposedMove;
use reach::Ground;
use reasons::MoveScore;
use selector::{Finalists, MoveSelector};
use situation::Situation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, EnumCount, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum CommanderKind {
    Classic,
    Expert,
}

impl CommanderKind {
    pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.first_chunk().unwrap();

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Makes a commander of this kind. If `explaining` is set, it keeps the reasons for each of its moves.
    pub fn new_commander(self, explaining: bool) -> Commander {
        Commander::new(self, explaining)
    }
}

/// What sets one commander apart from another.
trait Doctrine: Sized {
    /// The ground over which it looks for moves, unless its route leads through a hazard.
    const GROUND: Ground;
    /// Of the units that have yet to move, the one for which this is highest goes next.
    fn move_priority(&self, view: SideView, unit: &Combatant, estimates: &UnitEstimates) -> f32;

    /// Takes stock of the whole battle and of the unit's orders, which may change its task and the enemies that it heeds.
    fn size_up(&mut self, _: &mut Situation) {}

    /// Whether the unit leaves its route to fight. It may ask whether any move could deal more than some damage.
    fn engages(&self, situation: &Situation, can_deal_more_than: impl FnOnce(f32) -> bool) -> bool;

    /// Works out whatever all the scores of one unit's moves share.
    fn prepare(&mut self, situation: &Situation);

    /// Scores a move, leaving out its harm and its progress along a route, which the selector adds.
    fn score(&self, situation: &Situation, proposed: &ProposedMove) -> MoveScore;

    /// The best move and any others that came close, with their final scores.
    fn choose(&self, selector: &MoveSelector<Self>) -> Finalists;

    /// What a point of harm costs in a fight.
    fn caution(&self) -> f32;

    /// What one MP of progress along a route is worth.
    fn progress_per_mp(&self, situation: &Situation) -> f32;

    /// Returns a function from the expected damage to this target to what that damage is worth.
    fn fire_value(&self, target: &gunnery::FireTarget) -> impl Fn(f32) -> f32 + use<Self>;

    /// What ending the round at this heat costs.
    fn heat_cost(&self, shooter: &Combatant, estimates: &UnitEstimates, heat: i16) -> f32;

    /// Whether a shot with this chance is worth one of the rounds that are left.
    fn spends_round(&self, chance: f32, shots_left: u16) -> bool;

    /// Whether guns that cannot reach the main target look for another.
    fn splits_fire(&self) -> bool;

    /// Adds whatever else it orders with shots that are expected to deal this damage.
    fn complete_fire(&self, _: SideView, _: &Combatant, _: &UnitEstimates, _damage: f32, _: &mut FireOrder) {}

    /// The Mek's best blow at this enemy, and what it is worth.
    fn best_blow(
        &self,
        view: SideView,
        unit: &Combatant,
        enemy: &Combatant,
        estimates: &UnitEstimates,
    ) -> Option<(PhysicalAttack, f32)> {
        let (blow, exchange) = physical::best_attack(view.field(), estimates, (unit, unit.pose), (enemy, enemy.pose))?;
        Some((blow, exchange.net()))
    }
}
