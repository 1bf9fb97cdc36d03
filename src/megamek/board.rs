//! `.board` files.

use super::ReadError;
use super::text::{TextLine, normalise};
use crate::board::{Board, Bridge, Building, BuildingClass, Exits, Facing, Hex, Size, Terrain};

const MOST_HEXES: usize = (Size::LONGEST_SIDE as usize).pow(2);
/// For this terrain, level 1 is the first of the kinds, and so on. The last serves for any higher level.
const GRADED: [(&str, &[Terrain]); 7] = [
    (
        "woods",
        &[Terrain::LIGHT_WOODS, Terrain::HEAVY_WOODS, Terrain::ULTRA_WOODS],
    ),
    (
        "jungle",
        &[Terrain::LIGHT_WOODS, Terrain::HEAVY_WOODS, Terrain::ULTRA_WOODS],
    ),
    ("rough", &[Terrain::ROUGH, Terrain::ULTRA_ROUGH]),
    (
        "rubble",
        &[
            Terrain::RUBBLE,
            Terrain::RUBBLE,
            Terrain::RUBBLE,
            Terrain::RUBBLE,
            Terrain::RUBBLE,
            Terrain::ULTRA_RUBBLE,
        ],
    ),
    ("magma", &[Terrain::MAGMA_CRUST, Terrain::LIQUID_MAGMA]),
    ("snow", &[Terrain::THIN_SNOW, Terrain::DEEP_SNOW]),
    ("rapids", &[Terrain::RAPIDS, Terrain::TORRENT]),
];

/// For this terrain, the level makes no difference to the kind.
const UNGRADED: [(&str, Terrain); 10] = [
    ("jungle", Terrain::JUNGLE),
    ("pavement", Terrain::PAVEMENT),
    ("swamp", Terrain::SWAMP),
    ("mud", Terrain::MUD),
    ("ice", Terrain::ICE),
    ("sand", Terrain::SAND),
    ("tundra", Terrain::TUNDRA),
    ("impassable", Terrain::IMPASSABLE),
    ("planted_fields", Terrain::PLANTED_FIELDS),
    ("heavy_industrial", Terrain::HEAVY_INDUSTRY),
];

#[derive(Clone, Copy, Default)]
struct HexLine {
    hex: Hex,
    has_road_or_bridge: bool,
    /// The road or bridge gives no exits, so it leads to each neighbour that has one.
    joins_neighbours: bool,
}

pub(super) fn parse(text: &str) -> Result<Board, ReadError> {
    let mut size = None;
    let mut hexes = Vec::new();
    let mut roads_join_pavement = true;
    for line in TextLine::all(text) {
        let lower = line.text.to_lowercase();
        let mut pieces = lower.split('"');
        let head = pieces.next().unwrap_or("");
        let terrain = pieces.next().unwrap_or("");
        let words = normalise(head);
        let words: Vec<_> = words.split(' ').collect();
        if matches!(words[..], ["size" | "option" | "hex", ..]) {
            line.piece(head).check_encoding()?;
        }
        match words[..] {
            ["size", width, height] => {
                size = Some(Size::new(
                    line.parse(width, "a width")?,
                    line.parse(height, "a height")?,
                )?);
            }
            ["size", ..] => return Err(line.fault("a size is a width and a height")),
            ["option", "exit_roads_to_pavement", value] => roads_join_pavement = value != "false",
            ["hex", ..] if hexes.len() == MOST_HEXES => return Err(ReadError::TooMany(MOST_HEXES, "hexes")),
            // Labels are passed over, as MegaMek passes them over: hexes fill the board row by row.
            ["hex", _label, level] => hexes.push(read_hex(line.piece(terrain), level)?),
            ["hex", ..] => return Err(line.fault("a hex is a label, a level and its terrain in quotes")),
            ["end"] => break,
            _ => {}
        }
    }
    let size = size.ok_or_else(|| ReadError::Missing("\"size\" line, so it is not a .board file".into()))?;
    // As in MegaMek, the hexes that a file leaves out are clear and at level 0.
    if hexes.len() < size.area() {
        hexes.resize(size.area(), HexLine::default());
    }
    let mut board = Board::new(size, hexes.iter().map(|line| line.hex).collect())?;
    join_roads(&mut board, &hexes, roads_join_pavement);
    Ok(board)
}

