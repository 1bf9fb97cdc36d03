//! Where each location's box goes. The machine is seen from behind, so that its left is the player's left.

use eframe::egui::{Rect, Vec2, pos2, vec2};

use crate::ui::screens::refit::bench::Bench;
use crate::ui::screens::refit::compartment::{Cell, Compartment, Spot};
use crate::ui::screens::refit::edit::Holder;
use crate::unit::Location::{self, *};

pub const TITLE_HEIGHT: f32 = 18.0;
const ARMOUR_HEIGHT: f32 = 23.0;
const PADDING: f32 = 3.0;
const GAP: f32 = 4.0;
/// Rows are as high as there is room for, within these bounds.
const LOWEST_ROW: u8 = 14;
const HIGHEST_ROW: u8 = 34;
const WIDEST_BOX: f32 = 250.0;

/// The boxes of one column, from the top down.
struct Column {
    /// The column begins so many rows below the top.
    drop: f32,
    holders: Vec<Holder>,
}

pub struct Layout {
    pub size: Vec2,
    pub row_height: f32,
    /// There is one for each of the bench's compartments, in the same order.
    pub boxes: Vec<Rect>,
}

impl Layout {
    /// It is higher than `room` only if the lowest rows do not fit.
    pub fn of(bench: &Bench, room: Vec2) -> Self {
        let columns = columns(bench);
        let mut row_height = HIGHEST_ROW;
        loop {
            let layout = Self::with_rows_of(row_height.into(), &columns, &bench.compartments, room.x);
            if layout.size.y <= room.y || row_height == LOWEST_ROW {
                return layout.centred_in(room.y);
            }
            row_height -= 1;
        }
    }

    fn centred_in(mut self, height: f32) -> Self {
        let margin = ((height - self.size.y) / 2.0).max(0.0).floor();
        for rect in &mut self.boxes {
            *rect = rect.translate(vec2(0.0, margin));
        }
        self.size.y += margin;
        self
    }

    fn with_rows_of(row_height: f32, columns: &[Column], compartments: &[Compartment], width: f32) -> Self {
        let count = columns.len() as f32;
        let pitch = ((width + GAP) / count).min(WIDEST_BOX + GAP).floor();
        let mut left = ((width + GAP - pitch * count) / 2.0).floor();
        let mut boxes = vec![Rect::ZERO; compartments.len()];
        let mut bottom = 0.0_f32;
        let height_of = |compartment: &Compartment| {
            head_height(compartment.holder) + f32::from(compartment.rows()) * row_height + PADDING
        };
        let middle = &columns[columns.len() / 2];
        let hull = compartments
            .iter()
            .filter(|other| middle.holders.contains(&other.holder));
        let hull_length: f32 = hull.map(|compartment| height_of(compartment) + GAP).sum();
        for column in columns {
            let mut top = (column.drop * row_height).round();
            for &holder in &column.holders {
                let Some(index) = compartments.iter().position(|other| other.holder == holder) else {
                    continue;
                };
                let mut height = height_of(&compartments[index]);
                // A vehicle's sides run along its hull, and end where the tray would begin.
                if matches!(holder, Holder::Location(Left | Right)) {
                    height = height.max(hull_length - 2.0 * top - GAP);
                }
                boxes[index] = Rect::from_min_size(pos2(left, top), vec2(pitch - GAP, height));
                bottom = bottom.max(top + height);
                top += height + GAP;
            }
            left += pitch;
        }
        Self {
            size: vec2(width, bottom),
            row_height,
            boxes,
        }
    }
}

fn columns(bench: &Bench) -> Vec<Column> {
    let column = |drop: f32, locations: &[Location]| Column {
        drop,
        holders: locations.iter().copied().map(Holder::Location).collect(),
    };
    let blueprint = bench.old.design.blueprint();
    let (mut columns, column_of_tray) = if blueprint.is_quad() {
        let columns = vec![
            column(3.0, &[LeftArm, LeftLeg]),
            column(2.0, &[LeftTorso]),
            column(0.0, &[Head, CenterTorso]),
            column(2.0, &[RightTorso]),
            column(3.0, &[RightArm, RightLeg]),
        ];
        (columns, 1)
    } else if blueprint.mek().is_some() {
        let columns = vec![
            column(2.5, &[LeftArm]),
            column(1.0, &[LeftTorso, LeftLeg]),
            column(0.0, &[Head, CenterTorso]),
            column(1.0, &[RightTorso, RightLeg]),
            column(2.5, &[RightArm]),
        ];
        (columns, 0)
    } else {
        let columns = vec![
            column(2.0, &[Left]),
            column(0.0, &[Front, FrontTurret, Turret, Rotor, Body, Rear]),
            column(2.0, &[Right]),
        ];
        (columns, 0)
    };
    columns[column_of_tray].holders.push(Holder::Tray);
    columns
}

/// A vehicle's body and the tray have no armour.
fn head_height(holder: Holder) -> f32 {
    match holder {
        Holder::Tray | Holder::Location(Body) => TITLE_HEIGHT + 2.0,
        Holder::Location(_) => TITLE_HEIGHT + ARMOUR_HEIGHT,
    }
}

pub fn armour_rect(of_box: Rect) -> Rect {
    let corner = of_box.min + vec2(PADDING, TITLE_HEIGHT + 1.0);
    Rect::from_min_size(corner, vec2(of_box.width() - 2.0 * PADDING, ARMOUR_HEIGHT - 4.0))
}

pub fn cell_rect(of_box: Rect, cell: &Cell, row_height: f32) -> Rect {
    let top = head_height(cell.spot.holder) + f32::from(cell.spot.row) * row_height;
    let size = vec2(of_box.width() - 2.0 * PADDING, f32::from(cell.rows) * row_height - 1.0);
    Rect::from_min_size(of_box.min + vec2(PADDING, top), size)
}

/// Returns `None` for a height that is above or below the rows.
pub fn row_at(of_box: Rect, compartment: &Compartment, row_height: f32, y: f32) -> Option<Spot> {
    let holder = compartment.holder;
    let row = (y - of_box.top() - head_height(holder)) / row_height;
    let is_a_row = (0.0..f32::from(compartment.rows())).contains(&row);
    is_a_row.then_some(Spot { holder, row: row as u8 })
}
