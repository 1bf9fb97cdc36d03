//! Measures how forces fare when the staff runs them for years.

use anyhow::{Result, ensure};
use clap::ValueEnum;
use rayon::prelude::*;

use super::Misses;
use crate::campaign::{BattleResult, Campaign, ForceSize, NewCampaign};
use crate::contract::Difficulty;
use crate::dice::Seed;
use crate::money::CBills;
use crate::staff;

#[derive(clap::Args)]
pub struct BalanceArgs {
    /// The rows to measure [default: all]
    groups: Vec<RowGroup>,
    /// The forces in each row [default: 100, and 40 for the other starts]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    forces: Option<u64>,
    /// The years that each force plays. The targets are those for ten
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=100))]
    years: u16,
}

#[derive(Clone, Copy, ValueEnum)]
enum RowGroup {
    /// Mercenary companies mostly survive and grow
    Companies,
    /// Harder settings measure harder
    Difficulties,
    /// A mercenary lance, a Clan Trinary and a ComStar force are viable
    OtherStarts,
}

/// One way to begin a campaign.
#[derive(Clone, Copy)]
struct ForceStart {
    faction: &'static str,
    size: ForceSize,
    difficulty: Difficulty,
}

const MERCENARY_COMPANY: ForceStart = ForceStart {
    faction: "MERC",
    size: ForceSize::Company,
    difficulty: Difficulty::Regular,
};

/// One force at the end of its years.
struct Career {
    first_net_worth: CBills,
    end: Campaign,
}

/// How a number of forces fared.
#[derive(Debug)]
struct CareerSummary {
    solvent_percent: f64,
    battles_fought: usize,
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
    println!("| Force | Difficulty | Forces | Years | Solvent | Battles | Won | Growth |");
    println!("|---|---|---|---|---|---|---|---|");
    let mut misses = Misses::default();
    for group in groups {
        match group {
            RowGroup::Companies => companies(args, &mut misses)?,
            RowGroup::Difficulties => difficulties(args, &mut misses)?,
            RowGroup::OtherStarts => other_starts(args, &mut misses)?,
        }
    }
    misses.into_result()
}

fn companies(args: &BalanceArgs, misses: &mut Misses) -> Result<()> {
    let row = print_row(MERCENARY_COMPANY, args.forces.unwrap_or(100), args.years)?;
    misses.require(
        (60.0..=90.0).contains(&row.solvent_percent),
        "60 to 90% of companies stay solvent",
    );
    misses.require(
        (55.0..=80.0).contains(&row.won_percent),
        "companies win 55 to 80% of their battles",
    );
    misses.require(
        (1.0..=6.0).contains(&row.median_growth),
        "the median company grows 1 to 6 times",
    );
    Ok(())
}

fn difficulties(args: &BalanceArgs, misses: &mut Misses) -> Result<()> {
    let mut rows = Vec::new();
    for difficulty in [
        Difficulty::Easy,
        Difficulty::Regular,
        Difficulty::Hard,
        Difficulty::Brutal,
    ] {
        let start = ForceStart {
            difficulty,
            ..MERCENARY_COMPANY
        };
        rows.push(print_row(start, args.forces.unwrap_or(100), args.years)?);
    }
    misses.require(
        rows.is_sorted_by(|easier, harder| easier.won_percent > harder.won_percent),
        "each harder setting wins fewer battles",
    );
    misses.require(
        rows.is_sorted_by(|easier, harder| easier.solvent_percent >= harder.solvent_percent),
        "no harder setting leaves more forces solvent",
    );
    Ok(())
}

