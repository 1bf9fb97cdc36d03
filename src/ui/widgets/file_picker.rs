//! A path that can be typed, or chosen in the system's file dialog where there is one.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use eframe::egui::{Button, Key, Ui};

use super::{muted, primary, text_field};

/// The name and the extensions of a kind of file.
pub type Filter = (&'static str, &'static [&'static str]);

#[derive(Clone, Copy)]
enum Purpose {
    Open(Filter),
    Save(Filter),
    Folder,
}

pub struct FilePicker {
    text: String,
    /// Of the field.
    name: String,
    purpose: Purpose,
    pending: Option<Receiver<Option<PathBuf>>>,
    came_back_empty: bool,
    /// Until it has been shown, so that a path can be typed at once.
    wants_focus: bool,
}

/// Where files that are meant for others go, unless the player says otherwise.
pub fn documents() -> PathBuf {
    let user = directories::UserDirs::new();
    user.as_ref()
        .map_or(Path::new("."), |user| user.document_dir().unwrap_or(user.home_dir()))
        .into()
}

impl FilePicker {
    pub fn to_open(filter: Filter) -> Self {
        Self::new(Purpose::Open(filter), None)
    }

    pub fn to_save(filter: Filter, suggestion: &Path) -> Self {
        Self::new(Purpose::Save(filter), Some(suggestion))
    }

    pub fn for_folder(suggestion: Option<&Path>) -> Self {
        Self::new(Purpose::Folder, suggestion)
    }

    fn new(purpose: Purpose, suggestion: Option<&Path>) -> Self {
        let text = suggestion.map(|path| path.display().to_string()).unwrap_or_default();
        let name = match purpose {
            Purpose::Open(filter) | Purpose::Save(filter) => format!("Path of a .{} file", filter.1.join(" or .")),
            Purpose::Folder => "Path of a folder".into(),
        };
        Self {
            text,
            name,
            purpose,
            pending: None,
            came_back_empty: false,
            wants_focus: true,
        }
    }

    /// For a field that its extensions would name badly.
    pub fn called(self, name: &str) -> Self {
        Self {
            name: name.into(),
            ..self
        }
    }

    /// For a dialog that is mainly about something else.
    pub fn unfocused(self) -> Self {
        Self {
            wants_focus: false,
            ..self
        }
    }

    /// Without the spaces and quotes that come with a pasted path, and with `~` as the home folder.
    pub fn path(&self) -> Option<PathBuf> {
        let typed = Path::new(Some(self.text.trim().trim_matches(['"', '\''])).filter(|text| !text.is_empty())?);
        let in_home = typed
            .strip_prefix("~")
            .ok()
            .zip(std::env::home_dir())
            .map(|(rest, home)| home.join(rest));
        Some(in_home.unwrap_or_else(|| typed.into()))
    }

    /// Returns whether the player has just settled on the path, by Enter or in the dialog.
    pub fn ui(&mut self, ui: &mut Ui) -> bool {
        let mut settled = self.receive();
        ui.horizontal(|ui| {
            let field = text_field(ui, &mut self.text, &self.name, ui.available_width() - 100.0);
            if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
                field.request_focus();
            }
            settled |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let browse = ui.add_enabled(self.pending.is_none(), Button::new("Browse…"));
            if browse.on_disabled_hover_text("The file dialog is open.").clicked() {
                self.browse(ui);
            }
        });
        if self.came_back_empty {
            ui.label(
                muted("Nothing was chosen. If no dialog appeared, this desktop has none: type the path instead.")
                    .small(),
            );
        }
        settled && self.path().is_some()
    }

    /// Shows the dialog's main button, which is disabled until there is a path. Returns whether it was clicked.
    pub fn confirm_button(&self, ui: &mut Ui, verb: &str) -> bool {
        let button = ui.add_enabled(self.path().is_some(), primary(ui, verb));
        button.on_disabled_hover_text("Type or choose a path first.").clicked()
    }

    /// The dialog is awaited on a thread, so that the window goes on drawing.
    fn browse(&mut self, ui: &Ui) {
        let dialog = |(name, extensions): Filter| {
            let cased: Vec<_> = extensions
                .iter()
                .flat_map(|it| [it.to_lowercase(), it.to_uppercase()])
                .collect();
            rfd::AsyncFileDialog::new().add_filter(name, &cased)
        };
        let choice: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match self.purpose {
            Purpose::Open(filter) => Box::pin(dialog(filter).pick_file()),
            Purpose::Save(filter) => Box::pin(dialog(filter).save_file()),
            Purpose::Folder => Box::pin(rfd::AsyncFileDialog::new().pick_folder()),
        };
        let ((sender, receiver), context) = (mpsc::channel(), ui.ctx().clone());
        self.pending = Some(receiver);
        std::thread::spawn(move || {
            if sender
                .send(pollster::block_on(choice).map(|file| file.path().to_owned()))
                .is_ok()
            {
                context.request_repaint();
            }
        });
    }

    fn receive(&mut self) -> bool {
        let path = match self.pending.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return false,
            Some(answer) => answer.ok().flatten(),
        };
        (self.pending, self.came_back_empty) = (None, path.is_none());
        path.map(|path| self.text = path.display().to_string()).is_some()
    }
}
