//! What screens ask for, and the handle through which they ask.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{Button, Checkbox, Response, Ui};

use super::dialog::Dialog;
use super::megamek_folder::FolderStep;
use super::memo::remembered;
use super::preferences::Preference;
use super::screen::Screen;
use crate::campaign::{Campaign, Command, Refusal};
use crate::money::CBills;
use crate::save::Recovery;

pub enum Action {
    Campaign(Step),
    Folder(FolderStep),
    Show(Dialog),
    Tell(Option<Notice>),
    Prefer(Preference),
    /// This and the next two ask first if there is unsaved work.
    Begin(Box<Campaign>),
    /// A save, or a file to import.
    Open(PathBuf),
    Depart(Departure),
    Abandon(Departure),
}

/// Something to do with the campaign that is open.
#[derive(Clone)]
pub enum Step {
    Do(Command),
    AdvanceToDecision,
    OneDay,
    /// Ends an advance that is under way.
    Halt,
    DiscardRules,
    ShowBattle(usize),
    Undo,
    Redo,
    Save,
    SaveAs(PathBuf),
    Go(Screen),
}

/// What the campaign that is open is left for.
pub enum Departure {
    ToStart,
    Quit,
    Begin(Box<Campaign>),
    Open(PathBuf),
    Recover(Box<Recovery>),
}

pub enum Notice {
    News(String),
    Problem(String),
}

impl Action {
    /// Whether changes on the Rules screen that are not applied would be lost or left out by it.
    pub fn leaves_rules_behind(&self) -> bool {
        use Step::*;
        match self {
            Self::Campaign(Go(screen)) => *screen != Screen::Rules,
            Self::Campaign(AdvanceToDecision | OneDay | Undo | Redo | Save | SaveAs(_)) | Self::Depart(_) => true,
            _ => false,
        }
    }

    /// Whether it might mean something else once time has passed, as buying the market's third lot would.
    pub fn goes_stale(&self) -> bool {
        matches!(self, Self::Campaign(Step::Do(command)) if !matches!(command, Command::Delegate(..)))
    }
}

impl From<Step> for Action {
    fn from(step: Step) -> Self {
        Self::Campaign(step)
    }
}

impl From<FolderStep> for Action {
    fn from(step: FolderStep) -> Self {
        Self::Folder(step)
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Step::Do(command).into()
    }
}

impl From<Screen> for Action {
    fn from(screen: Screen) -> Self {
        Step::Go(screen).into()
    }
}

impl From<Dialog> for Action {
    fn from(dialog: Dialog) -> Self {
        Self::Show(dialog)
    }
}

/// A screen's access to the campaign: it may read it, and queue actions.
pub struct Page<'a> {
    pub campaign: &'a Campaign,
    pub actions: &'a mut Vec<Action>,
}

impl Page<'_> {
    pub fn act(&mut self, action: impl Into<Action>) {
        self.actions.push(action.into());
    }

    /// As [`Campaign::check`], but made only once for each state of the campaign.
    #[track_caller]
    pub fn check(&self, ui: &Ui, command: &Command) -> Arc<Result<CBills, Refusal>> {
        remembered(ui, command, || self.campaign.check(command))
    }

    /// A button that is disabled, and says why, if the command would be refused. The caller acts on the click.
    pub fn checked(&self, ui: &mut Ui, button: Button, command: &Command) -> Response {
        match &*self.check(ui, command) {
            &Ok(price) if price > CBills::ZERO => ui.add(button).on_hover_text(format!("Costs {price} C-bills.")),
            Ok(_) => ui.add(button),
            Err(refusal) => ui
                .add_enabled(false, button)
                .on_disabled_hover_text(refusal.to_string()),
        }
    }

    pub fn button(&mut self, ui: &mut Ui, button: Button, command: Command) -> Response {
        let response = self.checked(ui, button, &command);
        // The second half of a double click would fall on whatever has taken the place of the first's subject.
        if response.clicked() && !response.double_clicked() && !response.triple_clicked() {
            self.act(command);
        }
        response
    }

    /// A button whose command cannot be undone, so that it is carried out only after a question.
    pub fn confirmed_button(&mut self, ui: &mut Ui, verb: &str, command: Command, question: impl FnOnce() -> String) {
        if self.checked(ui, Button::new(format!("{verb}…")), &command).clicked() {
            self.act(Dialog::Confirm {
                question: question(),
                verb: verb.into(),
                commands: vec![command],
            });
        }
    }

    /// A checkbox that sends `command(!ticked)`.
    pub fn checkbox(
        &mut self,
        ui: &mut Ui,
        label: &str,
        mut ticked: bool,
        command: impl FnOnce(bool) -> Command,
    ) -> Response {
        let command = command(!ticked);
        let refusal = self.check(ui, &command).as_ref().as_ref().err().map(Refusal::to_string);
        let response = ui.add_enabled(refusal.is_none(), Checkbox::new(&mut ticked, label));
        if response.changed() {
            self.act(command);
        }
        response.on_disabled_hover_text(refusal.unwrap_or_default())
    }
}
