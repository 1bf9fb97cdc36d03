//! One part in the list: its name and size above, and what it does and costs below.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Align2, Color32, FontId, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};

use super::Supply;
use crate::report::count;
use crate::ui::screens::refit::inks;
use crate::ui::theme::{BODY_TEXT, RADIUS, SMALL_GAP, SMALL_TEXT, palette};
use crate::ui::widgets::{self, bold, fact, muted, short_sum};
use crate::unit::{Choice, Ranges, RulesLevel, Tech};

pub const HEIGHT: f32 = 37.0;
const DETAILS_WIDTH: f32 = 250.0;

/// A part of the other side's make says so, since both sides have parts of the same name. So does one that both
/// sides use, if the Clans have a namesake of their own.
pub fn name_of(choice: &Choice, own: Tech, has_own_namesake: bool) -> String {
    let name = &choice.item.name;
    match choice.tech.filter(|&tech| tech != own) {
        Some(Tech::Clan) => format!("{name} (Clan)"),
        Some(Tech::InnerSphere) => format!("{name} (IS)"),
        None if own == Tech::Clan && choice.tech.is_none() && has_own_namesake => format!("{name} (IS)"),
        None => name.clone(),
    }
}

pub fn ui(ui: &mut Ui, name: &str, choice: &Choice, supply: &Supply, is_selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::selected(Role::Row, true, is_selected, name));
    let palette = palette(ui);
    let painter = ui.painter();
    if is_selected || response.hovered() {
        let strength = if is_selected { 1.0 } else { 0.45 };
        painter.rect_filled(rect, RADIUS - 2, palette.raised.gamma_multiply(strength));
    }
    let stripe = Rect::from_min_size(rect.min + vec2(2.0, 5.0), vec2(3.0, HEIGHT - 10.0));
    painter.rect_filled(stripe, 1.5, inks::of_category(ui, choice.category));

    let small = FontId::proportional(SMALL_TEXT - 0.5);
    let ink = if supply.can_be_had() {
        palette.text
    } else {
        palette.muted
    };
    let lines = rect.shrink2(vec2(9.0, 0.0));
    let upper = lines.top() + 11.0;
    let lower = lines.top() + 27.0;
    let figures_at = |y, text: String, colour| {
        let place = Pos2::new(lines.right(), y);
        painter
            .text(place, Align2::RIGHT_CENTER, text, small.clone(), colour)
            .left()
            - SMALL_GAP
    };
    let size = format!("{} t · {}", choice.tons.exact(), count(choice.slots, "slot"));
    let end = figures_at(upper, size, ink);
    let font = FontId::proportional(BODY_TEXT - 0.5);
    cut_text(ui, name.into(), font, ink, Pos2::new(lines.left(), upper), end);
    let price = format!("{} {}", short_sum(choice.price), supply.short());
    let colour = match supply {
        Supply::InStore(_) => palette.good,
        Supply::Unobtainable(_) => palette.bad,
        Supply::Dealer(_) | Supply::Made(_) => palette.muted,
    };
    let end = figures_at(lower, price.trim_end().into(), colour);
    cut_text(
        ui,
        effect(choice),
        small,
        palette.muted,
        Pos2::new(lines.left(), lower),
        end,
    );
    response.on_hover_ui(|ui| details_ui(ui, name, choice, supply))
}

/// Paints one line from `start`, and cuts it short at `end`.
fn cut_text(ui: &Ui, text: String, font: FontId, colour: Color32, start: Pos2, end: f32) {
    let mut job = LayoutJob::simple_singleline(text, font, colour);
    job.wrap = TextWrapping::truncate_at_width((end - start.x).max(0.0));
    let galley = ui.painter().layout_job(job);
    ui.painter()
        .galley(start - vec2(0.0, galley.size().y / 2.0), galley, colour);
}

fn effect(choice: &Choice) -> String {
    match (choice.ranges, choice.shots) {
        _ if !choice.item.role.is_modelled() => "No effect in battle".into(),
        (Some(ranges), _) => format!("{} dmg · {} heat · {}", choice.damage, choice.heat, brackets(ranges)),
        (None, Some(shots)) => count(shots, "shot"),
        (None, None) => choice.category.name().into(),
    }
}

fn brackets(ranges: Ranges) -> String {
    format!("{}/{}/{}", ranges.short, ranges.medium, ranges.long)
}

fn details_ui(ui: &mut Ui, name: &str, choice: &Choice, supply: &Supply) {
    ui.set_width(DETAILS_WIDTH);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.label(bold(name));
    fact(ui, "Tons", "", choice.tons.exact());
    fact(ui, "Slots", "", choice.slots.to_string());
    if let Some(ranges) = choice.ranges {
        fact(ui, "Damage", "at most", choice.damage.to_string());
        fact(ui, "Heat", "", choice.heat.to_string());
        fact(ui, "Range", "in hexes", brackets(ranges));
        if ranges.minimum > 0 {
            fact(ui, "Minimum range", "", ranges.minimum.to_string());
        }
    }
    if let Some(shots) = choice.shots {
        fact(ui, "Shots", "", shots.to_string());
    }
    fact(ui, "Price", "in C-bills", choice.price.to_string());
    ui.label(supply.sentence());
    if choice.level > RulesLevel::Standard {
        ui.label("It is beyond the standard rules, which a game in MegaMek may not allow.");
    }
    if let Some(effect) = choice.item.role.munition_effect() {
        ui.label(effect);
    } else if !choice.item.role.is_modelled() {
        widgets::warning(ui, "It has no effect in battle.");
    }
    ui.label(muted("Drag it to a location, or double-click it.").small());
}
