//! The search over any ground, which prices each hazard on the way.
//!
//! It goes from hex to hex, turning only on the way into the next. The turns that end a move are tried later, and only
//! for the few places that are worth a closer look.

use super::{
    CandidateMove, FACINGS, GaitMerit, MoveOptions, MoveSearch, NEGLIGIBLE_HARM, Trail, distinct_facings, turning,
};
use crate::battle::{Gait, MoveState, MoveStep, Mover, SideView, Stacking};
use crate::board::Facing;
use crate::tactics::harm::{Harm, HazardPricer};
use crate::unit::{Ability, movement_modifier};

/// The turns that lead to each facing, the cheapest first.
const TURNS: [i8; 6] = [0, -1, 1, -2, 2, 3];

/// Nodes are counted from 1, so that 0 can stand for none.
pub(super) type NodeId = u32;
pub(super) const NO_NODE: NodeId = 0;

#[derive(Clone, Copy)]
pub(super) struct PathNode {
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

impl MoveSearch {
    /// Searches in order of MP. A costlier path to the same end is kept as well if it is safer, or harder to hit.
    pub(super) fn search_paths(&mut self, view: SideView, options: &MoveOptions, gait: usize, mover: &Mover) {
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
                    let earlier_arrival = std::mem::replace(&mut place.last_paths[gait], id);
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

    /// Calls `visit` with each move on the ground that ends at this place.
    pub(super) fn paths_to(&self, place: usize, options: &MoveOptions, mut visit: impl FnMut(&CandidateMove)) {
        let unit = options.unit;
        let mut walks: [Option<(i16, Harm)>; FACINGS] = [None; FACINGS];
        for (gait, mover) in options.ground.iter().enumerate() {
            let Some(mover) = mover else { continue };
            if self.places[place].last_paths[gait] == NO_NODE {
                continue;
            }
            for (candidate, walk) in self.best_paths_to(place, gait, mover, options).iter().zip(&mut walks) {
                let Some(candidate) = candidate else { continue };
                let evasion = movement_modifier(candidate.end.hexes);
                let harm = candidate.harm;
                // Running to where it could walk is only worth it for being harder to hit, safer, or surer to get up.
                let beats_walking = walk.is_none_or(|(walk_evasion, walk_harm)| {
                    let is_surer = unit.pose.prone && harm.completion_chance > walk_harm.completion_chance;
                    evasion > walk_evasion || is_surer || harm.points() + NEGLIGIBLE_HARM < walk_harm.points()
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
    }

    /// Finds the safest move to each facing, and among equally safe ones the one that covers most hexes.
    pub(super) fn best_paths_to(
        &self,
        place: usize,
        gait: usize,
        mover: &Mover,
        options: &MoveOptions,
    ) -> [Option<CandidateMove>; FACINGS] {
        let mut best: [Option<CandidateMove>; FACINGS] = [None; FACINGS];
        let mut node = self.places[place].last_paths[gait];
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
                        trail: Trail::Path { node, last_turn },
                    });
                }
            }
            node = arrival.next;
        }
        best
    }

    /// For each path to the place, the move that turns as far toward `wanted` as its MP allow.
    pub(super) fn paths_toward(
        &self,
        place: usize,
        wanted: Facing,
        options: &MoveOptions,
        mut visit: impl FnMut(GaitMerit, CandidateMove),
    ) {
        for (gait, (&last, mover)) in self.places[place].last_paths.iter().zip(&options.ground).enumerate() {
            let Some(mover) = mover else { continue };
            let mut node = last;
            while node != NO_NODE {
                let arrival = self.node(node);
                let mut last_turn = if options.unit.move_class.is_infantry {
                    0
                } else {
                    arrival.move_state.position.facing.turn_toward(wanted)
                };
                let end = loop {
                    match mover.turn(&arrival.move_state, last_turn) {
                        Some(end) => break end,
                        None => last_turn -= last_turn.signum(),
                    }
                };
                if end.mp > 0 {
                    visit(
                        options.gaits[gait],
                        CandidateMove {
                            pose: mover.pose(&end),
                            end,
                            harm: options.pricer.after_move(arrival.harm, mover, &end),
                            trail: Trail::Path { node, last_turn },
                        },
                    );
                }
                node = arrival.next;
            }
        }
    }

    /// The steps of the path that ends in this node, and the turn after it.
    pub(super) fn path_steps(&self, last: NodeId, last_turn: i8) -> Vec<MoveStep> {
        let mut steps: Vec<_> = turning(last_turn).collect();
        let mut node = self.node(last);
        // The node with no parent is the start, which is no step.
        while node.parent != NO_NODE {
            steps.push(node.step);
            steps.extend(turning(node.turn));
            node = self.node(node.parent);
        }
        steps.reverse();
        steps
    }

    #[inline(always)]
    fn node(&self, id: NodeId) -> &PathNode {
        &self.nodes[id as usize - 1]
    }
}

/// Orders paths by their harm, and those of like harm by their chance of being finished.
#[inline(always)]
fn risk_of(harm: Harm) -> f32 {
    harm.points() - harm.completion_chance
}
