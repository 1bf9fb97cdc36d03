//! Which ammunition is more danger to a Mek than use.

use super::Weights;
use crate::battle::{Combatant, FireOrder, SideView};
use crate::tactics::estimate::UnitEstimate;
use crate::unit::{BinId, BinSet, Location, RangeBracket};

/// A smaller explosion is survived.
const DANGEROUS_EXPLOSION: u16 = 30;
/// A Mek that is dumping cannot run, and a hit in its back is fatal. So it dumps only with no enemy nearer than this
/// beyond that enemy's run.
const SAFE_DISTANCE: i16 = 0;
/// A gun that reaches this far is taken to fire in every round, and one that does not in that share of them.
const FULL_USE_RANGE: f32 = 12.0;
const USUAL_HIT_CHANCE: f32 = 0.5;
/// Ammunition behind less armour than this is so many times the danger.
const THIN_ARMOR: u16 = 5;
const DANGER_BEHIND_THIN_ARMOR: f32 = 3.0;

pub fn bins_to_dump(
    view: SideView,
    unit: &Combatant,
    estimate: &UnitEstimate,
    weights: &Weights,
    order: &FireOrder,
) -> BinSet {
    let is_far = |enemy: &Combatant| enemy.hex().distance(unit.hex()) > i16::from(enemy.run()) + SAFE_DISTANCE;
    if !unit.move_class.is_mek() || unit.withdrawing || unit.is_dumping() || !view.enemies().all(is_far) {
        return BinSet::default();
    }
    let is_a_liability = |&(bin, location): &(BinId, Location)| {
        let part = unit
            .design
            .bins()
            .find(|&(id, _)| id == bin)
            .map(|(_, bin)| &unit.design.parts()[bin.part]);
        let is_fatal = unit.explosion_path(location).any(Location::is_vital);
        if !is_fatal || part.is_none_or(|part| unit.explosion_damage(part) < DANGEROUS_EXPLOSION) {
            return false;
        }
        let slots = (unit.design.hittable() & !unit.capabilities.disabled)
            .within(location)
            .count();
        let mut danger = weights.ammo_danger * estimate.power / f32::from(slots.max(1));
        if unit.condition.armor(location, false) < THIN_ARMOR {
            danger *= DANGER_BEHIND_THIN_ARMOR;
        }
        use_of(view, unit, bin, order) < danger
    };
    unit.dumpable_bins()
        .filter(is_a_liability)
        .map(|(bin, _)| bin)
        .collect()
}

/// The damage in a usual round of the guns that a bin feeds. It has no limit if they are firing or are needed for troops.
fn use_of(view: SideView, unit: &Combatant, bin: BinId, order: &FireOrder) -> f32 {
    let mut damage = 0.0;
    for (id, gun) in unit.usable_guns() {
        let Some(attack) = gun
            .attacks
            .iter()
            .find(|attack| attack.loaded_bins(&unit.condition).any(|fed_by| fed_by == bin))
        else {
            continue;
        };
        let is_firing = order.shots.iter().any(|shot| shot.gun == id);
        if is_firing || view.enemies().any(|enemy| enemy.move_class.is_infantry) {
            return f32::INFINITY;
        }
        let rounds_in_range = (f32::from(attack.ranges.long) / FULL_USE_RANGE).min(1.0);
        damage += USUAL_HIT_CHANCE * rounds_in_range * attack.mean_damage(1, RangeBracket::Short);
    }
    // What no gun fires may still feed an anti-missile system.
    if damage == 0.0 && unit.capabilities.has_anti_missile {
        f32::INFINITY
    } else {
        damage
    }
}
