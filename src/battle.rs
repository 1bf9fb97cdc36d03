//! The rules of a battle and its referee, which knows no AI.
//!
//! A [`Battle`] says which [`Decision`] is due, checks an [`Order`], rolls the dice and emits events. Only an [`Event`]
//! changes its [`BattleState`], so a list of events replays a battle without dice or players. The rules are pure
//! functions ([`Mover`], [`FiringLine`], [`melee`], [`tables`]), which players call too.

pub mod aim;
pub mod aimed_shot;
pub mod ammunition;
mod apply;
mod audit;
pub mod capacitor;
mod carrying;
mod check;
mod combatant;
mod crew;
mod crippling;
mod deploy;
mod dumping;
mod ejection;
mod electronics;
mod environment;
mod event;
mod field;
mod firing_line;
#[cfg(test)]
pub mod fixture;
pub mod flight;
mod hazard;
pub mod heat;
mod hidden;
mod hindrance;
mod hit;
pub mod melee;
mod move_class;
mod movement;
pub mod munitions;
mod objective;
mod orders;
mod passages;
mod position;
mod posture;
mod referee;
mod roll_terms;
mod setup;
pub mod spotting;
mod stacking;
mod standing_orders;
mod state;
mod status;
pub mod tables;
#[cfg(test)]
mod tests;
pub mod vehicle_tables;
mod verdict;
mod view;
pub mod visibility;
mod vulnerability;

use serde::{Deserialize, Serialize};

pub use audit::audit_entrants;
pub use carrying::{Load, Transfer};
pub use check::{AttackKind, AttackPreview, OrderRefusal, Preview, ShotFault, StepFault};
pub use combatant::{Combatant, Presence};
pub use crew::Crew;
pub use deploy::{DeploymentZones, NoRoom, deploy};
pub use environment::{Air, Celsius, ConditionKind, ConditionKinds, Environment, Fog, Gravity, Light, Weather, Wind};
pub use event::{Event, Fate, Initiative, Phase, RollCause, TerrainChange};
pub use field::Field;
pub use firing_line::{Aim, Exposure, FiringLine, TOO_NEAR_FOR_A_BARRAGE};
pub use hazard::{Hazard, Slide, chance_of_breaking, leap_modifiers, share_of_strength};
pub use hidden::with_early_loss_of_sight;
pub use hindrance::{ByWeapon, Hindrances, LAST_RESORT_MODIFIER};
pub use move_class::{MoveClass, StepFlags};
pub use movement::{Gait, MoveState, MoveStep, Mover};
pub use objective::{Objective, UnitObjective};
pub use orders::{AimedShot, BattlePlayer, Decision, FireOrder, MoveOrder, Movement, Order, ShotOrder, StrikeOrder};
pub use passages::Passages;
pub use position::{Pose, Position};
pub use posture::Posture;
pub use referee::{Battle, Surprise};
pub use setup::{Entrant, OptionalRules, Setup};
pub use stacking::Stacking;
pub use standing_orders::{
    BattleRole, KeptRange, Priority, Stake, Stance, StandingOrders, StartPlace, Tasking, Withdrawal,
};
pub use state::BattleState;
pub use status::EffectChange;
pub use verdict::{Verdict, VictoryReason};
pub use view::SideView;
pub use vulnerability::{MEAN_OF_A_DIE, is_open_ground};

use crate::board::Edge;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Blue,
    Red,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Blue, Self::Red];

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn enemy(self) -> Self {
        match self {
            Self::Blue => Self::Red,
            Self::Red => Self::Blue,
        }
    }

    /// The edge where it starts, and where it withdraws to.
    pub fn home(self) -> Edge {
        match self {
            Self::Blue => Edge::North,
            Self::Red => Edge::South,
        }
    }
}

/// A unit's place in its battle's list of entrants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct UnitId(pub(crate) u8);

impl UnitId {
    /// The most units in one battle.
    pub const MOST: usize = 250;

    pub fn index(self) -> usize {
        self.0.into()
    }
}
