//! The movement phase. A move and its falls are resolved at once, before the next unit moves.

use arrayvec::ArrayVec;

use super::round::MoveTurn;
use super::{Battle, Surprise};
use crate::battle::{
    EffectChange, Event, Gait, Hazard, MoveOrder, MoveState, MoveStep, Movement, Mover, Phase, Position, RollCause,
    Side, Stacking, Transfer, UnitId, heat,
};
use crate::board::{Coord, Facing};

/// Why a legal move did not go as it was ordered.
#[derive(Clone, Copy, PartialEq)]
enum Interruption {
    /// The unit fell, skidded, got stuck or was damaged on the way.
    Mishap,
    UnseenEnemy,
}

/// The hazards of one step or jump, each with the place where it is met.
type HazardsMet = ArrayVec<(Hazard, Position), 16>;

/// The order in which two sides with these many units move: the smaller side one at a time, the larger in batches.
pub(in crate::battle) fn turn_order(first: Side, mut left: [usize; 2]) -> Vec<Side> {
    let mut order = Vec::with_capacity(left[0] + left[1]);
    let passes = left.into_iter().filter(|&units| units > 0).min().unwrap_or(0);
    for passes_left in (1..=passes).rev() {
        for side in [first, first.enemy()] {
            let batch = left[side.index()] / passes_left;
            left[side.index()] -= batch;
            order.extend(std::iter::repeat_n(side, batch));
        }
    }
    order
}

impl Battle {
    pub(super) fn begin_movement_phase(&mut self) {
        self.begin_phase(Phase::Movement);
        self.bring_on_arrivals();
        self.begin_dumps();
        self.try_to_free_stuck_units();
        self.update_spotting();
        self.queue_move_turns();
    }

    pub(super) fn queue_move_turns(&mut self) {
        // Fighters move after all ground units.
        for for_fighter in [false, true] {
            let turn_of = |side| MoveTurn { side, for_fighter };
            let units = Side::BOTH.map(|side| {
                self.state
                    .active()
                    .filter(|unit| turn_of(side).is_open_to(unit))
                    .count()
            });
            let sides = turn_order(self.progress.initiative_loser, units);
            self.progress.move_turns.extend(sides.into_iter().map(turn_of));
        }
    }

    fn bring_on_arrivals(&mut self) {
        // Carriers come on before the troops that ride with them.
        for id in self.ids() {
            if self.is_due(id) && self.state.setup.entrants[id.index()].carrier.is_none() {
                self.emit(Event::Entered { unit: id });
                self.leave_if_crowded(id);
            }
        }
        for id in self.ids() {
            if self.is_due(id) {
                self.bring_on_aboard(id);
            }
        }
        self.roll_pending();
    }

    fn is_due(&self, id: UnitId) -> bool {
        self.state[id].is_awaited() && self.state.setup.entrants[id.index()].arrives == self.state.round
    }

    fn bring_on_aboard(&mut self, unit: UnitId) {
        self.emit(Event::Entered { unit });
        match self.state.setup.entrants[unit.index()].carrier {
            Some(carrier) if self.state[carrier].is_active() => self.emit(Event::Boarded { unit, carrier }),
            _ => self.land_troops(unit),
        }
    }

    fn try_to_free_stuck_units(&mut self) {
        for id in self.ids() {
            let unit = &self.state[id];
            if unit.is_active()
                && unit.stuck
                && self.piloting_roll(id, RollCause::Bog, unit.crew.roll_modifier(RollCause::Bog))
            {
                self.emit(Event::Stuck { unit: id, stuck: false });
            }
        }
    }

    pub(super) fn take_move_turn(&mut self, id: UnitId, order: &MoveOrder) -> Option<Surprise> {
        self.progress.move_turns.pop_front();
        let surprise = self.play_move(id, order);
        self.update_spotting();
        surprise
    }

