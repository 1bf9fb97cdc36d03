//! An open campaign: its file, its undo history and the state of its screens.

mod autosaver;
mod designs;
mod work;

use std::path::Path;

use anyhow::{Context as _, Result};
use eframe::egui::Context;
use jiff::ZonedDateTime;

pub use designs::MissingDesigns;

use crate::campaign::{BattleCommand, Campaign, Command, Live, OptionsCommand, Stop, ToeCommand, long_date};
use crate::force::FormationTable;
use crate::save::{Recovery, SaveError, SaveFile, SaveFolder};
use crate::ui::screens::battles::BattlesScreen;
use crate::ui::screens::contracts::ContractsScreen;
use crate::ui::screens::desk::{Digest, Overview};
use crate::ui::screens::finances::FinancesScreen;
use crate::ui::screens::history::HistoryScreen;
use crate::ui::screens::market::MarketScreen;
use crate::ui::screens::people::PeopleScreen;
use crate::ui::screens::repairs::RepairsScreen;
use crate::ui::screens::rules::RulesScreen;
use crate::ui::screens::toe::ToeScreen;
use crate::ui::shared::action::{Notice, SessionAction};
use crate::ui::shared::megamek_folder::MegaMekFolder;
use crate::ui::shared::screen::Screen;
use autosaver::Autosaver;
use work::{Task, Work};

const MOST_UNDO_STEPS: usize = 200;
const NOT_SAVED: &str = "The campaign is not saved";

/// What each screen remembers while the player is on another.
#[derive(Default)]
pub struct Screens {
    pub toe: ToeScreen,
    pub battles: BattlesScreen,
    pub contracts: ContractsScreen,
    pub repairs: RepairsScreen,
    pub people: PeopleScreen,
    pub market: MarketScreen,
    pub finances: FinancesScreen,
    pub history: HistoryScreen,
    pub rules: RulesScreen,
}

pub struct Session {
    pub campaign: Campaign,
    pub overview: Overview,
    pub screen: Screen,
    pub screens: Screens,
    pub digest: Digest,
    file: Option<SaveFile>,
    /// The folder that the campaign's design source names, if it names one.
    pub megamek: MegaMekFolder,
    autosaver: Autosaver,
    /// Until it is done, `campaign` is as it was before.
    work: Option<Work>,
    /// An advance goes by stretches, between which the window catches up and the player may stop it.
    is_advancing: bool,
    changed: bool,
    saved_at: Option<ZonedDateTime>,
    undo: Vec<Live>,
    redo: Vec<Live>,
}

impl Session {
    pub fn new(campaign: Campaign, file: Option<SaveFile>) -> Self {
        Self {
            overview: Overview::of(&campaign),
            digest: Digest::new(&campaign),
            autosaver: Autosaver::new(&campaign, None),
            megamek: designs::unread_folder_of(&campaign),
            campaign,
            file,
            screen: Screen::Desk,
            screens: Screens::default(),
            work: None,
            is_advancing: false,
            changed: false,
            saved_at: None,
            undo: Vec::new(),
            redo: Vec::new(),
        }
    }

    /// An autosave opens as a campaign with no file, so that nothing is saved where it would be rotated away.
    pub fn open(path: &Path, folder: &SaveFolder) -> Result<Self, SaveError> {
        let (campaign, file) = SaveFile::open(path)?;
        Ok(Self::new(
            campaign,
            Some(file).filter(|file| !file.path().starts_with(folder.autosaves())),
        ))
    }

    pub fn recovered(
        Recovery {
            autosaves,
            campaign,
            file,
            ..
        }: Recovery,
    ) -> Self {
        Self {
            autosaver: Autosaver::new(&campaign, Some(autosaves)),
            changed: true,
            ..Self::new(campaign, file)
        }
    }

    /// By the player's choice, as against a crash.
    pub fn end(mut self) {
        self.autosaver.settle(&self.campaign);
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(SaveFile::path)
    }

