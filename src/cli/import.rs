//! The `import` command, which makes a campaign from MekHQ's or from a MegaMek list.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use strum::IntoEnumIterator;

use super::data::{DataOption, did_you_mean};
use super::status::describe;
use super::{Output, one_of};
use crate::campaign::LARGEST_SUM;
use crate::contract::Difficulty;
use crate::dice::Seed;
use crate::force::Faction;
use crate::megamek;
use crate::money::CBills;
use crate::report::count;
use crate::save::{self, SaveFile};

/// A likeness is looked for among thousands of names, so only so many missing designs get one.
const MOST_HINTS: usize = 20;

#[derive(Args)]
pub struct ImportArgs {
    /// A MekHQ .cpnx or .cpnx.gz, or a MegaMek .mul; it is only read
    file: PathBuf,
    /// The file to write
    #[arg(required_unless_present = "dry_run")]
    out: Option<PathBuf>,
    /// Show what would come across and what would not, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// C-bills to start with, if the file has no money
    #[arg(long, value_name = "N", value_parser = parse_sum)]
    funds: Option<CBills>,
    /// Add the technicians, doctors and administrators that the force is short of
    #[arg(long)]
    staff: bool,
    /// MekHQ's code [default: the file's, or MERC for a list]
    #[arg(long, value_name = "KEY")]
    faction: Option<Faction>,
    #[arg(long, default_value = "regular", ignore_case = true, value_parser = one_of(Difficulty::iter(), Difficulty::name))]
    difficulty: Difficulty,
    /// The same seed gives the same campaign [default: one that follows from the file]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    data: DataOption,
}

/// Reads a sum with or without commas between the thousands.
fn parse_sum(text: &str) -> Result<CBills, String> {
    let text = text.trim();
    let are_commas_in_place = text.split(',').skip(1).all(|group| group.len() == 3);
    match text.replace(',', "").parse().map(CBills) {
        Ok(sum) if are_commas_in_place && (CBills::ZERO..=LARGEST_SUM).contains(&sum) => Ok(sum),
        _ => Err(format!("give whole C-bills, from 0 to {LARGEST_SUM}")),
    }
}

impl ImportArgs {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let destination = if self.dry_run { None } else { self.out.as_deref() };
        if let Some(path) = destination {
            SaveFile::check_create(path)?;
        }
        let mut import = megamek::import(&self.file, &self.data.load_with_universe()?)?;
        let transfer = &mut import.transfer;
        transfer.starting_sum = self.funds;
        transfer.hires_staff = self.staff;
        transfer.difficulty = self.difficulty;
        transfer.faction = self.faction.unwrap_or(transfer.faction);
        transfer.seed = self.seed.map_or(transfer.seed, Seed);
        let mut campaign = transfer.create()?;
        campaign.set_design_source(self.data.source()?);
        if let Some(path) = destination {
            save::save_new(&campaign, path)?;
        }
        describe(&campaign, self.warnings(&import), out)
    }

    fn warnings(&self, import: &megamek::ImportReview) -> Vec<String> {
        let transfer = &import.transfer;
        let mut warnings = Vec::new();
        for (name, units) in import.roster().missing_designs() {
            let similar = if warnings.len() < MOST_HINTS {
                transfer.library.catalogue().suggestions(&name)
            } else {
                Vec::new()
            };
            let ending = if similar.is_empty() {
                ".".into()
            } else {
                did_you_mean(&similar)
            };
            let placeholders = count(units, "placeholder");
            warnings.push(format!(
                "No design is called \"{name}\", so it is kept as {placeholders}{ending}"
            ));
        }
        if !warnings.is_empty() && !self.data.is_given() {
            warnings.push("The published designs are in your MegaMek or MekHQ folder; name it with --data.".into());
        }
        warnings.extend(import.notes());
        match (transfer.has_no_money(), self.funds) {
            (true, None) => warnings.push(format!(
                "The file has no money. --funds {} would give it what a new campaign starts with.",
                transfer.usual_starting_sum().0
            )),
            (false, Some(_)) => warnings.push("The file has money of its own, so --funds was not used.".into()),
            _ => {}
        }
        if transfer.lacks_technicians() && !self.staff {
            warnings.push("The file has no technicians. --staff would add a support staff.".into());
        }
        warnings
    }
}
