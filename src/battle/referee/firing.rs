//! The weapons phase: every shot is declared before any is rolled, so a unit that dies still fires.

use super::Referee;
use super::striking::DeclaredBlow;
use crate::battle::aim::{self, TargetNumber};
use crate::battle::melee::Blow;
use crate::battle::tables::{Aspect, DAMAGE_GROUP};
use crate::battle::{Aim, Change, Event, FireOrder, FiringLine, Gait, Player, Shot, Side, UnitId};
use crate::dice::HIGHEST_ROLL;
use crate::unit::{Attack, BinId, Class, Condition, Delivery, Effect, Role, cluster_hits};

/// What an anti-missile system takes from the cluster roll.
const INTERCEPTION: i16 = -4;
/// The cluster roll that missiles which lock on are taken to have made.
const LOCKED_ROLL: i16 = 11;

pub(super) struct Declared {
    pub unit: UnitId,
    pub shot: Shot,
    pub attack: Attack,
    pub aim: Aim,
    pub aspect: Aspect,
    pub distance: i16,
    /// The guns that fire as one.
    pub copies: u8,
    needed: TargetNumber,
    /// The anti-missile system that is set against it, as a part of the target.
    interceptor: Option<usize>,
}

impl Referee {
    pub(super) fn weapons_phase(&mut self, first: Side, players: &mut [&mut dyn Player; 2]) {
        let (mut shots, mut assaults) = (Vec::new(), Vec::new());
        let mut actors = self.actors(first);
        // A TAG is rolled as soon as it is declared, so that the others can fire on its mark.
        let has_tag = |id: UnitId| {
            self.battle[id]
                .usable_guns()
                .any(|(_, gun)| gun.attacks[0].effect == Effect::Tag)
        };
        actors.sort_by_cached_key(|&id| !has_tag(id));
        for &id in &actors {
            let side = self.battle[id].side;
            let order = players[side.index()].choose_fire(self.view(side), id);
            let before = shots.len();
            match order.assault.filter(|assault| Blow::ASSAULTS.contains(&assault.blow)) {
                Some(assault) => self.declare_blow(id, assault, &mut assaults),
                None => self.declare(id, &order, &mut shots),
            }
            let marks: Vec<_> = shots
                .extract_if(before.., |shot| shot.attack.effect == Effect::Tag)
                .collect();
            marks.into_iter().for_each(|mark| self.resolve(mark));
        }
        actors.into_iter().for_each(|id| self.tear_at_mek(id));
        self.assign_interceptors(&mut shots);
        shots.into_iter().for_each(|shot| self.resolve(shot));
        assaults
            .into_iter()
            .for_each(|assault: DeclaredBlow| self.resolve_assault(assault));
        self.settle_shocks();
    }

    fn declare(&self, id: UnitId, order: &FireOrder, declared: &mut Vec<Declared>) {
        let (battle, unit, posture) = (&self.battle, &self.battle[id], order.posture);
        if order.shots.is_empty() {
            return;
        }
        let mut lines: Vec<FiringLine> = Vec::new();
        for target in order
            .shots
            .iter()
            .filter_map(|shot| self.view(unit.side).unit(shot.target))
        {
            if target.id != id && lines.iter().all(|line| line.target.id != target.id) {
                lines.extend(FiringLine::new(battle.field(), battle.active(), unit, target));
            }
        }
        let penalty = |line: &FiringLine| aim::second_target_term(posture, line.bearing);
        // The first target in the front arc, or else the first of all.
        let primary = lines
            .iter()
            .min_by_key(|line| penalty(line).1)
            .map(|line| line.target.id);
        // Guns that share a bin must not count on the same shot.
        let (mut stock, mut fired) = (unit.condition.clone(), 0);
        for &shot in &order.shots {
            let Some(line) = lines.iter().find(|line| line.target.id == shot.target) else {
                continue;
            };
            let is_primary = primary == Some(shot.target);
            let Some((gun, attack, aim)) = line
                .shot(posture, shot, &unit.design)
                .filter(|_| is_primary || !line.is_ground_attack())
            else {
                continue;
            };
            let needed = line.target_number(attack, &aim);
            let needed = if is_primary {
                needed
            } else {
                needed.with([penalty(line)])
            };
            if needed.total() <= HIGHEST_ROLL && attack.is_loaded(&stock) && fired & shot.gun.bit() == 0 {
                fired |= shot.gun.bit();
                for _ in 0..attack.rounds {
                    if let Some(bin) = next_bin(attack, &stock) {
                        stock.set_shots(bin, stock.shots(bin) - 1);
                    }
                }
                let (aspect, distance, copies) = (line.aspect, line.distance, unit.copies_of(gun));
                declared.push(Declared {
                    unit: id,
                    shot,
                    attack: *attack,
                    aim,
                    aspect,
                    distance,
                    copies,
                    needed,
                    interceptor: None,
                });
            }
        }
    }

