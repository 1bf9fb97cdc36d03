//! The dialog in which a skirmish's board is picked, from the MegaMek folder or by its path.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{Ui, vec2};

use super::list_height;
use crate::battle::Environment;
use crate::board::Board;
use crate::megamek;
use crate::scenario::Library;
use crate::ui::map;
use crate::ui::widgets::file_dialog::FileKind;
use crate::ui::widgets::file_picker::FilePicker;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, dialog_buttons, matches, muted, primary, search_field, warning};

#[derive(Clone)]
pub struct LoadedBoard {
    pub path: PathBuf,
    pub board: Arc<Board>,
}

pub struct BoardDialog {
    search: String,
    picker: FilePicker,
    /// The one on show, or why it could not be read.
    shown: Option<Result<LoadedBoard, String>>,
}

impl Default for BoardDialog {
    fn default() -> Self {
        Self {
            search: String::new(),
            picker: FilePicker::to_open(FileKind {
                name: "MegaMek board",
                extensions: &["board"],
            }),
            shown: None,
        }
    }
}

impl BoardDialog {
    /// Returns the board in the frame in which it is settled on.
    pub fn ui(&mut self, ui: &mut Ui, library: &Library) -> Option<LoadedBoard> {
        ui.heading("Choose a board");
        let typed = self.picker.path();
        if self.picker.ui(ui)
            && let Some(path) = self.picker.path()
        {
            self.read(path);
        } else if typed != self.picker.path() {
            self.shown = None;
        }
        let height = if library.boards().is_empty() && self.shown.is_none() {
            40.0
        } else {
            list_height(ui)
        };
        ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
            let [mut list, mut preview] = widgets::split(ui, ui.available_width() * 0.55);
            self.list_ui(&mut list, library);
            match &self.shown {
                Some(Ok(loaded)) => map::ui(&mut preview, &loaded.board, None, Environment::default()),
                Some(Err(problem)) => warning(&mut preview, problem),
                None => {
                    preview.label(muted("The board that you choose is shown here."));
                }
            }
        });
        let mut is_confirmed = false;
        dialog_buttons(ui, |ui| {
            let has_one = matches!(self.shown, Some(Ok(_))) || self.picker.path().is_some();
            let settle = ui.add_enabled(has_one, primary(ui, "Use this board"));
            is_confirmed = settle
                .on_disabled_hover_text("Pick a board, or type its path.")
                .clicked();
        });
        if !is_confirmed {
            return None;
        }
        if !matches!(self.shown, Some(Ok(_)))
            && let Some(path) = self.picker.path()
        {
            self.read(path);
        }
        let Some(Ok(loaded)) = &self.shown else { return None };
        ui.close();
        Some(loaded.clone())
    }

    fn list_ui(&mut self, ui: &mut Ui, library: &Library) {
        if library.boards().is_empty() {
            ui.label(muted(
                "The boards of a MegaMek folder are listed here, once one that has any is chosen on the start screen.",
            ));
            return;
        }
        search_field(ui, &mut self.search, "Search boards", f32::INFINITY);
        let found: Vec<_> = library
            .boards()
            .iter()
            .filter(|file| matches(&file.name(), &self.search))
            .collect();
        if found.is_empty() {
            ui.label(muted("No board has that in its name."));
        }
        Table::body(ui, "boards", found.len(), |ui, index| {
            let name = found[index].name();
            let path = &found[index].path;
            let is_shown = matches!(&self.shown, Some(Ok(loaded)) if loaded.path == *path);
            if Table(&[Column::wide("")])
                .selectable_row(ui, &name, is_shown, |cells| cells.text(&name))
                .clicked()
            {
                self.read(path.clone());
            }
        });
    }

    fn read(&mut self, path: PathBuf) {
        let board = megamek::read_board(&path).map_err(|error| error.to_string());
        self.shown = Some(board.map(|board| LoadedBoard {
            path,
            board: Arc::new(board),
        }));
    }
}
