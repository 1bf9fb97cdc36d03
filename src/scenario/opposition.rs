//! An enemy force built to a Battle Value.

use std::sync::Arc;

use crate::battle::{Entrant, Orders, Side};
use crate::dice::Dice;
use crate::unit::{BattleValue, Design, Experience};

/// Forces are drawn until one is this near to its budget, in percent; failing that, the nearest is taken.
pub(super) const CLOSE_ENOUGH: u32 = 3;
const MOST_DRAWS: usize = 400;
const MOST_UNITS: u32 = 60;

pub struct Opposition<'a> {
    /// With the crews' skills counted in.
    pub budget: BattleValue,
    pub experience: Experience,
    /// The number of units that it likes to field together.
    pub formation_size: u32,
    pub designs: &'a [&'a Arc<Design>],
}

impl Opposition<'_> {
    pub(super) fn muster(&self, dice: &mut Dice) -> Option<Vec<Entrant>> {
        let values = self.designs.iter().map(|design| design.value().with_skills(self.experience.usual_skills()).0);
        let (cheapest, dearest) = (values.clone().min()?.max(1), values.max()?.max(1));
        // A whole formation if the budget fits one of middling designs, and otherwise more units or fewer.
        let fewest = self.budget.0.div_ceil((cheapest + 2 * dearest) / 3);
        let most = (self.budget.0 / ((4 * cheapest + dearest) / 5)).max(fewest);
        let usual = self.formation_size.clamp(fewest, most).clamp(1, MOST_UNITS);

        let miss = |force: &[Entrant]| force.iter().map(rated).sum::<u32>().abs_diff(self.budget.0);
        let mut best: Option<Vec<Entrant>> = None;
        for draw in 0..MOST_DRAWS {
            let units =
                if draw < MOST_DRAWS / 2 { usual } else { (usual + dice.below(3) as u32).saturating_sub(1).max(1) };
            let force = self.draw(units, dice)?;
            if miss(&force) <= self.budget.share(CLOSE_ENOUGH, 100).0 {
                return Some(force);
            }
            best = best.filter(|best| miss(best) <= miss(&force)).or(Some(force));
        }
        best
    }

    /// Each unit is the nearest of a few at random to its share of what is left of the budget.
    fn draw(&self, units: u32, dice: &mut Dice) -> Option<Vec<Entrant>> {
        let mut left = self.budget.0;
        let mut next = |units_left: u32| {
            let skills = self.experience.roll_skills(dice);
            let choices = (0..if units_left == 1 { 12 } else { 2 }).filter_map(|_| dice.pick(self.designs));
            let design =
                choices.min_by_key(|design| design.value().with_skills(skills).0.abs_diff(left / units_left))?;
            let entrant =
                Entrant { skills, orders: Orders::default(), ..Entrant::fresh(Side::Red, Arc::clone(design)) };
            left = left.saturating_sub(rated(&entrant));
            Some(entrant)
        };
        (1..=units).rev().map(&mut next).collect()
    }
}

fn rated(fresh: &Entrant) -> u32 {
    fresh.design.value().with_skills(fresh.skills).0
}
