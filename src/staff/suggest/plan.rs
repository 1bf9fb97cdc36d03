//! A plan for today's battle: who goes, and with what orders.

use std::collections::BTreeSet;
use std::mem::discriminant;

use crate::battle::{BattleRole, KeptRange, Priority, Stance, StandingOrders, StartPlace};
use crate::campaign::{BattleCommand, Campaign, Command, GivenOrders};
use crate::force::FormationId;

#[derive(Clone, Debug, PartialEq)]
pub struct DeploymentPlan {
    pub formations: BTreeSet<FormationId>,
    pub stance: Stance,
    /// They are given one after another, on top of the usual orders.
    pub orders: Vec<PlannedOrder>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlannedOrder {
    pub change: OrderChange,
    /// With `None`, it is for every formation of the plan.
    pub only_for: Option<FormationId>,
}

/// One way in which orders can differ from the usual.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OrderChange {
    Role(BattleRole),
    Start(StartPlace),
    Priority(Priority),
    Range(KeptRange),
    TakeSalvage,
    /// Troops start on foot, although there is a carrier for them.
    Walk,
}

impl OrderChange {
    fn apply_to(self, orders: &mut StandingOrders) {
        match self {
            Self::Role(role) => orders.role = role,
            Self::Start(start) => orders.start = start,
            Self::Priority(priority) => orders.priority = priority,
            Self::Range(range) => orders.range = range,
            Self::TakeSalvage => orders.takes_salvage = true,
            Self::Walk => orders.rides = false,
        }
    }
}

impl DeploymentPlan {
    pub(super) fn with_usual_orders(formations: BTreeSet<FormationId>, stance: Stance) -> Self {
        Self {
            formations,
            stance,
            orders: Vec::new(),
        }
    }

    pub(super) fn with(&self, order: PlannedOrder) -> Self {
        let mut plan = self.clone();
        plan.orders.push(order);
        plan
    }

    /// Whether this order would take the place of one that the plan has.
    pub(super) fn is_contradicted_by(&self, order: PlannedOrder) -> bool {
        self.orders.iter().any(|given| {
            let is_of_a_kind = discriminant(&given.change) == discriminant(&order.change);
            let reaches_all_of_them = order.only_for.is_none() || order.only_for == given.only_for;
            is_of_a_kind && reaches_all_of_them
        })
    }

    /// Gives the commands that bring the deployment to this. Withdrawal, ejection, the priority target and the orders
    /// of single units stay as the player gave them.
    pub fn commands(&self, campaign: &Campaign) -> Vec<Command> {
        let deployed: BTreeSet<_> = campaign.deployed_formations().map(|(id, _)| id).collect();
        let mut commands = Vec::new();
        for &id in deployed.difference(&self.formations) {
            commands.push(BattleCommand::Deploy(id, false));
        }
        for &id in self.formations.difference(&deployed) {
            commands.push(BattleCommand::Deploy(id, true));
        }
        for &id in &self.formations {
            let given = campaign.orders(id);
            let planned = self.orders_for(id, given.standing);
            if planned.standing != given.standing || given.guarded().is_some() {
                commands.push(BattleCommand::SetOrders(id, planned));
            }
        }
        commands.into_iter().map(Command::Battle).collect()
    }

    fn orders_for(&self, formation: FormationId, given: StandingOrders) -> GivenOrders {
        let mut orders = StandingOrders {
            stance: self.stance,
            withdrawal: given.withdrawal,
            eject: given.eject,
            ..StandingOrders::default()
        };
        for order in &self.orders {
            if order.only_for.is_none_or(|id| id == formation) {
                order.change.apply_to(&mut orders);
            }
        }
        orders.into()
    }
}
