//! The leg and swarm attacks of battle armour and soldiers.

use super::{PhysicalAttack, PhysicalAttackFigures, UnitInPose};
use crate::battle::aim::{self, Modifier, TargetNumber, modifier_if};
use crate::battle::tables::HitTable;
use crate::battle::{Combatant, Gait, visibility};
use crate::unit::{DamageClass, Device, RangeBracket, Skills, UnitKind, mean_cluster_hits};

const LEG_ATTACK_DAMAGE: u16 = 4;
const MYOMER_DAMAGE_FOR_A_SUIT: u16 = 2;
const VEHICLE_TARGET_MODIFIER: i16 = -2;
/// This is added to the driving roll of a vehicle that moves at flank speed to throw swarming troops off.
pub const SHAKE_OFF_MODIFIER: i16 = 4;

pub(super) fn assault(
    (attacker, from): UnitInPose,
    (target, to): UnitInPose,
    blow: PhysicalAttack,
) -> Option<PhysicalAttackFigures> {
    let is_beside_it = from.position.hex == to.position.hex && from.position.level == to.position.level;
    // Only one unit at a time can cling to a machine.
    let is_free =
        attacker.status.swarming.is_none() && (blow == PhysicalAttack::LegAttack || target.status.swarmed_by.is_none());
    let is_a_grounded_vehicle = target.design.kind() == UnitKind::Vehicle && !target.is_airborne();
    let can_be_climbed = target.move_class.is_mek() || is_a_grounded_vehicle && blow == PhysicalAttack::Swarm;
    if !is_beside_it || !is_free || !can_be_climbed || attacker.turn.has_dismounted {
        return None;
    }
    let mut needed = TargetNumber::default();
    needed.add(Modifier::Skill, anti_mek_skill(attacker)?);
    needed.add(
        Modifier::VehicleTarget,
        modifier_if(is_a_grounded_vehicle, VEHICLE_TARGET_MODIFIER),
    );
    let for_numbers = modifier_for_numbers(attacker.design.kind(), attacker.capabilities.troopers, blow)?;
    needed.add(Modifier::Numbers, for_numbers);
    aim::target_terms(target, to, 0).add_to(&mut needed);
    visibility::for_a_blow(attacker, target).add_to(&mut needed);
    let damage = if blow == PhysicalAttack::Swarm {
        0
    } else {
        LEG_ATTACK_DAMAGE + vibro_claws(attacker) + myomer_damage(attacker)
    };
    Some(PhysicalAttackFigures {
        needed,
        damage,
        group_size: damage,
        table: HitTable::Kick,
        recoil: 0,
    })
}

/// Soldiers who have not been trained for it may still try, unless they are mechanised. `None` for any who may not.
fn anti_mek_skill(unit: &Combatant) -> Option<i16> {
    let blueprint = unit.design.blueprint();
    if blueprint.is_anti_mek() {
        Some(unit.crew.piloting())
    } else if blueprint.platoon().is_some() && !unit.is_mechanized() {
        Some(Skills::WORST.into())
    } else {
        None
    }
}

/// What myomer boosters add to a squad's leg or swarm attack.
pub fn myomer_damage(unit: &Combatant) -> u16 {
    if unit.capabilities.devices.has(Device::MyomerBooster) {
        MYOMER_DAMAGE_FOR_A_SUIT * u16::from(unit.capabilities.troopers)
    } else {
        0
    }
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

/// What troops do in each round that they cling to a machine. Every suit's guns hit, but for missiles, small arms and
/// those on its body, and a platoon does the usual damage of its small arms.
pub fn swarm_damage(unit: &Combatant) -> u16 {
    let is_platoon = unit.design.kind() == UnitKind::Infantry;
    let mut damage = 0.0;
    for (_, gun) in unit.usable_guns() {
        let attack = &gun.attacks[0];
        let copies = unit.copies_of(gun);
        damage += match attack.small_arm {
            Some(small_arm) if is_platoon => small_arm.damage * mean_cluster_hits(copies, 0),
            Some(_) => 0.0,
            None if is_platoon || gun.is_on_suit_body || attack.class == DamageClass::Missile => 0.0,
            None => f32::from(copies) * f32::from(attack.damage[RangeBracket::Short]),
        };
    }
    damage.round() as u16 + vibro_claws(unit) + myomer_damage(unit)
}

impl Combatant {
    /// Whether it is a swarmed vehicle, and a move at this gait gives it a roll to throw the troops off.
    pub fn shakes_troops_at(&self, gait: Gait) -> bool {
        self.status.swarmed_by.is_some() && gait == Gait::Run && !self.move_class.is_mek()
    }
}
