//! Where on a Mek or a vehicle an item may go.

use serde::Deserialize;

use super::{Fault, Rule, Sort, Spot};
use crate::unit::Location::{self, *};
use crate::unit::equipment::Item;
use crate::unit::{Blueprint, Cockpit, ItemRole};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Place {
    InHead,
    NotInHead,
    InTorso,
    InSideTorso,
    InArm,
    InLeg,
    InLimb,
    InTorsoOrArm,
    InTorsoOrLeg,
    /// A tool goes on a biped's arm, or on a quad's side torso.
    OnToolMount,
    WithCockpit,
    WithEngine,
    InBody,
    Outside,
    AtEnd,
    AtEndOrInTurret,
    AtRear,
    InTurret,
    NotInTurret,
    OnRotor,
}

impl Place {
    fn includes(self, unit: &Blueprint, location: Location) -> bool {
        let is_leg = unit.is_leg(location);
        let is_arm = location.is_arm() && !is_leg;
        let is_side_torso = matches!(location, LeftTorso | RightTorso);
        match self {
            Self::InHead => location == Head,
            Self::NotInHead => location != Head,
            Self::InTorso => location.is_torso(),
            Self::InSideTorso => is_side_torso,
            Self::InArm => is_arm,
            Self::InLeg => is_leg,
            Self::InLimb => is_arm || is_leg,
            Self::InTorsoOrArm => location.is_torso() || is_arm,
            Self::InTorsoOrLeg => location.is_torso() || is_leg,
            Self::OnToolMount if unit.is_quad() => is_side_torso,
            Self::OnToolMount => is_arm,
            Self::WithCockpit if unit.mek().is_some_and(|mek| mek.cockpit == Cockpit::Torso) => location == CenterTorso,
            Self::WithCockpit => location == Head,
            Self::WithEngine => location.is_torso() && unit.engine_slots_in(location) > 0,
            Self::InBody => location == Body,
            Self::Outside => location != Body,
            Self::AtEnd => matches!(location, Front | Rear),
            Self::AtEndOrInTurret => matches!(location, Front | Rear) || location.is_turret(),
            Self::AtRear => location == Rear,
            Self::InTurret => location.is_turret(),
            Self::NotInTurret => !location.is_turret(),
            Self::OnRotor => location == Rotor,
        }
    }

    fn words(self) -> &'static str {
        match self {
            Self::InHead => "in the head",
            Self::NotInHead => "in a torso or a limb",
            Self::InTorso => "in a torso",
            Self::InSideTorso => "in a side torso",
            Self::InArm => "in an arm",
            Self::InLeg => "in a leg",
            Self::InLimb => "in an arm or a leg",
            Self::InTorsoOrArm => "in a torso or an arm",
            Self::InTorsoOrLeg => "in a torso or a leg",
            Self::OnToolMount => "in an arm, or in a quad's side torso",
            Self::WithCockpit => "with the cockpit",
            Self::WithEngine => "with a slot of the engine",
            Self::InBody => "in the body",
            Self::Outside => "on a side or in a turret",
            Self::AtEnd => "at the front or the rear",
            Self::AtEndOrInTurret => "at the front, at the rear or in a turret",
            Self::AtRear => "at the rear",
            Self::InTurret => "in a turret",
            Self::NotInTurret => "in the hull",
            Self::OnRotor => "on the rotor",
        }
    }
}

impl Item {
    /// Refuses a location in which this item may never be.
    pub(in crate::unit) fn check_place(&self, unit: &Blueprint, location: Location) -> Result<(), Fault> {
        let is_mek = unit.mek().is_some();
        let by_rule = self.rules().iter().filter_map(|rule| match **rule {
            Rule::OnMek(place) if is_mek => Some(place),
            Rule::OnVehicle(place) if !is_mek => Some(place),
            _ => None,
        });
        let by_role = if is_mek { None } else { self.usual_place_on_vehicle() };
        match by_rule.chain(by_role).find(|place| !place.includes(unit, location)) {
            Some(place) => Err(Fault::Misplaced {
                name: self.name.clone(),
                spot: Spot::on(unit, location),
                belongs: place.words(),
            }),
            None => Ok(()),
        }
    }

    fn usual_place_on_vehicle(&self) -> Option<Place> {
        match self.role {
            ItemRole::Ammo(_) => Some(Place::InBody),
            _ if self.is_of(Sort::Spotter) => None,
            ItemRole::AntiMissile { .. } | ItemRole::GunArray => Some(Place::Outside),
            _ if self.role.is_weapon() => Some(Place::Outside),
            _ => None,
        }
    }
}
