//! Target numbers, by the rulebook's table of attack modifiers.
//!
//! A number is built from groups of named terms. The commanders add up the same groups, each as seldom as they can.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::posture::is_ahead;
use super::tables::AttackSide;
use super::{Combatant, Gait, Pose, Posture, heat};
use crate::board::{Bearing, Board, Sight, Terrain};
use crate::unit::{
    Ability, Attack, DamageClass, Device, Gun, Munition, Ranges, SmallArm, System, WeaponEffect, movement_modifier,
};

pub const PRONE_ATTACKER_MODIFIER: i16 = 2;
const COMMANDER_HIT_MODIFIER: i16 = 1;
const INTERFERENCE_MODIFIER: i16 = 2;
const OUT_OF_CONTROL_MODIFIER: i16 = 2;
const SHOULDER_HIT_MODIFIER: i16 = 4;
const TARGETING_COMPUTER_MODIFIER: i16 = -1;
/// Medium range adds this, and long range twice as much.
const MODIFIER_FOR_A_BRACKET: i16 = 2;

const HOPPING_JACK_MODIFIER: i16 = -1;
const JUMPING_JACK_MODIFIER: i16 = -2;
const GUNNER_MODIFIER: i16 = -1;
const MULTI_TASKER_MODIFIER: i16 = -1;

const AIRBORNE_TARGET_MODIFIER: i16 = 1;
const SPRINTING_TARGET_MODIFIER: i16 = -1;
const SKIDDED_TARGET_MODIFIER: i16 = 2;
const ADJACENT_PRONE_TARGET_MODIFIER: i16 = -2;
const DISTANT_PRONE_TARGET_MODIFIER: i16 = 1;
const IMMOBILE_TARGET_MODIFIER: i16 = -4;
const STUCK_TARGET_MODIFIER: i16 = -2;
pub(super) const BATTLE_ARMOR_TARGET_MODIFIER: i16 = 1;

const SECOND_TARGET_AHEAD_MODIFIER: i16 = 1;
const SECOND_TARGET_ASIDE_MODIFIER: i16 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumCount)]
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
    /// The angle of a shot at a fighter, or from one at the ground.
    Angle,
    Indirect,
    WoodsBetween,
    TargetWoods,
    Cover,
    Range,
    MinimumRange,
    Weapon,
    SecondTarget,
    /// Few troopers are left for a leg or swarm attack.
    Numbers,
    Light,
    Searchlight,
    /// The target's heat shows in the dark.
    HotTarget,
    Weather,
    Fog,
    Wind,
    Interference,
    Gravity,
    Ability(Ability),
    /// A shot with a special munition always has this term, even if it adds nothing.
    Munition(Munition),
    /// Planted fields or heavy industry lie in the way.
    ClutterBetween,
    TargetClutter,
    /// Troops climb a vehicle more easily than a Mek.
    VehicleTarget,
    /// The attacker is spotting for indirect fire too.
    Spotting,
    AimedShot,
}

pub type Term = (Modifier, i16);

/// Each modifier comes once at most, but for the attacker's damage, which has a second term for the weapon's mount, and
/// for abilities, of which no more than nine bear on one attack.
const MOST_TERMS: usize = Modifier::COUNT + 9;

/// A number to reach on 2d6, as its named parts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TargetNumber(ArrayVec<Term, MOST_TERMS>);

impl TargetNumber {
    /// It is `None` if there are more than any attack has.
    pub fn of_terms(terms: &[Term]) -> Option<Self> {
        terms.try_into().ok().map(Self)
    }

    /// A term that adds nothing is left out.
    pub(super) fn add(&mut self, modifier: Modifier, value: i16) {
        if value != 0 {
            self.0.push((modifier, value));
        }
    }

    /// Gives the special munition its term, in place of any that it had.
    pub(super) fn set_munition(&mut self, munition: Munition, value: i16) {
        if munition != Munition::Standard {
            self.0
                .retain(|&mut (modifier, _)| modifier != Modifier::Munition(munition));
            self.0.push((Modifier::Munition(munition), value));
        }
    }

    /// The special munition that the shot was made with, if any.
    pub fn munition(&self) -> Option<Munition> {
        self.0.iter().find_map(|&(modifier, _)| match modifier {
            Modifier::Munition(munition) => Some(munition),
            _ => None,
        })
    }

    /// What this modifier adds, which may be nothing.
    pub(super) fn value_of(&self, wanted: Modifier) -> i16 {
        let terms = self.0.iter().filter(|&&(modifier, _)| modifier == wanted);
        terms.map(|&(_, value)| value).sum()
    }

