//! The cost of getting to the goal from each hex, over the whole map, in MP with expected harm counted in.

use super::Goal;
use super::harm::Harm;
use super::reach::Reach;
use super::situation::Situation;
use crate::battle::{Combatant, Gait, Mover, Pose, Position, Step, Stride, Way, heat};
use crate::board::{Board, Coord, Facing};

/// Costs are kept in eighths of an MP.
const SCALE: u32 = 8;
const UNREACHED: u32 = u32::MAX;
/// In MP. No detour is so long.
const DEAREST_STEP: f32 = 500.0;
/// Jumps matter only where walking into a hex costs more than this.
const EASY_STEP: u32 = 3 * SCALE;

#[derive(Clone, Copy)]
struct Waypoint {
    cost: u32,
    /// The way to face in order to walk on; `None` at the goal, or where the way on is a jump.
    onward: Option<Facing>,
}

#[derive(Default)]
pub struct RouteMap {
    waypoints: Vec<Waypoint>,
    open: Queue,
    start: Coord,
    /// What a hex that the search did not come to is taken to cost.
    beyond: f32,
    /// What it costs to be lying down: about a round's walk.
    getting_up: f32,
}

/// A hex's floor, or its roof or deck.
#[derive(Clone, Copy, PartialEq)]
struct Spot {
    hex: Coord,
    raised: bool,
}

impl Spot {
    fn of(board: &Board, unit: &Combatant, Position { hex, level, .. }: Position) -> Self {
        Self { hex, raised: Some(level) == unit.going.raised_level(&board[hex]) }
    }

    #[inline(always)]
    fn index(self, board: &Board) -> usize {
        2 * board.index_of(self.hex) + usize::from(self.raised)
    }
}

/// Spots that wait their turn, by the whole MP of the estimate of the way from the unit through them to the goal.
/// Within an MP they come in any order, which costs only a second visit now and then.
#[derive(Default)]
struct Queue {
    /// For each MP, the last entry added, counted from 1.
    last: Vec<u32>,
    /// A spot, the cost at which it was added, and the entry before it.
    entries: Vec<(Spot, u32, u32)>,
    now: usize,
}

impl Queue {
    #[inline(always)]
    fn push(&mut self, estimate: u32, spot: Spot, cost: u32) {
        let mp = ((estimate / SCALE) as usize).max(self.now);
        if mp >= self.last.len() {
            self.last.resize(mp + 1, 0);
        }
        self.entries.push((spot, cost, self.last[mp]));
        self.last[mp] = self.entries.len() as u32;
    }

    #[inline(always)]
    fn pop(&mut self, limit: u32) -> Option<(Spot, u32)> {
        while *self.last.get(self.now).filter(|_| self.now <= (limit / SCALE) as usize)? == 0 {
            self.now += 1;
        }
        let (spot, cost, before) = self.entries[self.last[self.now] as usize - 1];
        self.last[self.now] = before;
        Some((spot, cost))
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
                let turns =
                    facing.zip(onward).filter(|_| !unit.going.troops).map_or(0, |(facing, way)| facing.turns_to(way));
                cost as f32 / SCALE as f32 + f32::from(turns) + lying
            }
        }
    }

    pub fn chart(&mut self, situation: &Situation, reach: &Reach) {
        let (board, unit) = (situation.view.board(), situation.unit);
        let enemies = || situation.foes.iter().map(|foe| foe.unit);
        let goals: Vec<Coord> = match situation.goal {
            Goal::Fight | Goal::Close => enemies().map(|enemy| enemy.hex()).collect(),
            Goal::Search(hex) | Goal::Site(hex) => vec![hex],
            Goal::Advance(edge) | Goal::Exit(edge) | Goal::Withdraw(edge) => board.along(edge).collect(),
        };
        if !self.spread(situation, reach, &mut goals.iter().map(|&hex| (hex, 0))) {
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
            self.spread(situation, reach, &mut board.coords().map(substitute));
        }
    }

    /// Searches outward from the goals, toward the unit first, until all that it could usefully reach is settled.
    /// Returns whether it came to the unit.
    fn spread(&mut self, situation: &Situation, reach: &Reach, goals: &mut dyn Iterator<Item = (Coord, u32)>) -> bool {
        let (board, unit, tolls) = (situation.view.board(), situation.unit, Tolls::new(situation));
        let unknown = Waypoint { cost: UNREACHED, onward: None };
        self.getting_up = 2.0 * tolls.round + situation.appraiser.fall(unit.pose.position, 0, 7);
        self.waypoints.resize(2 * board.size().area(), unknown);
        // Only those that the last search set are cleared, so that a large map costs no more.
        self.open.entries.drain(..).for_each(|(spot, ..)| self.waypoints[spot.index(board)] = unknown);
        self.open.last.clear();
        self.open.now = 0;
        self.start = unit.hex();
        for (hex, cost) in goals {
            tolls.spots(hex).for_each(|spot| self.improve(board, spot, Waypoint { cost, onward: None }));
        }

        let (own, passages) = (Spot::of(board, unit, unit.pose.position), unit.going.on(board));
        let (mut limit, jumps) = (UNREACHED, tolls.jumper.allowance() > 0);
        while let Some((spot, cost)) = self.open.pop(limit) {
            if cost != self.waypoints[spot.index(board)].cost {
                continue;
            } else if spot == own {
                limit = cost + SCALE * (reach.radius() as u32 / 2 + 4);
            }
            let has_layers = |hex| unit.going.raised_level(&board[hex]).is_some();
            for facing in Facing::ALL {
                let hex = spot.hex.ahead(facing, -1);
                // A step costs 1 MP at the least, so half the neighbours are done with already.
                let is_done = |hex| {
                    !jumps
                        && self.waypoints[Spot { hex, raised: false }.index(board)].cost <= cost + SCALE
                        && !has_layers(hex)
                };
                if !board.contains(hex) || is_done(hex) {
                    continue;
                }
                let is_easy = match passages.from(hex, false, facing).filter(|it| !it.way.contains(Way::EVENTFUL)) {
                    // With no hazard on either side there is no water, roof or deck either.
                    Some(passage) => {
                        let more = SCALE * u32::from(passage.mp);
                        self.improve(
                            board,
                            Spot { hex, raised: false },
                            Waypoint { cost: cost + more, onward: Some(facing) },
                        );
                        more <= EASY_STEP
                    }
                    None => self.walk_in(&tolls, spot, facing, cost),
                };
                if jumps && !is_easy {
                    self.jump_in(&tolls, spot, facing, cost);
                }
            }
        }
        self.beyond = limit as f32 / SCALE as f32 + 10.0;
        limit != UNREACHED
    }

    /// From the hex behind the spot, whatever that holds. Returns whether the step is an easy one.
    #[inline(never)]
    fn walk_in(&mut self, tolls: &Tolls, spot: Spot, facing: Facing, cost: u32) -> bool {
        let hex = spot.hex.ahead(facing, -1);
        tolls.spots(hex).fold(tolls.board[hex].depth == 0, |is_easy, origin| {
            let is_settled =
                self.waypoints[origin.index(tolls.board)].cost <= cost + SCALE && tolls.jumper.allowance() == 0;
            let Some(more) = (!is_settled).then(|| tolls.walk(origin, spot, facing)).flatten() else { return false };
            self.improve(tolls.board, origin, Waypoint { cost: cost + more, onward: Some(facing) });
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
                self.improve(tolls.board, origin, Waypoint { cost: cost + more, onward: None });
            }
        }
    }

    #[inline(always)]
    fn improve(&mut self, board: &Board, spot: Spot, waypoint: Waypoint) {
        let index = spot.index(board);
        if waypoint.cost < self.waypoints[index].cost {
            self.waypoints[index] = waypoint;
            self.open.push(waypoint.cost + self.least_cost(spot.hex), spot, waypoint.cost);
        }
    }

    #[inline(always)]
    fn least_cost(&self, to: Coord) -> u32 {
        self.start.distance(to) as u32 * SCALE
    }
}

