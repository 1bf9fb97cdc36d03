//! Picks a unit's fire: for each target and posture the best guns for each amount of heat, then the best of those.

use arrayvec::ArrayVec;

use super::Doctrine;
use super::dossier::{Dossier, Dossiers};
use crate::battle::aim::{self, Posture};
use crate::battle::tables::Aspect;
use crate::battle::{Combatant, FireOrder, Shot, UnitId, View, heat};
use crate::board::Sight;
use crate::dice::chance;
use crate::unit::GunId;

/// No plan makes more heat than this.
const MOST_HEAT: usize = 90;

/// Some guns fired at one target, for a doctrine to put a value on.
pub struct Volley<'a> {
    pub target: &'a Combatant<'a>,
    pub dossier: &'a Dossier,
    pub aspect: Aspect,
    /// Expected, and after what partial cover takes.
    pub damage: f32,
    /// The damage that friends have already aimed at it in this phase.
    pub already: f32,
    /// The expected cost to the target of a piloting roll for heavy damage.
    pub stagger: f32,
}

#[derive(Clone, Copy)]
struct Opening {
    shot: Shot,
    damage: f32,
    heat: u8,
}

type Openings = ArrayVec<Opening, { GunId::MOST }>;

#[derive(Default)]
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

impl Gunnery {
    pub fn plan(&mut self, view: View, unit: &Combatant, dossiers: &Dossiers, doctrine: &impl Doctrine) -> FireOrder {
        if std::mem::replace(&mut self.round, view.round()) != view.round() {
            self.assigned.clear();
        }
        let planner = Planner { view, unit, dossiers, doctrine, assigned: &self.assigned };
        let resting_heat = i16::from(unit.heat) + heat::balance(view.board(), unit, unit.pose);
        let range = dossiers[unit.id].firepower.range();
        let targets = || view.enemies().filter(|enemy| enemy.hex().distance(unit.hex()) <= range);
        let plans = targets().flat_map(|target| {
            let postures = Posture::open_to(unit, unit.pose.prone).iter();
            postures.filter_map(|&posture| planner.at(target, posture, resting_heat, None))
        });
        let Some(mut best) = plans.reduce(better) else { return FireOrder::default() };
        let mut fired = vec![(best.order.shots[0].target, best.damage)];
        // The referee would take a target in the front arc for the primary one, at the main volley's expense.
        let penalty =
            |target: &Combatant| aim::second_target_term(best.order.posture, aim::bearing(unit.pose, target.pose)).1;
        let least = view.unit(fired[0].0).map_or(0, penalty);
        let others =
            targets().filter(|other| doctrine.splits_fire() && other.id != fired[0].0 && penalty(other) >= least);
        let second = others
            .filter_map(|other| planner.at(other, best.order.posture, best.heat, Some(&best.order)))
            .reduce(better);
        if let Some(second) = second {
            fired.push((second.order.shots[0].target, second.damage));
            best.order.shots.extend(second.order.shots);
        }
        self.assigned.extend(fired);
        best.order
    }
}

fn better(best: Plan, next: Plan) -> Plan {
    if next.value > best.value { next } else { best }
}

struct Planner<'a, D> {
    view: View<'a>,
    unit: &'a Combatant<'a>,
    dossiers: &'a Dossiers,
    doctrine: &'a D,
    assigned: &'a [(UnitId, f32)],
}

