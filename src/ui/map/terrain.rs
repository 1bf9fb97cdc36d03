//! Draws the ground and what grows or is built on it.

use eframe::egui::{Color32, Pos2, Rect, Stroke, Vec2, vec2};

use super::palette::{CHALK, FLAME, GOLD, GRID, SHADOW, TerrainColours};
use super::pen::Pen;
use super::projection::{Projection, ROOT_3};
use crate::board::{Board, Building, Coord, Exits, Facing, Hex, Terrain};

/// A drop of this many levels is a cliff, which no Mek walks up or down.
pub const CLIFF: i16 = 3;
/// A hex needs this radius, in points, for its level to be written in it.
const RADIUS_FOR_NUMBERS: f32 = 9.5;
/// It needs this one for the grid and for fine marks.
const RADIUS_FOR_DETAIL: f32 = 6.5;
/// Below this one, several hexes are drawn as one patch of colour.
const RADIUS_FOR_HEXES: f32 = 2.8;
/// Fewer levels than this do not take the whole range of shades.
const LEAST_RELIEF: i16 = 4;

/// The corners run clockwise, so that a hexside lies between the corner of its own number and the next.
const CORNERS: [Vec2; 6] = [
    vec2(-0.5, -ROOT_3 / 2.0),
    vec2(0.5, -ROOT_3 / 2.0),
    vec2(1.0, 0.0),
    vec2(0.5, ROOT_3 / 2.0),
    vec2(-0.5, ROOT_3 / 2.0),
    vec2(-1.0, 0.0),
];

/// Returns the corners at the ends of a hexside, from the hex's centre.
pub fn hexside(facing: Facing) -> [Vec2; 2] {
    [CORNERS[facing.index()], CORNERS[(facing.index() + 1) % 6]]
}

/// Draws the hexes that reach into `room`.
pub fn draw(pen: &mut dyn Pen, land: &TerrainColours, board: &Board, projection: Projection, room: Rect) {
    let levels = || board.coords().map(|at| board[at].level);
    let lowest = levels().min().unwrap_or(0);
    let highest = levels().max().unwrap_or(0);
    let tile = |at: Coord| {
        let height = f32::from(board[at].level - lowest) / f32::from((highest - lowest).max(LEAST_RELIEF));
        HexPainter {
            land,
            hex: &board[at],
            centre: projection.centre(at),
            radius: projection.radius,
            height,
        }
    };
    if projection.radius < RADIUS_FOR_HEXES {
        let move_state = (RADIUS_FOR_HEXES / projection.radius).ceil();
        for at in projection.hexes_in(room, board.size(), move_state as usize) {
            tile(at).patch(pen, move_state);
        }
        return;
    }
    let hexes = projection.hexes_in(room, board.size(), 1);
    for at in hexes.clone() {
        tile(at).ground(pen);
    }
    for at in hexes.clone() {
        for facing in Facing::ALL {
            let rise = board
                .get(at.neighbour(facing))
                .map_or(0, |next| next.level - board[at].level);
            if rise > 0 {
                tile(at).foot_of_slope(pen, facing, rise);
            }
        }
    }
    for at in hexes {
        tile(at).features(pen);
        // A number in every hex of a plateau would drown all else.
        let differs = |facing| {
            board
                .get(at.neighbour(facing))
                .is_some_and(|next| next.level != board[at].level)
        };
        if projection.radius >= RADIUS_FOR_NUMBERS && Facing::ALL.into_iter().any(differs) {
            tile(at).level(pen);
        }
    }
}

/// Paints one hex at its place on the screen.
pub struct HexPainter<'a> {
    pub land: &'a TerrainColours,
    pub hex: &'a Hex,
    pub centre: Pos2,
    pub radius: f32,
    /// It runs from 0 for the lowest ground to 1 for the highest.
    pub height: f32,
}

