//! Space, the realms and the fronts, as meshes that are kept for as long as the view stays still.

use std::collections::BTreeSet;
use std::f32::consts::TAU;
use std::sync::Arc;

use eframe::egui::epaint::Vertex;
use eframe::egui::{Color32, Mesh, Painter, Pos2, Shape, Vec2};

use super::camera::StarView;
use super::chart::Chart;
use super::charting::ReadyChart;
use super::inks::Inks;
use super::lines::{self, LinePen};
use super::territory::{RealmId, RealmShape};
use super::wars::{self, ChartedWar};

/// From this many points for each light year, the coarse borders would show their corners.
const FINE_SCALE: f32 = 2.0;
/// A realm that is not in the spotlight keeps this share of its colour.
pub const DIMMED: f32 = 0.3;
const RING_SPACINGS: [f32; 4] = [50.0, 100.0, 250.0, 500.0];
const LEAST_RING_GAP: f32 = 110.0;
const RING_POINTS: u16 = 360;
const SPOKES: u16 = 12;

/// What the pointer is on in the lists beside the map. The other realms are dimmed.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Spotlight {
    #[default]
    None,
    Realm(RealmId),
    /// It holds a place in the chart's list of wars.
    War(usize),
}

#[derive(Default)]
pub struct StarGround(Option<GroundMeshes>);

struct GroundMeshes {
    chart: Arc<Chart>,
    key: GroundKey,
    layers: [Arc<Mesh>; 3],
}

#[derive(PartialEq)]
struct GroundKey {
    view: StarView,
    inks: &'static Inks,
    spotlight: Spotlight,
    pixels_per_point: f32,
}

impl Spotlight {
    /// Returns `None` if no realm is dimmed.
    pub fn realms(self, chart: &Chart) -> Option<BTreeSet<RealmId>> {
        match self {
            Self::None => None,
            Self::Realm(realm) => Some([realm].into()),
            Self::War(index) => Some(chart.wars.get(index)?.realms.clone()),
        }
    }

    fn wars(self, chart: &Chart) -> Vec<&ChartedWar> {
        match self {
            Self::War(index) => chart.wars.get(index).into_iter().collect(),
            _ => chart.wars.iter().collect(),
        }
    }
}

impl StarGround {
    pub fn draw(
        &mut self,
        painter: &Painter,
        ready: &ReadyChart,
        view: StarView,
        inks: &'static Inks,
        spotlight: Spotlight,
    ) {
        let key = GroundKey {
            view,
            inks,
            spotlight,
            pixels_per_point: painter.pixels_per_point(),
        };
        let meshes = match self.0.take() {
            Some(kept) if kept.key == key && Arc::ptr_eq(&kept.chart, &ready.chart) => kept,
            _ => GroundMeshes::build(ready, key),
        };
        painter.extend(meshes.layers.clone().map(Shape::Mesh));
        self.0 = Some(meshes);
    }
}

impl GroundMeshes {
    fn build(ready: &ReadyChart, key: GroundKey) -> Self {
        let GroundKey { view, inks, .. } = key;
        let chart = &ready.chart;
        let shapes = if view.scale < FINE_SCALE {
            &chart.territory.coarse
        } else {
            &chart.territory.fine
        };
        let mut space = LinePen::new(view.room, key.pixels_per_point);
        sky(&mut space.mesh, view, inks);
        grid(&mut space, view, inks);

        let lit = key.spotlight.realms(chart);
        let mut washes = Mesh::with_texture(ready.glow.id());
        let mut borders = LinePen::new(view.room, key.pixels_per_point);
        for shape in shapes {
            let realm = chart.realm(shape.realm);
            let is_dimmed = lit.as_ref().is_some_and(|lit| !lit.contains(&shape.realm));
            let strength = if is_dimmed { DIMMED } else { 1.0 };
            wash(
                &mut washes,
                chart,
                shape,
                view,
                inks.wash(realm).gamma_multiply(strength),
            );
            border(
                &mut borders,
                shape,
                view,
                inks.line(realm).gamma_multiply(0.9 * strength),
            );
        }
        for front in wars::fronts(&key.spotlight.wars(chart), shapes) {
            let points: Vec<_> = front.into_iter().map(|place| view.to_screen(place)).collect();
            lines::front(&mut borders, &points, view.scale, inks);
        }
        Self {
            chart: chart.clone(),
            key,
            layers: [space.mesh, washes, borders.mesh].map(Arc::new),
        }
    }
}

