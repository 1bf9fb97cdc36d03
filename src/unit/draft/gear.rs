//! Adding, removing and adjusting a draft's items.

use super::{Category, Draft, DraftItem, EditRefusal, ItemId};
use crate::unit::construction::{Rule, Sort};
use crate::unit::{Fault, Frame, Gear, Item, ItemRole, Location, SlotSet};

/// This is far more than any legal design has.
pub(super) const MOST_ITEMS: usize = 190;

impl Draft {
    /// The item is not placed yet. A heat sink goes into the engine if that must be filled, and its id then finds nothing.
    pub fn add(&mut self, item: &'static Item) -> Result<ItemId, EditRefusal> {
        self.edit(|draft| draft.add_loose(item))
    }

    #[cfg(test)]
    pub fn add_at(&mut self, item: &'static Item, location: Location) -> Result<ItemId, EditRefusal> {
        self.edit(|draft| {
            let id = draft.add_loose(item)?;
            // Its size may depend on the design.
            draft.settle();
            if let Ok(index) = draft.index_of(id) {
                draft.put(index, location, None)?;
            }
            Ok(id)
        })
    }

    pub(super) fn add_loose(&mut self, item: &'static Item) -> Result<ItemId, EditRefusal> {
        self.check_fits(item)?;
        if self.items.len() >= MOST_ITEMS {
            return Err(EditRefusal::Full);
        }
        let does_the_same = |other: &Item| other == item || (item.device.is_some() && other.device == item.device);
        if (item.obeys(&Rule::Single) || item.spread || item.is_of(Sort::Myomer))
            && let Some(present) = self.items.iter().find(|other| other.item().is_some_and(does_the_same))
        {
            return Err(EditRefusal::OnlyOne(present.name().into()));
        }
        Ok(self.push(self.new_gear(item), self.first_size(item), None, SlotSet::default()))
    }

    /// An item whose size depends on the design is given it when the draft settles.
    pub(super) fn first_size(&self, item: &Item) -> u8 {
        if self.is_mek() && !self.comes_in_pieces(item) {
            item.slots.max(1)
        } else {
            1
        }
    }

    pub(super) fn new_gear(&self, item: &'static Item) -> Gear {
        let mut gear = Gear::from(item);
        gear.marks.pod = self.shell.is_omni() && item.can_be_pod();
        // What comes in any size is added a ton at a time.
        gear.marks.size = item.comes_in_any_size().then_some(1.0);
        gear
    }

    /// Refuses an item that this design can never take, whatever else it carries.
    pub(super) fn check_fits(&self, item: &Item) -> Result<(), EditRefusal> {
        let name = || item.name.clone();
        let came_with_it = || self.base.parts().iter().any(|part| part.item == item);
        let is_made_for_it = match Category::of(item) {
            Category::System | Category::Structure => return Err(EditRefusal::BuiltIn(name())),
            Category::HeatSink => self.is_mek() && item == self.sink_item(),
            _ => item.is_made_for(&self.shell) || came_with_it(),
        };
        if !is_made_for_it {
            return Err(EditRefusal::NotMadeFor(name()));
        }
        if self.is_pods_only && !item.can_be_pod() {
            return Err(Fault::MustBeFixed(name()).into());
        }
        match self.shell.frame {
            Frame::Vehicle(vehicle) if !item.suits(vehicle.motive) => Err(EditRefusal::Breaks(Fault::WrongMotive {
                name: name(),
                motive: vehicle.motive,
            })),
            _ => Ok(()),
        }
    }

    /// Whether each of its slots in a Mek is an item of its own.
    pub(super) fn comes_in_pieces(&self, item: &Item) -> bool {
        self.is_mek() && (item.role == ItemRole::Filler || item.scattered_slots(&self.shell).is_some())
    }

    pub(super) fn check_movable(&self, item: &DraftItem) -> Result<(), EditRefusal> {
        if item.category() == Category::System {
            Err(EditRefusal::BuiltIn(item.name().into()))
        } else if self.is_pods_only && !item.is_pod() && item.location.is_some() {
            Err(EditRefusal::Fixed)
        } else {
            Ok(())
        }
    }

    fn check_removable(&self, item: &DraftItem) -> Result<(), EditRefusal> {
        if item.category() == Category::Structure {
            return Err(EditRefusal::BuiltIn(item.name().into()));
        }
        self.check_movable(item)
    }

    pub fn can_move(&self, id: ItemId) -> bool {
        self.item(id).is_some_and(|item| self.check_movable(item).is_ok())
    }

    pub fn can_remove(&self, id: ItemId) -> bool {
        self.item(id).is_some_and(|item| self.check_removable(item).is_ok())
    }

    /// Taking one slot of a scattered system takes all of it.
    pub fn remove(&mut self, id: ItemId) -> Result<(), EditRefusal> {
        self.edit(|draft| {
            let index = draft.index_of(id)?;
            draft.check_removable(&draft.items[index])?;
            if let Some(item) = draft.items.remove(index).item()
                && draft.comes_in_pieces(item)
            {
                draft.items.retain(|other| other.item() != Some(item));
            }
            Ok(())
        })
    }

    pub(super) fn may_face_rear(&self, item: &DraftItem) -> bool {
        let is_weapon = item.gear.role().is_some_and(ItemRole::is_weapon);
        let is_in_arm = |arm| item.is_in(arm) && !self.shell.is_leg(arm);
        self.is_mek() && is_weapon && !Location::ARMS.into_iter().any(is_in_arm)
    }

    pub fn set_rear(&mut self, id: ItemId, rear: bool) -> Result<(), EditRefusal> {
        self.edit(|draft| {
            let index = draft.index_of(id)?;
            draft.check_movable(&draft.items[index])?;
            if rear && !draft.may_face_rear(&draft.items[index]) {
                return Err(EditRefusal::CannotTurn);
            }
            draft.items[index].gear.marks.rear = rear;
            Ok(())
        })
    }

    /// Even a bin that is fixed to an omni's chassis can be loaded with another kind.
    pub fn set_ammo(&mut self, bin: ItemId, ammo: &'static Item) -> Result<(), EditRefusal> {
        self.edit(|draft| {
            let index = draft.index_of(bin)?;
            let old = &draft.items[index].gear;
            match (old.role(), &ammo.role) {
                (Some(ItemRole::Ammo(held)), ItemRole::Ammo(wanted)) if held.feeds == wanted.feeds => {}
                _ => return Err(EditRefusal::WrongAmmo(ammo.name.clone())),
            }
            if old.item() == Some(ammo) {
                return Ok(());
            }
            draft.check_fits(ammo)?;
            let mut gear = Gear::from(ammo);
            gear.marks.pod = old.marks.pod;
            gear.marks.armored = old.marks.armored;
            draft.items[index].gear = gear;
            Ok(())
        })
    }
}
