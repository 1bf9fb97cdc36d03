//! Gives the open campaign the designs of its own folder, and no others.

use std::path::{Path, PathBuf};

use eframe::egui::Context;

use super::Session;
use crate::campaign::{Campaign, DesignSource};
use crate::ui::memo;
use crate::ui::shared::megamek_folder::MegaMekFolder;

/// Why the campaign cannot be played yet.
pub enum MissingDesigns<'a> {
    BeingRead,
    /// The save does not say which folder it used. A folder that the player has tried since may have failed.
    Unknown {
        failure: Option<&'a str>,
    },
    Unreadable {
        path: &'a Path,
        failure: &'a str,
    },
}

pub(super) fn unread_folder_of(campaign: &Campaign) -> MegaMekFolder {
    MegaMekFolder::unread(match campaign.design_source() {
        DesignSource::Folder(path) => Some(path.clone()),
        DesignSource::BuiltIn | DesignSource::Unknown => None,
    })
}

impl Session {
    /// Returns `None` once the campaign has the designs that it should have.
    pub fn missing_designs(&self) -> Option<MissingDesigns<'_>> {
        if self.megamek.is_reading() {
            return Some(MissingDesigns::BeingRead);
        }
        let failure = self.megamek.failure();
        match self.campaign.design_source() {
            DesignSource::BuiltIn => None,
            DesignSource::Unknown => Some(MissingDesigns::Unknown { failure }),
            DesignSource::Folder(_) if self.megamek.contents().is_some() => None,
            DesignSource::Folder(path) => Some(match failure {
                Some(failure) => MissingDesigns::Unreadable { path, failure },
                None => MissingDesigns::BeingRead,
            }),
        }
    }

    /// Sees to the reading of the campaign's folder. Returns how that went, in the frame in which it ends.
    pub fn update_designs(&mut self, context: &Context, default: &MegaMekFolder) -> Option<Result<(), String>> {
        let end = self.megamek.poll(context);
        if let Some(Ok(())) = end {
            self.adopt_folder(context);
        }
        let has_been_tried =
            self.megamek.is_reading() || self.megamek.contents().is_some() || self.megamek.failure().is_some();
        if !has_been_tried && let Some(path) = self.megamek.path() {
            self.read_folder(context, path.into(), default);
        }
        end
    }

    /// Reads the folder that the save names, unless it is the default folder, which is read anyway.
    fn read_folder(&mut self, context: &Context, path: PathBuf, default: &MegaMekFolder) {
        if default.design_source() != *self.campaign.design_source() {
            self.megamek.start_reading(path);
            context.request_repaint();
        } else if !default.is_reading() {
            self.megamek = default.shared();
            self.adopt_folder(context);
        }
    }

    pub fn use_built_in_designs(&mut self, context: &Context) {
        self.megamek = MegaMekFolder::unread(None);
        self.adopt_folder(context);
    }

    /// Makes the folder the campaign's own, and drops whatever was worked out from other designs.
    fn adopt_folder(&mut self, context: &Context) {
        let source = self.megamek.design_source();
        if *self.campaign.design_source() != source {
            self.campaign.set_design_source(source);
            self.note_change();
        }
        self.campaign.set_library(self.megamek.library());
        memo::forget(context);
        self.drop_stale();
    }
}
