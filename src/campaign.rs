//! The state, its commands and the calendar. It hands forces to the field and takes the outcome back.
//!
//! Every change is a [`Command`]. [`Campaign::check`] gives its price or the reason for refusing it and changes
//! nothing; [`Campaign::apply`] checks it and then carries it out.

mod aftermath;
mod assignment;
mod attack;
mod audit;
pub mod battle_outcome;
mod calendar;
mod command;
mod commanded_battle;
mod dealers;
mod deployment;
mod design_source;
#[cfg(any(test, feature = "dev"))]
pub mod fixture;
mod forecast;
mod founding;
mod history;
mod incident;
mod livery;
mod locale;
mod name;
mod offers;
mod orders;
mod pending_battle;
mod people;
mod periods;
mod postings;
mod priced_offer;
mod profit;
mod proving;
mod refusal;
mod salvage;
mod service;
mod shortfall;
mod sighting;
mod stake;
mod standing;
#[cfg(test)]
pub mod tests;
mod transfer;
mod travel;
mod treasury;
mod unit_outcome;
mod war;
mod workshop;

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

pub use assignment::Post;
pub use attack::AttackPlan;
pub use calendar::{LAST_YEAR, Stop, long_date};
pub use command::{
    BattleCommand, Chore, Command, ContractCommand, FinanceCommand, GameMasterEdit, HangarCommand, LARGEST_SUM,
    MarketCommand, OptionsCommand, OrganisationPlan, PersonnelCommand, ToeCommand, WorkshopCommand,
};
pub use commanded_battle::{BattleInProgress, CallableReserve, has_put_up_a_fight};
pub use dealers::Supply;
pub use design_source::DesignSource;
pub use forecast::{BattleForecast, BattleForecastInput, DeclineCost, RunTakings, UnitRisk};
pub use founding::{ForceSize, NewCampaign};
pub use history::{
    BattleId, BattleReport, BattleResult, Disposition, EarlierContract, History, LogEntry, MonthlyBalance,
    PastContract, UnitResult, UnshownReplay,
};
pub use incident::{Effect, Incident, IncidentChoice, IncidentId, Incidents};
pub use livery::Livery;
pub use name::is_control_character;
pub use orders::{EnemyUnitId, GivenOrders};
pub use pending_battle::{PendingBattle, Whereabouts};
pub use people::{Deed, FormerMember, Kill, ServiceEntry};
pub use periods::{Period, PeriodKind};
pub use priced_offer::{Means, PricedOffer};
pub use profit::{Dealing, ProfitBasis, ProfitStatement, WorthBooks};
pub use proving::{Change, Comparison, Opponent, ProvingError, ProvingGround, RefitTrial};
pub use refusal::Refusal;
pub use salvage::{PendingSalvage, Wreck, WreckId};
pub use shortfall::{Gap, Shortfall};
pub use standing::{Standing, StandingChange};
pub use transfer::{ImportedCampaign, ImportedForce};
pub use travel::{Journey, Setting, Trip};
pub use treasury::Solvency;

use crate::battle::OptionalRules;
use crate::contract::{Contract, Difficulty, Offer, OfferId, Reputation};
use crate::dice::{Dice, Seed};
use crate::force::{Faction, Force, Formation, FormationId, FormationTable, Organisation, Toe, Vocabulary};
use crate::money::{Account, CBills, Loan, LoanId};
use crate::operation::Operation;
use crate::roster::{Machine, MachineId, MarketStock, Person, PersonId, Roster};
use crate::scenario::Library;
use crate::workshop::Workshop;

#[derive(Clone, Debug, PartialEq)]
pub struct Campaign {
    live: CampaignState,
    history: History,
    design_source: DesignSource,
    library: Library,
    /// A rehearsal's battles are fought with no record kept.
    is_scratch_copy: bool,
}

/// All of a campaign but its history, which only grows. Undo keeps copies of this.
#[derive(Clone, Debug, PartialEq)]
pub struct CampaignState {
    pub(crate) name: String,
    pub(crate) faction: Faction,
    pub(crate) livery: Livery,
    pub(crate) difficulty: Difficulty,
    pub(crate) date: Date,
    pub(crate) setting: Setting,
    pub(crate) dice: Dice,
    pub(crate) rules: OptionalRules,
    /// Battles are fought on the library's boards, where one suits.
    pub(crate) uses_boards: bool,
    /// The name of the player's choice, if it is not the faction's own.
    pub(crate) organisation: Option<String>,
    pub(crate) table: FormationTable,
    pub(crate) toe: Toe,
    /// A formation that is not in this map has the default orders.
    pub(crate) orders: BTreeMap<FormationId, GivenOrders>,
    /// These units have orders of their own, in place of their formations'.
    pub(crate) unit_orders: BTreeMap<MachineId, GivenOrders>,
    pub(crate) roster: Roster,
    pub(crate) workshop: Workshop,
    /// The leaders whom the player has chosen. The top formation's is the commander.
    pub(crate) appointments: BTreeMap<FormationId, PersonId>,
    pub(crate) incidents: Incidents,
    pub(crate) offers: Vec<Offer>,
    pub(crate) last_offer: OfferId,
    /// A subcontract comes after its parent.
    pub(crate) contracts: Vec<Contract>,
    /// There is one for each contract in force.
    pub(crate) operations: BTreeMap<OfferId, Operation>,
    pub(crate) reputation: Reputation,
    pub(crate) stock: MarketStock,
    pub(crate) loans: BTreeMap<LoanId, Loan>,
    pub(crate) last_loan: LoanId,
    pub(crate) solvency: Solvency,
    /// They are open while a main contract is in force.
    pub(crate) worth_books: Option<WorthBooks>,
    /// Reserves that have fought, and the day on which each is free again.
    pub(crate) spent_reserves: BTreeMap<MachineId, Date>,
    pub(crate) delegated: BTreeSet<Chore>,
    pub(crate) is_game_master: bool,
    pub(crate) pending_salvage: Option<PendingSalvage>,
    pub(crate) last_wreck: WreckId,
    /// Today's battle. Time stands still until it is fought or declined.
    pub(crate) pending_battle: Option<PendingBattle>,
}

