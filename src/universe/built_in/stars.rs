//! Scatters stars over settled space.

use serde::Deserialize;

use crate::dice::Dice;
use crate::universe::{LONGEST_JUMP, LightYears, MapPoint};

const LEAST_SPACING: LightYears = LightYears(20.0);
/// A star has no room left beside it once this many tries in a row have failed.
const TRIES: usize = 24;
/// A road's stars are at most this far apart along it, and at most `ROAD_WOBBLE` to either side of it.
const ROAD_STEP: f64 = 27.0;
const ROAD_WOBBLE: i16 = 5;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Disc {
    pub at: MapPoint,
    pub radius: LightYears,
}

/// Fills the discs outwards from the stars that are given. Each new star is within a jump of an older one, so none is
/// cut off. The result begins with the given stars.
pub(super) fn scatter(mut stars: Vec<MapPoint>, space: &[Disc], dice: &mut Dice) -> Vec<MapPoint> {
    let mut growing = stars.clone();
    while !growing.is_empty() {
        let index = dice.below(growing.len());
        let parent = growing[index];
        let mut candidates = (0..TRIES).map(|_| within_a_jump(parent, dice));
        let found = candidates.find(|&point| {
            space.iter().any(|disc| disc.at.distance_to(point) <= disc.radius)
                && stars.iter().rev().all(|star| star.distance_to(point) >= LEAST_SPACING)
        });
        if let Some(star) = found {
            stars.push(star);
            growing.push(star);
        } else {
            growing.swap_remove(index);
        }
    }
    stars
}

/// Lays a line of stars from one end to the other, each within a jump of the last. The ends are not among them.
pub(super) fn road(from: MapPoint, to: MapPoint, dice: &mut Dice) -> Vec<MapPoint> {
    let length = from.distance_to(to).0;
    let steps = (length / ROAD_STEP).ceil();
    let across = to.x - from.x;
    let up = to.y - from.y;
    let mut stars = Vec::new();
    for step in 1..steps as u16 {
        let along = f64::from(step) / steps;
        let aside = f64::from(dice.between(-ROAD_WOBBLE, ROAD_WOBBLE)) / length;
        stars.push(MapPoint {
            x: to_a_tenth(from.x + across * along + up * aside),
            y: to_a_tenth(from.y + up * along - across * aside),
        });
    }
    stars
}

fn within_a_jump(origin: MapPoint, dice: &mut Dice) -> MapPoint {
    let tenths = 10 * LONGEST_JUMP.0 as i16;
    loop {
        let point = MapPoint {
            x: to_a_tenth(origin.x + f64::from(dice.between(-tenths, tenths)) / 10.0),
            y: to_a_tenth(origin.y + f64::from(dice.between(-tenths, tenths)) / 10.0),
        };
        if (LEAST_SPACING..LONGEST_JUMP).contains(&origin.distance_to(point)) {
            return point;
        }
    }
}

fn to_a_tenth(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}
