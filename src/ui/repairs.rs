//! The Repairs screen: jobs, their cost, and when each machine will be ready.

use std::collections::BTreeMap;

use eframe::egui::{Button, Ui};
use jiff::ToSpan;

use super::action::Page;
use super::master::Editor;
use super::memo::remembered;
use super::sheet;
use super::table::{Column, Table};
use super::theme::{DETAIL_WIDTH, palette};
use super::widgets::{self, fact, health_bar, muted, primary, section, short_date, tall_card, tinted, title_bar};
use crate::campaign::{Campaign, Command, Edit};
use crate::money::CBills;
use crate::report::count;
use crate::roster::{Keeping, Machine, MachineId, RATES};

/// A longer span than this may be more than the calendar can count.
const MOST_DAYS_AHEAD: u32 = 36_500;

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
        let damaged = || roster.machines().filter(|(_, machine)| !machine.is_whole());
        let schedule: BTreeMap<_, _> = roster.repair_schedule().into_iter().collect();
        Self {
            damaged: damaged().map(|(id, _)| id).collect(),
            awaiting: roster.awaiting_repair().collect(),
            bill: damaged().map(|(_, machine)| machine.repair_price()).sum(),
            technicians: roster.technicians(),
            last_day: schedule
                .values()
                .copied()
                .max()
                .flatten()
                .filter(|_| roster.repair_bill() <= campaign.cash()),
            schedule,
        }
    }
}

impl RepairsScreen {
    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let (campaign, roster) = (page.campaign, page.campaign.roster());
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
        let [mut main, mut side] = widgets::split(ui, DETAIL_WIDTH);
        tall_card(&mut main, |ui| {
            title_bar(ui, "Repairs", |ui| {
                page.button(ui, primary(ui, "Repair all"), Command::Repair(awaiting.clone()));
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
                let (jobs, palette) = (machine.jobs(), palette(ui));
                let row = TABLE.selectable_row(
                    ui,
                    &machine.design.name(),
                    selected.is_some_and(|it| it.0 == id),
                    |cells| {
                        cells.text(machine.design.name());
                        cells.with(|ui| health_bar(ui, machine.condition.health(&machine.design)));
                        let hours = jobs.iter().map(|job| job.minutes).sum::<u32>().div_ceil(60);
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
                        cells.text(match schedule.get(&id) {
                            Some(&days) => prognosis(campaign, machine, days)
                                .map_or_else(|why| tinted(why, palette.warning), Into::into),
                            None if machine.is_write_off() => tinted("Beyond repair", palette.bad),
                            None => muted("Not ordered"),
                        });
                    },
                );
                if row.clicked() {
                    self.selected = Some(id);
                }
            });
        });
        tall_card(&mut side, |ui| match selected {
            Some((id, machine)) => widgets::scrolling(ui, "detail", |ui| detail_ui(ui, page, id, machine)),
            None => drop(ui.label(muted("A damaged machine's jobs and record sheet are shown here."))),
        });
    }
}

/// When it will be ready, or what it is waiting for.
fn prognosis(campaign: &Campaign, machine: &Machine, days: Option<u32>) -> Result<String, &'static str> {
    let days = days.ok_or("Waits for a technician")?;
    if !campaign.can_pay(machine.repair_price()) {
        return Err("Waits for money");
    }
    Ok(format!("Ready {}", date_in(campaign, days)))
}

fn date_in(campaign: &Campaign, days: u32) -> String {
    short_date(
        campaign
            .date()
            .saturating_add(i64::from(days.min(MOST_DAYS_AHEAD)).days()),
    )
}

fn detail_ui(ui: &mut Ui, page: &mut Page, id: MachineId, machine: &Machine) {
    ui.heading(machine.design.name());
    machine_actions_ui(ui, page, id);
    sheet::ui(ui, &machine.design, &machine.condition);
    if !machine.is_write_off() {
        section(ui, "Jobs, in C-bills");
    }
    for job in machine.jobs() {
        fact(ui, job.label, "", job.price.to_string()).on_hover_text(count(job.minutes, "minute"));
    }
}

/// A line on the state of one machine's repairs, and the buttons to repair or sell it.
pub fn machine_actions_ui(ui: &mut Ui, page: &mut Page, id: MachineId) {
    let (campaign, roster) = (page.campaign, page.campaign.roster());
    let Some(machine) = roster.machine(id) else { return };
    ui.label(match machine.jobs().len() {
        _ if machine.is_write_off() => "Too little is left to rebuild, so it is good only for scrap.".into(),
        0 => "Whole and fully loaded.".into(),
        jobs => {
            let days = *remembered(ui, &id, || roster.days_to_repair(id));
            let unless = if roster.is_under_repair(id) { "" } else { " if ordered" };
            let when = prognosis(campaign, machine, days).map_or_else(String::from, |ready| ready + unless);
            format!("{} · {} C-bills · {when}", count(jobs, "job"), machine.repair_price())
        }
    });
    ui.horizontal_wrapped(|ui| {
        if roster.is_under_repair(id) {
            page.button(ui, Button::new("Stop repairs"), Command::StopRepair(id));
        } else if !machine.is_whole() {
            page.button(ui, Button::new("Repair"), Command::Repair(vec![id]));
        }
        page.confirmed_button(ui, "Sell", Command::Sell(id), || {
            format!(
                "Sell the {} for {} C-bills?",
                machine.design.name(),
                machine.sale_price()
            )
        });
        let is_stored = machine.keeping == Keeping::Mothballed;
        page.button(
            ui,
            Button::new(if is_stored { "Reactivate" } else { "Mothball" }),
            Command::Mothball(id, !is_stored),
        )
        .on_hover_text(format!(
            "In mothballs it costs a tenth to keep and does not count. Coming out takes {} days.",
            RATES.days_to_reactivate
        ));
        page.master_dialog(ui, "Edit…", || {
            Editor::Machine(id, Box::new(machine.condition.clone()))
        });
        page.master_removal(ui, &format!("the {}", machine.design.name()), Edit::RemoveMachine(id));
    });
}
