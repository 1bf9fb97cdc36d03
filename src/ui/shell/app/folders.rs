//! Keeps the default MegaMek folder and the open campaign's own in step with what the player asks for.

use std::path::Path;

use anyhow::Result;
use eframe::egui::Context;

use super::App;
use crate::campaign::DesignSource;
use crate::ui::shared::action::{Notice, Preference};
use crate::ui::shared::megamek_folder::{FolderAction, FolderReading, MegaMekFolder, WhichFolder};
use crate::ui::shell::session::MissingDesigns;

impl App {
    /// Takes in the readings that have ended.
    pub(super) fn update_folders(&mut self, context: &Context) {
        match self.megamek.poll(context) {
            Some(Ok(())) => self.remember_default_folder(context),
            // An open campaign does not play with the default folder, so nothing is said of what is in use.
            Some(Err(failure)) if self.session.is_some() => self.notice = Some(Notice::Problem(failure)),
            Some(Err(failure)) => {
                self.notice = Some(Notice::Problem(format!("{failure} {}", self.megamek.what_is_in_use())));
            }
            None => {}
        }
        let Some(session) = &mut self.session else { return };
        let source_before = session.campaign.design_source().clone();
        let end = session.update_designs(context, &self.megamek);
        let has_chosen_folder = *session.campaign.design_source() != source_before;
        match end {
            // A player who has no default folder, or whose folder has moved, need not choose this one twice.
            Some(Ok(())) if has_chosen_folder && self.megamek.design_source() == DesignSource::BuiltIn => {
                self.megamek = session.megamek.shared();
                self.remember_default_folder(context);
            }
            // While the designs are missing, the question shows the failure.
            Some(Err(failure)) if session.missing_designs().is_none() => {
                self.notice = Some(Notice::Problem(format!(
                    "{failure} {}",
                    session.megamek.what_is_in_use()
                )));
            }
            _ => {}
        }
    }

    pub(super) fn perform_on_folder(&mut self, context: &Context, action: FolderAction) -> Result<()> {
        self.notice = None;
        match action {
            FolderAction::Read(WhichFolder::Default, path) => self.megamek.start_reading(std::path::absolute(path)?),
            FolderAction::Read(WhichFolder::OfCampaign, path) => {
                if let Some(session) = &mut self.session {
                    session.megamek.start_reading(std::path::absolute(path)?);
                }
            }
            FolderAction::UseBuiltInDesigns(WhichFolder::Default) => {
                self.megamek = MegaMekFolder::unread(None);
                self.preferences.change(context, Preference::DefaultFolder(None))?;
            }
            FolderAction::UseBuiltInDesigns(WhichFolder::OfCampaign) => {
                if let Some(session) = &mut self.session {
                    session.use_built_in_designs(context);
                }
            }
            FolderAction::CancelReading => {
                self.megamek.cancel_reading();
                // A campaign may be waiting for the default folder, and must not then begin to read that itself.
                if let Some(session) = &mut self.session
                    && let Some(MissingDesigns::BeingRead) = session.missing_designs()
                {
                    session.megamek.cancel_reading();
                }
            }
        }
        Ok(())
    }

    /// Returns the reading that the strip along the bottom shows.
    pub(super) fn folder_being_read(&self) -> Option<&FolderReading> {
        let of_campaign = self.session.as_ref().and_then(|session| session.megamek.reading());
        of_campaign.or(self.megamek.reading())
    }

    fn remember_default_folder(&mut self, context: &Context) {
        let path = self.megamek.path().map(Path::to_owned);
        if let Err(error) = self.preferences.change(context, Preference::DefaultFolder(path)) {
            self.notice = Some(Notice::Problem(format!(
                "The folder is in use, but is not remembered: {error}"
            )));
        }
    }
}
