//! A skirmish from one round of a recorded battle. It lies over the campaign or the skirmish that the battle is from.

use eframe::egui::{Align, Label, Layout, Ui};

use super::battle::SkirmishBattle;
use crate::dice::Seed;
use crate::resolve::LiveBattle;
use crate::ui::seed;
use crate::ui::shared::action::{Action, Trial};
use crate::ui::theme::SMALL_GAP;
use crate::ui::widgets::{bold, muted};

pub struct TrialScreen {
    trial: Trial,
    battle: SkirmishBattle,
}

impl TrialScreen {
    pub fn new(trial: Trial) -> Self {
        let battle = Self::begin(&trial, seed::fresh());
        Self { trial, battle }
    }

    fn begin(trial: &Trial, seed: Seed) -> SkirmishBattle {
        let live = LiveBattle::from_round(&trial.record, trial.round, seed);
        let setting = format!("{}, from round {}", trial.title, trial.round);
        SkirmishBattle::commanded(live, setting, trial.side_names.clone(), None)
    }

    #[cfg(test)]
    pub fn live_battle(&self) -> Option<&LiveBattle> {
        self.battle.live_battle()
    }

    /// Fills the top bar.
    pub fn bar_ui(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        ui.add_space(SMALL_GAP);
        ui.label(bold(format!("Skirmish from round {}", self.trial.round)).size(15.0));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Back to the replay").clicked() {
                actions.push(Action::EndTrial);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(
                    Label::new(muted(
                        "Try another plan. Nothing here changes the battle that was fought.",
                    ))
                    .truncate(),
                );
            });
        });
    }

    pub fn ui(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        if self.battle.ui(ui, "Done", actions) {
            self.battle = Self::begin(&self.trial, seed::fresh());
        } else if !self.battle.has_battle() {
            actions.push(Action::EndTrial);
        }
    }
}
