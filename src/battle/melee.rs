//! Physical attacks: whether one can be made, its number and its damage.

use serde::{Deserialize, Serialize};

use super::aim::{self, Modifier, TargetNumber, Term};
use super::movement::STEEPEST_STEP;
use super::tables::{DAMAGE_GROUP, HitTable};
use super::{Combatant, Gait, Mover, Pose, Step, Stride};
use crate::board::Board;
use crate::unit::{Location, Role, System};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blow {
    /// With this arm.
    Punch(Location),
    Kick,
    Hatchet,
    Charge,
    DeathFromAbove,
}

impl Blow {
    /// Those that are chosen in the physical phase.
    pub const AT_REST: [Self; 4] =
        [Self::Kick, Self::Hatchet, Self::Punch(Location::LeftArm), Self::Punch(Location::RightArm)];

    /// The one that is declared with a move at this gait.
    pub fn ramming(gait: Gait) -> Self {
        if gait == Gait::Jump { Self::DeathFromAbove } else { Self::Charge }
    }

    /// The blow that comes along with this one if it can.
    pub fn partner(self) -> Option<Self> {
        let Self::Punch(arm) = self else { return None };
        Location::ARMS.into_iter().find(|&other| other != arm).map(Self::Punch)
    }

    /// The modifiers of the piloting rolls that a hit forces on the attacker and on the target.
    pub fn rolls_on_hit(self) -> [Option<i16>; 2] {
        match self {
            Self::Punch(_) | Self::Hatchet => [None, None],
            Self::Kick => [None, Some(0)],
            Self::Charge => [Some(2), Some(2)],
            Self::DeathFromAbove => [Some(4), Some(2)],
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
pub type Posed<'a> = (&'a Combatant<'a>, Pose);

/// `None` if the blow cannot be struck.
pub fn strike(board: &Board, (attacker, from): Posed, (target, to): Posed, blow: Blow) -> Option<Strike> {
    let able = !attacker.is_helpless() && !from.prone && from.gait != Gait::Sprint;
    if !able || from.position.hex.distance(to.position.hex) != 1 {
        return None;
    }
    let (tons, rise) = (attacker.tons(), to.position.level - from.position.level);
    let skill_gap = i16::from(attacker.skills.piloting) - i16::from(target.skills.piloting);
    let degrees = aim::bearing(from, to).degrees();
    let (modifier, damage, table, recoil) = match blow {
        Blow::Punch(arm) => {
            let table = match (rise, to.prone) {
                (0, false) => HitTable::Punch,
                (1, false) => HitTable::Kick,
                (1, true) => HitTable::Normal,
                _ => return None,
            };
            let (modifier, damage) = punch(attacker, arm, degrees)?;
            (modifier, damage, table, 0)
        }
        Blow::Kick => {
            let table = match (rise, to.prone) {
                (0, false) => HitTable::Kick,
                (-1, false) => HitTable::Punch,
                (0, true) => HitTable::Normal,
                _ => return None,
            };
            let (modifier, damage) = kick(attacker).filter(|_| aim::is_ahead(degrees))?;
            (modifier, damage, table, 0)
        }
        Blow::Hatchet if (-1 + i16::from(to.prone)..=1).contains(&rise) => {
            (hatchet(attacker, degrees)?, tons / 5, HitTable::Normal, 0)
        }
        Blow::Charge if degrees == 0 && !to.prone && rise.abs() <= STEEPEST_STEP => {
            (skill_gap, (tons * u16::from(from.hexes)).div_ceil(10), HitTable::Normal, target.tons().div_ceil(10))
        }
        Blow::DeathFromAbove if degrees == 0 => {
            let table = if to.prone { HitTable::Normal } else { HitTable::Punch };
            (skill_gap, (3 * tons).div_ceil(10), table, tons.div_ceil(5))
        }
        _ => return None,
    };
    let hex = &board[to.position.hex];
    let woods = if blow == Blow::DeathFromAbove || to.position.level != hex.floor() { 0 } else { hex.woods() };
    let own: [Term; 4] = [
        (Modifier::Skill, attacker.skills.piloting.into()),
        aim::own_move_term(from),
        (Modifier::Weapon, modifier),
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

/// Whether a move that ends at `end` has the MP to go on into the target, and the target may be rammed.
pub fn can_ram(mover: &Mover, end: &Stride, target: &Combatant) -> bool {
    let (unit, at) = (mover.unit, end.position);
    let gets_there = match mover.gait {
        Gait::Jump => mover.jump(unit.pose.position, target.hex(), at.facing).is_some_and(|it| it.hexes > end.hexes),
        Gait::Walk | Gait::Run => mover.step(end, Step::Forward).is_some_and(|it| it.hexes > 1),
        Gait::Still | Gait::Sprint => false,
    };
    let is_open = target.turn.moved && target.turn.ramming.is_none() && target.side != unit.side;
    gets_there && is_open && at.hex.neighbour(at.facing) == target.hex()
}

fn arm_reaches(unit: &Combatant, arm: Location, degrees: i16) -> bool {
    let outward = if arm == Location::RightArm { degrees } else { -degrees };
    let usable = arm.is_arm() && !unit.turn.fired_from.contains(arm) && !unit.design.blueprint().is_quad();
    usable && unit.fitness.works(unit.design, System::Shoulder, arm) && (-60..=120).contains(&outward)
}

fn missing(unit: &Combatant, systems: &[System], limb: Location) -> i16 {
    systems.iter().filter(|&&system| !unit.fitness.works(unit.design, system, limb)).count() as i16
}

fn punch(unit: &Combatant, arm: Location, degrees: i16) -> Option<(i16, u16)> {
    let actuators = missing(unit, &[System::UpperArm, System::LowerArm], arm);
    let hand = missing(unit, &[System::Hand], arm) * (1 - missing(unit, &[System::LowerArm], arm));
    arm_reaches(unit, arm, degrees).then_some((2 * actuators + hand, unit.tons().div_ceil(10) >> actuators))
}

/// With the better of the legs that did not fire.
fn kick(unit: &Combatant) -> Option<(i16, u16)> {
    let front_legs = &unit.design.blueprint().legs()[..2];
    let kicks = front_legs.iter().filter(|&&leg| !unit.turn.fired_from.contains(leg)).map(|&leg| {
        let actuators = missing(unit, &[System::UpperLeg, System::LowerLeg], leg);
        (-2 + 2 * actuators + missing(unit, &[System::Foot], leg), (unit.tons() / 5) >> actuators)
    });
    kicks.min_by_key(|kick| kick.0).filter(|_| unit.fitness.legs_lost + unit.fitness.hip_hits == 0)
}

fn hatchet(unit: &Combatant, degrees: i16) -> Option<i16> {
    let parts = unit.design.parts().iter();
    let whole =
        parts.filter(|part| matches!(part.item.role, Role::Melee(_)) && !part.slots.overlaps(unit.fitness.disabled));
    let arms = whole.map(|part| part.location);
    arms.filter(|&arm| arm_reaches(unit, arm, degrees) && missing(unit, &[System::Hand], arm) == 0)
        .map(|arm| -1 + 2 * missing(unit, &[System::UpperArm, System::LowerArm], arm))
        .min()
}
