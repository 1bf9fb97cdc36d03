//! An open campaign: its file, its undo history and the state of its screens.

mod autosaver;
mod designs;
mod work;

use std::path::Path;

use anyhow::{Context as _, Result};
use eframe::egui::Context;
use jiff::ZonedDateTime;

pub use designs::MissingDesigns;

use crate::campaign::{
    BattleCommand, Campaign, CampaignState, Command, ContractCommand, OptionsCommand, ToeCommand, long_date,
};
use crate::force::FormationTable;
use crate::save::{Recovery, SaveError, SaveFile, SaveFolder};
use crate::ui::background::JobFailed;
use crate::ui::screens::battles::BattlesScreen;
use crate::ui::screens::contracts::ContractsScreen;
use crate::ui::screens::desk::{Digest, Overview};
use crate::ui::screens::finances::FinancesScreen;
use crate::ui::screens::history::HistoryScreen;
use crate::ui::screens::market::MarketScreen;
use crate::ui::screens::operation::OperationScreen;
use crate::ui::screens::people::PeopleScreen;
use crate::ui::screens::refit::RefitScreen;
use crate::ui::screens::repairs::RepairsScreen;
use crate::ui::screens::rules::RulesScreen;
use crate::ui::screens::star_map::StarMapScreen;
use crate::ui::screens::toe::ToeScreen;
use crate::ui::shared::action::{Notice, SessionAction};
use crate::ui::shared::megamek_folder::MegaMekFolder;
use crate::ui::shared::screen::Screen;
use crate::ui::shared::undo::UndoButtons;
use autosaver::Autosaver;
use work::{CampaignJob, CampaignTask, WorkedCampaign};

const MOST_UNDO_STEPS: usize = 200;
const NOT_SAVED: &str = "The campaign is not saved";

/// What each screen remembers while the player is on another.
#[derive(Default)]
pub struct Screens {
    pub toe: ToeScreen,
    pub operation: OperationScreen,
    pub battles: BattlesScreen,
    pub contracts: ContractsScreen,
    pub star_map: StarMapScreen,
    pub repairs: RepairsScreen,
    pub refit: RefitScreen,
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
    work: Option<CampaignJob>,
    /// An advance goes by stretches, between which the window catches up and the player may stop it.
    is_advancing: bool,
    changed: bool,
    saved_at: Option<ZonedDateTime>,
    undo: Vec<CampaignState>,
    redo: Vec<CampaignState>,
}

