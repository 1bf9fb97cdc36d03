//! What screens and dialogs ask the shell to do.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::Ui;

use crate::campaign::{BattleId, Campaign, Command};
use crate::contract::OfferId;
use crate::resolve::{MomentKind, Record};
use crate::roster::{MachineId, PersonId};
use crate::save::{PaperChoice, Recovery, ThemeChoice};
use crate::ui::shared::megamek_folder::{FolderAction, MegaMekFolder};
use crate::ui::shared::screen::Screen;
use crate::universe::SystemId;

pub enum Action {
    Session(SessionAction),
    Folder(FolderAction),
    ShowDialog(Box<dyn Dialog>),
    ShowNotice(Notice),
    DismissNotice,
    SetPreference(Preference),
    OpenSkirmish,
    OpenLab,
    /// Opens a skirmish over whatever is open, which stays as it is.
    BeginTrial(Box<Trial>),
    EndTrial,
    /// Opens a save or a unit file, or begins to import a file of MekHQ's or MegaMek's.
    OpenFile(PathBuf),
    /// Leaves the campaign, the skirmish or the lab that is open, after a question if it has unsaved work.
    Leave(LeaveFor),
    /// Leaves it whether it is saved or not.
    LeaveUnasked(LeaveFor),
}

/// A recorded battle that is taken up from one of its rounds, to try another plan.
pub struct Trial {
    pub record: Arc<Record>,
    pub round: u8,
    pub title: String,
    /// Blue's name and red's.
    pub side_names: [String; 2],
}

/// Something to do with the campaign that is open.
#[derive(Clone)]
pub enum SessionAction {
    Do(Command),
    AdvanceToDecision,
    OneDay,
    StopAdvancing,
    DiscardRules,
    /// Shows the debrief of the battle at this place in the history.
    ShowBattle(usize),
    /// Opens a battle's replay after so many of its events.
    ShowMoment(BattleId, usize),
    /// Opens the page of anyone who serves or has served.
    ShowPerson(PersonId),
    ShowRefit(MachineId),
    ShowOffer(OfferId),
    ShowOperation(OfferId),
    /// Opens the star map at this world.
    ShowWorld(SystemId),
    /// Takes the reckoning of a contract that has ended off the Desk.
    CloseReckoning,
    Undo,
    Redo,
    Save,
    SaveAs(PathBuf),
    Go(Screen),
}

/// What takes the place of the campaign that is open.
pub enum LeaveFor {
    StartScreen,
    Quit,
    NewCampaign(Box<Campaign>),
    Save(PathBuf),
    Recovered(Box<Recovery>),
}

/// A message for the status bar.
pub enum Notice {
    News(String),
    Problem(String),
}

/// A change to the settings.
pub enum Preference {
    Theme(ThemeChoice),
    ScalePercent(u16),
    AddRecent(PathBuf),
    ClearRecent,
    DefaultFolder(Option<PathBuf>),
    Paper(PaperChoice),
    Pauses(BTreeSet<MomentKind>),
}

/// The contents of a modal dialog. It closes when it calls `ui.close()`, on Esc, and on a click outside it.
pub trait Dialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext);

    /// Most dialogs are done once they have asked for an action. One that has more to show returns `true`.
    fn stays_open_after_action(&self) -> bool {
        false
    }
}

/// What a dialog may read, and where it queues its actions.
pub struct DialogContext<'a> {
    pub campaign: Option<&'a Campaign>,
    /// The default folder, which need not be the campaign's own.
    pub megamek: &'a MegaMekFolder,
    pub paper: PaperChoice,
    pub actions: &'a mut Vec<Action>,
}

impl Action {
    pub fn news(text: impl ToString) -> Self {
        Self::ShowNotice(Notice::News(text.to_string()))
    }

    pub fn problem(text: impl ToString) -> Self {
        Self::ShowNotice(Notice::Problem(text.to_string()))
    }

    /// Begins a campaign that has just been made, or reports why it could not be made.
    pub fn begin(campaign: Result<Campaign, impl ToString>) -> Self {
        match campaign {
            Ok(campaign) => Self::Leave(LeaveFor::NewCampaign(Box::new(campaign))),
            Err(error) => Self::problem(error),
        }
    }

    /// Whether it leaves all as it was, so that what the screens have worked out still holds.
    pub fn only_shows(&self) -> bool {
        matches!(self, Self::ShowDialog(_) | Self::ShowNotice(_) | Self::DismissNotice)
    }

    /// Whether changes on the Rules screen that are not applied would be lost or left out by it.
    pub fn leaves_rules_behind(&self) -> bool {
        use SessionAction::*;
        match self {
            Self::Session(Go(screen)) => *screen != Screen::Rules,
            Self::Session(AdvanceToDecision | OneDay | Undo | Redo | Save | SaveAs(_)) | Self::Leave(_) => true,
            _ => false,
        }
    }
}

impl SessionAction {
    /// Whether it may draw an enemy, a market or a machine from the campaign's designs.
    pub fn needs_designs(&self) -> bool {
        matches!(self, Self::Do(_) | Self::AdvanceToDecision | Self::OneDay)
    }
}

impl From<SessionAction> for Action {
    fn from(action: SessionAction) -> Self {
        Self::Session(action)
    }
}

impl From<FolderAction> for Action {
    fn from(action: FolderAction) -> Self {
        Self::Folder(action)
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        SessionAction::Do(command).into()
    }
}

impl From<Screen> for Action {
    fn from(screen: Screen) -> Self {
        SessionAction::Go(screen).into()
    }
}

impl<D: Dialog + 'static> From<D> for Action {
    fn from(dialog: D) -> Self {
        Self::ShowDialog(Box::new(dialog))
    }
}
