//! The dialog in which the player chooses the force's colour or its camouflage.

use std::sync::Arc;

use eframe::egui::{Color32, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use crate::campaign::{Campaign, Command, Livery, OptionsCommand};
use crate::megamek::picture_title;
use crate::ui::memo::remembered;
use crate::ui::pictures::{self, ROW_PICTURE, UnitPaint};
use crate::ui::shared::action::{Dialog, DialogContext};
use crate::ui::shared::page::Page;
use crate::ui::theme::{RADIUS, ROW_HEIGHT, palette};
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, dialog_buttons, muted, primary, search_field, section, text_field};
use crate::unit::Design;

const WIDTH: f32 = 520.0;
const PREVIEW_HEIGHT: f32 = 66.0;
const MOST_PREVIEWS: usize = 6;
const SWATCH: f32 = 28.0;
const CAMOUFLAGE_ROWS: f32 = 6.5;
const COLOURS: [(&str, [u8; 3]); 13] = [
    ("Crimson", [200, 62, 62]),
    ("Rust", [205, 112, 58]),
    ("Gold", [226, 184, 66]),
    ("Sand", [205, 186, 142]),
    ("Olive", [134, 146, 76]),
    ("Forest", [66, 142, 88]),
    ("Teal", [62, 168, 168]),
    ("Sky", [112, 174, 232]),
    ("Navy", [66, 98, 182]),
    ("Violet", [146, 98, 196]),
    ("Rose", [220, 124, 164]),
    ("Slate", [104, 114, 130]),
    ("White", [232, 234, 238]),
];
const PATTERNS: Table = Table(&[Column::wide("Pattern"), Column::wide("Folder")]);

struct LiveryDialog {
    livery: Livery,
    /// This is a colour of the player's own, as it is being typed.
    code: String,
    search: String,
}

pub fn button(ui: &mut Ui, page: &mut Page) {
    let button = ui.button("Colours…");
    if button.on_hover_text("How the force's machines are painted.").clicked() {
        page.act(LiveryDialog {
            livery: page.campaign.livery().clone(),
            code: String::new(),
            search: String::new(),
        });
    }
}

impl Dialog for LiveryDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let Some(page) = &mut Page::in_dialog(context) else {
            return ui.close();
        };
        let before = self.livery.clone();
        ui.set_width(WIDTH);
        ui.heading("The force's colours");
        let paint = UnitPaint::of_livery(&self.livery, page.campaign);
        let designs = remembered(ui, &(), || previewed(page.campaign));
        ui.horizontal(|ui| {
            for design in designs.iter() {
                pictures::painted_unit_picture(ui, design, &paint, PREVIEW_HEIGHT).on_hover_text(design.name());
            }
        });
        self.colours_ui(ui, page.campaign);
        self.camouflage_ui(ui);
        dialog_buttons(ui, |ui| {
            let command = Command::Options(OptionsCommand::SetLivery(self.livery.clone()));
            page.button(ui, primary(ui, "Paint"), command);
        });
        if self.livery != before {
            ui.request_repaint();
        }
    }
}

impl LiveryDialog {
    fn colours_ui(&mut self, ui: &mut Ui, campaign: &Campaign) {
        section(ui, "Colour");
        let named = COLOURS.map(|(name, colour)| (name, Some(colour)));
        ui.horizontal(|ui| {
            for (name, colour) in [("The faction's colour", None)].into_iter().chain(named) {
                let plain = Livery {
                    colour,
                    camouflage: None,
                };
                if swatch(
                    ui,
                    name,
                    UnitPaint::of_livery(&plain, campaign).colour(),
                    self.livery == plain,
                ) {
                    self.livery = plain;
                    self.code.clear();
                }
            }
        });
        ui.horizontal(|ui| {
            let is_changed = text_field(ui, &mut self.code, "Colour code", 110.0).changed();
            match Color32::from_hex(&format!("#{}", self.code.trim().trim_start_matches('#'))) {
                Ok(colour) if is_changed && colour.is_opaque() => {
                    self.livery = Livery {
                        colour: Some([colour.r(), colour.g(), colour.b()]),
                        camouflage: None,
                    };
                }
                _ => {}
            }
            ui.label(muted("Any other colour, written like #3a7bd5."));
        });
    }

    fn camouflage_ui(&mut self, ui: &mut Ui) {
        section(ui, "Camouflage");
        let Some(folder) = pictures::folder(ui).filter(|folder| !folder.camouflage().is_empty()) else {
            ui.label(muted(
                "Patterns come from a MegaMek or MekHQ folder, which is chosen on the Rules screen.",
            ));
            return;
        };
        search_field(ui, &mut self.search, "Find a pattern", 200.0);
        let found = remembered(ui, &self.search, || {
            let paths = folder.camouflage().iter();
            Vec::from_iter(paths.filter(|path| widgets::matches(path, &self.search)).cloned())
        });
        let size = vec2(WIDTH, CAMOUFLAGE_ROWS * ROW_HEIGHT);
        ui.allocate_ui(size, |ui| {
            ui.set_min_size(size);
            if found.is_empty() {
                ui.label(muted("Nothing matches the search."));
            }
            Table::body(ui, "patterns", found.len(), |ui, index| {
                let path = &found[index];
                let is_chosen = self.livery.camouflage.as_ref() == Some(path);
                let row = PATTERNS.selectable_row(ui, picture_title(path), is_chosen, |cells| {
                    cells.with(|ui| {
                        pictures::camouflage_swatch(ui, path, ROW_PICTURE - 2.0);
                        ui.label(picture_title(path));
                    });
                    cells.text(muted(path.rsplit_once('/').map_or("", |(folder, _)| folder)));
                });
                if row.clicked() {
                    self.livery.camouflage = Some(path.clone());
                }
            });
        });
    }
}

/// Picks machines of different classes.
fn previewed(campaign: &Campaign) -> Vec<Arc<Design>> {
    let mut designs: Vec<Arc<Design>> = Vec::new();
    for (_, machine) in campaign.roster().machines() {
        if designs.len() < MOST_PREVIEWS && designs.iter().all(|shown| shown.class() != machine.design.class()) {
            designs.push(machine.design.clone());
        }
    }
    designs
}

/// Returns whether it was clicked.
fn swatch(ui: &mut Ui, name: &str, colour: Color32, is_chosen: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(SWATCH), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, is_chosen, name));
    let rim = if is_chosen { palette(ui).text } else { palette(ui).muted };
    let painter = ui.painter();
    painter.rect(
        rect.shrink(3.0),
        RADIUS - 2,
        colour,
        (1.0, palette(ui).line),
        StrokeKind::Inside,
    );
    if is_chosen || response.hovered() || response.has_focus() {
        painter.rect_stroke(rect, RADIUS, (1.5, rim), StrokeKind::Inside);
    }
    response.on_hover_text(name).clicked()
}
