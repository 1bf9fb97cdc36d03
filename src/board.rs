//! Hexes, terrain, line of sight and generated maps.

mod generate;
mod geometry;
mod hex;
mod sight;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::ops::Index;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde::{Deserialize, Serialize};

pub use generate::MapKind;
pub use geometry::{Bearing, Coord, Facing};
pub use hex::{Bridge, Building, BuildingClass, Exits, Hex, Terrain};
pub use sight::{Sight, SightOrigin, SightPoint};

use sight::SightCache;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    pub width: i16,
    pub height: i16,
}

impl Size {
    pub const LONGEST_SIDE: i16 = 250;

    pub fn new(width: i64, height: i64) -> Result<Self, BoardError> {
        let allowed = 1..=i64::from(Self::LONGEST_SIDE);
        if !allowed.contains(&width) || !allowed.contains(&height) {
            return Err(BoardError::Size { width, height });
        }
        Ok(Self {
            width: width as i16,
            height: height as i16,
        })
    }

    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edge {
    North,
    South,
}

impl Edge {
    pub fn opposite(self) -> Self {
        match self {
            Self::North => Self::South,
            Self::South => Self::North,
        }
    }

    /// The facing that looks from this edge across the board.
    pub fn inward(self) -> Facing {
        match self {
            Self::North => Facing::SOUTH,
            Self::South => Facing::NORTH,
        }
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BoardError {
    #[error("a board is 1 to {} hexes a side, not {width} by {height}", Size::LONGEST_SIDE)]
    Size { width: i64, height: i64 },
    #[error("the board has {found} hexes where its size calls for {expected}")]
    HexCount { expected: usize, found: usize },
    #[error("hex {0} has a level, depth or height beyond {limit}", limit = Hex::HIGHEST_LEVEL)]
    Level(Coord),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "PackedBoard", into = "PackedBoard")]
pub struct Board {
    size: Size,
    hexes: Vec<Hex>,
    /// A copy of a board shares this until one of its hexes is altered.
    cache: Arc<BoardCache>,
}

/// What has been worked out about a board, for every battle on it to use.
#[derive(Default)]
struct BoardCache {
    hex_tops: OnceLock<Box<[i16]>>,
    highest: OnceLock<i16>,
    sight: SightCache,
    /// The keys and caches of [`Board::cache_for`], whose types belong to the modules that ask for them.
    keyed: Mutex<Vec<Box<dyn Any + Send>>>,
}

impl std::fmt::Debug for BoardCache {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("BoardCache")
    }
}

impl Board {
    /// `hexes` run row by row from the top left.
    pub fn new(size: Size, hexes: Vec<Hex>) -> Result<Self, BoardError> {
        if hexes.len() != size.area() {
            return Err(BoardError::HexCount {
                expected: size.area(),
                found: hexes.len(),
            });
        }
        let board = Self {
            size,
            hexes,
            cache: Arc::default(),
        };
        if let Some(at) = board.coords().find(|&at| !board[at].is_within_limits()) {
            return Err(BoardError::Level(at));
        }
        Ok(board)
    }

