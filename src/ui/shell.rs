//! The frame round an open campaign: the top bar, the rail of screens and the status strip.

mod rail;

use eframe::egui::{Align, Button, FontId, Frame, Label, Layout, Margin, Panel, Ui};
use lucide_icons::Icon;

use super::action::{Action, Notice, Page, Step};
use super::megamek_folder::MegaMekFolder;
use super::menu::{Item, Menus};
use super::screen::Screen;
use super::session::Session;
use super::theme::{self, GAP, palette};
use super::widgets::{self, C_BILLS, bold, card, chip, icon, icon_button, muted, primary};
use super::{battles, contracts, desk, finances, history, market, people, repairs, room, rules, toe};
use crate::campaign::{Command, long_date};
use crate::report::count;
use crate::save::{SaveFolder, Settings};

pub const NOTHING_TO_UNDO: &str = "There is nothing to undo. Dice, money and time end the undo history.";
pub const NOTHING_TO_REDO: &str = "Nothing has been undone.";

/// The top bar shows the faction and the state of the file only in a window as wide as this.
const WIDE_BAR: f32 = 1_200.0;
/// And the force's name, which the window's title has too, only in one as wide as this.
const NARROW_BAR: f32 = 940.0;

/// What each screen remembers while the player is on another.
#[derive(Default)]
pub struct Screens {
    pub toe: toe::ToeScreen,
    pub battles: battles::BattlesScreen,
    pub contracts: contracts::ContractsScreen,
    repairs: repairs::RepairsScreen,
    people: people::PeopleScreen,
    market: market::MarketScreen,
    finances: finances::FinancesScreen,
    history: history::HistoryScreen,
    pub rules: rules::RulesScreen,
}

/// What the window has, whether or not a campaign is open.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub folder: &'a SaveFolder,
    pub megamek: &'a MegaMekFolder,
    pub settings: &'a Settings,
    /// False while a dialog is open.
    pub has_keys: bool,
}

pub fn campaign_ui(ui: &mut Ui, session: &mut Session, around: Surroundings, actions: &mut Vec<Action>) {
    let menus = Menus {
        session: Some(session),
        around,
    };
    menus.take_shortcuts(ui, actions);
    top_bar(ui, |ui| {
        menus.ui(ui, actions);
        top_bar_ui(
            ui,
            &mut Page {
                campaign: &session.campaign,
                actions,
            },
            session,
        );
    });
    actions.extend(rail::ui(ui, session).and_then(|item| menus.choose(ui, item)));

    room::screen(ui, session.screen, |ui| screen_ui(ui, session, around, actions));
}

pub fn top_bar(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::NONE.fill(palette(ui).card).inner_margin(Margin {
        left: 10,
        right: 16,
        top: 9,
        bottom: 9,
    });
    Panel::top("top bar")
        .frame(frame)
        .show(ui, |ui| ui.horizontal(contents));
}

fn screen_ui(ui: &mut Ui, session: &mut Session, around: Surroundings, actions: &mut Vec<Action>) {
    if let Some(battle) = session.campaign.engagement().filter(|_| session.is_fighting()) {
        return card(ui, |ui| {
            drop(ui.heading(format!("The battle at {} is being fought…", battle.place)))
        });
    }
    let history = session.history();
    let (page, screens) = (
        &mut Page {
            campaign: &session.campaign,
            actions,
        },
        &mut session.screens,
    );
    match session.screen {
        Screen::Desk => desk::ui(ui, page, &session.overview, session.digest),
        Screen::Toe => screens.toe.ui(ui, page, history),
        Screen::Contracts => screens.contracts.ui(ui, page),
        Screen::Battles => screens.battles.ui(ui, page),
        Screen::Repairs => screens.repairs.ui(ui, page),
        Screen::People => screens.people.ui(ui, page),
        Screen::Market => screens.market.ui(ui, page),
        Screen::Finances => screens.finances.ui(ui, page),
        Screen::History => screens.history.ui(ui, page),
        Screen::Rules => screens.rules.ui(ui, page, around.megamek, history),
    }
}