    /// Each anti-missile system takes the most dangerous flight that comes from its side and has none against it.
    fn assign_interceptors(&self, shots: &mut [Declared]) {
        for unit in self
            .battle
            .active()
            .filter(|unit| unit.fitness.intercepts && !unit.shut_down)
        {
            let parts = unit.design.parts().iter().enumerate();
            let systems = parts.filter(|(_, part)| matches!(part.item.role, Role::AntiMissile { .. }));
            for (index, part) in systems.filter(|(_, part)| !part.slots.overlaps(unit.fitness.disabled)) {
                let is_threat = |it: &&mut Declared| {
                    let from_behind = it.aspect == Aspect::Rear;
                    let covered = part.location.is_turret() || unit.going.troops || from_behind == part.faces_rear();
                    it.shot.target == unit.id
                        && it.attack.class == Class::Missile
                        && it.interceptor.is_none()
                        && covered
                };
                let danger = |it: &Declared| {
                    it.attack.mean_damage(it.copies, it.aim.bracket) * crate::dice::chance(it.needed.total())
                };
                if let Some(worst) = shots
                    .iter_mut()
                    .filter(is_threat)
                    .max_by(|a, b| danger(a).total_cmp(&danger(b)))
                {
                    worst.interceptor = Some(index);
                }
            }
        }
    }

    /// Returns whether the system had the ammunition to fire.
    fn intercept(&mut self, id: UnitId, part: usize) -> bool {
        let unit = &self.battle[id];
        let Role::AntiMissile { heat, ammo } = &unit.design.parts()[part].item.role else {
            return false;
        };
        let feeds = unit
            .design
            .bins()
            .filter(|(_, bin)| Some(&bin.ammo.feeds) == ammo.as_ref());
        let bin = feeds.map(|(bin, _)| bin).find(|&bin| unit.condition.shots(bin) > 0);
        if ammo.is_some() && bin.is_none() {
            return false;
        }
        let heat = *heat;
        self.emit(Event::Intercepted { unit: id });
        self.emit(Event::Heated {
            unit: id,
            heat,
            from_outside: false,
        });
        bin.into_iter()
            .for_each(|bin| self.emit(Event::AmmoSpent { unit: id, bin }));
        true
    }

    fn resolve(&mut self, mut declared: Declared) {
        let Declared { unit, shot, attack, .. } = declared;
        let roll = self.dice.against(declared.needed.total());
        let jams = roll.rolled <= attack.jams_on;
        let hits = if roll.passed() && !jams {
            self.count_hits(&declared)
        } else {
            0
        };
        self.emit(Event::Fired {
            unit,
            shot,
            needed: std::mem::take(&mut declared.needed),
            rolled: roll.rolled,
            hits,
        });
        for _ in 0..if attack.streak && hits == 0 { 0 } else { attack.rounds } {
            if let Some(bin) = next_bin(&attack, &self.battle[unit].condition) {
                self.emit(Event::AmmoSpent { unit, bin });
            }
        }
        if attack.recoils && self.battle[unit].pose.gait != Gait::Still {
            self.stagger(unit, 2 - (self.battle[unit].tons() as i16 / 20 - 1).clamp(0, 3));
        }
        if jams {
            self.change(
                unit,
                Change::Jammed {
                    gun: shot.gun,
                    for_good: !attack.clears,
                },
            );
        } else if attack.effect == Effect::Interference {
            self.change(unit, Change::Interfered);
        }
        match attack.effect {
            Effect::Shell | Effect::Barrage => self.burst(&declared, (roll.needed - roll.rolled).max(0)),
            _ if hits > 0 => self.land(&declared, hits, roll.rolled == HIGHEST_ROLL),
            _ => {}
        }
    }

    fn count_hits(
        &mut self,
        &Declared {
            shot,
            attack,
            aim,
            copies,
            interceptor,
            ..
        }: &Declared,
    ) -> u8 {
        let intercepted = interceptor.is_some_and(|part| self.intercept(shot.target, part));
        let size = attack.cluster.saturating_mul(copies);
        if size == 1 {
            return (!(intercepted && self.dice.d6() <= 3)).into();
        }
        let roll = if aim.locks {
            LOCKED_ROLL
        } else {
            self.dice.two_d6() + attack.cluster_modifier(aim.bracket) + aim.guidance
        };
        cluster_hits(size, roll + if intercepted { INTERCEPTION } else { 0 })
    }
}

impl Declared {
    /// The damage of so many hits in all, and the most of it that lands at a time.
    pub fn volley(&self, hits: u8) -> (u16, u16) {
        let attack = &self.attack;
        let is_unarmed = attack.effect == Effect::Thunderbolt && self.distance <= attack.ranges.minimum;
        let each = attack.damage[self.aim.bracket] >> u8::from(is_unarmed);
        match attack.small_arm {
            Some(arm) => ((arm.damage * f32::from(hits)).round() as u16, 2),
            None if attack.delivery == Delivery::Grouped => (each * u16::from(hits), DAMAGE_GROUP),
            None => (each * u16::from(hits), each),
        }
    }
}

/// The emptiest bin goes first, since an empty bin cannot explode.
fn next_bin(attack: &Attack, condition: &Condition) -> Option<BinId> {
    attack.loaded_bins(condition).min_by_key(|&bin| condition.shots(bin))
}
