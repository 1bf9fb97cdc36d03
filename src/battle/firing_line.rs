//! All that lies between one attacker and one target, worked out once for every gun that might fire along it.

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::aim::{
    self, AttackerTerms, ConcealmentTerms, LineTerms, Modifier, TargetNumber, TargetTerms, VisibilityTerms,
    WeaponTerms, modifier_if,
};
use super::electronics::EnemyEcm;
use super::spotting::Spot;
use super::tables::AttackSide;
use super::{Combatant, Field, flight, munitions, visibility};
use crate::board::{Bearing, Board, Sight};
use crate::unit::{
    Attack, Design, Guidance, Gun, Location, LocationSet, Munition, RangeBracket, Ranges, UnitKind, WeaponEffect,
};

/// Barrages are not fired at a hex as near as this.
pub const TOO_NEAR_FOR_A_BARRAGE: i16 = 6;
/// A homing round needs this, whatever else applies.
const HOMING_TARGET_NUMBER: i16 = 4;
/// The brackets of every weapon between fighters.
const AIR_RANGES: Ranges = Ranges {
    minimum: 0,
    short: 6,
    medium: 12,
    long: 20,
};
/// A fighter's strike counts as made from this many hexes, which is short range but not adjacent.
const STRIKE_DISTANCE: i16 = 2;
/// For a shot from the ground, each altitude of a fighter adds this many hexes to the range.
const HEXES_FOR_AN_ALTITUDE: i16 = 2;

const STRIKE_MODIFIER: i16 = 2;
const FLAK_MODIFIER: i16 = -2;
const HYPER_ASSAULT_FLAK_MODIFIER: i16 = -3;
const NARC_CLUSTER_MODIFIER: i16 = 2;
const HOMING_POD_MODIFIER: i16 = -1;

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineKind {
    Direct,
    /// The target is out of sight, and a friend spots it or has a TAG on it.
    Indirect,
    /// A fighter fires at a unit under its line.
    AirToGround,
    /// A ground unit fires at a fighter in its pass.
    GroundToAir,
    AirToAir,
}

/// The part of the target that a shot can strike. A hit elsewhere is lost.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exposure {
    Whole,
    AboveLegs,
    /// A submerged gun sees only this much of a wading Mek.
    Legs,
}

impl Exposure {
    pub(super) fn hides(self, target: &Design, location: Location) -> bool {
        match self {
            Self::Whole => false,
            Self::AboveLegs => target.blueprint().is_leg(location),
            Self::Legs => !target.blueprint().is_leg(location),
        }
    }
}

pub struct FiringLine<'a> {
    board: &'a Board,
    pub attacker: &'a Combatant,
    pub target: &'a Combatant,
    kind: LineKind,
    pub distance: i16,
    /// The distance that sets the range bracket, which a C3 network may shorten.
    ranging_distance: i16,
    /// The target's bearing from the attacker's facing. It is `None` for troops, who have no arcs.
    pub bearing: Option<Bearing>,
    pub attack_side: AttackSide,
    sight: Sight,
    attackers_legs_are_covered: bool,
    crosses_ecm: bool,
    crosses_angel_ecm: bool,
    target_is_under_ecm: bool,
    /// What the target's gear adds in each range bracket.
    stealth_by_bracket: EnumMap<RangeBracket, i16>,
    attacker_terms: AttackerTerms,
    target_terms: TargetTerms,
    line_terms: LineTerms,
    visibility_terms: VisibilityTerms,
    concealment_terms: ConcealmentTerms,
}

/// One attack as it would be made along a line.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Aim {
    pub needed: i16,
    /// The bracket for the attack's damage, which goes by the true range.
    pub bracket: RangeBracket,
    /// What guidance and the crew's ability add to the cluster roll.
    pub guidance: i16,
    /// Every missile hits.
    pub locks: bool,
    pub exposure: Exposure,
    weapon_terms: WeaponTerms,
    stealth: i16,
    munition: i16,
}

