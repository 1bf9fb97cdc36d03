//! A force that comes from another program: as a campaign of its own, or to join this one.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::name::LONGEST_NAME;
use super::refusal::require;
use super::{Campaign, Charter, LARGEST_SUM, LAST_YEAR, Refusal};
use crate::contract::{Difficulty, Undertaking};
use crate::dice::{Dice, Seed};
use crate::force::{Faction, Force, FormationId, FormationTable, Organisation, Points, Toe};
use crate::money::{Account, CBills};
use crate::roster::{Person, Roster, Trade};
use crate::scenario::Library;
use crate::unit::Experience;

const LEAST_STARTING_SUM: CBills = CBills(1_000_000);

/// Machines and people in their seats and formations.
#[derive(Clone, Debug, PartialEq)]
pub struct Detachment {
    pub roster: Roster,
    pub toe: Toe,
    /// It came with no formations, and is given those of the force that it joins.
    pub is_loose: bool,
}

impl Detachment {
    pub fn toe_in(&self, organisation: &Organisation) -> Toe {
        let mut toe = self.toe.clone();
        if self.is_loose {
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
pub struct Transfer {
    pub name: String,
    pub faction: Faction,
    pub difficulty: Difficulty,
    /// `None` is the faction's usual year, or that of the newest design if it is later.
    pub date: Option<Date>,
    pub detachment: Detachment,
    pub funds: CBills,
    /// What the account is brought up to, if it has no money.
    pub starting_sum: Option<CBills>,
    /// It is given the support trades that it is short of.
    pub hires_staff: bool,
    pub contract: Option<Undertaking>,
    pub seed: Seed,
    pub library: Library,
}

impl Transfer {
    pub fn is_penniless(&self) -> bool {
        self.funds <= CBills::ZERO
    }

    /// What a new campaign with these machines would start with.
    pub fn fair_sum(&self) -> CBills {
        Charter::capital(&self.detachment.roster).clamp(LEAST_STARTING_SUM, LARGEST_SUM)
    }

    pub fn lacks_technicians(&self) -> bool {
        self.detachment
            .roster
            .people()
            .all(|(_, person)| person.trade != Trade::Technician)
    }

    /// How many of each support trade it is short of.
    pub fn vacancies(&self) -> [(Trade, usize); 3] {
        let roster = &self.detachment.roster;
        let employed = |trade| roster.people().filter(|(_, person)| person.trade == trade).count();
        Trade::SUPPORT.map(|trade| {
            (
                trade,
                trade
                    .wanted_for(roster.machines().count())
                    .saturating_sub(employed(trade)),
            )
        })
    }

    /// A force with no points cannot be held to one.
    pub fn can_serve(&self) -> bool {
        let (table, Detachment { roster, toe, .. }) = (FormationTable::default(), &self.detachment);
        Force {
            toe,
            roster,
            organisation: table.organisation(&self.faction.organisation),
        }
        .points()
            > Points::ZERO
    }

    pub fn first_day(&self) -> Date {
        let years = self
            .detachment
            .roster
            .machines()
            .filter_map(|(_, it)| it.design.blueprint().year.try_into().ok());
        let year = years.filter(|&year| year < LAST_YEAR).fold(self.faction.year, i16::max);
        self.date.unwrap_or(Date::constant(year, 1, 1))
    }

    pub fn found(&self) -> Result<Campaign, Refusal> {
        self.detachment.check()?;
        let sum = self.starting_sum.filter(|_| self.is_penniless());
        require(
            sum.is_none_or(|sum| (CBills::ZERO..=LARGEST_SUM).contains(&sum)),
            || Refusal::BadSum(LARGEST_SUM),
        )?;
        let (mut roster, mut dice) = (self.detachment.roster.clone(), Dice::new(self.seed));
        for (trade, vacancies) in self.vacancies().into_iter().filter(|_| self.hires_staff) {
            for _ in 0..vacancies {
                roster.add_person(Person::recruit(trade, Experience::Regular, &mut dice));
            }
        }
        let toe = self
            .detachment
            .toe_in(FormationTable::default().organisation(&self.faction.organisation));
        let Self {
            faction,
            difficulty,
            seed,
            ..
        } = *self;
        let charter = Charter {
            name: self.name.chars().take(LONGEST_NAME).collect(),
            faction,
            difficulty,
            units: Vec::new(),
            seed,
            library: self.library.clone(),
        };
        let mut campaign = charter.open(self.first_day(), dice, toe, roster);
        campaign.book(Account::Capital, "Brought forward", self.funds);
        campaign.book(
            Account::Capital,
            "Starting capital",
            sum.map_or(CBills::ZERO, |sum| sum - self.funds),
        );
        campaign.note(format!("{} was imported.", campaign.name()));
        self.contract
            .iter()
            .for_each(|undertaking| campaign.take_up(undertaking));
        campaign.open_for_business();
        Ok(campaign)
    }
}

impl Campaign {
    fn take_up(&mut self, undertaking: &Undertaking) {
        let id = self.live.last_offer.next();
        let Some(contract) = undertaking.take_up(id, self.bidder(), self.date()) else {
            return;
        };
        self.note(format!("Carried over: {}.", contract.offer.title()));
        self.live.last_offer = id;
        self.live.contracts.push(contract);
        self.assign_enough();
    }

    /// Its top formation goes under `parent`.
    pub(super) fn enlist(&mut self, detachment: &Detachment, parent: FormationId) {
        let (theirs, live) = (detachment.toe_in(self.organisation()), &mut self.live);
        let people: BTreeMap<_, _> = detachment
            .roster
            .people()
            .map(|(id, person)| (id, live.roster.add_person(person.clone())))
            .collect();
        let mut machines = BTreeMap::new();
        for (old, machine) in detachment.roster.machines() {
            let id = live.roster.add_machine(machine.clone());
            machine
                .crew()
                .and_then(|crew| people.get(&crew))
                .into_iter()
                .for_each(|&crew| live.roster.seat(crew, id));
            machines.insert(old, id);
        }
        let mut above = vec![parent];
        for (_, formation, depth) in theirs.walk(Toe::ROOT).filter(|_| !machines.is_empty()) {
            above.truncate(depth + 1);
            let id = live.toe.create(above[depth], formation.name.clone());
            live.toe.set_duty(id, formation.duty);
            let members = formation.members().iter().filter_map(|member| machines.get(member));
            members.for_each(|&member| live.toe.move_machine(member, Some(id), None));
            above.push(id);
        }
        let name = theirs.get(Toe::ROOT).map_or("", |top| &top.name);
        self.note(format!("{name} was imported, and has joined the force."));
    }
}
