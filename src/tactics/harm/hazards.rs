//! The price of each kind of hazard.

use super::{
    CRITICAL_HIT, DamageToPrice, Harm, HazardPricer, LeapKey, MP_LOST, MP_TO_STAND, ONE_CRITICAL_ON, PILOT_HIT,
    UNIT_LOST, chance_of_failing, integer_power, location_loss, mean_over_rolls,
};
use crate::battle::tables::{DAMAGE_FOR_A_PILOTING_ROLL, FLOODS_ON, HEAVY_DAMAGE_MODIFIER, supercharger_hits};
use crate::battle::{Hazard, Pose, Position, RollCause, Slide, chance_of_breaking, leap_modifiers, share_of_strength};
use crate::dice::{HIGHEST_ROLL, chance, chance_of_exactly};
use crate::unit::{Capabilities, Device, Location};

/// This modifier is from the Piloting Skill Roll Table.
const LEG_DESTROYED_MODIFIER: i16 = 5;
/// The usual modifiers for the actuators that a leap or magma breaks: to stay up, and to spare the pilot in the fall.
const BROKEN_ACTUATORS_MODIFIER: i16 = 3;
const BROKEN_ACTUATORS_PILOT_MODIFIER: i16 = 2;
/// Liquid magma is worse footing than its crust by this much.
const LIQUID_MAGMA_MODIFIER: i16 = 3;
/// Magma on two legs seldom comes to the damage that forces a piloting roll, but on four it has this chance.
const FOUR_LEGS_HEAVY_DAMAGE_CHANCE: f32 = 0.96;
/// Any armour of more than this is as safe from one burn as this is.
const MAGMA_PROOF_ARMOR: u16 = 20;
/// A unit deals a point of damage to a building that it enters for this many tons.
const TONS_PER_BUILDING_DAMAGE: u16 = 10;

