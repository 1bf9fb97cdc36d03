//! Finds the borders. Each world presses a claim on the space round it, and a place goes to whoever presses hardest.
//!
//! The claims are added up at the nodes of a grid, one tile at a time, so that empty space costs nothing.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use eframe::egui::{Pos2, pos2};

use super::{BorderPoint, Claimant, Holding, Outline, RealmId};

const CELL: f32 = 3.5;
const CELLS_ACROSS_TILE: i32 = 32;
const NODES_ACROSS_TILE: usize = CELLS_ACROSS_TILE as usize + 1;
/// A world claims nothing beyond this.
const REACH: f32 = 56.0;
/// This part of a claim fades slowly, and joins a realm's worlds into one piece.
const BROAD_CLAIM: f32 = 300.0;
/// This part fades quickly, and keeps a border about midway between two worlds.
const CLOSE_CLAIM: f32 = 50_000.0;
/// A place where no claim is stronger than this is empty space.
const LEAST_CLAIM: f32 = 1.0;
/// These are added to the square of a distance. A shared world claims so softly that its neighbours draw the border.
const SOFTNESS: f32 = 2.0;
const SHARED_SOFTNESS: f32 = 200.0;
/// Each owner of a shared world claims this share of what the one before it does, so that there is never a tie.
const NEXT_OWNER: f32 = 0.99;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct GridNode {
    x: i32,
    y: i32,
}

/// The side of a cell that a border crosses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BorderCrossing {
    inside: GridNode,
    outside: GridNode,
}

struct BorderLink {
    point: BorderPoint,
    next: BorderCrossing,
}

type BorderLinks = BTreeMap<BorderCrossing, BorderLink>;

struct ClaimTile {
    corner: GridNode,
    /// Each claimant has a strength for each node, row by row.
    claims: BTreeMap<Claimant, Vec<f32>>,
}

pub fn outlines(worlds: &[Holding]) -> BTreeMap<RealmId, Vec<Outline>> {
    let mut links = BTreeMap::new();
    for (corner, near) in worlds_by_tile(worlds) {
        let mut tile = ClaimTile {
            corner,
            claims: BTreeMap::new(),
        };
        for world in near {
            tile.add_claims(world);
        }
        tile.trace(&mut links);
    }
    links.into_iter().map(|(realm, links)| (realm, joined(links))).collect()
}

/// Lists the worlds whose claims reach each tile, by the tile's first node.
fn worlds_by_tile(worlds: &[Holding]) -> BTreeMap<GridNode, Vec<&Holding>> {
    let tiles_near = |middle: f32| {
        let nodes = nodes_in_reach(middle);
        (nodes.start() - 1).div_euclid(CELLS_ACROSS_TILE)..=nodes.end().div_euclid(CELLS_ACROSS_TILE)
    };
    let mut tiles: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for world in worlds {
        for column in tiles_near(world.place.x) {
            for row in tiles_near(world.place.y) {
                let corner = GridNode {
                    x: column * CELLS_ACROSS_TILE,
                    y: row * CELLS_ACROSS_TILE,
                };
                tiles.entry(corner).or_default().push(world);
            }
        }
    }
    tiles
}

fn nodes_in_reach(middle: f32) -> RangeInclusive<i32> {
    ((middle - REACH) / CELL).ceil() as i32..=((middle + REACH) / CELL).floor() as i32
}

impl GridNode {
    fn place(self) -> Pos2 {
        pos2(self.x as f32 * CELL, self.y as f32 * CELL)
    }
}

impl ClaimTile {
    fn index(&self, node: GridNode) -> usize {
        (node.y - self.corner.y) as usize * NODES_ACROSS_TILE + (node.x - self.corner.x) as usize
    }

