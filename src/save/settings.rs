//! What the window remembers from one start to the next.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{SaveError, SaveFault, naming_file, reading};
use crate::disk::TargetFile;
use crate::resolve::MomentKind;

const FILE_NAME: &str = "settings.ron";
const MOST_RECENT: usize = 8;

/// A field that is not known is refused, since the one that was meant would silently lose its value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub megamek_folder: Option<PathBuf>,
    /// Saves that were opened or written, the latest first.
    pub recent: Vec<PathBuf>,
    pub theme: ThemeChoice,
    /// The size of the interface, in percent of the system's.
    pub scale: u16,
    pub window: Option<WindowPlacement>,
    /// The paper that record sheets were last printed for.
    pub paper: PaperChoice,
    /// The moments at which a commanded battle pauses by itself.
    pub pauses: BTreeSet<MomentKind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ThemeChoice {
    System,
    Dark,
    Light,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PaperChoice {
    A4,
    Letter,
}

/// The window's place, in the desktop's own points whatever the interface's scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WindowPlacement {
    /// The width and height that it has when it is not maximised.
    pub size: [u16; 2],
    /// This is `None` under Wayland, which does not tell a window where it is.
    pub position: Option<[i16; 2]>,
    pub is_maximised: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            megamek_folder: None,
            recent: Vec::new(),
            theme: ThemeChoice::System,
            scale: 100,
            window: None,
            paper: PaperChoice::A4,
            pauses: BTreeSet::from([
                MomentKind::Contact,
                MomentKind::Crippled,
                MomentKind::Lost,
                MomentKind::Swing,
            ]),
        }
    }
}

impl Settings {
    pub const SCALES: RangeInclusive<u16> = 50..=300;

    /// The file is in the user's configuration folder, or in the working folder if the system has none.
    pub fn path_for_user() -> PathBuf {
        let folders = directories::ProjectDirs::from("", "", "Muster");
        folders
            .as_ref()
            .map_or(Path::new("."), |folders| folders.config_dir())
            .join(FILE_NAME)
    }

    /// A file that is not there yet gives the defaults.
    pub fn load(path: &Path) -> Result<Self, SaveError> {
        naming_file(path, || {
            let bytes = match reading::read_start(path) {
                Ok(bytes) => bytes,
                Err(SaveFault::Io(error)) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
                Err(fault) => return Err(fault),
            };
            let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
            Self::from_text(&text)
                .map_err(|cause| io::Error::other(format!("the settings are damaged ({cause})")).into())
        })
    }

    /// Changes the file as it is now, so that what another window has put there stays. A damaged one starts
    /// afresh, with a copy kept for whoever edited it.
    pub fn update(path: &Path, change: impl FnOnce(&mut Self)) -> Result<(), SaveError> {
        naming_file(path, || {
            if let Some(folder) = path.parent() {
                fs::create_dir_all(folder)?;
            }
            // The folder is locked before the file is read, so that no other window writes in between.
            let target = TargetFile::at(path)?;
            target.check_replaceable()?;
            let mut settings = match Self::load(path) {
                Ok(settings) => settings,
                Err(_) => {
                    fs::copy(path, path.with_added_extension("damaged"))?;
                    Self::default()
                }
            };
            change(&mut settings);
            let text = ron::ser::to_string_pretty(&settings, Default::default()).map_err(io::Error::other)? + "\n";
            Ok(target.draft(text.as_bytes())?.place()?)
        })
    }

    /// A path that is not text cannot be written down, and is left out.
    pub fn add_recent(&mut self, path: &Path) {
        if path.to_str().is_some() {
            self.recent.retain(|known| known != path);
            self.recent.insert(0, path.into());
            self.recent.truncate(MOST_RECENT);
        }
    }

    pub(super) fn from_text(text: &str) -> Result<Self, String> {
        let mut settings: Self = ron::from_str(text).map_err(|error| error.to_string())?;
        settings.recent.truncate(MOST_RECENT);
        if !Self::SCALES.contains(&settings.scale) {
            return Err(format!(
                "the scale is {} to {}",
                Self::SCALES.start(),
                Self::SCALES.end()
            ));
        }
        Ok(settings)
    }
}
