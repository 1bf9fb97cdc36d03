//! The fields for one location's armour, over a bar that shows how much of what it can carry it has.

use eframe::egui::{Align2, DragValue, FontId, Rect, TextStyle, Ui, UiBuilder, Vec2, vec2};

use crate::ui::screens::refit::edit::Edit;
use crate::ui::screens::refit::work::Work;
use crate::ui::theme::{SMALL_TEXT, palette};
use crate::unit::Location;

const FIELD_WIDTH: f32 = 30.0;
const BAR_HEIGHT: f32 = 2.0;

pub fn ui(ui: &mut Ui, work: &mut Work, location: Location, rect: Rect) {
    if location == Location::Body {
        return;
    }
    let draft = work.bench.draft();
    let sides: &[bool] = if location.is_torso() { &[false, true] } else { &[false] };
    let mut field = Rect::from_min_size(rect.min, vec2(FIELD_WIDTH, rect.height()));
    let mut total = 0;
    for &rear in sides {
        total += draft.armor(location, rear);
        field_ui(ui, work, location, rear, field);
        field = field.translate(vec2(FIELD_WIDTH + 2.0, 0.0));
    }

    let palette = palette(ui);
    let rest = rect.with_min_x(field.left() + 2.0).with_max_x(rect.right() - 2.0);
    // A vehicle's armour is limited as a whole, so a location's bar shows its share of that.
    let is_mek = draft.base().blueprint().mek().is_some();
    let (most, text) = if is_mek || location == Location::Rotor {
        let most = draft.most_armor(location);
        (most, format!("of {most}"))
    } else {
        (work.bench.new.armor, "armour".into())
    };
    let font = FontId::proportional(SMALL_TEXT - 1.0);
    let painter = ui.painter();
    painter.text(rest.left_top(), Align2::LEFT_TOP, text, font, palette.muted);
    let bar = rest
        .with_min_y(rest.bottom() - BAR_HEIGHT - 1.0)
        .with_max_y(rest.bottom() - 1.0);
    let share = (f32::from(total) / f32::from(most.max(1))).min(1.0);
    let colour = if is_mek { palette.health(share) } else { palette.good };
    painter.rect_filled(bar, 1.0, palette.hovered);
    painter.rect_filled(bar.with_max_x(bar.left() + share * bar.width()), 1.0, colour);
}

fn field_ui(ui: &mut Ui, work: &mut Work, location: Location, rear: bool, rect: Rect) {
    let draft = work.bench.draft();
    let mut points = draft.armor(location, rear);
    let old = work.bench.origin().armor(location, rear);
    let side = if rear { "Rear armour" } else { "Armour" };
    let name = format!("{side} of the {}", draft.base().blueprint().location_name(location));

    let mut ui = ui.new_child(UiBuilder::new().id_salt(rear).max_rect(rect));
    ui.spacing_mut().button_padding = Vec2::ZERO;
    ui.spacing_mut().interact_size = rect.size();
    ui.style_mut().drag_value_text_style = TextStyle::Small;
    if points != old {
        ui.visuals_mut().widgets.inactive.bg_stroke.color = palette(&ui).warning;
    }
    if draft.is_pods_only() {
        // The figure must still be easy to read.
        ui.visuals_mut().disabled_alpha = 0.8;
        ui.disable();
    }
    let field = DragValue::new(&mut points).speed(0.15).update_while_editing(false);
    let response = ui.put(rect, field).accessible_name(&name);
    if response.changed() {
        work.edits.push(Edit::Armor { location, rear, points });
    }
    response
        .on_hover_text(format!("{name}. The old version has {old}. Drag it, or type a figure."))
        .on_disabled_hover_text("Armour is no pod. Untick “Pods only” to change it.");
}
