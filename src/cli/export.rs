//! `export`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;

use super::Output;
use super::data::Data;
use crate::force::Toe;
use crate::megamek::export::{self, Bundle, Occupant};
use crate::report::csv::Sheet;
use crate::save;

#[derive(clap::Args)]
pub struct Export {
    file: PathBuf,
    /// The list to write. Designs that are not among those of --data get unit files beside it
    #[arg(value_name = "OUT.mul", required_unless_present_any = ["units", "people", "ledger"])]
    out: Option<PathBuf>,
    /// Write the two sides and the board of today's battle, in place of the whole force
    #[arg(long, requires = "out")]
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
    data: Data,
}

impl Export {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let mut campaign = save::load(&self.file)?;
        campaign.draw_on(self.data.load()?);
        let export::Export {
            mut bundle,
            units,
            advice,
        } = match &self.out {
            Some(list) if self.battle => export::battle(&campaign, list)?,
            Some(list) => export::formation(&campaign, Toe::ROOT, list),
            None => export::Export::default(),
        };
        for (sheet, path) in [
            (Sheet::Units, &self.units),
            (Sheet::People, &self.people),
            (Sheet::Ledger, &self.ledger),
        ] {
            path.iter()
                .for_each(|path| bundle.add(path.clone(), sheet.text(&campaign)));
        }
        self.check(&bundle)?;
        bundle.write()?;
        let files: Vec<_> = bundle.paths().map(|path| path.display().to_string()).collect();
        if out.json {
            return Ok(out.value(&json!({ "units": units, "files": files, "advice": advice }))?);
        }
        files
            .iter()
            .try_for_each(|file| out.line(format_args!("Wrote {file}")))?;
        Ok(advice.iter().try_for_each(|step| out.line(step))?)
    }

    fn check(&self, bundle: &Bundle) -> Result<()> {
        let place = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let mut places = vec![place(&self.file)];
        for path in bundle.paths() {
            match places.iter().position(|taken| taken.is_some() && *taken == place(path)) {
                Some(0) => bail!("{} is the campaign's own file; name another", path.display()),
                Some(_) => bail!("{} is named for two of the files", path.display()),
                None => places.push(place(path)),
            }
        }
        match bundle
            .replaces()
            .find(|found| found.1 == Occupant::Stranger && !self.replace)
        {
            Some((path, _)) => {
                bail!(
                    "{} is there already, and is not from an export; --replace writes over it",
                    path.display()
                )
            }
            None => Ok(()),
        }
    }
}
