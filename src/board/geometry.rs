//! Flat-topped hexes in columns, the odd ones half a hex lower. Everything here is exact integer arithmetic.

use std::cmp::Ordering;
use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// Column and row, both from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Coord {
    pub x: i16,
    pub y: i16,
}

/// A hexside: 0 is north, counting clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "i16", into = "i16")]
pub struct Facing(u8);

/// A direction in steps of 15°. Even steps lie exactly on a multiple of 30° and odd ones anywhere between two,
/// which is all that arcs and attack sides need to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bearing(u8);

/// One step in each facing, on axes that run south-east and south.
const AXIAL_STEPS: [(i16, i16); 6] = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)];

impl Facing {
    pub const NORTH: Self = Self(0);
    pub const SOUTH: Self = Self(3);
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    #[inline(always)]
    pub fn index(self) -> usize {
        // A facing is never above 5. Saying so spares every table that it indexes a bounds check.
        usize::from(self.0).min(5)
    }

    /// Positive turns are clockwise.
    #[inline(always)]
    pub fn turned(self, hexsides: i16) -> Self {
        const WRAPPED: [u8; 16] = [3, 4, 5, 0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5, 0];
        // Nearly every turn is by three hexsides or fewer, and a table is quicker than a remainder.
        let unwrapped = i16::from(self.0) + hexsides;
        match WRAPPED.get((unwrapped + 3) as usize) {
            Some(&facing) => Self(facing),
            None => Self::from(unwrapped),
        }
    }

    pub fn reversed(self) -> Self {
        self.turned(3)
    }

    /// The fewest turns between two facings, 0 to 3.
    pub fn turns_to(self, other: Self) -> u8 {
        let apart = self.0.abs_diff(other.0);
        apart.min(6 - apart)
    }

    /// The shortest turn to the other facing, in hexsides to the right.
    pub fn turn_toward(self, other: Self) -> i8 {
        let right = ((other.0 + 6 - self.0) % 6) as i8;
        if right > 3 { right - 6 } else { right }
    }
}

impl From<i16> for Facing {
    fn from(hexside: i16) -> Self {
        Self(hexside.rem_euclid(6) as u8)
    }
}

impl From<Facing> for i16 {
    fn from(facing: Facing) -> Self {
        facing.0.into()
    }
}

impl Bearing {
    pub const COUNT: usize = 24;
    pub const AHEAD: Self = Self(0);
    const STEPS_PER_HEXSIDE: u8 = 4;

    pub fn of(facing: Facing) -> Self {
        Self(Self::STEPS_PER_HEXSIDE * facing.0)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The same direction as seen by someone with this facing.
    pub fn seen_from(self, facing: Facing) -> Self {
        let turned = self.0.wrapping_sub(Self::of(facing).0);
        // If the subtraction wrapped, a full turn more gives the smaller number. This is quicker than a remainder.
        Self(turned.min(turned.wrapping_add(Self::COUNT as u8)))
    }

    pub fn reversed(self) -> Self {
        self.seen_from(Facing::SOUTH)
    }

    /// Degrees from straight ahead, −165 to 180, positive to the right.
    pub fn degrees(self) -> i16 {
        let clockwise = i16::from(self.0) * 15;
        if clockwise > 180 { clockwise - 360 } else { clockwise }
    }

    pub fn nearest_facing(self) -> Facing {
        Facing((self.0 + 1) / Self::STEPS_PER_HEXSIDE % 6)
    }
}

/// An offset as `first` steps in `facing` and `second` steps in the next facing clockwise.
#[derive(Clone, Copy)]
struct HexOffset {
    facing: Facing,
    first: i16,
    second: i16,
}

impl Coord {
    pub fn neighbour(self, facing: Facing) -> Self {
        self.ahead(facing, 1)
    }

    pub fn ahead(self, facing: Facing, hexes: i16) -> Self {
        let (dq, dr) = AXIAL_STEPS[facing.index()];
        let x = self.x + dq * hexes;
        Self {
            x,
            y: self.y - (self.x >> 1) + dr * hexes + (x >> 1),
        }
    }

    pub fn distance(self, to: Self) -> i16 {
        let (dq, dr) = self.axial_offset(to);
        (dq.abs() + dr.abs() + (dq + dr).abs()) / 2
    }

    /// Every hex at most `radius` away, this one included, whether on a board or not.
    pub fn within(self, radius: i16) -> impl Iterator<Item = Self> {
        (-radius..=radius).flat_map(move |dq| {
            let x = self.x + dq;
            let row = self.y - (self.x >> 1) + (x >> 1);
            ((-radius).max(-radius - dq)..=radius.min(radius - dq)).map(move |dr| Self { x, y: row + dr })
        })
    }

