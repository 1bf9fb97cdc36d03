//! Events with a choice, which arise among the force's people from what has happened. The player knows them as events,
//! and the code as incidents, since a battle has events of its own.
//!
//! One waits at a time, and time goes on while it does. If it is not answered by its last day, its last choice is made.

mod causes;
mod effects;
mod table;

use jiff::ToSpan;
use jiff::civil::Date;

pub(super) use table::INCIDENTS;
pub use table::{Effect, IncidentChoice, IncidentKind};

use super::{Campaign, PersonnelCommand, Stop};
use crate::contract::OfferId;
use crate::dice::{Dice, Seed};
use crate::roster::PersonId;
use causes::Occasion;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IncidentId(pub(crate) u32);

#[derive(Clone, Debug, PartialEq)]
pub struct Incidents {
    pub(crate) dice: Dice,
    pub(crate) pending: Option<Incident>,
    pub(crate) last_id: IncidentId,
    /// The keys of the latest ones, which cannot come again yet.
    pub(crate) recent: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Incident {
    pub id: IncidentId,
    pub(crate) key: String,
    /// The person whom it is about.
    pub subject: PersonId,
    /// The name of a second person in it, which may be empty.
    pub other: String,
    pub(crate) place: String,
    /// The contract that it arose in.
    pub(crate) contract: Option<OfferId>,
    pub last_day: Date,
}

impl Incidents {
    /// The campaign's own dice seed these, and are not rolled.
    pub(super) fn beside(campaign_dice: &Dice) -> Self {
        Self {
            dice: Dice::new(campaign_dice.clone().seed().branch(u64::MAX)),
            pending: None,
            last_id: IncidentId::default(),
            recent: Vec::new(),
        }
    }

    pub(super) fn use_other_dice(&mut self, seed: Seed) {
        self.dice = Dice::new(seed);
    }
}

impl Incident {
    /// Puts the names into one of its texts, and the text on one line.
    pub fn fill_in(&self, text: &str, campaign: &Campaign) -> String {
        let mut words = Vec::new();
        // Each word is filled in by itself, so that a name that looks like a blank is left as it is.
        for word in text.split_whitespace() {
            let blanks = [
                ("{name}", campaign.name_of(self.subject).unwrap_or_default()),
                ("{other}", &self.other),
                ("{place}", &self.place),
            ];
            words.push(match blanks.into_iter().find(|(blank, _)| word.contains(blank)) {
                Some((blank, name)) => word.replace(blank, name),
                None => word.into(),
            });
        }
        words.join(" ")
    }
}

impl Campaign {
    /// One that later happenings have overtaken, such as the death of its subject, waits no longer.
    pub fn pending_incident(&self) -> Option<(&Incident, &'static IncidentKind)> {
        let incident = self.live.incidents.pending.as_ref()?;
        let kind = INCIDENTS.kind(&incident.key)?;
        self.roster().person(incident.subject)?;
        let has_contract = incident.contract.is_some_and(|id| self.contract_by_id(id).is_ok());
        (has_contract || !kind.needs_a_contract()).then_some((incident, kind))
    }

    /// Time stops on an incident's last day, and on the next its last choice is made.
    pub(super) fn press_for_an_answer(&mut self) -> Option<Stop> {
        let Some((incident, kind)) = self.pending_incident() else {
            self.live.incidents.pending = None;
            return None;
        };
        if incident.last_day < self.date() {
            self.apply(PersonnelCommand::Answer(incident.id, kind.last_choice()))
                .ok();
            return None;
        }
        (incident.last_day == self.date()).then_some(Stop::Event)
    }

    /// Rolls for one of the incidents that these occasions could bring. `chance` is in percent.
    fn roll_for_incident(&mut self, chance: usize, occasions: impl FnOnce(&mut Self) -> Vec<Occasion>) {
        if self.pending_incident().is_some() {
            return;
        }
        let is_due = self.live.incidents.dice.percent(chance);
        let occasions = occasions(self);
        let mut possible = Vec::new();
        for kind in &INCIDENTS.events {
            let is_open = kind.suits(self.keeps_clan_ways()) && !self.live.incidents.recent.contains(&kind.key);
            if is_open && let Some(occasion) = occasions.iter().find(|occasion| occasion.cause == kind.cause) {
                possible.push((kind, occasion));
            }
        }
        if possible.iter().any(|(kind, _)| kind.is_sure) {
            possible.retain(|(kind, _)| kind.is_sure);
        } else if !is_due {
            return;
        }
        let weights: Vec<_> = possible.iter().map(|(kind, _)| kind.cause.weight()).collect();
        if let Some(index) = self.live.incidents.dice.pick_weighted(&weights) {
            let (kind, occasion) = possible[index];
            self.raise_incident(kind, occasion);
        }
    }

    fn raise_incident(&mut self, kind: &IncidentKind, occasion: &Occasion) {
        let last_day = self.date().saturating_add(INCIDENTS.days_to_answer.days());
        let incidents = &mut self.live.incidents;
        incidents.last_id = IncidentId(incidents.last_id.0.wrapping_add(1));
        incidents.recent.push(kind.key.clone());
        if incidents.recent.len() > INCIDENTS.others_before_a_repeat {
            incidents.recent.remove(0);
        }
        incidents.pending = Some(Incident {
            id: incidents.last_id,
            key: kind.key.clone(),
            subject: occasion.subject,
            other: occasion.other.clone(),
            place: occasion.place.clone(),
            contract: occasion.contract,
            last_day,
        });
    }

    /// Raises the incident of this key about someone, in the first contract if there is one.
    #[cfg(test)]
    pub fn rig_incident(&mut self, key: &str, subject: PersonId, other: &str) -> IncidentId {
        let kind = INCIDENTS.kind(key).expect(key);
        let occasion = Occasion {
            cause: kind.cause,
            subject,
            other: other.into(),
            place: "Tarn Hollow".into(),
            contract: self.contract().map(|contract| contract.offer.id),
        };
        self.raise_incident(kind, &occasion);
        self.live.incidents.last_id
    }
}
