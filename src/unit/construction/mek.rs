//! The rules that hold for Meks alone.

use super::{ArmNeed, Fault, Inspection, Rule, SlotCount, Sort};
use crate::unit::Location::{self, *};
use crate::unit::equipment::{Feature, Item};
use crate::unit::{ArmorType, Cockpit, Component, Engine, Gyro, ItemRole, MekFrame, Part, StructureType, System};

impl Inspection<'_> {
    pub(super) fn check_mek(&mut self, mek: MekFrame) {
        self.count_mek_slots();
        self.check_core(mek);
        self.check_sinks(mek);
        self.check_mek_armor();
        self.check_jets();
        self.check_fillers();
        for part in self.placed() {
            self.check_size(part);
            if !self.blueprint.is_quad() {
                self.check_arm(part);
            }
        }
        if self.blueprint.is_industrial() {
            self.check_industrial(mek);
        } else {
            self.bar(Sort::IndustrialOnly, "a Mek that is not industrial");
        }
        if self.blueprint.is_primitive() {
            self.check_primitive(mek);
        }
        if mek.conversion.is_some() {
            self.check_lam(mek);
        }
        if mek.full_head_ejection && matches!(mek.cockpit, Cockpit::Torso | Cockpit::CommandConsole) {
            let cockpit = Component::Cockpit(mek.cockpit).to_string();
            self.fault(Fault::Clash(cockpit, "a full-head ejection system".into()));
        }
    }

    fn count_mek_slots(&mut self) {
        for section in &self.blueprint.sections {
            let used = section.gear.iter().filter(|gear| !gear.is_empty()).count() as u16;
            let total = self.blueprint.slot_count(section.location).into();
            let location = Some(section.location);
            self.budget.slots.push(SlotCount { location, used, total });
            if used > total {
                self.fault(Fault::TooManySlotsIn(self.spot(section.location)));
            }
        }
    }

    fn wrong_size_in(&self, name: &str, location: Location, has: u8, needs: u8) -> Option<Fault> {
        (has != needs).then(|| Fault::WrongSizeIn {
            name: name.into(),
            spot: self.spot(location),
            has,
            needs,
        })
    }

    fn check_core(&mut self, mek: MekFrame) {
        for torso in [CenterTorso, LeftTorso, RightTorso] {
            let has = self.blueprint.system_slots(System::Engine, torso);
            if let Some(fault) = self.wrong_size_in("The engine", torso, has, self.blueprint.engine_slots_in(torso)) {
                self.fault(fault);
            }
        }
        let gyro_slots = self.blueprint.system_slots(System::Gyro, CenterTorso);
        if let Some(fault) = self.wrong_size_in("The gyro", CenterTorso, gyro_slots, mek.gyro.slots()) {
            match (gyro_slots, mek.cockpit) {
                // The pilot's own sense of balance takes the gyro's place.
                (0, Cockpit::Interface) => {}
                (0, _) => self.fault(fault),
                _ => self.warn(fault),
            }
        }
        let needed = self.blueprint.mek_rating_for(self.blueprint.bare_walk());
        if self.blueprint.rating() < needed {
            self.warn(Fault::EngineTooSmall(needed));
        }
    }

    fn check_sinks(&mut self, mek: MekFrame) {
        let in_slots = self.design.sinks_in_slots();
        let least = self.blueprint.weightless_sinks();
        if mek.heat_sinks.max(in_slots) < least {
            self.fault(Fault::TooFewSinks(least));
        }
        let in_engine = mek.heat_sinks.saturating_sub(in_slots);
        let room = self.blueprint.room_for_sinks();
        if in_engine > room {
            self.fault(Fault::SinksWithoutSlots(in_engine - room));
        } else if in_engine < room && !mek.omni {
            // Prototype sinks never go in the engine.
            let ordinary = self
                .all_of(Sort::Sink)
                .filter(|sink| sink.item.role == ItemRole::HeatSink);
            let misplaced = ordinary.count().min((room - in_engine).into());
            if misplaced > 0 {
                self.fault(Fault::EngineNotFilled(misplaced as u8));
            }
        }
    }

    fn check_mek_armor(&mut self) {
        for section in &self.blueprint.sections {
            let points = section.armor + section.rear;
            let most = self.blueprint.most_mek_armor(section.location);
            if points > most {
                let spot = self.spot(section.location);
                self.fault(Fault::TooMuchArmorIn { spot, points, most });
            }
        }
    }

    fn check_jets(&mut self) {
        let walk = self.blueprint.bare_walk();
        let most = match self.first_of(Sort::ImprovedJet) {
            Some(_) => walk.saturating_add(walk.div_ceil(2)),
            None => walk,
        };
        let jump = self.blueprint.jump;
        let is_aided = self.blueprint.carries(Feature::PartialWing) || self.blueprint.carries(Feature::JumpBooster);
        if jump > most && !is_aided {
            self.fault(Fault::TooManyJets { jump, most });
        }
        if let Some(jet) = self.first_of(Sort::Jet)
            && !self.blueprint.has_reactor()
        {
            self.warn(Fault::Needs {
                name: jet.name.clone(),
                what: "a fusion or fission engine",
            });
        }
        if let Some(clash) = self.two_kinds_of(Sort::Jet) {
            self.warn(clash);
        }
    }

    /// Armour, structure and myomers are listed slot by slot, in any number of locations.
    fn check_fillers(&mut self) {
        let is_aboard = |item: &Item| self.design.parts().iter().any(|part| part.item == item);
        let components = self.blueprint.components().into_iter();
        let mut needs: Vec<_> = components.filter_map(|component| component.filler(is_aboard)).collect();
        for part in self.placed() {
            if let Some(slots) = part.item.scattered_slots(self.blueprint)
                && !needs.contains(&(part.item, slots))
            {
                needs.push((part.item, slots));
            }
        }
        for (item, needs) in needs {
            let slots_in = |location| {
                let entries = self.blueprint.gear();
                let here = entries.filter(|&(at, gear)| at == location && gear.item() == Some(item));
                here.count() as u8
            };
            let held = Location::MEK.map(|location| (location, slots_in(location)));
            let has = held.iter().map(|&(_, slots)| slots).sum();
            match item.pattern() {
                Some(pattern) if has > 0 => {
                    for (location, has) in held {
                        let needs = pattern.slots_in(self.blueprint, location);
                        if let Some(fault) = self.wrong_size_in(&item.name, location, has, needs) {
                            self.fault(fault);
                        }
                    }
                }
                _ if has != needs => {
                    let name = item.name.clone();
                    self.warn(Fault::WrongSize { name, has, needs });
                }
                _ => {}
            }
        }
    }

    fn check_size(&mut self, part: &Part) {
        let has = part.slots.count();
        if let Some(needs) = part.slots_needed(self.design)
            && has != needs
            && part.item.scattered_slots(self.blueprint).is_none()
        {
            let name = part.name.clone();
            self.warn(Fault::WrongSize { name, has, needs });
        }
    }

    fn check_arm(&mut self, part: &Part) {
        let has = |actuator| !self.design.system(actuator).within(part.location).is_empty();
        let (has_lower_arm, has_hand) = (has(System::LowerArm), has(System::Hand));
        let need = part.item.rules().iter().find_map(|rule| match rule {
            Rule::Arm(need) => Some(*need),
            _ => None,
        });
        let what = match need {
            Some(ArmNeed::Hand) if !has_hand => "a hand actuator",
            Some(ArmNeed::LowerArm) if !has_lower_arm => "a lower arm actuator",
            Some(ArmNeed::NoHand) if has_hand || !has_lower_arm => "a lower arm actuator and no hand",
            _ if self.blueprint.is_omni() && (has_lower_arm || has_hand) && part.item.is_big_gun() => {
                "an arm with no lower arm or hand actuator, since this is an OmniMek"
            }
            _ => return,
        };
        self.fault(Fault::NeedsThere {
            name: part.name.clone(),
            spot: self.spot(part.location),
            what,
        });
    }

    pub(super) fn bar(&mut self, sort: Sort, unit: &'static str) {
        for part in self.all_of(sort) {
            let name = part.name.clone();
            self.fault(Fault::Barred { name, unit });
        }
    }

    pub(super) fn bar_component(&mut self, component: Component, unit: &'static str) {
        let name = component.on_chassis(self.blueprint.tech).to_string();
        self.fault(Fault::Barred { name, unit });
    }

    fn check_industrial(&mut self, mek: MekFrame) {
        const UNIT: &str = "an industrial Mek";
        self.bar(Sort::BattleOnly, UNIT);
        if mek.gyro != Gyro::Standard {
            self.bar_component(Component::Gyro(mek.gyro), UNIT);
        }
        if matches!(mek.cockpit, Cockpit::Industrial | Cockpit::PrimitiveIndustrial) {
            self.bar(Sort::FireControl, "a Mek with an industrial cockpit");
        }
    }

    fn check_primitive(&mut self, mek: MekFrame) {
        const UNIT: &str = "a primitive Mek";
        let tech = self.blueprint.tech;
        self.bar(Sort::Myomer, UNIT);
        for (is_used, name) in [
            (mek.omni, "Omni technology"),
            (self.blueprint.has_large_engine(), "A large engine"),
        ] {
            if is_used {
                let name = name.into();
                self.fault(Fault::Barred { name, unit: UNIT });
            }
        }
        if matches!(mek.engine, Engine::Xl | Engine::Xxl | Engine::Light | Engine::Compact) {
            self.bar_component(Component::Engine(mek.engine, tech), UNIT);
        }
        if !matches!(mek.structure, StructureType::Standard | StructureType::Industrial) {
            self.bar_component(Component::Structure(mek.structure, tech), UNIT);
        }
        let has_its_own_armor = match self.blueprint.armor {
            ArmorType::Commercial => self.blueprint.is_industrial(),
            ArmorType::Primitive | ArmorType::Industrial => !self.blueprint.is_industrial(),
            _ => false,
        };
        if !has_its_own_armor {
            self.bar_component(Component::Armor(self.blueprint.armor, tech), UNIT);
        }
    }
}
