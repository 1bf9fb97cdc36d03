//! The state, its commands and the calendar. It hands forces to the field and takes the outcome back.
//!
//! Every change is a [`Command`]. [`Campaign::check`] gives its price or the reason for refusing it and changes
//! nothing; [`Campaign::apply`] checks it and then carries it out.

mod aftermath;
mod apply;
mod audit;
mod calendar;
mod check;
mod command;
mod engagement;
mod forecast;
mod founding;
mod history;
mod outlook;
#[cfg(test)]
pub mod tests;

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

pub use calendar::{Stop, long_date};
pub use command::{Command, Refusal};
pub use engagement::Engagement;
pub use forecast::{Declining, Forecast, Risk, Trial};
pub use founding::{Charter, ForceSize};
pub use history::{BattleReport, BattleResult, Disposition, History, UnitResult};
pub use outlook::Prospect;

use crate::battle::{OptionalRules, Orders};
use crate::contract::{Contract, Difficulty, Offer, OfferId, Standing};
use crate::dice::Dice;
use crate::force::{Faction, Force, FormationId, FormationTable, Organisation, Toe};
use crate::money::CBills;
use crate::roster::Roster;
use crate::scenario::Library;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    live: Live,
    history: History,
    #[serde(skip)]
    library: Library,
}

/// All of a campaign but its history, which only grows. Undo keeps copies of this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Live {
    name: String,
    faction: Faction,
    difficulty: Difficulty,
    date: Date,
    dice: Dice,
    rules: OptionalRules,
    /// Battles are fought on the library's boards, where one suits.
    #[serde(default)]
    uses_boards: bool,
    /// The name of the player's choice, if it is not the faction's own.
    organisation: Option<String>,
    table: FormationTable,
    toe: Toe,
    /// For formations whose orders are not the default ones.
    orders: BTreeMap<FormationId, Orders>,
    roster: Roster,
    offers: Vec<Offer>,
    last_offer: OfferId,
    contract: Option<Contract>,
    /// Today's battle. Time stands still until it is fought or declined.
    engagement: Option<Engagement>,
}

impl Campaign {
    pub fn name(&self) -> &str {
        &self.live.name
    }

    pub fn faction(&self) -> Faction {
        self.live.faction
    }

    pub fn difficulty(&self) -> Difficulty {
        self.live.difficulty
    }

    pub fn date(&self) -> Date {
        self.live.date
    }

    pub fn year(&self) -> u16 {
        self.live.date.year().unsigned_abs()
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    /// A campaign that has just been loaded draws on the built-in designs until it is given others.
    pub fn draw_on(&mut self, library: Library) {
        self.library = library;
    }

    pub fn uses_boards(&self) -> bool {
        self.live.uses_boards
    }

    pub fn rules(&self) -> OptionalRules {
        self.live.rules
    }

    pub fn table(&self) -> &FormationTable {
        &self.live.table
    }

    pub fn organisation(&self) -> &Organisation {
        self.live.force().organisation
    }

    pub fn follows_faction_organisation(&self) -> bool {
        self.live.organisation.is_none()
    }

    pub fn toe(&self) -> &Toe {
        &self.live.toe
    }

    pub fn roster(&self) -> &Roster {
        &self.live.roster
    }

    pub fn force(&self) -> Force<'_> {
        self.live.force()
    }

    pub fn orders(&self, formation: FormationId) -> Orders {
        self.live.orders.get(&formation).copied().unwrap_or_default()
    }

    pub fn contract(&self) -> Option<&Contract> {
        self.live.contract.as_ref()
    }

    pub fn standing(&self) -> Option<Standing> {
        self.contract().map(|contract| contract.standing(self.force(), self.date()))
    }

    pub fn engagement(&self) -> Option<&Engagement> {
        self.live.engagement.as_ref()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn cash(&self) -> CBills {
        self.history.ledger.cash()
    }

    /// For undoing commands that are [`Command::is_undoable`].
    pub fn snapshot(&self) -> Live {
        self.live.clone()
    }

    /// Returns the state that it replaces.
    pub fn restore(&mut self, snapshot: Live) -> Live {
        std::mem::replace(&mut self.live, snapshot)
    }
}

impl Live {
    fn force(&self) -> Force<'_> {
        let organisation = self.table.organisation(self.organisation.as_ref().unwrap_or(&self.faction.organisation));
        Force { toe: &self.toe, roster: &self.roster, organisation }
    }
}
