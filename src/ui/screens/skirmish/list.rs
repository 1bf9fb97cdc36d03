//! A MegaMek list as one side of a skirmish.

use std::path::Path;

use anyhow::{Result, anyhow};

use crate::battle::{Entrant, Side};
use crate::megamek::{self, Fault};
use crate::unit::Catalogue;

/// The units that can take the field, and a sentence on each of the others.
pub fn read(path: &Path, side: Side, catalogue: &Catalogue) -> Result<(Vec<Entrant>, Vec<String>)> {
    let listed = megamek::read_side(path, side, catalogue).map_err(|error| match error.fault {
        Fault::UnknownDesign(_) => anyhow!("{error}. Is your MegaMek folder chosen?"),
        _ => error.into(),
    })?;
    Ok((listed.entrants, listed.left_out))
}
