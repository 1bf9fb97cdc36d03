//! The worlds that are in view, each with the symbol that suits it.

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Vec2};

use super::camera::StarView;
use super::chart::{Chart, ChartedWorld, Tenure};
use super::inks::Inks;
use super::symbols;

/// A world this far beyond the edge may still have its name in view.
const MARGIN: f32 = 90.0;
/// These are in points for each light year.
const ABANDONED_SCALE: f32 = 1.2;
const SYMBOLS_SCALE: f32 = 0.3;
const LESSER_CAPITALS_SCALE: f32 = 1.5;
/// The capital of a realm with fewer worlds is marked only in a closer view.
const GREAT_REALM: usize = 12;
/// The pointer picks a world within this many points.
const PICKING_REACH: f32 = 12.0;

pub struct ShownWorld<'a> {
    pub world: &'a ChartedWorld,
    pub point: Pos2,
    pub radius: f32,
    pub is_capital: bool,
    pub is_hall: bool,
}

/// They stay in the chart's order, with the most important first.
pub fn in_view(chart: &Chart, view: StarView) -> Vec<ShownWorld<'_>> {
    let places = view.places(MARGIN);
    let dot = (0.55 + 0.62 * view.scale).min(3.2);
    let has_symbols = view.scale >= SYMBOLS_SCALE;
    let is_marked = |worlds| has_symbols && worlds >= GREAT_REALM || view.scale >= LESSER_CAPITALS_SCALE;
    let mut shown = Vec::new();
    for world in chart.worlds.iter().filter(|world| places.contains(world.place)) {
        let is_capital = world.rules_over.is_some_and(is_marked);
        let is_hall = world.has_hiring_hall && has_symbols;
        let radius = match world.tenure {
            _ if is_capital && is_hall => dot + 8.5,
            _ if is_capital => dot + 4.2,
            _ if is_hall => dot + 3.8,
            Tenure::Contested => 1.3 * dot + 0.9,
            Tenure::Abandoned if view.scale < ABANDONED_SCALE => continue,
            _ => dot,
        };
        shown.push(ShownWorld {
            world,
            point: view.to_screen(world.place),
            radius,
            is_capital,
            is_hall,
        });
    }
    shown
}

pub fn nearest<'a, 'b>(shown: &'b [ShownWorld<'a>], pointer: Pos2) -> Option<&'b ShownWorld<'a>> {
    let gap = |shown: &ShownWorld| shown.point.distance(pointer) - shown.radius;
    let near = shown.iter().filter(|shown| gap(shown) < PICKING_REACH);
    near.min_by(|a, b| gap(a).total_cmp(&gap(b)))
}

pub fn draw(painter: &Painter, chart: &Chart, shown: &[ShownWorld], view: StarView, inks: &Inks) {
    let colours: Vec<_> = chart.realms.iter().map(|realm| inks.line(realm)).collect();
    let own_colour = |world: &ChartedWorld| world.realms.first().map_or(inks.faint, |realm| colours[realm.0]);
    // From afar, the dots are only a texture under the realms' names.
    let opacity = (0.12 + 0.42 * view.scale).min(1.0);
    let mut dots = Vec::new();
    for shown in shown.iter().filter(|shown| !shown.has_symbol()) {
        dots.push(match shown.world.tenure {
            Tenure::Abandoned => Shape::circle_stroke(shown.point, 0.7 * shown.radius, (0.8, inks.faint)),
            _ => {
                let colour = own_colour(shown.world).lerp_to_gamma(inks.text, 0.25);
                Shape::circle_filled(shown.point, shown.radius, colour.gamma_multiply(opacity))
            }
        });
    }
    painter.extend(dots);
    for shown in shown.iter().rev() {
        if shown.has_symbol() {
            let owners: Vec<_> = shown.world.realms.iter().map(|realm| colours[realm.0]).collect();
            shown.draw_symbol(painter, owners, own_colour(shown.world), inks);
        }
        if shown.world.has_changed_hands {
            symbols::pennant(painter, shown.point, inks);
        }
    }
}

impl ShownWorld<'_> {
    pub fn area(&self) -> Rect {
        Rect::from_center_size(self.point, Vec2::splat(2.0 * self.radius))
    }

    fn has_symbol(&self) -> bool {
        self.is_capital || self.is_hall || self.world.tenure == Tenure::Contested
    }

    fn draw_symbol(&self, painter: &Painter, mut owners: Vec<Color32>, colour: Color32, inks: &Inks) {
        let mut radius = self.radius;
        if self.is_hall {
            symbols::hiring_hall(painter, self.point, radius, inks);
            radius *= if self.is_capital { 0.58 } else { 0.36 };
        }
        if self.is_capital {
            symbols::star(painter, self.point, radius, colour, inks);
        } else if self.world.tenure == Tenure::Contested {
            // The data does not always say who disputes a world.
            if owners.len() < 2 {
                owners = vec![colour, inks.front_glow];
            }
            symbols::contested(painter, self.point, radius, &owners, inks);
        } else {
            painter.circle_filled(self.point, radius, colour);
        }
    }
}
