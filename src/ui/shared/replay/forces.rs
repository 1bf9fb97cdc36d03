//! The two forces at one moment, the record sheet of one of their units, and what became of each.

use eframe::egui::{
    Align, Button, Label, Layout, Rect, RichText, Role, ScrollArea, Sense, TextWrapMode, Ui, UiBuilder, WidgetInfo,
    vec2,
};
use lucide_icons::Icon;

use crate::battle::{Presence, Side, UnitId};
use crate::report::sheet::SheetUnit;
use crate::report::{BattleStory, UnitState, count, describe_orders, state_of};
use crate::ui::map::Token;
use crate::ui::pictures::{self, ROW_PICTURE, UnitPaint};
use crate::ui::shared::action::Action;
use crate::ui::shared::record_sheet;
use crate::ui::theme::{RADIUS, palette};
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{self, SKILL, bold, capitalised, health_bar, icon_button, muted, tinted};

const UNIT_HEIGHT: f32 = 23.0;
const TITLE_HEIGHT: f32 = 19.0;
/// Larger forces scroll.
const MOST_ROWS: f32 = 5.5;

pub enum SheetRequest {
    Close,
    InFull,
    GoToStep(usize),
}

fn rows(story: &BattleStory) -> usize {
    Side::BOTH
        .map(|side| story.force(side, 0).count())
        .into_iter()
        .max()
        .unwrap_or(0)
}

pub fn height(story: &BattleStory) -> f32 {
    TITLE_HEIGHT + UNIT_HEIGHT * (rows(story) as f32).min(MOST_ROWS)
}

/// Lists the two forces side by side. Returns the unit that was clicked.
pub fn ui(ui: &mut Ui, story: &BattleStory, step: usize, selected: Option<UnitId>) -> Option<UnitId> {
    ui.spacing_mut().item_spacing = vec2(6.0, 0.0);
    ui.columns_const::<2, _>(|columns| {
        for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                widgets::caption(ui, story.side_name(side))
            });
        }
    });
    ui.add_space(4.0);
    let mut clicked = None;
    let area = ScrollArea::vertical()
        .id_salt("forces")
        .auto_shrink(false)
        .min_scrolled_height(0.0);
    area.show_rows(ui, UNIT_HEIGHT, rows(story), |ui, visible| {
        ui.columns_const::<2, _>(|columns| {
            for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
                for unit in story.force(side, step).skip(visible.start).take(visible.len()) {
                    if unit_ui(ui, story, unit, selected == Some(unit.id)) {
                        clicked = Some(unit.id);
                    }
                }
            }
        });
    });
    clicked
}

fn unit_ui(ui: &mut Ui, story: &BattleStory, unit: &UnitState, is_selected: bool) -> bool {
    let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), UNIT_HEIGHT), Sense::click());
    let token = Token::of(story, unit);
    let palette = palette(ui);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, token.words()));
    if is_selected || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(
            row,
            RADIUS - 2,
            palette.raised.gamma_multiply(if is_selected { 1.0 } else { 0.45 }),
        );
    }
    let opacity = if unit.is_in_action() || unit.is_wreck() {
        1.0
    } else {
        0.4
    };
    let symbol = Token {
        is_wreck: token.is_wreck,
        opacity,
        heading: 1.5,
        ..Token::plain(token.shape, unit.side, token.tag)
    };
    symbol.draw(&mut ui.painter().clone(), row.left_center() + vec2(11.0, 0.0), 8.5);
    let bar = Rect::from_center_size(row.right_center() - vec2(19.0, 0.0), vec2(30.0, 5.0));
    let colour = if unit.is_in_action() {
        palette.health(unit.health)
    } else {
        palette.muted
    };
    ui.painter().rect_filled(bar, 2.5, palette.hovered);
    if !unit.is_wreck() {
        ui.painter()
            .rect_filled(bar.with_max_x(bar.left() + bar.width() * unit.health), 2.5, colour);
    }
    let name = RichText::new(token.name).size(12.5);
    let name = if unit.is_in_action() {
        name.color(palette.of_side(unit.side))
    } else if unit.is_wreck() {
        name.weak().strikethrough()
    } else {
        name.weak()
    };
    let room = row.with_min_x(row.left() + 28.0).with_max_x(bar.left() - 3.0);
    let mut cell = ui.new_child(
        UiBuilder::new()
            .max_rect(room)
            .layout(Layout::left_to_right(Align::Center)),
    );
    cell.add(Label::new(name).truncate().show_tooltip_when_elided(false));
    response.on_hover_text(token.words()).clicked()
}

