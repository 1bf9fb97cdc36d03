//! The physical phase. Like shots, blows are all declared before any is rolled.

use super::Referee;
use crate::battle::melee::{self, Blow, MISSED_LANDING_LEVELS, Strike};
use crate::battle::tables::{Aspect, DAMAGE_GROUP, HitTable};
use crate::battle::{Event, Player, Position, Side, StrikeOrder, UnitId, aim};

pub(super) struct DeclaredBlow {
    pub unit: UnitId,
    pub order: StrikeOrder,
    pub strike: Strike,
    aspect: Aspect,
}

impl Referee {
    pub(super) fn declare_blow(&self, id: UnitId, order: StrikeOrder, declared: &mut Vec<DeclaredBlow>) {
        let unit = &self.battle[id];
        let Some(target) = self.view(unit.side).unit(order.target).filter(|target| target.id != id) else {
            return;
        };
        for blow in [Some(order.blow), order.blow.partner()].into_iter().flatten() {
            let strike = melee::strike(self.battle.field(), (unit, unit.pose), (target, target.pose), blow);
            let (order, aspect) = (
                StrikeOrder { blow, ..order },
                aim::aspect(unit.pose, target, target.pose),
            );
            declared.extend(strike.map(|strike| DeclaredBlow {
                unit: id,
                order,
                strike,
                aspect,
            }));
        }
    }

    pub(super) fn physical_phase(&mut self, first: Side, players: &mut [&mut dyn Player; 2]) {
        let mut declared = Vec::new();
        for id in self
            .actors(first)
            .into_iter()
            .filter(|&id| self.battle[id].going.is_mek())
        {
            let unit = &self.battle[id];
            let view = self.view(unit.side);
            let order = match unit.turn.ramming {
                Some(target) => Some(StrikeOrder {
                    target,
                    blow: Blow::ramming(unit.pose.gait),
                }),
                None if view.enemies().all(|enemy| enemy.hex().distance(unit.hex()) > 1) => None,
                None => players[unit.side.index()]
                    .choose_strike(view, id)
                    .filter(|it| Blow::AT_REST.contains(&it.blow)),
            };
            if let Some(order) = order {
                self.declare_blow(id, order, &mut declared);
            }
        }
        // Rammings move units about, so they come last.
        declared.sort_by_key(|blow| blow.strike.recoil > 0);
        for blow in declared {
            self.resolve_blow(blow);
        }
        self.settle_shocks();
    }

    fn resolve_blow(
        &mut self,
        DeclaredBlow {
            unit,
            order: StrikeOrder { target, blow },
            strike,
            aspect,
        }: DeclaredBlow,
    ) {
        let roll = self.dice.against(strike.needed.total());
        self.emit(Event::Struck {
            unit,
            target,
            blow,
            needed: strike.needed,
            rolled: roll.rolled,
        });
        if !roll.passed() {
            return self.miss(unit, target, blow, strike.damage);
        } else if blow == Blow::BrushOff {
            self.shed_troops(unit, false);
        }
        let on_its_back = blow == Blow::DeathFromAbove && strike.table == HitTable::Normal;
        let aspect = if on_its_back { Aspect::Rear } else { aspect };
        self.damage_in_groups(
            target,
            (strike.damage, strike.group),
            (strike.table, aspect),
            Some(unit),
        );
        if strike.recoil > 0 {
            let table = if blow == Blow::DeathFromAbove {
                HitTable::Kick
            } else {
                HitTable::Normal
            };
            self.damage_in_groups(unit, (strike.recoil, DAMAGE_GROUP), (table, Aspect::Front), None);
            self.take_hex(unit, target, blow, true);
        }
        for (id, modifier) in [unit, target].into_iter().zip(blow.rolls_on_hit()) {
            if let Some(modifier) = modifier {
                self.stagger(id, modifier);
            }
        }
    }

    fn miss(&mut self, unit: UnitId, target: UnitId, blow: Blow, damage: u16) {
        match blow {
            Blow::BrushOff => self.damage_in_groups(unit, (damage, damage), (HitTable::Punch, Aspect::Front), None),
            Blow::Kick => self.stagger(unit, 0),
            Blow::DeathFromAbove => {
                self.take_hex(unit, target, blow, false);
                let attacker = &self.battle[unit];
                let needed = attacker.piloting_target(self.battle.field(), attacker.pose.position);
                self.fall_onto(unit, MISSED_LANDING_LEVELS, needed, (3, Aspect::Rear));
            }
            _ => {}
        }
    }

    /// The target gives way, and the attacker ends where it stood.
    fn take_hex(&mut self, unit: UnitId, target: UnitId, blow: Blow, has_hit: bool) {
        let (from, there) = (self.battle[unit].pose.position, self.battle[target].pose.position);
        if from.hex.neighbour(from.facing) != there.hex {
            return;
        }
        if self.battle[target].is_active()
            && !(has_hit && self.push(target, from.facing))
            && blow == Blow::DeathFromAbove
        {
            self.shove_aside(target, from.facing);
        }
        if self.battle[unit].is_active() && self.has_room(there.hex, unit) {
            self.emit(Event::Displaced {
                unit,
                to: Position {
                    facing: from.facing,
                    ..there
                },
            });
            self.meet_terrain(unit);
        }
    }
}
