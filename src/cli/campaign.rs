//! `new`, `status` and `play`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use serde_json::json;

use super::data::{Data, own_library};
use super::{Output, number, one_of, progress};
use crate::campaign::{BattleResult, Campaign, Charter, DesignSource, ForceSize, OptionsCommand, Refusal, long_date};
use crate::contract::{Difficulty, Outcome};
use crate::dice::Seed;
use crate::force::Faction;
use crate::save::{self, SaveFile};
use crate::{disk, staff};

const MOST_MONTHS: i64 = 12_000;

#[derive(Args)]
pub struct New {
    /// The file to write
    out: PathBuf,
    /// MekHQ's code, such as MERC, FS, DC, CS or CW
    #[arg(long, default_value = "MERC", value_name = "KEY")]
    faction: Faction,
    /// 1, 3, 9 or 27 base formations
    #[arg(long, default_value = "company", ignore_case = true, value_parser = one_of(&ForceSize::ALL, ForceSize::name))]
    size: ForceSize,
    #[arg(long, default_value = "regular", ignore_case = true, value_parser = one_of(&Difficulty::ALL, Difficulty::name))]
    difficulty: Difficulty,
    #[arg(long, default_value = "New Command", value_name = "TEXT")]
    name: String,
    /// The same seed gives the same campaign [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Fight battles on the boards of the --data folder, where one suits
    #[arg(long)]
    boards: bool,
    #[command(flatten)]
    data: Data,
}

#[derive(Args)]
pub struct Status {
    file: PathBuf,
}

#[derive(Args)]
pub struct Play {
    file: PathBuf,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=MOST_MONTHS))]
    months: u16,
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
    data: Data,
}

impl New {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        SaveFile::check_create(&self.out)?;
        let charter = Charter::new(
            &self.name,
            self.faction,
            self.size,
            self.seed.map_or_else(Seed::random, Seed),
        );
        let mut campaign = Charter {
            difficulty: self.difficulty,
            library: self.data.load()?,
            ..charter
        }
        .found()?;
        campaign.set_design_source(self.data.source()?);
        campaign.apply(OptionsCommand::UseBoards(self.boards))?;
        save::save_new(&campaign, &self.out)?;
        describe(&campaign, Vec::new(), out)
    }
}

impl Status {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        describe(&save::load(&self.file)?, Vec::new(), out)
    }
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

impl Play {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let destination = self.destination();
        let (mut campaign, mut own_file) = match destination {
            Destination::Own(path) => SaveFile::open(path)?,
            Destination::New(_) | Destination::Replaced(_) => SaveFile::open(&self.file)?,
        };
        destination.check()?;
        self.choose_designs(&mut campaign)?;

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

    /// Playing with other designs than the campaign's own would fill the force with them for good, so it must be asked for.
    fn choose_designs(&self, campaign: &mut Campaign) -> Result<()> {
        if self.data.is_given() {
            campaign.draw_on(self.data.load()?);
            campaign.set_design_source(self.data.source()?);
        } else if self.built_in {
            // A folder that is known stays remembered, since it may only be on a drive that is unplugged.
            if *campaign.design_source() == DesignSource::Unknown {
                campaign.set_design_source(DesignSource::BuiltIn);
            }
        } else {
            let library = own_library(campaign).map_err(|missing| {
                anyhow!(
                    "{}: {missing}; name the folder with --data, or play on without it with --built-in",
                    self.file.display()
                )
            })?;
            campaign.draw_on(library);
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

/// The campaign's own warnings are added to those given.
pub(super) fn describe(campaign: &Campaign, mut warnings: Vec<String>, out: &mut Output) -> Result<()> {
    let (history, roster, points) = (campaign.history(), campaign.roster(), campaign.force().points());
    let (units, people, formations) = (
        roster.machines().count(),
        roster.people().count(),
        campaign.toe().all().count(),
    );
    let fought = history
        .battles
        .iter()
        .filter(|battle| battle.result != BattleResult::Declined)
        .count();
    let won = history
        .battles
        .iter()
        .filter(|battle| battle.result == BattleResult::Victory)
        .count();
    let signed = history.contracts.len() + campaign.contracts().len();
    let succeeded = history
        .contracts
        .iter()
        .filter(|contract| contract.outcome == Outcome::Success)
        .count();
    warnings.extend(
        crate::report::warnings(campaign)
            .into_iter()
            .map(|warning| warning.text),
    );
    if out.json {
        return Ok(out.value(&json!({
            "name": campaign.name(),
            "faction": campaign.faction().key,
            "date": campaign.date(),
            "funds": campaign.cash(),
            "net_worth": campaign.net_worth(),
            "debt": campaign.debt(),
            "reputation": campaign.renown().reputation(),
            "bankrupt": campaign.is_bankrupt(),
            "units": units,
            "people": people,
            "formations": formations,
            "points": number(points.as_f64()),
            "battles": { "fought": fought, "won": won },
            "contracts": { "signed": signed, "succeeded": succeeded },
            "warnings": warnings,
        }))?);
    }
    let current = campaign
        .contract()
        .map(|it| format!("{}, until {}", it.offer.title(), long_date(it.end())));
    out.table(&[
        ("Name", campaign.name().into()),
        ("Faction", campaign.faction().name.clone()),
        ("Date", long_date(campaign.date())),
        ("Funds", format!("{} C-bills", campaign.cash())),
        (
            "Net worth",
            format!(
                "{} C-bills{}",
                campaign.net_worth(),
                if campaign.is_bankrupt() { ", bankrupt" } else { "" }
            ),
        ),
        ("Debt", format!("{} C-bills", campaign.debt())),
        (
            "Reputation",
            format!(
                "{}, grade {}",
                campaign.renown().reputation(),
                campaign.renown().grade()
            ),
        ),
        ("Units", format!("{units}, for {points} points")),
        ("People", people.to_string()),
        ("Formations", formations.to_string()),
        ("Battles", format!("{fought} fought, {won} won")),
        ("Contracts", format!("{signed} signed, {succeeded} succeeded")),
        ("Contract", current.unwrap_or("none".into())),
    ])?;
    warnings.iter().for_each(super::warn);
    Ok(())
}
