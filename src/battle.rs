//! The referee: checks an order, rolls, emits events, applies them and judges the objective. It knows no AI.
//!
//! The rules are pure functions ([`Mover`], [`FiringLine`], [`melee`], [`tables`]) that players call too. The state is a
//! [`Battle`], which only an [`Event`] changes, so a list of events replays a battle without dice or players.

pub mod aim;
mod apply;
mod audit;
mod combatant;
mod crippling;
mod deploy;
mod effect;
mod electronics;
mod event;
mod firing_line;
#[cfg(test)]
pub mod fixture;
pub mod flight;
mod going;
mod hazard;
pub mod heat;
pub mod melee;
mod movement;
mod objective;
mod orders;
mod posture;
mod referee;
mod setup;
mod stacking;
mod status;
pub mod tables;
#[cfg(test)]
mod tests;
pub mod vehicle_tables;
mod view;

use std::borrow::Cow;
use std::ops::Index;

use serde::{Deserialize, Serialize};

pub use audit::audit_entrants;
pub use combatant::{Combatant, Pose, Position};
pub use deploy::{Grounds, NoRoom, deploy};
pub use effect::is_open_ground;
pub use event::{Event, Fate, Phase, RollCause, TerrainChange};
pub use firing_line::{Aim, Exposure, FiringLine, TOO_NEAR_FOR_A_BARRAGE};
pub use going::{Going, Passages, Way};
pub use hazard::{Hazard, Slide, fall_damage, share_of_strength};
pub use movement::{Gait, Mover, Step, Stride};
pub use objective::{Objective, Reason, Task, Verdict};
pub use orders::{FireOrder, MoveOrder, Player, Route, Shot, StrikeOrder};
pub use posture::Posture;
pub use referee::Referee;
pub use setup::{Entrant, OptionalRules, Orders, Setup, Stance, Withdrawal};
pub use stacking::Room;
pub use status::Change;
pub use view::View;

use crate::board::{Board, Coord, Edge};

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
        Self::BOTH[1 - self.index()]
    }

    /// Where it starts, and where it withdraws to.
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

#[derive(Clone, Debug)]
pub struct Battle<'a> {
    setup: &'a Setup,
    /// Shared with every other run of this setup until a building falls or ice breaks.
    board: Cow<'a, Board>,
    units: Vec<Combatant<'a>>,
    site: Option<Coord>,
    round: u8,
    /// The unit whose move is being played.
    mover: Option<UnitId>,
    first_fire_round: Option<u8>,
    verdict: Option<Verdict>,
}

impl<'a> Battle<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        let entrants = (0..=u8::MAX).map(UnitId).zip(&setup.entrants);
        let mut units: Vec<_> = entrants.map(|(id, entrant)| Combatant::new(id, entrant)).collect();
        electronics::link_networks(&mut units);
        Self {
            setup,
            board: Cow::Borrowed(&setup.board),
            units,
            site: setup
                .objective
                .site_owner()
                .and_then(|owner| deploy::site(&setup.board, owner)),
            round: 0,
            mover: None,
            first_fire_round: None,
            verdict: None,
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Every entrant, in the setup's order, whatever has become of it.
    pub fn units(&self) -> &[Combatant<'a>] {
        &self.units
    }

    pub fn round(&self) -> u8 {
        self.round
    }

    pub fn first_fire_round(&self) -> Option<u8> {
        self.first_fire_round
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    fn active(&self) -> impl Iterator<Item = &Combatant<'a>> + Clone {
        self.units.iter().filter(|unit| unit.is_active())
    }

    /// A machine in this hex that the unit would run into.
    fn obstacle(&self, hex: Coord, id: UnitId) -> Option<&Combatant<'a>> {
        self.active()
            .find(|other| other.hex() == hex && other.id != id && !other.going.troops && other.is_level_with(&self[id]))
    }

    fn room(&self, hex: Coord, id: UnitId) -> Room {
        Room::for_unit(&self[id], self.active().filter(|other| other.hex() == hex))
    }
}

impl<'a> Index<UnitId> for Battle<'a> {
    type Output = Combatant<'a>;
    fn index(&self, id: UnitId) -> &Combatant<'a> {
        &self.units[id.index()]
    }
}