    /// The order has been checked.
    pub(in crate::battle) fn play_move(&mut self, id: UnitId, order: &MoveOrder) -> Option<Surprise> {
        let start = self.state[id].pose.position;
        let mut end = Ok(start);
        match order.route {
            Movement::Stay if self.state[id].is_fighter() => self.fly(id, start.hex, start.facing, false),
            Movement::Stay if order.transfer.is_some() && self.mover(id, Gait::Walk).is_ok() => {
                end = self.move_on_ground(id, Gait::Walk, &[], order.transfer);
            }
            Movement::Stay => {}
            Movement::Ground(gait, ref steps) => end = self.move_on_ground(id, gait, steps, order.transfer),
            Movement::Jump(hex, facing) => end = self.jump(id, hex, facing),
            Movement::Fly { over, heading, low } => self.fly(id, over, heading, low),
            Movement::Leave => {
                if let Some(fate) = self.state.fate_on_leaving(&self.state[id]) {
                    self.remove(id, fate);
                }
            }
            Movement::Eject => self.eject(id, false),
        }
        self.roll_pending();
        self.leave_if_crowded(id);
        self.roll_pending();

        let unit = &self.state[id];
        if order.switches_searchlight && unit.is_active() && !unit.is_helpless() {
            self.change_status(id, EffectChange::Searchlight(!unit.status.searchlight_on));
        }

        let unit = &self.state[id];
        if let Some(transfer) = order.transfer
            && unit.is_active()
            && end == Ok(unit.pose.position)
        {
            self.transfer_troops(id, transfer);
        }

        // A charge or a death from above is off unless the unit is on its feet where it meant to be.
        let unit = &self.state[id];
        let is_in_place = end == Ok(unit.pose.position) && !unit.pose.prone;
        self.emit(Event::MoveEnded {
            unit: id,
            heat: heat::for_moving(unit, unit.pose.gait, unit.pose.hexes_moved),
            ramming: if is_in_place { order.ramming } else { None },
        });
        (end == Err(Interruption::UnseenEnemy)).then_some(Surprise::MoveBlocked)
    }

