//! The dialogs of the Help menu.

use eframe::egui::{Align, Label, Layout, ScrollArea, Ui, vec2};

use crate::ui::screens::{refit, toe};
use crate::ui::shared::action::{Dialog, DialogContext};
use crate::ui::shell::menu_item::{HelpTopic, MenuItem};
use crate::ui::theme::{GAP, SMALL_GAP};
use crate::ui::widgets::{
    BV, C_BILLS, POINTS, SKILL, TOE, banner, bold, caption, closing_button, fact, muted, section,
};

const WIDTH: f32 = 720.0;
const SHORTCUTS_WIDTH: f32 = 1_120.0;
const KEYS_IN_A_COLUMN: usize = 25;
const GLOSSARY_HEIGHT: f32 = 380.0;
const TERM_WIDTH: f32 = 130.0;

const GLOSSARY: [(&str, &str); 19] = [
    ("4/5", SKILL),
    (
        "Armour, structure",
        "Armour takes a hit first. Damage to the structure beneath it can wreck what is mounted there.",
    ),
    ("BV", BV),
    ("C-bills", C_BILLS),
    (
        "Clauses",
        "A contract's terms for command, salvage, support and transport. Each can be negotiated once.",
    ),
    (
        "Crippled",
        "So badly damaged that, under the usual orders, the unit makes for its own edge.",
    ),
    (
        "Formation",
        "Units that are organised and sent to battle together: a Lance of 4, a Star of 5, a Level II of 6.",
    ),
    (
        "Heat",
        "Weapons and movement heat a Mek. Too much slows it, spoils its aim, and in the end shuts it down.",
    ),
    ("Mek", "A walking war machine of 20 to 100 tons, with one pilot."),
    (
        "Mothballs",
        "Storage. A machine there costs a tenth of its upkeep, and takes days to bring back.",
    ),
    (
        "MP",
        "Movement points: what a unit may spend in a round. A hex of open ground costs one.",
    ),
    ("Points", POINTS),
    (
        "Ready",
        "Crewed, armed and able to move. Only ready units count toward a contract.",
    ),
    (
        "Reserve",
        "A formation that no contract needs. It can still join a battle, some rounds late.",
    ),
    (
        "Salvage",
        "The enemy's wrecks on a field that you hold. The contract says what share of them is yours.",
    ),
    (
        "Score",
        "What victories add to a contract, and defeats and shortfalls take away. It succeeds on 0 or more, if its goal is met.",
    ),
    (
        "Sector",
        "One part of a contract's front. There is one for each formation that is required.",
    ),
    ("TO&E", TOE),
    (
        "Write-off",
        "A machine that is beyond repair, and can only be sold for scrap.",
    ),
];

/// These keys belong to one screen, and so are in no menu.
const OTHER_KEYS: [(&str, &str); 8] = [
    ("Confirm a dialog", "Enter"),
    ("Cancel a dialog", "Esc"),
    ("Star map: pan, zoom", "Arrows, +, −"),
    ("Star map: find a world", "/"),
    ("Replay: play or pause", "Space"),
    ("Replay: step", "Left, Right"),
    ("Replay: round", "Page Up, Page Down"),
    ("Replay: speed", "Up, Down"),
];

impl Dialog for HelpTopic {
    fn ui(&mut self, ui: &mut Ui, _: DialogContext) {
        match self {
            Self::Glossary => glossary_ui(ui),
            Self::Shortcuts => shortcuts_ui(ui),
            Self::About => about_ui(ui),
        }
        ui.add_space(GAP - SMALL_GAP);
        closing_button(ui, "Done");
    }
}

fn glossary_ui(ui: &mut Ui) {
    ui.set_width(WIDTH);
    ui.heading(HelpTopic::Glossary.name());
    ScrollArea::vertical()
        .max_height(GLOSSARY_HEIGHT)
        .min_scrolled_height(GLOSSARY_HEIGHT)
        .show(ui, |ui| {
            for (term, meaning) in GLOSSARY {
                ui.horizontal_top(|ui| {
                    ui.allocate_ui_with_layout(vec2(TERM_WIDTH, 0.0), Layout::top_down(Align::Min), |ui| {
                        ui.set_width(TERM_WIDTH);
                        ui.label(bold(term));
                    });
                    ui.add(Label::new(meaning).wrap());
                });
            }
        });
}

fn shortcuts_ui(ui: &mut Ui) {
    ui.set_width(SHORTCUTS_WIDTH);
    ui.heading(HelpTopic::Shortcuts.name());
    let mut all = Vec::new();
    for item in MenuItem::all() {
        let keys = item.keys(ui);
        if !keys.is_empty() {
            all.push((item.name().trim_end_matches('…'), keys));
        }
    }
    all.extend(OTHER_KEYS.map(|(name, keys)| (name, keys.into())));
    ui.spacing_mut().item_spacing = vec2(3.0 * GAP, 2.0);
    let keys_ui = |ui: &mut Ui, keys: &[(&str, &str)]| {
        for &(name, keys) in keys {
            fact(ui, name, "", muted(keys));
        }
    };
    ui.columns_const::<3, _>(|[left, middle, right]| {
        let (first, second) = all.split_at(all.len().min(KEYS_IN_A_COLUMN));
        for (ui, part) in [(left, first), (&mut *middle, second)] {
            for (name, keys) in part {
                fact(ui, *name, "", muted(keys));
            }
        }
        caption(right, "In the TO&E");
        keys_ui(right, &toe::KEYS);
        section(middle, "On the refit screen");
        keys_ui(middle, &refit::KEYS);
    });
}

fn about_ui(ui: &mut Ui) {
    banner(ui);
    ui.label(format!(
        "Version {}. {}.",
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_DESCRIPTION")
    ));
    for paragraph in include_str!("../../../NOTICE").replace('\r', "").split("\n\n") {
        ui.add_space(SMALL_GAP);
        ui.label(muted(paragraph.trim().replace('\n', " ")));
    }
}
