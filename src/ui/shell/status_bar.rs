//! The strip along the bottom. It is always there, so that a notice moves nothing from under the pointer.

use eframe::egui::{Align, Button, Frame, Label, Layout, Margin, Panel, Ui};
use lucide_icons::Icon;

use crate::ui::shared::action::{Action, Notice};
use crate::ui::shell::session::Session;
use crate::ui::theme::palette;
use crate::ui::widgets::{icon, muted};

pub fn ui(ui: &mut Ui, notice: Option<&Notice>, session: Option<&Session>, actions: &mut Vec<Action>) {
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
                    actions.push(Action::DismissNotice);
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
