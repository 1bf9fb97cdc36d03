//! A fighter's line for the round: over the target that repays its risk best, or onto an enemy fighter's tail.

use super::dossier::{Dossiers, points_of};
use crate::battle::flight::{CRUISING_ALTITUDE, PASS_ALTITUDE};
use crate::battle::{Combatant, FiringLine, Position, Posture, Route, View};
use crate::board::Facing;
use crate::dice::chance;

/// It weighs only this many targets, those whose loss would count most.
const MOST_TARGETS: usize = 6;
/// How far behind another fighter it takes station, in hexes.
const STATION: i16 = 2;
/// Any hit calls for a control roll, and in a pass half the failures end in the ground.
const CRASHES_IF_CONTROL_IS_LOST: f32 = 0.5;

pub fn plan(view: View, unit: &Combatant, dossiers: &Dossiers) -> Route {
    let (field, own) = (view.field(), &dossiers[unit.id]);
    let mut targets: Vec<_> = view
        .targets()
        .filter(|target| target.is_fighter() || unit.may_dive())
        .collect();
    targets.sort_by(|a, b| dossiers[b.id].power.total_cmp(&dossiers[a.id].power));
    let headings = Facing::ALL.into_iter().filter(|&heading| unit.can_turn_to(heading));
    let bravery = [0.65, 1.0, 1.5][unit.orders.stance as usize];
    let lines = targets
        .into_iter()
        .take(MOST_TARGETS)
        .flat_map(|target| headings.clone().map(move |way| (target, way)));
    let valued = lines.filter_map(|(target, heading)| {
        let low = !target.is_fighter();
        let over = if low {
            target.hex()
        } else {
            target.hex().ahead(heading, -STATION)
        };
        let mut trial = unit.clone();
        trial.pose.position = Position::aloft(
            Some(over)
                .filter(|&hex| field.board().contains(hex))
                .unwrap_or(target.hex()),
            heading,
        );
        trial.status.altitude = if low { PASS_ALTITUDE } else { CRUISING_ALTITUDE };
        let line = FiringLine::new(field, std::iter::empty(), &trial, target)?;
        // A fighter that has yet to fly will be somewhere else.
        let is_settled = |enemy: &Combatant| !enemy.is_fighter() || enemy.turn.moved;
        let dealt =
            volley(view, &line).0 * dossiers[target.id].worth(line.aspect) * if is_settled(target) { 1.0 } else { 0.2 };
        let replies = view.targets().filter(|enemy| is_settled(enemy));
        let replies = replies.filter_map(|enemy| FiringLine::new(field, std::iter::empty(), enemy, &trial));
        let (taken, unscathed) = replies.fold((0.0, 1.0), |(taken, unscathed), reply| {
            let (damage, misses) = volley(view, &reply);
            (taken + damage * own.worth(reply.aspect), unscathed * misses)
        });
        let loses_control = (1.0 - unscathed) * (1.0 - chance(unit.piloting_target(field, trial.pose.position) + 1));
        let crash = if low {
            loses_control * CRASHES_IF_CONTROL_IS_LOST * own.whole_worth()
        } else {
            0.0
        };
        let route = Route::Fly {
            over: trial.hex(),
            heading,
            low,
        };
        // Circling wins nothing, so any line with a shot in it comes before one without.
        Some((
            (
                dealt > 0.0 && is_settled(target) || low,
                bravery * dealt - taken - crash,
            ),
            route,
        ))
    });
    let best = valued.max_by(|(a, _), (b, _)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    best.map_or(Route::Stay, |(_, route)| route)
}

/// The damage that all the guns that can be turned that way should do, and the chance that all of them miss.
fn volley(view: View, line: &FiringLine) -> (f32, f32) {
    let unit = line.attacker;
    let postures = Posture::open_to(unit, unit.pose.prone);
    let bears = |gun| {
        line.bearing
            .is_none_or(|bearing| postures.iter().any(|posture| posture.bears(unit, gun, bearing)))
    };
    unit.usable_guns()
        .filter(|(_, gun)| bears(gun))
        .fold((0.0, 1.0), |(damage, misses), (_, gun)| {
            let Some((attack, aim)) = gun.attacks.iter().find_map(|it| Some((it, line.aim(gun, it)?))) else {
                return (damage, misses);
            };
            let hits = chance(aim.needed);
            (
                damage + hits * points_of(view.board(), line.target, attack, (unit.copies_of(gun), aim.bracket)),
                misses * (1.0 - hits),
            )
        })
}
