//! The record sheet of a unit in a battle, over whatever screen names it.

use eframe::egui::Ui;

use crate::battle::Entrant;
use crate::ui::shared::action::{Dialog, DialogContext};
use crate::ui::widgets::{closing_button, muted, room, scrolling};

const BODY: [f32; 2] = [520.0, 440.0];

pub struct RecordSheetDialog {
    pub unit: Entrant,
}

impl Dialog for RecordSheetDialog {
    fn ui(&mut self, ui: &mut Ui, _: DialogContext) {
        let unit = &self.unit;
        let size = room::dialog_body(ui, BODY);
        ui.heading(unit.design.name());
        ui.allocate_ui(size, |ui| {
            scrolling(ui, "record sheet", |ui| {
                ui.label(muted(format!("Skill {} · BV {}", unit.skills, unit.value())));
                super::ui(ui, &unit.design, &unit.condition);
            });
        });
        closing_button(ui, "Close");
    }
}
