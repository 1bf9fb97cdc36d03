//! Physical attacks: whether one can be made, its number and its damage.

use serde::{Deserialize, Serialize};

use super::aim::{self, Modifier, TargetNumber, Term};
use super::going::STEEPEST_STEP;
use super::posture::is_ahead;
use super::tables::{DAMAGE_GROUP, HitTable};
use super::{Combatant, Field, Gait, Mover, Pose, Step, Stride};

use crate::unit::{Class, Device, Location, Role, System, UnitKind, mean_cluster_hits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blow {
    /// With this arm.
    Punch(Location),
    Kick,
    /// With a hatchet, a sword, a tool or the like.
    Weapon,
    Charge,
    DeathFromAbove,
    /// At the troops that cling to it.
    BrushOff,
    LegAttack,
    /// Troops climb the Mek, to strike it in every round that follows.
    Swarm,
}

impl Blow {
    /// Those that are chosen in the physical phase.
    pub const AT_REST: [Self; 5] = [
        Self::Kick,
        Self::Weapon,
        Self::Punch(Location::LeftArm),
        Self::Punch(Location::RightArm),
        Self::BrushOff,
    ];
    /// Those that troops make in place of firing.
    pub const ASSAULTS: [Self; 2] = [Self::LegAttack, Self::Swarm];

    /// The one that is declared with a move at this gait.
    pub fn ramming(gait: Gait) -> Self {
        if gait == Gait::Jump {
            Self::DeathFromAbove
        } else {
            Self::Charge
        }
    }

    /// The blow that comes along with this one if it can.
    pub fn partner(self) -> Option<Self> {
        let Self::Punch(arm) = self else { return None };
        Location::ARMS.into_iter().find(|&other| other != arm).map(Self::Punch)
    }

    /// The modifiers of the piloting rolls that a hit forces on the attacker and on the target.
    pub fn rolls_on_hit(self) -> [Option<i16>; 2] {
        match self {
            Self::Kick => [None, Some(0)],
            Self::Charge => [Some(2), Some(2)],
            Self::DeathFromAbove => [Some(4), Some(2)],
            _ => [None, None],
        }
    }
}

/// The levels that a Mek falls when it misses with death from above.
pub const MISSED_LANDING_LEVELS: i16 = 2;

#[derive(Clone, Debug)]
pub struct Strike {
    pub needed: TargetNumber,
    pub damage: u16,
    /// The most that lands on one location at a time.
    pub group: u16,
    pub table: HitTable,
    /// What a hit costs the attacker.
    pub recoil: u16,
}

/// A unit, and the pose that it has or might have.
pub type Posed<'a> = (&'a Combatant, Pose);

