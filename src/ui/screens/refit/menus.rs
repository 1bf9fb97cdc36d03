//! Everything that a drag can do with a part, and the rest of what can be done with it, as menus.

use eframe::egui::{Align, Button, ScrollArea, TextWrapMode, Ui};

use super::edit::{Edit, Target};
use super::parts::Supply;
use super::work::Work;
use crate::ui::memo::remembered;
use crate::ui::widgets::{capitalised, menu_button, muted};
use crate::unit::Location::{CenterTorso, LeftArm, LeftTorso, RightArm, RightTorso};
use crate::unit::{Category, Draft, DraftItem, Item, ItemId};

const LIST_HEIGHT: f32 = 380.0;
/// A weapon of fewer slots than this may not lie in two locations.
const LEAST_SPLIT_SLOTS: u8 = 8;

pub fn fitted_ui(ui: &mut Ui, work: &mut Work, id: ItemId) {
    let draft = work.bench.draft();
    let Some(fitted) = draft.item(id) else { return };
    let category = fitted.category();
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    menu_button(ui, "Move to", |ui| {
        locations_ui(ui, work, |target| Edit::Move(id, target));
        work.button(ui, Button::new("Not placed"), Edit::Move(id, Target::Tray));
    });
    if let Some(item) = fitted.item() {
        if category == Category::Ammunition {
            menu_button(ui, "Load with", |ui| {
                ammunition_ui(ui, work, item, |kind| Edit::Load(id, kind))
            });
        } else if item.role.ammo_family().is_some() {
            menu_button(ui, "Add ammunition", |ui| {
                ammunition_ui(ui, work, item, |kind| Edit::Add(kind, Target::Anywhere))
            });
        }
        let is_on_a_mek = draft.base().blueprint().mek().is_some();
        if item.role.is_weapon() && is_on_a_mek {
            if fitted.size() >= LEAST_SPLIT_SLOTS {
                menu_button(ui, "Split", |ui| splits_ui(ui, work, fitted));
            }
            let label = if fitted.is_rear() {
                "Face the front"
            } else {
                "Face the rear"
            };
            work.button(ui, Button::new(label), Edit::FaceRear(id, !fitted.is_rear()));
        }
        if !matches!(category, Category::System | Category::Structure) {
            work.button(ui, Button::new("Add another"), Edit::Add(item, Target::Anywhere));
        }
    }
    work.button(ui, Button::new("Remove"), Edit::Remove(id));
}

/// Shows the menu of a part in the list.
pub fn part_ui(ui: &mut Ui, work: &mut Work, item: &'static Item) {
    work.button(ui, Button::new("Fit it anywhere"), Edit::Add(item, Target::Anywhere));
    ui.separator();
    locations_ui(ui, work, |target| Edit::Add(item, target));
}

fn locations_ui(ui: &mut Ui, work: &mut Work, edit: impl Fn(Target) -> Edit) {
    let draft = work.bench.draft();
    for location in draft.locations() {
        let name = capitalised(draft.base().blueprint().location_name(location));
        work.button(ui, Button::new(name), edit(Target::Location(location)));
    }
}

/// Lists the kinds that a weapon or a bin can take, and that can be had.
fn ammunition_ui(ui: &mut Ui, work: &mut Work, item: &'static Item, edit: impl Fn(&'static Item) -> Edit) {
    let draft = work.bench.draft();
    let kinds = remembered(ui, &(work.bench.revision.clone(), item), || {
        let mut kinds = Supply::of_each(work.venue, draft, draft.ammunition_for(item));
        kinds.retain(|(choice, supply)| supply.can_be_had() || choice.item == item);
        kinds
    });
    if kinds.is_empty() {
        ui.label(muted("None can be had here."));
    }
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    let area = ScrollArea::vertical().max_height(LIST_HEIGHT).animated(false);
    area.show(ui, |ui| {
        for (choice, supply) in kinds.iter() {
            let shots = choice.shots.unwrap_or_default();
            let note = format!("{shots} shots · {} C-bills {}", choice.price, supply.short());
            let button = Button::selectable(choice.item == item, &choice.item.name).right_text(muted(note).small());
            let response = work.button(ui, button, edit(choice.item));
            if response.gained_focus() {
                response.scroll_to_me(Some(Align::Center));
            }
            let response = response.accessible_name(&choice.item.name);
            if let Some(effect) = choice.item.role.munition_effect() {
                response.on_hover_text(effect);
            }
        }
    });
}

fn splits_ui(ui: &mut Ui, work: &mut Work, weapon: &DraftItem) {
    let bench = work.bench;
    let splits = remembered(ui, &(bench.revision.clone(), weapon.id), || {
        splits(bench.draft(), weapon)
    });
    if splits.is_empty() {
        ui.label(muted("No two neighbouring locations have room for it."));
    }
    for (label, edit) in splits.iter() {
        work.button(ui, Button::new(label).wrap_mode(TextWrapMode::Extend), edit.clone());
    }
}

/// For each two neighbouring locations, gives the splits that put the fewest and the most slots in the outer one.
fn splits(draft: &Draft, weapon: &DraftItem) -> Vec<(String, Edit)> {
    let name = |location| draft.base().blueprint().location_name(location);
    let neighbours = [
        (LeftArm, LeftTorso),
        (LeftTorso, CenterTorso),
        (RightTorso, CenterTorso),
        (RightArm, RightTorso),
    ];
    let mut splits = Vec::new();
    for (outer, inner) in neighbours {
        let split = |slots| Edit::Split(weapon.id, outer, slots, inner);
        let mut possible = (1..weapon.size()).filter(|&slots| split(slots).applied_to(draft).is_ok());
        for slots in [possible.next(), possible.next_back()].into_iter().flatten() {
            let rest = weapon.size() - slots;
            let label = format!("{slots} in the {}, {rest} in the {}", name(outer), name(inner));
            splits.push((label, split(slots)));
        }
    }
    splits
}
