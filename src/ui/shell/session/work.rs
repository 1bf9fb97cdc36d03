//! Whatever may come to a battle is done on a copy of the campaign, off the window's thread.

use std::time::Duration;

use eframe::egui::Context;

use crate::campaign::{BattleCommand, Campaign, Refusal, Stop};
use crate::staff;
use crate::ui::background::{BackgroundJob, JobFailed};

/// Work that is done within this is waited for, so that the window does not flicker through a busy state.
const FIRST_WAIT: Duration = Duration::from_millis(25);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CampaignTask {
    Fight,
    /// The staff does the chores that are delegated and due today.
    Chores,
    Day,
    /// Days pass until something calls for the player, the staff has fought a battle, or a month begins.
    Stretch,
}

/// The campaign as the work left it.
pub struct WorkedCampaign {
    pub campaign: Campaign,
    /// It holds the reason why time stopped, if it did.
    pub result: Result<Option<Stop>, Refusal>,
}

pub struct CampaignJob {
    pub task: CampaignTask,
    job: BackgroundJob<(), WorkedCampaign>,
    wait: Duration,
}

impl CampaignJob {
    pub fn start(task: CampaignTask, mut campaign: Campaign) -> Self {
        let job = BackgroundJob::start(move |_| {
            let result = task.run(&mut campaign);
            WorkedCampaign { campaign, result }
        });
        Self {
            task,
            job,
            wait: FIRST_WAIT,
        }
    }

    pub fn poll(&mut self, context: &Context) -> Option<Result<WorkedCampaign, JobFailed>> {
        self.job.poll_within(context, std::mem::take(&mut self.wait))
    }
}

impl CampaignTask {
    fn run(self, campaign: &mut Campaign) -> Result<Option<Stop>, Refusal> {
        match self {
            Self::Fight => campaign.apply(BattleCommand::Fight).map(|()| None),
            Self::Chores => staff::do_delegated_chores(campaign).map(|()| None),
            Self::Day => staff::pass_a_day(campaign),
            Self::Stretch => {
                let battles = campaign.history().battles.len();
                loop {
                    let stop = staff::pass_a_day(campaign)?;
                    if stop.is_some() || campaign.history().battles.len() > battles || campaign.date().day() == 1 {
                        return Ok(stop);
                    }
                }
            }
        }
    }
}
