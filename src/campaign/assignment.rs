//! Which formation serves which contract, and in what role.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Campaign;
use crate::contract::{CombatRole, Contract, Fulfilment, OfferId};
use crate::force::{Aptitude, Character, Formation, FormationId, Points, Speed};
use crate::roster::{Machine, Weariness};
use crate::unit::BattleValue;

/// A formation's place in a contract. A formation that has no post is in reserve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Post {
    pub contract: OfferId,
    pub role: CombatRole,
}

impl Post {
    /// The usual post is in the role that the contract's mission asks for.
    pub fn usual(contract: &Contract) -> Self {
        Self {
            contract: contract.offer.id,
            role: contract.offer.mission.role,
        }
    }
}

impl Character {
    pub fn best_role(self) -> CombatRole {
        match self.aptitude {
            Aptitude::Recon | Aptitude::Strike => CombatRole::Scout,
            Aptitude::Line | Aptitude::Assault | Aptitude::AirSupport => CombatRole::Fight,
            Aptitude::FireSupport | Aptitude::Garrison => CombatRole::Defend,
        }
    }

    /// Scouts and raiders must get away from what they find. Any other work is mostly a matter of strength.
    fn fit_for(self, role: CombatRole) -> Fit {
        match (role, self.aptitude) {
            (_, Aptitude::AirSupport) => Fit::Poor,
            (CombatRole::Scout, Aptitude::Recon | Aptitude::Strike) => Fit::Good,
            (CombatRole::Scout, _) if self.speed() == Speed::Slow => Fit::Poor,
            (CombatRole::Fight, Aptitude::Recon | Aptitude::Garrison) => Fit::Poor,
            (CombatRole::Defend, Aptitude::Recon) => Fit::Poor,
            _ => Fit::Fair,
        }
    }
}

/// How well a formation's character suits a role.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Poor,
    Fair,
    Good,
}

impl Campaign {
    pub fn post_of(&self, formation: FormationId) -> Option<Post> {
        self.contracts().iter().find_map(|contract| {
            Some(Post {
                contract: contract.offer.id,
                role: *contract.assigned.get(&formation)?,
            })
        })
    }

    pub fn fulfilment(&self, contract: &Contract) -> Fulfilment {
        contract.fulfilment(self.force(), self.date())
    }

    /// The reserve that is fittest to take this formation's post, if any is fitter than it is and not spent.
    pub fn relief_for(&self, tired: FormationId) -> Option<FormationId> {
        let contract = self.contract_by_id(self.post_of(tired)?.contract).ok()?;
        let fittest = self.fittest_reserve(contract)?;
        self.is_fitter(contract, fittest, tired).then_some(fittest)
    }

    pub fn fittest_reserve(&self, contract: &Contract) -> Option<FormationId> {
        let (id, _) = self
            .toe()
            .combat_formations()
            .filter(|&(id, formation)| self.post_of(id).is_none() && self.spent_until(formation).is_none())
            .max_by_key(|&(id, formation)| (self.fitness(contract, formation), Reverse(id)))?;
        Some(id)
    }

    pub fn is_fitter(&self, contract: &Contract, one: FormationId, other: FormationId) -> bool {
        let fitness = |id| Some(self.fitness(contract, self.toe().get(id)?));
        fitness(one) > fitness(other)
    }

    fn fitness(&self, contract: &Contract, formation: &Formation) -> (Points, usize) {
        (
            contract.ready_points(self.force(), formation),
            self.undamaged_units(formation) + self.rested_units(formation),
        )
    }

    /// Lists those of a formation's own units that are fit to fight, wherever today's battle may be.
    fn ready_units<'a>(&'a self, formation: &'a Formation) -> impl Iterator<Item = &'a Machine> {
        let machines = self.force().members(formation).map(|(_, machine)| machine);
        machines.filter(|machine| machine.design.kind().fights() && self.roster().readiness(machine).is_ok())
    }

    pub fn ready_value(&self, formation: &Formation) -> BattleValue {
        self.roster().total_value(self.ready_units(formation))
    }

    /// Counts a formation's ready units that have no damage.
    pub fn undamaged_units(&self, formation: &Formation) -> usize {
        self.ready_units(formation)
            .filter(|machine| machine.is_undamaged())
            .count()
    }

    /// Counts a formation's ready units whose crews are not tired.
    pub fn rested_units(&self, formation: &Formation) -> usize {
        self.ready_units(formation)
            .filter_map(|machine| self.roster().crew_of(machine))
            .filter(|crew| crew.weariness() == Weariness::Fresh)
            .count()
    }

    /// Chooses formations from the reserve until every contract's requirement would be met.
    pub(super) fn formations_to_assign(&self) -> BTreeMap<FormationId, Post> {
        let mut posts = BTreeMap::new();
        for contract in self.contracts() {
            let fulfilment = self.fulfilment(contract);
            let mut missing = fulfilment.needed.saturating_sub(fulfilment.ready + fulfilment.excused);
            if missing == Points::ZERO {
                continue;
            }
            let mut reserves: Vec<_> = self
                .toe()
                .combat_formations()
                .filter(|&(id, _)| self.post_of(id).is_none() && !posts.contains_key(&id))
                .collect();
            // Those that can fight come first, then those that make up most of what is missing, then those that come
            // nearest to a match for the enemy, then those that suit the work, then the strongest.
            reserves.sort_by_cached_key(|(_, formation)| {
                let value = self.ready_value(formation);
                let points = contract.ready_points(self.force(), formation);
                let character = Character::of(self.ready_units(formation).map(|machine| &*machine.design));
                let fit = character.map(|character| character.fit_for(contract.offer.mission.role));
                let matched = value.min(contract.quote.enemy_value);
                Reverse((value > BattleValue(0), points.min(missing), matched, fit, value))
            });
            for (id, formation) in reserves {
                if missing == Points::ZERO {
                    break;
                }
                let points = contract.ready_points(self.force(), formation);
                if points > Points::ZERO {
                    posts.insert(id, Post::usual(contract));
                    missing = missing.saturating_sub(points);
                }
            }
        }
        posts
    }

    pub(super) fn assign(&mut self, formation: FormationId, post: Option<Post>) {
        for contract in &mut self.live.contracts {
            contract.assigned.remove(&formation);
        }
        if let Some(post) = post
            && let Ok(contract) = self.contract_mut(post.contract)
        {
            contract.assigned.insert(formation, post.role);
        }
        self.station_formations();
    }

    pub(super) fn assign_enough(&mut self) {
        for (id, post) in self.formations_to_assign() {
            self.assign(id, Some(post));
        }
    }
}
