//! Muster's own portraits. A person's face follows from who they are, so it is always the same.

use std::f32::consts::TAU;

use eframe::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, vec2};
use jiff::civil::Date;
use strum::VariantArray;

use crate::dice::{Dice, Seed};
use crate::roster::years_between;
use crate::ui::theme::{self, rgb};

const SKINS: [u32; 7] = [0xf3d2b8, 0xeabf9c, 0xdca980, 0xc68e62, 0xa9714b, 0x8a5638, 0x6b422c];
const GREY_HAIR: u32 = 0x9a9ca1;
const HAIRS: [u32; 9] = [
    0x1d1a1c, 0x1d1a1c, 0x2e211b, 0x2e211b, 0x4d3222, 0x744a2a, 0xb98f4e, 0x93431f, GREY_HAIR,
];
const BACKDROPS: [u32; 6] = [0x66809f, 0x6b908c, 0x8b809f, 0x9c8a72, 0x78879a, 0x9a7a78];
const FEATURES: Color32 = rgb(0x241a18);
const EYE_LINE: f32 = 46.0;
const GROWN_AT: i16 = 16;
/// A baby is drawn at this share of a grown person's size.
const SMALLEST_SIZE: f32 = 0.62;
const CHILD_S_CLOTHES: Color32 = rgb(0xd9b45b);

#[derive(Clone, Copy, PartialEq, VariantArray)]
enum HairStyle {
    Cropped,
    Parted,
    Swept,
    Curly,
    Bob,
    Long,
    Knot,
    Crest,
}

/// It draws in a square of 100 by 100, with `x` measured from the middle and `y` from the top.
struct FacePen<'a> {
    painter: &'a Painter,
    rect: Rect,
}

pub fn draw(ui: &Ui, rect: Rect, name: &str, birthday: Option<Date>, today: Date, uniform: Color32) {
    // A birthday comes first, since a face must not change with a name.
    let mark = birthday.map_or(name.into(), |day| day.to_string());
    let seed = mark
        .bytes()
        .fold(0_u64, |sum, letter| sum.wrapping_mul(257).wrapping_add(letter.into()));
    let mut dice = Dice::new(Seed(seed));
    let mut pick = |colours: &[u32]| rgb(colours[dice.below(colours.len())]);
    let (backdrop, skin, mut hair) = (pick(&BACKDROPS), pick(&SKINS), pick(&HAIRS));
    let styles = HairStyle::VARIANTS;
    let style = styles[dice.below(styles.len())];
    let cheek = 17.5 + dice.below(4) as f32;
    let shade = skin.lerp_to_gamma(FEATURES, 0.2);

    let age = birthday.map_or(GROWN_AT, |day| years_between(day, today).min(GROWN_AT));
    let is_child = age < GROWN_AT;
    let uniform = if is_child { CHILD_S_CLOTHES } else { uniform };
    if is_child && hair == rgb(GREY_HAIR) {
        hair = rgb(HAIRS[0]);
    }
    let size = rect.size() * (SMALLEST_SIZE + (1.0 - SMALLEST_SIZE) * f32::from(age) / f32::from(GROWN_AT));

    let painter = ui.painter();
    painter.rect_filled(rect, rect.height() / 8.0, backdrop);
    let pen = FacePen {
        painter,
        rect: Align2::CENTER_BOTTOM.align_size_within_rect(size, rect),
    };
    pen.hair_behind(style, cheek, hair);
    let cloth = theme::at_brightness(uniform, 0.22);
    pen.mirrored(&[[12.0, 73.0], [31.0, 80.0], [37.0, 87.0], [39.0, 100.0]], cloth);
    pen.mirrored(&[[8.5, 58.0], [9.5, 76.0], [0.5, 84.0]], shade);
    for hand in [-1.0, 1.0] {
        let collar = [[10.0, 70.0], [16.0, 75.0], [11.0, 88.0], [0.5, 84.0]];
        pen.polygon(&collar.map(|[x, y]| [hand * x, y]), uniform);
        pen.oval([hand * cheek, 48.0], [3.2, 5.0], shade);
    }
    pen.oval([0.0, 45.0], [cheek, 24.0], skin);
    pen.hair_in_front(style, cheek, hair);
    pen.features(&mut dice, hair, shade, is_child);
}

