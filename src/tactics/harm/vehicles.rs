//! The parts of hazard pricing that are particular to vehicles.

use super::{CRITICAL_HIT, Harm, HazardPricer, MP_LOST, ROLLS, UNIT_LOST, hit_shares, mean_over_rolls};
use crate::battle::Slide;
use crate::battle::tables::{AttackSide, DAMAGE_GROUP};
use crate::battle::vehicle_tables::{motive_damage, vehicle_hit};
use crate::dice::{HIGHEST_ROLL, chance, chance_of_exactly};
use crate::unit::Location;

/// What a roll on a vehicle's critical table costs on average. Most results are one hit, and a few destroy it.
const CRITICAL_ROLL: f32 = 0.6 * CRITICAL_HIT + 0.04 * UNIT_LOST;
/// This share of the hits on a vehicle call for a roll on the Motive System Damage Table.
const MOTIVE_ROLLS_PER_HIT: f32 = 13.0 / 36.0;
/// Each motive roll has less left to break than the one before, and so is discounted by this much more.
const MOTIVE_ROLL_DISCOUNT: f32 = 0.35;

impl HazardPricer<'_> {
    pub(super) fn motive_roll_cost(&self, attack_side: Option<AttackSide>) -> f32 {
        let cruise = self.unit.capabilities.walk;
        let modifier = self.unit.motive_modifier(attack_side);
        mean_over_rolls(|roll| {
            let (mp_left, penalty) = motive_damage(roll + modifier, cruise);
            let handling = if penalty.is_some() { CRITICAL_HIT } else { 0.0 };
            MP_LOST * f32::from(cruise - mp_left) + handling
        })
    }

    /// The harm of the drop and the ground at the end of a slide.
    pub(super) fn slide_end(&self, slide: Slide) -> f32 {
        let Some((end, drop)) = slide.last() else {
            return 0.0;
        };
        let arrival = self.on_arrival(end, true);
        let motive_rolls = u16::from(self.unit.move_class.is_tracked_or_wheeled());
        let fall = if drop > 0 {
            self.fall_after_damage(end, drop, 0, motive_rolls)
        } else {
            0.0
        };
        arrival + fall
    }

    /// A vehicle slips a hex for each point by which it fails the roll, up to its momentum.
    pub(super) fn sideslip(&self, slide: Slide, needed: i16) -> Harm {
        let failed_rolls = *ROLLS.start()..needed.min(HIGHEST_ROLL + 1);
        let slips = failed_rolls.map(|roll| {
            let momentum = slide.momentum.min((needed - roll) as u8);
            chance_of_exactly(roll) * self.slide_end(Slide { momentum, ..slide })
        });
        Harm {
            falls: slips.sum(),
            completion_chance: chance(needed),
            ..Harm::NONE
        }
    }

    /// Follows the armour of each location down by the share of the groups that it can expect.
    pub(super) fn vehicle_damage_cost(&self, attack_side: AttackSide, damage: u16, mut motive_rolls: f32) -> f32 {
        let unit = self.unit;
        let shares = hit_shares(&unit.design, attack_side);
        let mut points = f32::from(damage);
        for dealt in (0..damage).step_by(DAMAGE_GROUP.into()) {
            let size = DAMAGE_GROUP.min(damage - dealt);
            for roll in ROLLS {
                let hit = vehicle_hit(&unit.design, attack_side, roll);
                let odds = chance_of_exactly(roll);
                let armor = unit.condition.armor(hit.location, false);
                let capacity = armor + unit.condition.structure(hit.location);
                let before = shares[hit.location.index()] * f32::from(dealt);
                // This is the share of the group that goes deeper than so many points.
                let passes =
                    |depth: u16| ((before + f32::from(size) - f32::from(depth)) / f32::from(size)).clamp(0.0, 1.0);
                let destroys = passes(capacity) - passes(capacity + size);
                let critical_rolls =
                    f32::from(u8::from(hit.through_armor_critical)) + passes(armor) * (1.0 - passes(capacity));
                let rotor = if hit.location == Location::Rotor { MP_LOST } else { 0.0 };
                points += odds * (critical_rolls * CRITICAL_ROLL + destroys * UNIT_LOST + rotor);
                if let Some(side) = hit.motive_roll_side {
                    points += odds * self.motive_roll_cost(Some(side)) / (1.0 + MOTIVE_ROLL_DISCOUNT * motive_rolls);
                }
            }
            motive_rolls += MOTIVE_ROLLS_PER_HIT;
        }
        points
    }
}
