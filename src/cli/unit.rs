//! `unit`, and the reading of any argument that names a unit.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;

use super::data::{Data, did_you_mean};
use super::{Output, number, warn};
use crate::megamek;
use crate::report::count;
use crate::unit::{Catalogue, Design, Fitness};

#[derive(Args)]
pub struct Unit {
    /// A unit file, a folder or zip of them, or a design's name [default: every design]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    data: Data,
}

/// Where a design came from, and the design or why there is none.
pub(super) type Found = (String, Result<Arc<Design>, String>);

pub(super) fn find(argument: &Path, catalogue: &Catalogue) -> Vec<Found> {
    let shown = argument.display().to_string();
    let mut found = Vec::new();
    if !argument.exists() {
        let missing = || {
            let hint = did_you_mean(&catalogue.suggestions(&shown));
            format!("there is no such file, and no design has that name{hint}")
        };
        return vec![(shown.clone(), catalogue.named(&shown).cloned().ok_or_else(missing))];
    }
    megamek::read_units(argument, &mut |file| {
        found.push((file.path, file.design.map(Arc::new).map_err(|it| it.to_string())))
    });
    if found.is_empty() {
        found.push((shown, Err("it holds no unit files".into())));
    }
    found
}

impl Unit {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let library = self.data.load()?;
        let listed = library.catalogue().designs().iter().filter(|_| self.paths.is_empty());
        let found = listed
            .map(|design| (design.name(), Ok(design.clone())))
            .chain(self.paths.iter().flat_map(|path| find(path, library.catalogue())));
        if !out.json {
            out.line(format_args!(
                "{:36} {:22} {:>5} {:>8} {:>6} {:>6} {:>11}  No effect in battle",
                "Unit", "Class", "Tons", "MP", "Armour", "BV", "C-bills"
            ))?;
        }
        let mut failures = 0;
        for (path, design) in found {
            match design {
                Ok(design) => show(&path, &design, out)?,
                Err(error) => {
                    failures += 1;
                    warn(format_args!("{path}: {error}"));
                    if out.json {
                        out.value(&json!({ "path": path, "error": error }))?;
                    }
                }
            }
        }
        if failures > 0 {
            bail!("{} could not be read", count(failures, "unit"));
        }
        Ok(())
    }
}

fn show(path: &str, design: &Design, out: &mut Output) -> Result<()> {
    let (blueprint, fresh) = (design.blueprint(), design.fresh());
    let fitness = Fitness::of(design, fresh);
    if !out.json {
        let (name, class, tons, value, price) = (
            design.name(),
            design.class(),
            design.tons(),
            design.value(),
            design.price(),
        );
        let (mp, armor) = (
            format!("{}/{}/{}", fitness.walk, fitness.run(), fitness.jump),
            fresh.total_armor(),
        );
        let row = format!(
            "{name:36} {class:22} {tons:>5} {mp:>8} {armor:>6} {value:>6} {price:>11}  {}",
            design.unmodelled().join(", ")
        );
        return Ok(out.line(row.trim_end())?);
    }
    let kind = design.kind();
    Ok(out.value(&json!({
        "path": path,
        "chassis": blueprint.chassis,
        "model": blueprint.model,
        "kind": kind,
        "tonnage": number(design.tons().0),
        "walk": fitness.walk,
        "run": fitness.run(),
        "jump": fitness.jump,
        "armor": fresh.total_armor(),
        "structure": fresh.total_structure(),
        "bv": design.value(),
        "cost": design.price(),
        "fights": kind.fights(),
        "unmodelled": design.unmodelled(),
    }))?)
}