    /// Makes a board of clear ground at level 0.
    pub fn open(size: Size) -> Self {
        Self {
            size,
            hexes: vec![Hex::default(); size.area()],
            cache: Arc::default(),
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn contains(&self, at: Coord) -> bool {
        (0..self.size.width).contains(&at.x) && (0..self.size.height).contains(&at.y)
    }

    pub fn get(&self, at: Coord) -> Option<&Hex> {
        self.contains(at).then(|| &self[at])
    }

    /// Changes a hex, if it is on the board.
    pub fn alter(&mut self, at: Coord, change: impl FnOnce(&mut Hex)) {
        if self.contains(at) {
            let index = self.index_of(at);
            change(&mut self.hexes[index]);
            self.cache = Arc::default();
        }
    }

    /// Lowers the construction factor of the building or bridge in a hex. The caches are kept, since this changes
    /// neither line of sight nor movement.
    pub fn damage_structure(&mut self, at: Coord, damage: u16) {
        if !self.contains(at) {
            return;
        }
        let index = self.index_of(at);
        let hex = &mut self.hexes[index];
        if let Some(building) = &mut hex.building {
            building.strength = building.strength.saturating_sub(damage);
        } else if let Some(bridge) = &mut hex.bridge {
            bridge.strength = bridge.strength.saturating_sub(damage);
        }
    }

    /// The highest level that a jump might have to clear.
    pub fn highest_jump_obstacle(&self) -> i16 {
        *self
            .cache
            .highest
            .get_or_init(|| self.hexes.iter().map(Hex::level_to_clear).max().unwrap_or(0))
    }

    /// The cache of this type that all users of the board share for this key. It starts empty, and does so again after
    /// a hex is altered.
    pub fn cache_for<K, C>(&self, key: K) -> Arc<C>
    where
        K: PartialEq + Send + 'static,
        C: Default + Send + Sync + 'static,
    {
        let mut caches = self.cache.keyed.lock().unwrap_or_else(PoisonError::into_inner);
        for entry in caches.iter() {
            if let Some((known_key, cache)) = entry.downcast_ref::<(K, Arc<C>)>()
                && *known_key == key
            {
                return Arc::clone(cache);
            }
        }
        let cache = Arc::new(C::default());
        caches.push(Box::new((key, Arc::clone(&cache))));
        cache
    }

    /// A dense index for tables with one entry for each hex.
    pub fn index_of(&self, at: Coord) -> usize {
        at.y as usize * self.size.width as usize + at.x as usize
    }

    /// Whether all six neighbours of the hex are on the board.
    #[inline]
    pub fn is_interior(&self, at: Coord) -> bool {
        (1..self.size.width - 1).contains(&at.x) && (1..self.size.height - 1).contains(&at.y)
    }

    /// What to add to a hex's index to get that of the hex behind each facing. The first row is for even columns and
    /// the second for odd ones.
    pub fn offsets_behind(&self) -> [[isize; 6]; 2] {
        [0, 1].map(|x| {
            let behind = Facing::ALL.map(|facing| Coord { x, y: 0 }.ahead(facing, -1));
            behind.map(|hex| isize::from(hex.y * self.size.width + hex.x - x))
        })
    }

    pub fn coords(&self) -> impl Iterator<Item = Coord> + use<> {
        let Size { width, height } = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| Coord { x, y }))
    }

    pub fn rows_from(&self, edge: Edge, at: Coord) -> i16 {
        match edge {
            Edge::North => at.y,
            Edge::South => self.size.height - 1 - at.y,
        }
    }

    pub fn hexes_along(&self, edge: Edge) -> impl Iterator<Item = Coord> + use<> {
        let y = self.rows_from(edge, Coord::default());
        (0..self.size.width).map(move |x| Coord { x, y })
    }
}

impl Index<Coord> for Board {
    type Output = Hex;
    fn index(&self, at: Coord) -> &Hex {
        &self.hexes[self.index_of(at)]
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.hexes == other.hexes
    }
}

/// A board as it is saved: each distinct hex once, and an index into those for every place.
#[derive(Serialize, Deserialize)]
struct PackedBoard {
    size: Size,
    palette: Vec<Hex>,
    cells: Vec<usize>,
}

impl From<Board> for PackedBoard {
    fn from(board: Board) -> Self {
        let mut palette = Vec::new();
        let mut cells = Vec::new();
        for hex in board.hexes {
            if let Some(index) = palette.iter().position(|known| *known == hex) {
                cells.push(index);
            } else {
                cells.push(palette.len());
                palette.push(hex);
            }
        }
        Self {
            size: board.size,
            palette,
            cells,
        }
    }
}

impl TryFrom<PackedBoard> for Board {
    type Error = BoardError;
    fn try_from(PackedBoard { size, palette, cells }: PackedBoard) -> Result<Self, BoardError> {
        let hexes = cells.iter().map_while(|&cell| palette.get(cell).copied()).collect();
        Self::new(Size::new(size.width.into(), size.height.into())?, hexes)
    }
}
