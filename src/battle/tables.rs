//! Where a hit lands, how many critical hits it makes, and the other fixed rolls of the rules.

use serde::{Deserialize, Serialize};

use super::hit::column;
use super::vehicle_tables::{fighter_hit, protomek_hit, vehicle_hit};

use crate::dice::{Dice, HIGHEST_ROLL};
use crate::unit::Location::{self, *};
use crate::unit::{Design, UnitKind};

pub use super::hit::{AttackSide, FighterCritical, Hit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HitTable {
    Normal,
    Punch,
    Kick,
}

/// The Mek hit location table, for a 2d6 roll.
pub fn normal_hit(attack_side: AttackSide, roll: i16) -> Hit {
    const FRONT: [Location; 11] = [
        CenterTorso,
        RightArm,
        RightArm,
        RightLeg,
        RightTorso,
        CenterTorso,
        LeftTorso,
        LeftLeg,
        LeftArm,
        LeftArm,
        Head,
    ];
    const LEFT: [Location; 11] = [
        LeftTorso,
        LeftLeg,
        LeftArm,
        LeftArm,
        LeftLeg,
        LeftTorso,
        CenterTorso,
        RightTorso,
        RightArm,
        RightLeg,
        Head,
    ];
    let column = column(roll);
    let location = match attack_side {
        AttackSide::Front | AttackSide::Rear => FRONT[column],
        AttackSide::Left => LEFT[column],
        AttackSide::Right => mirrored(LEFT[column]),
    };
    Hit {
        rear: attack_side == AttackSide::Rear,
        through_armor_critical: roll == 2,
        ..Hit::on(location)
    }
}

/// The hit location table of any kind of unit. `None` if the roll is a near miss. Troops are all body.
pub fn hit_for_roll(design: &Design, attack_side: AttackSide, roll: i16) -> Option<Hit> {
    match design.kind() {
        UnitKind::Mek => Some(normal_hit(attack_side, roll)),
        UnitKind::Vehicle => Some(vehicle_hit(design, attack_side, roll)),
        UnitKind::Fighter => Some(fighter_hit(attack_side, roll)),
        UnitKind::ProtoMek => protomek_hit(roll),
        _ => Some(Hit::on(Body)),
    }
}

impl HitTable {
    pub fn roll(self, attack_side: AttackSide, design: &Design, dice: &mut Dice) -> Option<Hit> {
        if self == Self::Normal || design.kind() != UnitKind::Mek {
            return hit_for_roll(design, attack_side, dice.two_d6());
        }
        let location = self.for_one_die(attack_side, design.blueprint().is_quad())[dice.below(6)];
        Some(Hit {
            rear: attack_side == AttackSide::Rear,
            ..Hit::on(location)
        })
    }

    /// Where a punch or a kick lands on a Mek, for each face of a die.
    pub fn for_one_die(self, attack_side: AttackSide, is_quad: bool) -> [Location; 6] {
        let row = if self == Self::Punch {
            punch_row(attack_side, is_quad)
        } else {
            kick_row(attack_side, is_quad)
        };
        if attack_side == AttackSide::Right {
            row.map(mirrored)
        } else {
            row
        }
    }
}

/// The punch location table, for one die. The right side has the left's row, to be mirrored.
/// A quad's front legs are kept as its arms.
fn punch_row(attack_side: AttackSide, is_quad: bool) -> [Location; 6] {
    match attack_side {
        AttackSide::Rear if is_quad => [LeftLeg, LeftTorso, CenterTorso, RightTorso, RightLeg, Head],
        AttackSide::Front | AttackSide::Rear => [LeftArm, LeftTorso, CenterTorso, RightTorso, RightArm, Head],
        AttackSide::Left | AttackSide::Right if is_quad => [LeftTorso, LeftTorso, CenterTorso, LeftArm, LeftLeg, Head],
        AttackSide::Left | AttackSide::Right => [LeftTorso, LeftTorso, CenterTorso, LeftArm, LeftArm, Head],
    }
}

/// The kick location table, laid out in the same way.
fn kick_row(attack_side: AttackSide, is_quad: bool) -> [Location; 6] {
    match attack_side {
        AttackSide::Front if is_quad => [RightArm, RightArm, RightArm, LeftArm, LeftArm, LeftArm],
        AttackSide::Front | AttackSide::Rear => [RightLeg, RightLeg, RightLeg, LeftLeg, LeftLeg, LeftLeg],
        AttackSide::Left | AttackSide::Right if is_quad => [LeftArm, LeftArm, LeftArm, LeftLeg, LeftLeg, LeftLeg],
        AttackSide::Left | AttackSide::Right => [LeftLeg; 6],
    }
}

pub(super) fn mirrored(location: Location) -> Location {
    match location {
        LeftTorso => RightTorso,
        RightTorso => LeftTorso,
        LeftArm => RightArm,
        RightArm => LeftArm,
        LeftLeg => RightLeg,
        RightLeg => LeftLeg,
        other => other,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Criticals {
    Hits(u8),
    BlownOff,
}

/// The table for determining critical hits, for a 2d6 roll.
pub fn criticals(location: Location, roll: i16) -> Criticals {
    match roll {
        ..=7 => Criticals::Hits(0),
        8..=9 => Criticals::Hits(1),
        10..=11 => Criticals::Hits(2),
        _ if location.is_torso() => Criticals::Hits(3),
        _ => Criticals::BlownOff,
    }
}

/// The rolls for MASC or a supercharger, and for radical heat sinks, in each round running that they are used.
pub const BOOST_ROLLS: [i16; 4] = [3, 5, 7, 11];
pub const VENT_ROLLS: [i16; 6] = [2, 3, 5, 7, 10, 11];

/// The engine hits of a supercharger that fails.
pub fn supercharger_hits(roll: i16) -> u8 {
    match roll {
        ..8 => 0,
        8..10 => 1,
        10..12 => 2,
        12.. => 3,
    }
}

/// A hit on a submerged location floods it on this roll.
pub const FLOODS_ON: i16 = 10;
pub const WOUNDS_FROM_EXPLOSION: u8 = 2;
/// This much damage in one phase calls for a piloting roll.
pub const DAMAGE_FOR_A_PILOTING_ROLL: u16 = 20;
/// The piloting modifier for taking [`DAMAGE_FOR_A_PILOTING_ROLL`] in one phase.
pub const HEAVY_DAMAGE_MODIFIER: i16 = 1;
/// A lower roll than this makes no critical hit.
pub const LEAST_CRITICAL_ROLL: i16 = 8;
/// The tables of vehicles begin lower.
pub const LEAST_VEHICLE_CRITICAL_ROLL: i16 = 6;
/// Added to a critical roll while hardened armour holds.
pub const HARDENED_CRITICAL_MODIFIER: i16 = -2;
/// The damage of falls, rammings and missile racks lands in groups of this size.
pub const DAMAGE_GROUP: u16 = 5;

/// The roll for a pilot with this many hits to stay awake, or to wake.
pub fn consciousness_target(wounds: u8) -> i16 {
    match wounds {
        0 => 2,
        1 => 3,
        2 => 5,
        3 => 7,
        4 => 10,
        5 => 11,
        6.. => HIGHEST_ROLL + 1,
    }
}

/// Where troops that cling to a Mek strike it.
pub fn swarm_hit(roll: i16) -> Hit {
    const ROW: [Location; 11] = [
        Head,
        CenterTorso,
        RightTorso,
        RightTorso,
        RightArm,
        CenterTorso,
        LeftArm,
        LeftTorso,
        LeftTorso,
        CenterTorso,
        Head,
    ];
    Hit {
        rear: matches!(roll, 3 | 4 | 10 | 11),
        ..Hit::on(ROW[column(roll)])
    }
}
