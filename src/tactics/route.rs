//! The cost of getting to the goal from each hex, over the whole map, in MP with expected harm counted in.

mod beeline;
mod queue;
mod step_costs;

use beeline::Beeline;
use queue::SpotQueue;
use step_costs::StepCosts;

use serde::{Deserialize, Serialize};

use super::Goal;
use super::reach::{Ground, MoveSearch};
use super::situation::Situation;
use crate::battle::{Combatant, Pose, Position, StepFlags, UnitId};
use crate::board::{Board, Coord, Facing};
use crate::unit::Location;

/// Costs are kept in eighths of an MP.
const COST_PER_MP: u32 = 8;
const UNREACHED: u32 = u32::MAX;
/// Jumps matter only where walking into a hex costs more than this.
const EASY_STEP: u32 = 3 * COST_PER_MP;
/// A map is still good when a goal has moved by no more than its distance divided by this.
const GOAL_DRIFT_DIVISOR: i16 = 3;
/// A unit that has needed a map keeps to maps for this many rounds, or it might go back to the dead end that it left.
const ROUNDS_WITHOUT_A_BEELINE: u8 = 3;
/// An enemy is on the way if it is no further off it than this.
const OFF_THE_WAY: u32 = 2 * COST_PER_MP;
/// All of one side's maps together cover no more hexes than this.
const MAX_CACHED_HEXES: usize = 1 << 20;
/// Once it has come to the unit, the search goes on for a third of the unit's move and this many MP more.
const SEARCH_MARGIN_MP: u32 = 3;
/// A hex that the search did not come to costs this much more than any that it did.
const UNREACHED_PENALTY_MP: f32 = 10.0;
/// Being prone is taken to cost so many rounds of movement, and one more fall at this target number.
const ROUNDS_LOST_PRONE: f32 = 2.0;
const USUAL_PILOTING_TARGET: i16 = 7;
/// If the goal cannot be reached, this is the cost of stopping a hex further off.
const MP_PER_HEX_SHORT: u32 = 4;
/// If the goal cannot be reached, this is the cost of stopping out of sight of the enemy.
const MP_FOR_NO_SIGHT: u32 = 40;

/// Each unit's last map. On a vast board, units take turns with the few that there is room for.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RouteCache(Vec<RouteMap>);

impl RouteCache {
    pub fn map_for(&mut self, board: &Board, unit: UnitId) -> &mut RouteMap {
        let capacity = (MAX_CACHED_HEXES / board.size().area()).max(1);
        let index = unit.index() % capacity;
        if index >= self.0.len() {
            self.0.resize_with(index + 1, RouteMap::default);
        }
        &mut self.0[index]
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Waypoint {
    cost: u32,
    /// The way to face in order to walk on. It is `None` at the goal, and where the way on is a jump.
    onward: Option<Facing>,
}

/// A unit keeps to a map for as long as it serves, so the map is part of its commander's memory.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RouteMap {
    /// If it is set, it stands in for the map during the present move.
    #[serde(skip)]
    beeline: Option<Beeline>,
    /// No beeline is tried before this round.
    next_beeline: u8,
    waypoints: Vec<Waypoint>,
    start: Coord,
    goals: Vec<Coord>,
    drawn_for: Option<RouteKey>,

    cost_from_start: u32,
    /// If this is not set, the map leads only to somewhere near the goals.
    reaches_goal: bool,
    /// What a hex that the search did not come to is taken to cost.
    unreached_cost: f32,
    /// What it costs to be prone, in time lost and in the risk of falling again.
    prone_cost: f32,
}

/// The unit that a map was drawn for, as it then was. The map is drawn again when any of this changes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct RouteKey {
    unit: UnitId,
    mp: [u8; 3],
    piloting_target: i16,
    /// It has a bit for each location that water would pour into.
    open_to_water: u8,
    /// These two are rounded coarsely, since a small change in either seldom changes the way.
    points: u32,
    harm_per_mp: u32,
}

impl RouteKey {
    const POINTS_STEP: u32 = 64;

    fn of(unit: &Combatant, harm_per_mp: f32) -> Self {
        let is_open = Location::MEK.map(|location| unit.move_class.is_mek() && unit.is_open_to_water(location));
        Self {
            unit: unit.id,
            mp: [unit.top_speed(), unit.jump(), unit.mp_for_murk()],
            piloting_target: unit.crew.piloting() + unit.capabilities.piloting_modifier,
            open_to_water: is_open
                .into_iter()
                .fold(0, |bits, is_open| bits << 1 | u8::from(is_open)),
            points: unit.condition.total_points() / Self::POINTS_STEP,
            harm_per_mp: (harm_per_mp as u32).max(1).ilog2(),
        }
    }
}