impl Campaign {
    /// It must be audited before it is used.
    pub fn from_saved(live: CampaignState, design_source: DesignSource, history: History) -> Self {
        Self {
            live,
            history,
            design_source,
            library: Library::default(),
            is_scratch_copy: false,
        }
    }

    pub fn live(&self) -> &CampaignState {
        &self.live
    }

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

    pub fn vocabulary(&self) -> &'static Vocabulary {
        self.live.faction.vocabulary()
    }

    pub fn offers(&self) -> &[Offer] {
        &self.live.offers
    }

    pub fn contracts(&self) -> &[Contract] {
        &self.live.contracts
    }

    /// The main contract, which is the first of those in force.
    pub fn contract(&self) -> Option<&Contract> {
        self.live.contracts.first()
    }

    pub fn contract_by_id(&self, id: OfferId) -> Result<&Contract, Refusal> {
        self.live
            .contracts
            .iter()
            .find(|contract| contract.offer.id == id)
            .ok_or(Refusal::NoContract)
    }

    fn contract_mut(&mut self, id: OfferId) -> Result<&mut Contract, Refusal> {
        self.live
            .contracts
            .iter_mut()
            .find(|contract| contract.offer.id == id)
            .ok_or(Refusal::NoContract)
    }

    pub fn reputation(&self) -> &Reputation {
        &self.live.reputation
    }

    pub fn stock(&self) -> &MarketStock {
        &self.live.stock
    }

    pub fn delegated(&self) -> &BTreeSet<Chore> {
        &self.live.delegated
    }

    pub fn is_game_master(&self) -> bool {
        self.live.is_game_master
    }

    pub fn pending_battle(&self) -> Option<&PendingBattle> {
        self.live.pending_battle.as_ref()
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn cash(&self) -> CBills {
        self.history.ledger.cash()
    }

    /// A copy to try things out on, with the cash but none of the history.
    pub fn scratch_copy(&self) -> Self {
        let mut copy = Self {
            live: self.live.clone(),
            history: History::default(),
            design_source: self.design_source.clone(),
            library: self.library.clone(),
            is_scratch_copy: true,
        };
        copy.book(Account::Capital, "Brought forward", self.cash());
        copy
    }

    /// A rehearsal whose dice tell nothing of the real ones. Each `run` has its own.
    pub fn scratch_copy_with_other_dice(&self, run: u64) -> Self {
        let mut copy = self.scratch_copy();
        let seed: Seed = copy.live.dice.seed().branch(run);
        copy.live.dice = Dice::new(seed.branch(0));
        copy.live.incidents.use_other_dice(seed.branch(u64::MAX));
        if let Some(battle) = &mut copy.live.pending_battle {
            battle.seed = seed.branch(1);
        }
        for (id, operation) in &mut copy.live.operations {
            operation.use_other_dice(seed.branch(2).branch(id.number().into()));
        }
        copy
    }

    /// Takes a copy of the state, for undoing commands that are [`Command::is_undoable`].
    pub fn snapshot(&self) -> CampaignState {
        self.live.clone()
    }

    /// Goes back to a snapshot, and returns the state that it replaces.
    pub fn restore(&mut self, snapshot: CampaignState) -> CampaignState {
        std::mem::replace(&mut self.live, snapshot)
    }
}

/// These are the small steps that commands and the calendar share.
impl Campaign {
    fn formation(&self, id: FormationId) -> Result<&Formation, Refusal> {
        self.toe().get(id).ok_or(Refusal::Gone)
    }

    fn machine(&self, id: MachineId) -> Result<&Machine, Refusal> {
        self.roster().machine(id).ok_or(Refusal::Gone)
    }

    fn person(&self, id: PersonId) -> Result<&Person, Refusal> {
        self.roster().person(id).ok_or(Refusal::Gone)
    }

    /// Posts an amount to the ledger. A command's own price gets here only as its bill.
    fn book(&mut self, account: Account, note: impl Into<String>, amount: CBills) {
        self.history.ledger.post(self.live.date, account, note, amount);
    }

    /// Adds a line to the journal.
    fn note(&mut self, text: String) {
        let date = self.date();
        self.history.journal.push(LogEntry { date, text });
    }

    /// With no formation, the machine goes to the hangar.
    fn add_machine(&mut self, machine: Machine, into: Option<FormationId>) {
        let id = self.live.roster.add_machine(machine);
        self.live.toe.move_machine(id, into, None);
    }

    fn remove_machine(&mut self, id: MachineId) {
        self.drop_orders(id);
        self.forget_in_orders(id);
        self.live.toe.move_machine(id, None, None);
        self.live.roster.remove_machine(id);
    }
}

impl CampaignState {
    fn force(&self) -> Force<'_> {
        let organisation = self
            .table
            .organisation(self.organisation.as_ref().unwrap_or(&self.faction.organisation));
        Force {
            toe: &self.toe,
            roster: &self.roster,
            organisation,
        }
    }
}
