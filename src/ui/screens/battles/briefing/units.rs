//! The units of one of the player's formations, each of which can stay behind.

use eframe::egui::{FontId, TextStyle, Ui};

use crate::campaign::{BattleCommand, Campaign, Command};
use crate::force::Formation;
use crate::report::sheet::SheetUnit;
use crate::roster::Weariness;
use crate::ui::pictures::{self, UNIT_ASPECT};
use crate::ui::shared::page::Page;
use crate::ui::shared::record_sheet;
use crate::ui::theme::{SMALL_TEXT, palette};
use crate::ui::widgets::{capitalised, tinted, width_of};

const PICTURE: f32 = 20.0;
/// A checkbox takes this much room beside its name.
const BOX_WIDTH: f32 = 32.0;

/// Shows a checkbox for each unit of a deployed formation that is able to go.
pub fn checkboxes_ui(ui: &mut Ui, page: &mut Page, formation: &Formation) {
    let campaign = page.campaign;
    let going: Vec<_> = campaign.fighting_units(formation).map(|(id, _)| id).collect();
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().override_text_style = Some(TextStyle::Small);
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().item_spacing.y = 2.0;
        for (id, machine) in campaign.force().members(formation) {
            let goes = going.contains(&id);
            if !goes && !campaign.is_left_behind(id) {
                continue;
            }
            let name = machine.design.name();
            let pilot = campaign.roster().crew_of(machine).map_or("", |crew| &crew.name);
            let value = campaign.roster().value(machine);
            let command = |goes: bool| Command::Battle(BattleCommand::LeaveBehind(id, !goes));
            // A picture must not be left at the end of a line without its name.
            let width = UNIT_ASPECT * PICTURE + BOX_WIDTH + width_of(ui, &name, FontId::proportional(SMALL_TEXT));
            if ui.available_size_before_wrap().x < width {
                ui.end_row();
            }
            ui.spacing_mut().item_spacing.x = 2.0;
            let picture = pictures::unit_picture(ui, &machine.design, PICTURE);
            record_sheet::open_on_click(&picture, page.actions, &name, || {
                SheetUnit::in_campaign(campaign, id, machine)
            });
            ui.spacing_mut().item_spacing.x = 10.0;
            page.checkbox(ui, &name, goes, command)
                .on_hover_text(format!("{pilot}, BV {value}. Untick it, and it stays behind."))
                .accessible_name(format!("Send the {name}"));
        }
    });
}

/// Names the crews that would fight below their skill for want of rest.
pub fn weariness_ui(ui: &mut Ui, campaign: &Campaign, formation: &Formation) {
    for weariness in [Weariness::Exhausted, Weariness::Tired] {
        let names: Vec<_> = campaign
            .fighting_units(formation)
            .filter_map(|(_, machine)| campaign.roster().crew_of(machine))
            .filter(|crew| crew.weariness() == weariness)
            .map(|crew| crew.name.as_str())
            .collect();
        if !names.is_empty() {
            let note = format!("{weariness}, with {}: {}.", weariness.effect(), names.join(", "));
            ui.label(tinted(capitalised(&note), palette(ui).warning).small());
        }
    }
}
