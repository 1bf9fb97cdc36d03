//! Where the parts of a suggested refit would come from, and what it would cost.

use std::sync::Arc;

use crate::campaign::Campaign;
use crate::money::CBills;
use crate::roster::{Machine, MachineId};
use crate::unit::{Choice, Component, Design, Draft, Rarity, RulesLevel};
use crate::workshop::{RefitPlan, RefitWork, Store, Yard};

/// The staff suggests no part that takes longer than this to come.
const LONGEST_WAIT_IN_DAYS: u16 = 45;

pub enum Supplier {
    /// With no campaign, every part that is made in the draft's year is there at list price.
    Anywhere,
    Workshop(Box<WorkshopSupplier>),
}

pub struct WorkshopSupplier {
    machine: Machine,
    store: Store,
    yard: Yard,
}

impl Supplier {
    pub fn for_machine(campaign: &Campaign, id: MachineId) -> Option<Self> {
        Some(Self::Workshop(Box::new(WorkshopSupplier {
            machine: campaign.roster().machine(id)?.clone(),
            store: campaign.workshop().store().clone(),
            yard: campaign.yard(),
        })))
    }

    pub(super) fn has_soon(&self, choice: &Choice) -> bool {
        match self {
            Self::Anywhere => choice.rarity != Rarity::X,
            Self::Workshop(own) => {
                let wait = own.yard.wait_for_item(choice.item);
                own.store.count_of_item(choice.item) > 0 || wait.is_ok_and(|days| days <= LONGEST_WAIT_IN_DAYS)
            }
        }
    }

    pub(super) fn has_component_soon(&self, component: Component, draft: &Draft) -> bool {
        let history = component.history();
        let tech = draft.base().blueprint().tech;
        if history.level > RulesLevel::Standard || history.tech.is_some_and(|own| own != tech) {
            return false;
        }
        match self {
            Self::Anywhere => history.rarity(draft.year(), tech) != Rarity::X,
            Self::Workshop(own) => {
                let wait = own.yard.wait_for_component(component);
                wait.is_ok_and(|days| days <= LONGEST_WAIT_IN_DAYS)
            }
        }
    }

    /// There is no price for a refit that could not be ordered here and now.
    pub(super) fn price_of(&self, old: &Design, new: &Arc<Design>) -> Option<CBills> {
        match self {
            Self::Anywhere => Some(RefitWork::between(old, new, false).list_price()),
            Self::Workshop(own) => {
                let plan = RefitPlan::new(&own.machine, new, &own.store, &own.yard);
                let is_possible = plan.obstacles.is_empty() && plan.wait_days <= LONGEST_WAIT_IN_DAYS;
                is_possible.then(|| plan.price.total())
            }
        }
    }
}
