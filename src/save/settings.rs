//! What the window remembers from one start to the next.

use std::io::{self, ErrorKind};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::writing::Pending;
use super::{Fault, SaveError, about, reading};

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
    /// Of the interface, in percent of the system's.
    pub scale: u16,
    pub window: Option<Placement>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ThemeChoice {
    System,
    Dark,
    Light,
}

/// In the desktop's own points, whatever the interface's scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    /// When it is not maximised.
    pub size: [u16; 2],
    /// Wayland does not tell.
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
        }
    }
}

impl Settings {
    pub const SCALES: RangeInclusive<u16> = 50..=300;

    /// In the user's configuration folder, or in the working folder if the system has none.
    pub fn path_for_user() -> PathBuf {
        let folders = directories::ProjectDirs::from("", "", "Muster");
        folders
            .as_ref()
            .map_or(Path::new("."), |folders| folders.config_dir())
            .join(FILE_NAME)
    }

    /// A file that is not there yet gives the defaults.
    pub fn load(path: &Path) -> Result<Self, SaveError> {
        about(path, || match reading::read_start(path) {
            Err(Fault::Io(error)) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            bytes => Self::from_text(&encoding_rs::UTF_8.decode(&bytes?).0)
                .map_err(|cause| io::Error::other(format!("the settings are damaged ({cause})")).into()),
        })
    }

    /// Changes the file as it is now, so that what another window has put there stays. A damaged one starts
    /// afresh, with a copy kept for whoever edited it.
    pub fn update(path: &Path, change: impl FnOnce(&mut Self)) -> Result<(), SaveError> {
        let mut settings = Self::load(path).unwrap_or_else(|_| {
            std::fs::copy(path, path.with_added_extension("damaged")).ok();
            Self::default()
        });
        change(&mut settings);
        about(path, || {
            path.parent().map(std::fs::create_dir_all).transpose()?;
            let text = ron::ser::to_string_pretty(&settings, Default::default()).map_err(io::Error::other)?;
            Pending::write((text + "\n").as_bytes(), path)?.place()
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
        let (least, most) = Self::SCALES.into_inner();
        Self::SCALES
            .contains(&settings.scale)
            .then_some(settings)
            .ok_or(format!("the scale is {least} to {most}"))
    }
}
