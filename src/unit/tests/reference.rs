use std::sync::Arc;

use super::legality;
use crate::megamek::reference::{self, DESIGNS_2021, DESIGNS_2025, Row, Score};
use crate::unit::{BattleValue, Design, Fitness, Skills};

fn is_intro_mek(row: &Row) -> bool {
    &row["unit_type"] == "Mek" && &row["computed_level"] == "intro"
}

/// Compares one figure for every introductory Mek. A file that does not load counts as wrong.
fn compare_intro_meks<T: PartialEq + std::fmt::Debug>(
    ours: impl Fn(&Design) -> T,
    theirs: impl Fn(&Row) -> T,
) -> Score {
    let mut score = Score::default();
    for row in reference::table("tables/units.tsv") {
        match is_intro_mek(&row) {
            true => score.compare(&row["path"], DESIGNS_2021.get(&row["path"]).map(|it| ours(it)), Some(theirs(&row))),
            false => score.leave_out(),
        }
    }
    score
}

#[test]
#[ignore = "needs the reference folder"]
fn battle_value() {
    compare_intro_meks(|design| design.value().0, |row| row.number("bv")).require_percent("BV", 99);
}

#[test]
#[ignore = "needs the reference folder"]
fn price() {
    compare_intro_meks(|design| design.price().0, |row| row.number("cost")).require_percent("price", 95);
}

#[test]
#[ignore = "needs the reference folder"]
fn record_sheet_figures() {
    let ours = |design: &Design| {
        let (fresh, fitness) = (design.fresh(), Fitness::of(design, design.fresh()));
        let [walk, run, jump, sinks] = [fitness.walk, fitness.run(), fitness.jump, fitness.dissipation].map(u32::from);
        [design.tons().whole().into(), walk, run, jump, fresh.total_armor(), fresh.total_structure(), sinks]
    };
    let columns = ["tonnage", "walk", "run", "jump", "armor", "structure", "heat_dissipation"];
    compare_intro_meks(ours, |row| columns.map(|column| row.number(column))).require_percent("figures", 99);
}

#[test]
#[ignore = "needs the reference folder"]
fn battle_value_from_2025_files() {
    let intro: Vec<_> = reference::table("tables/units.tsv").into_iter().filter(is_intro_mek).collect();
    let mut score = Score::default();
    for row in reference::table("tables/units-2025.tsv") {
        if intro.iter().any(|known| known["path"] == row["path_2021"]) {
            let design: Option<&Arc<Design>> = DESIGNS_2025.get(&row["path_2025"]);
            score.compare(&row["path_2025"], design.map(|design| design.value().0), Some(row.number("bv")));
        } else {
            score.leave_out();
        }
    }
    score.require_percent("BV, 2025 files", 99);
}

#[test]
#[ignore = "needs the reference folder"]
fn skill_multipliers() {
    let mut score = Score::default();
    for row in reference::table("tables/skill-bv.tsv") {
        let skills = Skills { gunnery: row.number("gunnery"), piloting: row.number("piloting") };
        score.compare(skills, BattleValue(1897).with_skills(skills).0, row.number("atlas_as7d_bv"));
    }
    score.require_percent("skill BV", 100);
}

/// Shows that the check on the built-in designs is the real construction rules.
#[test]
#[ignore = "needs the reference folder"]
fn published_meks_pass_the_legality_check() {
    compare_intro_meks(legality::check, |_| Ok(())).require_percent("legality", 90);
}
