//! The cost of getting to the goal from each hex, over the whole map, in MP with expected harm counted in.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Goal;
use super::harm::Harm;
use super::reach::Reach;
use super::situation::Situation;
use crate::battle::{Combatant, Gait, Going, Mover, Pose, Position, Step, Stride, heat};
use crate::board::{Board, Coord, Facing};

/// Costs are kept in eighths of an MP.
const SCALE: f32 = 8.0;
const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Waypoint {
    cost: u32,
    /// The way to face in order to walk on; `None` at the goal, or where the way on is a jump.
    onward: Option<Facing>,
}

#[derive(Default)]
pub struct RouteMap {
    waypoints: Vec<Waypoint>,
    /// By the estimate of the whole way from the unit to the goal.
    open: BinaryHeap<Reverse<(u32, Spot)>>,
    /// What a hex that the search did not come to is taken to cost.
    beyond: f32,
    /// What it costs to be lying down: about a round's walk.
    getting_up: f32,
    going: Going,
}

/// A hex's floor, or its roof or deck: the hex and the level.
type Spot = (Coord, i16);

impl RouteMap {
    pub fn cost_from(&self, board: &Board, unit: &Combatant, pose: Pose) -> f32 {
        let Position { hex, facing, level } = pose.position;
        let lying = if pose.prone { self.getting_up } else { 0.0 };
        match self.waypoints.get(index_of(board, self.going, (hex, level))) {
            Some(&Waypoint { cost, onward }) if cost != UNREACHED => {
                cost as f32 / SCALE
                    + f32::from(onward.filter(|_| !unit.going.troops).map_or(0, |way| facing.turns_to(way)))
                    + lying
            }
            _ => self.beyond + lying,
        }
    }

    pub fn chart(&mut self, situation: &Situation, reach: &Reach) {
        let (view, board) = (situation.view, situation.view.board());
        let enemies = || situation.foes.iter().map(|foe| foe.unit);
        let goals: Vec<Coord> = match situation.goal {
            Goal::Fight | Goal::Close => enemies().map(|enemy| enemy.hex()).collect(),
            Goal::Search(hex) | Goal::Site(hex) => vec![hex],
            Goal::Advance(edge) | Goal::Exit(edge) | Goal::Withdraw(edge) => board.along(edge).collect(),
        };
        if !self.spread(situation, reach, goals.iter().map(|&hex| (hex, 0))) {
            // The goal cannot be reached, so get as near as may be, and for choice to where an enemy can be seen.
            let substitute = |hex: Coord| {
                let stature = Pose {
                    position: Position::at_rest(board, situation.unit.going, hex, Facing::NORTH),
                    prone: false,
                    ..situation.unit.pose
                }
                .stature();
                let blind = enemies().all(|enemy| view.board().sight(enemy.pose.stature(), stature).is_none());
                let distance = goals.iter().map(|&goal| goal.distance(hex)).min().unwrap_or(0);
                (hex, (4 * distance as u32 + 40 * u32::from(blind)) * SCALE as u32)
            };
            self.spread(situation, reach, board.coords().map(substitute));
        }
    }

    /// Searches outward from the goals, toward the unit first, until all that it could usefully reach is settled.
    /// Returns whether it came to the unit.
    fn spread(&mut self, situation: &Situation, reach: &Reach, goals: impl Iterator<Item = (Coord, u32)>) -> bool {
        let Situation { view, unit, appraiser, .. } = *situation;
        let (board, start) = (view.board(), unit.hex());
        let [walker, jumper] = [Gait::Walk, Gait::Jump].map(|gait| Mover::unhurried(board, view.rules(), unit, gait));
        let (going, round) = (unit.going, f32::from(unit.fitness.run().max(unit.fitness.jump).max(1)));
        self.going = going;
        let harm_per_mp = situation.harm_per_mp();
        let price = |mover: &Mover, from: &Stride, to: &Stride, mp: f32| {
            let harm = appraiser.after_step(Harm::NONE, mover, from, to);
            let heat = if going.is_mek() { heat::for_crossing(to.position.underfoot(board)).into() } else { 0.0 };
            (SCALE * (mp + heat + harm.points() / harm_per_mp + (1.0 - harm.through) * round)) as u32
        };
        self.getting_up = 2.0 * round + situation.appraiser.fall(unit.pose.position, 0, 7);
        self.waypoints.clear();
        self.waypoints.resize(2 * board.size().area(), Waypoint { cost: UNREACHED, onward: None });
        self.open.clear();
        for (hex, cost) in goals {
            spots(board, going, hex).for_each(|spot| self.improve(board, start, spot, Waypoint { cost, onward: None }));
        }

        let mut limit = UNREACHED;
        while let Some(Reverse((estimate, (hex, level)))) = self.open.pop().filter(|next| next.0.0 <= limit) {
            let cost = self.waypoints[index_of(board, going, (hex, level))].cost;
            if estimate != cost + least_cost(start, hex) {
                continue;
            } else if (hex, level) == (start, unit.pose.position.level) {
                limit = cost + SCALE as u32 * (reach.radius() as u32 + 4);
            }
            for facing in Facing::ALL {
                let origins = |hexes: i16| spots(board, going, hex.ahead(facing, -hexes));
                let setting_out = |(hex, level): Spot| walker.start_at(Position { hex, facing, level });
                let mut is_easy = true;
                for origin in origins(1) {
                    let from = setting_out(origin);
                    let step = walker.step(&from, Step::Forward).filter(|to| to.position.level == level);
                    let walked = step.map(|to| price(&walker, &from, &to, to.mp.into()));
                    if let Some(more) = walked {
                        self.improve(board, start, origin, Waypoint { cost: cost + more, onward: Some(facing) });
                    }
                    is_easy &= walked.is_some_and(|more| more <= 3 * SCALE as u32) && board[origin.0].depth == 0;
                }
                // Jumps matter only where walking in is dear.
                for origin in (1..=if is_easy { 0 } else { jumper.allowance().into() }).flat_map(origins) {
                    let from = setting_out(origin);
                    let jump = jumper.jump(from.position, hex, facing).filter(|to| to.position.level == level);
                    if let Some(to) = jump.filter(|_| from.position.wading(board) == 0) {
                        let cost = cost + price(&jumper, &from, &to, round * 0.75);
                        self.improve(board, start, origin, Waypoint { cost, onward: None });
                    }
                }
            }
        }
        self.beyond = limit as f32 / SCALE + 10.0;
        limit != UNREACHED
    }

    fn improve(&mut self, board: &Board, start: Coord, spot: Spot, waypoint: Waypoint) {
        let known = &mut self.waypoints[index_of(board, self.going, spot)];
        if waypoint.cost < known.cost {
            *known = waypoint;
            self.open.push(Reverse((waypoint.cost + least_cost(start, spot.0), spot)));
        }
    }
}

fn least_cost(from: Coord, to: Coord) -> u32 {
    from.distance(to) as u32 * SCALE as u32
}

/// None for a hex that is off the board.
#[inline]
fn spots(board: &Board, going: Going, at: Coord) -> impl Iterator<Item = Spot> + use<> {
    let hex = board.get(at);
    let levels = hex.map(|hex| going.resting_level(hex)).into_iter().chain(hex.and_then(|hex| going.raised_level(hex)));
    levels.map(move |level| (at, level))
}

fn index_of(board: &Board, going: Going, (hex, level): Spot) -> usize {
    2 * board.index_of(hex) + usize::from(level != going.resting_level(&board[hex]))
}
