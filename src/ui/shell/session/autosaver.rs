//! When to autosave, and doing it off the window's thread.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use anyhow::Result;
use eframe::egui::Context;
use jiff::ZonedDateTime;
use jiff::civil::Date;

use crate::campaign::Campaign;
use crate::save::{Autosaves, SaveError, SaveFile, SaveFolder};
use crate::ui::background::Stopped;

/// It changes with each battle, each contract that is signed or ended, and each month.
#[derive(PartialEq)]
struct Milestone {
    battles: usize,
    contracts: [usize; 2],
    month: Date,
}

impl Milestone {
    fn of(campaign: &Campaign) -> Self {
        let history = campaign.history();
        let contracts = [campaign.contracts().len(), history.contracts.len()];
        Self {
            battles: history.battles.len(),
            contracts,
            month: campaign.date().first_of_month(),
        }
    }
}

/// What the writer hands back.
type Written = (Option<Autosaves>, Result<(), SaveError>);

pub struct Autosaver {
    /// There are none until the first is written, and the writer has them while it works.
    autosaves: Option<Autosaves>,
    writing: Option<Receiver<Written>>,
    last: Milestone,
    state: Option<String>,
}

impl Autosaver {
    pub fn new(campaign: &Campaign, autosaves: Option<Autosaves>) -> Self {
        Self {
            autosaves,
            writing: None,
            last: Milestone::of(campaign),
            state: None,
        }
    }

    /// How the last one went.
    pub fn state(&self) -> Option<&str> {
        self.state.as_deref()
    }

    /// One is written at a time. Milestones that pass meanwhile make one more, of the campaign as it is by then.
    pub fn tend(
        &mut self,
        context: &Context,
        campaign: &Campaign,
        file: Option<&SaveFile>,
        folder: &SaveFolder,
    ) -> Result<()> {
        let earlier = match self.writing.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return Ok(()),
            Some(written) => {
                context.request_repaint();
                self.take_in(written.ok())
            }
            None => Ok(()),
        };
        if std::mem::replace(&mut self.last, Milestone::of(campaign)) != self.last {
            self.start(context.clone(), campaign.clone(), file.cloned(), folder.clone());
        }
        earlier
    }

    /// The campaign has been saved or let go, so nothing is left to recover.
    pub fn settle(&mut self, campaign: &Campaign) {
        self.wait();
        self.autosaves.iter().for_each(Autosaves::settle);
        self.last = Milestone::of(campaign);
    }

    fn start(&mut self, context: Context, campaign: Campaign, file: Option<SaveFile>, folder: SaveFolder) {
        let (autosaves, (sender, receiver)) = (self.autosaves.take(), mpsc::channel());
        self.writing = Some(receiver);
        // A failure to start, like a panic, drops the sender, which `tend` reports.
        let write = move || {
            let written = match autosaves.map_or_else(|| Autosaves::begin(&folder, campaign.name()), Ok) {
                Ok(autosaves) => {
                    let result = autosaves.write(&campaign, file.as_ref());
                    (Some(autosaves), result)
                }
                Err(error) => (None, Err(error)),
            };
            sender.send(written).ok();
            context.request_repaint();
        };
        std::thread::Builder::new().spawn(write).ok();
    }

    fn take_in(&mut self, written: Option<Written>) -> Result<()> {
        (self.writing, self.state) = (None, Some("The last autosave failed".into()));
        let (autosaves, result) = written.ok_or(Stopped)?;
        self.autosaves = autosaves;
        result?;
        self.state = Some(format!("Autosaved at {}", ZonedDateTime::now().strftime("%H:%M")));
        Ok(())
    }

    fn wait(&mut self) {
        if let Some(writing) = self.writing.take() {
            // The state keeps a failure.
            self.take_in(writing.recv().ok()).ok();
        }
    }
}

impl Drop for Autosaver {
    fn drop(&mut self) {
        self.wait();
    }
}
