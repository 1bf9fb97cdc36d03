//! The commanders on MegaMek's boards, with the line-ups that its own bot was measured on.

use std::sync::Arc;

use crate::battle::{Entrant, Setup, Side};
use crate::dev::arena;
use crate::megamek::reference::{self, Comparison, DESIGNS_2021, ReferenceRow};
use crate::sweep::sample_or_full;
use crate::tactics::ArenaSide;
use crate::unit::Design;

fn designs(row: &ReferenceRow, column: &str) -> Vec<Arc<Design>> {
    row[column].split(';').map(|path| DESIGNS_2021[path].clone()).collect()
}

fn on_board(path: &str, leaping: bool) -> Setup {
    let mut setup = Setup::on(reference::board(path));
    setup.rules.leaping = leaping;
    setup
}

fn line_up(row: &ReferenceRow) -> Setup {
    let side = |side, column| {
        designs(row, column)
            .into_iter()
            .map(move |design| Entrant::fresh(side, design))
    };
    let entrants = side(Side::Blue, "units_a").chain(side(Side::Red, "units_b")).collect();
    Setup {
        entrants,
        ..on_board(&row["board"], &row["leaping"] == "on")
    }
}

fn matchup(name: &str) -> ReferenceRow {
    reference::table("princess/matchups.tsv")
        .into_iter()
        .find(|row| &row["matchup"] == name)
        .unwrap()
}

#[test]
#[ignore = "needs the reference folder"]
fn classic_battles_last_about_as_long_as_megameks() {
    let measured = reference::table("princess/battles.tsv");
    let mut score = Comparison::default();
    for row in reference::table("princess/matchups.tsv") {
        let theirs = measured
            .iter()
            .filter(|battle| battle["matchup"] == row["matchup"] && &battle["end"] != "stopped");
        let mut theirs: Vec<f64> = theirs.map(|battle| battle.number("rounds")).collect();
        // The reference is summed up by medians, since its samples are small.
        theirs.sort_by(f64::total_cmp);
        let their_median = (theirs[(theirs.len() - 1) / 2] + theirs[theirs.len() / 2]) / 2.0;
        let setup = line_up(&row);
        let odds = arena::sweep(sample_or_full(100, 1000), [ArenaSide::Classic; 2], |_| setup.clone());
        let mean = odds.mean(odds.rounds);
        println!(
            "{}: {mean:.1} rounds, MegaMek {their_median:.1} over {}; {} of {} at the limit",
            &row["matchup"],
            theirs.len(),
            odds.round_limit,
            odds.runs
        );
        score.check((mean / their_median - 1.0).abs() <= 1.0 / 3.0, || {
            row["matchup"].to_owned()
        });
    }
    score.require_percent("battle length", 100);
}

#[test]
#[ignore = "needs the reference folder"]
fn expert_beats_classic_on_every_board() {
    const BOARDS: [&str; 6] = [
        "unofficial/SimonLandmine/32x34/32x34 European1.board",
        "unofficial/Jakes Map Pack/35x35 Scrub Canyon.board",
        "MapSet2/16x17 BattleTech.board",
        "MapSet3/16x17 Rolling Hills 2.board",
        "MapSet4/16x17 Heavy Forest 1.board",
        "MapSet6/16x17 City (Suburbs).board",
    ];
    let mut score = Comparison::default();
    for (name, sample) in [("lance-even", 120), ("company", 30)] {
        let row = matchup(name);
        let forces = [designs(&row, "units_a"), designs(&row, "units_b")];
        let on = |board: &str| {
            let odds = arena::paired(
                sample_or_full(sample, 1000),
                [ArenaSide::Expert, ArenaSide::Classic],
                |dice| arena::mirrored(on_board(board, true), dice.pick(&forces).unwrap()),
            );
            let percent = arena::percent_of_decided(&odds);
            println!(
                "{name} on {board}: {percent:.1}% of decided; {} of {} at the limit",
                odds.round_limit, odds.runs
            );
            score.check(percent >= 55.0, || format!("{name} on {board}"));
            odds
        };
        let percent = arena::percent_of_decided(&BOARDS.map(on).into_iter().sum());
        println!("{name} on all boards: {percent:.1}%");
        score.check(percent >= 70.0, || format!("{name} on all boards"));
    }
    score.require_percent("expert against classic", 100);
}

#[test]
#[ignore = "needs the reference folder"]
fn nobody_wrecks_themselves_on_the_cliffs_before_first_fire() {
    let setup = line_up(&matchup("cliffs"));
    let mut score = Comparison::default();
    for contender in ArenaSide::BOTH {
        let odds = arena::sweep(sample_or_full(100, 1000), [contender; 2], |_| setup.clone());
        let lost = odds.sides.map(|side| odds.mean(side.self_damage_before_fire));
        println!(
            "cliffs, {contender:?}: {lost:.3?} points a battle before first fire; {} of {} at the limit",
            odds.round_limit, odds.runs
        );
        score.check(lost.iter().all(|&points| points < 1.0), || format!("{contender:?}"));
    }
    score.require_percent("cliffs", 100);
}
