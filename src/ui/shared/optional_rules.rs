//! The checkboxes for the optional rules of battle, which campaigns and skirmishes both have.

use eframe::egui::Ui;

use crate::battle::{ConditionKind, OptionalRules};

pub fn optional_rules_ui(ui: &mut Ui, rules: &mut OptionalRules) {
    ui.checkbox(&mut rules.leaping, "Leaping")
        .on_hover_text("A Mek may step off a cliff of three levels or more, at the risk of its legs and a fall.");
    ui.checkbox(&mut rules.sprinting, "Sprinting")
        .on_hover_text("A Mek may move at twice its walk, if it makes no attack.");
    ui.checkbox(&mut rules.double_blind, "Double-blind")
        .on_hover_text("Each side knows only of the enemies that it can see.");
}

/// Shows a checkbox for each kind of condition that a world can bring to a battle.
pub fn condition_switches_ui(ui: &mut Ui, rules: &mut OptionalRules) {
    let mut ignored = Vec::new();
    for kind in ConditionKind::ALL {
        let mut applies = !rules.ignored.has(kind);
        ui.checkbox(&mut applies, kind.name())
            .on_hover_text("If this is off, every battle has it as on a clear day on Terra.");
        if !applies {
            ignored.push(kind);
        }
    }
    rules.ignored = ignored.into_iter().collect();
}
