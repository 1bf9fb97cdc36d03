//! Compares the forecasts of many contracts with what happens when they are served.

use std::ops::ControlFlow;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::Misses;
use super::calibration::{Pair, report};
use crate::campaign::{ContractCommand, ForceSize, NewCampaign};
use crate::contract::ContractOutcome;
use crate::dice::Seed;
use crate::force::Faction;
use crate::money::CBills;
use crate::staff::{self, ContractForecast, ContractForecastInput};

/// The window gives the profits that these percentages of the plays stay within.
const PERCENTILES: [usize; 3] = [10, 50, 90];

#[derive(clap::Args)]
pub struct ContractCalibrationArgs {
    /// The contracts to forecast and serve, each with a new company of its own
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u64).range(2..=1_000_000))]
    contracts: u64,
    /// The plays of each forecast
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=10_000))]
    plays: u64,
    /// The seed of the first company. The others follow it
    #[arg(long, default_value_t = 0)]
    first_seed: u32,
}

struct ComparedContract {
    forecast: ContractForecast,
    has_succeeded: bool,
    is_ruined: bool,
    profit: CBills,
}

pub fn measure(args: &ContractCalibrationArgs) -> Result<()> {
    let first = u64::from(args.first_seed);
    let all: Vec<ComparedContract> = (first..first + args.contracts)
        .into_par_iter()
        .map(|seed| compare(seed, args.plays))
        .collect::<Result<_>>()?;

    println!("| Figure | Contracts | Forecast | Real | 95% margin of the difference |");
    println!("|---|---|---|---|---|");
    let mut misses = Misses::default();
    let mut report_on_all = |name: &str, figure: &dyn Fn(&ComparedContract) -> Pair| {
        report(name, &all.iter().map(figure).collect::<Vec<_>>(), &mut misses);
    };
    report_on_all("Success, in percent", &ComparedContract::success);
    report_on_all("Ruin, in percent", &ComparedContract::ruin);
    report_on_all("Profit, in millions", &ComparedContract::profit_in_millions);
    for percent in PERCENTILES {
        let name = format!("Profits below the forecast's {percent}th percentile, in percent");
        report_on_all(&name, &|contract| contract.below_percentile(percent));
    }
    misses.into_result()
}

/// The seeds take each of a company's offers in turn, so that the hard ones are tried too.
fn compare(seed: u64, plays: u64) -> Result<ComparedContract> {
    let mut campaign = NewCampaign::new("Calibration", Faction::default(), ForceSize::Company, Seed(seed)).create()?;
    let offers = campaign.offers();
    let id = offers[seed as usize % offers.len()].id;
    let forecast = ContractForecastInput::new(&campaign, id)?.run(0..plays, |_| ControlFlow::Continue(()))?;

    let worth_at_signing = campaign.net_worth();
    campaign.apply(ContractCommand::Accept(id))?;
    while campaign.contract().is_some() {
        staff::serve_for_a_day(&mut campaign)?;
    }
    let past = campaign.history().contracts.last().context("the contract is gone")?;
    Ok(ComparedContract {
        forecast,
        has_succeeded: past.outcome == ContractOutcome::Success,
        is_ruined: campaign.is_ruined_since(worth_at_signing),
        profit: past.profit(),
    })
}

fn in_percent(chance: f64, has_happened: bool) -> Pair {
    Pair {
        forecast: 100.0 * chance,
        real: if has_happened { 100.0 } else { 0.0 },
    }
}

impl ComparedContract {
    fn success(&self) -> Pair {
        in_percent(self.forecast.success().share(), self.has_succeeded)
    }

    fn ruin(&self) -> Pair {
        in_percent(self.forecast.ruin().share(), self.is_ruined)
    }

    fn profit_in_millions(&self) -> Pair {
        let (forecast, _) = self.forecast.mean(|play| play.profit.0 as f64 / 1e6);
        Pair {
            forecast,
            real: self.profit.0 as f64 / 1e6,
        }
    }

    /// If the real contract is just one more play, it is below the kth lowest of n with a chance of k in n + 1.
    fn below_percentile(&self, percent: usize) -> Pair {
        let profits = self.forecast.profits();
        let rank = (profits.len() * percent).div_ceil(100);
        let chance = rank as f64 / (profits.len() + 1) as f64;
        in_percent(chance, self.profit < profits[rank - 1])
    }
}
