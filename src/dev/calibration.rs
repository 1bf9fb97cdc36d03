//! Compares the forecasts of many battles with what happens when they are fought.

use std::ops::{ControlFlow, Range};

use anyhow::{Context, Result};
use rayon::prelude::*;
use strum::IntoEnumIterator;

use super::Misses;
use crate::battle::{Stance, StandingOrders};
use crate::campaign::fixture::play_to_battle;
use crate::campaign::{BattleCommand, BattleForecast, BattleResult, Campaign, ForceSize, NewCampaign, UnitRisk};
use crate::contract::Difficulty;
use crate::dice::Seed;
use crate::force::Faction;
use crate::money::CBills;
use crate::resolve::mean_and_margin;

/// A scenario is put in its band by some runs, and the band's forecast is taken from others. With the same runs for
/// both, a band would collect the scenarios whose few runs happened to stray into it.
const SORTING_RUNS: Range<u64> = 0..16;
const CHECKING_RUNS: Range<u64> = 16..30;
/// A band holds the scenarios whose chance of a win is within this many points of its middle.
const BAND_REACH: f64 = 10.0;
const BAND_MIDDLES: [f64; 4] = [30.0, 50.0, 70.0, 90.0];
/// The enemy's rating is one of these percentages of the force's reach. A first offer as it comes is nearly always won.
const RATINGS: Range<u16> = 70..153;
/// With fewer scenarios, a standard error says little.
const FEWEST_IN_A_BAND: usize = 50;
/// A true forecast is out by more standard errors than this once in a thousand times.
const TOLERATED_ERRORS: f64 = 3.3;
const ERRORS_IN_A_95_PERCENT_MARGIN: f64 = 1.96;

#[derive(clap::Args)]
pub struct CalibrationArgs {
    /// The battles to forecast and fight.
    #[arg(long, default_value_t = 2_000, value_parser = clap::value_parser!(u64).range(2..))]
    scenarios: u64,
}

/// What was forecast for one figure of one scenario, and what then happened.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub forecast: f64,
    pub real: f64,
}

struct ComparedBattle {
    /// The chance of a win in percent, by the sorting runs.
    sorting_chance: f64,
    won_percent: Pair,
    machines_lost_per_100: Pair,
    repair_thousands: Pair,
}

pub fn measure(args: &CalibrationArgs) -> Result<()> {
    let all: Vec<ComparedBattle> = (0..args.scenarios)
        .into_par_iter()
        .map(compare)
        .collect::<Result<_>>()?;

    println!("| Figure | Scenarios | Forecast | Real | 95% margin of the difference |");
    println!("|---|---|---|---|---|");
    let mut misses = Misses::default();
    for middle in BAND_MIDDLES {
        let band: Vec<Pair> = all
            .iter()
            .filter(|scenario| (scenario.sorting_chance - middle).abs() <= BAND_REACH)
            .map(|scenario| scenario.won_percent)
            .collect();
        report(&format!("Won, of those at about {middle}%"), &band, &mut misses);
        misses.require(
            band.len() >= FEWEST_IN_A_BAND,
            &format!("the band of {middle}% has {FEWEST_IN_A_BAND} scenarios"),
        );
        let (forecast, _) = mean_and_margin(band.iter().map(|pair| pair.forecast));
        misses.require(
            (forecast - middle).abs() <= BAND_REACH,
            &format!("other runs also put the band of {middle}% at about that"),
        );
    }
    let mut report_on_all = |name, figure: fn(&ComparedBattle) -> Pair| {
        report(name, &all.iter().map(figure).collect::<Vec<_>>(), &mut misses);
    };
    report_on_all("Won, of all", |scenario| scenario.won_percent);
    report_on_all("Machines lost in 100 battles", |scenario| {
        scenario.machines_lost_per_100
    });
    report_on_all("Repair bill, in thousands", |scenario| scenario.repair_thousands);
    misses.into_result()
}

pub(super) fn report(name: &str, pairs: &[Pair], misses: &mut Misses) {
    let (forecast, _) = mean_and_margin(pairs.iter().map(|pair| pair.forecast));
    let (real, _) = mean_and_margin(pairs.iter().map(|pair| pair.real));
    let (difference, margin) = mean_and_margin(pairs.iter().map(|pair| pair.real - pair.forecast));
    println!(
        "| {name} | {} | {forecast:.1} | {real:.1} | ± {margin:.1} |",
        pairs.len()
    );
    misses.require(
        difference.abs() <= TOLERATED_ERRORS * margin / ERRORS_IN_A_95_PERCENT_MARGIN,
        &format!("\"{name}\" is within sampling error of its forecast"),
    );
}

/// A lance is deployed to its first battle. The seeds take every difficulty, stance and rating in turn.
fn scenario(seed: u64) -> Result<Campaign> {
    let difficulties: Vec<Difficulty> = Difficulty::iter().collect();
    let new_campaign = NewCampaign {
        difficulty: difficulties[seed as usize % difficulties.len()],
        ..NewCampaign::new("Calibration", Faction::default(), ForceSize::Lance, Seed(seed))
    };
    let mut campaign = new_campaign.create()?;
    campaign.rig_rating(RATINGS.start + (seed % RATINGS.len() as u64) as u16);
    let lance = play_to_battle(&mut campaign);
    let orders = StandingOrders {
        stance: Stance::ALL[seed as usize % Stance::ALL.len()],
        ..StandingOrders::default()
    };
    campaign.apply(BattleCommand::Deploy(lance, true))?;
    campaign.apply(BattleCommand::SetOrders(lance, orders.into()))?;
    if seed.is_multiple_of(5) {
        let formation = campaign.toe().get(lance).context("the lance is gone")?;
        campaign.rig_battered(formation.members()[0]);
    }
    Ok(campaign)
}

fn forecast(campaign: &Campaign, runs: Range<u64>) -> Result<BattleForecast> {
    let input = campaign.battle_forecast_input()?;
    let mut forecast = input.empty_forecast();
    input.run(runs, &mut forecast, |_| ControlFlow::Continue(()))?;
    Ok(forecast)
}

fn compare(seed: u64) -> Result<ComparedBattle> {
    let win_percent = |forecast: &BattleForecast| 100.0 * forecast.chance_of(BattleResult::Victory).share();
    let mut campaign = scenario(seed)?;
    let sorting = forecast(&campaign, SORTING_RUNS)?;
    let checking = forecast(&campaign, CHECKING_RUNS)?;
    campaign.apply(BattleCommand::Fight)?;
    let battle = &campaign.history().battles[0];

    let is_won = battle.result == BattleResult::Victory;
    let losses_in_all_runs = checking.risks.iter().map(UnitRisk::lost).sum();
    let machines_lost = battle.units.iter().filter(|unit| unit.disposition.is_lost()).count();
    let repairs: CBills = battle.units.iter().map(|unit| unit.repair_price).sum();
    Ok(ComparedBattle {
        sorting_chance: win_percent(&sorting),
        won_percent: Pair {
            forecast: win_percent(&checking),
            real: if is_won { 100.0 } else { 0.0 },
        },
        machines_lost_per_100: Pair {
            forecast: 100.0 * checking.chance(losses_in_all_runs).share(),
            real: 100.0 * machines_lost as f64,
        },
        repair_thousands: Pair {
            // The repairs are the first line of the expected cost.
            forecast: checking.cost().lines[0].amount.0 as f64 / 1e3,
            real: repairs.0 as f64 / 1e3,
        },
    })
}
