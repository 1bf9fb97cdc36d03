//! What a battle does to a crew: kills, wounds, fatigue, rank, awards, capture and death.

use super::{Deed, FormerMember};
use crate::campaign::pending_battle::SeedUse;
use crate::campaign::unit_outcome::UnitOutcome;
use crate::campaign::{BattleId, BattleReport, BattleResult, Campaign, PendingBattle};
use crate::dice::Dice;
use crate::roster::{Injury, LIVES, Person, PersonId, Rank};

impl Campaign {
    pub(in crate::campaign) fn apply_crew_outcome(
        &mut self,
        battle: &PendingBattle,
        id: PersonId,
        outcome: &UnitOutcome,
    ) {
        let Some(pilot) = self.live.roster.person_mut(id) else {
            return;
        };
        let hits = outcome.wounds.saturating_sub(pilot.wounds);
        pilot.wounds = outcome.wounds;
        if outcome.has_fought() {
            self.record_in_battle(id, Deed::Fought(outcome.machine.title()));
            for nth in 0..usize::from(outcome.kills) {
                let kill = outcome.victims.get(nth).cloned().unwrap_or_default();
                self.record_in_battle(id, Deed::Kill(kill));
            }
            if hits > 0 && !outcome.killed {
                self.record_in_battle(id, Deed::Wounded(hits));
                self.roll_for_injury(battle, id, hits);
            }
            self.credit_crew(id, outcome);
            self.give_awards(id, outcome.kills, hits);
            let seed = battle.seed_for(SeedUse::Abilities).branch(id.0.into());
            if !outcome.killed && self.reward_feats(id, outcome.kills, &outcome.machine.design, seed) {
                self.record_in_battle(id, Deed::Note("Earned a special ability".into()));
            }
        }
        if outcome.killed {
            self.mourn(battle, id);
        } else if outcome.taken {
            self.lose_to_the_enemy(battle, id);
        }
    }

    /// Shaken nerves pass for those who come through a victory.
    pub(in crate::campaign) fn steady_nerves(&mut self, report: &BattleReport, crews: &[(PersonId, usize)]) {
        if report.result != BattleResult::Victory {
            return;
        }
        for &(id, _) in crews {
            if let Some(pilot) = self.live.roster.person_mut(id)
                && pilot.injuries.remove(&Injury::Nerves)
            {
                self.record_in_battle(id, Deed::Note("Found their nerve again".into()));
            }
        }
    }

    /// Names in the journal those who made kills and those who were hurt.
    pub(in crate::campaign) fn note_pilots(&mut self, report: &BattleReport) {
        let mut killers = Vec::new();
        let mut wounded = Vec::new();
        for unit in &report.units {
            match unit.kills {
                0 => {}
                1 => killers.push(unit.pilot.clone()),
                kills => killers.push(format!("{} ({kills})", unit.pilot)),
            }
            if unit.wounds > 0 && !unit.killed {
                wounded.push(unit.pilot.clone());
            }
        }
        for (heading, names) in [("Kills", killers), ("Wounded", wounded)] {
            if !names.is_empty() {
                self.note(format!("{heading} at {}: {}.", report.place, names.join(", ")));
            }
        }
    }

    /// The battle is not in the history yet, and will take the next place in it.
    pub(super) fn record_in_battle(&mut self, id: PersonId, deed: Deed) {
        self.record_entry(id, Some(BattleId(self.history.battles.len())), deed);
    }

    fn roll_for_injury(&mut self, battle: &PendingBattle, id: PersonId, hits: u8) {
        let mut dice = Dice::new(battle.seed_for(SeedUse::Injuries).branch(id.0.into()));
        if let Some(pilot) = self.live.roster.person_mut(id)
            && let Some(injury) = pilot.risk_injury(hits, &mut dice)
        {
            let news = format!("{} is left with {}.", pilot.name, injury.name());
            self.note(news);
            self.record_in_battle(id, Deed::Note(format!("Left with {}", injury.name())));
        }
    }

    fn credit_crew(&mut self, id: PersonId, outcome: &UnitOutcome) {
        let today = self.date();
        // A Clan's officers win their places in trials, and not by length of service.
        let highest = if self.keeps_clan_ways() {
            Rank::Sergeant
        } else {
            Rank::Major
        };
        let Some(pilot) = self.live.roster.person_mut(id) else {
            return;
        };
        pilot.tire(pilot.strain_of_battle(today));
        if pilot.credit_battle(outcome.kills, highest) && !outcome.killed {
            let name = pilot.name.clone();
            let rank = pilot.rank;
            self.note(format!("{name} was made {}.", self.vocabulary().rank(rank)));
            self.record_in_battle(id, Deed::Promoted(rank));
        }
    }

    fn give_awards(&mut self, id: PersonId, kills: u16, hits: u8) {
        if self.is_scratch_copy {
            return;
        }
        for (award, feat) in &LIVES.awards {
            if let Some(pilot) = self.roster().person(id)
                && feat.is_done(pilot, kills, hits)
                && !self.history.awards_of(id).any(|held| held == award)
            {
                self.note(format!("{} was awarded the {award}.", pilot.name));
                self.record_in_battle(id, Deed::Award(award.clone()));
            }
        }
    }

    fn mourn(&mut self, battle: &PendingBattle, id: PersonId) {
        let Some(pilot) = self.live.roster.remove_person(id) else {
            return;
        };
        self.note(format!("{} was killed at {}.", pilot.name, battle.place));
        self.record_in_battle(id, Deed::Note("Killed in action".into()));
        let cause = format!("Killed at {}", battle.place);
        let fallen = FormerMember::new(Some(id), pilot, self.date(), cause);
        self.history.fallen.push(fallen);
        if let Ok(contract) = self.contract_mut(battle.contract) {
            contract.accounts.people_lost = contract.accounts.people_lost.saturating_add(1);
        }
    }

    fn lose_to_the_enemy(&mut self, battle: &PendingBattle, id: PersonId) {
        let Some(mut pilot) = self.live.roster.remove_person(id) else {
            return;
        };
        self.note(format!("{} was taken prisoner at {}.", pilot.name, battle.place));
        self.record_in_battle(id, Deed::Note("Taken prisoner".into()));
        pilot.former_id = Some(id);
        if let Ok(contract) = self.contract_mut(battle.contract) {
            contract.prisoners.push(pilot);
        }
    }

    /// A prisoner comes back healed and rested, and takes up their record again.
    pub(in crate::campaign) fn free_prisoner(&mut self, mut person: Person) {
        self.note(format!("{} has been freed.", person.name));
        person.wounds = 0;
        person.fatigue = 0;
        let id = self.live.roster.take_back(person);
        self.record_deed(id, Deed::Note("Freed from the enemy".into()));
    }

    pub(in crate::campaign) fn give_up_prisoner(&mut self, person: Person, cause: String) {
        self.note(format!("{} was never given back.", person.name));
        let id = person.former_id;
        if let Some(id) = id {
            self.record_deed(id, Deed::Note("Never given back by the enemy".into()));
        }
        let fallen = FormerMember::new(id, person, self.date(), cause);
        self.history.fallen.push(fallen);
    }
}
