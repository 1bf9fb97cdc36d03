//! What the expert takes a volley to be worth, and what it orders besides its shots.

use super::{Expert, dumping, impatience, spotting, temper};
use crate::battle::tables::AttackSide;
use crate::battle::{AimedShot, Combatant, FireOrder, FiringLine, Setup, SideView};
use crate::tactics::estimate::{UnitEstimate, UnitEstimates};
use crate::tactics::gunnery::FireTarget;
use crate::tactics::harm::integer_power;
use crate::unit::{Location, UnitKind};

/// Damage to the enemy that a unit is told to go for counts for this many times its worth.
pub const QUARRY_WORTH: f32 = 2.0;
/// What it costs to destroy a machine that is wanted whole, in points of damage.
const WRITE_OFF_COST: f32 = 300.0;
/// A point of damage sets off a fatal explosion once for about this much of its risk in critical hits.
const CRITICAL_RISK_PER_EXPLOSION: f32 = 250.0;
/// After this round there is no time left to be careful with an enemy.
const LAST_ROUND_OF_MERCY: u8 = Setup::LAST_ROUND - 10;

/// Nor is there once the enemy has been leaving for so many rounds.
const ROUNDS_OF_SALVAGING: u8 = 10;
/// By the square law, this is about half as many units again.
const ODDS_FOR_SALVAGING: f32 = 2.2;
/// An enemy that is getting away is no salvage either, so it costs only this share as much to destroy it.
const SHARE_IF_GETTING_AWAY: f32 = 0.15;

/// One that has given up and cannot get away is as good as taken.
pub fn is_taken(view: SideView, enemy: &Combatant) -> bool {
    enemy.withdrawing && enemy.cannot_get_away(view.field())
}

impl<'a> Expert<'a> {
    /// Orders to take salvage wait until the side is so far ahead that it can afford them.
    pub(super) fn is_salvaging(&self, view: SideView, unit: &Combatant, estimates: &UnitEstimates) -> bool {
        unit.orders.takes_salvage
            && self.mopping_up_rounds <= ROUNDS_OF_SALVAGING
            && impatience::odds(view, estimates) >= ODDS_FOR_SALVAGING
    }

    /// Whether the unit wants this enemy stopped and not destroyed. Any unit does once the enemy is as good as taken.
    pub(super) fn spares(
        &self,
        view: SideView,
        unit: &Combatant,
        enemy: &Combatant,
        estimates: &UnitEstimates,
    ) -> bool {
        let is_wanted = self.is_salvaging(view, unit, estimates) && !enemy.carries_objective();
        let is_machine = matches!(enemy.design.kind(), UnitKind::Mek | UnitKind::Vehicle);
        is_machine && (is_wanted || is_taken(view, enemy)) && view.round() <= LAST_ROUND_OF_MERCY
    }
    pub(super) fn volley_worth(&self, target: &FireTarget) -> impl Fn(f32) -> f32 + use<'a> {
        let FireTarget {
            view,
            shooter,
            estimates,
            unit,
            estimate,
            attack_side,
            already_aimed,
            ..
        } = *target;
        let weights = self.weights;
        let mut worth = self.worth_of(estimate, unit).by_attack_side[attack_side] + weights.any_target;
        let mut kill_worth = weights.kill * estimate.power;
        if temper::quarry_of(view, shooter, estimates) == Some(unit.id) {
            worth *= QUARRY_WORTH;
        }
        if self.spares(view, shooter, unit, estimates) {
            let explosion = estimate.critical_risk(attack_side) / CRITICAL_RISK_PER_EXPLOSION;
            let is_getting_away = unit.withdrawing && !is_taken(view, unit);
            let write_off_cost = WRITE_OFF_COST * if is_getting_away { SHARE_IF_GETTING_AWAY } else { 1.0 };
            worth = if is_taken(view, unit) {
                0.0
            } else {
                worth.min(1.0) - write_off_cost * explosion
            };
            kill_worth = -write_off_cost;
        }
        let roll_worth = weights.piloting_roll * target.piloting_roll_cost;
        let sure_kill = estimate.toughness(attack_side) + weights.sure_kill_margin;
        // The chance of a kill rises with all the damage aimed at the target, until it is sure.
        let kill_chance = move |damage: f32| integer_power((damage / sure_kill).min(1.0), 2);
        move |damage| {
            let total = already_aimed + damage;
            damage * worth
                + kill_worth * (kill_chance(total) - kill_chance(already_aimed))
                + roll_worth * (weights.piloting_roll_chance(total) - weights.piloting_roll_chance(already_aimed))
        }
    }

    /// `damage` is what the order's shots are expected to deal.
    pub(super) fn add_to_fire(
        &self,
        view: SideView,
        unit: &Combatant,
        estimates: &UnitEstimates,
        damage: f32,
        order: &mut FireOrder,
    ) {
        if order.assault.is_some() || unit.is_fighter() {
            return;
        }
        spotting::spot_if_it_pays(view, unit, estimates, damage, order);
        if let Some(target) = order.shots.first().and_then(|shot| view.unit(shot.target))
            && target.is_immobile_target()
        {
            order.aims = aimed_shot(view, unit, order, target, self.spares(view, unit, target, estimates));
        }
        order.dumps = dumping::bins_to_dump(view, unit, &estimates[unit.id], self.weights, order);
    }
}

/// The share of its usual worth that gunfire has against an enemy that is spared. It is less the nearer that is to its end.
pub fn share_when_sparing(estimate: &UnitEstimate) -> f32 {
    (estimate.toughness(AttackSide::Front) / WRITE_OFF_COST).min(1.0)
}

/// Aiming at a target that cannot move costs nothing. It goes for a leg of a Mek that is spared, and otherwise for the
/// part whose loss is nearest and is fatal.
fn aimed_shot(
    view: SideView,
    unit: &Combatant,
    order: &FireOrder,
    target: &Combatant,
    is_spared: bool,
) -> Option<AimedShot> {
    let line = FiringLine::new(view.field(), view.units(), unit, target)?;
    let is_wanted = |location: &Location| match target.design.kind() {
        UnitKind::Mek if is_spared => target.design.blueprint().is_leg(*location),
        UnitKind::Mek => *location == Location::CenterTorso,
        _ if is_spared => location.is_turret(),
        _ => true,
    };
    let can_be_aimed_at = |location: &Location| {
        let at_target = order.shots.iter().filter(|shot| shot.target == target.id);
        at_target
            .filter_map(|shot| shot.weapon(&unit.design))
            .any(|(gun, attack)| {
                let modifier = line
                    .aim(gun, attack)
                    .and_then(|aim| line.aimed_shot_modifier(gun, attack, &aim, *location));
                modifier == Some(0)
            })
    };
    let points = |location: &Location| target.condition.armor(*location, false) + target.condition.structure(*location);
    let location = target
        .design
        .locations()
        .filter(is_wanted)
        .filter(can_be_aimed_at)
        .min_by_key(points)?;
    Some(AimedShot {
        target: target.id,
        location,
    })
}
