//! Picks a unit's fire: for each target and posture the best guns for each amount of heat, then the best of those.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::dossier::{Dossier, Dossiers, points_of};
use super::{Doctrine, brawl};
use crate::battle::tables::Aspect;
use crate::battle::{
    Aim, Combatant, Exposure, FireOrder, FiringLine, MEAN_OF_A_DIE, Posture, Shot, StrikeOrder, UnitId, View, aim,
    ammunition, heat,
};
use crate::dice::chance;
use crate::unit::{Attack, Class, Effect, Gun, GunId, LocationSet};

/// No plan makes more heat than this.
const MOST_HEAT: usize = 90;
/// What hits that do no damage are taken to be worth, in points of it.
const TAG_WORTH: f32 = 0.5;
const POD_WORTH: f32 = 4.0;
const INTERFERENCE_WORTH: f32 = 10.0;
/// A jam loses about this many more rounds of the gun's fire.
const ROUNDS_JAMMED: f32 = 2.0;
/// Artillery is not fired at a target with a friend as near to it as this.
const DANGER_CLOSE: i16 = 2;

/// Some guns fired at one target, for a doctrine to put a value on.
pub struct Volley<'a> {
    pub target: &'a Combatant,
    pub dossier: &'a Dossier,
    pub aspect: Aspect,
    /// The damage that friends have already aimed at it in this phase.
    pub already: f32,
    /// The expected cost to the target of a piloting roll for heavy damage.
    pub stagger: f32,
}

#[derive(Clone, Copy)]
struct Opening {
    shot: Shot,
    /// Expected, and after what partial cover takes.
    damage: f32,
    heat: u8,
}

type Openings = ArrayVec<Opening, { GunId::MOST }>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Gunnery {
    round: u8,
    /// By target.
    assigned: Vec<(UnitId, f32)>,
}

struct Plan {
    order: FireOrder,
    value: f32,
    damage: f32,
    heat: i16,
}

impl Plan {
    fn target(&self) -> UnitId {
        self.order.shots[0].target
    }
}

impl Gunnery {
    pub fn plan(&mut self, view: View, unit: &Combatant, dossiers: &Dossiers, doctrine: &impl Doctrine) -> FireOrder {
        if std::mem::replace(&mut self.round, view.round()) != view.round() {
            self.assigned.clear();
        }
        let (field, own) = (view.field(), &dossiers[unit.id]);
        let planner = Planner {
            view,
            unit,
            dossiers,
            doctrine,
            assigned: &self.assigned,
        };
        let resting_heat = i16::from(unit.heat) + heat::balance(field, unit, unit.pose);
        let in_range = |enemy: &&Combatant| {
            unit.is_fighter() || enemy.is_fighter() || enemy.hex().distance(unit.hex()) <= own.firepower.range()
        };
        let lines: Vec<_> = view
            .targets()
            .filter(in_range)
            .filter_map(|it| FiringLine::new(field, view.units(), unit, it))
            .collect();
        let postures = Posture::open_to(unit, unit.pose.prone);
        let best = lines
            .iter()
            .filter_map(|line| planner.at(line, postures, resting_heat, None))
            .reduce(better);
        let least_worth = best.as_ref().map_or(0.0, |best| best.damage);
        if let Some(assault) = planner.assault(least_worth) {
            return FireOrder {
                assault: Some(assault),
                ..FireOrder::default()
            };
        }
        // A jam takes a round without firing to clear.
        let is_worth_it = |best: &Plan| !unit.status.has_jam_to_clear() || best.damage > 0.3 * own.power;
        let Some(mut best) = best.filter(is_worth_it) else {
            return FireOrder::default();
        };
        // The referee would take a target in the front arc for the primary one, at the main volley's expense.
        let penalty = |line: &FiringLine| aim::second_target_modifier(best.order.posture, line.bearing);
        let least = lines
            .iter()
            .find(|line| line.target.id == best.target())
            .map_or(0, penalty);
        let others = lines
            .iter()
            .filter(|line| line.target.id != best.target() && penalty(line) >= least && !line.is_ground_attack());
        let second = others
            .filter(|_| doctrine.splits_fire() && best.order.shots.len() < unit.usable_guns().count())
            .filter_map(|other| planner.at(other, &[best.order.posture], best.heat, Some(&best.order)))
            .reduce(better);
        self.assigned.push((best.target(), best.damage));
        if let Some(second) = second {
            self.assigned.push((second.target(), second.damage));
            best.order.shots.extend(second.order.shots);
        }
        hold_guns_without_rounds(unit, &mut best.order);
        best.order
    }
}

