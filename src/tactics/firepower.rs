//! A unit's expected damage, tabulated by arc, range and target number.

use crate::battle::{Combatant, Posture, TOO_NEAR_FOR_A_BARRAGE, aim};
use crate::board::{Bearing, Facing};
use crate::dice::{HIGHEST_ROLL, chance};
use crate::unit::{Attack, Effect, Gun};

/// Target numbers before the weapon's own terms, from 0. A pulse laser can still hit from 14.
const NUMBERS: usize = 16;
/// The damage that a die of a plasma weapon's heat counts as, whatever the target. The choice of fire knows its
/// target, and starts from the die's full mean.
const DAMAGE_FOR_A_DIE_OF_PLASMA: f32 = 3.0;

/// A bearing from a unit's facing, or whichever would suit it best: an index for tables by bearing.
#[derive(Clone, Copy, PartialEq)]
pub struct Angle(u8);

impl Angle {
    pub const COUNT: usize = Bearing::COUNT + 1;
    pub const AHEAD: Self = Self(0);
    pub const BEST: Self = Self(Bearing::COUNT as u8);

    #[inline(always)]
    pub fn of(bearing: Bearing, facing: Facing) -> Self {
        Self(bearing.seen_from(facing).index() as u8)
    }

    /// An entry for each bearing, and the best of those.
    pub fn table<T: Copy>(entry: impl Fn(Bearing) -> T, better: impl Fn(T, T) -> T) -> ByAngle<T> {
        let mut table = [entry(Bearing::AHEAD); 32];
        for bearing in Bearing::all() {
            table[bearing.index()] = entry(bearing);
            table[Bearing::COUNT] = better(table[Bearing::COUNT], table[bearing.index()]);
        }
        ByAngle(table)
    }
}

/// Padded to a power of two, so that looking an entry up takes no check.
#[derive(Clone, Copy, Default)]
pub struct ByAngle<T>([T; Angle::COUNT.next_power_of_two()]);

impl<T: Copy> ByAngle<T> {
    #[inline(always)]
    pub fn at(&self, angle: Angle) -> T {
        self.0[usize::from(angle.0) % self.0.len()]
    }
}

/// What some guns do at one range, for each target number.
#[derive(Clone, Copy, Default)]
struct Row {
    damage: [f32; NUMBERS],
    heat: [f32; NUMBERS],
}

#[derive(Default)]
pub struct Firepower {
    /// The first row of the arc that serves each angle, upright and then prone.
    arcs: [ByAngle<u16>; 2],
    /// For each arc, a row for each distance up to the range. The first arc has the best of all the others.
    rows: Vec<Row>,
    range: i16,
}

impl Firepower {
    pub fn of(unit: &Combatant) -> Self {
        let reach = |gun: &Gun| gun.attacks.iter().map(|attack| attack.ranges.long).max().unwrap_or(0);
        let range = unit.usable_guns().map(|(_, gun)| reach(gun)).max().unwrap_or(0);
        let length = range as usize + 1;
        let mut batteries = Vec::new();
        let arcs = [false, true].map(|prone| {
            let mut arcs = ByAngle::default();
            for (arc, battery) in arcs
                .0
                .iter_mut()
                .zip(best_batteries(unit, prone && unit.going.is_mek()))
            {
                let known = batteries.iter().position(|&known| known == battery);
                *arc = (length * (1 + known.unwrap_or(batteries.len()))) as u16;
                batteries.extend(known.is_none().then_some(battery));
            }
            arcs
        });
        let mut rows = vec![Row::default(); length * (1 + batteries.len())];
        for (id, gun) in unit.usable_guns() {
            let mut last = None;
            for distance in 0..=reach(gun) {
                let Some(shot) = Shot::best(unit, gun, distance) else {
                    continue;
                };
                let (_, row) = *last.insert(
                    last.filter(|&(known, _)| known == shot)
                        .unwrap_or_else(|| (shot, shot.row())),
                );
                for (arc, _) in (1..).zip(&batteries).filter(|(_, battery)| *battery & id.bit() != 0) {
                    rows[arc * length + distance as usize].merge(&row, |sum, more| sum + more);
                }
            }
        }
        let (best, others) = rows.split_at_mut(length);
        for (distance, row) in others.chunks(length).flat_map(|arc| arc.iter().enumerate()) {
            best[distance].take_the_better(row);
        }
        Self { arcs, rows, range }
    }

    /// The farthest that any gun reaches.
    pub fn range(&self) -> i16 {
        self.range
    }

    /// The damage to expect at this angle, within this much heat. At the best angle it is no less than at any other.
    /// `number` is the target number before the weapons' own terms.
    #[inline(always)]
    pub fn expected(&self, (prone, angle): (bool, Angle), distance: i16, number: i16, heat_budget: f32) -> f32 {
        if distance > self.range {
            return 0.0;
        }
        let row = &self.rows[usize::from(self.arcs[usize::from(prone)].at(angle)) + distance as usize];
        let column = (number.max(0) as usize).min(NUMBERS - 1);
        let (damage, heat) = (row.damage[column], row.heat[column]);
        if heat <= heat_budget {
            return damage;
        }
        // The guns that do most for their heat fire first, so a share of the heat gives more than that share.
        let share = (heat_budget / heat).max(0.0);
        if angle == Angle::BEST {
            self.best_of_arcs(distance, column, heat_budget)
        } else {
            damage * share * (1.4 - 0.4 * share)
        }
    }

