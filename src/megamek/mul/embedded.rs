//! The unit files that a list may carry for designs which MegaMek does not ship. Each is gzipped and in Base64.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use flate2::read::GzDecoder;

use crate::megamek::xml::Element;
use crate::megamek::{LARGEST_UNIT_FILE, MEGABYTE, ReadError, design_from};
use crate::unit::Design;

/// This holds for all the different designs of one file together.
const MOST_UNPACKED: u64 = 64 * MEGABYTE;

/// The error says why the design cannot be read. That spoils only the units which carry it.
pub type EmbeddedDesign = Result<Arc<Design>, String>;

/// Unpacks the designs of one file. Units of one design each carry a copy, which is read only once.
#[derive(Default)]
pub struct EmbeddedDesigns {
    by_base64: BTreeMap<String, EmbeddedDesign>,
    unpacked: u64,
}

impl EmbeddedDesigns {
    /// Returns `None` if the entity carries no design, and a fault if its design is beyond a limit.
    pub fn read(&mut self, entity: &Element) -> Result<Option<EmbeddedDesign>, ReadError> {
        let Some(data) = entity.child("construction_data").or(entity.child("constructiondata")) else {
            return Ok(None);
        };
        let base64: String = data.text.split_whitespace().collect();
        if let Some(known) = self.by_base64.get(&base64) {
            return Ok(Some(known.clone()));
        }
        let mut unit_file = Vec::new();
        let unpacking = unpack(&base64, &mut unit_file);
        self.count_against_limits(data, unit_file.len() as u64)?;
        let design = unpacking.and_then(|()| match design_from(data.attribute("filename"), &*unit_file) {
            Ok(design) => Ok(Arc::new(design)),
            Err(fault) => Err(fault.to_string()),
        });
        self.by_base64.insert(base64, design.clone());
        Ok(Some(design))
    }

    fn count_against_limits(&mut self, data: &Element, length: u64) -> Result<(), ReadError> {
        self.unpacked += length;
        if length > LARGEST_UNIT_FILE {
            let limit = LARGEST_UNIT_FILE / MEGABYTE;
            return Err(data.fault(format!("a design in it unpacks to more than the limit of {limit} MB")));
        }
        if self.unpacked > MOST_UNPACKED {
            let limit = MOST_UNPACKED / MEGABYTE;
            return Err(data.fault(format!("the designs in it unpack to more than the limit of {limit} MB")));
        }
        Ok(())
    }
}

/// Stops one byte beyond the limit for a unit file.
fn unpack(base64: &str, unit_file: &mut Vec<u8>) -> Result<(), String> {
    let packed = BASE64_STANDARD
        .decode(base64)
        .map_err(|_| "it is not Base64, so it is damaged or cut short")?;
    match GzDecoder::new(&*packed)
        .take(LARGEST_UNIT_FILE + 1)
        .read_to_end(unit_file)
    {
        Ok(_) => Ok(()),
        Err(error) => Err(ReadError::Gzip(error).to_string()),
    }
}
