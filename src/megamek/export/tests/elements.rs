//! What a list says of a unit, in MegaMek's own names and numbers.

use std::io::Read;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::*;
use crate::unit::{Condition, Skills, Slot};

pub(super) fn built_in(name: &str) -> &'static Arc<Design> {
    Catalogue::built_in().named(name).unwrap()
}

/// A unit with a regular crew, in no formation and no battle.
pub(super) fn listed<'a>(number: u32, design: &'a Arc<Design>, condition: &'a Condition) -> ListedUnit<'a> {
    ListedUnit {
        id: ExternalId::parse(&format!("0-6d75-4573-8000-{number:x}")).unwrap(),
        design,
        condition,
        unmatched: None,
        crew: Some(ListedCrew {
            name: "Pilot",
            skills: Skills::REGULAR,
            wounds: 0,
        }),
        force: Vec::new(),
        deployment: None,
    }
}

pub(super) fn list_of(units: &[ListedUnit]) -> String {
    let designs = ExportedDesigns::new(Catalogue::built_in(), units.iter().map(|unit| &**unit.design));
    list::text(units, &designs)
}

fn list_of_fresh(designs: &[Arc<Design>]) -> String {
    let numbered = designs.iter().zip(0..);
    let units: Vec<_> = numbered
        .map(|(design, number)| listed(number, design, design.fresh()))
        .collect();
    list_of(&units)
}

/// One unit's list, without the indentation and the line ends.
pub(super) fn packed_list(design: &Arc<Design>, condition: &Condition) -> String {
    list_of(&[listed(1, design, condition)])
        .lines()
        .map(str::trim)
        .collect()
}

/// The attribute's value on each element of this name.
fn values(list: &str, element: &str, attribute: &str) -> Vec<Option<String>> {
    let document = roxmltree::Document::parse(list).unwrap();
    let elements = document.descendants().filter(|node| node.has_tag_name(element));
    elements.map(|node| node.attribute(attribute).map(Into::into)).collect()
}

fn only_value(list: &str, element: &str, attribute: &str) -> Option<String> {
    let mut values = values(list, element, attribute);
    assert_eq!(values.len(), 1);
    values.remove(0)
}

/// A tank with these items in its body.
fn tank_with(items: &[&str]) -> Arc<Design> {
    let mut blueprint = built_in("Rampart Tank").blueprint().clone();
    let body = blueprint.sections.last_mut().unwrap();
    body.gear.extend(items.iter().map(|&item| item.into()));
    Arc::new(blueprint.try_into().unwrap())
}

#[test]
fn damage_is_written_by_megameks_numbers() {
    let design = built_in("Whippet WP-2");
    let (bin, _) = design.bins().next().unwrap();
    let mut condition = design.fresh().clone();
    condition.set_armor(Location::RightTorso, true, 1);
    condition.set_structure(Location::RightTorso, 4);
    condition.lose(design, Location::LeftLeg);
    condition.hit(design, Slot::in_mek(Location::CenterTorso, 3));
    condition.set_shots(bin, 7);
    let expected = concat!(
        r#"<location index="1"><slot index="4" type="System" isHit="true" isDestroyed="true"/></location>"#,
        r#"<location index="2"><armor points="4" type="Internal"/><armor points="1" type="Rear"/></location>"#,
        r#"<location index="3"><slot index="1" type="IS Ammo SRM-2" shots="7"/></location>"#,
        r#"<location index="7" isDestroyed="true"/><construction_data"#,
    );
    let list = packed_list(design, &condition);
    assert!(list.contains(expected), "{list}");
}

