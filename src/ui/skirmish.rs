//! One battle between any two forces, with no campaign.

use eframe::egui::Ui;

use super::action::Action;
use super::dialog::Outcome;
use super::megamek_folder::MegaMekFolder;

#[derive(Default)]
pub struct Skirmish {}

impl Skirmish {
    /// Fills the window, until the player goes back to the start screen.
    pub fn ui(&mut self, ui: &mut Ui, _: &MegaMekFolder, _: &mut Vec<Action>) -> Outcome {
        if ui.button("Skirmishes are not built yet. Back").clicked() { Outcome::Closed } else { Outcome::Open }
    }
}
