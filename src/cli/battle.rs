//! The `battle` command, which fights one battle and prints its report, or many and prints the odds.

mod conditions;
mod orders;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};
use clap::Args;
use serde_json::json;

use super::data::{DataOption, did_you_mean, find_board};
use super::unit::Lookup;
use super::{Output, Threads, one_of, progress, unit, warn};
use crate::battle::{Entrant, Environment, Objective, OptionalRules, Setup, Side, StandingOrders};
use crate::board::{Board, MapKind, Size};
use crate::dice::{Dice, Seed};
use crate::megamek::{ListedSide, ReadError};
use crate::report::{self, Named};
use crate::resolve::{Matchup, Odds, Record, SideOdds};
use crate::scenario::Library;
use crate::tactics::CommanderKind;
use crate::unit::Catalogue;
use crate::{megamek, scenario};
use conditions::ConditionArgs;
use orders::OrderArgs;

const MOST_RUNS: u64 = 10_000_000;

#[derive(Args)]
pub struct BattleArgs {
    /// Unit files, .mul lists or designs' names; blue starts on the north edge
    #[arg(long, required = true, num_args = 1.., value_name = "UNIT")]
    blue: Vec<PathBuf>,
    /// The same for red, which starts on the south edge
    #[arg(long, required = true, num_args = 1.., value_name = "UNIT")]
    red: Vec<PathBuf>,
    /// A MegaMek .board file, or the name of one in the --data folder
    #[arg(long, value_name = "FILE", conflicts_with_all = ["map", "map_size"])]
    board: Option<PathBuf>,
    /// The kind of map to generate [default: by the seed]
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = one_of(MapKind::ALL, MapKind::name))]
    map: Option<MapKind>,
    /// The generated map's size in hexes [default: by the number of units]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    map_size: Option<Size>,
    /// Meks may leap down three levels or more
    #[arg(long)]
    leaping: bool,
    /// Meks may sprint
    #[arg(long)]
    sprinting: bool,
    /// A side knows only of the enemies that it can see
    #[arg(long)]
    double_blind: bool,
    #[arg(long, default_value = "expert", ignore_case = true, value_parser = one_of(CommanderKind::ALL, CommanderKind::name))]
    blue_commander: CommanderKind,
    #[arg(long, default_value = "expert", ignore_case = true, value_parser = one_of(CommanderKind::ALL, CommanderKind::name))]
    red_commander: CommanderKind,
    /// The same seed gives the same result
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_RUNS))]
    runs: u64,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    data: DataOption,
    #[command(flatten)]
    orders: OrderArgs,
    #[command(flatten)]
    conditions: ConditionArgs,
}

fn parse_size(text: &str) -> Result<Size> {
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let Ok(width) = width.trim().parse()
        && let Ok(height) = height.trim().parse()
    {
        return Ok(Size::new(width, height)?);
    }
    bail!("write it as a width and a height, such as 32x34")
}

impl BattleArgs {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let environment = self.conditions.environment()?;
        let library = self.data.load()?;
        let blue = read_entrants(Side::Blue, &self.blue, self.orders.blue(), &library)?;
        let red = read_entrants(Side::Red, &self.red, self.orders.red(), &library)?;
        let entrants = [blue, red].concat();
        let mut dice = Dice::new(Seed(self.seed));
        let board = Arc::new(self.board(entrants.len(), &library, &mut dice)?);
        let rules = OptionalRules {
            leaping: self.leaping,
            sprinting: self.sprinting,
            double_blind: self.double_blind,
            ..OptionalRules::default()
        };
        let setup = Setup {
            board,
            rules,
            environment,
            objective: Objective::LastStanding,
            entrants,
        };
        let matchup = Matchup {
            setup,
            commanders: [self.blue_commander, self.red_commander],
        };
        let seed = dice.seed();
        if self.runs == 1 && !out.json {
            let (setup, seed) = matchup.run(seed, 0)?;
            return print_log(&Record::fight(setup, matchup.commanders, seed).0, out);
        }
        let pool = self.threads.pool()?;
        let bar = progress(self.runs);
        let odds = pool.install(|| matchup.odds(seed, self.runs, || bar.inc(1)))?;
        drop(bar);
        if out.json {
            Ok(out.value(&as_json(&odds, environment))?)
        } else {
            print_conditions(environment, out)?;
            print_odds(&odds, out)
        }
    }

    fn board(&self, units: usize, library: &Library, dice: &mut Dice) -> Result<Board> {
        // Both are rolled even if they are not used, so that a seed gives the same battles however the map is chosen.
        let random_kind = MapKind::random(dice);
        let map_seed = dice.seed();
        if let Some(path) = &self.board {
            return Ok(megamek::read_board(find_board(path, library)?)?);
        }
        let size = self.map_size.unwrap_or(scenario::map_size(units));
        Ok(self.map.unwrap_or(random_kind).generate(size, map_seed))
    }
}

fn read_entrants(side: Side, units: &[PathBuf], orders: StandingOrders, library: &Library) -> Result<Vec<Entrant>> {
    let mut entrants = Vec::new();
    for argument in units {
        if argument
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("mul"))
        {
            entrants.extend(read_list(side, argument, library.catalogue())?);
            continue;
        }
        for Lookup { path, design } in unit::find(argument, library.catalogue()) {
            let design = design.map_err(|error| anyhow!("{path}: {error}"))?;
            ensure!(
                design.kind().fights(),
                "{path}: this is a non-combatant ({}), which does not take the field",
                design.class()
            );
            entrants.push(Entrant::fresh(side, design));
        }
    }
    for Entrant { design, .. } in &entrants {
        let unmodelled = design.unmodelled();
        if !unmodelled.is_empty() {
            warn(format_args!(
                "{}: no effect in battle: {}",
                design.name(),
                unmodelled.join(", ")
            ));
        }
    }
    Ok(entrants
        .into_iter()
        .map(|entrant| Entrant { orders, ..entrant })
        .collect())
}

