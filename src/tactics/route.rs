//! The cost of getting to the goal from each hex, over the whole map, in MP with expected harm counted in.

mod queue;
mod tolls;

use queue::Queue;
use tolls::Tolls;

use serde::{Deserialize, Serialize};

use super::Goal;
use super::reach::Reach;
use super::situation::Situation;
use crate::battle::{Combatant, Pose, Position, UnitId, Way};
use crate::board::{Board, Coord, Facing};
use crate::unit::Condition;

/// Costs are kept in eighths of an MP.
const SCALE: u32 = 8;
const UNREACHED: u32 = u32::MAX;
/// Jumps matter only where walking into a hex costs more than this.
const EASY_STEP: u32 = 3 * SCALE;
/// A map still serves when a goal has moved by up to a third of its distance.
const DRIFT: i16 = 3;
/// All of one side's maps together cover no more hexes than this.
const ATLAS_HEXES: usize = 1 << 20;

/// Each unit's last map. On a vast board, units take turns with the few that there is room for.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Atlas(Vec<RouteMap>);

impl Atlas {
    pub fn page(&mut self, board: &Board, unit: UnitId) -> &mut RouteMap {
        let page = unit.index() % (ATLAS_HEXES / board.size().area()).max(1);
        self.0.resize_with(self.0.len().max(page + 1), RouteMap::default);
        &mut self.0[page]
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Waypoint {
    cost: u32,
    /// The way to face in order to walk on; `None` at the goal, or where the way on is a jump.
    onward: Option<Facing>,
}

/// A unit keeps to a map for as long as it serves, so the map is part of its commander's memory.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RouteMap {
    waypoints: Vec<Waypoint>,
    start: Coord,
    goals: Vec<Coord>,
    drawn_for: Option<Traveller>,
    /// The cost from the start.
    whole_way: u32,
    /// If not, it leads only to somewhere near the goals.
    arrives: bool,
    /// What a hex that the search did not come to is taken to cost.
    beyond: f32,
    /// What it costs to be lying down: about a round's walk.
    getting_up: f32,
}

/// The unit that a map was drawn for, as it then was. The map is drawn again when any of this changes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Traveller {
    unit: UnitId,
    revision: u32,
    /// Two branches of a battle can come to the same revision with different damage.
    condition: Condition,
    harm_per_mp: f32,
}

/// The space in which a map is drawn.
#[derive(Default)]
pub struct RouteSearch {
    waypoints: Vec<Waypoint>,
    open: Queue,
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
            raised: Some(level) == unit.going.raised_level(&board[hex]),
        }
    }

    #[inline(always)]
    fn index(self, board: &Board) -> usize {
        2 * board.index_of(self.hex) + usize::from(self.raised)
    }
}

impl RouteMap {
    /// Given no facing, it is for the best one.
    #[inline]
    pub fn cost_from(&self, board: &Board, unit: &Combatant, pose: Pose, facing: Option<Facing>) -> f32 {
        let lying = if pose.prone { self.getting_up } else { 0.0 };
        match self.waypoints[Spot::of(board, unit, pose.position).index(board)] {
            Waypoint { cost: UNREACHED, .. } => self.beyond + lying,
            Waypoint { cost, onward } => {
                let turns = facing
                    .zip(onward)
                    .filter(|_| !unit.going.troops)
                    .map_or(0, |(facing, way)| facing.turns_to(way));
                cost as f32 / SCALE as f32 + f32::from(turns) + lying
            }
        }
    }

    pub fn chart(&mut self, situation: &Situation, reach: &Reach, search: &mut RouteSearch) {
        let (board, unit) = (situation.view.board(), situation.unit);
        let enemies = || situation.foes.iter().map(|foe| foe.unit);
        let goals: Vec<Coord> = match situation.goal {
            Goal::Fight | Goal::Close => enemies().map(|enemy| enemy.hex()).collect(),
            Goal::Search(hex) | Goal::Site(hex) => vec![hex],
            Goal::Advance(edge) | Goal::Exit(edge) | Goal::Withdraw(edge) => board.along(edge).collect(),
        };
        let tolls = Tolls::new(situation);
        self.getting_up = 2.0 * tolls.round + situation.appraiser.fall(unit.pose.position, 0, 7);
        let drawn_for = Some(Traveller {
            unit: unit.id,
            revision: unit.revision,
            condition: unit.condition.clone(),
            harm_per_mp: tolls.harm_per_mp,
        });
        if self.drawn_for == drawn_for && self.still_serves(board, unit, &goals) {
            return;
        }
        self.drawn_for = drawn_for;
        self.arrives = search.spread(self, &tolls, reach, &mut goals.iter().map(|&hex| (hex, 0)));
        if !self.arrives {
            // The goal cannot be reached, so get as near as may be, and for choice to where an enemy can be seen.
            let substitute = |hex: Coord| {
                let there = Pose {
                    position: Position::at_rest(board, unit.going, hex, Facing::NORTH),
                    prone: false,
                    ..unit.pose
                };
                let blind = enemies().all(|enemy| board.sight(enemy.pose.stature(), there.stature()).is_none());
                let distance = goals.iter().map(|&goal| goal.distance(hex)).min().unwrap_or(0);
                (hex, (4 * distance as u32 + 40 * u32::from(blind)) * SCALE)
            };
            search.spread(self, &tolls, reach, &mut board.coords().map(substitute));
        }
        self.goals = goals;
    }

