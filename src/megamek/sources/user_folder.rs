//! The folder outside an installation in which MegaMek's client settings may say that the player keeps files.

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::megamek::ReadError;
use crate::megamek::xml::{self, ElementFilter};

/// This is relative to the installation.
pub const SETTINGS_FILE: &str = "mmconf/clientsettings.xml";

struct PreferenceFilter;

impl ElementFilter for PreferenceFilter {
    fn wants(&self, path: &[&str]) -> bool {
        matches!(path, [_, "store"] | [_, "store", "preference"])
    }
}

/// Returns `None` if there are no settings, or they name no folder.
pub fn find(installation: &Path) -> Result<Option<PathBuf>, ReadError> {
    let settings = installation.join(SETTINGS_FILE);
    if !settings.is_file() {
        return Ok(None);
    }
    let root = xml::read(File::open(settings)?, &mut PreferenceFilter)?;
    let mut preferences = root.entries_of(&["store"]);
    let preference = preferences.find(|preference| preference.attribute("name").eq_ignore_ascii_case("UserDir"));
    Ok(match preference.map(|preference| preference.attribute("value")) {
        None | Some("") => None,
        Some(folder) => Some(installation.join(folder)),
    })
}
