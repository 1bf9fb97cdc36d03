//! The rules that hold for vehicles alone.

use std::collections::BTreeSet;

use super::weight::LOAD_PER_TURRET_TON;
use super::{Fault, Inspection, MOST_ROTOR_ARMOR, SlotCount, Sort, transport};
use crate::unit::equipment::{Feature, round_up_to_half_ton};
use crate::unit::{ArmorType, Component, Engine, ItemRole, Location, Motive, Tech, Tons, VehicleFrame};

/// A vehicle has this many slots, and one more for each so many tons.
const BASE_SLOTS: u16 = 5;
const TONS_PER_SLOT: u16 = 5;
/// More slots in use than this are counted as this many.
const MOST_COUNTED_SLOTS: usize = 10_000;

impl Inspection<'_> {
    pub(super) fn check_vehicle(&mut self, vehicle: VehicleFrame) {
        let motive = vehicle.motive;
        let most = Tons(match motive {
            // One of more than 30 tons is a superheavy, which differs only in its structure.
            Motive::Vtol => 60.0,
            Motive::Hover => 50.0,
            Motive::Wheeled | Motive::Wige => 80.0,
            Motive::Tracked | Motive::Hydrofoil => 100.0,
            Motive::Naval | Motive::Submarine => 300.0,
        });
        if self.design.tons() > most {
            self.fault(Fault::AboveMotiveLimit { motive, most });
        }
        self.check_vehicle_slots();
        self.check_vehicle_armor(motive);
        self.check_fixed_turrets();
        self.check_rotor();
        for part in self.design.parts().iter().filter(|part| !part.item.suits(motive)) {
            let name = part.name.clone();
            self.fault(Fault::WrongMotive { name, motive });
        }
        let (jump, most) = (self.blueprint.jump, self.blueprint.bare_walk());
        if jump > most {
            self.warn(Fault::TooManyJets { jump, most });
        }
    }

    fn check_vehicle_slots(&mut self) {
        let mut used = self.engine_and_armor_slots() + transport::spaces(self.blueprint).slots;
        let mut kinds_of_ammo = BTreeSet::new();
        // All the items of one of these sorts share a slot.
        let shared = [Sort::Cargo, Sort::FuelTank, Sort::Jet];
        used += shared.iter().filter(|&&sort| self.first_of(sort).is_some()).count();
        for part in self.design.parts() {
            match &part.item.role {
                ItemRole::Ammo(ammo) => {
                    kinds_of_ammo.insert(ammo.feeds);
                }
                ItemRole::System(_) | ItemRole::Filler => {}
                _ if shared.iter().any(|&sort| part.item.is_of(sort)) => {}
                _ => used += usize::from(part.item.vehicle_slots()),
            }
        }
        used += kinds_of_ammo.len();

        let used = used.min(MOST_COUNTED_SLOTS) as u16;
        let mut total = BASE_SLOTS + self.design.tons().whole() / TONS_PER_SLOT;
        if self.blueprint.engine() == Engine::Compact {
            total += 1;
        }
        self.budget.slots.push(SlotCount {
            location: None,
            used,
            total,
        });
        if used > total {
            self.fault(Fault::TooManySlots { used, total });
        }
    }

    fn engine_and_armor_slots(&self) -> usize {
        use ArmorType::*;
        let blueprint = self.blueprint;
        let engine = match (blueprint.engine(), blueprint.engine_tech()) {
            (Engine::Light, _) | (Engine::Xl, Tech::Clan) => 1,
            (Engine::Xl, Tech::InnerSphere) | (Engine::Xxl, Tech::Clan) => 2,
            (Engine::Xxl, Tech::InnerSphere) => 4,
            _ => 0,
        };
        let armor = match (blueprint.armor, blueprint.armor_tech.unwrap_or(blueprint.tech)) {
            (HeavyFerro, _) => 3,
            (FerroFibrous | Reactive, Tech::InnerSphere) | (Stealth, _) => 2,
            (FerroFibrous | Reactive, Tech::Clan) => 1,
            (LightFerro | FerroLamellor | Reflective | Hardened | Ablative | BallisticReinforced, _) => 1,
            _ => 0,
        };
        engine + usize::from(blueprint.has_large_engine()) + armor
    }

    fn check_vehicle_armor(&mut self, motive: Motive) {
        let points = self.blueprint.sections.iter().map(|section| section.armor).sum();
        let most = self.blueprint.most_vehicle_armor();
        if points > most {
            self.fault(Fault::TooMuchArmor { points, most });
        }
        let armor = self.blueprint.armor;
        if !armor.suits(motive) {
            let name = Component::Armor(armor, self.blueprint.tech).to_string();
            self.fault(Fault::WrongMotive { name, motive });
        }
    }

    fn check_fixed_turrets(&mut self) {
        for turret in self.design.locations().filter(|location| location.is_turret()) {
            let load = self.design.turret_load(turret);
            if let Some(built) = self.blueprint.fixed_turret_tons(turret)
                && round_up_to_half_ton(load / LOAD_PER_TURRET_TON) > built
            {
                self.fault(Fault::TurretOverloaded {
                    spot: self.spot(turret),
                    load: Tons(load),
                    most: Tons(built * LOAD_PER_TURRET_TON),
                });
            }
        }
    }

    fn check_rotor(&mut self) {
        let Some(rotor) = self.blueprint.section(Location::Rotor) else {
            return;
        };
        let spot = self.spot(Location::Rotor);
        if rotor.armor > MOST_ROTOR_ARMOR {
            self.fault(Fault::TooMuchArmorIn {
                spot,
                points: rotor.armor,
                most: MOST_ROTOR_ARMOR,
            });
        }
        let has_mast = self.blueprint.carries(Feature::MastMount);
        for part in self.placed().filter(|part| part.location == Location::Rotor) {
            let name = part.name.clone();
            if part.item.role.is_weapon() && !part.item.is_of(Sort::Spotter) {
                let belongs = "on a side or in a turret";
                self.fault(Fault::Misplaced { name, spot, belongs });
            } else if !has_mast && part.item.role != ItemRole::Filler {
                let what = "a mast mount";
                self.fault(Fault::NeedsThere { name, spot, what });
            }
        }
    }
}

impl ArmorType {
    /// Hardened armour is too heavy for what rides on air.
    pub(in crate::unit) fn suits(self, motive: Motive) -> bool {
        self != Self::Hardened || !matches!(motive, Motive::Hover | Motive::Vtol | Motive::Wige)
    }
}
