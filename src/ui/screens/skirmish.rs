//! One battle between any two forces, with no campaign.

mod battle;
mod battlefield;
mod board_dialog;
mod conditions;
mod force;
mod odds;
mod recruiting;
mod trial;

use eframe::egui::{Align, Button, Id, Layout, Ui};

use crate::battle::Side;
use crate::dice::Seed;
use crate::report::Named;
use crate::report::sheet::{Printout, SheetForce};
use crate::resolve::{Lineup, Matchup};
use crate::ui::shared::action::{Action, LeaveFor};
use crate::ui::shared::megamek_folder::MegaMekFolder;
use crate::ui::shared::record_sheet;
use crate::ui::theme::{GAP, SMALL_GAP};
use crate::ui::widgets::{self, bold, muted, primary, sentence, tall_card};
use battle::SkirmishBattle;
use battlefield::Battlefield;
use odds::OddsPane;
use recruiting::Recruiter;
pub use trial::TrialScreen;

const ODDS_HEIGHT: f32 = 152.0;
/// The map takes this share of the window's width.
const MAP_SHARE: f32 = 0.33;

#[derive(Default)]
pub struct SkirmishScreen {
    lineups: [Lineup; 2],
    battlefield: Battlefield,
    recruiter: Recruiter,
    odds: OddsPane,
    battle: SkirmishBattle,
    /// It counts the forces drawn and the battles fought, so that each has dice of its own.
    seeds_used: u64,
}

impl SkirmishScreen {
    /// Fills the top bar.
    pub fn bar_ui(ui: &mut Ui, actions: &mut Vec<Action>) {
        ui.add_space(SMALL_GAP);
        ui.label(bold("Skirmish").size(15.0));
        ui.label(muted(
            "Pick two forces and a map, see the odds, and watch or command a battle.",
        ));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Back to the start").clicked() {
                actions.push(Action::Leave(LeaveFor::StartScreen));
            }
        });
    }

    /// Whether leaving it would lose any units that the player has picked.
    pub fn has_forces(&self) -> bool {
        self.lineups.iter().any(|lineup| !lineup.units.is_empty())
    }

    pub fn ui(&mut self, ui: &mut Ui, megamek: &MegaMekFolder, actions: &mut Vec<Action>) {
        if !self.battle.has_battle() {
            return self.setup_ui(ui, megamek, actions);
        }
        let wants_another = self.battle.ui(ui, "Back to the forces", actions);
        if wants_another && self.battle.was_commanded() {
            self.take_command();
        } else if wants_another {
            self.fight();
        }
    }

    fn setup_ui(&mut self, ui: &mut Ui, megamek: &MegaMekFolder, actions: &mut Vec<Action>) {
        let library = megamek.library();
        let [mut left, mut map] = widgets::split(ui, (MAP_SHARE * ui.available_width()).max(330.0));
        let [mut forces, mut odds] = widgets::stack(&mut left, ODDS_HEIGHT);
        let half = (forces.available_width() - GAP) / 2.0;
        for (side, mut ui) in Side::BOTH.into_iter().zip(widgets::split(&mut forces, half)) {
            tall_card(&mut ui, |ui| {
                force::ui(ui, side, &mut self.lineups, &mut self.recruiter, actions)
            });
        }
        let seed = self.seed();
        let has_used_seed = self.recruiter.ui(ui, &mut self.lineups, &library, seed);
        if has_used_seed {
            self.seeds_used += 1;
        }
        tall_card(&mut map, |ui| self.battlefield.ui(ui, &library));

        let matchup = self.matchup();
        self.odds
            .update(ui.ctx(), matchup.clone().ok(), self.battlefield.seed());
        self.battle.poll(ui.ctx());
        tall_card(&mut odds, |ui| {
            let refusal = matchup.err().or_else(|| self.odds.failure());
            self.odds.ui(ui, refusal.as_deref());
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if !self.battle.progress_ui(ui) {
                        let watch = ui.add_enabled(refusal.is_none(), primary(ui, "Watch a battle"));
                        let why_not = refusal.as_deref().unwrap_or_default();
                        if watch.on_disabled_hover_text(why_not).clicked() {
                            self.fight();
                            ui.request_repaint();
                        }
                        let command = ui.add_enabled(refusal.is_none(), Button::new("Command"));
                        let command = command.on_hover_text("Command Blue in a battle.");
                        if command.on_disabled_hover_text(why_not).clicked() {
                            self.take_command();
                            ui.request_repaint();
                        }
                    }
                    if self.has_forces() {
                        record_sheet::print_button(ui, actions, "Print…", || self.printout());
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.odds.means_ui(ui));
                });
            });
        });
    }

    fn printout(&self) -> Printout {
        let force = |side: Side| SheetForce::of_entrants(side.words(), "", &self.lineups[side.index()].units);
        Printout {
            title: "Skirmish".into(),
            forces: Side::BOTH.map(force).into(),
        }
    }

    fn seed(&self) -> Seed {
        // Far from the numbers of the runs for the odds, which branch from the same seed.
        self.battlefield.seed().branch(u64::MAX).branch(self.seeds_used)
    }

    /// An error is a sentence that says why there can be no battle.
    fn matchup(&self) -> Result<Matchup, String> {
        let board = self.battlefield.board().map_err(sentence)?;
        let Battlefield {
            objective,
            rules,
            environment,
            ..
        } = self.battlefield;
        Matchup::between(&self.lineups, board, objective, rules, environment).map_err(sentence)
    }

    fn fight(&mut self) {
        let Ok(matchup) = self.matchup() else { return };
        self.odds.stop();
        self.battle.start(
            matchup,
            self.seed(),
            self.battlefield.name(),
            self.odds.chance_to_win(Side::Blue),
        );
        self.seeds_used += 1;
    }

    fn take_command(&mut self) {
        let Ok(matchup) = self.matchup() else { return };
        self.odds.stop();
        let chance = self.odds.chance_to_win(Side::Blue);
        self.battle
            .take_command(&matchup, self.seed(), self.battlefield.name(), chance);
        self.seeds_used += 1;
    }
}

/// Shows a dialog that can change the skirmish, which the shell's dialogs cannot. Returns whether it is to close.
fn modal(ui: &Ui, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let width = width.min(ui.content_rect().width() - 80.0);
    let closes = widgets::modal(ui, Id::unique(("skirmish", width as u32)), |ui| {
        ui.set_width(width);
        contents(ui);
    });
    if closes {
        ui.request_repaint();
    }
    closes
}

/// Returns the height that the window leaves for a list in a dialog.
fn list_height(ui: &Ui) -> f32 {
    (ui.content_rect().height() - 260.0).clamp(120.0, 440.0)
}
