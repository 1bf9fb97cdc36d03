//! Measures whether the refit that the staff suggests really wins more.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::Misses;
use super::career::StartArgs;
use crate::campaign::{Comparison, ProvingGround, RefitTrial};
use crate::staff::{RefitProgress, RefitSearch, SearchEffort, Supplier};
use crate::unit::Draft;

/// The suggestion is meant to win more for this percentage of the Meks.
const LEAST_PERCENT: u64 = 80;
/// So many companies are looked through for designs that have not been tried.
const MOST_COMPANIES: u64 = 1_000;
/// The search uses the first two branches of a ground's dice.
const UNUSED_BRANCH: u64 = 2;

#[derive(clap::Args)]
pub struct RefitArgs {
    /// Each is the first Mek of a new company and of another design, and fights in its Lance against a typical enemy
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..))]
    meks: u64,
    #[command(flatten)]
    start: StartArgs,
}

pub fn measure(args: &RefitArgs) -> Result<()> {
    let start = args.start.mercenary_company()?;
    println!("| Mek | Price | Won before | Won after | Margin |\n|---|---|---|---|---|");
    let mut better = 0;
    let mut tried = BTreeSet::new();
    for seed in args.start.seeds(MOST_COMPANIES) {
        if tried.len() as u64 == args.meks {
            break;
        }
        let campaign = start.found(seed)?;
        let (id, machine) = campaign.roster().machines().next().context("there is no Mek")?;
        let name = machine.design.name();
        if !tried.insert(name.clone()) {
            continue;
        }
        let ground = campaign.proving_ground(id, campaign.typical_opponent());
        let search = RefitSearch {
            ground: Arc::new(ground.context("the Mek is gone")?),
            start: Draft::of(&machine.design, campaign.year())?,
            supplier: Supplier::for_machine(&campaign, id).context("the Mek is gone")?,
            budget: RefitSearch::usual_budget(&machine.design),
            effort: SearchEffort::FULL,
        };
        let last = RefCell::new(RefitProgress::default());
        search.run(|progress| {
            last.replace(progress);
            ControlFlow::Continue(())
        })?;
        let Some(best) = last.into_inner().suggestions.into_iter().next() else {
            println!("| {name} | No suggestion | | | |");
            continue;
        };
        let trial = RefitTrial {
            ground: Arc::new(search.ground.on_other_dice(UNUSED_BRANCH)),
            design: best.design,
        };
        let mut comparison = Comparison::default();
        trial.run(&mut comparison, ProvingGround::RUNS, |_| ControlFlow::Continue(()))?;
        let wins = comparison.wins();
        let [old, new, margin] = [wins.old, wins.new, wins.margin].map(|share| 100.0 * share);
        println!("| {name} | {} | {old:.0}% | {new:.0}% | ± {margin:.0} |", best.price);
        better += u64::from(wins.difference() > 0.0);
    }
    println!("\nThe suggestion wins more for {better} of {} Meks.", tried.len());
    let mut misses = Misses::default();
    misses.require(
        100 * better >= LEAST_PERCENT * args.meks,
        "the suggestion wins more for four Meks in five",
    );
    misses.into_result()
}
