//! A battle's map. It is format 1's with more kinds of ground.

use serde::{Deserialize, Serialize};

use super::{Bridge, Building, Size};
use crate::save::v1::{Exits, is_default};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Board {
    pub size: Size,
    /// Each distinct hex, once.
    pub palette: Vec<Hex>,
    /// A place in the palette for each hex, row by row.
    pub cells: Vec<usize>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hex {
    pub level: i16,
    pub depth: i16,
    pub terrain: Terrain,
    pub woods_height: i16,
    #[serde(skip_serializing_if = "is_default")]
    pub industry_height: i16,
    pub road: Exits,
    pub building: Option<Building>,
    pub bridge: Option<Bridge>,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Default, Serialize, Deserialize)]
    #[serde(transparent)]
    pub struct Terrain: u32 {
        const LIGHT_WOODS = 1;
        const HEAVY_WOODS = 1 << 1;
        const ULTRA_WOODS = 1 << 2;
        const JUNGLE = 1 << 3;
        const ROUGH = 1 << 4;
        const ULTRA_ROUGH = 1 << 5;
        const RUBBLE = 1 << 6;
        const ULTRA_RUBBLE = 1 << 7;
        const PAVEMENT = 1 << 8;
        const SWAMP = 1 << 9;
        const MUD = 1 << 10;
        const ICE = 1 << 11;
        const DEEP_SNOW = 1 << 12;
        const THIN_SNOW = 1 << 13;
        const SAND = 1 << 14;
        const TUNDRA = 1 << 15;
        const MAGMA_CRUST = 1 << 16;
        const LIQUID_MAGMA = 1 << 17;
        const RAPIDS = 1 << 18;
        const TORRENT = 1 << 19;
        const IMPASSABLE = 1 << 20;
        const PLANTED_FIELDS = 1 << 21;
        const HEAVY_INDUSTRY = 1 << 22;
    }
}