impl<D: Doctrine> Planner<'_, D> {
    /// The best plan for one target, if any beats holding fire. With `after`, it uses the guns which that order left.
    fn at(&self, target: &Combatant, posture: Posture, heat_before: i16, after: Option<&FireOrder>) -> Option<Plan> {
        let (board, unit) = (self.view.board(), self.unit);
        let options = self.options(target, posture, after)?;
        let mut volley = Volley {
            target,
            dossier: &self.dossiers[target.id],
            aspect: aim::aspect(unit.pose, target.pose),
            damage: 0.0,
            already: self.assigned.iter().filter(|(id, _)| *id == target.id).map(|(_, damage)| damage).sum(),
            stagger: super::brawl::roll_worth(board, self.dossiers, (target, target.pose), 1),
        };
        let holding_fire = self.doctrine.heat_cost(unit, self.dossiers, heat_before);
        let plans =
            best_for_each_heat(&options).filter(|&(_, damage, _)| damage > 0.0).map(|(heat, damage, chosen)| {
                volley.damage = damage;
                let heat_cost = self.doctrine.heat_cost(unit, self.dossiers, heat_before + heat) - holding_fire;
                (self.doctrine.fire_value(unit, &volley) - heat_cost, heat, damage, chosen)
            });
        let (value, heat, damage, chosen) = plans.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|plan| plan.0 > 0.0)?;
        let shots = options.iter().enumerate().filter(|(bit, _)| chosen >> bit & 1 == 1).map(|(_, option)| option.shot);
        Some(Plan { order: FireOrder { posture, shots: shots.collect() }, value, damage, heat: heat_before + heat })
    }

    /// Each gun's best attack on the target.
    fn options(&self, target: &Combatant, posture: Posture, after: Option<&FireOrder>) -> Option<Openings> {
        let (board, unit) = (self.view.board(), self.unit);
        let bearing = aim::bearing(unit.pose, target.pose);
        let sight = board.sight(unit.pose.stature(), target.pose.stature());
        // Partial cover takes the hits on the legs.
        let share = if Sight::partial_cover(sight?) { 28.0 / 36.0 } else { 1.0 };
        let second_target = after.map_or(0, |_| aim::second_target_term(posture, bearing).1);
        let is_free = |gun| after.is_none_or(|order| order.shots.iter().all(|shot| shot.gun != gun));
        // Heat is worth giving only to a Mek that is about to feel it.
        let burn_worth = if target.heat >= 5 { 1.5 } else { 0.5 };
        let guns = unit.usable_guns().filter(|&(id, gun)| is_free(id) && posture.bears(unit, gun, bearing));
        let options = guns.filter_map(|(id, gun)| {
            let attacks = (0..).zip(&gun.attacks).filter_map(|(index, attack)| {
                let shot = Shot { gun: id, attack: index, target: target.id };
                let hits = chance(aim::to_hit(board, unit, posture, shot, target)?.total() + second_target);
                let rounds = attack.shots_left(&unit.condition).map(|shots| shots / u16::from(attack.rounds));
                let spends = attack.streak || rounds.is_none_or(|rounds| self.doctrine.spends_round(hits, rounds));
                let damage = hits * (share * attack.mean_damage(1, 0) + burn_worth * f32::from(attack.burn));
                let heat = if attack.streak { (hits * f32::from(attack.heat)).ceil() as u8 } else { attack.heat };
                (hits > 0.0 && spends).then_some(Opening { shot, damage, heat })
            });
            attacks.max_by(|a, b| a.damage.total_cmp(&b.damage))
        });
        Some(options.collect::<Openings>()).filter(|options| !options.is_empty())
    }
}

/// A knapsack: for each total of heat that some set of options makes, the most damage and a bit for each option used.
fn best_for_each_heat(options: &Openings) -> impl Iterator<Item = (i16, f32, u64)> {
    let mut best = [(f32::NEG_INFINITY, 0_u64); MOST_HEAT + 1];
    best[0].0 = 0.0;
    let mut most = 0;
    for (bit, option) in options.iter().enumerate() {
        let heat = usize::from(option.heat);
        most = (most + heat).min(MOST_HEAT);
        for total in (heat..=most).rev() {
            let (damage, chosen) = best[total - heat];
            if damage + option.damage > best[total].0 {
                best[total] = (damage + option.damage, chosen | 1 << bit);
            }
        }
    }
    (0..).zip(best).take(most + 1).map(|(heat, (damage, chosen))| (heat, damage, chosen))
}
