//! The dialogs in which the player writes of a person, and names a machine.

use std::sync::Arc;

use eframe::egui::{Key, Margin, ScrollArea, TextEdit, Ui};

use crate::campaign::{Command, HangarCommand, PersonnelCommand};
use crate::roster::{Machine, MachineId, Person, PersonId, Profile};
use crate::ui::shared::action::{Dialog, DialogContext};
use crate::ui::shared::page::Page;
use crate::ui::widgets::{self, dialog_buttons, muted, primary, text_field};

const LABEL_WIDTH: f32 = 64.0;
const BIOGRAPHY_HEIGHT: f32 = 220.0;
const BIOGRAPHY_ROWS: usize = 10;

pub struct DetailsDialog {
    id: PersonId,
    name: String,
    profile: Profile,
    portrait: String,
}

impl DetailsDialog {
    pub fn new(id: PersonId, person: &Person) -> Self {
        Self {
            id,
            name: person.name.clone(),
            profile: Profile::clone(&person.profile),
            portrait: person.profile.portrait.clone().unwrap_or_default(),
        }
    }

    fn command(&self) -> Command {
        let profile = Profile {
            portrait: (!self.portrait.trim().is_empty()).then(|| self.portrait.clone()),
            ..self.profile.clone()
        };
        PersonnelCommand::Describe(self.id, self.name.clone(), Arc::new(profile)).into()
    }
}

impl Dialog for DetailsDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let Some(page) = &mut Page::in_dialog(context) else {
            return ui.close();
        };
        ui.heading("Personal details");
        let mut is_entered = false;
        let fields = [
            ("Name", &mut self.name),
            ("Callsign", &mut self.profile.callsign),
            ("Origin", &mut self.profile.origin),
            ("Portrait", &mut self.portrait),
        ];
        for (label, text) in fields {
            ui.horizontal(|ui| {
                let label_width = ui.label(muted(label)).rect.width();
                ui.add_space(LABEL_WIDTH - label_width);
                let field = text_field(ui, text, label, f32::INFINITY);
                is_entered |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            });
        }
        ui.label(muted("A portrait is a file within images/portraits of your MegaMek folder.").small());
        ScrollArea::vertical().max_height(BIOGRAPHY_HEIGHT).show(ui, |ui| {
            let field = TextEdit::multiline(&mut self.profile.biography)
                .hint_text("Biography")
                .desired_rows(BIOGRAPHY_ROWS)
                .desired_width(f32::INFINITY)
                .margin(Margin::symmetric(8, 5));
            ui.add(field).accessible_name("Biography");
        });
        finish_ui(ui, page, "Keep", self.command(), is_entered);
    }
}

pub struct MachineNameDialog {
    id: MachineId,
    heading: String,
    name: String,
    is_first_frame: bool,
}

impl MachineNameDialog {
    pub fn new(id: MachineId, machine: &Machine) -> Self {
        Self {
            id,
            heading: format!("Name the {}", machine.design.name()),
            name: machine.nickname.clone().unwrap_or_default(),
            is_first_frame: true,
        }
    }
}

impl Dialog for MachineNameDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let Some(page) = &mut Page::in_dialog(context) else {
            return ui.close();
        };
        ui.heading(&self.heading);
        let field = text_field(ui, &mut self.name, "Machine's name", f32::INFINITY);
        if std::mem::take(&mut self.is_first_frame) {
            field.request_focus();
        }
        ui.label(muted("Leave it empty, and the machine has no name of its own.").small());
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let command = HangarCommand::Name(self.id, self.name.clone());
        finish_ui(ui, page, "Name it", command.into(), is_entered);
    }
}

/// Shows any reason for refusing what is typed, and the buttons.
fn finish_ui(ui: &mut Ui, page: &mut Page, verb: &str, command: Command, is_entered: bool) {
    match &*page.check(ui, &command) {
        Err(refusal) => widgets::warning(ui, &refusal.to_string()),
        Ok(_) if is_entered => return page.act(command),
        Ok(_) => {}
    }
    dialog_buttons(ui, |ui| {
        page.button(ui, primary(ui, verb), command);
    });
}
