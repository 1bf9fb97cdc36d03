//! What damage of a known size costs a unit, critical hits and lost locations included.

use std::sync::LazyLock;

use super::{
    CRITICAL_HIT, DamageToPrice, HazardPricer, ONE_CRITICAL_ON, PILOT_HIT, ROLLS, TWO_CRITICALS_ON, hit_shares,
    integer_power, location_loss,
};
use crate::battle::Combatant;
use crate::battle::tables::{AttackSide, Criticals, DAMAGE_GROUP, FLOODS_ON, criticals, normal_hit};
use crate::dice::{chance, chance_of_exactly};
use crate::unit::{Location, UnitKind};

/// Outcomes rarer than this are left out.
const NEGLIGIBLE_CHANCE: f32 = 0.002;
/// This roll on the 'Mech Hit Location Table may deal a critical hit through armour.
const THROUGH_ARMOR_ROLL: i16 = 2;

/// What one roll on the Determining Critical Hits Table can be expected to do to a location.
#[derive(Clone, Copy, Default)]
struct CriticalOdds {
    mean_hits: f32,
    blown_off_chance: f32,
}

impl CriticalOdds {
    fn of(location: Location) -> Self {
        let mut odds = Self::default();
        for roll in ROLLS {
            match criticals(location, roll) {
                Criticals::Hits(hits) => odds.mean_hits += chance_of_exactly(roll) * f32::from(hits),
                Criticals::BlownOff => odds.blown_off_chance += chance_of_exactly(roll),
            }
        }
        odds
    }
}

/// What one roll for critical hits costs a Mek in each location.
pub(super) fn critical_rolls(unit: &Combatant) -> [f32; Location::MAX_PER_UNIT] {
    static ODDS: LazyLock<[CriticalOdds; Location::MAX_PER_UNIT]> =
        LazyLock::new(|| Location::MEK.map(CriticalOdds::of));
    let mut explosions = [0.0; Location::MAX_PER_UNIT];
    if unit.move_class.is_mek() {
        for part in unit.design.parts().iter().filter(|part| part.is_explosive()) {
            explosions[part.location.index()] +=
                f32::from(part.slots.count()) * explosion(unit, part.location, unit.explosion_damage(part));
        }
    }
    let hittable = unit.design.hittable() & !unit.capabilities.disabled;
    Location::MEK.map(|location| {
        let odds = ODDS[location.index()];
        let slots = hittable.within(location).count().max(1);
        let cost_per_hit = CRITICAL_HIT + explosions[location.index()] / f32::from(slots);
        odds.mean_hits * cost_per_hit + odds.blown_off_chance * location_loss(location)
    })
}

fn explosion(unit: &Combatant, start: Location, mut blast: u16) -> f32 {
    let mut points = if blast > 0 {
        PILOT_HIT * f32::from(unit.crew.wounds_from_explosion())
    } else {
        0.0
    };
    for location in unit.explosion_path(start) {
        let structure = unit.condition.structure(location);
        points += f32::from(blast.min(structure));
        if blast >= structure && structure > 0 {
            points += location_loss(location) + location.attached_arm().map_or(0.0, location_loss);
        }
        blast = blast.saturating_sub(structure);
    }
    points
}

