//! What each kind of ground means to each way of getting about: where a step ends, what it costs, and what is barred.

use serde::{Deserialize, Serialize};

use enum_map::Enum;

use super::Combatant;
use super::roll_terms::FROGMAN_DEPTH;
use crate::board::{Board, BuildingClass, Coord, Facing, Hex, Terrain};
use crate::unit::{Ability, Design, Device, Motion};

/// The most levels that a Mek climbs or descends in one step.
pub(super) const STEEPEST_STEP: i16 = 2;
const LEAP_MP: u8 = 4;
/// A VTOL keeps this far above the ground, which clears the usual trees.
const FLYING_HEIGHT: i16 = 3;

/// The way in which a unit gets about, which settles what the ground costs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Serialize, Deserialize)]
pub struct MoveClass {
    pub motion: Motion,
    /// It is battle armour or soldiers, mounted or not.
    pub is_infantry: bool,
    /// It crosses water on the surface.
    floats: bool,
}

/// What sets the cost of one unit's steps apart from that of others which move in the same way.
#[derive(Clone, Copy, Debug, Default, Enum)]
pub(super) struct Footwork {
    murk: Murk,
    is_forest_ranger: bool,
    is_mountaineer: bool,
    is_swamp_beast: bool,
    is_frogman: bool,
}

/// The MP that darkness and fog add to each hex.
#[derive(Clone, Copy, Debug, Default, Enum)]
enum Murk {
    #[default]
    None,
    One,
    Two,
    Three,
    Four,
    Five,
}

impl Footwork {
    pub fn of(unit: &Combatant) -> Self {
        Self {
            murk: Murk::from_usize(unit.mp_for_murk().into()),
            is_forest_ranger: unit.crew.has(Ability::ForestRanger),
            is_mountaineer: unit.crew.has(Ability::Mountaineer),
            is_swamp_beast: unit.crew.has(Ability::SwampBeast),
            is_frogman: unit.crew.has(Ability::Frogman),
        }
    }

    /// A crew saves an MP for each kind of ground in the hex that it has mastered.
    fn terrain_mp_saved(self, hex: &Hex, level: i16) -> u8 {
        let broken = Terrain::ROUGH | Terrain::RUBBLE | Terrain::ULTRA_ROUGH | Terrain::ULTRA_RUBBLE;
        u8::from(self.is_forest_ranger && hex.woods_density() > 0)
            + u8::from(self.is_mountaineer && hex.has(broken))
            + u8::from(self.is_swamp_beast && hex.has(Terrain::MUD | Terrain::SWAMP))
            + u8::from(self.is_frogman && hex.water_over(level) >= FROGMAN_DEPTH)
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct StepFlags: u8 {
        /// This tells a passage that is remembered from one that has not been worked out.
        const KNOWN = 1;
        const OPEN = 1 << 1;
        /// It goes onto pavement, or along a road.
        const PAVED = 1 << 2;
        /// It goes into water deep enough to wade.
        const WET = 1 << 3;
        const SLOPED = 1 << 4;
        const LEAP = 1 << 5;
        /// One of the two hexes may hold a hazard.
        const HAZARDOUS = 1 << 6;
        /// It goes onto a roof or a bridge's deck.
        const RAISED = 1 << 7;
    }
}

/// One step from a hex into the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Passage {
    pub level: i16,
    pub mp: u8,
    pub flags: StepFlags,
}

impl Default for MoveClass {
    fn default() -> Self {
        Self {
            motion: Motion::Mek,
            is_infantry: false,
            floats: false,
        }
    }
}

impl MoveClass {
    pub fn of(design: &Design) -> Self {
        let amphibious = design
            .parts()
            .iter()
            .any(|part| part.item.device == Some(Device::Amphibious));
        let motion = design.motion();
        let floats = motion == Motion::Hover || amphibious && matches!(motion, Motion::Tracked | Motion::Wheeled);
        Self {
            motion,
            is_infantry: design.kind().is_infantry(),
            floats,
        }
    }

    pub fn is_mek(self) -> bool {
        self.motion == Motion::Mek
    }

    /// Whether it is a vehicle on tracks or wheels, which gains from roads and skids on them.
    pub fn is_tracked_or_wheeled(self) -> bool {
        matches!(self.motion, Motion::Tracked | Motion::Wheeled) && !self.is_infantry
    }

