//! Finds the design that an entity names.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Entity;
use crate::megamek::{has_extension, read_design};
use crate::unit::{Blueprint, Catalogue, Design, Frame, Origin, UnitKind};

/// No more of those beside a list are read.
const MOST_UNIT_FILES: usize = 5_000;

pub struct Designs<'a> {
    catalogue: &'a Catalogue,
    folder: Option<PathBuf>,
    /// Those in the folder, which are read when the catalogue first falls short.
    beside: OnceCell<Catalogue>,
}

impl<'a> Designs<'a> {
    /// The catalogue's, and then those of the unit files in the list's own folder.
    pub fn for_list(list: &Path, catalogue: &'a Catalogue) -> Self {
        let folder = std::path::absolute(list)
            .ok()
            .and_then(|path| path.parent().map(Into::into));
        Self {
            catalogue,
            folder,
            beside: OnceCell::new(),
        }
    }

    /// A design of just that name comes before one that is only known by it.
    pub fn of(&self, entity: &Entity) -> Option<Arc<Design>> {
        let (name, listed) = (entity.name(), look_up(self.catalogue, entity));
        let is_exact = |design: &&Arc<Design>| design.name().eq_ignore_ascii_case(&name);
        let beside = || look_up(self.beside.get_or_init(|| self.read_folder()), entity);
        listed
            .filter(is_exact)
            .or_else(|| beside().filter(is_exact))
            .or(listed)
            .or_else(beside)
            .or_else(|| lengthened(self.catalogue, entity))
            .cloned()
    }

    fn read_folder(&self) -> Catalogue {
        let entries = self.folder.iter().flat_map(std::fs::read_dir).flatten().flatten();
        let is_unit_file =
            |path: &PathBuf| (has_extension(path, "mtf") || has_extension(path, "blk")) && path.is_file();
        let mut files: Vec<_> = entries
            .map(|entry| entry.path())
            .filter(is_unit_file)
            .take(MOST_UNIT_FILES)
            .collect();
        files.sort();
        let designs = files.iter().filter_map(|path| read_design(path).ok());
        Catalogue::with(
            designs
                .map(|design| (Arc::new(design), Origin::Unofficial.into()))
                .collect(),
            &[],
        )
    }
}

/// A chassis such as "Puma (Adder)" may be filed under either of its names.
fn look_up<'a>(catalogue: &'a Catalogue, entity: &Entity) -> Option<&'a Arc<Design>> {
    let halves = entity
        .chassis
        .strip_suffix(')')
        .and_then(|chassis| chassis.split_once(" ("));
    // What a platoon has in brackets is an owner or a weapon.
    let by_half = |half: &str| {
        catalogue
            .named(&format!("{half} {}", entity.model))
            .filter(|it| it.blueprint().platoon().is_none())
    };
    catalogue
        .named(&entity.name())
        .or_else(|| halves.and_then(|(first, second)| by_half(first).or_else(|| by_half(second))))
        .filter(|design| !has_taken_the_name(design, entity))
}

/// A vehicle's bare name may since have gone to a Mek or a fighter, as "Rhino" has.
fn has_taken_the_name(design: &Design, entity: &Entity) -> bool {
    let is_other_kind = matches!(design.kind(), UnitKind::Mek | UnitKind::Fighter);
    entity.likely_kind() == UnitKind::Vehicle && is_other_kind && is_bare(&design.blueprint().model)
}

fn is_bare(model: &str) -> bool {
    model.is_empty() || model.eq_ignore_ascii_case("(standard)")
}

/// Vehicles have gained words over the years: "Rhino" is "Rhino Fire Support Tank". The shortest such name serves, if
/// any others only add to it.
fn lengthened<'a>(catalogue: &'a Catalogue, entity: &Entity) -> Option<&'a Arc<Design>> {
    let adds_to = |start: &str, design: &Design| {
        let parts = design.blueprint().chassis.split_at_checked(start.len());
        parts.is_some_and(|(first, rest)| first.eq_ignore_ascii_case(start) && rest.starts_with(' '))
    };
    let fits = |design: &&Arc<Design>| {
        let Blueprint { model, frame, .. } = design.blueprint();
        matches!(frame, Frame::Vehicle(it) if it.motive.adjective().eq_ignore_ascii_case(&entity.motion))
            && adds_to(&entity.chassis, design)
            && (model.eq_ignore_ascii_case(&entity.model) || is_bare(model) && is_bare(&entity.model))
    };
    let official = catalogue
        .entries()
        .filter(|(_, listing)| listing.origin == Origin::Official);
    let candidates: Vec<_> = official.map(|(design, _)| design).filter(fits).collect();
    let shortest = *candidates
        .iter()
        .min_by_key(|design| design.blueprint().chassis.len())?;
    let chassis = &shortest.blueprint().chassis;
    candidates
        .iter()
        .all(|it| it.blueprint().chassis == *chassis || adds_to(chassis, it))
        .then_some(shortest)
}
