//! A screen's access to the campaign, and the buttons that send it commands.

use std::sync::Arc;

use eframe::egui::{Button, Checkbox, Response, Ui};

use crate::campaign::{Campaign, Command, Refusal};
use crate::money::CBills;
use crate::ui::memo::remembered;
use crate::ui::shared::action::{Action, DialogContext};
use crate::ui::shared::confirmation::{Confirmation, Question};

/// A screen may read the campaign and queue actions, but it cannot change the campaign itself.
pub struct Page<'a> {
    pub campaign: &'a Campaign,
    pub actions: &'a mut Vec<Action>,
}

impl<'a> Page<'a> {
    /// Returns `None` if no campaign is open.
    pub fn in_dialog(context: DialogContext<'a>) -> Option<Self> {
        Some(Self {
            campaign: context.campaign?,
            actions: context.actions,
        })
    }

    pub fn act(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    /// Calls [`Campaign::check`], but only once for each state of the campaign.
    #[track_caller]
    pub fn check(&self, ui: &Ui, command: &Command) -> Arc<Result<CBills, Refusal>> {
        remembered(ui, command, || self.campaign.check(command))
    }

    /// Shows a button that is disabled, and says why, if the command would be refused. The caller acts on the click.
    pub fn checked(&self, ui: &mut Ui, button: Button, command: &Command) -> Response {
        match &*self.check(ui, command) {
            &Ok(price) if price > CBills::ZERO => ui.add(button).on_hover_text(format!("Costs {price} C-bills.")),
            Ok(_) => ui.add(button),
            Err(refusal) => ui
                .add_enabled(false, button)
                .on_disabled_hover_text(refusal.to_string()),
        }
    }

    /// Shows a checked button that sends the command when it is clicked.
    pub fn button(&mut self, ui: &mut Ui, button: Button, command: Command) -> Response {
        let response = self.checked(ui, button, &command);
        // After the first click of a double click, another row may be under the pointer.
        if response.clicked() && !response.double_clicked() && !response.triple_clicked() {
            self.act(command);
        }
        response
    }

    /// Shows a button whose command cannot be undone, and so is sent only after a question.
    pub fn confirmed_button(&mut self, ui: &mut Ui, verb: &str, command: Command, question: impl FnOnce() -> Question) {
        if self.checked(ui, Button::new(format!("{verb}…")), &command).clicked() {
            self.act(Confirmation {
                question: question(),
                verb: verb.into(),
                commands: vec![command],
            });
        }
    }

    /// Shows a checkbox that sends `command(!ticked)`.
    pub fn checkbox(
        &mut self,
        ui: &mut Ui,
        label: &str,
        mut ticked: bool,
        command: impl FnOnce(bool) -> Command,
    ) -> Response {
        let command = command(!ticked);
        let checkbox = Checkbox::new(&mut ticked, label);
        let response = match &*self.check(ui, &command) {
            Ok(_) => ui.add(checkbox),
            Err(refusal) => ui
                .add_enabled(false, checkbox)
                .on_disabled_hover_text(refusal.to_string()),
        };
        if response.changed() {
            self.act(command);
        }
        response
    }
}
