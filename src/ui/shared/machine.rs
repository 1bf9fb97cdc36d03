//! The state of the work on one machine, and what can be done with it.

use eframe::egui::{Button, Ui};

use crate::campaign::{Campaign, Command, GameMasterEdit, HangarCommand, MarketCommand, WorkshopCommand};
use crate::report::count;
use crate::report::workshop::Outlook;
use crate::roster::{Availability, Machine, MachineId, RATES};
use crate::ui::memo::remembered;
use crate::ui::shared::confirmation::Question;
use crate::ui::shared::game_master::GameMasterEditor;
use crate::ui::shared::page::Page;
use crate::ui::widgets::short_date;
use crate::workshop::{OrderId, OrderKind, Stripping, Task};

/// Shows the state of the work on one machine, and the buttons to repair, strip or sell it.
pub fn machine_actions_ui(ui: &mut Ui, page: &mut Page, id: MachineId) {
    let campaign = page.campaign;
    let Some(machine) = campaign.roster().machine(id) else {
        return;
    };
    for line in remembered(ui, &id, || state_lines(campaign, id, machine)).iter() {
        ui.label(line);
    }
    ui.horizontal_wrapped(|ui| {
        work_buttons_ui(ui, page, id, machine);
        page.refit_button(ui, id);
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

fn work_buttons_ui(ui: &mut Ui, page: &mut Page, id: MachineId, machine: &Machine) {
    let has_order = |kind| page.campaign.workshop().has_order(id, kind);
    let [is_under_repair, is_to_be_refitted, is_to_be_stripped] = OrderKind::ALL.map(has_order);
    if !machine.is_undamaged() && !is_under_repair && !is_to_be_stripped {
        page.button(ui, Button::new("Repair"), HangarCommand::Repair(vec![id]).into());
    }
    for (is_ordered, kind, label) in [
        (is_under_repair, OrderKind::Repair, "Stop repairs"),
        (is_to_be_refitted, OrderKind::Refit, "Cancel the refit"),
        (is_to_be_stripped, OrderKind::Strip, "Stop stripping"),
    ] {
        if is_ordered {
            let command = WorkshopCommand::Cancel(OrderId { machine: id, kind });
            page.button(ui, Button::new(label), command.into());
        }
    }
    if !machine.is_undamaged() && !is_to_be_stripped {
        page.confirmed_button(ui, "Strip", WorkshopCommand::Strip(id).into(), || {
            let stripping = Stripping::of(machine);
            Question::new(format!("Strip the {} for its parts?", machine.design.name())).with_consequence(format!(
                "That yields {} worth {} C-bills, and {} for the scrap. As it is, it would sell for {}.",
                count(stripping.spares.len(), "spare"),
                stripping.spares_value(),
                stripping.hulk_price,
                machine.sale_price()
            ))
        });
    }
}

/// Gives a line for each piece of work that the machine needs or has been ordered.
fn state_lines(campaign: &Campaign, id: MachineId, machine: &Machine) -> Vec<String> {
    let mut lines = Vec::new();
    if machine.is_write_off() {
        lines.push("Too little is left to rebuild, so it is good only for parts and scrap.".into());
    } else if machine.is_undamaged() && !machine.is_in_pieces() {
        lines.push("Whole and fully loaded.".into());
    }
    for scheduled in campaign.schedule_of(id) {
        let order = campaign.workshop().order(scheduled.id);
        let work = match order.map(|order| &order.task) {
            Some(Task::Refit(refit)) => format!("Refit to the {}", refit.design.name()),
            Some(Task::Strip) => "To be stripped".into(),
            Some(Task::Repair(_)) | None => {
                format!("{} · {} C-bills", count(machine.jobs().len(), "job"), scheduled.price)
            }
        };
        let outlook = Outlook::of(campaign, machine, &scheduled);
        let unless = if order.is_some() { "" } else { " if ordered" };
        let mut line = work;
        if let Some(delay) = outlook.delay {
            line += &format!(" · Waits for {}", delay.cause);
        }
        if let Some(day) = outlook.ready {
            line += &format!(" · Ready {}{unless}", short_date(day));
        }
        lines.push(line);
    }
    lines
}
