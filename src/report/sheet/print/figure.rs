//! The figure of a unit, with a pip for each point of armour and structure.

use super::drawing::{Align, Drawing, Ink, Mark, PipShape};
use super::panel::NOTE;
use super::typeface::Style;
use crate::report::sheet::figure::{Figure, Plate, Point, Points};

const LABEL: Style = Style::bold(6.4);
const LABEL_HEIGHT: f32 = 10.5;
const KEY_HEIGHT: f32 = 11.0;
/// Pips keep this far from a plate's edge.
const INSET: f32 = 1.6;
/// This much is left between the armour and the structure.
const BETWEEN_LAYERS: f32 = 3.0;
/// Pips are set this far apart if there is room. A plate that has none even for the least gets figures alone.
const LARGEST_PITCH: f32 = 9.0;
const LEAST_PITCH: f32 = 3.0;
const PITCH_STEP: f32 = 0.2;
const PITCH_OF_SOLDIERS: f32 = 16.0;
/// Armour is laid at least this many pips wide, and up to this many wider than would suit the shape of its plate.
const LEAST_RANK: usize = 3;
const MORE_RANKS_TRIED: usize = 4;
/// A figure is stretched to fill its room, but by no more than this.
const MOST_STRETCH: f32 = 1.25;

/// A figure as the window draws it.
pub struct FigureDrawing {
    pub size: Point,
    pub marks: Vec<Mark>,
    /// Each plate's corners, and its description.
    pub plates: Vec<(Vec<Point>, String)>,
}

impl FigureDrawing {
    pub fn of(figure: &Figure) -> Self {
        let drawing = draw(figure, figure.size[0], natural_height(figure, figure.size[0]));
        let described = |plate: &Plate| (plate.outline.clone(), plate.description.clone());
        Self {
            size: [drawing.width, drawing.height],
            marks: drawing.marks,
            plates: figure.plates.iter().map(described).collect(),
        }
    }
}

/// The height that it has at this width if it is not stretched.
pub(super) fn natural_height(figure: &Figure, width: f32) -> f32 {
    figure.size[1] * width / figure.size[0] + KEY_HEIGHT
}

pub(super) fn draw(figure: &Figure, width: f32, most_height: f32) -> Drawing {
    if figure.plates.is_empty() {
        return Drawing::new(width, 0.0);
    }
    let across = width / figure.size[0];
    let down = ((most_height - KEY_HEIGHT) / figure.size[1]).min(MOST_STRETCH * across);
    let scaled = |corners: &[Point]| corners.iter().map(|[x, y]| [x * across, y * down]).collect::<Vec<_>>();
    let mut drawing = Drawing::new(width, figure.size[1] * down + KEY_HEIGHT);
    for corners in &figure.trim {
        drawing.fill(scaled(corners), Ink::Faint);
    }
    for plate in &figure.plates {
        draw_plate(&mut drawing, plate, &scaled(&plate.outline), figure.rank);
    }
    draw_key(&mut drawing, figure);
    drawing
}

fn draw_plate(drawing: &mut Drawing, plate: &Plate, outline: &[Point], rank: usize) {
    let top = outline.iter().map(|[_, y]| *y).fold(f32::MAX, f32::min);
    let bottom = outline.iter().map(|[_, y]| *y).fold(f32::MIN, f32::max);
    let pips = PipPlaces::find(plate, outline, [top + LABEL_HEIGHT, bottom - INSET], rank);
    drawing.fill(outline.into(), Ink::White);
    if let Some(pips) = &pips {
        if plate.structure.full > 0 {
            drawing.fill(part_below(outline, pips.divide), Ink::Shade);
        }
        pips.draw(drawing, &pips.armour, plate.armour, PipShape::Round);
        pips.draw(drawing, &pips.structure, plate.structure, PipShape::Square);
    }
    drawing.outline(outline.into(), Ink::Black, 0.9);
    let baseline = top + LABEL_HEIGHT - 2.2;
    let [left, right] = room_between(outline, baseline - LABEL.cap_height(), baseline);
    let middle = (left + right) / 2.0;
    drawing.fitted_text(&plate.label(), LABEL, [middle, baseline], right - left, Align::Centre);
}

struct PipPlaces {
    pitch: f32,
    armour: Vec<Point>,
    structure: Vec<Point>,
    /// The structure lies below this height.
    divide: f32,
}

impl PipPlaces {
    /// Finds the largest pips that all fit. Structure lies at the bottom, unless the plate has nothing else.
    fn find(plate: &Plate, outline: &[Point], [top, bottom]: [f32; 2], rank: usize) -> Option<Self> {
        let mut pitch = if rank < usize::MAX {
            PITCH_OF_SOLDIERS
        } else {
            LARGEST_PITCH
        };
        while pitch >= LEAST_PITCH {
            let rows = Rows { outline, pitch, rank };
            if plate.armour.full == 0
                && let Some(structure) = rows.centred(plate.structure.full, top, bottom)
            {
                return Some(Self {
                    pitch,
                    armour: Vec::new(),
                    structure,
                    divide: top,
                });
            }
            if let Some((structure, structure_top)) = rows.lay(plate.structure.full, bottom, top)
                && let gap = if structure.is_empty() { 0.0 } else { BETWEEN_LAYERS }
                && let Some(armour) = rows.centred(plate.armour.full, top, (structure_top - gap).max(top))
            {
                return Some(Self {
                    pitch,
                    armour,
                    structure,
                    divide: structure_top - 1.0,
                });
            }
            pitch -= PITCH_STEP;
        }
        None
    }

