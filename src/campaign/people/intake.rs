//! New people: the founders, the market's candidates, recruits, and anyone who comes from a file with facts missing.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Deed;
use crate::campaign::Campaign;
use crate::dice::Dice;
use crate::force::Faction;
use crate::roster::{MachineId, Person, PersonId};
use crate::unit::{Experience, Tech};
use crate::universe::FactionKey;

/// So many systems are tried for a home world. Someone from a small realm may be known only by that realm.
const WORLDS_TRIED: usize = 40;

impl Campaign {
    /// Makes a company of the people that a new campaign has just been given.
    pub(in crate::campaign) fn muster_founders(&mut self) {
        if self.keeps_clan_ways() {
            let mut names = BTreeSet::new();
            for person in self.live.roster.people_mut() {
                person.raise_in_a_clan(&mut names);
            }
            for (winner, rank) in self.results_of_trials() {
                if let Some(warrior) = self.live.roster.person_mut(winner) {
                    warrior.rank = rank;
                }
            }
        }
        if let Some(commander) = self.commander().and_then(|id| self.live.roster.person_mut(id)) {
            commander.leadership = 1;
        }
        self.complete_people();
        let founders: Vec<_> = self.roster().people().map(|(id, _)| id).collect();
        for id in founders {
            self.record_deed(id, Deed::Joined);
        }
    }

    /// Finishes the candidates that the market has just drawn. The best of them have led others before.
    pub(in crate::campaign) fn prepare_candidates(&mut self) {
        let mut names = self.single_names();
        for candidate in self.live.stock.candidates.values_mut() {
            if candidate.trade.is_crew() && candidate.experience() == Experience::Elite {
                candidate.leadership = 1;
            }
            if let Some(names) = &mut names {
                candidate.raise_in_a_clan(names);
            }
        }
        self.complete_people();
    }

    /// Gives someone who has just been drawn a home world in the realm that their name came from.
    pub(in crate::campaign) fn give_home_in(&self, realm: FactionKey, person: &mut Person) {
        let map = self.universe().map();
        let today = self.date();
        let mut dice = Dice::new(person.own_seed());
        let mut worlds = (0..WORLDS_TRIED).filter_map(|_| dice.pick(map.systems()));
        let home = worlds.find(|world| world.owners(today).contains(&realm));
        let realm = map.factions().name_of(realm, today);
        Arc::make_mut(&mut person.profile).origin = match home {
            Some(world) => format!("{}, {realm}", world.name_on(today)),
            None => realm,
        };
    }

    /// Gives a recruit who has just been drawn the name and the skills of the force's own people.
    pub(in crate::campaign) fn prepare_recruit(&self, mut recruit: Person) -> Person {
        if let Some(names) = &mut self.single_names() {
            recruit.raise_in_a_clan(names);
        }
        recruit
    }

    pub(in crate::campaign) fn take_on(&mut self, person: Person, seat: Option<MachineId>) -> PersonId {
        let id = self.live.roster.add_person(person);
        if let Some(machine) = seat {
            self.live.roster.seat(id, machine);
        }
        self.complete_people();
        self.record_deed(id, Deed::Joined);
        id
    }

    /// Gives a birthday to all who have none, with an origin and, for a crew, a callsign. It rolls none of the
    /// campaign's own dice.
    pub fn complete_people(&mut self) {
        let today = self.date();
        let is_clan = self.keeps_clan_ways();
        let origins = self.origins();
        let live = &mut self.live;
        let prisoners = live.contracts.iter_mut().flat_map(|contract| &mut contract.prisoners);
        let candidates = live.stock.candidates.values_mut();
        let everyone = live.roster.people_mut().chain(prisoners).chain(candidates);
        let (newcomers, known): (Vec<_>, Vec<_>) = everyone.partition(|person| person.birthday.is_none());
        if newcomers.is_empty() {
            return;
        }
        let profiles = known.iter().chain(&newcomers).map(|person| &person.profile);
        let mut callsigns: BTreeSet<_> = profiles.map(|profile| profile.callsign.clone()).collect();
        for (person, nth) in newcomers.into_iter().zip(0..) {
            let mut dice = Dice::new(person.own_seed().branch(nth));
            person.roll_birthday(today, is_clan, &mut dice);
            if person.profile.origin.is_empty()
                && let Some(origin) = dice.pick(&origins)
            {
                Arc::make_mut(&mut person.profile).origin.clone_from(origin);
            }
            if person.trade.is_crew() && person.profile.callsign.is_empty() {
                person.roll_callsign(&mut callsigns, &mut dice);
            }
        }
    }

    /// Mercenaries come from any realm of the day but a Clan, and any other force from its own.
    fn origins(&self) -> Vec<String> {
        let factions = self.universe().map().factions();
        let today = self.date();
        let mut origins = Vec::new();
        if self.faction().is_for_hire {
            for realm in Faction::all().filter(|realm| !realm.is_for_hire && realm.tech != Tech::Clan) {
                if factions.get(realm.key).is_some_and(|record| record.is_active(today)) {
                    origins.push(factions.name_of(realm.key, today));
                }
            }
        } else {
            origins.push(factions.name_of(self.faction().key, today));
        }
        origins
    }

    /// Only a Clan has these: the names that a new warrior cannot go by.
    fn single_names(&self) -> Option<BTreeSet<String>> {
        let people = self.roster().people().map(|(_, person)| person).chain(self.prisoners());
        let warriors = people.filter(|person| person.has_one_name());
        self.keeps_clan_ways()
            .then(|| warriors.map(|person| person.name.clone()).collect())
    }
}
