//! One unit's damage, to be copied from its record sheet. Nothing can be made better than it was before the battle.

use eframe::egui::{Checkbox, Grid, TextWrapMode, Ui};

use crate::battle::Entrant;
use crate::ui::shared::armour_fields::{self, left_of};
use crate::ui::theme::{GAP, SMALL_GAP};
use crate::ui::widgets::section;
use crate::unit::{Condition, ItemRole, Location, Part, Slot, UnitKind};

/// `shown` is `given` with all that follows from it and from the unit's fate.
pub(super) fn ui(ui: &mut Ui, sent: &Entrant, shown: &Condition, given: &mut Condition) {
    ui.spacing_mut().interact_size.y = 21.0;
    ui.spacing_mut().button_padding.y = 2.0;
    armour_fields::ui(ui, &sent.design, &sent.condition, shown, given);
    let mut sheet = DamageSheet { sent, shown, given };
    sheet.stores_ui(ui);
    sheet.criticals_ui(ui);
}

struct DamageSheet<'a> {
    sent: &'a Entrant,
    shown: &'a Condition,
    given: &'a mut Condition,
}

impl DamageSheet<'_> {
    fn name_of(&self, location: Location) -> &'static str {
        self.sent.design.blueprint().location_name(location)
    }

    /// Shows the fields for ammunition, and for a vehicle's speed.
    fn stores_ui(&mut self, ui: &mut Ui) {
        let design = &*self.sent.design;
        let before = &self.sent.condition;
        ui.add_space(SMALL_GAP);
        Grid::new("stores").spacing([GAP, 3.0]).show(ui, |ui| {
            if design.kind() == UnitKind::Vehicle {
                let left = |condition: &Condition| u16::from(design.blueprint().walk - condition.mp_lost());
                ui.label("Cruising MP");
                if let Some(mp) = left_of(ui, "Cruising MP".into(), left(self.shown), left(before)) {
                    self.given.set_mp_lost(design, design.blueprint().walk - mp as u8);
                }
                ui.end_row();
            }
            for (number, (id, bin)) in (1..).zip(design.bins().filter(|&(id, _)| before.shots(id) > 0)) {
                let part = &design.parts()[bin.part];
                ui.label(format!("{}, {}", part.name, self.name_of(part.location)));
                if let Some(shots) = left_of(
                    ui,
                    format!("Shots in bin {number}"),
                    self.shown.shots(id),
                    before.shots(id),
                ) {
                    self.given.set_shots(id, shots);
                }
                ui.end_row();
            }
        });
    }

    fn criticals_ui(&mut self, ui: &mut Ui) {
        let design = &*self.sent.design;
        let mut locations: Vec<_> = design.locations().collect();
        // A unit other than a Mek carries parts in its body, even where that has no armour of its own.
        if !design.has(Location::Body) && design.kind() != UnitKind::Mek {
            locations.push(Location::Body);
        }
        for location in locations {
            let slots = (design.slots_in(location) & design.hittable()).iter();
            let slots: Vec<_> = slots.filter_map(|slot| Some((slot, design.part_in(slot)?))).collect();
            if slots.is_empty() || self.shown.is_lost(location) && !design.fresh().is_lost(location) {
                continue;
            }
            section(ui, &format!("Critical hits: {}", self.name_of(location)));
            ui.columns_const::<2, _>(|columns| {
                for (index, &(slot, part)) in slots.iter().enumerate() {
                    self.slot_ui(&mut columns[index / slots.len().div_ceil(2)], location, slot, part);
                }
            });
        }
    }

    fn slot_ui(&mut self, ui: &mut Ui, location: Location, slot: Slot, part: &Part) {
        let design = &*self.sent.design;
        let on_sheet = (0..location.slot_count()).find(|&number| Slot::in_mek(location, number) == slot);
        let within_part = part.slots.iter().position(|other| other == slot).unwrap_or(0);
        let label = match (design.kind(), on_sheet) {
            (UnitKind::Mek, Some(number)) => format!("{}. {}", number + 1, part.name),
            _ if matches!(part.item.role, ItemRole::System(_)) && part.slots.count() > 1 => {
                format!("{} {}", part.name, within_part + 1)
            }
            _ => part.name.clone(),
        };
        let mut is_hit = self.shown.hits().overlaps(slot.into());
        let was_hit = self.sent.condition.hits().overlaps(slot.into());
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        let response = ui.add_enabled(!was_hit, Checkbox::new(&mut is_hit, &label));
        let response = response.accessible_name(format!("{label} in the {}", self.name_of(location)));
        if !response
            .on_disabled_hover_text("It was hit before this battle.")
            .changed()
        {
            return;
        }
        if is_hit {
            // The shots that were given stay as they are, in case the hit is taken back.
            let shots: Vec<_> = design.bins().map(|(id, _)| (id, self.given.shots(id))).collect();
            self.given.hit(design, slot);
            for (id, shots) in shots {
                self.given.set_shots(id, shots);
            }
        } else {
            self.given.repair_slots(slot.into());
        }
    }
}
