//! What each location of a draft holds, as the boxes that are drawn for it.

use super::edit::{Holder, Target};
use crate::unit::{Category, Draft, DraftItem, ItemId, Location};

/// A row of a location or of the tray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub holder: Holder,
    pub row: u8,
}

pub struct Compartment {
    pub holder: Holder,
    /// It is as it reads in the middle of a sentence.
    pub name: &'static str,
    /// There is always at least one.
    pub cells: Vec<Cell>,
}

/// An item in all the rows that it fills, or one empty row.
pub struct Cell {
    pub spot: Spot,
    pub rows: u8,
    pub content: Option<Content>,
    /// What a screen reader calls it.
    pub label: String,
}

pub struct Content {
    pub id: ItemId,
    pub name: String,
    pub category: Category,
    /// In the tray, one row stands for all the items of a name.
    pub count: usize,
    /// The old version has none there.
    pub is_new: bool,
    pub can_move: bool,
}

impl Spot {
    pub fn target(self) -> Target {
        match self.holder {
            Holder::Location(location) => Target::Slot(location, self.row),
            Holder::Tray => Target::Tray,
        }
    }
}

impl Compartment {
    /// The tray comes last.
    pub fn all(draft: &Draft, old: &Draft) -> Vec<Self> {
        let locations = draft.locations().into_iter();
        let mut all: Vec<_> = locations.map(|location| Self::of(draft, old, location)).collect();
        all.push(Self::tray(draft));
        all
    }

    fn of(draft: &Draft, old: &Draft, location: Location) -> Self {
        let blueprint = draft.base().blueprint();
        let mut compartment = Self {
            holder: Holder::Location(location),
            name: blueprint.location_name(location),
            cells: Vec::new(),
        };
        let mut slots = draft.slots(location);
        // A vehicle's location has no fixed size, and always shows room for one more.
        if blueprint.mek().is_none() {
            slots.push(None);
        }
        let old_slots = old.slots(location);
        let old_items = old_slots
            .chunk_by(|&a, &b| is_one_box(old, a, b))
            .filter_map(|run| old.item(run[0]?));
        let mut old_names: Vec<_> = old_items.map(name_of).collect();
        for run in slots.chunk_by(|&a, &b| is_one_box(draft, a, b)) {
            let mut content = run[0]
                .and_then(|id| draft.item(id))
                .map(|item| Content::of(draft, item));
            if let Some(content) = &mut content {
                match old_names.iter().position(|name| *name == content.name) {
                    Some(index) => drop(old_names.swap_remove(index)),
                    None => content.is_new = true,
                }
            }
            compartment.push(content, run.len() as u8);
        }
        compartment
    }

    fn tray(draft: &Draft) -> Self {
        let mut contents: Vec<Content> = Vec::new();
        for item in draft.items().iter().filter(|item| item.location().is_none()) {
            let content = Content::of(draft, item);
            match contents.iter_mut().find(|other| other.name == content.name) {
                Some(other) => other.count += 1,
                None => contents.push(content),
            }
        }
        let mut tray = Self {
            holder: Holder::Tray,
            name: "tray",
            cells: Vec::new(),
        };
        for content in contents {
            tray.push(Some(content), 1);
        }
        if tray.cells.is_empty() {
            tray.push(None, 1);
        }
        tray
    }

    fn push(&mut self, content: Option<Content>, rows: u8) {
        let row = self.rows();
        let label = match &content {
            Some(content) => format!("{} in the {}", content.counted(&content.name), self.name),
            None => format!("Empty slot {} in the {}", row.saturating_add(1), self.name),
        };
        self.cells.push(Cell {
            spot: Spot {
                holder: self.holder,
                row,
            },
            rows,
            content,
            label,
        });
    }

    pub fn rows(&self) -> u8 {
        self.cells
            .last()
            .map_or(0, |cell| cell.spot.row.saturating_add(cell.rows))
    }

    /// Returns the cell that has this row, or else the last.
    pub fn cell_at(&self, row: u8) -> Option<&Cell> {
        self.cells.iter().rfind(|cell| cell.spot.row <= row)
    }
}

impl Content {
    fn of(draft: &Draft, item: &DraftItem) -> Self {
        Self {
            id: item.id,
            name: name_of(item),
            category: item.category(),
            count: 1,
            is_new: false,
            can_move: draft.can_move(item.id),
        }
    }

    /// Puts their number before a name, if there are several.
    pub fn counted(&self, name: &str) -> String {
        match self.count {
            1 => name.into(),
            count => format!("{count} × {name}"),
        }
    }
}

/// A draft has an item for each slot of an engine or a gyro, but they are shown as one.
fn is_one_box(draft: &Draft, first: Option<ItemId>, second: Option<ItemId>) -> bool {
    let [Some(first), Some(second)] = [first, second].map(|id| draft.item(id?)) else {
        return false;
    };
    first.id == second.id || (first.category() == Category::System && first.item() == second.item())
}

fn name_of(item: &DraftItem) -> String {
    if item.is_rear() {
        format!("{} (rear)", item.name())
    } else {
        item.name().into()
    }
}
