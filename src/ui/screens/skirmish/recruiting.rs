//! The dialogs that fill a side: from the catalogue, at random, or from a MegaMek list.

use std::path::Path;

use eframe::egui::{DragValue, Grid, Label, Ui, vec2};

use super::{list_height, modal};
use crate::battle::{Entrant, Side};
use crate::dice::Seed;
use crate::megamek;
use crate::report::{Named, count};
use crate::resolve::{Lineup, RandomForce};
use crate::scenario::Library;
use crate::ui::shared::browser::Browser;
use crate::ui::theme::GAP;
use crate::ui::widgets::file_dialog::FileKind;
use crate::ui::widgets::file_picker::FilePicker;
use crate::ui::widgets::{BV, capitalised, dialog_buttons, muted, primary, scrolling, sentence, tab_bar, warning};
use crate::unit::{BattleValue, Catalogue, Experience, Tech};

#[derive(Clone, Copy, PartialEq)]
pub enum RecruitingMethod {
    Catalogue,
    Draft,
    List,
}

/// It keeps its searches and settings from one side to the other.
pub struct Recruiter {
    open: Option<(Side, RecruitingMethod)>,
    browser: Option<Browser>,
    draft: RandomForce,
    picker: FilePicker,
    problem: Option<String>,
    /// A sentence on each unit that was left out of the list that has just been read.
    left_out: Vec<String>,
}

impl Default for Recruiter {
    fn default() -> Self {
        let picker = FilePicker::to_open(FileKind {
            name: "MegaMek list",
            extensions: &["mul"],
        });
        Self {
            open: None,
            browser: None,
            draft: RandomForce::default(),
            picker,
            problem: None,
            left_out: Vec::new(),
        }
    }
}

impl Recruiter {
    /// A random force starts out as a match for its `rival`.
    pub fn open(&mut self, side: Side, method: RecruitingMethod, rival: BattleValue) {
        self.open = Some((side, method));
        self.problem = None;
        self.left_out = Vec::new();
        if rival > BattleValue::default() {
            self.draft.budget = rival;
        }
    }

    /// Returns whether it has used the `seed`.
    pub fn ui(&mut self, ui: &Ui, lineups: &mut [Lineup; 2], library: &Library, seed: Seed) -> bool {
        let Some((side, method)) = self.open else { return false };
        let rivals = lineups[side.enemy().index()].units.len();
        let before = self.problem.clone();
        let mut recruits = Recruits {
            side,
            lineup: &mut lineups[side.index()],
            rivals,
        };
        let mut has_drawn = false;
        let closes = modal(
            ui,
            if method == RecruitingMethod::Catalogue {
                900.0
            } else {
                460.0
            },
            |ui| match method {
                RecruitingMethod::Catalogue => self.catalogue_ui(ui, &mut recruits, library),
                RecruitingMethod::Draft => has_drawn = self.draft_ui(ui, &mut recruits, library, seed),
                RecruitingMethod::List => self.list_ui(ui, &mut recruits, library),
            },
        );
        if closes {
            self.open = None;
        }
        if self.problem != before {
            ui.request_repaint();
        }
        has_drawn
    }

    fn catalogue_ui(&mut self, ui: &mut Ui, recruits: &mut Recruits, library: &Library) {
        ui.heading(format!("Add units to {}", recruits.side.words()));
        self.browser.take_if(|browser| !browser.lists(library));
        let browser = self.browser.get_or_insert_with(|| Browser::of_combatants(library));
        let room = list_height(ui);
        let clicked = ui.allocate_ui(vec2(ui.available_width(), room + 80.0), |ui| {
            ui.set_min_height(room + 80.0);
            browser.table_ui(ui, recruits.lineup.units.last().map(|unit| &unit.design))
        });
        if let Some(design) = clicked.inner {
            let unit = [Entrant::fresh(recruits.side, design)];
            self.problem = Lineup::check_can_join(&unit, recruits.rivals + recruits.lineup.units.len())
                .err()
                .map(sentence);
            if self.problem.is_none() {
                recruits.lineup.units.extend(unit);
            }
        }
        ui.horizontal(|ui| {
            if ui.add(primary(ui, "Done")).clicked() {
                ui.close();
            }
            let lineup = &recruits.lineup;
            let side = recruits.side.words();
            let units = count(lineup.units.len(), "unit");
            let value = lineup.value();
            let tally = format!("A click adds a design. {side} has {units}, BV {value}.");
            match &self.problem {
                Some(problem) => warning(ui, problem),
                None => {
                    ui.add(Label::new(muted(tally)).truncate());
                }
            }
        });
    }