/// Fills the view, and shades it towards the corners.
fn sky(mesh: &mut Mesh, view: StarView, inks: &Inks) {
    const RAYS: u32 = 32;
    let centre = view.room.center();
    let first = mesh.vertices.len() as u32;
    mesh.colored_vertex(centre, inks.space);
    for ray in 0..RAYS {
        let reach = Vec2::angled(TAU * ray as f32 / RAYS as f32) * view.room.size();
        mesh.colored_vertex(centre + 0.3 * reach, inks.space);
        mesh.colored_vertex(centre + 0.72 * reach, inks.deep_space);
        let inner = first + 1 + 2 * ray;
        let next = first + 1 + 2 * ((ray + 1) % RAYS);
        mesh.add_triangle(first, inner, next);
        mesh.add_triangle(inner, inner + 1, next + 1);
        mesh.add_triangle(inner, next + 1, next);
    }
}

/// Draws rings at even distances from Terra, and spokes between them.
fn grid(pen: &mut LinePen, view: StarView, inks: &Inks) {
    let is_wide_enough = |&spacing: &f32| spacing * view.scale >= LEAST_RING_GAP;
    let spacing = RING_SPACINGS.into_iter().find(is_wide_enough).unwrap_or(1_000.0) * view.scale;
    let terra = view.to_screen(Pos2::ZERO);
    let nearest = view.room.distance_to_pos(terra);
    let farthest = terra.distance(view.room.center()) + view.room.size().length() / 2.0;
    for ring in (nearest / spacing).ceil() as u32..=(farthest / spacing) as u32 {
        let round = |step: u16| Vec2::angled(TAU * f32::from(step) / f32::from(RING_POINTS));
        let points = (0..=RING_POINTS).map(|step| terra + round(step) * spacing * ring as f32);
        pen.line(&Vec::from_iter(points), 0.0, 1.0, inks.grid);
    }
    for spoke in 0..SPOKES {
        let direction = Vec2::angled(TAU * f32::from(spoke) / f32::from(SPOKES));
        let ends = [nearest.max(spacing), farthest].map(|distance| terra + direction * distance);
        pen.line(&ends, 0.0, 1.0, inks.grid.gamma_multiply(0.6));
    }
}

fn wash(mesh: &mut Mesh, chart: &Chart, shape: &RealmShape, view: StarView, color: Color32) {
    let in_view = view.places(0.0);
    for piece in shape.fill.iter().filter(|piece| piece.bounds().intersects(in_view)) {
        let first = mesh.vertices.len() as u32;
        mesh.vertices.extend(piece.0.map(|place| Vertex {
            pos: view.to_screen(place),
            uv: chart.territory.glow.uv(place),
            color,
        }));
        mesh.add_triangle(first, first + 1, first + 2);
        mesh.add_triangle(first, first + 2, first + 3);
    }
}

/// The line lies just inside the realm, so that a border between two shows both their colours.
fn border(pen: &mut LinePen, shape: &RealmShape, view: StarView, colour: Color32) {
    let width = (0.75 + 0.35 * view.scale).min(1.6);
    let in_view = view.places(width);
    for outline in shape
        .outlines
        .iter()
        .filter(|outline| outline.bounds.intersects(in_view))
    {
        let points = (0..=outline.points.len()).map(|index| view.to_screen(outline.point(index).place));
        pen.line(&Vec::from_iter(points), 0.65 * width, width, colour);
    }
}
