//! The dialog that tells of an event, and takes the player's choice.

use eframe::egui::{Button, Frame, Label, ScrollArea, Ui};

use crate::campaign::{PersonnelCommand, long_date};
use crate::report::consequences;
use crate::ui::pictures;
use crate::ui::shared::action::{Dialog, DialogContext};
use crate::ui::shared::page::Page;
use crate::ui::shared::person::person_link;
use crate::ui::theme::{RADIUS, SMALL_GAP, palette};
use crate::ui::widgets::{bold, muted};

const PORTRAIT_HEIGHT: f32 = 40.0;
const MOST_HEIGHT_OF_CHOICES: f32 = 400.0;

pub struct IncidentDialog;

impl Dialog for IncidentDialog {
    fn ui(&mut self, ui: &mut Ui, context: DialogContext) {
        let Some(page) = &mut Page::in_dialog(context) else {
            return ui.close();
        };
        let campaign = page.campaign;
        let Some((incident, kind)) = campaign.pending_incident() else {
            return ui.close();
        };
        ui.heading(&kind.title);
        if let Some(subject) = campaign.roster().person(incident.subject) {
            ui.horizontal(|ui| {
                pictures::portrait(ui, subject, PORTRAIT_HEIGHT);
                person_link(ui, page, incident.subject, &subject.full_name());
                let rank = campaign.vocabulary().rank(subject.rank);
                ui.label(muted(format!("{rank} · {}", subject.skill_figures())));
            });
        }
        ui.label(incident.fill_in(&kind.text, campaign));
        ui.add_space(SMALL_GAP);
        let area = ScrollArea::vertical().max_height(MOST_HEIGHT_OF_CHOICES);
        area.min_scrolled_height(MOST_HEIGHT_OF_CHOICES).show(ui, |ui| {
            for (index, choice) in kind.choices.iter().enumerate() {
                let well = Frame::NONE.fill(palette(ui).well).corner_radius(RADIUS);
                well.inner_margin(8).show(ui, |ui| {
                    ui.take_available_width();
                    ui.spacing_mut().item_spacing.y = 3.0;
                    let answer = PersonnelCommand::Answer(incident.id, index);
                    page.button(ui, Button::new(bold(&choice.label)), answer.into());
                    for line in consequences(campaign, incident, choice) {
                        ui.add(Label::new(muted(line)).wrap());
                    }
                });
            }
        });
        ui.add_space(SMALL_GAP);
        ui.horizontal(|ui| {
            if ui.button("Decide later").clicked() {
                ui.close();
            }
            let last_day = long_date(incident.last_day);
            ui.label(muted(format!("After {last_day}, the last choice is made for you.")));
        });
    }
}
