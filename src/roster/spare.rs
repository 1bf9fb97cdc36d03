//! The parts that are worth keeping apart from a machine: weapons, equipment, engines and gyros.

use std::fmt;

use super::{Machine, RATES};
use crate::money::CBills;
use crate::unit::{Component, Design, Engine, Gyro, Item, ItemRole, Part, SlotSet, System, Tech, part_price};

/// A gyro has one ton for so many points of the engine's rating, or a part of them.
const RATING_FOR_A_GYRO_TON: u16 = 100;

/// One can stand in for another only if they are equal. The price tells apart the sizes of an item that has several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spare {
    pub kind: SpareKind,
    /// What a new one costs.
    pub price: CBills,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpareKind {
    Gear(&'static Item),
    /// An engine is built for machines of one weight.
    Engine {
        kind: Engine,
        tech: Tech,
        rating: u16,
        unit_tons: u16,
    },
    Gyro {
        kind: Gyro,
        size: u16,
    },
}

impl Spare {
    /// Gives `None` for a system, and for whatever else is built into the machine.
    pub fn of_part(design: &Design, part: &Part) -> Option<Self> {
        let role = &part.item.role;
        if matches!(role, ItemRole::System(_)) || !role.is_hittable() || part.slots.is_empty() {
            return None;
        }
        Self::priced(SpareKind::Gear(part.item), part_price(design, part))
    }

    /// Gives the design's engine or its gyro, and `None` for any other system.
    pub fn of_system(design: &Design, system: System) -> Option<Self> {
        let blueprint = design.blueprint();
        let mut parts = design.parts().iter();
        let part = parts.find(|part| part.item.role == ItemRole::System(system))?;
        let kind = design.components().into_iter().find_map(|component| match component {
            Component::Engine(kind, tech) if system == System::Engine => Some(SpareKind::Engine {
                kind,
                // An engine that both sides build is the same whoever built it.
                tech: component.history().tech.map_or(Tech::InnerSphere, |_| tech),
                rating: blueprint.engine_rating() as u16,
                unit_tons: design.tons().whole(),
            }),
            Component::Gyro(kind) if system == System::Gyro => Some(SpareKind::Gyro {
                kind,
                size: (blueprint.engine_rating() as u16).div_ceil(RATING_FOR_A_GYRO_TON),
            }),
            _ => None,
        })?;
        Self::priced(kind, part_price(design, part))
    }

    /// Lists all that a whole machine of this design has.
    pub fn all_in(design: &Design) -> impl Iterator<Item = Self> {
        let systems = Self::SYSTEMS
            .into_iter()
            .filter_map(|system| Self::of_system(design, system));
        systems.chain(design.parts().iter().filter_map(|part| Self::of_part(design, part)))
    }

    /// The systems that are kept as spares.
    pub const SYSTEMS: [System; 2] = [System::Engine, System::Gyro];

    fn priced(kind: SpareKind, price: CBills) -> Option<Self> {
        (price > CBills::ZERO).then_some(Self { kind, price })
    }

    pub fn sale_price(self) -> CBills {
        self.price.percent(RATES.sale_percent)
    }

    pub fn item(self) -> Option<&'static Item> {
        match self.kind {
            SpareKind::Gear(item) => Some(item),
            SpareKind::Engine { .. } | SpareKind::Gyro { .. } => None,
        }
    }

    pub fn is_ammunition(self) -> bool {
        self.item().is_some_and(|item| matches!(item.role, ItemRole::Ammo(_)))
    }
}

impl fmt::Display for Spare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            SpareKind::Gear(item) if item.history().is_some_and(|history| history.tech == Some(Tech::Clan)) => {
                write!(f, "Clan {}", item.name)
            }
            SpareKind::Gear(item) => f.write_str(&item.name),
            SpareKind::Engine {
                kind,
                tech,
                rating,
                unit_tons,
            } => write!(f, "{} {rating} for {unit_tons} tons", Component::Engine(kind, tech)),
            SpareKind::Gyro { kind, size } => write!(f, "{} of size {size}", Component::Gyro(kind)),
        }
    }
}

impl Machine {
    /// The slots that are hit, or lie in a location that is blown off.
    pub fn broken_slots(&self) -> SlotSet {
        let mut slots = self.condition.hits();
        for location in self.design.locations().filter(|&location| self.is_blown_off(location)) {
            slots |= self.design.slots_in(location);
        }
        slots
    }

    /// What the store would get if this part were taken off. A broken part or a bin that is not full is thrown away.
    pub fn spare_from(&self, part: &Part) -> Option<Spare> {
        let mut bins = self.design.bins();
        let is_spent = bins.any(|(id, bin)| bin.slots == part.slots && self.condition.shots(id) < bin.shots);
        if is_spent || part.slots.overlaps(self.broken_slots()) {
            return None;
        }
        Spare::of_part(&self.design, part)
    }

    /// Does the same for the engine or the gyro, which no write-off has left whole.
    pub fn spare_from_system(&self, system: System) -> Option<Spare> {
        if self.is_write_off() || self.design.system(system).overlaps(self.broken_slots()) {
            return None;
        }
        Spare::of_system(&self.design, system)
    }

    /// Lists all that stripping it would yield.
    pub fn sound_spares(&self) -> impl Iterator<Item = Spare> {
        let systems = Spare::SYSTEMS
            .into_iter()
            .filter_map(|system| self.spare_from_system(system));
        systems.chain(self.design.parts().iter().filter_map(|part| self.spare_from(part)))
    }
}
