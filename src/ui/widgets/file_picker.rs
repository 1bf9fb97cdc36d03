//! A path that can be typed, or chosen in the system's file dialog where there is one.

use std::path::{Path, PathBuf};

use eframe::egui::{Button, Key, Ui};

use super::file_dialog::{self, FileKind, FilePurpose, FileRequest};
use super::modal::take_enter;
use super::{accented, muted, search_field};
use crate::ui::background::BackgroundJob;

const NOTHING_CHOSEN: &str = "Nothing was chosen. If no dialog appeared, this desktop has none: type the path instead.";

pub struct FilePicker {
    text: String,
    field_name: String,
    purpose: FilePurpose,
    /// The file dialog opens here if only a name has been typed.
    suggested_folder: Option<PathBuf>,
    /// There is one while the file dialog is open.
    browsing: Option<BackgroundJob<(), Option<PathBuf>>>,
    came_back_empty: bool,
    /// The field takes the focus when it is first shown, so that a path can be typed at once.
    wants_focus: bool,
    /// The dialog is about this path, so Enter confirms it from outside the field too.
    is_main: bool,
}

/// Returns where files that are meant for others go, unless the player says otherwise.
pub fn documents_folder() -> PathBuf {
    match directories::UserDirs::new() {
        Some(user) => user.document_dir().unwrap_or(user.home_dir()).into(),
        None => ".".into(),
    }
}

impl FilePicker {
    pub fn to_open(kind: FileKind) -> Self {
        Self::new(FilePurpose::Open(kind), None)
    }

    pub fn to_save(kind: FileKind, suggestion: &Path) -> Self {
        Self {
            suggested_folder: suggestion.parent().map(Path::to_owned),
            ..Self::new(FilePurpose::Save(kind), Some(suggestion))
        }
    }

    pub fn for_folder(suggestion: Option<&Path>) -> Self {
        Self::new(FilePurpose::Folder, suggestion)
    }

    fn new(purpose: FilePurpose, suggestion: Option<&Path>) -> Self {
        let field_name = match purpose {
            FilePurpose::Open(kind) | FilePurpose::Save(kind) => {
                format!("Path of a .{} file", kind.extensions.join(" or ."))
            }
            FilePurpose::Folder => "Path of a folder".into(),
        };
        Self {
            text: suggestion.map(|path| path.display().to_string()).unwrap_or_default(),
            field_name,
            purpose,
            suggested_folder: None,
            browsing: None,
            came_back_empty: false,
            wants_focus: true,
            is_main: true,
        }
    }

    /// Names a field that its extensions would name badly.
    pub fn called(mut self, field_name: &str) -> Self {
        self.field_name = field_name.into();
        self
    }

    /// Leaves the focus alone, in a dialog that is mainly about something else.
    pub fn unfocused(mut self) -> Self {
        self.wants_focus = false;
        self.is_main = false;
        self
    }

    /// Leaves out the spaces and quotes that come with a pasted path, and takes `~` for the home folder.
    pub fn path(&self) -> Option<PathBuf> {
        let text = self.text.trim().trim_matches(['"', '\'']);
        if text.is_empty() {
            return None;
        }
        if let Ok(within_home) = Path::new(text).strip_prefix("~")
            && let Some(home) = std::env::home_dir()
        {
            return Some(home.join(within_home));
        }
        Some(text.into())
    }

    /// Returns whether the player has just confirmed the path, by Enter or in the file dialog.
    pub fn ui(&mut self, ui: &mut Ui) -> bool {
        let mut is_confirmed = self.take_in_choice();
        is_confirmed |= self.is_main && self.path().is_some() && take_enter(ui);
        ui.horizontal(|ui| {
            let field = search_field(ui, &mut self.text, &self.field_name, ui.available_width() - 100.0);
            if self.wants_focus && !ui.is_sizing_pass() {
                self.wants_focus = false;
                field.request_focus();
            }
            is_confirmed |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let browse = ui.add_enabled(self.browsing.is_none(), Button::new("Browse…"));
            if browse.on_disabled_hover_text("The file dialog is open.").clicked() {
                // The dialog is awaited on another thread, so that the window goes on drawing.
                let choice = file_dialog::open(ui.ctx(), self.request());
                self.browsing = Some(BackgroundJob::start_quietly(ui.ctx(), || pollster::block_on(choice)));
            }
        });
        if self.came_back_empty {
            ui.label(muted(NOTHING_CHOSEN).small());
        }
        is_confirmed && self.path().is_some()
    }

    /// Shows the dialog's main button, which is disabled until there is a path. Returns whether it was clicked.
    pub fn confirm_button(&self, ui: &mut Ui, verb: &str) -> bool {
        let button = ui.add_enabled(self.path().is_some(), accented(ui, verb));
        button.on_disabled_hover_text("Type or choose a path first.").clicked()
    }

    /// The file dialog starts from the path in the field, or from the nearest folder above it that exists.
    fn request(&self) -> FileRequest {
        let mut path = self.suggested_folder.clone().unwrap_or_default();
        path.extend(self.path());
        let names_a_file = self.purpose != FilePurpose::Folder && self.path().is_some() && !path.is_dir();
        let file_name = match path.file_name() {
            Some(name) if names_a_file => Some(name.to_string_lossy().into_owned()),
            _ => None,
        };
        let folder = path.ancestors().find(|folder| folder.is_dir());
        FileRequest {
            purpose: self.purpose,
            folder: folder.and_then(|folder| std::path::absolute(folder).ok()),
            file_name,
        }
    }

    /// Returns whether the file dialog has just come back with a path.
    fn take_in_choice(&mut self) -> bool {
        let Some(choice) = self.browsing.as_mut().and_then(BackgroundJob::poll_quietly) else {
            return false;
        };
        self.browsing = None;
        let path = choice.ok().flatten();
        self.came_back_empty = path.is_none();
        if let Some(path) = path {
            self.text = path.display().to_string();
        }
        !self.came_back_empty
    }
}
