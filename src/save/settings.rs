//! What the window remembers from one start to the next.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{SaveError, replace, write};

const FILE_NAME: &str = "settings.ron";
const LARGEST_FILE: u64 = 1 << 20;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub megamek_folder: Option<PathBuf>,
}

impl Settings {
    /// In the user's configuration folder, or in the working folder if the system has none.
    pub fn path_for_user() -> PathBuf {
        let folders = directories::ProjectDirs::from("", "", "Muster");
        folders.as_ref().map_or(Path::new("."), |folders| folders.config_dir()).join(FILE_NAME)
    }

    /// A file that is not there yet gives the defaults.
    pub fn load(path: &Path) -> Result<Self, SaveError> {
        let read = || {
            let mut bytes = Vec::new();
            File::open(path)?.take(LARGEST_FILE).read_to_end(&mut bytes)?;
            let parsed = ron::from_str(&encoding_rs::UTF_8.decode(&bytes).0);
            parsed.map_err(|error| io::Error::other(format!("the settings are damaged ({error})")))
        };
        match read() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            read => read.map_err(|error| SaveError { path: path.into(), fault: error.into() }),
        }
    }

    pub fn save(&self, path: &Path) -> Result<(), SaveError> {
        let text = || {
            path.parent().map(std::fs::create_dir_all).transpose()?;
            Ok(ron::to_string(self).map_err(io::Error::other)? + "\n")
        };
        write(text, path, |temporary| replace(temporary, path))
    }
}
