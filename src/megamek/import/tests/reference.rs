//! The folder's rows may be any, so nothing here counts on a particular file.

use std::collections::BTreeSet;
use std::io::Read;
use std::ops::ControlFlow;

use jiff::ToSpan;
use rayon::prelude::*;
use roxmltree::{Document, Node};

use super::*;
use crate::megamek::Folder;
use crate::megamek::export;
use crate::megamek::mul::{Entity, read_list};
use crate::megamek::reference::{Row, folder, table};

fn text_of(path: &Path) -> String {
    let (bytes, mut unpacked) = (std::fs::read(path).unwrap(), Vec::new());
    let is_packed = flate2::read::GzDecoder::new(&*bytes).read_to_end(&mut unpacked).is_ok();
    String::from_utf8_lossy(if is_packed { &unpacked } else { &bytes }).into()
}

/// Counted by another reader of XML: those that a force lists, or that name a force, as one in mothballs does.
fn units_in_forces(campaign: Node) -> usize {
    let is = |node: &Node, names: &[&str]| names.iter().any(|it| node.tag_name().name().eq_ignore_ascii_case(it));
    let within = |lists: &'static [&str]| campaign.children().filter(move |it| is(it, lists));
    let ids = |names| -> BTreeSet<_> {
        let nodes = within(&["forces", "formations"]).flat_map(|toe| toe.descendants());
        nodes
            .filter(|it| is(it, names))
            .filter_map(|it| it.attribute("id"))
            .collect()
    };
    let (listed, forces) = (ids(&["unit"]), ids(&["force", "formation"]));
    let is_claim = |it: Node| is(&it, &["forceId", "formationId"]) && it.text().is_some_and(|id| forces.contains(id));
    let is_placed =
        |unit: &Node| unit.attribute("id").is_some_and(|id| listed.contains(id)) || unit.descendants().any(is_claim);
    within(&["units"])
        .flat_map(|units| units.children())
        .filter(is_placed)
        .count()
}

/// Each unit's name, damage and pilot, in order.
fn units(campaign: &Campaign) -> Vec<String> {
    let described = campaign.roster().machines().map(|(_, machine)| {
        let crew = campaign
            .roster()
            .crew_of(machine)
            .map(|it| (&it.name, it.skills, it.wounds));
        format!("{} {:?} {crew:?}", machine.design.name(), machine.condition)
    });
    let mut all: Vec<_> = described.collect();
    all.sort();
    all
}

fn comes_back_from_a_list(campaign: &Campaign, file: &str) {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("force.mul");
    export::formation(campaign, Toe::ROOT, &list).bundle.write().unwrap();
    let again = import(&list, campaign.library()).unwrap().transfer.found().unwrap();
    assert_eq!(units(&again), units(campaign), "{file}");
}

fn check(row: &Row, library: &Library) {
    let (file, path) = (&row["file"], folder().join("campaigns").join(&row["file"]));
    let mut import = import(&path, library).unwrap();
    let campaign = import.transfer.found().unwrap();
    let (roster, toe) = (campaign.roster(), campaign.toe());
    let on_foot = read_list(&path).map_or(0, |list| list.entities.iter().flat_map(Entity::on_foot_from).count());
    let counts = [roster.machines().count() + on_foot, roster.people().count()];
    assert_eq!(counts, [row.number::<usize>("units"), row.number("people")], "{file}");
    assert!(reloaded(&campaign) == campaign, "{file}");
    comes_back_from_a_list(&campaign, file);
    println!("{file}: {:#?}", import.left_behind);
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

    import.transfer.starting_sum = Some(import.transfer.fair_sum());
    let mut played = import.transfer.found().unwrap();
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
