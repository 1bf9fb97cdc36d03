//! Measures how forces fare when the staff runs them for years.

use anyhow::Result;
use clap::ValueEnum;
use strum::IntoEnumIterator;

use super::Misses;
use super::career::{Career, ForceStart, StartArgs};
use super::policy::Policy;
use crate::campaign::{BattleResult, ForceSize};
use crate::contract::Difficulty;

#[derive(clap::Args)]
pub struct BalanceArgs {
    /// The rows to measure [default: all]
    groups: Vec<RowGroup>,
    /// The forces in each row
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    forces: u64,
    /// The years that each force plays. The targets are those for ten
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=100))]
    years: u16,
    #[command(flatten)]
    start: StartArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum RowGroup {
    /// Mercenary companies mostly survive and grow
    Companies,
    /// So do regiments
    Regiments,
    /// Harder settings measure harder
    Difficulties,
    /// A mercenary lance, a Clan Trinary and a ComStar force are viable
    OtherStarts,
}

/// How a number of forces fared.
#[derive(Debug)]
struct CareerSummary {
    solvent_percent: f64,
    /// The battles that a survivor fought in a year.
    battles_a_year: f64,
    won_percent: f64,
    /// The survivors' median net worth, as a multiple of that at the start.
    median_growth: f64,
}

pub fn measure(args: &BalanceArgs) -> Result<()> {
    let groups = if args.groups.is_empty() {
        RowGroup::value_variants()
    } else {
        &args.groups
    };
    let company = args.start.mercenary_company()?;
    println!("| Force | Difficulty | Forces | Solvent | Battles a year | Won | Growth |");
    println!("|---|---|---|---|---|---|---|");
    let mut misses = Misses::default();
    for group in groups {
        match group {
            RowGroup::Companies => mercenaries(args, &company, ForceSize::Company, &mut misses)?,
            RowGroup::Regiments => mercenaries(args, &company, ForceSize::Regiment, &mut misses)?,
            RowGroup::Difficulties => difficulties(args, &company, &mut misses)?,
            RowGroup::OtherStarts => other_starts(args, &company, &mut misses)?,
        }
    }
    misses.into_result()
}

fn mercenaries(args: &BalanceArgs, company: &ForceStart, size: ForceSize, misses: &mut Misses) -> Result<()> {
    let row = print_row(
        args,
        &ForceStart {
            size,
            ..company.clone()
        },
    )?;
    let mut require = |is_met, target| misses.require(is_met, &format!("{}: {target}", size.name()));
    require((70.0..=90.0).contains(&row.solvent_percent), "70 to 90% stay solvent");
    require((60.0..=85.0).contains(&row.won_percent), "60 to 85% of battles are won");
    require(
        (1.5..=6.0).contains(&row.median_growth),
        "the median grows 1.5 to 6 times",
    );
    require(row.battles_a_year >= 10.0, "there are 10 battles a year");
    Ok(())
}

fn difficulties(args: &BalanceArgs, company: &ForceStart, misses: &mut Misses) -> Result<()> {
    let mut rows = Vec::new();
    for difficulty in Difficulty::iter() {
        rows.push(print_row(
            args,
            &ForceStart {
                difficulty,
                ..company.clone()
            },
        )?);
    }
    misses.require(
        rows.is_sorted_by(|easier, harder| easier.median_growth > harder.median_growth),
        "each harder setting grows less",
    );
    misses.require(
        rows.is_sorted_by(|easier, harder| easier.solvent_percent >= harder.solvent_percent),
        "no harder setting leaves more forces solvent",
    );
    Ok(())
}

fn other_starts(args: &BalanceArgs, company: &ForceStart, misses: &mut Misses) -> Result<()> {
    for (faction, size) in [
        ("MERC", ForceSize::Lance),
        ("CW", ForceSize::Company),
        ("CS", ForceSize::Company),
    ] {
        let row = print_row(
            args,
            &ForceStart {
                faction,
                size,
                ..company.clone()
            },
        )?;
        let mut require = |is_met, target| misses.require(is_met, &format!("{faction} {}: {target}", size.name()));
        require(row.solvent_percent >= 50.0, "half stay solvent");
        require(row.won_percent >= 50.0, "half the battles are won");
        require(row.median_growth >= 1.0, "the median force keeps its worth");
    }
    Ok(())
}

fn print_row(args: &BalanceArgs, start: &ForceStart) -> Result<CareerSummary> {
    let careers = start.play(Policy::Staff, args.start.seeds(args.forces), args.years)?;
    let summary = CareerSummary::of(&careers, args.years);
    println!(
        "| {} {} | {} | {} | {:.0}% | {:.1} | {:.0}% | {:.1} |",
        start.faction,
        start.size.name(),
        start.difficulty.name(),
        args.forces,
        summary.solvent_percent,
        summary.battles_a_year,
        summary.won_percent,
        summary.median_growth
    );
    Ok(summary)
}

impl CareerSummary {
    fn of(careers: &[Career], years: u16) -> Self {
        let fought = |career: &Career| career.battles(|result| result != BattleResult::Declined);
        let won = |career: &Career| career.battles(|result| result == BattleResult::Victory);
        let survivors = || careers.iter().filter(|career| !career.end.is_bankrupt());
        let mut growths: Vec<f64> = survivors().map(Career::growth).collect();
        growths.sort_by(f64::total_cmp);
        let survivors_years = (growths.len() * usize::from(years)).max(1);
        let all_fought = careers.iter().map(fought).sum::<usize>().max(1);
        Self {
            solvent_percent: 100.0 * growths.len() as f64 / careers.len() as f64,
            battles_a_year: survivors().map(fought).sum::<usize>() as f64 / survivors_years as f64,
            won_percent: 100.0 * careers.iter().map(won).sum::<usize>() as f64 / all_fought as f64,
            median_growth: growths.get(growths.len() / 2).copied().unwrap_or(0.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::money::{Account, CBills};

    fn booked(careers: &[Career], account: Account) -> CBills {
        let entries = careers.iter().flat_map(|career| career.end.history().ledger.entries());
        entries
            .filter(|entry| entry.account == account)
            .map(|entry| entry.amount)
            .sum()
    }

    /// The bands are wider than the targets of `cargo dev balance`, so that a change which only deals other dice
    /// passes. They catch an economy that is broken, and not one that has drifted.
    #[test]
    fn a_few_companies_win_most_battles_and_earn_their_keep() {
        const YEARS: u16 = 2;
        let careers = ForceStart::mercenary_company()
            .play(Policy::Staff, 0..6, YEARS)
            .unwrap();
        let summary = CareerSummary::of(&careers, YEARS);
        assert!((7.0..=25.0).contains(&summary.battles_a_year), "{summary:?}");
        assert!((50.0..=95.0).contains(&summary.won_percent), "{summary:?}");
        assert!(summary.solvent_percent >= 60.0, "{summary:?}");
        assert!((0.5..=2.5).contains(&summary.median_growth), "{summary:?}");

        let pay = booked(&careers, Account::ContractPay);
        let running_costs = -(booked(&careers, Account::Upkeep) + booked(&careers, Account::Salaries));
        assert!(running_costs > CBills::ZERO);
        assert!(pay > running_costs, "{pay:?} against {running_costs:?}");
    }

    #[test]
    fn every_policy_plays_a_year_and_leaves_a_sound_campaign() {
        for &policy in Policy::value_variants() {
            let careers = ForceStart::mercenary_company().play(policy, 0..1, 1).unwrap();
            assert_eq!(careers[0].end.audit(), Ok(()), "{policy}");
            assert!(careers[0].battles(|_| true) > 0, "{policy}");
        }
    }
}
