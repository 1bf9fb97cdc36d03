//! A Mek's or a vehicle's design while it is being changed.
//!
//! A draft may break the construction rules, and its budget says how. An edit is refused only if it makes no sense or
//! there is no room for it, and a refused edit changes nothing.

mod armor;
mod arrange;
mod assemble;
mod choices;
mod frame;
mod gear;
mod item;
#[cfg(test)]
mod random;
mod refusal;
mod settle;
mod slots;
mod systems;
#[cfg(test)]
mod tests;
mod unfinished;

use std::sync::Arc;

use super::{Blueprint, Construction, Design, Frame, Gear, Location, Part, RulesLevel, SlotSet, Tech};

pub use choices::Choice;
pub use item::{Category, DraftItem, ItemId};
#[cfg(test)]
pub use random::random_refit;
pub use refusal::EditRefusal;
pub use systems::Arm;

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    base: Arc<Design>,
    /// What the draft came to before any edit. It may differ from the base in form, such as by marking its pods.
    untouched: Arc<Blueprint>,
    year: u16,
    is_pods_only: bool,
    /// The blueprint with no gear, and with the MP and engine rating of the bare unit.
    shell: Blueprint,
    /// A blueprint shows this and the next only by the gear in its slots.
    structure_tech: Tech,
    sink_tech: Tech,
    sinks_in_engine: u8,
    items: Vec<DraftItem>,
    next_id: ItemId,
}

impl Draft {
    /// `year` is the year in which the work is done.
    pub fn of(design: &Arc<Design>, year: u16) -> Result<Self, EditRefusal> {
        let blueprint = design.blueprint();
        let converts = blueprint.mek().is_some_and(|mek| mek.conversion.is_some());
        if converts || !blueprint.has_construction_rules() {
            return Err(EditRefusal::NoRules);
        }
        let shell = shell_of(blueprint);
        let mut draft = Self {
            base: Arc::clone(design),
            untouched: Arc::new(shell.clone()),
            year,
            is_pods_only: false,
            shell,
            structure_tech: blueprint.structure_tech(),
            sink_tech: blueprint.sink_tech(),
            sinks_in_engine: 0,
            items: Vec::new(),
            next_id: ItemId::FIRST,
        };
        for part in design.parts() {
            draft.take_over(design, part);
        }
        draft.take_over_unplaced(design);
        if let Some(mek) = blueprint.mek() {
            draft.sinks_in_engine = mek.heat_sinks.saturating_sub(draft.heat_sinks());
        }
        draft.untouched = Arc::new(draft.blueprint());
        if draft.unplaced().next().is_some() {
            draft.settle();
        }
        Ok(draft)
    }

    fn take_over(&mut self, design: &Design, part: &Part) {
        let Some(entry) = part.entry else {
            return;
        };
        let section = design.blueprint().section(entry.location);
        let Some(mut gear) = section.and_then(|section| section.gear.get(entry.index)).cloned() else {
            return;
        };
        gear.marks.rear = part.rear;
        gear.marks.armored = part.armored;
        gear.marks.shares_slot = false;
        gear.marks.pod = design.is_pod(part) && part.item.can_be_pod();
        if !self.is_mek() {
            self.push(gear, 1, Some(part.location), SlotSet::default());
        } else if self.comes_in_pieces(part.item) {
            for slot in part.slots.iter() {
                self.push(gear.clone(), 1, Some(slot.mek_location()), slot.into());
            }
        } else {
            self.push(gear, part.slots.count(), Some(part.location), part.slots);
        }
    }

    fn push(&mut self, gear: Gear, size: u8, location: Option<Location>, slots: SlotSet) -> ItemId {
        let id = self.next_id;
        self.next_id = id.next();
        self.items.push(DraftItem {
            id,
            gear,
            size,
            location,
            slots,
        });
        id
    }

    /// From now on only the omni's pods can be changed.
    pub fn pods_only(mut self) -> Result<Self, EditRefusal> {
        if !self.shell.is_omni() {
            return Err(EditRefusal::NotOmni);
        }
        self.is_pods_only = true;
        Ok(self)
    }

    /// From now on anything can be changed.
    pub fn with_chassis(mut self) -> Self {
        self.is_pods_only = false;
        self
    }

    pub fn is_pods_only(&self) -> bool {
        self.is_pods_only
    }

    pub fn base(&self) -> &Arc<Design> {
        &self.base
    }

    pub fn year(&self) -> u16 {
        self.year
    }

    pub fn set_year(&mut self, year: u16) {
        self.year = year;
    }

    pub fn items(&self) -> &[DraftItem] {
        &self.items
    }

    pub fn item(&self, id: ItemId) -> Option<&DraftItem> {
        self.items.iter().find(|item| item.id == id)
    }

    pub fn locations(&self) -> Vec<Location> {
        self.shell.locations().collect()
    }

    fn is_mek(&self) -> bool {
        self.shell.mek().is_some()
    }

    fn index_of(&self, id: ItemId) -> Result<usize, EditRefusal> {
        let found = self.items.iter().position(|item| item.id == id);
        found.ok_or(EditRefusal::NoSuchItem)
    }

    /// Makes a change and all that follows from it, or else nothing at all.
    fn edit<T>(&mut self, change: impl FnOnce(&mut Self) -> Result<T, EditRefusal>) -> Result<T, EditRefusal> {
        let mut changed = self.clone();
        let result = change(&mut changed)?;
        changed.settle();
        *self = changed;
        Ok(result)
    }

    /// Does as [`Self::edit`] does, for a change that goes beyond an omni's pods.
    fn edit_chassis(&mut self, change: impl FnOnce(&mut Self) -> Result<(), EditRefusal>) -> Result<(), EditRefusal> {
        if self.is_pods_only {
            return Err(EditRefusal::Fixed);
        }
        self.edit(change)
    }
}

fn shell_of(blueprint: &Blueprint) -> Blueprint {
    let mut shell = blueprint.clone();
    shell.walk = blueprint.bare_walk();
    if let Frame::Mek(mek) = &mut shell.frame {
        mek.rating = Some(blueprint.rating());
    }
    for section in &mut shell.sections {
        section.gear = Vec::new();
    }
    shell.construction.get_or_insert_with(|| Construction {
        rules_level: RulesLevel::Standard,
        mixed_tech: false,
        engine_tech: Some(blueprint.engine_tech()).filter(|&tech| tech != blueprint.tech),
        verbatim: Vec::new(),
    });
    shell
}
