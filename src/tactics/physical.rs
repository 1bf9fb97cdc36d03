//! What a kick, a punch or a ramming is worth.

use super::estimate::{DAMAGE_PER_SOLDIER, UnitEstimates};
use super::harm::{CRITICAL_HIT, PILOT_HIT};
use crate::battle::melee::{
    self, MISSED_KICK_MODIFIER, MISSED_LANDING_LEVELS, PhysicalAttack, TONS_FOR_A_POINT_OF_KICK, UnitInPose,
};
use crate::battle::tables::{AttackSide, HitTable};
use crate::battle::{Combatant, Field, aim};
use crate::dice::chance;
use crate::unit::{Location, UnitKind};

/// How long troops are expected to hold on to a Mek.
const ROUNDS_SWARMING: f32 = 2.0;
/// A swarm is credited with this many critical hits in each of those rounds.
const CRITICAL_HITS_IN_A_SWARM_ROUND: f32 = 0.5;
/// A fall hurts the pilot with about this chance.
const FALL_PILOT_HIT_CHANCE: f32 = 0.3;
/// A fall loses this share of a round's fighting.
const FALL_ROUNDS_LOST: f32 = 0.5;
/// Punches reach the head and torsos, so their damage is worth more. Kicks topple a Mek but seldom destroy it.
const PUNCH_TABLE_WORTH: f32 = 1.3;
/// A missed death from above costs this many times as much as a plain fall from the same height.
const MISSED_LANDING_COST: f32 = 1.5;
/// No leg attack deals more without myomer boosters.
const MAX_LEG_ATTACK_DAMAGE: f32 = 8.0;
const TRIPLE_STRENGTH_MULTIPLIER: f32 = 2.0;
/// A Mek may land on any side, and a flank stands in for them all.
const USUAL_LANDING_SIDE: AttackSide = AttackSide::Left;

/// The expected worth of what a physical attack does to each party.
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

/// What a fall of so many levels costs a unit: the damage, the pilot, and much of a round's fighting.
pub fn fall_cost(field: &Field, estimates: &UnitEstimates, (unit, pose): UnitInPose, levels: i16) -> f32 {
    let estimate = &estimates[unit.id];
    let damage = unit.fall_damage(levels, pose.position.water_depth(field.board()));
    f32::from(damage) * estimate.point_worth(USUAL_LANDING_SIDE)
        + FALL_PILOT_HIT_CHANCE * PILOT_HIT
        + FALL_ROUNDS_LOST * estimate.power
}

/// The expected cost of having to make a piloting roll.
pub fn piloting_roll_cost(field: &Field, estimates: &UnitEstimates, (unit, pose): UnitInPose, modifier: i16) -> f32 {
    chance_of_falling(field, (unit, pose), modifier) * fall_cost(field, estimates, (unit, pose), 0)
}

/// The chance that a piloting roll brings the unit down.
pub fn chance_of_falling(field: &Field, (unit, pose): UnitInPose, modifier: i16) -> f32 {
    if pose.prone || pose.is_non_mek {
        0.0
    } else if unit.is_helpless() {
        1.0
    } else {
        1.0 - chance(unit.piloting_target(field, pose.position) + modifier)
    }
}

