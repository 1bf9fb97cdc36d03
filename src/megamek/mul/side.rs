//! A list as one side of a battle.

use std::path::Path;
use std::sync::Arc;

use super::{DesignFinder, Entity, RecordSection, read_list};
use crate::battle::{Entrant, Side};
use crate::megamek::{FileError, ReadError};
use crate::unit::{Capabilities, Catalogue, Design};

#[derive(Default)]
pub struct ListedSide {
    /// These have their crews and their damage.
    pub entrants: Vec<Entrant>,
    /// There is a sentence for each unit that cannot take the field.
    pub left_out: Vec<String>,
}

pub fn read_side(path: &Path, side: Side, catalogue: &Catalogue) -> Result<ListedSide, FileError> {
    let list = read_list(path)?;
    let designs = DesignFinder::for_list(path, catalogue);
    let mut listed = ListedSide::default();
    for entity in list
        .entities
        .iter()
        .filter(|entity| entity.section == RecordSection::Survivors)
    {
        if entity.on_foot_from().is_some() {
            listed.left_out.push(format!("{} is a crew on foot.", entity.name()));
            continue;
        }
        let Some(design) = designs.find(entity) else {
            return Err(FileError::new(path, missing_design(entity)));
        };
        match entrant(entity, design, side) {
            Ok(entrant) => listed.entrants.push(entrant),
            Err(reason) => listed.left_out.push(reason),
        }
    }
    if listed.entrants.is_empty() {
        return Err(FileError::new(
            path,
            ReadError::Missing("unit that can take the field".into()),
        ));
    }
    Ok(listed)
}

fn missing_design(entity: &Entity) -> ReadError {
    match &entity.embedded_design {
        Some(Err(cause)) => ReadError::EmbeddedDesign {
            name: entity.name(),
            cause: cause.clone(),
        },
        _ => ReadError::UnknownDesign(entity.name()),
    }
}

/// The error says why the unit cannot take the field.
fn entrant(entity: &Entity, design: Arc<Design>, side: Side) -> Result<Entrant, String> {
    let name = entity.name();
    let design = entity.damage.as_loaded(design);
    let condition = entity.condition(&design);
    if !design.kind().fights() {
        return Err(format!("The {name} is a non-combatant."));
    }
    if condition.is_write_off(&design) || Capabilities::of(&design, &condition).is_knocked_out(&design, &condition) {
        return Err(format!("The {name} is a wreck."));
    }
    let unit = Entrant {
        condition,
        wounds: entity.vehicle_crew_wounds(),
        ..Entrant::fresh(side, design)
    };
    match entity.crew.iter().find(|pilot| !pilot.is_dead()) {
        None if entity.crew.is_empty() => Ok(unit),
        None => Err(format!("The crew of the {name} is dead.")),
        Some(pilot) if pilot.is_ejected => Err(format!("The crew of the {name} has ejected.")),
        Some(pilot) => Ok(Entrant {
            pilot: pilot.name.clone(),
            skills: pilot.skills,
            abilities: pilot.abilities,
            wounds: pilot.hits,
            ..unit
        }),
    }
}
