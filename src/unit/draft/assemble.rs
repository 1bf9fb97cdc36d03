//! Turning a draft into a design and its budget.

use std::sync::Arc;

use super::{Category, Draft, DraftItem, EditRefusal, ItemId};
use crate::unit::construction::Sort;
use crate::unit::{
    Authorship, Blueprint, Budget, Design, DesignError, Fault, Frame, Gear, Item, Location, Part, SlotSet, Tons,
};

const LONGEST_MODEL: usize = 80;

impl Draft {
    /// The placed items in their slots, with the base's name, year and authorship.
    pub(super) fn blueprint(&self) -> Blueprint {
        let mut blueprint = self.shell.clone();
        for section in &mut blueprint.sections {
            section.gear = self.gear_in(section.location);
        }
        if let Frame::Mek(mek) = &mut blueprint.frame {
            mek.heat_sinks = self.heat_sinks();
        }
        blueprint.with_gear_applied()
    }

    fn gear_in(&self, location: Location) -> Vec<Gear> {
        let gear_of = |id: Option<ItemId>| match id.and_then(|id| self.item(id)) {
            Some(item) => item.gear.clone(),
            None => Gear::from(""),
        };
        let mut slots = self.slots(location);
        while slots.last() == Some(&None) {
            slots.pop();
        }
        slots.into_iter().map(gear_of).collect()
    }

    pub(super) fn unplaced(&self) -> impl Iterator<Item = &DraftItem> {
        self.items.iter().filter(|item| item.location.is_none())
    }

    pub fn is_changed(&self) -> bool {
        self.differs(&self.blueprint())
    }

    fn differs(&self, blueprint: &Blueprint) -> bool {
        self.unplaced().next().is_some() || *blueprint != *self.untouched
    }

    /// Makes a design of the player's from the blueprint, with the items that are not placed as loose parts.
    pub(super) fn build(&self, mut blueprint: Blueprint) -> Result<Design, DesignError> {
        blueprint.authorship = Authorship::Custom;
        blueprint.year = blueprint.year.max(self.year);
        let (rules_level, mixed_tech) = (blueprint.level_needed(), blueprint.mixes_tech());
        if let Some(construction) = &mut blueprint.construction {
            construction.rules_level = rules_level;
            construction.mixed_tech = mixed_tech;
        }
        let mut loose: Vec<Part> = Vec::new();
        for entry in self.unplaced() {
            let Some(item) = entry.item() else {
                continue;
            };
            // A scattered system is one part, however many pieces it has.
            let is_counted = self.comes_in_pieces(item)
                && (blueprint.gear().any(|(_, gear)| gear.item() == Some(item))
                    || loose.iter().any(|part| part.item == item));
            if !is_counted {
                loose.push(self.loose_part(entry, item));
            }
            if entry.is(Sort::Jet) {
                blueprint.jump = blueprint.jump.saturating_add(1);
            }
        }
        Design::with_loose_parts(blueprint, loose)
    }

    fn loose_part(&self, entry: &DraftItem, item: &'static Item) -> Part {
        let location = match entry.category() {
            _ if self.is_mek() => Location::CenterTorso,
            Category::Ammunition => Location::Body,
            _ => Location::Front,
        };
        Part::new(item, location, SlotSet::default(), entry.gear.marks)
    }

    fn try_design(&self) -> Result<Arc<Design>, DesignError> {
        let blueprint = self.blueprint();
        if self.differs(&blueprint) {
            self.build(blueprint).map(Arc::new)
        } else {
            Ok(Arc::clone(&self.base))
        }
    }

    /// Items that are not placed count in its guns, Battle Value, price and weight, but are not in its blueprint. So
    /// unless the budget is legal, it is only for showing.
    pub fn design(&self) -> Arc<Design> {
        self.try_design().unwrap_or_else(|_| Arc::clone(&self.base))
    }

    /// Its faults take in what would only be warnings on a design.
    pub fn budget(&self) -> Budget {
        self.evaluate().1
    }

    /// Gives [`Self::design`] and [`Self::budget`] for the work of one.
    pub fn evaluate(&self) -> (Arc<Design>, Budget) {
        match self.try_design() {
            Ok(design) => {
                let budget = self.budget_of(&design);
                (design, budget)
            }
            Err(error) => {
                let mut budget = self.base.budget_by_ordinary_rules();
                budget.faults = vec![Fault::Unplayable(error.to_string())];
                (Arc::clone(&self.base), budget)
            }
        }
    }

    fn budget_of(&self, design: &Design) -> Budget {
        let mut budget = design.budget_by_ordinary_rules();
        budget.faults.append(&mut budget.warnings);
        let mut waiting: Vec<(&str, u8)> = Vec::new();
        for item in self.unplaced() {
            match waiting.iter_mut().find(|(name, _)| *name == item.name()) {
                Some((_, count)) => *count = count.saturating_add(item.size),
                None => waiting.push((item.name(), item.size)),
            }
        }
        for (name, count) in waiting {
            // That it fills too few slots is the same fault in other words.
            budget.faults.retain(|fault| match fault {
                Fault::WrongSize { name: short, .. } | Fault::WrongSizeIn { name: short, .. } => short != name,
                _ => true,
            });
            let name = name.into();
            budget.faults.push(Fault::Unplaced { name, count });
        }
        budget
    }

    /// For a scattered system, this is the weight of the whole.
    pub fn tons_of(&self, id: ItemId) -> Tons {
        let Some((entry, item)) = self.item(id).and_then(|entry| Some((entry, entry.item()?))) else {
            return Tons::default();
        };
        if item.varies.is_none() {
            return Tons(item.tons);
        }
        let part = Part::new(item, Location::CenterTorso, entry.slots, entry.gear.marks);
        self.design().tons_of(&part)
    }

    pub(super) fn blueprint_named(&self, model: &str) -> Result<Blueprint, EditRefusal> {
        let model = model.trim();
        if !(1..=LONGEST_MODEL).contains(&model.chars().count()) || model.contains(char::is_control) {
            return Err(EditRefusal::BadName(LONGEST_MODEL));
        }
        let mut blueprint = self.blueprint();
        blueprint.model = model.into();
        Ok(blueprint)
    }

    /// Refuses an illegal draft, with the first of its faults.
    pub fn finish(&self, model: &str) -> Result<Design, EditRefusal> {
        let design = self
            .build(self.blueprint_named(model)?)
            .map_err(|error| Fault::Unplayable(error.to_string()))?;
        match self.budget_of(&design).faults.into_iter().next() {
            Some(fault) => Err(fault.into()),
            None => Ok(design),
        }
    }
}
