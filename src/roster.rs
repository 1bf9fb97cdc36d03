//! The machines and people that a player has: seats, damage, healing, experience and the markets.

mod background;
mod career;
mod copy_on_write;
mod health;
mod listed_damage;
mod lives;
mod machine;
mod market;
mod names;
mod person;
mod placeholder;
mod profile;
mod rates;
mod repair;
mod spare;
mod support;
#[cfg(test)]
mod tests;
mod value_memo;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

pub use career::{Feat, years_between};
pub use copy_on_write::CopyOnWrite;
pub use health::{Injury, Weariness};
pub use listed_damage::{Layer, ListedDamage, ListedLocation, ListedSlot};
pub use lives::LIVES;
pub use machine::{Availability, Machine, Unready};
pub use market::{CandidateId, Lot, LotId, MarketStock};
pub use names::place_name;
pub use person::{Inactive, Person, Rank, Skill, Trade};
pub use placeholder::Unmatched;
pub use profile::Profile;
pub use rates::{ByExperience, RATES};
pub use repair::RepairJob;
pub use spare::{Spare, SpareKind};

use crate::money::CBills;
use crate::unit::{BattleValue, Skills, ValuedUnit, c3_surcharge};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MachineId(pub(crate) u32);

impl MachineId {
    /// The number that a save has for it.
    pub fn number(self) -> u32 {
        self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PersonId(pub(crate) u32);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Roster {
    pub(crate) machines: CopyOnWrite<BTreeMap<MachineId, Machine>>,
    pub(crate) people: CopyOnWrite<BTreeMap<PersonId, Person>>,
    /// No id is ever given out twice.
    pub(crate) last_id: u32,
}

impl Roster {
    pub fn machines(&self) -> impl Iterator<Item = (MachineId, &Machine)> {
        self.machines.iter().map(|(&id, machine)| (id, machine))
    }

    pub fn people(&self) -> impl Iterator<Item = (PersonId, &Person)> {
        self.people.iter().map(|(&id, person)| (id, person))
    }

    pub fn machine(&self, id: MachineId) -> Option<&Machine> {
        self.machines.get(&id)
    }

    pub fn person(&self, id: PersonId) -> Option<&Person> {
        self.people.get(&id)
    }

    pub fn machine_mut(&mut self, id: MachineId) -> Option<&mut Machine> {
        self.machines.get_mut(&id)
    }

    pub fn person_mut(&mut self, id: PersonId) -> Option<&mut Person> {
        self.people.get_mut(&id)
    }

    pub fn people_mut(&mut self) -> impl Iterator<Item = &mut Person> {
        self.people.values_mut()
    }

    pub fn crew_of(&self, machine: &Machine) -> Option<&Person> {
        self.person(machine.crew()?)
    }

    pub fn seat_of(&self, person: PersonId) -> Option<MachineId> {
        self.machines()
            .find(|(_, machine)| machine.crew() == Some(person))
            .map(|(id, _)| id)
    }

    /// Lists each crew that has a seat, with its machine.
    pub fn seats(&self) -> impl Iterator<Item = (PersonId, MachineId)> {
        self.machines().filter_map(|(id, machine)| Some((machine.crew()?, id)))
    }

    /// Lists the crews that have no machine.
    pub fn unseated(&self) -> impl Iterator<Item = (PersonId, &Person)> {
        let seated: BTreeSet<_> = self.machines.values().filter_map(Machine::crew).collect();
        self.people()
            .filter(move |(id, person)| person.trade.is_crew() && !seated.contains(id))
    }

    /// Ready means crewed, armed and able to move.
    pub fn readiness(&self, machine: &Machine) -> Result<(), Unready> {
        machine.check_at_hand()?;
        machine.check_fit_to_fight()?;
        match self.crew_of(machine) {
            None => Err(Unready::NoCrew),
            Some(crew) if !crew.is_fit() => Err(Unready::CrewHurt),
            Some(_) => Ok(()),
        }
    }

    /// The machine's Battle Value as it stands, with its crew's skills and abilities.
    pub fn value(&self, machine: &Machine) -> BattleValue {
        match self.crew_of(machine) {
            _ if machine.is_wreck() => BattleValue(0),
            Some(crew) => {
                let value = machine.value().with_skills(crew.fighting_skills());
                value.with_abilities(crew.abilities, &machine.design)
            }
            None => machine.value(),
        }
    }

    /// The Battle Value of machines that take the field together, with what their C3 networks add.
    pub fn total_value<'a>(&self, machines: impl IntoIterator<Item = &'a Machine>) -> BattleValue {
        let machines: Vec<_> = machines.into_iter().collect();
        let unlinked: BattleValue = machines.iter().map(|machine| self.value(machine)).sum();
        unlinked + self.c3_surcharge(machines)
    }

    pub fn c3_surcharge<'a>(&self, machines: impl IntoIterator<Item = &'a Machine>) -> BattleValue {
        let linkable = machines
            .into_iter()
            .filter(|machine| machine.design.fresh_devices().has_c3() && !machine.is_wreck());
        c3_surcharge(linkable.map(|machine| {
            ValuedUnit {
                design: &machine.design,
                condition: &machine.condition,
                skills: self
                    .crew_of(machine)
                    .map_or(Skills::REGULAR, |crew| crew.fighting_skills()),
            }
        }))
    }

