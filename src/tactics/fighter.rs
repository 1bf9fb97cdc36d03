//! Chooses a fighter's move: a pass over the ground target that best repays the risk, or a place behind an enemy
//! fighter.

use super::estimate::{UnitEstimates, hit_damage};
use super::harm::chance_of_failing;
use crate::battle::flight::{CRUISING_ALTITUDE, PASS_ALTITUDE};
use crate::battle::{Combatant, FiringLine, Movement, Position, Posture, SideView, Stance};
use crate::board::Facing;
use crate::dice::chance;

/// It weighs only this many targets, those whose loss would count most.
const MAX_TARGETS: usize = 6;
/// It follows an enemy fighter at this many hexes.
const TAILING_DISTANCE: i16 = 2;
/// Any hit calls for a control roll, and in a pass half the failures end in the ground.
const CRASHES_IF_CONTROL_IS_LOST: f32 = 0.5;

/// A control roll for damage has this modifier.
const CONTROL_ROLL_MODIFIER: i16 = 1;
/// A fighter that has yet to fly will probably be somewhere else, so only this share of the damage to it counts.
const UNMOVED_FIGHTER_SHARE: f32 = 0.2;

struct FlightOption {
    route: Movement,
    has_shot: bool,
    value: f32,
}

pub fn plan(view: SideView, unit: &Combatant, estimates: &UnitEstimates) -> Movement {
    let mut targets: Vec<_> = view
        .targets()
        .filter(|target| target.is_fighter() || unit.may_dive())
        .collect();
    targets.sort_by(|a, b| estimates[b.id].power.total_cmp(&estimates[a.id].power));
    let headings = Facing::ALL.into_iter().filter(|&heading| unit.can_turn_to(heading));
    let best = targets
        .into_iter()
        .take(MAX_TARGETS)
        .flat_map(|target| {
            headings
                .clone()
                .filter_map(move |heading| flight_option(view, unit, estimates, target, heading))
        })
        // Circling wins nothing, so any flight with a shot in it comes before one without.
        .max_by(|a, b| a.has_shot.cmp(&b.has_shot).then(a.value.total_cmp(&b.value)));
    best.map_or(Movement::Stay, |option| option.route)
}

fn flight_option(
    view: SideView,
    unit: &Combatant,
    estimates: &UnitEstimates,
    target: &Combatant,
    heading: Facing,
) -> Option<FlightOption> {
    let field = view.field();
    let own = &estimates[unit.id];
    let low = !target.is_fighter();
    let behind_target = target.hex().ahead(heading, -TAILING_DISTANCE);
    let over = if !low && field.board().contains(behind_target) {
        behind_target
    } else {
        target.hex()
    };
    let mut moved = unit.clone();
    moved.pose.position = Position::in_flight(over, heading);
    moved.status.altitude = if low { PASS_ALTITUDE } else { CRUISING_ALTITUDE };

    let line = FiringLine::new(field, std::iter::empty(), &moved, target)?;
    let certainty = if stays_put(target) { 1.0 } else { UNMOVED_FIGHTER_SHARE };
    let dealt = expected_fire(view, &line).damage * estimates[target.id].point_worth(line.attack_side) * certainty;

    let mut taken = 0.0;
    let mut all_miss = 1.0;
    for enemy in view.targets().filter(|enemy| stays_put(enemy)) {
        if let Some(reply) = FiringLine::new(field, std::iter::empty(), enemy, &moved) {
            let fire = expected_fire(view, &reply);
            taken += fire.damage * own.point_worth(reply.attack_side);
            all_miss *= fire.all_miss;
        }
    }
    let control_target = unit.piloting_target(field, moved.pose.position) + CONTROL_ROLL_MODIFIER;
    let loses_control = (1.0 - all_miss) * chance_of_failing(control_target);
    let crash = if low {
        loses_control * CRASHES_IF_CONTROL_IS_LOST * own.whole_worth()
    } else {
        0.0
    };

    let bravery = match unit.orders.stance {
        Stance::Cautious => 0.65,
        Stance::Balanced => 1.0,
        Stance::Aggressive => 1.5,
    };
    Some(FlightOption {
        route: Movement::Fly { over, heading, low },
        has_shot: low || (dealt > 0.0 && stays_put(target)),
        value: bravery * dealt - taken - crash,
    })
}

/// Only a fighter that has yet to fly is expected to be somewhere else when the firing starts.
fn stays_put(enemy: &Combatant) -> bool {
    !enemy.is_fighter() || enemy.turn.moved
}

struct ExpectedFire {
    damage: f32,
    /// The chance that every gun misses.
    all_miss: f32,
}

/// Counts every gun that can be turned toward the target.
fn expected_fire(view: SideView, line: &FiringLine) -> ExpectedFire {
    let unit = line.attacker;
    let postures = Posture::open_to(unit, unit.pose.prone);
    let is_in_arc = |gun| {
        line.bearing
            .is_none_or(|bearing| postures.iter().any(|posture| posture.bears(unit, gun, bearing)))
    };
    let mut fire = ExpectedFire {
        damage: 0.0,
        all_miss: 1.0,
    };
    for (_, gun) in unit.usable_guns().filter(|(_, gun)| is_in_arc(gun)) {
        let first_usable = gun
            .attacks
            .iter()
            .find_map(|attack| Some((attack, line.aim(gun, attack)?)));
        if let Some((attack, aim)) = first_usable {
            let hit_chance = chance(aim.needed);
            fire.damage += hit_chance * hit_damage(view.board(), line.target, attack, unit.copies_of(gun), aim.bracket);
            fire.all_miss *= 1.0 - hit_chance;
        }
    }
    fire
}
