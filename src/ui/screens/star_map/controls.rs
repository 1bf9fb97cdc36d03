//! What lies over the map's corners: the date, the buttons, the scale and the legend.

use eframe::egui::{Align2, Color32, FontId, Key, Painter, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use lucide_icons::Icon;

use super::camera::StarView;
use super::chart::Chart;
use super::inks::inks;
use super::{CameraAim, StarMapScreen, legend};
use crate::ui::theme::{self, RADIUS, SMALL_TEXT};
use crate::ui::widgets::{pressed, small_button};

const ZOOM_STEP: f32 = 1.6;
const INSET: f32 = 10.0;
const BUTTON_PITCH: f32 = 27.0;
const BUTTONS: f32 = 6.0;
const YEAR_TEXT: f32 = 26.0;
const ERA_TEXT: f32 = 12.0;
const PLATE_PADDING: Vec2 = vec2(10.0, 6.0);
/// A plate hides this much of the map behind it.
const PLATE_OPACITY: f32 = 0.82;
const SCALE_SIZE: Vec2 = vec2(170.0, 34.0);
/// These are in light years. The longest that fits is shown.
const SCALE_LENGTHS: [u16; 8] = [1_000, 500, 200, 100, 60, 30, 10, 5];

impl StarMapScreen {
    /// No name is set under these.
    pub(super) fn covered_areas(&self, painter: &Painter, chart: &Chart, room: Rect) -> Vec<Rect> {
        let inside = room.shrink(INSET);
        let buttons = vec2(BUTTON_PITCH, BUTTONS * BUTTON_PITCH);
        let mut areas = vec![
            date_plate(painter, chart, inside),
            Align2::RIGHT_TOP.align_size_within_rect(buttons, inside),
            Align2::LEFT_BOTTOM.align_size_within_rect(SCALE_SIZE, inside),
        ];
        if self.shows_legend {
            areas.push(legend::area(inside));
        }
        areas
    }

    pub(super) fn controls_ui(&mut self, ui: &mut Ui, painter: &Painter, chart: &Chart, view: StarView) {
        let inside = view.room.shrink(INSET);
        date(ui, painter, chart, inside);
        scale(ui, painter, view, inside);
        if self.shows_legend {
            legend::ui(ui, legend::area(inside));
        }

        let mut centre = inside.right_top() + vec2(-12.0, 12.0);
        let mut button = |ui: &mut Ui, symbol, name: &str, key: Key, is_down: bool, refusal: Option<&str>| {
            let response = small_button(ui, centre, symbol, name, is_down, refusal);
            centre.y += BUTTON_PITCH;
            let response = response.on_hover_text(format!("{name} ({})", key.symbol_or_name()));
            response.clicked() || pressed(ui, key)
        };
        let goal = self.camera.goal().unwrap_or(view);
        let closest = goal.is_closest().then_some("This is as close as it goes.");
        if button(ui, Icon::Plus, "Zoom in", Key::Plus, false, closest) || pressed(ui, Key::Equals) {
            self.camera.glide_to(ui, goal.zoomed(ZOOM_STEP, view.room.center()));
        }
        let farthest = goal.is_farthest().then_some("This is as far out as it goes.");
        if button(ui, Icon::Minus, "Zoom out", Key::Minus, false, farthest) {
            self.camera
                .glide_to(ui, goal.zoomed(1.0 / ZOOM_STEP, view.room.center()));
        }
        if button(ui, Icon::Maximize, "Fit the Inner Sphere", Key::Num0, false, None) {
            self.aim = Some(CameraAim::Heart);
        }
        if button(ui, Icon::Telescope, "Fit every world", Key::Num9, false, None) {
            self.aim = Some(CameraAim::Whole);
        }
        if button(ui, Icon::LocateFixed, "Go to the force", Key::F, false, None) {
            self.go_to_force();
        }
        if button(ui, Icon::Info, "Legend", Key::L, self.shows_legend, None) {
            self.shows_legend = !self.shows_legend;
            ui.request_repaint();
        }
    }
}

fn era_of(chart: &Chart) -> &str {
    chart.query.map.era(chart.query.date).map_or("", |era| &era.name)
}

fn date_plate(painter: &Painter, chart: &Chart, inside: Rect) -> Rect {
    let era = painter.layout_no_wrap(
        era_of(chart).into(),
        FontId::proportional(ERA_TEXT),
        Color32::PLACEHOLDER,
    );
    let size = vec2(era.size().x.max(2.6 * YEAR_TEXT), 1.2 * (YEAR_TEXT + ERA_TEXT));
    Rect::from_min_size(inside.min, size + 2.0 * PLATE_PADDING)
}

fn date(ui: &Ui, painter: &Painter, chart: &Chart, inside: Rect) {
    let inks = inks(ui);
    let plate = date_plate(painter, chart, inside);
    painter.rect_filled(plate, RADIUS, inks.deep_space.gamma_multiply(PLATE_OPACITY));
    let year = chart.query.date.year();
    let corner = plate.min + PLATE_PADDING - vec2(0.0, 1.0);
    let figure = painter.text(corner, Align2::LEFT_TOP, year, theme::bold(YEAR_TEXT), inks.text);
    let font = FontId::proportional(ERA_TEXT);
    painter.text(figure.left_bottom(), Align2::LEFT_TOP, era_of(chart), font, inks.faint);
    let label = ui.interact(plate, ui.scope_id().with("date"), Sense::hover());
    label.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("The map of {year}: {}", era_of(chart))));
}

fn scale(ui: &Ui, painter: &Painter, view: StarView, inside: Rect) {
    let inks = inks(ui);
    let fits = |&length: &u16| f32::from(length) * view.scale <= SCALE_SIZE.x - 2.0 * PLATE_PADDING.x;
    let Some(length) = SCALE_LENGTHS.into_iter().find(fits) else {
        return;
    };
    let text = match length {
        30 => "30 light years: one jump".into(),
        1_000 => "1,000 light years".into(),
        _ => format!("{length} light years"),
    };
    let words = painter.layout_no_wrap(text.clone(), FontId::proportional(SMALL_TEXT - 0.5), inks.faint);
    let bar = (f32::from(length) * view.scale).round();
    let size = vec2(bar.max(words.size().x) + 2.0 * PLATE_PADDING.x, SCALE_SIZE.y);
    let plate = Align2::LEFT_BOTTOM.align_size_within_rect(size, inside);
    painter.rect_filled(plate, RADIUS, inks.deep_space.gamma_multiply(PLATE_OPACITY));
    painter.galley(plate.min + vec2(PLATE_PADDING.x, 4.0), words, inks.faint);
    let start = plate.left_bottom().round() + vec2(PLATE_PADDING.x + 0.5, -7.5);
    let end = start + vec2(bar, 0.0);
    let tick = vec2(0.0, -5.0);
    painter.line(vec![start + tick, start, end, end + tick], (1.0, inks.faint));
    let label = ui.interact(plate, ui.scope_id().with("scale"), Sense::hover());
    label.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("Scale: {text}")));
}
