//! Chooses a unit's fire. For each target and posture it finds the best guns for each amount of heat, and then takes
//! the best of those plans.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::estimate::{UnitEstimate, UnitEstimates, hit_damage};
use super::{Doctrine, munitions, physical};
use crate::battle::tables::{AttackSide, HEAVY_DAMAGE_MODIFIER};
use crate::battle::{
    Aim, Combatant, Exposure, FireOrder, FiringLine, MEAN_OF_A_DIE, Posture, ShotOrder, SideView, StrikeOrder, UnitId,
    aim, ammunition, capacitor, heat,
};
use crate::dice::{HIGHEST_ROLL, chance};
use crate::unit::{Attack, DamageClass, Gun, GunId, LocationSet, Munition, WeaponEffect};

/// No plan makes more heat than this.
const MAX_HEAT: usize = 90;
/// What hits that do no damage are taken to be worth, in points of it.
const TAG_WORTH: f32 = 0.5;
const POD_WORTH: f32 = 4.0;
const TSEMP_WORTH: f32 = 10.0;
/// A coolant pod is used only once, so it is kept unless it spares heat that would cost more than this.
const COOLANT_POD_WORTH: f32 = 5.0;
/// A jam loses about this many more rounds of the gun's fire.
const ROUNDS_JAMMED: f32 = 2.0;
/// Artillery is not fired at a target with a friend as near to it as this.
const DANGER_CLOSE: i16 = 2;
/// Clearing a jam takes a round without firing, which is worth it unless the unit could deal this share of its power.
const FIRE_SHARE_WORTH_A_JAM: f32 = 0.3;
/// Infantry and one-shot launchers have too few rounds to keep any back from a shot that is likelier than this.
const FAIR_CHANCE: f32 = 0.4;
/// Heat is worth more against a target that already has this much, and so is about to feel it.
const HOT_TARGET: u8 = 5;
const HEAT_WORTH_IF_HOT: f32 = 1.5;
const HEAT_WORTH_IF_COOL: f32 = 0.5;
/// Partial cover takes the hits on the legs, which are 8 in 36 on the 'Mech Hit Location Table.
const SHARE_ABOVE_COVER: f32 = 28.0 / 36.0;
/// No unit has more ways to twist its torso or turret and flip its arms.
const MAX_POSTURES: usize = 6;

/// What a doctrine needs to know about a target in order to put a value on damage to it.
pub struct FireTarget<'a> {
    pub view: SideView<'a>,
    pub shooter: &'a Combatant,
    pub estimates: &'a UnitEstimates,
    pub unit: &'a Combatant,
    pub estimate: &'a UnitEstimate,
    pub attack_side: AttackSide,
    /// The damage that friends have already aimed at it in this phase.
    pub already_aimed: f32,
    /// The expected cost to the target of a piloting roll for heavy damage.
    pub piloting_roll_cost: f32,
}

#[derive(Clone, Copy)]
struct ShotOption {
    shot: ShotOrder,
    /// The expected damage, less what partial cover takes.
    damage: f32,
    heat: u8,
    /// The heat that its infernos can be expected to give the target.
    inferno_heat: f32,
}

type ShotOptions = ArrayVec<ShotOption, { GunId::MAX }>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct FireControl {
    round: u8,
    /// There is one for each plan made so far in this round.
    assigned: Vec<AssignedFire>,
}

/// What one plan is expected to do to its target.
#[derive(Clone, Serialize, Deserialize)]
struct AssignedFire {
    attacker: UnitId,
    target: UnitId,
    damage: f32,
    inferno_heat: f32,
}

struct FirePlan {
    order: FireOrder,
    value: f32,
    damage: f32,
    heat: i16,
    inferno_heat: f32,
    /// How many guns had a shot at the target, whether or not they take it.
    guns_that_bear: usize,
}

impl FirePlan {
    fn target(&self) -> UnitId {
        self.order.shots[0].target
    }

    fn assigned(&self, attacker: UnitId) -> AssignedFire {
        AssignedFire {
            attacker,
            target: self.target(),
            damage: self.damage,
            inferno_heat: self.inferno_heat,
        }
    }
}

