//! Shots that are aimed at one location of an immobile target or, with a targeting computer, of any.

use std::ops::RangeInclusive;

use super::aim::{self, modifier_if};
use super::tables::{AttackSide, Hit, hit_for_roll};
use super::{Aim, Exposure, FiringLine};
use crate::dice::HIGHEST_ROLL;
use crate::unit::{Attack, DamageClass, Gun, Location, UnitKind, WeaponEffect};

/// An aimed shot that hits strikes its location on these rolls of 2d6. On any other, the location is rolled as usual.
pub const STRIKES_HOME_ON: RangeInclusive<i16> = 6..=8;
/// This comes on top of the -4 for an immobile target.
const HEAD_MODIFIER: i16 = 7;
/// This comes on top of the computer's own -1.
const COMPUTER_MODIFIER: i16 = 4;

impl FiringLine<'_> {
    /// What aiming at this location adds to [`Aim::needed`]. `None` if the attack cannot be aimed there.
    pub fn aimed_shot_modifier(&self, gun: &Gun, attack: &Attack, aim: &Aim, location: Location) -> Option<i16> {
        let is_one_shot = attack.cluster == 1 && self.attacker.copies_of(gun) == 1;
        let is_lobbed = matches!(attack.class, DamageClass::Missile | DamageClass::Artillery);
        let does_no_damage = matches!(attack.effect, WeaponEffect::Tag | WeaponEffect::Tsemp);
        if !is_one_shot || is_lobbed || does_no_damage || !self.is_direct() || !self.shows(location, aim.exposure) {
            return None;
        }
        if self.target.is_immobile_target() {
            return Some(modifier_if(location == Location::Head, HEAD_MODIFIER));
        }
        let is_steady_enough = aim::is_computed(self.attacker, attack) && attack.class != DamageClass::Pulse;
        (is_steady_enough && location != Location::Head).then_some(COMPUTER_MODIFIER)
    }

    /// Whether the target is a Mek or a vehicle that still has this location, and a shot from here could strike it.
    fn shows(&self, location: Location, exposure: Exposure) -> bool {
        let design = &self.target.design;
        let is_on_the_table = (2..=HIGHEST_ROLL)
            .filter_map(|roll| hit_for_roll(design, self.attack_side, roll))
            .any(|hit| hit.location == location);
        matches!(design.kind(), UnitKind::Mek | UnitKind::Vehicle)
            && is_on_the_table
            && !self.target.condition.is_lost(location)
            && !exposure.hides(design, location)
    }
}

/// The hit of an aimed shot that has struck home.
pub(super) fn aimed_hit(location: Location, attack_side: AttackSide) -> Hit {
    Hit {
        rear: attack_side == AttackSide::Rear,
        ..Hit::on(location)
    }
}
