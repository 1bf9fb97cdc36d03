//! Every move that a unit can make this round, each with its harm, grouped by the place where it ends.
//!
//! There are two searches of the ground. [`paths`] goes anywhere, and [`plain`] keeps clear of hazards and is quicker.

mod best_paths;
mod mp_by_facing;
mod paths;
mod plain;

use super::harm::{Harm, HazardPricer};
use crate::battle::{Combatant, Gait, MoveState, MoveStep, Movement, Mover, Pose, SideView, Stacking, aim};
use crate::board::{Coord, Facing};
use crate::unit::movement_modifier;
use best_paths::BestPaths;
use paths::{NodeId, PathNode};
use plain::{Arrival, ArrivalId, StepTally};

const GROUND_GAITS: [Gait; 3] = [Gait::Walk, Gait::Run, Gait::Sprint];
const FACINGS: usize = Facing::ALL.len();
/// Differences in harm below this are rounding.
const NEGLIGIBLE_HARM: f32 = 0.01;
/// A unit that walks fewer MP than this may need its minimum movement, which only the search of paths knows.
const LEAST_MP_FOR_PLAIN_SEARCH: u8 = 3;
/// A unit thinks of backing up only with an enemy as near as this.
const BACKING_DISTANCE: i16 = 21;
/// A unit is hemmed in if it meets a hazard more often than once in this many plain steps.
const PLAIN_STEPS_PER_HAZARD: u32 = 2;

/// What a move is roughly worth for each point of its evasion, and what it costs for each point that it adds to the
/// unit's own shots, for each hexside that it ends turned away, and for a point of harm.
const EVASION_MERIT: i16 = 4;
const AIM_DEMERIT: i16 = 3;
const FACING_DEMERIT: i16 = 4;
const HARM_DEMERIT: f32 = 2.0;
/// A sprint allows no shot, which counts as adding this much to one.
const SPRINTING_AIM: i16 = 6;

/// The ground that a search covers. Jumps are tried to any ground either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ground {
    #[default]
    Any,
    /// It takes no step that has a hazard, unless that would leave the unit little room.
    Plain,
}

/// A gait as the rule of thumb sees it.
#[derive(Clone, Copy, Default)]
struct GaitMerit {
    mp: u8,
    /// The merit of a move at this gait that covers no hexes and ends facing the right way.
    base: i16,
}

impl GaitMerit {
    fn of(unit: &Combatant, mover: Option<&Mover>) -> Self {
        let Some(mover) = mover else { return Self::default() };
        let gait = mover.gait();
        let aim = match gait {
            Gait::Sprint => SPRINTING_AIM,
            _ => aim::own_move_for_a_shot(unit, Pose { gait, ..unit.pose }),
        };
        Self {
            mp: mover.mp_available(),
            base: EVASION_MERIT * i16::from(gait == Gait::Jump) - AIM_DEMERIT * aim,
        }
    }

