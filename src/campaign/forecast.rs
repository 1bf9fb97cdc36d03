//! Today's battle fought many times over, with the money and the fates that each run would bring.

use std::ops::{ControlFlow, Range};

use super::battle_outcome::BattleOutcome;
use super::pending_battle::SeedUse;
use super::salvage::enemy_wrecks;
use super::unit_outcome::UnitOutcome;
use super::{BattleCommand, BattleResult, Campaign, Command, Disposition, Refusal};
use crate::battle::{BattleState, NoRoom, Setup};
use crate::contract::{ContractOutcome, TERMS};
use crate::dice::Seed;
use crate::money::{CBills, Itemised};
use crate::resolve::{Chance, Matchup, percentile};
use crate::roster::Machine;

/// All that a forecast depends on, copied out of the campaign. Equal trials give equal forecasts.
#[derive(Clone, Debug, PartialEq)]
pub struct BattleForecastInput {
    pub(super) matchup: Matchup,
    /// The player's machines, in the order of the first entrants.
    machines: Vec<Machine>,
    is_in_role: bool,
    reserve_fee: CBills,
    /// The force gets this much of the value of the wrecks, in kind or in cash.
    salvage_percent: u8,
    pub(super) seed: Seed,
}

/// Totals over the runs so far.
#[derive(Clone, Debug, PartialEq)]
pub struct BattleForecast {
    /// There is one for each unit that is sent.
    pub risks: Vec<UnitRisk>,
    results: Vec<BattleResult>,
    is_in_role: bool,
    /// The repair bill of each run, from the lowest.
    repair_bills: Vec<CBills>,
    /// What each run adds to the cost of making the force whole, with the fee for reserves, from the lowest.
    costs: Vec<CBills>,
    machines_lost: CBills,
    crews_lost: CBills,
    /// The price of mending the damage that the units take into the battle.
    repairs_due: CBills,
    reserve_fee: CBills,
}

/// In how many runs each thing befell one unit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct UnitRisk {
    pub name: String,
    pub pilot: String,
    pub destroyed: u64,
    pub captured: u64,
    pub written_off: u64,
    pub killed: u64,
    /// The crew was taken prisoner.
    pub taken_prisoner: u64,
    /// The crew was hit, and lived.
    pub wounded_survivors: u64,
}

/// What one run comes to, for comparing two plans run by run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunTakings {
    pub is_won: bool,
    /// It is what the run adds to the cost of making the force whole, with the fee for reserves.
    pub cost: CBills,
    /// The force's share of the wrecks would sell for this.
    pub salvage: CBills,
}

/// What one run did to one unit.
struct UnitInRun {
    outcome: UnitOutcome,
    is_crew_hit: bool,
}

/// How the contract would stand if today's battle were declined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DeclineCost {
    pub score: i32,
    pub warnings: u32,
    /// What the employer would dock.
    pub fine: CBills,
    /// No battle has been fought yet, so that all the pay is at stake.
    pub risks_all_pay: bool,
    /// If declining would end the contract, this is the pay that would not come and the advance to give back.
    pub forfeit: Option<CBills>,
}

impl Campaign {
    /// The battle as it is deployed now.
    pub fn battle_forecast_input(&self) -> Result<BattleForecastInput, Refusal> {
        let battle = self.pending_battle().ok_or(Refusal::NoBattle)?;
        let (setup, sent) = self.set_up_battle()?;
        let machines = sent
            .into_iter()
            .map(|id| self.roster().machine(id).cloned().ok_or(Refusal::Gone));
        Ok(BattleForecastInput {
            matchup: Matchup {
                setup,
                commanders: battle.commanders(),
            },
            machines: machines.collect::<Result<_, _>>()?,
            is_in_role: battle.is_in_role,
            reserve_fee: self.reserve_fee(),
            salvage_percent: self.contract_by_id(battle.contract)?.offer.clauses.salvage.percent(),
            seed: battle.seed_for(SeedUse::Forecast),
        })
    }

    /// The battle as it would be deployed after these commands.
    pub fn battle_forecast_input_after(
        &self,
        commands: impl IntoIterator<Item = Command>,
    ) -> Result<BattleForecastInput, Refusal> {
        self.rehearse(commands)?.battle_forecast_input()
    }

    pub fn decline_cost(&self) -> Option<DeclineCost> {
        let id = self.pending_battle()?.contract;
        let mut after = self.rehearse([BattleCommand::Decline.into()]).ok()?;
        let contract = after.contract_by_id(id).ok()?.clone();
        let fine = self.cash() - after.cash();
        // The employer ends a contract on the next day, after any pay that is due on it.
        if contract.warnings >= TERMS.most_warnings {
            after.apply(Command::AdvanceDay).ok()?;
        }
        let mut ended = after.history.contracts.iter();
        let breached = ended.find(|past| past.id == id && past.outcome == ContractOutcome::Breach);
        let unpaid: CBills = contract
            .payments()
            .filter(|&(date, _)| date > self.date())
            .map(|(_, sum)| sum)
            .sum();
        Some(DeclineCost {
            score: contract.score,
            warnings: contract.warnings,
            fine,
            risks_all_pay: contract.has_only_declined(),
            forfeit: breached.map(|past| contract.accounts.pay + unpaid - past.accounts.pay),
        })
    }

