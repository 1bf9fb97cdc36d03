//! A mounted weapon and the attacks that it can make with the ammunition on board.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::design::Bin;
use super::equipment::{Load, Weapon};
use super::{Condition, Delivery, Location, Part, Ranges, Role, SlotSet};
use crate::dice::chance_of_exactly;

pub(super) const MOST_GUNS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GunId(pub(super) u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BinId(pub(super) u8);

impl GunId {
    pub const MOST: usize = MOST_GUNS;

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl BinId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Debug)]
pub struct Gun {
    pub name: &'static str,

    pub location: Location,
    pub rear: bool,
    pub slots: SlotSet,
    /// One for each kind of ammunition and rate of fire.
    pub attacks: ArrayVec<Attack, 6>,
}

#[derive(Clone, Copy, Debug)]
pub struct Attack {
    pub heat: u8,
    pub ranges: Ranges,
    pub under_water: Option<Ranges>,
    pub to_hit: i16,
    /// For each missile or shell that hits.
    pub damage: u16,
    /// The row of the cluster table; 1 for a single blow.
    pub cluster: u8,
    pub cluster_bonus: i16,
    pub delivery: Delivery,
    pub streak: bool,
    /// Heat given to the target.
    pub burn: u8,
    /// Rounds of ammunition spent. Above one, a natural 2 jams the gun.
    pub rounds: u8,
    /// The mean damage of a hit.
    pub mean_damage: f32,
    /// The bins that it can draw on, a bit for each; `None` if it needs none.
    bins: Option<u64>,
}

impl Gun {
    pub(super) fn of(part: &Part, bins: &[Bin]) -> Option<Self> {
        let Role::Weapon(weapon) = &part.item.role else { return None };
        let mut loads: Vec<(Load, Option<u64>)> = Vec::new();
        for (bit, bin) in bins.iter().enumerate().filter(|(_, bin)| Some(&bin.ammo.feeds) == weapon.ammo.as_ref()) {
            match loads.iter_mut().find(|(load, _)| *load == bin.ammo.load) {
                Some((_, Some(bits))) => *bits |= 1 << bit,
                _ => loads.push((bin.ammo.load, Some(1 << bit))),
            }
        }
        if loads.is_empty() {
            loads.push((Load::Standard, weapon.ammo.as_ref().map(|_| 0)));
        }
        let attacks = loads.into_iter().flat_map(|(load, bins)| {
            let plain = Attack::new(weapon, load, bins);
            let rapid = weapon.double_rate.then_some(Attack { heat: 2 * plain.heat, cluster: 2, rounds: 2, ..plain });
            let flame = (weapon.burn > 0).then_some(Attack { damage: 0, burn: weapon.burn, ..plain });
            [Some(plain), rapid, flame].into_iter().flatten().map(Attack::with_mean)
        });
        let Part { location, rear, slots, .. } = *part;
        Some(Self { name: &part.item.name, location, rear, slots, attacks: attacks.collect() })
    }
}

impl Attack {
    fn new(weapon: &Weapon, load: Load, bins: Option<u64>) -> Self {
        let standard = Self {
            heat: weapon.heat,
            ranges: weapon.ranges,
            under_water: weapon.under_water,
            to_hit: weapon.to_hit,
            damage: weapon.damage.into(),
            cluster: weapon.cluster.max(1),
            cluster_bonus: weapon.cluster_bonus,
            delivery: weapon.delivery,
            streak: weapon.streak,
            burn: 0,
            rounds: 1,
            mean_damage: 0.0,
            bins,
        };
        match load {
            Load::Standard => standard,
            Load::Pellets => Self { damage: 1, cluster: weapon.damage, to_hit: weapon.to_hit - 1, ..standard },
            Load::Missiles { damage, ranges, delivery } => Self { damage: damage.into(), ranges, delivery, ..standard },
        }
    }

    fn with_mean(self) -> Self {
        let hits: f32 = (2..=12).map(|roll| chance_of_exactly(roll) * f32::from(self.hits_on(roll))).sum();
        Self { mean_damage: hits * f32::from(self.damage), ..self }
    }

    /// How many missiles or shells hit, given the cluster roll.
    pub fn hits_on(&self, roll: i16) -> u8 {
        if self.streak { self.cluster } else { cluster_hits(self.cluster, roll + self.cluster_bonus) }
    }

    /// The most damage that lands on one location at a time.
    pub fn group_size(&self) -> u16 {
        if self.delivery == Delivery::Grouped { 5 } else { self.damage }
    }

    /// The bins that it can draw on that still hold anything.
    pub fn loaded_bins(&self, condition: &Condition) -> impl Iterator<Item = BinId> {
        let mut rest = self.bins.unwrap_or(0);
        let all = std::iter::from_fn(move || {
            let bit = (rest != 0).then(|| rest.trailing_zeros())?;
            rest &= rest - 1;
            Some(BinId(bit as u8))
        });
        all.filter(|&bin| condition.shots(bin) > 0)
    }

    /// `None` if it needs no ammunition.
    pub fn shots_left(&self, condition: &Condition) -> Option<u16> {
        self.bins.map(|_| self.loaded_bins(condition).map(|bin| condition.shots(bin)).sum())
    }

    pub fn is_loaded(&self, condition: &Condition) -> bool {
        self.shots_left(condition).is_none_or(|shots| shots >= self.rounds.into())
    }
}

/// The hits out of `size` for a modified cluster roll.
pub(super) fn cluster_hits(size: u8, roll: i16) -> u8 {
    // Above size 10 a row has five values: for rolls of 2–3, 4, 5–8 and 9–10, and the whole rack.
    const SMALL: [[u8; 11]; 9] = [
        [1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2],
        [1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3],
        [1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4],
        [1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5],
        [2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6],
        [2, 2, 3, 4, 4, 4, 4, 6, 6, 7, 7],
        [2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 8],
        [3, 3, 4, 5, 5, 5, 5, 7, 7, 9, 9],
        [3, 3, 4, 6, 6, 6, 6, 8, 8, 10, 10],
    ];
    #[rustfmt::skip]
    const LARGE: [[u8; 4]; 21] = [
        [4, 5, 7, 9], [4, 5, 8, 10], [4, 5, 8, 11], [5, 6, 9, 11], [5, 6, 9, 12], [5, 7, 10, 13],
        [5, 7, 10, 14], [6, 8, 11, 14], [6, 8, 11, 15], [6, 9, 12, 16], [7, 9, 13, 17], [7, 9, 14, 18],
        [7, 10, 15, 19], [8, 10, 16, 20], [8, 10, 16, 21], [9, 11, 17, 21], [9, 11, 17, 22], [9, 11, 17, 23],
        [10, 12, 18, 23], [10, 12, 18, 24], [12, 18, 24, 32],
    ];
    let column = (roll.clamp(2, 12) - 2) as usize;
    let (rack, [least, few, usual, many]) = match size {
        ..=1 => return size,
        2..=10 => return SMALL[usize::from(size - 2)][column],
        11..=39 => (size.min(30), LARGE[usize::from(size.min(30) - 11)]),
        _ => (40, LARGE[20]),
    };
    [least, least, few, usual, usual, usual, usual, many, many, rack, rack][column] + cluster_hits(size - rack, roll)
}
