//! The construction rules for Meks and vehicles: what a design's parts weigh, the slots they take, and its faults.
//!
//! Nothing here stops a design from loading or from fighting.

mod era;
mod fault;
mod frame;
mod gear;
mod lam;
mod mek;
mod place;
mod pods;
mod rule;
#[cfg(test)]
mod tests;
mod transport;
mod vehicle;
mod weight;

use enum_map::EnumMap;

use super::equipment::round_up_to_half_ton;
use super::{Blueprint, Conversion, Design, Frame, LASER_SINKS, Legs, Location, Part, Tons};

pub use fault::{Fault, Spot};
pub(super) use transport::troop_tons;
pub use weight::Weighed;

pub(super) use frame::{LARGEST_RATING, MOST_ROTOR_ARMOR};
pub(super) use rule::{ArmNeed, Rule, Sort};

/// The key under which an unfinished design lists the items that have no slots yet.
pub const UNPLACED: &str = "Not placed";

const KG_PER_TON: f64 = 1_000.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Budget {
    /// The most that its parts may weigh.
    pub tonnage: Tons,
    pub weights: EnumMap<Weighed, Tons>,
    /// A Mek has a count for each location, and a vehicle one for all of it.
    pub slots: Vec<SlotCount>,
    pub faults: Vec<Fault>,
    /// These are faults too, but MegaMek does not look for them, so they leave a design legal.
    pub warnings: Vec<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlotCount {
    /// This is `None` for a vehicle.
    pub location: Option<Location>,
    pub used: u16,
    pub total: u16,
}

impl Budget {
    /// What its parts come to, rounded to the kilogram and then up to a half ton.
    pub fn weight(&self) -> Tons {
        let Tons(sum) = self.weights.values().copied().sum();
        Tons(round_up_to_half_ton((sum * KG_PER_TON).round() / KG_PER_TON))
    }

    /// This is below 0 if it is overweight.
    pub fn spare(&self) -> Tons {
        Tons(self.tonnage.0 - self.weight().0)
    }

    /// This is below 0 for a vehicle that carries too many items.
    pub fn free_slots(&self) -> i16 {
        let free = self.slots.iter().map(|count| count.total as i16 - count.used as i16);
        free.sum()
    }

    pub fn is_legal(&self) -> bool {
        self.faults.is_empty()
    }
}

impl Blueprint {
    /// Whether the rules here cover the way in which it is built.
    pub(super) fn has_construction_rules(&self) -> bool {
        let is_ordinary_kind = match self.frame {
            Frame::Mek(mek) => mek.legs != Legs::Tripod && mek.conversion != Some(Conversion::QuadVee),
            Frame::Vehicle(_) => true,
            _ => false,
        };
        let has_compact_sinks = self.gear().any(|(_, gear)| gear.is(Sort::CompactSink));
        let has_known_components = self.special.iter().all(|special| special == LASER_SINKS);
        is_ordinary_kind && has_known_components && !has_compact_sinks && !self.is_superheavy()
    }
}

impl Design {
    /// Gives `None` for a kind of unit that the rules here do not cover.
    pub fn budget(&self) -> Option<Budget> {
        let is_covered = self.blueprint().has_construction_rules();
        let mut budget = is_covered.then(|| Inspection::of(self))?;
        if !self.blueprint().verbatim(UNPLACED).is_empty() {
            budget.faults.push(Fault::Unfinished);
        }
        Some(budget)
    }

    pub(super) fn budget_by_ordinary_rules(&self) -> Budget {
        Inspection::of(self)
    }
}

/// A budget while it is being drawn up.
struct Inspection<'a> {
    design: &'a Design,
    blueprint: &'a Blueprint,
    /// It may carry the other tech base's equipment.
    is_mixed: bool,
    budget: Budget,
}

impl<'a> Inspection<'a> {
    fn of(design: &'a Design) -> Budget {
        let blueprint = design.blueprint();
        let mut inspection = Self {
            design,
            blueprint,
            is_mixed: match &blueprint.construction {
                Some(construction) => construction.mixed_tech,
                // A design whose file is not known is taken to be mixed if it needs to be.
                None => blueprint.mixes_tech(),
            },
            budget: Budget {
                tonnage: design.tons(),
                weights: weight::weights(design),
                slots: Vec::new(),
                faults: Vec::new(),
                warnings: Vec::new(),
            },
        };
        let Tons(spare) = inspection.budget.spare();
        if spare < 0.0 {
            inspection.fault(Fault::Overweight(Tons(-spare)));
        }
        inspection.check_engine_rating();
        match blueprint.frame {
            Frame::Mek(mek) => inspection.check_mek(mek),
            Frame::Vehicle(vehicle) => inspection.check_vehicle(vehicle),
            _ => {}
        }
        inspection.check_gear();
        inspection.check_era();
        inspection.budget
    }

    /// Two copies of an item that have the same fault are reported once.
    fn fault(&mut self, fault: Fault) {
        if !self.budget.faults.contains(&fault) {
            self.budget.faults.push(fault);
        }
    }

    fn warn(&mut self, fault: Fault) {
        if !self.budget.warnings.contains(&fault) {
            self.budget.warnings.push(fault);
        }
    }

    fn spot(&self, location: Location) -> Spot {
        Spot::on(self.blueprint, location)
    }

    /// The parts that its blueprint lists. That leaves out a vehicle's systems, and what a draft has yet to place.
    fn placed(&self) -> impl Iterator<Item = &'a Part> + use<'a> {
        self.design.parts().iter().filter(|part| part.entry.is_some())
    }

    fn all_of(&self, sort: Sort) -> impl Iterator<Item = &'a Part> + use<'a> {
        self.design.parts().iter().filter(move |part| part.item.is_of(sort))
    }

    fn first_of(&self, sort: Sort) -> Option<&'a Part> {
        self.all_of(sort).next()
    }
}
