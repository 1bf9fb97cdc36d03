//! All that lies between one attacker and one target, worked out once for every gun that might fire along it.

use super::aim::{self, Modifier, TargetNumber, Term};
use super::electronics::Jamming;
use super::tables::Aspect;
use super::{Combatant, Field, Posture, Shot, flight};
use crate::board::{Bearing, Board, Sight};
use crate::unit::{Attack, Design, Effect, Guidance, Gun, LocationSet, Ranges, UnitKind};

/// Barrages are not fired at a hex as near as this.
pub const TOO_NEAR_FOR_A_BARRAGE: i16 = 6;
const HOMING_TARGET: i16 = 4;
/// The brackets of every weapon between fighters.
const AIR_RANGES: Ranges = Ranges {
    minimum: 0,
    short: 6,
    medium: 12,
    long: 20,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Seen,
    /// Out of sight, with a friend's TAG on the target.
    Spotted,
    /// From a fighter, at a unit under its line.
    GroundAttack,
    /// From the ground, at a fighter in its pass.
    Upward,
    Dogfight,
}

/// The part of the target that a shot can strike. A hit elsewhere is lost.
#[derive(Clone, Copy, PartialEq)]
pub enum Exposure {
    Whole,
    AboveLegs,
    /// A wading Mek, as a submerged gun sees it.
    Legs,
}

pub struct FiringLine<'a> {
    board: &'a Board,
    pub attacker: &'a Combatant,
    pub target: &'a Combatant,
    kind: Kind,
    pub distance: i16,
    /// The distance that sets the range bracket, which a C3 network may shorten.
    ranging: i16,
    /// From the attacker's facing; `None` if arcs make no difference.
    pub bearing: Option<Bearing>,
    pub aspect: Aspect,
    sight: Sight,
    legs_are_masked: bool,
    /// ECM touches the line; Angel ECM does; the target is in a bubble.
    jammed: bool,
    streaks_jammed: bool,
    beacon_jammed: bool,
    concealment: [i16; 3],
    own_terms: [Term; 5],
    target_terms: [Term; 4],
}

