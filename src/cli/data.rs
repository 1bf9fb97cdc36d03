//! `--data`, and the finding of names in it.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;

use super::{progress, warn};
use crate::megamek::Folder;
use crate::report::count;
use crate::scenario::Library;

const MOST_WARNINGS: usize = 5;

#[derive(Args)]
pub struct Data {
    /// A MegaMek or MekHQ folder, or any folder or zip of unit files [default: the built-in designs]
    #[arg(long = "data", value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl Data {
    pub fn is_given(&self) -> bool {
        self.folder.is_some()
    }

    pub fn load(&self) -> Result<Library> {
        let Some(path) = &self.folder else {
            return Ok(Library::default());
        };
        let bar = progress(0);
        let Folder { library, skipped, .. } = Folder::read(path, &|progress| {
            bar.set_length(progress.total as u64);
            bar.set_position(progress.done as u64);
            ControlFlow::Continue(())
        })?;
        drop(bar);
        skipped
            .iter()
            .take(MOST_WARNINGS)
            .for_each(|file| warn(format_args!("skipped {file}")));
        if skipped.len() > MOST_WARNINGS {
            let (all, path) = (count(skipped.len(), "file"), path.display());
            warn(format_args!(
                "{all} were skipped in all; `muster unit \"{path}\"` names each"
            ));
        }
        Ok(library)
    }
}

/// A file, or else a board of the library by its name or the end of its path, in any case.
pub fn find_board<'a>(argument: &'a Path, library: &'a Library) -> Result<&'a Path> {
    if argument.exists() || library.boards().is_empty() {
        return Ok(argument);
    }
    let key = |path: &Path| {
        let words = path.to_string_lossy().to_lowercase().replace('\\', "/");
        format!(
            "/{}",
            words.split_whitespace().collect::<String>().trim_end_matches(".board")
        )
    };
    let (typed, paths) = (key(argument), library.boards().iter().map(|board| board.path.as_path()));
    let exact: Vec<_> = paths.clone().filter(|path| key(path).ends_with(&typed)).collect();
    match exact[..] {
        [path] => Ok(path),
        [] => {
            let alike = library
                .boards()
                .iter()
                .filter(|board| key(&board.path).contains(&typed[1..]));
            let hint = did_you_mean(&alike.take(3).map(|board| board.name()).collect::<Vec<_>>());
            bail!(
                "{}: there is no such file, and no board has that name{hint}",
                argument.display()
            )
        }
        [first, second, ..] => {
            let (name, first, second) = (argument.display(), first.display(), second.display());
            bail!("{name}: that may be {first} or {second}; put its folder before the name")
        }
    }
}

/// The end of a sentence, or nothing if there are no names.
pub fn did_you_mean(names: &[String]) -> String {
    if names.is_empty() {
        String::new()
    } else {
        format!("; did you mean \"{}\"?", names.join("\" or \""))
    }
}
