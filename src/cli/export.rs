//! The `export` command, which writes a campaign's units for MegaMek, and its rosters and ledger as CSV.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;

use super::data::DataOption;
use super::{Output, warn};
use crate::force::Toe;
use crate::megamek::export::{self, ExistingFile, ExportFiles};
use crate::report::csv::CsvSheet;
use crate::{report, save};

#[derive(clap::Args)]
pub struct ExportArgs {
    file: PathBuf,
    /// The list to write. Designs that are not among those of --data get unit files beside it
    #[arg(value_name = "OUT.mul", required_unless_present_any = ["units", "people", "ledger"])]
    list: Option<PathBuf>,
    /// Write the two sides and the board of today's battle, in place of the whole force
    #[arg(long, requires = "list")]
    battle: bool,
    /// Write the roster of units as CSV
    #[arg(long, value_name = "OUT.csv")]
    units: Option<PathBuf>,
    /// Write the roster of people as CSV
    #[arg(long, value_name = "OUT.csv")]
    people: Option<PathBuf>,
    /// Write the ledger as CSV
    #[arg(long, value_name = "OUT.csv")]
    ledger: Option<PathBuf>,
    /// Replace files that are not from an earlier export
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    data: DataOption,
}

impl ExportArgs {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let mut campaign = save::load(&self.file)?;
        if let Some(text) = report::unshown_replays(&campaign) {
            warn(text);
        }
        campaign.set_library(self.data.load_for(&campaign)?);
        let mut export = match &self.list {
            Some(list) if self.battle => export::battle(&campaign, list)?,
            Some(list) => export::formation(&campaign, Toe::ROOT, list),
            None => export::Export::default(),
        };
        for (sheet, path) in [
            (CsvSheet::Units, &self.units),
            (CsvSheet::People, &self.people),
            (CsvSheet::Ledger, &self.ledger),
        ] {
            if let Some(path) = path {
                export.files.add(path.clone(), sheet.text(&campaign));
            }
        }
        self.check_destinations(&export.files)?;
        export.files.write()?;
        let written: Vec<_> = export.files.paths().map(|path| path.display().to_string()).collect();
        if out.json {
            return Ok(out.value(&json!({ "units": export.units, "files": written, "advice": export.advice }))?);
        }
        for file in &written {
            out.line(format_args!("Wrote {file}"))?;
        }
        for step in &export.advice {
            out.line(step)?;
        }
        Ok(())
    }

    /// Refuses to write over the campaign, over a file that is not from an export, or twice to one place.
    fn check_destinations(&self, files: &ExportFiles) -> Result<()> {
        let campaign_path = canonical(&self.file);
        let mut taken = BTreeSet::new();
        for path in files.paths() {
            let canonical_path = canonical(path);
            if canonical_path == campaign_path {
                bail!("{} is the campaign's own file; name another", path.display());
            }
            if !taken.insert(canonical_path) {
                bail!("{} is named for two of the files", path.display());
            }
        }
        for (path, existing) in files.files_in_the_way() {
            if existing == ExistingFile::Unrelated && !self.replace {
                bail!(
                    "{} is there already, and is not from an export; --replace writes over it",
                    path.display()
                );
            }
        }
        Ok(())
    }
}

/// Gives two spellings of one place the same form, as far as the file system allows.
fn canonical(path: &Path) -> PathBuf {
    path.canonicalize()
        .or_else(|_| std::path::absolute(path))
        .unwrap_or_else(|_| path.into())
}
