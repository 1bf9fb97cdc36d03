//! Rebuilding a machine to another design: the plan, with its price and all that stands in its way, and the order.

mod carry_over;
mod class;
mod frame;
mod gear;
mod work;

use std::sync::Arc;

pub use class::RefitClass;
pub use work::RefitWork;

use super::day::Shift;
use super::figures::FIGURES;
use super::{
    FinishedWork, OrderId, OrderKind, PlannedPart, RefitOrder, Source, Store, Task, Unobtainable, WorkOrder, Workshop,
    Worksite, Yard,
};
use crate::money::{CBills, Itemised};
use crate::roster::{Availability, Machine, MachineId, Roster, Spare};
use crate::unit::{Authorship, Design, Frame};

/// A refit as it would be if it were ordered today.
#[derive(Clone, Debug)]
pub struct RefitPlan {
    pub design: Arc<Design>,
    pub work: RefitWork,
    /// What comes from the store is free.
    pub price: Itemised,
    pub parts: Vec<PlannedPart>,
    /// The days until the last of what must be bought has come.
    pub wait_days: u16,
    /// It can be ordered only if there are none.
    pub obstacles: Vec<Obstacle>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Obstacle {
    #[error("The {0} is beyond repair, and can only be stripped or sold.")]
    WriteOff(String),
    #[error("The {0} is not in service.")]
    NotInService(String),
    #[error("The {machine} weighs {tons} tons and the {design} {design_tons}, and no refit changes that.")]
    OtherWeight {
        machine: String,
        tons: u16,
        design: String,
        design_tons: u16,
    },
    #[error("The {design} is not built on the chassis of the {machine}.")]
    OtherChassis { machine: String, design: String },
    #[error("The {0} is built like that already.")]
    NoChange(String),
    #[error("Only a Mek or a vehicle can be refitted.")]
    OtherKind,
    #[error("The design is not legal. {0}")]
    Illegal(String),
    #[error("Nothing can be fitted in the {0} until it is repaired.")]
    LostLocation(&'static str),
    #[error("The force is {site}. {}", class.place())]
    Site { class: RefitClass, site: Worksite },
    #[error(transparent)]
    Unobtainable(#[from] Unobtainable),
}

impl RefitPlan {
    pub fn new(machine: &Machine, design: &Arc<Design>, store: &Store, yard: &Yard) -> Self {
        let blueprint = design.blueprint();
        let is_published = matches!(blueprint.authorship, Authorship::BuiltIn | Authorship::Published);
        let mut plan = Self {
            design: Arc::clone(design),
            work: RefitWork::between(&machine.design, design, is_published && blueprint.year <= yard.year),
            price: Itemised::default(),
            parts: Vec::new(),
            wait_days: 0,
            obstacles: Vec::new(),
        };
        plan.obstacles.extend(check_machine(machine).err());
        plan.obstacles.extend(plan.check_design(&machine.design).err());
        if let Some(location) = plan.work.lost_location(machine) {
            let name = machine.design.blueprint().location_name(location);
            plan.obstacles.push(Obstacle::LostLocation(name));
        }
        plan.find_parts(store, yard);
        let class = plan.work.class;
        if !class.can_be_done_in(yard) {
            plan.obstacles.push(Obstacle::Site { class, site: yard.site });
        }
        plan
    }

    fn check_design(&self, old: &Design) -> Result<(), Obstacle> {
        check_same_chassis(old, &self.design)?;
        if self.work.changes.is_empty() {
            return Err(Obstacle::NoChange(old.name()));
        }
        // Any machine may have its ammunition changed, even one that was never legal.
        let [from, to] = [old, &self.design].map(Design::blueprint);
        if self.work.class == RefitClass::Reload && (&from.frame, from.walk, from.jump) == (&to.frame, to.walk, to.jump)
        {
            return Ok(());
        }
        match self.design.budget().ok_or(Obstacle::OtherKind)?.faults.first() {
            Some(fault) => Err(Obstacle::Illegal(fault.to_string())),
            None => Ok(()),
        }
    }

    /// Takes what it can from the store, and prices the rest.
    fn find_parts(&mut self, store: &Store, yard: &Yard) {
        let mut waits = Vec::new();
        for (spare, count) in tally(&self.work.spares) {
            let own = store.count(spare).min(count);
            let source = Source::Store;
            self.parts.extend((0..own).map(|_| PlannedPart { spare, source }));
            let bought = count - own;
            let working = match (own, bought) {
                (0, 1) => String::new(),
                (0, _) => format!("{bought} × {}", spare.price),
                (_, 0) => format!("{own} in store"),
                _ => format!("{own} of {count} in store"),
            };
            self.price.add(spare.to_string(), working, spare.price.times(bought));
            if bought > 0 {
                let wait = yard.wait_for(spare);
                let days = wait.clone().unwrap_or(0);
                let source = Source::Dealer { days };
                self.parts.extend((0..bought).map(|_| PlannedPart { spare, source }));
                waits.push(wait);
            }
        }
        for material in &self.work.materials {
            self.price.add_if_any(&material.name, "", material.price);
            waits.extend(material.goods.map(|goods| yard.wait_for_goods(goods)));
        }
        if self.work.has_kit {
            let percent = FIGURES.kit_price_percent;
            let surcharge = self.price.total().percent(percent);
            self.price.add_if_any("Refit kit", format!("{percent}%"), surcharge);
        }
        for wait in waits {
            match wait.map_err(Obstacle::from) {
                Ok(days) => self.wait_days = self.wait_days.max(days),
                Err(obstacle) if self.obstacles.contains(&obstacle) => {}
                Err(obstacle) => self.obstacles.push(obstacle),
            }
        }
    }
}

/// Counts each kind, in the order in which they first come.
pub fn tally(spares: &[Spare]) -> Vec<(Spare, u32)> {
    let mut store = Store::default();
    for &spare in spares {
        store.add(spare, 1);
    }
    store.shelves
}

fn check_machine(machine: &Machine) -> Result<(), Obstacle> {
    if machine.is_write_off() {
        Err(Obstacle::WriteOff(machine.design.name()))
    } else if machine.availability != Availability::InService {
        Err(Obstacle::NotInService(machine.design.name()))
    } else {
        Ok(())
    }
}

/// A refit keeps a machine's weight, its make and its way of getting about.
pub fn check_same_chassis(old: &Design, new: &Design) -> Result<(), Obstacle> {
    let [from, to] = [old, new].map(Design::blueprint);
    let is_same_frame = match (&from.frame, &to.frame) {
        (Frame::Mek(a), Frame::Mek(b)) => {
            (a.legs, a.omni, a.conversion, a.full_head_ejection) == (b.legs, b.omni, b.conversion, b.full_head_ejection)
        }
        (Frame::Vehicle(a), Frame::Vehicle(b)) => (a.motive, a.omni, a.superheavy) == (b.motive, b.omni, b.superheavy),
        (a, b) => a == b,
    };
    if from.tons != to.tons {
        Err(Obstacle::OtherWeight {
            machine: old.name(),
            tons: from.tons.whole(),
            design: new.name(),
            design_tons: to.tons.whole(),
        })
    } else if !is_same_frame || from.chassis != to.chassis || from.tech != to.tech {
        Err(Obstacle::OtherChassis {
            machine: old.name(),
            design: new.name(),
        })
    } else {
        Ok(())
    }
}

impl Workshop {
    /// Orders a refit that has no obstacles and has been paid for. Pods and ammunition go to the head of the line, and
    /// are changed at once if their parts are at hand and the technicians have the minutes today.
    pub fn order_refit(&mut self, machine: MachineId, plan: RefitPlan, roster: &mut Roster) -> Option<FinishedWork> {
        let own_parts = plan.parts.iter().filter(|part| part.source == Source::Store);
        let mut from_store: Vec<_> = own_parts.map(|part| part.spare).collect();
        from_store.retain(|&spare| self.store.take(spare, 1));
        let refit = RefitOrder {
            design: plan.design,
            has_kit: plan.work.has_kit,
            paid: plan.price.total().max(CBills::ZERO),
            from_store,
            days_to_wait: plan.wait_days,
        };
        let is_quick = plan.work.class.is_quick();
        let place = if is_quick { 0 } else { self.orders.len() };
        self.orders.insert(place, WorkOrder::new(machine, Task::Refit(refit)));

        let minutes_today = Shift::of(roster).less(self.minutes_advanced).minutes;
        if !is_quick || plan.wait_days > 0 || plan.work.minutes > minutes_today {
            return None;
        }
        self.minutes_advanced += plan.work.minutes;
        let kind = OrderKind::Refit;
        self.finish(OrderId { machine, kind }, roster)
    }
}
