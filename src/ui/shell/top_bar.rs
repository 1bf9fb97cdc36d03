//! The bar along the top: the force, its date and cash, and the buttons that let time pass.

use eframe::egui::{Align, Button, FontId, Frame, Label, Layout, Margin, Panel, Ui};

use crate::campaign::{Command, long_date};
use crate::report::count;
use crate::ui::pictures;
use crate::ui::shared::action::SessionAction;
use crate::ui::shared::page::Page;
use crate::ui::shell::menu_item::MenuItem;
use crate::ui::shell::session::Session;
use crate::ui::theme::{self, GAP, palette};
use crate::ui::widgets::{self, C_BILLS, bold, chip, muted, primary};

/// The top bar shows the faction and the state of the file only in a window as wide as this.
const WIDE_BAR: f32 = 1_200.0;

/// It shows the force's name, which the window's title has too, only in a window as wide as this.
const NARROW_BAR: f32 = 940.0;

pub fn panel(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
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

pub fn campaign_ui(ui: &mut Ui, page: &mut Page, session: &Session) {
    ui.add_space(theme::SMALL_GAP);
    let campaign = page.campaign;
    let overview = &session.overview;
    let width = ui.content_rect().width();
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        time_ui(ui, page, session);
        if width >= WIDE_BAR {
            let state = ui.add(Button::new(muted(session.save_state())).frame_when_inactive(false));
            if state
                .on_hover_text(format!("Save ({})", MenuItem::Save.keys(ui)))
                .clicked()
            {
                page.act(SessionAction::Save);
            }
        }
        let lasts = match overview.months_of_cash {
            Some(months) if width >= NARROW_BAR => format!(" · {}", count(months, "month")),
            _ => String::new(),
        };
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
            pictures::emblem(ui, campaign.faction().key.as_str(), theme::CONTROL_HEIGHT - 2.0);
            ui.add(Label::new(bold(campaign.name()).size(15.0)).truncate());
            let standing = format!("{} · {}", campaign.faction().name, campaign.difficulty().name());
            if widgets::width_of(ui, &standing, FontId::proportional(theme::BODY_TEXT)) <= ui.available_width() {
                ui.label(muted(standing));
            }
        });
    });
}

fn time_ui(ui: &mut Ui, page: &mut Page, session: &Session) {
    let advance = primary(ui, MenuItem::Advance.name());
    if session.is_advancing() {
        if ui.add(primary(ui, "Stop advancing")).clicked() {
            page.act(SessionAction::StopAdvancing);
        }
    } else if page.checked(ui, advance, &Command::AdvanceDay).clicked() {
        page.act(SessionAction::AdvanceToDecision);
    }
    if page
        .checked(ui, Button::new(MenuItem::OneDay.name()), &Command::AdvanceDay)
        .clicked()
    {
        page.act(SessionAction::OneDay);
    }
    if session.is_advancing() || session.is_working() {
        ui.spinner().accessible_name("Time is passing");
    }
}
