//! Takes the place of the screens while the open campaign lacks its designs, so that nothing is drawn from others.

use std::path::Path;

use eframe::egui::{Rect, Ui, vec2};

use crate::ui::shared::action::Action;
use crate::ui::shared::folder_panel::FolderDialog;
use crate::ui::shared::megamek_folder::{FolderAction, MegaMekFolder, WhichFolder};
use crate::ui::shell::session::MissingDesigns;
use crate::ui::theme::SMALL_GAP;
use crate::ui::widgets::{card, muted, pane, primary, warning};

const WIDTH: f32 = 640.0;
const WHY: &str = "Its enemies, its market, its boards and any published star map come from that folder, so play \
    waits until you choose. The units that you have are in the save, and stay whichever you choose. If you give the \
    folder up, the force moves to the nearest built-in world.";

pub fn ui(ui: &mut Ui, missing: MissingDesigns, default: &MegaMekFolder, actions: &mut Vec<Action>) {
    let room = ui.max_rect();
    let column = Rect::from_center_size(room.center(), vec2(WIDTH.min(room.width()), room.height() * 0.6));
    card(&mut pane(ui, "designs", column), |ui| match missing {
        MissingDesigns::BeingRead => {
            ui.heading("Reading this campaign's MegaMek folder…");
            ui.label(muted("Play goes on when its designs are in."));
        }
        MissingDesigns::Unknown { failure } => {
            ui.heading("Which MegaMek folder does this campaign use?");
            ui.label("It has designs from a MegaMek folder, but its save does not say where that is.");
            if let Some(failure) = failure {
                warning(ui, failure);
            }
            choices_ui(ui, None, default, actions);
        }
        MissingDesigns::Unreadable { path, failure } => {
            ui.heading("Where is this campaign's MegaMek folder?");
            ui.label(format!("It uses {}, which has not been read.", path.display()));
            warning(ui, failure);
            choices_ui(ui, Some(path), default, actions);
        }
    });
}

/// `own` is the folder that the save names.
fn choices_ui(ui: &mut Ui, own: Option<&Path>, default: &MegaMekFolder, actions: &mut Vec<Action>) {
    ui.label(muted(WHY));
    ui.add_space(SMALL_GAP);
    ui.horizontal_wrapped(|ui| {
        if ui.add(primary(ui, "Choose the folder…")).clicked() {
            actions.push(FolderDialog::new(WhichFolder::OfCampaign, default.path().or(own)).into());
        }
        if let Some(path) = own
            && ui.button("Try again").clicked()
        {
            actions.push(FolderAction::Read(WhichFolder::OfCampaign, path.into()).into());
        }
        if ui.button("Play on with the built-in designs").clicked() {
            actions.push(FolderAction::UseBuiltInDesigns(WhichFolder::OfCampaign).into());
        }
    });
}
