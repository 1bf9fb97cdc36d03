//! The search over plain ground, which leaves out every step that has a hazard and is several times as quick for it.
//!
//! It spreads a hex at a time. All the ways of coming to one hex in the same number of hexes are a single arrival, which
//! keeps the least MP for each facing.

use super::mp_by_facing::MpByFacing;
use super::{CandidateMove, FACINGS, MoveOptions, MoveSearch, Trail, turning};
use crate::battle::{Gait, MoveState, MoveStep, Mover, Position, Stacking, StepFlags};
use crate::board::{Coord, Facing};
use crate::tactics::harm::Harm;
use crate::unit::{Ability, movement_modifier};

/// Arrivals are counted from 1, so that 0 can stand for none.
pub(super) type ArrivalId = u32;
const NO_ARRIVAL: ArrivalId = 0;
/// A fast unit is given no more than this for backing up, since it has better ways to go far.
const MOST_BACKING_MP: u8 = 6;

/// No unit has more, and the table of MP has no room for much more.
const MOST_MP: u8 = 100;

#[derive(Clone, Copy)]
pub(super) struct Arrival {
    hex: Coord,
    level: i16,
    hexes: u8,
    /// Its index among the ground gaits.
    gait: u8,
    backing: bool,
    must_stop: bool,
    /// It has a bit for each facing with which the unit comes in and may not turn and move on.
    slides: u8,
    /// The MP spent on coming in with each facing, on being ready to move on with it, and on ending the move with it.
    entering: MpByFacing,
    leaving: MpByFacing,
    ending: MpByFacing,
    /// The arrival in the same hex that was found before this one.
    earlier: ArrivalId,
}

impl Arrival {
    #[inline(always)]
    fn enter(&mut self, facing: Facing, mp: u8, slides: bool) {
        self.entering.allow(facing, mp);
        self.ending.allow_turns_from(facing, mp);
        if slides {
            self.slides |= 1 << facing.index();
            self.leaving.allow(facing, mp);
        } else {
            self.leaving.allow_turns_from(facing, mp);
        }
    }

    /// The facing to come in with in order to have `facing` for the least MP.
    fn best_entry(&self, facing: Facing, moves_on: bool) -> Facing {
        let cost = |entry: &Facing| {
            let slides = (self.slides >> entry.index()) & 1 == 1;
            if moves_on && slides && *entry != facing {
                u8::MAX
            } else {
                self.entering.of(*entry).saturating_add(entry.turns_to(facing))
            }
        };
        Facing::ALL.into_iter().min_by_key(cost).unwrap_or(facing)
    }
}

/// The steps that a search took, and those that it left out for their hazards.
#[derive(Default)]
pub(super) struct StepTally {
    pub plain: u32,
    pub hazardous: u32,
}

impl MoveSearch {
    pub(super) fn search_plain_ground(&mut self, gait: usize, mover: &Mover, backing: bool, tally: &mut StepTally) {
        let most_mp = mover
            .mp_available()
            .min(if backing { MOST_BACKING_MP } else { MOST_MP });
        let start = mover.start();
        let blank = Arrival {
            hex: start.position.hex,
            level: start.position.level,
            hexes: 0,
            gait: gait as u8,
            backing,
            must_stop: false,
            slides: 0,
            entering: MpByFacing::NEVER,
            leaving: MpByFacing::NEVER,
            ending: MpByFacing::NEVER,
            earlier: NO_ARRIVAL,
        };
        let mut next = self.arrivals.len();
        self.add_arrival(self.cell_at(blank.hex, false), blank, mover);
        self.arrivals[next].enter(
            start.position.facing,
            0,
            start.step_flags().intersects(mover.slippery_steps(0)),
        );

        // Arrivals are added in order of their hexes, so those from this index on have one more than the present one.
        let mut next_layer = next;
        while next < self.arrivals.len() {
            if next == next_layer {
                next_layer = self.arrivals.len();
            }
            let from = self.arrivals[next];
            next += 1;
            if from.must_stop {
                continue;
            }
            let hexes = from.hexes + 1;
            let slippery = mover.slippery_steps(hexes);
            for facing in from.leaving.facings_below(most_mp) {
                let direction = if backing { facing.reversed() } else { facing };
                let Some(step) = mover.passage(from.hex, direction) else {
                    continue;
                };
                let mp = from.leaving.of(facing).saturating_add(step.mp);
                if mp > most_mp || backing && step.flags.contains(StepFlags::SLOPED) {
                    continue;
                }
                if step.flags.contains(StepFlags::HAZARDOUS) {
                    tally.hazardous += 1;
                    continue;
                }
                tally.plain += 1;
                let hex = from.hex.neighbour(direction);
                let cell = self.cell_at(hex, false);
                let room = self.cells[cell].room;
                if room == Stacking::Barred {
                    continue;
                }

                if self.cells[cell].last_arrival as usize <= next_layer {
                    let arrival = Arrival {
                        hex,
                        level: step.level,
                        hexes,
                        must_stop: room == Stacking::MustStop,
                        ..blank
                    };
                    self.add_arrival(cell, arrival, mover);
                }
                let index = self.cells[cell].last_arrival as usize - 1;
                self.arrivals[index].enter(facing, mp, step.flags.intersects(slippery));
            }
        }
    }

    #[inline(always)]
    fn add_arrival(&mut self, cell: usize, arrival: Arrival, mover: &Mover) {
        let earlier = self.cells[cell].last_arrival;
        self.arrivals.push(Arrival { earlier, ..arrival });
        self.cells[cell].last_arrival = self.arrivals.len() as ArrivalId;
        if earlier == NO_ARRIVAL && self.cells[cell].room.allows_stopping() {
            self.place_at(cell, mover.pose(&end_of(&arrival, Facing::NORTH)));
        }
    }

