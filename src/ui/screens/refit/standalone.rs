//! The lab with no campaign: any design of the catalogue or of a unit file, in any year.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{Align, Button, Layout, Ui};

use super::bench::Bench;
use super::editor::Editor;
use super::work::Venue;
use crate::megamek;
use crate::scenario::Library;
use crate::ui::shared::action::{Action, LeaveFor};
use crate::ui::shared::browser::Browser;
use crate::ui::shared::record_sheet;
use crate::ui::shared::refit::is_refittable;
use crate::ui::shared::undo::UndoButtons;
use crate::ui::theme::{CONTROL_HEIGHT, DETAIL_WIDTH, SMALL_GAP};
use crate::ui::widgets::file_dialog::FileKind;
use crate::ui::widgets::file_picker::FilePicker;
use crate::ui::widgets::{self, bold, caption, muted, primary, sentence, tall_card};
use crate::unit::Design;

const UNIT_FILES: FileKind = FileKind {
    name: "MegaMek unit",
    extensions: &["mtf", "blk"],
};
const FILE_HEIGHT: f32 = 66.0;
/// The lab opens in this year, or in the design's own if that is later.
const USUAL_YEAR: u16 = 3025;

pub struct LabScreen {
    /// Every design that has been opened keeps its draft.
    benches: Vec<Bench>,
    /// With none, the player is choosing a design.
    open: Option<usize>,
    editor: Editor,
    browser: Option<Browser>,
    selected: Option<Arc<Design>>,
    picker: FilePicker,
}

impl Default for LabScreen {
    fn default() -> Self {
        Self {
            benches: Vec::new(),
            open: None,
            editor: Editor::default(),
            browser: None,
            selected: None,
            picker: FilePicker::to_open(UNIT_FILES).unfocused(),
        }
    }
}

impl LabScreen {
    /// Fills the top bar.
    pub fn bar_ui(ui: &mut Ui, actions: &mut Vec<Action>) {
        ui.add_space(SMALL_GAP);
        ui.label(bold("Mek lab").size(15.0));
        ui.label(muted("Change a Mek, a vehicle or a VTOL, and export it for MegaMek."));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button("Back to the start").clicked() {
                actions.push(Action::Leave(LeaveFor::StartScreen));
            }
        });
    }

    /// Names the drafts that leaving would lose.
    pub fn unexported(&self) -> Vec<String> {
        let lost = self.benches.iter().filter(|bench| bench.is_lost_without(&bench.kept));
        lost.map(Bench::name).collect()
    }

    pub fn undo(&mut self) {
        if let Some(bench) = self.bench_in_use() {
            bench.undo();
        }
    }

    pub fn redo(&mut self) {
        if let Some(bench) = self.bench_in_use() {
            bench.redo();
        }
    }

    /// Undo and Redo do not reach a bench that is behind a dialog.
    fn bench_in_use(&mut self) -> Option<&mut Bench> {
        if self.editor.has_dialog() {
            return None;
        }
        self.benches.get_mut(self.open?)
    }

    pub fn undo_buttons(&self) -> Option<UndoButtons> {
        Some(self.benches.get(self.open?)?.undo_buttons())
    }

    pub fn open_file(&mut self, path: &Path) -> Result<(), String> {
        let design = megamek::read_design(path).map_err(|error| error.to_string())?;
        self.open(&Arc::new(design))
    }

    fn open(&mut self, design: &Arc<Design>) -> Result<(), String> {
        let index = match self.benches.iter().position(|bench| bench.old.design == *design) {
            Some(index) => index,
            None => {
                let year = design.blueprint().year.max(USUAL_YEAR);
                self.benches.push(Bench::new(design, year, &[]).map_err(sentence)?);
                self.benches.len() - 1
            }
        };
        self.open = Some(index);
        self.editor.turn_to_another();
        Ok(())
    }

    pub fn ui(&mut self, ui: &mut Ui, library: &Library, actions: &mut Vec<Action>) {
        let before = self.open;
        if let Some(bench) = self.open.and_then(|index| self.benches.get_mut(index)) {
            let venue = Venue { library, machine: None };
            if self.editor.ui(ui, bench, venue, actions) {
                self.open = None;
            }
        } else if let Err(problem) = ui.push_id("choice", |ui| self.choice_ui(ui, library)).inner {
            actions.push(Action::problem(problem));
        }
        if self.open != before {
            actions.push(Action::DismissNotice);
        }
    }

    fn choice_ui(&mut self, ui: &mut Ui, library: &Library) -> Result<(), String> {
        let [mut left, mut right] = widgets::with_details(ui, DETAIL_WIDTH);
        let mut wants_file = false;
        tall_card(&mut left, |ui| {
            ui.heading("Which design do you start from?");
            let [mut list, mut file] = widgets::stack(ui, FILE_HEIGHT);
            self.browser.take_if(|browser| !browser.lists(library));
            let browser = self
                .browser
                .get_or_insert_with(|| Browser::of_those(library, is_refittable));
            if let Some(design) = browser.table_ui(&mut list, self.selected.as_ref()) {
                self.selected = Some(design);
            }
            wants_file = self.file_ui(&mut file);
        });
        let design = tall_card(&mut right, |ui| self.selected_ui(ui));
        match (design, self.picker.path()) {
            (Some(design), _) => self.open(&design),
            (None, Some(path)) if wants_file => self.open_file(&path),
            _ => Ok(()),
        }
    }

    /// Returns whether the file is to be opened.
    fn file_ui(&mut self, ui: &mut Ui) -> bool {
        caption(ui, "Or a MegaMek unit file");
        let [mut path, mut button] = widgets::split(ui, 90.0);
        let is_entered = self.picker.ui(&mut path);
        let open = button.add_enabled(self.picker.path().is_some(), Button::new("Open file"));
        open.on_disabled_hover_text("Type or choose a path first.").clicked() || is_entered
    }

    /// Returns the design that is to be opened.
    fn selected_ui(&self, ui: &mut Ui) -> Option<Arc<Design>> {
        let [mut sheet, mut foot] = widgets::stack(ui, CONTROL_HEIGHT);
        let mut opened = None;
        widgets::scrolling(&mut sheet, "sheet", |ui| {
            let mut drafts = self.benches.iter().filter(|bench| bench.differs()).peekable();
            if drafts.peek().is_some() {
                caption(ui, "Your drafts");
                for bench in drafts {
                    if widgets::link(ui, &bench.name()).clicked() {
                        opened = Some(bench.old.design.clone());
                    }
                }
                ui.separator();
            }
            match &self.selected {
                Some(design) => {
                    ui.heading(design.name());
                    record_sheet::ui(ui, design, design.fresh());
                }
                None => drop(ui.label(muted("Choose a design to see its record sheet, or open a unit file."))),
            }
        });
        let open = foot.add_enabled(self.selected.is_some(), primary(&foot, "Open in the lab"));
        if open.on_disabled_hover_text("Choose a design first.").clicked() {
            opened = self.selected.clone();
        }
        opened
    }
}
