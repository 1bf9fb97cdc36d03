//! When a carrier sets its troops down. It is settled after the move has been chosen.

use crate::battle::{Combatant, MoveOrder, Movement, Objective, Position, SideView, Transfer, UnitObjective};

/// A carrier with less than this share of its points is no safe place to be.
const LEAST_SAFE_HEALTH: f32 = 0.6;

/// Adds the unloading of a squad or platoon to the order if it is time, and cuts the move short to pay for it.
pub fn set_down_if_due(view: SideView, carrier: &Combatant, task: UnitObjective, order: &mut MoveOrder) {
    if matches!(order.route, Movement::Leave | Movement::Eject) {
        return;
    }
    let Ok(end) = view.end_of_move(carrier, order) else {
        return;
    };
    for troops in view.carried_by(carrier) {
        if is_due(view, carrier, troops, task, end)
            && let Some(unloading) = with_unloading(view, carrier, troops, order)
        {
            *order = unloading;
            return;
        }
    }
}

fn is_due(view: SideView, carrier: &Combatant, troops: &Combatant, task: UnitObjective, end: Position) -> bool {
    let is_stopped = carrier.is_helpless() || carrier.is_immobilised(view.field());
    let is_badly_hurt = carrier.withdrawing || carrier.condition.health(&carrier.design) < LEAST_SAFE_HEALTH;
    match task {
        _ if is_stopped => true,
        // On foot they would never get there.
        UnitObjective::Leave(_) if !carrier.withdrawing => false,
        _ if is_badly_hurt => true,
        UnitObjective::Occupy(site) if site.distance(end.hex) <= Objective::SITE_RADIUS => true,
        _ => {
            let near = distance_to_unload_at(carrier, troops);
            let is_riding_outside = carrier.load.riders == Some(troops.id);
            view.enemies().any(|enemy| {
                let distance = enemy.hex().distance(end.hex);
                distance <= near || is_riding_outside && distance <= last_safe_distance(carrier, enemy, task)
            })
        }
    }
}

/// Riders get down before this enemy can fire on them. Under fire they would block their carrier's guns, spoil the move
/// in which they got down, and be an easy target until they had moved.
fn last_safe_distance(carrier: &Combatant, enemy: &Combatant, task: UnitObjective) -> i16 {
    let ranges = enemy.usable_guns().map(|(_, gun)| gun.attacks[0].ranges.long);
    let enemy_reach = ranges.max().unwrap_or(0) + i16::from(enemy.top_speed());
    match task {
        // The carrier's next move would take them too far.
        UnitObjective::Fight => enemy_reach + i16::from(carrier.run()),
        // A site must be reached in time, which is worth a little fire.
        _ => enemy_reach,
    }
}

/// The troops get down a move short of their own useful range, or sooner if they are in the way of guns that could fire.
fn distance_to_unload_at(carrier: &Combatant, troops: &Combatant) -> i16 {
    let own_ranges = troops.usable_guns().map(|(_, gun)| gun.attacks[0].ranges.medium);
    let for_the_troops = own_ranges.max().unwrap_or(0) + i16::from(carrier.walk());
    let blocked = carrier.usable_guns().filter(|(_, gun)| carrier.load.blocks(gun));
    let for_the_carrier = blocked.map(|(_, gun)| gun.attacks[0].ranges.medium).max();
    for_the_troops.max(for_the_carrier.unwrap_or(0))
}

/// As much of the move as can be made with the troops set down at its end. A jump gives way to staying where it is.
fn with_unloading(view: SideView, carrier: &Combatant, troops: &Combatant, chosen: &MoveOrder) -> Option<MoveOrder> {
    let mut order = MoveOrder {
        transfer: Some(Transfer::Unload(troops.id)),
        ramming: None,
        ..chosen.clone()
    };
    while view.check_move(carrier, &order).is_err() {
        match &mut order.route {
            Movement::Stay => return None,
            Movement::Ground(_, steps) if steps.len() > 1 => steps.truncate(steps.len() - 1),
            route => *route = Movement::Stay,
        }
    }
    Some(order)
}
