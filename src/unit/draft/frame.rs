//! Changing what a draft is built with: its engine, structure, gyro, cockpit, heat sinks, jets and turret.

use super::{Category, Draft, DraftItem, EditRefusal};
use crate::unit::Location::{self, *};
use crate::unit::construction::{LARGEST_RATING, Sort};
use crate::unit::{Component, Engine, Frame, Item, LASER_SINKS, Section, SinkKind, Tech};

const MOST_WALK: u8 = 30;
const MOST_HEAT_SINKS: u8 = 60;
const MOST_JETS: u8 = 30;

impl Draft {
    pub fn components(&self) -> Vec<Component> {
        let mut components = self.shell.components();
        for component in &mut components {
            let tech = match component {
                Component::Structure(..) => self.structure_tech,
                Component::HeatSinks(_) => self.sink_tech,
                _ => continue,
            };
            *component = component.with_tech(tech).on_chassis(self.shell.tech);
        }
        components
    }

    /// Takes one of [`Self::component_choices`] in the place of the present one of its sort.
    pub fn set_component(&mut self, component: Component) -> Result<(), EditRefusal> {
        let component = component.on_chassis(self.shell.tech);
        if self.components().contains(&component) {
            return Ok(());
        }
        self.edit_chassis(|draft| {
            if !draft.component_choices().contains(&component) {
                return Err(EditRefusal::NotOffered(component));
            }
            draft.build_in(component);
            match component {
                Component::Engine(..) => {
                    let missing = draft.shell.weightless_sinks().saturating_sub(draft.heat_sinks());
                    if draft.is_mek() {
                        draft.sinks_in_engine += missing;
                    }
                    draft.lay_out_core()
                }
                Component::Gyro(_) => draft.lay_out_core(),
                Component::Cockpit(cockpit) => draft.lay_out_head(cockpit),
                Component::HeatSinks(_) => {
                    draft.exchange_sinks();
                    Ok(())
                }
                Component::Armor(..) if !draft.is_mek() => {
                    // Some vehicles' files list their armour among their gear.
                    draft.items.retain(|item| item.category() != Category::Structure);
                    Ok(())
                }
                Component::Armor(..) | Component::Structure(..) => Ok(()),
            }
        })
    }

    fn build_in(&mut self, component: Component) {
        let chassis = self.shell.tech;
        let if_other = |tech: Tech| (tech != chassis).then_some(tech);
        match (component, &mut self.shell.frame) {
            (Component::Engine(engine, _), Frame::Mek(mek)) => mek.engine = engine,
            (Component::Engine(engine, _), Frame::Vehicle(vehicle)) => vehicle.engine = engine,
            (Component::Armor(armor, tech), _) => {
                self.shell.armor = armor;
                self.shell.armor_tech = if_other(tech);
            }
            (Component::Structure(structure, tech), Frame::Mek(mek)) => {
                mek.structure = structure;
                self.structure_tech = tech;
            }
            (Component::Gyro(gyro), Frame::Mek(mek)) => mek.gyro = gyro,
            (Component::Cockpit(cockpit), Frame::Mek(mek)) => mek.cockpit = cockpit,
            (Component::HeatSinks(SinkKind::Single), Frame::Mek(mek)) => {
                mek.double_sinks = false;
                self.sink_tech = chassis;
            }
            (Component::HeatSinks(SinkKind::Double(tech)), Frame::Mek(mek)) => {
                mek.double_sinks = true;
                self.sink_tech = tech;
            }
            _ => {}
        }
        if let Component::Engine(_, tech) = component
            && let Some(construction) = &mut self.shell.construction
        {
            construction.engine_tech = if_other(tech);
        }
    }

    /// Makes every heat sink in a slot one of the present kind, where it was if it fits there.
    fn exchange_sinks(&mut self) {
        self.shell.special.retain(|special| special != LASER_SINKS);
        let gear = self.new_gear(self.sink_item());
        for sink in self.items.iter_mut().filter(|item| item.is(Sort::Sink)) {
            let is_pod = sink.is_pod();
            sink.gear = gear.clone();
            sink.gear.marks.pod = is_pod;
        }
    }

    /// These are the MP of the bare unit, before shields and modular armour slow it.
    pub fn walk(&self) -> u8 {
        self.shell.walk
    }

    pub fn engine_rating(&self) -> u16 {
        self.shell.rating()
    }

    /// Fits the engine whose rating gives these MP.
    pub fn set_walk(&mut self, mp: u8) -> Result<(), EditRefusal> {
        if mp == self.walk() {
            return Ok(());
        }
        self.edit_chassis(|draft| {
            if !(1..=MOST_WALK).contains(&mp) || draft.shell.engine() == Engine::None {
                return Err(EditRefusal::NoEngineFor(mp));
            }
            draft.shell.walk = mp;
            let rating = draft.is_mek().then(|| draft.shell.mek_rating_for(mp));
            if let Frame::Mek(mek) = &mut draft.shell.frame {
                mek.rating = rating;
            }
            if draft.engine_rating() > LARGEST_RATING {
                return Err(EditRefusal::NoEngineFor(mp));
            }
            draft.lay_out_core()
        })
    }

