//! Who can eject, and the roll to land unhurt.

use super::{Combatant, Field};
use crate::board::{Hex, Terrain};
use crate::unit::{Device, Location, StructureType};

const PRONE_MODIFIER: i16 = 5;
const UNCONSCIOUS_MODIFIER: i16 = 3;
const AUTOMATIC_MODIFIER: i16 = 1;
const CLEAR_GROUND_MODIFIER: i16 = -2;
const WATER_MODIFIER: i16 = -1;

impl Combatant {
    /// An industrial Mek needs a seat for it. The crew of any other kind of machine just gets out.
    pub fn can_eject(&self) -> bool {
        let is_industrial = self
            .design
            .blueprint()
            .mek()
            .is_some_and(|mek| mek.structure == StructureType::Industrial);
        !self.move_class.is_infantry && (!is_industrial || self.capabilities.devices.has(Device::EjectionSeat))
    }

    /// The roll for a Mek's pilot, who comes down in the hex behind it.
    pub(super) fn ejection_target(&self, field: &Field, automatic: bool) -> i16 {
        let behind = self.hex().neighbour(self.pose.position.facing.reversed());
        let ground = field
            .board()
            .get(behind)
            .map_or(CLEAR_GROUND_MODIFIER, landing_modifier);
        let head_damage = self.design.fresh().structure(Location::Head) - self.condition.structure(Location::Head);
        let mut needed = self.crew.piloting() + head_damage as i16 + ground;
        if self.pose.prone {
            needed += PRONE_MODIFIER;
        }
        if !self.crew.is_conscious() {
            needed += UNCONSCIOUS_MODIFIER;
        }
        if automatic {
            needed += AUTOMATIC_MODIFIER;
        }
        needed
    }
}

fn landing_modifier(hex: &Hex) -> i16 {
    if let Some(building) = hex.building {
        building.height
    } else if hex.woods_density() > 0 {
        1 + hex.woods_density()
    } else if hex.depth > 0 {
        WATER_MODIFIER
    } else if hex.has(Terrain::ROUGH | Terrain::RUBBLE) {
        0
    } else {
        CLEAR_GROUND_MODIFIER
    }
}
