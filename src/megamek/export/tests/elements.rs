//! What a list says of a unit, in MegaMek's own names and numbers.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::*;
use crate::unit::{Frame, Motive, Slot, System};

fn list_of_fresh(designs: &[Arc<Design>]) -> String {
    let numbered = designs.iter().zip(0..);
    let units: Vec<_> = numbered
        .map(|(design, number)| listed(number, design, design.fresh()))
        .collect();
    list_of(&units)
}

/// One unit's list, without the indentation and the line ends.
fn packed_list(design: &Arc<Design>, condition: &Condition) -> String {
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
    changed("Rampart Tank", |tank| {
        gear_in(tank, Location::Body).extend(items.iter().map(|&item| Gear::from(item)));
    })
}

#[test]
fn damage_is_written_by_megameks_numbers() {
    let design = built_in("Whippet WP-2");
    let (bin, _) = design.bins().next().unwrap();
    let mut condition = design.fresh().clone();
    condition.set_armor(Location::RightTorso, true, 1);
    condition.set_structure(Location::RightTorso, 4);
    condition.destroy_location(design, Location::LeftLeg);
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

/// Hits one of Muster's slots, checks that the list has this element for it, and that it is read back to the same slot.
fn assert_hit_is_listed_as(design: &Arc<Design>, slot: Slot, element: &str) {
    let mut condition = design.fresh().clone();
    condition.hit(design, slot);
    let list = packed_list(design, &condition);
    assert!(list.contains(&format!("<slot {element} isHit=\"true\"")), "{list}");
    assert_eq!(through_a_list(design, &condition), condition);
}

#[test]
fn hits_in_a_head_are_numbered_as_its_unit_file_has_the_slots() {
    let pipit = built_in("Pipit PP-1");
    let second_sensor = Slot::in_mek(Location::Head, 3);
    let laser = Slot::in_mek(Location::Head, 5);
    assert!(pipit.system(System::Sensors).overlaps(second_sensor.into()));
    assert_hit_is_listed_as(pipit, second_sensor, r#"index="5" type="System""#);
    assert_hit_is_listed_as(pipit, laser, r#"index="4" type="Small Laser""#);
}

#[test]
fn hits_in_an_old_omnimeks_arm_are_numbered_without_its_lower_arm_actuator() {
    let last_of_ppc = Slot::in_mek(Location::LeftArm, 4);
    let laser = Slot::in_mek(Location::LeftArm, 5);
    assert_hit_is_listed_as(&old_banteng(), last_of_ppc, r#"index="4" type="CLERPPC""#);
    assert_hit_is_listed_as(&old_banteng(), laser, r#"index="5" type="CLERMediumLaser""#);
}

#[test]
fn hits_after_a_gap_are_numbered_as_megamek_closes_it_up() {
    let pipit = changed("Pipit PP-1", |mek| gear_in(mek, Location::LeftArm).insert(4, "".into()));
    let laser = Slot::in_mek(Location::LeftArm, 5);
    assert_hit_is_listed_as(&pipit, laser, r#"index="5" type="Medium Laser""#);
}

#[test]
fn a_protomeks_ammunition_is_listed_in_its_body() {
    let kelpie = built_in("Kelpie 1");
    let (bin, _) = kelpie.bins().next().unwrap();
    let mut condition = kelpie.fresh().clone();
    condition.set_shots(bin, 3);
    let list = packed_list(kelpie, &condition);
    let expected = r#"<location index="0"><slot index="N/A" type="Clan Ammo SRM-3" shots="3"/></location>"#;
    assert!(list.contains(expected), "{list}");
    assert_eq!(list.matches("<slot").count(), 1);
    assert_eq!(through_a_list(kelpie, &condition), condition);
}

#[test]
fn a_platoons_kit_takes_no_slot_among_its_field_guns() {
    let list = list_of_fresh(&[built_in("Wayside Battery Platoon").clone()]);
    assert_eq!(values(&list, "slot", "index"), [Some("3".into()), Some("4".into())]);
}

#[test]
fn a_hit_bin_in_a_lost_location_states_its_shots() {
    let design = built_in("Whippet WP-2");
    let (bin, _) = design.bins().next().unwrap();
    let mut condition = design.fresh().clone();
    condition.hit(design, Slot::in_mek(Location::LeftTorso, 0));
    condition.set_shots(bin, 0);
    condition.destroy_location(design, Location::LeftTorso);
    let list = packed_list(design, &condition);
    assert!(
        list.contains(r#"type="IS Ammo SRM-2" shots="0" isHit="true""#),
        "{list}"
    );
}

#[test]
fn a_boats_motive_damage_has_its_penalty() {
    let boat = changed("Rampart Tank", |tank| {
        if let Frame::Vehicle(vehicle) = &mut tank.frame {
            vehicle.motive = Motive::Naval;
        }
    });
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
    condition.destroy_location(squad, Location::Suit2);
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