impl FireControl {
    /// The targets that a unit has been given in this round, each with the damage to expect.
    #[cfg(any(test, feature = "dev"))]
    pub fn aimed_by(&self, attacker: UnitId, round: u8) -> impl Iterator<Item = (UnitId, f32)> {
        let own = self
            .assigned
            .iter()
            .filter(move |fire| fire.attacker == attacker && self.round == round);
        own.map(|fire| (fire.target, fire.damage))
    }
    pub fn plan(
        &mut self,
        view: SideView,
        unit: &Combatant,
        estimates: &UnitEstimates,
        doctrine: &impl Doctrine,
    ) -> FireOrder {
        if self.round != view.round() {
            self.round = view.round();
            self.assigned.clear();
        }
        let earlier_plans = self.assigned.len();
        let mut order = self.plan_attacks(view, unit, estimates, doctrine);
        let damage = self.assigned[earlier_plans..].iter().map(|fire| fire.damage).sum();
        doctrine.complete_fire(view, unit, estimates, damage, &mut order);
        if order.shots.is_empty() {
            self.assigned.truncate(earlier_plans);
        }
        order
    }

    fn plan_attacks(
        &mut self,
        view: SideView,
        unit: &Combatant,
        estimates: &UnitEstimates,
        doctrine: &impl Doctrine,
    ) -> FireOrder {
        let own = &estimates[unit.id];
        let planner = FirePlanner {
            view,
            unit,
            estimates,
            doctrine,
            assigned: &self.assigned,
        };
        let resting_heat = i16::from(unit.heat) + heat::net_change(view.field(), unit, unit.pose);
        let in_range = |enemy: &&Combatant| {
            unit.is_fighter() || enemy.is_fighter() || enemy.hex().distance(unit.hex()) <= own.firepower.range()
        };
        let lines: Vec<_> = view
            .targets()
            .filter(in_range)
            .filter_map(|target| FiringLine::new(view.field(), view.units(), unit, target))
            .collect();
        let postures = Posture::open_to(unit, unit.pose.prone);
        let best = lines
            .iter()
            .filter_map(|line| planner.against(line, postures, resting_heat, None))
            .reduce(better);

        let damage_by_firing = best.as_ref().map_or(0.0, |best| best.damage);
        if let Some(assault) = planner.anti_mek_attack(damage_by_firing) {
            return FireOrder {
                assault: Some(assault),
                ..FireOrder::default()
            };
        }
        let Some(mut best) = best else {
            return FireOrder::default();
        };
        if unit.status.has_jam_to_clear() && best.damage <= FIRE_SHARE_WORTH_A_JAM * own.power {
            return FireOrder::default();
        }
        let secondary = planner.against_secondary_target(&lines, &best);
        self.assigned.push(best.assigned(unit.id));
        if let Some(secondary) = secondary {
            self.assigned.push(secondary.assigned(unit.id));
            best.order.shots.extend(secondary.order.shots);
        }
        hold_guns_without_rounds(unit, &mut best.order);
        best.order
    }
}

/// Each gun is planned for by itself, so several may have counted on the last round of a bin. The first gun gets it.
fn hold_guns_without_rounds(unit: &Combatant, order: &mut FireOrder) {
    let mut stock = unit.condition.clone();
    order.shots.retain(|shot| {
        shot.weapon(&unit.design)
            .is_some_and(|(_, attack)| ammunition::set_aside(attack, &mut stock))
    });
}

fn better(best: FirePlan, next: FirePlan) -> FirePlan {
    if next.value > best.value { next } else { best }
}

struct FirePlanner<'a, D> {
    view: SideView<'a>,
    unit: &'a Combatant,
    estimates: &'a UnitEstimates,
    doctrine: &'a D,
    assigned: &'a [AssignedFire],
}

