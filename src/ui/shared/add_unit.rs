//! The dialog that adds a design from the catalogue, or from a single unit file.

use std::sync::Arc;

use eframe::egui::{Button, Ui, vec2};

use crate::campaign::{Campaign, Command, GameMasterEdit, MarketCommand, Supply};
use crate::force::FormationId;
use crate::megamek;
use crate::roster::RATES;
use crate::ui::shared::action::{Dialog, DialogContext};
use crate::ui::shared::browser::Browser;
use crate::ui::shared::page::Page;
use crate::ui::shared::record_sheet;
use crate::ui::theme::palette;
use crate::ui::widgets::file_dialog::FileKind;
use crate::ui::widgets::file_picker::FilePicker;
use crate::ui::widgets::{self, dialog_buttons, muted, primary, room};
use crate::unit::Design;

const SIZE: [f32; 2] = [1_180.0, 530.0];

pub struct AddUnit {
    into: Option<FormationId>,
    browser: Browser,
    chosen: Option<Arc<Design>>,
    picker: FilePicker,
    problem: Option<String>,
}

impl AddUnit {
    pub fn new(into: Option<FormationId>, campaign: &Campaign) -> Self {
        Self {
            into,
            browser: Browser::new(campaign),
            chosen: None,
            picker: FilePicker::to_open(FileKind {
                name: "MegaMek unit",
                extensions: &["mtf", "blk"],
            })
            .unfocused(),
            problem: None,
        }
    }

    fn file_ui(&mut self, ui: &mut Ui) {
        let mut is_confirmed = false;
        widgets::scrolling(ui, "file", |ui| {
            widgets::caption(ui, "Or from a MegaMek file");
            ui.horizontal_top(|ui| {
                let field_size = vec2(ui.available_width() - 70.0, 0.0);
                ui.allocate_ui(field_size, |ui| ui.vertical(|ui| is_confirmed = self.picker.ui(ui)));
                is_confirmed |= ui
                    .add_enabled(self.picker.path().is_some(), Button::new("Read"))
                    .on_disabled_hover_text("Type a path first.")
                    .clicked();
            });
            if let Some(problem) = &self.problem {
                ui.label(widgets::tinted(problem, palette(ui).bad));
            }
        });
        if is_confirmed && let Some(path) = self.picker.path() {
            self.chosen = None;
            self.problem = None;
            match megamek::read_design(&path) {
                Ok(design) => self.chosen = Some(Arc::new(design)),
                Err(error) => self.problem = Some(error.to_string()),
            }
        }
    }
}

impl Dialog for AddUnit {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let Some(page) = &mut Page::in_dialog(context) else {
            return ui.close();
        };
        let size = room::dialog_body(ui, SIZE);
        let place = self
            .into
            .and_then(|id| page.campaign.toe().get(id))
            .map_or("the hangar", |formation| &formation.name);
        ui.heading(format!("Add a unit to {place}"));
        ui.allocate_ui(size - vec2(0.0, 20.0), |ui| {
            let [mut left, mut right] = widgets::split(ui, 290.0);
            let [mut list, mut file] = widgets::stack(&mut left, 66.0);
            if let Some(design) = self.browser.ui(&mut list, page.campaign, self.chosen.as_ref()) {
                self.chosen = Some(design);
                self.problem = None;
            }
            self.file_ui(&mut file);
            widgets::scrolling(&mut right, "sheet", |ui| match &self.chosen {
                Some(design) => {
                    ui.label(widgets::bold(design.name()));
                    record_sheet::ui(ui, design, design.fresh());
                }
                None => {
                    ui.label(muted("Choose a design, or read a file, to see its record sheet."));
                }
            });
        });
        ui.label(muted(terms_of_sale(page.campaign, self.chosen.as_deref())));
        dialog_buttons(ui, |ui| {
            let Some(design) = &self.chosen else {
                ui.add_enabled(false, primary(ui, "Buy"))
                    .on_disabled_hover_text("Choose a design first.");
                return;
            };
            let label = match page.campaign.price_to_order(design) {
                Ok(price) => format!("Buy for {price}"),
                Err(_) => "Buy".into(),
            };
            page.button(
                ui,
                primary(ui, &label),
                Command::Market(MarketCommand::Order(design.clone(), self.into)),
            );
            page.master_button(
                ui,
                "Add without paying",
                GameMasterEdit::AddMachine(design.clone(), self.into),
            );
        });
    }
}

fn terms_of_sale(campaign: &Campaign, chosen: Option<&Design>) -> String {
    let delivery = format!("A new machine takes {} days to come.", RATES.days_to_deliver);
    let Some(design) = chosen else {
        return delivery;
    };
    match (campaign.price_to_order(design), campaign.supply_of(design)) {
        (Err(refusal), _) => refusal.to_string(),
        (Ok(_), Supply::Common) => delivery,
        (Ok(_), supply) => format!(
            "{delivery} On {} this design is {}, and costs {}% of its list price.",
            campaign.location(),
            supply.name(),
            supply.percent()
        ),
    }
}
