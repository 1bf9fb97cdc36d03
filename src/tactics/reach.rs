//! Every move that a unit can make this round, each with its harm, grouped by the place where it ends.
//!
//! The search goes from hex to hex, turning only on the way into the next. The turns that end a move are tried later,
//! and only for the few places that are worth a closer look.

mod best_paths;

use super::harm::{Appraiser, Harm};
use crate::battle::{Combatant, Gait, Mover, Pose, Room, Route, Step, Stride, View};
use crate::board::{Coord, Facing};
use crate::unit::movement_modifier;
use best_paths::BestPaths;

const GROUND_GAITS: [Gait; 3] = [Gait::Walk, Gait::Run, Gait::Sprint];
const FACINGS: usize = Facing::ALL.len();
/// Differences in harm below this are rounding.
const NEGLIGIBLE_HARM: f32 = 0.01;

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
pub struct EndPlace {
    /// This has the slowest gait and the most hexes of any move to the place. No one move need have both.
    pub pose: Pose,
    /// For each gait on the ground, the last of the paths that arrive there.
    arrivals: [NodeId; GROUND_GAITS.len()],
    jump: Option<Stride>,
}

/// The turns that lead to each facing, the cheapest first.
const TURNS: [i8; 6] = [0, -1, 1, -2, 2, 3];

/// Nodes are counted from 1, so that 0 can stand for none.
type NodeId = u32;
const NO_NODE: NodeId = 0;

#[derive(Clone, Copy)]
struct PathNode {
    stride: Stride,
    harm: Harm,
    parent: NodeId,
    /// While the node waits, this is the next that has spent the same MP. Afterwards it is the one that arrived in the
    /// same place before it.
    next: NodeId,
    /// The hexsides turned before the step.
    turn: i8,
    step: Step,
}

#[derive(Clone, Copy, Default)]
struct SearchCell {
    /// Places are counted from 1 here, so that 0 can stand for none.
    place: u16,
    room: Room,
}

/// The search for a unit's moves. It keeps its buffers from move to move.
#[derive(Default)]
pub struct Reach {
    places: Vec<EndPlace>,
    nodes: Vec<PathNode>,
    /// The first of the nodes that wait to be expanded, by the MP that they have spent.
    waiting: Vec<NodeId>,
    /// The cells cover a square round the unit, with each floor followed by its roof or deck. The last is for lying
    /// prone.
    cells: Vec<SearchCell>,
    best_paths: BestPaths,
    centre: Coord,
    radius: i16,
    /// The width of the square of cells.
    side: i32,
    /// The index that the square's first hex would have in a whole map of that width.
    corner: i32,
}

/// A unit's ways of moving as it now is, and what prices them.
pub struct Means<'a> {
    pub unit: &'a Combatant,
    pub pricer: &'a Appraiser<'a>,
    ground: [Option<Mover<'a>>; GROUND_GAITS.len()],
    jets: Option<Mover<'a>>,
}

impl<'a> Means<'a> {
    pub fn new(view: View<'a>, unit: &'a Combatant, pricer: &'a Appraiser<'a>) -> Self {
        let mover = |gait| Mover::new(view.field(), unit, gait);
        Self {
            unit,
            pricer,
            ground: GROUND_GAITS.map(mover),
            jets: mover(Gait::Jump),
        }
    }
}

impl Reach {
    /// The first place is where the unit is.
    pub fn places(&self) -> &[EndPlace] {
        &self.places
    }

    /// No move ends further away than this.
    pub fn radius(&self) -> i16 {
        self.radius
    }