    /// Whether it keeps off the ground, and so neither sinks in nor breaks through.
    pub fn hovers_or_flies(self) -> bool {
        matches!(self.motion, Motion::Hover | Motion::Vtol | Motion::Aerodyne)
    }

    /// Whether a step into or out of this hex may hold a hazard for it.
    pub(super) fn meets_hazards_in(self, hex: &Hex) -> bool {
        match self.motion {
            Motion::Vtol if !self.is_infantry => false,
            Motion::Hover if !self.is_infantry => {
                hex.building.is_some() || hex.bridge.is_some() || hex.has(Terrain::LIQUID_MAGMA)
            }
            _ => super::hazard::is_eventful(hex),
        }
    }

    pub(super) fn steepest_step(self) -> i16 {
        match self.motion {
            Motion::Mek => STEEPEST_STEP,
            Motion::Vtol => u8::MAX.into(),
            _ => 1,
        }
    }

    /// Its level in a hex when it is not on a roof or a bridge.
    #[inline]
    pub fn resting_level(self, hex: &Hex) -> i16 {
        match self.motion {
            Motion::Vtol => (hex.level + FLYING_HEIGHT).max(hex.level_to_clear().max(hex.top_of_cover()) + 1),
            _ if self.floats => hex.level,
            _ => hex.floor(),
        }
    }

    /// The level of the roof or deck, if it is one that this unit could stand on.
    pub fn raised_level(self, hex: &Hex) -> Option<i16> {
        hex.roof_or_deck()
            .filter(|&top| self.motion != Motion::Vtol && top != self.resting_level(hex))
    }

    /// A unit that comes to a roof or a bridge's end takes whichever of that and the floor is nearer its own level.
    pub(super) fn arrival_level(self, hex: &Hex, direction: Facing, from_level: i16) -> i16 {
        let reachable = hex.bridge.is_none_or(|bridge| bridge.exits.has(direction.reversed()));
        let floor = self.resting_level(hex);
        let is_nearer = |&top: &i16| reachable && (top - from_level).abs() <= (floor - from_level).abs();
        self.raised_level(hex).filter(is_nearer).unwrap_or(floor)
    }

    /// Whether it may be at this level of the hex, away from any road.
    pub fn may_enter(self, hex: &Hex, level: i16) -> bool {
        !hex.has(self.prohibited_terrain(hex, level)) && (self.is_mek() || hex.water_over(level) == 0)
    }

    pub(super) fn prohibited_terrain(self, hex: &Hex, level: i16) -> Terrain {
        let legged = Terrain::ULTRA_WOODS | Terrain::LIQUID_MAGMA;
        let tracked = legged | Terrain::HEAVY_WOODS | Terrain::JUNGLE | Terrain::ULTRA_ROUGH | Terrain::ULTRA_RUBBLE;
        let hover = tracked | Terrain::LIGHT_WOODS;
        let on_the_ground = match self.motion {
            Motion::Mek => Terrain::ULTRA_WOODS,
            Motion::ProtoMek => legged,
            Motion::Tracked => tracked,
            Motion::Hover => hover,
            Motion::Wheeled => hover | Terrain::ROUGH | Terrain::RUBBLE | Terrain::DEEP_SNOW | Terrain::MAGMA_CRUST,
            Motion::Foot => Terrain::LIQUID_MAGMA,
            Motion::Vtol | Motion::Aerodyne => return Terrain::IMPASSABLE,
        };
        let too_hot = if self.is_infantry {
            Terrain::MAGMA_CRUST
        } else {
            Terrain::empty()
        };
        // None of that is in the way on a roof or a bridge.
        if level == self.resting_level(hex) {
            Terrain::IMPASSABLE | on_the_ground | too_hot
        } else {
            Terrain::IMPASSABLE
        }
    }