impl<D: Doctrine> FirePlanner<'_, D> {
    /// A leg or swarm attack, if one is worth more than this much damage.
    fn anti_mek_attack(&self, damage_by_firing: f32) -> Option<StrikeOrder> {
        let unit = self.unit;
        if !unit.move_class.is_infantry {
            return None;
        }
        for enemy in self.view.enemies().filter(|enemy| enemy.hex() == unit.hex()) {
            let best = physical::best_attack(
                self.view.field(),
                self.estimates,
                (unit, unit.pose),
                (enemy, enemy.pose),
            );
            if let Some((blow, exchange)) = best
                && exchange.net() > damage_by_firing * self.estimates[enemy.id].point_worth(AttackSide::Front)
            {
                return Some(StrikeOrder { target: enemy.id, blow });
            }
        }
        None
    }

    /// The best plan for the guns that the primary plan leaves unfired.
    fn against_secondary_target(&self, lines: &[FiringLine], primary: &FirePlan) -> Option<FirePlan> {
        // A gun that is held back for its heat would do no better against a target that is harder to hit.
        if !self.doctrine.splits_fire() || primary.guns_that_bear >= self.unit.usable_guns().count() {
            return None;
        }
        // The rules make a target in the front arc the primary one, so the secondary must be in no better an arc.
        let posture = primary.order.posture;
        let penalty = |line: &FiringLine| aim::second_target_modifier(posture, line.bearing);
        let least_penalty = lines
            .iter()
            .find(|line| line.target.id == primary.target())
            .map_or(0, penalty);
        lines
            .iter()
            .filter(|line| {
                line.target.id != primary.target() && penalty(line) >= least_penalty && !line.is_ground_attack()
            })
            .filter_map(|line| self.against(line, &[posture], primary.heat, Some(&primary.order)))
            .reduce(better)
    }

    /// The best plan for one target, if any beats holding fire. With `after`, it uses the guns which that order left.
    fn against(
        &self,
        line: &FiringLine,
        postures: &[Posture],
        heat_before: i16,
        after: Option<&FireOrder>,
    ) -> Option<FirePlan> {
        let mut options = ShotOptions::new();
        self.add_shot_options(line, after, &mut options);
        if options.is_empty() {
            return None;
        }
        let value_of = self.doctrine.fire_value(&self.fire_target(line));
        let cost_of_holding_fire = self.heat_cost(heat_before);
        // Heat costs nothing up to what the unit sheds.
        let free_heat = -heat_before;
        let mut tried = ArrayVec::<u64, MAX_POSTURES>::new();
        let plans = postures.iter().filter_map(|&posture| {
            let in_arc = self.options_in_arc(&options, line, posture);
            // Some of the guns of a posture already tried can do no better than all of them.
            if in_arc == 0 || tried.iter().any(|earlier| in_arc & !earlier == 0) {
                return None;
            }
            tried.push(in_arc);
            let mut best = None;
            let mut value = 0.0;
            for_each_heat(&options, in_arc, free_heat, |heat, selection| {
                let added_heat_cost = self.heat_cost(heat_before + heat) - cost_of_holding_fire;
                let net = value_of(selection.damage) - added_heat_cost;
                if net > value {
                    value = net;
                    best = Some((heat, selection));
                }
            });
            let (heat, selection) = best?;
            let mut shots = ArrayVec::new();
            let mut inferno_heat = 0.0;
            for (_, option) in selected(&options, selection.options) {
                shots.push(option.shot);
                inferno_heat += option.inferno_heat;
            }
            Some(FirePlan {
                order: FireOrder {
                    posture,
                    shots,
                    ..FireOrder::default()
                },
                value,
                damage: selection.damage,
                heat: heat_before + heat,
                guns_that_bear: in_arc.count_ones() as usize,
                inferno_heat,
            })
        });
        plans.reduce(better)
    }

    /// The cost of a round that would end at this heat, but for any coolant pod.
    #[inline]
    fn heat_cost(&self, heat: i16) -> f32 {
        let cost_of = |heat| self.doctrine.heat_cost(self.unit, self.estimates, heat);
        match self.unit.coolant_at(heat) {
            Some(shed) => cost_of(heat - shed) + COOLANT_POD_WORTH,
            None => cost_of(heat),
        }
    }

    fn aimed_at(&self, target: UnitId) -> impl Iterator<Item = &AssignedFire> {
        self.assigned.iter().filter(move |fire| fire.target == target)
    }

    fn fire_target<'b>(&'b self, line: &FiringLine<'b>) -> FireTarget<'b> {
        let unit = line.target;
        FireTarget {
            view: self.view,
            shooter: self.unit,
            estimates: self.estimates,
            unit,
            estimate: &self.estimates[unit.id],
            attack_side: line.attack_side,
            already_aimed: self.aimed_at(unit.id).map(|fire| fire.damage).sum(),
            piloting_roll_cost: physical::piloting_roll_cost(
                self.view.field(),
                self.estimates,
                (unit, unit.pose),
                HEAVY_DAMAGE_MODIFIER,
            ),
        }
    }

    /// A bit for each option whose gun has the target in its arc, in this posture.
    fn options_in_arc(&self, options: &ShotOptions, line: &FiringLine, posture: Posture) -> u64 {
        let mut bits = 0;
        for (index, option) in options.iter().enumerate() {
            let is_in_arc = match (line.bearing, self.unit.design.gun(option.shot.gun)) {
                (Some(bearing), Some(gun)) => posture.bears(self.unit, gun, bearing),
                _ => true,
            };
            if is_in_arc {
                bits |= 1 << index;
            }
        }
        bits
    }

    /// Each gun's best attack on the target, whether or not the target is in its arc.
    fn add_shot_options(&self, line: &FiringLine, after: Option<&FireOrder>, options: &mut ShotOptions) {
        let modifier = after.map_or(0, |order| {
            aim::second_target_modifier(order.posture, line.bearing) + aim::multi_tasker_modifier(self.unit)
        });
        let is_free = |gun| after.is_none_or(|order| order.shots.iter().all(|shot| shot.gun != gun));
        // A target takes only so much heat from outside in a round, and more infernos would be wasted on it.
        let mut heat_room = f32::from(heat::MOST_FROM_OUTSIDE);
        if self.unit.capabilities.has_infernos {
            heat_room -= self.aimed_at(line.target.id).map(|fire| fire.inferno_heat).sum::<f32>();
        }
        for (id, gun) in self.unit.usable_guns().filter(|&(id, _)| is_free(id)) {
            let best = (0..)
                .zip(&gun.attacks)
                .filter_map(|(index, attack)| {
                    let shot = ShotOrder {
                        gun: id,
                        attack: index,
                        target: line.target.id,
                    };
                    self.shot_option(line, shot, (gun, attack), modifier, heat_room)
                })
                .max_by(|a, b| a.damage.total_cmp(&b.damage));
            if let Some(best) = best {
                heat_room -= best.inferno_heat;
                options.push(best);
            }
        }
    }

    /// This is `None` if the shot cannot be made, would do no good, or is not worth its ammunition.
    fn shot_option(
        &self,
        line: &FiringLine,
        shot: ShotOrder,
        (gun, attack): (&Gun, &Attack),
        modifier: i16,
        heat_room: f32,
    ) -> Option<ShotOption> {
        let aim = line.aim(gun, attack)?;
        let hit_chance = if attack.munition == Munition::SemiGuided && line.target.status.tagged_by.is_none() {
            // A shot that cannot hit as it stands may not be declared.
            if aim.needed + modifier > HIGHEST_ROLL {
                return None;
            }
            munitions::chance_with_own_tag(line, aim.needed + modifier)
        } else {
            chance(aim.needed + modifier)
        };
        let mut worth = if self.unit.is_charged(shot.gun) {
            self.hit_worth(line, gun, &capacitor::with_charge(*attack), &aim)
        } else {
            self.hit_worth(line, gun, attack, &aim)
        };
        let mut inferno_heat = 0.0;
        if attack.munition == Munition::Inferno {
            let missiles = exposed_share(&aim) * attack.mean_hits(self.unit.copies_of(gun), aim.bracket);
            let heat = (missiles * f32::from(line.target.heat_from_an_inferno())).min(heat_room.max(0.0));
            worth += heat_worth(line.target) * heat;
            inferno_heat = hit_chance * heat;
        }
        if attack.munition != Munition::Standard {
            worth *= munitions::THRIFT;
        }
        let damage = hit_chance * worth - attack.chance_of_jam() * ROUNDS_JAMMED * hit_chance * worth;
        let heat = if !self.unit.design.tracks_heat() {
            0
        } else if attack.streak {
            (hit_chance * f32::from(attack.heat)).ceil() as u8
        } else {
            attack.heat
        };
        (damage > 0.0 && self.is_worth_ammo(attack, hit_chance)).then_some(ShotOption {
            shot,
            damage,
            heat,
            inferno_heat,
        })
    }

    fn is_worth_ammo(&self, attack: &Attack, hit_chance: f32) -> bool {
        let Some(shots) = attack.shots_left(&self.unit.condition) else {
            return true;
        };
        let volleys_left = shots / u16::from(attack.shots_spent);
        let has_few_shots = self.unit.move_class.is_infantry || (attack.shots_spent == 1 && volleys_left == 1);
        // A Streak launcher spends nothing on a miss.
        attack.streak
            || (has_few_shots && hit_chance > FAIR_CHANCE)
            || self.doctrine.spends_round(hit_chance, volleys_left)
    }

    fn hit_worth(&self, line: &FiringLine, gun: &Gun, attack: &Attack, aim: &Aim) -> f32 {
        let target = line.target;
        let is_endangered = |friend: &Combatant| friend.hex().distance(target.hex()) <= DANGER_CLOSE;
        if attack.class == DamageClass::Artillery && self.view.friends().any(is_endangered) {
            return 0.0;
        }
        let needs_pod = || target.status.pods == LocationSet::default() && !target.move_class.is_infantry;
        let heat_dealt = match attack.effect {
            WeaponEffect::Tag if target.status.tagged_by.is_none() => return TAG_WORTH,
            WeaponEffect::Narc | WeaponEffect::HomingPod if needs_pod() => return POD_WORTH,
            WeaponEffect::Tag | WeaponEffect::Narc | WeaponEffect::HomingPod => return 0.0,
            WeaponEffect::Tsemp => return TSEMP_WORTH,
            _ if !target.design.tracks_heat() => 0.0,
            WeaponEffect::Plasma { heat_dice, .. } => MEAN_OF_A_DIE * f32::from(heat_dice),
            _ => attack.heat_to_target.into(),
        };
        let damage = hit_damage(self.view.board(), target, attack, self.unit.copies_of(gun), aim.bracket);
        exposed_share(aim) * damage * self.unit.crew.cluster_gain(attack) + heat_worth(target) * heat_dealt
    }
}

