//! A Mek's Battle Value.

use super::{EXPLOSIVE_AMMO_PENALTY, HEAT_ALLOWANCE, Valuation, speed_factor, target_modifier, tenths};
use crate::unit::ammo::AmmoFamily;
use crate::unit::equipment::Feature;
use crate::unit::{
    ArmorType, Cockpit, Conversion, Device, Engine, Gyro, ItemRole, Location, MekFrame, Part, StructureType, System,
    Tech,
};

const STEALTH_ARMOR_HEAT: f64 = 10.0;
const LAM_HEAT_ALLOWANCE: f64 = 3.0;
const MIN_JUMP_HEAT: u8 = 3;
/// A Mek with this many engine slots in a side torso does not survive losing it, so CASE there is no protection.
const FATAL_SIDE_ENGINE_SLOTS: u8 = 3;

impl Valuation<'_> {
    pub(super) fn mek(&self, mek: &MekFrame) -> f64 {
        let tsm_bonus = u8::from(self.has(Device::Tsm) && self.capabilities.walk > 0);
        let run = self.top_speed(self.walk() + tsm_bonus);
        let jump = self.jump();
        let swim = self.count(Feature::Umu);
        let flight = match mek.conversion {
            Some(Conversion::Lam) => jump.saturating_mul(9).div_ceil(2),
            _ => 0,
        };

        let mut modifier = target_modifier(run.max(swim), jump.max(flight)) + self.stealth_modifier();
        if self.carries(Feature::VoidSignature) {
            modifier = match modifier {
                ..3 => 3,
                3 => 4,
                higher => higher,
            };
        }
        let defense = self.mek_body(mek).max(1.0) * (1.0 + tenths(modifier));

        let weapons = self.weapons(self.heat_budget(mek)) + self.offensive_gear() + self.physical_attacks();
        let speed = speed_factor(run.saturating_add(jump.max(swim).max(flight).div_ceil(2)));
        let fire_control = match mek.cockpit {
            Cockpit::Industrial | Cockpit::PrimitiveIndustrial => 0.9,
            _ => 1.0,
        };
        let offense = weapons * speed * fire_control;

        (defense + offense) * self.cockpit_factor(mek.cockpit)
    }

    fn jump(&self) -> u8 {
        self.without_modular_armor(self.capabilities.jump)
    }

    fn side_engine_slots(&self) -> u8 {
        self.design.system(System::Engine).within(Location::LeftTorso).count()
    }

    /// Its defensive value before its movement is counted.
    fn mek_body(&self, mek: &MekFrame) -> f64 {
        let engine_factor = match self.side_engine_slots() {
            0 => 1.0,
            1..=2 => 0.75,
            3..=4 => 0.5,
            _ => 0.25,
        };
        let structure_factor = match mek.structure {
            StructureType::Industrial | StructureType::Composite => 0.5,
            StructureType::Reinforced => 2.0,
            _ => 1.0,
        };
        let structure = self.structure() * (structure_factor + self.toughness()) * engine_factor;
        let gyro_factor = if mek.gyro == Gyro::HeavyDuty { 1.0 } else { 0.5 };
        let gyro = self.design.tons().0 * gyro_factor;
        let mut armor = self.armor();
        if mek.cockpit == Cockpit::Torso {
            armor += self.armor_in(Location::CenterTorso);
        }
        armor + structure + gyro + self.defensive_gear() + self.armored_parts() - self.explosives()
    }

    /// Each armoured slot adds a twentieth of its item's value, or 5 if the item has none.
    fn armored_parts(&self) -> f64 {
        let mut total = 0.0;
        for part in self.design.parts() {
            if part.armored && !part.slots.overlaps(self.capabilities.disabled) {
                let bv = part.bv(self.design);
                let per_slot = if bv > 0.0 { bv / 20.0 } else { 5.0 };
                total += per_slot * f64::from(part.slots.count());
            }
        }
        total
    }

    fn explosives(&self) -> f64 {
        self.working().map(|part| self.explosive_penalty(part)).sum()
    }

    /// Apart from ammunition, most things that blow up cost 1 for each exposed slot.
    fn explosive_penalty(&self, part: &Part) -> f64 {
        let exposed_slots = || {
            let slots = part.slots.iter();
            slots.filter(|slot| !self.is_protected(slot.mek_location())).count() as f64
        };
        let rating = &part.item.rating;
        let is_hyper_velocity = |family| matches!(family, AmmoFamily::HyperVelocityAutocannon(_));
        match part.item.role {
            _ if rating.explosive_penalty > 0.0 => rating.explosive_penalty * exposed_slots(),
            ItemRole::Ammo(_) if part.is_explosive() => EXPLOSIVE_AMMO_PENALTY * exposed_slots(),
            _ if part.fires(is_hyper_velocity) => exposed_slots().min(1.0),
            _ if part.is_explosive() || self.has_capacitor(part) => exposed_slots(),
            _ => 0.0,
        }
    }

    fn has_capacitor(&self, ppc: &Part) -> bool {
        ppc.item.rating.capacitor_bv > 0.0
            && self
                .working_in(ppc.location)
                .any(|part| part.item.rating.is_capacitor())
    }

    /// Whether the Mek would survive an explosion in this location.
    fn is_protected(&self, location: Location) -> bool {
        let design = self.design;
        if self
            .working_in(location)
            .any(|part| part.item.role == ItemRole::CaseTwo)
        {
            return true;
        }
        if location.is_vital() || design.blueprint().is_leg(location) {
            return false;
        }
        let has_case = design.blueprint().tech == Tech::Clan || design.has_case(location);
        let can_lose_side_torso = self.side_engine_slots() < FATAL_SIDE_ENGINE_SLOTS;
        if location.is_torso() {
            return has_case && can_lose_side_torso;
        }
        let torso_has_case = location.transfers_to().is_some_and(|torso| design.has_case(torso));
        has_case || (torso_has_case && can_lose_side_torso)
    }

    fn heat_budget(&self, mek: &MekFrame) -> f64 {
        let cooling = self.cooling(mek.heat_sinks, mek.double_sinks);
        let mut budget = HEAT_ALLOWANCE + cooling - f64::from(self.movement_heat(mek.engine));
        if self.design.blueprint().armor == ArmorType::Stealth {
            budget -= STEALTH_ARMOR_HEAT;
        }
        if mek.conversion == Some(Conversion::Lam) {
            budget += LAM_HEAT_ALLOWANCE;
        }
        budget
    }

    /// The heat of a full jump if it has jets, and otherwise that of running.
    fn movement_heat(&self, engine: Engine) -> u8 {
        let mut jump_heat = if self.carries(Feature::JumpBooster) {
            0
        } else {
            self.jump()
        };
        if self.carries(Feature::PartialWing) {
            jump_heat = jump_heat.saturating_sub(self.design.blueprint().partial_wing_mp());
        }
        if self.has(Device::ImprovedJets) {
            jump_heat = jump_heat.div_ceil(2);
        }
        match engine {
            Engine::Xxl if jump_heat > 0 => 2 * jump_heat.max(MIN_JUMP_HEAT),
            _ if jump_heat > 0 => jump_heat.max(MIN_JUMP_HEAT),
            Engine::Xxl => 6,
            Engine::Combustion | Engine::FuelCell => 0,
            _ => 2,
        }
    }

    /// What its weight is worth in punches and kicks.
    fn physical_attacks(&self) -> f64 {
        let myomer_factor = if self.has(Device::Tsm) {
            1.5
        } else if self.has(Device::IndustrialTsm) {
            1.15
        } else {
            1.0
        };
        self.design.tons().0 * myomer_factor * (1.0 + tenths(self.count(Feature::Aes).into()))
    }
}