pub fn sheet_ui(ui: &mut Ui, story: &BattleStory, step: usize, id: UnitId) -> Option<SheetRequest> {
    let unit = story.timeline.unit(id, step);
    let entrant = &story.record.setup.entrants[id.index()];
    let mut request = None;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            if icon_button(ui, Icon::X, "Close the record sheet", true).clicked() {
                request = Some(SheetRequest::Close);
            }
            let last = story.last_move(id, step);
            let why = ui.add_enabled(last.is_some(), Button::new("Last move"));
            if why
                .on_hover_text("See why it made it.")
                .on_disabled_hover_text("It has not moved yet.")
                .clicked()
            {
                request = last.map(SheetRequest::GoToStep);
            }
            let name = bold(entrant.design.name()).color(palette(ui).of_side(unit.side));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let paint = UnitPaint::of_side(ui, unit.side);
                pictures::painted_unit_picture(ui, &entrant.design, &paint, ROW_PICTURE + 4.0);
                ui.add(Label::new(name).truncate())
            });
        });
    });
    widgets::scrolling(ui, "sheet", |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let crew = if entrant.pilot.is_empty() {
            "Crew"
        } else {
            &entrant.pilot
        };
        ui.label(format!("{crew} {} · {}", entrant.skills, count(unit.wounds, "wound")))
            .on_hover_text(SKILL);
        for ability in entrant.crew().abilities.iter() {
            ui.label(muted(format!("{}: {}", ability.name(), ability.description())).small());
        }
        if let Some(orders) = describe_orders(entrant, &story.names) {
            ui.label(muted(orders).small());
        }
        ui.label(format!("{} · heat {}", capitalised(&state_of(unit)), unit.heat));
        if let Some(note) = ride_of(story, step, unit) {
            ui.label(muted(note).small());
        }
        ui.label(muted(format!(
            "{} damage dealt, {}",
            unit.damage_dealt,
            count(unit.kills, "kill")
        )));
        if ui
            .button("Full record sheet…")
            .on_hover_text("With its slots and its heat at this moment.")
            .clicked()
        {
            request = Some(SheetRequest::InFull);
        }
        record_sheet::ui(ui, &entrant.design, &unit.condition);
    });
    request
}

/// Names the carrier that a unit is aboard, or the troops that are aboard it.
fn ride_of(story: &BattleStory, step: usize, unit: &UnitState) -> Option<String> {
    let name_of = |id: UnitId| story.names[id.index()].as_str();
    if let Presence::Aboard(carrier) = unit.presence {
        return Some(format!("Carried by: {}.", name_of(carrier)));
    }
    let riders = story
        .force(unit.side, step)
        .filter(|other| other.presence == Presence::Aboard(unit.id));
    let names: Vec<_> = riders.map(|rider| name_of(rider.id)).collect();
    (!names.is_empty()).then(|| format!("Aboard: {}.", names.join(", ")))
}

/// A wreck can have most of its armour, and a green bar would belie its fate.
pub fn condition_ui(ui: &mut Ui, unit: &UnitState) {
    if unit.is_wreck() {
        ui.label(tinted("Knocked out", palette(ui).bad).small());
    } else {
        health_bar(ui, unit.health);
    }
}

pub fn fates_ui(ui: &mut Ui, actions: &mut Vec<Action>, story: &BattleStory, side: Side) {
    let columns = [
        Column::text(story.side_name(side), 160.0),
        Column::text("Condition", 100.0),
        Column::wide("Fate"),
        Column::number("Dealt", 54.0).hint("Points of damage done to the other side."),
        Column::number("Kills", 42.0),
    ];
    let table = Table(&columns);
    let colour = palette(ui).of_side(side);
    table.header(ui);
    Table::rows(ui, |ui| {
        for unit in story.force(side, story.timeline.last_step()) {
            table.row(ui, |cells| {
                cells.with(|ui| {
                    let design = &story.record.setup.entrants[unit.id.index()].design;
                    pictures::painted_unit_picture(ui, design, &UnitPaint::of_side(ui, side), ROW_PICTURE);
                    let name = tinted(&story.names[unit.id.index()], colour);
                    record_sheet::link(ui, actions, name, || SheetUnit::in_story(story, unit));
                });
                cells.with(|ui| condition_ui(ui, unit));
                cells.text(capitalised(&state_of(unit)));
                cells.figure(unit.damage_dealt);
                cells.figure(unit.kills);
            });
        }
    });
}
