//! An open campaign: its file, its undo history and the state of its screens.

use std::path::PathBuf;

use jiff::ZonedDateTime;
use jiff::civil::Date;

use super::action::{Notice, Step};
use super::shell::{Screen, Screens};
use crate::campaign::{Campaign, Command, Live, Stop, long_date};
use crate::force::FormationTable;
use crate::money::CBills;
use crate::save::{self, SaveFolder};
use crate::staff;

const MOST_UNDO_STEPS: usize = 200;

/// Where things stood when time last moved on, and why it stopped.
#[derive(Clone, Copy)]
pub struct Digest {
    pub since: Date,
    pub journal_seen: usize,
    pub battles_seen: usize,
    pub cash_change: CBills,
    pub stop: Option<Stop>,
}

impl Digest {
    fn new(campaign: &Campaign) -> Self {
        let (journal_seen, battles_seen) = (campaign.history().journal.len(), campaign.history().battles.len());
        Self { since: campaign.date(), journal_seen, battles_seen, cash_change: CBills::ZERO, stop: None }
    }
}

pub struct Session {
    pub campaign: Campaign,
    pub path: Option<PathBuf>,
    pub screen: Screen,
    pub screens: Screens,
    pub digest: Digest,
    /// It goes on in the next frame, so that battles that the staff fights do not freeze the window.
    is_advancing: bool,
    changed: bool,
    saved_at: Option<ZonedDateTime>,
    undo: Vec<Live>,
    redo: Vec<Live>,
}

impl Session {
    pub fn new(campaign: Campaign, path: Option<PathBuf>) -> Self {
        Self {
            digest: Digest::new(&campaign),
            is_advancing: false,
            campaign,
            path,
            screen: Screen::Desk,
            screens: Screens::default(),
            changed: false,
            saved_at: None,
            undo: Vec::new(),
            redo: Vec::new(),
        }
    }

    pub fn is_unsaved(&self) -> bool {
        self.changed || self.path.is_none() || self.unapplied_rules().is_some()
    }

    pub fn unapplied_rules(&self) -> Option<&FormationTable> {
        self.screens.rules.unapplied()
    }

    pub fn is_advancing(&self) -> bool {
        self.is_advancing
    }

    pub fn save_state(&self) -> String {
        match (&self.path, &self.saved_at) {
            (None, _) => "Not saved yet".into(),
            _ if self.changed => "Unsaved changes".into(),
            (_, Some(time)) => format!("Saved {}", time.strftime("%H:%M")),
            (_, None) => "Saved".into(),
        }
    }

    /// Whether there is anything to undo, and to redo.
    pub fn history(&self) -> [bool; 2] {
        [!self.undo.is_empty(), !self.redo.is_empty()]
    }

    pub fn perform(&mut self, step: Step, folder: &SaveFolder) -> anyhow::Result<Option<Notice>> {
        let was_advancing = std::mem::take(&mut self.is_advancing);
        let mut notice = None;
        match step {
            Step::Do(command) => self.command(command)?,
            Step::AdvanceToDecision => notice = self.advance(was_advancing)?,
            Step::OneDay => {
                self.digest = Digest::new(&self.campaign);
                notice = self.pass_a_day()?.map(|stop| self.stopped(stop));
            }
            Step::Halt => {}
            Step::DiscardRules => self.screens.rules.discard(),
            Step::ShowBattle(index) => {
                self.screen = Screen::Battles;
                self.screens.battles.show(index);
            }
            Step::Undo => self.changed |= Self::swap(&mut self.campaign, &mut self.undo, &mut self.redo),
            Step::Redo => self.changed |= Self::swap(&mut self.campaign, &mut self.redo, &mut self.undo),
            Step::Go(screen) => self.screen = screen,
            Step::Save => {
                let path = match &self.path {
                    Some(path) => save::save(&self.campaign, path).map(|()| path.clone())?,
                    None => folder.add(&self.campaign)?,
                };
                return Ok(Some(self.saved(path)));
            }
            Step::SaveAs(path) => {
                if path.parent() == Some(folder.path()) {
                    folder.create()?;
                }
                save::save(&self.campaign, &path)?;
                return Ok(Some(self.saved(path)));
            }
        }
        self.screens.battles.drop_stale(&self.campaign);
        self.screens.contracts.drop_stale(&self.campaign, self.screen == Screen::Contracts);
        Ok(notice)
    }

    fn command(&mut self, command: Command) -> anyhow::Result<()> {
        let before = command.is_undoable().then(|| self.campaign.snapshot());
        let creates = matches!(command, Command::CreateFormation { .. });
        let ends_battle = matches!(command, Command::Fight | Command::Decline | Command::Settle(_));
        let delegates = matches!(command, Command::Delegate(_, true));
        self.campaign.apply(command)?;
        self.record(before);
        if creates {
            self.screens.toe.select_formation(self.campaign.toe().newest());
        } else if ends_battle {
            self.screens.battles.show_latest();
        } else if delegates {
            staff::attend(&mut self.campaign)?;
        }
        Ok(())
    }

    /// Runs until something calls for the player, or until the staff has fought a battle.
    fn advance(&mut self, goes_on: bool) -> anyhow::Result<Option<Notice>> {
        if !goes_on {
            self.digest = Digest::new(&self.campaign);
        }
        let battles = self.campaign.history().battles.len();
        while self.campaign.history().battles.len() == battles {
            if let Some(stop) = self.pass_a_day()? {
                self.screen = if self.campaign.engagement().is_some() { Screen::Battles } else { Screen::Desk };
                return Ok(Some(self.stopped(stop)));
            }
        }
        (self.is_advancing, self.screen) = (true, Screen::Desk);
        Ok(None)
    }

    fn pass_a_day(&mut self) -> anyhow::Result<Option<Stop>> {
        let cash = self.campaign.cash();
        let stop = staff::pass_a_day(&mut self.campaign)?;
        self.record(None);
        self.digest.cash_change += self.campaign.cash() - cash;
        self.screens.battles.show_latest();
        Ok(stop)
    }

    fn stopped(&mut self, stop: Stop) -> Notice {
        self.digest.stop = Some(stop);
        Notice::News(format!("{}: {stop}", long_date(self.campaign.date())))
    }

    /// A change with no state to go back to ends the undo history.
    fn record(&mut self, before: Option<Live>) {
        self.changed = true;
        self.redo.clear();
        let kept = if before.is_some() { MOST_UNDO_STEPS - 1 } else { 0 };
        self.undo.drain(..self.undo.len().saturating_sub(kept));
        self.undo.extend(before);
    }

    fn swap(campaign: &mut Campaign, from: &mut Vec<Live>, to: &mut Vec<Live>) -> bool {
        from.pop().map(|state| to.push(campaign.restore(state))).is_some()
    }

    fn saved(&mut self, path: PathBuf) -> Notice {
        let notice = Notice::News(format!("Saved to {}", path.display()));
        (self.path, self.changed, self.saved_at) = (Some(path), false, Some(ZonedDateTime::now()));
        notice
    }
}
