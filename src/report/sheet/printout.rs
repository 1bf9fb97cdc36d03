//! The units that go into one PDF, force by force and formation by formation.

use std::ops::ControlFlow;

use super::{Paper, Pdf, SheetUnit, print};
use crate::battle::{Entrant, Side};
use crate::campaign::{Campaign, Refusal, long_date};
use crate::force::{FormationId, Toe};
use crate::money::with_separators;
use crate::roster::{MachineId, Roster};

#[derive(Clone)]
pub struct Printout {
    pub title: String,
    /// Each begins a new page, so that the sides of a battle can be handed out.
    pub forces: Vec<SheetForce>,
}

#[derive(Clone)]
pub struct SheetForce {
    pub name: String,
    /// It stands under the name on the roster.
    pub note: String,
    /// Units that have only been picked out together have no roster, unless that alone is asked for.
    pub has_roster: bool,
    /// Those of one formation follow each other.
    pub units: Vec<SheetUnit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    All,
    Sheets,
    Roster,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PrintError {
    #[error("there are no units to print")]
    NoUnits,
    #[error(
        "that would be {} record sheets, and one file holds {} at most",
        with_separators(*.0 as i64),
        with_separators(Printout::MOST_SHEETS as i64)
    )]
    TooMany(usize),
    #[error("the printing was cancelled")]
    Cancelled,
}

impl SheetForce {
    /// Takes the units of a formation and of all beneath it. The top formation takes the hangar along.
    pub fn of_toe(name: &str, roster: &Roster, toe: &Toe, top: FormationId) -> Self {
        let mut units = Vec::new();
        let mut add = |posting: &str, members: &[MachineId]| {
            for machine in members.iter().filter_map(|&id| roster.machine(id)) {
                units.push(SheetUnit {
                    posting: posting.into(),
                    ..SheetUnit::of_machine(roster, machine)
                });
            }
        };
        for (_, formation, _) in toe.walk(top) {
            add(&formation.name, formation.members());
        }
        if top == Toe::ROOT {
            // A list that has no formations has all its units there, and no word for it is needed.
            let posting = if toe.places().is_empty() {
                ""
            } else {
                SheetUnit::UNPOSTED
            };
            add(posting, &toe.hangar(roster));
        }
        Self {
            name: name.into(),
            note: String::new(),
            has_roster: true,
            units,
        }
    }

    pub fn of_formation(campaign: &Campaign, top: FormationId) -> Self {
        let date = long_date(campaign.date());
        let (name, note) = match campaign.toe().get(top) {
            Some(formation) if top != Toe::ROOT => (&*formation.name, format!("{} · {date}", campaign.name())),
            _ => (campaign.name(), format!("{} · {date}", campaign.faction().name)),
        };
        Self {
            note,
            ..Self::of_toe(name, campaign.roster(), campaign.toe(), top)
        }
    }

    /// Takes some of a campaign's machines, from whichever formations.
    pub fn of_machines(campaign: &Campaign, ids: &[MachineId]) -> Self {
        let unit = |&id: &MachineId| Some(SheetUnit::in_campaign(campaign, id, campaign.roster().machine(id)?));
        Self {
            name: format!("Units of {}", campaign.name()),
            note: long_date(campaign.date()),
            has_roster: true,
            units: ids.iter().filter_map(unit).collect(),
        }
    }

    pub fn of_entrants<'a>(name: &str, note: &str, entrants: impl IntoIterator<Item = &'a Entrant>) -> Self {
        let mut units = Vec::new();
        for entrant in entrants {
            let posting = if entrant.escorted {
                format!("{name}, convoy")
            } else if entrant.arrives > 1 {
                format!("{name}, from round {}", entrant.arrives)
            } else {
                name.into()
            };
            units.push(SheetUnit {
                posting,
                ..SheetUnit::of_entrant(entrant)
            });
        }
        Self {
            name: name.into(),
            note: note.into(),
            has_roster: true,
            units,
        }
    }

    pub fn loose(units: Vec<SheetUnit>) -> Self {
        Self {
            name: "Units".into(),
            note: String::new(),
            has_roster: false,
            units,
        }
    }
}

impl Printout {
    pub const MOST_SHEETS: usize = 2_000;

    pub fn of_unit(unit: SheetUnit) -> Self {
        Self {
            title: unit.title(),
            forces: vec![SheetForce::loose(vec![unit])],
        }
    }

    pub fn of_force(force: SheetForce) -> Self {
        Self {
            title: force.name.clone(),
            forces: vec![force],
        }
    }

    /// Takes both sides of today's battle.
    pub fn of_battle(campaign: &Campaign) -> Result<Self, Refusal> {
        let battle = campaign.pending_battle().ok_or(Refusal::NoBattle)?;
        let line_up = campaign.line_up()?;
        let title = format!("{} at {}", battle.name, battle.place);
        let note = format!("{title} · {}", long_date(campaign.date()));
        let mut forces = Vec::new();
        for (side, name) in [(Side::Blue, campaign.name()), (Side::Red, &battle.enemy.name)] {
            let entrants = line_up.entrants.iter().filter(|entrant| entrant.side == side);
            forces.push(SheetForce::of_entrants(name, &note, entrants));
        }
        for (unit, &id) in forces[0].units.iter_mut().zip(&line_up.machines) {
            unit.nickname = campaign
                .roster()
                .machine(id)
                .and_then(|machine| machine.nickname.clone());
        }
        // Late arrivals stand anywhere in a line-up, and belong together on the roster.
        for force in &mut forces {
            force.units.sort_by(|first, second| first.posting.cmp(&second.posting));
        }
        Ok(Self { title, forces })
    }

    pub fn units(&self) -> usize {
        self.forces.iter().map(|force| force.units.len()).sum()
    }

    pub fn check(&self, contents: Contents) -> Result<(), PrintError> {
        match self.units() {
            0 => Err(PrintError::NoUnits),
            units if units > Self::MOST_SHEETS && contents != Contents::Roster => Err(PrintError::TooMany(units)),
            _ => Ok(()),
        }
    }

    /// `progress` is told how many sheets are done, and can break the work off.
    pub fn pdf(
        &self,
        paper: Paper,
        contents: Contents,
        progress: &dyn Fn(usize) -> ControlFlow<()>,
    ) -> Result<Pdf, PrintError> {
        self.check(contents)?;
        print::pdf(self, paper, contents, progress)
            .continue_value()
            .ok_or(PrintError::Cancelled)
    }
}
