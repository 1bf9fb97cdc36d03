//! The questions that keep work from being lost: on closing, after a crash, and when two have saved to one file.

use std::path::Path;

use eframe::egui::Ui;

use super::buttons;
use crate::campaign::long_date;
use crate::save::{Recovery, SaveListing, copy_beside};
use crate::ui::action::{Action, Departure, Notice, Step};
use crate::ui::start::{saves_ui, when};
use crate::ui::widgets::{muted, primary};

const LIST_SIZE: [f32; 2] = [560.0, 300.0];

pub fn unsaved_ui(ui: &mut Ui, departure: &mut Option<Departure>, actions: &mut Vec<Action>) {
    ui.heading("Save before closing?");
    ui.label(match departure {
        Some(Departure::ToStart | Departure::Quit) => "This campaign has changes that are not saved.",
        _ => "This campaign has changes that are not saved, and another is about to take its place.",
    });
    buttons(ui, |ui| {
        let saves = ui.add(primary(ui, "Save and close")).clicked();
        if ui.button("Close without saving").clicked() || saves {
            actions.extend(saves.then(|| Step::Save.into()));
            actions.extend(departure.take().map(Action::Abandon));
        }
    });
}

pub fn conflict_ui(ui: &mut Ui, path: &Path, actions: &mut Vec<Action>) {
    ui.set_width(LIST_SIZE[0]);
    ui.heading("This file has changed");
    ui.label(format!(
        "Another window or program has saved to {} since this one opened it.",
        path.display()
    ));
    ui.label(muted("Nothing has been overwritten. A copy beside it keeps both."));
    buttons(ui, |ui| {
        if ui.add(primary(ui, "Save a copy")).clicked() {
            actions.push(Step::SaveAs(copy_beside(path)).into());
        }
        if ui
            .button("Overwrite it")
            .on_hover_text("What the other saved is lost.")
            .clicked()
        {
            actions.push(Step::SaveAs(path.into()).into());
        }
        if ui
            .button("Open it instead")
            .on_hover_text("Your changes in this window are lost.")
            .clicked()
        {
            actions.push(Action::Abandon(Departure::Open(path.into())));
        }
    });
}

pub fn recover_ui(ui: &mut Ui, offered: &mut Option<Box<Recovery>>, actions: &mut Vec<Action>) {
    let Some(Recovery { campaign, written, .. }) = offered.as_deref() else {
        return ui.close();
    };
    ui.heading(format!("Recover {}?", campaign.name()));
    ui.label(format!(
        "Muster stopped before this campaign was saved. Its latest good autosave is of {}, written on {}.",
        long_date(campaign.date()),
        when(*written)
    ));
    ui.label(muted("Its own file, if it has one, stays as it is until you save."));
    buttons(ui, |ui| {
        if ui.add(primary(ui, "Recover")).clicked() {
            actions.extend(
                offered
                    .take()
                    .map(|recovery| Action::Depart(Departure::Recover(recovery))),
            );
        }
        if ui.button("Do not ask again").clicked() {
            offered
                .take()
                .into_iter()
                .for_each(|recovery| recovery.autosaves.settle());
            actions.push(Action::Tell(Some(Notice::News(
                "The File menu can still open that autosave.".into(),
            ))));
        }
    });
}

pub fn autosaves_ui(ui: &mut Ui, autosaves: &[SaveListing], actions: &mut Vec<Action>) {
    ui.set_width(LIST_SIZE[0]);
    ui.heading("Open an autosave");
    ui.label(muted(
        "One is written after each battle, contract and month. It opens as a campaign that is not saved yet.",
    ));
    if autosaves.is_empty() {
        ui.label("There are none yet.");
    } else {
        ui.allocate_ui(LIST_SIZE.into(), |ui| saves_ui(ui, autosaves, actions));
    }
    buttons(ui, |_| {});
}
