//! Firing arcs and target numbers. A number is built from groups of terms, which a player can also add up apart.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::tables::Aspect;
use super::{Combatant, Gait, Pose, Shot, heat};
use crate::board::{Bearing, Board, Facing, Sight};
use crate::unit::{Attack, Gun, Location, Ranges, System, movement_modifier};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Modifier {
    Skill,
    OwnMove,
    Heat,
    OwnDamage,
    OwnProne,
    TargetMove,
    TargetState,
    WoodsBetween,
    TargetWoods,
    Cover,
    Range,
    MinimumRange,
    Weapon,
    SecondTarget,
}

pub type Term = (Modifier, i16);

#[inline]
pub fn sum<const N: usize>(terms: [Term; N]) -> i16 {
    terms.iter().map(|term| term.1).sum()
}

/// A number to reach on 2d6, as its named parts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TargetNumber(ArrayVec<Term, 16>);

impl TargetNumber {
    pub(super) fn with<const N: usize>(mut self, terms: [Term; N]) -> Self {
        self.0.extend(terms.into_iter().filter(|term| term.1 != 0));
        self
    }

    pub fn terms(&self) -> &[Term] {
        &self.0
    }

    pub fn total(&self) -> i16 {
        self.0.iter().fold(0, |total, term| total.saturating_add(term.1))
    }
}

/// How a Mek holds itself to fire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Posture {
    #[default]
    Ahead,
    TwistedLeft,
    TwistedRight,
    ArmsFlipped,
    /// Prone, and propped up on this arm.
    Propped(Location),
}

impl Posture {
    /// None at all if the Mek cannot fire.
    pub fn open_to(unit: &Combatant, prone: bool) -> &'static [Self] {
        const UPRIGHT: [Posture; 4] =
            [Posture::Ahead, Posture::TwistedLeft, Posture::TwistedRight, Posture::ArmsFlipped];
        let quad = unit.design.blueprint().is_quad();
        match (prone, quad) {
            (false, false) if unit.design.can_flip_arms() => &UPRIGHT,
            (false, false) => &UPRIGHT[..3],
            (false, true) => &UPRIGHT[..1],
            (true, true) if unit.fitness.legs_lost == 0 => &UPRIGHT[..1],
            (true, _) if Location::ARMS.iter().any(|&arm| unit.condition.is_dead(arm)) => &[],
            (true, _) => &[Self::Propped(Location::LeftArm), Self::Propped(Location::RightArm)],
        }
    }

    /// Whether the gun points at something on this bearing from the Mek's facing.
    pub fn bears(self, unit: &Combatant, gun: &Gun, bearing: Bearing) -> bool {
        let in_leg = unit.design.blueprint().is_leg(gun.location);
        let in_arm = gun.location.is_arm() && !in_leg;
        let degrees = match self {
            Self::Propped(arm) if in_leg || gun.location == arm => return false,
            _ if in_leg => bearing,
            _ => self.turn(bearing),
        }
        .degrees();
        match gun.location {
            _ if gun.rear || in_arm && self == Self::ArmsFlipped => degrees.abs() > 120,
            Location::LeftArm if in_arm => (-120..=60).contains(&degrees),
            Location::RightArm if in_arm => (-60..=120).contains(&degrees),
            _ => is_ahead(degrees),
        }
    }

    /// A bearing from the Mek's facing, as its torso sees it.
    pub(super) fn turn(self, bearing: Bearing) -> Bearing {
        match self {
            Self::TwistedLeft => bearing.seen_from(Facing::from(-1)),
            Self::TwistedRight => bearing.seen_from(Facing::from(1)),
            _ => bearing,
        }
    }
}

pub(super) fn is_ahead(degrees: i16) -> bool {
    degrees.abs() <= 60
}

/// The bearing of `to` from the facing of `from`.
pub fn bearing(from: Pose, to: Pose) -> Bearing {
    from.position.hex.bearing(to.position.hex).seen_from(from.position.facing)
}

pub fn aspect(attacker: Pose, target: Pose) -> Aspect {
    Aspect::from(bearing(target, attacker))
}

/// Whether a unit that ends its move so may shoot at all.
pub fn may_fire(unit: &Combatant, pose: Pose) -> bool {
    !unit.is_helpless() && pose.gait != Gait::Sprint && unit.turn.ramming.is_none()
}

#[inline]
pub fn own_move_term(pose: Pose) -> Term {
    let modifier = match pose.gait {
        Gait::Still => 0,
        Gait::Walk => 1,
        Gait::Run | Gait::Sprint if !pose.skidded => 2,
        _ => 3,
    };
    (Modifier::OwnMove, modifier)
}

