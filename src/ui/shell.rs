//! The frame round an open campaign: the top bar, the rail of screens, shortcuts and the status strip.

use std::path::Path;

use eframe::egui::{
    Align, Align2, Button, CentralPanel, FontId, Frame, Key, KeyboardShortcut, Label, Layout, Margin, Modifiers, Panel,
    Role, Sense, Theme, Ui, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::action::{Action, Departure, Notice, Page, Step};
use super::dialog::Dialog;
use super::megamek_folder::MegaMekFolder;
use super::session::Session;
use super::theme::{self, GAP, RADIUS, RAIL_WIDTH, palette};
use super::widgets::{bold, chip, icon, icon_button, muted, primary};
use super::{battles, contracts, desk, finances, history, market, people, repairs, rules, toe};
use crate::campaign::{Campaign, Command, long_date};
use crate::report::{self, Topic, count};
use crate::save::SaveFolder;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Screen {
    Desk,
    Toe,
    Contracts,
    Battles,
    Repairs,
    People,
    Market,
    Finances,
    History,
    Rules,
}

const RAIL: [(Screen, Icon); 10] = [
    (Screen::Desk, Icon::LayoutDashboard),
    (Screen::Toe, Icon::ListTree),
    (Screen::Contracts, Icon::ScrollText),
    (Screen::Battles, Icon::Swords),
    (Screen::Repairs, Icon::Wrench),
    (Screen::People, Icon::Users),
    (Screen::Market, Icon::Store),
    (Screen::Finances, Icon::Coins),
    (Screen::History, Icon::Hourglass),
    (Screen::Rules, Icon::BookOpen),
];

impl Screen {
    pub fn name(self, campaign: &Campaign) -> &'static str {
        let contracts = campaign.words().screen.as_str();
        ["Desk", "TO&E", contracts, "Battles", "Repairs", "People", "Market", "Finances", "History", "Rules"]
            [self as usize]
    }

    /// Where a warning on this topic is put right.
    pub fn for_topic(topic: Topic) -> Self {
        match topic {
            Topic::Organisation => Self::Toe,
            Topic::Contract => Self::Contracts,
            Topic::Battle => Self::Battles,
            Topic::Repairs => Self::Repairs,
            Topic::People => Self::People,
            Topic::Money => Self::Finances,
        }
    }
}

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

/// `has_keys` is false while a dialog is open.
pub fn campaign_ui(
    ui: &mut Ui,
    session: &mut Session,
    folder: &SaveFolder,
    megamek: &MegaMekFolder,
    has_keys: bool,
    actions: &mut Vec<Action>,
) {
    let (history, palette) = (session.history(), palette(ui));
    let warnings = report::warnings(&session.campaign);
    let page = &mut Page { campaign: &session.campaign, actions };
    if has_keys {
        shortcuts(ui, page);
    }
    let bar = Frame::NONE.fill(palette.card).inner_margin(Margin::symmetric(16, 9));
    Panel::top("top bar").frame(bar).show(ui, |ui| top_bar_ui(ui, page, &session.save_state(), session.is_advancing()));
    let rail = Frame::NONE.fill(palette.card).inner_margin(8);
    Panel::left("rail").frame(rail).resizable(false).exact_size(RAIL_WIDTH).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (screen, symbol) in RAIL {
            let flagged = warnings.iter().any(|warning| Screen::for_topic(warning.topic) == screen);
            if rail_button(ui, symbol, screen.name(page.campaign), screen == session.screen, flagged) {
                page.act(screen);
            }
        }
        let save_as = || {
            Dialog::save_as(
                &session.path.clone().unwrap_or_else(|| folder.path_for(page.campaign.name())),
                folder.clone(),
            )
        };
        if let Some(action) = ui.with_layout(Layout::bottom_up(Align::Min), |ui| rail_foot_ui(ui, save_as)).inner {
            page.act(action);
        }
    });
    CentralPanel::no_frame().frame(Frame::NONE.fill(palette.backdrop).inner_margin(GAP)).show(ui, |ui| {
        let screens = &mut session.screens;
        ui.push_id(session.screen, |ui| match session.screen {
            Screen::Desk => desk::ui(ui, page, &warnings, session.digest),
            Screen::Toe => screens.toe.ui(ui, page, history, has_keys),
            Screen::Contracts => screens.contracts.ui(ui, page),
            Screen::Battles => screens.battles.ui(ui, page),
            Screen::Repairs => screens.repairs.ui(ui, page),
            Screen::People => screens.people.ui(ui, page),
            Screen::Market => screens.market.ui(ui, page),
            Screen::Finances => screens.finances.ui(ui, page),
            Screen::History => screens.history.ui(ui, page),
            Screen::Rules => screens.rules.ui(ui, page, megamek, history),
        });
    });
}

fn shortcuts(ui: &mut Ui, page: &mut Page) {
    let pressed = |modifiers, key| ui.input_mut(|input| input.consume_shortcut(&KeyboardShortcut::new(modifiers, key)));
    if pressed(Modifiers::COMMAND, Key::S) {
        page.act(Step::Save);
    }
    // A text field has an undo of its own.
    if ui.text_edit_focused() {
        return;
    }
    if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(Modifiers::COMMAND, Key::Y) {
        page.act(Step::Redo);
    } else if pressed(Modifiers::COMMAND, Key::Z) {
        page.act(Step::Undo);
    }
}

