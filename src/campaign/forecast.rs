//! Today's battle fought many times over, with the money and the fates that each run would bring.

use std::ops::{ControlFlow, Range};

use super::toll::Toll;
use super::{BattleCommand, BattleResult, Campaign, Command, Disposition, Refusal};
use crate::battle::{BattleState, NoRoom};
use crate::contract::{Outcome, TERMS};
use crate::dice::Seed;
use crate::money::{CBills, Itemised};
use crate::resolve::{Chance, Matchup, percentile};
use crate::roster::Machine;

/// The real battle takes its start hexes from branch 0 of the engagement's seed, and its rolls from branch 1.
const FORECAST_BRANCH: u64 = 2;

/// All that a forecast depends on, copied out of the campaign. Equal trials give equal forecasts.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub(super) matchup: Matchup,
    /// Behind the first entrants.
    machines: Vec<Machine>,
    is_in_role: bool,
    pub(super) seed: Seed,
}

/// Totals over the runs so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    /// One for each unit that is sent.
    pub risks: Vec<Risk>,
    results: Vec<BattleResult>,
    is_in_role: bool,
    /// One for each run, from the lowest.
    bills: Vec<CBills>,
    machines_lost: CBills,
    crews_lost: CBills,
    /// For damage that the units take into the battle.
    repairs_due: CBills,
}

/// In how many runs each thing befell one unit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Risk {
    pub name: String,
    pub pilot: String,
    pub destroyed: u64,
    pub captured: u64,
    pub written_off: u64,
    pub killed: u64,
    /// Prisoner.
    pub taken: u64,
    /// And lived.
    pub wounded: u64,
}

/// How the contract would stand if today's battle were declined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Declining {
    pub score: i32,
    pub warnings: u32,
    /// What the employer would dock.
    pub fine: CBills,
    /// No battle has been fought yet, so that all the pay is at stake.
    pub risks_all_pay: bool,
    /// If it would end the contract: the pay that would not come, and the advance to give back.
    pub forfeit: Option<CBills>,
}

impl Campaign {
    /// The battle as it is deployed now.
    pub fn trial(&self) -> Result<Trial, Refusal> {
        let battle = self.engagement().ok_or(Refusal::NoBattle)?;
        let (setup, sent) = self.set_up_battle()?;
        let machines = sent
            .into_iter()
            .map(|id| self.roster().machine(id).cloned().ok_or(Refusal::Gone));
        Ok(Trial {
            matchup: Matchup {
                setup,
                commanders: battle.commanders(),
            },
            machines: machines.collect::<Result<_, _>>()?,
            is_in_role: battle.is_in_role,
            seed: battle.seed.branch(FORECAST_BRANCH),
        })
    }

    /// The battle as it would be deployed after these commands.
    pub fn trial_after(&self, commands: impl IntoIterator<Item = Command>) -> Result<Trial, Refusal> {
        self.rehearse(commands)?.trial()
    }

    pub fn declining(&self) -> Option<Declining> {
        let (id, mut after) = (
            self.engagement()?.contract,
            self.rehearse([Command::Battle(BattleCommand::Decline)]).ok()?,
        );
        let (contract, fine) = (after.contract_by(id).ok()?.clone(), self.cash() - after.cash());
        // The employer ends a contract on the next day, after any pay that is due on it.
        if contract.warnings >= TERMS.most_warnings {
            after.apply(Command::AdvanceDay).ok()?;
        }
        let broken = after
            .history
            .contracts
            .iter()
            .find(|it| it.id == id && it.outcome == Outcome::Breach);
        let unpaid: CBills = contract
            .payments()
            .filter(|&(date, _)| date > self.date())
            .map(|(_, sum)| sum)
            .sum();
        let forfeit = broken.map(|past| contract.books.pay + unpaid - past.books.pay);
        let (score, warnings, risks_all_pay) = (contract.score, contract.warnings, contract.has_only_declined());
        Some(Declining {
            score,
            warnings,
            fine,
            risks_all_pay,
            forfeit,
        })
    }

    fn rehearse(&self, commands: impl IntoIterator<Item = Command>) -> Result<Self, Refusal> {
        let mut copy = self.rehearsal();
        commands.into_iter().try_for_each(|command| copy.apply(command))?;
        Ok(copy)
    }
}

