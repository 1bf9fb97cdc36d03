//! What a design's engine, gyro, structure and armour ask of it and allow it.

use super::{Fault, Inspection, Sort};
use crate::unit::Location::{self, *};
use crate::unit::equipment::Item;
use crate::unit::{
    ArmorType, Blueprint, Cockpit, Component, Engine, Frame, Gyro, ItemRole, SinkKind, StructureType, System, Tech,
};

pub const LARGEST_RATING: u16 = 500;
pub const MOST_ROTOR_ARMOR: u16 = 2;
const LARGEST_ORDINARY_RATING: u16 = 400;
const HEAVIEST_ORDINARY_VTOL: f64 = 30.0;
const RATING_PER_SINK: u16 = 25;
const MOST_HEAD_ARMOR: u16 = 9;
/// An OmniMek's file may say how many heat sinks its chassis has. A figure below ten is a mistake, and is passed over.
const LEAST_CHASSIS_SINKS: u8 = 10;

/// The early forms of armour and structure take more slots than the later. Each follows the key of its later form.
const PROTOTYPES: [(&str, &str, u8); 2] = [
    ("IS Endo Steel", "IS Endo Steel Prototype", 16),
    ("IS Ferro-Fibrous", "IS Ferro-Fibrous Prototype", 16),
];

impl Blueprint {
    pub(in crate::unit) fn is_omni(&self) -> bool {
        match self.frame {
            Frame::Mek(mek) => mek.omni,
            Frame::Vehicle(vehicle) => vehicle.omni,
            Frame::Fighter(fighter) => fighter.omni,
            _ => false,
        }
    }

    pub(in crate::unit) fn is_industrial(&self) -> bool {
        self.mek().is_some_and(|mek| mek.structure == StructureType::Industrial)
    }

    pub(in crate::unit) fn is_primitive(&self) -> bool {
        self.mek()
            .is_some_and(|mek| matches!(mek.cockpit, Cockpit::Primitive | Cockpit::PrimitiveIndustrial))
    }

    pub(super) fn is_superheavy_vtol(&self) -> bool {
        self.section(Rotor).is_some() && self.tons.0 > HEAVIEST_ORDINARY_VTOL
    }

    /// The lines that its file had under this key, of those that are kept as they stood.
    pub(in crate::unit) fn verbatim(&self, key: &str) -> &[String] {
        let mut entries = self.construction.iter().flat_map(|built| &built.verbatim);
        let entry = entries.find(|entry| entry.key.eq_ignore_ascii_case(key));
        entry.map_or(&[], |entry| &entry.lines)
    }

    pub(in crate::unit) fn verbatim_number(&self, key: &str) -> Option<f64> {
        let number: f64 = self.verbatim(key).first()?.trim().parse().ok()?;
        (number.is_finite() && number >= 0.0).then_some(number)
    }

    pub(in crate::unit) fn rating(&self) -> u16 {
        self.engine_rating() as u16
    }

    /// The rating that gives a Mek its speed.
    pub(in crate::unit) fn mek_rating_for(&self, walk: u8) -> u16 {
        let rating = u16::from(walk) * self.tons.whole();
        if self.is_primitive() {
            // A primitive engine must be a fifth larger.
            (rating + rating / 5).next_multiple_of(5)
        } else {
            rating
        }
    }

    pub(in crate::unit) fn has_large_engine(&self) -> bool {
        self.rating() > LARGEST_ORDINARY_RATING
    }

    /// Whether it has a fusion or a fission engine.
    pub(in crate::unit) fn has_reactor(&self) -> bool {
        !self.engine().burns_fuel() && self.engine() != Engine::None
    }

    /// Whose engine it is. Where no file has said, a Mek's shows by the slots that it takes in a side torso.
    pub fn engine_tech(&self) -> Tech {
        if let Some(construction) = &self.construction {
            return construction.engine_tech.unwrap_or(self.tech);
        }
        match (self.engine(), self.system_slots(System::Engine, LeftTorso)) {
            _ if self.is_superheavy() => self.tech,
            (Engine::Xl, 2) | (Engine::Xxl, 4) => Tech::Clan,
            (Engine::Xl, 3) | (Engine::Xxl, 6) | (Engine::Light, 2) => Tech::InnerSphere,
            _ => self.tech,
        }
    }

    pub(super) fn system_slots(&self, system: System, location: Location) -> u8 {
        let gear = self.section(location).map_or(&[][..], |section| &section.gear);
        let of_system = gear
            .iter()
            .filter(|gear| gear.role() == Some(&ItemRole::System(system)));
        of_system.count() as u8
    }

    /// The slots that a Mek's engine must fill in one location.
    pub(in crate::unit) fn engine_slots_in(&self, location: Location) -> u8 {
        match (location, self.engine(), self.engine_tech()) {
            (CenterTorso, Engine::Compact, _) => 3,
            (CenterTorso, _, _) if self.has_large_engine() => 8,
            (CenterTorso, _, _) => 6,
            (LeftTorso | RightTorso, Engine::Light, _) | (LeftTorso | RightTorso, Engine::Xl, Tech::Clan) => 2,
            (LeftTorso | RightTorso, Engine::Xl, Tech::InnerSphere) => 3,
            (LeftTorso | RightTorso, Engine::Xxl, Tech::Clan) => 4,
            (LeftTorso | RightTorso, Engine::Xxl, Tech::InnerSphere) => 6,
            _ => 0,
        }
    }

