//! Leg and swarm attacks by troops, and the pods that answer them.

use super::Battle;
use super::damage::GroupedDamage;
use crate::battle::check::DeclaredBlow;
use crate::battle::melee::{self, PhysicalAttack, SHAKE_OFF_MODIFIER};
use crate::battle::tables::{AttackSide, Hit, HitTable, mirrored, swarm_hit};
use crate::battle::vehicle_tables::vehicle_hit;
use crate::battle::{EffectChange, Event, RollCause, UnitId};
use crate::unit::{Device, Location, Slot, UnitKind};

const B_POD_DAMAGE_TO_BATTLE_ARMOR: u16 = 20;
const DICE_FOR_BEING_SHAKEN_OFF: u8 = 3;

impl Battle {
    pub(super) fn resolve_assault(&mut self, declared: DeclaredBlow) {
        let DeclaredBlow {
            unit,
            target,
            blow,
            strike,
            ..
        } = declared;
        self.fire_pod(target, unit);
        if self.state[unit].capabilities.troopers == 0 || !self.roll_to_strike(unit, target, blow, strike.needed) {
            return;
        }
        let machine = &self.state[target];
        if blow == PhysicalAttack::LegAttack {
            self.strike_a_leg(unit, target, strike.damage);
        } else if machine.is_active() && machine.status.swarmed_by.is_none() {
            self.change_status(unit, EffectChange::Swarming(Some(target)));
        }
    }

    /// If the leg that is rolled is gone, the troops go for the other.
    fn strike_a_leg(&mut self, troops: UnitId, target: UnitId, damage: u16) {
        let mek = &self.state[target];
        let Some(mut hit) = HitTable::Kick.roll(AttackSide::Front, &mek.design, &mut self.dice) else {
            return;
        };
        if mek.condition.is_lost(hit.location) {
            hit.location = mirrored(hit.location);
        }
        hit.through_armor_critical = true;
        self.damage(target, hit, damage, Some(troops));
    }

    fn fire_pod(&mut self, id: UnitId, attacker: UnitId) {
        let is_platoon = self.state[attacker].design.kind() == UnitKind::Infantry;
        let Some((pod, slot)) = self.pod_against(id, is_platoon) else {
            return;
        };
        self.emit(Event::PodFired { unit: id, slot });
        let damage = match pod {
            Device::APod => GroupedDamage::in_one((self.sum_of_dice(1) - 1).max(1)),
            _ if is_platoon => GroupedDamage::in_one(self.sum_of_dice(1)),
            _ => GroupedDamage::in_fives(B_POD_DAMAGE_TO_BATTLE_ARMOR),
        };
        for group in damage.groups() {
            self.damage(attacker, Hit::on(Location::Body), group, Some(id));
        }
    }

    /// The unit's first unused pod that can hurt these troops. An A-Pod does nothing to battle armour.
    fn pod_against(&self, id: UnitId, is_platoon: bool) -> Option<(Device, Slot)> {
        self.state[id].working_parts().find_map(|part| {
            let device = part.item.device?;
            let hurts_them = device == Device::BPod || device == Device::APod && is_platoon;
            hurts_them.then_some((device, part.slots.iter().next()?))
        })
    }

    /// Troops that cling to a machine cannot miss it. They strike a vehicle on a side at random.
    pub(super) fn deal_swarm_damage(&mut self, id: UnitId) {
        let unit = &self.state[id];
        let Some(target) = unit.status.swarming else { return };
        let machine = &self.state[target];
        let damage = melee::swarm_damage(unit);
        let mut hit = if machine.move_class.is_mek() {
            swarm_hit(self.dice.two_d6())
        } else {
            let attack_side = AttackSide::ALL[self.dice.below(AttackSide::ALL.len())];
            vehicle_hit(&machine.design, attack_side, self.dice.two_d6())
        };
        hit.through_armor_critical |= unit.design.kind() == UnitKind::BattleArmor;
        self.emit(Event::SwarmDamage { unit: id, target });
        self.damage(target, hit, damage, Some(id));
    }

    /// A swarmed Mek that drops prone may come down on the troops, which is a fall like any other. Returns whether it did.
    pub(super) fn try_to_fall_on_troops(&mut self, id: UnitId) -> bool {
        let does = self.state[id].status.swarmed_by.is_some() && self.piloting_roll(id, RollCause::ShakeOff, 0);
        if does {
            self.fall_in_place(id, self.piloting_target(id));
        }
        does
    }

    /// A vehicle that has moved at flank speed may throw off the troops that cling to it.
    pub(super) fn try_to_shake_off_troops(&mut self, id: UnitId) {
        let unit = &self.state[id];
        let Some(troops) = unit.status.swarmed_by else { return };
        if !unit.shakes_troops_at(unit.pose.gait) || !self.piloting_roll(id, RollCause::ShakeOff, SHAKE_OFF_MODIFIER) {
            return;
        }
        self.change_status(troops, EffectChange::Swarming(None));
        let damage = self.sum_of_dice(DICE_FOR_BEING_SHAKEN_OFF);
        self.damage(troops, Hit::on(Location::Body), damage, Some(id));
        self.land_troops(troops);
    }
}
