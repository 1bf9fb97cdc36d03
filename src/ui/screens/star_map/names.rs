//! Sets names on the map, the most important first, and leaves out any that would lie on something else.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use eframe::egui::text::{LayoutJob, TextFormat};
use eframe::egui::{Align, Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Shape, StrokeKind, Vec2, vec2};

use super::camera::StarView;
use super::chart::{Chart, ChartedWorld, Tenure};
use super::ground::DIMMED;
use super::inks::Inks;
use super::territory::{LETTER_SPACING, LINE_HEIGHT, Lettering, RealmId};
use super::worlds::ShownWorld;
use crate::ui::theme;

/// The view is divided into bands of this height, so that a name is tried against only what is near it.
const BAND_HEIGHT: f32 = 24.0;
const SMALLEST_REALM_TYPE: f32 = 9.0;
const LARGEST_REALM_TYPE: f32 = 30.0;
/// A realm's name may be this many times too large for it, if it could not be read otherwise.
const MOST_OVERFLOW: f32 = 1.9;
/// A name that finds no room is tried at each of these shares of its size.
const SHRINKINGS: [f32; 3] = [1.0, 0.8, 0.62];
/// These are in points for each light year. Between the first two, the realms' names give way to the worlds'.
const WORLD_NAMES_SCALE: f32 = 2.1;
const NO_REALM_NAMES_SCALE: f32 = 3.2;
const HALL_NAMES_SCALE: f32 = 1.0;
const ABANDONED_NAMES_SCALE: f32 = 4.5;
const TAG_PADDING: Vec2 = vec2(7.0, 3.0);

/// These are the ways in which a realm's name may be moved, in points, with the shortest first.
static STEPS_ASIDE: LazyLock<Vec<Vec2>> = LazyLock::new(|| {
    let mut steps = Vec::new();
    for down in -9..=9_i8 {
        for across in -3..=3_i8 {
            steps.push(vec2(10.0 * f32::from(across), 6.0 * f32::from(down)));
        }
    }
    steps.sort_by(|a, b| a.length().total_cmp(&b.length()));
    steps
});

/// What has been drawn, and may not be written over.
pub struct Typesetter<'a> {
    painter: &'a Painter,
    view: StarView,
    inks: &'a Inks,
    bands: Vec<Vec<Rect>>,
}

impl<'a> Typesetter<'a> {
    pub fn new(painter: &'a Painter, view: StarView, inks: &'a Inks) -> Self {
        Self {
            painter,
            view,
            inks,
            bands: vec![Vec::new(); (view.room.height() / BAND_HEIGHT) as usize + 1],
        }
    }

    pub fn reserve(&mut self, area: Rect) {
        for band in self.bands_of(area) {
            self.bands[band].push(area);
        }
    }

    /// Keeps names and tags off a route.
    pub fn reserve_line(&mut self, points: &[Pos2]) {
        const STEP: f32 = 7.0;
        for &[from, to] in points.array_windows() {
            if !Rect::from_two_pos(from, to).intersects(self.view.room) {
                continue;
            }
            let steps = (from.distance(to) / STEP).ceil();
            for step in 1..steps as u16 {
                self.reserve(Rect::from_pos(from.lerp(to, f32::from(step) / steps)));
            }
        }
    }

    fn is_free(&self, area: Rect) -> bool {
        let mut near = self.bands[self.bands_of(area)].iter().flatten();
        !near.any(|taken| taken.intersects(area))
    }

    fn bands_of(&self, area: Rect) -> Range<usize> {
        let band = |y: f32| (((y - self.view.room.top()) / BAND_HEIGHT) as usize).min(self.bands.len() - 1);
        band(area.top())..band(area.bottom()) + 1
    }

    /// Takes the first free room of this size beside `area` that is wholly in view.
    fn take_room_beside(&mut self, area: Rect, size: Vec2) -> Option<Rect> {
        let around = area.expand2(vec2(3.0, 1.0));
        let choices = [
            Align2::LEFT_CENTER.anchor_size(around.right_center(), size),
            Align2::RIGHT_CENTER.anchor_size(around.left_center(), size),
            Align2::CENTER_TOP.anchor_size(around.center_bottom(), size),
            Align2::CENTER_BOTTOM.anchor_size(around.center_top(), size),
            Align2::LEFT_TOP.anchor_size(around.right_center(), size),
            Align2::RIGHT_BOTTOM.anchor_size(around.left_center(), size),
            Align2::LEFT_BOTTOM.anchor_size(around.right_center(), size),
            Align2::RIGHT_TOP.anchor_size(around.left_center(), size),
        ];
        let fits = |&room: &Rect| self.view.room.contains_rect(room) && self.is_free(room);
        let room = choices.into_iter().find(fits)?;
        self.reserve(room.expand2(vec2(2.0, 0.0)));
        Some(room)
    }