    /// The MP for entering, beyond the first and those for changing level, by the table of movement costs.
    pub(super) fn terrain_mp(self, hex: &Hex, level: i16) -> u8 {
        if level != self.resting_level(hex) || self.motion == Motion::Vtol {
            return 0;
        }
        let kinds = |of: Terrain| (hex.terrain & of).bits().count_ones() as u8;
        let broken = kinds(Terrain::ROUGH | Terrain::RUBBLE | Terrain::JUNGLE | Terrain::LIQUID_MAGMA)
            + 2 * kinds(Terrain::ULTRA_ROUGH | Terrain::ULTRA_RUBBLE);
        let woods = match self.motion {
            Motion::Foot => (hex.woods_density() as u8).saturating_sub(1),
            _ => hex.woods_density() as u8,
        };
        let swamp = kinds(Terrain::SWAMP) * if self.is_mek() { 1 } else { 2 };
        let soft = if self.hovers_or_flies() {
            0
        } else {
            swamp + kinds(Terrain::MUD | Terrain::DEEP_SNOW | Terrain::ICE)
        };
        let loose = if matches!(self.motion, Motion::Wheeled | Motion::Foot) {
            kinds(Terrain::SAND | Terrain::THIN_SNOW)
        } else {
            0
        };
        let is_swimming = self.floats && !self.hovers_or_flies() && hex.depth > 0 && !hex.has(Terrain::ICE);
        let wading = match hex.water_over(level) {
            ..=0 => 0,
            1 => 1,
            2.. => 3,
        };
        let water = wading + u8::from(is_swimming);
        let walls = hex.building.map_or(0, |building| self.wall_mp(building.class));
        let works = u8::from(self.is_mek() && hex.has(Terrain::HEAVY_INDUSTRY));
        broken + woods + soft + loose + water + walls + works
    }

    fn wall_mp(self, class: BuildingClass) -> u8 {
        match class {
            _ if self.motion == Motion::Foot => 0,
            _ if self.is_infantry || self.motion == Motion::ProtoMek => 1,
            BuildingClass::Light => 1,
            BuildingClass::Medium => 2,
            BuildingClass::Heavy => 3,
            BuildingClass::Hardened => 4,
        }
    }

    fn mp_for_a_level(self) -> u8 {
        match self.motion {
            Motion::Mek | Motion::ProtoMek | Motion::Vtol => 1,
            _ => 2,
        }
    }

    /// Works out the step out of `origin` in this direction. `None` if it is barred.
    pub(super) fn trace(
        self,
        board: &Board,
        origin: Coord,
        from_level: i16,
        direction: Facing,
        footwork: Footwork,
    ) -> Option<Passage> {
        let here = &board[origin];
        let there = board.get(origin.neighbour(direction))?;
        let level = self.arrival_level(there, direction, from_level);
        let climb = level - from_level;
        let is_road = |hex: &Hex, level, exit| hex.road.has(exit) && level == hex.floor() || on_bridge(hex, level);
        let by_road = is_road(there, level, direction.reversed())
            && (is_road(here, from_level, direction) || here.has(Terrain::PAVEMENT));
        let leap = self.is_mek() && climb < -STEEPEST_STEP;
        let is_too_steep = climb.abs() > self.steepest_step() && !leap;
        let drowns = !self.is_mek() && there.water_over(level) > 0;
        // A road cancels the terrain's cost and its ban, but not the cost of a climb.
        if is_too_steep || drowns || !by_road && !self.may_enter(there, level) {
            return None;
        }
        let terrain_mp = if by_road { 0 } else { self.terrain_mp(there, level) };
        let terrain_mp = terrain_mp.saturating_sub(footwork.terrain_mp_saved(there, level));
        let climb_mp = (climb.unsigned_abs() as u8).saturating_mul(self.mp_for_a_level());
        let climb_mp = climb_mp.saturating_sub(footwork.is_mountaineer.into());
        let mp = if leap {
            LEAP_MP
        } else {
            climb_mp.saturating_add(1 + terrain_mp)
        };
        let mp = mp.saturating_add(footwork.murk as u8);
        let mut way = StepFlags::OPEN;
        way.set(
            StepFlags::PAVED,
            by_road || there.has(Terrain::PAVEMENT) && there.building.is_none(),
        );
        way.set(StepFlags::WET, there.water_over(level) > 0);
        way.set(StepFlags::SLOPED, climb != 0);
        way.set(StepFlags::LEAP, leap);
        way.set(
            StepFlags::HAZARDOUS,
            leap || self.meets_hazards_in(here) || self.meets_hazards_in(there),
        );
        way.set(StepFlags::RAISED, level != self.resting_level(there));
        Some(Passage { level, mp, flags: way })
    }
}

pub(super) fn on_bridge(hex: &Hex, level: i16) -> bool {
    hex.bridge.is_some() && Some(level) == hex.roof_or_deck()
}
