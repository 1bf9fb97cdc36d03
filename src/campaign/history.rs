//! What has happened. It is only ever added to, but for old battles giving up their replays, stars, and a game
//! master's overruling.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::civil::Date;

use super::{FormerMember, ProfitBasis, ServiceEntry, StandingChange};
use crate::battle::Fate;
use crate::contract::{Contract, ContractAccounts, ContractOutcome, ForecastSummary, OfferId};
use crate::force::Power;
use crate::money::{CBills, Ledger};
use crate::resolve::Record;
use crate::roster::{MachineId, PersonId};
use crate::scenario::MapSource;

const REPLAYS_KEPT: usize = 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    pub ledger: Ledger,
    pub journal: Vec<LogEntry>,
    pub contracts: Vec<PastContract>,
    /// Those that an imported force had finished in the other program.
    pub earlier_contracts: Vec<EarlierContract>,
    pub battles: Vec<BattleReport>,
    pub fallen: Vec<FormerMember>,
    /// Those who have retired or been dismissed.
    pub departed: Vec<FormerMember>,
    pub service_records: BTreeMap<PersonId, Vec<ServiceEntry>>,
    pub standing: Vec<StandingChange>,
    /// There is one for the founding, and one for each first of a month.
    pub monthly_balances: Vec<MonthlyBalance>,
    /// What a game master has done.
    pub game_master_log: Vec<LogEntry>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LogEntry {
    pub date: Date,
    pub text: String,
}

/// Battles are only ever added to the history, so a battle's place in it names that battle for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BattleId(pub usize);

impl History {
    /// The latest battles that were fought here keep their replays, and so do starred ones.
    pub(super) fn drop_old_replays(&mut self) {
        let latest_first = self.battles.iter_mut().rev();
        let fought_here = latest_first.filter(|report| !report.units.is_empty() && !report.is_played_elsewhere);
        for report in fought_here.skip(REPLAYS_KEPT) {
            if !report.is_starred {
                report.record = None;
            }
        }
    }

    pub fn battle(&self, id: BattleId) -> Option<&BattleReport> {
        self.battles.get(id.0)
    }

    pub(super) fn battle_mut(&mut self, id: BattleId) -> Option<&mut BattleReport> {
        self.battles.get_mut(id.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MonthlyBalance {
    pub date: Date,
    pub cash: CBills,
    pub net_worth: CBills,
}

/// Any of its texts may be empty.
#[derive(Clone, Debug, PartialEq)]
pub struct EarlierContract {
    pub name: String,
    pub employer: String,
    pub world: String,
    pub start: Option<Date>,
    pub end: Option<Date>,
    pub outcome: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PastContract {
    pub id: OfferId,
    pub title: String,
    pub employer: Power,
    pub signed: Date,
    pub end: Date,
    pub outcome: ContractOutcome,
    pub score: i32,
    pub warnings: u32,
    /// The profit before losses that was shown on signing.
    pub estimate: CBills,
    pub expectation: Option<ForecastSummary>,
    pub accounts: ContractAccounts,
    pub basis: ProfitBasis,
}

impl PastContract {
    pub(super) fn new(contract: Contract, end: Date, outcome: ContractOutcome, basis: ProfitBasis) -> Self {
        Self {
            id: contract.offer.id,
            title: contract.offer.title(),
            employer: contract.offer.employer,
            signed: contract.signed,
            end,
            outcome,
            score: contract.score,
            warnings: contract.warnings,
            estimate: contract.estimate,
            expectation: contract.offer.expectation,
            accounts: contract.accounts,
            basis,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct BattleReport {
    pub date: Date,
    pub contract: OfferId,
    /// The name of this kind of battle.
    pub name: String,
    pub place: String,
    pub enemy: Power,
    pub terrain: MapSource,
    pub result: BattleResult,
    pub score: i32,
    /// It came to a formation in the role that the mission asks for.
    pub is_in_role: bool,
    pub holds_field: bool,
    /// What it did to the enemy's formations, aces and morale, in the words of the journal.
    pub news: Vec<String>,
    /// Every unit that was deployed, in the order of the record's entrants.
    pub units: Vec<UnitResult>,
    pub enemy_units: usize,
    pub enemy_losses: usize,
    /// The employer's cover for losses, or what it docked for declining.
    pub payment: CBills,
    /// The value taken, in wrecks or in cash.
    pub salvage: CBills,
    /// What reserves cost to bring, and what wrecks that were bought out cost above their value.
    pub fees: CBills,
    pub is_starred: bool,
    /// It was played in MegaMek or on the table, and so never had a record.
    pub is_played_elsewhere: bool,
    pub record: Option<Arc<Record>>,
    /// It stands in for the record, and is never given up to make room for newer ones.
    pub unshown_replay: Option<Arc<UnshownReplay>>,
}

/// A replay that came with a save and cannot be shown. It is kept, since a later version or a repair by hand may.
#[derive(Debug, PartialEq)]
pub struct UnshownReplay {
    pub cause: String,
    /// The text is kept just as the save had it.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BattleResult {
    Victory,
    Draw,
    Defeat,
    Declined,
}

impl BattleResult {
    pub fn name(self) -> &'static str {
        match self {
            Self::Victory => "Victory",
            Self::Draw => "Draw",
            Self::Defeat => "Defeat",
            Self::Declined => "Declined",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct UnitResult {
    pub machine: MachineId,
    pub name: String,
    pub pilot: String,
    /// `None` if it was on the field and in action at the end.
    pub fate: Option<Fate>,
    pub disposition: Disposition,
    /// The points of armour and structure that it lost.
    pub points_lost: u32,
    pub repair_price: CBills,
    /// The fall in what it would sell for.
    pub value_lost: CBills,
    pub wounds: u8,
    pub killed: bool,
    /// The crew was taken prisoner.
    pub taken_prisoner: bool,
    pub kills: u16,
}

impl UnitResult {
    /// Gives the journal's line for a machine that is lost for good.
    pub(super) fn news_of_loss(&self, place: &str) -> String {
        let fate = match self.disposition {
            Disposition::Captured => "captured",
            Disposition::WriteOff => "wrecked beyond repair",
            _ => "destroyed",
        };
        format!("The {} was {fate} at {place}, with {} aboard.", self.name, self.pilot)
    }
}

/// What became of a machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disposition {
    /// It came back under its own power.
    Returned,
    /// It was knocked out and hauled back, and can be repaired.
    Recovered,
    /// It was hauled back, but is good only for scrap.
    WriteOff,
    /// It was left on a field that the enemy held.
    Captured,
    Destroyed,
}

impl Disposition {
    /// It will never fight for the player again.
    pub fn is_lost(self) -> bool {
        self.is_gone() || self == Self::WriteOff
    }

    pub fn is_gone(self) -> bool {
        matches!(self, Self::Captured | Self::Destroyed)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Returned => "Returned",
            Self::Recovered => "Recovered",
            Self::WriteOff => "Write-off",
            Self::Captured => "Captured",
            Self::Destroyed => "Destroyed",
        }
    }
}
