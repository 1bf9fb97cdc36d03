//! The `sheets` command, which prints record sheets and rosters to a PDF.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use serde_json::json;

use super::data::{DataOption, did_you_mean};
use super::unit::{self, Lookup};
use super::{Output, one_of, progress, warn};
use crate::campaign::Campaign;
use crate::force::{FormationId, Toe};
use crate::report::count;
use crate::report::sheet::{Contents, Paper, Printout, SheetForce, SheetUnit, is_printout};
use crate::scenario::Library;
use crate::{disk, megamek, save};

/// An unknown formation's name is answered with this many of those that there are.
const MOST_FORMATIONS_NAMED: usize = 12;

#[derive(Args)]
pub struct SheetsArgs {
    /// A campaign, a MegaMek .mul list, a unit file, a folder or zip of unit files, or a design's name
    #[arg(value_name = "SOURCE", required = true)]
    sources: Vec<PathBuf>,
    /// The file to write. It holds up to 2,000 sheets
    #[arg(long, value_name = "FILE.pdf")]
    out: PathBuf,
    #[arg(long, default_value = "a4", ignore_case = true, value_parser = one_of(Paper::ALL, paper_key))]
    paper: Paper,
    /// Print only this formation of a campaign or a list, with all beneath it
    #[arg(long, value_name = "NAME", conflicts_with = "battle")]
    formation: Option<String>,
    /// Print both sides of a campaign's battle of today
    #[arg(long)]
    battle: bool,
    /// Leave out the rosters, or the sheets
    #[arg(long, ignore_case = true, value_parser = one_of([Contents::Sheets, Contents::Roster], contents_key))]
    only: Option<Contents>,
    /// Replace a file that is not an earlier set of sheets
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    data: DataOption,
}

fn paper_key(paper: Paper) -> &'static str {
    match paper {
        Paper::A4 => "a4",
        Paper::Letter => "letter",
    }
}

fn contents_key(contents: Contents) -> &'static str {
    match contents {
        Contents::All => "all",
        Contents::Sheets => "sheets",
        Contents::Roster => "roster",
    }
}

#[derive(Clone, Copy, PartialEq)]
enum SourceKind {
    Campaign,
    /// A MegaMek list or a MekHQ campaign.
    List,
    Designs,
}

impl SourceKind {
    fn of(source: &Path) -> Self {
        let extension = source.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            _ if source.is_dir() => Self::Designs,
            _ if save::is_save(source) => Self::Campaign,
            Some("mul" | "cpnx" | "gz") => Self::List,
            _ => Self::Designs,
        }
    }
}

