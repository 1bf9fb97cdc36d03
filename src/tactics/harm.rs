//! The expected harm of the referee's hazards, for one unit as it now is. Every planner prices ground with this.
//!
//! Harm is counted in points: one for each point of armour or structure, and the constants below for the rest.

mod damage;
mod hazards;
mod vehicles;

use std::cell::RefCell;
use std::sync::LazyLock;

use enum_map::EnumMap;

use crate::battle::tables::{AttackSide, Hit, hit_for_roll, normal_hit};
use crate::battle::{Combatant, Field, Hazard, MoveState, Mover, Pose, Position};
use crate::board::Board;
use crate::dice::{HIGHEST_ROLL, chance, chance_of_exactly};
use crate::unit::{Design, Location, UnitKind};

pub const CRITICAL_HIT: f32 = 10.0;
pub const PILOT_HIT: f32 = 10.0;
pub const UNIT_LOST: f32 = 100.0;
/// The harm of each cruising MP that a vehicle loses.
pub const MP_LOST: f32 = 5.0;

const VITAL_LOCATION_LOST: f32 = 100.0;
const OTHER_LOCATION_LOST: f32 = 30.0;

/// Every total that two dice can roll.
const ROLLS: std::ops::RangeInclusive<i16> = 2..=HIGHEST_ROLL;
/// The least rolls that give one and two hits on the Determining Critical Hits Table.
const ONE_CRITICAL_ON: i16 = 8;
const TWO_CRITICALS_ON: i16 = 10;
pub const MP_TO_STAND: u8 = 2;

/// The harm of a location that is destroyed or flooded.
pub fn location_loss(location: Location) -> f32 {
    if location.is_vital() {
        VITAL_LOCATION_LOST
    } else {
        OTHER_LOCATION_LOST
    }
}

#[inline]
pub fn chance_of_failing(needed: i16) -> f32 {
    1.0 - chance(needed)
}

