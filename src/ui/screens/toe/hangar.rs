//! The machines that are in no formation, and the pilots who have no seat.

use eframe::egui::{Atom, AtomExt, Button, ScrollArea, Sense, Ui};

use super::ToeScreen;
use super::selection::ToeItem;
use crate::campaign::Campaign;
use crate::ui::memo::remembered;
use crate::ui::shared::page::Page;
use crate::ui::widgets::{caption, matches, muted};

const LEAST_WIDTH: f32 = 230.0;

struct HangarEntry {
    item: ToeItem,
    name: String,
    note: String,
}

fn hangar_entries(campaign: &Campaign, search: &str) -> Vec<HangarEntry> {
    let roster = campaign.roster();
    let machines = campaign.toe().hangar(roster).into_iter().filter_map(|id| {
        let machine = roster.machine(id)?;
        let state = roster
            .readiness(machine)
            .err()
            .map(|state| format!(", {}", state.to_string().to_lowercase()));
        let note = format!("{} t{}", machine.design.tons(), state.unwrap_or_default());
        Some(HangarEntry {
            item: ToeItem::Machine(id),
            name: machine.design.name(),
            note,
        })
    });
    let people = roster.unseated().map(|(id, person)| HangarEntry {
        item: ToeItem::Person(id),
        name: person.name.clone(),
        note: format!("{} {}", person.trade, person.skills),
    });
    machines
        .chain(people)
        .filter(|loose| matches(&loose.name, search))
        .collect()
}

impl ToeScreen {
    pub(super) fn hangar_ui(&mut self, ui: &mut Ui, page: &mut Page) {
        let loose = remembered(ui, &self.search, || hangar_entries(page.campaign, &self.search));
        caption(ui, "Hangar and spare pilots");
        if loose.is_empty() {
            ui.label(muted(
                "Drag a unit or a pilot here to take it out of its formation or its seat.",
            ));
            return;
        }
        let order: Vec<_> = loose.iter().map(|loose| loose.item).collect();
        let across = ((ui.available_width() / LEAST_WIDTH) as usize).max(1);
        let area = ScrollArea::vertical()
            .id_salt("hangar")
            .auto_shrink(false)
            .min_scrolled_height(0.0);
        area.show_rows(
            ui,
            ui.spacing().interact_size.y,
            loose.len().div_ceil(across),
            |ui, visible| {
                for row in loose.chunks(across).skip(visible.start).take(visible.len()) {
                    ui.columns(across, |columns| {
                        for (ui, HangarEntry { item, name, note }) in columns.iter_mut().zip(row) {
                            let button = Button::new((name, muted(note).atom_shrink(true), Atom::grow())).truncate();
                            let button = button
                                .selected(self.selection.items.contains(item))
                                .sense(Sense::click_and_drag());
                            let response = ui.push_id(item, |ui| ui.add(button)).inner;
                            self.handle(ui, page, &response, *item, &order);
                        }
                    });
                }
            },
        );
    }
}
