//! The campaign's side of the workshop: where the force is working, what a day there costs, and what it will finish.

use std::sync::Arc;

use super::{Campaign, Dealing, Refusal};
use crate::money::{Account, CBills};
use crate::roster::{MachineId, Spare};
use crate::unit::{Design, UnitKind};
use crate::universe::HiringHall;
use crate::workshop::{
    FinishedWork, Hold, OrderId, OrderKind, RefitPlan, ScheduledOrder, WorkOrder, Workshop, Worksite, Yard,
    has_machine_shop, tally,
};

impl Campaign {
    pub fn workshop(&self) -> &Workshop {
        &self.live.workshop
    }

    /// Lists the machines that could be repaired and have no order for it.
    pub fn awaiting_repair(&self) -> impl Iterator<Item = MachineId> {
        self.workshop().awaiting_repair(self.roster())
    }

    /// What the repairs that are ordered have yet to cost.
    pub fn repair_bill(&self) -> CBills {
        self.workshop().bill(self.roster())
    }

    pub fn worksite(&self) -> Worksite {
        let today = self.date();
        let here = self.here();
        let is_capital = |owner| self.universe().map().is_capital(here, owner, today);
        if self.journey().is_some() {
            Worksite::Transit
        } else if self.contract().is_some_and(|contract| !contract.offer.mission.garrison) {
            Worksite::Field
        } else if !matches!(self.hiring_hall(), HiringHall::None | HiringHall::Questionable)
            || here.world.is_industrial(today)
            || self.owners(here).into_iter().any(is_capital)
        {
            Worksite::Industrial
        } else {
            Worksite::Base
        }
    }

    pub fn yard(&self) -> Yard {
        Yard {
            is_near_clans: self.is_near_clans(),
            ..self.yard_for_orders()
        }
    }

    /// Work that is ordered does not ask where the Clans are, so each day is spared the search of the map.
    pub(super) fn yard_for_orders(&self) -> Yard {
        let mut suppliers = Vec::new();
        for faction in self.suppliers() {
            for kind in [UnitKind::Mek, UnitKind::Vehicle] {
                suppliers.push(self.library.fielded(self.fielder(faction), kind));
            }
        }
        Yard {
            site: self.worksite(),
            year: self.year(),
            side: self.faction().tech,
            has_machine_shop: has_machine_shop(self.roster()),
            is_near_clans: false,
            suppliers,
        }
    }

    /// What stands in the way of the refit is listed in the plan.
    pub fn plan_refit(&self, id: MachineId, design: &Arc<Design>) -> Result<RefitPlan, Refusal> {
        Ok(RefitPlan::new(
            self.machine(id)?,
            design,
            self.workshop().store(),
            &self.yard(),
        ))
    }

    /// Gives the days until the refit would be done if it were ordered now, which are 0 for one that is done at once.
    pub fn days_to_refit(&self, id: MachineId, plan: &RefitPlan) -> Option<u32> {
        let mut roster = self.roster().clone();
        let mut workshop = self.workshop().clone();
        let order = OrderId {
            machine: id,
            kind: OrderKind::Refit,
        };
        workshop.cancel(order, &mut roster);
        if workshop.order_refit(id, plan.clone(), &mut roster).is_some() {
            return Some(0);
        }
        let schedule = workshop.schedule(&roster, &self.yard_for_orders());
        schedule.into_iter().find(|scheduled| scheduled.id == order)?.days
    }

    pub fn work_schedule(&self) -> Vec<ScheduledOrder> {
        if self.workshop().orders().is_empty() {
            return Vec::new();
        }
        self.workshop().schedule(self.roster(), &self.yard_for_orders())
    }

    /// Lists the orders that are held up, which is much less work than the schedule.
    pub fn holds(&self) -> Vec<(OrderId, Hold)> {
        let orders = self.workshop().orders();
        if orders.is_empty() {
            return Vec::new();
        }
        let yard = self.yard_for_orders();
        let hold_of = |order: &WorkOrder| Some((order.id(), order.hold(self.roster().machine(order.machine)?, &yard)?));
        orders.iter().filter_map(hold_of).collect()
    }

    /// Gives the machine's orders in their places in the line. Repairs that are not ordered are taken to join its end.
    pub fn schedule_of(&self, id: MachineId) -> Vec<ScheduledOrder> {
        let needs_repair = self.awaiting_repair().any(|other| other == id);
        if !needs_repair && self.workshop().orders().iter().all(|order| order.machine != id) {
            return Vec::new();
        }
        let yard = self.yard_for_orders();
        let mut workshop = self.workshop().clone();
        if needs_repair {
            workshop.order_repair(id, self.roster(), &yard);
        }
        let mut schedule = workshop.schedule(self.roster(), &yard);
        schedule.retain(|order| order.id.machine == id);
        schedule
    }

