//! Service records for a save of format 1, which kept none. They are made from its battles, its journal and its
//! ledger, which know people only by name.

use std::collections::BTreeMap;

use jiff::civil::Date;
use strum::IntoEnumIterator;

use super::{Deed, ServiceEntry, kills_in};
use crate::battle::Fate;
use crate::campaign::{BattleId, BattleReport, Campaign, UnitResult};
use crate::roster::{MachineId, PersonId, Rank};

/// One of those who bear a name.
struct Namesake {
    id: PersonId,
    seat: Option<MachineId>,
    /// The day on which they were lost, if they were.
    last_day: Option<Date>,
    /// They are given no more battles than they are known to have fought.
    battles_unplaced: u32,
}

type Namesakes = BTreeMap<String, Vec<Namesake>>;

impl Campaign {
    pub fn make_records_from_history(&mut self) {
        let mut namesakes = self.namesakes();
        let mut entries = self.entries_from_the_books(&namesakes);
        let mut battles = Vec::new();
        // The latest battles go first, since those who were dismissed long ago may have borne the same names.
        for (index, report) in self.history.battles.iter().enumerate().rev() {
            battles.push(entries_from_battle(BattleId(index), report, &mut namesakes));
        }
        entries.extend(battles.into_iter().rev().flatten());
        // A promotion comes after the battle that earned it.
        entries.sort_by_key(|(_, entry)| (entry.date, matches!(entry.deed, Deed::Promoted(_))));
        for (id, entry) in entries {
            self.history.service_records.entry(id).or_default().push(entry);
        }
    }

    /// Prisoners and the fallen had no ids, and get them here.
    fn namesakes(&mut self) -> Namesakes {
        let mut namesakes = Namesakes::new();
        let mut add = |name: &str, id, seat, last_day, battles_unplaced| {
            namesakes.entry(name.into()).or_default().push(Namesake {
                id,
                seat,
                last_day,
                battles_unplaced,
            });
        };
        let roster = &mut self.live.roster;
        let seats: BTreeMap<_, _> = roster.seats().collect();
        for (id, person) in roster.people() {
            add(&person.name, id, seats.get(&id).copied(), None, person.battles);
        }
        for prisoner in self
            .live
            .contracts
            .iter_mut()
            .flat_map(|contract| &mut contract.prisoners)
        {
            let id = *prisoner.former_id.insert(roster.unused_person_id());
            add(&prisoner.name, id, None, None, prisoner.battles);
        }
        for fallen in &mut self.history.fallen {
            let id = *fallen.id.insert(roster.unused_person_id());
            add(&fallen.name, id, None, Some(fallen.date), fallen.battles);
        }
        namesakes
    }

    /// Finds hirings in the ledger and promotions in the journal, for those whose names are theirs alone.
    fn entries_from_the_books(&self, namesakes: &Namesakes) -> Vec<(PersonId, ServiceEntry)> {
        let mut entries = Vec::new();
        let mut add = |name: &str, date, deed| {
            if let Some([person]) = namesakes.get(name).map(Vec::as_slice) {
                let battle = None;
                entries.push((person.id, ServiceEntry { date, battle, deed }));
            }
        };
        for entry in self.history.ledger.entries() {
            if let Some((name, _trade)) = entry
                .note
                .strip_prefix("Hired ")
                .and_then(|rest| rest.rsplit_once(", "))
            {
                add(name, entry.date, Deed::Joined);
            }
        }
        for entry in &self.history.journal {
            if let Some((name, title)) = entry.text.trim_end_matches('.').split_once(" was made ")
                && let Some(rank) = Rank::iter().find(|&rank| self.vocabulary().rank(rank) == title)
            {
                add(name, entry.date, Deed::Promoted(rank));
            }
        }
        entries
    }
}

fn entries_from_battle(
    id: BattleId,
    report: &BattleReport,
    namesakes: &mut Namesakes,
) -> Vec<(PersonId, ServiceEntry)> {
    let victims = report.record.as_deref().map(kills_in).unwrap_or_default();
    let mut entries = Vec::new();
    for (index, unit) in report.units.iter().enumerate() {
        if unit.fate == Some(Fate::NeverEntered) {
            continue;
        }
        let Some(pilot) = claim_battle(namesakes, unit, report.date) else {
            continue;
        };
        let mut deeds = vec![Deed::Fought(unit.name.clone())];
        for nth in 0..usize::from(unit.kills) {
            let kill = victims.get(index).and_then(|kills| kills.get(nth));
            deeds.push(Deed::Kill(kill.cloned().unwrap_or_default()));
        }
        if unit.killed {
            deeds.push(Deed::Note("Killed in action".into()));
        } else if unit.wounds > 0 {
            deeds.push(Deed::Wounded(unit.wounds));
        }
        if unit.taken_prisoner {
            deeds.push(Deed::Note("Taken prisoner".into()));
        }
        for deed in deeds {
            let date = report.date;
            let battle = Some(id);
            entries.push((pilot, ServiceEntry { date, battle, deed }));
        }
    }
    entries
}

/// Of those who bear the pilot's name and were alive, it was most likely the one who died that day, or who still has
/// that machine.
fn claim_battle(namesakes: &mut Namesakes, unit: &UnitResult, date: Date) -> Option<PersonId> {
    let pilot = namesakes
        .get_mut(&unit.pilot)?
        .iter_mut()
        .filter(|person| person.battles_unplaced > 0 && person.last_day.is_none_or(|day| day >= date))
        .max_by_key(|person| {
            let died_there = unit.killed && person.last_day == Some(date);
            (died_there, person.seat == Some(unit.machine))
        })?;
    pilot.battles_unplaced -= 1;
    Some(pilot.id)
}