    /// The heat sinks that come with its engine and weigh nothing.
    pub(in crate::unit) fn weightless_sinks(&self) -> u8 {
        match self.engine() {
            Engine::Combustion | Engine::None => 0,
            Engine::FuelCell => 1,
            Engine::Fission => 5,
            _ => 10,
        }
    }

    /// The heat sinks that a Mek's engine can hold, which take no slots.
    pub(in crate::unit) fn room_for_sinks(&self) -> u8 {
        let room = u8::try_from(self.rating() / RATING_PER_SINK).unwrap_or(u8::MAX);
        match self.verbatim_number("Base Chassis Heat Sinks") {
            Some(built_in) if self.is_omni() && built_in as u8 >= LEAST_CHASSIS_SINKS => room.min(built_in as u8),
            _ => room,
        }
    }

    /// The tech base of the first of its items that passes the test, or else that of the chassis.
    fn tech_of(&self, is_wanted: impl Fn(&Item) -> bool) -> Tech {
        let mut items = self.gear().filter_map(|(_, gear)| gear.item());
        let found = items.find(|item| is_wanted(item));
        found.and_then(|item| item.history()?.tech).unwrap_or(self.tech)
    }

    pub(in crate::unit) fn structure_tech(&self) -> Tech {
        self.tech_of(|item| item.role == ItemRole::Filler && item.name.contains("Endo"))
    }

    pub(in crate::unit) fn sink_tech(&self) -> Tech {
        self.tech_of(|item| item.is_of(Sort::Sink))
    }

    pub(in crate::unit) fn sink_kind(&self) -> SinkKind {
        match self.mek() {
            Some(mek) if mek.double_sinks => SinkKind::Double(self.sink_tech()),
            _ => SinkKind::Single,
        }
    }

    /// The most armour that one of a Mek's locations can carry, front and rear together.
    pub(in crate::unit) fn most_mek_armor(&self, location: Location) -> u16 {
        match location {
            Head => MOST_HEAD_ARMOR,
            _ => 2 * self.structure(location),
        }
    }

    pub(in crate::unit) fn most_vehicle_armor(&self) -> u16 {
        (3.5 * self.tons.0 + 40.0) as u16
    }
}

impl Gyro {
    pub(in crate::unit) fn slots(self) -> u8 {
        match self {
            Self::Compact => 2,
            Self::Standard | Self::HeavyDuty => 4,
            Self::Xl => 6,
        }
    }
}

impl Component {
    /// The item that stands for this armour or structure in a Mek's slots, and the number of slots.
    pub(in crate::unit) fn filler(self, is_aboard: impl Fn(&Item) -> bool) -> Option<(&'static Item, u8)> {
        use Tech::*;
        let (key, slots) = match self {
            Self::Structure(StructureType::EndoSteel, InnerSphere) => ("IS Endo Steel", 14),
            Self::Structure(StructureType::EndoSteel, Clan) => ("Clan Endo Steel", 7),
            Self::Structure(StructureType::EndoComposite, InnerSphere) => ("IS Endo-Composite", 7),
            Self::Structure(StructureType::EndoComposite, Clan) => ("Clan Endo-Composite", 4),
            Self::Armor(ArmorType::FerroFibrous, InnerSphere) => ("IS Ferro-Fibrous", 14),
            Self::Armor(ArmorType::FerroFibrous, Clan) => ("Clan Ferro-Fibrous", 7),
            Self::Armor(ArmorType::LightFerro, _) => ("IS Light Ferro-Fibrous", 7),
            Self::Armor(ArmorType::HeavyFerro, _) => ("IS Heavy Ferro-Fibrous", 21),
            Self::Armor(ArmorType::Stealth, _) => ("IS Stealth", 12),
            Self::Armor(ArmorType::Reactive, InnerSphere) => ("IS Reactive", 14),
            Self::Armor(ArmorType::Reactive, Clan) => ("Clan Reactive", 7),
            Self::Armor(ArmorType::Reflective, InnerSphere) => ("IS Reflective", 10),
            Self::Armor(ArmorType::Reflective, Clan) => ("Clan Reflective", 5),
            Self::Armor(ArmorType::FerroLamellor, _) => ("Clan Ferro-Lamellor", 12),
            Self::Armor(ArmorType::BallisticReinforced, _) => ("IS Ballistic-Reinforced", 10),
            Self::Armor(ArmorType::ImpactResistant, _) => ("IS Impact-Resistant", 10),
            Self::Armor(ArmorType::HeatDissipating, _) => ("IS Heat-Dissipating", 6),
            Self::Armor(ArmorType::Ablative, _) => ("IS Anti-Penetrative Ablation", 6),
            _ => return None,
        };
        for (later_key, early_key, early_slots) in PROTOTYPES {
            if later_key == key && is_aboard(Item::with_key(early_key)) {
                return Some((Item::with_key(early_key), early_slots));
            }
        }
        Some((Item::with_key(key), slots))
    }
}

impl Inspection<'_> {
    pub(super) fn check_engine_rating(&mut self) {
        let rating = self.blueprint.rating();
        let is_large_compact = self.blueprint.engine() == Engine::Compact && self.blueprint.has_large_engine();
        if rating > LARGEST_RATING || is_large_compact {
            self.fault(Fault::NoSuchEngine(rating));
        }
    }
}
