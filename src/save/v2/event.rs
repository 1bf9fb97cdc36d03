//! A battle's events. They are format 1's with more variants, so format 1's text reads as them.

use serde::{Deserialize, Serialize};

use super::{
    Ability, Blow, Coord, Fate, Gait, Location, Orders, Phase, Position, Roll, Shot, Side, Tasking, TerrainChange,
};
use crate::save::v1::{BinNumber, GunNumber, SlotNumber, UnitId};

#[derive(Serialize, Deserialize)]
pub enum Event {
    RoundBegan {
        first: Side,
    },
    PhaseBegan(Phase),
    Ended(Verdict),
    Entered {
        unit: UnitId,
    },
    MoveBegan {
        unit: UnitId,
        gait: Gait,
    },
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
        change: Change,
    },
    Fired {
        unit: UnitId,
        shot: Shot,
        needed: Vec<(Modifier, i16)>,
        rolled: i16,
        hits: u8,
    },
    Intercepted {
        unit: UnitId,
    },
    PodFired {
        unit: UnitId,
        slot: SlotNumber,
    },
    AmmoSpent {
        unit: UnitId,
        bin: BinNumber,
    },
    Struck {
        unit: UnitId,
        target: UnitId,
        blow: Blow,
        needed: Vec<(Modifier, i16)>,
        rolled: i16,
    },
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
        slot: SlotNumber,
    },
    Slowed {
        unit: UnitId,
        cruise: u8,
    },
    Exploded {
        unit: UnitId,
        slot: SlotNumber,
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
    Removed {
        unit: UnitId,
        fate: Fate,
    },
    InitiativeRolled(Initiative),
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
    Spots {
        unit: UnitId,
        target: UnitId,
        is_firing: bool,
    },
    TookAim {
        unit: UnitId,
        target: UnitId,
        location: Location,
    },
    DumpBegan {
        unit: UnitId,
        bin: BinNumber,
    },
    DumpEnded {
        unit: UnitId,
    },
    Ordered {
        unit: UnitId,
        orders: Orders,
        tasking: Tasking,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Verdict {
    pub winner: Option<Side>,
    pub reason: Reason,
    pub field: Option<Side>,
}

#[derive(Serialize, Deserialize)]
pub enum Reason {
    FieldCleared,
    Sunk,
    BrokeThrough,
    Losses,
    Reported,
    SiteTaken,
    HeldOut,
    RoundLimit,
    Helpless,
}

/// Blue's figures come first.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Initiative {
    pub rolls: [u8; 2],
    pub tactics: [u8; 2],
    pub second_try: Option<Side>,
}

#[derive(Serialize, Deserialize)]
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
    Balance,
    AvoidWound,
    Ejection,
    StayConscious,
    AvoidShutdown,
    AvoidExplosion,
    LowGravity,
    HeavyLanding,
    ShakeOff,
}

#[derive(Serialize, Deserialize)]
pub enum Change {
    DriverHit,
    CommanderHit,
    Stunned,
    Interfered,
    Disrupted,
    TurretJammed,
    Jammed { gun: GunNumber, for_good: bool },
    Cleared,
    Pod { location: Location, homing: bool },
    Dented(SlotNumber),
    Boosted,
    Vented,
    Swarming(Option<UnitId>),
    Altitude(u8),
    OutOfControl(bool),
    Tagged { by: UnitId },
    Scanned,
    Searchlight(bool),
    SearchlightLost,
    Burning { missiles: u8, by: UnitId },
    Pierced,
    Cooled,
    Charged(GunNumber),
    Discharged(GunNumber),
    Immobile,
    Trapped,
}

#[derive(Serialize, Deserialize)]
pub enum Modifier {
    Skill,
    OwnMove,
    Heat,
    OwnDamage,
    OwnProne,
    TargetMove,
    TargetState,
    TargetSize,
    Stealth,
    Angle,
    Indirect,
    WoodsBetween,
    TargetWoods,
    Cover,
    Range,
    MinimumRange,
    Weapon,
    SecondTarget,
    Numbers,
    Light,
    Searchlight,
    HotTarget,
    Weather,
    Fog,
    Wind,
    Interference,
    Gravity,
    Ability(Ability),
    Munition(Munition),
    ClutterBetween,
    TargetClutter,
    VehicleTarget,
    Spotting,
    AimedShot,
}

#[derive(Serialize, Deserialize)]
pub enum Munition {
    Standard,
    Inferno,
    Precision,
    ArmorPiercing,
    SemiGuided,
    TandemCharge,
    Fragmentation,
    Flechette,
    Flak,
    HeatSeeking,
}
