//! Fields for the armour and structure that a machine has left.

use eframe::egui::{DragValue, Grid, Ui};

use crate::ui::theme::GAP;
use crate::ui::widgets::{capitalised, muted};
use crate::unit::{Condition, Design, Location, UnitKind};

/// Returns the figure if it was changed in this frame.
pub fn left_of(ui: &mut Ui, name: String, mut left: u16, most: u16) -> Option<u16> {
    if most == 0 {
        ui.label("");
        return None;
    }
    let field = DragValue::new(&mut left)
        .range(0..=most)
        .speed(0.1)
        .suffix(format!(" of {most}"));
    ui.add(field).accessible_name(name).changed().then_some(left)
}

/// What is entered goes to `given`, and is no more than in `most`. Returns a location whose last point has just gone.
pub fn ui(
    ui: &mut Ui,
    design: &Design,
    most: &Condition,
    shown: &Condition,
    given: &mut Condition,
) -> Option<Location> {
    let inner = if design.kind().is_infantry() {
        "Troopers"
    } else {
        "Structure"
    };
    let rear = if design.kind() == UnitKind::Mek { "Rear" } else { "" };
    let mut emptied = None;
    Grid::new("locations").spacing([GAP, 3.0]).show(ui, |ui| {
        for heading in ["Points left", "Armour", rear, inner] {
            ui.label(muted(heading).small());
        }
        for location in design
            .locations()
            .filter(|&location| most.armor(location, false) + most.structure(location) > 0)
        {
            ui.end_row();
            let name = design.blueprint().location_name(location);
            ui.label(capitalised(name));
            for (what, rear) in [("Armour", false), ("Rear armour", true)] {
                let most = if rear && !location.is_torso() {
                    0
                } else {
                    most.armor(location, rear)
                };
                if let Some(left) = left_of(ui, format!("{what} of the {name}"), shown.armor(location, rear), most) {
                    given.set_armor(location, rear, left);
                }
            }
            let left = shown.structure(location);
            let most = most.structure(location);
            if let Some(left) = left_of(ui, format!("{inner} of the {name}"), left, most) {
                given.set_structure(location, left);
                if left == 0 {
                    emptied = Some(location);
                }
            }
        }
    });
    emptied
}
