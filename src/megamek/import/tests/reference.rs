use std::ops::ControlFlow;

use rayon::prelude::*;

use super::*;
use crate::megamek::reference::{Row, folder, table};
use crate::megamek::{Folder, read_list};

fn check(row: &Row, library: &Library) {
    let (file, path) = (&row["file"], folder().join("campaigns").join(&row["file"]));
    let mut import = import(&path, library).unwrap();
    let campaign = import.transfer.found().unwrap();
    let on_foot =
        read_list(&path).map_or(0, |list| list.entities.iter().filter(|it| it.chassis == "MechWarrior").count());
    let counts = [campaign.roster().machines().count() + on_foot, campaign.roster().people().count()];
    assert_eq!(counts, [row.number::<usize>("units"), row.number("people")], "{file}");
    if import.is_list {
        return campaign.audit().unwrap();
    }
    assert_eq!((campaign.toe().len(), campaign.cash().0), (row.number("forces_incl_root"), row.number("funds_cbills")));
    assert_eq!(campaign.date().to_string(), row["date"]);
    assert!(row["notes"].starts_with(&format!("faction={};", campaign.faction().key)), "{file}");
    assert_eq!(campaign.toe().hangar(campaign.roster()), [], "{file}");

    import.transfer.starting_sum = Some(import.transfer.fair_sum());
    let mut campaign = import.transfer.found().unwrap();
    staff::play(&mut campaign, 12, || {}).unwrap();
    println!("{file}: {} battles; missing {:?}", battles_fought(&campaign), import.roster().missing_designs());
    assert!(battles_fought(&campaign) > 0 && !campaign.is_bankrupt(), "{file}");
    assert_eq!(campaign.roster().missing_designs(), import.roster().missing_designs());
    assert!(reloaded(&campaign) == campaign, "{file}");
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_campaigns_and_lists_import_with_their_counts_and_play_a_year() {
    let rows = table("campaigns/expected.tsv");
    assert!(rows.len() >= 10);
    for set in ["megamek-2021", "megamek-2025"] {
        let library = Folder::read(&folder().join(set), &|_| ControlFlow::Continue(())).unwrap().library;
        rows.par_iter().for_each(|row| check(row, &library));
    }
}
