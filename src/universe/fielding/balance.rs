//! Brings a faction's designs to the shares that its table states for weight classes, technology and OmniMeks.

use super::{PoolEntry, WeightClass};
use crate::unit::{Design, Frame, RulesLevel, Tech, UnitKind};
use crate::universe::codes::CodeReader;
use crate::universe::{AvailabilityTable, ShareKind};

/// Meeting one set of shares upsets the others a little, and less with each round.
const ROUNDS: usize = 8;

/// One way of sorting designs into groups, with the share that each group should have.
struct Grouping {
    group_of: fn(&Design) -> usize,
    /// The groups that have no share of their own divide what is left, in the proportions that they have.
    shares: Vec<Option<f64>>,
}

pub(super) fn apply(entries: &mut [PoolEntry], table: &AvailabilityTable, reader: &CodeReader, kind: UnitKind) {
    let figures = |share_kind| {
        let lineage = &reader.lineage;
        lineage.inherit(&|faction| table.mixes.get(&faction.key)?.shares.get(&(share_kind, kind)))
    };
    let share_at_rating = |share_kind| {
        let percentages = figures(share_kind)?;
        let percent = percentages.get(reader.rating?.levels_below).or(percentages.last())?;
        Some(percent / 100.0)
    };
    let groupings = [
        Grouping {
            group_of: |design| WeightClass::of(design) as usize,
            shares: weight_shares(figures(ShareKind::Weight).map_or(&[], Vec::as_slice)),
        },
        Grouping {
            group_of: |design| TechGroup::of(design) as usize,
            shares: vec![
                share_at_rating(ShareKind::Clan),
                share_at_rating(ShareKind::Advanced),
                None,
            ],
        },
        Grouping {
            group_of: |design| usize::from(is_omni(design)),
            shares: vec![None, share_at_rating(ShareKind::Omni)],
        },
    ];
    for _ in 0..ROUNDS {
        for grouping in &groupings {
            grouping.rescale(entries);
        }
    }
}

fn weight_shares(proportions: &[f64]) -> Vec<Option<f64>> {
    let total: f64 = proportions.iter().sum();
    let share_of = |class: usize| proportions.get(class).filter(|_| total > 0.0).map(|part| part / total);
    (0..=WeightClass::Assault as usize).map(share_of).collect()
}

impl Grouping {
    /// A group with no designs gives its share up. Shares that would leave no design at all are not applied.
    fn rescale(&self, entries: &mut [PoolEntry]) {
        let mut totals = vec![0.0; self.shares.len()];
        for entry in entries.iter() {
            totals[(self.group_of)(&entry.design)] += entry.share;
        }
        let mut stated = 0.0;
        let mut unstated_total = 0.0;
        for (share, &total) in self.shares.iter().zip(&totals) {
            match share {
                Some(share) if total > 0.0 => stated += share,
                Some(_) => {}
                None => unstated_total += total,
            }
        }
        if stated <= 0.0 && unstated_total <= 0.0 {
            return;
        }
        let left_over = (1.0_f64 - stated).max(0.0);
        for entry in entries.iter_mut().filter(|entry| entry.share > 0.0) {
            let group = (self.group_of)(&entry.design);
            entry.share *= match self.shares[group] {
                Some(share) => share / totals[group],
                None => left_over / unstated_total,
            };
        }
    }
}

enum TechGroup {
    Clan,
    Advanced,
    Introductory,
}

impl TechGroup {
    fn of(design: &Design) -> Self {
        let blueprint = design.blueprint();
        let level = blueprint.construction.as_ref().map(|built| built.rules_level);
        if blueprint.tech == Tech::Clan {
            Self::Clan
        } else if level > Some(RulesLevel::Introductory) {
            Self::Advanced
        } else {
            Self::Introductory
        }
    }
}

fn is_omni(design: &Design) -> bool {
    match &design.blueprint().frame {
        Frame::Mek(mek) => mek.omni,
        Frame::Vehicle(vehicle) => vehicle.omni,
        Frame::Fighter(fighter) => fighter.omni,
        _ => false,
    }
}
