//! Which formation serves which contract, and in what role.

use std::cmp::Reverse;

use super::Campaign;
use crate::contract::{Contract, Fulfilment, OfferId, Role};
use crate::force::{FormationId, Points};

/// A formation with none is in reserve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Post {
    pub contract: OfferId,
    pub role: Role,
}

impl Post {
    /// In the role that its mission asks for.
    pub fn usual(contract: &Contract) -> Self {
        Self {
            contract: contract.offer.id,
            role: contract.offer.mission.role,
        }
    }
}

impl Campaign {
    pub fn post_of(&self, formation: FormationId) -> Option<Post> {
        let post = |it: &Contract| {
            it.assigned.get(&formation).map(|&role| Post {
                contract: it.offer.id,
                role,
            })
        };
        self.contracts().iter().find_map(post)
    }

    pub fn fulfilment(&self, contract: &Contract) -> Fulfilment {
        contract.fulfilment(self.force(), self.date())
    }

    /// The reserve that is fittest to take this formation's post, if any is fitter than it is and not spent.
    pub fn relief_for(&self, tired: FormationId) -> Option<FormationId> {
        let contract = self.contract_by(self.post_of(tired)?.contract).ok()?;
        let fitness = |id| {
            let formation = self.toe().get(id)?;
            let whole = self
                .fighting_units(formation)
                .filter(|(_, machine)| machine.is_whole())
                .count();
            Some((contract.ready_points(self.force(), formation), whole))
        };
        let reserves = self
            .toe()
            .forces()
            .filter(|&(id, it)| self.post_of(id).is_none() && self.spent_until(it).is_none());
        let reserves = reserves.map(|(id, _)| id);
        reserves
            .max_by_key(|&id| (fitness(id), Reverse(id)))
            .filter(|&id| fitness(id) > fitness(tired))
    }

    /// Chooses formations from the reserve until every requirement would be met.
    pub(super) fn formations_to_assign(&self) -> Vec<(FormationId, Post)> {
        let mut posts = Vec::new();
        for contract in self.contracts() {
            let fulfilment = self.fulfilment(contract);
            let mut missing = fulfilment.needed.less(fulfilment.ready + fulfilment.excused);
            if missing == Points::ZERO {
                continue;
            }
            let is_free = |id| self.post_of(id).is_none() && posts.iter().all(|&(taken, _)| taken != id);
            let free = self.toe().forces().filter(|&(id, _)| is_free(id));
            let mut free: Vec<_> = free
                .map(|(id, it)| (id, contract.ready_points(self.force(), it), self.fighting_value(it)))
                .collect();
            free.sort_by_key(|&(_, points, value)| (value.0 == 0, Reverse(points), Reverse(value)));
            for (id, points, _) in free.into_iter().filter(|&(_, points, _)| points > Points::ZERO) {
                if missing > Points::ZERO {
                    posts.push((id, Post::usual(contract)));
                    missing = missing.less(points);
                }
            }
        }
        posts
    }

    pub(super) fn assign(&mut self, formation: FormationId, post: Option<Post>) {
        for contract in &mut self.live.contracts {
            match post.filter(|post| post.contract == contract.offer.id) {
                Some(post) => contract.assigned.insert(formation, post.role),
                None => contract.assigned.remove(&formation),
            };
        }
    }

    pub(super) fn assign_enough(&mut self) {
        self.formations_to_assign()
            .into_iter()
            .for_each(|(id, post)| self.assign(id, Some(post)));
    }
}