    fn add_claims(&mut self, world: &Holding) {
        let within_tile = |middle: f32, first: i32| {
            let nodes = nodes_in_reach(middle);
            first.max(*nodes.start())..first.saturating_add(CELLS_ACROSS_TILE).min(*nodes.end()) + 1
        };
        let corner = self.corner;
        let is_shared = world.claimants.len() > 1;
        let softness = if is_shared { SHARED_SOFTNESS } else { SOFTNESS };
        let mut weight = 1.0;
        for &claimant in &world.claimants {
            let strengths = self.claims.entry(claimant);
            let strengths = strengths.or_insert_with(|| vec![0.0; NODES_ACROSS_TILE * NODES_ACROSS_TILE]);
            for y in within_tile(world.place.y, corner.y) {
                let down = y as f32 * CELL - world.place.y;
                let row = &mut strengths[(y - corner.y) as usize * NODES_ACROSS_TILE..];
                for x in within_tile(world.place.x, corner.x) {
                    let across = x as f32 * CELL - world.place.x;
                    let square = across * across + down * down;
                    let fade = 1.0 - square / (REACH * REACH);
                    if fade > 0.0 {
                        let nearness = 1.0 / (square + softness);
                        let strength = fade * fade * nearness * (BROAD_CLAIM + CLOSE_CLAIM * nearness);
                        row[(x - corner.x) as usize] += weight * strength;
                    }
                }
            }
            weight *= NEXT_OWNER;
        }
    }

    fn winners(&self) -> Vec<Option<Claimant>> {
        let mut winners = vec![None; NODES_ACROSS_TILE * NODES_ACROSS_TILE];
        let mut strongest = vec![LEAST_CLAIM; winners.len()];
        for (&claimant, strengths) in &self.claims {
            for (index, &strength) in strengths.iter().enumerate() {
                if strength > strongest[index] {
                    strongest[index] = strength;
                    winners[index] = Some(claimant);
                }
            }
        }
        winners
    }

    /// Says how far a realm's claim is ahead of every other at a node, from -1 to 1.
    fn lead(&self, realm: RealmId, node: GridNode) -> f32 {
        let mut own = 0.0;
        let mut rival = LEAST_CLAIM;
        for (&claimant, strengths) in &self.claims {
            let strength = strengths[self.index(node)];
            if claimant == Claimant::Realm(realm) {
                own = strength;
            } else {
                rival = rival.max(strength);
            }
        }
        (own - rival) / (own + rival)
    }

    /// Adds a link for each piece of border that passes through one of the tile's cells.
    fn trace(&self, links: &mut BTreeMap<RealmId, BorderLinks>) {
        let winners = self.winners();
        for y in self.corner.y..self.corner.y + CELLS_ACROSS_TILE {
            for x in self.corner.x..self.corner.x + CELLS_ACROSS_TILE {
                let first = self.index(GridNode { x, y });
                let below = first + NODES_ACROSS_TILE;
                let owners = [winners[first], winners[first + 1], winners[below + 1], winners[below]];
                if owners != [owners[0]; 4] {
                    let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)].map(|(x, y)| GridNode { x, y });
                    self.trace_cell(corners, owners, links);
                }
            }
        }
    }

    /// The corners go clockwise. A border runs from the side where they leave a realm to the side where they entered.
    fn trace_cell(
        &self,
        corners: [GridNode; 4],
        owners: [Option<Claimant>; 4],
        links: &mut BTreeMap<RealmId, BorderLinks>,
    ) {
        let after = |corner: usize| (corner + 1) % 4;
        let before = |corner: usize| (corner + 3) % 4;
        for last in 0..4 {
            let neighbour = owners[after(last)];
            let Some(Claimant::Realm(realm)) = owners[last] else {
                continue;
            };
            if neighbour == owners[last] {
                continue;
            }
            let mut first = last;
            while owners[before(first)] == owners[last] {
                first = before(first);
            }
            let exit = BorderCrossing {
                inside: corners[last],
                outside: corners[after(last)],
            };
            let entry = BorderCrossing {
                inside: corners[first],
                outside: corners[before(first)],
            };
            let point = BorderPoint {
                place: self.place_of(realm, exit),
                neighbour,
            };
            let link = BorderLink { point, next: entry };
            links.entry(realm).or_default().insert(exit, link);
        }
    }

    fn place_of(&self, realm: RealmId, crossing: BorderCrossing) -> Pos2 {
        let ahead = self.lead(realm, crossing.inside);
        let behind = self.lead(realm, crossing.outside);
        let share = ahead / (ahead - behind).max(f32::EPSILON);
        crossing.inside.place().lerp(crossing.outside.place(), share)
    }
}

fn joined(mut links: BorderLinks) -> Vec<Outline> {
    let mut outlines = Vec::new();
    while let Some((_, first)) = links.pop_first() {
        let mut points = vec![first.point];
        let mut next = first.next;
        while let Some(link) = links.remove(&next) {
            points.push(link.point);
            next = link.next;
        }
        outlines.push(Outline::through(points));
    }
    outlines
}
