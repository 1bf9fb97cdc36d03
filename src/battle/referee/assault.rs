//! Leg and swarm attacks by troops, and the pods that answer them.

use super::Battle;
use super::damage::GroupedDamage;
use crate::battle::check::DeclaredBlow;
use crate::battle::melee::{self, PhysicalAttack};
use crate::battle::tables::{AttackSide, Hit, HitTable, swarm_hit};
use crate::battle::{EffectChange, Event, UnitId};
use crate::unit::{Device, Location, Slot, UnitKind};

const B_POD_DAMAGE_TO_BATTLE_ARMOR: u16 = 20;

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
        let mek = &self.state[target];
        if blow == PhysicalAttack::Swarm && mek.is_active() && mek.status.swarmed_by.is_none() {
            self.change_status(unit, EffectChange::Swarming(Some(target)));
        } else if let Some(hit) = HitTable::Kick.roll(AttackSide::Front, &mek.design, &mut self.dice) {
            self.damage(
                target,
                Hit {
                    through_armor_critical: true,
                    ..hit
                },
                strike.damage,
                Some(unit),
            );
        }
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

    /// Troops that cling to a Mek cannot miss it.
    pub(super) fn deal_swarm_damage(&mut self, id: UnitId) {
        let unit = &self.state[id];
        let Some(mek) = unit.status.swarming else { return };
        let damage = melee::swarm_damage(unit);
        let hit = Hit {
            through_armor_critical: unit.design.kind() == UnitKind::BattleArmor,
            ..swarm_hit(self.dice.two_d6())
        };
        self.emit(Event::SwarmDamage { unit: id, target: mek });
        self.damage(mek, hit, damage, Some(id));
    }
}
