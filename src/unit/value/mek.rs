//! A Mek's Battle Value.

use super::{Appraisal, evasion, speed_factor, tenths};
use crate::unit::equipment::{Feature, Fits};
use crate::unit::{
    ArmorType, Cockpit, Conversion, Device, Engine, Gyro, Location, MekFrame, Part, Role, StructureType, System, Tech,
};

impl Appraisal<'_> {
    pub(super) fn mek(&self, mek: &MekFrame) -> f64 {
        let run = self.top_speed(self.walk() + u8::from(self.has(Device::Tsm) && self.fitness.walk > 0));
        let (jump, swim) = (self.jump(), self.count(Feature::Umu));
        let flight = if mek.conversion == Some(Conversion::Lam) {
            jump.saturating_mul(9).div_ceil(2)
        } else {
            0
        };
        let moving = evasion(run.max(swim), jump.max(flight)) + self.concealment();
        let modifier = if self.count(Feature::VoidSignature) > 0 {
            moving.max(3) + i16::from(moving == 3)
        } else {
            moving
        };
        let defence = self.mek_defence(mek).max(1.0) * (1.0 + tenths(modifier));

        let arms = self.weapons(self.heat_budget(mek)) + self.offensive_gear() + self.brawn();
        let speed = speed_factor(run.saturating_add(jump.max(swim).max(flight).div_ceil(2)));
        let aim = if matches!(mek.cockpit, Cockpit::Industrial | Cockpit::PrimitiveIndustrial) {
            0.9
        } else {
            1.0
        };
        (defence + arms * speed * aim) * self.handling(mek.cockpit)
    }

    fn jump(&self) -> u8 {
        self.fitness.jump + u8::from(self.fitness.jump > 0 && self.count(Feature::ModularArmor) > 0)
    }

    fn side_engine_slots(&self) -> u8 {
        self.design.system(System::Engine).within(Location::LeftTorso).count()
    }

    fn mek_defence(&self, mek: &MekFrame) -> f64 {
        let engine = match self.side_engine_slots() {
            0 => 1.0,
            1..=2 => 0.75,
            3..=4 => 0.5,
            _ => 0.25,
        };
        let frame = match mek.structure {
            StructureType::Industrial | StructureType::Composite => 0.5,
            StructureType::Reinforced => 2.0,
            _ => 1.0,
        };
        let gyro = self.design.tons().0 * if mek.gyro == Gyro::HeavyDuty { 1.0 } else { 0.5 };
        let cockpit_armor = if mek.cockpit == Cockpit::Torso {
            self.armor_in(Location::CenterTorso)
        } else {
            0.0
        };
        let body = self.armor() + cockpit_armor + self.structure() * (frame + self.toughness()) * engine + gyro;
        body + self.defensive_gear() + self.armored_parts() - self.explosives()
    }

    /// A twentieth of the item's value for each slot, or 5 if it has none.
    fn armored_parts(&self) -> f64 {
        let armored = self
            .design
            .parts()
            .iter()
            .filter(|it| it.armored && !it.slots.overlaps(self.fitness.disabled));
        let a_slot = |part: &Part| Some(part.bv(self.design) / 20.0).filter(|&bv| bv > 0.0).unwrap_or(5.0);
        armored.map(|part| a_slot(part) * f64::from(part.slots.count())).sum()
    }

    /// 15 for each exposed slot of ammunition, and 1 for each of anything else that blows up.
    fn explosives(&self) -> f64 {
        let is_capacitor = |part: &Part| matches!(part.item.rating.serves, Some((Fits::Ppc, _)));
        let is_charged = |ppc: &Part| {
            ppc.item.rating.charged > 0.0 && self.working().any(|it| it.location == ppc.location && is_capacitor(it))
        };
        let penalty = |part: &Part| {
            let exposed = || {
                part.slots
                    .iter()
                    .filter(|slot| !self.is_protected(slot.mek_location()))
                    .count() as f64
            };
            match part.item.role {
                _ if part.item.rating.blast > 0.0 => part.item.rating.blast * exposed(),
                Role::Ammo(_) if part.is_explosive() => 15.0 * exposed(),
                _ if part.fires(&["hyper velocity"]) => exposed().min(1.0),
                _ if part.is_explosive() || is_charged(part) => exposed(),
                _ => 0.0,
            }
        };
        self.working().map(penalty).sum()
    }

    fn is_protected(&self, location: Location) -> bool {
        let (design, sturdy) = (self.design, self.side_engine_slots() < 3);
        let is_clan = design.blueprint().tech == Tech::Clan;
        match location {
            _ if self
                .working()
                .any(|it| it.location == location && it.item.role == Role::CaseTwo) =>
            {
                true
            }
            _ if location.is_vital() || design.blueprint().is_leg(location) => false,
            _ if location.is_torso() => sturdy && (is_clan || design.has_case(location)),
            _ => {
                is_clan
                    || design.has_case(location)
                    || location.inward().is_some_and(|torso| sturdy && design.has_case(torso))
            }
        }
    }

    fn heat_budget(&self, mek: &MekFrame) -> f64 {
        let blueprint = self.design.blueprint();
        let wing = if self.count(Feature::PartialWing) > 0 {
            blueprint.wing_lift()
        } else {
            0
        };
        let thrust = if self.count(Feature::JumpBooster) > 0 {
            0
        } else {
            self.jump().saturating_sub(wing)
        };
        let thrust = if self.has(Device::ImprovedJets) {
            thrust.div_ceil(2)
        } else {
            thrust
        };
        let (running, jumping) = match mek.engine {
            Engine::Xxl => (6, 2 * thrust.max(3)),
            Engine::Combustion | Engine::FuelCell => (0, thrust.max(3)),
            _ => (2, thrust.max(3)),
        };
        let moving = if thrust > 0 { jumping } else { running };
        let stealth = if blueprint.armor == ArmorType::Stealth {
            10.0
        } else {
            0.0
        };
        let lam = if mek.conversion == Some(Conversion::Lam) {
            3.0
        } else {
            0.0
        };
        6.0 + lam + self.cooling(mek.heat_sinks, mek.double_sinks) - f64::from(moving) - stealth
    }

    /// The heat that it sheds in a round, less what its gear makes.
    pub(super) fn cooling(&self, sinks: u8, double: bool) -> f64 {
        let (fresh, each) = (f64::from(sinks), if double { 2.0 } else { 1.0 });
        let tracked = self.design.blueprint().heat_sinks().is_some();
        let dissipation = if tracked {
            self.fitness.dissipation.into()
        } else {
            fresh * each
        };
        let sinks = dissipation / each;
        let radical = if self.has(Device::RadicalSinks) {
            (sinks * 0.4).ceil()
        } else {
            0.0
        };
        let pods = (sinks * f64::from(self.count(Feature::CoolantPod)) / 5.0).ceil();
        let gear = self
            .working()
            .map(|part| &part.item.rating)
            .filter(|it| it.serves.is_none());
        dissipation + radical + pods - gear.map(|it| it.heat).sum::<f64>()
    }

    /// What its weight is worth in a brawl.
    fn brawn(&self) -> f64 {
        let muscle = match (self.has(Device::Tsm), self.has(Device::IndustrialTsm)) {
            (true, _) => 1.5,
            (_, true) => 1.15,
            _ => 1.0,
        };
        self.design.tons().0 * muscle * (1.0 + tenths(self.count(Feature::Aes).into()))
    }
}
