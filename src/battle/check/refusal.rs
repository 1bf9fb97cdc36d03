//! Why an order is refused.

use crate::battle::Gait;
use crate::battle::melee::PhysicalAttack;
use crate::board::Coord;
use crate::unit::GunId;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum OrderRefusal {
    #[error("the battle is over")]
    BattleOver,
    #[error("that order belongs to another phase of the round")]
    WrongPhase,
    #[error("it is not that unit's turn")]
    NotItsTurn,
    #[error("that unit is not the side's own")]
    NotOwnUnit,
    #[error("a unit can guard only another of its own side")]
    NoSuchWard,
    #[error("no order has been given since dice were last rolled or an enemy came into sight")]
    NothingToTakeBack,
    #[error("the unit is shut down or its pilot is unconscious")]
    Helpless,

    #[error("the unit cannot {} at present", verb(*.0))]
    GaitUnavailable(Gait),
    #[error("a path is walked, run or sprinted")]
    NotAGroundGait,
    /// `index` counts from 0.
    #[error("step {} of the path {fault}", .index + 1)]
    Step { index: usize, fault: StepFault },
    #[error("hex {0} is too crowded to end a move in")]
    NoRoomToStop(Coord),
    #[error("that hex is not on the map")]
    OffTheMap,
    #[error("a jump covers 1 to {0} hexes for this unit")]
    JumpOutOfRange(u8),
    #[error("the unit cannot land in hex {0}, or cannot clear what is on the way")]
    JumpObstructed(Coord),
    #[error("a unit leaves the map on its feet, from its home edge or the one that its objective names")]
    NotAtAnExit,
    #[error("the crew has no way to eject")]
    CannotEject,
    #[error("the unit has no searchlight, or it is not night")]
    NoSearchlight,

    #[error("troops get on or off only after a walk or a run that ends in no ramming")]
    TransferAtThatGait,
    #[error("the move leaves no MP for the troops to get on or off")]
    NoMpForTransfer,
    #[error("troops get on only if they are in the hex where the move ends, at its level, and have not moved")]
    TroopsNotReady,
    #[error("the unit has no troop space or handholds free that those troops could use")]
    NoBerth,
    #[error("those troops are not aboard the unit")]
    NotAboard,
    #[error("hex {0} is too crowded for the troops, or is ground that they cannot stand on")]
    NoPlaceToUnload(Coord),

    #[error("only a fighter flies a line across the map")]
    NotAFighter,
    #[error("a fighter can only fly a line or leave")]
    FighterMustFly,
    #[error("the fighter is out of control")]
    OutOfControl,
    #[error("the fighter can turn by no more than {0} of the six hexsides in a round")]
    TurnTooSharp(u8),
    #[error("the fighter needs working engines and its full altitude to begin a pass")]
    CannotDive,

    #[error("a charge or a death from above needs an enemy Mek that has moved, straight ahead and within reach")]
    CannotRam,
    #[error("another Mek is already ramming that target")]
    AlreadyRammed,

    #[error("the side knows of no such unit on the field")]
    UnknownTarget,
    #[error("a unit cannot attack itself")]
    TargetIsItself,
    #[error("a unit cannot fire while it sprints, rams, clings to a machine, is stunned or has just dismounted")]
    CannotFire,
    #[error("the unit cannot twist, turn its turret or prop itself up in that way")]
    ImpossiblePosture,
    #[error("the unit has no such weapon, or the weapon no such attack")]
    NoSuchWeapon,
    #[error("the {name} {fault}")]
    Shot {
        gun: GunId,
        name: &'static str,
        fault: ShotFault,
    },
    #[error("a spotter must be free to fire, and see an enemy that is not a fighter")]
    CannotSpot,
    #[error(
        "an aimed shot needs a single-shot gun, a location that it can strike, and an immobile target or a targeting computer"
    )]
    CannotAim,
    #[error("only a Mek dumps ammunition, and only from bins that have some")]
    CannotDump,
    #[error("a Mek cannot run or jump while it dumps ammunition")]
    Dumping,
    #[error("troops make a leg or swarm attack in place of firing")]
    ShotsWithAssault,
    #[error("{} is made in another phase of the round", noun(*.0))]
    BlowInWrongPhase(PhysicalAttack),
    #[error("the unit is not placed, or not fit, for {} on that target", noun(*.0))]
    ImpossibleBlow(PhysicalAttack),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StepFault {
    #[error("takes more than the unit's {0} MP")]
    TooFewMp(u8),
    #[error("leaves the map, or is barred by the ground, the gait or the way that the unit moves")]
    Impossible,
    #[error("needs the Mek to be on its feet")]
    Prone,
    #[error("enters a hex that an enemy closes to the unit")]
    HexClosed,
    #[error("goes on from an enemy's hex, where the unit must stop")]
    MustStop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShotFault {
    #[error("is destroyed, jammed or cannot be aimed")]
    OutOfAction,
    #[error("has too little ammunition left")]
    NoAmmunition,
    #[error("can fire only once in a round")]
    FiredTwice,
    #[error("is a field gun, and cannot fire in a round in which its platoon has moved")]
    FieldGunMoved,
    #[error("has a rider in its way")]
    BlockedByRider,
    #[error("has no line of fire to that target")]
    NoLineOfFire,
    #[error("does not have that target in its firing arc")]
    OutOfArc,
    #[error("is out of range")]
    OutOfRange,
    #[error("cannot be used on that target from here")]
    Unsuitable,
    #[error("can strike the ground only at the fighter's primary target")]
    SecondGroundTarget,
    #[error("would need {0} on two dice")]
    CannotHit(i16),
}

fn verb(gait: Gait) -> &'static str {
    match gait {
        Gait::Still => "stand still",
        Gait::Walk => "walk",
        Gait::Run => "run",
        Gait::Sprint => "sprint",
        Gait::Jump => "jump",
    }
}

fn noun(blow: PhysicalAttack) -> &'static str {
    match blow {
        PhysicalAttack::Punch(_) => "a punch",
        PhysicalAttack::Kick => "a kick",
        PhysicalAttack::Weapon => "a blow with a melee weapon",
        PhysicalAttack::Charge => "a charge",
        PhysicalAttack::DeathFromAbove => "death from above",
        PhysicalAttack::BrushOff => "a swipe",
        PhysicalAttack::LegAttack => "a leg attack",
        PhysicalAttack::Swarm => "a swarm attack",
    }
}