impl Session {
    pub fn new(campaign: Campaign, file: Option<SaveFile>) -> Self {
        Self {
            overview: Overview::of(&campaign),
            digest: Digest::new(&campaign),
            autosaver: Autosaver::new(&campaign, None),
            megamek: designs::unread_folder_of(&campaign),
            screen: if campaign.battle_in_progress().is_some() {
                Screen::Battles
            } else {
                Screen::Desk
            },
            campaign,
            file,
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
        let is_autosave = file.path().starts_with(folder.autosaves());
        Ok(Self::new(campaign, if is_autosave { None } else { Some(file) }))
    }

    pub fn recovered(recovery: Recovery) -> Self {
        let Recovery {
            autosaves,
            campaign,
            file,
            ..
        } = recovery;
        Self {
            autosaver: Autosaver::new(&campaign, Some(autosaves)),
            changed: true,
            ..Self::new(campaign, file)
        }
    }

    /// Ends the sitting by the player's choice, so that its autosaves are not offered as those of a crash.
    pub fn end(mut self) {
        self.autosaver.settle(&self.campaign);
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(SaveFile::path)
    }

    pub fn is_unsaved(&self) -> bool {
        self.has_changes() || self.file.is_none() || self.is_working()
    }

    fn has_changes(&self) -> bool {
        self.changed || self.unapplied_rules().is_some() || self.screens.refit.has_unkept_draft(&self.campaign)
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
        self.work.as_ref().is_some_and(|work| work.task == CampaignTask::Fight)
    }

    pub fn stop_advancing(&mut self) {
        self.is_advancing = false;
    }

    pub fn save_state(&self) -> String {
        match (&self.file, &self.saved_at) {
            (None, _) => "Not saved yet".into(),
            _ if self.has_changes() => "Unsaved changes".into(),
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
        self.keep_drafts();
        self.autosaver.write_now(&self.campaign, self.file.as_ref(), folder)
    }

    /// Puts the lab's unfinished drafts among the player's designs. Returns whether there were any.
    fn keep_drafts(&mut self) -> bool {
        let mut has_kept = false;
        for command in self.screens.refit.keep_drafts(&self.campaign) {
            // A draft that is refused must not stop the rest of the campaign from being saved.
            has_kept |= self.command(command).is_ok();
        }
        has_kept
    }

    /// While a machine is open on the refit screen, Undo and Redo are its draft's.
    pub fn undo_buttons(&self) -> UndoButtons {
        self.undo_of_draft().unwrap_or(UndoButtons {
            can_undo: !self.undo.is_empty(),
            can_redo: !self.redo.is_empty(),
        })
    }

    fn undo_of_draft(&self) -> Option<UndoButtons> {
        if self.screen != Screen::Refit {
            return None;
        }
        self.screens.refit.undo_buttons()
    }

    /// It must not be called while the session [`is_working`](Self::is_working). An action may set it working.
    pub fn perform(&mut self, action: SessionAction, folder: &SaveFolder) -> Result<Option<Notice>> {
        let was_advancing = std::mem::take(&mut self.is_advancing);
        match action {
            SessionAction::Do(Command::Battle(BattleCommand::Fight)) => self.start(CampaignTask::Fight),
            SessionAction::Do(command) => self.command(command)?,
            // The offer would lapse while the player believed it to be signed.
            SessionAction::AdvanceToDecision | SessionAction::OneDay
                if self.screens.contracts.is_waiting_to_sign(&self.campaign) =>
            {
                let text = "The offer is not signed yet. Wait a moment for its forecast, or cancel.";
                return Ok(Some(Notice::News(text.into())));
            }
            SessionAction::AdvanceToDecision => {
                if !was_advancing {
                    self.digest = Digest::new(&self.campaign);
                }
                self.is_advancing = true;
                self.start(CampaignTask::Stretch);
            }
            SessionAction::OneDay => {
                self.digest = Digest::new(&self.campaign);
                self.start(CampaignTask::Day);
            }
            SessionAction::StopAdvancing => {}
            SessionAction::DiscardRules => self.screens.rules.discard(),
            SessionAction::ShowBattle(index) => {
                self.screen = Screen::Battles;
                self.screens.battles.show(index);
            }
            SessionAction::ShowMoment(battle, moment) => {
                self.screen = Screen::Battles;
                self.screens.battles.show_moment(battle.0, moment);
            }
            SessionAction::ShowPerson(id) => {
                self.screen = Screen::People;
                self.screens.people.show(id);
            }
            SessionAction::ShowRefit(id) => {
                self.screen = Screen::Refit;
                self.screens.refit.show(id);
            }
            SessionAction::ShowOffer(id) => {
                self.screen = Screen::Contracts;
                self.screens.contracts.show(id);
            }
            SessionAction::ShowOperation(id) => {
                self.screen = Screen::Operation;
                self.screens.operation.show(id);
            }
            SessionAction::ShowWorld(id) => {
                self.screen = Screen::StarMap;
                self.screens.star_map.show(id);
            }
            SessionAction::CloseReckoning => self.digest.close_reckoning(),
            SessionAction::Undo if self.undo_of_draft().is_some() => self.screens.refit.undo(),
            SessionAction::Redo if self.undo_of_draft().is_some() => self.screens.refit.redo(),
            SessionAction::Undo => self.undo(),
            SessionAction::Redo => self.redo(),
            SessionAction::Go(screen) => self.screen = screen,
            SessionAction::Save => return self.save(None, folder).map(Some).context(NOT_SAVED),
            SessionAction::SaveAs(path) => return self.save(Some(&path), folder).map(Some).context(NOT_SAVED),
        }
        self.drop_stale();
        Ok(None)
    }

    /// Takes over the campaign that the background job has worked on. Returns `None` while the job goes on.
    pub fn take_in_work(&mut self, context: &Context) -> Option<Result<Option<Notice>>> {
        let work = self.work.as_mut()?;
        let task = work.task;
        let end = work.poll(context)?;
        self.work = None;
        Some(self.finish(task, end))
    }

    fn finish(&mut self, task: CampaignTask, end: Result<WorkedCampaign, JobFailed>) -> Result<Option<Notice>> {
        let was_advancing = std::mem::take(&mut self.is_advancing);
        let WorkedCampaign { campaign, result } = end?;
        // The days that passed before a refusal still count.
        if result.is_ok() || campaign != self.campaign {
            self.adopt(campaign, task);
        }
        let stop = result?;
        if task == CampaignTask::Stretch {
            self.is_advancing = was_advancing && stop.is_none();
            self.screen = if self.campaign.pending_battle().is_some() {
                Screen::Battles
            } else {
                Screen::Desk
            };
        }
        let has_time_passed = matches!(task, CampaignTask::Day | CampaignTask::Stretch);
        if has_time_passed && self.digest.ended(&self.campaign).is_some() {
            self.screen = Screen::Desk;
        }
        self.drop_stale();
        let Some(stop) = stop else { return Ok(None) };
        self.digest.stop = Some(stop);
        Ok(Some(Notice::News(format!(
            "{}: {stop}",
            long_date(self.campaign.date())
        ))))
    }

    fn start(&mut self, task: CampaignTask) {
        self.work = Some(CampaignJob::start(task, self.campaign.clone()));
    }

    fn adopt(&mut self, campaign: Campaign, task: CampaignTask) {
        self.campaign = campaign;
        if task != CampaignTask::Chores {
            self.screens.battles.show_latest();
        }
        self.record_change(None);
    }

    pub fn command(&mut self, command: Command) -> Result<()> {
        let before = command.is_undoable().then(|| self.campaign.snapshot());
        let creates = matches!(
            command,
            Command::Toe(ToeCommand::CreateFormation { .. } | ToeCommand::Group { .. })
        );
        let ends_battle = matches!(
            command,
            Command::Battle(BattleCommand::Decline) | Command::Battle(BattleCommand::Settle(_))
        );
        let delegates = matches!(command, Command::Options(OptionsCommand::Delegate(_, true)));
        let abandons = matches!(command, Command::Contract(ContractCommand::Abandon(_)));
        let digest_of_abandoning = abandons.then(|| Digest::new(&self.campaign));
        self.campaign.apply(command)?;
        self.record_change(before);
        if let Some(digest) = digest_of_abandoning {
            self.digest = digest;
            self.screen = Screen::Desk;
        } else if creates {
            self.screens.toe.select_formation(self.campaign.toe().newest());
        } else if ends_battle {
            self.screens.battles.show_latest();
        } else if delegates {
            self.start(CampaignTask::Chores);
        }
        Ok(())
    }

    /// Cancels the background work that a change to the campaign, or of the screen, has overtaken.
    fn drop_stale(&mut self) {
        self.screens.battles.drop_stale(&self.campaign);
        if self.screen != Screen::Contracts {
            self.screens.contracts.pause_forecast();
        }
        if self.screen != Screen::Refit {
            self.screens.refit.pause_battles();
        }
    }

    /// `before` is the state that Undo goes back to. A change without one ends the undo history.
    fn record_change(&mut self, before: Option<CampaignState>) {
        self.redo.clear();
        match before {
            Some(before) => self.undo.push(before),
            None => self.undo.clear(),
        }
        if self.undo.len() > MOST_UNDO_STEPS {
            self.undo.remove(0);
        }
        self.note_change();
    }

    fn undo(&mut self) {
        if let Some(state) = self.undo.pop() {
            self.redo.push(self.campaign.restore(state));
            self.note_change();
        }
    }

    fn redo(&mut self) {
        if let Some(state) = self.redo.pop() {
            self.undo.push(self.campaign.restore(state));
            self.note_change();
        }
    }

    fn note_change(&mut self) {
        self.changed = true;
        self.overview = Overview::of(&self.campaign);
    }

    /// Saves to the campaign's own file, unless another is `chosen`.
    #[expect(clippy::disallowed_methods, reason = "the player is told the time of the last save")]
    fn save(&mut self, chosen: Option<&Path>, folder: &SaveFolder) -> Result<Notice, SaveError> {
        let drafts = if self.keep_drafts() {
            ", with your refit drafts among your designs"
        } else {
            ""
        };
        let file = match (chosen, self.file.clone()) {
            (Some(path), _) => {
                if path.parent() == Some(folder.path()) {
                    folder.create()?;
                }
                SaveFile::overwrite(&self.campaign, path)?
            }
            (None, Some(mut file)) => {
                file.save(&self.campaign)?;
                file
            }
            (None, None) => folder.add(&self.campaign)?,
        };
        let notice = Notice::News(format!("Saved to {}{drafts}", file.path().display()));
        self.file = Some(file);
        self.changed = false;
        self.saved_at = Some(ZonedDateTime::now());
        self.autosaver.settle(&self.campaign);
        Ok(notice)
    }
}
