//! An open campaign: its file, its undo history and the state of its screens.

use std::path::PathBuf;

use jiff::ZonedDateTime;

use super::action::{Notice, Step};
use super::shell::{Screen, Screens};
use crate::campaign::{Campaign, Command, Live, Stop, long_date};
use crate::save::{self, SaveFolder};

const MOST_UNDO_STEPS: usize = 200;

pub struct Session {
    pub campaign: Campaign,
    pub path: Option<PathBuf>,
    pub screen: Screen,
    pub screens: Screens,
    /// The length of the journal before time last moved on.
    pub journal_seen: usize,
    changed: bool,
    saved_at: Option<ZonedDateTime>,
    undo: Vec<Live>,
    redo: Vec<Live>,
}

impl Session {
    pub fn new(campaign: Campaign, path: Option<PathBuf>) -> Self {
        Self {
            journal_seen: campaign.history().journal.len(),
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
        self.changed || self.path.is_none()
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
        match step {
            Step::Do(command) => self.command(command)?,
            Step::AdvanceToDecision => return self.advance().map(Some),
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
        Ok(None)
    }

    fn command(&mut self, command: Command) -> anyhow::Result<()> {
        let before = command.is_undoable().then(|| self.campaign.snapshot());
        let creates = matches!(command, Command::CreateFormation { .. });
        let ends_battle = matches!(command, Command::Fight | Command::Decline);
        let seen = (command == Command::AdvanceDay).then(|| self.campaign.history().journal.len());
        self.campaign.apply(command)?;
        self.record(before);
        self.journal_seen = seen.unwrap_or(self.journal_seen);
        if creates {
            self.screens.toe.select_formation(self.campaign.toe().newest());
        } else if ends_battle {
            self.screens.battles.show_latest();
        }
        Ok(())
    }

    fn advance(&mut self) -> anyhow::Result<Notice> {
        let seen = self.campaign.history().journal.len();
        let stop = self.campaign.advance_to_decision()?;
        self.record(None);
        self.journal_seen = seen;
        self.screen = if stop == Stop::Battle { Screen::Battles } else { Screen::Desk };
        self.screens.battles.show_latest();
        Ok(Notice::News(format!("{}: {stop}", long_date(self.campaign.date()))))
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
