//! Leg and swarm attacks, and the pods that answer them.

use super::Referee;
use super::damage::groups;
use super::striking::DeclaredBlow;
use crate::battle::melee::{self, Blow};
use crate::battle::tables::{Aspect, DAMAGE_GROUP, Hit, HitTable, swarm_hit};
use crate::battle::{Change, Event, UnitId};
use crate::unit::{Device, Location, UnitKind};

impl Referee {
    pub(super) fn resolve_assault(
        &mut self,
        DeclaredBlow {
            unit, order, strike, ..
        }: DeclaredBlow,
    ) {
        let (target, blow) = (order.target, order.blow);
        self.fire_pod(target, unit);
        if self.battle[unit].fitness.troopers == 0 {
            return;
        }
        let roll = self.dice.against(strike.needed.total());
        self.emit(Event::Struck {
            unit,
            target,
            blow,
            needed: strike.needed,
            rolled: roll.rolled,
        });
        let mek = &self.battle[target];
        if roll.passed() && blow == Blow::Swarm && mek.is_active() && mek.status.swarmed_by.is_none() {
            self.change(unit, Change::Swarming(Some(target)));
        } else if roll.passed()
            && let Some(hit) = HitTable::Kick.roll(Aspect::Front, &mek.design, &mut self.dice)
        {
            self.damage(target, Hit { pierces: true, ..hit }, strike.damage, Some(unit));
        }
    }

    fn fire_pod(&mut self, id: UnitId, attacker: UnitId) {
        let (unit, is_platoon) = (
            &self.battle[id],
            self.battle[attacker].design.kind() == UnitKind::Infantry,
        );
        let whole = unit
            .design
            .parts()
            .iter()
            .filter(|part| !part.slots.overlaps(unit.fitness.disabled));
        let mut pods = whole.filter_map(|part| Some((part.item.device?, part.slots.iter().next()?)));
        let Some((pod, slot)) = pods.find(|&(pod, _)| pod == Device::BPod || pod == Device::APod && is_platoon) else {
            return;
        };
        self.emit(Event::PodFired { unit: id, slot });
        let volley = match pod {
            Device::APod => ((self.sum_of_dice(1) - 1).max(1), u16::MAX),
            _ if is_platoon => (self.sum_of_dice(1), u16::MAX),
            _ => (4 * DAMAGE_GROUP, DAMAGE_GROUP),
        };
        groups(volley).for_each(|damage| self.damage(attacker, Hit::on(Location::Body), damage, Some(id)));
    }

    /// Troops that cling to a Mek cannot miss it.
    pub(super) fn tear_at_mek(&mut self, id: UnitId) {
        let unit = &self.battle[id];
        let Some(mek) = unit.status.swarming else { return };
        let (damage, pierces) = (melee::swarm_damage(unit), unit.design.kind() == UnitKind::BattleArmor);
        let hit = Hit {
            pierces,
            ..swarm_hit(self.dice.two_d6())
        };
        self.emit(Event::Struck {
            unit: id,
            target: mek,
            blow: Blow::Swarm,
            needed: Default::default(),
            rolled: 0,
        });
        self.damage(mek, hit, damage, Some(id));
    }
}
