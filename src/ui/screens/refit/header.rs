//! The bar above the lab: the design's picture and name, Undo, and the ways to begin and to keep a design.

use std::sync::Arc;

use eframe::egui::{Button, DragValue, Label, RichText, TextEdit, Ui};
use lucide_icons::Icon;

use super::bench::Bench;
use super::editor::LabDialog;
use super::export::ExportDialog;
use super::starts::StartDialog;
use super::work::Venue;
use crate::campaign::{Campaign, WorkshopCommand};
use crate::ui::memo::remembered;
use crate::ui::pictures::{self, UnitPaint};
use crate::ui::shared::action::Action;
use crate::ui::shared::confirmation::{Confirmation, Question};
use crate::ui::shared::page::Page;
use crate::ui::theme::{self, TITLE_TEXT};
use crate::ui::widgets::{self, bar, icon_button, muted, room, width_of};
use crate::unit::Design;

const PICTURE: f32 = 30.0;
const NAME_WIDTH: f32 = 150.0;
const LONGEST_NAME: usize = 40;
const YEARS: std::ops::RangeInclusive<u16> = 2300..=3200;

#[derive(Default)]
pub struct Asked {
    pub wants_another: bool,
    pub dialog: Option<LabDialog>,
}

pub fn ui(ui: &mut Ui, bench: &mut Bench, venue: Venue, actions: &mut Vec<Action>) -> Asked {
    let mut asked = Asked::default();
    let design = remembered(ui, &bench.revision, || bench.design(venue.library));
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = 8.0;
    ui.spacing_mut().interact_size.y = PICTURE;
    ui.horizontal(|ui| {
        let another = if venue.machine.is_some() {
            "Another machine"
        } else {
            "Another design"
        };
        asked.wants_another = icon_button(ui, Icon::ChevronLeft, another, true).clicked();
        let undo_buttons = bench.undo_buttons();
        let mut year = bench.draft().year();
        let controls = |ui: &mut Ui| {
            match &*design {
                Ok(design) if ui.button("Export…").on_hover_text(super::export::PURPOSE).clicked() => {
                    asked.dialog = Some(LabDialog::Export(Box::new(ExportDialog::new(design))));
                }
                Ok(_) => {}
                Err(why) => drop(
                    ui.add_enabled(false, Button::new("Export…"))
                        .on_disabled_hover_text(why),
                ),
            }
            match venue.campaign() {
                Some(campaign) => save_ui(ui, &design, campaign, actions),
                None => year_ui(ui, &mut year),
            }
            let start = ui.button("Start from…");
            if start
                .on_hover_text("A published variant, a design of your own, or the old version.")
                .clicked()
            {
                asked.dialog = Some(LabDialog::Start(StartDialog::default()));
            }
            undo_buttons.buttons_ui(ui, "No change has been made.", actions);
        };
        bar(ui, |ui| name_ui(ui, bench, venue), controls);
        bench.set_year(year);
    });
    asked
}

fn name_ui(ui: &mut Ui, bench: &mut Bench, venue: Venue) {
    let paint = if venue.machine.is_some() {
        UnitPaint::own(ui)
    } else {
        UnitPaint::primer()
    };
    if !room::is_narrow(ui) {
        ui.add_space(4.0);
        pictures::painted_unit_picture(ui, &bench.old.design, &paint, PICTURE);
        ui.add_space(4.0);
    }
    let heading = |text: String| Label::new(RichText::new(text).heading()).truncate();
    if !bench.is_changed {
        ui.add(heading(bench.draft().base().name()));
        let design = &bench.old.design;
        let note = if bench.differs() {
            format!("from the {}", design.blueprint().model)
        } else {
            format!("{} · {} t", design.class(), design.tons())
        };
        ui.add_space(4.0);
        ui.add(Label::new(muted(note)).truncate());
        return;
    }
    let chassis = bench.old.design.blueprint().chassis.clone();
    let room = (ui.available_width() - NAME_WIDTH).max(0.4 * ui.available_width());
    let width = width_of(ui, &chassis, theme::bold(TITLE_TEXT)).min(room);
    ui.add_sized([width.ceil(), PICTURE], heading(chassis));
    let mut model = bench.model().to_owned();
    let field = TextEdit::singleline(&mut model)
        .hint_text("Model")
        .char_limit(LONGEST_NAME)
        .font(theme::bold(TITLE_TEXT - 3.0))
        .desired_width(ui.available_width().min(1.5 * NAME_WIDTH) - 8.0);
    if ui
        .add(field)
        .accessible_name("Model")
        .on_hover_text("The name of your design.")
        .changed()
    {
        bench.rename(model);
        ui.request_repaint();
    }
}

fn year_ui(ui: &mut Ui, year: &mut u16) {
    let field = DragValue::new(year).range(YEARS).clamp_existing_to_range(false);
    ui.add(field.update_while_editing(false))
        .accessible_name("Year")
        .on_hover_text("The lab has the parts of this year.");
    ui.label(widgets::muted("Year"));
    ui.add_space(4.0);
}

fn save_ui(ui: &mut Ui, design: &Result<Arc<Design>, String>, campaign: &Campaign, actions: &mut Vec<Action>) {
    let button = Button::new(if room::is_narrow(ui) { "Keep" } else { "Save design" });
    let saved = campaign.workshop().designs();
    let refusal = match design {
        Err(why) => why,
        Ok(design) if saved.contains(design) => "It is among your designs.",
        Ok(design) if campaign.library().catalogue().named(&design.name()).is_some() => {
            "It is a published design. Change it first."
        }
        Ok(design) => {
            let page = &mut Page { campaign, actions };
            let command = WorkshopCommand::SaveDesign(design.clone()).into();
            let response = page.checked(ui, button, &command);
            if !response
                .on_hover_text("Keeps it in the campaign, for this machine or another.")
                .clicked()
            {
                return;
            }
            let name = design.name();
            if saved.iter().any(|other| other.name() == name) {
                page.act(Confirmation {
                    question: Question::new(format!("Replace your {name}?"))
                        .with_consequence("Machines that are built to it stay as they are."),
                    verb: "Replace".into(),
                    commands: vec![command],
                });
            } else {
                page.act(command);
                page.act(Action::news(format!("The {name} is among your designs.")));
            }
            return;
        }
    };
    ui.add_enabled(false, button).on_disabled_hover_text(refusal);
}
