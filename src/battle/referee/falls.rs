//! Piloting rolls and falls.

use super::{Referee, Shock};
use crate::battle::tables::{Aspect, DAMAGE_GROUP, HitTable, STAGGERING_DAMAGE};
use crate::battle::{Event, Position, RollCause, UnitId, fall_damage};

impl Referee {
    /// A piloting roll where the unit now is.
    pub(super) fn pilot(&mut self, id: UnitId, cause: RollCause, modifier: i16) -> bool {
        let unit = &self.battle[id];
        let needed = unit.piloting_target(self.battle.field(), unit.pose.position) + modifier;
        !unit.is_helpless() && self.roll(id, cause, needed)
    }

    pub(super) fn shock(&mut self, id: UnitId) -> &mut Shock {
        let unit = &self.battle[id];
        self.shocks[id.index()].get_or_insert_with(|| Shock {
            piloting_modifier: unit.fitness.piloting_modifier,
            hits_before: unit.fitness.disabled,
            ..Shock::default()
        })
    }

    /// Calls for a piloting roll at the end of the phase.
    pub(super) fn stagger(&mut self, id: UnitId, modifier: i16) {
        if !self.battle[id].going.is_mek() {
            return;
        }
        let shock = self.shock(id);
        shock.rolls = shock.rolls.saturating_add(1);
        shock.modifier += modifier;
    }

    pub(super) fn topple(&mut self, id: UnitId, modifier: i16) {
        self.stagger(id, modifier);
        self.shock(id).topples = true;
    }

    /// Makes the rolls that are due, each with the sum of all their modifiers.
    pub(super) fn settle_shocks(&mut self) {
        for id in self.ids() {
            let (Some(mut shock), unit) = (self.shocks[id.index()], &self.battle[id]) else {
                continue;
            };
            if shock.damage >= STAGGERING_DAMAGE {
                (shock.rolls, shock.modifier) = (shock.rolls.saturating_add(1), shock.modifier + 1);
            }
            if shock.rolls > 0 && unit.is_active() && !unit.pose.prone {
                let modifier = shock.modifier + shock.piloting_modifier - unit.fitness.piloting_modifier;
                let needed = unit.piloting_target(self.battle.field(), unit.pose.position) + modifier;
                if shock.topples || !(0..shock.rolls).all(|_| self.pilot(id, RollCause::Balance, modifier)) {
                    self.fall(id, 0, needed);
                }
            }
            self.shocks[id.index()] = None;
        }
    }

    /// A fall into the place where the unit now is. `needed` is the piloting roll that brought it down.
    pub(in crate::battle) fn fall(&mut self, id: UnitId, levels: i16, needed: i16) {
        let landing = Aspect::FALLS[self.dice.below(6)];
        self.fall_onto(id, levels, needed, landing);
    }

    pub(super) fn fall_onto(&mut self, id: UnitId, levels: i16, needed: i16, (turns, aspect): (i16, Aspect)) {
        let unit = &self.battle[id];
        let at = unit.pose.position;
        let damage = fall_damage(unit.tons(), levels, at.wading(self.battle.board()));
        if !unit.going.is_mek() {
            return self.damage_in_groups(id, (damage, DAMAGE_GROUP), (HitTable::Normal, aspect), None);
        }
        self.emit(Event::Fell {
            unit: id,
            levels,
            to: Position {
                facing: at.facing.turned(turns),
                ..at
            },
        });
        self.damage_in_groups(id, (damage, DAMAGE_GROUP), (HitTable::Normal, aspect), None);
        self.shed_troops(id, true);
        self.flood_open_locations(id);
        let unit = &self.battle[id];
        if unit.is_active()
            && (unit.is_helpless() || !self.roll(id, RollCause::AvoidWound, needed + (levels - 1).max(0)))
        {
            self.wound(id, 1);
        }
    }

    /// Damage from the front that no attacker deals.
    pub(super) fn batter(&mut self, id: UnitId, damage: u16) {
        self.damage_in_groups(id, (damage, DAMAGE_GROUP), (HitTable::Normal, Aspect::Front), None);
    }
}
