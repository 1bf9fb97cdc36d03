//! A unit's expected damage, tabulated by arc, range and target number.

use crate::battle::{Combatant, Posture, TOO_NEAR_FOR_A_BARRAGE, aim};
use crate::board::Bearing;
use crate::dice::{HIGHEST_ROLL, chance};
use crate::unit::{Attack, Effect, Gun};

/// Target numbers before the weapon's own terms, from 0. A pulse laser can still hit from 14.
const NUMBERS: usize = 16;

/// What the guns of one arc do at one range, for each target number.
#[derive(Clone, Copy, Default)]
struct Row {
    damage: [f32; NUMBERS],
    heat: [f32; NUMBERS],
}

#[derive(Default)]
pub struct Firepower {
    /// The arc that serves each bearing, upright and then prone.
    arcs: [[u8; Bearing::COUNT]; 2],
    /// For each arc, a row for each distance up to the range.
    rows: Vec<Row>,
    range: i16,
}

impl Firepower {
    pub fn of(unit: &Combatant) -> Self {
        let reach = |gun: &Gun| gun.attacks.iter().map(|attack| attack.ranges.long).max().unwrap_or(0);
        let mut table =
            Self { range: unit.usable_guns().map(|(_, gun)| reach(gun)).max().unwrap_or(0), ..Self::default() };
        let mut batteries = Vec::new();
        for (prone, bearing) in [false, true].into_iter().flat_map(|prone| Bearing::all().map(move |it| (prone, it))) {
            let battery = best_battery(unit, prone, bearing);
            let arc = batteries.iter().position(|&known| known == battery).unwrap_or_else(|| {
                batteries.push(battery);
                batteries.len() - 1
            });
            table.arcs[usize::from(prone)][bearing.index()] = arc as u8;
        }
        for battery in batteries {
            table.rows.extend((0..=table.range).map(|distance| Row::of(unit, battery, distance)));
        }
        table
    }

    /// The farthest that any gun reaches.
    pub fn range(&self) -> i16 {
        self.range
    }

    /// The damage to expect on this bearing from the unit's facing, within this much heat.
    /// `number` is the target number before the weapons' own terms.
    #[inline]
    pub fn expected(&self, (prone, bearing): (bool, Bearing), distance: i16, number: i16, heat_budget: f32) -> f32 {
        if distance > self.range {
            return 0.0;
        }
        let arc = usize::from(self.arcs[usize::from(prone)][bearing.index()]);
        let row = &self.rows[arc * (self.range as usize + 1) + distance as usize];
        let column = (number.max(0) as usize).min(NUMBERS - 1);
        let (damage, heat) = (row.damage[column], row.heat[column]);
        if heat <= heat_budget {
            return damage;
        }
        // The guns that do most for their heat fire first, so a share of the heat gives more than that share.
        let share = (heat_budget / heat).max(0.0);
        damage * share * (1.4 - 0.4 * share)
    }

    /// The same for an upright unit that faces its target.
    pub fn ahead(&self, distance: i16, number: i16, heat_budget: f32) -> f32 {
        self.expected((false, Bearing::AHEAD), distance, number, heat_budget)
    }

    /// If every gun in range hit.
    pub fn most(&self, distance: i16) -> f32 {
        self.ahead(distance, 0, f32::MAX)
    }
}

/// A bit for each gun that bears, in the posture that brings most damage to bear.
fn best_battery(unit: &Combatant, prone: bool, bearing: Bearing) -> u64 {
    let batteries = Posture::open_to(unit, prone).iter().map(|posture| {
        let bearing = unit.usable_guns().filter(|(_, gun)| posture.bears(unit, gun, bearing));
        bearing.fold((0, 0.0), |(bits, damage), (id, gun)| {
            (bits | 1 << id.index(), damage + gun.attacks[0].mean_damage(1, 0) + 0.1)
        })
    });
    batteries.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(bits, _)| bits)
}

impl Row {
    fn of(unit: &Combatant, battery: u64, distance: i16) -> Self {
        let mut row = Self::default();
        for (_, gun) in unit.design.guns().filter(|(id, _)| battery >> id.index() & 1 == 1) {
            let is_usual = |attack: &&Attack| match attack.effect {
                Effect::Torpedo | Effect::Homing => false,
                Effect::Barrage => distance > TOO_NEAR_FOR_A_BARRAGE,
                _ => true,
            };
            let loaded = gun.attacks.iter().filter(is_usual).filter(|attack| attack.is_loaded(&unit.condition));
            let in_range = loaded.filter_map(|attack| {
                let modifier = aim::sum(aim::weapon_terms(unit, gun, attack, attack.ranges, (distance, distance))?);
                let plasma =
                    if let Effect::Plasma { heat_dice, .. } = attack.effect { 3.0 * f32::from(heat_dice) } else { 0.0 };
                Some((
                    attack,
                    modifier,
                    plasma + attack.mean_damage(unit.copies_of(gun), attack.ranges.bracket(distance)?),
                ))
            });
            let typical = |&(_, modifier, damage): &(&Attack, i16, f32)| damage * chance(6 + modifier);
            let Some((attack, modifier, damage)) = in_range.max_by(|a, b| typical(a).total_cmp(&typical(b))) else {
                continue;
            };
            for (column, needed) in (modifier..=HIGHEST_ROLL).take(NUMBERS).enumerate() {
                row.damage[column] += damage * chance(needed);
                row.heat[column] += f32::from(attack.heat) * if attack.streak { chance(needed) } else { 1.0 };
            }
        }
        row
    }
}
