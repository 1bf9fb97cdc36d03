//! Each person's service record, and the roll of those who have left. Both are history, so undo and forecasts never
//! copy them.

use std::sync::Arc;

use jiff::civil::Date;

use crate::battle::{BattleState, Event};
use crate::campaign::{BattleId, Campaign, History};
use crate::resolve::Record;
use crate::roster::{Person, PersonId, Profile, Rank};

#[derive(Clone, Debug, PartialEq)]
pub struct ServiceEntry {
    pub date: Date,
    /// The battle that it happened in or came of.
    pub battle: Option<BattleId>,
    pub deed: Deed,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    Joined,
    /// It holds the name of their machine.
    Fought(String),
    Kill(Kill),
    Wounded(u8),
    Promoted(Rank),
    Demoted(Rank),
    Award(String),
    /// Anything else, as a sentence with no subject.
    Note(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Kill {
    /// The machine that was knocked out. It and its pilot are empty if nothing tells who they were.
    pub victim: String,
    pub pilot: String,
    /// Only an imported kill has this, since one that was made here has its battle's entry before it.
    pub own_machine: String,
    /// How many of the replay's events it takes to reach it.
    pub moment: Option<usize>,
}

/// Someone who has fallen, retired or been dismissed, as they were on that day.
#[derive(Clone, Debug, PartialEq)]
pub struct FormerMember {
    /// Their record is under this. Those whom format 1 kept are given one on opening.
    pub id: Option<PersonId>,
    pub date: Date,
    pub name: String,
    pub profile: Arc<Profile>,
    pub birthday: Option<Date>,
    pub rank: Rank,
    pub battles: u32,
    pub kills: u32,
    /// How they were lost, or why they left.
    pub cause: String,
}

impl FormerMember {
    pub(in crate::campaign) fn new(id: Option<PersonId>, person: Person, date: Date, cause: String) -> Self {
        Self {
            id,
            date,
            name: person.name,
            profile: person.profile,
            birthday: person.birthday,
            rank: person.rank,
            battles: person.battles,
            kills: person.kills,
            cause,
        }
    }
}

impl History {
    /// The earliest entry comes first.
    pub fn record_of(&self, id: PersonId) -> &[ServiceEntry] {
        self.service_records.get(&id).map_or(&[], Vec::as_slice)
    }

    pub fn awards_of(&self, id: PersonId) -> impl Iterator<Item = &str> {
        self.record_of(id).iter().filter_map(|entry| match &entry.deed {
            Deed::Award(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// Lists all that a battle added to anyone's record.
    pub fn deeds_in(&self, battle: BattleId) -> Vec<(PersonId, &ServiceEntry)> {
        let mut deeds = Vec::new();
        for (&id, record) in &self.service_records {
            for entry in record.iter().filter(|entry| entry.battle == Some(battle)) {
                deeds.push((id, entry));
            }
        }
        deeds
    }

    pub fn former_member(&self, id: PersonId) -> Option<&FormerMember> {
        let mut all = self.fallen.iter().chain(&self.departed);
        all.find(|former| former.id == Some(id))
    }
}

impl Campaign {
    /// Finds someone who is with the force, or in the enemy's hands.
    pub fn member(&self, id: PersonId) -> Option<&Person> {
        let is_theirs = |prisoner: &&Person| prisoner.former_id == Some(id);
        self.roster().person(id).or_else(|| self.prisoners().find(is_theirs))
    }

    /// Lists those who were dead when they were imported. They stay in the roster, but are shown among the fallen.
    pub fn imported_dead(&self) -> impl Iterator<Item = FormerMember> {
        let dead = self.roster().people().filter(|(_, person)| person.is_dead());
        dead.map(|(id, person)| {
            FormerMember::new(Some(id), person.clone(), self.date(), "Died before the import".into())
        })
    }

    /// Lists those whom the enemy holds.
    pub fn prisoners(&self) -> impl Iterator<Item = &Person> {
        self.contracts().iter().flat_map(|contract| &contract.prisoners)
    }

    /// The name of anyone who has ever served.
    pub fn name_of(&self, id: PersonId) -> Option<&str> {
        match self.member(id) {
            Some(person) => Some(&person.name),
            None => Some(&self.history.former_member(id)?.name),
        }
    }

    pub(in crate::campaign) fn record_deed(&mut self, id: PersonId, deed: Deed) {
        self.record_entry(id, None, deed);
    }

    pub(super) fn record_entry(&mut self, id: PersonId, battle: Option<BattleId>, deed: Deed) {
        if !self.is_scratch_copy {
            let date = self.date();
            let record = self.history.service_records.entry(id).or_default();
            record.push(ServiceEntry { date, battle, deed });
        }
    }

    /// Takes someone who is alive off the roster, and keeps them in the history.
    pub(in crate::campaign) fn discharge(&mut self, id: PersonId, cause: &str) {
        if let Some(person) = self.live.roster.remove_person(id) {
            self.record_deed(id, Deed::Note(cause.into()));
            let former = FormerMember::new(Some(id), person, self.date(), cause.into());
            self.history.departed.push(former);
        }
    }
}

/// Gives the kills of each of a battle's entrants, as the battle itself credited them.
pub fn kills_in(record: &Record) -> Vec<Vec<Kill>> {
    let entrants = &record.setup.entrants;
    let mut kills = vec![Vec::new(); entrants.len()];
    let mut battle = BattleState::new(&record.setup);
    for (event, moment) in record.events.iter().zip(1..) {
        battle.apply(event);
        if let Event::Removed { unit, fate } = *event
            && fate.is_loss()
            && let Some(killer) = battle[unit].last_attacker
        {
            let victim = &entrants[unit.index()];
            kills[killer.index()].push(Kill {
                victim: victim.design.name(),
                pilot: victim.pilot.clone(),
                own_machine: String::new(),
                moment: Some(moment),
            });
        }
    }
    kills
}
