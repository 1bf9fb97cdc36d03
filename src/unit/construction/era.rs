//! Whether a design's parts are of its time and of its tech base, and the rules level that they put it at.

use super::{Fault, Inspection, Sort};
use crate::unit::history::{self, History};
use crate::unit::{ArmorType, Blueprint, Component, Engine, Frame, Item, ItemRole, Location, RulesLevel, Tech};

/// A design may carry what was introduced this many years after it.
const YEARS_OF_GRACE: u16 = 5;
const FIRST_CLAN_OMNI: u16 = 2849;
const FIRST_INNER_SPHERE_OMNIMEK: u16 = 3052;
const FIRST_INNER_SPHERE_OMNIVEHICLE: u16 = 3003;

impl Blueprint {
    /// A large engine and a vehicle's stealth armour have other histories than their usual forms.
    pub(in crate::unit) fn history_of(&self, component: Component) -> &'static History {
        let unusual = match component {
            Component::Engine(engine, tech) if self.has_large_engine() => history::of_large_engine(engine, tech),
            Component::Armor(ArmorType::Stealth, _) if self.mek().is_none() => {
                Item::with_key("IS Vehicular Stealth").history()
            }
            _ => None,
        };
        unusual.unwrap_or_else(|| component.history())
    }

    fn histories(&self) -> impl Iterator<Item = &'static History> {
        let of_components = self
            .components()
            .into_iter()
            .map(|component| self.history_of(component));
        of_components.chain(self.gear().filter_map(|(_, gear)| gear.item()?.history()))
    }

    /// Whether it has anything that belongs to the other tech base alone.
    pub(in crate::unit) fn mixes_tech(&self) -> bool {
        self.histories()
            .any(|history| history.tech.is_some_and(|tech| tech != self.tech))
    }

    /// Finds ammunition that never came into common use, which the standard rules do not allow in any year.
    fn rare_ammo(&self) -> Option<&'static Item> {
        let mut items = self.gear().filter_map(|(_, gear)| gear.item());
        items.find(|item| item.history().is_some_and(|history| history.never_common))
    }

    /// The lowest level at which all that it is built with is allowed.
    pub(in crate::unit) fn level_needed(&self) -> RulesLevel {
        let burns_or_splits = !self.has_reactor() || self.engine() == Engine::Fission;
        let is_vtol = self.section(Location::Rotor).is_some();
        let has = |location| self.section(location).is_some();
        let by_build = match self.frame {
            Frame::Mek(_) if burns_or_splits && !self.is_industrial() => RulesLevel::Experimental,
            _ if self.gear().any(|(_, gear)| gear.marks.armored) => RulesLevel::Experimental,
            Frame::Vehicle(_) if has(Location::FrontTurret) || (is_vtol && has(Location::Turret)) => {
                RulesLevel::Experimental
            }
            Frame::Mek(mek) if mek.full_head_ejection || mek.conversion.is_some() => RulesLevel::Advanced,
            _ if self.mixes_tech() || self.is_superheavy_vtol() || self.rare_ammo().is_some() => RulesLevel::Advanced,
            _ if self.tech == Tech::Clan || self.is_omni() => RulesLevel::Standard,
            _ => RulesLevel::Introductory,
        };
        let levels = self.histories().map(|history| history.level);
        levels.fold(by_build, RulesLevel::max)
    }
}

impl Inspection<'_> {
    pub(super) fn check_era(&mut self) {
        for component in self.blueprint.components() {
            let history = self.blueprint.history_of(component);
            if let Some(fault) = self.too_early(self.introduced(history), &component) {
                self.fault(fault);
            }
            self.check_tech(history, &component);
        }
        for part in self.placed() {
            let Some(history) = part.item.history() else {
                continue;
            };
            match self.too_early(self.introduced(history), &part.name) {
                Some(fault) if matches!(part.item.role, ItemRole::Ammo(_)) => self.warn(fault),
                Some(fault) => self.fault(fault),
                None => {}
            }
            if !part.item.is_of(Sort::EitherSide) {
                self.check_tech(history, &part.name);
            }
        }
        if let Some(construction) = &self.blueprint.construction
            && construction.rules_level < RulesLevel::Advanced
            && let Some(ammo) = self.blueprint.rare_ammo()
        {
            self.fault(Fault::AboveLevel(ammo.name.clone()));
        }
        if self.blueprint.is_omni() {
            let introduced = match self.blueprint.frame {
                _ if self.blueprint.tech == Tech::Clan || self.is_mixed => FIRST_CLAN_OMNI,
                Frame::Mek(_) => FIRST_INNER_SPHERE_OMNIMEK,
                _ => FIRST_INNER_SPHERE_OMNIVEHICLE,
            };
            if let Some(fault) = self.too_early(Some(introduced), &"Omni technology") {
                self.fault(fault);
            }
        }
    }

    fn introduced(&self, history: &History) -> Option<u16> {
        if self.is_mixed {
            history.first_introduced()
        } else {
            history.introduced(self.blueprint.tech)
        }
    }

    fn too_early(&self, introduced: Option<u16>, name: &dyn ToString) -> Option<Fault> {
        let year = self.blueprint.year;
        let introduced = introduced.filter(|&introduced| introduced > year.saturating_add(YEARS_OF_GRACE))?;
        Some(Fault::TooEarly {
            name: name.to_string(),
            introduced,
            year,
        })
    }

    fn check_tech(&mut self, history: &History, name: &dyn ToString) {
        if let Some(tech) = history.tech
            && tech != self.blueprint.tech
            && !self.is_mixed
        {
            let name = name.to_string();
            self.fault(Fault::OtherTech { name, tech });
        }
    }
}
