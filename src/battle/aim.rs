//! Target numbers. A number is built from groups of terms, which a player can also add up apart.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::posture::is_ahead;
use super::tables::Aspect;
use super::{Combatant, Gait, Pose, Posture, heat};
use crate::board::{Bearing, Sight};
use crate::unit::{Attack, Device, Effect, Gun, Ranges, SmallArm, System, UnitKind, movement_modifier};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Modifier {
    Skill,
    OwnMove,
    Heat,
    OwnDamage,
    OwnProne,
    TargetMove,
    TargetState,
    TargetSize,
    Stealth,
    /// Of a shot at a fighter, or from one at the ground.
    Angle,
    Indirect,
    WoodsBetween,
    TargetWoods,
    Cover,
    Range,
    MinimumRange,
    Weapon,
    SecondTarget,
    /// The few troopers that are left for a leg or swarm attack.
    Numbers,
}

pub type Term = (Modifier, i16);

#[inline]
pub fn sum<const N: usize>(terms: [Term; N]) -> i16 {
    terms.iter().map(|term| term.1).sum()
}

/// A number to reach on 2d6, as its named parts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TargetNumber(ArrayVec<Term, 18>);

impl TargetNumber {
    /// It is `None` if there are more than any attack has.
    pub fn of_terms(terms: &[Term]) -> Option<Self> {
        terms.try_into().ok().map(Self)
    }

    pub(super) fn add(&mut self, term: Term) {
        if term.1 != 0 {
            self.0.push(term);
        }
    }

    pub(super) fn with<const N: usize>(mut self, terms: [Term; N]) -> Self {
        terms.into_iter().for_each(|term| self.add(term));
        self
    }

    pub fn terms(&self) -> &[Term] {
        &self.0
    }

    pub fn total(&self) -> i16 {
        self.0.iter().fold(0, |total, term| total.saturating_add(term.1))
    }
}

/// The bearing of `to` from the facing of `from`.
pub fn bearing(from: Pose, to: Pose) -> Bearing {
    if from.position.hex == to.position.hex {
        return Bearing::AHEAD;
    }
    from.position
        .hex
        .bearing(to.position.hex)
        .seen_from(from.position.facing)
}

/// The side of the target, in the pose `to`, that an attack from `from` strikes.
pub fn aspect(from: Pose, target: &Combatant, to: Pose) -> Aspect {
    Aspect::of(target, bearing(to, from))
}

/// Whether a unit that ends its move so may shoot at all.
#[inline]
pub fn may_fire(unit: &Combatant, pose: Pose) -> bool {
    let is_busy = unit.turn.ramming.is_some() || unit.status.swarming.is_some() || unit.status.stunned > 0;
    !unit.is_helpless() && pose.gait != Gait::Sprint && !is_busy
}

#[inline]
pub fn own_move_term(unit: &Combatant, pose: Pose) -> Term {
    let modifier = match pose.gait {
        _ if unit.going.troops => 0,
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
    let status = &unit.status;
    let upset =
        i16::from(status.commander_hit) + 2 * i16::from(status.interfered > 0) + 2 * i16::from(status.out_of_control);
    [
        (Modifier::Skill, unit.crew.gunnery()),
        own_move_term(unit, pose),
        (Modifier::Heat, heat::to_hit_modifier(unit.heat)),
        (Modifier::OwnDamage, unit.fitness.gunnery_modifier + upset),
        (Modifier::OwnProne, if steady { 0 } else { 2 }),
    ]
}

/// What the target's move and state add.
#[inline]
pub fn target_terms(unit: &Combatant, pose: Pose, distance: i16) -> [Term; 2] {
    let gait = i16::from(pose.gait == Gait::Jump || unit.is_airborne()) - i16::from(pose.gait == Gait::Sprint);
    let prone = if distance <= 1 { -2 } else { 1 } * i16::from(pose.prone);
    let is_halted = unit.fitness.walk == 0 && unit.design.kind() == UnitKind::Vehicle;
    let held = if unit.is_helpless() || is_halted {
        -4
    } else {
        -2 * i16::from(unit.stuck)
    };
    [
        (
            Modifier::TargetMove,
            movement_modifier(pose.hexes) + gait + 2 * i16::from(pose.skidded),
        ),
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

/// What one weapon adds at this distance, given also the one that sets its bracket; `None` beyond its range.
#[inline]
pub fn weapon_terms(
    unit: &Combatant,
    gun: &Gun,
    attack: &Attack,
    ranges: Ranges,
    (distance, ranging): (i16, i16),
) -> Option<[Term; 4]> {
    let bracket = ranges
        .bracket(ranging)
        .filter(|_| distance <= ranges.long && (distance > 0 || unit.going.troops))? as i16;
    let has_computer = unit.fitness.devices.has(Device::TargetingComputer);
    let computed = has_computer
        && attack.class.is_direct_fire()
        && !matches!(attack.effect, Effect::Flak | Effect::Tag)
        && !attack.is_flamer;
    let fading = if attack.effect == Effect::VariablePulse {
        bracket
    } else {
        0
    };
    Some([
        (
            Modifier::Range,
            attack
                .small_arm
                .map_or(2 * bracket, |arm| small_arm_range(arm, distance)),
        ),
        (
            Modifier::MinimumRange,
            if ranges.minimum > 0 {
                (ranges.minimum - distance + 1).max(0)
            } else {
                0
            },
        ),
        (Modifier::Weapon, attack.to_hit + fading - i16::from(computed)),
        (
            Modifier::OwnDamage,
            if unit.fitness.disabled.is_empty() {
                0
            } else {
                mount_damage(unit, gun)
            },
        ),
    ])
}

fn mount_damage(unit: &Combatant, gun: &Gun) -> i16 {
    let is_hit = |system| unit.fitness.is_hit(&unit.design, system, gun.location);
    match gun.location.is_arm() {
        false if is_hit(System::Stabiliser) => own_move_term(unit, unit.pose).1,
        false => 0,
        true if is_hit(System::Shoulder) => 4,
        true => [System::UpperArm, System::LowerArm, System::Limb]
            .map(is_hit)
            .map(i16::from)
            .iter()
            .sum(),
    }
}

fn small_arm_range(arm: SmallArm, distance: i16) -> i16 {
    // The last hex of each step beyond the first, and what it adds, for range classes 4 to 7.
    const FINE_STEPS: [[(i16, i16); 4]; 4] = [
        [(6, 1), (8, 2), (10, 3), (12, 4)],
        [(7, 1), (10, 2), (12, 3), (15, 4)],
        [(9, 1), (12, 2), (15, 4), (18, 5)],
        [(10, 1), (14, 2), (17, 4), (21, 6)],
    ];
    let handling = i16::from(arm.point_blank) + i16::from(arm.unwieldy) - i16::from(arm.burst);
    match arm.range {
        ..=0 => handling,
        range if distance == 0 => handling - if range <= 4 { 2 } else { 1 },
        range if distance <= range => 0,
        range @ 1..=3 => 2 * ((distance - 1) / range),
        range => FINE_STEPS[range.min(7) as usize - 4]
            .iter()
            .find(|step| distance <= step.0)
            .map_or(6, |step| step.1),
    }
}

/// What a shot at anyone but the primary target costs. Troops, who have no arcs, give no bearing.
pub fn second_target_term(posture: Posture, bearing: Option<Bearing>) -> Term {
    (
        Modifier::SecondTarget,
        if bearing.is_none_or(|it| is_ahead(posture.turn(it).degrees())) {
            1
        } else {
            2
        },
    )
}
