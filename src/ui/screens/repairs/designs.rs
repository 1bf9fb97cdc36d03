//! The player's designs, and the machines that could be refitted to each.

use std::sync::Arc;

use eframe::egui::{Button, Ui};

use crate::campaign::{Campaign, WorkshopCommand};
use crate::report::sheet::SheetUnit;
use crate::report::workshop::date_after;
use crate::roster::MachineId;
use crate::ui::memo::remembered;
use crate::ui::shared::confirmation::Question;
use crate::ui::shared::page::Page;
use crate::ui::shared::record_sheet;
use crate::ui::theme::palette;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, BV, itemised, muted, section, short_date, tinted, warning};
use crate::unit::Design;
use crate::workshop::check_same_chassis;

const TABLE: Table = Table(&[
    Column::wide("Design"),
    Column::number("Tons", 56.0),
    Column::number("BV", 66.0).hint(BV),
    Column::number("List price", 104.0).optional(),
    Column::text("State", 110.0),
]);

#[derive(Default)]
pub(super) struct DesignsTab {
    selected: Option<Arc<Design>>,
    /// The machine whose refit to that design is shown.
    machine: Option<MachineId>,
}

/// Lists the designs that are kept, and then those of refitted machines that are not. Each comes with its legality.
fn listed_designs(campaign: &Campaign) -> Vec<(Arc<Design>, bool)> {
    let mut designs = campaign.workshop().designs().to_vec();
    for (_, machine) in campaign.roster().machines() {
        let is_published = campaign.library().catalogue().named(&machine.design.name()) == Some(&machine.design);
        if machine.is_refitted() && !is_published && !designs.contains(&machine.design) {
            designs.push(Arc::clone(&machine.design));
        }
    }
    let with_legality = |design: Arc<Design>| {
        let is_legal = design.budget().is_none_or(|budget| budget.is_legal());
        (design, is_legal)
    };
    designs.into_iter().map(with_legality).collect()
}

impl DesignsTab {
    pub(super) fn list_ui(&mut self, ui: &mut Ui, campaign: &Campaign) {
        let designs = remembered(ui, &(), || listed_designs(campaign));
        if designs.iter().all(|(design, _)| Some(design) != self.selected.as_ref()) {
            self.selected = designs.first().map(|(design, _)| Arc::clone(design));
        }
        if designs.is_empty() {
            ui.label(muted(
                "You have no designs of your own. Those that you save while refitting are kept here.",
            ));
            return;
        }
        ui.label(muted(
            "Your designs are kept in this campaign. No enemy fields them, and no dealer sells them.",
        ));
        TABLE.header(ui);
        Table::body(ui, "designs", designs.len(), |ui, index| {
            let (design, is_legal) = &designs[index];
            let state = match is_legal {
                _ if index >= campaign.workshop().designs().len() => muted("Not kept"),
                true => "Legal".into(),
                false => tinted("Has faults", palette(ui).warning),
            };
            let line = TABLE.selectable_row(ui, &design.name(), self.selected.as_ref() == Some(design), |cells| {
                cells.text(design.name());
                cells.figure(design.tons());
                cells.figure(design.value());
                cells.figure(design.price());
                cells.text(state);
            });
            if line.clicked() {
                self.selected = Some(Arc::clone(design));
            }
        });
    }

    pub(super) fn detail_ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let Some(design) = self.selected.clone() else {
            ui.label(muted(
                "A design's record sheet, and the price of refitting to it, are shown here.",
            ));
            return;
        };
        ui.heading(design.name());
        if page.campaign.workshop().designs().contains(&design) {
            page.confirmed_button(
                ui,
                "Delete",
                WorkshopCommand::DeleteDesign(design.name()).into(),
                || {
                    Question::new(format!("Delete the design {}?", design.name()))
                        .with_consequence("Machines that are built to it stay as they are.")
                },
            );
        } else {
            let command = WorkshopCommand::SaveDesign(Arc::clone(&design));
            page.button(ui, Button::new("Keep this design"), command.into());
        }
        self.refit_ui(ui, page, &design);
        section(ui, "Record sheet");
        record_sheet::linked_ui(ui, page.actions, &SheetUnit::of_design(design));
    }

    fn refit_ui(&mut self, ui: &mut Ui, page: &mut Page, design: &Arc<Design>) {
        let campaign = page.campaign;
        section(ui, "Refit to it");
        let candidates = remembered(ui, design, || candidates(campaign, design));
        let chosen = candidates.iter().find(|&&(id, _)| Some(id) == self.machine);
        let Some((id, title)) = chosen.or(candidates.first()) else {
            ui.label(muted("You have no other machine of this chassis."));
            return;
        };
        if let Some(picked) = widgets::choice(ui, "Machine to refit", title, candidates.iter().cloned()) {
            self.machine = Some(picked);
        }
        let quote = remembered(ui, &(*id, Arc::clone(design)), || {
            let plan = campaign.plan_refit(*id, design).ok()?;
            Some((campaign.days_to_refit(*id, &plan), plan))
        });
        let Some((days, plan)) = &*quote else { return };
        let when = match days {
            _ if !plan.obstacles.is_empty() => String::new(),
            Some(0) => " · Done at once".into(),
            Some(days) => format!(" · Ready {}", short_date(date_after(campaign, *days))),
            None => " · Waits for a technician".into(),
        };
        ui.label(format!("{}{when}", plan.work.class))
            .on_hover_text(plan.work.class.place());
        itemised(ui, &plan.price, "Price");
        for obstacle in &plan.obstacles {
            warning(ui, &obstacle.to_string());
        }
        let command = WorkshopCommand::Refit(*id, Arc::clone(design));
        page.button(ui, Button::new("Order this refit"), command.into());
    }
}

/// Lists the machines that have the design's chassis and are not built to it, each by its name and its pilot's.
fn candidates(campaign: &Campaign, design: &Design) -> Vec<(MachineId, String)> {
    let roster = campaign.roster();
    let mut candidates = Vec::new();
    for (id, machine) in roster.machines() {
        if *machine.design != *design && check_same_chassis(&machine.design, design).is_ok() {
            let pilot = roster.crew_of(machine).map_or("no pilot", |crew| &crew.name);
            candidates.push((id, format!("{} ({pilot})", machine.title())));
        }
    }
    candidates
}
