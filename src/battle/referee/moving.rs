//! The movement phase.

use arrayvec::ArrayVec;

use super::Referee;

use crate::battle::melee::can_ram;

use crate::battle::{
    Event, Fate, Gait, Hazard, MoveOrder, Mover, Player, Position, RollCause, Room, Route, Side, Step, Stride, Task,
    UnitId, heat,
};
use crate::board::{Coord, Facing};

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

impl Referee {
    pub(super) fn movement_phase(&mut self, first: Side, players: &mut [&mut dyn Player; 2]) {
        for id in self.ids() {
            let unit = &self.battle[id];
            if unit.is_active() && unit.stuck && !unit.is_helpless() && self.pilot(id, RollCause::Bog, 0) {
                self.emit(Event::Stuck { unit: id, stuck: false });
            }
        }
        self.look_around();
        let order = |in_the_air| {
            turn_order(
                first,
                Side::BOTH.map(|side| {
                    self.battle
                        .active()
                        .filter(|unit| unit.side == side && unit.is_fighter() == in_the_air)
                        .count()
                }),
            )
        };
        let turns = [false, true].map(|in_the_air| order(in_the_air).into_iter().map(move |side| (side, in_the_air)));
        for (side, in_the_air) in turns.into_iter().flatten() {
            let view = self.view(side);
            let waiting = || {
                view.waiting()
                    .filter(|unit| unit.is_fighter() == in_the_air)
                    .map(|unit| unit.id)
            };
            let Some(next) = waiting().next() else { continue };
            match players[side.index()].choose_move(view) {
                (id, order) if waiting().any(|unit| unit == id) => self.play_move(id, &order),
                _ => self.play_move(next, &MoveOrder::default()),
            }
            self.look_around();
        }
    }

    pub(in crate::battle) fn play_move(&mut self, id: UnitId, order: &MoveOrder) {
        let ramming = order.ramming.filter(|&target| self.may_ram(id, &order.route, target));
        let mut end = None;
        match order.route {
            Route::Leave if self.battle[id].is_fighter() && self.battle[id].may_steer() => {
                self.remove(id, Fate::Withdrew)
            }
            Route::Fly { over, heading, low } if self.battle[id].is_fighter() => {
                self.fly(id, Some((over, heading, low)))
            }
            _ if self.battle[id].is_fighter() => self.fly(id, None),
            Route::Ground(gait, ref steps) if gait != Gait::Jump => end = self.go(id, gait, steps),
            Route::Jump(to, facing) => end = self.jump(id, to, facing),
            Route::Leave => self.leave(id),
            Route::Eject if self.battle[id].crew.is_conscious() => self.eject(id, false),
            _ => {}
        }
        self.settle_shocks();
        self.make_room(id);
        self.settle_shocks();
        let unit = &self.battle[id];
        let ramming = ramming.filter(|_| end == Some(unit.pose.position) && !unit.pose.prone);
        self.emit(Event::MoveEnded {
            unit: id,
            heat: heat::for_moving(unit, unit.pose.gait, unit.pose.hexes),
            ramming,
        });
    }