    /// The hex nearest the middle of these, if there are any.
    pub fn mean(hexes: impl Iterator<Item = Self>) -> Option<Self> {
        let mut count = 0.0_f32;
        let mut sum_x = 0.0;
        let mut sum_y = 0.0;
        for hex in hexes {
            count += 1.0;
            sum_x += f32::from(hex.x);
            sum_y += f32::from(hex.y);
            // Odd columns sit half a hex lower.
            sum_y += f32::from(hex.x & 1) / 2.0;
        }
        if count == 0.0 {
            return None;
        }
        let x = (sum_x / count).round_ties_even() as i16;
        let y = (sum_y / count - f32::from(x & 1) / 2.0).round_ties_even() as i16;
        Some(Self { x, y })
    }

    pub fn bearing(self, to: Self) -> Bearing {
        self.distance_and_bearing(to).1
    }

    /// The nearer hexes are looked up in a table, since computing a bearing takes branches that predict badly.
    #[inline(always)]
    pub fn distance_and_bearing(self, to: Self) -> (i16, Bearing) {
        const SPAN: usize = 64;
        static NEAR: LazyLock<[[(u8, Bearing); SPAN]; SPAN]> = LazyLock::new(|| {
            let entry = |q: i16, r: i16| Coord::default().compute_distance_and_bearing(Coord { x: q, y: r + (q >> 1) });
            let offset = |index: usize| index as i16 - SPAN as i16 / 2;
            std::array::from_fn(|q| {
                std::array::from_fn(|r| entry(offset(q), offset(r)))
                    .map(|(distance, bearing)| (distance as u8, bearing))
            })
        });
        let (q, r) = self.axial_offset(to);
        let column = (q + SPAN as i16 / 2) as usize;
        let row = (r + SPAN as i16 / 2) as usize;
        match NEAR.get(column).and_then(|entries| entries.get(row)) {
            Some(&(distance, bearing)) => (distance.into(), bearing),
            None => self.compute_distance_and_bearing(to),
        }
    }

    fn compute_distance_and_bearing(self, to: Self) -> (i16, Bearing) {
        let HexOffset { facing, first, second } = self.offset_to(to);
        let past_facing = match second.cmp(&first) {
            _ if second == 0 => 0,
            Ordering::Less => 1,
            Ordering::Equal => 2,
            Ordering::Greater => 3,
        };
        (first + second, Bearing(Bearing::of(facing).0 + past_facing))
    }

    /// The one or two facings that lead a step nearer to `to`.
    pub fn facings_toward(self, to: Self) -> impl Iterator<Item = Facing> {
        let HexOffset { facing, first, second } = self.offset_to(to);
        [(facing, first), (facing.turned(1), second)]
            .into_iter()
            .filter(|&(_, steps)| steps > 0)
            .map(|(facing, _)| facing)
    }

    /// Whether the line between the two centres runs along hex edges, so that it has a left and a right chain.
    pub fn is_along_edges_to(self, to: Self) -> bool {
        let offset = self.offset_to(to);
        offset.first == offset.second && self != to
    }

    /// The hexes that the line between the two centres touches, if only at a corner, ends left out.
    /// At each distance there are one or two: the pair is (left, right), the same hex twice if there is one.
    #[inline]
    pub fn line_to(self, to: Self) -> impl Iterator<Item = (Self, Self)> {
        let HexOffset { facing, first, second } = self.offset_to(to);
        let length = first + second;
        let aside = facing.turned(1);
        // This is three times the farthest that a hex's corner lies from its centre, measured across the line.
        let reach = length + first.max(second);
        let mut left = self;
        // The line passes to the right of the centre of `left` by this many parts in `length` of a hex.
        let mut past_left = 0;
        (1..length).map(move |_| {
            past_left += second;
            if past_left >= length {
                left = left.neighbour(aside);
                past_left -= length;
            } else {
                left = left.neighbour(facing);
            }
            let right = || left.neighbour(aside.turned(1));
            let touches_left = 3 * past_left <= reach;
            let touches_right = 3 * (length - past_left) <= reach;
            match (touches_left, touches_right) {
                (true, true) => (left, right()),
                (true, false) => (left, left),
                (false, _) => (right(), right()),
            }
        })
    }

    fn axial_offset(self, to: Self) -> (i16, i16) {
        (to.x - self.x, (to.y - (to.x >> 1)) - (self.y - (self.x >> 1)))
    }

    #[inline(always)]
    fn offset_to(self, to: Self) -> HexOffset {
        let (q, r) = self.axial_offset(to);
        let s = -q - r;
        let offset = |facing, first, second| HexOffset {
            facing: Facing(facing),
            first,
            second,
        };
        // The signs of the three cube coordinates tell which sixth of the plane `to` lies in.
        if q > 0 && r < 0 && s <= 0 {
            offset(1, -r, -s)
        } else if q > 0 && r >= 0 {
            offset(2, q, r)
        } else if q <= 0 && s < 0 {
            offset(3, -s, -q)
        } else if r > 0 && s >= 0 {
            offset(4, r, s)
        } else if q < 0 && r <= 0 {
            offset(5, -q, -r)
        } else {
            offset(0, s, q)
        }
    }
}

/// A hex is written as on a map sheet: column then row, from 01.
impl fmt::Display for Coord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}{:02}", i32::from(self.x) + 1, i32::from(self.y) + 1)
    }
}
