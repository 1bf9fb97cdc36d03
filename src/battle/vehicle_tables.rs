//! Where a hit lands on anything but a Mek, and what a critical hit there does.

use super::aim::modifier_if;
use super::hit::{AttackSide, FighterCritical, Hit, column};
use crate::unit::Location::{self, *};
use crate::unit::{Design, Device, DeviceSet, Motion};

const ARMORED_MOTIVE_MODIFIER: i16 = -2;
/// From this roll for motive damage on, the drive is wrecked and the vehicle is an immobile target.
pub(super) const MAJOR_MOTIVE_DAMAGE: i16 = 12;
/// A hit of more than one part in this many of the full armour of a fighter's location may be critical.
const DAMAGE_THRESHOLD_DIVISOR: u16 = 10;

/// The hit location tables of ground vehicles and VTOLs, for a 2d6 roll.
pub fn vehicle_hit(design: &Design, attack_side: AttackSide, roll: i16) -> Hit {
    let (facing, on_five, on_nine) = match attack_side {
        AttackSide::Front => (Front, Right, Left),
        AttackSide::Rear => (Rear, Left, Right),
        AttackSide::Left => (Left, Front, Rear),
        AttackSide::Right => (Right, Front, Rear),
    };
    let flies = design.has(Rotor);
    // Of two turrets, the front one takes the 10s.
    let turrets = if roll == 10 {
        [FrontTurret, Turret]
    } else {
        [Turret, FrontTurret]
    };
    let turret = turrets.into_iter().find(|&turret| design.has(turret));
    let location = match roll {
        3 | 10.. if flies => Rotor,
        4 if flies => turret.unwrap_or(Rotor),
        5 => on_five,
        9 => on_nine,
        10.. => turret.unwrap_or(facing),
        _ => facing,
    };
    let pierces = roll == 2 || roll == 12 || roll == 8 && matches!(attack_side, AttackSide::Left | AttackSide::Right);
    let jolts = (!flies && matches!(roll, 3..=5 | 9)).then_some(attack_side);
    Hit {
        through_armor_critical: pierces,
        motive_roll_side: jolts,
        ..Hit::on(location)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VehicleCritical {
    Driver,
    Commander,
    /// The loss of a VTOL's co-pilot spoils its aim as that of a commander does.
    CoPilot,
    Stunned,
    CrewKilled,
    Cargo,
    WeaponJam,
    WeaponLost,
    Stabiliser,
    Sensors,
    Engine,
    FuelTank,
    Ammunition,
    TurretJam,
    TurretLock,
    /// The turret or the rotor is blown off.
    BlownOff,
    RotorDamage,
}

/// A row of the critical hit tables of ground vehicles and VTOLs, for rolls of 6 to 12.
pub fn vehicle_criticals(location: Location, flies: bool) -> [VehicleCritical; 7] {
    use VehicleCritical::*;
    match (location, flies) {
        (Rotor, _) => [
            RotorDamage,
            RotorDamage,
            RotorDamage,
            Stabiliser,
            Stabiliser,
            BlownOff,
            BlownOff,
        ],
        (Turret | FrontTurret, _) => [
            Stabiliser, TurretJam, WeaponJam, TurretLock, WeaponLost, Ammunition, BlownOff,
        ],
        (Front, false) => [
            Driver, WeaponJam, Stabiliser, Sensors, Commander, WeaponLost, CrewKilled,
        ],
        (Front, true) => [CoPilot, WeaponJam, Stabiliser, Sensors, Driver, WeaponLost, CrewKilled],
        (Rear, false) => [WeaponJam, Cargo, Stabiliser, WeaponLost, Engine, Ammunition, FuelTank],
        (Rear, true) => [Cargo, WeaponJam, Stabiliser, WeaponLost, Sensors, Engine, FuelTank],
        (_, false) => [Cargo, WeaponJam, Stunned, Stabiliser, WeaponLost, Engine, FuelTank],
        (_, true) => [WeaponJam, Cargo, Stabiliser, WeaponLost, Engine, Ammunition, FuelTank],
    }
}

/// What is added to a roll for motive damage. `attack_side` is `None` for a skid.
pub fn motive_modifier(motion: Motion, devices: DeviceSet, attack_side: Option<AttackSide>) -> i16 {
    let side = match attack_side {
        None | Some(AttackSide::Front) => 0,
        Some(AttackSide::Rear) => 1,
        Some(AttackSide::Left | AttackSide::Right) => 2,
    };
    let drive = match motion {
        Motion::Wheeled => 2,
        Motion::Hover => 3,
        _ => 0,
    };
    side + drive + modifier_if(devices.has(Device::ArmoredMotive), ARMORED_MOTIVE_MODIFIER)
}

/// What a modified roll for motive damage does to a vehicle with these cruising MP: the MP that it has left, and
/// which of the three driving penalties it takes.
pub fn motive_damage(roll: i16, cruise: u8) -> (u8, Option<usize>) {
    match roll {
        ..=5 => (cruise, None),
        6..=7 => (cruise, Some(0)),
        8..=9 => (cruise.saturating_sub(1), Some(1)),
        10..MAJOR_MOTIVE_DAMAGE => (cruise.div_ceil(2), Some(2)),
        MAJOR_MOTIVE_DAMAGE.. => (0, None),
    }
}

/// The hit location table of ProtoMeks, for a 2d6 roll. `None` is a near miss.
pub fn protomek_hit(roll: i16) -> Option<Hit> {
    let location = match roll {
        ..=2 => MainGun,
        3 | 11 => return None,
        4 => RightArm,
        5 | 9 => Legs,
        6..=8 => Torso,
        10 => LeftArm,
        12.. => Head,
    };
    Some(Hit::on(location))
}

/// A hit of more damage than this on a fighter's location may be critical.
pub fn fighter_threshold(design: &Design, location: Location) -> u16 {
    design.fresh().armor(location, false).div_ceil(DAMAGE_THRESHOLD_DIVISOR)
}

/// The hit location table of fighters, for a 2d6 roll.
pub fn fighter_hit(attack_side: AttackSide, roll: i16) -> Hit {
    use FighterCritical::*;
    let wing = if attack_side == AttackSide::Left {
        LeftWing
    } else {
        RightWing
    };
    #[rustfmt::skip]
    let row = match attack_side {
        AttackSide::Front => [
            (Nose, Weapon), (Nose, Sensors), (RightWing, HeatSink), (RightWing, Weapon), (Nose, Avionics), (Nose, Control),
            (Nose, FireControl), (LeftWing, Weapon), (LeftWing, HeatSink), (Nose, Nothing), (Nose, Weapon),
        ],
        AttackSide::Left | AttackSide::Right => [
            (Nose, Weapon), (wing, Nothing), (Nose, Sensors), (Nose, Pilot), (wing, Weapon), (wing, Avionics),
            (wing, Nothing), (Aft, Control), (Aft, Engine), (wing, Nothing), (Aft, Weapon),
        ],
        AttackSide::Rear => [
            (Aft, Weapon), (Aft, HeatSink), (RightWing, Fuel), (RightWing, Weapon), (Aft, Engine), (Aft, Control),
            (Aft, Engine), (LeftWing, Weapon), (LeftWing, Fuel), (Aft, HeatSink), (Aft, Weapon),
        ],
    };
    let (location, at_stake) = row[column(roll)];
    Hit {
        fighter_critical: Some(at_stake),
        ..Hit::on(location)
    }
}
