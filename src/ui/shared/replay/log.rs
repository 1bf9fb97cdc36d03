//! A battle's log: one round of it beside the map, or the whole of it in the debrief.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Align, FontId, Label, Role, ScrollArea, Sense, TextFormat, Ui, Vec2, WidgetInfo, style, vec2};

use crate::report::{BattleStory, Importance, LogLine};
use crate::ui::theme::{self, RADIUS, palette};
use crate::ui::widgets::table::{Column, Table};
use crate::ui::widgets::{drop_down, muted};

const TEXT: f32 = 13.0;
const PADDING: Vec2 = vec2(6.0, 3.0);

/// Lays out a line with each unit's name in its side's colour. A headline is bold, and leaves out the dice.
pub fn line_layout(ui: &Ui, line: &LogLine, is_headline: bool) -> LayoutJob {
    let palette = palette(ui);
    let mut job = LayoutJob::default();
    let is_bold = is_headline || line.importance == Importance::Decisive;
    let font = if is_bold {
        theme::bold(TEXT)
    } else {
        FontId::proportional(TEXT)
    };
    for (text, side) in line.spans() {
        job.append(
            text,
            0.0,
            TextFormat::simple(font.clone(), side.map_or(palette.text, |side| palette.of_side(side))),
        );
    }
    if !is_headline && !line.dice.is_empty() {
        job.append(
            &format!(" {}", line.dice),
            0.0,
            TextFormat::simple(FontId::proportional(TEXT), palette.muted),
        );
    }
    job
}

/// Shows a line in three rows at most, since a salvo's damage can run long.
pub fn headline_ui(ui: &mut Ui, line: &LogLine) {
    let mut job = line_layout(ui, line, true);
    job.wrap.max_width = ui.available_width();
    job.wrap.max_rows = 3;
    let galley = ui.painter().layout_job(job);
    ui.label(galley);
}

/// Shows the round of `step`, as far as the `furthest_seen`. Returns the step of the line that was clicked.
pub fn round_ui(
    ui: &mut Ui,
    story: &BattleStory,
    step: usize,
    furthest_seen: Option<usize>,
    scrolls_to_it: bool,
) -> Option<usize> {
    let round = story.timeline.round(story.timeline.steps()[step].round.max(1));
    let lines = story.lines_of(round.start..furthest_seen.map_or(round.end, |seen| round.end.min(seen + 1)));
    lines_ui(ui, story, lines, step, scrolls_to_it)
}

/// Shows the round of `step` up to it, after the whole of the round before.
pub fn recent_ui(ui: &mut Ui, story: &BattleStory, step: usize, scrolls_to_it: bool) {
    let round_before = story
        .timeline
        .round(story.timeline.steps()[step].round.saturating_sub(1));
    lines_ui(
        ui,
        story,
        story.lines_of(round_before.start..step + 1),
        step,
        scrolls_to_it,
    );
}

fn lines_ui(ui: &mut Ui, story: &BattleStory, lines: &[LogLine], step: usize, scrolls_to_it: bool) -> Option<usize> {
    let palette = palette(ui);
    let mut clicked = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical()
        .id_salt("round")
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, |ui| {
            let mut current = None;
            for line in lines {
                let mut job = line_layout(ui, line, false);
                let own_step = story.step_of(line);
                job.wrap.max_width = ui.available_width() - 2.0 * PADDING.x;
                let galley = ui.painter().layout_job(job);
                let (id, row) = ui.allocate_space(vec2(ui.available_width(), galley.size().y + 2.0 * PADDING.y));
                if own_step == step && current.is_none() {
                    current = Some(row);
                }
                if !ui.is_rect_visible(row) {
                    continue;
                }
                let response = ui.interact(row, id, Sense::click());
                response.widget_info(|| WidgetInfo::selected(Role::Row, true, own_step == step, &line.text));
                if own_step == step || response.hovered() || response.has_focus() {
                    let strength = if own_step == step { 1.0 } else { 0.45 };
                    ui.painter()
                        .rect_filled(row, RADIUS - 2, palette.raised.gamma_multiply(strength));
                }
                let mut painter = ui.painter().clone();
                painter.multiply_opacity(if own_step > step { 0.6 } else { 1.0 });
                painter.galley(row.min + PADDING, galley, palette.text);
                if response.clicked() {
                    clicked = Some(own_step);
                }
            }
            if scrolls_to_it && let Some(row) = current {
                ui.scroll_to_rect_animation(row, Some(Align::Center), style::ScrollAnimation::none());
            }
        });
    clicked
}

pub fn filter_ui(ui: &mut Ui, least: &mut Importance) {
    let label = |weight| match weight {
        Importance::Routine => "Everything",
        Importance::Notable => "Hits and mishaps",
        Importance::Decisive => "Losses",
    };
    ui.spacing_mut().combo_width = 150.0;
    let weights = [Importance::Routine, Importance::Notable, Importance::Decisive];
    drop_down(ui, "Lines shown", least, weights, |weight| label(weight).into());
}

/// Shows the lines of at least this weight. Returns the step of the one that was clicked.
pub fn whole_ui(ui: &mut Ui, story: &BattleStory, least: Importance) -> Option<usize> {
    const TABLE: Table = Table(&[Column::text("", 72.0), Column::wide("")]);
    let shown: Vec<_> = story.lines.iter().filter(|line| line.importance >= least).collect();
    let mut clicked = None;
    ui.label(
        muted("Select a move to see why it was made, or a shot to see its roll. Hex 0412 is column 4, row 12.").small(),
    );
    Table::body(ui, "log", shown.len(), |ui, place| {
        let line = shown[place];
        let begins_round = place == 0 || shown[place - 1].round != line.round;
        let row = TABLE.selectable_row(ui, &line.text, false, |cells| {
            if begins_round {
                cells.text(muted(format!("Round {}", line.round)).small());
            } else {
                cells.skip();
            }
            cells.with(|ui| {
                ui.add(Label::new(line_layout(ui, line, false)).truncate());
            });
        });
        if row.clicked() {
            clicked = Some(story.step_of(line));
        }
    });
    clicked
}
