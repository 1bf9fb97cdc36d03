//! What becomes of a file that is opened, named on the command line or dropped on the window.

use std::path::{Path, PathBuf};

use eframe::egui::Context;

use crate::save;
use crate::ui::shared::action::Action;

const IMPORTED_ENDINGS: [&str; 3] = [".cpnx", ".cpnx.gz", ".mul"];

/// Whether it is named as one of MekHQ's campaigns or MegaMek's lists.
pub fn is_for_import(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    IMPORTED_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

pub fn is_unit_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("mtf") || extension.eq_ignore_ascii_case("blk")
}

/// Returns the action for the files that were dropped on the window in this frame.
pub fn dropped(context: &Context) -> Option<Action> {
    let paths: Vec<PathBuf> =
        context.input(|input| input.raw.dropped_files.iter().map(|file| file.path().into()).collect());
    let refuse = |reason: String| Some(Action::problem(reason));
    match &paths[..] {
        [] => None,
        [path] if save::is_save(path) || is_for_import(path) || is_unit_file(path) => {
            Some(Action::OpenFile(path.clone()))
        }
        [path] => refuse(format!(
            "{} cannot be opened. Drop a Muster save (.ron), a MekHQ campaign (.cpnx, .cpnx.gz), a list (.mul) \
             or a unit file (.mtf, .blk).",
            path.display()
        )),
        _ => refuse("Drop one file at a time.".into()),
    }
}