/// The mean of `value` over a roll of two dice.
fn mean_over_rolls(value: impl Fn(i16) -> f32) -> f32 {
    ROLLS.map(|roll| chance_of_exactly(roll) * value(roll)).sum()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Harm {
    /// The damage and critical hits to the legs from a leap's first roll.
    pub legs: f32,
    /// The harm from falls and skids, pilot hits included.
    pub falls: f32,
    /// The harm from walls, magma, flooding and collapses.
    pub terrain: f32,
    /// The chance of getting to the end of the move on its feet and free.
    pub completion_chance: f32,
}

impl Harm {
    pub const NONE: Self = Self {
        legs: 0.0,
        falls: 0.0,
        terrain: 0.0,
        completion_chance: 1.0,
    };

    pub fn points(self) -> f32 {
        self.legs + self.falls + self.terrain
    }

    /// Whether it is about sure to cost a leg or the whole unit, which no haste or impatience makes worth it.
    #[inline(always)]
    pub fn is_ruinous(self) -> bool {
        self.terrain >= OTHER_LOCATION_LOST || self.points() >= UNIT_LOST
    }

    /// Adds the harm of `next`, which the unit comes to with the chance `met`.
    fn followed_by(self, next: Self, met: f32) -> Self {
        Self {
            legs: self.legs + met * next.legs,
            falls: self.falls + met * next.falls,
            terrain: self.terrain + met * next.terrain,
            completion_chance: self.completion_chance * next.completion_chance,
        }
    }

    fn from_loss(chance: f32) -> Self {
        Self {
            terrain: chance * UNIT_LOST,
            completion_chance: 1.0 - chance,
            ..Self::NONE
        }
    }

    fn from_terrain(terrain: f32) -> Self {
        Self { terrain, ..Self::NONE }
    }

    fn from_fall(chance: f32, points: f32) -> Self {
        Self {
            falls: chance * points,
            completion_chance: 1.0 - chance,
            ..Self::NONE
        }
    }
}

/// A whole power by repeated squaring. Unlike `f32::powi`, it rounds alike on every platform.
#[inline]
pub fn integer_power(mut base: f32, mut exponent: u16) -> f32 {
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
pub fn hit_shares(design: &Design, attack_side: AttackSide) -> [f32; Location::MAX_PER_UNIT] {
    static OF_A_MEK: LazyLock<EnumMap<AttackSide, [f32; Location::MAX_PER_UNIT]>> =
        LazyLock::new(|| EnumMap::from_fn(|attack_side| shares_of(|roll| Some(normal_hit(attack_side, roll)))));
    if design.kind() == UnitKind::Mek {
        OF_A_MEK[attack_side]
    } else {
        shares_of(|roll| hit_for_roll(design, attack_side, roll))
    }
}

fn shares_of(table: impl Fn(i16) -> Option<Hit>) -> [f32; Location::MAX_PER_UNIT] {
    let mut shares = [0.0; Location::MAX_PER_UNIT];
    for roll in ROLLS {
        if let Some(hit) = table(roll) {
            shares[hit.location.index()] += chance_of_exactly(roll);
        }
    }
    shares
}

/// Prices hazards for one unit.
pub struct HazardPricer<'a> {
    field: &'a Field,
    board: &'a Board,
    unit: &'a Combatant,
    has_closing_rolls: bool,
    prices: &'a PriceCache,
    #[cfg(any(test, feature = "dev"))]
    ignores_hazards: bool,
}

/// The slower calculations about one unit, which hold until it changes.
#[derive(Default)]
pub struct PriceCache {
    /// What one roll on the critical hit table costs a Mek in each location.
    pub critical_rolls: [f32; Location::MAX_PER_UNIT],
    grouped_damage: SmallCache<DamageToPrice, f32>,
    leaps: SmallCache<LeapKey, Harm>,
}

#[derive(PartialEq)]
struct LeapKey {
    levels: i16,
    piloting_target: i16,
    water_depth: i16,
}

impl PriceCache {
    pub fn of(unit: &Combatant) -> Self {
        Self {
            critical_rolls: damage::critical_rolls(unit),
            ..Self::default()
        }
    }
}

/// Answers that are already worked out. There are only ever a few, so a list is quicker than a map.
struct SmallCache<K, V>(RefCell<Vec<(K, V)>>);

impl<K, V> Default for SmallCache<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: PartialEq, V: Copy> SmallCache<K, V> {
    fn get(&self, key: K, work_out: impl FnOnce() -> V) -> V {
        if let Some((_, value)) = self.0.borrow().iter().find(|(known, _)| *known == key) {
            return *value;
        }
        let value = work_out();
        self.0.borrow_mut().push((key, value));
        value
    }
}

/// Damage in groups on the normal table.
#[derive(Clone, Copy, PartialEq)]
struct DamageToPrice {
    damage: u16,
    /// A fall lands on any side; the rest strikes the front.
    any_side: bool,
    under_water: bool,
    /// For a Mek this is the damage that each leg has just taken. For a vehicle it is the rolls for motive damage that
    /// it has just made.
    prior_damage: u16,
}

impl<'a> HazardPricer<'a> {
    pub fn new(field: &'a Field, unit: &'a Combatant, prices: &'a PriceCache) -> Self {
        Self {
            field,
            board: field.board(),
            unit,
            has_closing_rolls: unit.may_have_closing_hazards(),
            prices,
            #[cfg(any(test, feature = "dev"))]
            ignores_hazards: false,
        }
    }

    /// The control experiments price no hazard, to show what pricing is for.
    #[cfg(any(test, feature = "dev"))]
    pub fn ignoring_hazards(self, ignores_hazards: bool) -> Self {
        Self {
            ignores_hazards,
            ..self
        }
    }

    /// The harm of a move so far, and then one more step or a jump.
    #[inline(always)]
    pub fn after_step(&self, before: Harm, mover: &Mover, from: &MoveState, to: &MoveState) -> Harm {
        #[cfg(any(test, feature = "dev"))]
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
    fn after_hazards(&self, before: Harm, mover: &Mover, from: &MoveState, to: &MoveState) -> Harm {
        let mut harm = before;
        let mut arrives = before.completion_chance;
        mover.hazards(from, to, |hazard, at| {
            // A unit that falls as it enters a hex makes no more rolls to stay up, but still meets what is there.
            let met = if matches!(hazard, Hazard::PilotingRoll { .. }) {
                harm.completion_chance
            } else {
                arrives
            };
            let mp_left = mover.mp_available().saturating_sub(from.mp);
            harm = harm.followed_by(self.price(hazard, at, to.prone, mp_left), met);
            if at.hex != to.position.hex {
                arrives = harm.completion_chance;
            }
        });
        harm
    }

    /// The harm of a whole move, given that of its steps.
    #[inline]
    pub fn after_move(&self, steps: Harm, mover: &Mover, end: &MoveState) -> Harm {
        #[cfg(any(test, feature = "dev"))]
        if self.ignores_hazards {
            return steps;
        }
        if end.hexes > 0 && !self.has_closing_rolls {
            return steps;
        }
        let mut harm = steps;
        for hazard in mover.end_of_move_hazards(end, self.unit.walk()) {
            harm = harm.followed_by(self.price(hazard, end.position, false, 0), harm.completion_chance);
        }
        if end.hexes == 0 {
            harm.followed_by(self.for_staying(mover.pose(end)), 1.0)
        } else {
            harm
        }
    }

    /// The harm of not leaving its hex.
    pub fn for_staying(&self, pose: Pose) -> Harm {
        #[cfg(any(test, feature = "dev"))]
        if self.ignores_hazards {
            return Harm::NONE;
        }
        let hazard = Hazard::for_staying(self.board, pose);
        hazard.map_or(Harm::NONE, |hazard| self.price(hazard, pose.position, pose.prone, 0))
    }

    /// The harm of sliding or charging into this place. A unit that is prone already makes no roll to stay up.
    pub fn on_arrival(&self, at: Position, prone: bool) -> f32 {
        let hazards = Hazard::on_arrival(self.board, self.unit, at)
            .filter(|hazard| !(prone && matches!(hazard, Hazard::PilotingRoll { .. })));
        hazards.map(|hazard| self.price(hazard, at, prone, 0).points()).sum()
    }
}
