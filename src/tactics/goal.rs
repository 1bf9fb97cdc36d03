//! Where a unit is heading, and the side's memory of where the enemy has been seen.

use serde::{Deserialize, Serialize};

use crate::battle::{Combatant, Pose, Position, SideView, UnitObjective};
use crate::board::{Coord, Edge, Facing, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// The unit is in contact, so the exchange of fire decides its move and it follows no route.
    Fight,
    /// The unit heads for the nearest known enemy.
    Close,
    /// The unit heads for a place where the enemy may be.
    Search(Coord),
    /// The unit knows of no enemy, and heads for the far edge.
    Advance(Edge),
    /// The unit heads for the objective's site.
    Site(Coord),
    /// The unit heads for the edge that the objective names.
    Exit(Edge),
    Withdraw(Edge),
}

/// A sighting that has faded below this is forgotten.
const MIN_SIGHTING_WEIGHT: f32 = 0.02;
/// A round is quiet if fewer points than this are lost for each unit on the field: too few to decide a battle in time.
const QUIET_POINTS_PER_UNIT: u32 = 8;
/// After this round there is ever less time, so the points that a round needs in order not to be quiet keep rising.
const LATE_ROUND: u8 = 18;
const QUIET_POINTS_PER_LATE_ROUND: u32 = 3;
/// Even a slow unit covers this many hexes in a round.
const SLOW_HEXES_PER_ROUND: i16 = 3;
/// A unit this near to a place has searched it.
const SEARCHED_WITHIN: i16 = 2;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct EnemyMemory {
    round: u8,
    sightings: Vec<Sighting>,
    /// How many legs of the sweep are done. The first is to the far edge.
    legs_swept: usize,
    leg_began: u8,
    points_in_sight: u32,
    quiet_rounds: u8,
    mopping_up_rounds: u8,
}

/// A hex where an enemy was seen. The weight starts at the enemy's tonnage, and halves every round.
#[derive(Clone, Serialize, Deserialize)]
struct Sighting {
    hex: Coord,
    weight: f32,
}

impl EnemyMemory {
    /// This goes up for each quiet round, and down for each that is not.
    pub fn quiet_rounds(&self) -> u8 {
        self.quiet_rounds
    }

    /// The rounds in a row that have begun with every known enemy leaving.
    pub fn mopping_up_rounds(&self) -> u8 {
        self.mopping_up_rounds
    }

    pub fn observe(&mut self, view: SideView) {
        if self.round != view.round() {
            self.begin_round(view);
        }
        if view.rules().double_blind {
            self.update_sightings(view);
            self.update_sweep(view);
        }
    }

    fn begin_round(&mut self, view: SideView) {
        self.round = view.round();
        for sighting in &mut self.sightings {
            sighting.weight /= 2.0;
        }
        let is_mopping_up = view.enemies().all(|enemy| enemy.withdrawing);
        self.mopping_up_rounds = if is_mopping_up { self.mopping_up_rounds + 1 } else { 0 };
        let points = view.units().map(|unit| unit.condition.total_points()).sum();
        let points_lost = self.points_in_sight.abs_diff(points);
        self.points_in_sight = points;
        let late_rounds = u32::from(view.round().saturating_sub(LATE_ROUND));
        let points_per_unit = QUIET_POINTS_PER_UNIT + QUIET_POINTS_PER_LATE_ROUND * late_rounds;
        if points_lost < points_per_unit * view.units().count() as u32 {
            self.quiet_rounds += 1;
        } else {
            self.quiet_rounds = self.quiet_rounds.saturating_sub(1);
        }
    }

    fn update_sightings(&mut self, view: SideView) {
        let board = view.board();
        let is_searched = |hex: Coord| {
            let there = Pose {
                position: Position::on_floor(board, hex, Facing::NORTH),
                ..Pose::default()
            };
            view.friends()
                .filter(|friend| friend.hex().distance(hex) <= SEARCHED_WITHIN)
                .any(|friend| board.sight(friend.pose.sight_point(), there.sight_point()).is_some())
        };
        self.sightings
            .retain(|sighting| sighting.weight >= MIN_SIGHTING_WEIGHT && !is_searched(sighting.hex));
        for enemy in view.enemies() {
            self.sightings.retain(|sighting| sighting.hex != enemy.hex());
            self.sightings.push(Sighting {
                hex: enemy.hex(),
                weight: f32::from(enemy.tons()),
            });
        }
    }

    fn update_sweep(&mut self, view: SideView) {
        let board = view.board();
        let has_arrived = |friend: &Combatant| match self.sweep(view) {
            Goal::Search(hex) => friend.hex().distance(hex) <= 2 * SEARCHED_WITHIN,
            _ => board.rows_from(view.side().home().opposite(), friend.hex()) <= SEARCHED_WITHIN,
        };
        // A place that takes longer than crossing the map would is given up as out of reach.
        let Size { width, height } = board.size();
        let rounds_on_leg = i16::from(view.round().saturating_sub(self.leg_began));
        let is_overdue = rounds_on_leg > width.max(height) / SLOW_HEXES_PER_ROUND;
        if is_overdue || view.friends().any(has_arrived) {
            self.legs_swept += 1;
            self.leg_began = view.round();
        }
    }

    /// `engages` is asked only if there is an enemy to engage.
    pub fn goal(&self, view: SideView, unit: &Combatant, task: UnitObjective, engages: impl FnOnce() -> bool) -> Goal {
        let is_in_contact = view.enemies().next().is_some();
        match task {
            _ if unit.withdrawing => Goal::Withdraw(unit.side.home()),
            UnitObjective::Leave(edge) => Goal::Exit(edge),
            UnitObjective::Scan(site) => Goal::Site(site),
            _ if is_in_contact && engages() => Goal::Fight,
            UnitObjective::Occupy(site) => Goal::Site(site),
            UnitObjective::Fight if is_in_contact => Goal::Close,
            UnitObjective::Fight => self
                .likeliest_enemy_hex()
                .map_or_else(|| self.sweep(view), Goal::Search),
        }
    }

    /// The sighting that has the most weight in and around it.
    fn likeliest_enemy_hex(&self) -> Option<Coord> {
        let weight_near = |hex: Coord| -> f32 {
            self.sightings
                .iter()
                .map(|other| other.weight / f32::from(1 + hex.distance(other.hex)))
                .sum()
        };
        self.sightings
            .iter()
            .map(|sighting| sighting.hex)
            .max_by(|&a, &b| weight_near(a).total_cmp(&weight_near(b)))
    }

    /// A side with no sightings goes to the far edge, and then to the middle of the map and its quarters in turn.
    fn sweep(&self, view: SideView) -> Goal {
        /// Each stop is so many quarters of the way across and down the map.
        const STOPS: [(i16, i16); 5] = [(2, 2), (1, 1), (3, 1), (3, 3), (1, 3)];
        if self.legs_swept == 0 {
            return Goal::Advance(view.side().home().opposite());
        }
        let Size { width, height } = view.board().size();
        let (across, down) = STOPS[(self.legs_swept - 1) % STOPS.len()];
        Goal::Search(Coord {
            x: width * across / 4,
            y: height * down / 4,
        })
    }
}
