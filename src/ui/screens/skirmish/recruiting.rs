//! The dialogs that fill a side: from the catalogue, at random, or from a MegaMek list.

use eframe::egui::{DragValue, Grid, Label, Ui, vec2};

use super::{list, list_height, modal};
use crate::battle::{Entrant, Side};
use crate::dice::Seed;
use crate::report::{Named, count};
use crate::resolve::{Draft, Lineup};
use crate::scenario::Library;
use crate::ui::shared::browser::Browser;
use crate::ui::theme::GAP;
use crate::ui::widgets::file_dialog::FileKind;
use crate::ui::widgets::file_picker::FilePicker;
use crate::ui::widgets::{BV, capitalised, dialog_buttons, muted, primary, scrolling, segments, sentence, warning};
use crate::unit::{BattleValue, Experience, Tech};

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Catalogue,
    Draft,
    List,
}

/// It keeps its searches and settings from one side to the other.
pub struct Recruiter {
    open: Option<(Side, Way)>,
    browser: Option<Browser>,
    draft: Draft,
    picker: FilePicker,
    problem: Option<String>,
    /// Of the list that has just been read.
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
            draft: Draft::default(),
            picker,
            problem: None,
            left_out: Vec::new(),
        }
    }
}

impl Recruiter {
    /// A random force starts out as a match for its `rival`.
    pub fn open(&mut self, side: Side, way: Way, rival: BattleValue) {
        (self.open, self.problem, self.left_out) = (Some((side, way)), None, Vec::new());
        if rival > BattleValue::default() {
            self.draft.budget = rival;
        }
    }

    /// Returns whether it has used the `seed`.
    pub fn ui(&mut self, ui: &Ui, lineups: &mut [Lineup; 2], library: &Library, seed: Seed) -> bool {
        let Some((side, way)) = self.open else { return false };
        let (rivals, before) = (lineups[side.enemy().index()].units.len(), self.problem.clone());
        let mut recruits = Recruits {
            side,
            lineup: &mut lineups[side.index()],
            rivals,
        };
        let mut has_drawn = false;
        let closes = modal(ui, if way == Way::Catalogue { 900.0 } else { 460.0 }, |ui| match way {
            Way::Catalogue => self.catalogue_ui(ui, &mut recruits, library),
            Way::Draft => has_drawn = self.draft_ui(ui, &mut recruits, library, seed),
            Way::List => self.list_ui(ui, &mut recruits, library),
        });
        self.open.take_if(|_| closes);
        if self.problem != before {
            ui.request_repaint();
        }
        has_drawn
    }

    fn catalogue_ui(&mut self, ui: &mut Ui, recruits: &mut Recruits, library: &Library) {
        ui.heading(format!("Add units to {}", recruits.side.words()));
        self.browser.take_if(|browser| !browser.lists(library));
        let (browser, room) = (
            self.browser.get_or_insert_with(|| Browser::of_combatants(library)),
            list_height(ui),
        );
        let clicked = ui.allocate_ui(vec2(ui.available_width(), room + 80.0), |ui| {
            ui.set_min_height(room + 80.0);
            browser.table_ui(ui, recruits.lineup.units.last().map(|unit| &unit.design))
        });
        if let Some(design) = clicked.inner {
            let unit = [Entrant::fresh(recruits.side, design)];
            self.problem = Lineup::admit(&unit, recruits.rivals + recruits.lineup.units.len())
                .err()
                .map(sentence);
            recruits
                .lineup
                .units
                .extend(unit.into_iter().filter(|_| self.problem.is_none()));
        }
        ui.horizontal(|ui| {
            if ui.add(primary(ui, "Done")).clicked() {
                ui.close();
            }
            let (lineup, side) = (&recruits.lineup, recruits.side.words());
            let (units, value) = (count(lineup.units.len(), "unit"), lineup.value());
            let tally = format!("A click adds a design. {side} has {units}, BV {value}.");
            match &self.problem {
                Some(problem) => warning(ui, problem),
                None => drop(ui.add(Label::new(muted(tally)).truncate())),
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
            let bases = [(Tech::InnerSphere, "Inner Sphere".into()), (Tech::Clan, "Clan".into())];
            draft.tech = segments(ui, draft.tech, bases).unwrap_or(draft.tech);
            ui.end_row();
            ui.label(muted("Crews"));
            let levels = [Green, Regular, Veteran, Elite].map(|level| (level, capitalised(&level.to_string())));
            draft.experience = segments(ui, draft.experience, levels).unwrap_or(draft.experience);
            ui.end_row();
            ui.label(muted("Units"));
            let mixes = [(false, "Meks only".into()), (true, "Combined arms".into())];
            draft.has_combined_arms = segments(ui, draft.has_combined_arms, mixes).unwrap_or(draft.has_combined_arms);
            ui.end_row();
        });
        recruits.caution_ui(ui);
        self.problem.iter().for_each(|problem| warning(ui, problem));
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
                scrolling(ui, "left out", |ui| self.left_out.iter().for_each(|it| warning(ui, it)));
            });
            if ui.add(primary(ui, "Done")).clicked() {
                ui.close();
            }
            return;
        }
        ui.label(muted("Its units keep their crews and their damage."));
        let mut settled = self.picker.ui(ui);
        recruits.caution_ui(ui);
        self.problem.iter().for_each(|problem| warning(ui, problem));
        dialog_buttons(ui, |ui| settled |= self.picker.confirm_button(ui, "Read the list"));
        let Some(path) = self.picker.path().filter(|_| settled) else {
            return;
        };
        let read = list::read(&path, recruits.side, library.catalogue()).map_err(|error| error.to_string());
        match read.and_then(|(units, left_out)| recruits.replace(units).map(|()| left_out)) {
            Ok(left_out) if left_out.is_empty() => ui.close(),
            Ok(left_out) => self.left_out = left_out,
            Err(problem) => self.problem = Some(problem),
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
        Lineup::admit(&units, self.rivals).map_err(sentence)?;
        self.lineup.units = units;
        Ok(())
    }

    fn caution_ui(&self, ui: &mut Ui) {
        if !self.lineup.units.is_empty() {
            ui.label(muted(format!(
                "It replaces the {} there now.",
                count(self.lineup.units.len(), "unit")
            )));
        }
    }
}
