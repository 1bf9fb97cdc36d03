//! Line of sight between two units, and the cache that all battles on a board share.
//!
//! The rules are those of "Line of Sight" and "Partial Cover" in Total Warfare.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::{Board, Coord, Hex, Terrain};

/// A unit's place and height, which are all that line of sight depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SightPoint {
    pub hex: Coord,
    /// The level of its feet.
    pub base: i16,
    /// A standing Mek rises one level above its feet; everything else rises none.
    pub is_tall: bool,
}

impl SightPoint {
    pub fn top(self) -> i16 {
        self.base + i16::from(self.is_tall)
    }

    pub fn is_submerged(self, hex: &Hex) -> bool {
        hex.water_over(self.top()) > 0
    }
}

/// What lies between an attacker and a target that it can see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sight {
    /// Each light woods hex in the way counts 1, and each heavy woods hex 2.
    pub intervening_woods: u8,
    /// Each hex of heavy industry in the way counts 1, and so does each pair of planted fields, up to 3 in all.
    pub intervening_clutter: u8,
    /// The woods of the target's own hex are counted as those in the way are.
    pub target_woods: u8,
    /// Ground or a building beside the target hides its legs.
    pub ground_cover: bool,
    /// The target stands in depth 1 water.
    pub water_cover: bool,
}

impl Sight {
    pub fn partial_cover(self) -> bool {
        self.ground_cover || self.water_cover
    }
}

const WOODS_THAT_BLOCK: u8 = 3;
const FIELDS_THAT_BLOCK: u8 = 6;
const INDUSTRY_THAT_BLOCKS: u8 = 3;
/// The cache has room for no more. It takes four fields and two hexes of industry on one line to exceed it.
const MOST_CLUTTER: u8 = 3;

struct SightLine {
    from: SightPoint,
    to: SightPoint,
    /// A line to or from a submerged unit must keep to the water all the way.
    under_water: bool,
}

/// Which ends of a line of sight a hex is adjacent to.
#[derive(Clone, Copy)]
struct Adjacency {
    to_attacker: bool,
    to_target: bool,
}

/// What one chain of hexes puts in the way.
#[derive(Clone, Copy, Default)]
struct Obstacles {
    woods: u8,
    fields: u8,
    industry: u8,
    target_cover: bool,
    attacker_cover: bool,
}

impl Obstacles {
    fn blocks(self) -> bool {
        self.woods >= WOODS_THAT_BLOCK || self.fields >= FIELDS_THAT_BLOCK || self.industry >= INDUSTRY_THAT_BLOCKS
    }

    fn clutter(self) -> u8 {
        (self.fields / 2 + self.industry).min(MOST_CLUTTER)
    }

    fn add(&mut self, hex: &Hex, line: &SightLine, adjacent: Adjacency) {
        let SightLine { from, to, under_water } = *line;
        let intervenes = |height: i16| {
            let over_attacker = height > from.top();
            let over_target = height > to.top();
            (over_attacker && (over_target || adjacent.to_attacker)) || (over_target && adjacent.to_target)
        };
        let ground = if under_water { hex.floor() } else { hex.level };
        let solid = ground + hex.building.map_or(0, |building| building.height);
        if intervenes(solid) || (under_water && hex.depth == 0) {
            self.woods = WOODS_THAT_BLOCK;
        } else if intervenes(hex.level + hex.woods_height) {
            self.woods = self.woods.saturating_add(hex.woods_density() as u8);
        }
        if hex.has(Terrain::PLANTED_FIELDS) && intervenes(hex.level + Hex::CROP_HEIGHT) {
            self.fields += 1;
        }
        if hex.has(Terrain::HEAVY_INDUSTRY) && intervenes(hex.level + hex.industry_height) {
            self.industry += 1;
        }
        self.target_cover |= adjacent.to_target && to.is_tall && solid == to.top() && from.top() <= to.top();
        self.attacker_cover |= adjacent.to_attacker && from.is_tall && solid == from.top() && to.top() <= from.top();
    }

    fn reversed(self) -> Self {
        Self {
            target_cover: self.attacker_cover,
            attacker_cover: self.target_cover,
            ..self
        }
    }

    fn modifier(self) -> u8 {
        self.woods + self.clutter() + u8::from(self.target_cover)
    }
}

