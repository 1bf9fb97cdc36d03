//! The question that is asked before a command that cannot be undone.

use eframe::egui::Ui;

use crate::campaign::Command;
use crate::ui::shared::action::{Action, Dialog, DialogContext};
use crate::ui::widgets::{dialog_buttons, primary};

pub struct Question {
    heading: String,
    consequence: Option<String>,
}

impl Question {
    pub fn new(heading: impl Into<String>) -> Self {
        Self {
            heading: heading.into(),
            consequence: None,
        }
    }

    /// Adds a line under the heading that says what agreeing would bring.
    pub fn with_consequence(mut self, consequence: impl Into<String>) -> Self {
        self.consequence = Some(consequence.into());
        self
    }
}

pub struct Confirmation {
    pub question: Question,
    /// The label of the button that agrees.
    pub verb: String,
    pub commands: Vec<Command>,
}

impl Dialog for Confirmation {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        ui.heading(&self.question.heading);
        if let Some(consequence) = &self.question.consequence {
            ui.label(consequence);
        }
        dialog_buttons(ui, |ui| {
            if ui.add(primary(ui, &self.verb)).clicked() {
                context.actions.extend(self.commands.drain(..).map(Action::from));
            }
        });
    }
}