    fn draft_ui(&mut self, ui: &mut Ui, recruits: &mut Recruits, library: &Library, seed: Seed) -> bool {
        use Experience::*;
        let draft = &mut self.draft;
        ui.heading(format!("A random force for {}", recruits.side.words()));
        Grid::new("draft").spacing([GAP, 8.0]).show(ui, |ui| {
            ui.label(muted("Battle Value")).on_hover_text(BV);
            ui.add(DragValue::new(&mut draft.budget.0).speed(50))
                .accessible_name("Battle Value");
            ui.end_row();
            ui.label(muted("Built by")).on_hover_text("Later designs are left out.");
            ui.add(DragValue::new(&mut draft.year)).accessible_name("Year");
            ui.end_row();
            ui.label(muted("Tech base"));
            let bases = [(Tech::InnerSphere, "Inner Sphere"), (Tech::Clan, "Clan")];
            tab_bar(ui, &mut draft.tech, bases);
            ui.end_row();
            ui.label(muted("Crews"));
            let levels = [Green, Regular, Veteran, Elite].map(|level| (level, capitalised(&level.to_string())));
            tab_bar(ui, &mut draft.experience, levels);
            ui.end_row();
            ui.label(muted("Units"));
            let mixes = [(false, "Meks only"), (true, "Combined arms")];
            tab_bar(ui, &mut draft.has_combined_arms, mixes);
            ui.end_row();
        });
        recruits.replacement_note_ui(ui);
        if let Some(problem) = &self.problem {
            warning(ui, problem);
        }
        let mut is_asked = false;
        dialog_buttons(ui, |ui| is_asked = ui.add(primary(ui, "Draw")).clicked());
        if is_asked {
            let units = self.draft.draw(library.catalogue(), seed).map_err(sentence);
            self.problem = units.and_then(|units| recruits.replace(units)).err();
            if self.problem.is_none() {
                ui.close();
            }
        }
        is_asked
    }

    fn list_ui(&mut self, ui: &mut Ui, recruits: &mut Recruits, library: &Library) {
        ui.heading(format!("A MegaMek list for {}", recruits.side.words()));
        if !self.left_out.is_empty() {
            ui.label(format!(
                "{} read. Left out:",
                count(recruits.lineup.units.len(), "unit")
            ));
            ui.allocate_ui(vec2(ui.available_width(), 120.0), |ui| {
                scrolling(ui, "left out", |ui| {
                    for note in &self.left_out {
                        warning(ui, note);
                    }
                });
            });
            if ui.add(primary(ui, "Done")).clicked() {
                ui.close();
            }
            return;
        }
        ui.label(muted("Its units keep their crews and their damage."));
        let mut is_confirmed = self.picker.ui(ui);
        recruits.replacement_note_ui(ui);
        if let Some(problem) = &self.problem {
            warning(ui, problem);
        }
        dialog_buttons(ui, |ui| is_confirmed |= self.picker.confirm_button(ui, "Read the list"));
        if is_confirmed && let Some(path) = self.picker.path() {
            match recruits.read_list(&path, library.catalogue()) {
                Ok(left_out) if left_out.is_empty() => ui.close(),
                Ok(left_out) => self.left_out = left_out,
                Err(problem) => self.problem = Some(problem),
            }
        }
    }
}

/// The side that is being filled.
struct Recruits<'a> {
    side: Side,
    lineup: &'a mut Lineup,
    /// The units of the other side.
    rivals: usize,
}

impl Recruits<'_> {
    fn replace(&mut self, units: Vec<Entrant>) -> Result<(), String> {
        Lineup::check_can_join(&units, self.rivals).map_err(sentence)?;
        self.lineup.units = units;
        Ok(())
    }

    /// Replaces the side's units with those of a list that can take the field. Returns a sentence on each of the
    /// others.
    fn read_list(&mut self, path: &Path, catalogue: &Catalogue) -> Result<Vec<String>, String> {
        let listed = megamek::read_side(path, self.side, catalogue).map_err(|error| match error.fault {
            megamek::ReadError::UnknownDesign(_) => format!("{error}. Is your MegaMek folder chosen?"),
            _ => error.to_string(),
        })?;
        self.replace(listed.entrants)?;
        Ok(listed.left_out)
    }

    fn replacement_note_ui(&self, ui: &mut Ui) {
        if !self.lineup.units.is_empty() {
            ui.label(muted(format!(
                "It replaces the {} there now.",
                count(self.lineup.units.len(), "unit")
            )));
        }
    }
}
