//! The parts of hazard pricing that are particular to vehicles.

use super::{Appraiser, CRITICAL_HIT, Harm, MP_LOST, UNIT_LOST};
use crate::battle::Slide;
use crate::battle::tables::{Aspect, DAMAGE_GROUP};
use crate::battle::vehicle_tables::{motive_damage, vehicle_hit};
use crate::dice::{chance, chance_of_exactly};
use crate::unit::Location;

/// What a roll on a vehicle's critical table costs on the whole: most results are one hit, and a few its end.
const CRITICAL_ROLL: f32 = 0.6 * CRITICAL_HIT + 0.04 * UNIT_LOST;

impl Appraiser<'_> {
    /// A roll for motive damage.
    pub(super) fn jolt(&self, aspect: Option<Aspect>) -> f32 {
        let (cruise, modifier) = (self.unit.fitness.walk, self.unit.motive_modifier(aspect));
        let cost = |roll: i16| {
            let (left, penalty) = motive_damage(roll + modifier, cruise);
            MP_LOST * f32::from(cruise - left) + penalty.map_or(0.0, |_| CRITICAL_HIT)
        };
        (2..=12).map(|roll| chance_of_exactly(roll) * cost(roll)).sum()
    }

    /// The drop and the ground at the end of a slide.
    pub(super) fn slide_end(&self, slide: Slide) -> f32 {
        slide.last().map_or(0.0, |(end, drop)| {
            self.on_arrival(end, true)
                + if drop > 0 {
                    self.fall_on_worn_legs(end, drop, 0, self.unit.going.rolls().into())
                } else {
                    0.0
                }
        })
    }

    pub(super) fn sideslip(&self, slide: Slide, needed: i16) -> Harm {
        let slips = (2..needed.min(13)).map(|roll| {
            chance_of_exactly(roll)
                * self.slide_end(Slide {
                    momentum: slide.momentum.min((needed - roll) as u8),
                    ..slide
                })
        });
        Harm {
            falls: slips.sum(),
            through: chance(needed),
            ..Harm::NONE
        }
    }

    /// Follows the armour of each location down by the share of the groups that it can expect.
    pub(super) fn vehicle_battering(&self, aspect: Aspect, damage: u16, mut jolts: f32) -> f32 {
        let (unit, shares) = (self.unit, super::hit_shares(&self.unit.design, aspect));
        let mut points = f32::from(damage);
        for (earlier, size) in (0..damage)
            .step_by(DAMAGE_GROUP.into())
            .map(|dealt| (dealt, DAMAGE_GROUP.min(damage - dealt)))
        {
            for roll in 2..=12 {
                let (hit, odds) = (vehicle_hit(&unit.design, aspect, roll), chance_of_exactly(roll));
                let (location, share) = (hit.location, shares[hit.location.index()]);
                let (armor, structure) = (
                    unit.condition.armor(location, false),
                    unit.condition.structure(location),
                );
                let before = share * f32::from(earlier);
                let reaches =
                    |depth: u16| ((before + f32::from(size) - f32::from(depth)) / f32::from(size)).clamp(0.0, 1.0);
                let is_last = reaches(armor + structure) - reaches(armor + structure + size);
                let rolls = f32::from(u8::from(hit.pierces)) + reaches(armor) * (1.0 - reaches(armor + structure));
                points += odds
                    * (rolls * CRITICAL_ROLL
                        + is_last * UNIT_LOST
                        + if location == Location::Rotor { MP_LOST } else { 0.0 });
                // Each roll has less left to break than the one before.
                points += odds * hit.jolts.map_or(0.0, |side| self.jolt(Some(side))) / (1.0 + 0.35 * jolts);
            }
            jolts += 13.0 / 36.0;
        }
        points
    }
}