/// What Artemis or a Narc pod does for a flight of missiles.
#[derive(Default)]
struct GuidanceBonus {
    cluster: i16,
    to_hit: i16,
}

impl<'a> FiringLine<'a> {
    /// `units` are all those in action that are known of. `None` if no gun at all could fire.
    pub fn new(
        field: &'a Field,
        units: impl Iterator<Item = &'a Combatant> + Clone,
        attacker: &'a Combatant,
        target: &'a Combatant,
    ) -> Option<Self> {
        if !aim::may_fire(attacker, attacker.pose) || target.status.swarming.is_some() {
            return None;
        }
        let distance = attacker.hex().distance(target.hex());
        let is_small = target.design.kind() == UnitKind::BattleArmor && !attacker.move_class.is_infantry;
        let is_lit = attacker.hindrances.light.is_night()
            && (visibility::is_lit_by_either(attacker, target)
                || visibility::is_lit_by_a_friend(field.board(), units.clone(), attacker, target));
        let mut line = Self {
            board: field.board(),
            attacker,
            target,
            kind: LineKind::Direct,
            distance,
            ranging_distance: distance,
            bearing: (!attacker.move_class.is_infantry).then(|| aim::bearing(attacker.pose, target.pose)),
            attack_side: aim::attack_side(attacker.pose, target, target.pose),
            sight: Sight::default(),
            attackers_legs_are_covered: false,
            crosses_ecm: false,
            crosses_angel_ecm: false,
            target_is_under_ecm: false,
            stealth_by_bracket: target.stealth_modifiers(attacker),
            attacker_terms: aim::attacker_terms(attacker, attacker.pose),
            target_terms: aim::target_terms(target, target.pose, distance),
            line_terms: LineTerms {
                target_size: modifier_if(is_small, aim::BATTLE_ARMOR_TARGET_MODIFIER),
                target_clutter: aim::clutter_modifier(field.board(), target, target.pose),
                ..LineTerms::default()
            },
            visibility_terms: visibility::for_a_shot(attacker, target, is_lit),
            concealment_terms: visibility::concealment(field.board(), target, target.pose),
        };
        match (attacker.is_fighter(), target.is_fighter()) {
            (false, false) => line.trace_over_ground(units)?,
            (true, false) => line.trace_air_to_ground()?,
            (false, true) => line.trace_ground_to_air()?,
            (true, true) => line.aim_at_fighter(LineKind::AirToAir, flight::range_between(attacker, target)),
        }
        Some(line)
    }

    /// This and the other two that trace a line give `None` if there is none.
    fn trace_over_ground(&mut self, units: impl Iterator<Item = &'a Combatant> + Clone) -> Option<()> {
        let Self { attacker, target, .. } = *self;
        let [sight, sight_back] = self
            .board
            .sight_both_ways(attacker.pose.sight_point(), target.pose.sight_point());
        self.attackers_legs_are_covered = sight_back.is_some_and(|sight| sight.ground_cover);
        if let Some(sight) = sight {
            self.sight = sight;
        } else {
            let friends = units.clone().filter(|unit| unit.side == attacker.side);
            let spot = Spot::best(self.board, friends, target)?;
            self.sight = spot.sight;
            self.kind = LineKind::Indirect;
            self.line_terms.indirect_fire = spot.modifier;
        }

        let ecm = EnemyEcm {
            units,
            side: attacker.side,
        };
        self.crosses_ecm = ecm.crosses(attacker.hex(), target.hex());
        self.crosses_angel_ecm = self.crosses_ecm && ecm.angel_crosses(attacker.hex(), target.hex());
        self.target_is_under_ecm = self.crosses_ecm && ecm.covers(target.hex());
        if let Some(distance) = ecm.networked_range(self.board, attacker, target) {
            self.ranging_distance = distance.min(self.distance);
        }
        Some(())
    }

