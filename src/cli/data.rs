//! `--data`, and the finding of names in it.

use std::ops::ControlFlow;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;

use super::{progress, warn};
use crate::campaign::{Campaign, DesignSource};
use crate::megamek::{Folder, FolderError, ProgressCallback};
use crate::report::count;
use crate::scenario::Library;

pub const MOST_WARNINGS: usize = 5;
const MOST_SUGGESTIONS: usize = 3;

#[derive(Args)]
pub struct DataOption {
    /// A MegaMek or MekHQ folder, or any folder or zip of unit files [default: a campaign's own folder, or
    /// else the built-in designs]
    #[arg(long = "data", value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl DataOption {
    pub fn is_given(&self) -> bool {
        self.folder.is_some()
    }

    pub fn load(&self) -> Result<Library> {
        match &self.folder {
            Some(path) => Ok(read_folder(path, Folder::read)?),
            None => Ok(Library::default()),
        }
    }

    /// A campaign needs the folder's universe as well as its designs.
    pub fn load_with_universe(&self) -> Result<Library> {
        match &self.folder {
            Some(path) => Ok(read_folder(path, Folder::read_with_universe)?),
            None => Ok(Library::default()),
        }
    }

    /// Gives what a campaign should remember of it, which holds whatever folder Muster is next run from.
    pub fn source(&self) -> Result<DesignSource> {
        let Some(path) = &self.folder else {
            return Ok(DesignSource::BuiltIn);
        };
        // A link is kept, since the player may point it at a newer MegaMek. A way through `..` is not, since the
        // folder that it starts from may not last.
        let goes_up = path.components().any(|part| part == Component::ParentDir);
        let path = if goes_up {
            path.canonicalize()?
        } else {
            std::path::absolute(path)?
        };
        Ok(DesignSource::Folder(path))
    }

    /// For a command that only reads a campaign. It takes the folder that was given, or else the campaign's own, and
    /// makes do with the built-in designs if that cannot be had.
    pub fn load_for(&self, campaign: &Campaign) -> Result<Library> {
        if self.is_given() {
            return self.load_with_universe();
        }
        Ok(own_library(campaign).unwrap_or_else(|missing| {
            warn(format_args!(
                "{missing}; going on without it, unless you name it with --data"
            ));
            Library::default()
        }))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum MissingFolder {
    #[error("the campaign was made with a MegaMek folder, and its save does not say which")]
    Unknown,
    #[error("the campaign's MegaMek folder cannot be read ({0})")]
    Unreadable(#[from] FolderError),
}

/// Reads the designs, boards and universe that a campaign remembers that it draws on.
pub fn own_library(campaign: &Campaign) -> Result<Library, MissingFolder> {
    match campaign.design_source() {
        DesignSource::BuiltIn => Ok(Library::default()),
        DesignSource::Folder(path) => Ok(read_folder(path, Folder::read_with_universe)?),
        DesignSource::Unknown => Err(MissingFolder::Unknown),
    }
}

fn read_folder(
    path: &Path,
    read: fn(&Path, ProgressCallback) -> Result<Folder, FolderError>,
) -> Result<Library, FolderError> {
    let bar = progress(0);
    let Folder {
        library,
        designs,
        skipped,
    } = read(path, &|progress| {
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
        ControlFlow::Continue(())
    })?;
    drop(bar);
    if designs == 0 && library.boards().is_empty() {
        warn(format_args!(
            "{} has no unit files, so these are the built-in designs",
            path.display()
        ));
    }
    for file in skipped.iter().take(MOST_WARNINGS) {
        warn(format_args!("skipped {file}"));
    }
    if skipped.len() > MOST_WARNINGS {
        warn(format_args!(
            "{} were skipped in all; `muster unit \"{}\"` names each",
            count(skipped.len(), "file"),
            path.display()
        ));
    }
    Ok(library)
}

/// Takes the argument as a file, or else finds a board of the library by its name or the end of its path.
pub fn find_board<'a>(argument: &'a Path, library: &'a Library) -> Result<&'a Path> {
    let boards = library.boards();
    if argument.exists() || boards.is_empty() {
        return Ok(argument);
    }
    let typed = board_key(argument);
    let whole_name = format!("/{typed}");
    let matches: Vec<_> = boards
        .iter()
        .map(|board| board.path.as_path())
        .filter(|path| format!("/{}", board_key(path)).ends_with(&whole_name))
        .collect();
    let name = argument.display();
    match matches[..] {
        [path] => Ok(path),
        [] => {
            let similar = boards.iter().filter(|board| board_key(&board.path).contains(&typed));
            let names: Vec<_> = similar.take(MOST_SUGGESTIONS).map(|board| board.name()).collect();
            bail!(
                "{name}: there is no such file, and no board has that name{}",
                did_you_mean(&names)
            )
        }
        [first, second, ..] => bail!(
            "{name}: that may be {} or {}; put its folder before the name",
            first.display(),
            second.display()
        ),
    }
}

/// A path in the form in which boards are compared: lower case, forward slashes, no spaces and no extension.
fn board_key(path: &Path) -> String {
    let text = path.to_string_lossy().to_lowercase().replace('\\', "/");
    let without_spaces: String = text.split_whitespace().collect();
    without_spaces.trim_end_matches(".board").into()
}

/// Gives the end of a sentence that suggests these names, or nothing if there are none.
pub fn did_you_mean(names: &[String]) -> String {
    if names.is_empty() {
        String::new()
    } else {
        format!("; did you mean \"{}\"?", names.join("\" or \""))
    }
}
