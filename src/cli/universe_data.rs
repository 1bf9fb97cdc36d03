//! `--data`, for the commands that ask about the universe.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::data::{MOST_WARNINGS, read_folder};
use super::{progress, warn};
use crate::megamek::{self, FolderError, FolderFault, FromFolder, ProgressCallback};
use crate::report::count;
use crate::scenario::Library;
use crate::universe::{StarMap, Universe};

#[derive(Args)]
pub struct UniverseData {
    /// A MekHQ or MegaMek folder [default: the built-in universe]
    #[arg(long = "data", value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl UniverseData {
    pub fn star_map(&self) -> Result<StarMap> {
        let Some(path) = &self.folder else {
            return Ok(StarMap::built_in());
        };
        let map = read_and_warn(path, megamek::read_star_map)?.contents;
        if map.has_built_in_systems() {
            warn(format_args!(
                "{} has no star systems that can be read, so these are the built-in ones",
                path.display()
            ));
        }
        Ok(map)
    }

    /// A folder that has a universe and no unit files leaves the built-in designs to draw on.
    pub fn universe_and_designs(&self) -> Result<(Universe, Library)> {
        let Some(path) = &self.folder else {
            return Ok((Universe::built_in(), Library::default()));
        };
        let universe = read_and_warn(path, megamek::read_universe)?;
        let library = match read_folder(path) {
            Err(error) if matches!(error.fault, FolderFault::Empty) && universe.files > 0 => {
                warn(format_args!(
                    "{} has no unit files, so these are the built-in designs",
                    path.display()
                ));
                Library::default()
            }
            result => result?,
        };
        Ok((universe.contents, library))
    }
}

fn read_and_warn<T>(
    path: &Path,
    read: fn(&Path, ProgressCallback) -> Result<FromFolder<T>, FolderError>,
) -> Result<FromFolder<T>, FolderError> {
    let bar = progress(0);
    let read = read(path, &|progress| {
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
        ControlFlow::Continue(())
    })?;
    drop(bar);
    for file in read.skipped.iter().take(MOST_WARNINGS) {
        warn(format_args!("skipped {file}"));
    }
    if read.skipped.len() > MOST_WARNINGS {
        warn(format_args!(
            "{} of the universe were skipped in all",
            count(read.skipped.len(), "file")
        ));
    }
    Ok(read)
}