/// The space in which a map is drawn.
#[derive(Default)]
pub struct RouteSearch {
    waypoints: Vec<Waypoint>,
    open: SpotQueue,
    start: Coord,
}

/// A hex's floor, or its roof or deck.
#[derive(Clone, Copy, PartialEq)]
struct Spot {
    hex: Coord,
    raised: bool,
}

impl Spot {
    fn of(board: &Board, unit: &Combatant, Position { hex, level, .. }: Position) -> Self {
        Self {
            hex,
            raised: Some(level) == unit.move_class.raised_level(&board[hex]),
        }
    }

    #[inline(always)]
    fn index(self, board: &Board) -> usize {
        2 * board.index_of(self.hex) + usize::from(self.raised)
    }
}

impl RouteMap {
    /// The MP to the goal from this pose. Without a facing, the unit is taken to face the best way.
    #[inline]
    pub fn cost_from(&self, board: &Board, unit: &Combatant, pose: Pose, facing: Option<Facing>) -> f32 {
        let prone_cost = if pose.prone { self.prone_cost } else { 0.0 };
        let waypoint = self.waypoint_at(board, unit, pose);
        if waypoint.cost == UNREACHED {
            return self.unreached_cost + prone_cost;
        }
        let turns = match (facing, waypoint.onward) {
            (Some(facing), Some(onward)) if !unit.move_class.is_infantry => facing.turns_to(onward),
            _ => 0,
        };
        waypoint.cost as f32 / COST_PER_MP as f32 + f32::from(turns) + prone_cost
    }

    /// The way to face in order to walk on from this pose.
    #[inline]
    pub fn onward_from(&self, board: &Board, unit: &Combatant, pose: Pose) -> Option<Facing> {
        self.waypoint_at(board, unit, pose).onward
    }

    #[inline(always)]
    fn waypoint_at(&self, board: &Board, unit: &Combatant, pose: Pose) -> Waypoint {
        match self.beeline {
            Some(beeline) => {
                let (mp, onward) = beeline.from(pose.position.hex);
                Waypoint {
                    cost: COST_PER_MP * mp as u32,
                    onward,
                }
            }
            None => self.waypoints[Spot::of(board, unit, pose.position).index(board)],
        }
    }

    /// Whether the route takes the unit through any hazard in its next so many hexes.
    pub fn meets_a_hazard(&self, situation: &Situation, hexes: i16) -> bool {
        let Situation { view, unit, .. } = *situation;
        if self.beeline.is_some() {
            return false;
        }
        let passages = view.field().passages_of(unit);
        let mut spot = Spot::of(view.board(), unit, unit.pose.position);
        for _ in 0..hexes {
            let Some(onward) = self.waypoints[spot.index(view.board())].onward else {
                return false;
            };
            let step = passages.from(spot.hex, spot.raised, onward);
            if step.is_none_or(|step| step.flags.contains(StepFlags::HAZARDOUS)) {
                return true;
            }
            spot.hex = spot.hex.neighbour(onward);
        }
        false
    }

