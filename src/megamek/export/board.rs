//! Writes a `.board` file.

use super::SIGNATURE;
use crate::board::{Board, BuildingClass, Hex, Terrain};

/// Each kind of ground that has no height of its own, with its entry in a board file.
const GROUND: [(Terrain, &str); 18] = [
    (Terrain::ROUGH, "rough:1"),
    (Terrain::ULTRA_ROUGH, "rough:2"),
    (Terrain::RUBBLE, "rubble:2"),
    (Terrain::ULTRA_RUBBLE, "rubble:6"),
    (Terrain::PAVEMENT, "pavement:1"),
    (Terrain::SWAMP, "swamp:1"),
    (Terrain::MUD, "mud:1"),
    (Terrain::ICE, "ice:1"),
    (Terrain::THIN_SNOW, "snow:1"),
    (Terrain::DEEP_SNOW, "snow:2"),
    (Terrain::SAND, "sand:1"),
    (Terrain::TUNDRA, "tundra:1"),
    (Terrain::MAGMA_CRUST, "magma:1"),
    (Terrain::LIQUID_MAGMA, "magma:2"),
    (Terrain::RAPIDS, "rapids:1"),
    (Terrain::TORRENT, "rapids:2"),
    (Terrain::IMPASSABLE, "impassable:1"),
    (Terrain::PLANTED_FIELDS, "planted_fields:1"),
];

pub(super) fn text(board: &Board) -> String {
    let size = board.size();
    let mut text = format!("size {} {}\n# {SIGNATURE}\n", size.width, size.height);
    for coord in board.coords() {
        let hex = &board[coord];
        let column = coord.x + 1;
        let row = coord.y + 1;
        text += &format!("hex {column:02}{row:02} {} \"{}\" \"\"\n", hex.level, terrain(hex));
    }
    text + "end\n"
}

fn terrain(hex: &Hex) -> String {
    let mut entries = Vec::new();
    for (terrain, entry) in GROUND {
        if hex.has(terrain) {
            entries.push(entry.to_owned());
        }
    }
    if hex.woods_density() > 0 {
        let trees = if hex.has(Terrain::JUNGLE) { "jungle" } else { "woods" };
        entries.push(format!(
            "{trees}:{};foliage_elev:{}",
            hex.woods_density(),
            hex.woods_height
        ));
    }
    if hex.has(Terrain::HEAVY_INDUSTRY) {
        entries.push(format!("heavy_industrial:{}", hex.industry_height));
    }
    // MegaMek refuses rapids that have no water, however shallow.
    if hex.depth > 0 || hex.has(Terrain::RAPIDS | Terrain::TORRENT) {
        entries.push(format!("water:{}", hex.depth));
    }
    if !hex.road.is_empty() {
        entries.push(format!("road:1:{}", hex.road.0));
    }
    if let Some(building) = hex.building {
        let class = match building.class {
            BuildingClass::Light => 1,
            BuildingClass::Medium => 2,
            BuildingClass::Heavy => 3,
            BuildingClass::Hardened => 4,
        };
        entries.push(format!(
            "building:{class};bldg_cf:{};bldg_elev:{}",
            building.strength, building.height
        ));
    }
    if let Some(bridge) = hex.bridge {
        entries.push(format!(
            "bridge:2:{};bridge_cf:{};bridge_elev:{}",
            bridge.exits.0, bridge.strength, bridge.height
        ));
    }
    entries.join(";")
}
