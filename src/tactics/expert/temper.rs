//! What a unit's orders do to the expert's scores.

use std::ops::RangeInclusive;

use super::spotting;
use crate::battle::tables::AttackSide;
use crate::battle::{BattleRole, Combatant, Priority, Setup, SideView, Stance, UnitId, UnitObjective};
use crate::board::Coord;
use crate::tactics::estimate::UnitEstimates;
use crate::tactics::situation::Situation;

/// A unit that holds picks its ground within this many hexes of its start.
const HOLDING_RADIUS: i16 = 3;
/// A unit that has made no attack for so many rounds, or in a battle that has run so late, goes to find a fight.
const IDLE_ROUNDS_IN_ROLE: u8 = 12;
const LAST_ROUND_IN_ROLE: u8 = Setup::LAST_ROUND - 10;
/// Guns are compared at this target number.
const USUAL_NUMBER: i16 = 6;
const LONG_DISTANCE: i16 = 12;
/// A fire support unit stays as far off as it can while it keeps this share of its best damage.
const SUPPORTING_SHARE: f32 = 0.6;
const SCOUTING_RANGE: RangeInclusive<i16> = 7..=14;
/// A guard goes first for an enemy that is this near to its ward. Against any other it does more good by its best shot.
const THREATENING_DISTANCE: i16 = 2;

/// The factors are all 1 for a unit that has no orders but to fight.
pub struct Temper {
    pub role: BattleRole,
    pub bravery: f32,
    pub caution: f32,
    pub cohesion: f32,
    pub impatience: f32,
    /// The share of its power that it must be able to use before it leaves its route.
    pub engaging_share: f32,
    /// The hexes by which it may be nearer the enemy than the main body is, beyond the usual.
    pub lead: f32,
    /// The distances to the nearest enemy that it keeps to.
    pub range: Option<RangeInclusive<i16>>,
    /// It is a scout, and [`needs_eyes`] holds for its side.
    pub is_wanted_as_eyes: bool,
}

impl Default for Temper {
    fn default() -> Self {
        Self {
            role: BattleRole::Line,
            bravery: 1.0,
            caution: 1.0,
            cohesion: 1.0,
            impatience: 1.0,
            engaging_share: 0.0,
            lead: 0.0,
            range: None,
            is_wanted_as_eyes: false,
        }
    }
}

impl Temper {
    pub fn of(situation: &Situation, is_salvaging: bool) -> Self {
        let orders = situation.unit.orders;
        let role = role_now(situation);
        let usual = Self {
            role,
            ..Self::default()
        };
        let mut temper = match role {
            BattleRole::Line => usual,
            BattleRole::Assault => Self {
                bravery: 1.5,
                impatience: 2.0,
                lead: 3.0,
                engaging_share: 1.0,
                range: Some(0..=2),
                ..usual
            },
            BattleRole::Hold => Self {
                cohesion: 0.0,
                impatience: 0.0,
                ..usual
            },
            BattleRole::Skirmish => Self {
                bravery: 1.5,
                caution: 2.0,
                cohesion: 0.2,
                impatience: 0.0,
                lead: f32::INFINITY,
                range: skirmishing_range(situation),
                ..usual
            },
            BattleRole::FireSupport => Self {
                cohesion: 0.2,
                impatience: 0.0,
                lead: -2.0,
                range: supporting_range(situation),
                ..usual
            },
            BattleRole::Scout => Self {
                is_wanted_as_eyes: needs_eyes(situation.view),
                bravery: 0.1,
                caution: 2.0,
                cohesion: 0.0,
                impatience: 0.0,
                lead: f32::INFINITY,
                range: Some(SCOUTING_RANGE),
                ..usual
            },
            BattleRole::Guard => Self {
                impatience: 0.3,
                ..usual
            },
        };
        match orders.stance {
            Stance::Cautious => {
                temper.bravery *= 0.6;
                temper.impatience *= 0.3;
            }
            Stance::Balanced => {}
            Stance::Aggressive => {
                temper.bravery *= 3.0;
                temper.engaging_share = temper.engaging_share.max(0.4);
                temper.lead += 6.0;
            }
        }
        if is_salvaging {
            // It has to be beside an enemy to kick it.
            temper.range = temper.range.or(Some(0..=1));
        }
        // Only half of a unit's stake counts, since losing the battle would put it at risk too.
        temper.caution *= f32::from(situation.unit.tasking.stake.0.min(1000) + 100) / 200.0;
        if keeps_to_orders(situation) {
            temper.range = orders.range.hexes().or(temper.range);
        } else {
            temper.impatience = 1.0;
        }
        temper
    }

    #[inline(always)]
    pub fn hexes_out_of_range(&self, distance: i16) -> i16 {
        match &self.range {
            Some(range) => (range.start() - distance).max(distance - range.end()).max(0),
            None => 0,
        }
    }
}

/// Whether a scout's friends could fire over cover, or would not know of the enemy, but for it.
pub fn needs_eyes(view: SideView) -> bool {
    view.rules().double_blind || view.friends().any(spotting::is_served_by_scouts)
}

fn keeps_to_orders(situation: &Situation) -> bool {
    situation.track.rounds <= IDLE_ROUNDS_IN_ROLE && situation.view.round() <= LAST_ROUND_IN_ROLE
}

fn role_now(situation: &Situation) -> BattleRole {
    if keeps_to_orders(situation) && !situation.unit.withdrawing {
        situation.unit.orders.role
    } else {
        BattleRole::Line
    }
}

