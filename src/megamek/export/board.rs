//! Writes a `.board` file.

use super::SIGNATURE;
use crate::board::{Board, Hex, Terrain};

/// Woods apart, each kind of ground as a board file has it.
const GROUND: [(Terrain, &str); 17] = [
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
];

pub(super) fn text(board: &Board) -> String {
    let hexes = board.coords().map(|at| {
        format!(
            "hex {:02}{:02} {} \"{}\" \"\"\n",
            at.x + 1,
            at.y + 1,
            board[at].level,
            terrain(&board[at])
        )
    });
    let size = board.size();
    format!(
        "size {} {}\n# {SIGNATURE}\n{}end\n",
        size.width,
        size.height,
        hexes.collect::<String>()
    )
}

fn terrain(hex: &Hex) -> String {
    let mut features: Vec<_> = GROUND
        .iter()
        .filter(|it| hex.has(it.0))
        .map(|it| it.1.to_owned())
        .collect();
    if hex.woods() > 0 {
        let trees = if hex.has(Terrain::JUNGLE) { "jungle" } else { "woods" };
        features.push(format!("{trees}:{};foliage_elev:{}", hex.woods(), hex.woods_height));
    }
    // MegaMek refuses rapids that have no water, however shallow.
    if hex.depth > 0 || hex.has(Terrain::RAPIDS | Terrain::TORRENT) {
        features.push(format!("water:{}", hex.depth));
    }
    if !hex.road.is_empty() {
        features.push(format!("road:1:{}", hex.road.0));
    }
    features.extend(hex.building.map(|it| {
        format!(
            "building:{};bldg_cf:{};bldg_elev:{}",
            it.class as u8 + 1,
            it.strength,
            it.height
        )
    }));
    features.extend(hex.bridge.map(|it| {
        format!(
            "bridge:2:{};bridge_cf:{};bridge_elev:{}",
            it.exits.0, it.strength, it.height
        )
    }));
    features.join(";")
}
