//! One order: why it waits, its place in the line, and what it is made of.

use eframe::egui::{Button, Ui};

use super::orders::WorkRow;
use crate::campaign::{Campaign, Command, WorkshopCommand};
use crate::money::CBills;
use crate::report::count;
use crate::report::sheet::SheetUnit;
use crate::report::workshop::{date_after, needed_for};
use crate::roster::Machine;
use crate::ui::memo::remembered;
use crate::ui::shared::machine::machine_actions_ui;
use crate::ui::shared::page::Page;
use crate::ui::shared::record_sheet;
use crate::ui::widgets::{fact, muted, section, short_date, warning};
use crate::workshop::{OrderId, PlannedPart, RefitOrder, Source, Stripping, Task, tally};

pub(super) fn ui(ui: &mut Ui, page: &mut Page, row: &WorkRow) {
    let campaign = page.campaign;
    let id = row.id;
    let Some(machine) = campaign.roster().machine(id.machine) else {
        return;
    };
    ui.heading(machine.design.name());
    machine_actions_ui(ui, page, id.machine);
    if let Some(delay) = row.outlook.as_ref().and_then(|outlook| outlook.delay.as_ref()) {
        warning(ui, &delay.explanation);
    }
    place_ui(ui, page, id);
    let mut sheet_design = &machine.design;
    match campaign.workshop().order(id).map(|order| &order.task) {
        Some(Task::Refit(refit)) => {
            refit_ui(ui, id, machine, refit);
            sheet_design = &refit.design;
        }
        Some(Task::Repair(parts)) => {
            parts_ui(ui, campaign, parts);
            jobs_ui(ui, machine);
            let saving = machine.repair_price() - row.price;
            if saving > CBills::ZERO {
                fact(ui, "Less the store's parts", "", (-saving).to_string());
            }
        }
        None if !machine.is_write_off() => jobs_ui(ui, machine),
        Some(Task::Strip) | None => stripping_ui(ui, id, machine),
    }
    section(ui, "Record sheet");
    if *sheet_design == machine.design {
        record_sheet::linked_ui(ui, page.actions, &SheetUnit::of_machine(campaign.roster(), machine));
    } else {
        record_sheet::linked_ui(ui, page.actions, &SheetUnit::of_design(sheet_design.clone()));
    }
}

fn place_ui(ui: &mut Ui, page: &mut Page, id: OrderId) {
    let orders = page.campaign.workshop().orders();
    let Some(place) = orders.iter().position(|order| order.id() == id) else {
        return;
    };
    if orders.len() < 2 {
        return;
    }
    let id_at = |place: usize| orders.get(place).map(|order| order.id());
    let is_first = (place == 0).then_some("It is first in line already.");
    let is_last = (place + 1 == orders.len()).then_some("It is last in line already.");
    let moves = [
        ("First", id_at(0), is_first),
        ("Earlier", id_at(place.saturating_sub(1)), is_first),
        ("Later", id_at(place + 2), is_last),
        ("Last", None, is_last),
    ];
    section(ui, &format!("Number {} of {} in line", place + 1, orders.len()));
    ui.horizontal_wrapped(|ui| {
        for (label, before, refusal) in moves {
            let button = ui.add_enabled(refusal.is_none(), Button::new(label));
            if button.on_disabled_hover_text(refusal.unwrap_or_default()).clicked() {
                page.act(Command::from(WorkshopCommand::Move(id, before)));
            }
        }
    });
}

fn parts_ui(ui: &mut Ui, campaign: &Campaign, parts: &[PlannedPart]) {
    if !parts.is_empty() {
        section(ui, "Parts");
    }
    for part in parts {
        let source = match part.source {
            Source::Store => "From the store".into(),
            Source::Dealer { days: 0 } => "At hand".into(),
            Source::Dealer { days } => format!("Due {}", short_date(date_after(campaign, days))),
        };
        fact(ui, needed_for(part.spare), "", source);
    }
}

fn jobs_ui(ui: &mut Ui, machine: &Machine) {
    section(ui, "Jobs, in C-bills");
    for job in machine.jobs() {
        fact(ui, job.label, "", job.price.to_string()).on_hover_text(count(job.minutes, "minute"));
    }
}

fn refit_ui(ui: &mut Ui, id: OrderId, machine: &Machine, refit: &RefitOrder) {
    let work = remembered(ui, &id, || refit.work_on(machine));
    section(ui, &format!("Refit to the {}", refit.design.name()));
    let kit = if work.has_kit { "with a kit" } else { "" };
    fact(
        ui,
        work.class.to_string(),
        kit,
        count(work.minutes.div_ceil(60), "hour"),
    )
    .on_hover_text(work.class.place());
    fact(ui, "Parts at list price", "", work.list_price().to_string());
    fact(ui, "Paid", "", refit.paid.to_string());
    section(ui, "Changes");
    for change in &work.changes {
        let hint = format!("{}, {}", change.class, count(change.minutes, "minute"));
        ui.label(&change.label).on_hover_text(hint);
    }
    for (title, spares) in [
        ("From the store", refit.from_store.clone()),
        ("To the store", work.spares_taken_off(machine)),
    ] {
        if !spares.is_empty() {
            section(ui, title);
        }
        for (spare, number) in tally(&spares) {
            fact(ui, spare.to_string(), "", number.to_string());
        }
    }
}

fn stripping_ui(ui: &mut Ui, id: OrderId, machine: &Machine) {
    let stripping = remembered(ui, &id, || Stripping::of(machine));
    section(ui, "What stripping yields, in C-bills");
    if stripping.spares.is_empty() {
        ui.label(muted("No part of it is worth taking off."));
    }
    for (spare, number) in tally(&stripping.spares) {
        let value = spare.sale_price().times(number);
        let note = if number > 1 {
            format!("× {number}")
        } else {
            String::new()
        };
        fact(ui, spare.to_string(), &note, value.to_string());
    }
    fact(ui, "The rest, as scrap", "", stripping.hulk_price.to_string());
}
