//! The Halberd HB-2 has a PPC in each arm, a medium laser in each side torso, and an SRM 6 with its bin in the right one.

mod reference;
mod refits;
mod repairs;

use std::sync::Arc;

use super::*;
use crate::roster::{Machine, Person, Spare, Trade};
use crate::unit::{Catalogue, Draft, Experience, Item, ItemId, Location, Part, System, Tech};
use crate::universe::DesignPool;

pub const HALBERD: &str = "Halberd HB-2";
const AMPLE_CASH: CBills = CBills(1_000_000_000);

pub fn design(name: &str) -> Arc<Design> {
    Arc::clone(Catalogue::built_in().named(name).unwrap())
}

pub fn item(key: &str) -> &'static Item {
    Item::named(key, Tech::InnerSphere).unwrap()
}

pub fn part<'a>(design: &'a Design, key: &str, location: Location) -> &'a Part {
    let mut parts = design.parts().iter();
    parts
        .find(|part| part.item == item(key) && part.location == location)
        .expect(key)
}

pub fn spare(design: &Design, key: &str) -> Spare {
    Spare::all_in(design)
        .find(|spare| spare.item() == Some(item(key)))
        .expect(key)
}

pub fn find(draft: &Draft, key: &str, location: Location) -> ItemId {
    let mut items = draft.items().iter();
    let found = items.find(|fitted| fitted.item() == Some(item(key)) && fitted.location() == Some(location));
    found.expect(key).id
}

pub fn swap(draft: &mut Draft, location: Location, old: &str, new: &str) {
    draft.remove(find(draft, old, location)).unwrap();
    draft.add_at(item(new), location).unwrap();
}

/// Gives the design that these edits make, as the model "X". It need not be legal.
pub fn edited(base: &Arc<Design>, year: u16, edit: impl FnOnce(&mut Draft)) -> Arc<Design> {
    let mut draft = Draft::of(base, year).unwrap();
    edit(&mut draft);
    assert!(draft.place_all());
    draft.finish("X").map_or_else(|_| draft.design(), Arc::new)
}

/// A Halberd with a large laser for the PPC in its left arm, which is a field refit of 12 hours for 100,000 C-bills.
pub fn halberd_with_a_laser() -> Arc<Design> {
    edited(&design(HALBERD), 3025, |draft| {
        swap(draft, Location::LeftArm, "PPC", "Large Laser")
    })
}

pub fn hit(machine: &mut Machine, key: &str, location: Location) {
    let slot = part(&machine.design, key, location).slots.iter().next().unwrap();
    machine.condition.hit(&machine.design, slot);
}

pub fn hit_engine(machine: &mut Machine, times: usize) {
    for slot in machine.design.system(System::Engine).iter().take(times) {
        machine.condition.hit(&machine.design, slot);
    }
}

/// An Inner Sphere force's, whose supplier stocks what a Halberd is made of.
fn yard(site: Worksite, year: u16) -> Yard {
    Yard {
        site,
        year,
        side: Tech::InnerSphere,
        has_machine_shop: false,
        is_near_clans: false,
        suppliers: vec![Arc::new(DesignPool::evenly(vec![&design(HALBERD)]))],
    }
}

/// One machine and two regular technicians, who do 960 minutes a day, in the field in 3025.
struct Bench {
    id: MachineId,
    roster: Roster,
    workshop: Workshop,
    yard: Yard,
}

impl Bench {
    fn with(name: &str, damage: impl FnOnce(&mut Machine)) -> Self {
        let mut machine = Machine::new(design(name));
        damage(&mut machine);
        let mut roster = Roster::default();
        for _ in 0..2 {
            roster.add_person(Person::new("Wrench".into(), Trade::Technician, Experience::Regular));
        }
        Self {
            id: roster.add_machine(machine),
            roster,
            workshop: Workshop::default(),
            yard: yard(Worksite::Field, 3025),
        }
    }

    fn machine(&self) -> &Machine {
        self.roster.machine(self.id).unwrap()
    }

    fn order_repair(&mut self) {
        self.workshop.order_repair(self.id, &self.roster, &self.yard);
    }

    fn plan(&self, design: &Arc<Design>) -> RefitPlan {
        RefitPlan::new(self.machine(), design, &self.workshop.store, &self.yard)
    }

    fn order_refit(&mut self, design: &Arc<Design>) {
        let plan = self.plan(design);
        assert_eq!(plan.obstacles, []);
        self.workshop.order_refit(self.id, plan, &mut self.roster);
    }

    fn pass_a_day(&mut self) -> CBills {
        self.workshop.rehearse_a_day(&mut self.roster, &self.yard, AMPLE_CASH)
    }

    /// Works until every order is done, which must be on the day that the schedule gave. Returns the days and the price.
    fn work_off(&mut self) -> (u32, CBills) {
        let schedule = self.workshop.schedule(&self.roster, &self.yard);
        let days = schedule.iter().map(|order| order.days.unwrap()).max().unwrap_or(0);
        let mut price = CBills::ZERO;
        for day in 1..=days {
            price += self.pass_a_day();
            for order in &schedule {
                assert_eq!(
                    self.workshop.order(order.id).is_none(),
                    Some(day) >= order.days,
                    "day {day}"
                );
            }
            assert_eq!(self.workshop.audit(&self.roster), Ok(()));
        }
        (days, price)
    }
}
