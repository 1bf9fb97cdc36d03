//! The rail of screens. In a narrow window it has their symbols alone.

use eframe::egui::{Align2, FontId, Frame, Panel, Response, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use lucide_icons::Icon;

use crate::ui::shared::screen::Screen;
use crate::ui::shell::menu_item::MenuItem;
use crate::ui::shell::session::Session;
use crate::ui::theme::{self, RADIUS, palette};
use crate::ui::widgets::{bold, room};
use strum::VariantArray;

const WIDTH: f32 = 150.0;
const NARROW_WIDTH: f32 = 55.0;
const BUTTON_HEIGHT: f32 = 32.0;
/// Buttons shrink to this before the rail scrolls.
const LEAST_BUTTON_HEIGHT: f32 = 26.0;
const SPACING: f32 = 2.0;
/// A line is drawn above each of these, which parts the work, the upkeep and the books from each other.
const FIRST_OF_A_GROUP: [Screen; 3] = [Screen::Contracts, Screen::Repairs, Screen::Finances];
const GAP_BETWEEN_GROUPS: f32 = 9.0;
const FOOT: [(MenuItem, Icon); 3] = [
    (MenuItem::Save, Icon::Save),
    (MenuItem::SaveAs, Icon::FilePen),
    (MenuItem::Close, Icon::LogOut),
];

/// Returns what was clicked.
pub fn ui(ui: &mut Ui, session: &Session) -> Option<MenuItem> {
    let frame = Frame::NONE.fill(palette(ui).card).inner_margin(8);
    let width = if room::is_narrow(ui) { NARROW_WIDTH } else { WIDTH };
    let panel = Panel::left("rail").frame(frame).resizable(false).exact_size(width);
    panel
        .show(ui, |ui| {
            ScrollArea::vertical()
                .min_scrolled_height(0.0)
                .show(ui, |ui| buttons_ui(ui, session))
                .inner
        })
        .inner
}

fn buttons_ui(ui: &mut Ui, session: &Session) -> Option<MenuItem> {
    let buttons = (Screen::VARIANTS.len() + FOOT.len()) as f32;
    let room = ui.available_height() - GAP_BETWEEN_GROUPS * FIRST_OF_A_GROUP.len() as f32;
    let height = (room / buttons - SPACING)
        .clamp(LEAST_BUTTON_HEIGHT, BUTTON_HEIGHT)
        .floor();
    let spare = room - (height + SPACING) * buttons;
    ui.spacing_mut().interact_size.y = height;
    ui.spacing_mut().item_spacing.y = SPACING;
    let mut chosen = None;
    for &screen in Screen::VARIANTS {
        if FIRST_OF_A_GROUP.contains(&screen) {
            let line = ui.available_rect_before_wrap().shrink2(vec2(6.0, 0.0));
            let y = line.top() + (GAP_BETWEEN_GROUPS - SPACING) / 2.0;
            ui.painter().hline(line.x_range(), y, (1.0, palette(ui).line));
            ui.add_space(GAP_BETWEEN_GROUPS);
        }
        let is_flagged = session
            .overview
            .warnings
            .iter()
            .any(|warning| Screen::for_topic(warning.topic) == screen);
        let button = button(
            ui,
            screen.symbol(),
            screen.name(&session.campaign),
            screen == session.screen,
            is_flagged,
        );
        let flag = if is_flagged {
            "\nSomething here needs you; the Desk says what."
        } else {
            ""
        };
        let hint = |ui: &mut Ui| {
            ui.label(format!(
                "{} ({}){flag}",
                screen.purpose(),
                MenuItem::Go(screen).keys(ui)
            ));
        };
        if button.on_hover_ui(hint).clicked() {
            chosen = Some(MenuItem::Go(screen));
        }
    }
    ui.add_space(spare.max(0.0));
    for (item, symbol) in FOOT {
        if button(ui, symbol, item.name(), false, false).clicked() {
            chosen = Some(item);
        }
    }
    chosen
}

fn button(ui: &mut Ui, symbol: Icon, name: &str, is_selected: bool, is_flagged: bool) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ui.spacing().interact_size.y), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_selected, name));
    let palette = palette(ui);
    let painter = ui.painter();
    let is_narrow = room::is_narrow(ui);
    if is_selected || response.hovered() || response.has_focus() {
        painter.rect_filled(
            rect,
            RADIUS,
            palette.raised.gamma_multiply(if is_selected { 1.0 } else { 0.5 }),
        );
    }
    if is_selected {
        painter.rect_filled(
            rect.shrink2(vec2(0.0, 6.0)).with_max_x(rect.left() + 3.0),
            2.0,
            palette.accent,
        );
    }
    if is_flagged {
        let inset = if is_narrow { vec2(6.0, 9.0) } else { vec2(12.0, 0.0) };
        painter.circle_filled(rect.right_center() - inset, 4.0, palette.accent);
    }
    let colour = if is_selected { palette.text } else { palette.muted };
    let align = Align2::LEFT_CENTER;
    painter.text(
        rect.left_center() + vec2(12.0, 0.0),
        align,
        symbol.unicode(),
        theme::icons(15.0),
        colour,
    );
    if is_narrow {
        return response.on_hover_text(bold(name));
    }
    painter.text(
        rect.left_center() + vec2(36.0, 0.0),
        align,
        name,
        FontId::proportional(theme::BODY_TEXT),
        colour,
    );
    response
}
