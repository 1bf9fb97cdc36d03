//! The step in view, explained: why a move was chosen, or what a shot needed and rolled.

use eframe::egui::{
    Align, Align2, Color32, FontId, Label, Layout, Rect, Response, RichText, Role, ScrollArea, Sense, Ui, UiBuilder,
    WidgetInfo, pos2, vec2,
};

use super::log;
use crate::battle::aim::{Modifier, TargetNumber};
use crate::battle::{Event, Side};
use crate::dice::{HIGHEST_ROLL, Roll, chance, chance_of_exactly};
use crate::report::{
    BattleStory, Named, StepAction, condition_effects, describe_recorded_objective, signed, verb_for_move,
};
use crate::tactics::{ConsideredMove, MoveReasons, ScoreFactor};
use crate::ui::theme::{SMALL_TEXT, bold, palette};
use crate::ui::widgets::{self, BV, capitalised, caption, muted, tinted};

/// The lines of a table spread out to fill their room, between this height and the next.
const LEAST_LINE_HEIGHT: f32 = 16.5;
const MOST_LINE_HEIGHT: f32 = 23.0;
const TEMPTATION_HEIGHT: f32 = 33.0;
const LABEL_WIDTH: f32 = 108.0;
const WIDEST_FIGURE: f32 = 76.0;
const TEXT_SIZE: f32 = 12.5;
const DICE_HEIGHT: f32 = 52.0;
const SCORING: &str = "The commander scores every move that the unit could make, and takes the highest. \
    The dashed paths on the map are those that it passed over.";
const HINT: &str = "Select a move in the log for why it was made, a shot for its roll, or a unit for its record sheet.";

pub fn ui(ui: &mut Ui, story: &BattleStory, index: usize) {
    ui.spacing_mut().item_spacing.y = 3.0;
    let act = story.timeline.steps()[index].act;
    let lines = story.lines_of(index..index + 1);
    let heading_ui = |ui: &mut Ui, title| {
        caption(ui, title);
        if let Some(line) = lines.first() {
            log::headline_ui(ui, line);
        }
    };
    if index == 0 {
        opening_ui(ui, story);
    } else if let Some(reasons) = story.reasons(index) {
        heading_ui(ui, "Why this move");
        why_ui(ui, story, reasons);
    } else if let StepAction::Attack(event_index) = act
        && let Some(event @ (Event::Fired { needed, .. } | Event::Struck { needed, .. })) =
            story.record.events.get(event_index)
        && let Some((_, roll)) = story.record.attack_roll(event)
    {
        let is_shot = matches!(event, Event::Fired { .. });
        heading_ui(ui, if is_shot { "This shot" } else { "This blow" });
        roll_ui(ui, needed, roll);
    } else {
        caption(ui, "This moment");
        widgets::scrolling(ui, "moment", |ui| {
            for line in lines {
                ui.label(log::line_layout(ui, line, false));
            }
            if matches!(act, StepAction::Move(_)) {
                ui.label(muted("No other move was scored against this one."));
            }
        });
    }
}

fn opening_ui(ui: &mut Ui, story: &BattleStory) {
    caption(ui, "The two sides");
    widgets::scrolling(ui, "opening", |ui| {
        for side in Side::BOTH {
            let name = widgets::bold(story.side_name(side));
            let strength = story.timeline.steps()[0].strength[side.index()];
            widgets::fact(ui, name.color(palette(ui).of_side(side)), "", format!("BV {strength}")).on_hover_text(BV);
            ui.label(describe_recorded_objective(&story.record, side));
            ui.add_space(6.0);
        }
        for effect in condition_effects(story.record.setup.environment) {
            ui.label(effect.sentence());
        }
        ui.label(muted(HINT));
    });
}

