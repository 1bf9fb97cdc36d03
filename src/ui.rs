//! The window. Screens draw from the campaign and queue [`Action`]s; only [`App`] carries those out.

mod action;
mod background;
mod battles;
mod browser;
mod chance;
mod contracts;
mod desk;
mod dialog;
mod export;
mod file_picker;
mod finances;
mod help;
mod history;
mod import;
mod launch;
mod map;
mod market;
mod master;
mod megamek_folder;
mod memo;
mod menu;
mod opening;
mod people;
mod plot;
mod points;
mod preferences;
mod repairs;
mod replay;
mod room;
mod rules;
mod screen;
mod seed;
mod session;
mod sheet;
mod shell;
mod skirmish;
mod start;
mod table;
#[cfg(test)]
mod tests;
mod theme;
mod toe;
mod widgets;

use std::collections::VecDeque;
use std::path::Path;

use anyhow::{Result, bail};
use eframe::egui::{Context, Ui, ViewportCommand};

pub use launch::open_window;

use crate::save::{Fault, Recovery, SaveError, SaveFolder};
use action::{Action, Departure, Notice, Step};
use dialog::Dialog;
use megamek_folder::{MegaMekFolder, STILL_READING};
use preferences::{Preference, Preferences};
use session::Session;
use shell::Surroundings;
use start::StartScreen;

const NAME: &str = "Muster";

struct App {
    folder: SaveFolder,
    preferences: Preferences,
    megamek: MegaMekFolder,
    start: StartScreen,
    session: Option<Session>,
    dialog: Option<Dialog>,
    notice: Option<Notice>,
    /// Actions wait here while the campaign is being worked on by another thread.
    queue: VecDeque<Action>,
    title: String,
}

impl App {
    /// On the start screen, keeping its saves in `folder` and its settings in the file `settings`.
    fn new(context: &Context, folder: &Path, settings: &Path) -> Self {
        theme::install(context);
        let folder = SaveFolder::at(folder);
        let (preferences, problem) = Preferences::recall(context, settings);
        Self {
            start: StartScreen::new(&folder, &preferences.settings().recent),
            megamek: MegaMekFolder::new(settings, preferences.settings().megamek_folder.clone()),
            dialog: Recovery::find(&folder).map(Dialog::recover),
            notice: problem.map(|error| Notice::Problem(error.to_string())),
            session: None,
            queue: VecDeque::new(),
            title: NAME.into(),
            folder,
            preferences,
        }
    }

    fn frame(&mut self, ui: &mut Ui) {
        self.notice = self.megamek.poll(ui.ctx()).or(self.notice.take());
        self.session
            .iter_mut()
            .for_each(|session| session.campaign.draw_on(self.megamek.library()));
        self.preferences.follow_window(ui.ctx());
        let mut actions = Vec::from_iter(opening::dropped(ui.ctx()));

        self.draw(ui, &mut actions);
        self.enqueue(actions);
        // What comes after a failure, such as closing after a save, must not go ahead.
        if let Err(error) = self.work_through_queue(ui.ctx()) {
            self.queue.clear();
            self.report(&error);
        }
        if let Some(Err(error)) = self
            .session
            .as_mut()
            .map(|session| session.autosave(ui.ctx(), &self.folder))
        {
            self.notice = Some(Notice::Problem(format!("The autosave failed: {error}")));
            ui.request_repaint();
        }
        self.entitle(ui.ctx());
    }

    /// The window may be minimised, and must then come back for the question.
    fn ask_before_closing(&mut self, context: &Context) {
        if context.input(|input| input.viewport().close_requested())
            && self.session.as_ref().is_some_and(Session::is_unsaved)
        {
            [
                ViewportCommand::CancelClose,
                ViewportCommand::Minimized(false),
                ViewportCommand::Focus,
            ]
            .into_iter()
            .for_each(|command| context.send_viewport_cmd(command));
            self.queue.push_back(Action::Depart(Departure::Quit));
        }
    }

    fn draw(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        shell::status_ui(ui, self.notice.as_ref(), self.session.as_ref(), actions);
        self.megamek.progress_ui(ui, actions);
        let (folder, megamek, settings) = (&self.folder, &self.megamek, self.preferences.settings());
        let around = Surroundings {
            folder,
            megamek,
            settings,
            has_keys: self.dialog.is_none(),
        };
        match &mut self.session {
            Some(session) => shell::campaign_ui(ui, session, around, actions),
            None => self.start.ui(ui, around, actions),
        }
        let campaign = self.session.as_ref().map(|session| &session.campaign);
        self.dialog
            .take_if(|dialog| dialog.ui(ui, campaign, megamek, actions) == dialog::Outcome::Closed);
    }

