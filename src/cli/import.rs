//! `import`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::campaign::describe;
use super::data::{Data, did_you_mean};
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
pub struct Import {
    /// A MekHQ .cpnx or .cpnx.gz, or a MegaMek .mul; it is only read
    file: PathBuf,
    /// The file to write
    #[arg(required_unless_present = "dry_run")]
    out: Option<PathBuf>,
    /// Show what would come across and what would not, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// C-bills to start with, if the file has no money
    #[arg(long, value_name = "N", value_parser = sum)]
    funds: Option<CBills>,
    /// Add the technicians, doctors and administrators that the force is short of
    #[arg(long)]
    staff: bool,
    /// MekHQ's code [default: the file's, or MERC for a list]
    #[arg(long, value_name = "KEY")]
    faction: Option<Faction>,
    #[arg(long, default_value = "regular", ignore_case = true, value_parser = one_of(&Difficulty::ALL, Difficulty::name))]
    difficulty: Difficulty,
    /// [default: one that follows from the file]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    data: Data,
}

/// With or without commas between the thousands.
fn sum(text: &str) -> Result<CBills, String> {
    let groups: Vec<_> = text.trim().split(',').collect();
    let sum = groups
        .concat()
        .parse()
        .ok()
        .map(CBills)
        .filter(|_| groups[1..].iter().all(|it| it.len() == 3));
    sum.filter(|sum| (CBills::ZERO..=LARGEST_SUM).contains(sum))
        .ok_or(format!("give whole C-bills, from 0 to {LARGEST_SUM}"))
}

impl Import {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let destination = if self.dry_run { None } else { self.out.as_deref() };
        if let Some(path) = destination {
            SaveFile::check_create(path)?;
        }
        let mut import = megamek::import(&self.file, &self.data.load()?)?;
        let transfer = &mut import.transfer;
        (transfer.starting_sum, transfer.hires_staff, transfer.difficulty) = (self.funds, self.staff, self.difficulty);
        transfer.faction = self.faction.unwrap_or(transfer.faction);
        transfer.seed = self.seed.map_or(transfer.seed, Seed);
        let mut campaign = transfer.found()?;
        campaign.set_design_source(self.data.source()?);
        if let Some(path) = destination {
            save::save_new(&campaign, path)?;
        }
        describe(&campaign, self.warnings(&import), out)
    }

    fn warnings(&self, import: &megamek::Import) -> Vec<String> {
        let transfer = &import.transfer;
        let missing = import
            .roster()
            .missing_designs()
            .into_iter()
            .enumerate()
            .map(|(nth, (name, number))| {
                let alike = if nth < MOST_HINTS {
                    transfer.library.catalogue().suggestions(&name)
                } else {
                    Vec::new()
                };
                let end = Some(did_you_mean(&alike))
                    .filter(|hint| !hint.is_empty())
                    .unwrap_or(".".into());
                format!(
                    "No design is called \"{name}\", so it is kept as {}{end}",
                    count(number, "placeholder")
                )
            });
        let mut warnings: Vec<_> = missing.collect();
        if !warnings.is_empty() && !self.data.is_given() {
            warnings.push("The published designs are in your MegaMek or MekHQ folder; name it with --data.".into());
        }
        warnings.extend(import.notes());
        match (transfer.is_penniless(), self.funds) {
            (true, None) => warnings.push(format!(
                "The file has no money. --funds {} would give it what a new campaign starts with.",
                transfer.fair_sum().0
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