/// Those of a list's units that cannot take the field are left out, with a warning.
fn read_list(side: Side, path: &Path, catalogue: &Catalogue) -> Result<Vec<Entrant>> {
    let ListedSide { entrants, left_out } =
        megamek::read_side(path, side, catalogue).map_err(|error| match &error.fault {
            ReadError::UnknownDesign(name) => anyhow!("{error}{}", did_you_mean(&catalogue.suggestions(name))),
            _ => error.into(),
        })?;
    for reason in left_out {
        warn(format_args!("{}: left out: {reason}", path.display()));
    }
    Ok(entrants)
}

/// Standard conditions go without saying.
fn print_conditions(environment: Environment, out: &mut Output) -> Result<()> {
    if let Some(summary) = environment.summary() {
        out.line(format_args!("Conditions: {summary}"))?;
        for effect in report::condition_effects(environment) {
            out.line(format_args!("  {}", effect.sentence()))?;
        }
    }
    Ok(())
}

fn print_log(record: &Record, out: &mut Output) -> Result<()> {
    print_conditions(record.setup.environment, out)?;
    let mut round = 0;
    for line in report::log(record, Side::BOTH.map(Side::words)) {
        if line.round != round {
            round = line.round;
            out.line(format_args!("Round {round}"))?;
        }
        let side = line.unit.map_or("", |(_, side)| side.words());
        out.line(format!("  {side:4}  {} {}", line.text, line.dice).trim_end())?;
    }
    out.line("")?;
    out.line(format_args!(
        "{:4}  {:24} {:>5} {:>5} {:>5}  Fate",
        "Side", "Unit", "Left", "Dealt", "Kills"
    ))?;
    for (unit, name) in record.final_state().units().iter().zip(report::names(&record.setup)) {
        let side = unit.side.words();
        let percent_left = 100.0 * unit.condition.health(&unit.design);
        out.line(format_args!(
            "{side:4}  {name:24} {percent_left:4.0}% {:5} {:5}  {}",
            unit.tally.damage_dealt,
            unit.tally.kills,
            unit.fate().words()
        ))?;
    }
    Ok(())
}

/// One of the figures that are given for each side, as a mean over the battles.
struct Figure {
    json_key: &'static str,
    label: &'static str,
    total: fn(&SideOdds) -> u64,
}

const FIGURES: [Figure; 6] = [
    Figure {
        json_key: "units_lost",
        label: "Units lost",
        total: |side| side.units_lost,
    },
    Figure {
        json_key: "leaps",
        label: "Leaps",
        total: |side| side.leaps,
    },
    Figure {
        json_key: "leaps_before_fire",
        label: "  before first fire",
        total: |side| side.leaps_before_fire,
    },
    Figure {
        json_key: "falls",
        label: "Falls",
        total: |side| side.falls,
    },
    Figure {
        json_key: "self_damage",
        label: "Damage from own moves",
        total: |side| side.self_damage,
    },
    Figure {
        json_key: "self_damage_before_fire",
        label: "  before first fire",
        total: |side| side.self_damage_before_fire,
    },
];

fn as_json(odds: &Odds, environment: Environment) -> serde_json::Value {
    let [blue, red] = odds.sides.map(|side| {
        let mut object = json!({ "wins": side.wins });
        for figure in &FIGURES {
            object[figure.json_key] = json!(odds.mean((figure.total)(&side)));
        }
        object
    });
    json!({
        "runs": odds.runs,
        "draws": odds.draws,
        "round_limit": odds.round_limit,
        "rounds": odds.mean(odds.rounds),
        "first_fire_round": odds.mean_first_fire_round(),
        "blue": blue,
        "red": red,
        "conditions": conditions::as_json(environment),
    })
}

fn print_odds(odds: &Odds, out: &mut Output) -> Result<()> {
    let [blue, red] = &odds.sides;
    let [blue_tenths, _, red_tenths] = report::apportion([blue.wins, odds.draws, red.wins], 1_000);
    let wins = |side: &SideOdds, tenths: u64| format!("{} ({}.{}%)", side.wins, tenths / 10, tenths % 10);
    let mut rows = vec![
        ("Battles", odds.runs.to_string()),
        (
            "Draws",
            format!("{}, of which {} at the round limit", odds.draws, odds.round_limit),
        ),
        (
            "Rounds",
            format!(
                "{:.1}, with first fire in round {:.1}",
                odds.mean(odds.rounds),
                odds.mean_first_fire_round()
            ),
        ),
        ("", format!("{:>14} {:>14}", "Blue", "Red")),
        (
            "Wins",
            format!("{:>14} {:>14}", wins(blue, blue_tenths), wins(red, red_tenths)),
        ),
    ];
    for figure in &FIGURES {
        let mean = |side| odds.mean((figure.total)(side));
        rows.push((figure.label, format!("{:14.2} {:14.2}", mean(blue), mean(red))));
    }
    Ok(out.table(&rows)?)
}