/// For a bar that is filled from right to left.
pub fn undo_buttons_ui(ui: &mut Ui, page: &mut Page, [can_undo, can_redo]: [bool; 2]) {
    if icon_button(ui, Icon::Redo2, "Redo", can_redo).on_disabled_hover_text("Nothing has been undone.").clicked() {
        page.act(Step::Redo);
    }
    let nothing = "There is nothing to undo. Dice, money and time end the undo history.";
    if icon_button(ui, Icon::Undo2, "Undo", can_undo).on_disabled_hover_text(nothing).clicked() {
        page.act(Step::Undo);
    }
}

fn top_bar_ui(ui: &mut Ui, page: &mut Page, save_state: &str, is_advancing: bool) {
    let campaign = page.campaign;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if is_advancing {
                if ui.add(primary(ui, "Stop advancing")).clicked() {
                    page.act(Step::Halt);
                }
                ui.spinner().accessible_name("Time is passing");
            } else if page.checked(ui, primary(ui, "Advance to next decision"), &Command::AdvanceDay).clicked() {
                page.act(Step::AdvanceToDecision);
            }
            if page.checked(ui, Button::new("One day"), &Command::AdvanceDay).clicked() {
                page.act(Step::OneDay);
            }
            if ui
                .add(Button::new(muted(save_state)).frame_when_inactive(false))
                .on_hover_text("Save (Ctrl+S)")
                .clicked()
            {
                page.act(Step::Save);
            }
            let lasts =
                campaign.months_of_cash().map(|months| format!(" · {}", count(months, "month"))).unwrap_or_default();
            ui.label(muted(format!("C-bills{lasts}"))).on_hover_text(format!(
                "How long cash would last at {} a month in salaries, upkeep and loans.",
                campaign.monthly_costs()
            ));
            ui.label(campaign.cash().to_string());
            ui.add_space(GAP);
            ui.label(long_date(campaign.date()));
            ui.add_space(GAP);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(bold(campaign.name()).size(15.0)).truncate());
                ui.add(
                    Label::new(muted(format!("{} · {}", campaign.faction().name, campaign.difficulty().name())))
                        .truncate(),
                );
                if campaign.is_game_master() {
                    chip(ui, "Game master", palette(ui).friend);
                }
            });
        });
    });
}

fn rail_button(ui: &mut Ui, symbol: Icon, name: &str, selected: bool, flagged: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, selected, name));
    let (palette, painter) = (palette(ui), ui.painter());
    if selected || response.hovered() || response.has_focus() {
        painter.rect_filled(rect, RADIUS, palette.raised.gamma_multiply(if selected { 1.0 } else { 0.5 }));
    }
    if selected {
        painter.rect_filled(rect.shrink2(vec2(0.0, 6.0)).with_max_x(rect.left() + 3.0), 2.0, palette.accent);
    }
    let colour = if selected { palette.text } else { palette.muted };
    let align = Align2::LEFT_CENTER;
    painter.text(rect.left_center() + vec2(12.0, 0.0), align, symbol.unicode(), theme::icons(15.0), colour);
    painter.text(rect.left_center() + vec2(36.0, 0.0), align, name, FontId::proportional(theme::BODY_TEXT), colour);
    if flagged {
        painter.circle_filled(rect.right_center() - vec2(12.0, 0.0), 4.0, palette.accent);
    }
    if flagged { response.on_hover_text("Something here needs you; the Desk says what.") } else { response }.clicked()
}

/// From the bottom up.
fn rail_foot_ui(ui: &mut Ui, dialog: impl FnOnce() -> Dialog) -> Option<Action> {
    let close = rail_button(ui, Icon::LogOut, "Close", false, false);
    let (symbol, name, other) = match ui.visuals().dark_mode {
        true => (Icon::Sun, "Light theme", Theme::Light),
        false => (Icon::Moon, "Dark theme", Theme::Dark),
    };
    if rail_button(ui, symbol, name, false, false) {
        ui.set_theme(other);
    }
    let save_as = rail_button(ui, Icon::FilePen, "Save as…", false, false).then(|| dialog().into());
    let save = rail_button(ui, Icon::Save, "Save", false, false).then(|| Step::Save.into());
    save.or(save_as).or(close.then_some(Action::Depart(Departure::ToStart)))
}

/// The strip along the bottom. It is always there, so that a notice moves nothing from under the pointer.
pub fn status_ui(ui: &mut Ui, notice: Option<&Notice>, file: Option<&Path>, actions: &mut Vec<Action>) {
    let palette = palette(ui);
    let (symbol, colour, text) = match notice {
        Some(Notice::News(text)) => (Icon::Info, palette.friend, text.clone()),
        Some(Notice::Problem(text)) => (Icon::TriangleAlert, palette.bad, text.clone()),
        None => (Icon::File, palette.card, file.map(|path| path.display().to_string()).unwrap_or_default()),
    };
    let frame = Frame::NONE.fill(palette.card.lerp_to_gamma(colour, 0.2)).inner_margin(Margin::symmetric(16, 0));
    Panel::bottom("status").frame(frame).show(ui, |ui| {
        ui.horizontal(|ui| {
            if notice.is_none() {
                ui.add(Label::new(muted(text).small()).truncate());
                return;
            }
            ui.label(icon(symbol).color(colour));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add(Button::new(muted("Dismiss")).frame(false)).clicked() {
                    actions.push(Action::Tell(None));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).wrap()));
            });
        });
    });
}