    fn mover(&self, id: UnitId, gait: Gait) -> Option<Mover<'_>> {
        Mover::new(self.battle.field(), &self.battle[id], gait)
    }

    fn may_ram(&self, id: UnitId, route: &Route, target: UnitId) -> bool {
        let planned = || match *route {
            Route::Ground(gait, ref steps) => {
                let mover = self.mover(id, gait)?;
                Some((
                    mover,
                    steps
                        .iter()
                        .try_fold(mover.start(), |stride, &step| mover.step(&stride, step))?,
                ))
            }
            Route::Jump(to, facing) => {
                let mover = self.mover(id, Gait::Jump)?;
                Some((mover, mover.jump(mover.start().position, to, facing)?))
            }
            _ => None,
        };
        let is_taken = self.battle.active().any(|other| other.turn.ramming == Some(target));
        let target = self.view(self.battle[id].side).unit(target).filter(|_| !is_taken);
        target
            .zip(planned())
            .is_some_and(|(target, (mover, end))| can_ram(&mover, &end, target))
    }

    /// Returns where the move ended, if it went as ordered.
    fn go(&mut self, id: UnitId, gait: Gait, steps: &[Step]) -> Option<Position> {
        let (mut stride, walk) = (self.mover(id, gait)?.start(), self.battle[id].walk());
        self.emit(Event::MoveBegan { unit: id, gait });
        let mut whole = true;
        for &step in steps {
            let is_engaged = stride.hexes > 0 && self.battle.room(stride.position.hex, id) == Room::MustStop;
            let may_go_on = !is_engaged || matches!(step, Step::TurnLeft | Step::TurnRight);
            match may_go_on.then(|| self.take_step(id, gait, stride, step)).flatten() {
                Some(next) => stride = next,
                None => {
                    whole = false;
                    break;
                }
            }
        }
        self.close_move(id, gait, &stride, walk);
        whole.then_some(stride.position)
    }

    /// Returns the move so far, if it can go on. A Mek that fails to stand tries again while its MP last.
    fn take_step(&mut self, id: UnitId, gait: Gait, mut from: Stride, step: Step) -> Option<Stride> {
        loop {
            let mover = self.mover(id, gait)?;
            let to = mover.step(&from, step)?;
            if to.position.hex != from.position.hex && self.battle.room(to.position.hex, id) == Room::Barred {
                return None;
            }
            let hazards = listed(&mover, &from, &to);
            if from.prone && !to.prone {
                self.emit(Event::Heated {
                    unit: id,
                    heat: heat::FOR_STANDING_UP,
                    from_outside: false,
                });
            }
            if self.advance(id, &from, &to, &hazards) {
                return Some(to);
            }
            let unit = &self.battle[id];
            let may_succeed = unit.is_active() && !unit.is_immobilised(self.battle.field());
            if !(matches!(step, Step::Stand(_)) && may_succeed) {
                return None;
            }
            (from.position, from.mp) = (unit.pose.position, to.mp);
        }
    }

    fn jump(&mut self, id: UnitId, hex: Coord, facing: Facing) -> Option<Position> {
        let mover = self.mover(id, Gait::Jump)?;
        let from = mover.start();
        let to = mover
            .jump(from.position, hex, facing)
            .filter(|_| self.has_room(hex, id))?;
        let hazards = listed(&mover, &from, &to);
        self.emit(Event::MoveBegan {
            unit: id,
            gait: Gait::Jump,
        });
        if self.battle[id].stuck {
            self.emit(Event::Stuck { unit: id, stuck: false });
        }
        let landed = self.advance(id, &from, &to, &hazards);
        self.close_move(id, Gait::Jump, &to, self.battle[id].walk());
        landed.then_some(to.position)
    }

    /// Makes one step or jump and meets its hazards. Returns whether the unit can go on.
    fn advance(&mut self, id: UnitId, from: &Stride, to: &Stride, hazards: &[(Hazard, Position)]) -> bool {
        let crossed = from.position.hex != to.position.hex;
        let (leaving, arriving) = hazards.split_at(hazards.partition_point(|(_, at)| crossed && *at == from.position));
        if !leaving.iter().all(|&(hazard, _)| self.meet(id, hazard)) {
            return false;
        }
        let underfoot = heat::for_crossing(from.position.underfoot(self.battle.board()));
        if crossed && from.hexes > 0 && underfoot > 0 {
            self.emit(Event::Heated {
                unit: id,
                heat: underfoot,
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
        arriving
            .iter()
            .fold(true, |unhindered, &(hazard, _)| self.meet(id, hazard) && unhindered)
    }

    fn close_move(&mut self, id: UnitId, gait: Gait, end: &Stride, walk: u8) {
        let mover = Mover::unhurried(self.battle.field(), &self.battle[id], gait);
        let mut end = *end;
        end.prone = self.battle[id].pose.prone;
        for hazard in mover.closing_hazards(&end, walk) {
            self.meet(id, hazard);
        }
    }

    fn leave(&mut self, id: UnitId) {
        let (unit, board) = (&self.battle[id], self.battle.board());
        if unit.pose.prone || self.mover(id, Gait::Walk).is_none() {
            return;
        }
        let stands_on = |edge| board.rows_from(edge, unit.hex()) == 0;
        if matches!(self.battle.task(unit), Task::Leave(edge) if stands_on(edge)) {
            self.remove(id, Fate::BrokeThrough);
        } else if stands_on(unit.side.home()) {
            self.remove(id, Fate::Withdrew);
        }
    }
}

fn listed(mover: &Mover, from: &Stride, to: &Stride) -> ArrayVec<(Hazard, Position), 16> {
    let mut hazards = ArrayVec::new();
    mover.hazards(from, to, |hazard, at| hazards.push((hazard, at)));
    hazards
}