/// Each gun is planned for by itself, so several may have counted on the last round of a bin. The first has it.
fn hold_guns_without_rounds(unit: &Combatant, order: &mut FireOrder) {
    let mut stock = unit.condition.clone();
    order.shots.retain(|shot| {
        shot.weapon(&unit.design)
            .is_some_and(|(_, attack)| ammunition::set_aside(attack, &mut stock))
    });
}

fn better(best: Plan, next: Plan) -> Plan {
    if next.value > best.value { next } else { best }
}

struct Planner<'a, D> {
    view: View<'a>,
    unit: &'a Combatant,
    dossiers: &'a Dossiers,
    doctrine: &'a D,
    assigned: &'a [(UnitId, f32)],
}

impl<D: Doctrine> Planner<'_, D> {
    /// A leg or swarm attack, if one is worth more than this much damage.
    fn assault(&self, firing: f32) -> Option<StrikeOrder> {
        let unit = Some(self.unit).filter(|unit| unit.going.troops)?;
        self.view
            .enemies()
            .filter(|enemy| enemy.hex() == unit.hex())
            .find_map(|enemy| {
                let (blow, exchange) =
                    brawl::best_blow(self.view.field(), self.dossiers, (unit, unit.pose), (enemy, enemy.pose))?;
                (exchange.net() > firing * self.dossiers[enemy.id].worth(Aspect::Front))
                    .then_some(StrikeOrder { target: enemy.id, blow })
            })
    }

    /// The best plan for one target, if any beats holding fire. With `after`, it uses the guns which that order left.
    fn at(&self, line: &FiringLine, postures: &[Posture], heat_before: i16, after: Option<&FireOrder>) -> Option<Plan> {
        let (unit, target) = (self.unit, line.target);
        let openings = Some(self.openings(line, after)).filter(|openings| !openings.is_empty())?;
        let value_of = self.doctrine.fire_value(&Volley {
            target,
            dossier: &self.dossiers[target.id],
            aspect: line.aspect,
            already: self
                .assigned
                .iter()
                .filter(|(id, _)| *id == target.id)
                .map(|(_, damage)| damage)
                .sum(),
            stagger: brawl::roll_worth(self.view.field(), self.dossiers, (target, target.pose), 1),
        });
        let holding_fire = self.doctrine.heat_cost(unit, self.dossiers, heat_before);
        let mut tried = ArrayVec::<u64, 6>::new();
        let plans = postures.iter().filter_map(|&posture| {
            let bears = |it: &Opening| {
                line.bearing
                    .zip(unit.design.gun(it.shot.gun))
                    .is_none_or(|(way, gun)| posture.bears(unit, gun, way))
            };
            let battery = openings
                .iter()
                .enumerate()
                .filter(|(_, it)| bears(it))
                .fold(0, |bits, (bit, _)| bits | 1 << bit);
            // Some of the guns of a posture already tried can do no better than all of them.
            if battery == 0 || tried.iter().any(|earlier| battery & !earlier == 0) {
                return None;
            }
            tried.push(battery);
            let valued = best_for_each_heat(&openings, battery).map(|(heat, damage, chosen)| {
                let heat_cost = self.doctrine.heat_cost(unit, self.dossiers, heat_before + heat) - holding_fire;
                (value_of(damage) - heat_cost, heat, damage, chosen)
            });
            let (value, heat, damage, chosen) =
                valued.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|plan| plan.0 > 0.0)?;
            let shots = openings
                .iter()
                .enumerate()
                .filter(|(bit, _)| chosen >> bit & 1 == 1)
                .map(|(_, it)| it.shot)
                .collect();
            Some(Plan {
                order: FireOrder {
                    posture,
                    shots,
                    assault: None,
                },
                value,
                damage,
                heat: heat_before + heat,
            })
        });
        plans.reduce(better)
    }

    /// Each gun's best attack on the target, were it to bear.
    fn openings(&self, line: &FiringLine, after: Option<&FireOrder>) -> Openings {
        let unit = self.unit;
        let second_target = after.map_or(0, |order| aim::second_target_modifier(order.posture, line.bearing));
        let is_free = |gun| after.is_none_or(|order| order.shots.iter().all(|shot| shot.gun != gun));
        let openings = unit
            .usable_guns()
            .filter(|&(id, _)| is_free(id))
            .filter_map(|(id, gun)| {
                let attacks = (0..).zip(&gun.attacks).filter_map(|(index, attack)| {
                    let aim = line.aim(gun, attack)?;
                    let hits = chance(aim.needed + second_target);
                    let rounds = attack
                        .shots_left(&unit.condition)
                        .map(|shots| shots / u16::from(attack.rounds));
                    // Troops and one-shot launchers have too few rounds to keep any back from a fair chance.
                    let is_fair = (unit.going.troops || attack.rounds == 1 && rounds == Some(1)) && hits > 0.4;
                    let spends = attack.streak
                        || is_fair
                        || rounds.is_none_or(|rounds| self.doctrine.spends_round(hits, rounds));
                    let worth = self.hit_worth(line, gun, attack, &aim);
                    let damage = hits * worth - attack.chance_of_jam() * ROUNDS_JAMMED * hits * worth;
                    let heat = if attack.streak {
                        (hits * f32::from(attack.heat)).ceil() as u8
                    } else {
                        attack.heat
                    };
                    let shot = Shot {
                        gun: id,
                        attack: index,
                        target: line.target.id,
                    };
                    (damage > 0.0 && spends).then_some(Opening {
                        shot,
                        damage,
                        heat: heat * u8::from(unit.design.tracks_heat()),
                    })
                });
                attacks.max_by(|a, b| a.damage.total_cmp(&b.damage))
            });
        openings.collect()
    }

    fn hit_worth(&self, line: &FiringLine, gun: &Gun, attack: &Attack, aim: &Aim) -> f32 {
        let target = line.target;
        let endangers = |friend: &Combatant| friend.hex().distance(target.hex()) <= DANGER_CLOSE;
        let burn = match attack.effect {
            _ if attack.class == Class::Artillery && self.view.friends().any(endangers) => return 0.0,
            Effect::Tag => {
                return if target.status.tagged_by.is_none() {
                    TAG_WORTH
                } else {
                    0.0
                };
            }
            Effect::Narc | Effect::HomingPod => {
                return if target.status.pods == LocationSet::default() && !target.going.troops {
                    POD_WORTH
                } else {
                    0.0
                };
            }
            Effect::Interference => return INTERFERENCE_WORTH,
            _ if !target.design.tracks_heat() => 0.0,
            Effect::Plasma { heat_dice, .. } => MEAN_OF_A_DIE * f32::from(heat_dice),
            _ => attack.burn.into(),
        };
        // Heat is worth giving only to a Mek that is about to feel it.
        let burn_worth = if target.heat >= 5 { 1.5 } else { 0.5 };
        // Partial cover takes the hits on the legs.
        let share = if aim.exposure == Exposure::Whole {
            1.0
        } else {
            28.0 / 36.0
        };
        share
            * points_of(
                self.view.board(),
                target,
                attack,
                (self.unit.copies_of(gun), aim.bracket),
            )
            + burn_worth * burn
    }
}

/// A knapsack over the openings whose bits are in `battery`. For each total of heat that buys more damage than any
/// lower one, it gives that damage and a bit for each opening used.
fn best_for_each_heat(openings: &Openings, battery: u64) -> impl Iterator<Item = (i16, f32, u64)> {
    let mut best = ArrayVec::<(f32, u64), { MOST_HEAT + 1 }>::new();
    best.push((0.0, 0));
    for (bit, opening) in openings.iter().enumerate().filter(|(bit, _)| battery >> bit & 1 == 1) {
        let heat = usize::from(opening.heat);
        best.extend(std::iter::repeat_n(
            (f32::NEG_INFINITY, 0),
            heat.min(best.remaining_capacity()),
        ));
        for total in (heat..best.len()).rev() {
            let (damage, chosen) = best[total - heat];
            if damage + opening.damage > best[total].0 {
                best[total] = (damage + opening.damage, chosen | 1 << bit);
            }
        }
    }
    let mut most = 0.0;
    (0..).zip(best).filter_map(move |(heat, (damage, chosen))| {
        let gains = damage > most;
        most = damage.max(most);
        gains.then_some((heat, damage, chosen))
    })
}
