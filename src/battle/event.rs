//! Everything that can happen in a battle. An event carries its outcome, so applying it needs no dice.

use serde::{Deserialize, Serialize};

use super::aim::TargetNumber;
use super::melee::PhysicalAttack;
use super::{EffectChange, Gait, Position, ShotOrder, Side, StandingOrders, Tasking, UnitId, Verdict};
use crate::board::Coord;
use crate::dice::Roll;
use crate::unit::{BinId, Location, Slot};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    RoundBegan {
        first: Side,
    },
    PhaseBegan(Phase),
    Ended(Verdict),

    /// A late arrival comes on at its start.
    Entered {
        unit: UnitId,
    },
    MoveBegan {
        unit: UnitId,
        gait: Gait,
    },
    /// `hexes` is the count for the move so far.
    Moved {
        unit: UnitId,
        to: Position,
        hexes: u8,
    },
    MoveEnded {
        unit: UnitId,
        heat: u8,
        ramming: Option<UnitId>,
    },
    /// It was pushed, slid or dropped somewhere.
    Displaced {
        unit: UnitId,
        to: Position,
    },
    Leapt {
        unit: UnitId,
        levels: i16,
    },
    Skidded {
        unit: UnitId,
    },
    Rolled {
        unit: UnitId,
        cause: RollCause,
        roll: Roll,
    },
    Fell {
        unit: UnitId,
        levels: i16,
        to: Position,
    },
    Prone {
        unit: UnitId,
        prone: bool,
    },
    Stuck {
        unit: UnitId,
        stuck: bool,
    },
    Spotted {
        unit: UnitId,
        spotted: bool,
    },
    Terrain {
        hex: Coord,
        change: TerrainChange,
    },

    Status {
        unit: UnitId,
        change: EffectChange,
    },

    /// `hits` counts the missiles or shells that landed.
    Fired {
        unit: UnitId,
        shot: ShotOrder,
        needed: TargetNumber,
        rolled: i16,
        hits: u8,
    },
    /// Its anti-missile system fired.
    Intercepted {
        unit: UnitId,
    },
    /// It set off the pod against troops in this slot.
    PodFired {
        unit: UnitId,
        slot: Slot,
    },
    AmmoSpent {
        unit: UnitId,
        bin: BinId,
    },
    Struck {
        unit: UnitId,
        target: UnitId,
        blow: PhysicalAttack,
        needed: TargetNumber,
        rolled: i16,
    },
    /// Partial cover took a hit in its place.
    CoverHit {
        unit: UnitId,
    },

    Damaged {
        unit: UnitId,
        location: Location,
        rear: bool,
        armor: u16,
        structure: u16,
        by: Option<UnitId>,
    },
    LocationLost {
        unit: UnitId,
        location: Location,
    },
    Flooded {
        unit: UnitId,
        location: Location,
    },
    Critical {
        unit: UnitId,
        slot: Slot,
    },
    /// A vehicle or a ProtoMek is down to this many cruising MP.
    Slowed {
        unit: UnitId,
        cruise: u8,
    },
    Exploded {
        unit: UnitId,
        slot: Slot,
        damage: u16,
    },
    Wounded {
        unit: UnitId,
    },
    PilotKilled {
        unit: UnitId,
    },
    Conscious {
        unit: UnitId,
        conscious: bool,
    },

    Heated {
        unit: UnitId,
        heat: u8,
        from_outside: bool,
    },
    HeatSettled {
        unit: UnitId,
        heat: u8,
    },
    ShutDown {
        unit: UnitId,
        shut_down: bool,
    },

    Withdrawing {
        unit: UnitId,
    },
    /// This happens to a unit once at most.
    Removed {
        unit: UnitId,
        fate: Fate,
    },

    /// Troops tear at the machine that they cling to, which takes no roll.
    SwarmDamage {
        unit: UnitId,
        target: UnitId,
    },
    /// It follows [`Event::RoundBegan`], and tells how the order of that round came about.
    InitiativeRolled(Initiative),
    /// A Mek beside an enemy has twisted its torso to fire, and stays so for its blows.
    Twisted {
        unit: UnitId,
        to_the_left: bool,
    },
    Boarded {
        unit: UnitId,
        carrier: UnitId,
    },
    Dismounted {
        unit: UnitId,
        carrier: UnitId,
        to: Position,
    },
    /// It spots the target for its side's indirect fire in this round.
    Spots {
        unit: UnitId,
        target: UnitId,
        is_firing: bool,
    },
    /// Its shots at the target in this round are aimed at this location, as far as its weapons allow.
    TookAim {
        unit: UnitId,
        target: UnitId,
        location: Location,
    },
    DumpBegan {
        unit: UnitId,
        bin: BinId,
    },
    /// All the ammunition that it was dumping is gone.
    DumpEnded {
        unit: UnitId,
    },
    /// It is given these orders in the middle of the battle.
    Ordered {
        unit: UnitId,
        orders: StandingOrders,
        tasking: Tasking,
    },
}

