//! People's dates, the prisoners' ids, and the service records.

use std::collections::BTreeSet;

use super::{Finding, ensure, in_range, on_the_calendar, within};
use crate::campaign::{Campaign, LAST_YEAR};

/// Those who are old in the first year of the calendar were born before it.
const EARLIEST_BIRTH: i16 = -200;

impl Campaign {
    pub(super) fn audit_people(&self) -> Finding {
        let roster = self.roster();
        let members = roster.people().map(|(_, person)| person);
        for person in members.chain(self.prisoners()).chain(self.stock().candidates.values()) {
            if let Some(birthday) = person.birthday {
                let finding = in_range("the year of birth", birthday.year(), EARLIEST_BIRTH..=LAST_YEAR);
                within(|| person.name.clone(), finding)?;
            }
            if let Some(day) = &person.retires_on {
                within(|| format!("the notice of {}", person.name), on_the_calendar(day))?;
            }
        }
        if let Some(incident) = &self.live.incidents.pending {
            within(
                || "the event that is waiting".into(),
                on_the_calendar(&incident.last_day),
            )?;
        }
        let mut held = BTreeSet::new();
        for id in self.prisoners().filter_map(|prisoner| prisoner.former_id) {
            let is_own = id.0 <= roster.last_id() && roster.person(id).is_none() && held.insert(id);
            ensure(is_own, "a prisoner has the id of another person")?;
        }
        for former in self.history.fallen.iter().chain(&self.history.departed) {
            within(|| former.name.clone(), on_the_calendar(&former.date))?;
            if let Some(birthday) = former.birthday {
                let finding = in_range("the year of birth", birthday.year(), EARLIEST_BIRTH..=LAST_YEAR);
                within(|| former.name.clone(), finding)?;
            }
        }
        for (id, record) in &self.history.service_records {
            let place = || format!("the service record of person {}", id.0);
            for entry in record {
                within(place, on_the_calendar(&entry.date))?;
                let has_battle = entry.battle.is_none_or(|battle| self.history.battle(battle).is_some());
                within(place, ensure(has_battle, "it names a battle that is missing"))?;
            }
        }
        Ok(())
    }
}
