//! The full record sheet of a unit, over whatever screen names it.

use eframe::egui::{Frame, Label, Margin, RichText, Ui, vec2};

use super::print::PrintDialog;
use super::{criticals, figure, heat, lists};
use crate::report::count;
use crate::report::sheet::{FigureDrawing, Printout, RecordSheet, SheetUnit};
use crate::ui::shared::action::{Dialog, DialogContext};
use crate::ui::theme::{self, GAP, RADIUS, palette};
use crate::ui::widgets::{self, BV, bold, caption, closing_button, muted, room, scrolling, section, tinted};

const BODY: [f32; 2] = [1_200.0, 620.0];
const BODY_WITH_SLOTS: [f32; 2] = [1_500.0, 860.0];
/// The figure takes this share of the width at most.
const FIGURE_SHARE: f32 = 0.35;
/// Its subtitle takes this much of the room that a dialog has for its body.
const SUBTITLE_HEIGHT: f32 = 14.0;

pub struct RecordSheetDialog {
    unit: SheetUnit,
    sheet: RecordSheet,
    figure: FigureDrawing,
}

impl RecordSheetDialog {
    pub fn new(unit: SheetUnit) -> Self {
        let sheet = RecordSheet::of(&unit);
        Self {
            figure: FigureDrawing::of(&sheet.figure),
            sheet,
            unit,
        }
    }
}

impl Dialog for RecordSheetDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let sheet = &self.sheet;
        let body = if sheet.slots.is_empty() { BODY } else { BODY_WITH_SLOTS };
        let size = room::dialog_body(ui, body) - vec2(0.0, SUBTITLE_HEIGHT);
        widgets::title_bar(ui, &sheet.title, |ui| {
            if sheet.kind.fights() {
                ui.label(RichText::new(format!("BV {}", sheet.value)).heading())
                    .on_hover_text(BV);
            }
        });
        ui.add(Label::new(muted(&sheet.subtitle)).truncate());
        ui.allocate_ui(size, |ui| {
            let whole = ui.available_rect_before_wrap();
            ui.advance_cursor_after_rect(whole);
            let divide = whole.left() + FIGURE_SHARE * whole.width();
            let mut left = widgets::pane(ui, "figure", whole.with_max_x(divide - GAP));
            let mut right = widgets::pane(ui, "lists", whole.with_min_x(divide + GAP));
            if !self.figure.plates.is_empty() {
                caption(&mut left, "Armour");
                figure::ui(&mut left, &self.figure);
            }
            scrolling(&mut right, "record sheet", |ui| lists_ui(ui, sheet));
        });
        ui.horizontal(|ui| {
            closing_button(ui, "Close");
            if ui
                .button("Print…")
                .on_hover_text("Saves it as a PDF to play from.")
                .clicked()
            {
                let dialog = PrintDialog::new(Printout::of_unit(self.unit.clone()));
                context.actions.push(dialog.into());
            }
        });
    }
}

fn lists_ui(ui: &mut Ui, sheet: &RecordSheet) {
    stats_ui(ui, sheet);
    crew_ui(ui, sheet);
    lists::weapons_ui(ui, sheet);
    if let Some(scale) = &sheet.heat {
        heat::ui(ui, scale);
    }
    criticals::ui(ui, sheet);
    lists::stores_ui(ui, sheet);
    if !sheet.notes.is_empty() {
        section(ui, "Notes");
        ui.label(sheet.notes.join(" "));
    }
}

fn stats_ui(ui: &mut Ui, sheet: &RecordSheet) {
    let stats: Vec<_> = sheet.stats.iter().filter(|stat| !stat.figure.is_empty()).collect();
    if stats.is_empty() {
        return;
    }
    ui.columns(stats.len(), |columns| {
        for (ui, stat) in columns.iter_mut().zip(stats) {
            let tile = Frame::NONE.fill(palette(ui).well).corner_radius(RADIUS);
            tile.inner_margin(Margin::symmetric(8, 4)).show(ui, |ui| {
                ui.take_available_width();
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 5.0;
                    ui.label(RichText::new(&stat.figure).font(theme::bold(theme::TITLE_TEXT)));
                    let words = match &*stat.note {
                        "" => stat.label.into(),
                        note => format!("{} ({note})", stat.label),
                    };
                    ui.add(Label::new(muted(words).small()).truncate());
                });
            });
        }
    });
}

fn crew_ui(ui: &mut Ui, sheet: &RecordSheet) {
    let Some(crew) = &sheet.crew else { return };
    if crew.name.is_empty() && crew.wounds == 0 && crew.abilities.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.label(muted(sheet.crew_title()));
        ui.label(bold(&crew.name));
        if crew.wounds > 0 {
            ui.label(tinted(count(crew.wounds, "hit"), palette(ui).warning));
        }
    });
    for ability in crew.abilities.iter() {
        ui.label(muted(format!("{}: {}", ability.name(), ability.description())).small());
    }
}
