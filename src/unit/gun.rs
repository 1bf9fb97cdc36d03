//! A mounted weapon and the attacks that it can make with the ammunition on board.

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::condition::MAX_BINS;
use super::{
    Condition, DamageClass, GearEntry, HitGrouping, Location, Munition, RangeBracket, Ranges, SlotSet, SmallArm,
    WeaponEffect, mean_cluster_hits,
};
use crate::dice::chance;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GunId(pub(crate) u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BinId(pub(crate) u8);

impl GunId {
    /// A design has no more guns than this, so that a set of them fits in a `u64`.
    pub const MAX: usize = 64;

    /// The bit that stands for it in a set of guns.
    pub fn bit(self) -> u64 {
        // An id from a damaged file may be too large, and must not overflow the shift.
        1 << (self.index() % Self::MAX)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl BinId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Some of a design's bins, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BinSet(u64);

impl BinSet {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = BinId> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            if rest == 0 {
                return None;
            }
            let bit = rest.trailing_zeros();
            // This clears the lowest bit that is set.
            rest &= rest - 1;
            Some(BinId(bit as u8))
        })
    }
}

impl FromIterator<BinId> for BinSet {
    fn from_iter<I: IntoIterator<Item = BinId>>(bins: I) -> Self {
        // An id from a damaged file may be too large, and must not overflow the shift.
        Self(
            bins.into_iter()
                .fold(0, |bits, bin| bits | 1 << (bin.index() % MAX_BINS)),
        )
    }
}

#[derive(Debug)]
pub struct Gun {
    pub name: &'static str,
    pub location: Location,
    /// It is mounted to fire backwards.
    pub rear: bool,
    /// It is in a sponson or on a pintle, and covers all of its side of a vehicle.
    pub in_sponson: bool,
    /// It is on the body of a suit of battle armour, and not on an arm.
    pub is_on_suit_body: bool,
    pub slots: SlotSet,
    /// The slots of a PPC's capacitor. It is empty if there is none.
    pub capacitor: SlotSet,
    /// The first entry of the blueprint that lists it. It is `None` for a platoon's own weapons.
    pub entry: Option<GearEntry>,
    /// Every trooper left fires one.
    pub one_per_trooper: bool,
    /// The troopers that it takes to keep it firing, with those of the field guns that are manned before it.
    pub crew: u8,
    /// There is one for each kind of ammunition and rate of fire. Those with special munitions come last.
    pub attacks: Vec<Attack>,
}

impl Gun {
    /// Whether it is a gun that a platoon tows.
    #[inline]
    pub fn is_field_gun(&self) -> bool {
        self.crew > 0
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Attack {
    pub class: DamageClass,
    pub effect: WeaponEffect,
    pub munition: Munition,
    pub heat: u8,
    pub ranges: Ranges,
    /// This is `None` if it cannot be made under water.
    pub under_water: Option<Ranges>,
    pub to_hit_modifier: i16,
    /// The damage of each missile or shell that hits.
    pub damage: EnumMap<RangeBracket, u16>,
    /// The row of the Cluster Hits Table, or 1 for a single hit.
    pub cluster: u8,
    pub cluster_bonus: i16,
    pub guidance: Guidance,
    pub grouping: HitGrouping,
    /// A miss spends nothing, and a hit lands every missile.
    pub streak: bool,
    /// The heat that it gives its target.
    pub heat_to_target: u8,
    pub is_flamer: bool,
    /// A Mek that has moved must make a piloting roll for firing it.
    pub recoils: bool,
    /// The dice of soldiers that a hit kills.
    pub burst_dice: u8,
    /// The shots that it takes from its bins.
    pub shots_spent: u8,
    /// A roll to hit of this or less jams the gun.
    pub jams_on: i16,
    /// A jam can be cleared in battle.
    pub can_unjam: bool,
    /// Soldiers' weapons have damage and ranges of their own.
    pub small_arm: Option<SmallArm>,
    /// The mean hits of one gun.
    pub(super) mean_hits: EnumMap<RangeBracket, f32>,
    /// There is a bit for each bin that it can draw on. This is `None` if it needs no ammunition.
    pub(super) bins: Option<u64>,
}

/// What steers a flight of missiles, unless ECM is in the way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Guidance {
    #[default]
    None,
    /// The launcher's own fire control steers them. `slots` are those of the Artemis unit, if that is a separate part.
    Link {
        cluster_bonus: i16,
        to_hit_modifier: i16,
        slots: SlotSet,
    },
    /// They follow a Narc pod on the target.
    Beacon,
}

impl Attack {
    /// The modifier to the cluster roll in this range bracket, apart from guidance.
    pub fn cluster_modifier(&self, bracket: RangeBracket) -> i16 {
        let for_range = match (self.effect, bracket) {
            (WeaponEffect::HyperAssault, RangeBracket::Short) => 2,
            (WeaponEffect::HyperAssault, RangeBracket::Long) => -2,
            _ => 0,
        };
        self.cluster_bonus + for_range
    }

    /// The commanders ask for the mean hits so often that they are worked out once, when the attack is complete.
    pub(super) fn update_mean_hits(&mut self) {
        self.mean_hits = EnumMap::from_fn(|bracket| self.mean_hits_of(self.cluster, bracket));
    }

    fn mean_hits_of(&self, cluster: u8, bracket: RangeBracket) -> f32 {
        if self.streak {
            return cluster.into();
        }
        let guidance_bonus = match self.guidance {
            Guidance::Link { cluster_bonus, .. } => cluster_bonus,
            Guidance::None | Guidance::Beacon => 0,
        };
        mean_cluster_hits(cluster, self.cluster_modifier(bracket) + guidance_bonus)
    }

    /// The mean number of missiles or shells that land when this many guns, fired as one, hit.
    pub fn mean_hits(&self, guns: u8, bracket: RangeBracket) -> f32 {
        if guns == 1 {
            self.mean_hits[bracket]
        } else {
            self.mean_hits_of(self.cluster.saturating_mul(guns), bracket)
        }
    }

    /// The mean damage of a hit on armour by this many guns fired as one, before a munition's own rule.
    pub fn mean_damage(&self, guns: u8, bracket: RangeBracket) -> f32 {
        let damage_per_hit = match self.small_arm {
            Some(small_arm) if small_arm.non_penetrating => 0.0,
            Some(small_arm) => small_arm.damage,
            None => self.damage[bracket].into(),
        };
        damage_per_hit * self.mean_hits(guns, bracket)
    }

    pub fn chance_of_jam(&self) -> f32 {
        1.0 - chance(self.jams_on + 1)
    }

    /// The bins that it can draw on.
    pub fn bins(&self) -> impl Iterator<Item = BinId> + use<> {
        BinSet(self.bins.unwrap_or(0)).iter()
    }

    /// The bins that it can draw on and that are not empty.
    pub fn loaded_bins(&self, condition: &Condition) -> impl Iterator<Item = BinId> {
        self.bins().filter(|&bin| condition.shots(bin) > 0)
    }

    /// Returns `None` if it needs no ammunition.
    pub fn shots_left(&self, condition: &Condition) -> Option<u16> {
        let needs_ammo = self.bins.is_some();
        needs_ammo.then(|| self.loaded_bins(condition).map(|bin| condition.shots(bin)).sum())
    }

    pub fn is_loaded(&self, condition: &Condition) -> bool {
        self.shots_left(condition)
            .is_none_or(|shots| shots >= self.shots_spent.into())
    }
}
