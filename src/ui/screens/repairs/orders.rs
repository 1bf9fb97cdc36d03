//! The line of orders, and after it the damaged machines that have none.

use std::collections::BTreeSet;
use std::sync::Arc;

use eframe::egui::{RichText, Ui};
use jiff::civil::Date;

use super::order_detail;
use crate::campaign::Campaign;
use crate::money::CBills;
use crate::report::count;
use crate::report::workshop::{Outlook, work_name};
use crate::roster::Machine;
use crate::ui::memo::remembered;
use crate::ui::shared::page::Page;
use crate::ui::theme::palette;
use crate::ui::widgets::table::{Cells, Column, Table};
use crate::ui::widgets::{health_bar, muted, short_date, tinted};
use crate::workshop::{OrderId, OrderKind};

const TABLE: Table = Table(&[
    Column::wide("Machine"),
    Column::text("Work", 60.0),
    Column::text("Condition", 94.0).optional(),
    Column::number("Hours", 56.0).only_if_roomy(),
    Column::number("C-bills", 86.0).hint("What is left to pay. A refit is paid for when it is ordered."),
    Column::text("Ready", 98.0).optional(),
    Column::text("State", 152.0),
]);

#[derive(Default)]
pub(super) struct OrdersTab {
    /// For a machine that has no order, this is the repair that it would get.
    selected: Option<OrderId>,
    workload: Option<Arc<Workload>>,
}

pub(super) struct WorkRow {
    pub id: OrderId,
    minutes: u32,
    pub price: CBills,
    /// Only what is ordered has one.
    pub outlook: Option<Outlook>,
}

/// All that takes a pass over the roster.
struct Workload {
    rows: Vec<WorkRow>,
    summary: String,
    /// The day on which the last order is done, if all of them will be.
    last_day: Option<Date>,
}

impl Workload {
    fn of(campaign: &Campaign) -> Self {
        let roster = campaign.roster();
        let mut rows = Vec::new();
        let mut seen_to = BTreeSet::new();
        for (order, scheduled) in campaign.workshop().orders().iter().zip(campaign.work_schedule()) {
            let Some(machine) = roster.machine(order.machine) else {
                continue;
            };
            if order.kind() != OrderKind::Refit {
                seen_to.insert(order.machine);
            }
            rows.push(WorkRow {
                id: order.id(),
                minutes: order.minutes_left(machine),
                price: scheduled.price,
                outlook: Some(Outlook::of(campaign, machine, &scheduled)),
            });
        }
        let days: Option<Vec<_>> = rows.iter().map(|row| row.outlook.as_ref()?.ready).collect();
        let is_affordable = campaign.can_pay(rows.iter().map(|row| row.price).sum());
        for (id, machine) in roster.machines() {
            if !machine.is_undamaged() && !seen_to.contains(&id) {
                let jobs = machine.jobs();
                rows.push(WorkRow {
                    id: OrderId {
                        machine: id,
                        kind: OrderKind::Repair,
                    },
                    minutes: jobs.iter().map(|job| job.minutes).sum(),
                    price: jobs.iter().map(|job| job.price).sum(),
                    outlook: None,
                });
            }
        }
        let bill: CBills = rows.iter().map(|row| row.price).sum();
        Self {
            summary: format!(
                "{bill} C-bills of work for {}, {}. Each repair is paid for on the day that it is finished.",
                count(roster.technicians(), "technician"),
                campaign.worksite()
            ),
            last_day: match days {
                Some(days) if is_affordable => days.into_iter().max(),
                _ => None,
            },
            rows,
        }
    }

    /// An order that has ended leaves the selection on its machine, if that is still listed.
    fn row_for(&self, wanted: Option<OrderId>) -> Option<&WorkRow> {
        let of_machine = |row: &&WorkRow| wanted.is_some_and(|id| id.machine == row.id.machine);
        let exact = self.rows.iter().find(|row| Some(row.id) == wanted);
        exact.or(self.rows.iter().find(of_machine)).or(self.rows.first())
    }
}

impl OrdersTab {
    pub(super) fn list_ui(&mut self, ui: &mut Ui, campaign: &Campaign) {
        let workload = remembered(ui, &(), || Workload::of(campaign));
        self.selected = workload.row_for(self.selected).map(|row| row.id);
        self.workload = Some(Arc::clone(&workload));
        if workload.rows.is_empty() {
            ui.label(muted(
                "Every machine is whole and loaded. Damaged machines and the refits that you order will be listed here.",
            ));
            return;
        }
        ui.label(muted(&workload.summary));
        if let Some(day) = workload.last_day {
            ui.label(format!("All that is ordered will be ready on {}.", short_date(day)));
        }
        TABLE.header(ui);
        Table::body(ui, "orders", workload.rows.len(), |ui, index| {
            let row = &workload.rows[index];
            let Some(machine) = campaign.roster().machine(row.id.machine) else {
                return;
            };
            let state = row.state(ui, machine);
            let is_selected = self.selected == Some(row.id);
            let line = TABLE.selectable_row(ui, &machine.design.name(), is_selected, |cells| {
                row.cells(cells, machine);
                cells.text(state);
            });
            if line.clicked() {
                self.selected = Some(row.id);
            }
        });
    }

    pub(super) fn detail_ui(&self, ui: &mut Ui, page: &mut Page) {
        match self
            .workload
            .as_ref()
            .and_then(|workload| workload.row_for(self.selected))
        {
            Some(row) => order_detail::ui(ui, page, row),
            None => {
                ui.label(muted("An order's jobs, its parts and the record sheet are shown here."));
            }
        }
    }
}

impl WorkRow {
    fn cells(&self, cells: &mut Cells, machine: &Machine) {
        let is_hopeless = machine.is_write_off() && self.outlook.is_none();
        let or_dash = |text: Option<String>| text.map_or(muted("–"), RichText::new);
        cells.text(machine.design.name());
        cells.text(or_dash((!is_hopeless).then(|| work_name(self.id.kind).into())));
        // Whole armour says nothing of a dead engine.
        cells.with(|ui| match machine.check_fit_to_fight() {
            Err(unfit) if machine.design.is_armed() => {
                ui.label(tinted(unfit.to_string(), palette(ui).bad).small());
            }
            _ => health_bar(ui, machine.condition.health(&machine.design)),
        });
        cells.text(or_dash((!is_hopeless).then(|| self.minutes.div_ceil(60).to_string())));
        let is_paid_for_later = self.id.kind == OrderKind::Repair && !is_hopeless;
        cells.text(or_dash(is_paid_for_later.then(|| self.price.to_string())));
        let ready = self.outlook.as_ref().and_then(|outlook| outlook.ready);
        cells.text(or_dash(ready.map(short_date)));
    }

    fn state(&self, ui: &Ui, machine: &Machine) -> RichText {
        match &self.outlook {
            Some(Outlook { delay: Some(delay), .. }) => {
                tinted(format!("Waits for {}", delay.cause), palette(ui).warning)
            }
            Some(_) if machine.is_in_pieces() && self.id.kind != OrderKind::Repair => "In pieces".into(),
            Some(_) => "Ordered".into(),
            None if machine.is_write_off() => tinted("Beyond repair", palette(ui).bad),
            None => muted("Not ordered"),
        }
    }
}