    pub fn is_unsaved(&self) -> bool {
        self.changed || self.file.is_none() || self.is_working() || self.unapplied_rules().is_some()
    }

    pub fn unapplied_rules(&self) -> Option<&FormationTable> {
        self.screens.rules.unapplied()
    }

    pub fn is_advancing(&self) -> bool {
        self.is_advancing
    }

    pub fn is_working(&self) -> bool {
        self.work.is_some()
    }

    /// Whether the work in hand is a battle that the player has asked for.
    pub fn is_fighting(&self) -> bool {
        self.work.as_ref().is_some_and(|work| work.task == Task::Fight)
    }

    pub fn stop_advancing(&mut self) {
        self.is_advancing = false;
    }

    pub fn save_state(&self) -> String {
        match (&self.file, &self.saved_at) {
            (None, _) => "Not saved yet".into(),
            _ if self.changed || self.unapplied_rules().is_some() => "Unsaved changes".into(),
            (_, Some(time)) => format!("Saved {}", time.strftime("%H:%M")),
            (_, None) => "Saved".into(),
        }
    }

    pub fn autosave_state(&self) -> Option<&str> {
        self.autosaver.status()
    }

    /// Starts an autosave if one is due. Gives the failure of an earlier one, once.
    pub fn autosave(&mut self, context: &Context, folder: &SaveFolder) -> Result<()> {
        self.autosaver
            .update(context, &self.campaign, self.file.as_ref(), folder)
    }

