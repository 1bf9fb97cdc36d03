//! `check`, which holds designs to the construction rules.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::{Map, Value, json};

use super::data::DataOption;
use super::unit::{Lookup, find};
use super::{Output, number, warn};
use crate::report::count;
use crate::unit::{Budget, Design, Fault, Tons, Weighed};

#[derive(Args)]
pub struct CheckArgs {
    /// A unit file, a folder or zip of them, or a design's name
    #[arg(value_name = "UNIT", required = true)]
    units: Vec<PathBuf>,
    #[command(flatten)]
    data: DataOption,
}

impl CheckArgs {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let library = self.data.load()?;
        if !out.json {
            print_row(out, ["Unit", "Tons", "Weight", "Free slots", "Verdict"])?;
        }
        let mut illegal = 0;
        let mut unreadable = 0;
        for Lookup { path, design } in self.units.iter().flat_map(|unit| find(unit, library.catalogue())) {
            let design = match design {
                Ok(design) => design,
                Err(error) => {
                    unreadable += 1;
                    warn(format_args!("{path}: {error}"));
                    if out.json {
                        out.value(&json!({ "path": path, "error": error }))?;
                    }
                    continue;
                }
            };
            let budget = design.budget();
            if budget.as_ref().is_some_and(|budget| !budget.is_legal()) {
                illegal += 1;
            }
            if out.json {
                out.value(&as_json(&path, &design, budget.as_ref()))?;
            } else {
                print(&design, budget.as_ref(), out)?;
            }
        }
        let broke_rules = format!("{} broke the construction rules", count(illegal, "design"));
        let not_read = format!("{} could not be read", count(unreadable, "unit"));
        match (illegal, unreadable) {
            (0, 0) => Ok(()),
            (_, 0) => bail!(broke_rules),
            (0, _) => bail!(not_read),
            _ => bail!("{broke_rules}, and {not_read}"),
        }
    }
}

fn print_row(out: &mut Output, [unit, tons, weight, slots, verdict]: [&str; 5]) -> Result<()> {
    Ok(out.line(format_args!("{unit:44} {tons:>7} {weight:>7} {slots:>10}  {verdict}"))?)
}

fn print(design: &Design, budget: Option<&Budget>, out: &mut Output) -> Result<()> {
    let name = design.name();
    let tons = design.tons().exact();
    let Some(budget) = budget else {
        return print_row(out, [&name, &tons, "", "", "Not checked"]);
    };
    let verdict = if budget.is_legal() { "Legal" } else { "Illegal" };
    let free_slots = budget.free_slots().to_string();
    print_row(out, [&name, &tons, &budget.weight().exact(), &free_slots, verdict])?;
    for fault in &budget.faults {
        out.line(format_args!("    {fault}"))?;
    }
    for warning in &budget.warnings {
        out.line(format_args!("    Warning: {warning}"))?;
    }
    Ok(())
}

fn as_json(path: &str, design: &Design, budget: Option<&Budget>) -> Value {
    let sentences = |faults: &[Fault]| faults.iter().map(Fault::to_string).collect::<Vec<_>>();
    json!({
        "path": path,
        "chassis": design.blueprint().chassis,
        "model": design.blueprint().model,
        "kind": design.kind(),
        "checked": budget.is_some(),
        "legal": budget.map(Budget::is_legal),
        "tonnage": number(design.tons().0),
        "weight": budget.map(|budget| number(budget.weight().0)),
        "weights": budget.map(weights),
        "free_slots": budget.map(Budget::free_slots),
        "faults": sentences(budget.map_or(&[], |budget| &budget.faults)),
        "warnings": sentences(budget.map_or(&[], |budget| &budget.warnings)),
    })
}

fn weights(budget: &Budget) -> Map<String, Value> {
    let mut weights = Map::new();
    for (part, &Tons(tons)) in &budget.weights {
        let key = match part {
            Weighed::Engine => "engine",
            Weighed::Structure => "structure",
            Weighed::Armor => "armor",
            Weighed::Gyro => "gyro",
            Weighed::Controls => "controls",
            Weighed::HeatSinks => "heat_sinks",
            Weighed::Turret => "turret",
            Weighed::LiftGear => "lift",
            Weighed::PowerAmplifiers => "power_amplifiers",
            Weighed::Equipment => "equipment",
            Weighed::Carrying => "carrying",
            Weighed::Other => "other",
        };
        let to_the_kilogram = (tons * 1_000.0).round() / 1_000.0;
        weights.insert(key.into(), number(to_the_kilogram));
    }
    weights
}
