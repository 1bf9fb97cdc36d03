//! Hits against the hits that the numbers needed would give on average.

use std::f64::consts::SQRT_2;
use std::iter::Sum;

use super::{StepAction, Timeline, UnitState};
use crate::battle::{Event, Side, UnitId};
use crate::dice::{Roll, chance};
use crate::resolve::Record;
use crate::unit::UnitKind;

/// Dice that are at least this rare have favoured a side.
const ONE_SIDED: f64 = 0.1;
/// The share of its armour and structure.
const ALL_BUT_WHOLE: f32 = 0.85;

/// How a number of attack rolls went.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HitTally {
    pub attacks: u32,
    pub hits: u32,
    pub expected: f64,
    variance: f64,
}

impl HitTally {
    fn of(roll: Roll) -> Self {
        let chance = f64::from(chance(roll.needed));
        Self {
            attacks: 1,
            hits: roll.passed().into(),
            expected: chance,
            variance: chance * (1.0 - chance),
        }
    }

    /// Hits beyond those expected.
    pub fn surplus(self) -> f64 {
        f64::from(self.hits) - self.expected
    }
}

impl Sum for HitTally {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |sum, it| Self {
            attacks: sum.attacks + it.attacks,
            hits: sum.hits + it.hits,
            expected: sum.expected + it.expected,
            variance: sum.variance + it.variance,
        })
    }
}

pub struct Luck {
    /// One for each entrant.
    pub units: Vec<HitTally>,
    pub sides: [HitTally; 2],
}

impl Luck {
    pub fn of(record: &Record) -> Self {
        let rolls: Vec<_> = record
            .events
            .iter()
            .filter_map(|event| record.attack_roll(event))
            .collect();
        let by = |index| {
            rolls
                .iter()
                .filter(|(unit, _)| unit.index() == index)
                .map(|it| HitTally::of(it.1))
                .sum()
        };
        let units: Vec<HitTally> = (0..record.setup.entrants.len()).map(by).collect();
        let of = |side| {
            record
                .setup
                .entrants
                .iter()
                .zip(&units)
                .filter(|it| it.0.side == side)
                .map(|it| *it.1)
                .sum()
        };
        Self {
            sides: Side::BOTH.map(of),
            units,
        }
    }

    /// The side that had much the better of the dice, and the share of battles in which it would have as much.
    pub fn favoured(&self) -> Option<(Side, f64)> {
        let [blue, red] = self.sides;
        let (lead, spread) = (blue.surplus() - red.surplus(), (blue.variance + red.variance).sqrt());
        let rarity = libm::erfc(lead.abs() / spread / SQRT_2) / 2.0;
        (spread > 0.0 && rarity <= ONE_SIDED).then_some((if lead > 0.0 { Side::Blue } else { Side::Red }, rarity))
    }
}

impl Timeline {
    /// The Meks that went from all but whole to wrecked at one stroke, as by a hit on the head or the ammunition.
    pub fn freak_losses(&self, record: &Record) -> Vec<&UnitState> {
        let is_mek = |unit: &UnitState| record.setup.entrants[unit.id.index()].design.kind() == UnitKind::Mek;
        let is_struck = |step: usize| matches!(self.steps()[step].act, StepAction::Attack(_));
        let losses = self
            .units(self.last_step())
            .filter(|unit| unit.is_wreck() && is_mek(unit))
            .filter_map(|unit| {
                let step = (1..=self.last_step()).find(|&step| self.unit(unit.id, step).is_wreck())?;
                Some(self.unit(unit.id, step - 1)).filter(|before| is_struck(step) && before.health >= ALL_BUT_WHOLE)
            });
        losses.collect()
    }
}

impl Record {
    /// Who rolled to hit in this event, and how. A roll that jams the gun misses, whatever was needed.
    pub fn attack_roll(&self, event: &Event) -> Option<(UnitId, Roll)> {
        match *event {
            Event::Fired {
                unit,
                shot,
                ref needed,
                rolled,
                ..
            } => {
                let (_, attack) = shot.weapon(&self.setup.entrants[unit.index()].design)?;
                let least = if attack.jams_on > 0 {
                    attack.jams_on + 1
                } else {
                    i16::MIN
                };
                Some((
                    unit,
                    Roll {
                        needed: needed.total().max(least),
                        rolled,
                    },
                ))
            }
            Event::Struck {
                unit,
                ref needed,
                rolled,
                ..
            } => Some((
                unit,
                Roll {
                    needed: needed.total(),
                    rolled,
                },
            )),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;
    use crate::resolve::tests::random_record;

    /// So many rolls for a 7, of which so many hit.
    fn at_seven(attacks: usize, hits: usize) -> HitTally {
        (0..attacks)
            .map(|nth| {
                HitTally::of(Roll {
                    needed: 7,
                    rolled: if nth < hits { 7 } else { 6 },
                })
            })
            .sum()
    }

    #[test]
    fn two_dice_reach_seven_21_times_in_36() {
        let shooting = at_seven(36, 25);
        assert!((shooting.expected - 21.0).abs() < 1e-4 && (shooting.surplus() - 4.0).abs() < 1e-4);
    }

    /// 72 such rolls have a standard deviation of 4.18 hits. A lead of 5 is 1.20 of those, and one of 8 is 1.91.
    #[test]
    fn the_dice_favour_a_side_only_beyond_one_battle_in_ten() {
        let favoured = |sides| {
            Luck {
                units: Vec::new(),
                sides,
            }
            .favoured()
        };
        assert_eq!(favoured([at_seven(36, 24), at_seven(36, 19)]), None);
        let (side, rarity) = favoured([at_seven(36, 17), at_seven(36, 25)]).unwrap();
        assert!(side == Side::Red && (rarity - 0.028).abs() < 0.001, "{rarity}");
        assert_eq!(favoured([HitTally::default(); 2]), None);
    }

    #[test]
    fn over_many_battles_hits_agree_with_expected_hits() {
        let battles: Vec<_> = (0..60)
            .into_par_iter()
            .map(|seed| Luck::of(&random_record(seed)))
            .collect();
        let all: HitTally = battles.iter().flat_map(|luck| luck.sides).sum();
        assert!(
            all.attacks > 3_000 && all.surplus().abs() < 3.5 * all.variance.sqrt(),
            "{all:?}"
        );
        // One battle in five is one-sided, one way or the other.
        let one_sided = battles.iter().filter(|luck| luck.favoured().is_some()).count();
        assert!((3..=22).contains(&one_sided), "{one_sided}");
    }
}
