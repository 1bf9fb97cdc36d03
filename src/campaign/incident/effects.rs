//! Answering an incident, and what each choice then does.

use super::{Effect, Incident, IncidentChoice, IncidentId, IncidentKind};
use crate::campaign::command::Bill;
use crate::campaign::{Campaign, Deed, Refusal};
use crate::dice::Dice;
use crate::money::Account;
use crate::roster::{LIVES, Person, PersonId, Trade};
use crate::unit::{Experience, UnitKind};

impl Campaign {
    fn choice_of(
        &self,
        id: IncidentId,
        choice: usize,
    ) -> Result<(&'static IncidentKind, &'static IncidentChoice), Refusal> {
        let pending = self.pending_incident().filter(|(incident, _)| incident.id == id);
        let (_, kind) = pending.ok_or(Refusal::Gone)?;
        Ok((kind, kind.choices.get(choice).ok_or(Refusal::Gone)?))
    }

    pub(in crate::campaign) fn answer_bill(&self, id: IncidentId, choice: usize) -> Result<Bill, Refusal> {
        let (kind, choice) = self.choice_of(id, choice)?;
        Ok(Bill::expense(Account::People, &kind.title, choice.price()))
    }

    pub(in crate::campaign) fn answer(&mut self, id: IncidentId, choice: usize) -> Result<(), Refusal> {
        let (kind, choice) = self.choice_of(id, choice)?;
        let incident = self.live.incidents.pending.take().ok_or(Refusal::Gone)?;
        let name = &self.person(incident.subject)?.name;
        self.note(format!("{} ({name}): \"{}\".", kind.title, choice.label));
        let mut entry = format!("{}: \"{}\"", kind.title, choice.label);
        let mut effects: Vec<_> = choice.effects.iter().collect();
        if let Some(gamble) = &choice.gamble {
            let is_won = self.live.incidents.dice.percent(gamble.chance);
            let (sentence, results) = if is_won { &gamble.if_won } else { &gamble.if_lost };
            let sentence = incident.fill_in(sentence, self);
            entry = format!("{}: {}", kind.title, sentence.trim_end_matches('.'));
            self.note(sentence);
            effects.extend(results);
        }
        self.record_deed(incident.subject, Deed::Note(entry));
        for effect in effects {
            self.bring_about(effect, &incident, kind)?;
        }
        Ok(())
    }

    fn bring_about(&mut self, effect: &Effect, incident: &Incident, kind: &IncidentKind) -> Result<(), Refusal> {
        let id = incident.subject;
        let subject = self.live.roster.person_mut(id).ok_or(Refusal::Gone)?;
        match *effect {
            // The command's bill has paid it.
            Effect::Pay(_) => {}
            Effect::Receive(sum) => self.book(Account::People, &kind.title, sum),
            Effect::Reputation(change) => self.live.reputation.change_points(change),
            Effect::Score(change) => self
                .contract_mut(incident.contract.ok_or(Refusal::NoContract)?)?
                .add_score(change),
            Effect::FindEnemy => {
                let contract = incident.contract.ok_or(Refusal::NoContract)?;
                let news = self.change_operation(contract, |operation, theatre| operation.find_a_formation(theatre));
                self.note(
                    news.flatten()
                        .unwrap_or("All the enemy's formations were known already.".into()),
                );
            }
            Effect::Experience(points) => subject.earn(points),
            Effect::ExperienceForComrades(points) => self.change_comrades(id, |comrade| comrade.earn(points)),
            Effect::Fatigue(days) => subject.tire(days),
            Effect::FatigueForComrades(days) => self.change_comrades(id, |comrade| comrade.tire(days)),
            Effect::Rest => subject.fatigue = 0,
            Effect::RestForComrades => self.change_comrades(id, |comrade| comrade.fatigue = 0),
            Effect::Hits(hits) => {
                subject.wounds = (subject.wounds + hits).min(Person::MOST_WOUNDS);
                self.record_deed(id, Deed::Wounded(hits));
            }
            Effect::Heal => {
                subject.wounds = 0;
                subject.days_rested = 0;
            }
            Effect::Injure(injury) => {
                subject.injuries.insert(injury);
                self.record_deed(id, Deed::Note(format!("Left with {}", injury.name())));
            }
            Effect::Cure => subject.injuries.clear(),
            Effect::Leadership => subject.leadership = (subject.leadership + 1).min(Person::MOST_LEADERSHIP),
            Effect::OfferAbility => {
                let seed = self.live.incidents.dice.seed();
                if let Some(machine) = self.roster().seat_of(id) {
                    self.offer_abilities(id, &self.machine(machine)?.design.clone(), seed);
                }
            }
            Effect::NewCallsign => self.give_new_callsign(id)?,
            Effect::Award(ref name) => self.record_deed(id, Deed::Award(name.clone())),
            Effect::Bloodname => self.give_bloodname(id)?,
            Effect::GivesNotice => self.take_notice_from(id),
            Effect::Stays => subject.retires_on = None,
            Effect::FreeOther => {
                let prisoners = &mut self
                    .contract_mut(incident.contract.ok_or(Refusal::NoContract)?)?
                    .prisoners;
                if let Some(place) = prisoners.iter().rposition(|prisoner| prisoner.name == incident.other) {
                    let prisoner = prisoners.remove(place);
                    self.free_prisoner(prisoner);
                }
            }
            Effect::OtherJoins => self.take_on_veteran(Some(&incident.other)),
            Effect::VeteranJoins => self.take_on_veteran(None),
        }
        Ok(())
    }

    /// Someone who has no seat in a formation has no comrades but themselves.
    fn change_comrades(&mut self, id: PersonId, change: impl Fn(&mut Person)) {
        let comrades = match self
            .formation_of_crew(id)
            .and_then(|formation| self.toe().get(formation))
        {
            Some(formation) => {
                let members = self.force().members(formation);
                members.filter_map(|(_, machine)| machine.crew()).collect()
            }
            None => vec![id],
        };
        for comrade in comrades {
            if let Some(person) = self.live.roster.person_mut(comrade) {
                change(person);
            }
        }
    }

    fn give_new_callsign(&mut self, id: PersonId) -> Result<(), Refusal> {
        let people = self.roster().people();
        let mut taken = people.map(|(_, person)| person.profile.callsign.clone()).collect();
        let person = self.live.roster.person_mut(id).ok_or(Refusal::Gone)?;
        person.roll_callsign(&mut taken, &mut self.live.incidents.dice);
        let news = format!("{} now answers to \"{}\".", person.name, person.profile.callsign);
        self.note(news);
        Ok(())
    }

    fn give_bloodname(&mut self, id: PersonId) -> Result<(), Refusal> {
        let bloodname = self.live.incidents.dice.pick(&LIVES.bloodnames).ok_or(Refusal::Gone)?;
        let warrior = self.live.roster.person_mut(id).ok_or(Refusal::Gone)?;
        warrior.name = format!("{} {bloodname}", warrior.name);
        let news = format!("{} has won a Bloodname.", warrior.name);
        self.note(news);
        self.record_deed(id, Deed::Award(format!("Bloodname of {bloodname}")));
        Ok(())
    }

    fn take_on_veteran(&mut self, name: Option<&str>) {
        let mut dice = Dice::new(self.live.incidents.dice.seed());
        let mut veteran = self.recruit(Trade::Crew(UnitKind::Mek), Experience::Veteran, &mut dice);
        if let Some(name) = name {
            veteran.name = name.into();
        }
        let veteran = self.prepare_recruit(veteran);
        self.note(format!("{} has joined the force.", veteran.name));
        self.take_on(veteran, None);
    }
}
