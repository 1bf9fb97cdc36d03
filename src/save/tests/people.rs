//! What the people of a format 1 save are given on opening.

use super::released::folder;
use super::*;
use crate::campaign::Deed;

#[test]
fn people_of_format_1_get_ages_and_records_of_the_battles_that_their_save_holds() {
    let mut named_victims = 0;
    for file in ["format-1.ron", "format-1-salvage.ron", "format-1-waiting-battle.ron"] {
        let campaign = from_text(&fs::read_to_string(folder().join(file)).unwrap()).unwrap();
        let history = campaign.history();
        for (id, person) in campaign.roster().people() {
            let age = person.age(campaign.date()).unwrap();
            assert!((18..58).contains(&age), "{file}: {} is {age}", person.name);
            let deeds = || history.record_of(id).iter().map(|entry| &entry.deed);
            let battles = deeds().filter(|deed| matches!(deed, Deed::Fought(_))).count();
            let kills = deeds().filter(|deed| matches!(deed, Deed::Kill(_))).count();
            let figures = (person.battles as usize, person.kills as usize);
            assert_eq!((battles, kills), figures, "{file}: {}", person.name);
            named_victims += deeds()
                .filter(|deed| matches!(deed, Deed::Kill(kill) if !kill.victim.is_empty() && kill.moment.is_some()))
                .count();
        }
        for fallen in &history.fallen {
            assert!(!history.record_of(fallen.id.unwrap()).is_empty(), "{file}");
        }
    }
    assert!(named_victims > 0);
}
