//! The changes that the player can make to a draft. Each is one step for Undo.

use crate::unit::{Arm, Category, Component, Draft, EditRefusal, Item, ItemId, Location, Tons};

/// What an item lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Location(Location),
    /// It has the items that have no slots yet.
    Tray,
}

/// Where an item is to go.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Slot(Location, u8),
    Location(Location),
    Tray,
    /// The best place that has room for it, or else the tray.
    Anywhere,
}

#[derive(Clone, PartialEq)]
pub enum Edit {
    Add(&'static Item, Target),
    Move(ItemId, Target),
    /// So many of its slots go in the first location, and the rest in the second.
    Split(ItemId, Location, u8, Location),
    Remove(ItemId),
    /// Takes out the weapons, the ammunition and the equipment.
    Clear,
    FaceRear(ItemId, bool),
    Load(ItemId, &'static Item),
    PlaceAll,
    Component(Component),
    Walk(u8),
    HeatSinks(u8),
    Jets(u8),
    Arm(Location, Arm),
    Turret(bool),
    Armor {
        location: Location,
        rear: bool,
        points: u16,
    },
    SpreadArmor(Tons),
    FillArmor,
    PodsOnly(bool),
    Replace(Box<Draft>),
}

/// A draft after an edit.
pub struct Edited {
    pub draft: Draft,
    /// The item that was added or moved.
    pub item: Option<ItemId>,
}

impl Edit {
    pub fn applied_to(&self, draft: &Draft) -> Result<Edited, EditRefusal> {
        let mut draft = draft.clone();
        let mut item = None;
        match *self {
            Self::Add(part, target) => {
                let id = draft.add(part)?;
                // A heat sink may have gone into the engine.
                if draft.item(id).is_some() {
                    put(&mut draft, id, target)?;
                    item = Some(id);
                }
            }
            Self::Move(id, target) => {
                put(&mut draft, id, target)?;
                item = Some(id);
            }
            Self::Split(id, first, slots, second) => {
                draft.split(id, first, slots, second)?;
                item = Some(id);
            }
            Self::Remove(id) => draft.remove(id)?,
            Self::Clear => clear(&mut draft)?,
            Self::FaceRear(id, rear) => draft.set_rear(id, rear)?,
            Self::Load(bin, ammunition) => draft.set_ammo(bin, ammunition)?,
            Self::PlaceAll => {
                // What finds no room stays in the tray, and is among the faults.
                draft.place_all();
            }
            Self::Component(component) => draft.set_component(component)?,
            Self::Walk(mp) => draft.set_walk(mp)?,
            Self::HeatSinks(count) => draft.set_heat_sinks(count)?,
            Self::Jets(count) => draft.set_jets(count)?,
            Self::Arm(location, arm) => draft.set_arm(location, arm)?,
            Self::Turret(is_fitted) => draft.set_turret(is_fitted)?,
            Self::Armor { location, rear, points } => draft.set_armor(location, rear, points)?,
            Self::SpreadArmor(tons) => draft.spread_armor(tons)?,
            Self::FillArmor => draft.fill_armor()?,
            Self::PodsOnly(true) => draft = draft.pods_only()?,
            Self::PodsOnly(false) => draft = draft.with_chassis(),
            Self::Replace(ref other) => draft = (**other).clone(),
        }
        Ok(Edited { draft, item })
    }

    /// A figure of armour that is dragged or stepped through many values is undone as one change.
    pub fn continues(&self, last: &Self) -> bool {
        self.plate().is_some() && self.plate() == last.plate()
    }

    fn plate(&self) -> Option<(Location, bool)> {
        match *self {
            Self::Armor { location, rear, .. } => Some((location, rear)),
            _ => None,
        }
    }
}

fn put(draft: &mut Draft, id: ItemId, target: Target) -> Result<(), EditRefusal> {
    let is_placed = draft.item(id).is_some_and(|item| item.location().is_some());
    match target {
        Target::Slot(location, slot) => draft.place_at(id, location, slot),
        Target::Location(location) => draft.place(id, location),
        Target::Tray if is_placed => draft.unplace(id),
        Target::Tray => Ok(()),
        Target::Anywhere => {
            draft.place_all();
            Ok(())
        }
    }
}

fn clear(draft: &mut Draft) -> Result<(), EditRefusal> {
    use Category::*;
    let mut ids = Vec::new();
    for item in draft.items() {
        if !matches!(item.category(), HeatSink | JumpJet | Structure | System) {
            ids.push(item.id);
        }
    }
    for id in ids {
        if draft.can_remove(id) {
            draft.remove(id)?;
        }
    }
    Ok(())
}
