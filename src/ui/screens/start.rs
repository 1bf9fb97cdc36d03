//! The start screen: a new campaign, the saves, the examples, importing, skirmishes and the lab.

mod charter;

use std::path::PathBuf;

use eframe::egui::{Align, Button, Label, Layout, Rect, Ui, UiBuilder, Vec2, vec2};
use lucide_icons::Icon;

use crate::save::{EXAMPLES, SaveFolder, SaveListing};
use crate::ui::shared::action::Action;
use crate::ui::shared::megamek_folder::{MegaMekFolder, WhichFolder};
use crate::ui::shared::saves::{OpenDialog, saves_ui};
use crate::ui::shared::{folder_panel, import};
use crate::ui::theme::{GAP, palette};
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, banner, bold, card, icon, muted, primary, title_bar};
use charter::Charter;

const SIZE: Vec2 = vec2(1_040.0, 616.0);
const NEW_CAMPAIGN_WIDTH: f32 = 514.0;
const FOLDER_HEIGHT: f32 = 56.0;
const EXAMPLES_HEIGHT: f32 = 136.0;
const OTHER_WAYS_HEIGHT: f32 = 196.0;

pub struct StartScreen {
    saves: Vec<SaveListing>,
    charter: Charter,
}

impl StartScreen {
    pub fn new(folder: &SaveFolder, recent: &[PathBuf]) -> Self {
        Self {
            saves: folder.list_with(recent),
            charter: Charter::default(),
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, folder: &SaveFolder, megamek: &MegaMekFolder, actions: &mut Vec<Action>) {
        let room = ui.max_rect();
        let middle = Rect::from_center_size(room.center(), room.size().min(SIZE));
        self.choices_ui(
            &mut ui.new_child(UiBuilder::new().max_rect(middle)),
            folder,
            megamek,
            actions,
        );
    }

    fn choices_ui(&mut self, ui: &mut Ui, folder: &SaveFolder, megamek: &MegaMekFolder, actions: &mut Vec<Action>) {
        if ui.available_height() >= SIZE.y - 1.0 {
            banner(ui);
            ui.label(muted(
                "Raise a BattleTech force, take its contracts, and have its battles fought under the real rules.",
            ));
            ui.add_space(GAP);
        }
        let right_width = (ui.available_width() - GAP - NEW_CAMPAIGN_WIDTH).max(0.0);
        let [mut top, mut bottom] = widgets::stack(ui, FOLDER_HEIGHT);
        let [mut left, mut right] = widgets::split(&mut top, right_width);
        let [mut new, mut examples] = widgets::stack(&mut left, EXAMPLES_HEIGHT);
        let [mut saves, mut others] = widgets::stack(&mut right, OTHER_WAYS_HEIGHT);
        widgets::tall_card(&mut new, |ui| self.charter.ui(ui, megamek, actions));
        widgets::tall_card(&mut examples, |ui| examples_ui(ui, actions));
        widgets::tall_card(&mut saves, |ui| self.campaigns_ui(ui, folder, actions));
        widgets::tall_card(&mut others, |ui| other_ways_ui(ui, actions));
        card(&mut bottom, |ui| {
            folder_panel::ui(ui, megamek, WhichFolder::Default, actions)
        });
    }

    fn campaigns_ui(&mut self, ui: &mut Ui, folder: &SaveFolder, actions: &mut Vec<Action>) {
        title_bar(ui, "Your campaigns", |ui| {
            if let Some(latest) = self.saves.first()
                && ui.add(primary(ui, "Continue")).on_hover_text(&latest.name).clicked()
            {
                actions.push(Action::OpenFile(latest.path.clone()));
            }
            if ui.button("Open a file…").clicked() {
                actions.push(OpenDialog::default().into());
            }
        });
        if self.saves.is_empty() {
            ui.label(muted(
                "None yet. Start a new campaign or an example, and it will be here once you save it.",
            ));
            ui.label(muted(format!("Saves are kept in {}", folder.path().display())).small());
        } else {
            saves_ui(ui, &self.saves, actions);
        }
    }
}

/// Returns whether its button was clicked.
fn way_ui(ui: &mut Ui, symbol: Icon, title: &str, about: &str, button: &str) -> bool {
    let row = ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 42.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let is_clicked = ui.add_sized([96.0, 28.0], Button::new(button)).clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(icon(symbol).size(22.0).color(palette(ui).warning));
                ui.vertical(|ui| {
                    ui.label(bold(title));
                    ui.add(Label::new(muted(about).small()).truncate());
                });
            });
            is_clicked
        },
    );
    row.inner
}

fn examples_ui(ui: &mut Ui, actions: &mut Vec<Action>) {
    const TABLE: Table = Table(&[Column::text("", 134.0), Column::wide("")]);
    ui.heading("Examples");
    Table::rows(ui, |ui| {
        for example in &EXAMPLES {
            let row = TABLE.selectable_row(ui, example.title, false, |cells| {
                cells.text(bold(example.title));
                cells.text(muted(example.about).small());
            });
            if row.clicked() {
                actions.push(Action::begin(example.open()));
            }
        }
    });
}

fn other_ways_ui(ui: &mut Ui, actions: &mut Vec<Action>) {
    let about = "Choose a .cpnx or .mul file, or drop it here.";
    if way_ui(ui, Icon::Import, "Bring a campaign from MekHQ", about, "Import…") {
        actions.push(import::dialog(None).into());
    }
    ui.separator();
    let about = "Pick two forces, see the odds, and watch.";
    if way_ui(ui, Icon::Swords, "One battle, with no campaign", about, "Skirmish") {
        actions.push(Action::OpenSkirmish);
    }
    ui.separator();
    let about = "Change a Mek or a vehicle, and export it.";
    if way_ui(
        ui,
        Icon::DraftingCompass,
        "Design a machine, with no campaign",
        about,
        "Mek lab",
    ) {
        actions.push(Action::OpenLab);
    }
}