fn join_roads(board: &mut Board, hexes: &[HexLine], roads_join_pavement: bool) {
    for (coord, line) in board.coords().zip(hexes) {
        if !line.joins_neighbours {
            continue;
        }
        let mut exits = Exits::default();
        for facing in Facing::ALL {
            let next = coord.neighbour(facing);
            if !board.contains(next) {
                continue;
            }
            let neighbour = hexes[board.index_of(next)];
            if neighbour.has_road_or_bridge || roads_join_pavement && neighbour.hex.has(Terrain::PAVEMENT) {
                exits = exits.with(facing);
            }
        }
        board.alter(coord, |hex| match &mut hex.bridge {
            Some(bridge) => bridge.exits = exits,
            None => hex.road = exits,
        });
    }
}

/// One entry of a hex's terrain, written as `name:level` or `name:level:exits`.
struct TerrainEntry<'a> {
    name: &'a str,
    level: i16,
    exits: Option<Exits>,
}

impl<'a> TerrainEntry<'a> {
    fn read(line: TextLine, text: &'a str) -> Result<Self, ReadError> {
        const ONE_BIT_FOR_EACH_HEXSIDE: u8 = 0b11_1111;
        let mut fields = text.split(':').map(str::trim);
        let name = fields.next().unwrap_or("");
        let level: i32 = line.parse(fields.next().unwrap_or("1"), name)?;
        let exits = match fields.next() {
            Some(bits) => Some(Exits(
                line.parse::<i32>(bits, "a set of exits")? as u8 & ONE_BIT_FOR_EACH_HEXSIDE,
            )),
            None => None,
        };
        Ok(Self {
            name,
            level: level.clamp(0, i16::MAX.into()) as i16,
            exits,
        })
    }

    /// Level 1 chooses the first of the kinds, and the last serves for any higher level.
    fn choose<T: Copy>(&self, kinds: &[T]) -> T {
        kinds[(self.level as usize).clamp(1, kinds.len()) - 1]
    }
}

fn read_hex(terrain: TextLine, level: &str) -> Result<HexLine, ReadError> {
    terrain.check_encoding()?;
    let mut features = Vec::new();
    for text in terrain.text.split(';').map(str::trim).filter(|text| !text.is_empty()) {
        features.push(TerrainEntry::read(terrain, text)?);
    }
    let find = |name: &str| features.iter().find(|feature| feature.name == name);
    let level_of = |name: &str| find(name).map(|feature| feature.level);
    let strength =
        |name: &str, class: BuildingClass| level_of(name).map_or(class.usual_strength(), |level| level as u16);

    let graded = GRADED
        .iter()
        .filter_map(|(name, kinds)| Some(find(name)?.choose(kinds)));
    let ungraded = UNGRADED
        .iter()
        .filter(|(name, _)| find(name).is_some())
        .map(|&(_, kind)| kind);
    let mut hex = Hex {
        level: terrain.parse(level, "a level")?,
        depth: level_of("water").unwrap_or(0),
        terrain: graded.chain(ungraded).collect(),
        road: find("road").and_then(|road| road.exits).unwrap_or_default(),
        building: find("building").map(|building| {
            let class = building.choose(&BuildingClass::ALL);
            Building {
                class,
                strength: strength("bldg_cf", class),
                height: level_of("bldg_elev").unwrap_or(1),
            }
        }),
        bridge: find("bridge").map(|bridge| Bridge {
            exits: bridge.exits.unwrap_or_default(),
            strength: strength("bridge_cf", BuildingClass::Medium),
            height: level_of("bridge_elev").unwrap_or(0),
        }),
        woods_height: 0,
        industry_height: level_of("heavy_industrial").unwrap_or(0),
    };
    if hex.woods_density() > 0 {
        // Ultra-heavy woods, of density 3, stand one level taller than others.
        hex.woods_height = level_of("foliage_elev").unwrap_or(Hex::USUAL_WOODS_HEIGHT + hex.woods_density() / 3);
    }
    let road_or_bridge = find("bridge").or(find("road"));
    Ok(HexLine {
        hex,
        has_road_or_bridge: road_or_bridge.is_some(),
        joins_neighbours: road_or_bridge.is_some_and(|feature| feature.exits.is_none()),
    })
}
