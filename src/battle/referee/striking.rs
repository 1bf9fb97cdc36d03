//! The physical phase. Like shots, blows are all declared before any is rolled.

use super::Referee;
use crate::battle::melee::{self, Blow, MISSED_LANDING_LEVELS, Strike};
use crate::battle::tables::{Aspect, DAMAGE_GROUP, HitTable};
use crate::battle::{Event, Player, Position, Side, StrikeOrder, UnitId, aim};

struct Declared {
    unit: UnitId,
    order: StrikeOrder,
    strike: Strike,
    aspect: Aspect,
}

impl Referee<'_> {
    pub(super) fn physical_phase(&mut self, first: Side, players: &mut [&mut dyn Player; 2]) {
        let mut declared = Vec::new();
        for id in self.actors(first) {
            let unit = &self.battle[id];
            let view = self.view(unit.side);
            let order = match unit.turn.ramming {
                Some(target) => Some(StrikeOrder { target, blow: Blow::ramming(unit.pose.gait) }),
                None if view.enemies().all(|enemy| enemy.hex().distance(unit.hex()) > 1) => None,
                None => {
                    players[unit.side.index()].choose_strike(view, id).filter(|it| Blow::AT_REST.contains(&it.blow))
                }
            };
            let Some((order, target)) = order.and_then(|order| Some((order, view.unit(order.target)?))) else {
                continue;
            };
            for blow in [Some(order.blow), order.blow.partner()].into_iter().flatten() {
                let strike = melee::strike(view.board(), (unit, unit.pose), (target, target.pose), blow);
                let (order, aspect) = (StrikeOrder { blow, ..order }, aim::aspect(unit.pose, target.pose));
                declared.extend(strike.map(|strike| Declared { unit: id, order, strike, aspect }));
            }
        }
        // Rammings move units about, so they come last.
        declared.sort_by_key(|blow| blow.strike.recoil > 0);
        for blow in declared {
            self.resolve_blow(blow);
        }
        self.settle_shocks();
    }

    fn resolve_blow(&mut self, Declared { unit, order: StrikeOrder { target, blow }, strike, aspect }: Declared) {
        let roll = self.dice.against(strike.needed.total());
        self.emit(Event::Struck { unit, target, blow, needed: strike.needed, rolled: roll.rolled });
        if !roll.passed() {
            return self.miss(unit, target, blow);
        }
        let on_its_back = blow == Blow::DeathFromAbove && strike.table == HitTable::Normal;
        let aspect = if on_its_back { Aspect::Rear } else { aspect };
        self.damage_in_groups(target, (strike.damage, strike.group), (strike.table, aspect), Some(unit));
        if strike.recoil > 0 {
            let table = if blow == Blow::DeathFromAbove { HitTable::Kick } else { HitTable::Normal };
            self.damage_in_groups(unit, (strike.recoil, DAMAGE_GROUP), (table, Aspect::Front), None);
            self.take_hex(unit, target, blow);
        }
        for (id, modifier) in [unit, target].into_iter().zip(blow.rolls_on_hit()) {
            if let Some(modifier) = modifier {
                self.stagger(id, modifier);
            }
        }
    }

    fn miss(&mut self, unit: UnitId, target: UnitId, blow: Blow) {
        match blow {
            Blow::Kick => self.stagger(unit, 0),
            Blow::DeathFromAbove => {
                self.take_hex(unit, target, blow);
                let attacker = &self.battle[unit];
                let needed = attacker.piloting_target(self.battle.board(), attacker.pose.position);
                self.fall_onto(unit, MISSED_LANDING_LEVELS, needed, (3, Aspect::Rear));
            }
            _ => {}
        }
    }

    /// The target gives way, and the attacker ends where it stood.
    fn take_hex(&mut self, unit: UnitId, target: UnitId, blow: Blow) {
        let (from, there) = (self.battle[unit].pose.position, self.battle[target].pose.position);
        if from.hex.neighbour(from.facing) != there.hex {
            return;
        }
        if self.battle[target].is_active() && !self.push(target, from.facing) && blow == Blow::DeathFromAbove {
            self.shove_aside(target, from.facing);
        }
        if self.battle[unit].is_active() && self.battle.occupant(there.hex, unit).is_none() {
            self.emit(Event::Displaced { unit, to: Position { facing: from.facing, ..there } });
            self.meet_terrain(unit);
        }
    }
}
