//! Physical attacks: whether one can be made, its number and its damage, by the rulebook's table of them.

mod limbs;
mod troops;

use serde::{Deserialize, Serialize};

use super::aim::{self, Modifier, TargetNumber, modifier_if};
use super::move_class::STEEPEST_STEP;
use super::tables::{DAMAGE_GROUP, HitTable};
use super::{Combatant, Field, Gait, MoveState, MoveStep, Mover, Pose, spotting, visibility};
use crate::board::Board;
use crate::unit::{Ability, Device, Location, UnitKind};
use limbs::LimbAttack;

pub use limbs::{TONS_FOR_A_POINT_OF_KICK, TONS_FOR_A_POINT_OF_PUNCH, kick_damage};
pub(super) use troops::SHAKE_OFF_MODIFIER;
pub use troops::{modifier_for_numbers, myomer_damage, swarm_damage};

/// The levels that a Mek falls when it misses with death from above.
pub const MISSED_LANDING_LEVELS: i16 = 2;
/// The piloting modifier for a Mek that misses with a kick.
pub const MISSED_KICK_MODIFIER: i16 = 0;
/// The piloting modifier for both parties to a charge.
pub(super) const CHARGE_PILOTING_MODIFIER: i16 = 2;

const KICK_AT_TROOPS_MODIFIER: i16 = 3;
const BRUSH_OFF_MODIFIER: i16 = 4;
const WATER_COVER_MODIFIER: i16 = 1;
const INDUSTRIAL_TSM_MODIFIER: i16 = 2;
const MELEE_SPECIALIST_MODIFIER: i16 = -1;
/// A Frogman's blows are easier in water of this depth or more.
const DEEP_WATER: i16 = 2;
const FROGMAN_MODIFIER: i16 = -1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PhysicalAttack {
    /// A punch with this arm.
    Punch(Location),
    Kick,
    /// A blow with a hatchet, a sword, a tool or the like.
    Weapon,
    Charge,
    DeathFromAbove,
    /// A Mek swipes at the troops that cling to it.
    BrushOff,
    LegAttack,
    /// Troops climb the Mek or vehicle, to strike it in every round that follows.
    Swarm,
}

impl PhysicalAttack {
    /// The blows that are chosen in the physical phase.
    pub const IN_PHYSICAL_PHASE: [Self; 5] = [
        Self::Kick,
        Self::Weapon,
        Self::Punch(Location::LeftArm),
        Self::Punch(Location::RightArm),
        Self::BrushOff,
    ];
    /// The attacks that troops make in place of firing.
    pub const ANTI_MEK: [Self; 2] = [Self::LegAttack, Self::Swarm];

    /// The blow that is declared with a move at this gait.
    pub fn ramming(gait: Gait) -> Self {
        if gait == Gait::Jump {
            Self::DeathFromAbove
        } else {
            Self::Charge
        }
    }

    /// The blow that comes along with this one if it can, which is a punch with the other arm.
    pub fn other_punch(self) -> Option<Self> {
        let Self::Punch(arm) = self else { return None };
        Location::ARMS.into_iter().find(|&other| other != arm).map(Self::Punch)
    }

    pub fn rolls_on_hit(self) -> RollsOnHit {
        match self {
            Self::Kick => RollsOnHit {
                attacker: None,
                target: Some(0),
            },
            Self::Charge => RollsOnHit {
                attacker: Some(CHARGE_PILOTING_MODIFIER),
                target: Some(CHARGE_PILOTING_MODIFIER),
            },
            Self::DeathFromAbove => RollsOnHit {
                attacker: Some(4),
                target: Some(2),
            },
            _ => RollsOnHit {
                attacker: None,
                target: None,
            },
        }
    }
}

/// The modifier of the piloting roll that a hit forces on each party, if it forces one.
pub struct RollsOnHit {
    pub attacker: Option<i16>,
    pub target: Option<i16>,
}

/// The figures of one blow.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PhysicalAttackFigures {
    pub needed: TargetNumber,
    /// For a kick at a platoon, it is the soldiers killed.
    pub damage: u16,
    /// The most that lands on one location at a time.
    pub group_size: u16,
    pub table: HitTable,
    /// The damage that a hit costs the attacker.
    pub recoil: u16,
}

/// A unit, and the pose that it has or might have.
pub type UnitInPose<'a> = (&'a Combatant, Pose);

/// What a Mek's blow comes to, before its pilot, its move and the ground are counted.
struct BareStrike {
    modifier: i16,
    damage: u16,
    table: HitTable,
    recoil: u16,
}

