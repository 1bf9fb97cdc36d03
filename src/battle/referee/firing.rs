//! The weapons phase. Every shot is declared before any is rolled, so a unit that is destroyed in it still fires.

use std::mem;

use super::{Battle, Surprise};
use crate::battle::aim::Modifier;
use crate::battle::check::{DeclaredShot, Salvo};
use crate::battle::tables::AttackSide;
use crate::battle::{
    AimedShot, Combatant, EffectChange, Event, FireOrder, Gait, Phase, Posture, UnitId, ammunition, capacitor,
    munitions,
};
use crate::dice::{HIGHEST_ROLL, chance};
use crate::unit::{Attack, DamageClass, Gun, ItemRole, Munition, Part, UnitKind, WeaponEffect, cluster_hits};

/// What an anti-missile system adds to the cluster roll.
const INTERCEPTION_MODIFIER: i16 = -4;
/// It stops a single missile on this or less on one die.
const STOPS_ONE_MISSILE_ON: i16 = 3;
/// The cluster roll that missiles which lock on are taken to have made.
const LOCKED_ON_ROLL: i16 = 11;

/// When a unit declares its fire. Each can then use the TAG marks and the spotters of those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FireTurn {
    Tag,
    Direct,
    Indirect,
}

impl FireTurn {
    fn of(unit: &Combatant) -> Self {
        let is_tag = |gun: &Gun| gun.attacks[0].effect == WeaponEffect::Tag;
        if unit.usable_guns().any(|(_, gun)| is_tag(gun)) {
            Self::Tag
        } else if unit.has_indirect_fire() {
            Self::Indirect
        } else {
            Self::Direct
        }
    }
}

impl Battle {
    pub(super) fn begin_weapons_phase(&mut self) {
        self.begin_phase(Phase::Weapons);
        self.queue_shooters();
    }

    pub(super) fn queue_shooters(&mut self) {
        let mut attackers: Vec<_> = self.able_units().collect();
        attackers.sort_by_cached_key(|unit| FireTurn::of(unit));
        let swarming = attackers
            .iter()
            .filter(|unit| unit.status.swarming.is_some())
            .map(|unit| unit.id)
            .collect();
        self.progress.attackers = attackers.iter().map(|unit| unit.id).collect();
        self.progress.swarming_troops = swarming;
    }

    /// `shots` are those of the order, as its side believes them to be.
    pub(super) fn declare_shots(
        &mut self,
        id: UnitId,
        order: &FireOrder,
        mut shots: Vec<DeclaredShot>,
    ) -> Option<Surprise> {
        self.progress.attackers.pop_front();
        self.declare_all_but_shots(id, order);
        if self.state.field.rules().double_blind && !shots.is_empty() {
            // The ECM of an unseen enemy bears on them too.
            let mut salvo = Salvo::new(self.state.field(), self.state.active(), &self.state[id], order);
            shots = order
                .shots
                .iter()
                .filter_map(|&shot| salvo.declare(shot).ok())
                .collect();
        }
        let surprise = (shots.len() < order.shots.len()).then_some(Surprise::ShotJammed);
        for shot in shots {
            if shot.is_charged {
                self.spend_charge(id, shot.order.gun);
            }
            // A TAG is rolled as soon as it is declared.
            if self.attack_of(&shot).effect == WeaponEffect::Tag {
                self.resolve_shot(shot);
            } else {
                self.progress.shots.push(shot);
            }
        }
        surprise
    }

    fn declare_all_but_shots(&mut self, unit: UnitId, order: &FireOrder) {
        let attacker = &self.state[unit];
        if order.posture.is_twist() && attacker.move_class.is_mek() && self.may_choose_a_blow(attacker) {
            let to_the_left = order.posture == Posture::TwistedLeft;
            self.emit(Event::Twisted { unit, to_the_left });
        }
        if let Some(target) = order.spots {
            self.emit(Event::Spots {
                unit,
                target,
                is_firing: !order.shots.is_empty(),
            });
        }
        if let Some(AimedShot { target, location }) = order.aims {
            self.emit(Event::TookAim { unit, target, location });
        }
        if !order.dumps.is_empty() {
            self.progress.dumps.push((unit, order.dumps));
        }
    }

    pub(super) fn resolve_weapons_phase(&mut self) {
        for troops in mem::take(&mut self.progress.swarming_troops) {
            self.deal_swarm_damage(troops);
        }
        let mut shots = mem::take(&mut self.progress.shots);
        self.assign_anti_missile_systems(&mut shots);
        for shot in shots {
            self.resolve_shot(shot);
        }
        for assault in mem::take(&mut self.progress.blows) {
            self.resolve_assault(assault);
        }
        self.roll_pending();
    }

    fn attack_of(&self, declared: &DeclaredShot) -> &Attack {
        let weapon = declared.order.weapon(&self.state[declared.unit].design);
        weapon.expect("only a weapon that the unit has can be declared").1
    }

    /// Each anti-missile system takes the most dangerous flight that comes from its side and has none against it.
    fn assign_anti_missile_systems(&self, shots: &mut [DeclaredShot]) {
        let danger = |declared: &DeclaredShot| {
            self.attack_of(declared)
                .mean_damage(declared.copies, declared.aim.bracket)
                * chance(declared.needed.total())
        };
        for unit in self
            .state
            .active()
            .filter(|unit| unit.capabilities.has_anti_missile && !unit.shut_down)
        {
            for (index, part) in unit.design.parts().iter().enumerate() {
                if !matches!(part.item.role, ItemRole::AntiMissile { .. }) || !unit.is_working(part) {
                    continue;
                }
                let threats = shots.iter_mut().filter(|declared| {
                    declared.order.target == unit.id
                        && self.attack_of(declared).class == DamageClass::Missile
                        && declared.interceptor.is_none()
                        && covers(unit, part, declared.attack_side)
                });
                if let Some(worst) = threats.max_by(|a, b| danger(a).total_cmp(&danger(b))) {
                    worst.interceptor = Some(index);
                }
            }
        }
    }