impl HazardPricer<'_> {
    pub(super) fn critical_roll(&self, location: Location) -> f32 {
        self.prices.critical_rolls[location.index()]
    }

    /// The cost of one hit on a known location.
    pub(super) fn hit_on(&self, location: Location, damage: u16) -> f32 {
        let armor = self.unit.condition.armor(location, false);
        let structure = self.unit.condition.structure(location);
        let critical = if damage > armor {
            self.critical_roll(location)
        } else {
            0.0
        };
        let lost = if structure > 0 && damage >= armor + structure {
            self.destruction_cost(location, damage - armor - structure)
        } else {
            0.0
        };
        f32::from(damage) + critical + lost
    }

    /// The cost of this much damage to the structure of each leg.
    pub(super) fn strain_cost(&self, damage: u16) -> f32 {
        let for_leg = |&leg: &Location| {
            let is_lost = damage >= self.unit.condition.structure(leg);
            let loss = if is_lost { location_loss(leg) } else { 0.0 };
            f32::from(damage) + self.critical_roll(leg) + loss
        };
        self.unit.design.blueprint().legs().iter().map(for_leg).sum()
    }

    pub(super) fn front_damage_cost(&self, damage: u16) -> f32 {
        self.damage_cost(DamageToPrice {
            damage,
            any_side: false,
            under_water: false,
            prior_damage: 0,
        })
    }

    pub(super) fn damage_cost(&self, grouped: DamageToPrice) -> f32 {
        let cost_from = |attack_side| match self.unit.design.kind() {
            UnitKind::Mek => self.mek_damage_cost(attack_side, grouped),
            UnitKind::Vehicle => self.vehicle_damage_cost(attack_side, grouped.damage, grouped.prior_damage.into()),
            UnitKind::ProtoMek => self.protomek_damage_cost(attack_side, grouped.damage),
            _ => grouped.damage.into(),
        };
        let chance_of_landing_on = |attack_side| {
            let faces = AttackSide::FALLS
                .iter()
                .filter(|(_, side)| *side == attack_side)
                .count();
            faces as f32 / AttackSide::FALLS.len() as f32
        };
        self.prices.grouped_damage.get(grouped, || {
            if grouped.any_side {
                AttackSide::ALL
                    .into_iter()
                    .map(|attack_side| chance_of_landing_on(attack_side) * cost_from(attack_side))
                    .sum()
            } else {
                cost_from(AttackSide::Front)
            }
        })
    }

    /// Some groups just miss, and those that damage a location without destroying it call for a critical roll.
    fn protomek_damage_cost(&self, attack_side: AttackSide, damage: u16) -> f32 {
        let Combatant { design, condition, .. } = self.unit;
        let shares = hit_shares(design, attack_side);
        let critical = CRITICAL_HIT * (chance(ONE_CRITICAL_ON) + chance(TWO_CRITICALS_ON));
        let group_cost = |size: u16| {
            let calls_for_roll = |location: &Location| {
                let past_armor = size.saturating_sub(condition.armor(*location, false));
                (1..condition.structure(*location)).contains(&past_armor)
            };
            let roll_chance: f32 = design
                .locations()
                .filter(calls_for_roll)
                .map(|location| shares[location.index()])
                .sum();
            f32::from(size) * shares.iter().sum::<f32>() + roll_chance * critical
        };
        f32::from(damage / DAMAGE_GROUP) * group_cost(DAMAGE_GROUP) + group_cost(damage % DAMAGE_GROUP)
    }

    /// The number of full groups that strike a location is binomial. For each number, this adds what the next full
    /// group or the last, short one would cost there.
    fn mek_damage_cost(&self, attack_side: AttackSide, grouped: DamageToPrice) -> f32 {
        let unit = self.unit;
        let full_groups = grouped.damage / DAMAGE_GROUP;
        let last_group = grouped.damage % DAMAGE_GROUP;
        let hits = f32::from(grouped.damage.div_ceil(DAMAGE_GROUP));
        let shares = hit_shares(&unit.design, attack_side);
        let stays_sealed = 1.0 - chance(FLOODS_ON);

        let mut points = f32::from(grouped.damage) + hits * shares[Location::Head.index()] * PILOT_HIT;
        let through_armor = normal_hit(attack_side, THROUGH_ARMOR_ROLL).location;
        points += hits * chance_of_exactly(THROUGH_ARMOR_ROLL) * self.critical_roll(through_armor);
        for location in Location::MEK {
            if unit.condition.is_lost_or_flooded(location) {
                continue;
            }
            let armor = unit.condition.armor(location, attack_side == AttackSide::Rear);
            let capacity = armor + unit.condition.structure(location);
            let prior_damage = if unit.design.blueprint().is_leg(location) {
                grouped.prior_damage
            } else {
                0
            };
            // This is what a hit of `size` costs beyond its damage, after so many full groups.
            let hit_cost = |earlier: u16, size: u16| {
                let before = prior_damage + earlier * DAMAGE_GROUP;
                let after = before + size;
                if before >= capacity || size == 0 {
                    return 0.0;
                }
                let critical = if after > armor {
                    self.critical_roll(location)
                } else {
                    0.0
                };
                if after >= capacity {
                    critical + self.destruction_cost(location, after - capacity)
                } else if grouped.under_water && !unit.is_open_to_water(location) && before < armor {
                    let flood_chance = if after >= armor { 1.0 } else { 1.0 - stays_sealed };
                    critical + integer_power(stays_sealed, earlier) * flood_chance * location_loss(location)
                } else {
                    critical
                }
            };
            let share = shares[location.index()];
            // These are the chances that exactly `earlier` full groups strike here, and that more do.
            let mut exactly = integer_power(1.0 - share, full_groups);
            let mut more = 1.0;
            for earlier in 0..=full_groups {
                if earlier * DAMAGE_GROUP >= capacity || more < NEGLIGIBLE_CHANCE {
                    break;
                }
                more -= exactly;
                points += more * hit_cost(earlier, DAMAGE_GROUP) + exactly * share * hit_cost(earlier, last_group);
                exactly *= f32::from(full_groups - earlier) / f32::from(earlier + 1) * share / (1.0 - share);
            }
        }
        points
    }

    /// The cost of losing the location and any arm that goes with it, and of the excess damage that transfers inward.
    fn destruction_cost(&self, location: Location, excess: u16) -> f32 {
        let transfer = match location.transfers_to() {
            Some(inward) if self.unit.condition.armor(inward, false) < excess => self.critical_roll(inward),
            _ => 0.0,
        };
        location_loss(location) + location.attached_arm().map_or(0.0, location_loss) + transfer
    }
}
