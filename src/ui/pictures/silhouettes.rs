//! Muster's own pictures of units, one for each kind and weight. Their shapes are in `assets/silhouettes.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use eframe::egui::{Color32, Painter, Rect, Shape, Stroke, vec2};
use serde::Deserialize;

use crate::ui::theme::rgb;
use crate::unit::{Design, Frame, Legs, Motive, built_in_table};
use crate::universe::WeightClass;

/// A drawing is this wide and this high.
const SIZE: [f32; 2] = [84.0, 72.0];
const SHADOW: Color32 = rgb(0x14181f);
const STEEL: Color32 = rgb(0x636c7a);
const GLASS: Color32 = rgb(0xffd98a);
/// A picture that is lower than this has no lines round its parts, since they would be all that showed.
const LEAST_OUTLINED: f32 = 40.0;

pub(super) static DRAWINGS: LazyLock<BTreeMap<Silhouette, Drawing>> =
    LazyLock::new(|| built_in_table(include_str!("../../../assets/silhouettes.ron")));

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::VariantArray)]
pub(super) enum Silhouette {
    LightMek,
    MediumMek,
    HeavyMek,
    AssaultMek,
    QuadMek,
    Tank,
    HeavyTank,
    Wheeled,
    Hover,
    Vtol,
    Boat,
    Fighter,
    Trooper,
    Platoon,
    Ship,
    Unknown,
}

#[derive(Deserialize)]
pub(super) struct Drawing {
    /// Each part that lies wholly to the right of the middle is drawn on the left too.
    mirrored: bool,
    /// The hindmost comes first.
    pub parts: Vec<(Finish, Vec<(i8, i8)>)>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Finish {
    Lit,
    Paint,
    Shaded,
    Steel,
    Glass,
}

pub fn draw(painter: &Painter, rect: Rect, design: &Design, colour: Color32) {
    let (silhouette, share) = Silhouette::of(design);
    let drawing = &DRAWINGS[&silhouette];
    let scale = share * (rect.width() / SIZE[0]).min(rect.height() / SIZE[1]);
    let top = rect.center() - vec2(0.0, scale * SIZE[1] / 2.0);
    let outline = if rect.height() < LEAST_OUTLINED {
        Stroke::NONE
    } else {
        Stroke::new(0.7 * scale, colour.lerp_to_gamma(SHADOW, 0.8))
    };
    let mut shapes = Vec::new();
    for (finish, corners) in &drawing.parts {
        let has_twin = drawing.mirrored && corners.iter().all(|&(x, _)| x >= 0);
        for hand in [1.0, -1.0].into_iter().take(if has_twin { 2 } else { 1 }) {
            let point = |&(x, y): &(i8, i8)| top + vec2(hand * f32::from(x), f32::from(y)) * scale;
            let mut points: Vec<_> = corners.iter().map(point).collect();
            // A shape's edge is smoothed only if its corners go clockwise.
            if hand < 0.0 {
                points.reverse();
            }
            shapes.push(Shape::convex_polygon(points, finish.of(colour), outline));
        }
    }
    painter.extend(shapes);
}

impl Silhouette {
    /// Also returns the share of its full size at which it is drawn.
    pub(super) fn of(design: &Design) -> (Self, f32) {
        use WeightClass::*;
        let weight = WeightClass::of(design);
        let by_weight = match weight {
            Light => 0.76,
            Medium => 0.84,
            Heavy => 0.92,
            Assault => 1.0,
        };
        match &design.blueprint().frame {
            Frame::Mek(mek) => match (mek.legs, weight) {
                (Legs::Quad, _) => (Self::QuadMek, by_weight),
                (_, Light) => (Self::LightMek, 1.0),
                (_, Medium) => (Self::MediumMek, 1.0),
                (_, Heavy) => (Self::HeavyMek, 1.0),
                (_, Assault) => (Self::AssaultMek, 1.0),
            },
            Frame::Vehicle(vehicle) => match (vehicle.motive, weight) {
                (Motive::Tracked, Light | Medium) => (Self::Tank, by_weight + 0.1),
                (Motive::Tracked, Heavy | Assault) => (Self::HeavyTank, by_weight),
                (Motive::Wheeled, _) => (Self::Wheeled, by_weight),
                (Motive::Hover | Motive::Wige, _) => (Self::Hover, by_weight),
                (Motive::Vtol, _) => (Self::Vtol, 1.0),
                (Motive::Naval | Motive::Hydrofoil | Motive::Submarine, _) => (Self::Boat, by_weight),
            },
            Frame::Fighter(_) => (Self::Fighter, by_weight),
            Frame::ProtoMek(_) => (Self::MediumMek, 0.7),
            Frame::BattleArmor(_) => (Self::Trooper, 0.85),
            Frame::Infantry(_) => (Self::Platoon, 1.0),
            Frame::NonCombatant { class, .. } if class.to_lowercase().contains("ship") => (Self::Ship, 1.0),
            Frame::NonCombatant { .. } | Frame::Placeholder => (Self::Unknown, 1.0),
        }
    }
}

impl Finish {
    fn of(self, paint: Color32) -> Color32 {
        match self {
            Self::Lit => paint.lerp_to_gamma(Color32::WHITE, 0.24),
            Self::Paint => paint,
            Self::Shaded => paint.lerp_to_gamma(SHADOW, 0.3),
            Self::Steel => STEEL,
            Self::Glass => GLASS,
        }
    }
}
