//! The folder's rows may be any, so nothing here counts on a particular file.

use std::collections::BTreeSet;
use std::io::Read;
use std::ops::ControlFlow;

use jiff::ToSpan;
use rayon::prelude::*;
use roxmltree::{Document, Node};

use super::*;
use crate::campaign::Deed;
use crate::megamek::Folder;
use crate::megamek::export;
use crate::megamek::mul::{Entity, read_list};
use crate::megamek::reference::{ReferenceRow, folder, table};
use crate::unit::{Design, Skills};

fn text_of(path: &Path) -> String {
    let bytes = std::fs::read(path).unwrap();
    let mut unpacked = Vec::new();
    let is_packed = flate2::read::GzDecoder::new(&*bytes).read_to_end(&mut unpacked).is_ok();
    String::from_utf8_lossy(if is_packed { &unpacked } else { &bytes }).into()
}

fn is_named(node: &Node, names: &[&str]) -> bool {
    names
        .iter()
        .any(|name| node.tag_name().name().eq_ignore_ascii_case(name))
}

/// Counts, with another reader of XML, the units that a force lists or that name a force, as one in mothballs does.
fn units_in_forces(campaign: Node) -> usize {
    let blocks = |names: &'static [&str]| campaign.children().filter(move |node| is_named(node, names));
    let ids_in_toe = |names| -> BTreeSet<_> {
        blocks(&["forces", "formations"])
            .flat_map(|toe| toe.descendants())
            .filter(|node| is_named(node, names))
            .filter_map(|node| node.attribute("id"))
            .collect()
    };
    let listed_units = ids_in_toe(&["unit"]);
    let forces = ids_in_toe(&["force", "formation"]);
    let names_a_force =
        |node: Node| is_named(&node, &["forceId", "formationId"]) && node.text().is_some_and(|id| forces.contains(id));
    let is_placed = |unit: &Node| {
        unit.attribute("id").is_some_and(|id| listed_units.contains(id)) || unit.descendants().any(names_a_force)
    };
    blocks(&["units"])
        .flat_map(|units| units.children())
        .filter(is_placed)
        .count()
}

/// In a list, a platoon's piloting is its anti-Mek skill, which an untrained one lacks.
fn skills_as_listed(design: &Design, mut skills: Skills) -> Skills {
    if design.blueprint().platoon().is_some_and(|platoon| !platoon.anti_mek) {
        skills.piloting = 8;
    }
    skills
}

/// Describes each unit's name, damage and pilot, in sorted order.
fn units(campaign: &Campaign, skills_in: fn(&Design, Skills) -> Skills) -> Vec<String> {
    let described = campaign.roster().machines().map(|(_, machine)| {
        let crew = campaign
            .roster()
            .crew_of(machine)
            .map(|person| (&person.name, skills_in(&machine.design, person.skills), person.wounds));
        format!("{} {:?} {crew:?}", machine.design.name(), machine.condition)
    });
    let mut all: Vec<_> = described.collect();
    all.sort();
    all
}

fn comes_back_from_a_list(campaign: &Campaign, file: &str) {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("force.mul");
    export::formation(campaign, Toe::ROOT, &list).files.write().unwrap();
    let again = import(&list, campaign.library()).unwrap().transfer.create().unwrap();
    assert_eq!(
        units(&again, |_, skills| skills),
        units(campaign, skills_as_listed),
        "{file}"
    );
}

