//! The look of one slot, and what it tells on hover.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{Align2, FontId, Rect, Ui, pos2, vec2};
use lucide_icons::Icon;

use crate::report::count;
use crate::ui::screens::refit::compartment::{Cell, Content};
use crate::ui::screens::refit::inks;
use crate::ui::theme::{self, BODY_TEXT, SMALL_TEXT, palette};
use crate::ui::widgets::{bold, muted, width_of};
use crate::unit::{Category, Draft};

pub const RADIUS: u8 = 3;
const STRIPE_WIDTH: f32 = 3.0;
const MARK_WIDTH: f32 = 11.0;
/// A row of this height has room for larger type.
const ROOMY_ROW: f32 = 22.0;
/// These are made in turn, until a name fits.
const ABBREVIATIONS: [(&str, &str); 14] = [
    (" actuator", ""),
    ("Double Heat Sink", "Double Sink"),
    ("Improved ", "Imp. "),
    ("Machine Gun", "MG"),
    ("Medium ", "Med. "),
    ("Large ", "Lg. "),
    ("Small ", "Sm. "),
    ("Heavy ", "Hvy. "),
    ("Light ", "Lt. "),
    ("Pulse Laser", "Pulse"),
    ("Targeting Computer", "Targ. Comp."),
    (" (rear)", " (R)"),
    ("Armor-Piercing", "AP"),
    (" Ammo", ""),
];

pub fn paint(ui: &Ui, cell: &Cell, rect: Rect, is_hovered: bool, is_carried: bool) {
    let palette = palette(ui);
    let painter = ui.painter();
    let Some(content) = &cell.content else {
        let strength = if is_hovered { 1.0 } else { 0.45 };
        painter.rect_filled(rect, RADIUS, palette.raised.gamma_multiply(strength));
        return;
    };
    let colour = inks::of_category(ui, content.category);
    let is_frame = matches!(content.category, Category::System | Category::Structure);
    let strength = match (is_carried, is_frame) {
        (true, _) => 0.06,
        (false, true) => 0.2,
        (false, false) => 0.26,
    };
    let strength = if is_hovered { strength + 0.1 } else { strength };
    painter.rect_filled(rect, RADIUS, palette.well.lerp_to_gamma(colour, strength));
    if content.can_move {
        painter.rect_filled(rect.with_max_x(rect.left() + STRIPE_WIDTH), 1.5, colour);
    }

    let mut room = rect
        .with_min_x(rect.left() + STRIPE_WIDTH + 3.0)
        .with_max_x(rect.right() - 1.0);
    let mark = if content.is_new {
        Some((Icon::Plus, palette.warning))
    } else if !content.can_move && !is_frame {
        Some((Icon::Lock, palette.muted))
    } else {
        None
    };
    if let Some((symbol, colour)) = mark {
        let place = room.right_center() - vec2(1.0, 0.0);
        painter.text(
            place,
            Align2::RIGHT_CENTER,
            symbol.unicode(),
            theme::icons(10.0),
            colour,
        );
        room.max.x -= MARK_WIDTH;
    }

    let is_roomy = rect.height() / f32::from(cell.rows) >= ROOMY_ROW && rect.width() > 130.0;
    let font = FontId::proportional(if is_roomy { BODY_TEXT - 0.5 } else { SMALL_TEXT - 0.5 });
    let ink = if is_frame || is_carried {
        palette.muted
    } else {
        palette.text
    };
    let mut name = content.counted(&content.name);
    if cell.rows == 1 {
        name = shortened(ui, name, &font, room.width());
    }
    let mut job = LayoutJob::simple_singleline(name, font, ink);
    job.wrap = TextWrapping {
        max_width: room.width(),
        max_rows: cell.rows.into(),
        break_anywhere: cell.rows == 1,
        ..TextWrapping::default()
    };
    let galley = painter.layout_job(job);
    painter.galley(pos2(room.left(), room.center().y - galley.size().y / 2.0), galley, ink);
}

fn shortened(ui: &Ui, mut name: String, font: &FontId, width: f32) -> String {
    for (long, short) in ABBREVIATIONS {
        if name.contains(long) && width_of(ui, &name, font.clone()) > width {
            name = name.replace(long, short);
        }
    }
    name
}

pub fn details_ui(ui: &mut Ui, draft: &Draft, content: &Content) {
    let Some(item) = draft.item(content.id) else { return };
    ui.label(bold(&content.name));
    if !matches!(content.category, Category::System | Category::Structure) {
        let mut figures = format!("{} t", draft.tons_of(item.id).exact());
        if draft.base().blueprint().mek().is_some() {
            figures += &format!(" · {}", count(item.size(), "slot"));
        }
        if draft.base().is_omni() {
            figures += if item.is_pod() { " · pod" } else { " · fixed" };
        }
        ui.label(figures);
    }
    if let Some(effect) = item.item().and_then(|item| item.role.munition_effect()) {
        ui.label(effect);
    }
    if content.is_new {
        ui.label(muted("The old version has none here."));
    }
    if content.can_move {
        ui.label(muted("Drag it, or right-click for more."));
    }
}
