//! Maps made from a seed. Each has a trail from its north edge to its south edge that any Mek can walk unharmed.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Board, Bridge, Building, BuildingClass, Coord, Exits, Facing, Hex, Size, Terrain};
use crate::dice::{Dice, Seed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    pub const ALL: [Self; 10] = [
        Self::Plains,
        Self::Woodland,
        Self::Hills,
        Self::River,
        Self::Wetlands,
        Self::Canyon,
        Self::Town,
        Self::Desert,
        Self::Arctic,
        Self::Volcanic,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Plains => "plains",
            Self::Woodland => "woodland",
            Self::Hills => "hills",
            Self::River => "river",
            Self::Wetlands => "wetlands",
            Self::Canyon => "canyon",
            Self::Town => "town",
            Self::Desert => "desert",
            Self::Arctic => "arctic",
            Self::Volcanic => "volcanic",
        }
    }

    pub fn random(dice: &mut Dice) -> Self {
        Self::ALL[dice.below(Self::ALL.len())]
    }

    pub fn generate(self, size: Size, seed: Seed) -> Board {
        let mut land = Landscaper {
            board: Board::open(size),
            dice: Dice::new(seed),
        };
        match self {
            Self::Plains => {
                land.hills(4, 1);
                land.woods(9);
                land.scatter(4, 1, Terrain::ROUGH);
                land.lakes(1, Terrain::empty());
            }
            Self::Woodland => {
                land.hills(4, 2);
                land.woods(26);
                land.lakes(2, Terrain::empty());
            }
            Self::Hills => {
                land.hills(9, 3);
                land.mesas(1);
                land.woods(10);
                land.scatter(6, 1, Terrain::ROUGH);
                land.lakes(1, Terrain::empty());
            }
            Self::River => {
                land.hills(5, 2);
                land.woods(13);
                land.river();
            }
            Self::Wetlands => {
                land.woods(11);
                land.scatter(8, 2, Terrain::SWAMP);
                land.scatter(7, 2, Terrain::MUD);
                land.lakes(5, Terrain::empty());
            }
            Self::Canyon => {
                land.canyons();
                land.woods(5);
                land.scatter(6, 1, Terrain::ROUGH);
            }
            Self::Town => {
                land.woods(8);
                land.town();
            }
            Self::Desert => {
                land.hills(5, 2);
                land.mesas(3);
                land.scatter(14, 3, Terrain::SAND);
                land.scatter(9, 1, Terrain::ROUGH);
            }
            Self::Arctic => {
                land.hills(5, 2);
                land.woods(7);
                land.scatter(4, 2, Terrain::DEEP_SNOW);
                land.scatter(40, 4, Terrain::THIN_SNOW);
                land.lakes(4, Terrain::ICE);
            }
            Self::Volcanic => {
                land.hills(7, 3);
                land.scatter(4, 1, Terrain::LIQUID_MAGMA);
                land.scatter(6, 2, Terrain::MAGMA_CRUST);
                land.scatter(8, 1, Terrain::ROUGH);
                land.scatter(3, 1, Terrain::RUBBLE);
            }
        }
        land.trail(matches!(self, Self::Plains | Self::Woodland | Self::River | Self::Town));
        land.board
    }
}

impl fmt::Display for MapKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Counts of features are given for each 1,000 hexes of the map.
struct Landscaper {
    board: Board,
    dice: Dice,
}

impl Landscaper {
    fn count(&mut self, per_thousand: usize) -> usize {
        (self.board.size.area() * per_thousand + self.dice.below(1000)) / 1000
    }

    fn anywhere(&mut self) -> Coord {
        let Size { width, height } = self.board.size;
        Coord {
            x: self.dice.between(0, width - 1),
            y: self.dice.between(0, height - 1),
        }
    }

    /// Paints irregular patches, telling `paint` how many hexes each place lies inside the rim.
    fn patches(&mut self, per_thousand: usize, radius: i16, mut paint: impl FnMut(&mut Hex, i16, &mut Dice)) {
        for _ in 0..self.count(per_thousand) {
            let centre = self.anywhere();
            let lobes = [centre, self.near(centre, radius), self.near(centre, radius)];
            let radius = self.dice.between((radius + 1) / 2, radius);
            for at in centre.within(3 * radius) {
                let inside = radius - lobes.iter().map(|lobe| lobe.distance(at)).min().unwrap_or(0);
                if inside > 0 || inside == 0 && self.dice.percent(55) {
                    self.board.alter(at, |hex| paint(hex, inside, &mut self.dice));
                }
            }
        }
    }

    fn near(&mut self, at: Coord, radius: i16) -> Coord {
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
    fn course(&mut self, mut y: i16) -> Vec<Coord> {
        let mut course = Vec::new();
        let mut southward = self.dice.percent(50);
        for x in 0..self.board.size.width {
            course.push(Coord { x, y });
            southward ^= self.dice.percent(45);
            y = Coord { x, y }.neighbour(Facing::from(if southward { 2 } else { 1 })).y;
        }
        course
    }

    fn river(&mut self) {
        let middle = self.board.size.height / 2;
        for at in self.course(middle) {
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
            let course = self.course(height * gorge / (gorges + 1));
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
            let street = at.x % 4 == 0 || at.y % 4 == 0;
            if !street && self.dice.percent(55) {
                let class = BuildingClass::ALL[[0, 0, 1, 1, 1, 2, 2, 3][self.dice.below(8)]];
                let height = self.dice.between(1, 2 + class as i16);
                lot.building = Some(Building {
                    class,
                    strength: class.usual_strength(),
                    height,
                });
            } else if !street {
                lot.terrain = if self.dice.percent(25) {
                    Terrain::RUBBLE
                } else {
                    Terrain::empty()
                };
            }
            self.board.alter(at, |hex| *hex = lot);
        }
    }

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
            let drift = Facing::SOUTH.turned([-1, 0, 0, 0, 0, 1][self.dice.below(6)]);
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
            (at, came_by) = (at.neighbour(leaves_by), leaves_by);
        }
    }
}
