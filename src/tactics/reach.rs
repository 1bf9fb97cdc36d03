//! Every move that a unit can make this round, each with its harm.

use super::harm::{Appraiser, Harm};
use crate::battle::{Combatant, Gait, Going, Mover, Pose, Room, Route, Step, Stride, View};
use crate::board::{Board, Coord, Facing};
use crate::unit::movement_modifier;

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub pose: Pose,
    pub end: Stride,
    pub harm: Harm,
    /// Shared by the candidates that end with the same stature, and so see and are seen alike.
    pub place: usize,
    /// The last node of its path, for a move on the ground.
    node: Option<u32>,
}

#[derive(Clone, Copy)]
struct Node {
    stride: Stride,
    harm: Harm,
    /// The node before it, and the step between them.
    parent: Option<(u32, Step)>,
}

/// What is known of one way to stand in one hex.
#[derive(Clone, Copy, Default)]
struct Cell {
    /// Counted from 1, so that 0 is none.
    place: u16,
    /// For each facing, the best node of this gait's search, from 1.
    best: [u32; 6],
    /// For each facing, the candidate that gets there at a walk, from 1.
    walked: [u16; 6],
    room: Room,
}

/// Keeps its buffers from move to move.
#[derive(Default)]
pub struct Reach {
    candidates: Vec<Candidate>,
    places: Vec<Pose>,
    nodes: Vec<Node>,
    /// The nodes waiting to be expanded, by the MP that they have spent.
    buckets: Vec<Vec<u32>>,
    /// A square round the unit, with a layer for floors and one for roofs and decks; then one cell for lying down.
    cells: Vec<Cell>,
    centre: Coord,
    radius: i16,
    going: Going,
    /// The most MP that the unit can spend with no roll for MASC or a supercharger.
    unboosted: u8,
}

/// Differences in harm below this are rounding.
const NEGLIGIBLE: f32 = 0.01;

impl Reach {
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// A pose for each distinct place.
    pub fn places(&self) -> &[Pose] {
        &self.places
    }

    /// No candidate ends further away than this.
    pub fn radius(&self) -> i16 {
        self.radius
    }

    pub fn search(&mut self, view: View, unit: &Combatant, appraiser: &Appraiser) {
        let board = view.board();
        let movers =
            [Gait::Walk, Gait::Run, Gait::Sprint, Gait::Jump].map(|gait| Mover::new(board, view.rules(), unit, gait));
        self.centre = unit.hex();
        self.radius = movers
            .iter()
            .flatten()
            .map(|mover| i16::from(mover.allowance()) + i16::from(unit.going.rolls()))
            .max()
            .unwrap_or(0);
        self.going = unit.going;
        self.unboosted = if unit.fitness.boosters() > 0 { unit.run() } else { u8::MAX };
        self.candidates.clear();
        self.places.clear();
        self.nodes.clear();
        self.cells.clear();
        self.cells.resize(2 * (2 * self.radius as usize + 1).pow(2) + 1, Cell::default());
        for other in view
            .units()
            .filter(|other| other.id != unit.id && (1..=self.radius).contains(&other.hex().distance(self.centre)))
        {
            let room = match Room::for_unit(unit, view.units().filter(|it| it.hex() == other.hex())) {
                // Two machines in one hex cannot fire on each other, so there is no fight to be had there.
                Room::MustStop if !unit.going.troops && !other.going.troops => Room::Barred,
                room => room,
            };
            for raised in [false, true] {
                let cell = self.cell_at(other.hex(), raised);
                self.cells[cell].room = room;
            }
        }

        self.offer(board, unit.pose, Stride::default(), appraiser.for_lingering(unit.pose), None);
        for mover in movers.iter().flatten() {
            if mover.gait() == Gait::Jump {
                self.jump(board, mover, appraiser);
            } else {
                self.go(board, unit, mover, appraiser);
            }
        }
    }

    pub fn route_of(&self, candidate: &Candidate) -> Route {
        let Pose { gait, position, .. } = candidate.pose;
        match gait {
            Gait::Still => Route::Stay,
            Gait::Jump => Route::Jump(position.hex, position.facing),
            _ => {
                let backwards: Vec<_> = self.trail(candidate).filter_map(|node| Some(node.parent?.1)).collect();
                Route::Ground(gait, backwards.into_iter().rev().collect())
            }
        }
    }

    /// The hexes that it passes through, from its start to its end.
    pub fn path_of(&self, candidate: &Candidate) -> Vec<Coord> {
        let between = self.trail(candidate).map(|node| node.stride.position.hex);
        let mut path: Vec<_> = [candidate.pose.position.hex].into_iter().chain(between).chain([self.centre]).collect();
        path.dedup();
        path.reverse();
        path
    }

    fn trail(&self, candidate: &Candidate) -> impl Iterator<Item = &Node> {
        let node = |index: u32| &self.nodes[index as usize];
        std::iter::successors(candidate.node.map(node), move |last| last.parent.map(|(index, _)| node(index)))
    }

    fn cell_of(&self, board: &Board, pose: Pose) -> usize {
        let raised = pose.position.level != self.going.resting_level(&board[pose.position.hex]);
        if pose.prone { self.cells.len() - 1 } else { self.cell_at(pose.position.hex, raised) }
    }

