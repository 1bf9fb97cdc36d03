//! A list as one side of a battle.

use std::path::Path;
use std::sync::Arc;

use super::{Designs, Entity, Section, read_list};
use crate::battle::{Entrant, Side};
use crate::megamek::{Fault, FileError};
use crate::unit::{Catalogue, Design, Fitness};

#[derive(Default)]
pub struct ListedSide {
    /// With their crews and damage.
    pub entrants: Vec<Entrant>,
    /// A sentence on each that cannot take the field.
    pub left_out: Vec<String>,
}

pub fn read_side(path: &Path, side: Side, catalogue: &Catalogue) -> Result<ListedSide, FileError> {
    let (list, designs, mut listed) = (
        read_list(path)?,
        Designs::for_list(path, catalogue),
        ListedSide::default(),
    );
    let fail = |fault| FileError {
        path: path.display().to_string(),
        fault,
    };
    for entity in list.entities.iter().filter(|it| it.section == Section::Survivors) {
        if entity.on_foot_from().is_some() {
            listed.left_out.push(format!("{} is a crew on foot.", entity.name()));
            continue;
        }
        let design = designs
            .of(entity)
            .ok_or_else(|| fail(Fault::UnknownDesign(entity.name())))?;
        match entrant(entity, design, side) {
            Ok(entrant) => listed.entrants.push(entrant),
            Err(why) => listed.left_out.push(why),
        }
    }
    if listed.entrants.is_empty() {
        Err(fail(Fault::Missing("unit that can take the field".into())))
    } else {
        Ok(listed)
    }
}

fn entrant(entity: &Entity, design: Arc<Design>, side: Side) -> Result<Entrant, String> {
    let (name, condition) = (entity.name(), entity.condition(&design));
    if !design.kind().fights() {
        return Err(format!("The {name} is a non-combatant."));
    } else if condition.is_write_off(&design) || Fitness::of(&design, &condition).is_knocked_out(&design, &condition) {
        return Err(format!("The {name} is a wreck."));
    }
    let unit = Entrant {
        condition,
        ..Entrant::fresh(side, design)
    };
    match entity.crew.iter().find(|pilot| !pilot.is_dead()) {
        None if entity.crew.is_empty() => Ok(unit),
        None => Err(format!("The crew of the {name} is dead.")),
        Some(pilot) if pilot.is_ejected => Err(format!("The crew of the {name} has ejected.")),
        Some(pilot) => Ok(Entrant {
            pilot: pilot.name.clone(),
            skills: pilot.skills,
            wounds: pilot.hits,
            ..unit
        }),
    }
}
