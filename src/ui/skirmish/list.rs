//! A MegaMek list as one side of a skirmish.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};

use crate::battle::{Entrant, Side};
use crate::megamek::{self, Designs, Section};
use crate::unit::{Catalogue, Fitness};

/// The units that can take the field, and a sentence on each of the others.
pub fn read(path: &Path, side: Side, catalogue: &Catalogue) -> Result<(Vec<Entrant>, Vec<String>)> {
    let (list, designs, shown) = (megamek::read_list(path)?, Designs::for_list(path, catalogue), path.display());
    let (mut units, mut left_out) = (Vec::new(), Vec::new());
    for entity in list.entities.iter().filter(|it| it.section == Section::Survivors) {
        let (name, pilot) = (entity.name(), entity.crew.iter().find(|it| !it.is_dead()).or(entity.crew.first()));
        if entity.on_foot_from().is_some() {
            left_out.push(format!("{name} is a crew on foot."));
            continue;
        }
        let unknown = || anyhow!("{shown}: no design is called \"{name}\". Is your MegaMek folder chosen?");
        let design = designs.of(entity).ok_or_else(unknown)?;
        let condition = entity.condition(&design);
        if !design.kind().fights() {
            left_out.push(format!("The {name} is a non-combatant."));
        } else if condition.is_write_off(&design)
            || Fitness::of(&design, &condition).is_knocked_out(&design, &condition)
        {
            left_out.push(format!("The {name} is a wreck."));
        } else if pilot.is_some_and(|pilot| pilot.is_dead()) {
            left_out.push(format!("The crew of the {name} is dead."));
        } else {
            let mut unit = Entrant { condition, ..Entrant::fresh(side, design) };
            if let Some(pilot) = pilot {
                (unit.pilot, unit.skills, unit.wounds) = (pilot.name.clone(), pilot.skills, pilot.hits);
            }
            units.push(unit);
        }
    }
    ensure!(!units.is_empty(), "{shown}: it has no unit that can take the field");
    Ok((units, left_out))
}