#[test]
fn a_hit_bin_in_a_lost_location_states_its_shots() {
    let design = built_in("Whippet WP-2");
    let (bin, _) = design.bins().next().unwrap();
    let mut condition = design.fresh().clone();
    condition.hit(design, Slot::in_mek(Location::LeftTorso, 0));
    condition.set_shots(bin, 0);
    condition.lose(design, Location::LeftTorso);
    let list = packed_list(design, &condition);
    assert!(
        list.contains(r#"type="IS Ammo SRM-2" shots="0" isHit="true""#),
        "{list}"
    );
}

#[test]
fn a_boats_motive_damage_has_its_penalty() {
    let mut blueprint = built_in("Rampart Tank").blueprint().clone();
    if let Frame::Vehicle(vehicle) = &mut blueprint.frame {
        vehicle.motive = crate::unit::Motive::Naval;
    }
    let boat: Arc<Design> = Arc::new(blueprint.try_into().unwrap());
    let mut condition = boat.fresh().clone();
    condition.set_mp_lost(&boat, 1);
    assert!(packed_list(&boat, &condition).contains(r#"<motive damage="1" penalty="0"/>"#));
}

#[test]
fn ejection_is_written_only_to_forbid_it_and_only_for_a_mek() {
    for (name, may_eject, expected) in [
        ("Pipit PP-1", true, None),
        ("Pipit PP-1", false, Some("false")),
        ("Rampart Tank", false, None),
    ] {
        let design = built_in(name);
        let mut unit = listed(1, design, design.fresh());
        unit.deployment = Some(Deployment {
            round: 0,
            is_in_north: true,
            rows_from_edge: 0,
            may_eject,
        });
        assert_eq!(only_value(&list_of(&[unit]), "pilot", "autoeject").as_deref(), expected);
    }
}

#[test]
fn only_a_trained_platoon_has_an_anti_mek_skill() {
    for (name, skill) in [("Line Rifles Platoon", "8"), ("Jump Lancers Platoon", "5")] {
        let list = list_of_fresh(&[built_in(name).clone()]);
        assert_eq!(only_value(&list, "pilot", "piloting").unwrap(), skill);
    }
}

#[test]
fn a_crew_has_the_size_that_its_unit_needs() {
    for (name, size) in [
        ("Pipit PP-1", "1"),
        ("Rampart Tank", "4"),
        ("Skiff Hovertank", "2"),
        ("Mantid Point", "5"),
        ("Line Rifles Platoon", "28"),
    ] {
        let list = list_of_fresh(&[built_in(name).clone()]);
        assert_eq!(only_value(&list, "pilot", "size").unwrap(), size, "{name}");
        assert_eq!(only_value(&list, "pilot", "currentsize").unwrap(), size, "{name}");
    }
    let squad = built_in("Mantid Point");
    let mut condition = squad.fresh().clone();
    condition.lose(squad, Location::Suit2);
    assert!(packed_list(squad, &condition).contains(r#"size="5" currentsize="4""#));
}

/// For each unit, the position in the list of its C3 master.
fn c3_masters(designs: &[Arc<Design>]) -> Vec<Option<usize>> {
    let list = list_of_fresh(designs);
    let ids = values(&list, "entity", "c3UUID");
    let masters = values(&list, "entity", "c3MasterIs").into_iter();
    masters
        .map(|master| master.map(|master| ids.iter().position(|id| id.as_ref() == Some(&master)).unwrap()))
        .collect()
}

#[test]
fn a_c3_master_takes_the_first_three_slaves() {
    let slave = || tank_with(&["ISC3SlaveUnit"]);
    let master = tank_with(&["ISC3MasterUnit"]);
    assert_eq!(
        c3_masters(&[slave(), tank_with(&[]), master, slave(), slave(), slave()]),
        [Some(2), None, None, Some(2), Some(2), None]
    );
}

#[test]
fn a_unit_with_two_c3_masters_commands_the_other_masters() {
    let master = || tank_with(&["ISC3MasterUnit"]);
    let commander = tank_with(&["ISC3MasterUnit", "ISC3MasterUnit"]);
    assert_eq!(
        c3_masters(&[master(), commander, master(), tank_with(&["ISC3SlaveUnit"])]),
        [Some(1), Some(1), Some(1), Some(0)]
    );
}

#[test]
fn c3i_units_are_linked_in_sixes() {
    let list = list_of_fresh(&vec![tank_with(&["ISC3iUnit"]); 8]);
    let ids = values(&list, "entity", "c3UUID");
    let links = values(&list, "c3i_link", "link");
    assert_eq!(links.len(), 6 * 5 + 2);
    assert_eq!(links[..5], ids[1..6]);
    assert_eq!(links[30..], [ids[7].clone(), ids[6].clone()]);
}

#[test]
fn a_design_that_needs_a_file_is_inside_the_list_too() {
    let design = built_in("Pipit PP-1");
    let list = list_of(&[listed(1, design, design.fresh())]);
    let document = roxmltree::Document::parse(&list).unwrap();
    let mut nodes = document.descendants();
    let data = nodes.find(|node| node.has_tag_name("construction_data")).unwrap();
    let packed = BASE64_STANDARD.decode(data.text().unwrap()).unwrap();
    let mut text = String::new();
    flate2::read::GzDecoder::new(&packed[..])
        .read_to_string(&mut text)
        .unwrap();
    assert_eq!(data.attribute("filename"), Some("Pipit PP-1.mtf"));
    assert_eq!(text, file_of(design.blueprint()).text);
}
