//! A force that comes from another program: as a campaign of its own, or to join this one.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::founding::check_there_are_meks;
use super::name::LONGEST_NAME;
use super::refusal::require;
use super::{Campaign, EarlierContract, LARGEST_SUM, LAST_YEAR, NewCampaign, Refusal, ServiceEntry, Setting};
use crate::contract::{Difficulty, ImportedContract};
use crate::dice::Seed;
use crate::force::{Faction, Force, FormationId, FormationTable, Organisation, Points, Toe};
use crate::money::{Account, CBills, Loan};
use crate::roster::{MachineId, PersonId, Roster, Trade};
use crate::scenario::Library;
use crate::universe::Place;

const LEAST_STARTING_SUM: CBills = CBills(1_000_000);

/// Machines and people in their seats and formations.
#[derive(Clone, Debug, PartialEq)]
pub struct ImportedForce {
    pub roster: Roster,
    pub toe: Toe,
    /// The top formation's is the commander.
    pub leaders: BTreeMap<FormationId, PersonId>,
    pub service_records: BTreeMap<PersonId, Vec<ServiceEntry>>,
    /// It came with no formations, and is given those of the force that it joins.
    pub has_no_formations: bool,
}

impl ImportedForce {
    pub fn toe_in(&self, organisation: &Organisation) -> Toe {
        let mut toe = self.toe.clone();
        if self.has_no_formations {
            toe.organise(&self.roster, organisation);
        }
        toe
    }

    pub(super) fn check(&self) -> Result<(), Refusal> {
        let is_sound = self.roster.audit().and(self.toe.audit(&self.roster)).is_ok();
        require(is_sound, || Refusal::Impossible("force"))
    }
}

/// What an imported campaign is founded from.
#[derive(Clone, Debug)]
pub struct ImportedCampaign {
    pub name: String,
    pub faction: Faction,
    pub difficulty: Difficulty,
    /// `None` is the faction's usual year, or that of the newest design if it is later.
    pub date: Option<Date>,
    /// With none, it is on its contract's world or at its faction's home.
    pub location: Option<Place>,
    pub force: ImportedForce,
    pub funds: CBills,
    /// What the account is brought up to, if it has no money.
    pub starting_sum: Option<CBills>,
    /// It is given the support trades that it is short of.
    pub hires_staff: bool,
    pub contract: Option<ImportedContract>,
    pub loans: Vec<Loan>,
    pub earlier_contracts: Vec<EarlierContract>,
    pub seed: Seed,
    pub library: Library,
}

impl ImportedCampaign {
    pub fn has_no_money(&self) -> bool {
        self.funds <= CBills::ZERO
    }

    /// What a new campaign with these machines would start with.
    pub fn usual_starting_sum(&self) -> CBills {
        NewCampaign::capital(&self.force.roster).clamp(LEAST_STARTING_SUM, LARGEST_SUM)
    }

    pub fn lacks_technicians(&self) -> bool {
        self.force
            .roster
            .people()
            .all(|(_, person)| person.trade != Trade::Technician)
    }

    /// How many of each support trade it is short of.
    pub fn vacancies(&self) -> [(Trade, usize); 3] {
        Trade::SUPPORT.map(|trade| (trade, self.force.roster.vacancies(trade)))
    }

    /// A force with no points cannot be held to a contract.
    pub fn can_serve(&self) -> bool {
        let table = FormationTable::default();
        let force = Force {
            toe: &self.force.toe,
            roster: &self.force.roster,
            organisation: table.organisation(&self.faction.organisation),
        };
        force.points() > Points::ZERO
    }

    pub fn first_day(&self) -> Date {
        let years = self
            .force
            .roster
            .machines()
            .filter_map(|(_, machine)| machine.design.blueprint().year.try_into().ok());
        let year = years.filter(|&year| year < LAST_YEAR).fold(self.faction.year, i16::max);
        self.date.unwrap_or(Date::constant(year, 1, 1))
    }