impl LimbAttack {
    fn on(self, table: HitTable) -> BareStrike {
        BareStrike {
            modifier: self.modifier,
            damage: self.damage,
            table,
            recoil: 0,
        }
    }
}

/// `None` if the blow cannot be struck.
#[inline]
pub fn strike(
    field: &Field,
    (attacker, from): UnitInPose,
    (target, to): UnitInPose,
    blow: PhysicalAttack,
) -> Option<PhysicalAttackFigures> {
    let distance = from.position.hex.distance(to.position.hex);
    if distance > 1 || attacker.is_helpless() || from.prone || from.gait == Gait::Sprint {
        return None;
    }
    // Troops that cling to a Mek can only be brushed off, and nothing else can be.
    if (blow == PhysicalAttack::BrushOff) != target.status.swarming.is_some() {
        return None;
    }
    if PhysicalAttack::ANTI_MEK.contains(&blow) {
        return troops::assault((attacker, from), (target, to), blow);
    }
    // Troops can only be trodden on, and only a foot reaches into a Mek's own hex.
    let is_in_reach = if distance == 0 {
        matches!(blow, PhysicalAttack::Kick | PhysicalAttack::BrushOff)
    } else {
        !target.move_class.is_infantry
    };
    if !attacker.move_class.is_mek() || !is_in_reach {
        return None;
    }
    if blow == PhysicalAttack::BrushOff {
        return brush_off(attacker, target);
    }

    let BareStrike {
        modifier,
        mut damage,
        table,
        recoil,
    } = bare_strike((attacker, from), (target, to), blow)?;
    let board = field.board();
    let has_industrial_tsm = attacker.capabilities.devices.has(Device::IndustrialTsm);
    let mut needed = TargetNumber::default();
    needed.add(Modifier::Skill, attacker.crew.piloting());
    needed.add(Modifier::OwnMove, aim::own_move_modifier(attacker, from));
    needed.add(
        Modifier::Weapon,
        modifier + modifier_if(has_industrial_tsm, INDUSTRIAL_TSM_MODIFIER),
    );
    if blow != PhysicalAttack::DeathFromAbove {
        add_ground_terms(board, (target, to), &mut needed);
    }
    let is_small = target.design.kind() == UnitKind::BattleArmor;
    needed.add(
        Modifier::TargetSize,
        modifier_if(is_small, aim::BATTLE_ARMOR_TARGET_MODIFIER),
    );
    let is_spotting = attacker.turn.spotting.is_some();
    needed.add(
        Modifier::Spotting,
        modifier_if(is_spotting, spotting::OWN_ATTACK_MODIFIER),
    );
    aim::target_terms(target, to, 1).add_to(&mut needed);
    visibility::for_a_blow(attacker, target).add_to(&mut needed);
    if attacker.crew.has(Ability::MeleeSpecialist) {
        needed.add(Modifier::Ability(Ability::MeleeSpecialist), MELEE_SPECIALIST_MODIFIER);
    }
    if attacker.crew.has(Ability::Frogman) && board[from.position.hex].depth >= DEEP_WATER {
        needed.add(Modifier::Ability(Ability::Frogman), FROGMAN_MODIFIER);
    }
    damage += damage_for_skill(attacker);

    let is_under_water = to.is_submerged(board) || blow == PhysicalAttack::Kick && from.position.water_depth(board) > 0;
    if is_under_water {
        damage /= 2;
    }
    if target.design.kind() == UnitKind::Infantry {
        damage = target.soldiers_killed_by_a_blow(board, damage);
    }
    let group_size = if recoil > 0 { DAMAGE_GROUP } else { damage };
    Some(PhysicalAttackFigures {
        needed,
        damage,
        group_size,
        table,
        recoil,
    })
}

/// Adds what the target gains from the hex that it stands in.
#[inline]
fn add_ground_terms(board: &Board, (target, to): UnitInPose, needed: &mut TargetNumber) {
    let hex = &board[to.position.hex];
    if to.position.level != hex.floor() {
        return;
    }
    let is_wading = to.sight_point().is_tall && hex.water_over(to.position.level) == 1;
    needed.add(Modifier::TargetWoods, hex.woods_density());
    needed.add(Modifier::TargetClutter, aim::clutter_modifier(board, target, to));
    needed.add(Modifier::Cover, modifier_if(is_wading, WATER_COVER_MODIFIER));
}

/// What the pilot's ability adds to the damage of a blow.
pub fn damage_for_skill(unit: &Combatant) -> u16 {
    unit.crew.has(Ability::MeleeSpecialist).into()
}