    fn trace_air_to_ground(&mut self) -> Option<()> {
        let flight = self.attacker.pose.position;
        let to = self.target.pose;
        let is_under_the_line = flight.nearest_on_line(to.position.hex) == to.position.hex;
        if self.attacker.status.altitude > flight::PASS_ALTITUDE || !is_under_the_line {
            return None;
        }
        // From above, only the target's own hex is in the way.
        self.sight = self.board.sight(to.sight_point(), to.sight_point())?;
        self.attack_side = AttackSide::of(self.target, flight::struck_from(flight.facing, to.position.facing));
        self.kind = LineKind::AirToGround;
        self.distance = STRIKE_DISTANCE;
        self.ranging_distance = STRIKE_DISTANCE;
        self.bearing = Some(Bearing::AHEAD);
        self.target_terms = aim::target_terms(self.target, to, STRIKE_DISTANCE);
        self.line_terms.angle_of_attack = STRIKE_MODIFIER;
        Some(())
    }

    /// The shot is aimed at the nearest point of the fighter's line.
    fn trace_ground_to_air(&mut self) -> Option<()> {
        if !self.target.is_in_a_pass() {
            return None;
        }
        let from = self.attacker.pose.position;
        let flight = self.target.pose.position;
        let nearest = flight.nearest_on_line(from.hex);
        let mut bearing = Bearing::AHEAD;
        self.attack_side = AttackSide::Front;
        if nearest != from.hex {
            bearing = from.hex.bearing(nearest).seen_from(from.facing);
            let is_on_its_right = nearest.bearing(from.hex).seen_from(flight.facing).degrees() > 0;
            self.attack_side = if is_on_its_right {
                AttackSide::Right
            } else {
                AttackSide::Left
            };
        }
        if self.bearing.is_some() {
            self.bearing = Some(bearing);
        }
        let distance = from.hex.distance(nearest) + HEXES_FOR_AN_ALTITUDE * i16::from(self.target.status.altitude);
        self.aim_at_fighter(LineKind::GroundToAir, distance);
        Some(())
    }

    /// The angle of attack takes the place of all that a target's move and state would add.
    fn aim_at_fighter(&mut self, kind: LineKind, distance: i16) {
        self.kind = kind;
        self.distance = distance;
        self.ranging_distance = distance;
        self.target_terms = TargetTerms::default();
        self.line_terms.angle_of_attack = flight::angle_modifier(self.attack_side);
    }

    /// Whether the attacker sees the target over the ground.
    pub fn is_direct(&self) -> bool {
        self.kind == LineKind::Direct
    }

    pub fn is_ground_attack(&self) -> bool {
        self.kind == LineKind::AirToGround
    }

    /// The attack as at the primary target, whether or not the gun bears. `None` if it cannot be made.
    pub fn aim(&self, gun: &Gun, attack: &Attack) -> Option<Aim> {
        let attacker = self.attacker;
        let is_submerged = self.is_submerged(gun);
        let ranges = self.ranges(attack, is_submerged)?;
        let bracket = ranges.bracket(self.distance)?;
        let is_behind_cover =
            self.attackers_legs_are_covered && !is_submerged && attacker.design.blueprint().is_leg(gun.location);
        if is_behind_cover || !aim::is_set_up(gun, attacker.pose) || attacker.load.blocks(gun) || !self.suits(attack) {
            return None;
        }
        let guidance = self.guidance(attack);
        let mut weapon_terms = aim::weapon_terms(attacker, gun, attack, ranges, self.distance, self.ranging_distance)?;
        weapon_terms.accuracy += guidance.to_hit + self.flak_modifier(attack);
        let exposure = if !self.sight.partial_cover() || self.kind != LineKind::Direct {
            Exposure::Whole
        } else if is_submerged {
            Exposure::Legs
        } else {
            Exposure::AboveLegs
        };
        let mut aim = Aim {
            needed: 0,
            bracket,
            guidance: guidance.cluster + attacker.crew.cluster_modifier(attack),
            locks: attack.streak && !self.crosses_angel_ecm,
            exposure,
            weapon_terms,
            stealth: self.stealth_by_bracket[ranges.bracket(self.ranging_distance)?],
            munition: self.munition_modifier(attack.munition),
        };
        aim.needed = self.total(attack, &aim);
        Some(aim)
    }