/// For a bar that is filled from right to left.
pub fn undo_buttons_ui(ui: &mut Ui, page: &mut Page, [can_undo, can_redo]: [bool; 2]) {
    if icon_button(ui, Icon::Redo2, "Redo", can_redo)
        .on_disabled_hover_text(NOTHING_TO_REDO)
        .clicked()
    {
        page.act(Step::Redo);
    }
    if icon_button(ui, Icon::Undo2, "Undo", can_undo)
        .on_disabled_hover_text(NOTHING_TO_UNDO)
        .clicked()
    {
        page.act(Step::Undo);
    }
}

fn top_bar_ui(ui: &mut Ui, page: &mut Page, session: &Session) {
    ui.add_space(theme::SMALL_GAP);
    let (campaign, overview, width) = (page.campaign, &session.overview, ui.content_rect().width());
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        time_ui(ui, page, session);
        if width >= WIDE_BAR {
            let state = ui.add(Button::new(muted(session.save_state())).frame_when_inactive(false));
            if state.on_hover_text(format!("Save ({})", Item::Save.keys(ui))).clicked() {
                page.act(Step::Save);
            }
        }
        let months = overview.months_of_cash.filter(|_| width >= NARROW_BAR);
        let lasts = months
            .map(|months| format!(" · {}", count(months, "month")))
            .unwrap_or_default();
        ui.label(muted(format!("C-bills{lasts}"))).on_hover_text(format!(
            "{C_BILLS} The months are how long cash would last at {} a month in salaries, upkeep and loans.",
            overview.monthly_costs
        ));
        ui.label(campaign.cash().to_string());
        ui.add_space(GAP);
        ui.label(long_date(campaign.date()));
        if width < NARROW_BAR {
            return;
        }
        ui.add_space(GAP);
        if campaign.is_game_master() && width >= WIDE_BAR {
            chip(ui, "Game master", palette(ui).friend);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(bold(campaign.name()).size(15.0)).truncate());
            let standing = format!("{} · {}", campaign.faction().name, campaign.difficulty().name());
            if widgets::width_of(ui, &standing, FontId::proportional(theme::BODY_TEXT)) <= ui.available_width() {
                ui.label(muted(standing));
            }
        });
    });
}

fn time_ui(ui: &mut Ui, page: &mut Page, session: &Session) {
    let advance = primary(ui, Item::Advance.name());
    if session.is_advancing() {
        if ui.add(primary(ui, "Stop advancing")).clicked() {
            page.act(Step::Halt);
        }
    } else if page.checked(ui, advance, &Command::AdvanceDay).clicked() {
        page.act(Step::AdvanceToDecision);
    }
    if page
        .checked(ui, Button::new(Item::OneDay.name()), &Command::AdvanceDay)
        .clicked()
    {
        page.act(Step::OneDay);
    }
    if session.is_advancing() || session.is_working() {
        ui.spinner().accessible_name("Time is passing");
    }
}

/// The strip along the bottom. It is always there, so that a notice moves nothing from under the pointer.
pub fn status_ui(ui: &mut Ui, notice: Option<&Notice>, session: Option<&Session>, actions: &mut Vec<Action>) {
    let palette = palette(ui);
    let (symbol, colour, text) = match notice {
        Some(Notice::News(text)) => (Icon::Info, palette.friend, text.clone()),
        Some(Notice::Problem(text)) => (Icon::TriangleAlert, palette.bad, text.clone()),
        None => {
            let file = session.and_then(Session::path).map(|path| path.display().to_string());
            (Icon::File, palette.card, file.unwrap_or_default())
        }
    };
    let frame = Frame::NONE
        .fill(palette.card.lerp_to_gamma(colour, 0.2))
        .inner_margin(Margin::symmetric(16, 0));
    Panel::bottom("status").frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            if notice.is_some() {
                ui.label(icon(symbol).color(colour));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if notice.is_some() && ui.add(Button::new(muted("Dismiss")).frame(false)).clicked() {
                    actions.push(Action::Tell(None));
                }
                if let Some(state) = session.and_then(Session::autosave_state) {
                    ui.label(muted(state).small());
                }
                let label = if notice.is_some() {
                    Label::new(text).wrap()
                } else {
                    Label::new(muted(text).small()).truncate()
                };
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(label));
            });
        });
    });
}
