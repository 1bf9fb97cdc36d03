//! Finds where a realm's name fits best across each piece of its territory, and on how many lines.

use eframe::egui::{Pos2, Vec2, vec2};

use super::{Claimant, Holdings, Outline, RealmId};

/// These are shares of the type's size.
pub const LETTER_SPACING: f32 = 0.16;
pub const LINE_HEIGHT: f32 = 1.25;
const LETTER_WIDTH: f32 = 0.68 + LETTER_SPACING;
/// A piece with fewer worlds goes unnamed, unless it is the realm's largest.
const LEAST_WORLDS: usize = 8;
/// The type is never larger than this share of the width that its piece would have as a square.
const LARGEST_SHARE: f32 = 0.068;
/// A small realm's name may fill it, up to this size.
const SMALL_REALM_TYPE: f32 = 15.0;
/// Nor is it larger than this, so that the greatest realm does not shout the others down.
const GREAT_REALM_TYPE: f32 = 30.0;
/// A second name must be this many light years from the first, and at least this share of its size.
const NAMES_APART: f32 = 420.0;
const LEAST_SECOND_SHARE: f32 = 0.7;
const MOST_LINES: usize = 3;
/// A further line must make the type this much larger to be worth having.
const WORTH_OF_A_LINE: f32 = 1.07;
/// A name would sooner be this share of a light year smaller than one light year farther from the middle.
const PULL_TO_MIDDLE: f32 = 0.024;
/// Of a border's points, one in so many is enough to keep a name inside.
const POINT_STRIDE: usize = 3;
const MOST_PLACES_TRIED: usize = 150;

pub struct Lettering {
    pub realm: RealmId,
    /// It is in capitals, with its line breaks.
    pub text: String,
    pub centre: Pos2,
    /// This is the size of type that fits, in light years.
    pub size: f32,
}

pub fn of_realm(realm: RealmId, holdings: &Holdings, outlines: &[Outline]) -> Vec<Lettering> {
    let held = holdings.worlds.iter();
    let held = held.filter(|world| world.claimants.contains(&Claimant::Realm(realm)));
    let places: Vec<Pos2> = held.map(|world| world.place).collect();
    let mut pieces: Vec<_> = outlines.iter().filter(|outline| outline.area() > 0.0).collect();
    pieces.sort_by(|a, b| b.area().total_cmp(&a.area()));

    let mut names = Vec::new();
    for piece in pieces {
        let inside: Vec<_> = places.iter().copied().filter(|&place| piece.surrounds(place)).collect();
        if names.is_empty() || inside.len() >= LEAST_WORLDS {
            names.extend(across(piece, &inside, realm, &holdings.realm_names[realm.0]));
        }
    }
    names
}

/// Tries the name at the piece's worlds, and halfway from each of those to their middle. A vast piece is named twice.
fn across(piece: &Outline, worlds: &[Pos2], realm: RealmId, name: &str) -> Vec<Lettering> {
    let sum = worlds.iter().fold(Vec2::ZERO, |sum, world| sum + world.to_vec2());
    let middle = (sum / worlds.len() as f32).to_pos2();
    let mut places = Vec::new();
    for &world in worlds.iter().step_by(worlds.len() / MOST_PLACES_TRIED + 1) {
        let halfway = world.lerp(middle, 0.5);
        places.push(world);
        if piece.surrounds(halfway) {
            places.push(halfway);
        }
    }
    let largest = (LARGEST_SHARE * piece.area().sqrt()).clamp(SMALL_REALM_TYPE, GREAT_REALM_TYPE);
    let mut fits = Vec::new();
    let mut handicap = 1.0;
    for count in 1..=MOST_LINES {
        let lines = broken(&name.to_uppercase(), count);
        let longest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(1);
        let block = vec2(LETTER_WIDTH * longest as f32, LINE_HEIGHT * lines.len() as f32);
        for &centre in &places {
            let size = size_that_fits(piece, centre, block).min(largest);
            let lettering = Lettering {
                realm,
                text: lines.join("\n"),
                centre,
                size,
            };
            fits.push((size / handicap - PULL_TO_MIDDLE * centre.distance(middle), lettering));
        }
        handicap *= WORTH_OF_A_LINE;
    }
    fits.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let mut fits = fits.into_iter().map(|(_, lettering)| lettering);
    let Some(best) = fits.next() else {
        return Vec::new();
    };
    let second = fits
        .find(|other| other.centre.distance(best.centre) > NAMES_APART && other.size > LEAST_SECOND_SHARE * best.size);
    [best].into_iter().chain(second).collect()
}

/// `block` is the room that the text takes in type of size 1.
fn size_that_fits(piece: &Outline, centre: Pos2, block: Vec2) -> f32 {
    let mut size = f32::MAX;
    for point in piece.points.iter().step_by(POINT_STRIDE) {
        let across = (point.place.x - centre.x).abs() / block.x;
        let down = (point.place.y - centre.y).abs() / block.y;
        size = size.min(2.0 * across.max(down));
    }
    size
}

/// Breaks a name between words into `count` lines at most, with the longest as short as it can be.
fn broken(name: &str, count: usize) -> Vec<String> {
    let mut width = name.len() / count;
    loop {
        let mut lines: Vec<String> = Vec::new();
        for word in name.split_whitespace() {
            match lines.last_mut() {
                Some(line) if line.len() + 1 + word.len() <= width => *line += &format!(" {word}"),
                _ => lines.push(word.into()),
            }
        }
        if lines.len() <= count {
            return lines;
        }
        width += 1;
    }
}
