//! The whole state of the window. Each frame draws it, and then carries out the actions that were asked for.

mod folders;

use std::collections::VecDeque;
use std::path::Path;

use anyhow::{Result, bail};
use eframe::egui::{Context, Ui, ViewportCommand};

use crate::report;
use crate::save::{Recovery, SaveError, SaveFault, SaveFolder};
use crate::ui::screens::refit::LabScreen;
use crate::ui::screens::skirmish::{SkirmishScreen, TrialScreen};
use crate::ui::screens::start::StartScreen;
use crate::ui::shared::action::{Action, Dialog, DialogContext, LeaveFor, Notice, Preference, SessionAction};
use crate::ui::shared::megamek_folder::{MegaMekFolder, STILL_READING};
use crate::ui::shared::{folder_panel, import};
use crate::ui::shell::layout::{self, WindowContext};
use crate::ui::shell::preferences::WindowSettings;
use crate::ui::shell::questions::{
    ConflictQuestion, LabQuestion, RecoveryQuestion, SkirmishQuestion, UnappliedRulesQuestion, UnsavedQuestion,
};
use crate::ui::shell::session::MissingDesigns;
use crate::ui::shell::session::Session;
use crate::ui::shell::{dialog_host, opening, status_bar};
use crate::ui::widgets::PROGRAM_NAME;
use crate::ui::{memo, pictures, theme};

pub struct App {
    folder: SaveFolder,
    preferences: WindowSettings,
    /// The default folder. An open campaign has one of its own.
    megamek: MegaMekFolder,
    start: StartScreen,
    /// While there is one, it takes the place of the start screen.
    skirmish: Option<SkirmishScreen>,
    /// So does this.
    lab: Option<LabScreen>,
    session: Option<Session>,
    /// It lies over whichever of those is open.
    trial: Option<TrialScreen>,
    dialog: Option<Box<dyn Dialog>>,
    notice: Option<Notice>,
    /// Actions wait here while the campaign is being worked on by another thread.
    queue: VecDeque<Action>,
    title: String,
}

impl App {
    /// Opens on the start screen. Saves are kept in `folder`, and the settings in the file `settings`.
    pub fn new(context: &Context, folder: &Path, settings: &Path) -> Self {
        theme::install(context);
        let folder = SaveFolder::at(folder);
        let (preferences, problem) = WindowSettings::load(context, settings);
        let mut app = Self {
            start: StartScreen::new(&folder, &preferences.settings().recent),
            megamek: MegaMekFolder::unread(preferences.settings().megamek_folder.clone()),
            notice: problem.map(|error| Notice::Problem(error.to_string())),
            skirmish: None,
            lab: None,
            session: None,
            trial: None,
            dialog: None,
            queue: VecDeque::new(),
            title: PROGRAM_NAME.into(),
            folder,
            preferences,
        };
        if let Some(path) = app.megamek.path() {
            app.megamek.start_reading(path.into());
        }
        if let Some(recovery) = Recovery::find(&app.folder) {
            app.show_dialog(RecoveryQuestion {
                recovery: Some(recovery),
            });
        }
        app
    }

    pub fn frame(&mut self, ui: &mut Ui) {
        self.update_folders(ui.ctx());
        self.preferences.follow_window(ui.ctx());

        let mut actions = Vec::from_iter(opening::dropped(ui.ctx()));
        let campaign = self.session.as_ref().map(|session| &session.campaign);
        let megamek = self.session.as_ref().map_or(&self.megamek, |session| &session.megamek);
        pictures::begin_frame(ui.ctx(), megamek.path(), campaign);
        self.draw(ui, &mut actions);
        pictures::end_frame(ui.ctx());
        self.enqueue(actions);
        self.continue_advance();
        // What comes after a failure, such as closing after a save, must not go ahead.
        if let Err(error) = self.work_through_queue(ui.ctx()) {
            self.queue.clear();
            self.report(&error);
        }

        if let Some(session) = &mut self.session
            && let Err(error) = session.autosave(ui.ctx(), &self.folder)
        {
            self.notice = Some(Notice::Problem(format!("The autosave failed: {error}")));
            ui.request_repaint();
        }
        self.update_title(ui.ctx());
    }

