//! The state of one machine's repairs, and what can be done with it.

use eframe::egui::{Button, Ui};
use jiff::ToSpan;

use crate::campaign::{Campaign, Command, GameMasterEdit, HangarCommand, MarketCommand};
use crate::report::count;
use crate::roster::{Availability, Machine, MachineId, RATES};
use crate::ui::memo::remembered;
use crate::ui::shared::confirmation::Question;
use crate::ui::shared::game_master::GameMasterEditor;
use crate::ui::shared::page::Page;
use crate::ui::widgets::short_date;

/// A longer span than this may be more than the calendar can count.
const MOST_DAYS_AHEAD: u32 = 36_500;

/// Shows a line on the state of one machine's repairs, and the buttons to repair or sell it.
pub fn machine_actions_ui(ui: &mut Ui, page: &mut Page, id: MachineId) {
    let campaign = page.campaign;
    let roster = page.campaign.roster();
    let Some(machine) = roster.machine(id) else { return };
    ui.label(match machine.jobs().len() {
        _ if machine.is_write_off() => "Too little is left to rebuild, so it is good only for scrap.".into(),
        0 => "Whole and fully loaded.".into(),
        jobs => {
            let days = *remembered(ui, &id, || roster.days_to_repair(id));
            let unless = if roster.is_under_repair(id) { "" } else { " if ordered" };
            let when = match ready_or_waiting(campaign, machine, days) {
                Ok(ready) => ready + unless,
                Err(waiting) => waiting.into(),
            };
            format!("{} · {} C-bills · {when}", count(jobs, "job"), machine.repair_price())
        }
    });
    ui.horizontal_wrapped(|ui| {
        if roster.is_under_repair(id) {
            page.button(
                ui,
                Button::new("Stop repairs"),
                Command::Hangar(HangarCommand::StopRepair(id)),
            );
        } else if !machine.is_undamaged() {
            page.button(
                ui,
                Button::new("Repair"),
                Command::Hangar(HangarCommand::Repair(vec![id])),
            );
        }
        page.confirmed_button(ui, "Sell", Command::Market(MarketCommand::Sell(id)), || {
            Question::new(format!(
                "Sell the {} for {} C-bills?",
                machine.design.name(),
                machine.sale_price()
            ))
        });
        let is_stored = machine.availability == Availability::Mothballed;
        page.button(
            ui,
            Button::new(if is_stored { "Reactivate" } else { "Mothball" }),
            Command::Hangar(HangarCommand::Mothball(id, !is_stored)),
        )
        .on_hover_text(format!(
            "In mothballs it costs a tenth to keep and does not count. Coming out takes {} days.",
            RATES.days_to_reactivate
        ));
        page.master_dialog(ui, "Edit…", || {
            GameMasterEditor::Machine(id, Box::new(machine.condition.clone()))
        });
        page.master_removal(
            ui,
            &format!("the {}", machine.design.name()),
            GameMasterEdit::RemoveMachine(id),
        );
    });
}

/// Returns when it will be ready, or what it is waiting for.
pub fn ready_or_waiting(campaign: &Campaign, machine: &Machine, days: Option<u32>) -> Result<String, &'static str> {
    let days = days.ok_or("Waits for a technician")?;
    if !campaign.can_pay(machine.repair_price()) {
        return Err("Waits for money");
    }
    Ok(format!("Ready {}", date_in(campaign, days)))
}

pub fn date_in(campaign: &Campaign, days: u32) -> String {
    short_date(
        campaign
            .date()
            .saturating_add(i64::from(days.min(MOST_DAYS_AHEAD)).days()),
    )
}
