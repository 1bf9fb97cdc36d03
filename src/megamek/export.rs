//! Lists, units and boards written for MegaMek, and its record of a battle taken back as the result.

mod board;
mod bundle;
mod damage;
mod id;
mod list;
mod placeholder;
mod result;
mod shelf;
mod tag;
#[cfg(test)]
mod tests;
mod unit_file;

use std::path::Path;

use crate::battle::{Entrant, OptionalRules, Side};
use crate::campaign::settlement::LineUp;
use crate::campaign::{Campaign, Refusal};
use crate::dice::Seed;
use crate::force::{FormationId, Toe};
use crate::scenario::Scenario;
use id::Id;
use list::{Crew, Listed};
use shelf::Shelf;

pub use bundle::{Bundle, Occupant};
pub use result::{Reading, read_result};

/// By this a file is known for one that an export may replace.
const SIGNATURE: &str = "Written by Muster";

/// A list, with the files that go beside it.
#[derive(Default)]
pub struct Export {
    pub bundle: Bundle,
    pub units: usize,
    /// What the player must do in MegaMek, step by step.
    pub advice: Vec<String>,
}

/// The units of a formation and of all beneath it. The top formation takes the hangar along.
pub fn formation(campaign: &Campaign, top: FormationId, list: &Path) -> Export {
    let (toe, roster) = (campaign.toe(), campaign.roster());
    let (mut members, mut chain) = (Vec::new(), Vec::new());
    for (number, (_, formation, depth)) in toe.walk(top).enumerate() {
        chain.truncate(depth);
        chain.push((formation.name.as_str(), number));
        members.extend(formation.members().iter().map(|&id| (id, chain.clone())));
    }
    if top == Toe::ROOT {
        members.extend(toe.hangar(roster).into_iter().map(|id| (id, Vec::new())));
    }
    let listed = members.into_iter().filter_map(|(id, force)| {
        let machine = roster.machine(id)?;
        let crew = roster.crew_of(machine).map(|it| Crew {
            name: &it.name,
            skills: it.skills,
            wounds: it.wounds,
        });
        let (design, condition, unmatched) = (&machine.design, &machine.condition, machine.unmatched());
        Some(Listed {
            id: Id::of_machine(None, id),
            design,
            condition,
            unmatched,
            crew,
            force,
            entry: None,
        })
    });
    let units: Vec<_> = listed.collect();
    let shelf = Shelf::new(campaign.library().catalogue(), units.iter().map(|unit| unit.design));
    let mut bundle = Bundle::default();
    bundle.add(list.into(), list::text(&units, &shelf));
    let mut advice = shelf.add_files(&mut bundle, list);
    if units.iter().any(|unit| unit.unmatched.is_some()) {
        advice.push("Placeholders are listed by name alone. MegaMek leaves out any whose design it lacks too.".into());
    }
    advice.push(format!(
        "In MegaMek's lobby, choose Load Unit List and open {}.",
        file_name(list)
    ));
    Export {
        bundle,
        units: units.len(),
        advice,
    }
}

/// Today's battle: the player's side in `list`, and beside it the enemy's and the board.
pub fn battle(campaign: &Campaign, list: &Path) -> Result<Export, Refusal> {
    let (line_up, battle) = (campaign.line_up()?, campaign.engagement().ok_or(Refusal::NoBattle)?);
    let shelf = Shelf::new(
        campaign.library().catalogue(),
        line_up.entrants.iter().map(|it| &it.design),
    );
    let rows_in = rows_in(&line_up, &battle.scenario);
    let [own, enemy] = Side::BOTH.map(|side| list::text(&side_of(&line_up, side, rows_in[side.index()]), &shelf));
    let stem = list.file_stem().unwrap_or_default().to_string_lossy();
    let (enemy_list, board) = (
        list.with_file_name(format!("{stem} enemy.mul")),
        list.with_file_name(format!("{stem}.board")),
    );
    let mut bundle = Bundle::default();
    bundle.add(list.into(), own);
    bundle.add(enemy_list.clone(), enemy);
    bundle.add(board.clone(), board::text(&battle.scenario.board));

    let mut advice = shelf.add_files(&mut bundle, list);
    let size = battle.scenario.board.size();
    advice.extend([
        format!(
            "Copy {} into MegaMek's data/boards. In the lobby, set the board size to {} by {} and choose it.",
            file_name(&board),
            size.width,
            size.height
        ),
        format!(
            "Choose Load Unit List and open {} for yourself, and {} for a bot or another player.",
            file_name(list),
            file_name(&enemy_list)
        ),
    ]);
    let starts = ["Your units start", "The enemy starts"]
        .into_iter()
        .zip(rows_in)
        .zip(["north", "south"]);
    let starts = starts.filter(|it| it.0.1 > 0);
    advice.extend(starts.map(|((who, rows), edge)| format!("{who} {rows} rows in from the {edge} edge.")));
    advice.push("When the game ends, let MegaMek save your units. That file is the result to read back here.".into());
    Ok(Export {
        bundle,
        units: line_up.entrants.len(),
        advice,
    })
}

/// How far from its own edge each side starts, where the objective puts it well on to the board.
fn rows_in(line_up: &LineUp, scenario: &Scenario) -> [i16; 2] {
    const EDGE_ZONE: i16 = 3;
    let own = line_up.entrants[..line_up.machines.len()].to_vec();
    let placed = scenario
        .set_up(own, OptionalRules::default(), Seed(0))
        .map(|setup| setup.entrants)
        .unwrap_or_default();
    Side::BOTH.map(|side| {
        let rows = placed
            .iter()
            .filter(|it| it.side == side)
            .map(|it| scenario.board.rows_from(side.home(), it.start.hex));
        rows.min().filter(|&rows| rows >= EDGE_ZONE).unwrap_or(0)
    })
}

fn side_of(line_up: &LineUp, side: Side, rows_in: i16) -> Vec<Listed<'_>> {
    let entrants = line_up
        .entrants
        .iter()
        .enumerate()
        .filter(|(_, entrant)| entrant.side == side);
    let listed = entrants.map(|(index, entrant)| {
        let Entrant {
            design,
            condition,
            pilot,
            skills,
            wounds,
            ..
        } = entrant;
        let crew = Some(Crew {
            name: pilot,
            skills: *skills,
            wounds: *wounds,
        });
        Listed {
            id: Id::of_entrant(line_up, index),
            design,
            condition,
            unmatched: None,
            crew,
            force: Vec::new(),
            entry: Some((entrant, rows_in)),
        }
    });
    listed.collect()
}

fn file_name(path: &Path) -> String {
    format!("\"{}\"", path.file_name().unwrap_or_default().display())
}
