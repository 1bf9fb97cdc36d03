//! The workshop's part of `status`.

use serde_json::{Value, json};

use crate::campaign::Campaign;
use crate::report::count;
use crate::report::workshop::{Outlook, date_after, work_name};
use crate::workshop::Task;

pub(super) fn as_json(campaign: &Campaign) -> Value {
    let workshop = campaign.workshop();
    let mut orders = Vec::new();
    for (order, scheduled) in workshop.orders().iter().zip(campaign.work_schedule()) {
        let Some(machine) = campaign.roster().machine(order.machine) else {
            continue;
        };
        let outlook = Outlook::of(campaign, machine, &scheduled);
        let design = match &order.task {
            Task::Refit(refit) => Some(refit.design.name()),
            Task::Repair(_) | Task::Strip => None,
        };
        orders.push(json!({
            "unit": machine.design.name(),
            "unit_id": order.machine.number(),
            "work": work_name(order.kind()).to_lowercase(),
            "design": design,
            "to_pay": scheduled.price.0,
            "paid": order.refund().0,
            "ready": outlook.ready,
            "waits_for": outlook.delay.map(|delay| delay.cause.trim_start_matches("a ")),
        }));
    }
    let store = workshop.store();
    let shelves = store.shelves().iter();
    let deliveries = store.deliveries().iter();
    json!({
        "site": format!("{:?}", campaign.worksite()).to_lowercase(),
        "orders": orders,
        "store": Vec::from_iter(shelves.map(|(spare, count)| json!({ "part": spare.to_string(), "count": count }))),
        "deliveries": Vec::from_iter(deliveries.map(|delivery| json!({
            "part": delivery.spare.to_string(),
            "count": delivery.count,
            "arrives": date_after(campaign, delivery.days),
        }))),
        "worth": workshop.worth().0,
        "designs": Vec::from_iter(workshop.designs().iter().map(|design| design.name())),
    })
}

/// A workshop that has no orders and no spares has no row.
pub(super) fn as_row(campaign: &Campaign) -> Option<(&'static str, String)> {
    let workshop = campaign.workshop();
    let orders = workshop.orders().len();
    let spares = workshop.store().sale_value();
    let text = format!("{}, and spares worth {spares} C-bills", count(orders, "order"));
    (orders > 0 || spares.0 > 0).then_some(("Workshop", text))
}