    /// The sum of [`Self::target_number`], which a commander asks for far too often to list the terms each time.
    #[inline]
    fn total(&self, attack: &Attack, aim: &Aim) -> i16 {
        let sight_terms = aim::sight_terms(self.sight);
        let at_the_hex = self.attacker_terms.total() + aim.weapon_terms.total();
        match attack.effect {
            WeaponEffect::HomingArtillery => HOMING_TARGET_NUMBER,
            WeaponEffect::Barrage => {
                at_the_hex + sight_terms.woods_between + sight_terms.clutter_between + self.visibility_terms.light
            }
            _ => {
                let seeing = self.visibility_terms.total() + self.concealment_terms.total() + aim.stealth;
                at_the_hex
                    + self.target_terms.total()
                    + self.line_terms.total()
                    + sight_terms.total()
                    + seeing
                    + aim.munition
            }
        }
    }

    pub fn target_number(&self, attack: &Attack, aim: &Aim) -> TargetNumber {
        let sight_terms = aim::sight_terms(self.sight);
        let mut number = TargetNumber::default();
        match attack.effect {
            WeaponEffect::HomingArtillery => number.add(Modifier::Weapon, HOMING_TARGET_NUMBER),
            // It is aimed at the hex, so nothing about the target counts.
            WeaponEffect::Barrage => {
                self.attacker_terms.add_to(&mut number);
                number.add(Modifier::WoodsBetween, sight_terms.woods_between);
                number.add(Modifier::ClutterBetween, sight_terms.clutter_between);
                number.add(Modifier::Light, self.visibility_terms.light);
                aim.weapon_terms.add_to(&mut number);
            }
            _ => {
                self.attacker_terms.add_to(&mut number);
                self.target_terms.add_to(&mut number);
                self.line_terms.add_to(&mut number);
                sight_terms.add_to(&mut number);
                aim.weapon_terms.add_to(&mut number);
                number.add(Modifier::Stealth, aim.stealth);
                self.visibility_terms.add_to(&mut number);
                self.concealment_terms.add_to(&mut number);
                number.set_munition(attack.munition, aim.munition);
            }
        }
        debug_assert_eq!(
            number.total(),
            aim.needed,
            "the terms of {number:?} and their sum disagree"
        );
        number
    }

    pub(super) fn is_out_of_range(&self, gun: &Gun, attack: &Attack) -> bool {
        self.ranges(attack, self.is_submerged(gun))
            .is_some_and(|ranges| self.distance > ranges.long)
    }

    fn is_submerged(&self, gun: &Gun) -> bool {
        self.attacker
            .submerged_locations(self.board, self.attacker.pose)
            .contains(&gun.location)
    }

    /// Fire does not cross the surface: a submerged gun reaches only what is in the water, and a dry one only what is
    /// out of it.
    fn ranges(&self, attack: &Attack, is_submerged: bool) -> Option<Ranges> {
        let to = self.target.pose;
        let ranges = if is_submerged && to.position.water_depth(self.board) > 0 {
            attack.under_water?
        } else if !is_submerged && !to.is_submerged(self.board) && attack.effect != WeaponEffect::Torpedo {
            attack.ranges
        } else {
            return None;
        };
        Some(match self.kind {
            LineKind::Direct | LineKind::Indirect => ranges,
            LineKind::GroundToAir => Ranges { minimum: 0, ..ranges },
            LineKind::AirToAir if ranges.long < AIR_RANGES.medium => Ranges {
                long: AIR_RANGES.short,
                ..AIR_RANGES
            },
            LineKind::AirToGround | LineKind::AirToAir => AIR_RANGES,
        })
    }

