//! Lays out the window: the bar along the top, the rail, and the screen that fills the rest.

use eframe::egui::Ui;

use crate::save::{SaveFolder, Settings};
use crate::ui::screens::desk;
use crate::ui::screens::refit::LabScreen;
use crate::ui::screens::skirmish::{SkirmishScreen, TrialScreen};
use crate::ui::screens::start::StartScreen;
use crate::ui::shared::action::Action;
use crate::ui::shared::megamek_folder::MegaMekFolder;
use crate::ui::shared::page::Page;
use crate::ui::shared::screen::Screen;
use crate::ui::shared::undo::UndoButtons;
use crate::ui::shell::designs_question;
use crate::ui::shell::menu::Menus;
use crate::ui::shell::session::Session;
use crate::ui::shell::{rail, top_bar};
use crate::ui::widgets::{card, room};

/// What the window has, whether or not a campaign is open.
#[derive(Clone, Copy)]
pub struct WindowContext<'a> {
    pub folder: &'a SaveFolder,
    pub megamek: &'a MegaMekFolder,
    pub settings: &'a Settings,
    pub has_dialog: bool,
}

impl<'a> WindowContext<'a> {
    /// Also takes the menus' shortcuts, unless a dialog has the keyboard.
    fn menus(
        self,
        ui: &Ui,
        session: Option<&'a Session>,
        undo: Option<UndoButtons>,
        actions: &mut Vec<Action>,
    ) -> Menus<'a> {
        let menus = Menus {
            session,
            undo,
            folder: self.folder,
            settings: self.settings,
        };
        if !self.has_dialog {
            menus.take_shortcuts(ui, actions);
        }
        menus
    }
}

pub fn start_ui(ui: &mut Ui, start: &mut StartScreen, window: WindowContext, actions: &mut Vec<Action>) {
    let menus = window.menus(ui, None, None, actions);
    top_bar::panel(ui, |ui| menus.ui(ui, actions));
    room::screen(ui, "start", |ui| start.ui(ui, window.folder, window.megamek, actions));
}

pub fn skirmish_ui(ui: &mut Ui, skirmish: &mut SkirmishScreen, window: WindowContext, actions: &mut Vec<Action>) {
    let menus = window.menus(ui, None, None, actions);
    top_bar::panel(ui, |ui| {
        menus.ui(ui, actions);
        SkirmishScreen::bar_ui(ui, actions);
    });
    room::screen(ui, "skirmish", |ui| skirmish.ui(ui, window.megamek, actions));
}

pub fn trial_ui(ui: &mut Ui, trial: &mut TrialScreen, window: WindowContext, actions: &mut Vec<Action>) {
    let menus = window.menus(ui, None, None, actions);
    top_bar::panel(ui, |ui| {
        menus.ui(ui, actions);
        trial.bar_ui(ui, actions);
    });
    room::screen(ui, "trial", |ui| trial.ui(ui, actions));
}

pub fn lab_ui(ui: &mut Ui, lab: &mut LabScreen, window: WindowContext, actions: &mut Vec<Action>) {
    let menus = window.menus(ui, None, lab.undo_buttons(), actions);
    top_bar::panel(ui, |ui| {
        menus.ui(ui, actions);
        LabScreen::bar_ui(ui, actions);
    });
    room::screen(ui, "lab", |ui| lab.ui(ui, &window.megamek.library(), actions));
}

pub fn campaign_ui(ui: &mut Ui, session: &mut Session, window: WindowContext, actions: &mut Vec<Action>) {
    let menus = window.menus(ui, Some(session), Some(session.undo_buttons()), actions);
    top_bar::panel(ui, |ui| {
        menus.ui(ui, actions);
        let campaign = &session.campaign;
        top_bar::campaign_ui(ui, &mut Page { campaign, actions }, session);
    });
    if let Some(item) = rail::ui(ui, session) {
        actions.extend(menus.choose(ui, item));
    }
    room::screen(ui, session.screen, |ui| screen_ui(ui, session, window, actions));
}

fn screen_ui(ui: &mut Ui, session: &mut Session, window: WindowContext, actions: &mut Vec<Action>) {
    if let Some(missing) = session.missing_designs() {
        return designs_question::ui(ui, missing, window.megamek, actions);
    }
    let campaign = &session.campaign;
    if session.is_fighting()
        && let Some(battle) = campaign.pending_battle()
    {
        card(ui, |ui| {
            ui.heading(format!("The battle at {} is being fought…", battle.place))
        });
        return;
    }
    let undo_buttons = session.undo_buttons();
    let page = &mut Page { campaign, actions };
    let screens = &mut session.screens;
    match session.screen {
        Screen::Desk => desk::ui(ui, page, &session.overview, session.digest),
        Screen::Toe => screens.toe.ui(ui, page, undo_buttons),
        Screen::Contracts => screens.contracts.ui(ui, page),
        Screen::StarMap => screens.star_map.ui(ui, page),
        Screen::Operation => screens.operation.ui(ui, page),
        Screen::Battles => screens.battles.ui(ui, page),
        Screen::Repairs => screens.repairs.ui(ui, page),
        Screen::Refit => screens.refit.ui(ui, page),
        Screen::People => screens.people.ui(ui, page),
        Screen::Market => screens.market.ui(ui, page),
        Screen::Finances => screens.finances.ui(ui, page),
        Screen::History => screens.history.ui(ui, page),
        Screen::Rules => screens.rules.ui(ui, page, &session.megamek, undo_buttons),
    }
}