    fn best_of_arcs(&self, distance: i16, column: usize, heat_budget: f32) -> f32 {
        let length = self.range as usize + 1;
        let rows = self.rows[length + distance as usize..].iter().step_by(length);
        rows.fold(0.0, |best, row| {
            let share = if row.heat[column] <= heat_budget {
                1.0
            } else {
                (heat_budget / row.heat[column]).max(0.0)
            };
            f32::max(best, row.damage[column] * share * (1.4 - 0.4 * share))
        })
    }

    /// The same for an upright unit that faces its target.
    #[inline(always)]
    pub fn ahead(&self, distance: i16, number: i16, heat_budget: f32) -> f32 {
        self.expected((false, Angle::AHEAD), distance, number, heat_budget)
    }

    /// If every gun in range hit.
    pub fn most(&self, distance: i16) -> f32 {
        self.ahead(distance, 0, f32::MAX)
    }
}

/// For each bearing, a bit for each gun that bears in the posture that brings most damage to bear.
fn best_batteries(unit: &Combatant, prone: bool) -> [u64; Bearing::COUNT] {
    // Guns in one mount bear alike, and a Mek has few mounts.
    let mut mounts: Vec<(&Gun, u64, f32)> = Vec::new();
    for (id, gun) in unit.usable_guns() {
        let weight = gun.attacks[0].mean_damage(1, 0) + 0.1;
        match mounts
            .iter_mut()
            .find(|(other, ..)| (other.location, other.rear) == (gun.location, gun.rear))
        {
            Some((_, bits, damage)) => (*bits, *damage) = (*bits | id.bit(), *damage + weight),
            None => mounts.push((gun, id.bit(), weight)),
        }
    }
    let mut best = [(0, 0.0); Bearing::COUNT];
    for posture in Posture::open_to(unit, prone) {
        let mut bearing_now = [(0, 0.0); Bearing::COUNT];
        for &(gun, bits, damage) in &mounts {
            let arc = posture.arc(unit, gun);
            for (_, sum) in Bearing::all()
                .zip(&mut bearing_now)
                .filter(|(bearing, _)| arc.contains(*bearing))
            {
                *sum = (sum.0 | bits, sum.1 + damage);
            }
        }
        best.iter_mut()
            .zip(bearing_now)
            .filter(|(best, now)| now.1 >= best.1)
            .for_each(|(best, now)| *best = now);
    }
    best.map(|(bits, _)| bits)
}

/// One gun's usual attack at one distance.
#[derive(Clone, Copy, PartialEq)]
struct Shot {
    modifier: i16,
    damage: f32,
    heat: u8,
    streak: bool,
}

impl Shot {
    fn best(unit: &Combatant, gun: &Gun, distance: i16) -> Option<Self> {
        let is_usual = |attack: &&Attack| match attack.effect {
            Effect::Torpedo | Effect::Homing => false,
            Effect::Barrage => distance > TOO_NEAR_FOR_A_BARRAGE,
            _ => true,
        };
        // A gun with one attack would not be usable if that were not loaded.
        let loaded = gun
            .attacks
            .iter()
            .filter(is_usual)
            .filter(|it| gun.attacks.len() == 1 || it.is_loaded(&unit.condition));
        let in_range = loaded.filter_map(|attack| {
            let modifier = aim::weapon_terms(unit, gun, attack, attack.ranges, distance, distance)?.total();
            let plasma = if let Effect::Plasma { heat_dice, .. } = attack.effect {
                DAMAGE_FOR_A_DIE_OF_PLASMA * f32::from(heat_dice)
            } else {
                0.0
            };
            let damage = plasma + attack.mean_damage(unit.copies_of(gun), attack.ranges.bracket(distance)?);
            Some(Self {
                modifier,
                damage,
                heat: attack.heat,
                streak: attack.streak,
            })
        });
        let typical = |shot: &Self| shot.damage * chance(6 + shot.modifier);
        in_range.max_by(|a, b| typical(a).total_cmp(&typical(b)))
    }

    fn row(self) -> Row {
        let mut row = Row::default();
        for (column, needed) in (self.modifier..=HIGHEST_ROLL).take(NUMBERS).enumerate() {
            row.damage[column] = self.damage * chance(needed);
            row.heat[column] = f32::from(self.heat) * if self.streak { chance(needed) } else { 1.0 };
        }
        row
    }
}

impl Row {
    fn merge(&mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) {
        for column in 0..NUMBERS {
            self.damage[column] = combine(self.damage[column], other.damage[column]);
            self.heat[column] = combine(self.heat[column], other.heat[column]);
        }
    }

    /// The most damage, and the most heat: within that, no arc has to hold back a gun.
    fn take_the_better(&mut self, other: &Self) {
        self.merge(other, |own, other| if other > own { other } else { own });
    }
}