    /// Whether this is a kind of attack that can be made along this kind of line, and has ammunition.
    fn suits(&self, attack: &Attack) -> bool {
        let is_direct = self.kind == LineKind::Direct;
        let is_indirect = self.kind == LineKind::Indirect;
        let is_on_the_ground = !self.target.is_airborne();
        let suits_its_effect = match attack.effect {
            WeaponEffect::HomingArtillery => {
                (is_direct || is_indirect) && is_on_the_ground && self.target.status.tagged_by.is_some()
            }
            WeaponEffect::Barrage => is_direct && is_on_the_ground && self.distance > TOO_NEAR_FOR_A_BARRAGE,
            WeaponEffect::Shell => is_direct && is_on_the_ground,
            WeaponEffect::Indirect => true,
            // A TSEMP interferes with its own unit, and so cannot fire two rounds running.
            WeaponEffect::Tsemp if self.attacker.status.interfered > 0 => false,
            WeaponEffect::Tag => is_direct,
            _ => !is_indirect,
        };
        let reaches_up =
            self.kind != LineKind::GroundToAir || attack.small_arm.is_none_or(|small_arm| small_arm.anti_air);
        suits_its_effect && reaches_up && attack.is_loaded(&self.attacker.condition)
    }

    fn flak_modifier(&self, attack: &Attack) -> i16 {
        match attack.effect {
            WeaponEffect::Flak if self.target.is_airborne() => FLAK_MODIFIER,
            WeaponEffect::HyperAssault if self.target.is_airborne() => HYPER_ASSAULT_FLAK_MODIFIER,
            _ => 0,
        }
    }

    /// What the target's move adds to a shot at it.
    pub fn target_movement(&self) -> i16 {
        self.target_terms.movement
    }

    #[inline]
    fn munition_modifier(&self, munition: Munition) -> i16 {
        let target = self.target;
        match munition {
            Munition::Precision => munitions::precision_modifier(self.target_movement()),
            Munition::ArmorPiercing => munitions::ARMOR_PIERCING_MODIFIER,
            Munition::Flak => modifier_if(target.is_airborne(), FLAK_MODIFIER),
            Munition::HeatSeeking => munitions::heat_seeking_modifier(target, self.attack_side == AttackSide::Rear),
            Munition::SemiGuided if target.status.tagged_by.is_some() => {
                // From out of sight they also cancel all that indirect fire adds, and the woods that the target is in.
                let unseen = self.line_terms.indirect_fire + i16::from(self.sight.target_woods);
                munitions::semi_guided_modifier(self.target_movement())
                    - modifier_if(self.kind == LineKind::Indirect, unseen)
            }
            _ => 0,
        }
    }

    /// A launcher's link to its missiles is cut by enemy ECM, and by the unit's own stealth armour.
    fn is_link_clear(&self) -> bool {
        !self.crosses_ecm && !self.attacker.is_stealth_armor_on()
    }

    fn guidance(&self, attack: &Attack) -> GuidanceBonus {
        let target = self.target;
        // A pod goes with the location that it is stuck to.
        let has_pod = |pods: LocationSet| {
            target
                .design
                .locations()
                .any(|location| pods.contains(location) && target.still_has(location))
        };
        match attack.guidance {
            _ if self.kind == LineKind::Indirect => GuidanceBonus::default(),
            Guidance::Link {
                cluster_bonus,
                to_hit_modifier,
                slots,
            } if self.is_link_clear() && !slots.overlaps(self.attacker.capabilities.disabled) => GuidanceBonus {
                cluster: cluster_bonus,
                to_hit: to_hit_modifier,
            },
            Guidance::Beacon if !self.target_is_under_ecm && has_pod(target.status.pods) => GuidanceBonus {
                cluster: NARC_CLUSTER_MODIFIER,
                to_hit: modifier_if(has_pod(target.status.homing_pods), HOMING_POD_MODIFIER),
            },
            _ => GuidanceBonus::default(),
        }
    }
}
