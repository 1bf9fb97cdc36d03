//! The physical phase. Like shots, blows are all declared before any is rolled.

use std::mem;

use super::Battle;
use super::damage::GroupedDamage;
use crate::battle::aim::TargetNumber;
use crate::battle::check::DeclaredBlow;
use crate::battle::melee::{MISSED_KICK_MODIFIER, MISSED_LANDING_LEVELS, PhysicalAttack};
use crate::battle::tables::{AttackSide, HitTable};
use crate::battle::{Combatant, Event, Phase, Position, StrikeOrder, UnitId};

/// A Mek that misses with death from above lands on its back, facing the other way.
const ON_ITS_BACK: (i16, AttackSide) = (3, AttackSide::Rear);

impl Battle {
    pub(super) fn begin_physical_phase(&mut self) {
        self.begin_phase(Phase::Physical);
        self.queue_strikers();
    }

    pub(super) fn queue_strikers(&mut self) {
        let meks = self.able_units().filter(|unit| unit.move_class.is_mek());
        self.progress.attackers = meks.map(|unit| unit.id).collect();
    }

    /// A Mek has no choice to make if it is bound to a ramming, or has no enemy beside it.
    pub(super) fn may_choose_a_blow(&self, unit: &Combatant) -> bool {
        let mut enemies = self.view(unit.side).enemies();
        unit.turn.ramming.is_none() && enemies.any(|enemy| enemy.hex().distance(unit.hex()) <= 1)
    }

    /// Takes the turn of a unit that has no attack to choose. If its move ended in a charge or a death from above, that
    /// is declared.
    pub(super) fn take_turn_without_order(&mut self, id: UnitId) {
        let unit = &self.state[id];
        let mut blows = Vec::new();
        if let Some(target) = unit.turn.ramming {
            // It comes to nothing if the weapons phase has felled either of the two.
            let order = StrikeOrder {
                target,
                blow: PhysicalAttack::ramming(unit.pose.gait),
            };
            blows = self.view(unit.side).declare_blows(unit, order).unwrap_or_default();
        }
        self.declare_blows(blows);
    }

    /// Ends the next attacker's turn with these blows, which may be none.
    pub(super) fn declare_blows(&mut self, blows: Vec<DeclaredBlow>) {
        self.progress.attackers.pop_front();
        self.progress.blows.extend(blows);
    }

    pub(super) fn resolve_physical_phase(&mut self) {
        let mut blows = mem::take(&mut self.progress.blows);
        // Rammings move units about, so they come last.
        blows.sort_by_key(|declared| declared.strike.recoil > 0);
        for blow in blows {
            self.resolve_blow(blow);
        }
        self.roll_pending();
    }

    /// Rolls to hit with a blow, and returns whether it did.
    pub(super) fn roll_to_strike(
        &mut self,
        unit: UnitId,
        target: UnitId,
        blow: PhysicalAttack,
        needed: TargetNumber,
    ) -> bool {
        let roll = self.dice.roll_against(needed.total());
        self.emit(Event::Struck {
            unit,
            target,
            blow,
            needed,
            rolled: roll.rolled,
        });
        roll.passed()
    }

    fn resolve_blow(&mut self, declared: DeclaredBlow) {
        let DeclaredBlow {
            unit,
            target,
            blow,
            strike,
            mut attack_side,
        } = declared;
        if !self.roll_to_strike(unit, target, blow, strike.needed) {
            self.resolve_miss(unit, target, blow, strike.damage);
            return;
        }
        if blow == PhysicalAttack::BrushOff {
            self.drop_swarming_troops(unit);
        }
        // Death from above on a prone Mek uses the rear column of the normal table.
        if blow == PhysicalAttack::DeathFromAbove && strike.table == HitTable::Normal {
            attack_side = AttackSide::Rear;
        }
        let damage = GroupedDamage {
            total: strike.damage,
            group_size: strike.group_size,
        };
        self.damage_in_groups(target, damage, strike.table, attack_side, Some(unit));
        if strike.recoil > 0 {
            let table = if blow == PhysicalAttack::DeathFromAbove {
                HitTable::Kick
            } else {
                HitTable::Normal
            };
            self.damage_in_groups(
                unit,
                GroupedDamage::in_fives(strike.recoil),
                table,
                AttackSide::Front,
                None,
            );
            self.take_targets_hex(unit, target, blow, true);
        }
        let rolls = blow.rolls_on_hit();
        if let Some(modifier) = rolls.attacker {
            self.queue_piloting_roll(unit, modifier);
        }
        if let Some(modifier) = rolls.target {
            self.queue_piloting_roll(target, modifier);
        }
    }

    fn resolve_miss(&mut self, unit: UnitId, target: UnitId, blow: PhysicalAttack, damage: u16) {
        match blow {
            // The Mek punches itself.
            PhysicalAttack::BrushOff => {
                let punch = GroupedDamage {
                    total: damage,
                    group_size: damage,
                };
                self.damage_in_groups(unit, punch, HitTable::Punch, AttackSide::Front, None);
            }
            PhysicalAttack::Kick => self.queue_piloting_roll(unit, MISSED_KICK_MODIFIER),
            PhysicalAttack::DeathFromAbove => {
                self.take_targets_hex(unit, target, blow, false);
                self.fall_onto(unit, MISSED_LANDING_LEVELS, self.piloting_target(unit), ON_ITS_BACK);
            }
            _ => {}
        }
    }

    /// The target of a ramming gives way, and the attacker ends where it stood.
    fn take_targets_hex(&mut self, unit: UnitId, target: UnitId, blow: PhysicalAttack, has_hit: bool) {
        let from = self.state[unit].pose.position;
        let there = self.state[target].pose.position;
        if from.hex.neighbour(from.facing) != there.hex {
            return;
        }
        if self.state[target].is_active() {
            let was_pushed = has_hit && self.push(target, from.facing);
            // A Mek that comes down from above has to land in that hex.
            if !was_pushed && blow == PhysicalAttack::DeathFromAbove {
                self.push_aside(target, from.facing);
            }
        }
        if self.state[unit].is_active() && self.has_room(there.hex, unit) {
            self.emit(Event::Displaced {
                unit,
                to: Position {
                    facing: from.facing,
                    ..there
                },
            });
            self.resolve_terrain(unit);
        }
    }
}
