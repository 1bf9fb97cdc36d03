//! Lists, units and boards written for MegaMek, and its record of a battle taken back as the result.

mod board;
mod bundle;
mod c3;
mod damage;
mod designs;
mod id;
mod list;
mod placeholder;
mod result;
mod tag;
#[cfg(test)]
mod tests;
mod unit_file;

use std::path::Path;

use crate::battle::{OptionalRules, Side};
use crate::board::Edge;
use crate::campaign::battle_outcome::BattleParticipants;
use crate::campaign::{Campaign, Refusal};
use crate::dice::Seed;
use crate::force::{FormationId, Toe};
use crate::roster::{MachineId, Roster};
use crate::scenario::Scenario;
use designs::ExportedDesigns;
use id::ExternalId;
use list::{Deployment, ForceLevel, ListedCrew, ListedUnit};

pub use bundle::{ExistingFile, ExportFiles};
pub use result::{RecordedResult, read_result};
pub use unit_file::{UnitFile, unit_file};

/// Marks a file as one that a later export may replace.
const SIGNATURE: &str = "Written by Muster";
/// MegaMek lets a side deploy anywhere within this many rows of its edge.
const DEPLOYMENT_ZONE_ROWS: i16 = 3;

const RESULT_ADVICE: &str = "When the game ends, let MegaMek save your units. That file is the result to read back \
                             here. If you have nothing left, MegaMek offers no file: use the one that the other \
                             player saves, or enter the result by hand.";

/// A list, with the files that go beside it.
#[derive(Default)]
pub struct Export {
    pub files: ExportFiles,
    pub units: usize,
    /// What the player must do in MegaMek, step by step.
    pub advice: Vec<String>,
}

/// Lists the units of a formation and of all beneath it. The top formation takes the hangar along.
pub fn formation(campaign: &Campaign, top: FormationId, list_path: &Path) -> Export {
    let units = formation_units(campaign, top);
    let designs = ExportedDesigns::new(campaign.library().catalogue(), units.iter().map(|unit| &**unit.design));
    let mut bundle = ExportFiles::default();
    bundle.add(list_path.into(), list::text(&units, &designs));
    designs.add_files(&mut bundle, list_path);

    let mut advice = designs.advice();
    if units.iter().any(|unit| unit.unmatched.is_some()) {
        advice.push("Placeholders are listed by name alone. MegaMek leaves out any whose design it lacks too.".into());
    }
    advice.push(format!(
        "In MegaMek's lobby, choose Load Unit List and open {}.",
        quoted_file_name(list_path)
    ));
    Export {
        files: bundle,
        units: units.len(),
        advice,
    }
}

fn formation_units(campaign: &Campaign, top: FormationId) -> Vec<ListedUnit<'_>> {
    let toe = campaign.toe();
    let roster = campaign.roster();
    let mut units = Vec::new();
    let mut force = Vec::new();
    for (number, (_, formation, depth)) in toe.walk(top).enumerate() {
        force.truncate(depth);
        force.push(ForceLevel {
            name: &formation.name,
            number,
        });
        for &id in formation.members() {
            units.extend(listed_machine(roster, id, force.clone()));
        }
    }
    if top == Toe::ROOT {
        for id in toe.hangar(roster) {
            units.extend(listed_machine(roster, id, Vec::new()));
        }
    }
    units
}

fn listed_machine<'a>(roster: &'a Roster, id: MachineId, force: Vec<ForceLevel<'a>>) -> Option<ListedUnit<'a>> {
    let machine = roster.machine(id)?;
    Some(ListedUnit {
        id: ExternalId::of_machine(None, id),
        design: &machine.design,
        condition: &machine.condition,
        unmatched: machine.unmatched(),
        crew: roster.crew_of(machine).map(|person| ListedCrew {
            name: &person.name,
            callsign: &person.profile.callsign,
            skills: person.skills,
            abilities: person.abilities,
            wounds: person.wounds,
        }),
        force,
        deployment: None,
    })
}