/// Blue's figures come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Initiative {
    pub rolls: [u8; 2],
    /// What each side's leader adds.
    pub tactics: [u8; 2],
    /// The side whose tactical genius had it roll again.
    pub second_try: Option<Side>,
}

impl Initiative {
    pub fn total(self, side: Side) -> u16 {
        u16::from(self.rolls[side.index()]) + u16::from(self.tactics[side.index()])
    }

    /// The side that must move first.
    pub fn loser(self) -> Side {
        if self.total(Side::Blue) < self.total(Side::Red) {
            Side::Blue
        } else {
            Side::Red
        }
    }
}

impl Event {
    /// Whether the round before it, if there was one, is over and has been judged.
    pub fn ends_a_round(&self) -> bool {
        matches!(self, Self::RoundBegan { .. } | Self::Ended(_))
    }

    /// The unit that it happens to or is done by, and any other that it names.
    pub fn units(&self) -> [Option<UnitId>; 2] {
        use Event::*;
        match *self {
            RoundBegan { .. } | InitiativeRolled(_) | PhaseBegan(_) | Ended(_) | Terrain { .. } => [None, None],
            MoveEnded {
                unit, ramming: other, ..
            }
            | Damaged { unit, by: other, .. } => [Some(unit), other],
            Fired {
                unit,
                shot: ShotOrder { target, .. },
                ..
            }
            | Struck { unit, target, .. }
            | Spots { unit, target, .. }
            | TookAim { unit, target, .. }
            | SwarmDamage { unit, target } => [Some(unit), Some(target)],
            Boarded { unit, carrier } | Dismounted { unit, carrier, .. } => [Some(unit), Some(carrier)],
            Status {
                unit,
                change: EffectChange::Swarming(other),
            } => [Some(unit), other],
            Status {
                unit,
                change: EffectChange::Tagged { by } | EffectChange::Burning { by, .. },
            } => [Some(unit), Some(by)],
            Entered { unit }
            | MoveBegan { unit, .. }
            | Status { unit, .. }
            | Intercepted { unit }
            | PodFired { unit, .. }
            | Slowed { unit, .. }
            | Moved { unit, .. }
            | Displaced { unit, .. }
            | Leapt { unit, .. }
            | Skidded { unit }
            | Twisted { unit, .. }
            | DumpBegan { unit, .. }
            | DumpEnded { unit }
            | Ordered { unit, .. }
            | Rolled { unit, .. }
            | Fell { unit, .. }
            | Prone { unit, .. }
            | Stuck { unit, .. }
            | Spotted { unit, .. }
            | AmmoSpent { unit, .. }
            | CoverHit { unit }
            | LocationLost { unit, .. }
            | Flooded { unit, .. }
            | Critical { unit, .. }
            | Exploded { unit, .. }
            | Wounded { unit }
            | PilotKilled { unit }
            | Conscious { unit, .. }
            | Heated { unit, .. }
            | HeatSettled { unit, .. }
            | ShutDown { unit, .. }
            | Withdrawing { unit }
            | Removed { unit, .. } => [Some(unit), None],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Movement,
    Weapons,
    Physical,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RollCause {
    StandingUp,
    Rubble,
    Water,
    RanDamaged,
    JumpedDamaged,
    LeapLegs,
    LeapLanding,
    Skid,
    Sideslip,
    Boost,
    Vent,
    Unjam,
    Control,
    Landing,
    Bog,
    Wall,
    /// The roll to stay up after heavy damage, a hit to the legs or gyro, a kick, a ramming or a shutdown.
    Balance,
    AvoidWound,
    Ejection,
    StayConscious,
    AvoidShutdown,
    AvoidExplosion,
    /// A Mek has gone further than it could at standard gravity.
    LowGravity,
    /// A Mek has jumped where gravity slows it.
    HeavyLanding,
    /// A machine tries to throw off the troops that cling to it.
    ShakeOff,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TerrainChange {
    IceBroke,
    CrustBroke,
    Weakened(u16),
    Collapsed,
}

/// Why a unit is no longer in the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    CenterTorso,
    Head,
    Cockpit,
    Engine,
    Explosion,
    PilotWounds,
    Flooded,
    /// It was pushed where it cannot be, or swallowed by magma.
    Crushed,
    /// A vehicle, a ProtoMek or a fighter was shot through.
    Hull,
    Turret,
    CrewKilled,
    Crashed,
    /// A squad or a platoon has nobody left.
    WipedOut,
    /// The crew left a machine that could not move.
    Abandoned,
    Ejected,
    Withdrew,
    BrokeThrough,
    /// The battle ended before it arrived.
    NeverEntered,
}

impl Fate {
    /// Whether the machine was left on the field, rather than walking off it.
    pub fn is_loss(self) -> bool {
        !matches!(self, Self::Withdrew | Self::BrokeThrough | Self::NeverEntered)
    }
}