fn other_starts(args: &BalanceArgs, misses: &mut Misses) -> Result<()> {
    for (faction, size) in [
        ("MERC", ForceSize::Lance),
        ("CW", ForceSize::Company),
        ("CS", ForceSize::Company),
    ] {
        let start = ForceStart {
            faction,
            size,
            difficulty: Difficulty::Regular,
        };
        let row = print_row(start, args.forces.unwrap_or(40), args.years)?;
        let force = format!("{faction} {}", size.name());
        misses.require(row.solvent_percent >= 50.0, &format!("{force}: half stay solvent"));
        misses.require(row.won_percent >= 50.0, &format!("{force}: half the battles are won"));
        misses.require(
            row.median_growth >= 1.0,
            &format!("{force}: the median force keeps its worth"),
        );
    }
    Ok(())
}

fn print_row(start: ForceStart, forces: u64, years: u16) -> Result<CareerSummary> {
    let summary = CareerSummary::of(&start.play(forces, years)?);
    println!(
        "| {} {} | {} | {forces} | {years} | {:.0}% | {} | {:.0}% | {:.1} |",
        start.faction,
        start.size.name(),
        start.difficulty.name(),
        summary.solvent_percent,
        summary.battles_fought,
        summary.won_percent,
        summary.median_growth
    );
    Ok(summary)
}

impl ForceStart {
    /// The forces have the seeds from 0 upward.
    fn play(self, forces: u64, years: u16) -> Result<Vec<Career>> {
        let career = |seed| {
            let new_campaign = NewCampaign {
                difficulty: self.difficulty,
                ..NewCampaign::new("Swept", self.faction.parse()?, self.size, Seed(seed))
            };
            let mut campaign = new_campaign.create()?.scratch_copy();
            let first_net_worth = campaign.net_worth();
            staff::play(&mut campaign, 12 * years, || {})?;
            let booked: CBills = campaign
                .history()
                .ledger
                .entries()
                .iter()
                .map(|entry| entry.amount)
                .sum();
            ensure!(
                campaign.cash() == booked,
                "the ledger of seed {seed} does not add up to its cash"
            );
            Ok(Career {
                first_net_worth,
                end: campaign,
            })
        };
        (0..forces).into_par_iter().map(career).collect()
    }
}

impl Career {
    fn growth(&self) -> f64 {
        self.end.net_worth().0 as f64 / self.first_net_worth.0 as f64
    }
}

impl CareerSummary {
    fn of(careers: &[Career]) -> Self {
        let survivors = careers.iter().filter(|career| !career.end.is_bankrupt());
        let mut growths: Vec<f64> = survivors.map(Career::growth).collect();
        growths.sort_by(f64::total_cmp);
        let results = || {
            let battles = careers.iter().flat_map(|career| &career.end.history().battles);
            battles.map(|battle| battle.result)
        };
        let battles_fought = results().filter(|&result| result != BattleResult::Declined).count();
        let battles_won = results().filter(|&result| result == BattleResult::Victory).count();
        Self {
            solvent_percent: 100.0 * growths.len() as f64 / careers.len() as f64,
            battles_fought,
            won_percent: 100.0 * battles_won as f64 / battles_fought.max(1) as f64,
            median_growth: growths.get(growths.len() / 2).copied().unwrap_or(0.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::money::Account;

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
        const COMPANIES: u64 = 6;
        const YEARS: u16 = 2;
        let careers = MERCENARY_COMPANY.play(COMPANIES, YEARS).unwrap();
        let summary = CareerSummary::of(&careers);
        let battles_a_year = summary.battles_fought as f64 / COMPANIES as f64 / f64::from(YEARS);
        assert!((3.0..=15.0).contains(&battles_a_year), "{summary:?}");
        assert!((50.0..=90.0).contains(&summary.won_percent), "{summary:?}");
        assert!(summary.solvent_percent >= 60.0, "{summary:?}");
        assert!((0.5..=2.0).contains(&summary.median_growth), "{summary:?}");

        let pay = booked(&careers, Account::ContractPay);
        let running_costs = -(booked(&careers, Account::Upkeep) + booked(&careers, Account::Salaries));
        assert!(running_costs > CBills::ZERO);
        assert!(pay > running_costs, "{pay:?} against {running_costs:?}");
    }
}
