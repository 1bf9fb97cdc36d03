//! What the lab's panes may read, and the buttons that ask for an edit.

use std::sync::Arc;

use eframe::egui::{Button, Response, Ui};

use super::bench::Bench;
use super::edit::Edit;
use crate::campaign::Campaign;
use crate::roster::MachineId;
use crate::scenario::Library;
use crate::ui::memo::remembered;
use crate::ui::shared::action::Action;
use crate::ui::widgets::sentence;
use crate::unit::Design;

/// Where the lab is: in a campaign, at one of its machines, or on its own.
#[derive(Clone, Copy)]
pub struct Venue<'a> {
    pub library: &'a Library,
    pub machine: Option<(&'a Campaign, MachineId)>,
}

impl<'a> Venue<'a> {
    pub fn campaign(self) -> Option<&'a Campaign> {
        self.machine.map(|(campaign, _)| campaign)
    }

    pub fn saved_designs(self) -> &'a [Arc<Design>] {
        self.campaign().map_or(&[], |campaign| campaign.workshop().designs())
    }
}

/// The panes read the bench and queue edits, which are made when all of them have been drawn.
pub struct Work<'a> {
    pub bench: &'a Bench,
    pub venue: Venue<'a>,
    pub edits: Vec<Edit>,
    pub actions: &'a mut Vec<Action>,
}

impl Work<'_> {
    /// Says why an edit would be refused, and works that out only once for each state of the bench.
    #[track_caller]
    pub fn refusal(&self, ui: &Ui, edit: &Edit) -> Arc<Option<String>> {
        remembered(ui, &(self.bench.revision.clone(), edit.clone()), || {
            edit.applied_to(self.bench.draft()).err().map(sentence)
        })
    }

    /// Shows a button that makes the edit. It is disabled, and says why, if the edit would be refused.
    pub fn button(&mut self, ui: &mut Ui, button: Button, edit: Edit) -> Response {
        let response = match &*self.refusal(ui, &edit) {
            Some(refusal) => ui.add_enabled(false, button).on_disabled_hover_text(refusal),
            None => ui.add(button),
        };
        if response.clicked() {
            self.edits.push(edit);
        }
        response
    }
}
