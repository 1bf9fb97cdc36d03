//! Every move that a unit can make this round, each with its harm, grouped by the place where it ends.
//!
//! The search goes from hex to hex, turning only on the way into the next. The turns that end a move are tried later,
//! and only for the few places that are worth a closer look.

mod marks;

use super::harm::{Appraiser, Harm};
use crate::battle::{Combatant, Gait, Mover, Pose, Room, Route, Step, Stride, View};
use crate::board::{Coord, Facing};
use crate::unit::movement_modifier;
use marks::Marks;

const ON_THE_GROUND: [Gait; 3] = [Gait::Walk, Gait::Run, Gait::Sprint];
/// Differences in harm below this are rounding.
const NEGLIGIBLE: f32 = 0.01;

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub pose: Pose,
    pub end: Stride,
    pub harm: Harm,
    /// Its index among the places.
    pub place: usize,
    /// The last node of its path, for a move on the ground.
    node: NodeId,
    /// The hexsides that it turns after that.
    last_turn: i8,
}

/// One way to stand in one hex. The moves that end so all see and are seen alike.
#[derive(Clone, Copy)]
pub struct Place {
    /// With the gentlest gait and the most hexes of any move to it, which no one move need have.
    pub pose: Pose,
    /// For each gait on the ground, the last of the paths that arrive there.
    arrivals: [NodeId; ON_THE_GROUND.len()],
    jump: Option<Stride>,
}

/// The turns that lead to each facing, the cheapest first.
const TURNS: [i8; 6] = [0, -1, 1, -2, 2, 3];

/// Counted from 1, so that 0 is none.
type NodeId = u32;

#[derive(Clone, Copy)]
struct Node {
    stride: Stride,
    harm: Harm,
    parent: NodeId,
    /// While it waits, the next that has spent the same MP; after that, the one that arrived in its place before it.
    next: NodeId,
    /// The hexsides turned before the step.
    turn: i8,
    step: Step,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// Counted from 1.
    place: u16,
    room: Room,
}

/// Keeps its buffers from move to move.
#[derive(Default)]
pub struct Reach {
    places: Vec<Place>,
    nodes: Vec<Node>,
    /// The first of the nodes that wait to be expanded, by the MP that they have spent.
    waiting: Vec<NodeId>,
    /// A square round the unit, with each floor followed by its roof or deck; then one cell for lying down.
    cells: Vec<Cell>,
    marks: Marks,
    centre: Coord,
    radius: i16,
    /// The side of the square of cells, and the place that its corner would have in a whole map as wide.
    side: i32,
    corner: i32,
}

/// A unit's ways of moving as it now is, and what prices them.
pub struct Means<'a> {
    pub unit: &'a Combatant,
    pub appraiser: &'a Appraiser<'a>,
    ground: [Option<Mover<'a>>; ON_THE_GROUND.len()],
    jets: Option<Mover<'a>>,
}

impl<'a> Means<'a> {
    pub fn new(view: View<'a>, unit: &'a Combatant, appraiser: &'a Appraiser<'a>) -> Self {
        let mover = |gait| Mover::new(view.field(), unit, gait);
        Self {
            unit,
            appraiser,
            ground: ON_THE_GROUND.map(mover),
            jets: mover(Gait::Jump),
        }
    }
}

impl Reach {
    /// The first is where the unit is.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// No move ends further away than this.
    pub fn radius(&self) -> i16 {
        self.radius
    }