impl HazardPricer<'_> {
    /// The harm of wading here with the armour that the unit has.
    fn flooding(&self, at: Position, prone: bool) -> f32 {
        let pose = Pose {
            position: at,
            prone,
            ..Pose::default()
        };
        let submerged = self.unit.submerged_locations(self.board, pose);
        let engine_stalls = submerged.len() == Location::MAX_PER_UNIT && self.unit.engine_needs_air();
        let flooded: f32 = submerged
            .iter()
            .filter(|&&location| self.unit.is_open_to_water(location))
            .map(|&location| location_loss(location))
            .sum();
        let stalled = if engine_stalls { UNIT_LOST } else { 0.0 };
        stalled + flooded
    }

    pub(super) fn price(&self, hazard: Hazard, at: Position, prone: bool, mp_left: u8) -> Harm {
        let unit = self.unit;
        let hex = &self.board[at.hex];
        let target = unit.piloting_target(self.field, at);
        let fails = |modifier: i16| chance_of_failing(target + modifier);
        let slide = |heading, momentum| Slide {
            board: self.board,
            move_class: unit.move_class,
            at,
            heading,
            momentum,
        };
        let on_floor = Position {
            level: hex.level - hex.depth,
            ..at
        };
        let drop_to_floor = || {
            self.fall(
                on_floor,
                at.level - on_floor.level,
                unit.piloting_target(self.field, on_floor),
            )
        };
        match hazard {
            Hazard::Engulfed => Harm::from_loss(1.0),
            Hazard::ThinIce { breaks_on } | Hazard::Crust { breaks_on } if !unit.move_class.is_mek() => {
                Harm::from_loss(chance_of_breaking(breaks_on))
            }
            Hazard::Overload if !unit.move_class.is_mek() && on_floor.water_depth(self.board) > 0 => {
                let floats =
                    unit.move_class.may_enter(hex, hex.level) && unit.move_class.resting_level(hex) == hex.level;
                if floats {
                    Harm::from_terrain(self.fall(at, at.level - hex.level, 0))
                } else {
                    Harm::from_loss(1.0)
                }
            }
            Hazard::Sideslip {
                modifier,
                heading,
                momentum,
            } => self.sideslip(slide(heading, momentum), target + modifier),
            Hazard::Boost { device, needed } => self.booster_failure(device, at, chance_of_failing(needed)),
            Hazard::PilotingRoll {
                cause: RollCause::StandingUp,
                ..
            } => self.standing_up(at, target, mp_left),
            Hazard::PilotingRoll { modifier, .. } => {
                Harm::from_fall(fails(modifier), self.fall(at, 0, target + modifier))
            }
            Hazard::Leap { levels } => {
                let key = LeapKey {
                    levels,
                    piloting_target: target,
                    water_depth: at.water_depth(self.board),
                };
                self.prices.leaps.get(key, || self.leap(at, levels, target))
            }
            Hazard::Skid {
                modifier,
                heading,
                momentum,
            } => Harm::from_fall(fails(modifier), self.skid(slide(heading, momentum), target + modifier)),
            Hazard::Bog { modifier } => Harm {
                completion_chance: 1.0 - modifier.map_or(1.0, fails),
                ..Harm::NONE
            },
            Hazard::Wading => self.wading(at, prone, target),
            Hazard::ThinIce { breaks_on } => Harm::from_fall(chance_of_breaking(breaks_on), drop_to_floor()),
            Hazard::Crust { breaks_on } => {
                let breaks = chance_of_breaking(breaks_on);
                let needed = target + LIQUID_MAGMA_MODIFIER;
                let magma = self.magma(at, prone, needed);
                // A Mek that breaks through must also roll not to stick.
                let gets_out = magma.completion_chance * chance(needed);
                Harm {
                    completion_chance: 1.0 - breaks * (1.0 - gets_out),
                    ..Harm::NONE.followed_by(magma, breaks)
                }
            }
            Hazard::Magma => self.magma(at, prone, target),
            Hazard::Wall { building, modifier } => {
                let Some(walls) = self.board[building].building else {
                    return Harm::NONE;
                };
                let collapses = building == at.hex && walls.strength <= unit.tons().div_ceil(TONS_PER_BUILDING_DAMAGE);
                let debris = share_of_strength(walls.strength, if collapses { walls.height } else { 0 });
                let from_wall = self.front_damage_cost(share_of_strength(walls.strength, 1));
                Harm::from_terrain(fails(modifier) * from_wall + self.front_damage_cost(debris))
            }
            Hazard::Overload => Harm::from_fall(1.0, drop_to_floor()),
            Hazard::Strain { modifier, damage, .. } => Harm {
                legs: fails(modifier) * self.strain_cost(damage.into()),
                ..Harm::NONE
            },
        }
    }

    /// A Mek that fails to stand tries again for as long as it has the MP.
    fn standing_up(&self, at: Position, target: i16, mp_left: u8) -> Harm {
        let fails = chance_of_failing(target);
        let tries = u16::from(mp_left / MP_TO_STAND).max(1);
        let expected_falls: f32 = (1..=tries).map(|nth| integer_power(fails, nth)).sum();
        Harm {
            falls: expected_falls * self.fall(at, 0, target),
            completion_chance: 1.0 - integer_power(fails, tries),
            ..Harm::NONE
        }
    }

    fn wading(&self, at: Position, prone: bool, target: i16) -> Harm {
        let flooding = self.flooding(at, prone);
        let harm = Harm::from_terrain(flooding);
        let legs = self.unit.design.blueprint().legs();
        let loses_leg = !prone && legs.iter().any(|&leg| self.unit.is_open_to_water(leg));
        if !loses_leg {
            return harm;
        }
        // The price of a fall includes the flooding, which must not be counted twice.
        let fall = self.fall(at, 0, target + LEG_DESTROYED_MODIFIER) - flooding;
        harm.followed_by(Harm::from_fall(1.0, fall), 1.0)
    }

    /// The harm of a fall of `levels` into this place, after failing a roll of `needed`.
    pub fn fall(&self, at: Position, levels: i16, needed: i16) -> f32 {
        self.fall_after_damage(at, levels, needed, 0)
    }

    pub(super) fn fall_after_damage(&self, at: Position, levels: i16, needed: i16, prior_damage: u16) -> f32 {
        let depth = at.water_depth(self.board);
        let is_mek = self.unit.move_class.is_mek();
        let damage = self.damage_cost(DamageToPrice {
            damage: self.unit.fall_damage(levels, depth),
            any_side: true,
            under_water: is_mek && depth > 0,
            prior_damage,
        });
        if !is_mek {
            return damage;
        }
        // The roll to spare the pilot is harder by one for each level after the first.
        let pilot = PILOT_HIT * chance_of_failing(needed + (levels - 1).max(0));
        damage + self.flooding(at, true) + pilot
    }

    /// A leap has two rolls: one to spare the legs, and one to land upright.
    fn leap(&self, at: Position, levels: i16, target: i16) -> Harm {
        let legs = self.unit.design.blueprint().legs();
        let modifiers = leap_modifiers(levels);
        let hurt_chance = chance_of_failing(target + modifiers.legs);
        let fall_chance = chance_of_failing(target + modifiers.landing);
        let flood_chance = if at.water_depth(self.board) > 0 {
            chance(FLOODS_ON)
        } else {
            0.0
        };
        let leg_damage = levels as u16;

        let leg_cost = |&leg: &Location| {
            self.hit_on(leg, leg_damage) + self.critical_roll(leg) + flood_chance * location_loss(leg)
        };
        let fall_after = |damage| self.fall_after_damage(at, levels, target + modifiers.landing, damage);
        let fall = hurt_chance * fall_after(leg_damage) + (1.0 - hurt_chance) * fall_after(0);
        let landing = Harm {
            legs: hurt_chance * legs.iter().map(leg_cost).sum::<f32>(),
            ..Harm::from_fall(fall_chance, fall)
        };
        let no_criticals = integer_power(chance_of_failing(ONE_CRITICAL_ON), legs.len() as u16);
        let broken_chance = hurt_chance * (1.0 - no_criticals);
        landing.followed_by(
            self.broken_actuator_roll(at, broken_chance, target),
            landing.completion_chance,
        )
    }

    /// The roll that a Mek must make, with this chance, for actuators that have just been broken.
    fn broken_actuator_roll(&self, at: Position, broken_chance: f32, target: i16) -> Harm {
        let fall_chance = broken_chance * chance_of_failing(target + BROKEN_ACTUATORS_MODIFIER);
        Harm::from_fall(fall_chance, self.fall(at, 0, target + BROKEN_ACTUATORS_PILOT_MODIFIER))
    }

    /// The harm of using MASC or a supercharger that fails with this chance.
    fn booster_failure(&self, booster: Device, at: Position, fails: f32) -> Harm {
        let unit = self.unit;
        let target = unit.piloting_target(self.field, at);
        if !unit.move_class.is_mek() {
            return Harm::from_terrain(fails * MP_LOST * f32::from(unit.capabilities.walk / 2));
        }
        if booster == Device::Masc {
            let legs = Harm {
                legs: fails * CRITICAL_HIT * unit.design.blueprint().legs().len() as f32,
                ..Harm::NONE
            };
            return legs.followed_by(self.broken_actuator_roll(at, fails, target + 1), 1.0);
        }
        let cost = |hits: u8| {
            let is_fatal = unit.capabilities.engine_hits + hits >= Capabilities::FATAL_ENGINE_HITS;
            let loss = if is_fatal { UNIT_LOST } else { 0.0 };
            f32::from(hits) * CRITICAL_HIT + loss
        };
        let mean_cost: f32 = (ONE_CRITICAL_ON..=HIGHEST_ROLL)
            .map(|roll| chance_of_exactly(roll) * cost(supercharger_hits(roll)))
            .sum();
        Harm::from_terrain(fails * mean_cost)
    }

    fn skid(&self, slide: Slide, needed: i16) -> f32 {
        if !self.unit.move_class.is_mek() {
            return self.motive_roll_cost(None) + self.slide_end(slide);
        }
        let first_fall = self.fall(slide.at, 0, needed);
        let Some((hexes, (end, drop))) = (1..).zip(slide).last() else {
            return first_fall;
        };
        // Each hex of a skid deals half the damage of a fall.
        let scrape = hexes * self.unit.fall_damage(0, 0).div_ceil(2);
        let scraping = self.damage_cost(DamageToPrice {
            damage: scrape,
            any_side: false,
            under_water: end.water_depth(self.board) > 0,
            prior_damage: 0,
        });
        let last_fall = if drop > 0 { self.fall(end, drop, needed) } else { 0.0 };
        first_fall + scraping + self.on_arrival(end, true) + last_fall
    }

    /// Magma deals two dice of damage to each location that touches it.
    fn magma(&self, at: Position, prone: bool, target: i16) -> Harm {
        let touching = self.unit.touching_ground(prone);
        let burn = |&location: &Location| mean_over_rolls(|roll| self.hit_on(location, roll as u16));
        let burns = Harm::from_terrain(touching.iter().map(burn).sum());
        if prone {
            return burns;
        }
        let heavy_damage_chance = if touching.len() > 2 {
            FOUR_LEGS_HEAVY_DAMAGE_CHANCE
        } else {
            mean_over_rolls(|first_leg| chance(DAMAGE_FOR_A_PILOTING_ROLL as i16 - first_leg))
        };
        let needed = target + HEAVY_DAMAGE_MODIFIER;
        let fall = Harm::from_fall(
            heavy_damage_chance * chance_of_failing(needed),
            self.fall(at, 0, needed),
        );
        let no_critical = |&leg: &Location| {
            let armor = self.unit.condition.armor(leg, false).min(MAGMA_PROOF_ARMOR);
            1.0 - chance(armor as i16 + 1) * chance(ONE_CRITICAL_ON)
        };
        let broken_chance = 1.0 - touching.iter().map(no_critical).product::<f32>();
        burns.followed_by(fall, 1.0).followed_by(
            self.broken_actuator_roll(at, broken_chance, target),
            fall.completion_chance,
        )
    }
}