    fn enqueue(&mut self, mut actions: Vec<Action>) {
        let Some(session) = &self.session else {
            return self.queue.extend(actions);
        };
        if session.is_working() && actions.extract_if(.., |action| action.goes_stale()).count() > 0 {
            self.notice = Some(Notice::Problem("That was not done, since time was passing.".into()));
        }
        self.queue.extend(actions);
        if session.is_advancing() && !session.is_working() && self.queue.is_empty() {
            self.queue.push_back(
                if self.dialog.is_none() {
                    Step::AdvanceToDecision
                } else {
                    Step::Halt
                }
                .into(),
            );
        }
    }

    fn work_through_queue(&mut self, context: &Context) -> Result<()> {
        loop {
            if let Some(session) = self.session.as_mut().filter(|session| session.is_working()) {
                let Some(result) = session.take_in_work(context) else {
                    return Ok(());
                };
                memo::forget(context);
                context.request_repaint();
                self.notice = result?.or(self.notice.take());
            }
            let Some(action) = self.queue.pop_front() else {
                return Ok(());
            };
            memo::forget(context);
            context.request_repaint();
            self.perform(context, action)?;
        }
    }

    fn perform(&mut self, context: &Context, action: Action) -> Result<()> {
        let unapplied = self.session.as_ref().and_then(Session::unapplied_rules);
        if let Some(table) = unapplied.filter(|_| action.leaves_rules_behind()) {
            self.dialog = Some(Dialog::Unapplied(table.clone(), Some(Box::new(action))));
            return Ok(());
        }
        match action {
            Action::Show(dialog) => self.dialog = Some(dialog),
            Action::Tell(notice) => self.notice = notice,
            Action::Prefer(preference) => self.preferences.change(context, preference)?,
            Action::Begin(campaign) => self.perform(context, Action::Depart(Departure::Begin(campaign)))?,
            Action::Open(path) if opening::is_for_import(&path) => self.dialog = Some(import::dialog(Some(path))),
            Action::Open(path) => self.perform(context, Action::Depart(Departure::Open(path)))?,
            Action::Depart(departure) if self.session.as_ref().is_some_and(Session::is_unsaved) => {
                self.dialog = Some(Dialog::Unsaved(Some(departure)));
            }
            Action::Depart(departure) | Action::Abandon(departure) => self.depart(context, departure)?,
            Action::Folder(step) => {
                self.notice = None;
                self.megamek.perform(step)?;
            }
            // The next enemy would be drawn from the wrong designs.
            Action::Campaign(Step::AdvanceToDecision | Step::OneDay) if self.megamek.is_reading() => {
                self.session.iter_mut().for_each(Session::halt);
                bail!(STILL_READING)
            }
            Action::Campaign(Step::Halt) => self.session.iter_mut().for_each(Session::halt),
            Action::Campaign(step) => {
                let Some(session) = &mut self.session else {
                    return Ok(());
                };
                let saves = matches!(step, Step::Save | Step::SaveAs(_));
                self.notice = session.perform(step, &self.folder)?;
                if saves {
                    self.remember_file(context);
                }
            }
        }
        Ok(())
    }

    /// The campaign that is open stays so if the next cannot be opened.
    fn depart(&mut self, context: &Context, departure: Departure) -> Result<()> {
        let next = match departure {
            Departure::Begin(campaign) => Some(Session::new(*campaign, None)),
            Departure::Open(path) => Some(Session::open(&path, &self.folder)?),
            Departure::Recover(recovery) => Some(Session::recovered(*recovery)),
            Departure::ToStart => None,
            Departure::Quit => {
                context.send_viewport_cmd(ViewportCommand::Close);
                None
            }
        };
        std::mem::replace(&mut self.session, next)
            .into_iter()
            .for_each(Session::end);
        (self.start, self.notice) = (
            StartScreen::new(&self.folder, &self.preferences.settings().recent),
            None,
        );
        self.remember_file(context);
        Ok(())
    }

    fn remember_file(&mut self, context: &Context) {
        if let Some(path) = self.session.as_ref().and_then(Session::path) {
            // The campaign is open or saved all the same, and a message here would suggest that it is not.
            self.preferences.change(context, Preference::Recent(path.into())).ok();
        }
    }

    fn report(&mut self, error: &anyhow::Error) {
        if let Some(SaveError {
            path,
            fault: Fault::Changed,
        }) = error.downcast_ref()
        {
            self.dialog = Some(Dialog::Conflict(path.clone()));
        }
        self.notice = Some(Notice::Problem(format!("{error:#}")));
    }

    fn entitle(&mut self, context: &Context) {
        let titled = |it: &Session| {
            format!(
                "{}{} – {NAME}",
                it.campaign.name(),
                if it.is_unsaved() { "*" } else { "" }
            )
        };
        let title = self.session.as_ref().map_or(NAME.into(), titled);
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for App {
    /// Unlike `ui`, this is called for a window that is out of sight too.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.ask_before_closing(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.preferences.remember_window();
    }
}
