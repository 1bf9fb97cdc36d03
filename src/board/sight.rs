//! Line of sight between two units, and the cache that all battles on a board share.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::{Board, Coord, Hex};

/// Where a unit is, as far as seeing goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stature {
    pub hex: Coord,
    /// The level of its feet.
    pub base: i16,
    /// A standing Mek rises one level above its feet; everything else rises none.
    pub tall: bool,
}

impl Stature {
    pub fn top(self) -> i16 {
        self.base + i16::from(self.tall)
    }

    pub fn is_submerged(self, hex: &Hex) -> bool {
        hex.water_over(self.top()) > 0
    }
}

/// What lies between an attacker and a target that it can see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sight {
    /// 1 for each light woods in the way and 2 for each heavy.
    pub intervening_woods: u8,
    /// The same, for the target's own hex.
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

struct Line {
    from: Stature,
    to: Stature,
    /// Then it must keep to the water all the way.
    under_water: bool,
}

/// What one chain of hexes puts in the way.
#[derive(Clone, Copy, Default)]
struct Obstacles {
    woods: u8,
    cover: bool,
    attacker_cover: bool,
}

impl Obstacles {
    fn blocks(self) -> bool {
        self.woods >= WOODS_THAT_BLOCK
    }

    fn add(&mut self, hex: &Hex, &Line { from, to, under_water }: &Line, (beside_from, beside_to): (bool, bool)) {
        let intervenes = |height: i16| {
            let (over_from, over_to) = (height > from.top(), height > to.top());
            over_from && (over_to || beside_from) || over_to && beside_to
        };
        let ground = if under_water { hex.floor() } else { hex.level };
        let solid = ground + hex.building.map_or(0, |building| building.height);
        if intervenes(solid) || under_water && hex.depth == 0 {
            self.woods = WOODS_THAT_BLOCK;
        } else if intervenes(hex.level + hex.woods_height) {
            self.woods = self.woods.saturating_add(hex.woods() as u8);
        }
        self.cover |= beside_to && to.tall && solid == to.top() && from.top() <= to.top();
        self.attacker_cover |= beside_from && from.tall && solid == from.top() && to.top() <= from.top();
    }

    fn reversed(self) -> Self {
        Self {
            cover: self.attacker_cover,
            attacker_cover: self.cover,
            ..self
        }
    }

    fn modifier(self) -> u8 {
        self.woods + u8::from(self.cover)
    }
}

impl Board {
    /// The view from one unit to another, or `None` if it is blocked. Both must be on the board.
    #[inline]
    pub fn sight(&self, from: Stature, to: Stature) -> Option<Sight> {
        self.sight_both_ways(from, to)[0]
    }

    /// The views from `anchor` to `other` and back.
    #[inline]
    pub fn sight_both_ways(&self, anchor: Stature, other: Stature) -> [Option<Sight>; 2] {
        self.vantage(anchor).both_ways(self.sought(other))
    }

    /// For asking about one place against many anchors.
    #[inline(always)]
    pub fn sought(&self, stature: Stature) -> Sought {
        let wrapped = |place: i16| place as usize % SPAN as usize;
        let cell = wrapped(stature.hex.y) * self.size.width.min(SPAN) as usize + wrapped(stature.hex.x);
        Sought {
            stature,
            cell: if stature.base == self[stature.hex].floor() {
                cell
            } else {
                usize::MAX
            },
        }
    }

