//! Finds unit files in a file, a folder or a zip.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use walkdir::WalkDir;
use zip::ZipArchive;

use super::{Fault, design_from, has_extension, read_design};
use crate::unit::Design;

pub struct UnitFile {
    /// For a zip's entry, the zip's path and then the entry's.
    pub path: String,
    pub design: Result<Design, Fault>,
}

/// Calls `found` for every unit file under `path`, in order of name. A file that cannot be read spoils only itself.
pub fn read_units(path: &Path, found: &mut dyn FnMut(UnitFile)) {
    let failed =
        |path: &Path, error: io::Error| UnitFile { path: path.display().to_string(), design: Err(error.into()) };
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
        match entry {
            Err(error) => {
                let at = error.path().unwrap_or(path).to_owned();
                found(failed(&at, error.into_io_error().unwrap_or_else(|| io::Error::other("its links form a loop"))));
            }
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) if has_extension(entry.path(), "zip") => {
                read_zip(entry.path(), found).unwrap_or_else(|error| found(failed(entry.path(), error)));
            }
            Ok(entry) if entry.depth() == 0 || is_unit_file(entry.path()) => {
                let design = read_design(entry.path()).map_err(|error| error.fault);
                found(UnitFile { path: entry.path().display().to_string(), design });
            }
            Ok(_) => {}
        }
    }
}

fn is_unit_file(name: impl AsRef<Path>) -> bool {
    has_extension(&name, "mtf") || has_extension(&name, "blk")
}

fn read_zip(path: &Path, found: &mut dyn FnMut(UnitFile)) -> io::Result<()> {
    let mut archive = ZipArchive::new(BufReader::new(File::open(path)?))?;
    let mut names: Vec<_> =
        archive.file_names().flatten().filter(|name| is_unit_file(&**name)).map(String::from).collect();
    names.sort();
    for name in names {
        let entry = archive.by_name(&name).map_err(|error| Fault::Io(error.into()));
        let design = entry.and_then(|entry| design_from(&name, entry));
        found(UnitFile { path: format!("{}/{name}", path.display()), design });
    }
    Ok(())
}