    fn rehearse(&self, commands: impl IntoIterator<Item = Command>) -> Result<Self, Refusal> {
        let mut copy = self.scratch_copy();
        for command in commands {
            copy.apply(command)?;
        }
        Ok(copy)
    }
}

impl BattleForecastInput {
    /// A forecast of no runs.
    pub fn empty_forecast(&self) -> BattleForecast {
        let sent = self.machines.iter().zip(&self.matchup.setup.entrants);
        let risks = sent.map(|(machine, entrant)| UnitRisk {
            name: machine.design.name(),
            pilot: entrant.pilot.clone(),
            ..UnitRisk::default()
        });
        BattleForecast {
            risks: risks.collect(),
            results: Vec::new(),
            is_in_role: self.is_in_role,
            repair_bills: Vec::new(),
            costs: Vec::new(),
            machines_lost: CBills::ZERO,
            crews_lost: CBills::ZERO,
            repairs_due: self.machines.iter().map(Machine::repair_price).sum(),
            reserve_fee: self.reserve_fee,
        }
    }

    /// Adds these runs to the forecast, on all cores. `watch` sees it after each one, and may break the work off.
    pub fn run(
        &self,
        runs: Range<u64>,
        forecast: &mut BattleForecast,
        mut watch: impl FnMut(&BattleForecast) -> ControlFlow<()> + Send,
    ) -> Result<(), NoRoom> {
        let read = |battle: &BattleState| (BattleResult::of(battle), self.units_after(battle));
        self.matchup.sample(self.seed, runs, read, |(result, units)| {
            forecast.add(result, &units);
            watch(forecast)
        })
    }

