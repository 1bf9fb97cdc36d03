//! Finds the design that an entity names.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Entity;
use crate::megamek::{is_unit_file, read_design};
use crate::unit::{Blueprint, Catalogue, Design, Frame, Origin, UnitKind};

/// No more of the unit files beside a list are read.
const MOST_UNIT_FILES: usize = 5_000;
/// A Mek with this gear may be saved while it moves as a tracked vehicle does.
const TRACKS: &str = "Tracks";

pub struct DesignFinder<'a> {
    catalogue: &'a Catalogue,
    folder: Option<PathBuf>,
    /// The designs in the list's folder are read when the catalogue first falls short.
    beside_list: OnceCell<Catalogue>,
}

impl<'a> DesignFinder<'a> {
    pub fn for_list(list: &Path, catalogue: &'a Catalogue) -> Self {
        let folder = std::path::absolute(list)
            .ok()
            .and_then(|path| path.parent().map(Into::into));
        Self {
            catalogue,
            folder,
            beside_list: OnceCell::new(),
        }
    }

    /// A design that the entity carries comes first. After that, a design of just its name comes before one that is
    /// only known by that name, and the catalogue comes before the unit files beside the list.
    pub fn find(&self, entity: &Entity) -> Option<Arc<Design>> {
        if let Some(Ok(embedded)) = &entity.embedded_design {
            // A unit file cannot hold all that Muster knows of its own designs, so the original serves for a copy.
            let original = self
                .catalogue
                .named(&embedded.name())
                .filter(|known| is_copy_of(embedded, known));
            return Some(original.unwrap_or(embedded).clone());
        }
        let name = entity.name();
        let is_exact = |design: &&Arc<Design>| design.name().eq_ignore_ascii_case(&name);
        let in_catalogue = look_up(self.catalogue, entity);
        if let Some(design) = in_catalogue.filter(is_exact) {
            return Some(design.clone());
        }
        let beside_list = look_up(self.beside_list.get_or_init(|| self.read_folder()), entity);
        let found = beside_list.filter(is_exact).or(in_catalogue).or(beside_list);
        found
            .or_else(|| vehicle_with_longer_name(self.catalogue, entity))
            .cloned()
    }

    fn read_folder(&self) -> Catalogue {
        let mut files = Vec::new();
        if let Some(folder) = &self.folder
            && let Ok(entries) = std::fs::read_dir(folder)
        {
            let paths = entries.flatten().map(|entry| entry.path());
            files.extend(
                paths
                    .filter(|path| is_unit_file(path) && path.is_file())
                    .take(MOST_UNIT_FILES),
            );
        }
        files.sort();
        let designs = files
            .iter()
            .filter_map(|path| read_design(path).ok())
            .map(|design| (Arc::new(design), Origin::Unofficial.into()));
        Catalogue::with(designs.collect(), &[])
    }
}

fn is_copy_of(copy: &Design, original: &Design) -> bool {
    let gear = |design: &Design| {
        let mounted = design.blueprint().gear().filter(|(_, gear)| !gear.is_empty());
        let mut names: Vec<_> = mounted.map(|(location, gear)| (location, gear.to_string())).collect();
        names.sort();
        names
    };
    copy.name() == original.name()
        && copy.weighs_as(original)
        && copy.value() == original.value()
        && copy.fresh().total_points() == original.fresh().total_points()
        && gear(copy) == gear(original)
}

fn look_up<'a>(catalogue: &'a Catalogue, entity: &Entity) -> Option<&'a Arc<Design>> {
    let design = catalogue
        .named(&entity.name())
        .or_else(|| by_half_of_name(catalogue, entity))?;
    if has_taken_a_vehicles_name(design, entity) {
        None
    } else {
        Some(design)
    }
}

/// A chassis such as "Puma (Adder)" may be filed under either of its names.
fn by_half_of_name<'a>(catalogue: &'a Catalogue, entity: &Entity) -> Option<&'a Arc<Design>> {
    let (first, second) = entity.chassis.strip_suffix(')')?.split_once(" (")?;
    [first, second]
        .into_iter()
        .filter_map(|chassis| catalogue.named(&format!("{chassis} {}", entity.model)))
        // What a platoon has in brackets is an owner or a weapon, and not a second name.
        .find(|design| design.blueprint().platoon().is_none())
}

/// The name of a vehicle with no model may since have gone to a Mek or a fighter, as "Rhino" has.
fn has_taken_a_vehicles_name(design: &Design, entity: &Entity) -> bool {
    entity.likely_kind() == UnitKind::Vehicle
        && matches!(design.kind(), UnitKind::Mek | UnitKind::Fighter)
        && is_no_model(&design.blueprint().model)
        && !has_vehicle_mode(design.blueprint())
}

/// A QuadVee, a LAM or a Mek with tracks is listed with the way that it was moving when the list was saved.
fn has_vehicle_mode(blueprint: &Blueprint) -> bool {
    blueprint
        .mek()
        .is_some_and(|mek| mek.conversion.is_some() || blueprint.gear().any(|(_, gear)| gear.name() == TRACKS))
}

fn is_no_model(model: &str) -> bool {
    model.is_empty() || model.eq_ignore_ascii_case("(standard)")
}

/// Vehicles have gained words over the years: "Rhino" is "Rhino Fire Support Tank". The shortest such name serves, if
/// all the others only add to it.
fn vehicle_with_longer_name<'a>(catalogue: &'a Catalogue, entity: &Entity) -> Option<&'a Arc<Design>> {
    let could_be_meant = |design: &Design| {
        let Blueprint {
            chassis, model, frame, ..
        } = design.blueprint();
        matches!(frame, Frame::Vehicle(vehicle) if vehicle.motive.adjective().eq_ignore_ascii_case(&entity.motion))
            && adds_words_to(chassis, &entity.chassis)
            && (model.eq_ignore_ascii_case(&entity.model) || is_no_model(model) && is_no_model(&entity.model))
    };
    let candidates: Vec<_> = catalogue
        .entries()
        .filter(|(design, listing)| listing.origin == Origin::Official && could_be_meant(design))
        .map(|(design, _)| design)
        .collect();
    let shortest = *candidates
        .iter()
        .min_by_key(|design| design.blueprint().chassis.len())?;
    let shortest_chassis = &shortest.blueprint().chassis;
    let is_unambiguous = candidates.iter().all(|design| {
        let chassis = &design.blueprint().chassis;
        chassis == shortest_chassis || adds_words_to(chassis, shortest_chassis)
    });
    is_unambiguous.then_some(shortest)
}

fn adds_words_to(longer: &str, shorter: &str) -> bool {
    let halves = longer.split_at_checked(shorter.len());
    halves.is_some_and(|(start, rest)| start.eq_ignore_ascii_case(shorter) && rest.starts_with(' '))
}