    /// Writes a few words on a plate beside `area`, if there is room.
    pub fn tag(&mut self, area: Rect, text: &str, is_selected: bool) {
        let inks = self.inks;
        let galley = self.painter.layout_no_wrap(text.into(), theme::bold(11.0), inks.text);
        let Some(plate) = self.take_room_beside(area, galley.size() + 2.0 * TAG_PADDING) else {
            return;
        };
        let rim = if is_selected { inks.own } else { inks.faint };
        let fill = inks.space.gamma_multiply(0.92);
        self.painter.rect_filled(plate, 5.0, fill);
        self.painter.rect_stroke(plate, 5.0, (1.0, rim), StrokeKind::Inside);
        self.painter.galley(plate.min + TAG_PADDING, galley, inks.text);
    }

    /// Writes a world's name beside `area`, if there is room. Returns where.
    pub fn world(&mut self, world: &ChartedWorld, area: Rect, is_stressed: bool) -> Option<Rect> {
        let inks = self.inks;
        let (font, colour) = match world.tenure {
            _ if is_stressed => (theme::bold(11.0), inks.text),
            Tenure::Abandoned => (FontId::proportional(10.5), inks.faint),
            _ => (FontId::proportional(11.0), inks.text.gamma_multiply(0.82)),
        };
        let galley = self.painter.layout_no_wrap(world.short_name().into(), font, colour);
        let room = self.take_room_beside(area, galley.size())?;
        let rim = inks.space.gamma_multiply(if is_stressed { 0.6 } else { 0.3 });
        self.painter.extend(halo(room.min, &galley, rim));
        self.painter.galley(room.min, galley, colour);
        Some(room)
    }

    /// Returns the shapes of the realms' names, which belong under the worlds. Those that are not `lit` are dimmed.
    pub fn realms(&mut self, chart: &Chart, lit: Option<&BTreeSet<RealmId>>) -> Vec<Shape> {
        let scale = self.view.scale;
        let opacity = ((NO_REALM_NAMES_SCALE - scale) / (NO_REALM_NAMES_SCALE - WORLD_NAMES_SCALE)).min(1.0);
        let mut shapes = Vec::new();
        for name in &chart.territory.names {
            let is_legible = name.size * scale * MOST_OVERFLOW >= SMALLEST_REALM_TYPE;
            if opacity <= 0.0 || !is_legible || !self.view.places(300.0).contains(name.centre) {
                continue;
            }
            let is_dimmed = lit.is_some_and(|lit| !lit.contains(&name.realm));
            let opacity = if is_dimmed { opacity * DIMMED } else { opacity };
            let colour = self.inks.lettering(chart.realm(name.realm)).gamma_multiply(opacity);
            for share in SHRINKINGS {
                let galley = self.painter.layout_job(realm_text(name, share * scale));
                if let Some(area) = self.take_room_near(name, chart, galley.size()) {
                    let top = area.center_top();
                    shapes.extend(halo(top, &galley, self.inks.space.gamma_multiply(0.28 * opacity)));
                    shapes.push(Shape::galley(top, galley, colour));
                    break;
                }
            }
        }
        shapes
    }

    /// A name that cannot have its best place steps aside, as little as it can and never into another realm.
    fn take_room_near(&mut self, name: &Lettering, chart: &Chart, size: Vec2) -> Option<Rect> {
        let best = self.view.to_screen(name.centre);
        for step in STEPS_ASIDE.iter() {
            let area = Rect::from_center_size(best + *step, size);
            let under = || chart.territory.realm_at(self.view.to_map(area.center()));
            if self.is_free(area) && (*step == Vec2::ZERO || under() == Some(name.realm)) {
                self.reserve(area);
                return Some(area);
            }
        }
        None
    }
}

/// Whether a world is named before the realms are, and in bold.
pub fn is_landmark(shown: &ShownWorld, view: StarView) -> bool {
    shown.is_capital || (shown.is_hall || shown.world.has_changed_hands) && view.scale >= HALL_NAMES_SCALE
}

/// Whether the view is close enough for the name of an ordinary world.
pub fn is_named(shown: &ShownWorld, view: StarView) -> bool {
    match shown.world.tenure {
        Tenure::Abandoned => view.scale >= ABANDONED_NAMES_SCALE,
        _ => view.scale >= WORLD_NAMES_SCALE,
    }
}

/// The size is rounded, so that zooming does not fill the font's atlas.
fn realm_text(name: &Lettering, scale: f32) -> LayoutJob {
    let size = (name.size * scale)
        .floor()
        .clamp(SMALLEST_REALM_TYPE, LARGEST_REALM_TYPE);
    let format = TextFormat {
        font_id: theme::bold(size),
        extra_letter_spacing: size * LETTER_SPACING,
        line_height: Some((size * LINE_HEIGHT).round()),
        color: Color32::PLACEHOLDER,
        ..TextFormat::default()
    };
    let mut job = LayoutJob::single_section(name.text.clone(), format);
    job.halign = Align::Center;
    job
}

/// Returns copies of a text that lie just round it, and part it from the lines behind.
fn halo(place: Pos2, galley: &Arc<Galley>, colour: Color32) -> [Shape; 4] {
    let copy = |way| Shape::galley_with_override_text_color(place + way, galley.clone(), colour);
    [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(copy)
}