/// Lists the player's side of today's battle at `list_path`, and puts the enemy's list and the board beside it.
pub fn battle(campaign: &Campaign, list_path: &Path) -> Result<Export, Refusal> {
    let line_up = campaign.line_up()?;
    let scenario = &campaign.pending_battle().ok_or(Refusal::NoBattle)?.scenario;
    let designs = ExportedDesigns::of_line_up(campaign.library().catalogue(), &line_up);
    let own_rows = rows_from_edge(&line_up, scenario, Side::Blue);
    let enemy_rows = rows_from_edge(&line_up, scenario, Side::Red);
    let own_units = side_units(&line_up, campaign.roster(), Side::Blue, own_rows);
    let enemy_units = side_units(&line_up, campaign.roster(), Side::Red, enemy_rows);

    let stem = list_path.file_stem().unwrap_or_default().to_string_lossy();
    let enemy_path = list_path.with_file_name(format!("{stem} enemy.mul"));
    let board_path = list_path.with_file_name(format!("{stem}.board"));
    let mut bundle = ExportFiles::default();
    bundle.add(list_path.into(), list::text(&own_units, &designs));
    bundle.add(enemy_path.clone(), list::text(&enemy_units, &designs));
    bundle.add(board_path.clone(), board::text(&scenario.board));
    designs.add_files(&mut bundle, list_path);

    let size = scenario.board.size();
    let mut advice = designs.advice();
    advice.push(format!(
        "Copy {} into MegaMek's data/boards. In the lobby, set the board size to {} by {} and choose it.",
        quoted_file_name(&board_path),
        size.width,
        size.height
    ));
    advice.push(format!(
        "Choose Load Unit List and open {} for yourself, and {} for a bot or another player.",
        quoted_file_name(list_path),
        quoted_file_name(&enemy_path)
    ));
    if own_rows > 0 {
        advice.push(format!("Your units start {own_rows} rows in from the north edge."));
    }
    if enemy_rows > 0 {
        advice.push(format!("The enemy starts {enemy_rows} rows in from the south edge."));
    }
    if let Some(conditions) = scenario.environment_under(campaign.rules()).summary() {
        advice.push(format!(
            "Under Planetary Conditions in the lobby, set these: {conditions}."
        ));
    }
    if line_up.entrants.iter().any(|entrant| !entrant.abilities.is_empty()) {
        advice.push("Before loading the lists, switch on the game option for pilots' special abilities.".into());
    }
    advice.push(RESULT_ADVICE.into());
    Ok(Export {
        files: bundle,
        units: line_up.entrants.len(),
        advice,
    })
}

/// How far from its own edge a side starts. It is 0 unless the objective puts the side beyond the usual zone.
fn rows_from_edge(line_up: &BattleParticipants, scenario: &Scenario, side: Side) -> i16 {
    let own = line_up.entrants[..line_up.machines.len()].to_vec();
    let Ok(setup) = scenario.set_up(own, OptionalRules::default(), Seed(0)) else {
        return 0;
    };
    let of_side = setup.entrants.iter().filter(|entrant| entrant.side == side);
    let rows = of_side.map(|entrant| scenario.board.rows_from(side.home(), entrant.start.hex));
    match rows.min() {
        Some(nearest) if nearest >= DEPLOYMENT_ZONE_ROWS => nearest,
        _ => 0,
    }
}

fn side_units<'a>(
    line_up: &'a BattleParticipants,
    roster: &'a Roster,
    side: Side,
    rows_from_edge: i16,
) -> Vec<ListedUnit<'a>> {
    let mut units = Vec::new();
    for (index, entrant) in line_up.entrants.iter().enumerate() {
        if entrant.side != side {
            continue;
        }
        let own_crew = line_up
            .machines
            .get(index)
            .and_then(|&id| roster.crew_of(roster.machine(id)?));
        units.push(ListedUnit {
            id: ExternalId::of_entrant(line_up, index),
            design: &entrant.design,
            condition: &entrant.condition,
            unmatched: None,
            crew: Some(ListedCrew {
                name: &entrant.pilot,
                callsign: own_crew.map_or("", |crew| &crew.profile.callsign),
                skills: entrant.skills,
                abilities: entrant.abilities,
                wounds: entrant.wounds,
            }),
            force: Vec::new(),
            deployment: Some(Deployment {
                round: entrant.arrives,
                is_in_north: side.home() == Edge::North,
                rows_from_edge,
                may_eject: entrant.orders.eject,
            }),
        });
    }
    units
}

fn quoted_file_name(path: &Path) -> String {
    format!("\"{}\"", path.file_name().unwrap_or_default().display())
}