    /// For asking about many places against one anchor.
    #[inline]
    pub fn vantage(&self, anchor: Stature) -> Vantage<'_> {
        let anchors = self
            .memory
            .sight
            .0
            .get_or_init(|| (0..4 * self.size.area()).map(|_| OnceLock::new()).collect());
        let first = 4 * self.index_of(anchor.hex) + 2 * usize::from(anchor.tall);
        let known = if anchor.base == self[anchor.hex].floor() {
            &anchors[first..first + 2]
        } else {
            &[]
        };
        Vantage {
            board: self,
            anchor,
            known,
        }
    }

    /// The views from one unit to the other and back. The same hexes are in the way of both.
    pub(super) fn trace(&self, from: Stature, to: Stature) -> [Option<Sight>; 2] {
        let (from_hex, to_hex) = (&self[from.hex], &self[to.hex]);
        let under_water = from.is_submerged(from_hex) || to.is_submerged(to_hex);
        if under_water && from_hex.water_over(from.base).min(to_hex.water_over(to.base)) == 0 {
            return [None; 2];
        }
        let line = Line { from, to, under_water };
        let divided = from.hex.is_along_edges_to(to.hex);
        let last = (from.hex.distance(to.hex) - 2) as usize;
        // Between the hexes at its ends, only what rises above both units can matter.
        let (skyline, eye_level) = (
            self.skyline(),
            if under_water {
                i16::MIN
            } else {
                from.top().max(to.top())
            },
        );
        let mut chains = [Obstacles::default(); 2];
        for (index, (left, right)) in from.hex.line_to(to.hex).enumerate() {
            let beside = (index == 0, index == last);
            let mut blocks = |chain: usize, at: Coord| {
                let matters = self.contains(at) && (skyline[self.index_of(at)] > eye_level || beside.0 || beside.1);
                matters && {
                    chains[chain].add(&self[at], &line, beside);
                    chains[chain].blocks()
                }
            };
            if blocks(0, left)
                || left != right && blocks(divided.into(), right)
                || divided && left == right && blocks(1, right)
            {
                return [None; 2];
            }
        }
        let [left, right] = if divided { chains } else { [chains[0]; 2] };
        [
            self.view_of(to, left, right),
            self.view_of(from, right.reversed(), left.reversed()),
        ]
        .map(Some)
    }

    /// The defender takes the chain that is worse to shoot along; between equals, one that hampers the attacker's legs.
    fn view_of(&self, target: Stature, left: Obstacles, right: Obstacles) -> Sight {
        let chain = if (left.modifier(), left.attacker_cover) > (right.modifier(), false) {
            left
        } else {
            right
        };
        let hex = &self[target.hex];
        let among_trees = target.top() <= hex.level + hex.woods_height;
        Sight {
            intervening_woods: chain.woods,
            target_woods: if among_trees { hex.woods() as u8 } else { 0 },
            ground_cover: chain.cover,
            water_cover: target.tall && hex.water_over(target.base) == 1,
        }
    }

    /// For each hex, the top of its ground, building or trees.
    fn skyline(&self) -> &[i16] {
        let top = |hex: &Hex| hex.level + hex.building.map_or(0, |it| it.height).max(hex.woods_height).max(0);
        self.memory.skyline.get_or_init(|| self.hexes.iter().map(top).collect())
    }
}

const UNKNOWN: u16 = 0;
const BLOCKED: u8 = 1 << 6;
const CLEAR: u8 = 1 << 7;

fn pack(view: Option<Sight>) -> u8 {
    view.map_or(BLOCKED, |sight| {
        let cover = u8::from(sight.ground_cover) << 4 | u8::from(sight.water_cover) << 5;
        CLEAR | sight.intervening_woods | sight.target_woods << 2 | cover
    })
}

#[inline]
fn unpack(bits: u8) -> Option<Sight> {
    (bits != BLOCKED).then_some(Sight {
        intervening_woods: bits & 3,
        target_woods: bits >> 2 & 3,
        ground_cover: bits >> 4 & 1 == 1,
        water_cover: bits >> 5 & 1 == 1,
    })
}

/// The views between one anchor and the units of one height around it.
type Surroundings = Box<[AtomicU16]>;

/// Filled as it is asked, and only for units on the floor of their hexes.
#[derive(Default)]
pub(super) struct SightCache(OnceLock<Box<[OnceLock<Surroundings>]>>);

/// Surroundings wrap round at this many hexes, which keeps their size apart from the board's.
const SPAN: i16 = 64;

/// A unit that is looked for.
#[derive(Clone, Copy)]
pub struct Sought {
    stature: Stature,
    /// Its index in any surroundings; out of their range if it is off the floor.
    cell: usize,
}

#[derive(Clone, Copy)]
pub struct Vantage<'a> {
    board: &'a Board,
    anchor: Stature,
    /// For low units and for tall ones; neither, if the anchor is off the floor.
    known: &'a [OnceLock<Surroundings>],
}

impl Vantage<'_> {
    /// The views from the anchor to `other` and back.
    #[inline(always)]
    pub fn both_ways(&self, other: Sought) -> [Option<Sight>; 2] {
        let cell = self.cell(other);
        let bits = match cell.map_or(UNKNOWN, |cell| cell.load(Relaxed)) {
            UNKNOWN => self.learn(other.stature, cell),
            known => known,
        };
        bits.to_le_bytes().map(unpack)
    }

    /// Threads that race here store the same value.
    #[inline(never)]
    fn learn(&self, other: Stature, cell: Option<&AtomicU16>) -> u16 {
        let bits = u16::from_le_bytes(self.board.trace(self.anchor, other).map(pack));
        cell.inspect(|cell| cell.store(bits, Relaxed));
        bits
    }

    #[inline(always)]
    fn cell(&self, Sought { stature: other, cell }: Sought) -> Option<&AtomicU16> {
        let (anchor, size) = (self.anchor.hex, self.board.size);
        let near = (anchor.x - other.hex.x).abs().max((anchor.y - other.hex.y).abs()) < SPAN / 2;
        let known = self.known.get(usize::from(other.tall)).filter(|_| near)?;
        let cells = || size.width.min(SPAN) as usize * size.height.min(SPAN) as usize;
        known
            .get_or_init(|| (0..cells()).map(|_| AtomicU16::default()).collect())
            .get(cell)
    }
}
