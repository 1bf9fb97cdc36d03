//! What one hex holds.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, VariantArray};

use super::Facing;

bitflags::bitflags! {
    /// Ground and cover. A hex may have several kinds at once.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(transparent)]
    pub struct Terrain: u32 {
        const LIGHT_WOODS = 1;
        const HEAVY_WOODS = 1 << 1;
        const ULTRA_WOODS = 1 << 2;
        /// Makes the hex's woods jungle.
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

/// The hexsides through which a road or bridge leaves, a bit for each facing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Exits(pub u8);

impl Exits {
    pub fn has(self, facing: Facing) -> bool {
        self.0 >> facing.index() & 1 == 1
    }

    pub fn with(self, facing: Facing) -> Self {
        Self(self.0 | 1 << facing.index())
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumCount, VariantArray)]
pub enum BuildingClass {
    Light,
    Medium,
    Heavy,
    Hardened,
}

impl BuildingClass {
    pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.first_chunk().unwrap();

    /// The construction factor of a building for which a map gives none.
    pub fn usual_strength(self) -> u16 {
        match self {
            Self::Light => 15,
            Self::Medium => 40,
            Self::Heavy => 90,
            Self::Hardened => 120,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Building {
    pub class: BuildingClass,
    /// The construction factor: the damage that it takes to fell it, and the tons that a floor bears.
    pub strength: u16,
    pub height: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bridge {
    pub exits: Exits,
    pub strength: u16,
    /// The deck's height above the hex's level.
    pub height: i16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hex {
    /// In a water hex this is the level of the surface.
    pub level: i16,
    pub depth: i16,
    pub terrain: Terrain,
    pub woods_height: i16,
    /// The height of the pipes and towers of heavy industry.
    pub industry_height: i16,
    pub road: Exits,
    pub building: Option<Building>,
    pub bridge: Option<Bridge>,
}

impl Hex {
    pub const HIGHEST_LEVEL: i16 = 500;
    pub const USUAL_WOODS_HEIGHT: i16 = 2;
    pub const CROP_HEIGHT: i16 = 1;

    pub fn has(&self, any_of: Terrain) -> bool {
        self.terrain.intersects(any_of)
    }

    /// The density of the woods is 0 for none, and 1 to 3 for light, heavy and ultra.
    pub fn woods_density(&self) -> i16 {
        let densities = Terrain::LIGHT_WOODS | Terrain::HEAVY_WOODS | Terrain::ULTRA_WOODS;
        // The densities are the three lowest bits, so the highest one that is set gives the answer without a branch.
        (u32::BITS - (self.terrain & densities).bits().leading_zeros()) as i16
    }

    /// The level on which a Mek stands: the ground, the ice, or the bottom of open water.
    pub fn floor(&self) -> i16 {
        if self.has(Terrain::ICE) {
            self.level
        } else {
            self.level - self.depth
        }
    }

    /// The level of the roof or the bridge's deck.
    pub fn roof_or_deck(&self) -> Option<i16> {
        match (self.building, self.bridge) {
            (Some(building), _) => Some(self.level + building.height),
            (None, Some(bridge)) => Some(self.level + bridge.height),
            (None, None) => None,
        }
    }

    /// The construction factor of the building or bridge.
    pub fn strength(&self) -> Option<u16> {
        match (self.building, self.bridge) {
            (Some(building), _) => Some(building.strength),
            (None, Some(bridge)) => Some(bridge.strength),
            (None, None) => None,
        }
    }

    /// The level to which its trees, crops or industry rise.
    pub fn top_of_cover(&self) -> i16 {
        let crop_height = if self.has(Terrain::PLANTED_FIELDS) {
            Self::CROP_HEIGHT
        } else {
            0
        };
        self.level + self.woods_height.max(self.industry_height).max(crop_height)
    }

    /// The level that a jump must clear.
    pub fn level_to_clear(&self) -> i16 {
        self.roof_or_deck()
            .map_or(self.level, |platform| platform.max(self.level))
    }

    /// How deep in open water something stands whose feet are at `level`.
    pub fn water_over(&self, level: i16) -> i16 {
        if self.depth > 0 { (self.level - level).max(0) } else { 0 }
    }

    pub(super) fn is_within_limits(&self) -> bool {
        let levels = [
            self.level,
            self.depth,
            self.woods_height,
            self.industry_height,
            self.building.map_or(0, |building| building.height),
            self.bridge.map_or(0, |bridge| bridge.height),
        ];
        let allowed = -Self::HIGHEST_LEVEL..=Self::HIGHEST_LEVEL;
        self.depth >= 0 && levels.iter().all(|level| allowed.contains(level))
    }
}
