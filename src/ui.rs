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
mod history;
mod import;
mod map;
mod market;
mod master;
mod megamek_folder;
mod opening;
mod people;
mod plot;
mod repairs;
mod replay;
mod rules;
mod session;
mod sheet;
mod shell;
mod skirmish;
mod start;
mod table;
mod theme;
mod toe;
mod widgets;

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};
use eframe::egui::{self, Ui, ViewportCommand};

use crate::campaign::Campaign;
use crate::save::{self, SaveFolder, Settings};
use action::{Action, Departure, Notice, Step};
use dialog::Dialog;
use megamek_folder::{MegaMekFolder, STILL_READING};
use session::Session;
use start::StartScreen;

const WINDOW_SIZE: [f32; 2] = [1280.0, 720.0];
const SMALLEST_WINDOW: [f32; 2] = [1024.0, 600.0];

pub fn open_window(file: Option<PathBuf>) -> anyhow::Result<()> {
    let opened = file.map(|path| save::load(&path).map(|campaign| Session::new(campaign, Some(path)))).transpose()?;
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("muster")
        .with_inner_size(WINDOW_SIZE)
        .with_min_inner_size(SMALLEST_WINDOW);
    let create = |context: &eframe::CreationContext| App {
        session: opened,
        ..App::new(&context.egui_ctx, SaveFolder::for_user().path(), &Settings::path_for_user())
    };
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("Muster", options, Box::new(|context| Ok(Box::new(create(context)))))
        .map_err(|error| anyhow!("the window could not be opened; it needs a display and OpenGL ({error})"))
}

pub struct App {
    folder: SaveFolder,
    megamek: MegaMekFolder,
    start: StartScreen,
    session: Option<Session>,
    dialog: Option<Dialog>,
    notice: Option<Notice>,
}

impl App {
    /// On the start screen, keeping its saves in `folder` and its settings in the file `settings`.
    pub fn new(context: &egui::Context, folder: &Path, settings: &Path) -> Self {
        theme::install(context);
        let folder = SaveFolder::at(folder);
        let mut megamek = MegaMekFolder::new(settings);
        let notice = megamek.recall().err().map(|error| Notice::Problem(error.to_string()));
        Self { start: StartScreen::new(&folder), folder, megamek, session: None, dialog: None, notice }
    }

    fn perform(&mut self, context: &egui::Context, action: Action) -> anyhow::Result<()> {
        let unapplied = self.session.as_ref().and_then(Session::unapplied_rules);
        if let Some(table) = unapplied.filter(|_| action.leaves_rules_behind()) {
            self.dialog = Some(Dialog::Unapplied(table.clone(), Some(Box::new(action))));
            return Ok(());
        }
        match action {
            Action::Show(dialog) => self.dialog = Some(dialog),
            Action::Tell(notice) => self.notice = notice,
            Action::Begin(campaign) => self.begin(*campaign, None),
            Action::Open(path) if opening::is_for_import(&path) => self.dialog = Some(import::dialog(Some(path))),
            Action::Open(path) => self.begin(save::load(&path)?, Some(path)),
            Action::Depart(departure) if self.session.as_ref().is_some_and(Session::is_unsaved) => {
                self.dialog = Some(Dialog::Unsaved(departure));
            }
            Action::Depart(departure) | Action::Abandon(departure) => {
                (self.session, self.start, self.notice) = (None, StartScreen::new(&self.folder), None);
                if departure == Departure::Quit {
                    context.send_viewport_cmd(ViewportCommand::Close);
                }
            }
            Action::Folder(step) => {
                self.notice = None;
                self.megamek.perform(step)?;
            }
            // The next enemy would be drawn from the wrong designs.
            Action::Campaign(Step::AdvanceToDecision | Step::OneDay) if self.megamek.is_reading() => {
                bail!(STILL_READING)
            }
            Action::Campaign(step) => {
                if let Some(session) = &mut self.session {
                    self.notice = session.perform(step, &self.folder)?;
                }
            }
        }
        Ok(())
    }

    fn begin(&mut self, campaign: Campaign, path: Option<PathBuf>) {
        (self.session, self.notice) = (Some(Session::new(campaign, path)), None);
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let mut actions = Vec::from_iter(opening::dropped(ui.ctx()));
        self.notice = self.megamek.poll(ui.ctx()).or(self.notice.take());
        self.session.iter_mut().for_each(|session| session.campaign.draw_on(self.megamek.library()));
        if ui.input(|input| input.viewport().close_requested())
            && self.session.as_ref().is_some_and(Session::is_unsaved)
        {
            ui.send_viewport_cmd(ViewportCommand::CancelClose);
            actions.push(Action::Depart(Departure::Quit));
        }
        if self.session.as_ref().is_some_and(Session::is_advancing) && self.dialog.is_none() {
            actions.push(Step::AdvanceToDecision.into());
        }
        let file = self.session.as_ref().and_then(|session| session.path.as_deref());
        shell::status_ui(ui, self.notice.as_ref(), file, &mut actions);
        self.megamek.progress_ui(ui, &mut actions);
        match &mut self.session {
            Some(session) => {
                shell::campaign_ui(ui, session, &self.folder, &self.megamek, self.dialog.is_none(), &mut actions)
            }
            None => self.start.ui(ui, &self.folder, &self.megamek, &mut actions),
        }
        let campaign = self.session.as_ref().map(|session| &session.campaign);
        self.dialog.take_if(|dialog| dialog.ui(ui, campaign, &self.megamek, &mut actions) == dialog::Outcome::Closed);
        if !actions.is_empty() {
            ui.request_repaint();
        }
        // What comes after a failure, such as closing after a save, must not go ahead.
        if let Err(error) = actions.into_iter().try_for_each(|action| self.perform(ui.ctx(), action)) {
            self.notice = Some(Notice::Problem(error.to_string()));
        }
    }
}