/// What the attacker brings to all its shots.
#[inline]
pub fn attacker_terms(unit: &Combatant, pose: Pose) -> [Term; 5] {
    let steady = !pose.prone || unit.design.blueprint().is_quad() && unit.fitness.legs_lost == 0;
    [
        (Modifier::Skill, unit.skills.gunnery.into()),
        own_move_term(pose),
        (Modifier::Heat, heat::to_hit_modifier(unit.heat)),
        (Modifier::OwnDamage, 2 * i16::from(unit.fitness.sensor_hits)),
        (Modifier::OwnProne, if steady { 0 } else { 2 }),
    ]
}

/// What the target's move and state add.
#[inline]
pub fn target_terms(unit: &Combatant, pose: Pose, distance: i16) -> [Term; 2] {
    let gait = i16::from(pose.gait == Gait::Jump) - i16::from(pose.gait == Gait::Sprint);
    let prone = if distance <= 1 { -2 } else { 1 } * i16::from(pose.prone);
    let held = if unit.is_helpless() { -4 } else { -2 * i16::from(unit.stuck) };
    [
        (Modifier::TargetMove, movement_modifier(pose.hexes) + gait + 2 * i16::from(pose.skidded)),
        (Modifier::TargetState, prone + held),
    ]
}

#[inline]
pub fn sight_terms(sight: Sight) -> [Term; 3] {
    [
        (Modifier::WoodsBetween, sight.intervening_woods.into()),
        (Modifier::TargetWoods, sight.target_woods.into()),
        (Modifier::Cover, sight.partial_cover().into()),
    ]
}

/// What one weapon adds at this distance; `None` beyond its range.
#[inline]
pub fn weapon_terms(unit: &Combatant, gun: &Gun, attack: &Attack, ranges: Ranges, distance: i16) -> Option<[Term; 4]> {
    let bracket = [ranges.short, ranges.medium, ranges.long].iter().position(|&last| distance <= last)?;
    let is_hit = |system| unit.fitness.is_hit(unit.design, system, gun.location);
    let arm_damage = match gun.location.is_arm() && !unit.fitness.disabled.is_empty() {
        false => 0,
        true if is_hit(System::Shoulder) => 4,
        true => i16::from(is_hit(System::UpperArm)) + i16::from(is_hit(System::LowerArm)),
    };
    Some([
        (Modifier::Range, 2 * bracket as i16),
        (Modifier::MinimumRange, (ranges.minimum - distance + 1).max(0)),
        (Modifier::Weapon, attack.to_hit),
        (Modifier::OwnDamage, arm_damage),
    ])
}

/// What a shot at anyone but the primary target costs.
pub fn second_target_term(posture: Posture, bearing: Bearing) -> Term {
    (Modifier::SecondTarget, if is_ahead(posture.turn(bearing).degrees()) { 1 } else { 2 })
}

/// The number for a shot at the primary target, or `None` if the shot cannot be made.
pub fn to_hit(
    board: &Board,
    attacker: &Combatant,
    posture: Posture,
    shot: Shot,
    target: &Combatant,
) -> Option<TargetNumber> {
    let (from, to) = (attacker.pose, target.pose);
    let (gun, attack) = shot.weapon(attacker.design)?;
    let ready = may_fire(attacker, from) && attacker.can_fire(shot.gun) && attack.is_loaded(&attacker.condition);
    let aimed =
        Posture::open_to(attacker, from.prone).contains(&posture) && posture.bears(attacker, gun, bearing(from, to));
    if !(ready && aimed) {
        return None;
    }
    let distance = attacker.hex().distance(target.hex());
    // Fire does not cross the surface: a submerged gun reaches only what is in the water, and a dry one only what is out.
    let gun_is_submerged = attacker.submerged_locations(board, from).contains(&gun.location);
    let ranges = match gun_is_submerged {
        true => attack.under_water.filter(|_| to.position.wading(board) > 0)?,
        false => Some(attack.ranges).filter(|_| !to.is_submerged(board))?,
    };
    let weapon = weapon_terms(attacker, gun, attack, ranges, distance)?;
    let [sight, back] = board.sight_both_ways(from.stature(), to.stature());
    if attacker.design.blueprint().is_leg(gun.location) && !gun_is_submerged && back.is_some_and(|it| it.ground_cover) {
        return None;
    }
    let number = TargetNumber::default().with(attacker_terms(attacker, from)).with(target_terms(target, to, distance));
    Some(number.with(sight_terms(sight?)).with(weapon))
}
