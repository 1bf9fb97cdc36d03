//! Where a campaign's designs and boards come from. The library itself is never saved.

use std::path::PathBuf;

use super::Campaign;

#[derive(Clone, Debug, PartialEq)]
pub enum DesignSource {
    BuiltIn,
    Folder(PathBuf),
    /// It drew on a folder, but its save is of a format that did not say which.
    Unknown,
}

impl Campaign {
    pub fn design_source(&self) -> &DesignSource {
        &self.design_source
    }

    pub fn set_design_source(&mut self, source: DesignSource) {
        self.design_source = source;
    }
}
