//! The balance of strength from round to round, with its turning points, to scrub along.

use eframe::egui::{CursorIcon, Mesh, Painter, Pos2, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::chances::{self, RoundChance, grid};
use super::playback::Playback;
use crate::battle::Side;
use crate::report::{BattleStory, TimelineStep, swings};
use crate::ui::theme::{RADIUS, palette};
use crate::ui::widgets::{muted, tinted};

/// Until the result is known the plot is this many rounds long, or a multiple, so that its length tells nothing.
const UNSEEN_ROUNDS: u8 = 10;

const MAGNIFICATION: f32 = 2.5;
const ABOUT: &str = "Each side's share of the Battle Value on the field. Click or drag to go there.";

struct BalancePlot<'a> {
    /// Only the steps that the player may see are here.
    steps: &'a [TimelineStep],
    area: Rect,
    rounds: u8,
}

/// Fills the room that is left. Any `chances` take the place of the balance. Returns the step that the player has
/// pointed to.
pub fn ui(ui: &mut Ui, story: &BattleStory, playback: Option<&Playback>, chances: &[RoundChance]) -> Option<usize> {
    let (room, response) =
        ui.allocate_exact_size(ui.available_size().max(Vec2::splat(20.0)), Sense::CLICK | Sense::DRAG);
    let role = if playback.is_some_and(Playback::is_playing) {
        Role::ProgressIndicator
    } else {
        Role::Slider
    };
    let name = if chances.is_empty() {
        "Timeline"
    } else {
        "Timeline of the odds"
    };
    response.widget_info(|| WidgetInfo::labeled(role, true, name));
    let furthest_seen = playback.and_then(Playback::furthest_seen);
    let last = furthest_seen.unwrap_or(story.timeline.last_step());
    let reached = story.timeline.steps()[last].round.max(1);
    let rounds = if furthest_seen.is_some() {
        (reached / UNSEEN_ROUNDS + 1).saturating_mul(UNSEEN_ROUNDS)
    } else {
        reached
    };
    let plot = BalancePlot {
        steps: &story.timeline.steps()[..=last],
        area: room.shrink2(vec2(8.0, 6.0)),
        rounds,
    };

    let painter = ui.painter_at(room);
    painter.rect_filled(room, RADIUS, palette(ui).well);
    grid(ui, &painter, room, plot.area, rounds);
    if chances.is_empty() {
        plot.curve(ui, &painter);
    } else {
        chances::curve(ui, &painter, plot.area, rounds, chances);
    }
    if let Some(playback) = playback {
        painter.vline(
            plot.point(&plot.steps[playback.step()]).x,
            room.y_range(),
            (2.0, palette(ui).accent),
        );
    }
    let under = |pointer: Pos2| {
        let time = (pointer.x - plot.area.left()) / plot.area.width() * f32::from(rounds);
        story.timeline.step_at(time).min(last)
    };
    let mut step_asked_for = response.interact_pointer_pos().map(under);
    if let Some(step) = response.hover_pos().map(under) {
        let step = &plot.steps[step];
        response.on_hover_ui_at_pointer(
            |ui| match chances.iter().find(|(round, _)| *round == step.round.max(1)) {
                Some(&chance) => chances::explain_ui(ui, story.side_name(Side::Blue), chance),
                None => strength_ui(ui, story, step),
            },
        );
    }
    if !chances.is_empty() {
        return step_asked_for;
    }
    // Until the end they are judged by what has been seen alone.
    let so_far = furthest_seen.map(|_| swings(plot.steps));
    for point in so_far.as_ref().unwrap_or(&story.turning_points) {
        let centre = plot.point(&plot.steps[point.step]);
        let id = ui.make_persistent_id(("turning point", point.step));
        let mark = ui.interact(Rect::from_center_size(centre, Vec2::splat(12.0)), id, Sense::click());
        mark.widget_info(|| {
            WidgetInfo::labeled(
                Role::Button,
                true,
                format!("Turning point. {}", story.describe_turning_point(point)),
            )
        });
        let radius = if mark.hovered() || mark.has_focus() { 5.5 } else { 4.0 };
        painter.circle(
            centre,
            radius,
            palette(ui).of_side(point.gainer),
            (1.5, palette(ui).well),
        );
        let mark = mark.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
            ui.label(story.describe_turning_point(point));
        });
        if step_asked_for.is_none() && mark.clicked() {
            step_asked_for = Some(point.step);
        }
    }
    step_asked_for
}

fn strength_ui(ui: &mut Ui, story: &BattleStory, step: &TimelineStep) {
    ui.label(format!("Round {}", step.round.max(1)));
    for side in Side::BOTH {
        let share = 100.0 * step.share(side);
        let strength = step.strength[side.index()];
        ui.label(tinted(
            format!("{}: {share:.0}%, BV {strength}", story.side_name(side)),
            palette(ui).of_side(side),
        ));
    }
    ui.label(muted(ABOUT).small());
}

impl BalancePlot<'_> {
    fn x(&self, time: f32) -> f32 {
        self.area.left() + self.area.width() * time / f32::from(self.rounds)
    }

    /// Up is in blue's favour. Most of a battle is close, so a small lead is magnified.
    fn point(&self, step: &TimelineStep) -> Pos2 {
        let lead = 2.0 * step.share(Side::Blue) - 1.0;
        let height = lead * MAGNIFICATION / (1.0 + (MAGNIFICATION - 1.0) * lead.abs());
        pos2(
            self.x(step.time),
            self.area.center().y - height * self.area.height() / 2.0,
        )
    }

    /// Draws a line, with the ground between it and the middle in the colour of whoever is ahead.
    fn curve(&self, ui: &Ui, painter: &Painter) {
        let mut points: Vec<_> = self.steps.iter().map(|step| self.point(step)).collect();
        points.dedup_by(|next, kept| next.distance(*kept) < 1.5);
        let middle = self.area.center().y;
        let mut shading = Mesh::default();
        for pair in points.windows(2) {
            let level = (pair[0].y + pair[1].y) / 2.0;
            let colour = palette(ui)
                .of_side(if level < middle { Side::Blue } else { Side::Red })
                .gamma_multiply(0.3);
            shading.add_colored_rect(
                Rect::from_two_pos(pos2(pair[0].x, middle), pos2(pair[1].x, level)),
                colour,
            );
        }
        painter.add(shading);
        painter.line(points, Stroke::new(1.5, palette(ui).text));
    }
}
