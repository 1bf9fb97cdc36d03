//! Maps.

use super::{SavedForm, bare_value, same_fields, same_variants};
use crate::save::v2;
use crate::{board, scenario};

bare_value!(u8: board::Exits);

same_variants!(Ground for scenario::MapSource: Generated(kind), Board(name));
same_variants! {
    MapKind for board::MapKind:
    Plains, Woodland, Hills, River, Wetlands, Canyon, Town, Desert, Arctic, Volcanic,
}
same_fields!(Size for board::Size: width, height);
same_fields!(Hex for board::Hex: level, depth, terrain, woods_height, industry_height, road, building, bridge);
same_fields!(Building for board::Building: class, strength, height);
same_variants!(BuildingClass for board::BuildingClass: Light, Medium, Heavy, Hardened);
same_fields!(Bridge for board::Bridge: exits, strength, height);
same_fields!(Coord for board::Coord: x, y);
same_variants!(Edge for board::Edge: North, South);

const TERRAIN: [(v2::Terrain, board::Terrain); board::Terrain::all().bits().count_ones() as usize] = [
    (v2::Terrain::LIGHT_WOODS, board::Terrain::LIGHT_WOODS),
    (v2::Terrain::HEAVY_WOODS, board::Terrain::HEAVY_WOODS),
    (v2::Terrain::ULTRA_WOODS, board::Terrain::ULTRA_WOODS),
    (v2::Terrain::JUNGLE, board::Terrain::JUNGLE),
    (v2::Terrain::ROUGH, board::Terrain::ROUGH),
    (v2::Terrain::ULTRA_ROUGH, board::Terrain::ULTRA_ROUGH),
    (v2::Terrain::RUBBLE, board::Terrain::RUBBLE),
    (v2::Terrain::ULTRA_RUBBLE, board::Terrain::ULTRA_RUBBLE),
    (v2::Terrain::PAVEMENT, board::Terrain::PAVEMENT),
    (v2::Terrain::SWAMP, board::Terrain::SWAMP),
    (v2::Terrain::MUD, board::Terrain::MUD),
    (v2::Terrain::ICE, board::Terrain::ICE),
    (v2::Terrain::DEEP_SNOW, board::Terrain::DEEP_SNOW),
    (v2::Terrain::THIN_SNOW, board::Terrain::THIN_SNOW),
    (v2::Terrain::SAND, board::Terrain::SAND),
    (v2::Terrain::TUNDRA, board::Terrain::TUNDRA),
    (v2::Terrain::MAGMA_CRUST, board::Terrain::MAGMA_CRUST),
    (v2::Terrain::LIQUID_MAGMA, board::Terrain::LIQUID_MAGMA),
    (v2::Terrain::RAPIDS, board::Terrain::RAPIDS),
    (v2::Terrain::TORRENT, board::Terrain::TORRENT),
    (v2::Terrain::IMPASSABLE, board::Terrain::IMPASSABLE),
    (v2::Terrain::PLANTED_FIELDS, board::Terrain::PLANTED_FIELDS),
    (v2::Terrain::HEAVY_INDUSTRY, board::Terrain::HEAVY_INDUSTRY),
];

impl SavedForm<board::Terrain> for v2::Terrain {
    fn save(live: &board::Terrain) -> Self {
        let present = TERRAIN.into_iter().filter(|&(_, flag)| live.contains(flag));
        present.map(|(saved, _)| saved).collect()
    }

    fn restore(self) -> Result<board::Terrain, String> {
        let present = TERRAIN.into_iter().filter(|&(flag, _)| self.contains(flag));
        Ok(present.map(|(_, live)| live).collect())
    }
}

impl SavedForm<board::Facing> for i16 {
    fn save(live: &board::Facing) -> Self {
        (*live).into()
    }

    fn restore(self) -> Result<board::Facing, String> {
        Ok(self.into())
    }
}

impl SavedForm<board::Board> for v2::Board {
    fn save(live: &board::Board) -> Self {
        let mut palette: Vec<board::Hex> = Vec::new();
        let mut cells = Vec::new();
        for place in live.coords() {
            let hex = live[place];
            let known = palette.iter().position(|&other| other == hex);
            cells.push(known.unwrap_or(palette.len()));
            if known.is_none() {
                palette.push(hex);
            }
        }
        Self {
            size: SavedForm::save(&live.size()),
            palette: SavedForm::save(&palette),
            cells,
        }
    }

    fn restore(self) -> Result<board::Board, String> {
        let size = board::Size::new(self.size.width.into(), self.size.height.into());
        let size = size.map_err(|error| error.to_string())?;
        let palette: Vec<board::Hex> = self.palette.restore()?;
        let hexes: Option<Vec<_>> = self.cells.iter().map(|&cell| palette.get(cell).copied()).collect();
        let hexes = hexes.ok_or("a cell names a hex that the palette lacks")?;
        board::Board::new(size, hexes).map_err(|error| error.to_string())
    }
}
