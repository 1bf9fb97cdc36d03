//! The contract forecast: the staff plays one offer to its end, many times over, on copies of the campaign.

use std::ops::{ControlFlow, Range};

use rayon::prelude::*;
use strum::VariantArray;

use super::do_chores;
use crate::campaign::{Campaign, Chore, Command, ContractCommand, Refusal};
use crate::contract::{Expectation, OfferId, Outcome, ProfitRange};
use crate::money::CBills;
use crate::resolve::{Chance, mean_and_margin, percentile};

/// All that a forecast depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct Rehearsal {
    campaign: Campaign,
    offer: OfferId,
}

/// How one play ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Play {
    pub outcome: Outcome,
    pub warnings: u32,
    /// This counts repairs, losses and salvage.
    pub profit: CBills,
    pub machines_lost: u32,
    pub people_lost: u32,
    /// The force went bankrupt, or was left with less than half the net worth that it began with.
    pub is_ruined: bool,
}

/// The plays so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outlook {
    pub plays: Vec<Play>,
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

impl Rehearsal {
    pub fn new(campaign: &Campaign, offer: OfferId) -> Result<Self, Refusal> {
        campaign.check(&Command::Contract(ContractCommand::Accept(offer)))?;
        Ok(Self {
            campaign: campaign.rehearsal(),
            offer,
        })
    }

    /// Uses all cores. `watch` sees the outlook, which grows a batch at a time, after every battle. If it breaks the
    /// work off, the result has the batches that were finished. An error is a refusal that stopped one of the plays.
    pub fn run(
        &self,
        runs: Range<u64>,
        watch: impl Fn(&Outlook) -> ControlFlow<()> + Sync,
    ) -> Result<Outlook, Refusal> {
        let mut outlook = Outlook::default();
        for first in runs.clone().step_by(Outlook::BATCH as usize) {
            let batch = (first..runs.end.min(first + Outlook::BATCH)).into_par_iter();
            let plays: Result<Vec<_>, _> = batch.map(|run| self.play(run, || watch(&outlook))).collect();
            match plays {
                Ok(plays) => outlook.plays.extend(plays),
                Err(Unfinished::Cancelled) => break,
                Err(Unfinished::Refused(refusal)) => return Err(refusal),
            }
            if watch(&outlook).is_break() {
                break;
            }
        }
        Ok(outlook)
    }

    fn play(&self, run: u64, watch: impl Fn() -> ControlFlow<()>) -> Result<Play, Unfinished> {
        let mut campaign = self.campaign.rehearsal_with_other_dice(run);
        campaign.apply(ContractCommand::Accept(self.offer))?;
        while campaign.contract_by(self.offer).is_ok() {
            if campaign.engagement().is_some() && watch().is_break() {
                return Err(Unfinished::Cancelled);
            }
            do_chores(&mut campaign, Chore::VARIANTS)?;
            campaign.next_day()?;
        }
        let ended = &campaign.history().contracts;
        let past = ended
            .iter()
            .find(|past| past.id == self.offer)
            .ok_or(Refusal::NoContract)?;
        Ok(Play {
            outcome: past.outcome,
            warnings: past.warnings,
            profit: past.books.profit(),
            machines_lost: past.books.machines_lost,
            people_lost: past.books.people_lost,
            is_ruined: campaign.is_bankrupt() || campaign.net_worth().times(2) < self.campaign.net_worth(),
        })
    }
}

impl Outlook {
    /// A full forecast has this many plays.
    pub const PLAYS: u64 = 100;
    /// The figures are brought up to date after each batch of this many plays.
    pub const BATCH: u64 = 10;

    pub fn chance(&self, test: impl Fn(&Play) -> bool) -> Chance {
        Chance {
            times: self.plays.iter().filter(|play| test(play)).count() as u64,
            runs: self.plays.len() as u64,
        }
    }

    pub fn success(&self) -> Chance {
        self.chance(|play| play.outcome == Outcome::Success)
    }

    /// Gives the mean, and the half-width of its 95% interval.
    pub fn mean(&self, figure: impl Fn(&Play) -> f64) -> (f64, f64) {
        mean_and_margin(self.plays.iter().map(&figure))
    }

    /// The profits are sorted from the lowest.
    pub fn profits(&self) -> Vec<CBills> {
        let mut profits: Vec<_> = self.plays.iter().map(|play| play.profit).collect();
        profits.sort();
        profits
    }

    /// This is `None` until the first batch is in.
    pub fn expectation(&self) -> Option<Expectation> {
        if self.plays.is_empty() {
            return None;
        }
        let profits = self.profits();
        let (machines_lost, _) = self.mean(|play| play.machines_lost.into());
        Some(Expectation {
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
