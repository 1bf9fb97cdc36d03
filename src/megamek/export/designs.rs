//! The designs of an export: what each is called in the list, and which of them MegaMek needs a file for.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;

use super::Bundle;
use super::tag::Tag;
use super::unit_file::{DesignName, UnitFileText};
use crate::campaign::settlement::LineUp;
use crate::disk::file_stem;
use crate::unit::{Catalogue, Design};

const FILES_ADVICE: &str = "Copy the .mtf and .blk files into MegaMek's data/mekfiles (in older versions, \
                            data/mechfiles) before you start it. Recent versions find the same designs inside the \
                            list. If MegaMek turns a design down, allow invalid designs in the game options.";

pub(super) struct ExportedDesigns<'a> {
    catalogue: &'a Catalogue,
    /// Each design is here once, in the order in which it was first met.
    designs: Vec<ExportedDesign<'a>>,
    /// Positions in `designs`, by the design's own name. Two designs may share a name.
    positions: HashMap<String, Vec<usize>>,
    /// The names that the list uses, in lower case.
    names_in_use: HashSet<String>,
}

pub(super) struct ExportedDesign<'a> {
    design: &'a Design,
    pub name: DesignName,
    in_megamek: InMegaMek,
}

/// Whether the player's MegaMek has a design.
#[derive(Clone, Copy, PartialEq, Eq)]
enum InMegaMek {
    Yes,
    No,
}

impl<'a> ExportedDesigns<'a> {
    pub fn new(catalogue: &'a Catalogue, designs: impl IntoIterator<Item = &'a Design>) -> Self {
        let mut exported = Self {
            catalogue,
            designs: Vec::new(),
            positions: HashMap::new(),
            names_in_use: HashSet::new(),
        };
        for design in designs {
            if exported.find(design).is_none() {
                exported.insert(design);
            }
        }
        exported.number_clashing_names();
        exported
    }

    pub fn of_line_up(catalogue: &'a Catalogue, line_up: &'a LineUp) -> Self {
        Self::new(catalogue, line_up.entrants.iter().map(|entrant| &*entrant.design))
    }

    /// Panics unless the design is one of those that this was made from.
    pub fn get(&self, design: &Design) -> &ExportedDesign<'a> {
        self.find(design).expect("every listed unit's design is exported")
    }

    fn find(&self, design: &Design) -> Option<&ExportedDesign<'a>> {
        let positions = self.positions.get(&design.name())?;
        let mut namesakes = positions.iter().map(|&position| &self.designs[position]);
        namesakes.find(|exported| std::ptr::eq(exported.design, design) || exported.design == design)
    }

    fn insert(&mut self, design: &'a Design) {
        let in_megamek = self.is_in_megamek(design);
        let blueprint = design.blueprint();
        let name = if in_megamek == InMegaMek::No {
            DesignName::for_unit_file(blueprint)
        } else {
            let name = DesignName {
                chassis: blueprint.chassis.clone(),
                model: blueprint.model.clone(),
            };
            self.names_in_use.insert(name.to_string().to_lowercase());
            name
        };
        let namesakes = self.positions.entry(design.name()).or_default();
        namesakes.push(self.designs.len());
        self.designs.push(ExportedDesign {
            design,
            name,
            in_megamek,
        });
    }

    fn is_in_megamek(&self, design: &Design) -> InMegaMek {
        if design.is_placeholder() {
            return InMegaMek::Yes;
        }
        let installed = self.installed(&design.name());
        // A built-in design in the player's folder is from an earlier export, which may have had faults.
        if !is_built_in(design) && installed.is_some_and(|installed| is_alike(installed, design)) {
            InMegaMek::Yes
        } else {
            InMegaMek::No
        }
    }

    /// Finds the design of exactly this name in the player's MegaMek folder.
    fn installed(&self, name: &str) -> Option<&'a Design> {
        let found = self.catalogue.named(name)?;
        let is_musters_own = Catalogue::built_in()
            .named(name)
            .is_some_and(|built_in| Arc::ptr_eq(built_in, found));
        if is_musters_own || !found.name().eq_ignore_ascii_case(name) {
            return None;
        }
        Some(found)
    }

    /// MegaMek knows a design by its name alone, so a unit file whose name is another design's gets a number.
    fn number_clashing_names(&mut self) {
        for position in 0..self.designs.len() {
            let exported = &self.designs[position];
            if exported.in_megamek != InMegaMek::No {
                continue;
            }
            let is_taken = |name: &str| {
                let installed = self.installed(name);
                self.names_in_use.contains(&name.to_lowercase())
                    || installed.is_some_and(|installed| !is_alike(installed, exported.design))
            };
            let mut name = exported.name.clone();
            let mut number = 1;
            while is_taken(&name.to_string()) {
                number += 1;
                name.model = format!("{} ({number})", exported.name.model).trim_start().into();
            }
            self.names_in_use.insert(name.to_string().to_lowercase());
            self.designs[position].name = name;
        }
    }

    /// Adds a unit file for each design that MegaMek lacks.
    pub fn add_files(&self, bundle: &mut Bundle, list_path: &Path) {
        for exported in &self.designs {
            if let Some(file) = exported.unit_file() {
                bundle.add_beside(list_path, &exported.name.to_string(), file.extension, file.text);
            }
        }
    }

    /// Says what the player must do for MegaMek to have every design.
    pub fn advice(&self) -> Vec<String> {
        let mut advice = Vec::new();
        if self.designs.iter().any(|design| design.in_megamek == InMegaMek::No) {
            advice.push(FILES_ADVICE.into());
        }
        advice
    }
}

impl ExportedDesign<'_> {
    fn unit_file(&self) -> Option<UnitFileText> {
        match self.in_megamek {
            InMegaMek::No => Some(UnitFileText::of(self.design.blueprint(), &self.name)),
            InMegaMek::Yes => None,
        }
    }

    /// The unit file as an element of the list. Recent versions of MegaMek read it, and 0.49.3 passes over it.
    pub fn construction_data(&self) -> Option<Tag> {
        let file = self.unit_file()?;
        let packed = gzip(&file.text).expect("writing to memory cannot fail");
        let file_name = format!("{}.{}", file_stem(&self.name.to_string()), file.extension);
        let tag = Tag::new("construction_data").with("filename", file_name);
        Some(tag.with_text(&BASE64_STANDARD.encode(packed)))
    }
}

fn gzip(text: &str) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(text.as_bytes())?;
    encoder.finish()
}

/// Whether this is one of Muster's own designs, as it is today or as an older save holds it.
fn is_built_in(design: &Design) -> bool {
    let name = design.name();
    Catalogue::built_in()
        .named(&name)
        .is_some_and(|built_in| built_in.name() == name && built_in.kind() == design.kind())
}

/// The files of one design differ in small ways from one version of MegaMek to the next, so equality asks too much.
fn is_alike(first: &Design, second: &Design) -> bool {
    first.kind() == second.kind() && first.tons() == second.tons() && first.value() == second.value()
}