    #[inline]
    fn cell_at(&self, hex: Coord, raised: bool) -> usize {
        let side = 2 * self.radius as usize + 1;
        let [column, row] =
            [hex.x - self.centre.x, hex.y - self.centre.y].map(|offset| (offset + self.radius) as usize);
        (usize::from(raised) * side + row) * side + column
    }

    fn room_at(&self, hex: Coord) -> Room {
        self.cells[self.cell_at(hex, false)].room
    }

    fn offer(&mut self, board: &Board, pose: Pose, end: Stride, harm: Harm, node: Option<u32>) {
        let index = self.cell_of(board, pose);
        let cell = &mut self.cells[index];
        let walked = &mut cell.walked[pose.position.facing.index()];
        // Running or jumping to where it could walk is only worth it for being harder to hit, or safer.
        if let Some(walk) = usize::from(*walked).checked_sub(1).map(|index| &self.candidates[index])
            && pose.gait != Gait::Jump
            && movement_modifier(pose.hexes) <= movement_modifier(walk.pose.hexes)
            && harm.points() + NEGLIGIBLE >= walk.harm.points()
        {
            return;
        }
        if cell.place == 0 {
            self.places.push(pose);
            cell.place = self.places.len() as u16;
        }
        self.candidates.push(Candidate { pose, end, harm, place: usize::from(cell.place) - 1, node });
        if pose.gait == Gait::Walk {
            *walked = self.candidates.len() as u16;
        }
    }

    fn jump(&mut self, board: &Board, mover: &Mover, appraiser: &Appraiser) {
        let start = mover.start();
        for hex in self.centre.within(mover.allowance().into()) {
            let Some(mut end) = mover.jump(start.position, hex, Facing::NORTH) else { continue };
            if self.room_at(hex).lets_stay() {
                let harm = appraiser.after_move(appraiser.after_step(Harm::NONE, mover, &start, &end), mover, &end);
                for facing in Facing::ALL.into_iter().take(if self.going.troops { 1 } else { 6 }) {
                    end.position.facing = facing;
                    self.offer(board, mover.pose(&end), end, harm, None);
                }
            }
        }
    }

    /// Searches in order of MP. A dearer way to the same end is kept as well if it is safer, or covers more hexes.
    fn go(&mut self, board: &Board, unit: &Combatant, mover: &Mover, appraiser: &Appraiser) {
        let first = self.nodes.len();
        let last_bucket = usize::from(mover.allowance()) + 2;
        self.buckets.resize_with(self.buckets.len().max(last_bucket + 1), Vec::new);
        self.nodes.push(Node { stride: mover.start(), harm: Harm::NONE, parent: None });
        self.buckets[0].push(first as u32);
        let rising = Facing::ALL.map(Step::Stand);
        let lying = [&rising[..], &[Step::TurnLeft, Step::TurnRight]].concat();
        let lying = if unit.is_immobilised(board) { &lying[rising.len()..] } else { &lying[..] };
        for mp in 0..=last_bucket {
            while let Some(index) = self.buckets[mp].pop() {
                let node = self.nodes[index as usize];
                if !self.improves(board, mover, first, &node) {
                    continue;
                }
                let cell = self.cell_of(board, mover.pose(&node.stride));
                self.cells[cell].best[node.stride.position.facing.index()] = index + 1;
                let steps = match () {
                    _ if node.stride.prone => lying,
                    _ if self.cells[cell].room == Room::MustStop => &[],
                    _ => mover.steps(),
                };
                for &step in steps {
                    let Some(stride) = mover.step(&node.stride, step) else { continue };
                    let next = Node {
                        stride,
                        harm: appraiser.after_step(node.harm, mover, &node.stride, &stride),
                        parent: Some((index, step)),
                    };
                    if self.improves(board, mover, first, &next) && self.room_at(stride.position.hex) != Room::Barred {
                        self.buckets[usize::from(stride.mp).min(last_bucket)].push(self.nodes.len() as u32);
                        self.nodes.push(next);
                    }
                }
            }
        }
        for index in first + 1..self.nodes.len() {
            let Node { stride, harm, .. } = self.nodes[index];
            let pose = mover.pose(&stride);
            let is_best =
                self.cells[self.cell_of(board, pose)].best[pose.position.facing.index()] as usize == index + 1;
            if is_best && self.room_at(pose.position.hex).lets_stay() {
                self.offer(board, pose, stride, appraiser.after_move(harm, mover, &stride), Some(index as u32));
            }
        }
    }

    /// Whether the node beats the best one yet for its end. Nodes before `first` belong to another gait.
    #[inline]
    fn improves(&self, board: &Board, mover: &Mover, first: usize, node: &Node) -> bool {
        let best = self.cells[self.cell_of(board, mover.pose(&node.stride))].best[node.stride.position.facing.index()];
        if best as usize <= first {
            return true;
        }
        let known = &self.nodes[best as usize - 1];
        let safer_by = known.harm.points() - node.harm.points() + node.harm.through - known.harm.through;
        let goes_further = node.stride.hexes > known.stride.hexes && node.stride.mp <= self.unboosted
            || node.stride.on_road && !known.stride.on_road;
        safer_by > NEGLIGIBLE || safer_by > -NEGLIGIBLE && goes_further
    }
}