    /// Whether any order could be worked on today, given a technician and money.
    pub fn has_work_in_hand(&self) -> bool {
        let workshop = self.workshop();
        !workshop.orders().is_empty() && workshop.has_work_in_hand(self.roster(), &self.yard_for_orders())
    }

    /// Lists each kind of spare that the force's machines have, with the number of them that is fitted.
    pub fn spares_in_use(&self) -> Vec<(Spare, u32)> {
        let machines = self.roster().machines().filter(|(_, machine)| !machine.is_write_off());
        let spares: Vec<_> = machines
            .flat_map(|(_, machine)| Spare::all_in(&machine.design))
            .collect();
        tally(&spares)
    }

    /// Does and pays for a day's work. Returns whether the last order has just been finished.
    pub(super) fn run_workshop(&mut self) -> bool {
        if self.workshop().is_at_rest() {
            return false;
        }
        let had_orders = !self.workshop().orders().is_empty();
        let yard = self.yard_for_orders();
        let morning = self.live.workshop.begin_day(&mut self.live.roster, &yard);
        for delivery in morning.deliveries {
            self.note(format!(
                "{} × {} has come to the store.",
                delivery.count, delivery.spare
            ));
        }
        for id in morning.reassembled {
            let name = self.design_name(id);
            self.note(format!(
                "The refit of the {name} cannot go on {}, and it has been put back together.",
                yard.site
            ));
        }
        let mut shift = self.live.workshop.begin_shift(&self.live.roster);
        // Reckoning net worth takes a pass over the roster, which a day of mere waiting is spared.
        if !self.workshop().has_work_in_hand(self.roster(), &yard) {
            return false;
        }
        self.deal(Dealing::Repairs, |campaign| {
            let cash = campaign.cash();
            let live = &mut campaign.live;
            for work in live.workshop.work(&mut live.roster, &yard, &mut shift, cash) {
                let name = work.machine;
                campaign.book(Account::Repairs, format!("Repairs to the {name}"), -work.price);
                if work.finished {
                    campaign.note(format!("The {name} is repaired."));
                }
            }
        });
        for id in self.workshop().due_orders(self.roster()) {
            self.deal(Dealing::Refits, |campaign| {
                let finished = campaign.live.workshop.finish(id, &mut campaign.live.roster);
                campaign.hand_over(finished);
            });
        }
        had_orders && self.workshop().orders().is_empty()
    }

    pub(super) fn hand_over(&mut self, work: Option<FinishedWork>) {
        match work {
            Some(FinishedWork::Refit { machine, former_name }) => {
                let name = self.design_name(machine);
                self.note(if name == former_name {
                    format!("The {name} is refitted.")
                } else {
                    format!("The {former_name} is refitted, and is now the {name}.")
                });
            }
            Some(FinishedWork::Stripping { machine, stripping }) => {
                let name = self.design_name(machine);
                self.book(Account::Machines, format!("Scrap of the {name}"), stripping.hulk_price);
                self.note(format!(
                    "The {name} is stripped, for parts worth {} C-bills.",
                    stripping.spares_value()
                ));
                self.remove_machine(machine);
            }
            None => {}
        }
    }

    /// Hands the store's spares to the repairs that wait for them, and orders what new damage calls for.
    pub(super) fn gather_parts(&mut self) {
        if !self.workshop().orders().is_empty() {
            let yard = self.yard_for_orders();
            self.live.workshop.gather_parts(&self.live.roster, &yard);
        }
    }

    /// Cancels the orders for a machine that is lost or gone. What was paid for a refit comes back.
    pub(super) fn drop_orders(&mut self, machine: MachineId) {
        for kind in OrderKind::ALL {
            let cancelled = self
                .live
                .workshop
                .cancel(OrderId { machine, kind }, &mut self.live.roster);
            if let Some(order) = cancelled {
                let note = format!("Cancelled the refit of the {}", self.design_name(machine));
                self.book(Account::Parts, note, order.refund());
            }
        }
    }

    /// The receivers cancel every order, and sell the store with all that is on its way.
    pub(super) fn sell_off_workshop(&mut self) {
        while let Some(order) = self.workshop().orders().first() {
            self.drop_orders(order.machine);
        }
        let store = std::mem::take(self.live.workshop.store_mut());
        self.book(Account::Parts, "The receivers sold the store", store.sale_value());
    }

    fn design_name(&self, id: MachineId) -> String {
        self.machine(id).map_or(String::new(), |machine| machine.design.name())
    }
}
