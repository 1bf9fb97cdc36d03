//! What a blueprint must be for the rules to be able to play it.

use crate::unit::Location::{self, FrontTurret, MainGun, Rotor, Turret};
use crate::unit::{Blueprint, Frame, Legs, LocationSet, Section, Tons};

const MAX_MP: u8 = 40;
const MAX_ARMOR: u16 = 2_000;
const MAX_ITEMS: usize = 200;
const MAX_SHOTS: usize = 1_000;
const HEAVIEST_COMBATANT: f64 = 1_000.0;
const HEAVIEST_NON_COMBATANT: f64 = 5_000_000.0;
/// A tripod is played as a biped, one of whose legs also holds the gear of the third.
const THIRD_LEG_FREE_SLOTS: usize = 2;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum DesignError {
    #[error("the design has no chassis name")]
    Nameless,
    #[error("a Mek weighs 10 to 200 tons in steps of 5, not {0}")]
    MekWeight(f64),
    #[error("{0} tons is not a weight that this kind of unit, or anything that it carries, can have")]
    Weight(f64),
    #[error("it has more than {limit} {what}")]
    TooMany { what: &'static str, limit: usize },
    #[error("it has no troopers")]
    Unmanned,
    #[error("{0} is not a number that {1} can be")]
    Figure(f32, &'static str),
    #[error("the {0} is missing")]
    Missing(&'static str),
    #[error("the {0} is listed twice or does not belong on this kind of unit")]
    Misplaced(&'static str),
}

pub(super) fn limit(count: usize, limit: usize, what: &'static str) -> Result<(), DesignError> {
    if count > limit {
        Err(DesignError::TooMany { what, limit })
    } else {
        Ok(())
    }
}

pub(super) fn check(blueprint: &Blueprint) -> Result<(), DesignError> {
    if blueprint.chassis.trim().is_empty() {
        return Err(DesignError::Nameless);
    }
    check_weight(blueprint)?;
    check_frame(&blueprint.frame)?;
    let mp = blueprint.walk.max(blueprint.jump);
    limit(mp.into(), MAX_MP.into(), "movement points")?;
    let mut seen = LocationSet::default();
    for section in &blueprint.sections {
        let location = section.location;
        if seen.contains(location) || !blueprint.possible_locations().contains(&location) {
            return Err(DesignError::Misplaced(blueprint.location_name(location)));
        }
        seen.insert(location);
        check_section(blueprint, section)?;
    }
    for &location in blueprint.possible_locations() {
        let is_optional = matches!(location, Turret | FrontTurret | Rotor | MainGun);
        if !is_optional && !seen.contains(location) {
            return Err(DesignError::Missing(blueprint.location_name(location)));
        }
    }
    Ok(())
}

fn check_weight(blueprint: &Blueprint) -> Result<(), DesignError> {
    let Tons(tons) = blueprint.tons;
    let allowed = match blueprint.frame {
        Frame::Mek(_) if (10.0..=200.0).contains(&tons) && tons % 5.0 == 0.0 => return Ok(()),
        Frame::Mek(_) => return Err(DesignError::MekWeight(tons)),
        Frame::NonCombatant { .. } | Frame::Placeholder => 0.0..=HEAVIEST_NON_COMBATANT,
        Frame::ProtoMek(_) => 2.0..=15.0,
        _ => 0.1..=HEAVIEST_COMBATANT,
    };
    if !allowed.contains(&tons) {
        return Err(DesignError::Weight(tons));
    }
    Ok(())
}

fn check_frame(frame: &Frame) -> Result<(), DesignError> {
    match frame {
        Frame::BattleArmor(squad) if squad.troopers == 0 => Err(DesignError::Unmanned),
        Frame::BattleArmor(squad) => limit(squad.troopers.into(), Location::SUITS.len(), "suits"),
        Frame::Infantry(platoon) if platoon.soldiers() == 0 => Err(DesignError::Unmanned),
        Frame::Infantry(platoon) => {
            if let Some(divisor) = platoon.armor_divisor
                && !(0.1..=10.0).contains(&divisor)
            {
                return Err(DesignError::Figure(divisor, "an armour divisor"));
            }
            let soldiers = usize::from(platoon.squads) * usize::from(platoon.squad_size);
            limit(soldiers, u8::MAX.into(), "soldiers")
        }
        Frame::Fighter(fighter) if !(0.0..=HEAVIEST_COMBATANT).contains(&fighter.fuel_tons.into()) => {
            Err(DesignError::Figure(fighter.fuel_tons, "its tons of fuel"))
        }
        _ => Ok(()),
    }
}

fn check_section(blueprint: &Blueprint, section: &Section) -> Result<(), DesignError> {
    if !matches!(blueprint.frame, Frame::NonCombatant { .. } | Frame::Placeholder) {
        let armor = section.armor.max(section.rear);
        limit(armor.into(), MAX_ARMOR.into(), "points of armour in one location")?;
    }
    for gear in &section.gear {
        limit(gear.marks.shots.unwrap_or(0).into(), MAX_SHOTS, "shots in one bin")?;
        let size = gear.marks.size.unwrap_or(0.0).into();
        if !(0.0..=HEAVIEST_COMBATANT).contains(&size) {
            return Err(DesignError::Weight(size));
        }
    }
    limit(section.gear.len(), MAX_ITEMS, "items in one location")?;
    if let Some(mek) = blueprint.mek() {
        let mut room = usize::from(section.location.slot_count());
        if mek.legs == Legs::Tripod && blueprint.is_leg(section.location) {
            room += THIRD_LEG_FREE_SLOTS;
        }
        let slots = section.gear.iter().filter(|gear| !gear.marks.shares_slot).count();
        limit(slots, room, "slots in one location")?;
    }
    Ok(())
}
