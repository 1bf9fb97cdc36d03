//! What each reserve adds to the odds of today's battle.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use crate::battle::NoRoom;
use crate::campaign::{BattleCommand, BattleForecastInput, BattleResult, Campaign, Whereabouts};
use crate::force::FormationId;
use crate::resolve::Chance;

/// Each reserve gets this many runs in its turn.
const BATCH: u64 = 20;

/// All that the figures depend on.
#[derive(Clone, Debug, PartialEq)]
pub struct ReserveOddsInput {
    campaign: Campaign,
}

/// For each reserve, the chance to win if it alone were sent where it is not, or recalled where it is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReserveOdds(BTreeMap<FormationId, Chance>);

impl ReserveOddsInput {
    /// There is none unless a battle is waiting and a formation is in reserve.
    pub fn new(campaign: &Campaign) -> Option<Self> {
        let has_reserves = campaign.pending_battle().is_some() && !reserves(campaign).is_empty();
        has_reserves.then(|| Self {
            campaign: campaign.scratch_copy(),
        })
    }

    /// Adds the runs that the odds lack, on all cores. `watch` sees them after every battle, and may break the work
    /// off.
    pub fn run(
        &self,
        mut odds: ReserveOdds,
        watch: impl Fn(&ReserveOdds) -> ControlFlow<()> + Sync,
    ) -> Result<(), NoRoom> {
        let trials = self.trials();
        for end in (BATCH..=ReserveOdds::RUNS).step_by(BATCH as usize) {
            for (id, trial) in &trials {
                let so_far = odds.of(*id).unwrap_or(Chance { times: 0, runs: 0 });
                // Only a whole batch settles it, so that breaking the work off cannot change where it ends.
                let is_settled = so_far.runs.is_multiple_of(BATCH) && so_far.is_narrow();
                if so_far.runs >= end || is_settled {
                    continue;
                }
                let mut batch = trial.empty_forecast();
                trial.run(so_far.runs..end, &mut batch, |_| watch(&odds))?;
                let wins = batch.chance_of(BattleResult::Victory);
                let chance = Chance {
                    times: so_far.times + wins.times,
                    runs: so_far.runs + wins.runs,
                };
                odds.0.insert(*id, chance);
                if watch(&odds).is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// A reserve that cannot be sent, or is all that is sent, has no other battle to compare with.
    fn trials(&self) -> BTreeMap<FormationId, BattleForecastInput> {
        let mut trials = BTreeMap::new();
        for id in reserves(&self.campaign) {
            let is_sent = self.campaign.deployed_formations().any(|(sent, _)| sent == id);
            let command = BattleCommand::Deploy(id, !is_sent).into();
            if let Ok(trial) = self.campaign.battle_forecast_input_after([command]) {
                trials.insert(id, trial);
            }
        }
        trials
    }
}

fn reserves(campaign: &Campaign) -> Vec<FormationId> {
    let formations = campaign.toe().combat_formations();
    formations
        .filter(|(_, formation)| campaign.formation_whereabouts(formation) == Some(Whereabouts::InReserve))
        .map(|(id, _)| id)
        .collect()
}

impl ReserveOdds {
    /// Each reserve's figure comes from at most this many runs.
    pub const RUNS: u64 = 200;

    pub fn of(&self, reserve: FormationId) -> Option<Chance> {
        self.0.get(&reserve).copied()
    }

    pub fn all(&self) -> impl Iterator<Item = (FormationId, Chance)> {
        self.0.iter().map(|(&id, &chance)| (id, chance))
    }

    pub fn fewest_runs(&self) -> u64 {
        self.0.values().map(|chance| chance.runs).min().unwrap_or(0)
    }
}