    /// Calls `visit` with each move that ends at this place.
    #[inline]
    pub fn moves_to(&self, place: usize, options: &Means, mut visit: impl FnMut(&Candidate)) {
        let EndPlace { arrivals, jump, .. } = &self.places[place];
        let Means { unit, pricer, .. } = options;
        let without_path = |pose, end, harm| Candidate {
            pose,
            end,
            harm,
            place,
            node: NO_NODE,
            last_turn: 0,
        };
        if place == 0 {
            visit(&without_path(
                unit.pose,
                Stride::default(),
                pricer.for_staying(unit.pose),
            ));
        }

        let mut walks = [None; FACINGS];
        for (&last, mover) in arrivals.iter().zip(&options.ground) {
            let Some(mover) = mover else { continue };
            if last == NO_NODE {
                continue;
            }
            let candidates = self.best_for_each_facing(place, last, mover, options);
            for (candidate, walk) in candidates.iter().zip(&mut walks) {
                let Some(candidate) = candidate else { continue };
                let evasion = movement_modifier(candidate.end.hexes);
                let harm = candidate.harm.points();
                // Running to where it could walk is only worth it for being harder to hit, or safer.
                let beats_walking = walk.is_none_or(|(walk_evasion, walk_harm)| {
                    evasion > walk_evasion || harm + NEGLIGIBLE_HARM < walk_harm
                });
                if beats_walking {
                    visit(candidate);
                }
                if mover.gait() == Gait::Walk {
                    *walk = Some((evasion, harm));
                }
            }
        }

        if let Some(mover) = &options.jets
            && let Some(mut end) = *jump
        {
            let landing = pricer.after_step(Harm::NONE, mover, &mover.start(), &end);
            let harm = pricer.after_move(landing, mover, &end);
            for facing in Facing::ALL.into_iter().take(distinct_facings(unit)) {
                end.position.facing = facing;
                visit(&without_path(mover.pose(&end), end, harm));
            }
        }
    }

