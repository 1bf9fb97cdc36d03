//! What the tests of the rules share. Each test changes a legal design so that it breaks one rule.

mod gear;
mod meks;
mod reference;
mod vehicles;

use super::*;
use crate::unit::Location::*;
use crate::unit::{
    ArmorType, Catalogue, Construction, Engine, Gear, ItemRole, MekFrame, RulesLevel, Section, VehicleFrame,
    VerbatimEntry,
};

/// A design that is being changed, with no regard to the rules.
struct Rig(Blueprint);

impl Rig {
    /// A built-in design as a file of 3150 would have it, when all its parts were to be had.
    fn of(name: &str) -> Self {
        let mut blueprint = Catalogue::built_in().named(name).unwrap().blueprint().clone();
        blueprint.year = 3150;
        blueprint.construction = Some(Construction {
            rules_level: RulesLevel::Experimental,
            mixed_tech: false,
            engine_tech: None,
            verbatim: Vec::new(),
        });
        Self(blueprint)
    }

    /// A biped of 50 tons and 4 MP with all its actuators, ten heat sinks and nothing else. Two of the sinks are in its
    /// left leg. Its parts come to 18.5 tons.
    fn mek() -> Self {
        let mut rig = Self::of("Maul ML-1").stripped().frame(|mek| mek.heat_sinks = 10);
        rig.section(LeftLeg)
            .gear
            .extend(["Heat Sink".into(), "Heat Sink".into()]);
        rig
    }

    /// A tracked tank of 55 tons and 4 MP with a combustion engine, a turret and nothing else. It comes to 28.5 tons.
    fn tank() -> Self {
        Self::of("Rampart Tank").stripped()
    }

    fn vtol() -> Self {
        Self::of("Horsefly Gunship").stripped()
    }

    fn stripped(mut self) -> Self {
        for section in &mut self.0.sections {
            section.armor = 0;
            section.rear = 0;
            section
                .gear
                .retain(|gear| matches!(gear.role(), Some(ItemRole::System(_))));
        }
        self
    }

    fn section(&mut self, location: Location) -> &mut Section {
        let mut sections = self.0.sections.iter_mut();
        sections.find(|section| section.location == location).unwrap()
    }

    /// Lists the item so many times.
    fn with_entries(mut self, location: Location, text: &str, entries: usize) -> Self {
        let gear = Gear::read(text, self.0.tech);
        self.section(location).gear.extend(vec![gear; entries]);
        self
    }

    fn with(self, location: Location, text: &str) -> Self {
        let slots = Gear::read(text, self.0.tech).item().map(|item| self.0.slots_for(item));
        self.with_entries(location, text, slots.unwrap_or(1).max(1).into())
    }

    fn without(mut self, location: Location, name: &str) -> Self {
        self.section(location).gear.retain(|gear| gear.name() != name);
        self
    }

    fn armored(mut self, location: Location, front: u16, rear: u16) -> Self {
        self.section(location).armor = front;
        self.section(location).rear = rear;
        self
    }

    fn edit(mut self, change: impl FnOnce(&mut Blueprint)) -> Self {
        change(&mut self.0);
        self
    }

    fn armor(self, armor: ArmorType) -> Self {
        self.edit(|unit| unit.armor = armor)
    }

    fn frame(self, change: impl FnOnce(&mut MekFrame)) -> Self {
        self.edit(|unit| match &mut unit.frame {
            Frame::Mek(mek) => change(mek),
            _ => panic!("not a Mek"),
        })
    }

    fn hull(self, change: impl FnOnce(&mut VehicleFrame)) -> Self {
        self.edit(|unit| match &mut unit.frame {
            Frame::Vehicle(vehicle) => change(vehicle),
            _ => panic!("not a vehicle"),
        })
    }

    fn file(self, change: impl FnOnce(&mut Construction)) -> Self {
        self.edit(|unit| change(unit.construction.as_mut().unwrap()))
    }

    fn verbatim(self, key: &str, line: &str) -> Self {
        let entry = VerbatimEntry {
            key: key.into(),
            lines: line.lines().map(String::from).collect(),
        };
        self.file(|file| file.verbatim.push(entry))
    }

    fn design(self) -> Design {
        self.0.with_gear_applied().try_into().unwrap()
    }

    fn budget(self) -> Budget {
        self.design().budget().unwrap()
    }

    fn weighs(self, part: Weighed) -> f64 {
        self.budget().weights[part].0
    }

    /// Its faults must be exactly these.
    #[track_caller]
    fn breaks(self, sentences: &[&str]) {
        let faults: Vec<_> = self.budget().faults.iter().map(Fault::to_string).collect();
        assert_eq!(faults, sentences);
    }

    #[track_caller]
    fn passes(self) {
        self.breaks(&[]);
    }

    /// It must be legal, with exactly this warning.
    #[track_caller]
    fn warns(self, sentence: &str) {
        let budget = self.budget();
        let warnings: Vec<_> = budget.warnings.iter().map(Fault::to_string).collect();
        assert_eq!((budget.faults, warnings), (Vec::new(), vec![sentence.to_owned()]));
    }
}

#[test]
fn kinds_and_builds_that_the_rules_leave_out_have_no_budget() {
    assert_eq!(Rig::of("Mantid Point").design().budget(), None);
    let tripod = Rig::mek().frame(|mek| mek.legs = crate::unit::Legs::Tripod);
    assert_eq!(tripod.design().budget(), None);
    let patched = Rig::mek().edit(|mek| mek.special.push("Patchwork armour".into()));
    assert_eq!(patched.design().budget(), None);
}

#[test]
fn the_sum_is_rounded_up_to_a_half_ton_and_may_reach_the_tonnage() {
    let clan = || Rig::tank().edit(|tank| tank.tech = crate::unit::Tech::Clan);
    assert_eq!(clan().budget().weight(), Tons(28.5));
    assert_eq!(clan().with(Front, "CLMG").budget().weight(), Tons(29.0));
    let loaded = |tons: &str| Rig::tank().with(Body, &format!("Cargo (size {tons})"));
    loaded("26.5").passes();
    loaded("26.6").breaks(&["It is 0.5 tons overweight."]);
    loaded("27.5").breaks(&["It is 1 ton overweight."]);
}

#[test]
fn each_kind_of_engine_weighs_its_share_of_a_fusion_engine() {
    // A 200 fusion engine weighs 8.5 tons.
    for (engine, tons) in [
        (Engine::Fusion, 8.5),
        (Engine::Xl, 4.5),
        (Engine::Light, 6.5),
        (Engine::Xxl, 3.0),
        (Engine::Compact, 13.0),
        (Engine::Combustion, 17.0),
        (Engine::FuelCell, 10.5),
        (Engine::Fission, 15.0),
    ] {
        let mek = Rig::mek().frame(|mek| mek.engine = engine);
        assert_eq!(mek.weighs(Weighed::Engine), tons, "{engine:?}");
    }
}

#[test]
fn no_engine_is_above_500_and_no_compact_one_above_400() {
    let tank = |walk, engine| {
        let tank = Rig::tank().edit(|tank| tank.walk = walk);
        tank.hull(|hull| hull.engine = engine).budget().faults
    };
    assert!(tank(10, Engine::Xl).contains(&Fault::NoSuchEngine(550)));
    assert!(tank(8, Engine::Compact).contains(&Fault::NoSuchEngine(440)));
    assert!(!tank(8, Engine::Xl).contains(&Fault::NoSuchEngine(440)));
}