    /// A doctrine that keeps to plain ground takes a beeline where there is one.
    pub fn update(&mut self, situation: &Situation, reach: &MoveSearch, search: &mut RouteSearch, ground: Ground) {
        let board = situation.view.board();
        let unit = situation.unit;
        let enemies = || situation.enemies.iter().map(|enemy| enemy.unit);
        let goals: Vec<Coord> = match situation.goal {
            Goal::Fight | Goal::Close => enemies().map(|enemy| enemy.hex()).collect(),
            Goal::Search(hex) | Goal::Site(hex) => vec![hex],
            Goal::Advance(edge) | Goal::Exit(edge) | Goal::Withdraw(edge) => board.hexes_along(edge).collect(),
        };

        let round = situation.view.round();
        self.beeline = None;
        if ground == Ground::Plain && round >= self.next_beeline {
            let nearest = goals
                .iter()
                .min_by_key(|goal| (goal.distance(unit.hex()), (goal.x - unit.hex().x).abs()));
            self.beeline = nearest.and_then(|&goal| Beeline::toward(goal, situation, reach.radius()));
            if self.beeline.is_some() {
                return;
            }
            self.next_beeline = round.saturating_add(ROUNDS_WITHOUT_A_BEELINE);
        }
        let costs = StepCosts::new(situation);
        let another_fall = situation.pricer.fall(unit.pose.position, 0, USUAL_PILOTING_TARGET);
        self.prone_cost = ROUNDS_LOST_PRONE * costs.mp_per_round + another_fall;
        let drawn_for = Some(RouteKey::of(unit, costs.harm_per_mp));
        if self.drawn_for == drawn_for && self.is_still_valid(situation, &goals, reach.radius()) {
            return;
        }

        self.drawn_for = drawn_for;
        self.reaches_goal = search.spread(self, &costs, reach, &mut goals.iter().map(|&hex| (hex, 0)));
        if !self.reaches_goal {
            // The goal cannot be reached, so get as near as may be, and for choice to where an enemy can be seen.
            let substitute = |hex: Coord| {
                let there = Pose {
                    position: Position::at_rest(board, unit.move_class, hex, Facing::NORTH),
                    prone: false,
                    ..unit.pose
                };
                let blind = enemies().all(|enemy| board.sight(enemy.pose.sight_point(), there.sight_point()).is_none());
                let distance = goals.iter().map(|&goal| goal.distance(hex)).min().unwrap_or(0);
                (
                    hex,
                    (MP_PER_HEX_SHORT * distance as u32 + MP_FOR_NO_SIGHT * u32::from(blind)) * COST_PER_MP,
                )
            };
            search.spread(self, &costs, reach, &mut board.coords().map(substitute));
        }
        self.goals = goals;
    }

    /// Whether the unit has kept near its route, where the map is complete, and the route still leads to a goal.
    fn is_still_valid(&self, situation: &Situation, goals: &[Coord], radius: i16) -> bool {
        let board = situation.view.board();
        let unit = situation.unit;
        let left = self.waypoints[Spot::of(board, unit, unit.pose.position).index(board)].cost;
        let is_on_course =
            left != UNREACHED && left + least_cost(self.start, unit.hex()) <= self.cost_from_start + 2 * COST_PER_MP;
        let all_near = |these: &[Coord], those: &[Coord]| {
            let is_near =
                |goal: Coord, other: Coord| GOAL_DRIFT_DIVISOR * goal.distance(other) <= goal.distance(unit.hex());
            these
                .iter()
                .all(|&goal| those.iter().any(|&other| is_near(goal, other)))
        };
        let has_near_goals = || all_near(goals, &self.goals) && all_near(&self.goals, goals);
        // An enemy that comes to meet the unit stays on the way to where it was.
        let meets_the_nearest = || {
            let nearest = goals[0];
            let distance = nearest.distance(unit.hex());
            let from_there = self.waypoints[Spot {
                hex: nearest,
                raised: false,
            }
            .index(board)]
            .cost;
            distance > radius && left.saturating_sub(from_there) + OFF_THE_WAY >= least_cost(nearest, unit.hex())
        };
        is_on_course
            && (goals == self.goals
                || self.reaches_goal && (situation.goal == Goal::Close && meets_the_nearest() || has_near_goals()))
    }
}

impl RouteSearch {
    /// Searches outward from the goals, toward the unit first, until all that it could usefully reach is settled.
    /// Leaves what it found in `map`, and returns whether it came to the unit.
    fn spread(
        &mut self,
        map: &mut RouteMap,
        costs: &StepCosts,
        reach: &MoveSearch,
        goals: &mut dyn Iterator<Item = (Coord, u32)>,
    ) -> bool {
        let board = costs.board;
        let unit = costs.situation.unit;
        let unknown = Waypoint {
            cost: UNREACHED,
            onward: None,
        };
        self.waypoints.clear();
        self.waypoints.resize(2 * board.size().area(), unknown);
        self.open.clear();
        self.start = unit.hex();
        for (hex, cost) in goals {
            for spot in costs.spots(hex) {
                self.improve(board, spot, Waypoint { cost, onward: None });
            }
        }

        let own = Spot::of(board, unit, unit.pose.position);
        let behind = board.offsets_behind();
        let mut limit = UNREACHED;

        while let Some((spot, cost)) = self.open.pop(limit) {
            // A cheaper way to the spot may have been found since it was queued.
            if cost != self.waypoints[spot.index(board)].cost {
                continue;
            }

            if spot == own {
                map.cost_from_start = cost;
                limit = cost + COST_PER_MP * (reach.radius() as u32 / 3 + SEARCH_MARGIN_MP);
            }
            let centre = board.index_of(spot.hex);
            let is_inland = board.is_interior(spot.hex);
            for (facing, offset) in Facing::ALL.into_iter().zip(behind[spot.hex.x as usize % 2]) {
                // Most neighbours are across plain ground and have a way as good already, which their index can tell.
                let index = centre.wrapping_add_signed(offset);
                let cannot_improve = |mp: u8| {
                    let more = COST_PER_MP * u32::from(mp);
                    more <= EASY_STEP && self.waypoints[2 * index].cost <= cost + more
                };
                if !(is_inland && costs.passages.known_plain_mp(index, facing).is_some_and(cannot_improve)) {
                    self.relax_neighbour(costs, spot, facing, cost);
                }
            }
        }
        std::mem::swap(&mut map.waypoints, &mut self.waypoints);
        map.start = self.start;
        map.unreached_cost = limit as f32 / COST_PER_MP as f32 + UNREACHED_PENALTY_MP;
        limit != UNREACHED
    }