    /// Adds runs until the forecast is complete. That is the same run however often the work is broken off.
    pub fn complete(
        &self,
        forecast: &mut BattleForecast,
        mut watch: impl FnMut(&BattleForecast) -> ControlFlow<()> + Send,
    ) -> Result<(), NoRoom> {
        if forecast.is_complete() {
            return Ok(());
        }
        self.run(forecast.runs()..BattleForecast::RUNS, forecast, |forecast| {
            watch(forecast)?;
            if forecast.is_complete() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
    }

    /// Fights these runs on all cores, and gives each in its turn to `take`, until that breaks. Unlike a forecast, it
    /// takes the time to price the enemy's wrecks.
    pub fn sample_takings(
        &self,
        runs: Range<u64>,
        take: impl FnMut(RunTakings) -> ControlFlow<()> + Send,
    ) -> Result<(), NoRoom> {
        let read = |battle: &BattleState| {
            let result = BattleResult::of(battle);
            let mut forecast = self.empty_forecast();
            forecast.add(result, &self.units_after(battle));
            let wrecks = enemy_wrecks(&self.setup().entrants, &BattleOutcome::of(battle));
            let found: CBills = wrecks.iter().map(Machine::sale_price).sum();
            RunTakings {
                is_won: result == BattleResult::Victory,
                cost: forecast.cost().total(),
                salvage: found.percent(self.salvage_percent),
            }
        };
        self.matchup.sample(self.seed, runs, read, take)
    }

    pub fn setup(&self) -> &Setup {
        &self.matchup.setup
    }

    pub fn has_salvage_rights(&self) -> bool {
        self.salvage_percent > 0
    }

    fn units_after(&self, battle: &BattleState) -> Vec<UnitInRun> {
        let sent = self.machines.iter().zip(&self.setup().entrants);
        let units = sent.zip(battle.units()).map(|((machine, before), after)| UnitInRun {
            outcome: UnitOutcome::of(machine, after, battle),
            is_crew_hit: after.crew.wounds > before.wounds,
        });
        units.collect()
    }
}

impl BattleForecast {
    /// A forecast has at most this many runs.
    pub const RUNS: u64 = 1_000;
    /// However sure the result is, the spread of the cost needs this many.
    const FEWEST_RUNS: u64 = 200;

    /// Whether it has all the runs that it needs: the chance of each result is narrow, and no unit's risk is wide.
    pub fn is_complete(&self) -> bool {
        let results = [BattleResult::Victory, BattleResult::Draw, BattleResult::Defeat];
        let is_known = |risk: &UnitRisk| !self.chance(risk.lost()).is_wide() && !self.chance(risk.killed).is_wide();
        let is_settled = self.runs() >= Self::FEWEST_RUNS
            && results.into_iter().all(|result| self.chance_of(result).is_narrow())
            && self.risks.iter().all(is_known);
        is_settled || self.runs() >= Self::RUNS
    }

    /// Counts one run, with an outcome for each unit that is sent.
    fn add(&mut self, result: BattleResult, units: &[UnitInRun]) {
        let bill = units.iter().map(|unit| unit.outcome.repair_price).sum();
        let lost_before = self.machines_lost + self.crews_lost;
        insert_in_order(&mut self.repair_bills, bill);
        self.results.push(result);
        for (risk, UnitInRun { outcome, is_crew_hit }) in self.risks.iter_mut().zip(units) {
            let machine = &outcome.machine;
            match outcome.disposition {
                Disposition::Destroyed => {
                    risk.destroyed += 1;
                    self.machines_lost += machine.design.price();
                }
                Disposition::Captured => {
                    risk.captured += 1;
                    self.machines_lost += machine.design.price();
                }
                Disposition::WriteOff => {
                    risk.written_off += 1;
                    self.machines_lost += machine.design.price() - machine.sale_price();
                }
                Disposition::Returned | Disposition::Recovered => {}
            }
            risk.killed += u64::from(outcome.killed);
            risk.taken_prisoner += u64::from(outcome.taken);
            risk.wounded_survivors += u64::from(*is_crew_hit && !outcome.killed);
            if outcome.killed || outcome.taken {
                self.crews_lost += machine.trade().recruiting_fee();
            }
        }
        let lost = self.machines_lost + self.crews_lost - lost_before;
        insert_in_order(&mut self.costs, bill + lost + self.reserve_fee - self.repairs_due);
    }

    pub fn runs(&self) -> u64 {
        self.results.len() as u64
    }

    /// Gives the chance of a thing that happened in this many of the runs.
    pub fn chance(&self, times: u64) -> Chance {
        Chance {
            times,
            runs: self.runs(),
        }
    }

    pub fn chance_of(&self, result: BattleResult) -> Chance {
        self.chance(self.results.iter().filter(|&&other| other == result).count() as u64)
    }

    /// What all the runs together would add to the contract's score.
    pub fn total_score(&self) -> i32 {
        self.results.iter().map(|result| result.score(self.is_in_role)).sum()
    }

    /// The repair bill of each run as its debrief would give it, from the lowest.
    pub fn repair_bills(&self) -> &[CBills] {
        &self.repair_bills
    }

    /// The cost of each run, from the lowest. Their mean is the total of [`Self::cost`].
    pub fn costs(&self) -> &[CBills] {
        &self.costs
    }

    /// The cost that this percentage of the runs stays within.
    pub fn cost_within(&self, percent: usize) -> CBills {
        percentile(&self.costs, percent)
    }

    /// The fee for reserves, and what the battle adds on average to the cost of making the force whole.
    pub fn cost(&self) -> Itemised {
        let mean = |total: CBills| total.share(1, self.repair_bills.len() as i64);
        let mut cost = Itemised::default();
        cost.add("Repairs", "", mean(self.repair_bills.iter().copied().sum()));
        cost.add("Machines lost", "list price less scrap", mean(self.machines_lost));
        cost.add("Pilots killed or taken", "hiring others", mean(self.crews_lost));
        cost.add_if_any("Fee for reserves", "", self.reserve_fee);
        if self.repairs_due > CBills::ZERO {
            cost.add("Repairs due already", "", -self.repairs_due);
        }
        cost
    }
}

fn insert_in_order(sums: &mut Vec<CBills>, sum: CBills) {
    let place = sums.partition_point(|&lower| lower < sum);
    sums.insert(place, sum);
}

impl UnitRisk {
    /// The runs after which the machine would never fight for the player again.
    pub fn lost(&self) -> u64 {
        self.destroyed + self.captured + self.written_off
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::tests::{company, play_to_battle};

    #[test]
    fn a_sure_battle_is_complete_soonest_and_a_doubtful_unit_or_result_takes_longer() {
        let mut campaign = company(1);
        let lance = play_to_battle(&mut campaign);
        let input = campaign
            .battle_forecast_input_after([BattleCommand::Deploy(lance, true).into()])
            .unwrap();
        let runs_needed = |is_result_even: bool, is_risk_even: bool| {
            let mut forecast = input.empty_forecast();
            while !forecast.is_complete() {
                let is_odd_run = forecast.runs() % 2 == 1;
                forecast.results.push(if is_result_even && is_odd_run {
                    BattleResult::Defeat
                } else {
                    BattleResult::Victory
                });
                forecast.risks[0].destroyed += u64::from(is_risk_even && is_odd_run);
            }
            forecast.runs()
        };
        assert_eq!(runs_needed(false, false), 200);
        assert!((380..390).contains(&runs_needed(false, true)));
        assert_eq!(runs_needed(true, false), 1_000);
    }
}
