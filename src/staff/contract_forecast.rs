//! The contract forecast: the staff plays one offer to its end, many times over, on copies of the campaign.
//!
//! A subcontract is judged by what it adds. Each play serves out the work in hand twice, with it and without it, and
//! gives the difference.

use std::ops::{ControlFlow, Range};

use rayon::prelude::*;

use super::serve_for_a_day;
use crate::campaign::{BattleResult, Campaign, Command, ContractCommand, Refusal};
use crate::contract::{ContractOutcome, ForecastSummary, OfferId, ProfitRange};
use crate::money::CBills;
use crate::resolve::{Chance, mean_and_margin, percentile};

/// A chance of ruin from this up calls for a warning, whatever the usual profit.
const GRAVE_RUIN: f64 = 0.1;
/// After this many plays, an offer that has lost money in fewer than half of them is taken to be sound.
const PLAYS_TO_JUDGE: u64 = 20;

/// What the plays so far say of signing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    TooEarlyToTell,
    Sound,
    LikelyLoss,
    RiskOfRuin,
}

/// All that a forecast depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct ContractForecastInput {
    campaign: Campaign,
    offer: OfferId,
}

/// How one play ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContractRun {
    pub outcome: ContractOutcome,
    pub warnings: u32,
    /// This is the change in net worth.
    pub profit: CBills,
    pub battles_fought: u32,
    pub battles_won: u32,
    /// Machines and people are those lost in the offer's own battles.
    pub machines_lost: u32,
    pub people_lost: u32,
    /// The force went bankrupt, or was left with less than half the net worth that it began with.
    pub is_ruined: bool,
    /// The same play without the subcontract ended in ruin.
    pub is_ruined_without_it: bool,
}

/// What serving out all the work in hand came to.
#[derive(Default)]
struct Service {
    profit: CBills,
    is_ruined: bool,
}

/// The plays so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ContractForecast {
    pub plays: Vec<ContractRun>,
}

/// Why a play did not reach the contract's end.
enum Unfinished {
    Cancelled,
    Refused(Refusal),
}

impl From<Refusal> for Unfinished {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl ContractForecastInput {
    pub fn new(campaign: &Campaign, offer: OfferId) -> Result<Self, Refusal> {
        campaign.check(&Command::Contract(ContractCommand::Accept(offer)))?;
        Ok(Self {
            campaign: campaign.scratch_copy(),
            offer,
        })
    }

    /// Uses all cores. `watch` sees the outlook, which grows a batch at a time, after every battle. If it breaks the
    /// work off, the result has the batches that were finished. An error is a refusal that stopped one of the plays.
    pub fn run(
        &self,
        runs: Range<u64>,
        watch: impl Fn(&ContractForecast) -> ControlFlow<()> + Sync,
    ) -> Result<ContractForecast, Refusal> {
        let mut contract_forecast = ContractForecast::default();
        for first in runs.clone().step_by(ContractForecast::BATCH as usize) {
            let batch = (first..runs.end.min(first + ContractForecast::BATCH)).into_par_iter();
            let plays: Result<Vec<_>, _> = batch.map(|run| self.play(run, || watch(&contract_forecast))).collect();
            match plays {
                Ok(plays) => contract_forecast.plays.extend(plays),
                Err(Unfinished::Cancelled) => break,
                Err(Unfinished::Refused(refusal)) => return Err(refusal),
            }
            if watch(&contract_forecast).is_break() {
                break;
            }
        }
        Ok(contract_forecast)
    }

    fn play(&self, run: u64, watch: impl Fn() -> ControlFlow<()>) -> Result<ContractRun, Unfinished> {
        let mut campaign = self.campaign.scratch_copy_with_other_dice(run);
        let without = if campaign.contracts().is_empty() {
            Service::default()
        } else {
            self.serve_out(&mut campaign.clone(), &watch)?
        };
        campaign.apply(ContractCommand::Accept(self.offer))?;
        let with = self.serve_out(&mut campaign, &watch)?;
        let ended = &campaign.history().contracts;
        let past = ended
            .iter()
            .find(|past| past.id == self.offer)
            .ok_or(Refusal::NoContract)?;
        let battles = campaign.history().battles.iter();
        let results = battles
            .filter(|battle| battle.contract == self.offer)
            .map(|battle| battle.result);
        Ok(ContractRun {
            battles_fought: results
                .clone()
                .filter(|&result| result != BattleResult::Declined)
                .count() as u32,
            battles_won: results.filter(|&result| result == BattleResult::Victory).count() as u32,
            outcome: past.outcome,
            warnings: past.warnings,
            profit: with.profit - without.profit,
            machines_lost: past.accounts.machines_lost,
            people_lost: past.accounts.people_lost,
            is_ruined: with.is_ruined,
            is_ruined_without_it: without.is_ruined,
        })
    }