    /// Improves the hexes behind the spot, from which the unit could walk or jump into it.
    #[inline(always)]
    fn relax_neighbour(&mut self, costs: &StepCosts, spot: Spot, facing: Facing, cost: u32) {
        let hex = spot.hex.ahead(facing, -1);
        if !costs.board.contains(hex) {
            return;
        }
        let is_easy = match costs.passages.from(hex, false, facing) {
            // With no hazard on either side there is no water, roof or deck either.
            Some(passage) if !passage.flags.contains(StepFlags::HAZARDOUS) => {
                let more = COST_PER_MP * u32::from(passage.mp);
                self.improve(
                    costs.board,
                    Spot { hex, raised: false },
                    Waypoint {
                        cost: cost + more,
                        onward: Some(facing),
                    },
                );
                more <= EASY_STEP
            }
            _ => self.relax_by_walking(costs, spot, facing, cost),
        };
        if !is_easy && costs.jumper.mp_available() > 0 {
            self.relax_by_jumping(costs, spot, facing, cost);
        }
    }

    /// Improves the hex behind the spot, whatever that holds. Returns whether the step is an easy one.
    #[inline(never)]
    fn relax_by_walking(&mut self, costs: &StepCosts, spot: Spot, facing: Facing, cost: u32) -> bool {
        let hex = spot.hex.ahead(facing, -1);
        let mut is_easy = costs.board[hex].depth == 0;
        for origin in costs.spots(hex) {
            // No step costs less than its MP. A unit that can jump must price the step anyway, to learn if it is easy.
            let least = costs
                .passages
                .from(hex, origin.raised, facing)
                .map_or(1, |step| u32::from(step.mp));
            let cannot_improve = self.waypoints[origin.index(costs.board)].cost <= cost + COST_PER_MP * least;
            if cannot_improve && costs.jumper.mp_available() == 0 {
                is_easy = false;
            } else if let Some(step_cost) = costs.walk(origin, spot, facing) {
                let waypoint = Waypoint {
                    cost: cost + step_cost,
                    onward: Some(facing),
                };
                self.improve(costs.board, origin, waypoint);
                is_easy &= step_cost <= EASY_STEP;
            } else {
                is_easy = false;
            }
        }
        is_easy
    }

    /// Improves each hex in a straight line behind the spot, as far as the unit can jump.
    fn relax_by_jumping(&mut self, costs: &StepCosts, spot: Spot, facing: Facing, cost: u32) {
        let least = cost + (COST_PER_MP as f32 * costs.jump_mp()) as u32;
        for hexes in 1..=i16::from(costs.jumper.mp_available()) {
            for origin in costs.spots(spot.hex.ahead(facing, -hexes)) {
                if least < self.waypoints[origin.index(costs.board)].cost
                    && let Some(jump_cost) = costs.jump(origin, spot, facing)
                {
                    let waypoint = Waypoint {
                        cost: cost + jump_cost,
                        onward: None,
                    };
                    self.improve(costs.board, origin, waypoint);
                }
            }
        }
    }

    #[inline(always)]
    fn improve(&mut self, board: &Board, spot: Spot, waypoint: Waypoint) {
        let index = spot.index(board);
        if waypoint.cost < self.waypoints[index].cost {
            self.waypoints[index] = waypoint;
            self.open
                .push(waypoint.cost + least_cost(self.start, spot.hex), spot, waypoint.cost);
        }
    }
}

#[inline(always)]
fn least_cost(from: Coord, to: Coord) -> u32 {
    from.distance(to) as u32 * COST_PER_MP
}
