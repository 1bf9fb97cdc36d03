//! The figure of the printed sheet, with its pips, in the window's colours.

use eframe::egui::{Align2, Color32, FontId, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo};

use crate::report::sheet::{FigureDrawing, Ink, Mark, PipShape, Weight};
use crate::ui::theme::{self, palette};

/// A text's middle is this share of its size above its baseline.
const MIDDLE_OF_TEXT: f32 = 0.36;

/// Takes the room that is left.
pub fn ui(ui: &mut Ui, figure: &FigureDrawing) {
    let room = ui.available_rect_before_wrap();
    let size = Vec2::from(figure.size);
    let scale = (room.size() / size).min_elem().max(0.1);
    let origin = room.center_top() - Vec2::X * scale * size.x / 2.0;
    let place = |point: &[f32; 2]| origin + scale * Vec2::from(*point);
    for mark in &figure.marks {
        paint(ui, mark, scale, &place);
    }
    for (index, (corners, description)) in figure.plates.iter().enumerate() {
        let corners: Vec<_> = corners.iter().map(place).collect();
        let id = ui.make_persistent_id(("plate", index));
        let response = ui.interact(Rect::from_points(&corners), id, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, description));
        response.on_hover_text(description);
    }
}

fn colour(ui: &Ui, ink: Ink) -> Color32 {
    let palette = palette(ui);
    match ink {
        Ink::Black => palette.text,
        Ink::Grey => palette.muted,
        Ink::Faint => palette.hovered,
        Ink::Shade => palette.raised,
        Ink::White => palette.well,
    }
}

/// A point that is left is a solid pip, and one that is lost is a cross.
fn paint(ui: &Ui, mark: &Mark, scale: f32, place: &dyn Fn(&[f32; 2]) -> Pos2) {
    let painter = ui.painter();
    let palette = palette(ui);
    match mark {
        Mark::Text { at, text, style } => {
            // In half points, so that few sizes reach the font's atlas.
            let size = (2.0 * scale * style.size).floor().max(2.0) / 2.0;
            let font = match style.weight {
                Weight::Regular => FontId::proportional(size),
                Weight::Bold => theme::bold(size),
            };
            let middle = place(at) - Vec2::Y * MIDDLE_OF_TEXT * size;
            painter.text(middle, Align2::LEFT_CENTER, text, font, colour(ui, style.ink));
        }
        Mark::Area { corners, ink } => {
            let corners = corners.iter().map(place).collect();
            painter.add(Shape::convex_polygon(corners, colour(ui, *ink), Stroke::NONE));
        }
        Mark::Line { corners, .. } => {
            painter.add(Shape::closed_line(
                corners.iter().map(place).collect(),
                (1.0, palette.muted),
            ));
        }
        Mark::Pip {
            centre,
            radius,
            shape,
            is_lost,
        } => {
            let square = Rect::from_center_size(place(centre), Vec2::splat(1.6 * scale * radius));
            if *is_lost {
                painter.line_segment([square.left_top(), square.right_bottom()], (1.4, palette.bad));
                painter.line_segment([square.left_bottom(), square.right_top()], (1.4, palette.bad));
            } else if *shape == PipShape::Round {
                painter.circle_filled(square.center(), 0.9 * scale * radius, palette.good);
            } else {
                painter.rect_filled(square, 1.0, palette.friend);
            }
        }
    }
}
