//! Piloting rolls and falls.

use serde::{Deserialize, Serialize};

use super::Battle;
use super::damage::GroupedDamage;
use crate::battle::tables::{AttackSide, DAMAGE_FOR_A_PILOTING_ROLL, HEAVY_DAMAGE_MODIFIER, HitTable};
use crate::battle::{Event, Position, RollCause, UnitId};
use crate::unit::SlotSet;

/// What a Mek has suffered in this phase, to be rolled for at its end.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct PendingPilotingRolls {
    /// The modifier for damage from before this phase. A fresh critical hit counts in `modifier`, and not here too.
    standing_modifier: i16,
    /// The slots that were already disabled when the phase's first hit came.
    pub disabled_before: SlotSet,
    damage: u16,
    rolls: u8,
    /// The sum of the modifiers of all the rolls, each of which is made with the whole sum.
    modifier: i16,
    /// It falls with no roll.
    pub must_fall: bool,
}

impl Battle {
    /// The number for a piloting roll where the unit is, before the modifier for its cause.
    pub(super) fn piloting_target(&self, id: UnitId) -> i16 {
        let unit = &self.state[id];
        unit.piloting_target(self.state.field(), unit.pose.position)
    }

    /// Returns whether it passed. A unit that is shut down or unconscious fails with no roll.
    pub(super) fn piloting_roll(&mut self, id: UnitId, cause: RollCause, modifier: i16) -> bool {
        !self.state[id].is_helpless() && self.roll(id, cause, self.piloting_target(id) + modifier)
    }

    /// The first call in a phase notes the Mek's damage as it stands, so it must come before the first critical hit.
    pub(super) fn pending_rolls_of(&mut self, id: UnitId) -> &mut PendingPilotingRolls {
        let capabilities = &self.state[id].capabilities;
        self.pending_rolls[id.index()].get_or_insert_with(|| PendingPilotingRolls {
            standing_modifier: capabilities.piloting_modifier,
            disabled_before: capabilities.disabled,
            ..PendingPilotingRolls::default()
        })
    }

    /// Counts damage towards the roll that heavy damage in one phase calls for.
    pub(super) fn count_phase_damage(&mut self, id: UnitId, damage: u16) {
        let pending = self.pending_rolls_of(id);
        pending.damage = pending.damage.saturating_add(damage);
    }

    /// Calls for a piloting roll at the end of the phase. Only Meks make them.
    pub(super) fn queue_piloting_roll(&mut self, id: UnitId, modifier: i16) {
        if self.state[id].move_class.is_mek() {
            self.pending_rolls_of(id).add_roll(modifier);
        }
    }

    /// Makes a Mek fall at the end of the phase. The modifier goes to its pilot's roll to avoid a wound.
    pub(super) fn queue_fall(&mut self, id: UnitId, modifier: i16) {
        self.queue_piloting_roll(id, modifier);
        self.pending_rolls_of(id).must_fall = true;
    }

    /// Makes the piloting rolls that have been queued.
    pub(super) fn roll_pending(&mut self) {
        for id in self.ids() {
            if let Some(pending) = self.pending_rolls[id.index()] {
                self.roll_to_stay_up(id, pending);
                self.pending_rolls[id.index()] = None;
            }
        }
    }

    fn roll_to_stay_up(&mut self, id: UnitId, mut pending: PendingPilotingRolls) {
        if pending.damage >= DAMAGE_FOR_A_PILOTING_ROLL {
            pending.add_roll(HEAVY_DAMAGE_MODIFIER);
        }
        let unit = &self.state[id];
        if pending.rolls == 0 || !unit.is_active() || unit.pose.prone {
            return;
        }
        let modifier = pending.modifier + pending.standing_modifier - unit.capabilities.piloting_modifier;
        let stays_up =
            !pending.must_fall && (0..pending.rolls).all(|_| self.piloting_roll(id, RollCause::Balance, modifier));
        if !stays_up {
            self.fall_in_place(id, self.piloting_target(id) + modifier);
        }
    }

    /// The unit falls over, with no drop.
    pub(super) fn fall_in_place(&mut self, id: UnitId, needed: i16) {
        self.fall(id, 0, needed);
    }

    /// A fall of `levels` into the place where the unit is. `needed` is the target number of the roll that it failed.
    pub(in crate::battle) fn fall(&mut self, id: UnitId, levels: i16, needed: i16) {
        let landing = AttackSide::FALLS[self.dice.below(AttackSide::FALLS.len())];
        self.fall_onto(id, levels, needed, landing);
    }

    /// A fall that turns the unit by these hexsides and lands it on this side.
    pub(super) fn fall_onto(
        &mut self,
        id: UnitId,
        levels: i16,
        needed: i16,
        (hexsides, attack_side): (i16, AttackSide),
    ) {
        let unit = &self.state[id];
        let at = unit.pose.position;
        let damage = GroupedDamage::in_fives(unit.fall_damage(levels, at.water_depth(self.state.board())));
        if !unit.move_class.is_mek() {
            self.damage_in_groups(id, damage, HitTable::Normal, attack_side, None);
            return;
        }
        self.emit(Event::Fell {
            unit: id,
            levels,
            to: Position {
                facing: at.facing.turned(hexsides),
                ..at
            },
        });
        self.damage_in_groups(id, damage, HitTable::Normal, attack_side, None);
        self.throw_off_swarming_troops(id);
        self.flood_open_locations(id);

        // The pilot makes the same roll again to avoid a wound, at one more for each level beyond the first.
        let unit = &self.state[id];
        let needed = needed + (levels - 1).max(0);
        if unit.is_active() && (unit.is_helpless() || !self.roll(id, RollCause::AvoidWound, needed)) {
            self.wound(id, 1);
        }
    }
}

impl PendingPilotingRolls {
    fn add_roll(&mut self, modifier: i16) {
        self.rolls = self.rolls.saturating_add(1);
        self.modifier += modifier;
    }
}
