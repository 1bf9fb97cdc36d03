//! A battle's setup, its events, and the commanders' reasons.

use serde::{Deserialize, Serialize};

use super::{Blueprint, Board, Condition, Coord, Edge, Location, Skills};

/// A place in the setup's list of entrants.
pub type UnitId = u8;
/// This and the next two are numbers of the design's [`Layout`](super::Layout).
pub type SlotNumber = u8;
pub type BinNumber = u8;
pub type GunNumber = u8;

/// Its events and reasons are written empty, and stand in a [`Replay`] at the end of the file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub setup: Setup,
    pub events: Vec<Event>,
    pub reasons: Vec<Reasons>,
}

#[derive(Serialize, Deserialize)]
pub struct Replay {
    pub events: Vec<Event>,
    pub reasons: Vec<Reasons>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub board: Board,
    pub rules: OptionalRules,
    pub objective: Objective,
    pub entrants: Vec<Entrant>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OptionalRules {
    pub leaping: bool,
    pub sprinting: bool,
    pub double_blind: bool,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Objective {
    LastStanding,
    Probe,
    Hold(Side),
    Breakthrough(Side),
    Chase(Side),
    Recon(Side),
    Escort(Side),
    BaseAttack(Side),
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Side {
    Blue,
    Red,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entrant {
    pub side: Side,
    pub design: Blueprint,
    pub condition: Condition,
    pub pilot: String,
    pub skills: Skills,
    pub wounds: u8,
    pub orders: Orders,
    pub escorted: bool,
    pub arrives: u8,
    pub start: Position,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Orders {
    pub stance: Stance,
    pub withdrawal: Withdrawal,
    pub eject: bool,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Stance {
    Cautious,
    Balanced,
    Aggressive,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Withdrawal {
    Early,
    Crippled,
    Never,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Position {
    pub hex: Coord,
    /// Clockwise from the north.
    pub facing: i16,
    pub level: i16,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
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
        needed: TargetNumber,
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
        needed: TargetNumber,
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
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Phase {
    Movement,
    Weapons,
    Physical,
    End,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Verdict {
    pub winner: Option<Side>,
    pub reason: Reason,
    pub field: Option<Side>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Reason {
    FieldCleared,
    Sunk,
    BrokeThrough,
    Losses,
    Reported,
    SiteTaken,
    HeldOut,
    RoundLimit,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Gait {
    Still,
    Walk,
    Run,
    Sprint,
    Jump,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roll {
    pub needed: i16,
    pub rolled: i16,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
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
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum TerrainChange {
    IceBroke,
    CrustBroke,
    Weakened(u16),
    Collapsed,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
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
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    pub gun: GunNumber,
    /// A place among the gun's attacks.
    pub attack: u8,
    pub target: UnitId,
}

pub type TargetNumber = Vec<(Modifier, i16)>;

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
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
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Blow {
    Punch(Location),
    Kick,
    Weapon,
    Charge,
    DeathFromAbove,
    BrushOff,
    LegAttack,
    Swarm,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Fate {
    CenterTorso,
    Head,
    Cockpit,
    Engine,
    Explosion,
    PilotWounds,
    Flooded,
    Crushed,
    Hull,
    Turret,
    CrewKilled,
    Crashed,
    WipedOut,
    Abandoned,
    Ejected,
    Withdrew,
    BrokeThrough,
    NeverEntered,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reasons {
    pub round: u8,
    pub unit: UnitId,
    pub goal: Goal,
    pub chosen: Choice,
    pub runner_up: Option<Choice>,
    pub too_risky: Option<Choice>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Goal {
    Fight,
    Close,
    Search(Coord),
    Advance(Edge),
    Site(Coord),
    Exit(Edge),
    Withdraw(Edge),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub gait: Gait,
    pub path: Vec<Coord>,
    pub parts: Vec<(Factor, i32)>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Factor {
    Progress,
    Dealt,
    Taken,
    Cohesion,
    Facing,
    Heat,
    Footing,
    Legs,
    Falls,
    Terrain,
}
