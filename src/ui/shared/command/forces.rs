//! The two forces of a commanded battle, and who has each of the player's units.

use eframe::egui::{Label, Ui};

use super::{CommandRequest, Situation};
use crate::battle::UnitId;
use crate::report::sheet::SheetUnit;
use crate::report::{UnitState, describe_recorded_objective, state_of};
use crate::resolve::{Control, Directive, LiveBattle};
use crate::ui::pictures::{self, ROW_PICTURE, UnitPaint};
use crate::ui::shared::action::Action;
use crate::ui::shared::record_sheet;
use crate::ui::shared::replay::forces::condition_ui;
use crate::ui::theme::palette;
use crate::ui::widgets::table::{Cells, Column, Table};
use crate::ui::widgets::{self, capitalised, choice, muted, tinted};

const CONDITION_WIDTH: f32 = 92.0;
const LAST_WIDTH: f32 = 140.0;

/// Shows the units as they are at this step of the story.
pub fn ui(
    ui: &mut Ui,
    situation: &Situation,
    step: usize,
    actions: &mut Vec<Action>,
    requests: &mut Vec<CommandRequest>,
) {
    let Situation { live, story, .. } = situation;
    let mut hand_over = |units, control| requests.push(CommandRequest::Direct(Directive::SetControl(units, control)));
    if !live.is_over()
        && let Some(control) = all_units_ui(ui, live)
    {
        hand_over(
            story.force(LiveBattle::SIDE, step).map(|unit| unit.id).collect(),
            control,
        );
    }
    widgets::scrolling(ui, "forces", |ui| {
        ui.label(muted(describe_recorded_objective(&story.record, LiveBattle::SIDE)));
        for (side, last_title) in [(LiveBattle::SIDE, "Commanded by"), (LiveBattle::SIDE.enemy(), "State")] {
            let columns = [
                Column::wide(story.side_name(side)),
                Column::text("Condition", CONDITION_WIDTH),
                Column::text(last_title, LAST_WIDTH),
            ];
            let table = Table(&columns);
            table.header(ui);
            Table::rows(ui, |ui| {
                for unit in story.force(side, step) {
                    let can_be_had = side == LiveBattle::SIDE && unit.presence.fate().is_none() && !live.is_over();
                    table.row(ui, |cells| {
                        unit_cells(cells, situation, unit, actions);
                        if !can_be_had {
                            return cells.text(muted(capitalised(&state_of(unit))));
                        }
                        cells.with(|ui| {
                            if let Some(control) = control_ui(ui, situation, unit.id) {
                                hand_over(vec![unit.id], control);
                            }
                        });
                    });
                }
            });
        }
    });
}

fn unit_cells(cells: &mut Cells, situation: &Situation, unit: &UnitState, actions: &mut Vec<Action>) {
    let story = &situation.story;
    let entrant = &story.record.setup.entrants[unit.id.index()];
    cells.with(|ui| {
        pictures::painted_unit_picture(ui, &entrant.design, &UnitPaint::of_side(ui, unit.side), ROW_PICTURE);
        let name = tinted(situation.name(unit.id), palette(ui).of_side(unit.side));
        record_sheet::link(ui, actions, name, || SheetUnit::in_story(story, unit));
        if !entrant.pilot.is_empty() && ui.available_width() > LAST_WIDTH / 2.0 {
            ui.add(Label::new(muted(&entrant.pilot).small()).truncate());
        }
    });
    cells.with(|ui| condition_ui(ui, unit));
}

fn all_units_ui(ui: &mut Ui, live: &LiveBattle) -> Option<Control> {
    let buttons = [
        ("Take over all", Control::Player),
        ("All, for this phase", live.for_this_phase()),
        ("Hand all back", Control::Commander),
    ];
    let mut picked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        for (label, control) in buttons {
            if ui.button(label).clicked() {
                picked = Some(control);
            }
        }
    });
    picked
}

fn control_ui(ui: &mut Ui, situation: &Situation, unit: UnitId) -> Option<Control> {
    let live = &situation.live;
    let words = |control| match control {
        Control::Commander => "Commander",
        Control::ForAPhase { .. } => "You, this phase",
        Control::Player => "You",
    };
    ui.spacing_mut().combo_width = ui.available_width();
    let options = [Control::Commander, live.for_this_phase(), Control::Player];
    let options = options.map(|control| (control, words(control).to_owned()));
    let name = format!("Who commands {}", situation.name(unit));
    choice(ui, &name, words(live.control_of(unit)), options)
}