    pub fn create(&self) -> Result<Campaign, Refusal> {
        self.force.check()?;
        let starting_sum = if self.has_no_money() { self.starting_sum } else { None };
        if starting_sum.is_some_and(|sum| !(CBills::ZERO..=LARGEST_SUM).contains(&sum)) {
            return Err(Refusal::BadSum(LARGEST_SUM));
        }
        check_there_are_meks(&self.library, self.first_day().year())?;
        let toe = self
            .force
            .toe_in(FormationTable::default().organisation(&self.faction.organisation));
        let new_campaign = NewCampaign {
            name: self.name.chars().take(LONGEST_NAME).collect(),
            faction: self.faction,
            difficulty: self.difficulty,
            year: self.first_day().year(),
            world: None,
            units: Vec::new(),
            seed: self.seed,
            library: self.library.clone(),
        };
        // A force from MekHQ is of the published universe, and moves to that map as soon as it is given one.
        let setting = Setting::at(self.location.clone().unwrap_or(Place::named("")), false);
        let mut campaign = new_campaign.open(self.first_day(), setting, toe, self.force.roster.clone());
        campaign.book(Account::Capital, "Brought forward", self.funds);
        if let Some(sum) = starting_sum {
            campaign.book(Account::Capital, "Starting capital", sum - self.funds);
        }
        campaign.take_over_the_past(self);
        campaign.note(format!("{} was imported.", campaign.name()));
        if let Some(imported_contract) = &self.contract {
            campaign.take_up(imported_contract);
        }
        campaign.settle_in();
        campaign.resume_journey();
        if self.hires_staff {
            campaign.hire_support_staff();
        }
        campaign.open_for_business();
        Ok(campaign)
    }
}

impl Campaign {
    /// The money that the loans brought is in the funds already.
    fn take_over_the_past(&mut self, import: &ImportedCampaign) {
        self.live.appointments.clone_from(&import.force.leaders);
        self.history.service_records.clone_from(&import.force.service_records);
        self.history.earlier_contracts.clone_from(&import.earlier_contracts);
        for &loan in &import.loans {
            self.live.last_loan = self.live.last_loan.next();
            self.live.loans.insert(self.live.last_loan, loan);
        }
    }

    fn take_up(&mut self, imported_contract: &ImportedContract) {
        let id = self.live.last_offer.next();
        let Some(contract) = imported_contract.take_up(id, self.bidder(), self.date()) else {
            return;
        };
        self.note(format!("Carried over: {}.", contract.offer.title()));
        self.live.last_offer = id;
        self.live.contracts.push(contract);
        self.begin_operations();
        self.open_books_of_import();
        self.assign_enough();
    }

    /// Adds a detachment to the force, with its top formation under `parent`.
    pub(super) fn enlist(&mut self, imported_force: &ImportedForce, parent: FormationId) {
        let their_toe = imported_force.toe_in(self.organisation());
        let people = self.add_people(imported_force);
        let new_ids = self.add_machines(&imported_force.roster, &people);
        if !new_ids.is_empty() {
            let toe = &mut self.live.toe;
            // These are the new formations above the one that is being copied, one for each depth.
            let mut ancestors = vec![parent];
            for (old_id, formation, depth) in their_toe.walk(Toe::ROOT) {
                ancestors.truncate(depth + 1);
                let id = toe.create(ancestors[depth], formation.name.clone());
                toe.set_duty(id, formation.duty);
                for &member in formation.members().iter().filter_map(|old_id| new_ids.get(old_id)) {
                    toe.move_machine(member, Some(id), None);
                }
                if let Some(leader) = imported_force
                    .leaders
                    .get(&old_id)
                    .and_then(|old_id| people.get(old_id))
                {
                    self.live.appointments.insert(id, *leader);
                }
                ancestors.push(id);
            }
        }
        self.complete_people();
        let name = their_toe.get(Toe::ROOT).map_or("", |top| &top.name);
        self.note(format!("{name} was imported, and has joined the force."));
    }

    /// Copies in a detachment's people with their records, and gives the new id of each by the old one.
    fn add_people(&mut self, theirs: &ImportedForce) -> BTreeMap<PersonId, PersonId> {
        let mut people = BTreeMap::new();
        for (old_id, person) in theirs.roster.people() {
            let id = self.live.roster.add_person(person.clone());
            if let Some(record) = theirs.service_records.get(&old_id) {
                self.history.service_records.insert(id, record.clone());
            }
            people.insert(old_id, id);
        }
        people
    }

    /// Copies in its machines, seats those people in them, and gives the new id of each machine by its old one.
    fn add_machines(
        &mut self,
        theirs: &Roster,
        people: &BTreeMap<PersonId, PersonId>,
    ) -> BTreeMap<MachineId, MachineId> {
        let roster = &mut self.live.roster;
        let mut machines = BTreeMap::new();
        for (old_id, machine) in theirs.machines() {
            let id = roster.add_machine(machine.clone());
            if let Some(&crew) = machine.crew().and_then(|crew| people.get(&crew)) {
                roster.seat(crew, id);
            }
            machines.insert(old_id, id);
        }
        machines
    }
}
