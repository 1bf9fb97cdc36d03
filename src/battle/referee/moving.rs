//! The movement phase.

use arrayvec::ArrayVec;

use super::Referee;

use crate::battle::melee::can_ram;
use crate::battle::tables::Hit;
use crate::battle::{
    Event, Fate, Gait, Hazard, MoveOrder, Mover, Player, Position, RollCause, Route, Side, Step, Stride, TerrainChange,
    UnitId, heat, share_of_strength,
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

impl Referee<'_> {
    pub(super) fn movement_phase(&mut self, first: Side, players: &mut [&mut dyn Player; 2]) {
        for id in self.ids() {
            let unit = &self.battle[id];
            if unit.is_active() && unit.stuck && !unit.is_helpless() && self.pilot(id, RollCause::Bog, 0) {
                self.emit(Event::Stuck { unit: id, stuck: false });
            }
        }
        self.look_around();
        for side in turn_order(first, Side::BOTH.map(|side| self.view(side).friends().count())) {
            let view = self.view(side);
            let waiting = || view.friends().filter(|unit| !unit.turn.moved).map(|unit| unit.id);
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
            Route::Ground(gait, ref steps) if gait != Gait::Jump => end = self.go(id, gait, steps),
            Route::Jump(to, facing) => end = self.jump(id, to, facing),
            Route::Leave => self.leave(id),
            Route::Eject if self.battle[id].unconscious_since.is_none() => self.eject(id, false),
            _ => {}
        }
        self.settle_shocks();
        self.make_room(id);
        let unit = &self.battle[id];
        let ramming = ramming.filter(|_| end == Some(unit.pose.position) && !unit.pose.prone);
        self.emit(Event::MoveEnded { unit: id, heat: heat::for_moving(unit.pose.gait, unit.pose.hexes), ramming });
    }

    fn mover(&self, id: UnitId, gait: Gait) -> Option<Mover<'_>> {
        Mover::new(self.battle.board(), self.battle.setup.rules, &self.battle[id], gait)
    }

    fn may_ram(&self, id: UnitId, route: &Route, target: UnitId) -> bool {
        let planned = || match *route {
            Route::Ground(gait, ref steps) => {
                let mover = self.mover(id, gait)?;
                Some((mover, steps.iter().try_fold(mover.start(), |stride, &step| mover.step(&stride, step))?))
            }
            Route::Jump(to, facing) => {
                let mover = self.mover(id, Gait::Jump)?;
                Some((mover, mover.jump(mover.start().position, to, facing)?))
            }
            _ => None,
        };
        let is_taken = self.battle.active().any(|other| other.turn.ramming == Some(target));
        let target = self.view(self.battle[id].side).unit(target).filter(|_| !is_taken);
        target.zip(planned()).is_some_and(|(target, (mover, end))| can_ram(&mover, &end, target))
    }

    /// Returns where the move ended, if it went as ordered.
    fn go(&mut self, id: UnitId, gait: Gait, steps: &[Step]) -> Option<Position> {
        let mut stride = self.mover(id, gait)?.start();
        self.emit(Event::MoveBegan { unit: id, gait });
        let mut whole = true;
        for &step in steps {
            match self.take_step(id, gait, stride, step) {
                Some(next) => stride = next,
                None => {
                    whole = false;
                    break;
                }
            }
        }
        self.close_move(id, gait);
        whole.then_some(stride.position)
    }

    /// Returns the move so far, if it can go on. A Mek that fails to stand tries again while its MP last.
    fn take_step(&mut self, id: UnitId, gait: Gait, mut from: Stride, step: Step) -> Option<Stride> {
        loop {
            let mover = self.mover(id, gait)?;
            let to = mover.step(&from, step)?;
            let blocker = self.battle.occupant(to.position.hex, id);
            if blocker.is_some_and(|other| other.side != self.battle[id].side) {
                return None;
            }
            let hazards = listed(&mover, &from, &to);
            if from.prone && !to.prone {
                self.emit(Event::Heated { unit: id, heat: heat::FOR_STANDING_UP, from_outside: false });
            }
            if self.advance(id, &from, &to, &hazards) {
                return Some(to);
            }
            let unit = &self.battle[id];
            let may_succeed = unit.is_active() && !unit.is_immobilised(self.battle.board());
            if !(matches!(step, Step::Stand(_)) && may_succeed) {
                return None;
            }
            (from.position, from.mp) = (unit.pose.position, to.mp);
        }
    }

    fn jump(&mut self, id: UnitId, hex: Coord, facing: Facing) -> Option<Position> {
        let mover = self.mover(id, Gait::Jump)?;
        let from = mover.start();
        let to = mover.jump(from.position, hex, facing).filter(|_| self.battle.occupant(hex, id).is_none())?;
        let hazards = listed(&mover, &from, &to);
        self.emit(Event::MoveBegan { unit: id, gait: Gait::Jump });
        if self.battle[id].stuck {
            self.emit(Event::Stuck { unit: id, stuck: false });
        }
        let landed = self.advance(id, &from, &to, &hazards);
        self.close_move(id, Gait::Jump);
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
        if crossed && from.mp > 0 && underfoot > 0 {
            self.emit(Event::Heated { unit: id, heat: underfoot, from_outside: true });
        }
        if from.prone != to.prone {
            self.emit(Event::Prone { unit: id, prone: to.prone });
        }
        self.emit(Event::Moved { unit: id, to: to.position, hexes: to.hexes });
        arriving.iter().fold(true, |unhindered, &(hazard, _)| self.meet(id, hazard) && unhindered)
    }

    fn close_move(&mut self, id: UnitId, gait: Gait) {
        let mover = Mover::unhurried(self.battle.board(), self.battle.setup.rules, &self.battle[id], gait);
        if let Some(hazard) = mover.closing_hazard(&mover.start()) {
            self.meet(id, hazard);
        }
    }

    /// Meets what the hex holds for a unit that was pushed or dropped into it.
    pub(super) fn meet_terrain(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        for hazard in Hazard::on_arrival(self.battle.board(), unit, unit.pose.position) {
            self.meet(id, hazard);
        }
    }

    /// Rolls for one hazard where the unit now is. Returns whether it can go on.
    pub(super) fn meet(&mut self, id: UnitId, hazard: Hazard) -> bool {
        let unit = &self.battle[id];
        let (at, upright) = (unit.pose.position, !unit.pose.prone);
        let target = unit.piloting_target(self.battle.board(), at);
        match hazard {
            _ if !unit.is_active() => {}
            Hazard::Stumble { cause, modifier } => {
                if upright && !self.pilot(id, cause, modifier) {
                    self.fall(id, 0, target + modifier);
                }
            }
            Hazard::Leap { levels } => self.leap(id, levels, target),
            Hazard::Skid { modifier, heading, momentum } => {
                if !self.pilot(id, RollCause::Skid, modifier) {
                    self.skid(id, heading, momentum, target + modifier);
                }
            }
            Hazard::Bog { modifier } => {
                if modifier.is_none_or(|modifier| !self.pilot(id, RollCause::Bog, modifier)) {
                    self.emit(Event::Stuck { unit: id, stuck: true });
                }
            }
            Hazard::Wading => self.flood_open_locations(id),
            Hazard::ThinIce { breaks_on } => {
                if self.dice.d6() >= breaks_on {
                    self.emit(Event::Terrain { hex: at.hex, change: TerrainChange::IceBroke });
                    self.standing_at(at).into_iter().for_each(|id| self.drop_to_floor(id));
                }
            }
            Hazard::Crust { breaks_on } => {
                if self.dice.d6() >= breaks_on {
                    self.emit(Event::Terrain { hex: at.hex, change: TerrainChange::CrustBroke });
                    self.standing_at(at).into_iter().for_each(|id| self.meet_terrain(id));
                }
            }
            Hazard::Magma => self.burn(id),
            Hazard::Wall { building, modifier } => {
                let strength = self.battle.board[building].strength().unwrap_or(0);
                if !self.pilot(id, RollCause::Wall, modifier) {
                    self.batter(id, share_of_strength(strength, 1));
                }
                self.weaken(building, self.battle[id].tons().div_ceil(10));
            }
            Hazard::Overload => self.collapse(at.hex),
        }
        // A Mek that has just lost a leg goes no further on it.
        if self.shocks[id.index()].is_some_and(|shock| shock.topples) {
            self.settle_shocks();
        }
        let unit = &self.battle[id];
        unit.is_active() && !unit.stuck && !unit.is_helpless() && unit.pose.prone != upright
    }

    /// There are two while one passes through a friend's hex.
    fn standing_at(&self, at: Position) -> Vec<UnitId> {
        let there = self.battle.active().filter(|unit| unit.hex() == at.hex && unit.pose.position.level == at.level);
        there.map(|unit| unit.id).collect()
    }

    fn leap(&mut self, id: UnitId, levels: i16, target: i16) {
        self.emit(Event::Leapt { unit: id, levels });
        if !self.roll(id, RollCause::LeapLegs, target + 2 * levels) {
            for &leg in self.battle[id].design.blueprint().legs() {
                self.damage(id, Hit { pierces: true, ..Hit::on(leg) }, levels as u16, None);
            }
        }
        if !self.roll(id, RollCause::LeapLanding, target + levels) {
            self.fall(id, levels, target + levels);
        }
    }

    fn burn(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        for &location in unit.touching_ground(unit.pose.prone) {
            let damage = self.dice.two_d6() as u16;
            self.damage(id, Hit::on(location), damage, None);
        }
    }

    fn leave(&mut self, id: UnitId) {
        let (unit, board) = (&self.battle[id], self.battle.board());
        if unit.pose.prone || self.mover(id, Gait::Walk).is_none() {
            return;
        }
        let stands_on = |edge| board.rows_from(edge, unit.hex()) == 0;
        if self.view(unit.side).exit().is_some_and(stands_on) {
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
