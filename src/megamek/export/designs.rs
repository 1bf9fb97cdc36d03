//! The designs of an export: what each is called in the list, and which of them MegaMek needs a file for.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;

use super::ExportFiles;
use super::tag::Tag;
use super::unit_file::{DesignName, UnitFileText};
use crate::campaign::battle_outcome::BattleParticipants;
use crate::disk::file_stem;
use crate::unit::{Authorship, Catalogue, Design};

/// The advice names no more designs than this.
const MOST_NAMED: usize = 5;

const FILES_ADVICE: &str = "Copy the .mtf and .blk files into MegaMek's data/mekfiles (in older versions, \
                            data/mechfiles) before you start it. Recent versions find the same designs inside the \
                            list. If MegaMek turns a design down, allow invalid designs in the game options.";

pub(super) struct ExportedDesigns<'a> {
    catalogue: &'a Catalogue,
    /// Each design is here once, in the order in which it was first met.
    designs: Vec<ExportedDesign<'a>>,
    /// Positions in `designs`, by the design's own name. Two designs may share a name.
    positions: BTreeMap<String, Vec<usize>>,
    /// The names that the list uses, in lower case.
    names_in_use: BTreeSet<String>,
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
    /// The design came from one of the player's unit files, so it most likely has.
    Presumably,
}

impl<'a> ExportedDesigns<'a> {
    pub fn new(catalogue: &'a Catalogue, designs: impl IntoIterator<Item = &'a Design>) -> Self {
        let mut exported = Self {
            catalogue,
            designs: Vec::new(),
            positions: BTreeMap::new(),
            names_in_use: BTreeSet::new(),
        };
        for design in designs {
            if exported.find(design).is_none() {
                exported.insert(design);
            }
        }
        exported.number_clashing_names();
        exported
    }

    pub fn of_line_up(catalogue: &'a Catalogue, line_up: &'a BattleParticipants) -> Self {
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
        let name = design.name();
        match design.blueprint().authorship {
            // A copy in the player's folder is from an earlier export, which may have had faults.
            Authorship::BuiltIn => InMegaMek::No,
            // Another version of MegaMek may have the design under a new name, or with small changes.
            Authorship::Published if !self.has_folder() || self.catalogue.named(&name).is_some() => InMegaMek::Yes,
            Authorship::Unrecorded if !self.has_folder() => InMegaMek::Presumably,
            _ => match self.installed(&name) {
                Some(installed) if is_alike(installed, design) => InMegaMek::Yes,
                _ => InMegaMek::No,
            },
        }
    }

    fn has_folder(&self) -> bool {
        self.catalogue.designs().len() > Catalogue::built_in().designs().len()
    }

    /// Finds the design of exactly this name in the player's MegaMek folder.
    fn installed(&self, name: &str) -> Option<&'a Design> {
        let found = self.catalogue.named(name)?;
        if found.blueprint().authorship == Authorship::BuiltIn || !found.name().eq_ignore_ascii_case(name) {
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
    pub fn add_files(&self, bundle: &mut ExportFiles, list_path: &Path) {
        for exported in &self.designs {
            if let Some(file) = exported.unit_file() {
                bundle.add_beside(list_path, &exported.name.to_string(), file.extension, file.text);
            }
        }
    }

    /// Says what the player must do for MegaMek to have every design.
    pub fn advice(&self) -> Vec<String> {
        let names_of = |in_megamek| -> Vec<String> {
            let designs = self.designs.iter().filter(|design| design.in_megamek == in_megamek);
            designs.map(|design| design.name.to_string()).collect()
        };
        let mut advice = Vec::new();
        if !names_of(InMegaMek::No).is_empty() {
            advice.push(FILES_ADVICE.into());
        }
        let presumed = names_of(InMegaMek::Presumably);
        if !presumed.is_empty() {
            let mut names = presumed[..presumed.len().min(MOST_NAMED)].join(", ");
            if presumed.len() > MOST_NAMED {
                names += &format!(" and {} more", presumed.len() - MOST_NAMED);
            }
            advice.push(format!(
                "These designs came from your MegaMek or MekHQ, so they are listed by name alone: {names}. If MegaMek \
                 cannot find one, give Muster its folder (--data on the command line) and export again, which writes \
                 the files that it lacks."
            ));
        }
        advice
    }
}

impl ExportedDesign<'_> {
    fn unit_file(&self) -> Option<UnitFileText> {
        match self.in_megamek {
            InMegaMek::No => Some(UnitFileText::of(self.design.blueprint(), &self.name)),
            InMegaMek::Yes | InMegaMek::Presumably => None,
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

/// The files of one design differ in small ways from one version of MegaMek to the next, so equality asks too much.
fn is_alike(first: &Design, second: &Design) -> bool {
    first.kind() == second.kind() && first.weighs_as(second) && first.value() == second.value()
}
