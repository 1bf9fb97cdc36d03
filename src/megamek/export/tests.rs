//! What the tests of exports share.

mod boards;
mod designs;
mod elements;
mod files;
mod lists;
mod refits;
mod results;
mod unit_files;

use std::sync::Arc;

use super::unit_file::{DesignName, UnitFileText};
use super::*;
use crate::unit::{Blueprint, Catalogue, Condition, Design, Gear, Location, Skills};

fn built_in(name: &str) -> &'static Arc<Design> {
    Catalogue::built_in().named(name).unwrap()
}

/// A built-in design after a change to it.
fn changed(name: &str, change: impl FnOnce(&mut Blueprint)) -> Arc<Design> {
    let mut blueprint = built_in(name).blueprint().clone();
    change(&mut blueprint);
    Arc::new(blueprint.try_into().unwrap())
}

fn gear_in(blueprint: &mut Blueprint, location: Location) -> &mut Vec<Gear> {
    let mut sections = blueprint.sections.iter_mut();
    &mut sections.find(|section| section.location == location).unwrap().gear
}

/// The Banteng as a save of format 1 has it, with a lower arm actuator beside its PPC and its gauss rifle.
fn old_banteng() -> Arc<Design> {
    changed("Banteng Prime", |mek| {
        for arm in [Location::LeftArm, Location::RightArm] {
            gear_in(mek, arm).insert(2, "Lower Arm Actuator".into());
        }
    })
}

fn file_of(blueprint: &Blueprint) -> UnitFileText {
    UnitFileText::of(blueprint, &DesignName::for_unit_file(blueprint))
}

/// A unit with a regular crew, in no formation and no battle.
fn listed<'a>(number: u32, design: &'a Arc<Design>, condition: &'a Condition) -> ListedUnit<'a> {
    ListedUnit {
        id: ExternalId::parse(&format!("0-6d75-4573-8000-{number:x}")).unwrap(),
        design,
        condition,
        unmatched: None,
        crew: Some(ListedCrew {
            callsign: "",
            abilities: Default::default(),
            name: "Pilot",
            skills: Skills::REGULAR,
            wounds: 0,
        }),
        force: Vec::new(),
        deployment: None,
    }
}

fn list_of(units: &[ListedUnit]) -> String {
    let designs = ExportedDesigns::new(Catalogue::built_in(), units.iter().map(|unit| &**unit.design));
    list::text(units, &designs)
}

/// Writes a unit's condition into a list, and reads it back.
fn through_a_list(design: &Arc<Design>, condition: &Condition) -> Condition {
    let text = list_of(&[listed(1, design, condition)]);
    let list = crate::megamek::mul::UnitList::read(std::io::Cursor::new(text)).unwrap();
    list.entities[0].condition(design)
}

fn file_names(bundle: &ExportFiles) -> Vec<String> {
    let names = bundle.paths().map(|path| path.file_name().unwrap());
    names.map(|name| name.to_string_lossy().into()).collect()
}