impl Board {
    /// The view from one unit to another, or `None` if it is blocked. Both must be on the board.
    #[inline]
    pub fn sight(&self, from: SightPoint, to: SightPoint) -> Option<Sight> {
        self.sight_both_ways(from, to)[0]
    }

    /// The views from `origin` to `other` and back.
    #[inline]
    pub fn sight_both_ways(&self, origin: SightPoint, other: SightPoint) -> [Option<Sight>; 2] {
        self.sight_origin(origin).both_ways(self.sight_target(other))
    }

    /// Prepares a target once, so that it can be looked at from many origins.
    #[inline(always)]
    pub fn sight_target(&self, point: SightPoint) -> SightTarget {
        let wrapped = |place: i16| place as usize % TABLE_SPAN as usize;
        let cell = wrapped(point.hex.y) * self.size.width.min(TABLE_SPAN) as usize + wrapped(point.hex.x);
        SightTarget {
            point,
            cell: if point.base == self[point.hex].floor() {
                cell
            } else {
                NOT_CACHED
            },
        }
    }

    /// Prepares an origin once, so that many targets can be looked at from it.
    #[inline]
    pub fn sight_origin(&self, origin: SightPoint) -> SightOrigin<'_> {
        let tables = self.cache.sight.0.get_or_init(|| {
            (0..TABLES_PER_HEX * self.size.area())
                .map(|_| OnceLock::new())
                .collect()
        });
        let first = TABLES_PER_HEX * self.index_of(origin.hex) + HEIGHTS * usize::from(origin.is_tall);
        let is_on_floor = origin.base == self[origin.hex].floor();
        SightOrigin {
            board: self,
            origin,
            tables: if is_on_floor {
                &tables[first..first + HEIGHTS]
            } else {
                &[]
            },
        }
    }

    /// The views from one unit to the other and back. The same hexes are in the way of both.
    pub(super) fn trace(&self, from: SightPoint, to: SightPoint) -> [Option<Sight>; 2] {
        let from_hex = &self[from.hex];
        let to_hex = &self[to.hex];
        let under_water = from.is_submerged(from_hex) || to.is_submerged(to_hex);
        if under_water && from_hex.water_over(from.base).min(to_hex.water_over(to.base)) == 0 {
            return [None; 2];
        }
        let line = SightLine { from, to, under_water };
        let divided = from.hex.is_along_edges_to(to.hex);
        let last = (from.hex.distance(to.hex) - 2) as usize;
        let hex_tops = self.hex_tops();
        // Away from the two ends of the line, only what rises above both units can matter.
        let eye_level = if under_water {
            i16::MIN
        } else {
            from.top().max(to.top())
        };
        let mut left_chain = Obstacles::default();
        let mut right_chain = Obstacles::default();
        for (index, (left, right)) in from.hex.line_to(to.hex).enumerate() {
            let adjacent = Adjacency {
                to_attacker: index == 0,
                to_target: index == last,
            };
            let add_to = |chain: &mut Obstacles, at: Coord| {
                if self.contains(at)
                    && (hex_tops[self.index_of(at)] > eye_level || adjacent.to_attacker || adjacent.to_target)
                {
                    chain.add(&self[at], &line, adjacent);
                }
            };
            add_to(&mut left_chain, left);
            if divided {
                add_to(&mut right_chain, right);
            } else if left != right {
                // A line that is not divided has a single chain, of every hex that it touches.
                add_to(&mut left_chain, right);
            }
            if left_chain.blocks() || right_chain.blocks() {
                return [None; 2];
            }
        }
        if !divided {
            right_chain = left_chain;
        }
        [
            Some(self.view_along_worse_chain(to, left_chain, right_chain)),
            Some(self.view_along_worse_chain(from, right_chain.reversed(), left_chain.reversed())),
        ]
    }

    /// The defender takes the chain that is worse to shoot along; between equals, one that hampers the attacker's legs.
    fn view_along_worse_chain(&self, target: SightPoint, left: Obstacles, right: Obstacles) -> Sight {
        let chain = if (left.modifier(), left.attacker_cover) > (right.modifier(), false) {
            left
        } else {
            right
        };
        let hex = &self[target.hex];
        let among_trees = target.top() <= hex.level + hex.woods_height;
        Sight {
            intervening_woods: chain.woods,
            intervening_clutter: chain.clutter(),
            target_woods: if among_trees { hex.woods_density() as u8 } else { 0 },
            ground_cover: chain.target_cover,
            water_cover: target.is_tall && hex.water_over(target.base) == 1,
        }
    }

    /// For each hex, the top of its ground or of whatever stands on it.
    fn hex_tops(&self) -> &[i16] {
        let top = |hex: &Hex| {
            let roof = hex.level + hex.building.map_or(0, |building| building.height);
            roof.max(hex.top_of_cover())
        };
        self.cache.hex_tops.get_or_init(|| self.hexes.iter().map(top).collect())
    }
}

