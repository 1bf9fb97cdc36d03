//! The questions that keep work from being lost: on closing, after a crash, and when two have saved to one file.

use std::path::PathBuf;

use eframe::egui::Ui;

use crate::campaign::{Command, OptionsCommand, long_date};
use crate::force::FormationTable;
use crate::save::{Recovery, copy_beside};
use crate::ui::shared::action::{Action, Dialog, DialogContext, LeaveFor, SessionAction};
use crate::ui::shared::page::Page;
use crate::ui::shared::saves::file_time;
use crate::ui::widgets::{closing_button, dialog_buttons, muted, primary};

const CONFLICT_WIDTH: f32 = 560.0;

/// It is asked before the player leaves a campaign that has unsaved work.
pub struct UnsavedQuestion {
    /// It is taken when the player answers.
    pub leave_for: Option<LeaveFor>,
}

impl Dialog for UnsavedQuestion {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        ui.heading("Save before closing?");
        ui.label(match self.leave_for {
            Some(LeaveFor::StartScreen | LeaveFor::Quit) => "This campaign has changes that are not saved.",
            _ => "This campaign has changes that are not saved, and another is about to take its place.",
        });
        dialog_buttons(ui, |ui| {
            let saves = ui.add(primary(ui, "Save and close")).clicked();
            let discards = ui.button("Close without saving").clicked();
            if saves {
                context.actions.push(SessionAction::Save.into());
            }
            if (saves || discards)
                && let Some(leave_for) = self.leave_for.take()
            {
                context.actions.push(Action::LeaveUnasked(leave_for));
            }
        });
    }
}

/// It is asked before the player leaves a skirmish that has units in it.
pub struct SkirmishQuestion {
    /// It is taken when the player answers.
    pub leave_for: Option<LeaveFor>,
}

impl Dialog for SkirmishQuestion {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        ui.heading("Leave this skirmish?");
        ui.label("A skirmish is not saved, so its forces, its map and its battle will be gone.");
        dialog_buttons(ui, |ui| {
            if ui.add(primary(ui, "Leave")).clicked()
                && let Some(leave_for) = self.leave_for.take()
            {
                context.actions.push(Action::LeaveUnasked(leave_for));
            }
        });
    }
}

/// It is asked before the player leaves the start screen's lab, if it has drafts that are not exported.
pub struct LabQuestion {
    pub drafts: Vec<String>,
    /// It is taken when the player answers.
    pub leave_for: Option<LeaveFor>,
}

impl Dialog for LabQuestion {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        ui.heading("Leave without exporting?");
        ui.label(format!(
            "With no campaign, only a unit file keeps a design. These have changes that are not exported: {}.",
            self.drafts.join(", ")
        ));
        ui.horizontal(|ui| {
            closing_button(ui, "Stay in the lab");
            if ui.button("Leave and lose them").clicked()
                && let Some(leave_for) = self.leave_for.take()
            {
                context.actions.push(Action::LeaveUnasked(leave_for));
            }
        });
    }
}

/// It is asked before an action that would leave out changes on the Rules screen.
pub struct UnappliedRulesQuestion {
    pub table: FormationTable,
    /// What the player was about to do. It is taken when they answer.
    pub interrupted: Option<Action>,
}

impl Dialog for UnappliedRulesQuestion {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let Some(page) = &mut Page::in_dialog(context) else {
            return ui.close();
        };
        ui.heading("Apply your changes?");
        ui.label("The formation sizes and points have changes that are not applied.");
        dialog_buttons(ui, |ui| {
            let command = Command::Options(OptionsCommand::SetTable(self.table.clone()));
            let applies = page.button(ui, primary(ui, "Apply and go on"), command).clicked();
            let discards = ui.button("Discard and go on").clicked();
            if (applies || discards)
                && let Some(interrupted) = self.interrupted.take()
            {
                page.act(SessionAction::DiscardRules);
                page.act(interrupted);
            }
        });
    }
}

/// It is asked when another window or program has saved to the campaign's file.
pub struct ConflictQuestion {
    pub path: PathBuf,
}

impl Dialog for ConflictQuestion {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let path = &self.path;
        ui.set_width(CONFLICT_WIDTH);
        ui.heading("This file has changed");
        ui.label(format!(
            "Another window or program has saved to {} since this one opened it.",
            path.display()
        ));
        ui.label(muted("Nothing has been overwritten. A copy beside it keeps both."));
        dialog_buttons(ui, |ui| {
            if ui.add(primary(ui, "Save a copy")).clicked() {
                context.actions.push(SessionAction::SaveAs(copy_beside(path)).into());
            }
            let overwrite = ui.button("Overwrite it");
            if overwrite.on_hover_text("What the other saved is lost.").clicked() {
                context.actions.push(SessionAction::SaveAs(path.clone()).into());
            }
            let open = ui.button("Open it instead");
            if open.on_hover_text("Your changes in this window are lost.").clicked() {
                context.actions.push(Action::LeaveUnasked(LeaveFor::Save(path.clone())));
            }
        });
    }
}

/// It is asked at the start, when the program last stopped with work that was not saved.
pub struct RecoveryQuestion {
    /// It is taken when the player answers.
    pub recovery: Option<Recovery>,
}

impl Dialog for RecoveryQuestion {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let Some(recovery) = &self.recovery else {
            return ui.close();
        };
        ui.heading(format!("Recover {}?", recovery.campaign.name()));
        ui.label(format!(
            "Muster stopped before this campaign was saved. Its latest good autosave is of {}, written on {}.",
            long_date(recovery.campaign.date()),
            file_time(recovery.written)
        ));
        ui.label(muted("Its own file, if it has one, stays as it is until you save."));
        dialog_buttons(ui, |ui| {
            if ui.add(primary(ui, "Recover")).clicked()
                && let Some(recovery) = self.recovery.take()
            {
                context
                    .actions
                    .push(Action::Leave(LeaveFor::Recovered(Box::new(recovery))));
            }
            if ui.button("Do not ask again").clicked()
                && let Some(recovery) = self.recovery.take()
            {
                recovery.autosaves.settle();
                context
                    .actions
                    .push(Action::news("The File menu can still open that autosave."));
            }
        });
    }
}
