//! What a contract's end changes in the universe: the force's standing with each side, and who holds the world.

use jiff::civil::Date;

use super::Campaign;
use crate::contract::{Contract, ContractOutcome, MissionGoal, TERMS};
use crate::force::Power;
use crate::universe::{Conquest, FactionKey};

/// One entry in the list of what has made the force's standing with a faction.
#[derive(Clone, Debug, PartialEq)]
pub struct StandingChange {
    pub date: Date,
    pub faction: FactionKey,
    pub change: i8,
    pub cause: String,
}

/// The force's standing with one faction, with the entries that add up to it.
pub struct Standing<'a> {
    pub faction: FactionKey,
    pub name: String,
    pub total: i8,
    /// This is the part that dates from before the list was kept.
    pub brought_forward: i64,
    pub changes: Vec<&'a StandingChange>,
}

impl Campaign {
    /// Lists each faction that the force has dealt with, the best disposed first.
    pub fn standings(&self) -> Vec<Standing<'_>> {
        let mut standings = Vec::new();
        for (faction, total) in self.reputation().favours() {
            let all = self.history.standing.iter();
            let changes: Vec<_> = all.filter(|entry| entry.faction == faction).collect();
            let listed: i64 = changes.iter().map(|entry| i64::from(entry.change)).sum();
            standings.push(Standing {
                faction,
                name: self.name_of_faction(faction),
                total,
                brought_forward: i64::from(total) - listed,
                changes,
            });
        }
        standings.sort_by(|a, b| b.total.cmp(&a.total).then(a.name.cmp(&b.name)));
        standings
    }

    /// A faction that the map at hand lacks has the name that it had in the force's own dealings.
    fn name_of_faction(&self, faction: FactionKey) -> String {
        let factions = self.universe().map().factions();
        let employers = self.history.contracts.iter().map(|past| &past.employer);
        let enemies = self.history.battles.iter().map(|battle| &battle.enemy);
        match employers.chain(enemies).find(|power| power.key == faction) {
            Some(power) if factions.get(faction).is_none() => power.name.clone(),
            _ => factions.name_of(faction, self.date()),
        }
    }

    /// A state holds it against a force that has fought it, the more so if the force has won.
    pub(super) fn record_standing(&mut self, contract: &Contract, outcome: ContractOutcome) {
        let offer = &contract.offer;
        let title = offer.title();
        self.live.reputation.record(outcome);
        let cause = format!("{title}, for them: {outcome}");
        self.change_standing(offer.employer.key, TERMS.favour.of(outcome), cause);
        if contract.fought > 0 && self.is_state(&offer.enemy) {
            let cause = format!("{title}, against them: {outcome}");
            self.change_standing(offer.enemy.key, TERMS.favour_with_enemy.of(outcome), cause);
        }
    }

    /// Grudges fade by a point a year.
    pub(super) fn forgive_for_a_year(&mut self) {
        let favours: Vec<_> = self.reputation().favours().collect();
        for (faction, favour) in favours {
            if favour < 0 {
                self.change_standing(faction, 1, "A year has passed".into());
            }
        }
    }

    fn change_standing(&mut self, faction: FactionKey, change: i8, cause: String) {
        let change = self.live.reputation.add_favour(faction, change);
        self.history.standing.push(StandingChange {
            date: self.date(),
            faction,
            change,
            cause,
        });
    }

    /// An assault that succeeds wins the world. A defence keeps it or loses it. No capital changes hands.
    pub(super) fn settle_ownership(&mut self, contract: &Contract, outcome: ContractOutcome) {
        let offer = &contract.offer;
        let today = self.date();
        let map = self.universe().map();
        let Some(system) = map.system(&offer.world.id) else {
            return;
        };
        let held_at_signing = self.conquests().owners(system, contract.signed);
        let is_defence = matches!(
            offer.goal(),
            Some(MissionGoal::HoldSectors(_) | MissionGoal::BreakThrough(_))
        );
        let is_assault = matches!(offer.goal(), Some(MissionGoal::TakeSectors(_)));
        let winner = match outcome {
            ContractOutcome::Success if is_assault && held_at_signing.contains(&offer.enemy.key) => &offer.employer,
            ContractOutcome::Success if is_defence && held_at_signing.contains(&offer.employer.key) => &offer.employer,
            ContractOutcome::Failure | ContractOutcome::Breach if is_defence => &offer.enemy,
            _ => return,
        };
        let owners = self.owners(system);
        let is_capital = owners.iter().any(|&owner| map.is_capital(system, owner, today));
        let was_fought_for = contract.fought + contract.declined > 0 && self.is_state(&offer.enemy);
        let is_open_to_change = is_assault || !owners.contains(&winner.key);
        if is_capital || !was_fought_for || !is_open_to_change || owners == [winner.key] {
            return;
        }
        let conquest = Conquest {
            date: today,
            holder: winner.key,
        };
        let id = system.id.clone();
        self.live.setting.conquests.record(id, conquest);
        self.note(format!("{} is now held by: {}.", offer.world, winner.name));
    }

    fn is_state(&self, power: &Power) -> bool {
        let map = self.universe().map();
        power.key != FactionKey::rebels() && map.factions().is_state(power.key_on(map))
    }
}