    /// It is made again for each step, because damage on the way can take MP from the unit.
    fn mover(&self, id: UnitId, gait: Gait) -> Result<Mover<'_>, Interruption> {
        Mover::new(self.state.field(), &self.state[id], gait).ok_or(Interruption::Mishap)
    }

    /// Returns where the move ended.
    fn move_on_ground(
        &mut self,
        id: UnitId,
        gait: Gait,
        steps: &[MoveStep],
        transfer: Option<Transfer>,
    ) -> Result<Position, Interruption> {
        let mut move_state = self.mover(id, gait)?.start();
        let walk_at_start = self.state[id].walk();
        self.emit(Event::MoveBegan { unit: id, gait });
        let mut interruption = None;
        for &step in steps {
            match self.take_step(id, gait, move_state, step) {
                Ok(next) => move_state = next,
                Err(cause) => {
                    interruption = Some(cause);
                    break;
                }
            }
        }
        if transfer.is_some() && interruption.is_none() {
            move_state.mp = move_state.mp.saturating_add(Transfer::MP);
        }
        self.resolve_closing_hazards(id, gait, move_state, walk_at_start);
        self.try_to_shake_off_troops(id);
        interruption.map_or(Ok(move_state.position), Err)
    }

    /// Returns the move so far. A Mek that fails to stand tries again while its MP last.
    fn take_step(
        &mut self,
        id: UnitId,
        gait: Gait,
        mut from: MoveState,
        step: MoveStep,
    ) -> Result<MoveState, Interruption> {
        // Only an unseen enemy can be in the way, since the order was checked against all the others.
        let could_be_stopped = self.state.field.rules().double_blind;
        if could_be_stopped && from.hexes > 0 && !self.state.stacking(from.position.hex, id).allows(step) {
            return Err(Interruption::UnseenEnemy);
        }
        loop {
            let mover = self.mover(id, gait)?;
            let to = mover.step(&from, step).ok_or(Interruption::Mishap)?;
            let enters_a_hex = to.position.hex != from.position.hex;
            if could_be_stopped && enters_a_hex && self.state.stacking(to.position.hex, id) == Stacking::Barred {
                return Err(Interruption::UnseenEnemy);
            }
            let hazards = hazards_of_step(&mover, &from, &to);
            if from.prone && !to.prone {
                self.emit(Event::Heated {
                    unit: id,
                    heat: heat::FOR_STANDING_UP,
                    from_outside: false,
                });
            }
            if self.advance(id, &from, &to, &hazards) {
                let has_fallen_on_troops = step == MoveStep::DropProne && self.try_to_fall_on_troops(id);
                return if has_fallen_on_troops {
                    Err(Interruption::Mishap)
                } else {
                    Ok(to)
                };
            }
            let unit = &self.state[id];
            let may_try_again =
                matches!(step, MoveStep::Stand(_)) && unit.is_active() && !unit.is_immobilised(self.state.field());
            if !may_try_again {
                return Err(Interruption::Mishap);
            }
            from.position = unit.pose.position;
            from.mp = to.mp;
        }
    }

    /// Returns where it landed.
    fn jump(&mut self, id: UnitId, hex: Coord, facing: Facing) -> Result<Position, Interruption> {
        let mover = self.mover(id, Gait::Jump)?;
        let from = mover.start();
        let to = mover.jump(from.position, hex, facing).ok_or(Interruption::Mishap)?;
        if !self.has_room(hex, id) {
            return Err(Interruption::UnseenEnemy);
        }
        let hazards = hazards_of_step(&mover, &from, &to);
        self.emit(Event::MoveBegan {
            unit: id,
            gait: Gait::Jump,
        });
        if self.state[id].stuck {
            self.emit(Event::Stuck { unit: id, stuck: false });
        }
        let has_landed_well = self.advance(id, &from, &to, &hazards);
        self.resolve_closing_hazards(id, Gait::Jump, to, self.state[id].walk());
        if has_landed_well {
            Ok(to.position)
        } else {
            Err(Interruption::Mishap)
        }
    }

    /// Makes one step or jump and rolls for its hazards. Returns whether the unit can go on.
    fn advance(&mut self, id: UnitId, from: &MoveState, to: &MoveState, hazards: &HazardsMet) -> bool {
        let enters_a_hex = from.position.hex != to.position.hex;
        let met_on_leaving = hazards.partition_point(|(_, at)| enters_a_hex && *at == from.position);
        let (on_leaving, on_arriving) = hazards.split_at(met_on_leaving);
        for &(hazard, _) in on_leaving {
            if !self.resolve_hazard(id, hazard) {
                return false;
            }
        }
        let heat = heat::from_ground_left(self.state.board(), from, to);
        if heat > 0 {
            self.emit(Event::Heated {
                unit: id,
                heat,
                from_outside: true,
            });
        }
        if from.prone != to.prone {
            self.emit(Event::Prone {
                unit: id,
                prone: to.prone,
            });
        }
        self.emit(Event::Moved {
            unit: id,
            to: to.position,
            hexes: to.hexes,
        });

        // Once it is in the hex it meets all that is there, even after one failure.
        let mut can_go_on = true;
        for &(hazard, _) in on_arriving {
            can_go_on &= self.resolve_hazard(id, hazard);
        }
        can_go_on
    }

    fn resolve_closing_hazards(&mut self, id: UnitId, gait: Gait, mut end: MoveState, walk_at_start: u8) {
        let unit = &self.state[id];
        end.prone = unit.pose.prone;
        for hazard in Mover::without_mp_limit(self.state.field(), unit, gait).end_of_move_hazards(&end, walk_at_start) {
            self.resolve_hazard(id, hazard);
        }
    }
}

fn hazards_of_step(mover: &Mover, from: &MoveState, to: &MoveState) -> HazardsMet {
    let mut hazards = ArrayVec::new();
    mover.hazards(from, to, |hazard, at| hazards.push((hazard, at)));
    hazards
}