fn bare_strike((attacker, from): UnitInPose, (target, to): UnitInPose, blow: PhysicalAttack) -> Option<BareStrike> {
    let is_low = to.prone || to.is_non_mek;
    // This many levels separate the target's feet from the attacker's, counted upward.
    let rise = to.position.level - from.position.level;
    let bearing = aim::bearing(from, to);
    let degrees = bearing.degrees();
    // The arms go with the torso, and the legs do not.
    let degrees_from_torso = || attacker.turn.twist.turn(bearing).degrees();
    let skill_gap = attacker.crew.piloting() - target.crew.piloting();
    match blow {
        PhysicalAttack::Punch(arm) => {
            let table = match (rise, is_low) {
                (0, false) => HitTable::Punch,
                (1, false) => HitTable::Kick,
                (1, true) => HitTable::Normal,
                _ => return None,
            };
            Some(limbs::punch(attacker, arm, degrees_from_torso())?.on(table))
        }
        PhysicalAttack::Kick => {
            let table = match (rise, is_low) {
                (0, false) => HitTable::Kick,
                (-1, false) => HitTable::Punch,
                (0, true) => HitTable::Normal,
                _ => return None,
            };
            let mut kick = limbs::kick(attacker, degrees)?;
            kick.modifier += modifier_if(target.move_class.is_infantry, KICK_AT_TROOPS_MODIFIER);
            Some(kick.on(table))
        }
        PhysicalAttack::Weapon => {
            let table = match (rise, is_low) {
                (0, _) | (1, true) => HitTable::Normal,
                (1, false) => HitTable::Kick,
                (-1, false) => HitTable::Punch,
                _ => return None,
            };
            Some(limbs::swing(attacker, degrees_from_torso())?.on(table))
        }
        PhysicalAttack::Charge if degrees == 0 && !is_low && rise.abs() <= STEEPEST_STEP => Some(BareStrike {
            modifier: skill_gap,
            damage: charge_damage(attacker, from.hexes_moved),
            table: HitTable::Normal,
            recoil: charge_recoil(target),
        }),
        PhysicalAttack::DeathFromAbove if degrees == 0 && !to.is_non_mek => Some(BareStrike {
            modifier: skill_gap,
            damage: (3 * attacker.tons()).div_ceil(10),
            table: if to.prone { HitTable::Normal } else { HitTable::Punch },
            recoil: attacker.tons().div_ceil(5),
        }),
        _ => None,
    }
}

/// A punch with the better arm, at the troops on the Mek itself.
fn brush_off(mek: &Combatant, troops: &Combatant) -> Option<PhysicalAttackFigures> {
    if troops.status.swarming != Some(mek.id) {
        return None;
    }
    let punches = Location::ARMS.into_iter().filter_map(|arm| limbs::punch(mek, arm, 0));
    let LimbAttack { modifier, damage } = punches.min_by_key(|punch| (punch.modifier, punch.damage))?;
    let mut needed = TargetNumber::default();
    needed.add(Modifier::Skill, mek.crew.piloting());
    needed.add(Modifier::Weapon, modifier + BRUSH_OFF_MODIFIER);
    Some(PhysicalAttackFigures {
        needed,
        damage,
        group_size: damage,
        table: HitTable::Normal,
        recoil: 0,
    })
}

/// The target takes a tenth of the attacker's tons for each hex that the attacker moved.
pub(super) fn charge_damage(attacker: &Combatant, hexes: u8) -> u16 {
    attacker.tons().saturating_mul(hexes.into()).div_ceil(10)
}

/// The attacker takes a tenth of the target's tons.
pub(super) fn charge_recoil(target: &Combatant) -> u16 {
    target.tons().div_ceil(10)
}

/// Whether a move that ends at `end` has the MP to go on into the target, and the target may be rammed.
pub fn can_ram(mover: &Mover, end: &MoveState, target: &Combatant) -> bool {
    let unit = mover.unit;
    let at = end.position;
    let gets_there = match mover.gait {
        Gait::Jump => mover
            .jump(unit.pose.position, target.hex(), at.facing)
            .is_some_and(|onto| onto.hexes > end.hexes),
        Gait::Walk | Gait::Run => mover.step(end, MoveStep::Forward).is_some_and(|into| into.hexes > 1),
        Gait::Still | Gait::Sprint => false,
    };
    let is_between_enemy_meks = target.side != unit.side && unit.move_class.is_mek() && target.move_class.is_mek();
    let is_settled = target.turn.moved && target.turn.ramming.is_none();
    gets_there && is_between_enemy_meks && is_settled && at.hex.neighbour(at.facing) == target.hex()
}