impl FacePen<'_> {
    fn point(&self, [x, y]: [f32; 2]) -> Pos2 {
        self.rect.center_top() + vec2(x, y) * self.rect.height() / 100.0
    }

    /// It must be convex.
    fn polygon(&self, corners: &[[f32; 2]], colour: Color32) {
        let points = corners.iter().map(|&corner| self.point(corner)).collect();
        self.painter.add(Shape::convex_polygon(points, colour, Stroke::NONE));
    }

    /// Takes the right half of a shape, from the top down.
    fn mirrored(&self, half: &[[f32; 2]], colour: Color32) {
        let left = half.iter().rev().map(|&[x, y]| [-x, y]);
        self.polygon(&Vec::from_iter(half.iter().copied().chain(left)), colour);
    }

    fn oval(&self, centre: [f32; 2], radii: [f32; 2], colour: Color32) {
        self.segment(centre, radii, [0.0, 23.0 / 24.0], colour);
    }

    /// Draws the part of an oval that a chord cuts off. `turns` go clockwise from the right.
    fn segment(&self, [x, y]: [f32; 2], [across, down]: [f32; 2], [from, to]: [f32; 2], colour: Color32) {
        let corner = |step: u8| {
            let angle = TAU * (from + (to - from) * f32::from(step) / 23.0);
            [x + across * angle.cos(), y + down * angle.sin()]
        };
        self.polygon(&Vec::from_iter((0..24).map(corner)), colour);
    }

    fn line(&self, points: &[[f32; 2]], width: f32, colour: Color32) {
        let points = points.iter().map(|&point| self.point(point)).collect();
        self.painter.line(points, (width * self.rect.height() / 100.0, colour));
    }

    fn hair_behind(&self, style: HairStyle, cheek: f32, hair: Color32) {
        match style {
            HairStyle::Curly => self.oval([0.0, 35.0], [cheek + 7.0, 23.0], hair),
            HairStyle::Bob => self.segment([0.0, 50.0], [cheek + 6.5, 34.0], [0.42, 1.08], hair),
            HairStyle::Long => self.segment([0.0, 60.0], [cheek + 8.0, 44.0], [0.42, 1.08], hair),
            HairStyle::Knot => self.oval([0.0, 15.0], [8.0, 7.0], hair),
            HairStyle::Cropped | HairStyle::Parted | HairStyle::Swept | HairStyle::Crest => {}
        }
    }

    fn hair_in_front(&self, style: HairStyle, cheek: f32, hair: Color32) {
        let cap = |turns, colour| self.segment([0.0, 42.0], [cheek + 1.5, 24.0], turns, colour);
        match style {
            HairStyle::Cropped | HairStyle::Curly => cap([0.57, 0.93], hair),
            HairStyle::Parted | HairStyle::Long | HairStyle::Knot => {
                cap([0.49, 0.81], hair);
                cap([0.69, 1.01], hair);
            }
            HairStyle::Swept | HairStyle::Bob => {
                cap([0.5, 0.89], hair);
                cap([0.77, 1.0], hair);
            }
            HairStyle::Crest => {
                self.segment([0.0, 45.0], [cheek, 24.0], [0.58, 0.92], hair.gamma_multiply(0.45));
                self.mirrored(&[[4.0, 15.0], [7.5, 19.0], [6.0, 32.0]], hair);
            }
        }
    }

    fn features(&self, dice: &mut Dice, hair: Color32, shade: Color32, is_child: bool) {
        let apart = 7.0 + 0.5 * dice.below(3) as f32;
        let frown = 0.6 * dice.below(4) as f32 - 0.6;
        let smile = 0.7 * dice.below(3) as f32;
        let (eye, frown) = if is_child {
            ([2.7, 3.0], -0.6)
        } else {
            ([1.9, 2.0], frown)
        };
        for hand in [-1.0, 1.0] {
            self.oval([hand * apart, EYE_LINE], eye, FEATURES);
            let brow = [
                [hand * (apart - 3.5), EYE_LINE - 5.0 + frown],
                [hand * (apart + 4.0), EYE_LINE - 5.2],
            ];
            self.line(&brow, 1.6, hair.lerp_to_gamma(FEATURES, 0.35));
        }
        self.mirrored(&[[0.8, 48.0], [2.8, 54.5], [0.5, 55.5]], shade);
        let mouth = [[-5.0, 60.0], [-2.0, 60.0 + smile], [2.0, 60.0 + smile], [5.0, 60.0]];
        self.line(&mouth, 1.5, shade.lerp_to_gamma(FEATURES, 0.5));
    }
}
