//! The leg and swarm attacks of battle armour and soldiers.

use super::{PhysicalAttack, PhysicalAttackFigures, UnitInPose};
use crate::battle::aim::{self, Modifier, TargetNumber};
use crate::battle::tables::HitTable;
use crate::battle::{Combatant, visibility};
use crate::unit::{DamageClass, Device, RangeBracket, UnitKind, mean_cluster_hits};

const LEG_ATTACK_DAMAGE: u16 = 4;

pub(super) fn assault(
    (attacker, from): UnitInPose,
    (target, to): UnitInPose,
    blow: PhysicalAttack,
) -> Option<PhysicalAttackFigures> {
    let is_beside_it = from.position.hex == to.position.hex && from.position.level == to.position.level;
    // Only one unit at a time can cling to a Mek.
    let is_free =
        attacker.status.swarming.is_none() && (blow == PhysicalAttack::LegAttack || target.status.swarmed_by.is_none());
    if !is_beside_it || !is_free || !attacker.design.blueprint().is_anti_mek() || !target.move_class.is_mek() {
        return None;
    }
    let mut needed = TargetNumber::default();
    needed.add(Modifier::Skill, attacker.crew.piloting());
    let for_numbers = modifier_for_numbers(attacker.design.kind(), attacker.capabilities.troopers, blow)?;
    needed.add(Modifier::Numbers, for_numbers);
    aim::target_terms(target, to, 0).add_to(&mut needed);
    visibility::for_a_blow(attacker, target).add_to(&mut needed);
    let damage = if blow == PhysicalAttack::Swarm {
        0
    } else {
        LEG_ATTACK_DAMAGE + vibro_claws(attacker)
    };
    Some(PhysicalAttackFigures {
        needed,
        damage,
        group_size: damage,
        table: HitTable::Kick,
        recoil: 0,
    })
}

/// Follows the tables of leg and swarm attacks. `None` if too few troopers are left.
pub fn modifier_for_numbers(kind: UnitKind, troopers: u8, blow: PhysicalAttack) -> Option<i16> {
    let is_battle_armor = kind == UnitKind::BattleArmor;
    // Each pair is the fewest troopers for a modifier, and that modifier.
    let steps: &[(u8, i16)] = match blow {
        PhysicalAttack::Swarm if is_battle_armor => &[(4, 2), (1, 5)],
        PhysicalAttack::Swarm => &[(22, 2), (16, 5)],
        _ if is_battle_armor => &[(4, 0), (3, 2), (2, 5), (1, 7)],
        _ => &[(22, 0), (16, 2), (10, 5), (5, 7)],
    };
    let step = steps.iter().find(|&&(fewest, _)| troopers >= fewest);
    step.map(|&(_, modifier)| modifier)
}

/// Each adds a point to a leg or swarm attack.
fn vibro_claws(unit: &Combatant) -> u16 {
    unit.design
        .parts()
        .iter()
        .filter(|part| part.item.device == Some(Device::VibroClaw))
        .count() as u16
}

/// What troops do in each round that they cling to a Mek. Every suit's guns hit, but for missiles, and a platoon does
/// the usual damage of its small arms.
pub fn swarm_damage(unit: &Combatant) -> u16 {
    let is_platoon = unit.design.kind() == UnitKind::Infantry;
    let mut damage = 0.0;
    for (_, gun) in unit.usable_guns() {
        let attack = &gun.attacks[0];
        let copies = unit.copies_of(gun);
        damage += match attack.small_arm {
            Some(small_arm) if is_platoon => small_arm.damage * mean_cluster_hits(copies, 0),
            _ if is_platoon || attack.class == DamageClass::Missile => 0.0,
            _ => f32::from(copies) * f32::from(attack.damage[RangeBracket::Short]),
        };
    }
    damage.round() as u16 + vibro_claws(unit)
}
