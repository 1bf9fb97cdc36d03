//! One item of a draft, placed or not.

use crate::unit::construction::Sort;
use crate::unit::{DamageClass, Gear, Item, ItemRole, Location, SlotSet, System, WeaponEffect};

/// It stays with its item through every edit, and is never given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId(u32);

impl ItemId {
    pub(super) const FIRST: Self = Self(0);

    pub(super) fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

/// Each slot of a Mek's systems is an item of its own, and so is each slot of what lies scattered, such as endo steel.
#[derive(Clone, Debug, PartialEq)]
pub struct DraftItem {
    pub id: ItemId,
    pub(super) gear: Gear,
    pub(super) size: u8,
    pub(super) location: Option<Location>,
    /// This is empty on a vehicle.
    pub(super) slots: SlotSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Category {
    Energy,
    Ballistic,
    Missile,
    Artillery,
    Melee,
    Ammunition,
    Equipment,
    HeatSink,
    JumpJet,
    /// The slots that armour or structure takes.
    Structure,
    System,
}

impl Category {
    pub fn name(self) -> &'static str {
        match self {
            Self::Energy => "Energy weapons",
            Self::Ballistic => "Ballistic weapons",
            Self::Missile => "Missile weapons",
            Self::Artillery => "Artillery",
            Self::Melee => "Melee weapons",
            Self::Ammunition => "Ammunition",
            Self::Equipment => "Equipment",
            Self::HeatSink => "Heat sinks",
            Self::JumpJet => "Jump jets",
            Self::Structure => "Armour and structure",
            Self::System => "Systems",
        }
    }

    pub fn of(item: &Item) -> Self {
        match &item.role {
            ItemRole::System(_) => Self::System,
            ItemRole::Filler if !item.is_of(Sort::Myomer) => Self::Structure,
            ItemRole::Ammo(_) => Self::Ammunition,
            ItemRole::Weapon(weapon) if weapon.effect == WeaponEffect::Tag => Self::Equipment,
            ItemRole::Weapon(weapon) => match weapon.class {
                DamageClass::Energy | DamageClass::Pulse => Self::Energy,
                DamageClass::Missile => Self::Missile,
                DamageClass::Artillery => Self::Artillery,
                _ => Self::Ballistic,
            },
            _ if item.is_of(Sort::Melee) => Self::Melee,
            _ if item.is_of(Sort::Sink) => Self::HeatSink,
            _ if item.is_of(Sort::Jet) => Self::JumpJet,
            _ => Self::Equipment,
        }
    }
}

impl DraftItem {
    pub fn name(&self) -> &str {
        match self.item() {
            Some(item) => &item.name,
            None => self.gear.name(),
        }
    }

    /// Gives `None` if the equipment table lacks it.
    pub fn item(&self) -> Option<&'static Item> {
        self.gear.item()
    }

    /// The slots that it takes in a Mek.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// Gives `None` if it is not placed, and the inner location for a split weapon.
    pub fn location(&self) -> Option<Location> {
        self.location
    }

    pub fn is_rear(&self) -> bool {
        self.gear.marks.rear
    }

    pub fn is_pod(&self) -> bool {
        self.gear.marks.pod
    }

    pub fn category(&self) -> Category {
        self.item().map_or(Category::Equipment, Category::of)
    }

    pub(super) fn is(&self, sort: Sort) -> bool {
        self.gear.is(sort)
    }

    pub(super) fn system(&self) -> Option<System> {
        match self.gear.role() {
            Some(ItemRole::System(system)) => Some(*system),
            _ => None,
        }
    }

    /// Whether it is in this location, in whole or in part.
    pub(super) fn is_in(&self, location: Location) -> bool {
        self.location == Some(location) || self.slots.overlaps(SlotSet::all_in(location))
    }

    pub(super) fn lift(&mut self) {
        self.location = None;
        self.slots = SlotSet::default();
    }
}
