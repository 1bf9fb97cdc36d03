//! Maps made from a seed. Each has a trail from its north edge to its south edge that any Mek can walk unharmed.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::{Board, Bridge, Building, BuildingClass, Coord, Exits, Facing, Hex, Size, Terrain};
use crate::dice::{Dice, Seed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum MapKind {
    Plains,
    Woodland,
    Hills,
    River,
    Wetlands,
    Canyon,
    Town,
    Desert,
    Arctic,
    Volcanic,
}

impl MapKind {
    pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.first_chunk().unwrap();

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn random(dice: &mut Dice) -> Self {
        Self::ALL[dice.below(Self::ALL.len())]
    }

    pub fn generate(self, size: Size, seed: Seed) -> Board {
        let mut map = MapBuilder {
            board: Board::open(size),
            dice: Dice::new(seed),
        };
        match self {
            Self::Plains => {
                map.hills(4, 1);
                map.woods(9);
                map.scatter(4, 1, Terrain::ROUGH);
                map.lakes(1, Terrain::empty());
            }
            Self::Woodland => {
                map.hills(4, 2);
                map.woods(26);
                map.lakes(2, Terrain::empty());
            }
            Self::Hills => {
                map.hills(9, 3);
                map.mesas(1);
                map.woods(10);
                map.scatter(6, 1, Terrain::ROUGH);
                map.lakes(1, Terrain::empty());
            }
            Self::River => {
                map.hills(5, 2);
                map.woods(13);
                map.river();
            }
            Self::Wetlands => {
                map.woods(11);
                map.scatter(8, 2, Terrain::SWAMP);
                map.scatter(7, 2, Terrain::MUD);
                map.lakes(5, Terrain::empty());
            }
            Self::Canyon => {
                map.canyons();
                map.woods(5);
                map.scatter(6, 1, Terrain::ROUGH);
            }
            Self::Town => {
                map.woods(8);
                map.town();
            }
            Self::Desert => {
                map.hills(5, 2);
                map.mesas(3);
                map.scatter(14, 3, Terrain::SAND);
                map.scatter(9, 1, Terrain::ROUGH);
            }
            Self::Arctic => {
                map.hills(5, 2);
                map.woods(7);
                map.scatter(4, 2, Terrain::DEEP_SNOW);
                map.scatter(40, 4, Terrain::THIN_SNOW);
                map.lakes(4, Terrain::ICE);
            }
            Self::Volcanic => {
                map.hills(7, 3);
                map.scatter(4, 1, Terrain::LIQUID_MAGMA);
                map.scatter(6, 2, Terrain::MAGMA_CRUST);
                map.scatter(8, 1, Terrain::ROUGH);
                map.scatter(3, 1, Terrain::RUBBLE);
            }
        }
        let has_road = matches!(self, Self::Plains | Self::Woodland | Self::River | Self::Town);
        map.trail(has_road);
        map.board
    }
}

impl fmt::Display for MapKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Leaving out some of the hexes on the rim of a patch makes its outline ragged.
const PERCENT_OF_RIM_PAINTED: usize = 55;
const PERCENT_OF_LOTS_BUILT_ON: usize = 55;
const PERCENT_OF_EMPTY_LOTS_IN_RUBBLE: usize = 25;
/// Each building of a town is of one of these classes, at random.
const TOWN_BUILDINGS: [BuildingClass; 8] = {
    use BuildingClass::{Hardened, Heavy, Light, Medium};
    [Light, Light, Medium, Medium, Medium, Heavy, Heavy, Hardened]
};
/// At each hex the trail turns away from south by one of these numbers of hexsides, at random.
const TRAIL_TURNS: [i16; 6] = [-1, 0, 0, 0, 0, 1];

/// Counts of features are given for each 1,000 hexes of the map.
struct MapBuilder {
    board: Board,
    dice: Dice,
}

impl MapBuilder {
    fn feature_count(&mut self, per_thousand: usize) -> usize {
        (self.board.size.area() * per_thousand + self.dice.below(1000)) / 1000
    }

    fn random_hex(&mut self) -> Coord {
        let Size { width, height } = self.board.size;
        Coord {
            x: self.dice.between(0, width - 1),
            y: self.dice.between(0, height - 1),
        }
    }

    /// Paints irregular patches, telling `paint` how many hexes each place lies inside the rim.
    fn patches(&mut self, per_thousand: usize, radius: i16, mut paint: impl FnMut(&mut Hex, i16, &mut Dice)) {
        for _ in 0..self.feature_count(per_thousand) {
            let centre = self.random_hex();
            let lobes = [
                centre,
                self.random_hex_near(centre, radius),
                self.random_hex_near(centre, radius),
            ];
            let radius = self.dice.between((radius + 1) / 2, radius);
            for at in centre.within(3 * radius) {
                let inside = radius - lobes.iter().map(|lobe| lobe.distance(at)).min().unwrap_or(0);
                if inside > 0 || (inside == 0 && self.dice.percent(PERCENT_OF_RIM_PAINTED)) {
                    self.board.alter(at, |hex| paint(hex, inside, &mut self.dice));
                }
            }
        }
    }

    fn random_hex_near(&mut self, at: Coord, radius: i16) -> Coord {
        at.ahead(Facing::from(self.dice.d6()), self.dice.between(1, radius))
    }

    fn hills(&mut self, per_thousand: usize, height: i16) {
        self.patches(per_thousand, height + 1, |hex, inside, _| {
            hex.level = hex.level.max((1 + inside * 2 / 3).min(height));
        });
    }

    /// Flat-topped rock with cliffs all round.
    fn mesas(&mut self, per_thousand: usize) {
        self.patches(per_thousand, 2, |hex, _, _| hex.level = hex.level.max(4));
    }

    fn woods(&mut self, per_thousand: usize) {
        self.patches(per_thousand, 1, |hex, inside, dice| {
            let heavy = dice.percent(if inside > 0 { 50 } else { 12 });
            hex.terrain = if heavy {
                Terrain::HEAVY_WOODS
            } else {
                Terrain::LIGHT_WOODS
            };
            hex.woods_height = Hex::USUAL_WOODS_HEIGHT;
        });
    }

    fn scatter(&mut self, per_thousand: usize, radius: i16, terrain: Terrain) {
        self.patches(per_thousand, radius, |hex, _, _| {
            if hex.terrain.is_empty() {
                hex.terrain = terrain;
            }
        });
    }

    fn lakes(&mut self, per_thousand: usize, surface: Terrain) {
        self.patches(per_thousand, 2, |hex, inside, _| {
            if hex.level == 0 {
                *hex = Hex {
                    depth: if inside > 1 { 2 } else { 1 },
                    terrain: surface,
                    ..Hex::default()
                };
            }
        });
    }

    /// A wandering line of neighbouring hexes from the west edge to the east.
    fn winding_course(&mut self, mut y: i16) -> Vec<Coord> {
        let mut course = Vec::new();
        let mut southward = self.dice.percent(50);
        for x in 0..self.board.size.width {
            course.push(Coord { x, y });
            if self.dice.percent(45) {
                southward = !southward;
            }
            let heading = if southward {
                Facing::SOUTH.turned(-1)
            } else {
                Facing::NORTH.turned(1)
            };
            y = Coord { x, y }.neighbour(heading).y;
        }
        course
    }

    fn river(&mut self) {
        let middle = self.board.size.height / 2;
        for at in self.winding_course(middle) {
            for bank in at.within(1) {
                self.board.alter(bank, |hex| hex.level = 0);
            }
            let depth = if self.dice.percent(20) { 2 } else { 1 };
            self.board.alter(at, |hex| {
                *hex = Hex {
                    depth,
                    ..Hex::default()
                }
            });
        }
    }

    /// A plateau cut from side to side by gorges, each with ramps up both walls.
    fn canyons(&mut self) {
        const PLATEAU: i16 = 4;
        let Size { width, height } = self.board.size;
        self.board.hexes.fill(Hex {
            level: PLATEAU,
            ..Hex::default()
        });
        let gorges = (height / 16).max(1);
        for gorge in 1..=gorges {
            let course = self.winding_course(height * gorge / (gorges + 1));
            for &at in &course {
                for floor in at.within(self.dice.between(1, 2)) {
                    self.board.alter(floor, |hex| hex.level = 0);
                }
            }
            for wall in [Facing::NORTH, Facing::SOUTH].repeat((width / 12).max(1) as usize) {
                let Some(&foot) = self.dice.pick(&course) else { continue };
                for level in 1..PLATEAU {
                    let step = foot.ahead(wall, level + 1);
                    for at in [step, step.neighbour(wall.turned(2))] {
                        self.board.alter(at, |hex| hex.level = hex.level.min(level));
                    }
                }
            }
        }
    }

    /// Paved streets in a grid over the middle of the map, with buildings on the lots between them.
    fn town(&mut self) {
        let Size { width, height } = self.board.size;
        let centre = Coord {
            x: width / 2,
            y: height / 2,
        };
        for at in centre.within(width.min(height) / 3) {
            let mut lot = Hex {
                terrain: Terrain::PAVEMENT,
                ..Hex::default()
            };
            let is_street = at.x % 4 == 0 || at.y % 4 == 0;
            if !is_street && self.dice.percent(PERCENT_OF_LOTS_BUILT_ON) {
                let class = TOWN_BUILDINGS[self.dice.below(TOWN_BUILDINGS.len())];
                let tallest = match class {
                    BuildingClass::Light => 2,
                    BuildingClass::Medium => 3,
                    BuildingClass::Heavy => 4,
                    BuildingClass::Hardened => 5,
                };
                let height = self.dice.between(1, tallest);
                lot.building = Some(Building {
                    class,
                    strength: class.usual_strength(),
                    height,
                });
            } else if !is_street {
                lot.terrain = if self.dice.percent(PERCENT_OF_EMPTY_LOTS_IN_RUBBLE) {
                    Terrain::RUBBLE
                } else {
                    Terrain::empty()
                };
            }
            self.board.alter(at, |hex| *hex = lot);
        }
    }

    /// Clears a way from the north edge to the south. A paved one is a road, and crosses water by bridges.
    fn trail(&mut self, paved: bool) {
        const STEEPEST: i16 = 1;
        let Size { width, height } = self.board.size;
        let mut at = Coord {
            x: self.dice.between(width / 3, (2 * width - 1) / 3),
            y: 0,
        };
        let mut came_by = Facing::SOUTH;
        let mut level = self.board[at].level;
        while at.y < height {
            let drift = Facing::SOUTH.turned(TRAIL_TURNS[self.dice.below(TRAIL_TURNS.len())]);
            let leaves_by = if (0..width).contains(&at.neighbour(drift).x) {
                drift
            } else {
                Facing::SOUTH
            };
            let exits = Exits::default().with(came_by.reversed()).with(leaves_by);
            self.board.alter(at, |hex| {
                level = hex.level.clamp(level - STEEPEST, level + STEEPEST);
                let harmless = hex.terrain & (Terrain::PAVEMENT | Terrain::THIN_SNOW | Terrain::SAND);
                *hex = if paved && hex.depth > 0 {
                    let strength = BuildingClass::Hardened.usual_strength();
                    Hex {
                        bridge: Some(Bridge {
                            exits,
                            strength,
                            height: level - hex.level,
                        }),
                        ..*hex
                    }
                } else {
                    Hex {
                        level,
                        terrain: harmless,
                        road: if paved { exits } else { Exits::default() },
                        ..Hex::default()
                    }
                };
            });
            at = at.neighbour(leaves_by);
            came_by = leaves_by;
        }
    }
}
