//! The blocks of a non-combatant whose own unit file is not known.

use super::BlkWriter;
use crate::unit::Location;

/// What MegaMek needs to know of one class of non-combatant.
pub(super) struct Hull {
    unit_type: &'static str,
    pub motion_type: &'static str,
    /// How many locations its armour is spread over.
    facings: u16,
}

impl Hull {
    pub fn of(class: &str) -> Self {
        let (unit_type, motion_type, facings) = match class {
            "Support VTOL" => ("SupportVTOL", "VTOL", 5),
            "Support aircraft" => ("FixedWingSupport", "Aerodyne", 4),
            "Gun emplacement" => ("GunEmplacement", "None", 1),
            "Handheld weapon" => ("HandheldWeapon", "None", 1),
            "Small craft" => ("SmallCraft", "Aerodyne", 4),
            "DropShip" => ("Dropship", "Spheroid", 4),
            "JumpShip" => ("Jumpship", "Aerodyne", 6),
            "WarShip" => ("Warship", "Aerodyne", 6),
            "Space station" => ("SpaceStation", "Aerodyne", 6),
            _ => ("SupportTank", "Wheeled", 4),
        };
        Self {
            unit_type,
            motion_type,
            facings,
        }
    }
}

/// MegaMek insists on these blocks, and Muster has no figures for them. A support vehicle with armour of a much higher
/// rating would need an armoured chassis.
const PLAIN_FITTINGS: [(&str, u8); 11] = [
    ("engine_type", 0),
    ("heatsinks", 0),
    ("sink_type", 0),
    ("fuel", 0),
    ("passengers", 0),
    ("life_boat", 0),
    ("escape_pod", 0),
    ("barrating", 5),
    ("structural_tech_rating", 3),
    ("structural_integrity", 1),
    ("crew", 1),
];

impl BlkWriter<'_> {
    /// One that was read from a unit file has all its blocks verbatim. Any other is a bare hull with its figures.
    pub(super) fn non_combatant(&mut self, class: &str) {
        if self.has_verbatim("UnitType") {
            return;
        }
        let hull = Hull::of(class);
        let speed_tag = match hull.motion_type {
            "Wheeled" | "VTOL" => "cruiseMP",
            _ => "SafeThrust",
        };
        self.unit_type(hull.unit_type);
        self.tonnage();
        self.value(speed_tag, self.unit.walk);
        for (tag, value) in PLAIN_FITTINGS {
            self.value(tag, value);
        }
        let total = self.armor_in(Location::Body).unwrap_or(0);
        let even_share = total / hull.facings;
        let left_over = total % hull.facings;
        let points = (0..hull.facings).map(|facing| even_share + u16::from(facing < left_over));
        self.block("armor", points);
    }
}
