//! Measures what a force gains and risks by a contract that needs all its Lances, against one that leaves a reserve.

use std::ops::ControlFlow;

use anyhow::Result;
use rayon::prelude::*;

use super::Misses;
use crate::campaign::fixture::company;
use crate::contract::ContractOutcome;
use crate::money::CBills;
use crate::staff::{ContractForecast, ContractForecastInput};

/// These rolls for required forces ask a company for two of its Lances, and for all three.
const ROLL_FOR_TWO_LANCES: u8 = 7;
const ROLL_FOR_ALL_LANCES: u8 = 12;
const MILLION: f64 = 1e6;

#[derive(clap::Args)]
pub struct ReserveArgs {
    /// The new companies to try, each with its first offer
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..))]
    starts: u64,
    /// How often each company plays its offer each way
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u64).range(1..))]
    plays: u64,
}

/// One company's first offer, played several times.
struct PlayedOffer {
    pay: CBills,
    forecast: ContractForecast,
}

/// The means for a contract.
struct ContractMeans {
    pay: f64,
    profit: f64,
    machines_lost: f64,
    warnings: f64,
    breach_percent: f64,
    success_percent: f64,
}

pub fn measure(args: &ReserveArgs) -> Result<()> {
    let with_reserve = play_offers(args, ROLL_FOR_TWO_LANCES)?;
    let with_all = play_offers(args, ROLL_FOR_ALL_LANCES)?;
    let reserve = ContractMeans::of(&with_reserve);
    let all = ContractMeans::of(&with_all);
    let starts_where_all_is_better = std::iter::zip(&with_reserve, &with_all)
        .filter(|(reserve, all)| mean_profit(&all.forecast) > mean_profit(&reserve.forecast))
        .count();

    println!("| Required | Pay | Profit after losses | Machines lost | Warnings | Breach | Success |");
    println!("|---|---|---|---|---|---|---|");
    reserve.print("2 of 3 Lances");
    all.print("All 3");
    println!(
        "\nAll three gave the higher profit from {starts_where_all_is_better} of {} starts.",
        args.starts
    );

    let mut misses = Misses::default();
    misses.require(all.pay > reserve.pay, "committing every Lance pays more");
    misses.require(all.machines_lost > reserve.machines_lost, "it loses more machines");
    misses.require(all.warnings > reserve.warnings, "it brings more warnings");
    misses.require(
        all.breach_percent > reserve.breach_percent,
        "it ends in a breach more often",
    );
    misses.require(
        (1..with_all.len()).contains(&starts_where_all_is_better),
        "neither choice is always the better one",
    );
    misses.into_result()
}

fn play_offers(args: &ReserveArgs, roll: u8) -> Result<Vec<PlayedOffer>> {
    let play_offer = |seed| {
        let mut campaign = company(seed);
        let offer = campaign.rig_offer(roll);
        Ok(PlayedOffer {
            pay: campaign.priced_offer(offer)?.quote.pay.total(),
            forecast: ContractForecastInput::new(&campaign, offer)?
                .run(0..args.plays, |_| ControlFlow::Continue(()))?,
        })
    };
    (0..args.starts).into_par_iter().map(play_offer).collect()
}

fn mean_profit(forecast: &ContractForecast) -> f64 {
    forecast.mean(|play| play.profit.0 as f64).0
}

impl ContractMeans {
    fn of(offers: &[PlayedOffer]) -> Self {
        let all = ContractForecast {
            plays: offers.iter().flat_map(|offer| offer.forecast.plays.clone()).collect(),
        };
        let percent_ending_in = |outcome| 100.0 * all.chance(|play| play.outcome == outcome).share();
        Self {
            pay: offers.iter().map(|offer| offer.pay.0 as f64).sum::<f64>() / offers.len() as f64,
            profit: mean_profit(&all),
            machines_lost: all.mean(|play| play.machines_lost.into()).0,
            warnings: all.mean(|play| play.warnings.into()).0,
            breach_percent: percent_ending_in(ContractOutcome::Breach),
            success_percent: percent_ending_in(ContractOutcome::Success),
        }
    }

    fn print(&self, name: &str) {
        println!(
            "| {name} | {:.1} M | {:.1} M | {:.1} | {:.2} | {:.1}% | {:.0}% |",
            self.pay / MILLION,
            self.profit / MILLION,
            self.machines_lost,
            self.warnings,
            self.breach_percent,
            self.success_percent
        );
    }
}
