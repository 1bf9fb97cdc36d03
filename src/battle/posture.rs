//! Firing arcs: how a unit can hold itself, and which guns then bear.

use super::Combatant;
use crate::board::{Bearing, Facing};
use crate::unit::Location::{self, *};
use crate::unit::{Gun, System, UnitKind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Posture {
    #[default]
    Ahead,
    TwistedLeft,
    TwistedRight,
    ArmsFlipped,
    /// Prone, and propped up on this arm.
    Propped(Location),
    /// With its turret turned this many hexsides to the right.
    Traversed(i8),
}

impl Posture {
    /// None at all if the unit cannot fire.
    pub fn open_to(unit: &Combatant, prone: bool) -> &'static [Self] {
        use Posture::*;
        const UPRIGHT: [Posture; 4] = [Ahead, TwistedLeft, TwistedRight, ArmsFlipped];
        const ALL_ROUND: [Posture; 6] = [Ahead, Traversed(1), Traversed(-1), Traversed(2), Traversed(-2), Traversed(3)];
        match (unit.design.kind(), prone, unit.design.blueprint().is_quad()) {
            (UnitKind::Mek, false, false) if unit.design.can_flip_arms() => &UPRIGHT,
            (UnitKind::Mek | UnitKind::ProtoMek, false, false) => &UPRIGHT[..3],
            (UnitKind::Mek, true, quad) if !quad || unit.fitness.legs_lost > 0 => {
                let has_arms = Location::ARMS.iter().all(|&arm| !unit.condition.is_dead(arm));
                if has_arms { &[Propped(LeftArm), Propped(RightArm)] } else { &[] }
            }
            (UnitKind::Vehicle, ..) if unit.can_traverse() => &ALL_ROUND,
            _ => &UPRIGHT[..1],
        }
    }

    /// Whether the gun points at something on this bearing from the unit's facing.
    pub fn bears(self, unit: &Combatant, gun: &Gun, bearing: Bearing) -> bool {
        let in_leg = unit.design.blueprint().is_leg(gun.location);
        let in_arm = gun.location.is_arm() && !in_leg;
        let degrees = match self {
            _ if unit.going.troops => return true,
            Self::Propped(arm) if in_leg || gun.location == arm => return false,
            Self::Traversed(_) if !gun.location.is_turret() => bearing,
            _ if in_leg => bearing,
            _ => self.turn(bearing),
        }
        .degrees();
        match gun.location {
            _ if gun.rear || in_arm && self == Self::ArmsFlipped => degrees.abs() > 120,
            Rear | Aft => degrees.abs() > 120,
            LeftArm if in_arm => (-120..=60).contains(&degrees),
            RightArm if in_arm => (-60..=120).contains(&degrees),
            Left => (-120..-60).contains(&degrees),
            Right => (61..=120).contains(&degrees),
            MainGun => degrees.abs() <= 120,
            _ => is_ahead(degrees),
        }
    }

    /// A bearing from the unit's facing, as its torso or its turret sees it.
    pub(super) fn turn(self, bearing: Bearing) -> Bearing {
        match self {
            Self::TwistedLeft => bearing.seen_from(Facing::from(-1)),
            Self::TwistedRight => bearing.seen_from(Facing::from(1)),
            Self::Traversed(hexsides) => bearing.seen_from(Facing::from(i16::from(hexsides))),
            _ => bearing,
        }
    }
}

pub(super) fn is_ahead(degrees: i16) -> bool {
    degrees.abs() <= 60
}

impl Combatant<'_> {
    /// A turret that is locked or jammed is taken to point ahead.
    pub fn can_traverse(&self) -> bool {
        let drives = self.design.system(System::TurretDrive);
        !drives.is_empty()
            && !drives.overlaps(self.fitness.disabled)
            && !self.status.turret_jammed
            && self.fitness.engine_hits == 0
    }
}
