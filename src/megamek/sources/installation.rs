//! What the folders of an installation of MegaMek, MegaMekLab or MekHQ are for.

use std::ffi::OsStr;
use std::path::Path;

use walkdir::DirEntry;

use crate::megamek::has_extension;
use crate::unit::{Authorship, Origin};

const UNIT_FOLDERS: [&str; 2] = ["mekfiles", "mechfiles"];
/// Each folder in this one is a story arc, which is laid out like a small installation.
const STORY_ARCS: &str = "storyarcs";
/// These stand beside `data`, and hold no units.
const PROGRAM_FOLDERS: [&str; 10] = [
    "bin",
    "campaigns",
    "docs",
    "jre",
    "lib",
    "licenses",
    "logs",
    "mmconf",
    "plugins",
    "savegames",
];
/// These hold fans' designs, MekHQ's refits, the player's own files and the units of story arcs.
const UNOFFICIAL_FOLDERS: [&str; 5] = ["unofficial", "unofficial.zip", "customs", "userdata", STORY_ARCS];
const FANS_FOLDERS: [&str; 2] = ["unofficial", "unofficial.zip"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Everything,
    /// Reads what MegaMek does: the player's user folder too, but no `unsupported` folder.
    Supported,
}

pub fn is_installation(folder: &Path) -> bool {
    UNIT_FOLDERS
        .iter()
        .any(|units| folder.join("data").join(units).is_dir())
}

/// An installation's pictures, sounds and libraries are tens of thousands of files, with zips among them.
pub fn may_hold_units_or_boards(entry: &DirEntry, scope: Scope) -> bool {
    let name = entry.file_name();
    let parent = entry.path().parent().unwrap_or(entry.path());
    if is_passed_over(name, scope) {
        false
    } else if !entry.file_type().is_dir() && !has_extension(name, "zip") {
        true
    } else if parent.ends_with("data") && parent.parent().is_some_and(is_installation) {
        is_unit_folder(name) || is_one_of(name, &["boards", STORY_ARCS])
    } else if parent.ends_with(STORY_ARCS) {
        is_installation(entry.path())
    } else {
        !(is_one_of(name, &PROGRAM_FOLDERS) && is_installation(parent))
    }
}

/// Hidden files include the `._Atlas.mtf` that macOS puts beside each real one.
pub fn is_passed_over(name: &OsStr, scope: Scope) -> bool {
    let is_hidden = name.as_encoded_bytes().starts_with(b".") && name != "." && name != "..";
    is_hidden || scope == Scope::Supported && is_one_of(name, &["unsupported", "unsupported.zip"])
}

/// The path is relative to the folder or the zip that is being read.
pub fn origin(relative_path: &Path) -> Origin {
    if relative_path.iter().any(|part| is_one_of(part, &UNOFFICIAL_FOLDERS)) {
        Origin::Unofficial
    } else {
        Origin::Official
    }
}

/// The fans' designs in `unofficial` come with MegaMek, as the official ones do. The rest are the player's own.
pub fn authorship(path: &Path, origin: Origin) -> Authorship {
    let innermost = path.iter().rfind(|part| is_one_of(part, &UNOFFICIAL_FOLDERS));
    let is_fans = innermost.is_some_and(|folder| is_one_of(folder, &FANS_FOLDERS));
    if origin == Origin::Official || is_fans {
        Authorship::Published
    } else {
        Authorship::Custom
    }
}

pub fn is_unit_folder(name: &OsStr) -> bool {
    is_one_of(name, &UNIT_FOLDERS)
}

pub fn is_name_changes(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.eq_ignore_ascii_case("name_changes.txt"))
}

fn is_one_of(name: &OsStr, names: &[&str]) -> bool {
    names.iter().any(|known| name.eq_ignore_ascii_case(known))
}
