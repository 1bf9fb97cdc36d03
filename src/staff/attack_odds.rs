//! The odds of an attack that has not been ordered yet.

use std::ops::ControlFlow;

use rayon::prelude::*;

use crate::campaign::{BattleResult, Campaign, Refusal, UnitRisk};
use crate::contract::OfferId;
use crate::money::CBills;
use crate::operation::EnemyFormationId;
use crate::resolve::Chance;

/// The figures are brought up to date after each batch of this many runs.
const BATCH: u64 = 10;

/// All that the odds depend on.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackOddsInput {
    campaign: Campaign,
    contract: OfferId,
    target: EnemyFormationId,
}

/// The runs so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AttackOdds(Vec<AttackRun>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct AttackRun {
    result: BattleResult,
    machines_lost: u64,
    cost: CBills,
}

impl AttackOddsInput {
    pub fn new(campaign: &Campaign, contract: OfferId, target: EnemyFormationId) -> Self {
        Self {
            campaign: campaign.scratch_copy(),
            contract,
            target,
        }
    }

    /// Adds the runs that the odds lack, on all cores. `watch` sees them after each batch, and may break the work off.
    pub fn run(&self, mut odds: AttackOdds, watch: impl Fn(&AttackOdds) -> ControlFlow<()>) -> Result<(), Refusal> {
        while !odds.is_complete() {
            let batch = (odds.runs()..odds.runs() + BATCH).into_par_iter();
            let runs: Result<Vec<_>, _> = batch.map(|run| self.fight(run)).collect();
            odds.0.extend(runs?);
            if watch(&odds).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Each run has a field of its own, since the real one is not known until the day.
    fn fight(&self, run: u64) -> Result<AttackRun, Refusal> {
        let battle = self.campaign.attack_forecast_input(self.contract, self.target, run)?;
        let mut forecast = battle.empty_forecast();
        battle.run(0..1, &mut forecast, |_| ControlFlow::Continue(()))?;
        let has_ended_in = |result: &BattleResult| forecast.chance_of(*result).times > 0;
        let decided = [BattleResult::Victory, BattleResult::Defeat]
            .into_iter()
            .find(has_ended_in);
        Ok(AttackRun {
            result: decided.unwrap_or(BattleResult::Draw),
            machines_lost: forecast.risks.iter().map(UnitRisk::lost).sum(),
            cost: forecast.cost().total(),
        })
    }
}

impl AttackOdds {
    /// A forecast has at most this many runs.
    pub const RUNS: u64 = 400;

    pub fn is_complete(&self) -> bool {
        let results = [BattleResult::Victory, BattleResult::Draw, BattleResult::Defeat];
        self.runs() >= Self::RUNS || results.into_iter().all(|result| self.chance_of(result).is_narrow())
    }

    pub fn runs(&self) -> u64 {
        self.0.len() as u64
    }

    pub fn chance_of(&self, result: BattleResult) -> Chance {
        Chance {
            times: self.0.iter().filter(|run| run.result == result).count() as u64,
            runs: self.runs(),
        }
    }

    pub fn mean_machines_lost(&self) -> f64 {
        let lost: u64 = self.0.iter().map(|run| run.machines_lost).sum();
        lost as f64 / self.runs().max(1) as f64
    }

    /// What the attack adds, on average, to the cost of making the force whole.
    pub fn mean_cost(&self) -> CBills {
        let cost: CBills = self.0.iter().map(|run| run.cost).sum();
        cost.share(1, self.runs().max(1) as i64)
    }
}