/// One attack as it would be made along a line.
#[derive(Clone, Copy)]
pub struct Aim {
    pub needed: i16,
    /// For the attack's damage, which goes by the true range.
    pub bracket: usize,
    /// What guidance adds to the cluster roll.
    pub guidance: i16,
    /// Every missile hits.
    pub locks: bool,
    pub exposure: Exposure,
    weapon_terms: [Term; 5],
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
        let (from, to) = (attacker.pose, target.pose);
        let distance = attacker.hex().distance(target.hex());
        let [moved, state] = aim::target_terms(target, to, distance);
        let is_small = target.design.kind() == UnitKind::BattleArmor && !attacker.going.troops;
        let mut line = Self {
            board: field.board(),
            attacker,
            target,
            kind: Kind::Seen,
            distance,
            ranging: distance,
            bearing: (!attacker.going.troops).then(|| aim::bearing(from, to)),
            aspect: aim::aspect(from, target, to),
            sight: Sight::default(),
            legs_are_masked: false,
            jammed: false,
            streaks_jammed: false,
            beacon_jammed: false,
            concealment: target.concealment(attacker),
            own_terms: aim::attacker_terms(attacker, from),
            target_terms: [
                moved,
                state,
                (Modifier::TargetSize, is_small.into()),
                (Modifier::Angle, 0),
            ],
        };
        match (attacker.is_fighter(), target.is_fighter()) {
            (false, false) => line.over_the_ground(units)?,
            (true, false) => line.down_from_a_pass()?,
            (false, true) => line.up_at_a_pass()?,
            (true, true) => line.at_a_fighter(Kind::Dogfight, flight::range_between(attacker, target)),
        }
        Some(line)
    }

    fn over_the_ground(&mut self, units: impl Iterator<Item = &'a Combatant> + Clone) -> Option<()> {
        let (attacker, target) = (self.attacker, self.target);
        let [sight, back] = self
            .board
            .sight_both_ways(attacker.pose.stature(), target.pose.stature());
        self.legs_are_masked = back.is_some_and(|it| it.ground_cover);
        self.sight = match sight {
            Some(sight) => sight,
            None => {
                let spotter = units.clone().find(|unit| Some(unit.id) == target.status.tagged_by)?;
                self.kind = Kind::Spotted;
                self.target_terms[3] = (Modifier::Indirect, 1 + aim::own_move_term(spotter, spotter.pose).1);
                self.board.sight(spotter.pose.stature(), target.pose.stature())?
            }
        };
        let jamming = Jamming(units, attacker.side);
        self.jammed = jamming.touches(attacker.hex(), target.hex(), false);
        self.streaks_jammed = self.jammed && jamming.touches(attacker.hex(), target.hex(), true);
        self.beacon_jammed = self.jammed && jamming.covers(target.hex());
        self.ranging = jamming
            .networked_range(self.board, attacker, target)
            .map_or(self.distance, |it| it.min(self.distance));
        Some(())
    }

    /// The gun, its attack and its aim, if the attacker can make this shot in this posture.
    pub(super) fn shot<'d>(
        &self,
        posture: Posture,
        shot: Shot,
        design: &'d Design,
    ) -> Option<(&'d Gun, &'d Attack, Aim)> {
        let unit = self.attacker;
        let (gun, attack) = shot.weapon(design).filter(|_| unit.can_fire(shot.gun))?;
        let bears = Posture::open_to(unit, unit.pose.prone).contains(&posture)
            && self.bearing.is_none_or(|bearing| posture.bears(unit, gun, bearing));
        Some((gun, attack, self.aim(gun, attack).filter(|_| bears)?))
    }

    fn down_from_a_pass(&mut self) -> Option<()> {
        let (flight, to) = (self.attacker.pose.position, self.target.pose);
        let is_under = self.attacker.status.altitude <= flight::PASS_ALTITUDE
            && flight.nearest_on_line(to.position.hex) == to.position.hex;
        self.sight = self.board.sight(to.stature(), to.stature()).filter(|_| is_under)?;
        self.aspect = Aspect::of(self.target, flight::struck_from(flight.facing, to.position.facing));
        (self.kind, self.distance, self.ranging, self.bearing) = (Kind::GroundAttack, 2, 2, Some(Bearing::AHEAD));
        self.target_terms[1] = aim::target_terms(self.target, to, self.distance)[1];
        self.target_terms[3] = (Modifier::Angle, 2);
        Some(())
    }

    fn up_at_a_pass(&mut self) -> Option<()> {
        let (from, fighter) = (self.attacker.pose.position, self.target);
        let nearest = fighter.pose.position.nearest_on_line(from.hex);
        let overhead = nearest == from.hex;
        self.bearing = self.bearing.map(|_| {
            if overhead {
                Bearing::AHEAD
            } else {
                from.hex.bearing(nearest).seen_from(from.facing)
            }
        });
        let side = nearest.bearing(from.hex).seen_from(fighter.pose.position.facing);
        self.aspect = if overhead {
            Aspect::Front
        } else if side.degrees() > 0 {
            Aspect::Right
        } else {
            Aspect::Left
        };
        self.at_a_fighter(
            Kind::Upward,
            from.hex.distance(nearest) + 2 * i16::from(fighter.status.altitude),
        );
        fighter.is_in_a_pass().then_some(())
    }

    fn at_a_fighter(&mut self, kind: Kind, distance: i16) {
        (self.kind, self.distance, self.ranging) = (kind, distance, distance);
        self.target_terms = [(Modifier::Angle, 0); 4];
        self.target_terms[0].1 = flight::angle_modifier(self.aspect);
    }

    pub fn is_ground_attack(&self) -> bool {
        self.kind == Kind::GroundAttack
    }

    /// Arcs apart, and as at the primary target. `None` if the attack cannot be made.
    pub fn aim(&self, gun: &Gun, attack: &Attack) -> Option<Aim> {
        let (attacker, target) = (self.attacker, self.target);
        let submerged = attacker
            .submerged_locations(self.board, attacker.pose)
            .contains(&gun.location);
        let ranges = self.ranges(attack, submerged).filter(|_| self.suits(attack))?;
        if self.legs_are_masked && !submerged && attacker.design.blueprint().is_leg(gun.location) {
            return None;
        }
        let (bracket, ranging) = (ranges.bracket(self.distance)?, ranges.bracket(self.ranging)?);
        let [range, too_near, mut weapon, damage] =
            aim::weapon_terms(attacker, gun, attack, ranges, (self.distance, self.ranging))?;
        let (guidance, aided) = self.guidance(attack);
        let flak = match attack.effect {
            Effect::Flak if target.is_airborne() => -2,
            Effect::HyperAssault if target.is_airborne() => -3,
            _ => 0,
        };
        weapon.1 += aided + flak;
        let mut aim = Aim {
            needed: 0,
            bracket,
            guidance,
            locks: attack.streak && !self.streaks_jammed,
            exposure: match (self.sight.partial_cover() && self.kind == Kind::Seen, submerged) {
                (false, _) => Exposure::Whole,
                (true, false) => Exposure::AboveLegs,
                (true, true) => Exposure::Legs,
            },
            weapon_terms: [
                range,
                too_near,
                weapon,
                damage,
                (Modifier::Stealth, self.concealment[ranging]),
            ],
        };
        self.each_term(attack, &aim.clone(), |term| aim.needed += term.1);
        Some(aim)
    }

    pub fn target_number(&self, attack: &Attack, aim: &Aim) -> TargetNumber {
        let mut number = TargetNumber::default();
        self.each_term(attack, aim, |term| number.add(term));
        number
    }

    #[inline]
    fn each_term(&self, attack: &Attack, aim: &Aim, mut add: impl FnMut(Term)) {
        let ground = aim::sight_terms(self.sight);
        match attack.effect {
            Effect::Homing => add((Modifier::Weapon, HOMING_TARGET)),
            // It is aimed at the hex, so nothing about the target counts.
            Effect::Barrage => self
                .own_terms
                .into_iter()
                .chain([ground[0]])
                .chain(aim.weapon_terms.into_iter().take(4))
                .for_each(add),
            _ => self
                .own_terms
                .into_iter()
                .chain(self.target_terms)
                .chain(ground)
                .chain(aim.weapon_terms)
                .for_each(add),
        }
    }

    /// Fire does not cross the surface: a submerged gun reaches only what is in the water, and a dry one only what is out.
    fn ranges(&self, attack: &Attack, submerged: bool) -> Option<Ranges> {
        let to = self.target.pose;
        let ranges = match submerged {
            true => attack.under_water.filter(|_| to.position.wading(self.board) > 0)?,
            false => {
                Some(attack.ranges).filter(|_| !to.is_submerged(self.board) && attack.effect != Effect::Torpedo)?
            }
        };
        Some(match self.kind {
            Kind::Seen | Kind::Spotted => ranges,
            Kind::Upward => Ranges { minimum: 0, ..ranges },
            Kind::GroundAttack => AIR_RANGES,
            Kind::Dogfight if ranges.long < AIR_RANGES.medium => Ranges {
                long: AIR_RANGES.short,
                ..AIR_RANGES
            },
            Kind::Dogfight => AIR_RANGES,
        })
    }

    fn suits(&self, attack: &Attack) -> bool {
        let on_the_ground = matches!(self.kind, Kind::Seen | Kind::Spotted) && !self.target.is_airborne();
        let by_effect = match attack.effect {
            Effect::Homing => on_the_ground && self.target.status.tagged_by.is_some(),
            Effect::Barrage => on_the_ground && self.kind == Kind::Seen && self.distance > TOO_NEAR_FOR_A_BARRAGE,
            Effect::Shell => on_the_ground && self.kind == Kind::Seen,
            Effect::Indirect => true,
            Effect::Interference if self.attacker.status.interfered > 0 => false,
            Effect::Tag => self.kind == Kind::Seen,
            _ => self.kind != Kind::Spotted,
        };
        let reaches_up = self.kind != Kind::Upward || attack.small_arm.is_none_or(|arm| arm.anti_air);
        by_effect && reaches_up && attack.is_loaded(&self.attacker.condition)
    }

    /// What it adds to the cluster roll, and to the target number.
    fn guidance(&self, attack: &Attack) -> (i16, i16) {
        let is_stuck = |pods: LocationSet| {
            self.target
                .design
                .locations()
                .any(|it| pods.contains(it) && self.target.still_has(it))
        };
        match attack.guidance {
            _ if self.kind == Kind::Spotted => (0, 0),
            Guidance::Link { cluster, to_hit, slots }
                if !self.jammed && !slots.overlaps(self.attacker.fitness.disabled) =>
            {
                (cluster, to_hit)
            }
            Guidance::Beacon if !self.beacon_jammed && is_stuck(self.target.status.pods) => {
                (2, -i16::from(is_stuck(self.target.status.homing_pods)))
            }
            _ => (0, 0),
        }
    }
}
