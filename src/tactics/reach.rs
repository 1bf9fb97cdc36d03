//! Every move that a unit can make this round, each with its harm, grouped by the place where it ends.
//!
//! The search goes from hex to hex, turning only on the way into the next. The turns that end a move are tried later,
//! and only for the few places that are worth a closer look.

mod best_paths;

use super::harm::{Harm, HazardPricer};
use crate::battle::{Combatant, Gait, MoveState, MoveStep, Movement, Mover, Pose, SideView, Stacking};
use crate::board::{Coord, Facing};
use crate::unit::{Ability, movement_modifier};
use best_paths::BestPaths;

const GROUND_GAITS: [Gait; 3] = [Gait::Walk, Gait::Run, Gait::Sprint];
const FACINGS: usize = Facing::ALL.len();
/// Differences in harm below this are rounding.
const NEGLIGIBLE_HARM: f32 = 0.01;

#[derive(Clone, Copy, Debug)]
pub struct CandidateMove {
    pub pose: Pose,
    pub end: MoveState,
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
    jump: Option<MoveState>,
}

/// The turns that lead to each facing, the cheapest first.
const TURNS: [i8; 6] = [0, -1, 1, -2, 2, 3];

/// Nodes are counted from 1, so that 0 can stand for none.
type NodeId = u32;
const NO_NODE: NodeId = 0;

#[derive(Clone, Copy)]
struct PathNode {
    move_state: MoveState,
    harm: Harm,
    parent: NodeId,
    /// While the node waits, this is the next that has spent the same MP. Afterwards it is the one that arrived in the
    /// same place before it.
    next: NodeId,
    /// The hexsides turned before the step.
    turn: i8,
    step: MoveStep,
}

#[derive(Clone, Copy, Default)]
struct SearchCell {
    /// Places are counted from 1 here, so that 0 can stand for none.
    place: u16,
    room: Stacking,
}