    pub fn terms(&self) -> &[Term] {
        &self.0
    }

    pub fn total(&self) -> i16 {
        self.0.iter().fold(0, |total, &(_, value)| total.saturating_add(value))
    }
}

/// Declares a group of terms, each with the modifier that it is shown as. Its sum and its place in a [`TargetNumber`]
/// come from the one list, so a new term cannot be left out of either.
macro_rules! term_group {
    ($(#[$doc:meta])* $name:ident { $($field:ident: $modifier:ident $(($ability:ident))?,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
        pub struct $name {
            $(pub $field: i16,)+
        }

        impl $name {
            #[inline]
            pub fn total(self) -> i16 {
                0 $(+ self.$field)+
            }

            pub(super) fn add_to(self, number: &mut TargetNumber) {
                $(number.add(Modifier::$modifier $((Ability::$ability))?, self.$field);)+
            }
        }
    };
}

term_group! {
    /// What the attacker brings to all its shots.
    AttackerTerms {
        gunnery: Skill,
        movement: OwnMove,
        heat: Heat,
        damage: OwnDamage,
        prone: OwnProne,
        hopping_jack: Ability(HoppingJack),
        jumping_jack: Ability(JumpingJack),
        some_like_it_hot: Ability(SomeLikeItHot),
    }
}

term_group! {
    /// What the target's move and state add to any attack on it.
    TargetTerms {
        movement: TargetMove,
        state: TargetState,
    }
}

term_group! {
    /// What depends on the kinds of unit at the two ends of a firing line, and on where they are.
    LineTerms {
        target_size: TargetSize,
        target_clutter: TargetClutter,
        angle_of_attack: Angle,
        indirect_fire: Indirect,
    }
}

term_group! {
    /// What the ground adds.
    SightTerms {
        woods_between: WoodsBetween,
        clutter_between: ClutterBetween,
        target_woods: TargetWoods,
        partial_cover: Cover,
    }
}

term_group! {
    /// What one weapon adds at one range.
    WeaponTerms {
        range: Range,
        minimum_range: MinimumRange,
        accuracy: Weapon,
        mount_damage: OwnDamage,
        weather: Weather,
        fog: Fog,
        wind: Wind,
        interference: Interference,
        gravity: Gravity,
        sniper: Ability(Sniper),
        energy_gunner: Ability(EnergyGunner),
        ballistic_gunner: Ability(BallisticGunner),
        missile_gunner: Ability(MissileGunner),
    }
}

term_group! {
    /// What it adds that the attacker cannot make the target out well.
    VisibilityTerms {
        light: Light,
        searchlight: Searchlight,
        hot_target: HotTarget,
        shaky_stick: Ability(ShakyStick),
    }
}

term_group! {
    /// What the target's crew makes of the ground.
    ConcealmentTerms {
        forest_ranger: Ability(ForestRanger),
        swamp_beast: Ability(SwampBeast),
        urban_guerrilla: Ability(UrbanGuerrilla),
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
pub fn attack_side(from: Pose, target: &Combatant, to: Pose) -> AttackSide {
    AttackSide::of(target, bearing(to, from))
}

/// Whether a unit that ends its move in this pose may shoot at all.
#[inline]
pub fn may_fire(unit: &Combatant, pose: Pose) -> bool {
    let is_busy = unit.turn.ramming.is_some()
        || unit.turn.has_dismounted
        || unit.status.swarming.is_some()
        || unit.status.stunned > 0;
    !unit.is_helpless() && pose.gait != Gait::Sprint && !is_busy
}

/// Whether the gun can fire after a move that ends in this pose. A field gun cannot after any move.
#[inline]
pub fn is_set_up(gun: &Gun, pose: Pose) -> bool {
    !gun.is_field_gun() || pose.gait == Gait::Still
}

/// What it adds to an attack that the target stands in heavy industry or, if it is troops, in planted fields.
#[inline]
pub fn clutter_modifier(board: &Board, target: &Combatant, pose: Pose) -> i16 {
    let terrain = pose.position.terrain_underfoot(board);
    let is_in_crops = target.move_class.is_infantry && terrain.contains(Terrain::PLANTED_FIELDS);
    i16::from(terrain.contains(Terrain::HEAVY_INDUSTRY)) + i16::from(is_in_crops)
}

/// What the attacker's own move adds.
#[inline]
pub fn own_move_modifier(unit: &Combatant, pose: Pose) -> i16 {
    match pose.gait {
        _ if unit.move_class.is_infantry => 0,
        Gait::Still => 0,
        Gait::Walk => 1,
        Gait::Run | Gait::Sprint if pose.skidded => 3,
        Gait::Run | Gait::Sprint => 2,
        Gait::Jump => 3,
    }
}

/// What the attacker's own move adds to a shot, once its crew's way with jump jets is counted.
#[inline]
pub fn own_move_for_a_shot(unit: &Combatant, pose: Pose) -> i16 {
    let [hopping_jack, jumping_jack] = for_jumping_well(unit, pose);
    own_move_modifier(unit, pose) + hopping_jack + jumping_jack
}

/// A crew has the use of one of the two abilities at most.
#[inline(always)]
fn for_jumping_well(unit: &Combatant, pose: Pose) -> [i16; 2] {
    if pose.gait != Gait::Jump {
        return [0, 0];
    }
    [
        modifier_if(unit.crew.has(Ability::HoppingJack), HOPPING_JACK_MODIFIER),
        modifier_if(unit.crew.has(Ability::JumpingJack), JUMPING_JACK_MODIFIER),
    ]
}

/// The modifier if the condition holds, and otherwise nothing.
#[inline(always)]
pub(super) fn modifier_if(holds: bool, modifier: i16) -> i16 {
    if holds { modifier } else { 0 }
}

#[inline]
pub fn attacker_terms(unit: &Combatant, pose: Pose) -> AttackerTerms {
    // A quad with all its legs fires as well lying down.
    let must_prop = pose.prone && !unit.is_whole_quad();
    let status = &unit.status;
    let [hopping_jack, jumping_jack] = for_jumping_well(unit, pose);
    AttackerTerms {
        gunnery: unit.crew.gunnery(),
        movement: own_move_modifier(unit, pose),
        heat: heat::to_hit_modifier(unit.heat),
        damage: unit.capabilities.gunnery_modifier
            + modifier_if(status.commander_hit, COMMANDER_HIT_MODIFIER)
            + modifier_if(status.interfered > 0, INTERFERENCE_MODIFIER)
            + modifier_if(status.out_of_control, OUT_OF_CONTROL_MODIFIER),
        prone: modifier_if(must_prop, PRONE_ATTACKER_MODIFIER),
        hopping_jack,
        jumping_jack,
        some_like_it_hot: -unit.crew.heat_tolerance(unit.heat),
    }
}

#[inline]
pub fn target_terms(unit: &Combatant, pose: Pose, distance: i16) -> TargetTerms {
    let movement = movement_modifier(pose.hexes_moved)
        + modifier_if(pose.gait == Gait::Jump || unit.is_airborne(), AIRBORNE_TARGET_MODIFIER)
        + modifier_if(pose.gait == Gait::Sprint, SPRINTING_TARGET_MODIFIER)
        + modifier_if(pose.skidded, SKIDDED_TARGET_MODIFIER);
    let lying = if distance <= 1 {
        ADJACENT_PRONE_TARGET_MODIFIER
    } else {
        DISTANT_PRONE_TARGET_MODIFIER
    };
    let held = if unit.is_immobile_target() {
        IMMOBILE_TARGET_MODIFIER
    } else {
        modifier_if(unit.stuck, STUCK_TARGET_MODIFIER)
    };
    TargetTerms {
        movement,
        state: modifier_if(pose.prone, lying) + held,
    }
}

#[inline]
pub fn sight_terms(sight: Sight) -> SightTerms {
    SightTerms {
        woods_between: sight.intervening_woods.into(),
        clutter_between: sight.intervening_clutter.into(),
        target_woods: sight.target_woods.into(),
        partial_cover: sight.partial_cover().into(),
    }
}

/// `None` beyond the weapon's range, or if the wind is too strong for it. `ranging_distance` sets the bracket, and a C3
/// network may make it the shorter.
#[inline]
pub fn weapon_terms(
    unit: &Combatant,
    gun: &Gun,
    attack: &Attack,
    ranges: Ranges,
    distance: i16,
    ranging_distance: i16,
) -> Option<WeaponTerms> {
    // Only troops can fire within their own hex.
    if distance > ranges.long || distance == 0 && !unit.move_class.is_infantry {
        return None;
    }
    let brackets_beyond_short = ranges.bracket(ranging_distance)?.steps_beyond_short();
    let range = match attack.small_arm {
        Some(small_arm) => small_arm_range(small_arm, distance),
        None => MODIFIER_FOR_A_BRACKET * brackets_beyond_short,
    };
    let hindrances = &unit.hindrances;
    let class = attack.class;
    let for_gunner = |ability, suits_it| modifier_if(suits_it && unit.crew.has(ability), GUNNER_MODIFIER);
    Some(WeaponTerms {
        range,
        minimum_range: modifier_if(ranges.minimum > 0, (ranges.minimum - distance + 1).max(0)),
        // A variable-speed pulse laser loses a point of its bonus in each bracket.
        accuracy: attack.to_hit_modifier
            + modifier_if(attack.effect == WeaponEffect::VariablePulse, brackets_beyond_short)
            + modifier_if(is_computed(unit, attack), TARGETING_COMPUTER_MODIFIER),
        mount_damage: mount_damage(unit, gun),
        weather: hindrances.weather_shots.of(class),
        fog: hindrances.fog_shots.of(class),
        wind: hindrances.wind_shots.of(class)?,
        interference: hindrances.interference,
        gravity: hindrances.gravity_shots.of(class),
        sniper: modifier_if(unit.crew.has(Ability::Sniper), -range.max(0) / 2),
        energy_gunner: for_gunner(Ability::EnergyGunner, class.is_energy()),
        ballistic_gunner: for_gunner(Ability::BallisticGunner, class == DamageClass::Ballistic),
        missile_gunner: for_gunner(Ability::MissileGunner, class == DamageClass::Missile),
    })
}

/// Whether a targeting computer helps with this attack.
#[inline(always)]
pub(super) fn is_computed(unit: &Combatant, attack: &Attack) -> bool {
    unit.capabilities.devices.has(Device::TargetingComputer)
        && attack.class.is_direct_fire()
        && !matches!(attack.effect, WeaponEffect::Flak | WeaponEffect::Tag)
        && attack.munition != Munition::Flak
        && !attack.is_flamer
}

/// What damage to the arm that holds the gun adds, or to a vehicle's stabiliser.
#[inline]
fn mount_damage(unit: &Combatant, gun: &Gun) -> i16 {
    let is_hit = |system| unit.capabilities.is_hit(&unit.design, system, gun.location);
    if unit.capabilities.disabled.is_empty() {
        0
    } else if !gun.location.is_arm() {
        // Without its stabiliser, the attacker's move counts twice.
        modifier_if(is_hit(System::Stabiliser), own_move_modifier(unit, unit.pose))
    } else if is_hit(System::Shoulder) {
        SHOULDER_HIT_MODIFIER
    } else {
        let actuators = [System::UpperArm, System::LowerArm, System::Limb];
        actuators.into_iter().filter(|&system| is_hit(system)).count() as i16
    }
}

/// The range modifier of soldiers' weapons, which go by a range class in place of brackets.
pub fn small_arm_range(small_arm: SmallArm, distance: i16) -> i16 {
    let handling = i16::from(small_arm.point_blank) + i16::from(small_arm.unwieldy) - i16::from(small_arm.burst);
    if small_arm.range <= 0 {
        return handling;
    }
    if distance == 0 {
        return handling + if small_arm.range <= 4 { -2 } else { -1 };
    }
    if distance <= small_arm.range {
        return 0;
    }
    // The longer classes go in finer steps. Each pair is the last hex of a step and what it adds.
    let steps = match small_arm.range {
        ..=3 => return MODIFIER_FOR_A_BRACKET * ((distance - 1) / small_arm.range),
        4 => [(6, 1), (8, 2), (10, 3), (12, 4)],
        5 => [(7, 1), (10, 2), (12, 3), (15, 4)],
        6 => [(9, 1), (12, 2), (15, 4), (18, 5)],
        7.. => [(10, 1), (14, 2), (17, 4), (21, 6)],
    };
    const BEYOND_THE_LAST_STEP: i16 = 6;
    let step = steps.into_iter().find(|&(last_hex, _)| distance <= last_hex);
    step.map_or(BEYOND_THE_LAST_STEP, |(_, modifier)| modifier)
}

/// What a shot at anyone but the primary target costs. Troops, who have no arcs, give no bearing.
pub fn second_target_modifier(posture: Posture, bearing: Option<Bearing>) -> i16 {
    if bearing.is_none_or(|bearing| is_ahead(posture.turn(bearing).degrees())) {
        SECOND_TARGET_AHEAD_MODIFIER
    } else {
        SECOND_TARGET_ASIDE_MODIFIER
    }
}

/// What the crew's ability adds to [`second_target_modifier`].
pub fn multi_tasker_modifier(unit: &Combatant) -> i16 {
    modifier_if(unit.crew.has(Ability::MultiTasker), MULTI_TASKER_MODIFIER)
}
