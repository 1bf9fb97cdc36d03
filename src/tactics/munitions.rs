//! What special munitions are worth to a commander, beyond the points that they take from a target.

use super::harm::CRITICAL_HIT;
use crate::battle::munitions::{ARMOR_PIERCING_MODIFIER, semi_guided_modifier};
use crate::battle::tables::{LEAST_CRITICAL_ROLL, LEAST_VEHICLE_CRITICAL_ROLL};
use crate::battle::{Combatant, FiringLine};
use crate::dice::chance;
use crate::unit::{Attack, Munition, RangeBracket, UnitKind, WeaponEffect};

/// A special round is scarce, so it counts for this share of its worth, and is kept where a plain one does as well.
pub const THRIFT: f32 = 0.97;
/// On a Mek, a roll of this much more than the least makes a second critical hit.
const MARGIN_FOR_A_SECOND_CRITICAL: i16 = 2;
/// The usual target has moved enough for precision rounds to cancel this.
const USUAL_PRECISION_MODIFIER: i16 = -1;

/// The worth of the critical hits that one attack which hits makes through the target's armour.
pub fn critical_worth(target: &Combatant, attack: &Attack, guns: u8, bracket: RangeBracket) -> f32 {
    let kind = target.design.kind();
    let modifier = match target.piercing_modifier(attack) {
        Some(modifier) => modifier,
        None if attack.munition == Munition::Inferno && kind == UnitKind::Vehicle => target.inferno_critical_modifier(),
        None => return 0.0,
    };
    let needed = LEAST_CRITICAL_ROLL - modifier;
    let criticals = match kind {
        UnitKind::Vehicle => chance(LEAST_VEHICLE_CRITICAL_ROLL - modifier),
        UnitKind::Fighter => chance(needed),
        _ => chance(needed) + chance(needed + MARGIN_FOR_A_SECOND_CRITICAL),
    };
    CRITICAL_HIT * criticals * attack.mean_hits(guns, bracket)
}

/// The chance that semi-guided missiles hit, if the attacker's own TAG has yet to be fired and may mark the target.
pub fn chance_with_own_tag(line: &FiringLine, needed: i16) -> f32 {
    let mut tag_chance = 0.0_f32;
    for (_, gun) in line.attacker.usable_guns() {
        let attack = &gun.attacks[0];
        if attack.effect == WeaponEffect::Tag
            && let Some(aim) = line.aim(gun, attack)
        {
            tag_chance = tag_chance.max(chance(aim.needed));
        }
    }
    let if_marked = chance(needed + semi_guided_modifier(line.target_movement()));
    tag_chance * if_marked + (1.0 - tag_chance) * chance(needed)
}

/// What a munition adds to the number for a shot at the usual target, which is a Mek that has moved.
pub fn usual_modifier(munition: Munition) -> i16 {
    match munition {
        Munition::Precision => USUAL_PRECISION_MODIFIER,
        Munition::ArmorPiercing => ARMOR_PIERCING_MODIFIER,
        _ => 0,
    }
}

/// The share of a weapon's damage that a munition is worth against the usual target.
pub fn usual_share(munition: Munition) -> f32 {
    match munition {
        Munition::Fragmentation => 0.0,
        Munition::Flechette => 0.5,
        Munition::Inferno => 0.8,
        Munition::ArmorPiercing => 1.2,
        Munition::TandemCharge => 1.5,
        _ => 1.0,
    }
}
