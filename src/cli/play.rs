//! The `play` command, which lets the staff run a campaign.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::Args;

use super::data::{DataOption, own_library};
use super::status::describe;
use super::world::find_system;
use super::{Output, progress, warn};
use crate::campaign::{Campaign, Command, DesignSource, Refusal, long_date};
use crate::save::{self, SaveFile};
use crate::{disk, staff};

const MOST_MONTHS: i64 = 12_000;

#[derive(Args)]
pub struct PlayArgs {
    /// The campaign to play
    file: PathBuf,
    /// How many months to play
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=MOST_MONTHS))]
    months: u16,
    /// Send the force to this system first. It must have no contract
    #[arg(long, value_name = "NAME")]
    travel: Option<String>,
    /// Save here, and leave FILE as it is
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Let --out replace a file that is there
    #[arg(long)]
    replace: bool,
    /// Play with the built-in designs and generated maps, and not with the campaign's own folder
    #[arg(long, conflicts_with = "folder")]
    built_in: bool,
    #[command(flatten)]
    data: DataOption,
}

/// The file that `play` saves the campaign to.
enum Destination<'a> {
    /// This is the file that it was read from, which is left alone if another program changes it meanwhile.
    Own(&'a Path),
    New(&'a Path),
    Replaced(&'a Path),
}

impl Destination<'_> {
    fn check(&self) -> Result<()> {
        match *self {
            Self::Own(path) | Self::Replaced(path) => SaveFile::check_overwrite(path)?,
            Self::New(path) if path.is_file() => {
                bail!("{} is there already; --replace writes over it", path.display())
            }
            Self::New(path) => SaveFile::check_create(path)?,
        }
        Ok(())
    }
}

impl PlayArgs {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let destination = self.destination();
        let (mut campaign, mut own_file) = match destination {
            Destination::Own(path) => SaveFile::open(path)?,
            Destination::New(_) | Destination::Replaced(_) => SaveFile::open(&self.file)?,
        };
        destination.check()?;
        self.choose_designs(&mut campaign)?;
        if let Some(name) = &self.travel {
            let system = find_system(campaign.universe().map(), name, campaign.date())?;
            campaign.apply(Command::Travel(system.id.clone()))?;
        }

        let bar = progress(u64::from(self.months) * 365 / 12);
        let played = staff::play(&mut campaign, self.months, || bar.inc(1));
        drop(bar);

        // A refusal leaves the campaign whole, so the days that were played before it are saved too.
        match destination {
            Destination::Own(_) => own_file.save(&campaign)?,
            Destination::New(path) => save::save_new(&campaign, path)?,
            Destination::Replaced(path) => save::save(&campaign, path)?,
        }
        let stopped = |refusal| {
            format!(
                "Play stopped on {}, and is saved. {refusal}",
                long_date(campaign.date())
            )
        };
        match played {
            Ok(()) => describe(&campaign, Vec::new(), out),
            Err(refusal @ Refusal::EndOfTime(_)) => describe(&campaign, vec![stopped(refusal)], out),
            Err(refusal) => bail!(stopped(refusal)),
        }
    }

    /// Playing with other designs than the campaign's own would fill the force with them for good, so it must be asked
    /// for.
    fn choose_designs(&self, campaign: &mut Campaign) -> Result<()> {
        if self.data.is_given() {
            campaign.set_library(self.data.load_with_universe()?);
            campaign.set_design_source(self.data.source()?);
        } else if self.built_in {
            // A folder that is known stays remembered, since it may only be on a drive that is unplugged.
            if *campaign.design_source() == DesignSource::Unknown {
                campaign.set_design_source(DesignSource::BuiltIn);
            }
            if campaign.lacks_its_map() {
                warn("without its folder's star map, the force finds new work only on the world where it is");
            }
        } else {
            let library = own_library(campaign).map_err(|missing| {
                anyhow!(
                    "{}: {missing}; name the folder with --data, or play on without it with --built-in",
                    self.file.display()
                )
            })?;
            campaign.set_library(library);
        }
        Ok(())
    }

    fn destination(&self) -> Destination<'_> {
        match &self.out {
            None => Destination::Own(&self.file),
            Some(path) if disk::is_same_file(path, &self.file) => Destination::Own(path),
            Some(path) if self.replace => Destination::Replaced(path),
            Some(path) => Destination::New(path),
        }
    }
}
