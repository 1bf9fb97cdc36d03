//! Sets scripted policies against the plain staff, from the same starts, to find any trick that pays.

use anyhow::Result;
use clap::ValueEnum;

use super::Misses;
use super::career::{Career, StartArgs};
use super::policy::Policy;
use crate::campaign::BattleResult;
use crate::resolve::mean_and_margin;

/// No policy may earn more than this percentage of what the staff does.
const MOST_PERCENT: f64 = 110.0;
const MILLION: f64 = 1e6;

#[derive(clap::Args)]
pub struct TournamentArgs {
    /// The policies to set against the staff [default: all]
    policies: Vec<Policy>,
    /// The mercenary companies that each policy plays
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u64).range(2..))]
    starts: u64,
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..=100))]
    years: u16,
    #[command(flatten)]
    start: StartArgs,
}

pub fn measure(args: &TournamentArgs) -> Result<()> {
    let start = args.start.mercenary_company()?;
    let mut rivals = args.policies.clone();
    if rivals.is_empty() {
        rivals = Policy::value_variants().to_vec();
    }
    rivals.retain(|&policy| policy != Policy::Staff);
    let play = |policy| start.play(policy, args.start.seeds(args.starts), args.years);
    let yearly = |career: &Career| career.earnings().0 as f64 / MILLION / f64::from(args.years);

    println!("| Policy | Earns a year | Share of the staff's | Margin | Battles a year | Won | Bankrupt |");
    println!("|---|---|---|---|---|---|---|");
    let staff = play(Policy::Staff)?;
    let (staff_mean, _) = mean_and_margin(staff.iter().map(yearly));
    let print_row = |policy: Policy, careers: &[Career]| {
        let (mean, _) = mean_and_margin(careers.iter().map(yearly));
        let differences = careers
            .iter()
            .zip(&staff)
            .map(|(own, staffs)| yearly(own) - yearly(staffs));
        let (_, margin) = mean_and_margin(differences);
        let count = |test: fn(BattleResult) -> bool| careers.iter().map(|career| career.battles(test)).sum::<usize>();
        let fought = count(|result| result != BattleResult::Declined) as f64;
        let won = count(|result| result == BattleResult::Victory) as f64;
        let bankrupt = careers.iter().filter(|career| career.end.is_bankrupt()).count();
        let percent = 100.0 * mean / staff_mean;
        println!(
            "| {policy} | {mean:.1} M | {percent:.0}% | ± {:.0} | {:.1} | {:.0}% | {bankrupt} |",
            100.0 * margin / staff_mean,
            fought / careers.len() as f64 / f64::from(args.years),
            100.0 * won / fought.max(1.0),
        );
        percent
    };
    print_row(Policy::Staff, &staff);

    let mut misses = Misses::default();
    misses.require(staff_mean > 0.0, "the staff earns something");
    for policy in rivals {
        let percent = print_row(policy, &play(policy)?);
        misses.require(percent <= MOST_PERCENT, &format!("{policy} earns at most a tenth more"));
    }
    misses.into_result()
}
