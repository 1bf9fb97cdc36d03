//! Totals over many battles. They are whole numbers, so the order in which threads add them makes no difference.

use std::iter::Sum;
use std::ops::Add;

use super::Chance;
use crate::battle::{BattleState, Combatant, Fate, Side, VictoryReason};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Odds {
    pub runs: u64,
    pub draws: u64,
    /// The draws that reached the round limit.
    pub round_limit: u64,
    pub rounds: u64,
    pub runs_with_fire: u64,
    pub first_fire_rounds: u64,
    pub sides: [SideOdds; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SideOdds {
    pub wins: u64,
    pub units_lost: u64,
    pub leaps: u64,
    pub leaps_before_fire: u64,
    pub falls: u64,
    pub self_damage: u64,
    pub self_damage_before_fire: u64,
}

impl Odds {
    /// The totals of one finished battle.
    pub fn of(battle: &BattleState) -> Self {
        let winner = battle.verdict().and_then(|verdict| verdict.winner);
        let odds_of_side = |side: Side| {
            let total = |figure: fn(&Combatant) -> u32| {
                battle
                    .units()
                    .iter()
                    .filter(|unit| unit.side == side)
                    .map(|unit| u64::from(figure(unit)))
                    .sum()
            };
            SideOdds {
                wins: (winner == Some(side)).into(),
                units_lost: total(|unit| unit.fate().is_some_and(Fate::is_loss).into()),
                leaps: total(|unit| unit.tally.leaps.into()),
                leaps_before_fire: total(|unit| unit.tally.leaps_before_fire.into()),
                falls: total(|unit| unit.tally.falls.into()),
                self_damage: total(|unit| unit.tally.self_damage),
                self_damage_before_fire: total(|unit| unit.tally.self_damage_before_fire),
            }
        };
        Self {
            runs: 1,
            draws: winner.is_none().into(),
            round_limit: battle
                .verdict()
                .is_some_and(|verdict| verdict.reason == VictoryReason::RoundLimit)
                .into(),
            rounds: battle.round().into(),
            runs_with_fire: battle.first_fire_round().is_some().into(),
            first_fire_rounds: battle.first_fire_round().unwrap_or(0).into(),
            sides: Side::BOTH.map(odds_of_side),
        }
    }

    /// Whether the chances of a win for each side, and of a draw, are all known well enough to stop.
    pub fn is_settled(&self) -> bool {
        let [blue, red] = self.sides;
        let runs = self.runs;
        [blue.wins, self.draws, red.wins]
            .into_iter()
            .all(|times| Chance { times, runs }.is_narrow())
    }

    /// Divides one of the totals by the number of battles.
    pub fn mean(&self, total: u64) -> f64 {
        total as f64 / self.runs.max(1) as f64
    }

    /// Only the battles in which someone fired count.
    pub fn mean_first_fire_round(&self) -> f64 {
        self.first_fire_rounds as f64 / self.runs_with_fire.max(1) as f64
    }
}

impl Add for SideOdds {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            units_lost: self.units_lost + other.units_lost,
            leaps: self.leaps + other.leaps,
            leaps_before_fire: self.leaps_before_fire + other.leaps_before_fire,
            falls: self.falls + other.falls,
            self_damage: self.self_damage + other.self_damage,
            self_damage_before_fire: self.self_damage_before_fire + other.self_damage_before_fire,
        }
    }
}

impl Add for Odds {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            runs: self.runs + other.runs,
            draws: self.draws + other.draws,
            round_limit: self.round_limit + other.round_limit,
            rounds: self.rounds + other.rounds,
            runs_with_fire: self.runs_with_fire + other.runs_with_fire,
            first_fire_rounds: self.first_fire_rounds + other.first_fire_rounds,
            sides: [self.sides[0] + other.sides[0], self.sides[1] + other.sides[1]],
        }
    }
}

impl Sum for Odds {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), Add::add)
    }
}
