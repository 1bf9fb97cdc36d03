//! Firing arcs: how a unit can hold itself, and which guns then bear.

use serde::{Deserialize, Serialize};

use super::Combatant;
use crate::board::{Bearing, Facing};
use crate::unit::Location::{self, *};
use crate::unit::{Gun, System, UnitKind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Posture {
    #[default]
    Ahead,
    TwistedLeft,
    TwistedRight,
    ArmsFlipped,
    /// It is prone, and propped up on this arm.
    Propped(Location),
    /// Its turret is turned this many hexsides to the right.
    Traversed(i8),
}

impl Posture {
    /// The postures that the unit can fire in, which may be none.
    pub fn open_to(unit: &Combatant, prone: bool) -> &'static [Self] {
        use Posture::*;
        let is_quad = unit.design.blueprint().is_quad();
        match unit.design.kind() {
            UnitKind::Mek if prone && !unit.is_whole_quad() => {
                // One arm props it up while the other fires, so it needs both.
                let has_arms = Location::ARMS
                    .iter()
                    .all(|&arm| !unit.condition.is_lost_or_flooded(arm));
                if has_arms {
                    &[Propped(LeftArm), Propped(RightArm)]
                } else {
                    &[]
                }
            }
            UnitKind::Mek | UnitKind::ProtoMek if prone || is_quad => &[Ahead],
            UnitKind::Mek if unit.design.can_flip_arms() => &[Ahead, TwistedLeft, TwistedRight, ArmsFlipped],
            UnitKind::Mek | UnitKind::ProtoMek => &[Ahead, TwistedLeft, TwistedRight],
            UnitKind::Vehicle if unit.can_traverse() => &[
                Ahead,
                Traversed(1),
                Traversed(-1),
                Traversed(2),
                Traversed(-2),
                Traversed(3),
            ],
            _ => &[Ahead],
        }
    }

    /// Whether the gun points at something on this bearing from the unit's facing.
    pub fn bears(self, unit: &Combatant, gun: &Gun, bearing: Bearing) -> bool {
        self.arc(unit, gun).contains(bearing)
    }

    pub fn arc(self, unit: &Combatant, gun: &Gun) -> FiringArc {
        let in_leg = unit.design.blueprint().is_leg(gun.location);
        let in_arm = gun.location.is_arm() && !in_leg;
        // Each arc is given by its first and last bearing, in degrees clockwise from straight ahead.
        let (first, last) = match gun.location {
            _ if unit.move_class.is_infantry => (-165, 180),
            _ if matches!(self, Self::Propped(arm) if in_leg || gun.location == arm) => return FiringArc(0),
            _ if gun.rear || in_arm && self == Self::ArmsFlipped => (135, 225),
            Rear | Aft => (135, 225),
            LeftArm if in_arm => (-120, 60),
            RightArm if in_arm => (-60, 120),
            Left if gun.in_sponson => (-180, 0),
            Right if gun.in_sponson => (0, 180),
            Left => (-120, -75),
            Right => (75, 120),
            MainGun => (-120, 120),
            _ => (-60, 60),
        };
        let is_fixed = in_leg || matches!(self, Self::Traversed(_)) && !gun.location.is_turret();
        let turned = if is_fixed { 0 } else { 60 * self.hexsides() };
        FiringArc::between(first + turned, last + turned)
    }

    pub(super) fn is_twist(self) -> bool {
        matches!(self, Self::TwistedLeft | Self::TwistedRight)
    }

    fn hexsides(self) -> i16 {
        match self {
            Self::TwistedLeft => -1,
            Self::TwistedRight => 1,
            Self::Traversed(hexsides) => hexsides.into(),
            _ => 0,
        }
    }

    /// A bearing from the unit's facing, as its torso or its turret sees it.
    pub(super) fn turn(self, bearing: Bearing) -> Bearing {
        bearing.seen_from(Facing::from(self.hexsides()))
    }
}

const DEGREES_IN_A_BEARING: i16 = 360 / Bearing::COUNT as i16;

/// It has a bit for each bearing.
#[derive(Clone, Copy)]
pub struct FiringArc(u32);

impl FiringArc {
    /// The arc that runs clockwise between these degrees, and includes both.
    fn between(first: i16, last: i16) -> Self {
        let bearings = (last - first) / DEGREES_IN_A_BEARING + 1;
        let first_bearing = (first / DEGREES_IN_A_BEARING).rem_euclid(Bearing::COUNT as i16);
        let bits = ((1_u64 << bearings) - 1) << first_bearing;
        // An arc that runs past the last bearing wraps round to the first.
        Self((bits | bits >> Bearing::COUNT) as u32)
    }

    pub fn contains(self, bearing: Bearing) -> bool {
        self.0 >> bearing.index() & 1 == 1
    }
}

pub(super) fn is_ahead(degrees: i16) -> bool {
    degrees.abs() <= 60
}

impl Combatant {
    /// A turret that is locked or jammed is taken to point ahead.
    pub fn can_traverse(&self) -> bool {
        let drives = self.design.system(System::TurretDrive);
        !drives.is_empty()
            && !drives.overlaps(self.capabilities.disabled)
            && !self.status.turret_jammed
            && self.capabilities.engine_hits == 0
    }
}
