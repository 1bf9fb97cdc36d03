//! The Repairs screen: jobs, their cost, and when each machine will be ready.

use std::collections::BTreeMap;

use eframe::egui::{RichText, Ui};

use crate::campaign::{Campaign, Command, HangarCommand};
use crate::money::CBills;
use crate::report::count;
use crate::roster::{Machine, MachineId};
use crate::ui::memo::remembered;
use crate::ui::shared::machine::{date_in, machine_actions_ui, ready_or_waiting};
use crate::ui::shared::page::Page;
use crate::ui::shared::record_sheet;
use crate::ui::theme::{DETAIL_WIDTH, palette};
use crate::ui::widgets::table::{Cells, Column, Table};
use crate::ui::widgets::{self, fact, health_bar, muted, primary, section, tall_card, tinted, title_bar};

const TABLE: Table = Table(&[
    Column::wide("Machine"),
    Column::text("Condition", 100.0),
    Column::number("Jobs", 48.0).optional(),
    Column::number("Hours", 56.0).optional(),
    Column::number("C-bills", 100.0),
    Column::text("State", 170.0),
]);

#[derive(Default)]
pub struct RepairsScreen {
    selected: Option<MachineId>,
}

/// All that takes a pass over the roster.
struct Workload {
    damaged: Vec<MachineId>,
    awaiting: Vec<MachineId>,
    bill: CBills,
    technicians: u32,
    /// The days until each machine that is ordered is done.
    schedule: BTreeMap<MachineId, Option<u32>>,
    /// The days until all are, if there is money for that.
    last_day: Option<u32>,
}

impl Workload {
    fn of(campaign: &Campaign) -> Self {
        let roster = campaign.roster();
        let damaged = || roster.machines().filter(|(_, machine)| !machine.is_undamaged());
        let schedule: BTreeMap<_, _> = roster.repair_schedule().into_iter().collect();
        let is_affordable = roster.repair_bill() <= campaign.cash();
        Self {
            damaged: damaged().map(|(id, _)| id).collect(),
            awaiting: roster.awaiting_repair().collect(),
            bill: damaged().map(|(_, machine)| machine.repair_price()).sum(),
            technicians: roster.technicians(),
            last_day: if is_affordable {
                schedule.values().copied().max().flatten()
            } else {
                None
            },
            schedule,
        }
    }
}

impl RepairsScreen {
    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let campaign = page.campaign;
        let roster = page.campaign.roster();
        let workload = remembered(ui, &(), || Workload::of(campaign));
        let Workload {
            damaged,
            awaiting,
            bill,
            technicians,
            schedule,
            last_day,
        } = &*workload;
        let selected = self
            .selected
            .filter(|id| damaged.contains(id))
            .or(damaged.first().copied());
        let selected = selected.and_then(|id| Some((id, roster.machine(id)?)));
        let [mut main, mut side] = widgets::with_details(ui, DETAIL_WIDTH);
        tall_card(&mut main, |ui| {
            title_bar(ui, "Repairs", |ui| {
                page.button(
                    ui,
                    primary(ui, "Repair all"),
                    Command::Hangar(HangarCommand::Repair(awaiting.clone())),
                );
            });
            ui.label(muted(match damaged.len() {
                0 => {
                    "Every machine is whole and loaded. Those that come back damaged from a battle will be listed here."
                        .into()
                }
                _ => format!(
                    "{bill} C-bills of work for {}. Each job is paid for on the day that it is finished.",
                    count(*technicians, "technician")
                ),
            }));
            if damaged.is_empty() {
                return;
            }
            if let Some(days) = *last_day {
                ui.label(format!(
                    "All that is ordered will be ready on {}.",
                    date_in(campaign, days)
                ));
            }
            TABLE.header(ui);
            Table::body(ui, "damaged", damaged.len(), |ui, index| {
                let id = damaged[index];
                let Some(machine) = roster.machine(id) else { return };
                let is_selected = selected.is_some_and(|(selected, _)| selected == id);
                let state = state_text(ui, campaign, machine, schedule.get(&id).copied());
                let row = TABLE.selectable_row(ui, &machine.design.name(), is_selected, |cells| {
                    machine_cells(cells, machine);
                    cells.text(state);
                });
                if row.clicked() {
                    self.selected = Some(id);
                }
            });
        });
        tall_card(&mut side, |ui| match selected {
            Some((id, machine)) => widgets::scrolling(ui, "detail", |ui| detail_ui(ui, page, id, machine)),
            None => {
                ui.label(muted("A damaged machine's jobs and record sheet are shown here."));
            }
        });
    }
}

fn machine_cells(cells: &mut Cells, machine: &Machine) {
    let jobs = machine.jobs();
    let hours = jobs.iter().map(|job| job.minutes).sum::<u32>().div_ceil(60);
    cells.text(machine.design.name());
    cells.with(|ui| health_bar(ui, machine.condition.health(&machine.design)));
    for figure in [
        jobs.len().to_string(),
        hours.to_string(),
        machine.repair_price().to_string(),
    ] {
        cells.text(if machine.is_write_off() {
            muted("–")
        } else {
            figure.into()
        });
    }
}

/// `scheduled` is the machine's entry in [`Workload::schedule`], which it has only if its repairs are ordered.
fn state_text(ui: &Ui, campaign: &Campaign, machine: &Machine, scheduled: Option<Option<u32>>) -> RichText {
    match scheduled {
        Some(days) => match ready_or_waiting(campaign, machine, days) {
            Ok(ready) => ready.into(),
            Err(waiting) => tinted(waiting, palette(ui).warning),
        },
        None if machine.is_write_off() => tinted("Beyond repair", palette(ui).bad),
        None => muted("Not ordered"),
    }
}

fn detail_ui(ui: &mut Ui, page: &mut Page, id: MachineId, machine: &Machine) {
    ui.heading(machine.design.name());
    machine_actions_ui(ui, page, id);
    record_sheet::ui(ui, &machine.design, &machine.condition);
    if !machine.is_write_off() {
        section(ui, "Jobs, in C-bills");
    }
    for job in machine.jobs() {
        fact(ui, job.label, "", job.price.to_string()).on_hover_text(count(job.minutes, "minute"));
    }
}