    /// Finds the safest move to each facing, and among equally safe ones the one that covers most hexes.
    fn best_for_each_facing(
        &self,
        place: usize,
        last: NodeId,
        mover: &Mover,
        options: &Means,
    ) -> [Option<Candidate>; FACINGS] {
        let mut best: [Option<Candidate>; FACINGS] = [None; FACINGS];
        let mut node = last;
        while node != NO_NODE {
            let arrival = self.node(node);
            for last_turn in TURNS.into_iter().take(distinct_facings(options.unit)) {
                let Some(end) = mover.turn(&arrival.stride, last_turn) else {
                    break;
                };
                let harm = options.pricer.after_move(arrival.harm, mover, &end);
                let known = &mut best[end.position.facing.index()];
                let is_better = |known: &Candidate| {
                    let safer_by = risk_of(known.harm) - risk_of(harm);
                    safer_by > NEGLIGIBLE_HARM || (safer_by > -NEGLIGIBLE_HARM && end.hexes >= known.end.hexes)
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
            node = arrival.next;
        }
        best
    }

    pub fn all_moves(&self, options: &Means) -> Vec<Candidate> {
        let mut moves = Vec::new();
        for place in 0..self.places.len() {
            self.moves_to(place, options, |candidate| moves.push(*candidate));
        }
        moves
    }

    pub fn route_of(&self, candidate: &Candidate) -> Route {
        let Pose { gait, position, .. } = candidate.pose;
        match gait {
            Gait::Still => Route::Stay,
            Gait::Jump => Route::Jump(position.hex, position.facing),
            _ => Route::Ground(gait, self.steps_of(candidate)),
        }
    }

    fn steps_of(&self, candidate: &Candidate) -> Vec<Step> {
        let turns = |hexsides: i8| {
            let step = if hexsides < 0 { Step::TurnLeft } else { Step::TurnRight };
            std::iter::repeat_n(step, hexsides.unsigned_abs().into())
        };
        let mut steps: Vec<_> = turns(candidate.last_turn).collect();
        for node in self.trail(candidate) {
            steps.push(node.step);
            steps.extend(turns(node.turn));
        }
        steps.reverse();
        steps
    }

    /// The hexes that it passes through, from its start to its end.
    pub fn path_of(&self, candidate: &Candidate) -> Vec<Coord> {
        let mut path = vec![candidate.pose.position.hex];
        path.extend(self.trail(candidate).map(|node| node.stride.position.hex));
        path.push(self.centre);
        path.dedup();
        path.reverse();
        path
    }

    /// The nodes of a move's path, from its last step back to its first.
    fn trail(&self, candidate: &Candidate) -> impl Iterator<Item = &PathNode> {
        let node = |id: NodeId| (id != NO_NODE).then(|| self.node(id));
        // The node with no parent is the start, which is no step.
        std::iter::successors(node(candidate.node), move |last| node(last.parent)).filter(|node| node.parent != NO_NODE)
    }

    #[inline(always)]
    fn node(&self, id: NodeId) -> &PathNode {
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

    pub fn search(&mut self, view: View, options: &Means) {
        let unit = options.unit;
        let allowances = options
            .ground
            .iter()
            .chain([&options.jets])
            .flatten()
            .map(|mover| i16::from(mover.allowance()));
        // A ground vehicle may gain one MP on a road.
        self.radius = allowances.max().unwrap_or(0) + i16::from(unit.going.rolls());
        self.centre = unit.hex();
        self.side = 2 * i32::from(self.radius) + 1;
        self.corner = i32::from(self.centre.y - self.radius) * self.side + i32::from(self.centre.x - self.radius);
        let cells = 2 * self.side.pow(2) as usize + 1;
        self.places.clear();
        self.nodes.clear();
        self.cells.clear();
        self.cells.resize(cells, SearchCell::default());
        self.mark_occupied_hexes(view, unit);

        let start = Mover::unhurried(view.field(), unit, Gait::Walk).start();
        self.place_at(self.cell_of(&start), unit.pose);
        for (gait, mover) in options.ground.iter().enumerate() {
            if let Some(mover) = mover {
                self.search_ground(view, options, gait, mover);
            }
        }
        if let Some(mover) = &options.jets {
            self.search_jumps(mover);
        }
    }

    fn mark_occupied_hexes(&mut self, view: View, unit: &Combatant) {
        let Self { centre, radius, .. } = *self;
        let near: Vec<_> = view
            .units()
            .filter(|other| (1..=radius).contains(&other.hex().distance(centre)))
            .collect();
        for other in &near {
            let occupants = near.iter().copied().filter(|occupant| occupant.hex() == other.hex());
            let room = match Room::for_unit(unit, occupants) {
                // Two machines in one hex cannot fire on each other, so there is no fight to be had there.
                Room::MustStop if !unit.going.troops && !other.going.troops => Room::Barred,
                room => room,
            };
            for cell in [false, true].map(|raised| self.cell_at(other.hex(), raised)) {
                self.cells[cell].room = room;
            }
        }
    }

    /// The gaits are searched from the slowest on, so the first move to a place has the slowest.
    #[inline(always)]
    fn place_at(&mut self, cell: usize, pose: Pose) -> &mut EndPlace {
        if self.cells[cell].place == 0 {
            self.places.push(EndPlace {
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

    fn search_jumps(&mut self, mover: &Mover) {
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

    /// Searches in order of MP. A costlier path to the same end is kept as well if it is safer, or harder to hit.
    fn search_ground(&mut self, view: View, options: &Means, gait: usize, mover: &Mover) {
        let Means { unit, pricer, .. } = *options;
        let most_mp = mover.allowance().saturating_add(unit.going.rolls().into());
        let unboosted = if unit.fitness.boosters() > 0 {
            unit.run()
        } else {
            u8::MAX
        };
        self.best_paths.begin(self.cells.len(), most_mp, unboosted);
        self.waiting.clear();
        // The last list takes any move that costs more than the unit has, as its minimum move may.
        self.waiting.resize(usize::from(most_mp) + 2, NO_NODE);
        self.queue(PathNode {
            stride: mover.start(),
            harm: Harm::NONE,
            parent: NO_NODE,
            next: NO_NODE,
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
            while self.waiting[mp] != NO_NODE {
                let id = self.waiting[mp];
                let PathNode { stride, harm, next, .. } = *self.node(id);
                self.waiting[mp] = next;
                let cell = self.cell_of(&stride);
                let risk = risk_of(harm);
                let room = self.cells[cell].room;
                if room == Room::Barred || !self.best_paths.claim(cell, &stride, risk) {
                    continue;
                }
                if room.lets_stay() {
                    let place = self.place_at(cell, mover.pose(&stride));
                    let earlier_arrival = std::mem::replace(&mut place.arrivals[gait], id);
                    self.nodes[id as usize - 1].next = earlier_arrival;
                }
                if stride.mp >= most_mp || room == Room::MustStop {
                    continue;
                }
                let from = StepOrigin {
                    id,
                    stride: &stride,
                    turn: 0,
                    harm,
                    risk,
                    mover,
                    pricer,
                };
                if stride.prone {
                    if may_stand {
                        for facing in Facing::ALL {
                            self.try_step_out_of_line(&from, Step::Stand(facing));
                        }
                    }
                } else if unit.going.troops {
                    for &step in mover.steps() {
                        self.try_step_out_of_line(&from, step);
                    }
                } else {
                    self.try_turns_and_steps(&from, cell, most_mp, &side_steps);
                }
            }
        }
    }

    /// Tries each step after each turn that leaves an MP to step with.
    #[inline(always)]
    fn try_turns_and_steps(&mut self, origin: &StepOrigin, cell: usize, most_mp: u8, side_steps: &[Step]) {
        let StepOrigin {
            stride, mover, risk, ..
        } = *origin;
        let mp_to_turn_with = usize::from(most_mp - stride.mp - 1);
        let may_slide = mover.may_slide_after_turning(stride);
        for turn in TURNS.into_iter().take(1 + 2 * mp_to_turn_with) {
            let Some(turned) = mover.turn(stride, turn) else { break };
            // Turning is as good a way to a facing as arriving in it, unless it may end in a slide.
            if turn != 0 && !may_slide && !self.best_paths.claim(cell, &turned, risk) {
                continue;
            }
            let from = StepOrigin {
                stride: &turned,
                turn,
                ..*origin
            };
            self.try_step(&from, Step::Forward);
            if mover.gait() == Gait::Walk {
                self.try_step(&from, Step::Backward);
            }
            for &step in side_steps {
                self.try_step_out_of_line(&from, step);
            }
        }
    }

    /// The rarer steps share this one copy of `try_step`, which keeps the search loop small.
    #[inline(never)]
    fn try_step_out_of_line(&mut self, from: &StepOrigin, step: Step) {
        self.try_step(from, step);
    }

    /// Nearly all the work is here, so it is compiled apart for each of the usual steps.
    #[inline(always)]
    fn try_step(&mut self, from: &StepOrigin, step: Step) {
        let Some(stride) = from.mover.step(from.stride, step) else {
            return;
        };
        let cell = self.cell_of(&stride);
        // A hazard can only add to the risk, so it need not be priced for a path that loses without it.
        if !self.best_paths.would_improve(cell, &stride, from.risk) {
            return;
        }
        let harm = from.pricer.after_step(from.harm, from.mover, from.stride, &stride);
        self.queue(PathNode {
            stride,
            harm,
            parent: from.id,
            next: NO_NODE,
            turn: from.turn,
            step,
        });
    }

    #[inline(always)]
    fn queue(&mut self, node: PathNode) {
        let mp = usize::from(node.stride.mp).min(self.waiting.len() - 1);
        self.nodes.push(PathNode {
            next: self.waiting[mp],
            ..node
        });
        self.waiting[mp] = self.nodes.len() as NodeId;
    }
}

/// Orders paths by their harm, and those of like harm by their chance of being finished.
#[inline(always)]
fn risk_of(harm: Harm) -> f32 {
    harm.points() - harm.through
}

/// Infantry has no facing, so one stands for all.
#[inline(always)]
fn distinct_facings(unit: &Combatant) -> usize {
    if unit.going.troops { 1 } else { FACINGS }
}

/// A node that is being expanded, after a turn on the spot.
#[derive(Clone, Copy)]
struct StepOrigin<'a> {
    id: NodeId,
    stride: &'a Stride,
    turn: i8,
    harm: Harm,
    risk: f32,
    mover: &'a Mover<'a>,
    pricer: &'a Appraiser<'a>,
}

impl EndPlace {
    pub fn can_be_jumped_to(&self) -> bool {
        self.jump.is_some()
    }
}