    fn serve_out(&self, campaign: &mut Campaign, watch: impl Fn() -> ControlFlow<()>) -> Result<Service, Unfinished> {
        while !campaign.contracts().is_empty() {
            if campaign.pending_battle().is_some() && watch().is_break() {
                return Err(Unfinished::Cancelled);
            }
            serve_for_a_day(campaign)?;
        }
        let worth_today = self.campaign.net_worth();
        Ok(Service {
            profit: campaign.net_worth() - worth_today,
            is_ruined: campaign.is_ruined_since(worth_today),
        })
    }
}

impl ContractForecast {
    /// A full forecast has this many plays.
    pub const PLAYS: u64 = 100;
    /// The figures are brought up to date after each batch of this many plays.
    pub const BATCH: u64 = 10;

    pub fn runs(&self) -> u64 {
        self.plays.len() as u64
    }

    pub fn chance(&self, test: impl Fn(&ContractRun) -> bool) -> Chance {
        Chance {
            times: self.plays.iter().filter(|play| test(play)).count() as u64,
            runs: self.runs(),
        }
    }

    pub fn success(&self) -> Chance {
        self.chance(|play| play.outcome == ContractOutcome::Success)
    }

    /// For a subcontract, this is the chance that it adds to that of the work in hand.
    pub fn ruin(&self) -> Chance {
        let with = self.chance(|play| play.is_ruined);
        let without = self.chance(|play| play.is_ruined_without_it);
        Chance {
            times: with.times.saturating_sub(without.times),
            runs: with.runs,
        }
    }

    pub fn loss(&self) -> Chance {
        self.chance(|play| play.profit < CBills::ZERO)
    }

    pub fn prospect(&self) -> Prospect {
        let loss = self.loss();
        let [_, highest_chance_of_loss] = loss.interval();
        if loss.share() >= 0.5 {
            Prospect::LikelyLoss
        } else if self.ruin().share() >= GRAVE_RUIN {
            Prospect::RiskOfRuin
        } else if highest_chance_of_loss < 0.5 || self.runs() >= PLAYS_TO_JUDGE {
            Prospect::Sound
        } else {
            Prospect::TooEarlyToTell
        }
    }

    /// Gives the mean, and the half-width of its 95% interval.
    pub fn mean(&self, figure: impl Fn(&ContractRun) -> f64) -> (f64, f64) {
        mean_and_margin(self.plays.iter().map(&figure))
    }

    /// The profits are sorted from the lowest.
    pub fn profits(&self) -> Vec<CBills> {
        let mut profits: Vec<_> = self.plays.iter().map(|play| play.profit).collect();
        profits.sort();
        profits
    }

    pub fn median_profit(&self) -> CBills {
        percentile(&self.profits(), 50)
    }

    /// This is `None` until the first batch is in.
    pub fn expectation(&self) -> Option<ForecastSummary> {
        if self.plays.is_empty() {
            return None;
        }
        let profits = self.profits();
        let (machines_lost, _) = self.mean(|play| play.machines_lost.into());
        Some(ForecastSummary {
            plays: profits.len() as u32,
            success_percent: (100.0 * self.success().share()).round() as u8,
            profit: ProfitRange {
                low: percentile(&profits, 10),
                median: percentile(&profits, 50),
                high: percentile(&profits, 90),
            },
            machines_lost_tenths: (10.0 * machines_lost).round() as u32,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn prospect(gains: usize, losses: usize, ruins: usize) -> Prospect {
        let play = |profit, is_ruined| ContractRun {
            outcome: ContractOutcome::Success,
            warnings: 0,
            battles_fought: 0,
            battles_won: 0,
            profit: CBills(profit),
            machines_lost: 0,
            people_lost: 0,
            is_ruined,
            is_ruined_without_it: false,
        };
        let plays = [
            vec![play(1, false); gains],
            vec![play(-1, false); losses],
            vec![play(-1, true); ruins],
        ];
        ContractForecast { plays: plays.concat() }.prospect()
    }

    #[test]
    fn an_offer_is_sound_only_once_the_plays_show_it() {
        assert_eq!(prospect(0, 0, 0), Prospect::TooEarlyToTell);
        assert_eq!(prospect(3, 1, 0), Prospect::TooEarlyToTell);
        assert_eq!(prospect(4, 0, 0), Prospect::Sound);
        assert_eq!(prospect(11, 9, 0), Prospect::Sound);
        assert_eq!(prospect(2, 2, 0), Prospect::LikelyLoss);
        assert_eq!(prospect(18, 0, 2), Prospect::RiskOfRuin);
    }
}