/// What the steps and jumps that hold a hazard cost one unit.
struct Tolls<'a> {
    situation: &'a Situation<'a>,
    board: &'a Board,
    walker: Mover<'a>,
    jumper: Mover<'a>,
    /// The MP of a round.
    round: f32,
    harm_per_mp: f32,
}

impl<'a> Tolls<'a> {
    fn new(situation: &'a Situation<'a>) -> Self {
        let (view, unit) = (situation.view, situation.unit);
        let [walker, jumper] =
            [Gait::Walk, Gait::Jump].map(|gait| Mover::unhurried(view.board(), view.rules(), unit, gait));
        let round = unit.fitness.run().max(unit.fitness.jump).max(1).into();
        Self { situation, board: view.board(), walker, jumper, round, harm_per_mp: situation.harm_per_mp() }
    }

    /// None for a hex that is off the board.
    #[inline(always)]
    fn spots(&self, hex: Coord) -> impl Iterator<Item = Spot> + use<> {
        let layers = self
            .board
            .get(hex)
            .map_or(0, |ground| 1 + u8::from(self.situation.unit.going.raised_level(ground).is_some()));
        (0..layers).map(move |layer| Spot { hex, raised: layer == 1 })
    }

    fn setting_out(&self, Spot { hex, raised }: Spot, facing: Facing) -> Stride {
        let (going, ground) = (self.situation.unit.going, &self.board[hex]);
        let level = going.raised_level(ground).filter(|_| raised).unwrap_or(going.resting_level(ground));
        self.walker.start_at(Position { hex, facing, level })
    }

    fn jump_mp(&self) -> f32 {
        0.75 * self.round
    }

    fn walk(&self, origin: Spot, spot: Spot, facing: Facing) -> Option<u32> {
        let from = self.setting_out(origin, facing);
        let to = self.walker.step(&from, Step::Forward).filter(|to| to.is_raised() == spot.raised)?;
        Some(self.price(&self.walker, &from, &to, to.mp.into()))
    }

    fn jump(&self, origin: Spot, spot: Spot, facing: Facing) -> Option<u32> {
        let from = self.setting_out(origin, facing);
        let to = self.jumper.jump(from.position, spot.hex, facing).filter(|to| to.is_raised() == spot.raised)?;
        (from.position.wading(self.board) == 0).then(|| self.price(&self.jumper, &from, &to, self.jump_mp()))
    }

    fn price(&self, mover: &Mover, from: &Stride, to: &Stride, mp: f32) -> u32 {
        let harm = self.situation.appraiser.after_step(Harm::NONE, mover, from, to);
        let heat =
            if self.situation.unit.going.is_mek() { heat::for_crossing(to.position.underfoot(self.board)) } else { 0 };
        let mp = mp + f32::from(heat) + harm.points() / self.harm_per_mp + (1.0 - harm.through) * self.round;
        (SCALE as f32 * mp.min(DEAREST_STEP)) as u32
    }
}
