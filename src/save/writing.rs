//! The steps of writing a save, and the checks that can be made before there is anything to write.

use std::fs;
use std::path::Path;

use super::{SaveError, SaveFault, SaveFile, VERSION, naming_file, reading};
use crate::disk::{Draft, TargetFile};

/// A draft that is ready to take its place. Until it has, other Musters wait to write in its folder.
pub struct Pending {
    draft: Draft,
    pub target: TargetFile,
}

impl Pending {
    pub fn write(bytes: &[u8], path: &Path) -> Result<Self, SaveFault> {
        let target = TargetFile::at(path)?;
        let draft = target.draft(bytes)?;
        Ok(Self { draft, target })
    }

    /// Copies the file that it is to replace to `copy`, which is in the same folder.
    pub fn keep_original(&self, copy: &Path) -> Result<(), SaveFault> {
        let original = fs::read(self.target.path())?;
        Ok(self.target.sibling(copy).draft(&original)?.place_if_new()?)
    }

    pub fn place(self) -> Result<(), SaveFault> {
        Ok(self.draft.place()?)
    }

    pub fn place_if_new(self) -> Result<(), SaveFault> {
        Ok(self.draft.place_if_new()?)
    }
}

impl SaveFile {
    /// Gives the refusal that [`SaveFile::create`] would give now, so that no long work is done in vain.
    pub fn check_create(path: &Path) -> Result<(), SaveError> {
        naming_file(path, || Ok(TargetFile::at(path)?.check_new()?))
    }

    /// Gives the refusal that [`SaveFile::overwrite`] would give now.
    pub fn check_overwrite(path: &Path) -> Result<(), SaveError> {
        naming_file(path, || {
            TargetFile::at(path)?.check_replaceable()?;
            match reading::version_of(path) {
                Some(version) if version > VERSION => Err(SaveFault::Newer(version)),
                _ => Ok(()),
            }
        })
    }
}