impl Trial {
    /// A forecast of no runs.
    pub fn blank(&self) -> Forecast {
        let sent = self.machines.iter().zip(&self.matchup.setup.entrants);
        let risks = sent.map(|(machine, entrant)| Risk {
            name: machine.design.name(),
            pilot: entrant.pilot.clone(),
            ..Risk::default()
        });
        Forecast {
            risks: risks.collect(),
            results: Vec::new(),
            is_in_role: self.is_in_role,
            bills: Vec::new(),
            machines_lost: CBills::ZERO,
            crews_lost: CBills::ZERO,
            repairs_due: self.machines.iter().map(Machine::repair_price).sum(),
        }
    }

    /// Adds these runs to the forecast, on all cores. `watch` sees it after each one, and may break the work off.
    pub fn run(
        &self,
        runs: Range<u64>,
        forecast: &mut Forecast,
        mut watch: impl FnMut(&Forecast) -> ControlFlow<()> + Send,
    ) -> Result<(), NoRoom> {
        let read = |battle: &BattleState| {
            let result = BattleResult::of(battle);
            let sent = self
                .machines
                .iter()
                .zip(&self.matchup.setup.entrants)
                .zip(battle.units());
            let tolls = sent
                .map(|((machine, before), unit)| (Toll::of(machine, unit, battle), unit.crew.wounds > before.wounds));
            (result, tolls.collect::<Vec<_>>())
        };
        self.matchup.sample(self.seed, runs, read, |(result, tolls)| {
            forecast.add(result, &tolls);
            watch(forecast)
        })
    }
}

impl Forecast {
    /// The runs of a full forecast.
    pub const RUNS: u64 = 1_000;

    /// Each toll comes with whether the crew was hit.
    fn add(&mut self, result: BattleResult, tolls: &[(Toll, bool)]) {
        let bill = tolls.iter().map(|(toll, _)| toll.repair_price).sum();
        self.bills
            .insert(self.bills.partition_point(|&lower| lower < bill), bill);
        self.results.push(result);
        for (
            risk,
            &(
                Toll {
                    ref machine,
                    disposition,
                    killed,
                    taken,
                    ..
                },
                hit,
            ),
        ) in self.risks.iter_mut().zip(tolls)
        {
            risk.destroyed += u64::from(disposition == Disposition::Destroyed);
            risk.captured += u64::from(disposition == Disposition::Captured);
            risk.written_off += u64::from(disposition == Disposition::WriteOff);
            risk.killed += u64::from(killed);
            risk.taken += u64::from(taken);
            risk.wounded += u64::from(hit && !killed);
            self.machines_lost += match disposition {
                Disposition::Destroyed | Disposition::Captured => machine.design.price(),
                Disposition::WriteOff => machine.design.price() - machine.sale_price(),
                Disposition::Returned | Disposition::Recovered => CBills::ZERO,
            };
            self.crews_lost += machine.trade().recruiting_fee().times(killed || taken);
        }
    }

    pub fn runs(&self) -> u64 {
        self.results.len() as u64
    }

    /// Of a thing that happened in this many of the runs.
    pub fn chance(&self, times: u64) -> Chance {
        Chance {
            times,
            runs: self.runs(),
        }
    }

    pub fn chance_of(&self, result: BattleResult) -> Chance {
        self.chance(self.results.iter().filter(|&&it| it == result).count() as u64)
    }

    /// What all the runs together would add to the contract's score.
    pub fn total_score(&self) -> i32 {
        self.results.iter().map(|result| result.score(self.is_in_role)).sum()
    }

    /// The repair bill of each run as its debrief would give it, from the lowest.
    pub fn bills(&self) -> &[CBills] {
        &self.bills
    }

    /// The bill that this percentage of the runs stays within.
    pub fn bill_within(&self, percent: usize) -> CBills {
        percentile(&self.bills, percent)
    }

    /// What the battle adds, on average, to the cost of making the force whole.
    pub fn cost(&self) -> Itemised {
        let mean = |total: CBills| total.share(1, self.bills.len() as i64);
        let mut cost = Itemised::default();
        cost.add("Repairs", "", mean(self.bills.iter().copied().sum()));
        cost.add("Machines lost", "list price less scrap", mean(self.machines_lost));
        cost.add("Pilots killed or taken", "hiring others", mean(self.crews_lost));
        if self.repairs_due > CBills::ZERO {
            cost.add("Repairs due already", "", -self.repairs_due);
        }
        cost
    }
}

impl Risk {
    /// The runs after which the machine would never fight for the player again.
    pub fn lost(&self) -> u64 {
        self.destroyed + self.captured + self.written_off
    }
}