/// `None` if the blow cannot be struck.
#[inline]
pub fn strike(field: &Field, (attacker, from): Posed, (target, to): Posed, blow: Blow) -> Option<Strike> {
    let able = !attacker.is_helpless() && !from.prone && from.gait != Gait::Sprint;
    let distance = from.position.hex.distance(to.position.hex);
    if !able || distance > 1 || (blow == Blow::BrushOff) != target.status.swarming.is_some() {
        return None;
    }
    if Blow::ASSAULTS.contains(&blow) {
        return assault((attacker, from), (target, to), blow);
    }
    // Troops can only be trodden on, and only a foot reaches into a Mek's own hex.
    let in_reach = if distance == 0 {
        matches!(blow, Blow::Kick | Blow::BrushOff)
    } else {
        !target.going.troops
    };
    if !attacker.going.is_mek() || !in_reach {
        return None;
    }
    let low = to.prone || to.low;
    let (tons, rise) = (attacker.tons(), to.position.level - from.position.level);
    let skill_gap = attacker.crew.piloting() - target.crew.piloting();
    let degrees = aim::bearing(from, to).degrees();
    let (modifier, damage, table, recoil) = match blow {
        Blow::Punch(arm) => {
            let table = match (rise, low) {
                (0, false) => HitTable::Punch,
                (1, false) => HitTable::Kick,
                (1, true) => HitTable::Normal,
                _ => return None,
            };
            let (modifier, damage) = punch(attacker, arm, degrees)?;
            (modifier, damage, table, 0)
        }
        Blow::Kick => {
            let table = match (rise, low) {
                (0, false) => HitTable::Kick,
                (-1, false) => HitTable::Punch,
                (0, true) => HitTable::Normal,
                _ => return None,
            };
            let (modifier, damage) = kick(attacker).filter(|_| is_ahead(degrees))?;
            (modifier + 3 * i16::from(target.going.troops), damage, table, 0)
        }
        Blow::Weapon if (-1 + i16::from(low)..=1).contains(&rise) => {
            let (modifier, damage) = swing(attacker, degrees)?;
            (modifier, damage, HitTable::Normal, 0)
        }
        Blow::BrushOff if target.status.swarming == Some(attacker.id) => {
            let (modifier, damage) = Location::ARMS
                .into_iter()
                .filter_map(|arm| punch(attacker, arm, 0))
                .min()?;
            let own = [
                (Modifier::Skill, attacker.crew.piloting()),
                (Modifier::Weapon, modifier + 4),
            ];
            return Some(Strike {
                needed: TargetNumber::default().with(own),
                damage,
                group: damage,
                table: HitTable::Normal,
                recoil: 0,
            });
        }
        Blow::Charge if degrees == 0 && !low && rise.abs() <= STEEPEST_STEP => {
            let (damage, recoil) = charge_damage(attacker, from.hexes, target);
            (skill_gap, damage, HitTable::Normal, recoil)
        }
        Blow::DeathFromAbove if degrees == 0 && !to.low => {
            let table = if to.prone { HitTable::Normal } else { HitTable::Punch };
            (skill_gap, (3 * tons).div_ceil(10), table, tons.div_ceil(5))
        }
        _ => return None,
    };
    let board = field.board();
    let hex = &board[to.position.hex];
    let woods = if blow == Blow::DeathFromAbove || to.position.level != hex.floor() {
        0
    } else {
        hex.woods()
    };
    let own: [Term; 4] = [
        (Modifier::Skill, attacker.crew.piloting()),
        aim::own_move_term(attacker, from),
        (
            Modifier::Weapon,
            modifier + 2 * i16::from(attacker.fitness.devices.has(Device::IndustrialTsm)),
        ),
        (Modifier::TargetWoods, woods),
    ];
    let under_water = to.is_submerged(board) || blow == Blow::Kick && from.position.wading(board) > 0;
    let damage = if under_water { damage / 2 } else { damage };
    let group = if recoil > 0 { DAMAGE_GROUP } else { damage };
    Some(Strike {
        needed: TargetNumber::default().with(own).with(aim::target_terms(target, to, 1)),
        damage,
        group,
        table,
        recoil,
    })
}

/// To the target, and to the attacker.
pub(super) fn charge_damage(attacker: &Combatant, hexes: u8, target: &Combatant) -> (u16, u16) {
    (
        attacker.tons().saturating_mul(hexes.into()).div_ceil(10),
        target.tons().div_ceil(10),
    )
}

/// Whether a move that ends at `end` has the MP to go on into the target, and the target may be rammed.
pub fn can_ram(mover: &Mover, end: &Stride, target: &Combatant) -> bool {
    let (unit, at) = (mover.unit, end.position);
    let gets_there = match mover.gait {
        Gait::Jump => mover
            .jump(unit.pose.position, target.hex(), at.facing)
            .is_some_and(|it| it.hexes > end.hexes),
        Gait::Walk | Gait::Run => mover.step(end, Step::Forward).is_some_and(|it| it.hexes > 1),
        Gait::Still | Gait::Sprint => false,
    };
    let is_open = target.turn.moved
        && target.turn.ramming.is_none()
        && target.side != unit.side
        && unit.going.is_mek()
        && target.going.is_mek();
    gets_there && is_open && at.hex.neighbour(at.facing) == target.hex()
}

fn arm_reaches(unit: &Combatant, arm: Location, degrees: i16) -> bool {
    let outward = if arm == Location::RightArm { degrees } else { -degrees };
    let usable = arm.is_arm() && !unit.turn.fired_from.contains(arm) && !unit.design.blueprint().is_quad();
    usable && unit.fitness.works(&unit.design, System::Shoulder, arm) && (-60..=120).contains(&outward)
}

fn missing(unit: &Combatant, systems: &[System], limb: Location) -> i16 {
    systems
        .iter()
        .filter(|&&system| !unit.fitness.works(&unit.design, system, limb))
        .count() as i16
}

fn punch(unit: &Combatant, arm: Location, degrees: i16) -> Option<(i16, u16)> {
    let actuators = missing(unit, &[System::UpperArm, System::LowerArm], arm);
    let hand = missing(unit, &[System::Hand], arm) * (1 - missing(unit, &[System::LowerArm], arm));
    arm_reaches(unit, arm, degrees).then_some((
        2 * actuators + hand,
        muscle(unit) * (unit.tons().div_ceil(10) >> actuators),
    ))
}