    fn draw(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        status_bar::ui(ui, self.notice.as_ref(), self.session.as_ref(), actions);
        if let Some(reading) = self.folder_being_read() {
            folder_panel::progress_ui(ui, reading, actions);
        }
        let window = WindowContext {
            folder: &self.folder,
            megamek: &self.megamek,
            settings: self.preferences.settings(),
            has_dialog: self.dialog.is_some(),
        };
        if let Some(trial) = &mut self.trial {
            layout::trial_ui(ui, trial, window, actions);
        } else if let Some(session) = &mut self.session {
            layout::campaign_ui(ui, session, window, actions);
        } else if let Some(skirmish) = &mut self.skirmish {
            layout::skirmish_ui(ui, skirmish, window, actions);
        } else if let Some(lab) = &mut self.lab {
            layout::lab_ui(ui, lab, window, actions);
        } else {
            layout::start_ui(ui, &mut self.start, window, actions);
        }
        if let Some(dialog) = &mut self.dialog {
            let context = DialogContext {
                campaign: self.session.as_ref().map(|session| &session.campaign),
                megamek: &self.megamek,
                paper: self.preferences.settings().paper,
                actions,
            };
            if !dialog_host::ui(ui, dialog.as_mut(), context) {
                self.dialog = None;
            }
        }
    }

    pub fn enqueue(&mut self, actions: Vec<Action>) {
        self.queue.extend(actions);
    }

    /// Starts the next stretch of an advance, unless the player has turned to something else.
    fn continue_advance(&mut self) {
        let Some(session) = &self.session else { return };
        if session.is_advancing() && !session.is_working() && self.queue.is_empty() {
            let next = match self.dialog {
                Some(_) => SessionAction::StopAdvancing,
                None => SessionAction::AdvanceToDecision,
            };
            self.queue.push_back(next.into());
        }
    }

    fn work_through_queue(&mut self, context: &Context) -> Result<()> {
        loop {
            if let Some(session) = &mut self.session
                && session.is_working()
            {
                let Some(result) = session.take_in_work(context) else {
                    return Ok(());
                };
                memo::forget(context);
                context.request_repaint();
                if let Some(notice) = result? {
                    self.notice = Some(notice);
                }
            }
            let Some(action) = self.queue.pop_front() else {
                return Ok(());
            };
            if !action.only_shows() {
                memo::forget(context);
            }
            context.request_repaint();
            self.perform(context, action)?;
        }
    }

    fn perform(&mut self, context: &Context, action: Action) -> Result<()> {
        if action.leaves_rules_behind()
            && let Some(table) = self.session.as_ref().and_then(Session::unapplied_rules)
        {
            self.show_dialog(UnappliedRulesQuestion {
                table: table.clone(),
                interrupted: Some(action),
            });
            return Ok(());
        }
        match action {
            Action::Session(action) => self.perform_in_session(context, action)?,
            Action::Folder(action) => self.perform_on_folder(context, action)?,
            Action::ShowDialog(dialog) => self.dialog = Some(dialog),
            Action::ShowNotice(notice) => self.notice = Some(notice),
            Action::DismissNotice => self.notice = None,
            Action::SetPreference(preference) => self.preferences.change(context, preference)?,
            Action::OpenSkirmish => self.skirmish = Some(SkirmishScreen::default()),
            Action::OpenLab => self.lab = Some(LabScreen::default()),
            Action::BeginTrial(trial) => self.trial = Some(TrialScreen::new(*trial)),
            Action::EndTrial => self.trial = None,
            Action::OpenFile(path) if opening::is_unit_file(&path) => self.open_in_lab(&path)?,
            Action::OpenFile(path) if opening::is_for_import(&path) => self.show_dialog(import::dialog(Some(path))),
            Action::OpenFile(path) => self.perform(context, Action::Leave(LeaveFor::Save(path)))?,
            Action::Leave(leave_for) if self.has_skirmish_to_lose() => {
                self.show_dialog(SkirmishQuestion {
                    leave_for: Some(leave_for),
                });
            }
            Action::Leave(leave_for) if !self.drafts_to_lose().is_empty() => {
                self.show_dialog(LabQuestion {
                    drafts: self.drafts_to_lose(),
                    leave_for: Some(leave_for),
                });
            }
            Action::Leave(leave_for) if self.has_unsaved_work() => {
                self.show_dialog(UnsavedQuestion {
                    leave_for: Some(leave_for),
                });
            }
            Action::Leave(leave_for) | Action::LeaveUnasked(leave_for) => self.leave_for(context, leave_for)?,
        }
        Ok(())
    }

    fn open_in_lab(&mut self, path: &Path) -> Result<()> {
        if self.session.is_some() || self.skirmish.is_some() {
            bail!(
                "A unit file opens in the lab, from the start screen. In a campaign, “Add unit…” in the TO&E reads one."
            );
        }
        self.notice = None;
        self.lab
            .get_or_insert_default()
            .open_file(path)
            .map_err(anyhow::Error::msg)
    }