    /// What all the machines would sell for.
    pub fn sale_value(&self) -> CBills {
        self.machines.values().map(Machine::sale_price).sum()
    }

    /// Gives a roster of copies of these machines and no people, to try work out on.
    pub fn with_only(&self, machines: impl Iterator<Item = MachineId>) -> Self {
        let mut roster = Self::default();
        roster
            .machines
            .extend(machines.filter_map(|id| Some((id, self.machine(id)?.clone()))));
        roster
    }

    /// The machine is added with its seat empty.
    pub fn add_machine(&mut self, machine: Machine) -> MachineId {
        let id = MachineId(self.next_id());
        self.machines.insert(id, Machine { crew: None, ..machine });
        id
    }

    pub fn add_person(&mut self, person: Person) -> PersonId {
        let id = self.unused_person_id();
        self.people.insert(id, person);
        id
    }

    /// Someone who has been a prisoner gets their old id back.
    pub fn take_back(&mut self, mut person: Person) -> PersonId {
        let id = person.former_id.take().unwrap_or_else(|| self.unused_person_id());
        self.people.insert(id, person);
        id
    }

    pub fn unused_person_id(&mut self) -> PersonId {
        PersonId(self.next_id())
    }

    pub fn remove_machine(&mut self, id: MachineId) -> Option<Machine> {
        self.machines.remove(&id)
    }

    pub fn remove_person(&mut self, id: PersonId) -> Option<Person> {
        self.unseat(id);
        self.people.remove(&id)
    }

    /// Whoever had the seat takes the newcomer's old one if they can crew it, and is otherwise left without.
    pub fn seat(&mut self, person: PersonId, machine: MachineId) {
        let old_seat = self.seat_of(person);
        self.unseat(person);
        let Some(machine) = self.machines.get_mut(&machine) else {
            return;
        };
        if let Some(displaced) = machine.crew.replace(person)
            && let Some(old_machine) = old_seat.and_then(|id| self.machines.get_mut(&id))
            && self
                .people
                .get(&displaced)
                .is_some_and(|crew| crew.trade == old_machine.trade())
        {
            old_machine.crew = Some(displaced);
        }
    }

    pub fn unseat(&mut self, person: PersonId) {
        for machine in self.machines.values_mut() {
            if machine.crew == Some(person) {
                machine.crew = None;
            }
        }
    }

    /// Puts the best spare crews into the most valuable empty machines. Returns the seats, without taking them.
    pub fn pairings(&self) -> Vec<(PersonId, MachineId)> {
        let mut spare: Vec<_> = self.unseated().filter(|(_, person)| person.is_fit()).collect();
        spare.sort_by_key(|(_, person)| Reverse(person.skills.value_percent()));
        let mut empty: Vec<_> = self
            .machines()
            .filter(|(_, machine)| machine.crew.is_none() && !machine.is_write_off() && !machine.is_mothballed())
            .collect();
        empty.sort_by_key(|(_, machine)| (machine.is_wreck(), Reverse(machine.design.value())));
        let mut pairings = Vec::new();
        for (id, machine) in empty {
            if let Some(best) = spare.iter().position(|(_, person)| person.trade == machine.trade()) {
                let (crew, _) = spare.remove(best);
                pairings.push((crew, id));
            }
        }
        pairings
    }

    /// Wounds heal, fatigue fades, and machines that are on their way come nearer. Returns the names of those that have come.
    pub fn pass_a_day(&mut self) -> Vec<String> {
        self.rest_for_a_day();
        let mut arrivals = Vec::new();
        for machine in self.machines.values_mut() {
            if machine.count_down_a_day() {
                arrivals.push(machine.design.name());
            }
        }
        arrivals
    }

    /// What is wrong with a roster that was read from a file, if anything is.
    pub fn audit(&self) -> Result<(), String> {
        let mut seated = BTreeSet::new();
        for (MachineId(id), machine) in self.machines() {
            let name = || format!("machine {id} ({})", machine.design.name());
            if !machine.condition.is_possible_for(&machine.design) {
                return Err(format!(
                    "{} has more armour, structure or ammunition than its design allows",
                    name()
                ));
            } else if machine.is_placeholder() != machine.design.is_placeholder() {
                return Err(format!("{} is a placeholder in one part and not in another", name()));
            } else if let Some(crew) = machine.crew
                && (self.person(crew).is_none_or(|person| person.trade != machine.trade()) || !seated.insert(crew))
            {
                return Err(format!(
                    "the crew of {} is missing, of another trade, or in another seat too",
                    name()
                ));
            }
        }
        if let Some((_, person)) = self.people().find(|(_, person)| !person.is_plausible()) {
            return Err(format!("{} has an impossible skill or too many wounds", person.name));
        }
        let ids = self
            .machines
            .keys()
            .map(|id| id.0)
            .chain(self.people.keys().map(|id| id.0));
        if ids.max().is_some_and(|highest| highest > self.last_id) {
            return Err("the roster's last_id does not fit its ids".into());
        }
        Ok(())
    }

    pub fn last_id(&self) -> u32 {
        self.last_id
    }

    fn next_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }
}