/// Returns `None` if the rules do not allow the attack.
pub fn exchange(
    field: &Field,
    estimates: &UnitEstimates,
    attacker: UnitInPose,
    target: UnitInPose,
    attack: PhysicalAttack,
) -> Option<Exchange> {
    let (attacking_unit, attacking_pose) = attacker;
    let (target_unit, target_pose) = target;
    let strike = melee::strike(field, attacker, target, attack)?;
    let hit_chance = chance(strike.needed.total());
    let table_worth = match strike.table {
        HitTable::Punch => PUNCH_TABLE_WORTH,
        HitTable::Normal | HitTable::Kick => 1.0,
    };
    // Legs have no rear armour, so a kick gains nothing from behind.
    let attack_side = if strike.table == HitTable::Kick {
        AttackSide::Front
    } else {
        aim::attack_side(attacking_pose, target_unit, target_pose)
    };
    let damage = match attack {
        // Most of a leg attack's worth is in its roll for critical hits.
        PhysicalAttack::LegAttack => f32::from(strike.damage) + CRITICAL_HIT,
        // Troops that could do no harm up there would only be out of the battle.
        PhysicalAttack::Swarm if melee::swarm_damage(attacking_unit) == 0 => 0.0,
        PhysicalAttack::Swarm => {
            let criticals = CRITICAL_HITS_IN_A_SWARM_ROUND * CRITICAL_HIT;
            ROUNDS_SWARMING * (f32::from(melee::swarm_damage(attacking_unit)) + criticals)
        }
        PhysicalAttack::BrushOff => {
            f32::from(strike.damage) + ROUNDS_SWARMING * f32::from(melee::swarm_damage(target_unit))
        }
        _ if target_unit.design.kind() == UnitKind::Infantry => DAMAGE_PER_SOLDIER * f32::from(strike.damage),
        _ => strike.damage.into(),
    };
    let rolls = attack.rolls_on_hit();
    let roll_cost = |party, modifier: Option<i16>| match modifier {
        Some(modifier) => piloting_roll_cost(field, estimates, party, modifier),
        None => 0.0,
    };
    let own_worth = estimates[attacking_unit.id].point_worth(AttackSide::Front);
    let dealt_on_hit =
        damage * table_worth * estimates[target_unit.id].point_worth(attack_side) + roll_cost(target, rolls.target);
    let taken_on_hit = f32::from(strike.recoil) * own_worth + roll_cost(attacker, rolls.attacker);
    let taken_on_miss = match attack {
        PhysicalAttack::Kick => piloting_roll_cost(field, estimates, attacker, MISSED_KICK_MODIFIER),
        PhysicalAttack::BrushOff => f32::from(strike.damage) * own_worth,
        PhysicalAttack::DeathFromAbove => {
            MISSED_LANDING_COST * fall_cost(field, estimates, attacker, MISSED_LANDING_LEVELS)
        }
        _ => 0.0,
    };
    Some(Exchange {
        dealt: hit_chance * dealt_on_hit,
        taken: hit_chance * taken_on_hit + (1.0 - hit_chance) * taken_on_miss,
    })
}

/// The mean kick damage of a Mek that stands beside an enemy. It is taken to land a kick every second round.
pub fn kick_beside_an_enemy(unit: &Combatant) -> f32 {
    kick_landing_one_round_in(2, unit)
}

/// The mean kick damage of a Mek in a round of a close fight. It is taken to land a kick every third round.
pub fn kick_in_a_usual_round(unit: &Combatant) -> f32 {
    kick_landing_one_round_in(3, unit)
}

fn kick_landing_one_round_in(rounds: u16, unit: &Combatant) -> f32 {
    f32::from(unit.tons()) / f32::from(rounds * TONS_FOR_A_POINT_OF_KICK)
}

/// No kick or leg attack of the unit's does more.
pub fn most_kick_damage(unit: &Combatant) -> f32 {
    if unit.move_class.is_infantry {
        MAX_LEG_ATTACK_DAMAGE + f32::from(melee::myomer_damage(unit))
    } else {
        f32::from(unit.tons()) * (TRIPLE_STRENGTH_MULTIPLIER / f32::from(TONS_FOR_A_POINT_OF_KICK))
            + f32::from(melee::damage_for_skill(unit))
    }
}

/// A Mek's best attack of the physical phase, or infantry's best anti-Mek attack, if any is worth its risk.
pub fn best_attack(
    field: &Field,
    estimates: &UnitEstimates,
    attacker: UnitInPose,
    target: UnitInPose,
) -> Option<(PhysicalAttack, Exchange)> {
    let (unit, _) = attacker;
    let attacks: &[PhysicalAttack] = if unit.move_class.is_mek() {
        &PhysicalAttack::IN_PHYSICAL_PHASE
    } else if unit.move_class.is_infantry {
        &PhysicalAttack::ANTI_MEK
    } else {
        &[]
    };
    let is_worth_trying = |attack: &PhysicalAttack| match attack {
        // The right arm's punch is tried along with the left's.
        PhysicalAttack::Punch(Location::RightArm) => false,
        PhysicalAttack::Weapon => unit.capabilities.has_melee_weapon,
        PhysicalAttack::BrushOff => unit.status.swarmed_by.is_some(),
        _ => true,
    };
    let assess = |attack| Some((attack, exchange(field, estimates, attacker, target, attack)?));
    let with_other_punch = |attack: PhysicalAttack| match (assess(attack), attack.other_punch().and_then(assess)) {
        (Some((_, first)), Some((_, second))) => {
            // A punch costs the attacker nothing, so only what is dealt adds up.
            let dealt = first.dealt + second.dealt;
            Some((attack, Exchange { dealt, ..first }))
        }
        (first, second) => first.or(second),
    };
    attacks
        .iter()
        .copied()
        .filter(is_worth_trying)
        .filter_map(with_other_punch)
        .filter(|(_, exchange)| exchange.net() > 0.0)
        .max_by(|(_, a), (_, b)| a.net().total_cmp(&b.net()))
}