    /// The arrivals in a cell, the latest first. At each gait and way, that is the one of most hexes.
    #[inline(always)]
    fn arrivals_in(&self, cell: usize) -> impl Iterator<Item = (ArrivalId, &Arrival)> {
        let mut next = self.cells[cell].last_arrival;
        std::iter::from_fn(move || {
            let id = next;
            let arrival = self.arrivals.get((id as usize).checked_sub(1)?)?;
            next = arrival.earlier;
            Some((id, arrival))
        })
    }

    /// For each facing, the arrival at this gait that covers most hexes.
    #[inline(always)]
    fn best_arrivals_in(&self, place: usize, gait: usize, mover: &Mover) -> [(ArrivalId, u8); FACINGS] {
        let mut best = [(NO_ARRIVAL, 0); FACINGS];
        for (id, arrival) in self.arrivals_in(self.places[place].cell) {
            if usize::from(arrival.gait) != gait {
                continue;
            }
            for facing in arrival.ending.facings_below(mover.mp_available().min(MOST_MP) + 1) {
                let (known, hexes) = best[facing.index()];
                if arrival.ending.of(facing) > 0 && (known == NO_ARRIVAL || arrival.hexes > hexes) {
                    best[facing.index()] = (id, arrival.hexes);
                }
            }
        }
        best
    }

    /// Calls `visit` with the moves on the ground that end at this place with a facing that is wanted.
    #[inline(always)]
    pub(super) fn plain_moves_to(
        &self,
        place: usize,
        options: &MoveOptions,
        is_wanted: impl Fn(Facing) -> bool,
        mut visit: impl FnMut(&CandidateMove),
    ) {
        // A swamp beast is harder to hit for any run.
        let always_runs = options.unit.crew.has(Ability::SwampBeast);
        let mut walking_evasion = [i16::MIN; FACINGS];
        for (gait, mover) in options.ground.iter().enumerate() {
            let Some(mover) = mover else { continue };
            for (facing, (id, hexes)) in Facing::ALL.into_iter().zip(self.best_arrivals_in(place, gait, mover)) {
                // Running to where it could walk is only worth it for being harder to hit.
                let evasion = movement_modifier(hexes);
                if id == NO_ARRIVAL || !is_wanted(facing) || evasion <= walking_evasion[facing.index()] && !always_runs
                {
                    continue;
                }
                visit(&self.plain_move(id, facing, mover, options));
                if mover.gait() == Gait::Walk {
                    walking_evasion[facing.index()] = evasion;
                }
            }
        }
    }

    /// Of the moves to the place that turn as far toward `wanted` as they can, the one with most merit, and that merit.
    #[inline(always)]
    pub(super) fn likeliest_plain_move(
        &self,
        place: usize,
        wanted: Facing,
        options: &MoveOptions,
    ) -> Option<(i16, CandidateMove)> {
        let mut best = NO_ARRIVAL;
        let mut highest = i16::MIN;
        let mut turns_short = 0;
        for (id, arrival) in self.arrivals_in(self.places[place].cell) {
            let gait = options.gaits[usize::from(arrival.gait)];
            // Each MP that it lacks leaves it a hexside short of the facing.
            let short = arrival.ending.of(wanted).saturating_sub(gait.mp);
            let merit = gait.merit(arrival.hexes, short);
            if merit >= highest && arrival.ending.of(wanted) > 0 {
                (best, highest, turns_short) = (id, merit, short);
            }
        }
        let arrival = self.arrivals.get((best as usize).checked_sub(1)?)?;
        let mover = options.ground[usize::from(arrival.gait)].as_ref()?;
        let left = wanted.turned(-i16::from(turns_short));
        let facing = if arrival.ending.of(left) <= mover.mp_available() {
            left
        } else {
            wanted.turned(turns_short.into())
        };
        Some((highest, self.plain_move(best, facing, mover, options)))
    }

    #[inline(always)]
    fn plain_move(&self, id: ArrivalId, facing: Facing, mover: &Mover, options: &MoveOptions) -> CandidateMove {
        let end = end_of(&self.arrivals[id as usize - 1], facing);
        CandidateMove {
            pose: mover.pose(&end),
            end,
            harm: options.pricer.after_move(Harm::NONE, mover, &end),
            trail: Trail::Plain(id),
        }
    }

    /// The steps of the cheapest way to end in this arrival with this facing.
    pub(super) fn plain_steps(&self, last: ArrivalId, mut facing: Facing) -> Vec<MoveStep> {
        let mut steps = Vec::new();
        let mut arrival = &self.arrivals[last as usize - 1];
        let mut moves_on = false;
        loop {
            let entry = arrival.best_entry(facing, moves_on);
            steps.extend(turning(entry.turn_toward(facing)));
            if arrival.hexes == 0 {
                break;
            }
            let (step, came_from) = if arrival.backing {
                (MoveStep::Backward, entry)
            } else {
                (MoveStep::Forward, entry.reversed())
            };
            steps.push(step);
            let way = (arrival.gait, arrival.backing, arrival.hexes - 1);
            let before = self
                .arrivals_in(self.cell_at(arrival.hex.neighbour(came_from), false))
                .find(|(_, before)| (before.gait, before.backing, before.hexes) == way);
            let Some((_, before)) = before else { break };
            arrival = before;
            facing = entry;
            moves_on = true;
        }
        steps.reverse();
        steps
    }
}

#[inline(always)]
fn end_of(arrival: &Arrival, facing: Facing) -> MoveState {
    let position = Position {
        hex: arrival.hex,
        facing,
        level: arrival.level,
    };
    MoveState::after_plain_move(position, arrival.ending.of(facing), arrival.hexes, arrival.backing)
}
