//! Where a unit is heading, and the side's memory of where the enemy has been seen.

use serde::{Deserialize, Serialize};

use crate::battle::{Combatant, Pose, Position, Task, View};
use crate::board::{Coord, Edge, Facing, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// In contact: the exchange of fire decides, and there is no route.
    Fight,
    /// For the nearest known enemy.
    Close,
    /// For a place where the enemy may be.
    Search(Coord),
    /// For the far edge, knowing nothing.
    Advance(Edge),
    /// For the objective's site.
    Site(Coord),
    /// For the edge that the objective names.
    Exit(Edge),
    Withdraw(Edge),
}

/// A sighting that has faded below this is forgotten.
const FAINTEST: f32 = 0.02;
/// A round is quiet if fewer points than this are lost for each unit on the field: too few to decide a battle in time.
const QUIET: u32 = 8;
/// After this round it takes three points more each round, there being ever less time.
const LATE: u8 = 18;
/// A unit this near to a place has searched it.
const SEARCHED_WITHIN: i16 = 2;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Lookout {
    round: u8,
    /// A heat map: hexes where enemies were seen, each with a weight that halves every round.
    sightings: Vec<(Coord, f32)>,
    /// How many legs of the sweep are done. The first is to the far edge.
    legs_swept: usize,
    leg_began: u8,
    points_in_sight: u32,
    lull: u8,
}

impl Lookout {
    /// Goes up for each quiet round, and down for each that is not.
    pub fn lull(&self) -> u8 {
        self.lull
    }

    pub fn observe(&mut self, view: View) {
        if self.round != view.round() {
            self.round = view.round();
            self.sightings.iter_mut().for_each(|(_, weight)| *weight /= 2.0);
            let points = view.units().map(|unit| unit.condition.total_points()).sum();
            let quiet = std::mem::replace(&mut self.points_in_sight, points).abs_diff(points)
                < (QUIET + 3 * u32::from(view.round().saturating_sub(LATE))) * view.units().count() as u32;
            self.lull = if quiet {
                self.lull + 1
            } else {
                self.lull.saturating_sub(1)
            };
        }
        if !view.rules().double_blind {
            return;
        }
        let board = view.board();
        let is_searched = |hex: Coord| {
            let there = Pose {
                position: Position::on_floor(board, hex, Facing::NORTH),
                ..Pose::default()
            };
            let near = view
                .friends()
                .filter(|friend| friend.hex().distance(hex) <= SEARCHED_WITHIN);
            near.clone()
                .any(|friend| board.sight(friend.pose.stature(), there.stature()).is_some())
        };
        self.sightings
            .retain(|&(hex, weight)| weight >= FAINTEST && !is_searched(hex));
        for enemy in view.enemies() {
            self.sightings.retain(|&(hex, _)| hex != enemy.hex());
            self.sightings.push((enemy.hex(), f32::from(enemy.tons())));
        }
        let has_arrived = |friend: &Combatant| match self.sweep(view) {
            Goal::Search(hex) => friend.hex().distance(hex) <= 2 * SEARCHED_WITHIN,
            _ => board.rows_from(view.side().home().opposite(), friend.hex()) <= SEARCHED_WITHIN,
        };
        // A place that takes longer than crossing the map would is given up as out of reach.
        let Size { width, height } = board.size();
        let overdue = i16::from(view.round().saturating_sub(self.leg_began)) > width.max(height) / 3;
        if overdue || view.friends().any(has_arrived) {
            (self.legs_swept, self.leg_began) = (self.legs_swept + 1, view.round());
        }
    }

    /// `engages` is asked only if there is an enemy to engage.
    pub fn goal(&self, view: View, unit: &Combatant, engages: impl FnOnce() -> bool) -> Goal {
        let is_in_contact = view.enemies().next().is_some();
        match view.task(unit) {
            _ if unit.withdrawing => Goal::Withdraw(unit.side.home()),
            Task::Leave(edge) => Goal::Exit(edge),
            Task::Scan(site) => Goal::Site(site),
            _ if is_in_contact && engages() => Goal::Fight,
            Task::Occupy(site) => Goal::Site(site),
            Task::Fight if is_in_contact => Goal::Close,
            Task::Fight => self.hottest().map_or_else(|| self.sweep(view), Goal::Search),
        }
    }

    fn hottest(&self) -> Option<Coord> {
        let warmth = |hex: Coord| -> f32 {
            self.sightings
                .iter()
                .map(|&(other, weight)| weight / f32::from(1 + hex.distance(other)))
                .sum()
        };
        self.sightings
            .iter()
            .map(|&(hex, _)| hex)
            .max_by(|&a, &b| warmth(a).total_cmp(&warmth(b)))
    }

    /// The far edge first, then the middle of the map and its quarters in turn.
    fn sweep(&self, view: View) -> Goal {
        const QUARTERS: [(i16, i16); 5] = [(2, 2), (1, 1), (3, 1), (3, 3), (1, 3)];
        let Size { width, height } = view.board().size();
        match self.legs_swept.checked_sub(1).map(|leg| QUARTERS[leg % QUARTERS.len()]) {
            Some((across, down)) => Goal::Search(Coord {
                x: width * across / 4,
                y: height * down / 4,
            }),
            None => Goal::Advance(view.side().home().opposite()),
        }
    }
}
