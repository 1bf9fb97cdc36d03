//! The decisions that a battle asks for, and the orders that answer them.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::melee::PhysicalAttack;
use super::{Gait, MoveStep, OrderRefusal, Posture, Side, SideView, Transfer, UnitId};
use crate::board::{Coord, Facing};
use crate::unit::{Attack, BinSet, Design, Gun, GunId, Location};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Decision {
    /// The side moves one of the units that [`SideView::waiting`] gives.
    Move { side: Side },
    /// The unit declares its weapon attacks.
    Fire { side: Side, unit: UnitId },
    /// The Mek declares its physical attack.
    Strike { side: Side, unit: UnitId },
}

impl Decision {
    pub fn side(self) -> Side {
        match self {
            Self::Move { side } | Self::Fire { side, .. } | Self::Strike { side, .. } => side,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Move(UnitId, MoveOrder),
    Fire(UnitId, FireOrder),
    /// `None` is no attack.
    Strike(UnitId, Option<StrikeOrder>),
}

impl Order {
    pub fn unit(&self) -> UnitId {
        match *self {
            Self::Move(unit, _) | Self::Fire(unit, _) | Self::Strike(unit, _) => unit,
        }
    }
}

/// Whoever gives one side's orders.
pub trait BattlePlayer {
    fn choose_move(&mut self, view: SideView) -> (UnitId, MoveOrder);
    fn choose_fire(&mut self, view: SideView, unit: UnitId) -> FireOrder;
    fn choose_strike(&mut self, view: SideView, unit: UnitId) -> Option<StrikeOrder>;

    /// Hears that its order was illegal, and that a unit has done nothing in its place.
    fn refused(&mut self, order: &Order, refusal: &OrderRefusal);

    fn decide(&mut self, view: SideView, decision: Decision) -> Order {
        match decision {
            Decision::Move { .. } => {
                let (unit, order) = self.choose_move(view);
                Order::Move(unit, order)
            }
            Decision::Fire { unit, .. } => Order::Fire(unit, self.choose_fire(view, unit)),
            Decision::Strike { unit, .. } => Order::Strike(unit, self.choose_strike(view, unit)),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MoveOrder {
    pub route: Movement,
    /// The move ends with a charge at this unit or, after a jump, with death from above.
    pub ramming: Option<UnitId>,
    /// Once the move is over, the searchlight is switched on if it is off, and off if it is on.
    pub switches_searchlight: bool,
    /// Once the move is over, it takes troops on or sets them down. A unit that stays counts as walking if it can.
    pub transfer: Option<Transfer>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Movement {
    /// A fighter that stays keeps to its last line.
    #[default]
    Stay,
    Ground(Gait, Vec<MoveStep>),
    Jump(Coord, Facing),
    /// A fighter's line for the round: through this hex on this heading, low in a pass or high above the map.
    Fly {
        over: Coord,
        heading: Facing,
        low: bool,
    },
    /// It walks off the edge on which it stands, or flies away.
    Leave,
    Eject,
}

impl From<Movement> for MoveOrder {
    fn from(route: Movement) -> Self {
        Self {
            route,
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FireOrder {
    pub posture: Posture,
    pub shots: ArrayVec<ShotOrder, { GunId::MAX }>,
    /// A leg or swarm attack, which troops make in place of any shot.
    pub assault: Option<StrikeOrder>,
    /// It spots this enemy for the indirect fire of those that declare after it.
    pub spots: Option<UnitId>,
    pub aims: Option<AimedShot>,
    /// A Mek empties these bins in the next round.
    pub dumps: BinSet,
}

/// Every shot of the order at this target is aimed at this location, if its weapon can be aimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AimedShot {
    pub target: UnitId,
    pub location: Location,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShotOrder {
    pub gun: GunId,
    /// An index into the gun's attacks.
    pub attack: u8,
    pub target: UnitId,
}

impl ShotOrder {
    pub fn weapon(self, design: &Design) -> Option<(&Gun, &Attack)> {
        let gun = design.gun(self.gun)?;
        Some((gun, gun.attacks.get(usize::from(self.attack))?))
    }
}

/// A punch with one arm brings the other too, if that can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StrikeOrder {
    pub target: UnitId,
    pub blow: PhysicalAttack,
}
