//! When to autosave, and doing it off the window's thread.

use anyhow::Result;
use eframe::egui::Context;
use jiff::ZonedDateTime;
use jiff::civil::Date;

use crate::campaign::Campaign;
use crate::save::{Autosaves, SaveError, SaveFile, SaveFolder};
use crate::ui::background::{BackgroundJob, JobFailed};

/// It changes with each battle, each round of one that the player commands, each contract that is signed or ended, and each month.
#[derive(PartialEq)]
struct Milestone {
    battles: usize,
    round: Option<u8>,
    contracts_in_force: usize,
    past_contracts: usize,
    month: Date,
}

impl Milestone {
    fn of(campaign: &Campaign) -> Self {
        Self {
            battles: campaign.history().battles.len(),
            round: campaign.battle_in_progress().map(|battle| battle.live.state().round()),
            contracts_in_force: campaign.contracts().len(),
            past_contracts: campaign.history().contracts.len(),
            month: campaign.date().first_of_month(),
        }
    }
}

/// What the writer hands back.
struct Written {
    autosaves: Option<Autosaves>,
    result: Result<(), SaveError>,
}

pub struct Autosaver {
    /// There are none until the first is written, and the writer has them while it works.
    autosaves: Option<Autosaves>,
    writer: Option<BackgroundJob<(), Written>>,
    last_milestone: Milestone,
    status: Option<String>,
}

impl Autosaver {
    pub fn new(campaign: &Campaign, autosaves: Option<Autosaves>) -> Self {
        Self {
            autosaves,
            writer: None,
            last_milestone: Milestone::of(campaign),
            status: None,
        }
    }

    /// Says how the last autosave went.
    pub fn status(&self) -> Option<&str> {
        self.status.as_deref()
    }

    /// Starts an autosave if one is due, and returns the failure of an earlier one.
    ///
    /// One is written at a time. Milestones that pass meanwhile make one more, of the campaign as it is by then.
    pub fn update(
        &mut self,
        context: &Context,
        campaign: &Campaign,
        file: Option<&SaveFile>,
        folder: &SaveFolder,
    ) -> Result<()> {
        let mut earlier_result = Ok(());
        if let Some(writer) = &mut self.writer {
            let Some(written) = writer.poll_quietly() else {
                return Ok(());
            };
            self.writer = None;
            earlier_result = self.take_in(written);
            context.request_repaint();
        }
        let milestone = Milestone::of(campaign);
        if milestone != self.last_milestone {
            self.last_milestone = milestone;
            self.start_writer(context, campaign.clone(), file.cloned(), folder.clone());
        }
        earlier_result
    }

    /// Writes an autosave on this thread, for a program that is about to end.
    pub fn write_now(&mut self, campaign: &Campaign, file: Option<&SaveFile>, folder: &SaveFolder) -> Result<()> {
        self.wait_for_writer();
        let written = write(self.autosaves.take(), campaign, file, folder);
        self.take_in(Ok(written))
    }

    /// The campaign has been saved or let go, so nothing is left to recover.
    pub fn settle(&mut self, campaign: &Campaign) {
        self.wait_for_writer();
        if let Some(autosaves) = &self.autosaves {
            autosaves.settle();
        }
        self.last_milestone = Milestone::of(campaign);
    }

    fn start_writer(&mut self, context: &Context, campaign: Campaign, file: Option<SaveFile>, folder: SaveFolder) {
        let autosaves = self.autosaves.take();
        let work = move || write(autosaves, &campaign, file.as_ref(), &folder);
        self.writer = Some(BackgroundJob::start_quietly(context, work));
    }

    #[expect(clippy::disallowed_methods, reason = "the player is told the time of the last save")]
    fn take_in(&mut self, written: Result<Written, JobFailed>) -> Result<()> {
        self.status = Some("The last autosave failed".into());
        let Written { autosaves, result } = written?;
        self.autosaves = autosaves;
        result?;
        self.status = Some(format!("Autosaved at {}", ZonedDateTime::now().strftime("%H:%M")));
        Ok(())
    }

    fn wait_for_writer(&mut self) {
        if let Some(writer) = self.writer.take() {
            // A failure is still shown, by the status.
            self.take_in(writer.wait()).ok();
        }
    }
}

impl Drop for Autosaver {
    fn drop(&mut self) {
        self.wait_for_writer();
    }
}

/// Begins the sitting's autosaves if there are none yet.
fn write(autosaves: Option<Autosaves>, campaign: &Campaign, file: Option<&SaveFile>, folder: &SaveFolder) -> Written {
    let autosaves = match autosaves {
        Some(autosaves) => Ok(autosaves),
        None => Autosaves::begin(folder, campaign.name()),
    };
    match autosaves {
        Ok(autosaves) => Written {
            result: autosaves.write(campaign, file),
            autosaves: Some(autosaves),
        },
        Err(error) => Written {
            autosaves: None,
            result: Err(error),
        },
    }
}
