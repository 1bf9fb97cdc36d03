//! What a design offers to troops that would ride with it, and how a squad holds on.

use super::equipment::Feature;
use super::{Blueprint, Design, Device, Frame, Motion, SuitWeight, Tons, UnitKind, construction};

/// A suit of battle armour takes this much of a vehicle's troop space, whatever it weighs.
const TONS_FOR_A_SUIT: f64 = 1.0;

/// How troops travel with a carrier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Berth {
    /// They hold on to the handholds that every omni has.
    Handholds,
    /// They cling to any other machine with magnetic clamps, which costs it a walking MP.
    Clamped,
    TroopSpace,
}

impl Design {
    /// The room inside it for troops. Only a vehicle has any.
    pub fn troop_space(&self) -> Tons {
        if self.kind() == UnitKind::Vehicle {
            Tons(construction::troop_tons(self.blueprint()))
        } else {
            Tons(0.0)
        }
    }

    /// The troop space that it takes up. `None` for anything but troops.
    pub fn space_needed(&self) -> Option<Tons> {
        match self.blueprint().frame {
            Frame::BattleArmor(squad) => Some(Tons(TONS_FOR_A_SUIT * f64::from(squad.troopers))),
            Frame::Infantry(_) => Some(self.tons()),
            _ => None,
        }
    }

    /// How these troops could ride on the outside of it, if they could.
    pub fn outside_berth_for(&self, troops: &Design) -> Option<Berth> {
        if !matches!(self.kind(), UnitKind::Mek | UnitKind::Vehicle) || !troops.blueprint().can_hold_on() {
            None
        } else if self.is_omni() {
            Some(Berth::Handholds)
        } else if troops.fresh_devices().has(Device::MagneticClamp) && self.motion() != Motion::Vtol {
            Some(Berth::Clamped)
        } else {
            None
        }
    }
}

impl Blueprint {
    /// Whether it is battle armour with the hands, claws or clamps to ride a machine, and is not too heavy to.
    fn can_hold_on(&self) -> bool {
        let Frame::BattleArmor(squad) = self.frame else {
            return false;
        };
        let has_a_grip = self.carries(Feature::Grip) || self.has_gloves_to_climb_with(squad);
        has_a_grip && !squad.quad && squad.weight <= SuitWeight::Heavy
    }
}
