//! The blocks of vehicles, fighters and ProtoMeks.

use super::BlkWriter;
use crate::megamek::blk::codes::{self, PROTOMEK_PLACES};
use crate::megamek::export::unit_file::{bare_jump, bare_walk};
use crate::unit::Location::*;
use crate::unit::{Engine, FighterFrame, Motive, VehicleFrame};

impl BlkWriter<'_> {
    pub(super) fn vehicle(&mut self, frame: VehicleFrame) {
        self.unit_type(if frame.motive == Motive::Vtol { "VTOL" } else { "Tank" });
        self.tonnage();
        self.value("cruiseMP", bare_walk(self.unit));
        self.engine(frame.engine);
        self.flag("omni", frame.omni);
        if frame.bay_doors > 0 && !self.has_verbatim("transporters") {
            self.value("transporters", format!("cargobay:0.0:{}", frame.bay_doors));
        }

        let [front, right, left, rear] = [Front, Right, Left, Rear].map(|side| self.armor_in(side).unwrap_or(0));
        // Each side of a superheavy is two locations in the file. Its gear all goes in the front one.
        let mut armor = if frame.superheavy {
            vec![front, right.div_ceil(2), left.div_ceil(2), right / 2, left / 2, rear]
        } else {
            vec![front, right, left, rear]
        };
        for on_top in [Rotor, Turret, FrontTurret] {
            armor.extend(self.armor_in(on_top));
        }
        self.armor(armor);

        let has_two_turrets = self.unit.section(FrontTurret).is_some();
        self.equipment_in(Body, "Body");
        self.equipment_in(Front, "Front");
        self.equipment_in(Right, if frame.superheavy { "Front Right" } else { "Right" });
        self.equipment_in(Left, if frame.superheavy { "Front Left" } else { "Left" });
        self.equipment_in(Rear, "Rear");
        self.equipment_in(Rotor, "Rotor");
        self.equipment_in(Turret, if has_two_turrets { "Rear Turret" } else { "Turret" });
        self.equipment_in(FrontTurret, "Front Turret");
    }

    pub(super) fn fighter(&mut self, frame: FighterFrame) {
        let cockpit_code = codes::COCKPITS.iter().position(|&cockpit| cockpit == frame.cockpit);
        let fuel_points = frame.fuel_tons * codes::fuel_points(frame.conventional);
        self.unit_type(if frame.conventional { "ConvFighter" } else { "Aero" });
        self.tonnage();
        self.value("SafeThrust", bare_walk(self.unit));
        self.value("cockpit_type", cockpit_code.unwrap_or(0));
        self.value("heatsinks", frame.heat_sinks);
        self.value("sink_type", u8::from(frame.double_sinks));
        self.value("fuel", fuel_points.round());
        self.engine(frame.engine);
        self.flag("omni", frame.omni);
        self.flag("vstol", frame.vstol);
        self.armor([Nose, RightWing, LeftWing, Aft].map(|location| self.armor_in(location).unwrap_or(0)));
        self.equipment_in(Nose, "Nose");
        self.equipment_in(LeftWing, "Left Wing");
        self.equipment_in(RightWing, "Right Wing");
        self.equipment_in(Aft, "Aft");
        self.equipment_in(Body, "Fuselage");
    }

    pub(super) fn protomek(&mut self) {
        self.unit_type("ProtoMech");
        self.tonnage();
        self.value("cruiseMP", bare_walk(self.unit));
        self.value("jumpingMP", bare_jump(self.unit));
        let armor = PROTOMEK_PLACES.map(|(location, _)| self.armor_in(location));
        self.armor(armor.into_iter().flatten());
        for (location, places) in PROTOMEK_PLACES {
            self.equipment_in(location, places[0]);
        }
    }

    fn engine(&mut self, engine: Engine) {
        self.block("engine_type", codes::ENGINES.iter().position(|&known| known == engine));
    }
}
