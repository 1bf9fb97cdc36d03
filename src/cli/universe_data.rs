//! `--data`, for the commands that ask about the star map.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::data::MOST_WARNINGS;
use super::{progress, warn};
use crate::megamek::{self, FolderError, FromFolder};
use crate::report::count;
use crate::universe::StarMap;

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
        let map = read_and_warn(path)?.contents;
        if map.has_built_in_systems() {
            warn(format_args!(
                "{} has no star systems that can be read, so these are the built-in ones",
                path.display()
            ));
        }
        Ok(map)
    }
}

fn read_and_warn(path: &Path) -> Result<FromFolder<StarMap>, FolderError> {
    let bar = progress(0);
    let read = megamek::read_star_map(path, &|progress| {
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