    /// Calls `visit` with each move that ends at this place.
    #[inline]
    pub fn moves_to(&self, place: usize, means: &Means, mut visit: impl FnMut(&Candidate)) {
        let (Place { arrivals, jump, .. }, Means { unit, appraiser, .. }) = (&self.places[place], means);
        if place == 0 {
            let harm = appraiser.for_lingering(unit.pose);
            visit(&Candidate {
                pose: unit.pose,
                end: Stride::default(),
                harm,
                place,
                node: 0,
                last_turn: 0,
            });
        }
        let mut walked = [None; 6];
        for (&last, mover) in arrivals.iter().zip(&means.ground).filter(|(last, _)| **last != 0) {
            let Some(mover) = mover else { continue };
            for (candidate, walked) in self
                .best_for_each_facing(place, last, mover, means)
                .iter()
                .zip(&mut walked)
            {
                let Some(candidate) = candidate else { continue };
                let (evasion, points) = (movement_modifier(candidate.end.hexes), candidate.harm.points());
                // Running to where it could walk is only worth it for being harder to hit, or safer.
                if walked.is_none_or(|(walk_evasion, walk_points)| {
                    evasion > walk_evasion || points + NEGLIGIBLE < walk_points
                }) {
                    visit(candidate);
                }
                if mover.gait() == Gait::Walk {
                    *walked = Some((evasion, points));
                }
            }
        }
        if let Some((mover, mut end)) = means.jets.zip(*jump) {
            let harm = appraiser.after_move(
                appraiser.after_step(Harm::NONE, &mover, &mover.start(), &end),
                &mover,
                &end,
            );
            for facing in Facing::ALL.into_iter().take(if unit.going.troops { 1 } else { 6 }) {
                end.position.facing = facing;
                visit(&Candidate {
                    pose: mover.pose(&end),
                    end,
                    harm,
                    place,
                    node: 0,
                    last_turn: 0,
                });
            }
        }
    }

    /// The safest way, and of those the one that covers most hexes.
    fn best_for_each_facing(&self, place: usize, last: NodeId, mover: &Mover, means: &Means) -> [Option<Candidate>; 6] {
        let mut best: [Option<Candidate>; 6] = [None; 6];
        for node in std::iter::successors(Some(last), |&id| Some(self.node(id).next).filter(|&next| next != 0)) {
            let arrival = self.node(node);
            for last_turn in TURNS.into_iter().take(if means.unit.going.troops { 1 } else { 6 }) {
                let Some(end) = mover.turn(&arrival.stride, last_turn) else {
                    break;
                };
                let (harm, known) = (
                    means.appraiser.after_move(arrival.harm, mover, &end),
                    &mut best[end.position.facing.index()],
                );
                let is_better = |known: &Candidate| {
                    let safer_by = risk_of(known.harm) - risk_of(harm);
                    safer_by > NEGLIGIBLE || safer_by > -NEGLIGIBLE && end.hexes >= known.end.hexes
                };
                if end.mp > 0 && known.as_ref().is_none_or(is_better) {
                    *known = Some(Candidate {
                        pose: mover.pose(&end),
                        end,
                        harm,
                        place,
                        node,
                        last_turn,
                    });
                }
            }
        }
        best
    }

    pub fn all_moves(&self, means: &Means) -> Vec<Candidate> {
        let mut moves = Vec::new();
        (0..self.places.len()).for_each(|place| self.moves_to(place, means, |candidate| moves.push(*candidate)));
        moves
    }

    pub fn route_of(&self, candidate: &Candidate) -> Route {
        let Pose { gait, position, .. } = candidate.pose;
        match gait {
            Gait::Still => Route::Stay,
            Gait::Jump => Route::Jump(position.hex, position.facing),
            _ => {
                let turns = |hexsides: i8| {
                    std::iter::repeat_n(
                        if hexsides < 0 { Step::TurnLeft } else { Step::TurnRight },
                        hexsides.unsigned_abs().into(),
                    )
                };
                let earlier = self
                    .trail(candidate)
                    .flat_map(|node| [node.step].into_iter().chain(turns(node.turn)));
                let mut steps: Vec<_> = turns(candidate.last_turn).chain(earlier).collect();
                steps.reverse();
                Route::Ground(gait, steps)
            }
        }
    }

    /// The hexes that it passes through, from its start to its end.
    pub fn path_of(&self, candidate: &Candidate) -> Vec<Coord> {
        let between = self.trail(candidate).map(|node| node.stride.position.hex);
        let mut path: Vec<_> = [candidate.pose.position.hex]
            .into_iter()
            .chain(between)
            .chain([self.centre])
            .collect();
        path.dedup();
        path.reverse();
        path
    }

    /// From its last step back to its first.
    fn trail(&self, candidate: &Candidate) -> impl Iterator<Item = &Node> {
        let node = |id: NodeId| (id != 0).then(|| self.node(id));
        std::iter::successors(node(candidate.node), move |last| node(last.parent)).filter(|node| node.parent != 0)
    }