/// What a point of heat given to this target is worth, in points of damage.
fn heat_worth(target: &Combatant) -> f32 {
    if target.heat >= HOT_TARGET {
        HEAT_WORTH_IF_HOT
    } else {
        HEAT_WORTH_IF_COOL
    }
}

/// The share of hits that the target's cover does not take.
fn exposed_share(aim: &Aim) -> f32 {
    if aim.exposure == Exposure::Whole {
        1.0
    } else {
        SHARE_ABOVE_COVER
    }
}

/// Some shot options, as a bit for each, and their expected damage.
#[derive(Clone, Copy)]
struct ShotSelection {
    options: u64,
    damage: f32,
}

impl ShotSelection {
    const EMPTY: Self = Self {
        options: 0,
        damage: 0.0,
    };
    /// This stands for a total of heat that no selection makes.
    const IMPOSSIBLE: Self = Self {
        options: 0,
        damage: f32::NEG_INFINITY,
    };
}

/// The options whose bits are set, each with its index.
fn selected(options: &ShotOptions, bits: u64) -> impl Iterator<Item = (usize, &ShotOption)> {
    options
        .iter()
        .enumerate()
        .filter(move |(index, _)| (bits >> index) & 1 == 1)
}

/// Solves the knapsack problem over the options whose bits are in `available`. It visits each total of heat that buys
/// more damage than any lower one, with the best selection for it. If all are within `free_heat`, all fire.
fn for_each_heat(options: &ShotOptions, available: u64, free_heat: i16, mut visit: impl FnMut(i16, ShotSelection)) {
    let all_heat: i16 = selected(options, available)
        .map(|(_, option)| i16::from(option.heat))
        .sum();
    if all_heat <= free_heat.max(0) {
        let damage = selected(options, available).map(|(_, option)| option.damage).sum();
        return visit(
            all_heat,
            ShotSelection {
                options: available,
                damage,
            },
        );
    }
    let mut best = ArrayVec::<ShotSelection, { MAX_HEAT + 1 }>::new();
    best.push(ShotSelection::EMPTY);
    for (index, option) in selected(options, available) {
        let heat = usize::from(option.heat);
        let new_totals = heat.min(best.remaining_capacity());
        best.extend(std::iter::repeat_n(ShotSelection::IMPOSSIBLE, new_totals));
        for total in (heat..best.len()).rev() {
            let without = best[total - heat];
            let damage = without.damage + option.damage;
            if damage > best[total].damage {
                best[total] = ShotSelection {
                    options: without.options | (1 << index),
                    damage,
                };
            }
        }
    }
    let mut most_damage = 0.0;
    for (heat, &selection) in (0..).zip(&best) {
        if selection.damage > most_damage {
            most_damage = selection.damage;
            visit(heat, selection);
        }
    }
}
