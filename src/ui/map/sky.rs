//! The conditions as the map shows them: a tint over the ground, rain, snow or sand, and the beams of searchlights.

use eframe::egui::{Color32, Pos2, Rect, Stroke, Vec2, vec2};

use super::palette::{CHALK, DUSK, DUST, GLARE, LAMP, MIST, NIGHT, RAIN};
use super::pen::Pen;
use super::projection::{Projection, bounds, toward};
use super::token::Token;
use crate::battle::{Environment, Fog, Light, Weather, Wind};
use crate::board::Size;

/// A beam is drawn this many hex radii long, and this many hexsides to either side.
const BEAM_LENGTH: f32 = 7.5;
const BEAM_SPREAD: f32 = 0.36;
/// It fades with distance, by being drawn this many times at shorter and shorter lengths.
const BEAM_LAYERS: u8 = 5;
/// Drops and flakes stand on a grid on the screen, each a little off its place. No map has more than this many.
const MOST_DROPS: f32 = 900.0;

/// Draws over as much of the board as lies in `room`.
pub fn draw(pen: &mut dyn Pen, environment: Environment, size: Size, projection: Projection, room: Rect) {
    let board = bounds(size);
    let area = Rect::from_min_max(projection.to_screen(board.min), projection.to_screen(board.max)).intersect(room);
    if !area.is_positive() {
        return;
    }
    let corners = [
        area.left_top(),
        area.right_top(),
        area.right_bottom(),
        area.left_bottom(),
    ];
    for tint in tints(environment).into_iter().flatten() {
        pen.polygon(&corners, tint, Stroke::NONE);
    }
    draw_precipitation(pen, environment, area);
}

/// The light comes last, so that the night darkens the fog too.
fn tints(environment: Environment) -> [Option<Color32>; 3] {
    let sand = (environment.weather == Weather::BlowingSand).then(|| DUST.gamma_multiply(0.25));
    let fog = match environment.fog {
        Fog::None => None,
        Fog::Light => Some(MIST.gamma_multiply(0.2)),
        Fog::Heavy => Some(MIST.gamma_multiply(0.38)),
    };
    let light = match environment.light {
        Light::Day => None,
        Light::Dusk => Some(DUSK.gamma_multiply(0.26)),
        Light::FullMoon => Some(NIGHT.gamma_multiply(0.36)),
        Light::Moonless => Some(NIGHT.gamma_multiply(0.48)),
        Light::PitchBlack => Some(NIGHT.gamma_multiply(0.6)),
        Light::Glare => Some(GLARE.gamma_multiply(0.18)),
        Light::SolarFlare => Some(GLARE.gamma_multiply(0.3)),
    };
    [sand, fog, light]
}

fn draw_precipitation(pen: &mut dyn Pen, environment: Environment, area: Rect) {
    let spacing: f32 = match environment.weather {
        Weather::Clear => return,
        Weather::LightRain | Weather::LightSnow => 52.0,
        Weather::ModerateRain | Weather::ModerateSnow | Weather::SnowFlurries | Weather::Sleet => 38.0,
        Weather::HeavyRain | Weather::GustingRain | Weather::HeavySnow | Weather::BlowingSand => 29.0,
        Weather::Downpour => 22.0,
    };
    let spacing = spacing.max((area.area() / MOST_DROPS).sqrt());
    let slant = if environment.wind >= Wind::ModerateGale {
        7.0
    } else {
        2.5
    };
    let cells = (area.size() / spacing).ceil();
    for row in 0..cells.y as u16 {
        for column in 0..cells.x as u16 {
            let at = area.min + (vec2(column.into(), row.into()) + scatter(column, row)) * spacing;
            if !area.shrink(8.0).contains(at) {
                continue;
            }
            let mut streak = |half: Vec2, colour: Color32| {
                pen.path(&[at - half, at + half], Stroke::new(1.0, colour.gamma_multiply(0.55)));
            };
            match environment.weather {
                Weather::LightSnow | Weather::ModerateSnow | Weather::SnowFlurries | Weather::HeavySnow => {
                    pen.disc(at, 1.4, CHALK.gamma_multiply(0.75), Stroke::NONE);
                }
                Weather::BlowingSand => streak(vec2(7.0, 1.0), DUST),
                Weather::Sleet => streak(vec2(slant / 3.0, 2.5), CHALK),
                _ => streak(vec2(slant / 2.0, 5.0), RAIN),
            }
        }
    }
}

/// Returns a place within a cell of the grid, which looks random and is the same in every frame.
fn scatter(column: u16, row: u16) -> Vec2 {
    let mixed = (u32::from(column) << 16 | u32::from(row)).wrapping_mul(0x9e37_79b9);
    let [.., x, y] = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b).to_le_bytes();
    vec2(x.into(), y.into()) / 256.0
}

/// Draws the beam of a token that stands at `from`, if its searchlight is on.
pub fn beam(pen: &mut dyn Pen, token: &Token, from: Pos2, hex_radius: f32) {
    if !token
        .state
        .is_some_and(|unit| unit.is_searchlight_on && unit.is_in_action())
    {
        return;
    }
    let glow = LAMP.gamma_multiply(0.07 * token.opacity);
    for layer in 1..=BEAM_LAYERS {
        let length = hex_radius * BEAM_LENGTH * f32::from(layer) / f32::from(BEAM_LAYERS);
        let rim = |share: f32| from + toward(token.heading + share * BEAM_SPREAD) * length;
        pen.polygon(&[from, rim(-1.0), rim(-0.35), rim(0.35), rim(1.0)], glow, Stroke::NONE);
    }
}
