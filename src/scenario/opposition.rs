//! An enemy force built to a Battle Value.

use std::sync::Arc;

use crate::battle::{Entrant, Side, StandingOrders};
use crate::dice::Dice;
use crate::unit::{BattleValue, Design, Experience};

/// Forces are drawn until one is this near to its budget, in percent; failing that, the nearest is taken.
pub(super) const TOLERANCE_PERCENT: u32 = 3;
const MOST_DRAWS: usize = 400;
/// The kinds of unit are kept for this many draws, so that those that make a budget hard to meet still appear.
const DRAWS_FOR_A_MIX: usize = 40;
/// After this many draws, a force may have one unit more or fewer than the usual number.
const DRAWS_OF_THE_USUAL_SIZE: usize = MOST_DRAWS / 2;
/// After this many draws of a mix, support that is worth little, such as infantry, may come on top of that number.
const DRAWS_WITH_NO_EXTRA_SUPPORT: usize = DRAWS_FOR_A_MIX / 4;
const MOST_UNITS: u32 = 60;
const CANDIDATES_FOR_A_UNIT: usize = 2;
/// The last unit has more to choose from, since it must close the gap to the budget.
const CANDIDATES_FOR_THE_LAST_UNIT: usize = 12;

/// What an enemy force is to be drawn from, and how strong it is to be.
pub struct Opposition<'a> {
    /// The crews' skills count towards this.
    pub budget: BattleValue,
    pub experience: Experience,
    /// The number of units that it likes to field together.
    pub formation_size: u32,
    /// At least half of the force is of these.
    pub designs: &'a [&'a Arc<Design>],
    pub support: &'a [SupportUnits<'a>],
}

/// Another kind of unit, which may fill the rest of the force.
pub struct SupportUnits<'a> {
    /// This is its chance of filling each place that is open to support.
    pub percent: u8,
    pub designs: Vec<&'a Arc<Design>>,
}

impl Opposition<'_> {
    /// There is no force if there are no designs to draw from.
    pub fn generate(&self, dice: &mut Dice) -> Option<Vec<Entrant>> {
        let usual_size = self.usual_size()?;
        let gap_to_budget = |force: &[Entrant]| {
            let value = force.iter().map(undamaged_value).sum::<u32>() + Entrant::c3_surcharge(force).0;
            value.abs_diff(self.budget.0)
        };
        let mut best: Option<Vec<Entrant>> = None;
        let mut support = Vec::new();
        for draws_made in 0..MOST_DRAWS {
            let draws_of_this_mix = draws_made % DRAWS_FOR_A_MIX;
            if draws_of_this_mix == 0 {
                support = (0..usual_size / 2).filter_map(|_| self.roll_support(dice)).collect();
            }
            let mut size = usual_size;
            if draws_made >= DRAWS_OF_THE_USUAL_SIZE {
                size = size.saturating_add_signed(dice.between(-1, 1).into()).max(1);
            }
            if draws_of_this_mix >= DRAWS_WITH_NO_EXTRA_SUPPORT {
                size += dice.below(support.len() + 1) as u32;
            }
            let places_for_support = support.len().min(size as usize / 2);
            let force = self.draw_force(size, &support[..places_for_support], dice)?;
            let gap = gap_to_budget(&force);
            if gap <= self.budget.share(TOLERANCE_PERCENT, 100).0 {
                return Some(force);
            }
            if best.as_ref().is_none_or(|best| gap < gap_to_budget(best)) {
                best = Some(force);
            }
        }
        best
    }

    /// The force is a whole formation, unless that would take designs near the cheapest or the dearest that there are.
    fn usual_size(&self) -> Option<u32> {
        let skills = self.experience.usual_skills();
        let values = self.designs.iter().map(|design| design.value().with_skills(skills).0);
        let cheapest = values.clone().min()?.max(1);
        let dearest = values.max()?.max(1);
        // The mean unit stays between a fifth and two thirds of the way from the cheapest to the dearest.
        let lowest_mean = (4 * cheapest + dearest) / 5;
        let highest_mean = (cheapest + 2 * dearest) / 3;
        let fewest = self.budget.0.div_ceil(highest_mean);
        let most = (self.budget.0 / lowest_mean).max(fewest);
        Some(self.formation_size.clamp(fewest, most).clamp(1, MOST_UNITS))
    }

    fn roll_support(&self, dice: &mut Dice) -> Option<&SupportUnits<'_>> {
        let mut roll = dice.below(100);
        for support in self.support {
            let percent = usize::from(support.percent);
            if roll < percent {
                return (!support.designs.is_empty()).then_some(support);
            }
            roll -= percent;
        }
        None
    }

    /// Each unit is the nearest of a few at random to its share of what is left of the budget. The support is drawn
    /// first, so that the main body makes up the difference, and listed last.
    fn draw_force(&self, size: u32, support: &[&SupportUnits], dice: &mut Dice) -> Option<Vec<Entrant>> {
        let mut budget_left = self.budget.0;
        let mut force = Vec::new();
        for units_left in (1..=size).rev() {
            let skills = self.experience.roll_skills(dice);
            let designs = match support.get(force.len()) {
                Some(support) => &support.designs,
                None => self.designs,
            };
            let candidates = if units_left == 1 {
                CANDIDATES_FOR_THE_LAST_UNIT
            } else {
                CANDIDATES_FOR_A_UNIT
            };
            let share = budget_left / units_left;
            let design = (0..candidates)
                .filter_map(|_| dice.pick(designs))
                .min_by_key(|design| design.value().with_skills(skills).0.abs_diff(share))?;
            let entrant = Entrant {
                skills,
                orders: StandingOrders::default(),
                ..Entrant::fresh(Side::Red, Arc::clone(design))
            };
            budget_left = budget_left.saturating_sub(undamaged_value(&entrant));
            force.push(entrant);
        }
        force.rotate_left(support.len());
        Some(force)
    }
}

fn undamaged_value(entrant: &Entrant) -> u32 {
    entrant.design.value().with_skills(entrant.skills).0
}