fn check(row: &ReferenceRow, library: &Library) {
    let file = &row["file"];
    let path = folder().join("campaigns").join(file);
    let mut import = import(&path, library).unwrap();
    let campaign = import.transfer.create().unwrap();
    let roster = campaign.roster();
    let toe = campaign.toe();
    let on_foot = read_list(&path).map_or(0, |list| list.entities.iter().flat_map(Entity::on_foot_from).count());
    let counts = [roster.machines().count() + on_foot, roster.people().count()];
    assert_eq!(counts, [row.number::<usize>("units"), row.number("people")], "{file}");
    assert!(reloaded(&campaign) == campaign, "{file}");
    comes_back_from_a_list(&campaign, file);
    if import.is_list {
        return;
    }
    let figures = (toe.len(), campaign.cash().0, &*campaign.date().to_string());
    assert_eq!(
        figures,
        (row.number("forces_incl_root"), row.number("funds_cbills"), &row["date"]),
        "{file}"
    );
    let is_stand_in = import.notes().iter().any(|note| note.contains("has no faction"));
    assert!(
        is_stand_in || row["notes"].contains(&format!("faction={};", campaign.faction().key)),
        "{file}"
    );
    let placed = units_in_forces(Document::parse(&text_of(&path)).unwrap().root_element());
    assert_eq!(roster.machines().count() - toe.hangar(roster).len(), placed, "{file}");

    import.transfer.starting_sum = Some(import.transfer.usual_starting_sum());
    let mut played = import.transfer.create().unwrap();
    staff::play(&mut played, 12, || {}).unwrap();
    println!(
        "{file}: {} battles; missing {:?}",
        battles_fought(&played),
        roster.missing_designs()
    );
    assert!(battles_fought(&played) > 0 && !played.is_bankrupt(), "{file}");
    assert_eq!(
        (played.date(), played.roster().missing_designs()),
        (campaign.date() + 1.year(), roster.missing_designs())
    );
    assert!(reloaded(&played) == played, "{file}");
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_campaigns_and_lists_import_with_their_counts_and_play_a_year() {
    let rows = table("campaigns/expected.tsv");
    assert!(!rows.is_empty(), "no rows were compared");
    for set in ["megamek-2021", "megamek-2025"] {
        let library = Folder::read(&folder().join(set), &|_| ControlFlow::Continue(()))
            .unwrap()
            .library;
        rows.par_iter().for_each(|row| check(row, &library));
        println!(
            "campaigns and lists with {set}: compared {} rows, left out 0",
            rows.len()
        );
    }
}

fn text_in<'a>(parent: Node<'a, '_>, tag: &str) -> &'a str {
    let child = parent.children().find(|child| is_named(child, &[tag]));
    child.and_then(|child| child.text()).unwrap_or("").trim()
}

/// Lists the entries of the campaign's own lists of this name, and not those of its markets and scenarios.
fn own_entries<'a, 'text>(campaign: Node<'a, 'text>, list: &'static str) -> Vec<Node<'a, 'text>> {
    let departments = campaign.children().filter(|node| is_named(node, &["humanResources"]));
    let blocks = campaign.children().chain(departments.flat_map(|node| node.children()));
    let lists = blocks.filter(|node| is_named(node, &[list]));
    lists
        .flat_map(|list| list.children())
        .filter(Node::is_element)
        .collect()
}

/// Returns how many callsigns, biographies and kills the text has.
fn compare_people(text: &str, file: &str) -> [usize; 3] {
    let document = Document::parse(text).unwrap();
    let in_file = own_entries(document.root_element(), "personnel");
    let all_kills = own_entries(document.root_element(), "kills");
    let campaign = read(text).unwrap().transfer.create().unwrap();
    assert_eq!(campaign.roster().people().count(), in_file.len(), "{file}");
    let mut counts = [0; 3];
    for (node, (id, person)) in in_file.into_iter().zip(campaign.roster().people()) {
        let place = format!("{file}: {}", person.name);
        assert!(person.name.starts_with(text_in(node, "givenName")), "{place}");
        assert_eq!(person.profile.callsign, text_in(node, "callsign"), "{place}");
        assert_eq!(person.profile.biography, text_in(node, "biography"), "{place}");
        assert!(
            text_in(node, "birthday").starts_with(&person.birthday.unwrap().to_string()),
            "{place}"
        );
        assert_eq!(
            person.experience_points,
            text_in(node, "xp").parse().unwrap_or(0),
            "{place}"
        );

        let own_kills = all_kills
            .iter()
            .filter(|&&kill| Some(text_in(kill, "pilotId")) == node.attribute("id"));
        let mut kills: Vec<_> = own_kills.map(|&kill| text_in(kill, "killed")).collect();
        let mut victims = Vec::new();
        let mut log_entries = 0;
        for entry in campaign.history().record_of(id) {
            match &entry.deed {
                Deed::Kill(kill) => victims.push(kill.victim.as_str()),
                Deed::Note(_) => log_entries += 1,
                _ => {}
            }
        }
        kills.sort_unstable();
        victims.sort_unstable();
        assert_eq!(victims, kills, "{place}");
        let logged = node.descendants().filter(|entry| is_named(entry, &["logEntry"]));
        assert_eq!(log_entries, logged.count(), "{place}");
        counts[0] += usize::from(!person.profile.callsign.is_empty());
        counts[1] += usize::from(!person.profile.biography.is_empty());
        counts[2] += kills.len();
    }
    counts
}

/// A campaign that has not fought yet has no kills, so each is also read with one added for each of its people.
#[test]
#[ignore = "needs the reference folder"]
fn reference_campaigns_keep_every_callsign_biography_and_kill() {
    let mut totals = [0; 3];
    for row in table("campaigns/expected.tsv")
        .iter()
        .filter(|row| row["file"].contains(".cpnx"))
    {
        let file = &row["file"];
        let text = text_of(&folder().join("campaigns").join(file));
        let counts = compare_people(&text, file);
        println!("{file}: callsigns, biographies and kills {counts:?}");

        let document = Document::parse(&text).unwrap();
        let people = own_entries(document.root_element(), "personnel");
        let mut kills = String::from("<kills>");
        for id in people.iter().filter_map(|person| person.attribute("id")) {
            kills += &format!("<kill><pilotId>{id}</pilotId><killed>Foe of {id}</killed></kill>");
        }
        let with_kills = text.replace("</campaign>", &format!("{kills}</kills></campaign>"));
        for (total, count) in totals.iter_mut().zip(compare_people(&with_kills, file)) {
            *total += count;
        }
    }
    assert!(totals.iter().all(|&total| total > 0), "{totals:?}");
}