/// The search for a unit's moves. It keeps its buffers from move to move.
#[derive(Default)]
pub struct MoveSearch {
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
pub struct MoveOptions<'a> {
    pub unit: &'a Combatant,
    pub pricer: &'a HazardPricer<'a>,
    ground: [Option<Mover<'a>>; GROUND_GAITS.len()],
    jets: Option<Mover<'a>>,
}

impl<'a> MoveOptions<'a> {
    pub fn new(view: SideView<'a>, unit: &'a Combatant, pricer: &'a HazardPricer<'a>) -> Self {
        let mover = |gait| Mover::new(view.field(), unit, gait);
        Self {
            unit,
            pricer,
            ground: GROUND_GAITS.map(mover),
            jets: mover(Gait::Jump),
        }
    }
}

impl MoveSearch {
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
    pub fn moves_to(&self, place: usize, options: &MoveOptions, mut visit: impl FnMut(&CandidateMove)) {
        let EndPlace { arrivals, jump, .. } = &self.places[place];
        let MoveOptions { unit, pricer, .. } = options;
        let without_path = |pose, end, harm| CandidateMove {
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
                MoveState::default(),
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
                // A swamp beast is harder to hit for any run.
                if beats_walking || unit.crew.has(Ability::SwampBeast) {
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
        options: &MoveOptions,
    ) -> [Option<CandidateMove>; FACINGS] {
        let mut best: [Option<CandidateMove>; FACINGS] = [None; FACINGS];
        let mut node = last;
        while node != NO_NODE {
            let arrival = self.node(node);
            for last_turn in TURNS.into_iter().take(distinct_facings(options.unit)) {
                let Some(end) = mover.turn(&arrival.move_state, last_turn) else {
                    break;
                };
                let harm = options.pricer.after_move(arrival.harm, mover, &end);
                let known = &mut best[end.position.facing.index()];
                let is_better = |known: &CandidateMove| {
                    let safer_by = risk_of(known.harm) - risk_of(harm);
                    safer_by > NEGLIGIBLE_HARM || (safer_by > -NEGLIGIBLE_HARM && end.hexes >= known.end.hexes)
                };
                if end.mp > 0 && known.as_ref().is_none_or(is_better) {
                    *known = Some(CandidateMove {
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

    pub fn all_moves(&self, options: &MoveOptions) -> Vec<CandidateMove> {
        let mut moves = Vec::new();
        for place in 0..self.places.len() {
            self.moves_to(place, options, |candidate| moves.push(*candidate));
        }
        moves
    }

    pub fn route_of(&self, candidate: &CandidateMove) -> Movement {
        let Pose { gait, position, .. } = candidate.pose;
        match gait {
            Gait::Still => Movement::Stay,
            Gait::Jump => Movement::Jump(position.hex, position.facing),
            _ => Movement::Ground(gait, self.steps_of(candidate)),
        }
    }

    fn steps_of(&self, candidate: &CandidateMove) -> Vec<MoveStep> {
        let turns = |hexsides: i8| {
            let step = if hexsides < 0 {
                MoveStep::TurnLeft
            } else {
                MoveStep::TurnRight
            };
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
    pub fn path_of(&self, candidate: &CandidateMove) -> Vec<Coord> {
        let mut path = vec![candidate.pose.position.hex];
        path.extend(self.trail(candidate).map(|node| node.move_state.position.hex));
        path.push(self.centre);
        path.dedup();
        path.reverse();
        path
    }

    /// The nodes of a move's path, from its last step back to its first.
    fn trail(&self, candidate: &CandidateMove) -> impl Iterator<Item = &PathNode> {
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
    fn cell_of(&self, move_state: &MoveState) -> usize {
        if move_state.prone {
            self.cells.len() - 1
        } else {
            self.cell_at(move_state.position.hex, move_state.is_raised())
        }
    }

    pub fn search(&mut self, view: SideView, options: &MoveOptions) {
        let unit = options.unit;
        let allowances = options
            .ground
            .iter()
            .chain([&options.jets])
            .flatten()
            .map(|mover| i16::from(mover.mp_available()));
        // A ground vehicle may gain one MP on a road.
        self.radius = allowances.max().unwrap_or(0) + i16::from(unit.move_class.is_tracked_or_wheeled());
        self.centre = unit.hex();
        self.side = 2 * i32::from(self.radius) + 1;
        self.corner = i32::from(self.centre.y - self.radius) * self.side + i32::from(self.centre.x - self.radius);
        let cells = 2 * self.side.pow(2) as usize + 1;
        self.places.clear();
        self.nodes.clear();
        self.cells.clear();
        self.cells.resize(cells, SearchCell::default());
        self.mark_occupied_hexes(view, unit);

        let start = Mover::without_mp_limit(view.field(), unit, Gait::Walk).start();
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

    fn mark_occupied_hexes(&mut self, view: SideView, unit: &Combatant) {
        let Self { centre, radius, .. } = *self;
        let near: Vec<_> = view
            .units()
            .filter(|other| (1..=radius).contains(&other.hex().distance(centre)))
            .collect();
        for other in &near {
            let occupants = near.iter().copied().filter(|occupant| occupant.hex() == other.hex());
            let room = match Stacking::for_unit(unit, occupants) {
                // Two machines in one hex cannot fire on each other, so there is no fight to be had there.
                Stacking::MustStop if !unit.move_class.is_infantry && !other.move_class.is_infantry => Stacking::Barred,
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
        place.pose.hexes_moved = place.pose.hexes_moved.max(pose.hexes_moved);
        place
    }

    fn search_jumps(&mut self, mover: &Mover) {
        let from = mover.start().position;
        for hex in self.centre.within(mover.mp_available().into()) {
            let Some(end) = mover.jump(from, hex, Facing::NORTH) else {
                continue;
            };
            let cell = self.cell_of(&end);
            if self.cells[cell].room.allows_stopping() {
                self.place_at(cell, mover.pose(&end)).jump = Some(end);
            }
        }
    }

    /// Searches in order of MP. A costlier path to the same end is kept as well if it is safer, or harder to hit.
    fn search_ground(&mut self, view: SideView, options: &MoveOptions, gait: usize, mover: &Mover) {
        let MoveOptions { unit, pricer, .. } = *options;
        let most_mp = mover
            .mp_available()
            .saturating_add(unit.move_class.is_tracked_or_wheeled().into());
        let unboosted = if unit.capabilities.boosters() > 0 {
            unit.run()
        } else {
            u8::MAX
        };
        self.best_paths.begin(self.cells.len(), most_mp, unboosted);
        self.waiting.clear();
        // The last list takes any move that costs more than the unit has, as its minimum move may.
        self.waiting.resize(usize::from(most_mp) + 2, NO_NODE);
        self.queue(PathNode {
            move_state: mover.start(),
            harm: Harm::NONE,
            parent: NO_NODE,
            next: NO_NODE,
            turn: 0,
            step: MoveStep::Forward,
        });
        let may_stand = unit.pose.prone && !unit.is_immobilised(view.field());
        let side_steps: Vec<_> = mover
            .steps()
            .iter()
            .copied()
            .filter(|step| matches!(step, MoveStep::Sideways(_)))
            .collect();
        for mp in 0..self.waiting.len() {
            while self.waiting[mp] != NO_NODE {
                let id = self.waiting[mp];
                let PathNode {
                    move_state, harm, next, ..
                } = *self.node(id);
                self.waiting[mp] = next;
                let cell = self.cell_of(&move_state);
                let risk = risk_of(harm);
                let room = self.cells[cell].room;
                if room == Stacking::Barred || !self.best_paths.claim(cell, &move_state, risk) {
                    continue;
                }
                if room.allows_stopping() {
                    let place = self.place_at(cell, mover.pose(&move_state));
                    let earlier_arrival = std::mem::replace(&mut place.arrivals[gait], id);
                    self.nodes[id as usize - 1].next = earlier_arrival;
                }
                if move_state.mp >= most_mp || room == Stacking::MustStop {
                    continue;
                }
                let from = StepOrigin {
                    id,
                    move_state: &move_state,
                    turn: 0,
                    harm,
                    risk,
                    mover,
                    pricer,
                };
                if move_state.prone {
                    if may_stand {
                        for facing in Facing::ALL {
                            self.try_step_out_of_line(&from, MoveStep::Stand(facing));
                        }
                    }
                } else if unit.move_class.is_infantry {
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
    fn try_turns_and_steps(&mut self, origin: &StepOrigin, cell: usize, most_mp: u8, side_steps: &[MoveStep]) {
        let StepOrigin {
            move_state,
            mover,
            risk,
            ..
        } = *origin;
        let mp_to_turn_with = usize::from(most_mp - move_state.mp - 1);
        let may_slide = mover.may_slide_after_turning(move_state);
        for turn in TURNS.into_iter().take(1 + 2 * mp_to_turn_with) {
            let Some(turned) = mover.turn(move_state, turn) else {
                break;
            };
            // Turning is as good a way to a facing as arriving in it, unless it may end in a slide.
            if turn != 0 && !may_slide && !self.best_paths.claim(cell, &turned, risk) {
                continue;
            }
            let from = StepOrigin {
                move_state: &turned,
                turn,
                ..*origin
            };
            self.try_step(&from, MoveStep::Forward);
            if mover.gait() == Gait::Walk {
                self.try_step(&from, MoveStep::Backward);
            }
            for &step in side_steps {
                self.try_step_out_of_line(&from, step);
            }
        }
    }

    /// The rarer steps share this one copy of `try_step`, which keeps the search loop small.
    #[inline(never)]
    fn try_step_out_of_line(&mut self, from: &StepOrigin, step: MoveStep) {
        self.try_step(from, step);
    }

    /// Nearly all the work is here, so it is compiled apart for each of the usual steps.
    #[inline(always)]
    fn try_step(&mut self, from: &StepOrigin, step: MoveStep) {
        let Some(move_state) = from.mover.step(from.move_state, step) else {
            return;
        };
        let cell = self.cell_of(&move_state);
        // A hazard can only add to the risk, so it need not be priced for a path that loses without it.
        if !self.best_paths.would_improve(cell, &move_state, from.risk) {
            return;
        }
        let harm = from
            .pricer
            .after_step(from.harm, from.mover, from.move_state, &move_state);
        self.queue(PathNode {
            move_state,
            harm,
            parent: from.id,
            next: NO_NODE,
            turn: from.turn,
            step,
        });
    }

    #[inline(always)]
    fn queue(&mut self, node: PathNode) {
        let mp = usize::from(node.move_state.mp).min(self.waiting.len() - 1);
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
    harm.points() - harm.completion_chance
}

/// Infantry has no facing, so one stands for all.
#[inline(always)]
fn distinct_facings(unit: &Combatant) -> usize {
    if unit.move_class.is_infantry { 1 } else { FACINGS }
}

/// A node that is being expanded, after a turn on the spot.
#[derive(Clone, Copy)]
struct StepOrigin<'a> {
    id: NodeId,
    move_state: &'a MoveState,
    turn: i8,
    harm: Harm,
    risk: f32,
    mover: &'a Mover<'a>,
    pricer: &'a HazardPricer<'a>,
}

impl EndPlace {
    pub fn can_be_jumped_to(&self) -> bool {
        self.jump.is_some()
    }
}
