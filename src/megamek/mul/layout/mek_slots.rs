//! The order in which MegaMek holds the slots of a Mek's location, which is not always that of the blueprint.

use crate::unit::{Blueprint, Gear, ItemRole, Location, Section, System};

/// MegaMek has the free slot of a standard head between its systems, and drops an item that comes after them.
const STANDARD_HEAD: [System; 5] = [
    System::LifeSupport,
    System::Sensors,
    System::Cockpit,
    System::Sensors,
    System::LifeSupport,
];
const STANDARD_HEAD_ORDER: [usize; 6] = [0, 1, 2, 5, 3, 4];

/// One slot of a Mek's location.
#[derive(Clone, Copy)]
pub struct MekSlot<'a> {
    /// Its position among the blueprint's slots for that location, from 0.
    pub position: usize,
    /// A superheavy's slot may hold two items.
    pub gear: &'a [Gear],
}

/// Lists a location's slots as MegaMek has them once it has loaded the Mek. It closes up every gap but the head's, and
/// takes out the actuators that an OmniMek's arm may not have, as the copies of some designs in older saves do.
pub fn mek_slots<'a>(blueprint: &Blueprint, section: &'a Section) -> Vec<MekSlot<'a>> {
    let groups = section.gear.chunk_by(|_, next| next.marks.shares_slot).enumerate();
    let mut slots: Vec<_> = groups.map(|(position, gear)| MekSlot { position, gear }).collect();
    if section.location == Location::Head {
        if !slots.iter().map_while(MekSlot::system).eq(STANDARD_HEAD) {
            return slots;
        }
        let slot_at = |position| slots.get(position).copied().unwrap_or(MekSlot { position, gear: &[] });
        return STANDARD_HEAD_ORDER.map(slot_at).into();
    }
    slots.retain(|slot| !slot.gear.iter().all(Gear::is_empty));
    if !blueprint.may_have_lower_arm(section) {
        slots.retain(|slot| !matches!(slot.system(), Some(System::LowerArm | System::Hand)));
    }
    slots
}

impl MekSlot<'_> {
    fn system(&self) -> Option<System> {
        match self.gear.first()?.role()? {
            ItemRole::System(system) => Some(*system),
            _ => None,
        }
    }
}
