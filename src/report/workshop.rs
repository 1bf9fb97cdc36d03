//! Why a work order waits, in words.

use jiff::ToSpan;
use jiff::civil::Date;

use crate::campaign::{Campaign, long_date};
use crate::roster::{Machine, Spare, SpareKind};
use crate::workshop::{Hold, OrderKind, ScheduledOrder};

/// A longer span than this may be more than the calendar can count.
const MOST_DAYS_AHEAD: u32 = 36_500;

pub struct Delay {
    /// It reads on from "Waits for".
    pub cause: &'static str,
    pub explanation: String,
}

/// What is to be expected of one order.
pub struct Outlook {
    /// It is `None` if the order will not be done until the player sees to its delay.
    pub ready: Option<Date>,
    pub delay: Option<Delay>,
}

pub fn date_after(campaign: &Campaign, days: impl Into<u32>) -> Date {
    let days = i64::from(days.into().min(MOST_DAYS_AHEAD));
    campaign.date().saturating_add(days.days())
}

pub fn work_name(kind: OrderKind) -> &'static str {
    match kind {
        OrderKind::Repair => "Repair",
        OrderKind::Refit => "Refit",
        OrderKind::Strip => "Strip",
    }
}

impl Outlook {
    pub fn of(campaign: &Campaign, machine: &Machine, order: &ScheduledOrder) -> Self {
        let stopped = |delay| Self {
            ready: None,
            delay: Some(delay),
        };
        match (order.days, order.hold) {
            (None, Some(hold @ (Hold::Site(_) | Hold::Location(_)))) => stopped(Delay::of(campaign, machine, hold)),
            (None, _) => stopped(Delay {
                cause: "a technician",
                explanation: "No technician is fit for duty.".into(),
            }),
            (Some(_), _) if !campaign.can_pay(order.price) => stopped(Delay {
                cause: "money",
                explanation: format!(
                    "It will cost {} C-bills, and you have {}.",
                    order.price,
                    campaign.cash()
                ),
            }),
            (Some(days), hold) => Self {
                ready: Some(date_after(campaign, days)),
                delay: hold.map(|hold| Delay::of(campaign, machine, hold)),
            },
        }
    }
}

impl Delay {
    pub fn of(campaign: &Campaign, machine: &Machine, hold: Hold) -> Self {
        match hold {
            Hold::Parts { spare, days } => {
                let due = long_date(date_after(campaign, days));
                let can_fight = machine.check_fit_to_fight().is_ok();
                let meanwhile = if can_fight { "can" } else { "cannot" };
                Self {
                    cause: "parts",
                    explanation: format!("{} due on {due}. It {meanwhile} fight as it is.", awaited(spare)),
                }
            }
            Hold::Site(class) => Self {
                cause: if class.needs_factory() { "a factory" } else { "a base" },
                explanation: class.place().into(),
            },
            Hold::Location(location) => Self {
                cause: "repairs",
                explanation: format!(
                    "Nothing can be fitted in the {} until it is repaired.",
                    machine.design.blueprint().location_name(location)
                ),
            },
        }
    }
}

/// Names what a repair needs for this part. An engine or a gyro is mended, and not replaced.
pub fn needed_for(spare: Spare) -> String {
    match spare.kind {
        SpareKind::Gear(_) => spare.to_string(),
        SpareKind::Engine { .. } => "Engine parts".into(),
        SpareKind::Gyro { .. } => "Gyro parts".into(),
    }
}

fn awaited(spare: Option<Spare>) -> String {
    match spare {
        Some(spare) if spare.item().is_some() => format!("A new {spare} is"),
        Some(spare) => format!("{} are", needed_for(spare)),
        None => "The last of its parts is".into(),
    }
}
