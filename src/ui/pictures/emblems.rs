//! Muster's own emblems: a faction's initials on a badge of its colour.

use eframe::egui::{Align2, Color32, Painter, Rect, Shape, Stroke, vec2};

use crate::ui::theme;
use crate::universe::FactionRecord;

/// Each is the right half of a badge from its top to its foot, in a square that reaches 1 from its middle.
type HalfBadge = &'static [[f32; 2]];

const SHIELD: HalfBadge = &[
    [0.0, -0.95],
    [0.84, -0.8],
    [0.84, 0.1],
    [0.7, 0.48],
    [0.4, 0.78],
    [0.0, 1.0],
];
const CLAN_BADGE: HalfBadge = &[[0.0, -1.0], [0.88, -0.5], [0.88, 0.5], [0.0, 1.0]];
const STATELESS_BADGE: HalfBadge = &[
    [0.0, -0.88],
    [0.45, -0.88],
    [0.88, -0.45],
    [0.88, 0.45],
    [0.45, 0.88],
    [0.0, 0.88],
];
const MINOR_WORDS: [&str; 4] = ["Clan", "of", "the", "The"];

pub fn draw(painter: &Painter, rect: Rect, name: &str, faction: Option<&FactionRecord>, colour: Color32) {
    let half = match faction {
        Some(faction) if faction.is_clan => CLAN_BADGE,
        Some(faction) if !faction.is_stateless => SHIELD,
        _ => STATELESS_BADGE,
    };
    let reach = rect.size().min_elem() / 2.0 - 0.5;
    let side = |hand: f32| {
        half.iter()
            .map(move |&[x, y]| rect.center() + vec2(hand * x, y) * reach)
    };
    let whole: Vec<_> = side(1.0).chain(side(-1.0).rev().skip(1).take(half.len() - 2)).collect();
    let field = theme::at_brightness(colour, 0.3);
    painter.add(Shape::convex_polygon(whole.clone(), field, Stroke::NONE));
    painter.add(Shape::convex_polygon(
        side(1.0).collect(),
        Color32::from_black_alpha(45),
        Stroke::NONE,
    ));
    painter.add(Shape::closed_line(whole, ((reach / 9.0).max(1.0), colour)));

    let letters = initials(name);
    let share = if letters.chars().count() > 1 { 0.84 } else { 1.1 };
    let font = theme::bold((share * reach).round().max(1.0));
    painter.text(rect.center(), Align2::CENTER_CENTER, letters, font, Color32::WHITE);
}

/// Returns two letters at most: "JF" for Clan Jade Falcon, and "CS" for ComStar.
pub(super) fn initials(name: &str) -> String {
    let words = name.split_whitespace().filter(|word| !MINOR_WORDS.contains(word));
    words
        .flat_map(str::chars)
        .filter(|letter| letter.is_uppercase())
        .take(2)
        .collect()
}
