//! The odds from the middle of a battle: of one that the player commands, and from each round of one that is over.

use std::convert::Infallible;
use std::ops::ControlFlow;

use super::forecast::take_in_order;
use super::live::Stage;
use super::{Chance, LiveBattle, Record};
use crate::battle::{BattleState, Combatant, Fate};
use crate::dice::Seed;

/// Totals for the player's side, over runs in which the commanders have every unit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PositionOdds {
    pub runs: u64,
    pub wins: u64,
    /// There is one for each entrant, once there is a run.
    pub risks: Vec<PilotRisk>,
}

/// In how many runs each thing befell one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PilotRisk {
    /// The machine was knocked out, or could not get away from a lost field.
    pub knocked_out: u64,
    /// The crew was killed, or left on a field that the enemy held.
    pub crew_lost: u64,
}

impl PositionOdds {
    pub fn chance(&self, times: u64) -> Chance {
        Chance { times, runs: self.runs }
    }

    pub fn chance_to_win(&self) -> Chance {
        self.chance(self.wins)
    }

    fn add(&mut self, end: &BattleState) {
        self.runs += 1;
        self.wins += u64::from(is_won(end));
        self.risks.resize(end.units().len(), PilotRisk::default());
        let holder = end.verdict().and_then(|verdict| verdict.field);
        for (risk, unit) in self.risks.iter_mut().zip(end.units()) {
            let is_field_lost = holder == Some(unit.side.enemy());
            let is_overrun = is_field_lost && unit.is_active() && unit.cannot_get_away(end.field());
            let is_knocked_out = is_overrun || unit.fate().is_some_and(Fate::is_loss);
            let is_killed = unit.crew.wounds >= Combatant::FATAL_WOUNDS;
            risk.knocked_out += u64::from(is_knocked_out);
            risk.crew_lost += u64::from(is_killed || is_knocked_out && is_field_lost);
        }
    }
}

fn is_won(end: &BattleState) -> bool {
    end.verdict().and_then(|verdict| verdict.winner) == Some(LiveBattle::SIDE)
}

impl LiveBattle {
    /// Adds runs to `odds` on all cores, up to `runs` of them. `watch` sees them after each, and may break the work off.
    /// Each run has the same dice in every position of the battle, so that two plans are compared on equal terms.
    pub fn forecast(
        &self,
        mut odds: PositionOdds,
        runs: u64,
        mut watch: impl FnMut(&PositionOdds) -> ControlFlow<()> + Send,
    ) {
        let seed = self.seed_of_forecast();
        let end_of_run = |run| Ok::<_, Infallible>(self.imagine_end(seed.branch(run)));
        let Ok(()) = take_in_order(odds.runs..runs, end_of_run, |end| {
            odds.add(&end);
            watch(&odds)
        });
    }
}

/// Blue's wins from the start of each round of a battle, out of the same number of runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OddsByRound {
    pub runs: u64,
    /// The first round comes first.
    wins: Vec<u64>,
}

impl OddsByRound {
    /// Gives each round with the chance from its start.
    pub fn chances(&self) -> impl Iterator<Item = (u8, Chance)> {
        let chances = self.wins.iter().map(|&times| Chance { times, runs: self.runs });
        (1..=u8::MAX).zip(chances)
    }
}

impl Record {
    /// Adds runs to `odds`, each of which fights once from the start of every round, knowing all that the record does.
    pub fn odds_by_round(
        &self,
        mut odds: OddsByRound,
        runs: u64,
        mut watch: impl FnMut(&OddsByRound) -> ControlFlow<()> + Send,
    ) {
        let rounds = self.final_state().round();
        let starts: Vec<_> = (1..=rounds).map(|round| self.events_before(round)).collect();
        odds.wins.resize(starts.len(), 0);

        // Each battle is a piece of work by itself, so that a long record does not hold up a cancellation.
        let rounds = u64::from(rounds);
        let battles = odds.runs * rounds..runs * rounds;
        let is_battle_won = |battle: u64| {
            let events = starts[(battle % rounds) as usize];
            let end = Stage::after(&self.setup, events, self.commanders, Seed(battle)).into_end();
            Ok::<_, Infallible>(is_won(&end))
        };
        let mut unfinished_run = Vec::new();
        let Ok(()) = take_in_order(battles, is_battle_won, |is_won| {
            unfinished_run.push(is_won);
            if unfinished_run.len() == starts.len() {
                for (wins, is_won) in odds.wins.iter_mut().zip(unfinished_run.drain(..)) {
                    *wins += u64::from(is_won);
                }
                odds.runs += 1;
            }
            watch(&odds)
        });
    }
}
