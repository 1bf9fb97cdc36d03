//! `unit`, and the reading of any argument that names a unit.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;

use super::data::{DataOption, did_you_mean};
use super::{Output, number, warn};
use crate::megamek;
use crate::report::count;
use crate::unit::{Capabilities, Catalogue, Design};

#[derive(Args)]
pub struct UnitArgs {
    /// A unit file, a folder or zip of them, or a design's name [default: every design]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    data: DataOption,
}

pub(super) struct Lookup {
    /// The file that the design came from, or the name that it was asked for by.
    pub path: String,
    /// The design, or why there is none.
    pub design: Result<Arc<Design>, String>,
}

/// Reads the argument as a file, a folder or a zip if there is one, and otherwise as a design's name.
pub(super) fn find(argument: &Path, catalogue: &Catalogue) -> Vec<Lookup> {
    let path = argument.display().to_string();
    if !argument.exists() {
        let design = catalogue.named(&path).cloned().ok_or_else(|| {
            let hint = did_you_mean(&catalogue.suggestions(&path));
            format!("there is no such file, and no design has that name{hint}")
        });
        return vec![Lookup { path, design }];
    }
    let mut found = Vec::new();
    megamek::read_units(argument, &mut |file| {
        found.push(Lookup {
            path: file.path,
            design: file.design.map(Arc::new).map_err(|fault| fault.to_string()),
        });
    });
    if found.is_empty() {
        let design = Err("it holds no unit files".into());
        found.push(Lookup { path, design });
    }
    found
}

impl UnitArgs {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let library = self.data.load()?;
        let catalogue = library.catalogue();
        let listed = if self.paths.is_empty() {
            catalogue.designs()
        } else {
            &[]
        };
        let listed = listed.iter().map(|design| Lookup {
            path: design.name(),
            design: Ok(Arc::clone(design)),
        });
        let found = listed.chain(self.paths.iter().flat_map(|path| find(path, catalogue)));
        if !out.json {
            out.line(format_args!(
                "{:36} {:22} {:>5} {:>8} {:>6} {:>6} {:>11}  No effect in battle",
                "Unit", "Class", "Tons", "MP", "Armour", "BV", "C-bills"
            ))?;
        }
        let mut failures = 0;
        for Lookup { path, design } in found {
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
    let blueprint = design.blueprint();
    let fresh = design.fresh();
    let capabilities = Capabilities::of(design, fresh);
    if !out.json {
        let row = format!(
            "{:36} {:22} {:>5} {:>8} {:>6} {:>6} {:>11}  {}",
            design.name(),
            design.class(),
            design.tons(),
            format!("{}/{}/{}", capabilities.walk, capabilities.run(), capabilities.jump),
            fresh.total_armor(),
            design.value(),
            design.published_price(),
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
        "walk": capabilities.walk,
        "run": capabilities.run(),
        "jump": capabilities.jump,
        "armor": fresh.total_armor(),
        "structure": fresh.total_structure(),
        "bv": design.value(),
        "cost": design.published_price(),
        "campaign_price": design.price(),
        "fights": kind.fights(),
        "unmodelled": design.unmodelled(),
        "munitions": munitions(design),
    }))?)
}

/// Gives each kind of ammunition that is not plain, by its name, with what it does.
fn munitions(design: &Design) -> BTreeMap<&str, &str> {
    let mut effects = BTreeMap::new();
    for part in design.parts() {
        if let Some(effect) = part.item.role.munition_effect() {
            effects.insert(part.name.as_str(), effect);
        }
    }
    effects
}
