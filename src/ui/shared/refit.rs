//! The ways to the refit screen from a machine, and from a battle that is coming.

use eframe::egui::{Button, ScrollArea, Ui};

use crate::roster::MachineId;
use crate::ui::memo::remembered;
use crate::ui::shared::action::SessionAction;
use crate::ui::shared::page::Page;
use crate::ui::widgets::{menu_button, muted, sentence};
use crate::unit::{Design, Draft, UnitKind};

const MENU_WIDTH: f32 = 300.0;
const MENU_HEIGHT: f32 = 380.0;

/// Whether it is of a kind that the lab works on.
pub fn is_refittable(design: &Design) -> bool {
    matches!(design.kind(), UnitKind::Mek | UnitKind::Vehicle)
}

impl Page<'_> {
    /// Shows nothing for a kind of unit that is never refitted.
    pub fn refit_button(&mut self, ui: &mut Ui, id: MachineId) {
        let campaign = self.campaign;
        let Some(machine) = campaign
            .roster()
            .machine(id)
            .filter(|machine| is_refittable(&machine.design))
        else {
            return;
        };
        let refusal = remembered(ui, &id, || {
            Draft::of(&machine.design, campaign.year()).err().map(sentence)
        });
        let button = ui
            .add_enabled(refusal.is_none(), Button::new("Refit…"))
            .on_hover_text("Change its weapons, armour or engine, and see what that is worth.")
            .on_disabled_hover_text(refusal.as_deref().unwrap_or_default());
        if button.clicked() {
            self.act(SessionAction::ShowRefit(id));
        }
    }

    /// Shows a menu of the omnis among `machines`, if there are any. `key` tells one such list from another.
    pub fn pods_menu(&mut self, ui: &mut Ui, key: u32, machines: impl FnOnce() -> Vec<MachineId>) {
        let roster = self.campaign.roster();
        let omnis = remembered(ui, &key, || {
            let mut omnis = machines();
            let has_pods = |design: &Design| is_refittable(design) && design.is_omni();
            omnis.retain(|&id| roster.machine(id).is_some_and(|machine| has_pods(&machine.design)));
            omnis
        });
        if omnis.is_empty() {
            return;
        }
        menu_button(ui, "Change pods", |ui| {
            ui.set_width(MENU_WIDTH);
            let area = ScrollArea::vertical().max_height(MENU_HEIGHT).animated(false);
            area.show_rows(ui, ui.spacing().interact_size.y, omnis.len(), |ui, visible| {
                for &id in &omnis[visible] {
                    let Some(machine) = roster.machine(id) else { continue };
                    let name = machine.design.name();
                    let crew = roster.crew_of(machine).map_or("", |crew| &crew.name);
                    let response = ui.add(Button::new((&name, muted(crew))).truncate());
                    if response.gained_focus() {
                        response.scroll_to_me(None);
                    }
                    if response.accessible_name(format!("Pods of the {name}")).clicked() {
                        self.act(SessionAction::ShowRefit(id));
                    }
                }
            });
        });
    }

    /// Shows that menu for the formations that could meet a sighted enemy, with those at the front first.
    pub fn force_pods_menu(&mut self, ui: &mut Ui) {
        let campaign = self.campaign;
        self.pods_menu(ui, 0, || {
            let mut formations: Vec<_> = campaign.toe().combat_formations().collect();
            formations.sort_by_key(|&(id, _)| campaign.post_of(id).is_none());
            formations
                .iter()
                .flat_map(|(_, formation)| formation.members())
                .copied()
                .collect()
        });
    }
}