    /// Keeps unsaved work for the next start to offer. Changes on the Rules screen are kept by applying them.
    pub fn autosave_before_exit(&mut self, folder: &SaveFolder) -> Result<()> {
        if !self.is_unsaved() {
            return Ok(());
        }
        if let Some(table) = self.unapplied_rules() {
            // A table with a fault in it is refused, and the rest of the work is kept all the same.
            self.campaign.apply(OptionsCommand::SetTable(table.clone())).ok();
        }
        self.autosaver.write_now(&self.campaign, self.file.as_ref(), folder)
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Not while it [`is_working`](Self::is_working), which a step may leave it.
    pub fn perform(&mut self, step: SessionAction, folder: &SaveFolder) -> Result<Option<Notice>> {
        let was_advancing = std::mem::take(&mut self.is_advancing);
        match step {
            SessionAction::Do(Command::Battle(BattleCommand::Fight)) => self.start(Task::Fight),
            SessionAction::Do(command) => self.command(command)?,
            SessionAction::AdvanceToDecision => {
                self.digest = if was_advancing {
                    self.digest
                } else {
                    Digest::new(&self.campaign)
                };
                self.is_advancing = true;
                self.start(Task::Stretch);
            }
            SessionAction::OneDay => {
                self.digest = Digest::new(&self.campaign);
                self.start(Task::Day);
            }
            SessionAction::StopAdvancing => {}
            SessionAction::DiscardRules => self.screens.rules.discard(),
            SessionAction::ShowBattle(index) => {
                self.screen = Screen::Battles;
                self.screens.battles.show(index);
            }
            SessionAction::Undo | SessionAction::Redo => self.turn_back(matches!(step, SessionAction::Undo)),
            SessionAction::Go(screen) => self.screen = screen,
            SessionAction::Save => return self.save(None, folder).map(Some).context(NOT_SAVED),
            SessionAction::SaveAs(path) => return self.save(Some(&path), folder).map(Some).context(NOT_SAVED),
        }
        self.drop_stale();
        Ok(None)
    }

    /// `None` while the work goes on.
    pub fn take_in_work(&mut self, context: &Context) -> Option<Result<Option<Notice>>> {
        let (task, done) = self
            .work
            .as_mut()
            .and_then(|work| Some((work.task, work.poll(context)?)))?;
        let goes_on = std::mem::take(&mut self.is_advancing);
        self.work = None;
        Some(done.map_err(Into::into).and_then(|(campaign, result)| {
            if result.is_ok() || campaign != self.campaign {
                self.adopt(campaign, task);
            }
            let stop = result?;
            if task == Task::Stretch {
                self.is_advancing = goes_on && stop.is_none();
                self.screen = if self.campaign.engagement().is_some() {
                    Screen::Battles
                } else {
                    Screen::Desk
                };
            }
            self.drop_stale();
            Ok(stop.map(|stop| self.stopped(stop)))
        }))
    }

    fn start(&mut self, task: Task) {
        self.work = Some(Work::start(task, self.campaign.clone()));
    }

    fn adopt(&mut self, campaign: Campaign, task: Task) {
        let before = std::mem::replace(&mut self.campaign, campaign);
        if matches!(task, Task::Day | Task::Stretch) {
            self.digest.cash_change += self.campaign.cash() - before.cash();
        }
        if task != Task::Chores {
            self.screens.battles.show_latest();
        }
        self.record(None);
    }

    fn command(&mut self, command: Command) -> Result<()> {
        let before = command.is_undoable().then(|| self.campaign.snapshot());
        let creates = matches!(command, Command::Toe(ToeCommand::CreateFormation { .. }));
        let ends_battle = matches!(
            command,
            Command::Battle(BattleCommand::Decline) | Command::Battle(BattleCommand::Settle(_))
        );
        let delegates = matches!(command, Command::Options(OptionsCommand::Delegate(_, true)));
        self.campaign.apply(command)?;
        self.record(before);
        if creates {
            self.screens.toe.select_formation(self.campaign.toe().newest());
        } else if ends_battle {
            self.screens.battles.show_latest();
        } else if delegates {
            self.start(Task::Chores);
        }
        Ok(())
    }

    /// Cancels the background work that a change to the campaign, or of the screen, has overtaken.
    fn drop_stale(&mut self) {
        self.screens.battles.drop_stale(&self.campaign);
        if self.screen != Screen::Contracts {
            self.screens.contracts.pause_forecast();
        }
    }

    fn stopped(&mut self, stop: Stop) -> Notice {
        self.digest.stop = Some(stop);
        Notice::News(format!("{}: {stop}", long_date(self.campaign.date())))
    }

    /// A change with no state to go back to ends the undo history.
    fn record(&mut self, before: Option<Live>) {
        self.redo.clear();
        let kept = if before.is_some() { MOST_UNDO_STEPS - 1 } else { 0 };
        self.undo.drain(..self.undo.len().saturating_sub(kept));
        self.undo.extend(before);
        self.note_change();
    }

    fn turn_back(&mut self, undoes: bool) {
        let (from, to) = if undoes {
            (&mut self.undo, &mut self.redo)
        } else {
            (&mut self.redo, &mut self.undo)
        };
        if let Some(state) = from.pop() {
            to.push(self.campaign.restore(state));
            self.note_change();
        }
    }

    fn note_change(&mut self) {
        (self.changed, self.overview) = (true, Overview::of(&self.campaign));
    }

    /// To its own file, unless another is `chosen`.
    fn save(&mut self, chosen: Option<&Path>, folder: &SaveFolder) -> Result<Notice, SaveError> {
        let file = match (chosen, self.file.clone()) {
            (Some(path), _) => {
                if path.parent() == Some(folder.path()) {
                    folder.create()?;
                }
                SaveFile::overwrite(&self.campaign, path)?
            }
            (None, Some(mut file)) => file.save(&self.campaign).map(|()| file)?,
            (None, None) => folder.add(&self.campaign)?,
        };
        let notice = Notice::News(format!("Saved to {}", file.path().display()));
        (self.file, self.changed, self.saved_at) = (Some(file), false, Some(ZonedDateTime::now()));
        self.autosaver.settle(&self.campaign);
        Ok(notice)
    }
}