impl SheetsArgs {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        self.check_options()?;
        self.check_destination()?;
        let printout = self.printout()?;
        let contents = self.only.unwrap_or(Contents::All);
        let bar = progress(printout.units() as u64);
        let pdf = printout.pdf(self.paper, contents, &|done| {
            bar.set_position(done as u64);
            ControlFlow::Continue(())
        })?;
        drop(bar);
        disk::write_all([(self.out.as_path(), pdf.bytes.as_slice())])?;
        if let Some(warning) = pdf.warning() {
            warn(warning);
        }
        let sheets = if contents == Contents::Roster {
            0
        } else {
            printout.units()
        };
        let file = self.out.display().to_string();
        if out.json {
            return Ok(out.value(&json!({
                "file": file,
                "paper": paper_key(self.paper),
                "pages": pdf.pages,
                "sheets": sheets,
                "units": printout.units(),
            }))?);
        }
        let units = count(printout.units(), "unit");
        let pages = count(pdf.pages, "page");
        Ok(out.line(format_args!(
            "Wrote {file}: {units} on {pages} of {}",
            self.paper.name()
        ))?)
    }

    fn check_options(&self) -> Result<()> {
        let kinds = || self.sources.iter().map(|source| SourceKind::of(source));
        if self.battle && kinds().any(|kind| kind != SourceKind::Campaign) {
            bail!("--battle takes only campaigns");
        }
        if self.formation.is_some() && kinds().all(|kind| kind == SourceKind::Designs) {
            bail!("--formation needs a campaign or a list");
        }
        Ok(())
    }

    fn check_destination(&self) -> Result<()> {
        for source in &self.sources {
            self.check_is_not_the_destination(source)?;
        }
        let has_contents = self.out.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        if has_contents && !self.replace && !is_printout(&self.out) {
            bail!(
                "{} is there already, and is not an earlier set of sheets; --replace writes over it",
                self.out.display()
            );
        }
        Ok(())
    }

    fn check_is_not_the_destination(&self, source: &Path) -> Result<()> {
        if disk::is_same_file(source, &self.out) {
            bail!("{} is one of the sources; name another file", self.out.display());
        }
        Ok(())
    }

    fn printout(&self) -> Result<Printout> {
        // A campaign holds its own designs, so the folder is read only for the other sources.
        let needs_designs = self
            .sources
            .iter()
            .any(|source| SourceKind::of(source) != SourceKind::Campaign);
        let library = if needs_designs {
            self.data.load()?
        } else {
            Library::default()
        };
        let mut title = None;
        let mut forces: Vec<SheetForce> = Vec::new();
        for source in &self.sources {
            match SourceKind::of(source) {
                SourceKind::Campaign => {
                    let printout = self.of_campaign(source, &save::load(source)?)?;
                    title.get_or_insert(printout.title);
                    forces.extend(printout.forces);
                }
                SourceKind::List => {
                    let force = self.of_list(source, &library)?;
                    title.get_or_insert(force.name.clone());
                    forces.push(force);
                }
                SourceKind::Designs => {
                    let units = self.of_designs(source, &library)?;
                    match forces.last_mut() {
                        Some(force) if !force.has_roster => force.units.extend(units),
                        _ => forces.push(SheetForce::loose(units)),
                    }
                }
            }
        }
        Ok(Printout {
            title: title.unwrap_or("Record sheets".into()),
            forces,
        })
    }

    fn of_campaign(&self, source: &Path, campaign: &Campaign) -> Result<Printout> {
        if self.battle {
            return Printout::of_battle(campaign).map_err(|refusal| anyhow!("{}: {refusal}", source.display()));
        }
        let top = self.top_formation(source, campaign.toe())?;
        Ok(Printout::of_force(SheetForce::of_formation(campaign, top)))
    }

    fn of_list(&self, source: &Path, library: &Library) -> Result<SheetForce> {
        let transfer = megamek::import(source, library)?.transfer;
        let (roster, toe) = (&transfer.force.roster, &transfer.force.toe);
        for (name, _) in roster.missing_designs() {
            let advice = if self.data.is_given() {
                ""
            } else {
                "; name its folder with --data"
            };
            warn(format_args!(
                "no design is called \"{name}\", so its sheet has only its name and its crew{advice}"
            ));
        }
        let top = self.top_formation(source, toe)?;
        let name = match toe.get(top) {
            Some(formation) if top != Toe::ROOT => &formation.name,
            _ => &transfer.name,
        };
        Ok(SheetForce::of_toe(name, roster, toe, top))
    }

    fn of_designs(&self, source: &Path, library: &Library) -> Result<Vec<SheetUnit>> {
        let mut units = Vec::new();
        for Lookup { path, design } in unit::find(source, library.catalogue()) {
            self.check_is_not_the_destination(Path::new(&path))?;
            units.push(SheetUnit::of_design(
                design.map_err(|cause| anyhow!("{path}: {cause}"))?,
            ));
        }
        Ok(units)
    }

    /// A name that several formations have is told apart by those above it, as in `First Company/Alpha Lance`.
    fn top_formation(&self, source: &Path, toe: &Toe) -> Result<FormationId> {
        let Some(name) = &self.formation else {
            return Ok(Toe::ROOT);
        };
        let path_of = |id| {
            let mut names: Vec<_> = toe.lineage(id).filter_map(|id| Some(&*toe.get(id)?.name)).collect();
            names.reverse();
            names.join("/")
        };
        let ending = format!("/{}", name.trim().to_lowercase());
        let ids = toe.all().map(|(id, _)| id);
        let found: Vec<_> = ids
            .filter(|&id| format!("/{}", path_of(id).to_lowercase()).ends_with(&ending))
            .collect();
        let source = source.display();
        match found[..] {
            [id] => Ok(id),
            [] => {
                let names = toe.all().map(|(_, formation)| formation.name.clone());
                let names: Vec<_> = names.take(MOST_FORMATIONS_NAMED).collect();
                bail!("{source} has no formation called \"{name}\"{}", did_you_mean(&names))
            }
            [first, second, ..] => bail!(
                "{source} has several formations called \"{name}\"{}",
                did_you_mean(&[path_of(first), path_of(second)])
            ),
        }
    }
}
