//! Reading a whole MekHQ folder.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::{BenchCase, TimedWork};
use crate::megamek::{self, Folder, FromFolder, ReadProgress};
use crate::universe::Universe;

/// There are no cases unless the reference folder is there, since it is not a part of the repository.
pub fn mekhq_folder() -> Vec<BenchCase> {
    let Some(path) = reference_folder() else {
        return Vec::new();
    };
    vec![
        reading("the star map", &path, |path| {
            megamek::read_star_map(path, &go_on).expect("the reference folder can be read")
        }),
        reading("the universe", &path, universe),
        reading("the universe and the designs", &path, |path| {
            (universe(path), designs(path))
        }),
    ]
}

pub(super) fn reference_folder() -> Option<PathBuf> {
    let reference = std::env::var_os("MUSTER_REFERENCE").unwrap_or("../shared/reference".into());
    Some(PathBuf::from(reference).join("mekhq-2025")).filter(|path| path.is_dir())
}

fn reading<T: 'static>(name: &str, path: &Path, read: fn(&Path) -> T) -> BenchCase {
    let path = path.to_owned();
    BenchCase::new(name, move || {
        let path = path.clone();
        TimedWork::new(move || read(&path))
    })
}

pub(super) fn universe(path: &Path) -> FromFolder<Universe> {
    megamek::read_universe(path, &go_on).expect("the reference folder can be read")
}

fn designs(path: &Path) -> Folder {
    Folder::read(path, &go_on).expect("the reference folder can be read")
}

fn go_on(_: ReadProgress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}
