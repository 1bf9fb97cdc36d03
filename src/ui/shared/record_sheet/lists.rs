//! The full sheet's weapons, ammunition and equipment.

use eframe::egui::{Label, RichText, Ui};

use crate::report::sheet::RecordSheet;
use crate::ui::theme::palette;
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{caption, fact, muted, tinted};

const WEAPONS: Table = Table(&[
    Column::wide("Weapon"),
    Column::text("Place", 62.0),
    Column::number("Heat", 42.0),
    Column::number("Damage", 76.0).hint("For missiles, each one's damage × their number."),
    Column::number("Min", 40.0).hint("It is harder to aim within so many hexes."),
    Column::number("Short", 46.0),
    Column::number("Med", 42.0),
    Column::number("Long", 44.0),
]);

fn name_text(ui: &Ui, name: String, is_lost: bool) -> RichText {
    if is_lost {
        tinted(format!("{name} (lost)"), palette(ui).bad)
    } else {
        name.into()
    }
}

pub fn weapons_ui(ui: &mut Ui, sheet: &RecordSheet) {
    if sheet.weapons.is_empty() {
        return;
    }
    WEAPONS.header(ui);
    Table::rows(ui, |ui| {
        for weapon in &sheet.weapons {
            for (index, mode) in weapon.modes.iter().enumerate() {
                let name = if index == 0 {
                    name_text(ui, weapon.title(), weapon.is_lost)
                } else {
                    muted("or")
                };
                WEAPONS.row(ui, |cells| {
                    cells.with(|ui| {
                        ui.add(Label::new(name).truncate());
                        ui.add(Label::new(muted(weapon.note_on(mode)).small()).truncate());
                    });
                    cells.text(muted(&weapon.place));
                    cells.figure(mode.heat);
                    cells.figure(&mode.damage);
                    for range in mode.range_figures() {
                        cells.figure(range);
                    }
                });
            }
        }
    });
}

pub fn stores_ui(ui: &mut Ui, sheet: &RecordSheet) {
    if sheet.ammunition.is_empty() && sheet.equipment.is_empty() {
        return;
    }
    ui.add_space(ui.spacing().item_spacing.y);
    ui.columns_const(|[left, right]| {
        left.spacing_mut().item_spacing.y = 1.0;
        right.spacing_mut().item_spacing.y = 1.0;
        if !sheet.ammunition.is_empty() {
            caption(left, "Ammunition");
        }
        for bin in &sheet.ammunition {
            let name = name_text(left, bin.name.clone(), bin.is_lost);
            fact(left, name, &bin.place, bin.shots_in_words());
        }
        let ui = if sheet.ammunition.is_empty() { left } else { right };
        if !sheet.equipment.is_empty() {
            caption(ui, "Equipment");
        }
        for item in &sheet.equipment {
            fact(
                ui,
                name_text(ui, item.title(), item.is_lost),
                &item.note,
                muted(&item.place),
            );
        }
    });
}
