//! An enemy force built to a Battle Value.

use std::sync::Arc;

use crate::battle::{Entrant, Orders, Side};
use crate::dice::Dice;
use crate::unit::{BattleValue, Design, Experience};

/// Forces are drawn until one is this near to its budget, in percent; failing that, the nearest is taken.
pub(super) const CLOSE_ENOUGH: u32 = 3;
const MOST_DRAWS: usize = 400;
/// The kinds of unit are kept for this many draws, so that those that make a budget hard to meet still appear.
const DRAWS_FOR_A_MIX: usize = 40;
const MOST_UNITS: u32 = 60;

pub struct Opposition<'a> {
    /// With the crews' skills counted in.
    pub budget: BattleValue,
    pub experience: Experience,
    /// The number of units that it likes to field together.
    pub formation_size: u32,
    /// At least half of the force is of these.
    pub designs: &'a [&'a Arc<Design>],
    pub support: &'a [Support<'a>],
}

/// Another kind of unit, which may fill the rest of the force.
pub struct Support<'a> {
    /// Its chance of each place.
    pub percent: u8,
    pub designs: Vec<&'a Arc<Design>>,
}

impl Opposition<'_> {
    pub(super) fn muster(&self, dice: &mut Dice) -> Option<Vec<Entrant>> {
        let values = self
            .designs
            .iter()
            .map(|design| design.value().with_skills(self.experience.usual_skills()).0);
        let (cheapest, dearest) = (values.clone().min()?.max(1), values.max()?.max(1));
        // A whole formation if the budget fits one of middling designs, and otherwise more units or fewer.
        let fewest = self.budget.0.div_ceil((cheapest + 2 * dearest) / 3);
        let most = (self.budget.0 / ((4 * cheapest + dearest) / 5)).max(fewest);
        let usual = self.formation_size.clamp(fewest, most).clamp(1, MOST_UNITS);

        let miss = |force: &[Entrant]| force.iter().map(rated).sum::<u32>().abs_diff(self.budget.0);
        let mut best: Option<Vec<Entrant>> = None;
        let mut support = Vec::new();
        for draw in 0..MOST_DRAWS {
            if draw % DRAWS_FOR_A_MIX == 0 {
                support = (0..usual / 2).filter_map(|_| self.roll_support(dice)).collect();
            }
            let units = if draw < MOST_DRAWS / 2 {
                usual
            } else {
                (usual + dice.below(3) as u32).saturating_sub(1).max(1)
            };
            // Support that is worth little, such as infantry, comes on top of the usual number.
            let extra = if draw % DRAWS_FOR_A_MIX < DRAWS_FOR_A_MIX / 4 {
                0
            } else {
                dice.below(support.len() + 1)
            };
            let units = units + extra as u32;
            let force = self.draw(units, &support[..support.len().min(units as usize / 2)], dice)?;
            if miss(&force) <= self.budget.share(CLOSE_ENOUGH, 100).0 {
                return Some(force);
            }
            best = best.filter(|best| miss(best) <= miss(&force)).or(Some(force));
        }
        best
    }

    fn roll_support(&self, dice: &mut Dice) -> Option<&Support<'_>> {
        let mut roll = dice.below(100) as i32;
        let rolled = self.support.iter().find(|support| {
            roll -= i32::from(support.percent);
            roll < 0
        });
        rolled.filter(|support| !support.designs.is_empty())
    }

    /// Each unit is the nearest of a few at random to its share of what is left of the budget. The support is drawn
    /// first, so that the main body makes up the difference, and listed last.
    fn draw(&self, units: u32, support: &[&Support], dice: &mut Dice) -> Option<Vec<Entrant>> {
        let mut left = self.budget.0;
        let mut next = |units_left: u32| {
            let skills = self.experience.roll_skills(dice);
            let designs = support
                .get((units - units_left) as usize)
                .map_or(self.designs, |support| &support.designs);
            let choices = (0..if units_left == 1 { 12 } else { 2 }).filter_map(|_| dice.pick(designs));
            let design =
                choices.min_by_key(|design| design.value().with_skills(skills).0.abs_diff(left / units_left))?;
            let entrant = Entrant {
                skills,
                orders: Orders::default(),
                ..Entrant::fresh(Side::Red, Arc::clone(design))
            };
            left = left.saturating_sub(rated(&entrant));
            Some(entrant)
        };
        let mut force: Vec<_> = (1..=units).rev().map(&mut next).collect::<Option<_>>()?;
        force.rotate_left(support.len());
        Some(force)
    }
}

fn rated(fresh: &Entrant) -> u32 {
    fresh.design.value().with_skills(fresh.skills).0
}
