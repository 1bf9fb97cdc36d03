//! The expected harm of the referee's hazards, for one unit as it now is. Every planner prices ground with this.
//!
//! Harm is counted in points: one for each point of armour or structure, and the constants below for the rest.

mod damage;
mod vehicles;

use std::cell::RefCell;
use std::sync::LazyLock;

use crate::battle::tables::{Aspect, FLOODS_ON, Hit, STAGGERING_DAMAGE, hit_for_roll, normal_hit, supercharger_hits};
use crate::battle::{
    Combatant, Field, Hazard, Mover, Pose, Position, RollCause, Slide, Stride, chance_of_breaking, fall_damage,
    leap_modifiers, share_of_strength,
};
use crate::board::Board;
use crate::dice::{chance, chance_of_exactly};
use crate::unit::{Design, Device, Fitness, Location, UnitKind};

pub const CRITICAL_HIT: f32 = 10.0;
pub const PILOT_HIT: f32 = 10.0;
/// For a unit that is put out of action whole, and for each cruising MP that a vehicle loses.
pub const UNIT_LOST: f32 = 100.0;
pub const MP_LOST: f32 = 5.0;

/// For a location shot away or flooded.
pub fn loss_of(location: Location) -> f32 {
    if location.is_vital() { 100.0 } else { 30.0 }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Harm {
    /// From a leap's first roll: damage and critical hits to the legs.
    pub legs: f32,
    /// From falls and skids, pilot hits included.
    pub falls: f32,
    /// From walls, magma, flooding and collapses.
    pub terrain: f32,
    /// The chance of getting to the end of the move on its feet and free.
    pub through: f32,
}

impl Harm {
    pub const NONE: Self = Self {
        legs: 0.0,
        falls: 0.0,
        terrain: 0.0,
        through: 1.0,
    };

    pub fn points(self) -> f32 {
        self.legs + self.falls + self.terrain
    }

    /// This, and then `next` with the chance `met` of coming to it.
    fn and(self, next: Self, met: f32) -> Self {
        Self {
            legs: self.legs + met * next.legs,
            falls: self.falls + met * next.falls,
            terrain: self.terrain + met * next.terrain,
            through: self.through * next.through,
        }
    }

    fn from_loss(chance: f32) -> Self {
        Self {
            terrain: chance * UNIT_LOST,
            through: 1.0 - chance,
            ..Self::NONE
        }
    }

    fn from_terrain(terrain: f32) -> Self {
        Self { terrain, ..Self::NONE }
    }

    fn from_fall(chance: f32, points: f32) -> Self {
        Self {
            falls: chance * points,
            through: 1.0 - chance,
            ..Self::NONE
        }
    }
}

/// A whole power by repeated squaring. Unlike `f32::powi`, it rounds alike on every platform.
#[inline]
pub fn power_of(mut base: f32, mut exponent: u16) -> f32 {
    let mut power = 1.0;
    while exponent > 0 {
        if exponent % 2 == 1 {
            power *= base;
        }
        base *= base;
        exponent /= 2;
    }
    power
}

/// The chance that a hit from this side lands on each location.
pub fn hit_shares(design: &Design, aspect: Aspect) -> [f32; Location::MOST] {
    static OF_A_MEK: LazyLock<[[f32; Location::MOST]; 4]> =
        LazyLock::new(|| Aspect::ALL.map(|aspect| shares_of(|roll| Some(normal_hit(aspect, roll)))));
    if design.kind() == UnitKind::Mek {
        OF_A_MEK[aspect as usize]
    } else {
        shares_of(|roll| hit_for_roll(design, aspect, roll))
    }
}

fn shares_of(table: impl Fn(i16) -> Option<Hit>) -> [f32; Location::MOST] {
    let mut shares = [0.0; Location::MOST];
    for roll in 2..=12 {
        if let Some(hit) = table(roll) {
            shares[hit.location.index()] += chance_of_exactly(roll);
        }
    }
    shares
}

/// Prices hazards for one unit.
pub struct Appraiser<'a> {
    field: &'a Field,
    board: &'a Board,
    unit: &'a Combatant,
    has_closing_rolls: bool,
    prices: &'a Prices,
    #[cfg(test)]
    ignores_hazards: bool,
}

/// The dearer sums about one unit, which hold until it changes.
#[derive(Default)]
pub struct Prices {
    /// What one roll on the critical hit table costs a Mek in each location.
    pub critical_rolls: [f32; Location::MOST],
    batterings: Memo<Battering, f32>,
    /// By levels, piloting target and depth of water.
    leaps: Memo<[i16; 3], Harm>,
}

impl Prices {
    pub fn of(unit: &Combatant) -> Self {
        Self {
            critical_rolls: damage::critical_rolls(unit),
            ..Self::default()
        }
    }
}

