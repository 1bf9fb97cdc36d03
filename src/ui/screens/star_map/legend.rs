//! The key to the map's symbols.

use eframe::egui::{Align2, FontId, Painter, Pos2, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use super::inks::{Inks, inks};
use super::lines::{self, LinePen};
use super::symbols;
use crate::ui::theme::{RADIUS, SMALL_TEXT, palette};

const WIDTH: f32 = 196.0;
const ROW_HEIGHT: f32 = 23.0;
const PADDING: f32 = 8.0;

#[derive(Clone, Copy)]
enum LegendEntry {
    Force,
    Offer,
    Route,
    OfferRoute,
    Front,
    Capital,
    HiringHall,
    Contested,
    ChangedHands,
    Independent,
    Abandoned,
}

const ENTRIES: [(LegendEntry, &str); 11] = [
    (LegendEntry::Force, "Your force"),
    (LegendEntry::Offer, "Work on offer"),
    (LegendEntry::Route, "Your route, jump by jump"),
    (LegendEntry::OfferRoute, "The way to an offer"),
    (LegendEntry::Front, "The front of a war"),
    (LegendEntry::Capital, "Capital"),
    (LegendEntry::HiringHall, "Hiring hall"),
    (LegendEntry::Contested, "Shared or contested world"),
    (LegendEntry::ChangedHands, "You made it change hands"),
    (LegendEntry::Independent, "Independent world"),
    (LegendEntry::Abandoned, "Abandoned world"),
];

pub fn area(inside: Rect) -> Rect {
    let size = vec2(WIDTH, ENTRIES.len() as f32 * ROW_HEIGHT + 2.0 * PADDING);
    Align2::RIGHT_BOTTOM.align_size_within_rect(size, inside)
}

pub fn ui(ui: &Ui, area: Rect) {
    let inks = inks(ui);
    let painter = ui.painter();
    let fill = inks.space.gamma_multiply(0.94);
    painter.rect(area, RADIUS, fill, (1.0, palette(ui).line), StrokeKind::Inside);
    let mut row = area.shrink(PADDING);
    row.set_height(ROW_HEIGHT);
    for (entry, meaning) in ENTRIES {
        entry.draw(painter, row.left_center() + vec2(14.0, 0.0), inks);
        let start = row.left_center() + vec2(36.0, 0.0);
        let font = FontId::proportional(SMALL_TEXT);
        painter.text(start, Align2::LEFT_CENTER, meaning, font, inks.text);
        // It takes the click that would otherwise pick a world under the legend.
        let response = ui.interact(row, ui.scope_id().with(meaning), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, meaning));
        row = row.translate(vec2(0.0, ROW_HEIGHT));
    }
}

impl LegendEntry {
    fn draw(self, painter: &Painter, centre: Pos2, inks: &Inks) {
        let ends = [-12.0, 12.0].map(|across| centre + vec2(across, 0.0));
        match self {
            Self::Force => symbols::force(painter, centre, inks),
            Self::Offer => symbols::offer(painter, centre, 1, false, inks),
            Self::Route => symbols::route(painter, &ends, inks.route, inks),
            Self::OfferRoute => symbols::possible_route(painter, &ends, painter.clip_rect(), inks),
            Self::Front => {
                let mut pen = LinePen::new(painter.clip_rect(), painter.pixels_per_point());
                lines::front(&mut pen, &ends, 1.0, inks);
                painter.add(pen.mesh);
            }
            Self::Capital => symbols::star(painter, centre, 7.0, inks.faint, inks),
            Self::HiringHall => symbols::hiring_hall(painter, centre, 6.5, inks),
            Self::Contested => symbols::contested(painter, centre, 5.0, &[inks.faint, inks.front_glow], inks),
            Self::ChangedHands => symbols::pennant(painter, centre + vec2(-3.0, 7.0), inks),
            Self::Independent => {
                painter.circle_filled(centre, 3.0, inks.faint);
            }
            Self::Abandoned => {
                painter.circle_stroke(centre, 2.5, (0.8, inks.faint));
            }
        }
    }
}
