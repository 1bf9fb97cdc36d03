//! Those who have grown old give notice, and leave when it has run out and no work is in hand.

use jiff::ToSpan;

use super::Deed;
use crate::campaign::{Campaign, long_date};
use crate::dice::Dice;
use crate::roster::{LIVES, PersonId};

impl Campaign {
    /// Each of the old rolls once a year, in the month of their birthday.
    pub(super) fn take_notices(&mut self) {
        let today = self.date();
        let is_clan = self.keeps_clan_ways();
        let mut leaving = Vec::new();
        for (id, person) in self.roster().people() {
            if let Some(birthday) = person.birthday
                && birthday.month() == today.month()
                && person.retires_on.is_none()
                && let Some(retiring_age) = person.retiring_age(is_clan)
                && today.year() - birthday.year() >= retiring_age
            {
                let seed = person.own_seed().branch(id.0.into()).branch(self.year().into());
                if Dice::new(seed).percent(LIVES.retiring_chance) {
                    leaving.push(id);
                }
            }
        }
        for id in leaving {
            self.take_notice_from(id);
        }
    }

    pub(in crate::campaign) fn take_notice_from(&mut self, id: PersonId) {
        let last_day = self.date().saturating_add(LIVES.months_of_notice.months());
        if let Some(person) = self.live.roster.person_mut(id) {
            person.retires_on = Some(last_day);
            let news = format!(
                "{} has given notice, to retire on {}.",
                person.name,
                long_date(last_day)
            );
            self.note(news);
            self.record_deed(id, Deed::Note("Gave notice".into()));
        }
    }

    /// Nobody walks out in the middle of a contract.
    pub(in crate::campaign) fn retire_those_due(&mut self) {
        if !self.contracts().is_empty() {
            return;
        }
        let today = self.date();
        let mut leaving = Vec::new();
        for (id, person) in self.roster().people() {
            if person.retires_on.is_some_and(|day| day <= today) {
                leaving.push((id, person.name.clone()));
            }
        }
        for (id, name) in leaving {
            self.note(format!("{name} has retired."));
            self.discharge(id, "Retired");
        }
    }
}