/// Answers already worked out. There are only ever a few.
struct Memo<K, V>(RefCell<Vec<(K, V)>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: PartialEq, V: Copy> Memo<K, V> {
    fn get(&self, key: K, work_out: impl FnOnce() -> V) -> V {
        let known = self.0.borrow().iter().find(|known| known.0 == key).map(|known| known.1);
        known.unwrap_or_else(|| {
            let value = work_out();
            self.0.borrow_mut().push((key, value));
            value
        })
    }
}

/// Damage in groups on the normal table.
#[derive(Clone, Copy, PartialEq)]
struct Battering {
    damage: u16,
    /// A fall lands on any side; the rest strikes the front.
    any_side: bool,
    under_water: bool,
    /// The damage that each leg has just taken, or the rolls for motive damage that a vehicle has just made.
    worn_legs: u16,
}

impl<'a> Appraiser<'a> {
    pub fn new(field: &'a Field, unit: &'a Combatant, prices: &'a Prices) -> Self {
        Self {
            field,
            board: field.board(),
            unit,
            has_closing_rolls: unit.may_have_closing_hazards(),
            prices,
            #[cfg(test)]
            ignores_hazards: false,
        }
    }

    /// The control experiments price nothing, to show what pricing is for.
    #[cfg(test)]
    pub fn ignoring_hazards(self, ignores_hazards: bool) -> Self {
        Self {
            ignores_hazards,
            ..self
        }
    }

    /// The harm of a move so far, and then one more step or a jump.
    #[inline(always)]
    pub fn after_step(&self, before: Harm, mover: &Mover, from: &Stride, to: &Stride) -> Harm {
        #[cfg(test)]
        if self.ignores_hazards {
            return before;
        }
        if mover.may_have_hazards(from, to) {
            self.after_hazards(before, mover, from, to)
        } else {
            before
        }
    }

    #[inline(never)]
    fn after_hazards(&self, before: Harm, mover: &Mover, from: &Stride, to: &Stride) -> Harm {
        let (mut harm, mut arrives) = (before, before.through);
        mover.hazards(from, to, |hazard, at| {
            // A unit that falls as it enters a hex makes no more rolls to stay up, but still meets what is there.
            let met = if matches!(hazard, Hazard::Stumble { .. }) {
                harm.through
            } else {
                arrives
            };
            harm = harm.and(
                self.price(hazard, at, to.prone, mover.allowance().saturating_sub(from.mp)),
                met,
            );
            if at.hex != to.position.hex {
                arrives = harm.through;
            }
        });
        harm
    }

    /// The harm of a whole move, given that of its steps.
    #[inline]
    pub fn after_move(&self, steps: Harm, mover: &Mover, end: &Stride) -> Harm {
        #[cfg(test)]
        if self.ignores_hazards {
            return steps;
        }
        if end.hexes > 0 && !self.has_closing_rolls {
            return steps;
        }
        let closing = mover.closing_hazards(end, self.unit.walk()).into_iter();
        let harm = closing.fold(steps, |harm, hazard| {
            harm.and(self.price(hazard, end.position, false, 0), harm.through)
        });
        if end.hexes == 0 {
            harm.and(self.for_lingering(mover.pose(end)), 1.0)
        } else {
            harm
        }
    }

    /// The harm of not leaving its hex.
    pub fn for_lingering(&self, pose: Pose) -> Harm {
        #[cfg(test)]
        if self.ignores_hazards {
            return Harm::NONE;
        }
        let hazard = Hazard::for_lingering(self.board, pose);
        hazard.map_or(Harm::NONE, |hazard| self.price(hazard, pose.position, pose.prone, 0))
    }

    /// The harm of sliding or barging into this place. One that is down already makes no roll to stay up.
    pub fn on_arrival(&self, at: Position, prone: bool) -> f32 {
        let hazards =
            Hazard::on_arrival(self.board, self.unit, at).filter(|it| !(prone && matches!(it, Hazard::Stumble { .. })));
        hazards.map(|hazard| self.price(hazard, at, prone, 0).points()).sum()
    }

    /// The harm of wading here with the armour that the unit has.
    fn flooding(&self, at: Position, prone: bool) -> f32 {
        let wet = self.unit.submerged_locations(
            self.board,
            Pose {
                position: at,
                prone,
                ..Pose::default()
            },
        );
        let stalls = if wet.len() == Location::MOST && self.unit.breathes_air() {
            UNIT_LOST
        } else {
            0.0
        };
        stalls
            + wet
                .iter()
                .filter(|&&location| self.unit.is_open_to_water(location))
                .map(|&location| loss_of(location))
                .sum::<f32>()
    }

    fn price(&self, hazard: Hazard, at: Position, prone: bool, mp_left: u8) -> Harm {
        let (unit, hex) = (self.unit, &self.board[at.hex]);
        let target = unit.piloting_target(self.field, at);
        let fails = |modifier: i16| 1.0 - chance(target + modifier);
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
            Hazard::ThinIce { breaks_on } | Hazard::Crust { breaks_on } if !unit.going.is_mek() => {
                Harm::from_loss(chance_of_breaking(breaks_on))
            }
            Hazard::Overload if !unit.going.is_mek() && on_floor.wading(self.board) > 0 => {
                if unit.going.may_enter(hex, hex.level) && unit.going.resting_level(hex) == hex.level {
                    Harm::from_terrain(self.fall(at, at.level - hex.level, 0))
                } else {
                    Harm::from_loss(1.0)
                }
            }
            Hazard::Sideslip { heading, momentum } => self.sideslip(
                Slide {
                    board: self.board,
                    going: unit.going,
                    at,
                    heading,
                    momentum,
                },
                target,
            ),
            Hazard::Boost { device, needed } => self.breakdown(device, at, 1.0 - chance(needed)),
            Hazard::Stumble {
                cause: RollCause::StandingUp,
                ..
            } => {
                let tries = u16::from(mp_left / 2).max(1);
                let falls: f32 = (1..=tries).map(|nth| power_of(fails(0), nth)).sum();
                Harm {
                    falls: falls * self.fall(at, 0, target),
                    through: 1.0 - power_of(fails(0), tries),
                    ..Harm::NONE
                }
            }
            Hazard::Stumble { modifier, .. } => Harm::from_fall(fails(modifier), self.fall(at, 0, target + modifier)),
            Hazard::Leap { levels } => self.prices.leaps.get([levels, target, at.wading(self.board)], || {
                self.leap(at, levels, target)
            }),
            Hazard::Skid {
                modifier,
                heading,
                momentum,
            } => {
                let slide = Slide {
                    board: self.board,
                    going: unit.going,
                    at,
                    heading,
                    momentum,
                };
                Harm::from_fall(fails(modifier), self.skid(slide, target + modifier))
            }
            Hazard::Bog { modifier } => Harm {
                through: 1.0 - modifier.map_or(1.0, fails),
                ..Harm::NONE
            },
            Hazard::Wading => {
                let flooded = Harm::from_terrain(self.flooding(at, prone));
                let loses_leg = !prone
                    && unit
                        .design
                        .blueprint()
                        .legs()
                        .iter()
                        .any(|&leg| unit.is_open_to_water(leg));
                let fall = || self.fall(at, 0, target + 5) - self.flooding(at, false);
                if loses_leg {
                    flooded.and(Harm::from_fall(1.0, fall()), 1.0)
                } else {
                    flooded
                }
            }
            Hazard::ThinIce { breaks_on } => Harm::from_fall(chance_of_breaking(breaks_on), drop_to_floor()),
            Hazard::Crust { breaks_on } => {
                let breaks = chance_of_breaking(breaks_on);
                // Liquid magma is worse footing than its crust by 3, and calls for a roll not to stick.
                let magma = self.magma(at, prone, target + 3);
                Harm {
                    through: 1.0 - breaks * (1.0 - magma.through * chance(target + 3)),
                    ..Harm::NONE.and(magma, breaks)
                }
            }
            Hazard::Magma => self.magma(at, prone, target),
            Hazard::Wall { building, modifier } => {
                let Some(walls) = self.board[building].building else {
                    return Harm::NONE;
                };
                let brings_it_down = building == at.hex && walls.strength <= unit.tons().div_ceil(10);
                let debris = share_of_strength(walls.strength, if brings_it_down { walls.height } else { 0 });
                let bruise = self.batter(share_of_strength(walls.strength, 1));
                Harm::from_terrain(fails(modifier) * bruise + self.batter(debris))
            }
            Hazard::Overload => Harm::from_fall(1.0, drop_to_floor()),
        }
    }

    /// A fall of `levels` into this place, after failing a roll of `needed`.
    pub fn fall(&self, at: Position, levels: i16, needed: i16) -> f32 {
        self.fall_on_worn_legs(at, levels, needed, 0)
    }

    fn fall_on_worn_legs(&self, at: Position, levels: i16, needed: i16, worn_legs: u16) -> f32 {
        let depth = at.wading(self.board);
        let damage = fall_damage(self.unit.tons(), levels, depth);
        if !self.unit.going.is_mek() {
            return self.battering(Battering {
                damage,
                any_side: true,
                under_water: false,
                worn_legs,
            });
        }
        let pilot = PILOT_HIT * (1.0 - chance(needed + (levels - 1).max(0)));
        self.battering(Battering {
            damage,
            any_side: true,
            under_water: depth > 0,
            worn_legs,
        }) + self.flooding(at, true)
            + pilot
    }

    fn leap(&self, at: Position, levels: i16, target: i16) -> Harm {
        let legs = self.unit.design.blueprint().legs();
        let modifiers = leap_modifiers(levels);
        let hurt = 1.0 - chance(target + modifiers.legs);
        let falls = 1.0 - chance(target + modifiers.landing);
        let flooding = if at.wading(self.board) > 0 {
            chance(FLOODS_ON)
        } else {
            0.0
        };
        let jolt =
            |&leg: &Location| self.hit_on(leg, levels as u16) + self.critical_roll(leg) + flooding * loss_of(leg);
        let fall_after = |worn| self.fall_on_worn_legs(at, levels, target + modifiers.landing, worn);
        let landing = Harm::from_fall(falls, hurt * fall_after(levels as u16) + (1.0 - hurt) * fall_after(0));
        let broken = hurt * (1.0 - power_of(1.0 - chance(8), legs.len() as u16));
        Harm {
            legs: hurt * legs.iter().map(jolt).sum::<f32>(),
            ..landing
        }
        .and(self.buckling(at, broken, target), landing.through)
    }

    /// The roll that a Mek must make, with this chance, for actuators that have just been broken.
    fn buckling(&self, at: Position, broken: f32, target: i16) -> Harm {
        Harm::from_fall(broken * (1.0 - chance(target + 3)), self.fall(at, 0, target + 2))
    }

    /// MASC or a supercharger that fails with this chance.
    fn breakdown(&self, booster: Device, at: Position, fails: f32) -> Harm {
        let (unit, target) = (self.unit, self.unit.piloting_target(self.field, at));
        if !unit.going.is_mek() {
            return Harm::from_terrain(fails * MP_LOST * f32::from(unit.fitness.walk / 2));
        }
        if booster == Device::Masc {
            let legs = Harm {
                legs: fails * CRITICAL_HIT * unit.design.blueprint().legs().len() as f32,
                ..Harm::NONE
            };
            return legs.and(self.buckling(at, fails, target + 1), 1.0);
        }
        let cost = |hits: u8| {
            f32::from(hits) * CRITICAL_HIT
                + if unit.fitness.engine_hits + hits >= Fitness::FATAL_ENGINE_HITS {
                    UNIT_LOST
                } else {
                    0.0
                }
        };
        Harm::from_terrain(
            fails
                * (8..=12)
                    .map(|roll| chance_of_exactly(roll) * cost(supercharger_hits(roll)))
                    .sum::<f32>(),
        )
    }

    fn skid(&self, slide: Slide, needed: i16) -> f32 {
        if !self.unit.going.is_mek() {
            return self.jolt(None) + self.slide_end(slide);
        }
        let first_fall = self.fall(slide.at, 0, needed);
        let Some((hexes, (end, drop))) = (1..).zip(slide).last() else {
            return first_fall;
        };
        let scrape = hexes * fall_damage(self.unit.tons(), 0, 0).div_ceil(2);
        let scraping = self.battering(Battering {
            damage: scrape,
            any_side: false,
            under_water: end.wading(self.board) > 0,
            worn_legs: 0,
        });
        first_fall + scraping + self.on_arrival(end, true) + if drop > 0 { self.fall(end, drop, needed) } else { 0.0 }
    }

    fn magma(&self, at: Position, prone: bool, target: i16) -> Harm {
        let touching = self.unit.touching_ground(prone);
        let burn = |&part: &Location| {
            (2..=12)
                .map(|roll| chance_of_exactly(roll) * self.hit_on(part, roll as u16))
                .sum::<f32>()
        };
        let burns = Harm::from_terrain(touching.iter().map(burn).sum());
        if prone {
            return burns;
        }
        // Two legs seldom burn for enough to stagger a Mek, and four nearly always do.
        let first_two = (2..=12)
            .map(|roll| chance_of_exactly(roll) * chance(STAGGERING_DAMAGE as i16 - roll))
            .sum();
        let staggered: f32 = if touching.len() > 2 { 0.96 } else { first_two };
        let stagger = Harm::from_fall(staggered * (1.0 - chance(target + 1)), self.fall(at, 0, target + 1));
        let spared =
            |&leg: &Location| 1.0 - chance(self.unit.condition.armor(leg, false).min(20) as i16 + 1) * chance(8);
        let broken = 1.0 - touching.iter().map(spared).product::<f32>();
        burns
            .and(stagger, 1.0)
            .and(self.buckling(at, broken, target), stagger.through)
    }
}