/// The distance at which it does best against the nearest enemies, once they have come a little closer.
fn skirmishing_range(situation: &Situation) -> Option<RangeInclusive<i16>> {
    let firepower = &situation.own.firepower;
    let enemies = &situation.enemies[..situation.enemies.len().min(3)];
    let advantage = |distance: &i16| {
        let mut advantage = 0.0;
        for enemy in enemies {
            let nearer = (distance - i16::from(enemy.unit.walk()) / 2).max(1);
            advantage +=
                firepower.sustained(*distance, USUAL_NUMBER) - enemy.estimate.firepower.sustained(nearer, USUAL_NUMBER);
        }
        advantage
    };
    let best = (1..=firepower.range()).max_by(|a, b| advantage(a).total_cmp(&advantage(b)))?;
    Some(best - 2..=best + 1)
}

fn supporting_range(situation: &Situation) -> Option<RangeInclusive<i16>> {
    let firepower = &situation.own.firepower;
    let damage = |distance| firepower.sustained(distance, USUAL_NUMBER);
    let most = (7..=firepower.range()).map(damage).reduce(f32::max)?;
    let furthest = (7..=firepower.range()).rfind(|&distance| damage(distance) >= SUPPORTING_SHARE * most)?;
    Some(furthest - 3..=furthest)
}

/// The task that a unit's role makes of the one that the objective gives it.
pub fn task_in_role(situation: &Situation) -> UnitObjective {
    let Situation { view, unit, task, .. } = *situation;
    let is_free = task == UnitObjective::Fight;
    match role_now(situation) {
        BattleRole::Hold if is_free => UnitObjective::Occupy(ground_to_hold(view, unit)),
        BattleRole::Guard if !unit.carries_objective() => match ward_of(view, unit, situation.estimates) {
            Some(ward) => UnitObjective::Occupy(ward.hex()),
            None => task,
        },
        _ => task,
    }
}

/// Woods count most, and then height. It does not depend on where the unit now is, so that it stays the same.
fn ground_to_hold(view: SideView, unit: &Combatant) -> Coord {
    let board = view.board();
    let start = view.start_of(unit).hex;
    let is_fit = |hex: &Coord| {
        board.get(*hex).is_some_and(|ground| {
            let is_dry = ground.depth == 0 && (ground.building.is_none() || unit.move_class.is_infantry);
            is_dry && unit.move_class.may_enter(ground, unit.move_class.resting_level(ground))
        })
    };
    let merit = |hex: &Coord| {
        let ground = &board[*hex];
        let cover = ground.woods_density() + 2 * i16::from(ground.building.is_some());
        4 * cover + 2 * (ground.level - board[start].level).clamp(-2, 2) - hex.distance(start)
    };
    start
        .within(HOLDING_RADIUS)
        .filter(is_fit)
        .max_by_key(merit)
        .unwrap_or(start)
}

/// The friend that it was told to guard or else, of those that are no guards, the one that has most to lose by a hit.
pub fn ward_of<'a>(view: SideView<'a>, guard: &Combatant, estimates: &UnitEstimates) -> Option<&'a Combatant> {
    let friends = view
        .friends()
        .filter(|friend| friend.id != guard.id && !friend.withdrawing);
    let need = |friend: &Combatant| estimates[friend.id].point_worth(AttackSide::Front);
    let named = friends.clone().find(|friend| Some(friend.id) == guard.tasking.ward);
    named.or_else(|| {
        let unguarded = friends.filter(|friend| friend.orders.role != BattleRole::Guard);
        unguarded.max_by(|a, b| a.is_convoy.cmp(&b.is_convoy).then(need(a).total_cmp(&need(b))))
    })
}

/// The enemy that its orders tell it to go for first.
pub fn quarry_of(view: SideView, unit: &Combatant, estimates: &UnitEstimates) -> Option<UnitId> {
    if let Some(quarry) = unit.tasking.quarry.and_then(|id| view.unit(id)) {
        return Some(quarry.id);
    }
    let ward = match unit.orders.priority {
        Priority::Any if unit.orders.role == BattleRole::Guard => Some(ward_of(view, unit, estimates)?),
        Priority::Any => return None,
        _ => None,
    };
    let claim = |enemy: &Combatant| {
        let estimate = &estimates[enemy.id];
        match unit.orders.priority {
            Priority::Any => ward.map_or(0.0, |ward| {
                estimate.power / f32::from(ward.hex().distance(enemy.hex()) + 1)
            }),
            Priority::Leader => 10.0 * f32::from(enemy.crew.tactics.0) - f32::from(enemy.crew.gunnery()),
            Priority::Strongest => estimate.power,
            Priority::Weakest => -estimate.toughness(AttackSide::Front),
            Priority::Fastest => enemy.top_speed().into(),
            Priority::LongRange => estimate.firepower.sustained(LONG_DISTANCE, USUAL_NUMBER),
        }
    };
    let fighting = view.enemies().filter(|enemy| !enemy.withdrawing);
    let is_a_threat =
        |enemy: &&Combatant| ward.is_none_or(|ward| ward.hex().distance(enemy.hex()) <= THREATENING_DISTANCE);
    fighting
        .filter(is_a_threat)
        .max_by(|a, b| claim(a).total_cmp(&claim(b)))
        .map(|enemy| enemy.id)
}
