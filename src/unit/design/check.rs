//! What a blueprint must be for the rules to be able to play it.

use crate::unit::Location::{self, *};
use crate::unit::{Blueprint, Frame, Legs, LocationSet, Section, Tons};

const MOST_MP: u8 = 40;
const MOST_ARMOR: u16 = 2_000;
const MOST_ITEMS: usize = 200;
const MOST_SHOTS: usize = 1_000;
const HEAVIEST_COMBATANT: f64 = 1_000.0;
const HEAVIEST: f64 = 5_000_000.0;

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
    limit(
        blueprint.walk.max(blueprint.jump).into(),
        MOST_MP.into(),
        "movement points",
    )?;
    let mut seen = LocationSet::default();
    for section @ Section { location, .. } in &blueprint.sections {
        if seen.contains(*location) || !blueprint.possible_locations().contains(location) {
            return Err(DesignError::Misplaced(blueprint.location_name(*location)));
        }
        seen.insert(*location);
        check_section(blueprint, section)?;
    }
    let is_optional = |location| matches!(location, Turret | FrontTurret | Rotor | MainGun);
    match blueprint
        .possible_locations()
        .iter()
        .find(|&&it| !seen.contains(it) && !is_optional(it))
    {
        Some(&location) => Err(DesignError::Missing(blueprint.location_name(location))),
        None => Ok(()),
    }
}

fn check_weight(blueprint: &Blueprint) -> Result<(), DesignError> {
    let Tons(tons) = blueprint.tons;
    let allowed = match blueprint.frame {
        Frame::Mek(_) if (10.0..=200.0).contains(&tons) && tons % 5.0 == 0.0 => return Ok(()),
        Frame::Mek(_) => return Err(DesignError::MekWeight(tons)),
        Frame::NonCombatant { .. } => 0.0..=HEAVIEST,
        Frame::ProtoMek(_) => 2.0..=15.0,
        _ => 0.1..=HEAVIEST_COMBATANT,
    };
    allowed.contains(&tons).then_some(()).ok_or(DesignError::Weight(tons))
}

fn check_frame(frame: &Frame) -> Result<(), DesignError> {
    match frame {
        Frame::BattleArmor(squad) if squad.troopers == 0 => Err(DesignError::Unmanned),
        Frame::BattleArmor(squad) => limit(squad.troopers.into(), Location::SUITS.len(), "suits"),
        Frame::Infantry(platoon) if platoon.soldiers() == 0 => Err(DesignError::Unmanned),
        Frame::Infantry(platoon) => match platoon.armor_divisor {
            Some(divisor) if !(0.1..=10.0).contains(&divisor) => Err(DesignError::Figure(divisor, "an armour divisor")),
            _ => limit(
                usize::from(platoon.squads) * usize::from(platoon.squad_size),
                u8::MAX.into(),
                "soldiers",
            ),
        },
        Frame::Fighter(fighter) if !(0.0..=HEAVIEST_COMBATANT).contains(&fighter.fuel_tons.into()) => {
            Err(DesignError::Figure(fighter.fuel_tons, "its tons of fuel"))
        }
        _ => Ok(()),
    }
}

fn check_section(
    blueprint: &Blueprint,
    Section {
        location,
        armor,
        rear,
        gear,
    }: &Section,
) -> Result<(), DesignError> {
    if !matches!(blueprint.frame, Frame::NonCombatant { .. }) {
        limit(
            (*armor.max(rear)).into(),
            MOST_ARMOR.into(),
            "points of armour in one location",
        )?;
    }
    for marks in gear.iter().map(|gear| gear.marks) {
        limit(marks.shots.unwrap_or(0).into(), MOST_SHOTS, "shots in one bin")?;
        let size = marks.size.unwrap_or(0.0).into();
        (0.0..=HEAVIEST_COMBATANT)
            .contains(&size)
            .then_some(())
            .ok_or(DesignError::Weight(size))?;
    }
    limit(gear.len(), MOST_ITEMS, "items in one location")?;
    let Some(mek) = blueprint.mek() else { return Ok(()) };
    let third_leg = if mek.legs == Legs::Tripod && blueprint.is_leg(*location) {
        2
    } else {
        0
    };
    let slots = gear.iter().filter(|gear| !gear.marks.shared).count();
    limit(
        slots,
        usize::from(location.slot_count()) + third_leg,
        "slots in one location",
    )
}
