//! What a kick, a punch or a ramming is worth.

use super::dossier::{Dossiers, SOLDIER};
use super::harm::{CRITICAL_HIT, PILOT_HIT};
use crate::battle::melee::{self, Blow, MISSED_KICK_MODIFIER, MISSED_LANDING_LEVELS, Posed, TONS_FOR_A_POINT_OF_KICK};
use crate::battle::tables::{Aspect, HitTable};
use crate::battle::{Combatant, Field, aim, fall_damage};
use crate::dice::chance;
use crate::unit::{Location, UnitKind};

/// How long troops are expected to hold on to a Mek.
const ROUNDS_SWARMING: f32 = 2.0;

/// The expected worth of what a blow does to each party.
#[derive(Clone, Copy, Default)]
pub struct Exchange {
    pub dealt: f32,
    pub taken: f32,
}

impl Exchange {
    pub fn net(self) -> f32 {
        self.dealt - self.taken
    }
}

/// What a fall from its feet costs a unit: the damage, the pilot, and much of a round's fighting.
pub fn fall_worth(field: &Field, dossiers: &Dossiers, (unit, pose): Posed, levels: i16) -> f32 {
    let dossier = &dossiers[unit.id];
    let damage = fall_damage(unit.tons(), levels, pose.position.wading(field.board()));
    f32::from(damage) * dossier.worth(Aspect::Left) + 0.3 * PILOT_HIT + 0.5 * dossier.power
}

/// The expected cost of having to make a piloting roll.
pub fn roll_worth(field: &Field, dossiers: &Dossiers, (unit, pose): Posed, modifier: i16) -> f32 {
    let stays_up = if unit.is_helpless() {
        0.0
    } else {
        chance(unit.piloting_target(field, pose.position) + modifier)
    };
    if pose.prone || pose.low {
        0.0
    } else {
        (1.0 - stays_up) * fall_worth(field, dossiers, (unit, pose), 0)
    }
}

pub fn exchange(field: &Field, dossiers: &Dossiers, attacker: Posed, target: Posed, blow: Blow) -> Option<Exchange> {
    let strike = melee::strike(field, attacker, target, blow)?;
    let hits = chance(strike.needed.total());
    // Punches reach the head and torsos; kicks wear down legs, which topples a Mek but seldom ends it.
    let table = match strike.table {
        HitTable::Punch => 1.3,
        HitTable::Normal | HitTable::Kick => 1.0,
    };
    let aspect = if strike.table == HitTable::Kick {
        Aspect::Front
    } else {
        aim::aspect(attacker.1, target.0, target.1)
    };
    let rolls = blow.rolls_on_hit();
    let roll = |party, modifier: Option<i16>| modifier.map_or(0.0, |it| roll_worth(field, dossiers, party, it));
    let damage = match blow {
        // Its critical roll is most of a leg attack.
        Blow::LegAttack => f32::from(strike.damage) + CRITICAL_HIT,
        Blow::Swarm => ROUNDS_SWARMING * (f32::from(melee::swarm_damage(attacker.0)) + CRITICAL_HIT / 2.0),
        Blow::BrushOff => f32::from(strike.damage) + ROUNDS_SWARMING * f32::from(melee::swarm_damage(target.0)),
        _ if target.0.design.kind() == UnitKind::Infantry => SOLDIER * f32::from(strike.damage),
        _ => strike.damage.into(),
    };
    let on_hit = damage * table * dossiers[target.0.id].worth(aspect) + roll(target, rolls.target);
    let recoil =
        f32::from(strike.recoil) * dossiers[attacker.0.id].worth(Aspect::Front) + roll(attacker, rolls.attacker);
    let on_miss = match blow {
        Blow::Kick => roll(attacker, Some(MISSED_KICK_MODIFIER)),
        Blow::BrushOff => f32::from(strike.damage) * dossiers[attacker.0.id].worth(Aspect::Front),
        Blow::DeathFromAbove => 1.5 * fall_worth(field, dossiers, attacker, MISSED_LANDING_LEVELS),
        _ => 0.0,
    };
    Some(Exchange {
        dealt: hits * on_hit,
        taken: hits * recoil + (1.0 - hits) * on_miss,
    })
}

/// What a Mek can expect from a kick in a round beside an enemy, when one in two is taken to land.
pub fn kick_beside_an_enemy(unit: &Combatant) -> f32 {
    kick_landing_one_round_in(2, unit)
}

/// What a Mek can expect from kicks in a usual round of a close fight, when one in three is taken to bring one.
pub fn kick_in_a_usual_round(unit: &Combatant) -> f32 {
    kick_landing_one_round_in(3, unit)
}

fn kick_landing_one_round_in(rounds: u16, unit: &Combatant) -> f32 {
    f32::from(unit.tons()) / f32::from(rounds * TONS_FOR_A_POINT_OF_KICK)
}

/// No kick or leg attack of the unit's does more.
pub fn most_damage(unit: &Combatant) -> f32 {
    if unit.going.troops {
        8.0
    } else {
        // Triple-strength myomer doubles a kick.
        f32::from(unit.tons()) * (2.0 / f32::from(TONS_FOR_A_POINT_OF_KICK))
    }
}

/// The best blow of the physical phase, or the best assault of troops, if any is worth its risk.
pub fn best_blow(field: &Field, dossiers: &Dossiers, attacker: Posed, target: Posed) -> Option<(Blow, Exchange)> {
    let exchange = |blow| exchange(field, dossiers, attacker, target, blow);
    let with_partner = |blow: Blow| match blow {
        // Both arms punch together, so the right is tried alone only if the left cannot.
        Blow::Punch(Location::RightArm) => None,
        Blow::Weapon if !attacker.0.fitness.swings => None,
        Blow::BrushOff if attacker.0.status.swarmed_by.is_none() => None,
        _ => match (exchange(blow), blow.partner().and_then(|it| Some((it, exchange(it)?)))) {
            (Some(first), Some((_, second))) => Some((
                blow,
                Exchange {
                    dealt: first.dealt + second.dealt,
                    ..first
                },
            )),
            (first, second) => first.map(|it| (blow, it)).or(second),
        },
    };
    let blows: &[Blow] = match () {
        _ if attacker.0.going.is_mek() => &Blow::AT_REST,
        _ if attacker.0.going.troops => &Blow::ASSAULTS,
        _ => &[],
    };
    let worthwhile = blows
        .iter()
        .copied()
        .filter_map(with_partner)
        .filter(|(_, exchange)| exchange.net() > 0.0);
    worthwhile.max_by(|a, b| a.1.net().total_cmp(&b.1.net()))
}
