//! Measures what a company gains and risks by an offer that needs all its Lances, against the same offer at the
//! baseline; and what better crews and machines bring against the same offer.

use std::ops::ControlFlow;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::Misses;
use super::career::StartArgs;
use crate::campaign::{Campaign, ContractCommand, GameMasterEdit, OptionsCommand};
use crate::contract::{ContractOutcome, OfferId};
use crate::staff::{ContractForecast, ContractForecastInput, ContractRun, business};
use crate::unit::UnitKind;

/// These dice for required forces ask a company for two of its Lances, and for all three.
const DICE_FOR_THE_BASELINE: [u8; 2] = [3, 4];
const DICE_FOR_EVERY_FORCE: [u8; 2] = [6, 6];
/// A better machine is the design that comes nearest to this percentage of the old one's Battle Value.
const BETTER_MACHINE_PERCENT: u32 = 125;
const MILLION: f64 = 1e6;

#[derive(clap::Args)]
pub struct CommitmentArgs {
    /// The new companies to try, each with the offer that the staff would take at the baseline
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..))]
    starts: u64,
    /// How often each company plays its offer each way
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    plays: u64,
    /// Pass over the month's easy offer. The targets are those for the staff's free choice
    #[arg(long)]
    hard: bool,
    #[command(flatten)]
    start: StartArgs,
}

/// One change to a company, after its offer has been chosen.
type Variation = fn(&mut Campaign) -> Result<()>;

/// The means for a contract.
struct ContractMeans {
    profit: f64,
    won_percent: f64,
    machines_lost: f64,
    success_percent: f64,
    disaster_percent: f64,
}

pub fn measure(args: &CommitmentArgs) -> Result<()> {
    let start = args.start.mercenary_company()?;
    let play_all = |variation: Variation| {
        let play = |seed| {
            let mut campaign = start.found(seed)?;
            let offer = choose_at_the_baseline(&mut campaign, args.hard)?;
            variation(&mut campaign)?;
            let input = ContractForecastInput::new(&campaign, offer)?;
            Ok(input.run(0..args.plays, |_| ControlFlow::Continue(()))?)
        };
        let seeds = args.start.seeds(args.starts).into_par_iter();
        seeds.map(play).collect::<Result<Vec<_>>>()
    };

    println!("| The same offer | Mean profit | Battles won | Machines lost | Success | Breach or ruin |");
    println!("|---|---|---|---|---|---|");
    let baseline_plays = play_all(|_| Ok(()))?;
    let baseline = ContractMeans::print("At the baseline", &baseline_plays);
    let all_plays = play_all(require_every_force)?;
    let all = ContractMeans::print("With every force required", &all_plays);
    let crews = ContractMeans::print("With better crews", &play_all(better_crews)?);
    let machines = ContractMeans::print("With better machines", &play_all(better_machines)?);

    let pairs = baseline_plays.iter().zip(&all_plays);
    let all_is_better = pairs.filter(|(baseline, all)| mean_profit(all) > mean_profit(baseline));
    let share = all_is_better.count() as f64 / args.starts as f64;
    println!(
        "\nEvery force gave the higher profit from {:.0}% of the starts.",
        100.0 * share
    );

    let mut misses = Misses::default();
    misses.require(all.profit > baseline.profit, "every force has the higher mean profit");
    misses.require(
        all.disaster_percent > 0.0 && all.disaster_percent >= 2.0 * baseline.disaster_percent,
        "it has twice the chance of breach or ruin",
    );
    misses.require(
        (0.25..=0.75).contains(&share),
        "each is the better from a quarter of the starts",
    );
    for (name, better) in [("crews", crews), ("machines", machines)] {
        let is_better = better.won_percent > baseline.won_percent && better.profit > baseline.profit;
        misses.require(is_better, &format!("better {name} win more and earn more"));
    }
    misses.into_result()
}

/// The offers are those of the second month, since a campaign's very first offer is far safer than ordinary work.
fn choose_at_the_baseline(campaign: &mut Campaign, is_hard: bool) -> Result<OfferId> {
    let first_month = campaign.date().month();
    while campaign.date().month() == first_month {
        campaign.next_day()?;
    }
    if is_hard {
        let easiest = campaign.offers().first().context("a new company has no offer")?;
        campaign.apply(ContractCommand::Reject(easiest.id))?;
    }
    campaign.rig_all_offers(DICE_FOR_THE_BASELINE);
    business::choose_offer(campaign).context("a new company has no offer that it can meet")
}

fn require_every_force(campaign: &mut Campaign) -> Result<()> {
    campaign.rig_all_offers(DICE_FOR_EVERY_FORCE);
    Ok(())
}

/// Each crew is a point better at both skills.
fn better_crews(campaign: &mut Campaign) -> Result<()> {
    campaign.apply(OptionsCommand::SetGameMaster(true))?;
    let roster = campaign.roster().clone();
    for (id, person) in roster.people().filter(|(_, person)| person.trade.is_crew()) {
        let mut better = person.clone();
        better.skills.gunnery = person.skills.gunnery.saturating_sub(1);
        better.skills.piloting = person.skills.piloting.saturating_sub(1);
        campaign.apply(GameMasterEdit::SetPerson(id, better))?;
    }
    Ok(())
}

fn better_machines(campaign: &mut Campaign) -> Result<()> {
    let library = campaign.library().clone();
    let designs = library
        .catalogue()
        .fielded_in(campaign.year(), UnitKind::Mek, campaign.faction().tech);
    let roster = campaign.roster().clone();
    for (id, machine) in roster.machines() {
        let wanted = machine.design.value().share(BETTER_MACHINE_PERCENT, 100);
        let nearest = designs.iter().min_by_key(|design| design.value().0.abs_diff(wanted.0));
        campaign.rig_design(id, nearest.context("there are no Meks")?);
    }
    Ok(())
}

fn mean_profit(forecast: &ContractForecast) -> f64 {
    let (mean, _) = forecast.mean(|play| play.profit.0 as f64);
    mean
}

impl ContractMeans {
    fn print(name: &str, forecasts: &[ContractForecast]) -> Self {
        let all = ContractForecast {
            plays: forecasts.iter().flat_map(|forecast| forecast.plays.clone()).collect(),
        };
        let total = |count: fn(&ContractRun) -> u32| f64::from(all.plays.iter().map(count).sum::<u32>());
        let is_disaster = |play: &ContractRun| play.is_ruined || play.outcome == ContractOutcome::Breach;
        let means = Self {
            profit: mean_profit(&all),
            won_percent: 100.0 * total(|play| play.battles_won) / total(|play| play.battles_fought).max(1.0),
            machines_lost: total(|play| play.machines_lost) / all.plays.len() as f64,
            success_percent: 100.0 * all.success().share(),
            disaster_percent: 100.0 * all.chance(is_disaster).share(),
        };
        println!(
            "| {name} | {:.1} M | {:.0}% | {:.1} | {:.0}% | {:.1}% |",
            means.profit / MILLION,
            means.won_percent,
            means.machines_lost,
            means.success_percent,
            means.disaster_percent
        );
        means
    }
}
