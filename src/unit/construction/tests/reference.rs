//! Comparisons with the weights and verdicts of MegaMek's verifier.

use super::*;
use crate::megamek::reference::{self, Comparison, DESIGNS_2021};

const COLUMNS: [(&str, Weighed); 12] = [
    ("engine", Weighed::Engine),
    ("structure", Weighed::Structure),
    ("armor", Weighed::Armor),
    ("gyro", Weighed::Gyro),
    ("controls", Weighed::Controls),
    ("heat_sinks", Weighed::HeatSinks),
    ("turret", Weighed::Turret),
    ("lift", Weighed::LiftGear),
    ("power_amplifiers", Weighed::PowerAmplifiers),
    ("equipment", Weighed::Equipment),
    ("carrying", Weighed::Carrying),
    ("other", Weighed::Other),
];

#[test]
#[ignore = "needs the reference folder"]
fn weight_legality_and_slots_are_megameks() {
    let mut verdicts = Comparison::default();
    let mut parts = Comparison::default();
    let mut slots = Comparison::default();
    for row in reference::table("tables/construction.tsv") {
        let path = &row["path"];
        let Some(budget) = reference::design(path).budget() else {
            verdicts.check(false, || format!("{path} is not checked"));
            continue;
        };
        verdicts.compare(
            (path, &budget.faults),
            (budget.weight().0, budget.is_legal()),
            (row.number("weight"), row.flag("legal")),
        );
        parts.compare(
            path,
            COLUMNS.map(|(_, part)| budget.weights[part].exact()),
            COLUMNS.map(|(column, _)| Tons(row.number(column)).exact()),
        );
        slots.compare(path, budget.free_slots(), row.number("free_slots"));
    }
    verdicts.require_permille("weight and legality", 995);
    parts.require_permille("the weight of each part", 995);
    slots.require_permille("free slots", 995);
}

#[test]
#[ignore = "needs the reference folder"]
fn nearly_all_published_designs_of_the_common_levels_are_legal() {
    let mut score = Comparison::default();
    for (path, design) in DESIGNS_2021.iter().filter(|(path, _)| !path.starts_with("unofficial")) {
        let level = design.blueprint().construction.as_ref().map(|file| file.rules_level);
        if let Some(budget) = design.budget()
            && level <= Some(RulesLevel::Standard)
        {
            score.check(budget.is_legal(), || format!("{path}: {:?}", budget.faults));
        }
    }
    score.require_permille("legal introductory and standard designs", 995);
}

#[test]
#[ignore = "needs the reference folder"]
fn the_level_that_a_design_needs_is_megameks() {
    let mut score = Comparison::default();
    for row in reference::table("tables/construction.tsv") {
        let theirs = match &row["computed_level"] {
            "intro" => RulesLevel::Introductory,
            level => RulesLevel::from_words(level),
        };
        let ours = reference::design(&row["path"]).blueprint().level_needed();
        score.compare(&row["path"], ours, theirs);
    }
    score.require_percent("rules levels", 99);
}