    /// Those nearest the top are lost first.
    fn draw(&self, drawing: &mut Drawing, places: &[Point], points: Points, shape: PipShape) {
        let mut places = places.to_vec();
        places.sort_by(|[_, first], [_, second]| first.total_cmp(second));
        let lost = usize::from(points.full.saturating_sub(points.left));
        for (index, centre) in places.into_iter().enumerate() {
            drawing.pip(centre, 0.4 * self.pitch, shape, index < lost);
        }
    }
}

#[derive(Clone, Copy)]
struct Rows<'a> {
    outline: &'a [Point],
    pitch: f32,
    rank: usize,
}

impl Rows<'_> {
    /// Lays so many pips in the middle of the room between two heights, in a block that has about its shape.
    fn centred(&self, count: u16, top: f32, bottom: f32) -> Option<Vec<Point>> {
        let (mut centres, mut end) = self.lay(count, top, bottom)?;
        let middle = (top + bottom) / 2.0;
        let [left, right] = room_between(self.outline, middle, middle);
        let shapely = (f32::from(count) * (right - left) / (bottom - top).max(1.0))
            .sqrt()
            .ceil() as usize;
        let mut rows = *self;
        // A platoon keeps its squads.
        if self.rank == usize::MAX {
            for rank in shapely.max(LEAST_RANK)..shapely + MORE_RANKS_TRIED {
                if let Some(narrower) = (Self { rank, ..*self }).lay(count, top, bottom) {
                    (centres, end) = narrower;
                    rows.rank = rank;
                    break;
                }
            }
        }
        // Lower down, the shape may be too narrow for them.
        let lowered = rows.lay(count, top + (bottom - end) / 2.0, bottom);
        Some(lowered.map_or(centres, |(centres, _)| centres))
    }

    /// Lays so many pips in rows from one height towards another. Returns their centres, and the height reached.
    fn lay(&self, count: u16, from: f32, limit: f32) -> Option<(Vec<Point>, f32)> {
        let count = usize::from(count);
        let step = self.pitch.copysign(limit - from);
        let mut centres = Vec::new();
        let mut edge = from;
        while centres.len() < count {
            if (limit - edge).abs() < self.pitch {
                return None;
            }
            let y = edge + step / 2.0;
            let [left, right] = room_between(self.outline, y - 0.4 * self.pitch, y + 0.4 * self.pitch);
            let here = (((right - left) / self.pitch) as usize)
                .min(self.rank)
                .min(count - centres.len());
            let first = (left + right - self.pitch * (here as f32 - 1.0)) / 2.0;
            centres.extend((0..here).map(|index| [first + self.pitch * index as f32, y]));
            edge += step;
        }
        Some((centres, edge))
    }
}

fn edges(outline: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

/// Where an edge crosses this height, if it does.
fn crossing(([from_x, from_y], [to_x, to_y]): (Point, Point), y: f32) -> Option<f32> {
    ((from_y < y) != (to_y < y)).then(|| from_x + (to_x - from_x) * (y - from_y) / (to_y - from_y))
}

/// The left and the right of the room that a convex shape has at both these heights, and so at all between them.
fn room_between(outline: &[Point], upper: f32, lower: f32) -> [f32; 2] {
    let (mut left, mut right) = (f32::MIN, f32::MAX);
    for y in [upper, lower] {
        let crossings = || edges(outline).filter_map(|edge| crossing(edge, y));
        left = left.max(crossings().reduce(f32::min).unwrap_or(outline[0][0]) + INSET);
        right = right.min(crossings().reduce(f32::max).unwrap_or(outline[0][0]) - INSET);
    }
    [left, right.max(left)]
}

fn part_below(outline: &[Point], y: f32) -> Vec<Point> {
    let mut corners = Vec::new();
    for (from, to) in edges(outline) {
        if from[1] >= y {
            corners.push(from);
        }
        corners.extend(crossing((from, to), y).map(|x| [x, y]));
    }
    corners
}

fn draw_key(drawing: &mut Drawing, figure: &Figure) {
    const RADIUS: f32 = 2.4;
    const BEFORE_A_WORD: f32 = 7.5;
    const AFTER_A_WORD: f32 = 9.0;
    let has_armour = figure.plates.iter().any(|plate| plate.armour.full > 0);
    let mut entries = vec![(figure.inner_name, PipShape::Square, false)];
    if has_armour {
        entries.insert(0, ("armour", PipShape::Round, false));
    }
    entries.push(("lost", entries[0].1, true));
    let width_of = |word: &str| BEFORE_A_WORD + NOTE.width(word) + AFTER_A_WORD;
    let width = entries.iter().map(|(word, ..)| width_of(word)).sum::<f32>() - AFTER_A_WORD;
    let mut x = (drawing.width - width) / 2.0;
    let baseline = drawing.height - 2.0;
    for (word, shape, is_lost) in entries {
        drawing.pip([x + RADIUS, baseline - 2.1], RADIUS, shape, is_lost);
        drawing.text(word, NOTE, [x + BEFORE_A_WORD, baseline], Align::Left);
        x += width_of(word);
    }
}