    /// The unit has kept near its route, where the map is whole, and the goals are much where they were.
    fn still_serves(&self, board: &Board, unit: &Combatant, goals: &[Coord]) -> bool {
        let left = self.waypoints[Spot::of(board, unit, unit.pose.position).index(board)].cost;
        let is_on_course = left != UNREACHED && left + least_cost(self.start, unit.hex()) <= self.whole_way + SCALE;
        let all_near = |these: &[Coord], those: &[Coord]| {
            let is_near = |goal: Coord, other: Coord| DRIFT * goal.distance(other) <= goal.distance(unit.hex());
            these
                .iter()
                .all(|&goal| those.iter().any(|&other| is_near(goal, other)))
        };
        is_on_course
            && (goals == self.goals || self.arrives && all_near(goals, &self.goals) && all_near(&self.goals, goals))
    }
}

impl RouteSearch {
    /// Searches outward from the goals, toward the unit first, until all that it could usefully reach is settled.
    /// Leaves what it found in `map`, and returns whether it came to the unit.
    fn spread(
        &mut self,
        map: &mut RouteMap,
        tolls: &Tolls,
        reach: &Reach,
        goals: &mut dyn Iterator<Item = (Coord, u32)>,
    ) -> bool {
        let (board, unit, unknown) = (
            tolls.board,
            tolls.situation.unit,
            Waypoint {
                cost: UNREACHED,
                onward: None,
            },
        );
        self.waypoints.clear();
        self.waypoints.resize(2 * board.size().area(), unknown);
        self.open.clear();
        self.start = unit.hex();
        for (hex, cost) in goals {
            tolls
                .spots(hex)
                .for_each(|spot| self.improve(board, spot, Waypoint { cost, onward: None }));
        }

        let own = Spot::of(board, unit, unit.pose.position);
        let (mut limit, behind) = (UNREACHED, board.offsets_behind());
        while let Some((spot, cost)) = self.open.pop(limit) {
            if cost != self.waypoints[spot.index(board)].cost {
                continue;
            } else if spot == own {
                map.whole_way = cost;
                limit = cost + SCALE * (reach.radius() as u32 / 2 + 4);
            }
            let (centre, is_inland) = (board.index_of(spot.hex), board.is_inland(spot.hex));
            for (facing, offset) in Facing::ALL.into_iter().zip(behind[spot.hex.x as usize % 2]) {
                // Most neighbours are across plain ground and have a way as good already, which their index can tell.
                let index = centre.wrapping_add_signed(offset);
                let is_served = |mp: u8| {
                    let more = SCALE * u32::from(mp);
                    more <= EASY_STEP && self.waypoints[2 * index].cost <= cost + more
                };
                if !(is_inland && tolls.passages.known_plain_mp(index, facing).is_some_and(is_served)) {
                    self.come_in(tolls, spot, facing, cost);
                }
            }
        }
        std::mem::swap(&mut map.waypoints, &mut self.waypoints);
        map.start = self.start;
        map.beyond = limit as f32 / SCALE as f32 + 10.0;
        limit != UNREACHED
    }

    /// From the hexes behind the spot, on foot or by a jump.
    #[inline(always)]
    fn come_in(&mut self, tolls: &Tolls, spot: Spot, facing: Facing, cost: u32) {
        let hex = spot.hex.ahead(facing, -1);
        if !tolls.board.contains(hex) {
            return;
        }
        let is_easy = match tolls
            .passages
            .from(hex, false, facing)
            .filter(|it| !it.way.contains(Way::EVENTFUL))
        {
            // With no hazard on either side there is no water, roof or deck either.
            Some(passage) => {
                let more = SCALE * u32::from(passage.mp);
                self.improve(
                    tolls.board,
                    Spot { hex, raised: false },
                    Waypoint {
                        cost: cost + more,
                        onward: Some(facing),
                    },
                );
                more <= EASY_STEP
            }
            None => self.walk_in(tolls, spot, facing, cost),
        };
        if !is_easy && tolls.jumper.allowance() > 0 {
            self.jump_in(tolls, spot, facing, cost);
        }
    }

    /// From the hex behind the spot, whatever that holds. Returns whether the step is an easy one.
    #[inline(never)]
    fn walk_in(&mut self, tolls: &Tolls, spot: Spot, facing: Facing, cost: u32) -> bool {
        let hex = spot.hex.ahead(facing, -1);
        tolls.spots(hex).fold(tolls.board[hex].depth == 0, |is_easy, origin| {
            let is_settled =
                self.waypoints[origin.index(tolls.board)].cost <= cost + SCALE && tolls.jumper.allowance() == 0;
            let Some(more) = (!is_settled).then(|| tolls.walk(origin, spot, facing)).flatten() else {
                return false;
            };
            self.improve(
                tolls.board,
                origin,
                Waypoint {
                    cost: cost + more,
                    onward: Some(facing),
                },
            );
            is_easy && more <= EASY_STEP
        })
    }

    /// From each hex in a straight line behind the spot.
    fn jump_in(&mut self, tolls: &Tolls, spot: Spot, facing: Facing, cost: u32) {
        let least = cost + (SCALE as f32 * tolls.jump_mp()) as u32;
        for origin in
            (1..=tolls.jumper.allowance().into()).flat_map(|hexes: i16| tolls.spots(spot.hex.ahead(facing, -hexes)))
        {
            if least < self.waypoints[origin.index(tolls.board)].cost
                && let Some(more) = tolls.jump(origin, spot, facing)
            {
                self.improve(
                    tolls.board,
                    origin,
                    Waypoint {
                        cost: cost + more,
                        onward: None,
                    },
                );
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
    from.distance(to) as u32 * SCALE
}