    /// Fires the anti-missile system that is this part of the unit. Returns whether it had the ammunition.
    fn intercept(&mut self, id: UnitId, part: usize) -> bool {
        let unit = &self.state[id];
        let ItemRole::AntiMissile { heat, ref ammo } = unit.design.parts()[part].item.role else {
            return false;
        };
        let mut bins = unit.design.bins();
        let loaded = bins.find(|&(id, bin)| Some(&bin.ammo.feeds) == ammo.as_ref() && unit.condition.shots(id) > 0);
        let loaded = loaded.map(|(id, _)| id);
        drop(bins);
        if ammo.is_some() && loaded.is_none() {
            return false;
        }
        self.emit(Event::Intercepted { unit: id });
        self.emit(Event::Heated {
            unit: id,
            heat,
            from_outside: false,
        });
        if let Some(bin) = loaded {
            self.emit(Event::AmmoSpent { unit: id, bin });
        }
        true
    }

    fn resolve_shot(&mut self, mut declared: DeclaredShot) {
        let DeclaredShot { unit, order: shot, .. } = declared;
        let mut attack = *self.attack_of(&declared);
        if declared.is_charged {
            attack = capacitor::with_charge(attack);
        }
        if attack.munition == Munition::SemiGuided {
            self.follow_late_tag(&mut declared);
        }
        let roll = self.dice.roll_against(declared.needed.total());
        let jams = roll.rolled <= attack.jams_on;
        let hits = if roll.passed() && !jams {
            self.count_hits(&declared, &attack)
        } else {
            0
        };
        let needed = mem::take(&mut declared.needed);
        self.emit(Event::Fired {
            unit,
            shot,
            needed,
            rolled: roll.rolled,
            hits,
        });

        // A Streak launcher that gets no lock does not fire.
        if hits > 0 || !attack.streak {
            self.spend_ammunition(unit, &attack);
        }
        if attack.recoils && self.state[unit].pose.gait != Gait::Still {
            self.queue_piloting_roll(unit, recoil_modifier(self.state[unit].tons()));
        }
        if jams {
            self.change_status(
                unit,
                EffectChange::Jammed {
                    gun: shot.gun,
                    for_good: !attack.can_unjam,
                },
            );
        } else if attack.effect == WeaponEffect::Tsemp {
            self.change_status(unit, EffectChange::Interfered);
        }

        if matches!(attack.effect, WeaponEffect::Shell | WeaponEffect::Barrage) {
            let missed_by = (roll.needed - roll.rolled).max(0);
            self.resolve_artillery(&declared, &attack, missed_by);
        } else if hits > 0 {
            self.resolve_hit(&declared, &attack, hits, roll.rolled == HIGHEST_ROLL);
        }
        if declared.is_charged && roll.rolled == capacitor::BURNS_OUT_ON {
            self.burn_out(unit, shot.gun);
        }
    }

    /// Every TAG comes before any other fire, so semi-guided missiles also follow one that was declared with or after
    /// them, such as their own unit's.
    fn follow_late_tag(&self, declared: &mut DeclaredShot) {
        let needed = &mut declared.needed;
        let is_guided_already = needed.value_of(Modifier::Munition(Munition::SemiGuided)) != 0;
        if !is_guided_already && self.state[declared.order.target].status.tagged_by.is_some() {
            let modifier = munitions::semi_guided_modifier(needed.value_of(Modifier::TargetMove));
            needed.set_munition(Munition::SemiGuided, modifier);
        }
    }

    fn spend_ammunition(&mut self, unit: UnitId, attack: &Attack) {
        for _ in 0..attack.shots_spent {
            if let Some(bin) = ammunition::next_bin(attack, &self.state[unit].condition) {
                self.emit(Event::AmmoSpent { unit, bin });
            }
        }
    }

    /// The missiles or shells of a hit that land, by the cluster table.
    fn count_hits(&mut self, declared: &DeclaredShot, attack: &Attack) -> u8 {
        let is_intercepted = match declared.interceptor {
            Some(part) => self.intercept(declared.order.target, part),
            None => false,
        };
        let size = attack.cluster.saturating_mul(declared.copies);
        if attack.munition.blankets_soldiers() && self.state[declared.order.target].design.kind() == UnitKind::Infantry
        {
            return size;
        }
        if size == 1 {
            let is_stopped = is_intercepted && self.dice.d6() <= STOPS_ONE_MISSILE_ON;
            return if is_stopped { 0 } else { 1 };
        }
        let mut roll = if declared.aim.locks {
            LOCKED_ON_ROLL
        } else {
            self.dice.two_d6() + attack.cluster_modifier(declared.aim.bracket) + declared.aim.guidance
        };
        if is_intercepted {
            roll += INTERCEPTION_MODIFIER;
        }
        cluster_hits(size, roll)
    }
}

/// Whether an anti-missile system can engage missiles that come from this side.
fn covers(unit: &Combatant, system: &Part, attack_side: AttackSide) -> bool {
    system.location.is_turret()
        || unit.move_class.is_infantry
        || (attack_side == AttackSide::Rear) == system.faces_rear()
}

/// The piloting modifier for moving and firing a heavy Gauss rifle, by weight class.
fn recoil_modifier(tons: u16) -> i16 {
    match tons {
        ..40 => 2,
        40..60 => 1,
        60..80 => 0,
        80.. => -1,
    }
}