/// No view that is clear has as many woods in the way as either of these.
const BLOCKED: u8 = WOODS_THAT_BLOCK;
const UNKNOWN: u16 = u16::MAX;

/// Bits 0 and 1 hold the intervening woods, 2 and 3 the target's woods, 4 ground cover, 5 water cover, and 6 and 7
/// the clutter.
fn pack(view: Option<Sight>) -> u8 {
    let Some(sight) = view else { return BLOCKED };
    let cover = u8::from(sight.ground_cover) << 4 | u8::from(sight.water_cover) << 5;
    sight.intervening_woods | sight.target_woods << 2 | cover | sight.intervening_clutter << 6
}

#[inline]
fn unpack(bits: u8) -> Option<Sight> {
    (bits != BLOCKED).then_some(Sight {
        intervening_woods: bits & 3,
        intervening_clutter: bits >> 6,
        target_woods: bits >> 2 & 3,
        ground_cover: bits >> 4 & 1 == 1,
        water_cover: bits >> 5 & 1 == 1,
    })
}

/// The views between one origin and the units of one height around it.
type ViewTable = Box<[AtomicU16]>;

/// It is filled on demand, and only for units on the floor of their hexes.
#[derive(Default)]
pub(super) struct SightCache(OnceLock<Box<[OnceLock<ViewTable>]>>);

/// A table wraps round at this many hexes, so that its size does not grow with the board's.
const TABLE_SPAN: i16 = 64;
/// A unit is either low or tall.
const HEIGHTS: usize = 2;
/// A hex has a table for each height of the origin and each height of the target.
const TABLES_PER_HEX: usize = HEIGHTS * HEIGHTS;
/// This index is beyond the end of every table.
const NOT_CACHED: usize = usize::MAX;

#[derive(Clone, Copy)]
pub struct SightTarget {
    point: SightPoint,
    /// Its index in any table, or [`NOT_CACHED`] if it is off the floor.
    cell: usize,
}

#[derive(Clone, Copy)]
pub struct SightOrigin<'a> {
    board: &'a Board,
    origin: SightPoint,
    /// There is one for low targets and one for tall ones, or none if the origin is off the floor.
    tables: &'a [OnceLock<ViewTable>],
}

impl SightOrigin<'_> {
    /// The views from the origin to `other` and back.
    #[inline(always)]
    pub fn both_ways(&self, other: SightTarget) -> [Option<Sight>; 2] {
        let cell = self.cell(other);
        let bits = match cell.map_or(UNKNOWN, |cell| cell.load(Relaxed)) {
            UNKNOWN => self.trace_and_store(other.point, cell),
            known => known,
        };
        bits.to_le_bytes().map(unpack)
    }

    /// Threads that race here store the same value.
    #[inline(never)]
    fn trace_and_store(&self, other: SightPoint, cell: Option<&AtomicU16>) -> u16 {
        let bits = u16::from_le_bytes(self.board.trace(self.origin, other).map(pack));
        if let Some(cell) = cell {
            cell.store(bits, Relaxed);
        }
        bits
    }

    #[inline(always)]
    fn cell(&self, target: SightTarget) -> Option<&AtomicU16> {
        let columns_apart = (self.origin.hex.x - target.point.hex.x).abs();
        let rows_apart = (self.origin.hex.y - target.point.hex.y).abs();
        if columns_apart.max(rows_apart) >= TABLE_SPAN / 2 {
            return None;
        }
        let table = self.tables.get(usize::from(target.point.is_tall))?;
        let empty_table = || {
            let size = self.board.size;
            let cells = size.width.min(TABLE_SPAN) as usize * size.height.min(TABLE_SPAN) as usize;
            (0..cells).map(|_| AtomicU16::new(UNKNOWN)).collect()
        };
        table.get_or_init(empty_table).get(target.cell)
    }
}
