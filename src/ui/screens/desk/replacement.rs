//! The dialog that buys, crews and places a unit in one step, with its price shown first.

use eframe::egui::Ui;

use crate::campaign::Campaign;
use crate::force::FormationId;
use crate::report::count;
use crate::roster::MachineId;
use crate::staff::{self, MachineSource, Replacement};
use crate::ui::shared::action::{Dialog, DialogContext};
use crate::ui::shared::page::Page;
use crate::ui::shared::screen::Screen;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, BV, dialog_buttons, fact, muted, primary};

const TABLE: Table = Table(&[
    Column::wide("Machine"),
    Column::text("From", 160.0),
    Column::number("BV", 56.0).hint(BV),
    Column::number("Price", 96.0),
]);
const NO_WAY: &str = "There is no way to do that today. Either the cash does not reach, or the formation is deployed.";

#[derive(Clone)]
pub struct ReplacementDialog {
    heading: String,
    verb: &'static str,
    ways: Vec<Replacement>,
    chosen: usize,
}

impl ReplacementDialog {
    pub fn for_gap(campaign: &Campaign, id: FormationId) -> Self {
        let name = campaign.toe().get(id).map_or("", |formation| &formation.name);
        Self {
            heading: format!("A replacement for {name}"),
            verb: "Take it on",
            ways: staff::replacements(campaign, id),
            chosen: 0,
        }
    }

    pub fn for_seat(campaign: &Campaign, id: MachineId) -> Self {
        let machine = campaign.roster().machine(id);
        let name = machine.map(|machine| machine.design.name()).unwrap_or_default();
        Self {
            heading: format!("A pilot for the {name}"),
            verb: "Seat the pilot",
            ways: Vec::from_iter(staff::crew_for(campaign, id)),
            chosen: 0,
        }
    }

    /// Gives the way that the staff advises, if there is any.
    pub fn advised(&self) -> Option<&Replacement> {
        self.ways.first()
    }

    fn ways_ui(&mut self, ui: &mut Ui) {
        TABLE.header(ui);
        Table::rows(ui, |ui| {
            for (index, way) in self.ways.iter().enumerate() {
                let source = source(way);
                let name = format!("{}: {source}", way.machine);
                let row = TABLE.selectable_row(ui, &name, index == self.chosen, |cells| {
                    cells.text(&way.machine);
                    cells.text(muted(&source));
                    cells.figure(way.value);
                    cells.figure(way.price.total());
                });
                if row.clicked() {
                    self.chosen = index;
                }
            }
        });
    }
}

fn source(way: &Replacement) -> String {
    let source = match way.source {
        MachineSource::Owned => "Your own",
        MachineSource::Used => "Used",
        MachineSource::New => "New",
    };
    match way.days_to_wait {
        0 => format!("{source}, today"),
        days => format!("{source}, in {}", count(days, "day")),
    }
}

impl Dialog for ReplacementDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let Some(page) = &mut Page::in_dialog(context) else {
            return ui.close();
        };
        ui.heading(&self.heading);
        if self.ways.is_empty() {
            ui.label(NO_WAY);
            return dialog_buttons(ui, |ui| {
                if ui.add(primary(ui, "Open Finances")).clicked() {
                    page.act(Screen::Finances);
                }
            });
        }
        self.ways_ui(ui);
        let way = &self.ways[self.chosen];
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            widgets::itemised(ui, &way.price, "To pay today");
            let left = page.campaign.cash() - way.price.total();
            fact(ui, muted("Cash left"), "", muted(left.to_string()));
        });
        dialog_buttons(ui, |ui| {
            if ui.add(primary(ui, self.verb)).clicked() {
                for command in &way.commands {
                    page.act(command.clone());
                }
            }
            if ui.button("Open the Market").clicked() {
                page.act(Screen::Market);
            }
        });
    }
}