/// With the better of the legs that did not fire.
fn kick(unit: &Combatant) -> Option<(i16, u16)> {
    let front_legs = &unit.design.blueprint().legs()[..2];
    let kicks = front_legs
        .iter()
        .filter(|&&leg| !unit.turn.fired_from.contains(leg))
        .map(|&leg| {
            let actuators = missing(unit, &[System::UpperLeg, System::LowerLeg], leg);
            (
                -2 + 2 * actuators + missing(unit, &[System::Foot], leg),
                muscle(unit) * ((unit.tons() / 5) >> actuators),
            )
        });
    kicks
        .min_by_key(|kick| kick.0)
        .filter(|_| unit.fitness.legs_lost + unit.fitness.hip_hits == 0)
}

/// With the best of the weapons that it can bring to bear.
fn swing(unit: &Combatant, degrees: i16) -> Option<(i16, u16)> {
    if !unit.fitness.swings {
        return None;
    }
    let whole = unit
        .design
        .parts()
        .iter()
        .filter(|part| !part.slots.overlaps(unit.fitness.disabled));
    let swings = whole.filter_map(|part| {
        let (&Role::Melee(weapon), limb) = (&part.item.role, part.location) else {
            return None;
        };
        let in_arm = limb.is_arm() && !unit.design.blueprint().is_quad();
        let reaches = if in_arm {
            arm_reaches(unit, limb, degrees)
        } else {
            is_ahead(degrees)
        };
        let actuators = if in_arm {
            missing(unit, &[System::UpperArm, System::LowerArm], limb)
        } else {
            0
        };
        let damage = weapon.damage_for(unit.tons()) * if weapon.tons_a_point > 0 { muscle(unit) } else { 1 };
        (reaches && !(weapon.hand && missing(unit, &[System::Hand], limb) > 0))
            .then_some((weapon.to_hit + 2 * actuators, damage))
    });
    swings.min_by_key(|swing| swing.0)
}

/// What its myomer multiplies a blow by.
fn muscle(unit: &Combatant) -> u16 {
    1 + u16::from(unit.is_pumped() || unit.fitness.devices.has(Device::IndustrialTsm))
}

fn claws(unit: &Combatant) -> u16 {
    unit.design
        .parts()
        .iter()
        .filter(|part| part.item.device == Some(Device::VibroClaw))
        .count() as u16
}

fn assault((attacker, from): Posed, (target, to): Posed, blow: Blow) -> Option<Strike> {
    let together = from.position.hex == to.position.hex && from.position.level == to.position.level;
    let is_free = attacker.status.swarming.is_none() && (blow == Blow::LegAttack || target.status.swarmed_by.is_none());
    if !(together && is_free && attacker.design.blueprint().is_anti_mek() && target.going.is_mek()) {
        return None;
    }
    // The fewest troopers for each modifier.
    let steps: &[(u8, i16)] = match (attacker.design.kind() == UnitKind::BattleArmor, blow == Blow::Swarm) {
        (true, false) => &[(4, 0), (3, 2), (2, 5), (1, 7)],
        (false, false) => &[(22, 0), (16, 2), (10, 5), (5, 7)],
        (true, true) => &[(4, 2), (1, 5)],
        (false, true) => &[(22, 2), (16, 5)],
    };
    let (_, numbers) = *steps.iter().find(|step| attacker.fitness.troopers >= step.0)?;
    let own = [
        (Modifier::Skill, attacker.crew.piloting()),
        (Modifier::Numbers, numbers),
    ];
    let damage = if blow == Blow::Swarm { 0 } else { 4 + claws(attacker) };
    let needed = TargetNumber::default().with(own).with(aim::target_terms(target, to, 0));
    Some(Strike {
        needed,
        damage,
        group: damage,
        table: HitTable::Kick,
        recoil: 0,
    })
}

/// What troops do in each round that they cling to a Mek. Every suit's guns hit; a platoon does its usual damage.
pub fn swarm_damage(unit: &Combatant) -> u16 {
    let damages = unit
        .usable_guns()
        .map(|(_, gun)| (f32::from(unit.copies_of(gun)), &gun.attacks[0]));
    let damage: f32 = damages
        .map(|(copies, attack)| match attack.small_arm {
            Some(arm) if unit.design.kind() == UnitKind::Infantry => arm.damage * mean_cluster_hits(copies as u8, 0),
            _ if attack.class == Class::Missile || unit.design.kind() == UnitKind::Infantry => 0.0,
            _ => copies * f32::from(attack.damage[0]),
        })
        .sum();
    damage.round() as u16 + claws(unit)
}