    #[inline(always)]
    fn merit(self, hexes: u8, hexsides_off: u8) -> i16 {
        self.base + EVASION_MERIT * movement_modifier(hexes) - FACING_DEMERIT * i16::from(hexsides_off)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct CandidateMove {
    pub pose: Pose,
    pub end: MoveState,
    pub harm: Harm,

    trail: Trail,
}

/// Where the search keeps the steps of a move.
#[derive(Clone, Copy, Debug)]
enum Trail {
    /// It stays or jumps.
    None,
    /// The last node of its path, and the hexsides that it turns after that.
    Path {
        node: NodeId,
        last_turn: i8,
    },
    Plain(ArrivalId),
}

/// One way to stand in one hex. The moves that end so all see and are seen alike.
#[derive(Clone, Copy)]
pub struct EndPlace {
    /// This has the slowest gait of any move to the place and, after a search of any ground, the most hexes.
    pub pose: Pose,
    cell: usize,
    /// For each gait on the ground, the last of the paths that arrive there.
    last_paths: [NodeId; GROUND_GAITS.len()],
    jump: Option<MoveState>,
}

#[derive(Clone, Copy, Default)]
struct SearchCell {
    /// Places are counted from 1 here, so that 0 can stand for none.
    place: u16,
    room: Stacking,
    last_arrival: ArrivalId,
}

/// The search for a unit's moves. It keeps its buffers from move to move.
#[derive(Default)]
pub struct MoveSearch {
    ground: Ground,
    places: Vec<EndPlace>,
    arrivals: Vec<Arrival>,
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
    start: MoveState,
    gaits: [GaitMerit; GROUND_GAITS.len()],
    jumping: GaitMerit,
}

impl<'a> MoveOptions<'a> {
    pub fn new(view: SideView<'a>, unit: &'a Combatant, pricer: &'a HazardPricer<'a>) -> Self {
        let mover = |gait| Mover::new(view.field(), unit, gait);
        let ground = GROUND_GAITS.map(mover);
        let jets = mover(Gait::Jump);
        Self {
            unit,
            pricer,
            gaits: ground.each_ref().map(|mover| GaitMerit::of(unit, mover.as_ref())),
            jumping: GaitMerit::of(unit, jets.as_ref()),
            ground,
            jets,
            start: Mover::without_mp_limit(view.field(), unit, Gait::Walk).start(),
        }
    }

    fn suit_a_plain_search(&self) -> bool {
        let [walker, ..] = &self.ground;
        walker
            .as_ref()
            .is_some_and(|walker| walker.mp_available() >= LEAST_MP_FOR_PLAIN_SEARCH && walker.moves_plainly())
    }

    fn staying(&self) -> CandidateMove {
        CandidateMove {
            pose: self.unit.pose,
            end: MoveState::default(),
            harm: self.pricer.for_staying(self.unit.pose),
            trail: Trail::None,
        }
    }
}

impl CandidateMove {
    /// Only a jump can end with any facing for the same cost.
    fn turn_to(&mut self, facing: Facing) {
        self.pose.position.facing = facing;
        self.end.position.facing = facing;
    }
}

impl MoveSearch {
    /// The first place is where the unit is.
    pub fn places(&self) -> &[EndPlace] {
        &self.places
    }

    /// The ground that the last search covered.
    pub fn ground(&self) -> Ground {
        self.ground
    }

    /// The places in this hex and the six round it.
    pub fn places_near(&self, hex: Coord) -> impl Iterator<Item = usize> {
        let within_reach = hex.within(1).filter(|near| near.distance(self.centre) <= self.radius);
        within_reach.filter_map(|near| usize::from(self.cells[self.cell_at(near, false)].place).checked_sub(1))
    }

    /// No move ends further away than this.
    pub fn radius(&self) -> i16 {
        self.radius
    }

    /// Calls `visit` with each move that ends at this place.
    #[inline]
    pub fn moves_to(&self, place: usize, options: &MoveOptions, visit: impl FnMut(&CandidateMove)) {
        self.moves_facing(place, options, |_| true, visit);
    }

    /// Calls `visit` with each move that ends at this place with a facing that is wanted. Staying put always counts.
    #[inline]
    pub fn moves_facing(
        &self,
        place: usize,
        options: &MoveOptions,
        is_wanted: impl Fn(Facing) -> bool,
        mut visit: impl FnMut(&CandidateMove),
    ) {
        if place == 0 {
            visit(&options.staying());
        }
        match self.ground {
            Ground::Plain => self.plain_moves_to(place, options, &is_wanted, &mut visit),
            Ground::Any => self.paths_to(place, options, |candidate| {
                if is_wanted(candidate.pose.position.facing) {
                    visit(candidate);
                }
            }),
        }
        if let Some(mut jump) = self.jump_to(place, options) {
            for facing in Facing::ALL.into_iter().take(distinct_facings(options.unit)) {
                if is_wanted(facing) {
                    jump.turn_to(facing);
                    visit(&jump);
                }
            }
        }
    }

    #[inline(always)]
    fn jump_to(&self, place: usize, options: &MoveOptions) -> Option<CandidateMove> {
        let end = self.places[place].jump?;
        let mover = options.jets.as_ref()?;
        let landing = options.pricer.after_step(Harm::NONE, mover, &options.start, &end);
        Some(CandidateMove {
            pose: mover.pose(&end),
            end,
            harm: options.pricer.after_move(landing, mover, &end),
            trail: Trail::None,
        })
    }

    /// One move to stand for all those to the place: by a rule of thumb, the best for a unit that wants this facing.
    #[inline]
    pub fn likeliest_move_to(&self, place: usize, wanted: Facing, options: &MoveOptions) -> Option<CandidateMove> {
        let unit = options.unit;
        let (mut highest, mut best) = match self.likeliest_plain_move(place, wanted, options) {
            Some((merit, candidate)) => (merit, Some(candidate)),
            None => (i16::MIN, None),
        };
        let mut consider = |gait: GaitMerit, candidate: CandidateMove| {
            let facing = candidate.pose.position.facing;
            let hexsides_off = if unit.move_class.is_infantry {
                0
            } else {
                facing.turns_to(wanted)
            };
            let merit = gait
                .merit(candidate.end.hexes, hexsides_off)
                .saturating_sub((HARM_DEMERIT * candidate.harm.points()) as i16);
            if merit > highest || best.is_none() {
                highest = merit;
                best = Some(candidate);
            }
        };
        if place == 0 {
            consider(GaitMerit::default(), options.staying());
        }
        if self.ground == Ground::Any {
            self.paths_toward(place, wanted, options, &mut consider);
        }
        if let Some(mut jump) = self.jump_to(place, options) {
            jump.turn_to(wanted);
            consider(options.jumping, jump);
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

    /// These include the runs that gain nothing over a walk. The search must have been of any ground.
    pub fn moves_at_every_gait(&self, options: &MoveOptions) -> Vec<CandidateMove> {
        let mut moves = Vec::new();
        for place in 0..self.places.len() {
            for (gait, mover) in options.ground.iter().enumerate() {
                if let Some(mover) = mover {
                    moves.extend(self.best_paths_to(place, gait, mover, options).into_iter().flatten());
                }
            }
            if let Some(mut jump) = self.jump_to(place, options) {
                for facing in Facing::ALL.into_iter().take(distinct_facings(options.unit)) {
                    jump.turn_to(facing);
                    moves.push(jump);
                }
            }
        }
        moves
    }

    pub fn route_of(&self, candidate: &CandidateMove) -> Movement {
        let Pose { gait, position, .. } = candidate.pose;
        match candidate.trail {
            Trail::None if gait == Gait::Jump => Movement::Jump(position.hex, position.facing),
            Trail::None => Movement::Stay,
            Trail::Path { node, last_turn } => Movement::Ground(gait, self.path_steps(node, last_turn)),
            Trail::Plain(arrival) => Movement::Ground(gait, self.plain_steps(arrival, position.facing)),
        }
    }

    /// The hexes that it passes through, from its start to its end.
    pub fn path_of(&self, candidate: &CandidateMove, options: &MoveOptions) -> Vec<Coord> {
        let mut path = vec![self.centre];
        if let Movement::Ground(gait, steps) = self.route_of(candidate)
            && let Some(mover) = options.ground.iter().flatten().find(|mover| mover.gait() == gait)
        {
            let mut state = mover.start();
            for step in steps {
                state = mover.step(&state, step).unwrap_or(state);
                path.push(state.position.hex);
            }
        }
        path.push(candidate.pose.position.hex);
        path.dedup();
        path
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

    pub fn search(&mut self, view: SideView, options: &MoveOptions, ground: Ground) {
        let may_keep_to_plain = ground == Ground::Plain && options.suit_a_plain_search();
        if !(may_keep_to_plain && self.search_plainly(view, options)) {
            self.begin(view, options, Ground::Any);
            for (gait, mover) in options.ground.iter().enumerate() {
                if let Some(mover) = mover {
                    self.search_paths(view, options, gait, mover);
                }
            }
        }
        if let Some(mover) = &options.jets {
            self.search_jumps(mover);
        }
    }

    /// Returns whether plain ground gave the unit room enough.
    fn search_plainly(&mut self, view: SideView, options: &MoveOptions) -> bool {
        self.begin(view, options, Ground::Plain);
        let mut tally = StepTally::default();
        let has_reason_to_back = view
            .enemies()
            .any(|enemy| enemy.hex().distance(self.centre) <= BACKING_DISTANCE);
        for (gait, mover) in options.ground.iter().enumerate() {
            let Some(mover) = mover else { continue };
            self.search_plain_ground(gait, mover, false, &mut tally);
            if mover.gait() == Gait::Walk && has_reason_to_back {
                self.search_plain_ground(gait, mover, true, &mut tally);
            }
        }
        tally.plain > PLAIN_STEPS_PER_HAZARD * tally.hazardous
    }

    /// Clears the cells, and leaves only the place where the unit is.
    fn begin(&mut self, view: SideView, options: &MoveOptions, ground: Ground) {
        let unit = options.unit;
        self.ground = ground;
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
        self.arrivals.clear();
        self.cells.clear();
        self.cells.resize(cells, SearchCell::default());
        self.mark_occupied_hexes(view, unit);

        self.place_at(self.cell_of(&options.start), unit.pose);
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
                cell,
                last_paths: Default::default(),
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
}

/// The steps of a turn by so many hexsides to the right.
fn turning(hexsides: i8) -> impl Iterator<Item = MoveStep> {
    let step = if hexsides < 0 {
        MoveStep::TurnLeft
    } else {
        MoveStep::TurnRight
    };
    std::iter::repeat_n(step, hexsides.unsigned_abs().into())
}

/// Infantry has no facing, so one stands for all.
#[inline(always)]
fn distinct_facings(unit: &Combatant) -> usize {
    if unit.move_class.is_infantry { 1 } else { FACINGS }
}

impl EndPlace {
    pub fn can_be_jumped_to(&self) -> bool {
        self.jump.is_some()
    }
}