    #[inline(always)]
    fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize - 1]
    }

    #[inline(always)]
    fn cell_at(&self, hex: Coord, raised: bool) -> usize {
        (2 * (i32::from(hex.y) * self.side + i32::from(hex.x) - self.corner) + i32::from(raised)) as usize
    }

    #[inline(always)]
    fn cell_of(&self, stride: &Stride) -> usize {
        if stride.prone {
            self.cells.len() - 1
        } else {
            self.cell_at(stride.position.hex, stride.is_raised())
        }
    }

    pub fn search(&mut self, view: View, means: &Means) {
        let unit = means.unit;
        let allowances = means
            .ground
            .iter()
            .chain([&means.jets])
            .flatten()
            .map(|mover| i16::from(mover.allowance()));
        self.radius = allowances.max().unwrap_or(0) + i16::from(unit.going.rolls());
        self.centre = unit.hex();
        self.side = 2 * i32::from(self.radius) + 1;
        self.corner = i32::from(self.centre.y - self.radius) * self.side + i32::from(self.centre.x - self.radius);
        let cells = 2 * self.side.pow(2) as usize + 1;
        self.places.clear();
        self.nodes.clear();
        self.cells.clear();
        self.cells.resize(cells, Cell::default());
        self.mark_crowds(view, unit);

        let start = Mover::unhurried(view.field(), unit, Gait::Walk).start();
        self.place_at(self.cell_of(&start), unit.pose);
        for (gait, mover) in means.ground.iter().enumerate() {
            if let Some(mover) = mover {
                self.go(view, means, gait, mover);
            }
        }
        if let Some(mover) = &means.jets {
            self.jump(mover);
        }
    }

    fn mark_crowds(&mut self, view: View, unit: &Combatant) {
        let (centre, radius) = (self.centre, self.radius);
        let near: Vec<_> = view
            .units()
            .filter(|other| (1..=radius).contains(&other.hex().distance(centre)))
            .collect();
        for other in &near {
            let room = match Room::for_unit(unit, near.iter().copied().filter(|it| it.hex() == other.hex())) {
                // Two machines in one hex cannot fire on each other, so there is no fight to be had there.
                Room::MustStop if !unit.going.troops && !other.going.troops => Room::Barred,
                room => room,
            };
            for cell in [false, true].map(|raised| self.cell_at(other.hex(), raised)) {
                self.cells[cell].room = room;
            }
        }
    }

    /// The gaits are searched from the gentlest on, so the first move to a place has the gentlest.
    #[inline(always)]
    fn place_at(&mut self, cell: usize, pose: Pose) -> &mut Place {
        if self.cells[cell].place == 0 {
            self.places.push(Place {
                pose,
                arrivals: Default::default(),
                jump: None,
            });
            self.cells[cell].place = self.places.len() as u16;
        }
        let place = &mut self.places[usize::from(self.cells[cell].place) - 1];
        place.pose.hexes = place.pose.hexes.max(pose.hexes);
        place
    }

    fn jump(&mut self, mover: &Mover) {
        let from = mover.start().position;
        for hex in self.centre.within(mover.allowance().into()) {
            let Some(end) = mover.jump(from, hex, Facing::NORTH) else {
                continue;
            };
            let cell = self.cell_of(&end);
            if self.cells[cell].room.lets_stay() {
                self.place_at(cell, mover.pose(&end)).jump = Some(end);
            }
        }
    }

    /// Searches in order of MP. A dearer way to the same end is kept as well if it is safer, or harder to hit.
    fn go(&mut self, view: View, means: &Means, gait: usize, mover: &Mover) {
        let Means { unit, appraiser, .. } = *means;
        let most_mp = mover.allowance().saturating_add(unit.going.rolls().into());
        let unboosted = if unit.fitness.boosters() > 0 {
            unit.run()
        } else {
            u8::MAX
        };
        self.marks.begin(self.cells.len(), most_mp, unboosted);
        self.waiting.clear();
        self.waiting.resize(usize::from(most_mp) + 2, 0);
        self.queue(Node {
            stride: mover.start(),
            harm: Harm::NONE,
            parent: 0,
            next: 0,
            turn: 0,
            step: Step::Forward,
        });
        let may_stand = unit.pose.prone && !unit.is_immobilised(view.field());
        let side_steps: Vec<_> = mover
            .steps()
            .iter()
            .copied()
            .filter(|step| matches!(step, Step::Sideways(_)))
            .collect();
        for mp in 0..self.waiting.len() {
            while self.waiting[mp] != 0 {
                let id = self.waiting[mp];
                let Node { stride, harm, next, .. } = *self.node(id);
                self.waiting[mp] = next;
                let (cell, risk) = (self.cell_of(&stride), risk_of(harm));
                let room = self.cells[cell].room;
                if room == Room::Barred || !self.marks.claim(cell, &stride, risk) {
                    continue;
                }
                if room.lets_stay() {
                    let before = std::mem::replace(&mut self.place_at(cell, mover.pose(&stride)).arrivals[gait], id);
                    self.nodes[id as usize - 1].next = before;
                }
                let from = Origin {
                    id,
                    stride: &stride,
                    turn: 0,
                    harm,
                    risk,
                    mover,
                    appraiser,
                };
                if stride.mp >= most_mp || room == Room::MustStop {
                    continue;
                } else if stride.prone {
                    Facing::ALL
                        .into_iter()
                        .filter(|_| may_stand)
                        .for_each(|way| self.try_any(&from, Step::Stand(way)));
                } else if unit.going.troops {
                    mover.steps().iter().for_each(|&step| self.try_any(&from, step));
                } else {
                    let mp_to_turn_with = usize::from(most_mp - stride.mp - 1);
                    let may_slide = mover.may_slide_after_turning(&stride);
                    for turn in TURNS.into_iter().take(1 + 2 * mp_to_turn_with) {
                        let Some(turned) = mover.turn(&stride, turn) else { break };
                        // Turning is as good a way to a facing as arriving in it, unless it may end in a slide.
                        if turn != 0 && !may_slide && !self.marks.claim(cell, &turned, risk) {
                            continue;
                        }
                        let from = Origin {
                            stride: &turned,
                            turn,
                            ..from
                        };
                        self.try_step(&from, Step::Forward);
                        if mover.gait() == Gait::Walk {
                            self.try_step(&from, Step::Backward);
                        }
                        side_steps.iter().for_each(|&step| self.try_any(&from, step));
                    }
                }
            }
        }
    }

    #[inline(never)]
    fn try_any(&mut self, from: &Origin, step: Step) {
        self.try_step(from, step);
    }

    /// Nearly all the work is here, so it is compiled apart for each of the usual steps.
    #[inline(always)]
    fn try_step(&mut self, from: &Origin, step: Step) {
        let Some(stride) = from.mover.step(from.stride, step) else {
            return;
        };
        let cell = self.cell_of(&stride);
        // A hazard can only add to the risk, so it need not be priced for a path that loses without it.
        if !self.marks.would_improve(cell, &stride, from.risk) {
            return;
        }
        let harm = from.appraiser.after_step(from.harm, from.mover, from.stride, &stride);
        self.queue(Node {
            stride,
            harm,
            parent: from.id,
            next: 0,
            turn: from.turn,
            step,
        });
    }

    #[inline(always)]
    fn queue(&mut self, node: Node) {
        let mp = usize::from(node.stride.mp).min(self.waiting.len() - 1);
        self.nodes.push(Node {
            next: self.waiting[mp],
            ..node
        });
        self.waiting[mp] = self.nodes.len() as NodeId;
    }
}

#[inline(always)]
fn risk_of(harm: Harm) -> f32 {
    harm.points() - harm.through
}

/// A node that is being expanded, after a turn on the spot.
#[derive(Clone, Copy)]
struct Origin<'a> {
    id: NodeId,
    stride: &'a Stride,
    turn: i8,
    harm: Harm,
    risk: f32,
    mover: &'a Mover<'a>,
    appraiser: &'a Appraiser<'a>,
}

impl Place {
    pub fn can_be_jumped_to(&self) -> bool {
        self.jump.is_some()
    }
}