    fn count_of(&self, sort: Sort) -> u8 {
        let count = self.items.iter().filter(|item| item.is(sort)).count();
        u8::try_from(count).unwrap_or(u8::MAX)
    }

    /// Counts those in the engine too. A vehicle's are not chosen, and it has none here.
    pub fn heat_sinks(&self) -> u8 {
        self.sinks_in_engine.saturating_add(self.count_of(Sort::Sink))
    }

    pub(super) fn sink_item(&self) -> &'static Item {
        let are_double = self.shell.mek().is_some_and(|mek| mek.double_sinks);
        Item::with_key(match self.sink_tech {
            _ if !are_double => "Heat Sink",
            _ if self.shell.special.iter().any(|special| special == LASER_SINKS) => "Laser Heat Sink",
            Tech::InnerSphere => "ISDoubleHeatSink",
            Tech::Clan => "CLDoubleHeatSink",
        })
    }

    pub fn set_heat_sinks(&mut self, count: u8) -> Result<(), EditRefusal> {
        self.edit(|draft| {
            if !draft.is_mek() {
                return Err(EditRefusal::OnlyOn("Mek"));
            }
            if count > MOST_HEAT_SINKS {
                let (most, what) = (MOST_HEAT_SINKS, "heat sinks");
                return Err(EditRefusal::TooMany { most, what });
            }
            while draft.heat_sinks() < count {
                if !draft.is_pods_only && draft.sinks_in_engine < draft.shell.room_for_sinks() {
                    draft.sinks_in_engine += 1;
                } else {
                    draft.add_loose(draft.sink_item())?;
                }
            }
            while draft.heat_sinks() > count {
                if draft.remove_last(|item| item.is(Sort::Sink)) {
                    continue;
                }
                if draft.is_pods_only {
                    return Err(EditRefusal::Fixed);
                }
                draft.sinks_in_engine -= 1;
            }
            Ok(())
        })
    }

    /// Takes the one that is least trouble to lose: one that is not placed, or else the last. Returns whether there was one.
    pub(super) fn remove_last(&mut self, is_wanted: impl Fn(&DraftItem) -> bool) -> bool {
        let candidates = self.items.iter().enumerate();
        let candidates = candidates.filter(|(_, item)| is_wanted(item) && self.check_movable(item).is_ok());
        let Some((index, _)) = candidates.max_by_key(|(_, item)| (item.location.is_none(), item.is_pod())) else {
            return false;
        };
        self.items.remove(index);
        true
    }

    pub fn jets(&self) -> u8 {
        self.count_of(Sort::Jet)
    }

    /// New jets are of the kind that it has already, or else standard ones.
    pub fn set_jets(&mut self, count: u8) -> Result<(), EditRefusal> {
        self.edit(|draft| {
            if count > MOST_JETS {
                let (most, what) = (MOST_JETS, "jump jets");
                return Err(EditRefusal::TooMany { most, what });
            }
            let present = draft.items.iter().find(|item| item.is(Sort::Jet));
            let standard = Item::with_key(if draft.is_mek() { "Jump Jet" } else { "VehicleJumpJet" });
            let jet = present.and_then(DraftItem::item).unwrap_or(standard);
            while draft.jets() < count {
                draft.add_loose(jet)?;
            }
            while draft.jets() > count {
                if !draft.remove_last(|item| item.is(Sort::Jet)) {
                    return Err(EditRefusal::Fixed);
                }
            }
            Ok(())
        })
    }

    pub fn has_turret(&self) -> bool {
        self.shell.section(Turret).is_some()
    }

    /// A new turret has no armour. What was in an old one is left to be placed.
    pub fn set_turret(&mut self, fitted: bool) -> Result<(), EditRefusal> {
        if fitted == self.has_turret() {
            return Ok(());
        }
        self.edit_chassis(|draft| {
            if draft.is_mek() {
                return Err(EditRefusal::OnlyOn("vehicle"));
            }
            // The weight that an omni's turret was built with goes with that turret.
            if let Some(construction) = &mut draft.shell.construction {
                let entries = &mut construction.verbatim;
                entries.retain(|entry| !entry.key.to_lowercase().starts_with("basechassisturret"));
            }
            let sections = &mut draft.shell.sections;
            sections.retain(|section| !section.location.is_turret());
            if fitted {
                let before_body = sections.iter().position(|section| section.location == Body);
                let turret = Section {
                    location: Turret,
                    armor: 0,
                    rear: 0,
                    gear: Vec::new(),
                };
                sections.insert(before_body.unwrap_or(sections.len()), turret);
            }
            let was_in_turret = |item: &&mut DraftItem| item.location.is_some_and(Location::is_turret);
            for item in draft.items.iter_mut().filter(was_in_turret) {
                item.lift();
            }
            Ok(())
        })
    }
}
