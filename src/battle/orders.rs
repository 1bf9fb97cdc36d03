//! What a player can tell a unit to do.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::melee::Blow;
use super::{Gait, Posture, Step, UnitId, View};
use crate::board::{Coord, Facing};
use crate::unit::{Attack, Design, Gun, GunId};

/// One side's commander. The referee carries out as much of an order as is legal and drops the rest.
pub trait Player {
    /// Moves one of the units that [`View::waiting`] gives.
    fn choose_move(&mut self, view: View) -> (UnitId, MoveOrder);
    fn choose_fire(&mut self, view: View, unit: UnitId) -> FireOrder;
    fn choose_strike(&mut self, view: View, unit: UnitId) -> Option<StrikeOrder>;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MoveOrder {
    pub route: Route,
    /// Ends the move with a charge at this unit, or after a jump with death from above.
    pub ramming: Option<UnitId>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Route {
    #[default]
    Stay,
    Ground(Gait, Vec<Step>),
    Jump(Coord, Facing),
    /// A fighter's line for the round: through this hex on this heading, low in a pass or high above the map.
    Fly {
        over: Coord,
        heading: Facing,
        low: bool,
    },
    /// Walks off the edge on which it stands, or flies away.
    Leave,
    Eject,
}

impl From<Route> for MoveOrder {
    fn from(route: Route) -> Self {
        Self { route, ramming: None }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FireOrder {
    pub posture: Posture,
    pub shots: ArrayVec<Shot, { GunId::MOST }>,
    /// A leg or swarm attack, which troops make in place of any shot.
    pub assault: Option<StrikeOrder>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    pub gun: GunId,
    /// Which of the gun's attacks.
    pub attack: u8,
    pub target: UnitId,
}

impl Shot {
    pub fn weapon(self, design: &Design) -> Option<(&Gun, &Attack)> {
        let gun = design.gun(self.gun)?;
        Some((gun, gun.attacks.get(usize::from(self.attack))?))
    }
}

/// A punch with one arm brings the other too, if that can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StrikeOrder {
    pub target: UnitId,
    pub blow: Blow,
}
