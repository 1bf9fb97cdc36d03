//! The designs that a force has, and the drawing of units from them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use strum::{EnumIter, IntoStaticStr};

use crate::dice::Dice;
use crate::money::CBills;
use crate::unit::{Design, UnitKind};
use crate::universe::DesignRole;

/// However much a faction salvages, its forces still look like its own.
const MOST_FOREIGN: f64 = 0.1;
/// A chassis is rare if the commonest is this many times as common, and so is a model beside its chassis's commonest.
const RARITY: f64 = 10.0;
/// A roll picks one of this many points between 0 and 1.
const ROLL_STEPS: usize = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum WeightClass {
    Light,
    Medium,
    Heavy,
    Assault,
}

impl WeightClass {
    pub fn of(design: &Design) -> Self {
        match (design.kind(), design.tons().whole()) {
            (UnitKind::Fighter, ..50) => Self::Light,
            (UnitKind::Fighter, 50..75) => Self::Medium,
            (UnitKind::Fighter, _) => Self::Heavy,
            (_, tons) => Self::of_ground_unit(tons),
        }
    }

    pub fn of_ground_unit(tons: u16) -> Self {
        match tons {
            ..40 => Self::Light,
            40..60 => Self::Medium,
            60..80 => Self::Heavy,
            80.. => Self::Assault,
        }
    }
}

#[derive(Clone, Debug)]
pub struct PoolEntry {
    pub design: Arc<Design>,
    /// This is its chance of being drawn.
    pub share: f64,
    pub roles: Vec<DesignRole>,
    /// The faction has no such chassis of its own, and got this one from another.
    pub is_foreign: bool,
    pub is_rare: bool,
}

impl PoolEntry {
    pub(super) fn new(design: &Arc<Design>, share: f64, roles: Vec<DesignRole>) -> Self {
        Self {
            design: Arc::clone(design),
            share,
            roles,
            is_foreign: false,
            is_rare: false,
        }
    }
}

/// It lists each design once, in order of name, and the shares add up to 1.
#[derive(Clone, Debug, Default)]
pub struct DesignPool {
    entries: Vec<PoolEntry>,
}

impl DesignPool {
    /// The shares may be on any scale.
    pub(super) fn new(entries: Vec<PoolEntry>) -> Self {
        let total = total_share(entries.iter());
        let mut by_name = BTreeMap::new();
        for entry in entries.into_iter().filter(|entry| entry.share > 0.0) {
            let share = entry.share / total;
            let name = entry.design.name();
            by_name.entry(name).or_insert(PoolEntry { share: 0.0, ..entry }).share += share;
        }
        Self {
            entries: by_name.into_values().collect(),
        }
    }

    /// Each of the designs is as common as any other.
    pub fn evenly(designs: Vec<&Arc<Design>>) -> Self {
        let entries = designs
            .into_iter()
            .map(|design| PoolEntry::new(design, 1.0, Vec::new()));
        Self::new(entries.collect())
    }

    pub fn entries(&self) -> &[PoolEntry] {
        &self.entries
    }

    /// A custom that only bears a listed design's name is not found.
    pub fn entry_for(&self, design: &Design) -> Option<&PoolEntry> {
        let mut entries = self.entries.iter();
        entries.find(|entry| entry.design.blueprint() == design.blueprint())
    }

    /// Multiplies each share by a factor of its own.
    pub fn reweighed(&self, factor: impl Fn(&PoolEntry) -> f64) -> Self {
        let mut entries = self.entries.clone();
        for entry in &mut entries {
            entry.share *= factor(entry);
        }
        let total = total_share(entries.iter());
        for entry in &mut entries {
            entry.share /= total;
        }
        Self { entries }
    }

    pub(super) fn mark_the_rare(&mut self) {
        #[derive(Default)]
        struct ChassisShares {
            whole: f64,
            commonest_model: f64,
        }

        let mut by_chassis: BTreeMap<String, ChassisShares> = BTreeMap::new();
        for entry in &self.entries {
            let shares = by_chassis.entry(entry.design.blueprint().chassis.clone()).or_default();
            shares.whole += entry.share;
            shares.commonest_model = shares.commonest_model.max(entry.share);
        }
        let commonest = by_chassis.values().map(|shares| shares.whole).fold(0.0, f64::max);
        for entry in &mut self.entries {
            let shares = &by_chassis[&entry.design.blueprint().chassis];
            entry.is_rare = shares.whole * RARITY < commonest || entry.share * RARITY < shares.commonest_model;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// What its designs cost on average for a point of Battle Value.
    pub fn price_of_a_point(&self) -> CBills {
        let mut price = 0.0;
        let mut value = 0.0;
        for entry in &self.entries {
            price += entry.share * entry.design.price().0 as f64;
            value += entry.share * f64::from(entry.design.value().0);
        }
        CBills::rounded(price / value.max(1.0))
    }

    /// Keeps only some of the designs, such as those of one weight or role.
    pub fn narrowed(&self, is_wanted: impl Fn(&PoolEntry) -> bool) -> Self {
        Self::new(self.entries.iter().filter(|entry| is_wanted(entry)).cloned().collect())
    }

    pub fn draw(&self, dice: &mut Dice) -> Option<&PoolEntry> {
        let mut roll = dice.below(ROLL_STEPS) as f64 / ROLL_STEPS as f64;
        for entry in &self.entries {
            if roll < entry.share {
                return Some(entry);
            }
            roll -= entry.share;
        }
        // Rounding can leave the shares a hair short of 1.
        self.entries.last()
    }

    /// Gives its entries with shares that add up to `whole`.
    pub(super) fn scaled_to(mut self, whole: f64) -> Vec<PoolEntry> {
        for entry in &mut self.entries {
            entry.share *= whole;
        }
        self.entries
    }

    /// Makes room for other factions' designs, which come with their shares of the whole force.
    pub(super) fn take_in(&mut self, mut borrowed: Vec<PoolEntry>) {
        let chassis_of = |entry: &PoolEntry| entry.design.blueprint().chassis.clone();
        let own_chassis: BTreeSet<_> = self.entries.iter().map(chassis_of).collect();
        for entry in &mut borrowed {
            entry.is_foreign = !own_chassis.contains(&chassis_of(entry));
        }
        let foreign = total_share(borrowed.iter().filter(|entry| entry.is_foreign));
        if foreign > MOST_FOREIGN {
            for entry in borrowed.iter_mut().filter(|entry| entry.is_foreign) {
                entry.share *= MOST_FOREIGN / foreign;
            }
        }
        let mut entries = self.clone().scaled_to(1.0 - total_share(borrowed.iter()));
        entries.append(&mut borrowed);
        *self = Self::new(entries);
    }
}

fn total_share<'a>(entries: impl Iterator<Item = &'a PoolEntry>) -> f64 {
    entries.map(|entry| entry.share).sum()
}