    fn perform_in_session(&mut self, context: &Context, action: SessionAction) -> Result<()> {
        let Some(session) = &mut self.session else {
            match (&mut self.lab, action) {
                (Some(lab), SessionAction::Undo) => lab.undo(),
                (Some(lab), SessionAction::Redo) => lab.redo(),
                _ => {}
            }
            return Ok(());
        };
        if action.needs_designs()
            && let Some(missing) = session.missing_designs()
        {
            let refusal = match missing {
                MissingDesigns::BeingRead => STILL_READING,
                _ => "Choose this campaign's MegaMek folder first, or the built-in designs.",
            };
            session.stop_advancing();
            bail!(refusal);
        }
        match action {
            SessionAction::StopAdvancing => session.stop_advancing(),
            SessionAction::Save | SessionAction::SaveAs(_) => {
                self.notice = session.perform(action, &self.folder)?;
                self.add_file_to_recent(context);
            }
            _ => self.notice = session.perform(action, &self.folder)?,
        }
        Ok(())
    }

    /// If the next campaign cannot be opened, the present one stays open.
    fn leave_for(&mut self, context: &Context, leave_for: LeaveFor) -> Result<()> {
        let next = match leave_for {
            LeaveFor::NewCampaign(mut campaign) => {
                campaign.set_design_source(self.megamek.design_source());
                Some(Session::new(*campaign, None))
            }
            LeaveFor::Save(path) => Some(Session::open(&path, &self.folder)?),
            LeaveFor::Recovered(recovery) => Some(Session::recovered(*recovery)),
            LeaveFor::StartScreen => None,
            LeaveFor::Quit => {
                context.send_viewport_cmd(ViewportCommand::Close);
                None
            }
        };
        self.start = StartScreen::new(&self.folder, &self.preferences.settings().recent);
        self.skirmish = None;
        self.lab = None;
        self.trial = None;
        self.notice = None;
        self.set_session(context, next);
        Ok(())
    }

    pub fn set_session(&mut self, context: &Context, next: Option<Session>) {
        if let Some(previous) = std::mem::replace(&mut self.session, next) {
            previous.end();
        }
        if let Some(session) = &self.session
            && let Some(text) = report::unshown_replays(&session.campaign)
        {
            self.notice = Some(Notice::Problem(text));
        }
        self.add_file_to_recent(context);
    }

    fn add_file_to_recent(&mut self, context: &Context) {
        if let Some(path) = self.session.as_ref().and_then(Session::path) {
            // The campaign is open or saved all the same, and a message here would suggest that it is not.
            self.preferences
                .change(context, Preference::AddRecent(path.into()))
                .ok();
        }
    }

    fn show_dialog(&mut self, dialog: impl Dialog + 'static) {
        self.dialog = Some(Box::new(dialog));
    }

    fn has_unsaved_work(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_unsaved)
            || self.has_skirmish_to_lose()
            || !self.drafts_to_lose().is_empty()
    }

    /// Names the drafts of a lab that has no campaign to keep them in.
    fn drafts_to_lose(&self) -> Vec<String> {
        self.lab.as_ref().map(LabScreen::unexported).unwrap_or_default()
    }

    fn has_skirmish_to_lose(&self) -> bool {
        self.skirmish.as_ref().is_some_and(SkirmishScreen::has_forces)
    }

    fn report(&mut self, error: &anyhow::Error) {
        if let Some(SaveError {
            path,
            fault: SaveFault::Changed,
        }) = error.downcast_ref()
        {
            self.show_dialog(ConflictQuestion { path: path.clone() });
        }
        self.notice = Some(Notice::Problem(format!("{error:#}")));
    }

    fn update_title(&mut self, context: &Context) {
        let title = match &self.session {
            Some(session) if session.is_unsaved() => format!("{}* – {PROGRAM_NAME}", session.campaign.name()),
            Some(session) => format!("{} – {PROGRAM_NAME}", session.campaign.name()),
            None => PROGRAM_NAME.into(),
        };
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    #[cfg(test)]
    pub fn title(&self) -> &str {
        &self.title
    }

    #[cfg(test)]
    pub fn live_battle(&self) -> Option<&crate::resolve::LiveBattle> {
        match &self.trial {
            Some(trial) => trial.live_battle(),
            None => Some(&self.session.as_ref()?.campaign.battle_in_progress()?.live),
        }
    }

    #[cfg(any(test, feature = "dev"))]
    pub fn session(&mut self) -> Option<&mut Session> {
        self.session.as_mut()
    }
}

impl eframe::App for App {
    /// Unlike `ui`, this is called for a window that is out of sight too.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        if context.input(|input| input.viewport().close_requested()) && self.has_unsaved_work() {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            // A window that is minimised must come back for the question.
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            context.send_viewport_cmd(ViewportCommand::Focus);
            self.queue.push_back(Action::Leave(LeaveFor::Quit));
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }

    /// Quit from the Dock of macOS, or logging out, comes here with no chance to ask about unsaved work.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        if let Some(session) = &mut self.session
            && let Err(error) = session.autosave_before_exit(&self.folder)
        {
            eprintln!("muster: the unsaved campaign could not be autosaved: {error}");
        }
        self.preferences.remember_window();
    }
}
