//! How strong an offer's enemy is, what that pays, and what a force could stand up to.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use super::{Difficulty, Requirement, TERMS};
use crate::dice::Dice;
use crate::force::{Force, FormationLevel, Points};
use crate::money::CBills;
use crate::roster::Trade;
use crate::unit::{BattleValue, UnitKind};

/// A rating is shown in steps of this much Battle Value.
const VALUE_OF_A_STEP: f64 = 100.0;

/// Battle Value for each point of a formation, with the crews' skills counted. It is not for each formation, so that
/// a change of organisation changes the enemy and the pay alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating(pub(crate) u32);

/// One machine that could take the field.
struct RatedUnit {
    value: BattleValue,
    points: Points,
}

impl Rating {
    /// An offer from a save that has no ratings has this until the save has been audited.
    pub const UNRATED: Self = Self(0);
    pub const LOWEST: Self = Self(100);
    pub const HIGHEST: Self = Self(1_000_000);

    /// The rating of the best baseline that could be formed from all that the force owns, with its best crews. Neither
    /// the TO&E, nor seats, nor damage that can be repaired has any bearing on it.
    pub fn reach_of(force: Force) -> Self {
        let mut units = rated_units(force);
        units.sort_by_cached_key(|unit| Reverse(unit.value.share(10, unit.points.tenths as u32)));
        let owned = units.iter().map(|unit| unit.points).sum();
        let base = force.organisation.base();
        let Some(requirement) = Requirement::work_out(owned, base, Requirement::USUAL_ROLL) else {
            return Self::LOWEST;
        };
        // A force of less than one formation meets a whole one, so its empty places count as nothing.
        let places = base.points().times(requirement.baseline);
        let mut empty = places;
        let mut total: u64 = 0;
        for unit in units {
            let filled = unit.points.min(empty);
            total += u64::from(unit.value.0) * filled.tenths / unit.points.tenths;
            empty = empty.saturating_sub(filled);
        }
        Self::clamped(total * 10 / places.tenths)
    }

    /// Rolls the rating of the offer at this place in a month's list, for a force whose reach this is.
    pub fn roll_for_offer(self, place: usize, difficulty: Difficulty, dice: &mut Dice) -> Self {
        let range = TERMS.ratings[place.min(TERMS.ratings.len() - 1)];
        let rating = self.percent(range.roll(dice).unsigned_abs());
        // The first offer is as safe at any difficulty.
        if place == 0 {
            rating
        } else {
            rating.percent(difficulty.rating_percent())
        }
    }

    /// The rating of an enemy that sets this much against each such formation.
    pub fn of_enemy(value: BattleValue, formation: &FormationLevel) -> Self {
        Self::clamped(value.share(1, formation.size).0.into())
    }

    pub fn percent(self, percent: u16) -> Self {
        Self::clamped(u64::from(self.0) * u64::from(percent) / 100)
    }

    /// The enemy's usual strength against one such formation.
    pub fn enemy_value(self, formation: &FormationLevel) -> BattleValue {
        BattleValue(self.0).share(formation.size, 1)
    }

    /// What a month against such an enemy pays one such formation, before the factors of the offer.
    pub fn monthly_rate(self, formation: &FormationLevel) -> CBills {
        TERMS.rate.times(self.enemy_value(formation).0)
    }

    fn clamped(value: u64) -> Self {
        Self(value.try_into().unwrap_or(u32::MAX)).clamp(Self::LOWEST, Self::HIGHEST)
    }
}

/// Gives the best machines of each kind its best crews, and regular ones to any that are left.
fn rated_units(force: Force) -> Vec<RatedUnit> {
    let mut by_kind: BTreeMap<UnitKind, Vec<RatedUnit>> = BTreeMap::new();
    for (_, machine) in force.roster.machines() {
        let points = force.points_of(machine);
        if points > Points::ZERO && !machine.is_write_off() {
            let value = machine.design.value();
            by_kind
                .entry(machine.kind())
                .or_default()
                .push(RatedUnit { value, points });
        }
    }
    for (&kind, units) in &mut by_kind {
        let mut crews: Vec<u32> = force
            .roster
            .people()
            .filter(|(_, person)| person.trade == Trade::Crew(kind))
            .map(|(_, person)| person.value_percent())
            .collect();
        crews.sort_by_key(|&percent| Reverse(percent));
        units.sort_by_key(|unit| Reverse(unit.value));
        for (unit, percent) in units.iter_mut().zip(crews) {
            unit.value = unit.value.share(percent, 100);
        }
    }
    by_kind.into_values().flatten().collect()
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.1}", f64::from(self.0) / VALUE_OF_A_STEP))
    }
}
