//! The armour diagram: a box for each location, with the points that it has left.

use eframe::egui::{Align2, FontId, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use crate::report::sheet::describe_location;
use crate::ui::theme::{self, palette};
use crate::unit::{Condition, Design, Location, UnitKind};

/// The diagram is drawn on a grid of this width and height.
const GRID: [f32; 2] = [220.0, 164.0];
/// A box needs this height to show structure under its armour.
const HEIGHT_FOR_TWO_LINES: f32 = 40.0;

/// The front or the rear of one location.
struct ArmourBox {
    location: Location,
    is_rear: bool,
    on_grid: Rect,
}

pub fn ui(ui: &mut Ui, design: &Design, condition: &Condition) {
    let mut boxes = Vec::new();
    for location in design.locations() {
        for is_rear in [false, true] {
            if let Some([left, top, width, height]) = outline(design, location, is_rear) {
                let on_grid = Rect::from_min_size(pos2(left, top), vec2(width, height));
                boxes.push(ArmourBox {
                    location,
                    is_rear,
                    on_grid,
                });
            }
        }
    }
    let bottom = boxes
        .iter()
        .map(|armour_box| armour_box.on_grid.bottom())
        .fold(0.0, f32::max);
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), bottom.min(GRID[1])), Sense::hover());
    let origin = vec2(room.center().x - GRID[0] / 2.0, room.top());
    for armour_box in boxes {
        let rect = armour_box.on_grid.translate(origin);
        armour_box.paint(ui, rect, design.fresh(), condition);
        let words = describe_location(design, condition, armour_box.location, armour_box.is_rear);
        let id = ui.make_persistent_id((armour_box.location.index(), armour_box.is_rear));
        let response = ui.interact(rect, id, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &words));
        response.on_hover_text(words);
    }
}

impl ArmourBox {
    fn paint(&self, ui: &Ui, rect: Rect, fresh: &Condition, condition: &Condition) {
        let palette = palette(ui);
        let armour = condition.armor(self.location, self.is_rear);
        let full_armour = fresh.armor(self.location, self.is_rear);
        let structure = condition.structure(self.location);
        let full_structure = fresh.structure(self.location);
        let is_lost = structure == 0 && full_structure > 0;
        // Structure is shown in the front box alone.
        let is_breached = structure < full_structure && !self.is_rear;

        let colour = if is_lost {
            palette.muted
        } else if is_breached {
            palette.health(0.0)
        } else if full_armour == 0 {
            palette.health(1.0)
        } else {
            palette.health(f32::from(armour) / f32::from(full_armour))
        };
        let fill = colour.gamma_multiply(if is_lost { 0.05 } else { 0.2 });
        ui.painter()
            .rect(rect, theme::RADIUS, fill, (1.0, colour), StrokeKind::Inside);

        let text = if is_lost {
            "lost".to_owned()
        } else if full_armour == 0 && !self.is_rear {
            structure.to_string()
        } else if is_breached && rect.height() > HEIGHT_FOR_TWO_LINES {
            format!("{armour}\n[{structure}]")
        } else {
            armour.to_string()
        };
        let (size, ink) = if self.is_rear || is_lost {
            (theme::SMALL_TEXT, palette.muted)
        } else {
            (theme::BODY_TEXT, palette.text)
        };
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            text,
            FontId::proportional(size),
            ink,
        );
    }
}

/// Returns the left, top, width and height on the grid of a location's front or rear, if it has a box.
fn outline(design: &Design, location: Location, rear: bool) -> Option<[f32; 4]> {
    use Location::*;
    let quad = design.blueprint().is_quad();
    Some(match (design.kind(), location) {
        (_, LeftTorso) if rear => [46.0, 80.0, 36.0, 20.0],
        (_, CenterTorso) if rear => [85.0, 86.0, 50.0, 20.0],
        (_, RightTorso) if rear => [138.0, 80.0, 36.0, 20.0],
        _ if rear => return None,
        (_, Head) => [93.0, 0.0, 34.0, 27.0],
        (_, LeftTorso) => [46.0, 22.0, 36.0, 56.0],
        (_, CenterTorso) => [85.0, 30.0, 50.0, 54.0],
        (_, RightTorso) => [138.0, 22.0, 36.0, 56.0],
        (_, LeftArm) if quad => [11.0, 70.0, 32.0, 94.0],
        (_, RightArm) if quad => [177.0, 70.0, 32.0, 94.0],
        (UnitKind::ProtoMek, LeftArm) => [40.0, 30.0, 32.0, 62.0],
        (UnitKind::ProtoMek, RightArm) => [148.0, 30.0, 32.0, 62.0],
        (_, LeftArm) => [11.0, 26.0, 32.0, 80.0],
        (_, RightArm) => [177.0, 26.0, 32.0, 80.0],
        (_, LeftLeg) => [66.0, 109.0, 40.0, 55.0],
        (_, RightLeg) => [114.0, 109.0, 40.0, 55.0],
        (_, Torso) => [75.0, 30.0, 70.0, 66.0],
        (_, Legs) => [80.0, 99.0, 60.0, 65.0],
        (_, MainGun) => [133.0, 0.0, 47.0, 27.0],
        (_, Front) => [55.0, 0.0, 110.0, 36.0],
        (_, Left) => [40.0, 39.0, 36.0, 86.0],
        (_, Right) => [144.0, 39.0, 36.0, 86.0],
        (_, Rear) => [55.0, 128.0, 110.0, 36.0],
        (_, Turret) if design.has(FrontTurret) || design.has(Rotor) => [81.0, 84.0, 58.0, 38.0],
        (_, FrontTurret) => [81.0, 42.0, 58.0, 38.0],
        (_, Rotor) => [81.0, 42.0, 58.0, if design.has(Turret) { 38.0 } else { 80.0 }],
        (_, Suit1 | Suit2 | Suit3 | Suit4 | Suit5 | Suit6) => {
            let suits = design.locations().count() as f32;
            [
                GRID[0] / 2.0 + 36.0 * (location.index() as f32 - suits / 2.0) + 1.0,
                0.0,
                34.0,
                56.0,
            ]
        }
        (_, Turret) => [81.0, 52.0, 58.0, 60.0],
        (_, Nose) => [90.0, 0.0, 40.0, 62.0],
        (_, LeftWing) => [10.0, 72.0, 77.0, 48.0],
        (_, RightWing) => [133.0, 72.0, 77.0, 48.0],
        (_, Aft) => [82.0, 123.0, 56.0, 41.0],
        (UnitKind::Fighter, Body) => [90.0, 65.0, 40.0, 55.0],
        (UnitKind::Vehicle, Body) => return None,
        (_, Body) => [50.0, 0.0, 120.0, 60.0],
    })
}
