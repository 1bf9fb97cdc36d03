//! The dialog that names a new formation, or renames one.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Key, Response, TextEdit, Ui};

use crate::campaign::{Command, ToeCommand};
use crate::force::FormationId;
use crate::ui::shared::action::{Dialog, DialogContext};
use crate::ui::shared::page::Page;
use crate::ui::widgets::{dialog_buttons, primary, text_field};

#[derive(Clone, Copy)]
pub enum Naming {
    NewUnder(FormationId),
    Rename(FormationId),
}

pub struct NameDialog {
    naming: Naming,
    name: String,
    is_first_frame: bool,
}

impl NameDialog {
    pub fn new(naming: Naming, suggestion: impl Into<String>) -> Self {
        Self {
            naming,
            name: suggestion.into(),
            is_first_frame: true,
        }
    }

    fn command(&self) -> Command {
        let name = self.name.clone();
        match self.naming {
            Naming::NewUnder(parent) => Command::Toe(ToeCommand::CreateFormation { parent, name }),
            Naming::Rename(id) => Command::Toe(ToeCommand::Rename(id, name)),
        }
    }
}

impl Dialog for NameDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let Some(page) = &mut Page::in_dialog(context) else {
            return ui.close();
        };
        let (heading, verb) = match self.naming {
            Naming::NewUnder(_) => ("Name the new formation", "Create"),
            Naming::Rename(_) => ("Rename formation", "Rename"),
        };
        ui.heading(heading);
        let field = text_field(ui, &mut self.name, "Formation name", f32::INFINITY);
        if self.is_first_frame {
            self.is_first_frame = false;
            select_all(ui, &field, &self.name);
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_entered && page.campaign.check(&self.command()).is_ok() {
            page.act(self.command());
        }
        dialog_buttons(ui, |ui| {
            page.button(ui, primary(ui, verb), self.command());
        });
    }
}

/// Selects the suggestion, so that typing replaces it.
fn select_all(ui: &Ui, field: &Response, text: &str) {
    field.request_focus();
    let whole = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(whole));
    state.store(ui.ctx(), field.id);
}
