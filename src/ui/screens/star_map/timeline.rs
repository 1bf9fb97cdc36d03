//! The strip under the map, on which the player picks a year to look at. Each era is a stretch of it.

use std::ops::RangeInclusive;

use eframe::egui::emath::remap_clamp;
use eframe::egui::{
    Align, Align2, Button, DragValue, FontId, Frame, Layout, Margin, Rangef, Rect, Role, Sense, Ui, WidgetInfo, pos2,
    vec2,
};
use jiff::civil::Date;

use crate::ui::theme::{RADIUS, SMALL_TEXT, palette};
use crate::universe::{StarMap, new_year};

pub const HEIGHT: f32 = 46.0;
const YEARS: RangeInclusive<i16> = 2300..=3160;
/// The years from this one on have more happening, and get [`LATE_SHARE`] of the strip.
const LATE_YEAR: f32 = 3000.0;
const LATE_SHARE: f32 = 0.56;
const MARKED_YEARS: [i16; 8] = [2400, 2600, 2800, 3000, 3025, 3050, 3100, 3150];

/// `looked_at` is `None` for today.
pub fn ui(ui: &mut Ui, looked_at: &mut Option<i16>, map: &StarMap, today: Date) {
    let palette = palette(ui);
    let before = *looked_at;
    let frame = Frame::NONE
        .fill(palette.card)
        .stroke((1.0, palette.line))
        .corner_radius(RADIUS + 2)
        .inner_margin(Margin::symmetric(10, 0));
    frame.show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let back = ui.add_enabled(looked_at.is_some(), Button::new("Today"));
            if back.on_disabled_hover_text("The map shows today.").clicked() {
                *looked_at = None;
            }
            let mut year = looked_at.unwrap_or(today.year());
            let field = DragValue::new(&mut year).range(YEARS).clamp_existing_to_range(false);
            let field = ui.add_sized([58.0, ui.spacing().interact_size.y], field.update_while_editing(false));
            let field = field.on_hover_text("Another year is shown as it was on 1 January.");
            if field.accessible_name("Year").changed() {
                *looked_at = Some(year);
            }
            if let Some(picked) = strip_ui(ui, year, map, today) {
                *looked_at = Some(picked);
            }
        });
    });
    if *looked_at != before {
        ui.request_repaint();
    }
}

/// Returns the year that was clicked or dragged to.
fn strip_ui(ui: &mut Ui, shown: i16, map: &StarMap, today: Date) -> Option<i16> {
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Timeline"));
    let track = YearTrack(rect.x_range().shrink(10.0));
    let middle = rect.center().y - 6.0;
    let palette = palette(ui);
    let painter = ui.painter();

    let era_of = |year| map.era(new_year(year));
    let mut first = *YEARS.start();
    for last in YEARS.filter(|&year| year == *YEARS.end() || era_of(year + 1) != era_of(year)) {
        let across = Rangef::new(track.x_of(first) + 1.0, track.x_of(last + 1) - 1.0);
        let colour = if (first..=last).contains(&shown) {
            palette.accent.gamma_multiply(0.55)
        } else {
            palette.hovered
        };
        painter.rect_filled(Rect::from_x_y_ranges(across, middle - 3.0..=middle + 3.0), 2.0, colour);
        first = last + 1;
    }
    for year in MARKED_YEARS {
        let place = pos2(track.x_of(year), middle + 9.0);
        let font = FontId::proportional(SMALL_TEXT - 1.5);
        painter.text(place, Align2::CENTER_TOP, year, font, palette.muted);
    }
    let now = Rect::from_center_size(pos2(track.x_of(today.year()), middle), vec2(2.0, 14.0));
    painter.rect_filled(now, 1.0, palette.text);
    painter.circle(
        pos2(track.x_of(shown), middle),
        6.0,
        palette.accent,
        (2.0, palette.card),
    );

    let picked = response.interact_pointer_pos().map(|pointer| track.year_at(pointer.x));
    if let Some(pointer) = response.hover_pos() {
        let year = track.year_at(pointer.x);
        response.on_hover_text_at_pointer(match era_of(year) {
            Some(era) => format!("{year}: {}", era.name),
            None => year.to_string(),
        });
    }
    picked
}

/// Where the years lie across the screen.
struct YearTrack(Rangef);

impl YearTrack {
    /// Returns the years and the stretch of the screen for the early part, and then for the late part.
    fn parts(&self) -> [(Rangef, Rangef); 2] {
        let divide = self.0.max - LATE_SHARE * self.0.span();
        let (first, last) = (f32::from(*YEARS.start()), f32::from(*YEARS.end()));
        [
            (Rangef::new(first, LATE_YEAR), Rangef::new(self.0.min, divide)),
            (Rangef::new(LATE_YEAR, last), Rangef::new(divide, self.0.max)),
        ]
    }

    fn x_of(&self, year: i16) -> f32 {
        let [early, late] = self.parts();
        let (years, across) = if f32::from(year) < LATE_YEAR { early } else { late };
        remap_clamp(f32::from(year), years, across)
    }

    fn year_at(&self, x: f32) -> i16 {
        let [early, late] = self.parts();
        let (years, across) = if x < late.1.min { early } else { late };
        remap_clamp(x, across, years).round() as i16
    }
}
