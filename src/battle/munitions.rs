//! The rules of special munitions, which the referee and the commanders share.

use super::Combatant;
use crate::dice::chance;
use crate::unit::{ArmorType, Attack, Munition, RangeBracket, UnitKind};

/// Precision rounds cancel no more than this of the modifier for the target's move.
const MOST_CANCELLED_BY_PRECISION: i16 = 2;
pub const ARMOR_PIERCING_MODIFIER: i16 = 1;
/// These two are for heat-seeking missiles.
const COLD_TARGET_MODIFIER: i16 = 1;
const EXHAUST_MODIFIER: i16 = -2;

const TANDEM_CHARGE_CRITICAL_MODIFIER: i16 = -2;
/// A tandem charge kills the trooper that it hits on this roll.
pub(super) const TANDEM_CHARGE_KILLS_ON: i16 = 10;
/// This is added to the roll to pierce reflective or commercial armour.
const BRITTLE_ARMOR_MODIFIER: i16 = 2;

pub(super) const HEAT_FOR_AN_INFERNO: u8 = 2;
pub(super) const SOLDIERS_FOR_AN_INFERNO: u16 = 3;
/// So many infernos in a round destroy a suit, a ProtoMek's location or a point of a conventional fighter's integrity.
pub(super) const INFERNOS_TO_BURN_THROUGH: u8 = 3;
/// Each inferno that hits a vehicle makes a roll for a critical hit, with this modifier.
const INFERNO_CRITICAL_MODIFIER: i16 = -2;
/// An inferno gets through to troops in a building on this or more on one die.
pub(super) const INFERNO_GETS_INDOORS_ON: i16 = 5;
const SHARE_OF_INFERNOS_INDOORS: f32 = (7 - INFERNO_GETS_INDOORS_ON) as f32 / 6.0;
/// A ProtoMek is lost with its torso, which takes 16 hits in 36.
const SHARE_ON_A_PROTOMEKS_TORSO: f32 = 16.0 / 36.0;

/// What precision rounds add to a shot at a target whose move adds `movement`.
pub(super) fn precision_modifier(movement: i16) -> i16 {
    -movement.clamp(0, MOST_CANCELLED_BY_PRECISION)
}

/// What semi-guided missiles add to a shot at a marked target whose move adds `movement`.
pub fn semi_guided_modifier(movement: i16) -> i16 {
    -movement.max(0)
}

pub(super) fn heat_seeking_modifier(target: &Combatant, is_from_behind: bool) -> i16 {
    if target.is_fighter() && is_from_behind {
        EXHAUST_MODIFIER
    } else if target.heat == 0 {
        COLD_TARGET_MODIFIER
    } else {
        -i16::from(super::heat::mp_lost(target.heat))
    }
}

/// The modifier of an armour-piercing round's roll for critical hits, by the size of its gun.
fn armor_piercing_critical_modifier(gun_size: u16) -> i16 {
    match gun_size {
        ..=2 => -4,
        3..=6 => -3,
        7..=15 => -2,
        16.. => -1,
    }
}

impl Combatant {
    /// The modifier of the roll for critical hits that each hit of this attack makes even if the armour holds. It is
    /// `None` if there is no such roll.
    #[inline]
    pub fn piercing_modifier(&self, attack: &Attack) -> Option<i16> {
        let modifier = match (attack.munition, self.design.kind()) {
            (Munition::ArmorPiercing, kind) if !kind.is_infantry() => {
                armor_piercing_critical_modifier(attack.damage[RangeBracket::Short])
            }
            (Munition::TandemCharge, UnitKind::Mek | UnitKind::Vehicle) => TANDEM_CHARGE_CRITICAL_MODIFIER,
            _ => return None,
        };
        match self.design.blueprint().armor {
            ArmorType::Hardened | ArmorType::FerroLamellor | ArmorType::Reactive => None,
            ArmorType::Reflective | ArmorType::Commercial => Some(modifier + BRITTLE_ARMOR_MODIFIER),
            _ => Some(modifier),
        }
    }

    /// The heat that each inferno gives it.
    pub fn heat_from_an_inferno(&self) -> u8 {
        if !self.design.tracks_heat() {
            0
        } else if self.design.blueprint().armor == ArmorType::HeatDissipating {
            HEAT_FOR_AN_INFERNO / 2
        } else {
            HEAT_FOR_AN_INFERNO
        }
    }

    /// The modifier of the roll for a critical hit that an inferno makes on a vehicle.
    pub fn inferno_critical_modifier(&self) -> i16 {
        if self.design.blueprint().armor == ArmorType::Hardened {
            INFERNO_CRITICAL_MODIFIER + super::tables::HARDENED_CRITICAL_MODIFIER
        } else {
            INFERNO_CRITICAL_MODIFIER
        }
    }

    /// The mean points or soldiers that so many infernos take from it, apart from heat and critical hits.
    pub(super) fn mean_loss_to_infernos(&self, missiles: f32, is_sheltered: bool) -> f32 {
        let share = if is_sheltered { SHARE_OF_INFERNOS_INDOORS } else { 1.0 };
        let landed = share * missiles;
        let burns = landed / f32::from(INFERNOS_TO_BURN_THROUGH);
        match self.design.kind() {
            UnitKind::Infantry => landed * f32::from(SOLDIERS_FOR_AN_INFERNO),
            UnitKind::BattleArmor if !self.is_fireproof() => burns * self.points_in_a_suit(),
            UnitKind::ProtoMek => burns * SHARE_ON_A_PROTOMEKS_TORSO * self.condition.total_points() as f32,
            UnitKind::Fighter if !self.design.tracks_heat() => burns,
            _ => 0.0,
        }
    }

    /// The mean points that each tandem charge takes from a squad beyond its damage.
    pub(super) fn mean_loss_to_a_tandem_charge(&self) -> f32 {
        chance(TANDEM_CHARGE_KILLS_ON) * self.points_in_a_suit()
    }

    fn points_in_a_suit(&self) -> f32 {
        self.condition.total_points() as f32 / f32::from(self.capabilities.troopers.max(1))
    }
}