impl HexPainter<'_> {
    fn at(&self, x: f32, y: f32) -> Pos2 {
        self.centre + vec2(x, y) * self.radius
    }

    fn stroke(&self, width: f32, colour: Color32) -> Stroke {
        Stroke::new((width * self.radius).max(0.7), colour)
    }

    fn colour(&self) -> Color32 {
        let land = self.land;
        let hex = self.hex;
        let covers = [
            (Terrain::LIQUID_MAGMA, land.magma),
            (Terrain::MAGMA_CRUST, land.crust),
            (Terrain::HEAVY_INDUSTRY, land.works),
            (Terrain::PLANTED_FIELDS, land.crops),
            (Terrain::PAVEMENT, land.pavement),
            (Terrain::SWAMP, land.swamp),
            (Terrain::MUD, land.mud),
            (Terrain::DEEP_SNOW, land.drift),
            (Terrain::THIN_SNOW, land.snow),
            (Terrain::SAND, land.sand),
            (Terrain::TUNDRA, land.tundra),
        ];
        if hex.has(Terrain::ICE) {
            land.ice
        } else if hex.depth > 0 {
            land.shallows
                .lerp_to_gamma(land.deeps, f32::from(hex.depth.min(3) - 1) / 2.0)
        } else if let Some((_, cover)) = covers.into_iter().find(|&(terrain, _)| hex.has(terrain)) {
            cover.lerp_to_gamma(CHALK, 0.3 * self.height)
        } else {
            land.lowland.lerp_to_gamma(land.highland, self.height)
        }
    }

    /// Draws one patch of colour in place of a square that is `hexes` hexes a side.
    fn patch(&self, pen: &mut dyn Pen, hexes: f32) {
        let colour = match self.hex.building {
            Some(_) => self.land.roof,
            None => self
                .colour()
                .lerp_to_gamma(self.land.tree, f32::from(self.hex.woods_density().min(2)) * 0.4),
        };
        let patch = Rect::from_min_size(self.at(-0.75, -0.87), vec2(1.5, ROOT_3) * hexes * self.radius).expand(0.5);
        let corners = [
            patch.left_top(),
            patch.right_top(),
            patch.right_bottom(),
            patch.left_bottom(),
        ];
        pen.polygon(&corners, colour, Stroke::NONE);
    }

    pub fn ground(&self, pen: &mut dyn Pen) {
        let colour = self.colour();
        // Without a grid line to hide it, a seam would show between hexes that only just touch.
        let (grid, overlap) = match self.radius {
            RADIUS_FOR_DETAIL.. => (Stroke::new(0.9, colour.blend(GRID)), 0.0),
            _ => (Stroke::NONE, 0.5),
        };
        pen.polygon(
            &CORNERS.map(|corner| self.centre + corner * (self.radius + overlap)),
            colour,
            grid,
        );
    }

    /// Draws the edge of the higher ground beyond a hexside, and the shade that it casts.
    pub fn foot_of_slope(&self, pen: &mut dyn Pen, facing: Facing, rise: i16) {
        let edge = hexside(facing).map(|corner| self.centre + corner * self.radius);
        let ink = self.land.relief;
        let (width, strength, shade) = match rise {
            CLIFF.. => (0.2, 1.0, 0.38),
            2 => (0.1, 0.8, 0.24),
            _ => (0.06, 0.6, 0.14),
        };
        let stroke = self.stroke(width, ink.gamma_multiply(strength));
        pen.path(&edge, stroke);
        if self.radius >= RADIUS_FOR_DETAIL {
            let [near, far] = edge.map(|corner| corner.lerp(self.centre, shade));
            pen.polygon(&[edge[0], edge[1], far, near], ink.gamma_multiply(0.18), Stroke::NONE);
            if rise >= CLIFF {
                for end in edge {
                    pen.disc(end, stroke.width / 2.0, ink, Stroke::NONE);
                }
            }
        }
    }

    pub fn features(&self, pen: &mut dyn Pen) {
        let hex = self.hex;
        let land = self.land;
        if self.radius >= RADIUS_FOR_DETAIL {
            self.texture(pen);
        }
        self.roadway(pen, hex.road, 0.3, land.road);
        if let Some(bridge) = hex.bridge {
            self.roadway(pen, bridge.exits, 0.62, land.relief);
            self.roadway(pen, bridge.exits, 0.44, land.timber);
        }
        self.stones(pen);
        self.trees(pen);
        if hex.has(Terrain::IMPASSABLE) {
            for slant in [-0.5, 0.5] {
                pen.path(
                    &[self.at(-0.5, slant), self.at(0.5, -slant)],
                    self.stroke(0.18, land.relief),
                );
            }
        }
        if let Some(building) = hex.building {
            self.building(pen, building);
        }
    }

    fn level(&self, pen: &mut dyn Pen) {
        let hex = self.hex;
        if hex.level != 0 && hex.woods_density() == 0 && hex.building.is_none() {
            let size = (self.radius * 0.48).clamp(8.0, 13.0);
            let level = hex.level.to_string();
            pen.label(self.at(0.0, 0.42), size, self.land.relief.gamma_multiply(0.65), &level);
        }
    }

    /// Marks that tell one kind of ground from another without its colour.
    fn texture(&self, pen: &mut dyn Pen) {
        const WAVE: &[[f32; 2]] = &[[-0.3, 0.05], [-0.15, -0.05], [0.0, 0.05], [0.15, -0.05], [0.3, 0.05]];
        const CRACK: &[[f32; 2]] = &[[-0.5, 0.2], [-0.15, -0.15], [0.1, 0.12], [0.5, -0.25]];
        const REEDS: &[[f32; 2]] = &[[-0.16, -0.16], [-0.04, 0.12], [0.0, -0.24], [0.04, 0.12], [0.16, -0.16]];
        const DUNE: &[[f32; 2]] = &[[-0.26, 0.06], [-0.08, -0.05], [0.08, -0.05], [0.26, 0.06]];
        const RUT: &[[f32; 2]] = &[[-0.2, 0.0], [0.2, 0.0]];
        const FURROW: &[[f32; 2]] = &[[-0.36, 0.06], [0.36, -0.06]];
        const PIPE: &[[f32; 2]] = &[[-0.3, 0.12], [-0.3, -0.12], [0.0, -0.12], [0.0, 0.12], [0.3, 0.12]];
        const GLINT: &[[f32; 2]] = &[[-0.16, 0.16], [0.16, -0.16]];
        const SPOTS: [[f32; 2]; 3] = [[-0.16, -0.3], [0.2, 0.08], [-0.1, 0.42]];
        let hex = self.hex;
        let land = self.land;
        let faint = land.relief.gamma_multiply(0.3);
        let (mark, times, colour) = if hex.has(Terrain::ICE) {
            (GLINT, 2, CHALK.gamma_multiply(0.7))
        } else if hex.has(Terrain::RAPIDS | Terrain::TORRENT) {
            (WAVE, 3, CHALK)
        } else if hex.depth > 0 {
            (WAVE, hex.depth.min(3) as usize, land.foam.gamma_multiply(0.45))
        } else if hex.has(Terrain::LIQUID_MAGMA) {
            (WAVE, 2, GOLD)
        } else if hex.has(Terrain::MAGMA_CRUST) {
            (CRACK, 1, FLAME.gamma_multiply(0.7))
        } else if hex.has(Terrain::HEAVY_INDUSTRY) {
            (PIPE, 3, land.relief.gamma_multiply(0.7))
        } else if hex.has(Terrain::PLANTED_FIELDS) {
            (FURROW, 3, land.tree)
        } else if hex.has(Terrain::SWAMP) {
            (REEDS, 2, land.highland.gamma_multiply(0.7))
        } else if hex.has(Terrain::MUD) {
            (RUT, 3, faint)
        } else if hex.has(Terrain::SAND) {
            (DUNE, 1, faint)
        } else if hex.has(Terrain::DEEP_SNOW) {
            (DUNE, 3, land.deeps.gamma_multiply(0.35))
        } else if hex.has(Terrain::TUNDRA) {
            (REEDS, 1, faint)
        } else {
            return;
        };
        for [across, down] in SPOTS.into_iter().take(times) {
            let points: Vec<_> = mark.iter().map(|[x, y]| self.at(x + across, y + down)).collect();
            pen.path(&points, self.stroke(0.055, colour));
        }
    }

    fn roadway(&self, pen: &mut dyn Pen, exits: Exits, width: f32, colour: Color32) {
        if exits.is_empty() {
            return;
        }
        for [one, other] in Facing::ALL.into_iter().filter(|&facing| exits.has(facing)).map(hexside) {
            pen.path(
                &[self.centre, self.centre + (one + other) * 0.52 * self.radius],
                self.stroke(width, colour),
            );
        }
        pen.disc(self.centre, self.radius * width / 2.0, colour, Stroke::NONE);
    }

    /// Rough ground has pointed rocks and rubble has blocks, more of them where it is worse.
    fn stones(&self, pen: &mut dyn Pen) {
        const SPOTS: [[f32; 2]; 5] = [[-0.38, 0.1], [0.05, -0.36], [0.38, 0.12], [-0.36, -0.36], [0.0, 0.08]];
        const ROCK: &[[f32; 2]] = &[[-0.19, 0.12], [-0.03, -0.17], [0.19, 0.12]];
        const BLOCK: &[[f32; 2]] = &[[-0.18, -0.05], [0.09, -0.17], [0.18, 0.05], [-0.09, 0.17]];
        let (shape, colour) = if self.hex.has(Terrain::RUBBLE | Terrain::ULTRA_RUBBLE) {
            (BLOCK, self.land.roof)
        } else if self.hex.has(Terrain::ROUGH | Terrain::ULTRA_ROUGH) {
            (
                ROCK,
                self.land.stone.lerp_to_gamma(self.land.relief, 0.35 * self.height),
            )
        } else {
            return;
        };
        let number = if self.hex.has(Terrain::ULTRA_ROUGH | Terrain::ULTRA_RUBBLE) {
            5
        } else {
            3
        };
        for [across, down] in SPOTS.into_iter().take(number) {
            let corners: Vec<_> = shape.iter().map(|[x, y]| self.at(x + across, y + down)).collect();
            pen.polygon(&corners, colour, self.outline(0.5));
        }
    }

    /// Denser woods have more trees, and darker ones.
    fn trees(&self, pen: &mut dyn Pen) {
        let spots: &[[f32; 2]] = match self.hex.woods_density() {
            0 => return,
            1 => &[[0.0, -0.27], [-0.28, 0.2], [0.28, 0.2]],
            2 => &[
                [-0.25, -0.4],
                [0.25, -0.4],
                [-0.5, 0.02],
                [0.5, 0.02],
                [-0.25, 0.42],
                [0.25, 0.42],
                [0.0, 0.0],
            ],
            _ => &[
                [-0.3, -0.45],
                [0.3, -0.45],
                [-0.56, 0.0],
                [0.56, 0.0],
                [-0.3, 0.45],
                [0.3, 0.45],
                [0.0, 0.0],
            ],
        };
        let density = f32::from(self.hex.woods_density() - 1);
        let land = self.land;
        let leaf = if self.hex.has(Terrain::JUNGLE) {
            land.jungle
        } else {
            land.tree
        };
        let colour = leaf.lerp_to_gamma(land.relief, 0.25 * density);
        if self.radius < RADIUS_FOR_DETAIL {
            return pen.disc(self.centre, self.radius * (0.55 + 0.15 * density), colour, Stroke::NONE);
        }
        let size = self.radius * (0.27 + 0.02 * density);
        for &[x, y] in spots.iter() {
            pen.disc(self.at(x, y), size, colour, self.outline(0.45));
        }
    }

    /// A stronger class of building is darker, and each floor lengthens its shadow.
    fn building(&self, pen: &mut dyn Pen, building: Building) {
        let block = |shift: f32| {
            [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
                .map(|[x, y]| self.at(0.54 * x + shift, 0.5 * y + shift))
        };
        let roof = self
            .land
            .roof
            .lerp_to_gamma(self.land.relief, 0.13 * f32::from(building.class as u8));
        pen.polygon(
            &block(0.05 + 0.04 * f32::from(building.height.clamp(1, 5))),
            SHADOW,
            Stroke::NONE,
        );
        pen.polygon(&block(-0.04), roof, self.outline(0.9));
        if self.radius >= RADIUS_FOR_NUMBERS {
            let size = (self.radius * 0.55).clamp(8.0, 15.0);
            pen.label(
                self.at(-0.04, -0.04),
                size,
                self.land.relief.gamma_multiply(0.8),
                &building.height.to_string(),
            );
        }
    }

    fn outline(&self, strength: f32) -> Stroke {
        if self.radius < RADIUS_FOR_DETAIL {
            Stroke::NONE
        } else {
            self.stroke(0.04, self.land.relief.gamma_multiply(strength))
        }
    }
}