fn why_ui(ui: &mut Ui, story: &BattleStory, reasons: &MoveReasons) {
    let palette = palette(ui);
    let columns = [
        ("Chosen", palette.good, Some(&reasons.chosen)),
        ("Runner-up", palette.warning, reasons.runner_up.as_ref()),
        ("Too risky", palette.bad, reasons.too_risky.as_ref()),
    ];
    let columns: Vec<_> = columns
        .into_iter()
        .filter_map(|(title, colour, choice)| Some((title, colour, choice?)))
        .collect();
    let line = |ui: &mut Ui, label, figure: &dyn Fn(&str, Color32, &ConsideredMove) -> RichText| {
        line_ui(
            ui,
            label,
            columns
                .iter()
                .map(|&(title, colour, choice)| figure(title, colour, choice)),
        )
    };
    let kind = story.record.setup.entrants[reasons.unit.index()].design.kind();
    let points = |tenths: i32| signed(f64::from(tenths) / 10.0);
    let counts = |&factor: &ScoreFactor| reasons.choices().any(|choice| choice.tenths(factor) != 0);
    let factors = ScoreFactor::ALL.into_iter().filter(counts);
    let temptation = story.describe_rejected_move(reasons);
    let foot = if temptation.is_some() { TEMPTATION_HEIGHT } else { 2.0 };
    let line_height = fit_line_height(ui, factors.clone().count() + 3, foot);
    let head = line(ui, muted(reasons.goal.words()).small(), &|title, colour, _| {
        tinted(title, colour).size(11.0)
    });
    ui.painter()
        .hline(head.rect.x_range(), head.rect.bottom(), (1.0, palette.line));
    head.on_hover_text(SCORING);
    scrolling_above(ui, "factors", line_height + foot, |ui| {
        line(
            ui,
            muted("Move, in hexes").size(TEXT_SIZE),
            &|_, _, choice| match choice.hexes() {
                0 => muted("stays").size(SMALL_TEXT),
                hexes => muted(format!("{} {hexes}", verb_for_move(kind, choice.gait))).size(SMALL_TEXT),
            },
        );
        for factor in factors {
            line(ui, plain(factor.words()), &|_, _, choice| match choice.tenths(factor) {
                0 => muted("–").size(TEXT_SIZE),
                tenths => plain(points(tenths)),
            });
        }
    });
    let total = line(ui, strong("Total"), &|_, colour, choice| {
        strong(points(choice.total_tenths())).color(colour)
    });
    ui.painter()
        .hline(total.rect.x_range(), total.rect.top(), (1.0, palette.line));
    if let Some(temptation) = temptation {
        ui.add_space(2.0);
        ui.label(muted(temptation).small());
    }
}

fn roll_ui(ui: &mut Ui, needed: &TargetNumber, roll: Roll) {
    let line_height = fit_line_height(ui, needed.terms().len() + 2, DICE_HEIGHT);
    scrolling_above(ui, "modifiers", 2.0 * line_height + DICE_HEIGHT, |ui| {
        for (modifier, value) in needed.terms() {
            let line = line_ui(
                ui,
                plain(capitalised(modifier.words())),
                [plain(format!("{value:+}").replace('-', "−"))],
            );
            if let Modifier::Munition(munition) = modifier
                && let Some(effect) = munition.effect()
            {
                line.on_hover_text(effect);
            }
        }
        if roll.needed > needed.total() {
            line_ui(
                ui,
                plain("Not to jam"),
                [plain(format!("{:+}", roll.needed - needed.total()))],
            );
        }
    });
    let palette = palette(ui);
    let odds = 100.0 * chance(roll.needed);
    let sum = line_ui(
        ui,
        strong(format!("Needed, a chance of {odds:.0}%")),
        [strong(roll.needed.to_string())],
    );
    ui.painter()
        .hline(sum.rect.x_range(), sum.rect.top(), (1.0, palette.line));
    let (word, colour) = if roll.passed() {
        ("enough", palette.good)
    } else {
        ("too low", palette.bad)
    };
    line_ui(
        ui,
        strong(format!("Rolled, {word}")).color(colour),
        [strong(roll.rolled.to_string()).color(colour)],
    );
    dice_ui(ui, roll, colour);
}

