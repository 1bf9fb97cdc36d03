//! What the screen shows until a machine is chosen: those that can be refitted, and the player's designs.

use std::collections::BTreeMap;
use std::sync::Arc;

use eframe::egui::{Button, Label, Ui};

use super::armament;
use super::bench::Bench;
use super::export::{self, ExportDialog};
use super::starts::is_of_the_same_chassis;
use crate::campaign::{Campaign, WorkshopCommand};
use crate::roster::MachineId;
use crate::ui::memo::remembered;
use crate::ui::pictures::{self, ROW_PICTURE};
use crate::ui::shared::confirmation::Question;
use crate::ui::shared::page::Page;
use crate::ui::shared::refit::is_refittable;
use crate::ui::theme::{DETAIL_WIDTH, palette};
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, BV, bold, chip, muted, search_field, tall_card, title_bar};
use crate::unit::Design;
use crate::workshop::OrderKind;

const TABLE: Table = Table(&[
    Column::text("Machine", 230.0),
    Column::text("Crew", 130.0).optional(),
    Column::text("Formation", 130.0).only_if_roomy(),
    Column::number("Tons", 46.0),
    Column::number("BV", 56.0).hint(BV),
    Column::wide("Weapons"),
]);
const DESIGN_HEIGHT: f32 = 84.0;

/// A machine to work on, and perhaps the saved design to start from.
pub struct Chosen {
    pub machine: MachineId,
    pub design: Option<Arc<Design>>,
}

#[derive(Default)]
pub struct MachineList {
    search: String,
}

impl MachineList {
    pub fn ui(&mut self, ui: &mut Ui, page: &mut Page, benches: &BTreeMap<MachineId, Bench>) -> Option<Chosen> {
        let [mut left, mut right] = widgets::with_details(ui, DETAIL_WIDTH);
        let machine = tall_card(&mut left, |ui| self.machines_ui(ui, page.campaign, benches));
        let design = tall_card(&mut right, |ui| designs_ui(ui, page));
        design.or(machine.map(|machine| Chosen { machine, design: None }))
    }

    fn machines_ui(
        &mut self,
        ui: &mut Ui,
        campaign: &Campaign,
        benches: &BTreeMap<MachineId, Bench>,
    ) -> Option<MachineId> {
        title_bar(ui, "Which machine do you refit?", |ui| {
            search_field(ui, &mut self.search, "Search", 180.0);
        });
        ui.label(muted(
            "Try any change, and see what it is worth. Nothing is paid until you order it.",
        ));
        let machines = remembered(ui, &self.search, || listed(campaign, &self.search));
        TABLE.header(ui);
        if machines.is_empty() {
            ui.label(muted(
                "No Mek, vehicle or VTOL matches. The Market has machines to buy.",
            ));
        }
        let mut chosen = None;
        Table::body(ui, "machines", machines.len(), |ui, index| {
            let (id, formation) = &machines[index];
            let Some(machine) = campaign.roster().machine(*id) else {
                return;
            };
            let design = &machine.design;
            let row = TABLE.selectable_row(ui, &design.name(), false, |cells| {
                cells.with(|ui| {
                    pictures::unit_picture(ui, design, ROW_PICTURE);
                    ui.add(Label::new(design.name()).truncate());
                    if machine.is_write_off() {
                        chip(ui, "Write-off", palette(ui).bad);
                    } else if campaign.workshop().has_order(*id, OrderKind::Refit) {
                        chip(ui, "Ordered", palette(ui).friend);
                    } else if benches.get(id).is_some_and(Bench::differs) {
                        chip(ui, "Draft", palette(ui).warning);
                    } else if design.is_omni() {
                        chip(ui, "Omni", palette(ui).muted);
                    }
                });
                cells.text(muted(campaign.roster().crew_of(machine).map_or("", |crew| &crew.name)));
                cells.text(muted(formation));
                cells.figure(design.tons());
                cells.figure(design.value());
                cells.text(muted(armament::summary(design)));
            });
            if row.clicked() {
                chosen = Some(*id);
            }
        });
        chosen
    }
}

/// Returns each machine with its formation's name, in the order of the TO&E.
fn listed(campaign: &Campaign, search: &str) -> Vec<(MachineId, String)> {
    let roster = campaign.roster();
    let mut all = Vec::new();
    for (_, formation) in campaign.toe().all() {
        all.extend(formation.members().iter().map(|&id| (id, formation.name.clone())));
    }
    all.extend(
        campaign
            .toe()
            .hangar(roster)
            .into_iter()
            .map(|id| (id, "Hangar".into())),
    );
    all.retain(|(id, formation)| {
        let Some(machine) = roster.machine(*id) else {
            return false;
        };
        let crew = roster.crew_of(machine).map_or("", |crew| &crew.name);
        let is_found =
            search.is_empty() || widgets::matches(&format!("{}\t{crew}\t{formation}", machine.design.name()), search);
        is_refittable(&machine.design) && is_found
    });
    all
}

fn designs_ui(ui: &mut Ui, page: &mut Page) -> Option<Chosen> {
    let designs = page.campaign.workshop().designs();
    ui.heading("Your designs");
    if designs.is_empty() {
        ui.label(muted(
            "None yet. Change a machine and choose “Save design”, and you can refit others of its chassis to match.",
        ));
    }
    let mut chosen = None;
    widgets::scrolling(ui, "designs", |ui| {
        for design in designs {
            widgets::lazily(ui, DESIGN_HEIGHT, |ui| {
                if let Some(machine) = design_ui(ui, page, design) {
                    chosen = Some(Chosen {
                        machine,
                        design: Some(design.clone()),
                    });
                }
            });
        }
    });
    chosen
}

/// Returns the machine to open it on, if the player has asked for that.
fn design_ui(ui: &mut Ui, page: &mut Page, design: &Arc<Design>) -> Option<MachineId> {
    let name = design.name();
    let roster = page.campaign.roster();
    let facts = remembered(ui, &name, || {
        let fitting = roster
            .machines()
            .filter(|(_, machine)| is_of_the_same_chassis(&machine.design, design));
        let machine = fitting
            .min_by_key(|(_, machine)| machine.design == *design)
            .map(|(id, _)| id);
        let is_legal = design.budget().is_none_or(|budget| budget.is_legal());
        (machine, is_legal, armament::summary(design))
    });
    let (machine, is_legal, weapons) = &*facts;
    ui.separator();
    widgets::fact_of(ui, muted(format!("BV {}", design.value())), |ui| {
        ui.add(Label::new(bold(&name)).truncate());
        if !is_legal {
            chip(ui, "Unfinished", palette(ui).warning);
        }
    });
    ui.label(muted(weapons).small());
    let row = ui.horizontal(|ui| {
        let open = ui
            .add_enabled(machine.is_some(), Button::new("Open"))
            .accessible_name(format!("Open the {name}"))
            .on_disabled_hover_text("You have no machine of its chassis.");
        if ui.button("Export…").on_hover_text(export::PURPOSE).clicked() {
            page.act(ExportDialog::new(design));
        }
        page.confirmed_button(ui, "Delete", WorkshopCommand::DeleteDesign(name.clone()).into(), || {
            Question::new(format!("Delete the design {name}?"))
                .with_consequence("Machines that are built to it stay as they are.")
        });
        open.clicked()
    });
    if row.inner { *machine } else { None }
}
