//! The force's commander, each formation's leader, and what their leadership is worth.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Deed;
use crate::campaign::refusal::require;
use crate::campaign::{Campaign, PendingBattle, Refusal};
use crate::force::{FormationId, Toe};
use crate::roster::{LIVES, Person, PersonId, Rank, Trade};

impl Campaign {
    pub fn commander(&self) -> Option<PersonId> {
        self.leader_of(Toe::ROOT)
    }

    /// This is the one who was appointed, while they can lead it, and otherwise the senior of its crews.
    pub fn leader_of(&self, formation: FormationId) -> Option<PersonId> {
        self.appointed_leader(formation).or_else(|| {
            let seniority = |&(id, crew): &(PersonId, &Person)| {
                (crew.rank, crew.leadership, crew.skills.value_percent(), Reverse(id))
            };
            let (senior, _) = self.crews_within(formation).max_by_key(seniority)?;
            Some(senior)
        })
    }

    pub fn appointed_leader(&self, formation: FormationId) -> Option<PersonId> {
        let &id = self.live.appointments.get(&formation)?;
        self.can_lead(formation, id).then_some(id)
    }

    /// Lists the crews of a formation and of all beneath it.
    pub fn crews_within(&self, top: FormationId) -> impl Iterator<Item = (PersonId, &Person)> {
        let members = self.toe().walk(top).flat_map(|(_, formation, _)| formation.members());
        members.filter_map(|&machine| {
            let id = self.roster().machine(machine)?.crew()?;
            Some((id, self.roster().person(id)?))
        })
    }

    /// The formation in which they have their seat.
    pub fn formation_of_crew(&self, id: PersonId) -> Option<FormationId> {
        self.toe().formation_of(self.roster().seat_of(id)?)
    }

    /// Gives the round in which each formation's units come on, if they are late for today's battle. Finding the
    /// commander takes a pass over every crew, and so is done once.
    pub fn arrival_rounds(&self, battle: &PendingBattle) -> impl Fn(FormationId) -> u8 {
        let from_commander = self.leadership_in(Toe::ROOT) / LIVES.commander_levels_for_a_round;
        let earliest = LIVES.earliest_reserve_round.min(battle.reserve_round);
        move |formation| {
            let rounds_saved = self.leadership_in(formation) + from_commander;
            battle.reserve_round.saturating_sub(rounds_saved).max(earliest)
        }
    }

    /// Lists the leaders of the formations that are deployed, and of all above those.
    pub(in crate::campaign) fn leaders_in_battle(&self) -> BTreeSet<PersonId> {
        self.leaders_over(self.deployed_formations().map(|(id, _)| id))
    }

    pub(in crate::campaign) fn leaders_over(&self, led: impl IntoIterator<Item = FormationId>) -> BTreeSet<PersonId> {
        let mut formations = BTreeSet::new();
        for id in led {
            formations.extend(std::iter::successors(Some(id), |&id| self.toe().parent_of(id)));
        }
        formations.into_iter().filter_map(|id| self.leader_of(id)).collect()
    }

    /// A leader who is in hospital is of no help.
    fn leadership_in(&self, formation: FormationId) -> u8 {
        let leader = self.leader_of(formation).and_then(|id| self.roster().person(id));
        leader
            .filter(|leader| leader.is_fit())
            .map_or(0, |leader| leader.leadership)
    }

    pub(in crate::campaign) fn check_appointment(
        &self,
        formation: FormationId,
        id: Option<PersonId>,
    ) -> Result<(), Refusal> {
        let name = &self.formation(formation)?.name;
        let Some(id) = id else { return Ok(()) };
        let person = self.person(id)?;
        require(self.can_lead(formation, id), || Refusal::CannotLead {
            person: person.name.clone(),
            formation: name.clone(),
        })
    }

    /// The commander may be anyone who has a duty. Any other leader has a seat in the formation.
    fn can_lead(&self, formation: FormationId, id: PersonId) -> bool {
        if formation == Toe::ROOT {
            let person = self.roster().person(id);
            person.is_some_and(|person| !matches!(person.trade, Trade::Inactive(_)))
        } else {
            self.crews_within(formation).any(|(crew, _)| crew == id)
        }
    }

    pub(in crate::campaign) fn change_rank(&mut self, id: PersonId, rank: Rank) {
        let title = self.vocabulary().rank(rank);
        let Some(person) = self.live.roster.person_mut(id) else {
            return;
        };
        let (verb, deed) = if rank > person.rank {
            ("made", Deed::Promoted(rank))
        } else {
            ("reduced to", Deed::Demoted(rank))
        };
        person.rank = rank;
        let news = format!("{} was {verb} {title}.", person.name);
        self.note(news);
        self.record_deed(id, deed);
    }

    pub(super) fn hold_trials_of_position(&mut self) {
        let results = self.results_of_trials();
        if !results.is_empty() {
            self.note("The year's Trials of Position were fought.".into());
        }
        for (id, rank) in results {
            self.change_rank(id, rank);
        }
    }

    /// Gives the ranks that change when the best warrior of each formation takes its highest rank, and the best of
    /// those the highest of all. A formation that has no officer gains one.
    pub(super) fn results_of_trials(&self) -> Vec<(PersonId, Rank)> {
        let mut leaders = Vec::new();
        let mut results = Vec::new();
        for (_, formation) in self.toe().combat_formations() {
            let seats = self
                .force()
                .members(formation)
                .filter_map(|(_, machine)| machine.crew());
            let mut warriors: Vec<_> = seats.filter_map(|id| Some((id, self.person(id).ok()?.rank))).collect();
            self.give_the_best_the_highest_rank(&mut warriors);
            if let Some((&(best, rank), others)) = warriors.split_first() {
                leaders.push((best, rank.max(Rank::Lieutenant)));
                results.extend(others);
            }
        }
        self.give_the_best_the_highest_rank(&mut leaders);
        results.extend(leaders);
        results.retain(|&(id, rank)| self.person(id).is_ok_and(|warrior| warrior.rank != rank));
        results
    }

    /// Puts the best warrior first, and deals the officers' ranks among them again in order of skill.
    fn give_the_best_the_highest_rank(&self, warriors: &mut [(PersonId, Rank)]) {
        let skill = |id| self.person(id).map_or(0, |warrior| warrior.skills.value_percent());
        warriors.sort_by_key(|&(id, rank)| Reverse((skill(id), rank)));
        for place in 0..warriors.len() {
            let senior = (place..warriors.len()).min_by_key(|&other| Reverse(warriors[other].1));
            if let Some(senior) = senior.filter(|&senior| warriors[senior].1 >= Rank::Lieutenant) {
                let rank = warriors[senior].1;
                warriors[senior].1 = warriors[place].1;
                warriors[place].1 = rank;
            }
        }
    }
}
