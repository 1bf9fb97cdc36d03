//! `.board` files.

use super::{Fault, Line};
use crate::board::{Board, Bridge, Building, BuildingClass, Coord, Exits, Facing, Hex, Size, Terrain};

const MOST_HEXES: usize = (Size::LONGEST_SIDE as usize).pow(2);
/// Terrain whose level chooses among these kinds, from 1; the last serves for any higher level.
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

/// Terrain whose presence is all that counts.
const PLAIN: [(&str, Terrain); 8] = [
    ("jungle", Terrain::JUNGLE),
    ("pavement", Terrain::PAVEMENT),
    ("swamp", Terrain::SWAMP),
    ("mud", Terrain::MUD),
    ("ice", Terrain::ICE),
    ("sand", Terrain::SAND),
    ("tundra", Terrain::TUNDRA),
    ("impassable", Terrain::IMPASSABLE),
];

/// A hex, and whether its road or bridge has yet to find its exits.
#[derive(Clone, Copy, Default)]
struct Tile {
    hex: Hex,
    is_way: bool,
    joins_neighbours: bool,
}

pub(super) fn parse(text: &str) -> Result<Board, Fault> {
    let mut size = None;
    let mut tiles = Vec::new();
    let mut roads_join_pavement = true;
    for line in Line::all(text) {
        let lower = line.text.to_lowercase();
        let (head, quoted) = lower.split_once('"').unwrap_or((&lower, ""));
        match head.split_whitespace().collect::<Vec<_>>()[..] {
            ["size", width, height] => {
                size = Some(Size::new(
                    line.parse(width, "a width")?,
                    line.parse(height, "a height")?,
                )?)
            }
            ["size", ..] => return Err(line.fault("a size is a width and a height")),
            ["option", "exit_roads_to_pavement", value] => roads_join_pavement = value != "false",
            // Labels are passed over, as MegaMek passes them over: hexes fill the board row by row.
            ["hex", ..] if tiles.len() == MOST_HEXES => return Err(Fault::TooMany(MOST_HEXES, "hexes")),
            ["hex", _, level] => tiles.push(tile(line, level, quoted.split('"').next().unwrap_or(""))?),
            ["hex", ..] => return Err(line.fault("a hex is a label, a level and its terrain in quotes")),
            ["end"] => break,
            _ => {}
        }
    }
    let size = size.ok_or_else(|| Fault::Missing("\"size\" line, so it is not a .board file".into()))?;
    if tiles.is_empty() {
        return Ok(Board::open(size));
    }
    let mut board = Board::new(size, tiles.iter().map(|tile| tile.hex).collect())?;
    for (at, _) in board.coords().zip(&tiles).filter(|(_, tile)| tile.joins_neighbours) {
        let joins = |next: Coord| {
            let tile = board.contains(next).then(|| tiles[board.index_of(next)]);
            tile.is_some_and(|tile| tile.is_way || roads_join_pavement && tile.hex.has(Terrain::PAVEMENT))
        };
        let exits = Facing::ALL
            .into_iter()
            .filter(|&way| joins(at.neighbour(way)))
            .fold(Exits::default(), Exits::with);
        board.alter(at, |hex| {
            *hex.bridge.as_mut().map_or(&mut hex.road, |bridge| &mut bridge.exits) = exits
        });
    }
    Ok(board)
}

fn tile(line: Line, level: &str, terrain: &str) -> Result<Tile, Fault> {
    let mut features = Vec::new();
    for feature in terrain.split(';').map(str::trim).filter(|feature| !feature.is_empty()) {
        let mut fields = feature.split(':').map(str::trim);
        let name = fields.next().unwrap_or("");
        let level: i32 = line.parse(fields.next().unwrap_or("1"), name)?;
        let exits = fields
            .next()
            .map(|exits| line.parse::<i32>(exits, "a set of exits"))
            .transpose()?;
        features.push((name, level, exits.map(|bits| Exits(bits as u8 & 0b11_1111))));
    }
    let find = |wanted: &str| features.iter().find(|feature| feature.0 == wanted);
    let figure = |name: &str| find(name).map(|feature| feature.1.clamp(0, i16::MAX.into()) as i16);
    let grade = |name: &str, grades: usize| figure(name).map(|level| (level as usize).clamp(1, grades) - 1);
    let exits = |name: &str| find(name).and_then(|feature| feature.2).unwrap_or_default();

    let graded = GRADED
        .iter()
        .filter_map(|(name, kinds)| Some(kinds[grade(name, kinds.len())?]));
    let plain = PLAIN
        .iter()
        .filter(|(name, _)| find(name).is_some())
        .map(|found| found.1);
    let mut hex = Hex {
        level: line.parse(level, "a level")?,
        depth: figure("water").unwrap_or(0),
        terrain: graded.chain(plain).collect(),
        road: exits("road"),
        building: grade("building", BuildingClass::ALL.len()).map(|grade| {
            let class = BuildingClass::ALL[grade];
            let strength = figure("bldg_cf").map_or(class.usual_strength(), |strength| strength as u16);
            Building {
                class,
                strength,
                height: figure("bldg_elev").unwrap_or(1),
            }
        }),
        bridge: find("bridge").map(|_| Bridge {
            exits: exits("bridge"),
            strength: figure("bridge_cf").map_or(BuildingClass::Medium.usual_strength(), |strength| strength as u16),
            height: figure("bridge_elev").unwrap_or(0),
        }),
        woods_height: 0,
    };
    if hex.woods() > 0 {
        hex.woods_height = figure("foliage_elev").unwrap_or(Hex::USUAL_WOODS_HEIGHT + hex.woods() / 3);
    }
    let way = find("bridge").or(find("road"));
    Ok(Tile {
        hex,
        is_way: way.is_some(),
        joins_neighbours: way.is_some_and(|way| way.2.is_none()),
    })
}
