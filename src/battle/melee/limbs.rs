//! What a Mek's arms and legs can do with the actuators that they have left.

use crate::battle::Combatant;
use crate::battle::posture::is_ahead;
use crate::unit::{Device, ItemRole, Location, Part, System};

pub const TONS_FOR_A_POINT_OF_KICK: u16 = 5;
pub const TONS_FOR_A_POINT_OF_PUNCH: u16 = 10;
const KICK_MODIFIER: i16 = -2;
/// Each missing upper or lower actuator adds this, and halves a punch or a kick. A hand or a foot adds one.
const ACTUATOR_MODIFIER: i16 = 2;

pub(super) struct LimbAttack {
    pub modifier: i16,
    pub damage: u16,
}

/// The damage of a kick with a sound leg and ordinary myomer.
pub fn kick_damage(tons: u16) -> u16 {
    tons / TONS_FOR_A_POINT_OF_KICK
}

/// `degrees` is the target's bearing, here and below.
pub(super) fn punch(unit: &Combatant, arm: Location, degrees: i16) -> Option<LimbAttack> {
    if !arm_reaches(unit, arm, degrees) {
        return None;
    }
    let actuators = count_missing(unit, &[System::UpperArm, System::LowerArm], arm);
    // A missing hand is not counted again on an arm that has no lower actuator.
    let misses_only_hand = !has(unit, System::Hand, arm) && has(unit, System::LowerArm, arm);
    Some(LimbAttack {
        modifier: ACTUATOR_MODIFIER * actuators + i16::from(misses_only_hand),
        damage: melee_multiplier(unit) * (unit.tons().div_ceil(TONS_FOR_A_POINT_OF_PUNCH) >> actuators),
    })
}

/// A kick with the better of the legs that did not fire. A quad kicks with its front pair.
pub(super) fn kick(unit: &Combatant, degrees: i16) -> Option<LimbAttack> {
    if !is_ahead(degrees) || unit.capabilities.legs_lost + unit.capabilities.hip_hits > 0 {
        return None;
    }
    let with_leg = |&leg: &Location| {
        let actuators = count_missing(unit, &[System::UpperLeg, System::LowerLeg], leg);
        LimbAttack {
            modifier: KICK_MODIFIER + ACTUATOR_MODIFIER * actuators + i16::from(!has(unit, System::Foot, leg)),
            damage: melee_multiplier(unit) * (kick_damage(unit.tons()) >> actuators),
        }
    };
    let front_legs = &unit.design.blueprint().legs()[..2];
    let free_legs = front_legs.iter().filter(|&&leg| !unit.turn.fired_from.contains(leg));
    free_legs.map(with_leg).min_by_key(|kick| kick.modifier)
}

/// A blow with the surest of the melee weapons that it can bring to bear.
pub(super) fn swing(unit: &Combatant, degrees: i16) -> Option<LimbAttack> {
    if !unit.capabilities.has_melee_weapon {
        return None;
    }
    let swings = unit.working_parts().filter_map(|part| swing_with(unit, part, degrees));
    swings.min_by_key(|swing| swing.modifier)
}

fn swing_with(unit: &Combatant, part: &Part, degrees: i16) -> Option<LimbAttack> {
    let ItemRole::Melee(weapon) = part.item.role else {
        return None;
    };
    let limb = part.location;
    let is_in_arm = limb.is_arm() && !unit.design.blueprint().is_quad();
    let reaches = if is_in_arm {
        arm_reaches(unit, limb, degrees)
    } else {
        is_ahead(degrees)
    };
    if !reaches || weapon.hand && !has(unit, System::Hand, limb) {
        return None;
    }
    let actuators = if is_in_arm {
        count_missing(unit, &[System::UpperArm, System::LowerArm], limb)
    } else {
        0
    };
    // Myomer adds nothing to a powered tool, whose damage does not go by the Mek's weight.
    let multiplier = if weapon.tons_per_point > 0 {
        melee_multiplier(unit)
    } else {
        1
    };
    Some(LimbAttack {
        modifier: weapon.to_hit + ACTUATOR_MODIFIER * actuators,
        damage: weapon.damage_for(unit.tons()) * multiplier,
    })
}

/// An arm covers the front and its own side, if it has its shoulder and has not fired this round.
fn arm_reaches(unit: &Combatant, arm: Location, degrees: i16) -> bool {
    let outward = if arm == Location::RightArm { degrees } else { -degrees };
    let is_free = arm.is_arm() && !unit.turn.fired_from.contains(arm) && !unit.design.blueprint().is_quad();
    is_free && has(unit, System::Shoulder, arm) && (-60..=120).contains(&outward)
}

fn has(unit: &Combatant, system: System, limb: Location) -> bool {
    unit.capabilities.works(&unit.design, system, limb)
}

fn count_missing(unit: &Combatant, systems: &[System], limb: Location) -> i16 {
    systems.iter().filter(|&&system| !has(unit, system, limb)).count() as i16
}

/// Triple-strength myomer doubles a blow.
fn melee_multiplier(unit: &Combatant) -> u16 {
    if unit.is_tsm_active() || unit.capabilities.devices.has(Device::IndustrialTsm) {
        2
    } else {
        1
    }
}
