//! The system's file dialog. The window keeps the way to open it, so that a test can put in one of its own.

use std::path::PathBuf;
use std::pin::Pin;
use std::sync::Arc;

use eframe::CreationContext;
use eframe::egui::{Context, Id};
use rfd::AsyncFileDialog;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FileKind {
    pub name: &'static str,
    /// The first is the usual one.
    pub extensions: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FilePurpose {
    Open(FileKind),
    Save(FileKind),
    Folder,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FileRequest {
    pub purpose: FilePurpose,
    /// The folder that the dialog opens in.
    pub folder: Option<PathBuf>,
    pub file_name: Option<String>,
}

/// It ends in `None` if the player cancels, or if the desktop has no file dialog.
pub type FileChoice = Pin<Box<dyn Future<Output = Option<PathBuf>> + Send>>;

pub type FileDialog = Arc<dyn Fn(FileRequest) -> FileChoice + Send + Sync>;

pub fn install(context: &Context, dialog: FileDialog) {
    context.data_mut(|data| {
        data.insert_temp(Id::NULL, dialog);
    });
}

pub fn open(context: &Context, request: FileRequest) -> FileChoice {
    match context.data(|data| data.get_temp::<FileDialog>(Id::NULL)) {
        Some(dialog) => dialog(request),
        None => Box::pin(async { None }),
    }
}

/// The window is made its parent, since on Windows a dialog without one can go behind the window.
pub fn of_the_system(window: &CreationContext) -> FileDialog {
    let blank = AsyncFileDialog::new().set_parent(window);
    Arc::new(move |request| show(blank.clone(), request))
}

fn show(mut dialog: AsyncFileDialog, request: FileRequest) -> FileChoice {
    if let Some(folder) = request.folder {
        dialog = dialog.set_directory(folder);
    }
    if let Some(file_name) = request.file_name {
        dialog = dialog.set_file_name(file_name);
    }
    if let FilePurpose::Open(kind) | FilePurpose::Save(kind) = request.purpose {
        // Some desktops match extensions by case.
        let in_both_cases = kind
            .extensions
            .iter()
            .flat_map(|extension| [extension.to_lowercase(), extension.to_uppercase()]);
        dialog = dialog.add_filter(kind.name, &in_both_cases.collect::<Vec<_>>());
    }
    // macOS wants the dialog made on the window's thread, so only the wait for it is left to the caller.
    match request.purpose {
        FilePurpose::Open(_) => path_of(dialog.pick_file()),
        FilePurpose::Save(_) => path_of(dialog.save_file()),
        FilePurpose::Folder => path_of(dialog.pick_folder()),
    }
}

fn path_of(choice: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static) -> FileChoice {
    Box::pin(async { Some(choice.await?.path().to_owned()) })
}