/// Shows how likely each sum of two dice is, with those that would do and the one that came up.
fn dice_ui(ui: &mut Ui, roll: Roll, colour: Color32) {
    let (room, response) = ui.allocate_exact_size(vec2(ui.available_width(), DICE_HEIGHT), Sense::hover());
    let words = format!(
        "Two dice: {} or more was needed, and {} came up.",
        roll.needed, roll.rolled
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &words));
    response.on_hover_text(words);
    let palette = palette(ui);
    let pitch = room.width() / 11.0;
    let floor = room.bottom() - 14.0;
    for sum in 2..=HIGHEST_ROLL {
        let x = room.left() + pitch * (f32::from(sum) - 1.5);
        let height = 6.0 * chance_of_exactly(sum) * 32.0;
        let (fill, ink) = match sum {
            _ if sum == roll.rolled => (colour, colour),
            _ if sum >= roll.needed => (palette.good.gamma_multiply(0.3), palette.muted),
            _ => (palette.raised, palette.muted),
        };
        let bar = Rect::from_min_max(
            pos2(x - pitch / 2.0 + 1.5, floor - height),
            pos2(x + pitch / 2.0 - 1.5, floor),
        );
        ui.painter().rect_filled(bar, 2.0, fill);
        ui.painter().text(
            pos2(x, floor + 1.0),
            Align2::CENTER_TOP,
            sum,
            FontId::proportional(10.0),
            ink,
        );
    }
}

/// Sets the height of a line so that this many fill the room above what is `height_kept`, and returns it.
fn fit_line_height(ui: &mut Ui, lines: usize, height_kept: f32) -> f32 {
    let height =
        ((ui.available_height() - height_kept - 1.0) / lines as f32).clamp(LEAST_LINE_HEIGHT, MOST_LINE_HEIGHT);
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = height;
    height
}

/// Scrolls if it has to, so that this much height is kept for what follows.
fn scrolling_above(ui: &mut Ui, name: &str, height_kept: f32, contents: impl FnOnce(&mut Ui)) {
    let area = ScrollArea::vertical()
        .id_salt(name)
        .auto_shrink([false, true])
        .min_scrolled_height(0.0);
    let width = ui.available_width();
    area.max_height((ui.available_height() - height_kept).max(LEAST_LINE_HEIGHT))
        .show(ui, |ui| {
            // As wide with a scroll bar as without, so that the columns stay under their titles.
            ui.set_width(width);
            contents(ui);
        });
}

fn plain(text: impl Into<String>) -> RichText {
    RichText::new(text).size(TEXT_SIZE)
}

fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold(TEXT_SIZE))
}

/// Shows a label, and figures in columns at the right.
fn line_ui(
    ui: &mut Ui,
    label: RichText,
    figures: impl IntoIterator<Item = RichText, IntoIter: DoubleEndedIterator + ExactSizeIterator>,
) -> Response {
    let (line, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ui.spacing().interact_size.y), Sense::hover());
    let mut rest = line.with_max_x(line.right() - 8.0);
    let mut cell = |room: Rect, layout, text| {
        ui.new_child(UiBuilder::new().max_rect(room).layout(layout))
            .add(Label::new(text).truncate());
    };
    let figures = figures.into_iter();
    let width = ((rest.width() - LABEL_WIDTH) / figures.len() as f32).min(WIDEST_FIGURE);
    for figure in figures.rev() {
        let (left, right) = rest.split_left_right_at_x(rest.right() - width);
        cell(right, Layout::right_to_left(Align::Center), figure);
        rest = left;
    }
    cell(
        rest.with_max_x(rest.right() + 12.0),
        Layout::left_to_right(Align::Center),
        label,
    );
    response
}
