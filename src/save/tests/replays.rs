//! Replays in a save, and those that cannot be shown.

use std::sync::Arc;

use super::*;
use crate::board::Coord;
use crate::campaign::{BattleReport, History};
use crate::report::BattleStory;
use crate::resolve::tests::conditions::record_in_conditions;
use crate::resolve::tests::munitions::records_with_special_gear;
use crate::resolve::tests::random_record;
use crate::resolve::{Assessment, Record, RulesVersion, Site};
use crate::unit::BattleValue;

fn after_a_battle() -> Campaign {
    let mut campaign = lance(1);
    fight_next_battle(&mut campaign);
    campaign
}

/// The campaign, with one battle in its history for each record.
fn with_records(campaign: &Campaign, records: Vec<Record>) -> Campaign {
    let report = |record| BattleReport {
        units: Vec::new(),
        record: Some(Arc::new(record)),
        ..campaign.history().battles[0].clone()
    };
    let history = History {
        battles: records.into_iter().map(report).collect(),
        ..campaign.history().clone()
    };
    Campaign::from_saved(campaign.live().clone(), DesignSource::BuiltIn, history)
}

fn unshown_cause(campaign: &Campaign) -> &str {
    let battle = &campaign.history().battles[0];
    assert!(battle.record.is_none());
    &battle.unshown_replay.as_ref().unwrap().cause
}

#[test]
fn any_battle_comes_back_the_same() {
    let records = (0..22).map(random_record).chain((22..30).map(record_in_conditions));
    let records = records.chain(records_with_special_gear(crate::tactics::CommanderKind::Expert, 0..2));
    let campaign = with_records(&after_a_battle(), records.collect());
    assert_eq!(from_text(&to_text(&campaign).unwrap()).unwrap(), campaign);
}

/// As though the rules of Battle Value, of crippling and of where a site lies had been otherwise at the time.
#[test]
fn a_replay_is_shown_by_the_rulings_that_it_was_saved_with() {
    let mut record = random_record(1);
    let site = Site {
        hex: Coord { x: 2, y: 3 },
        reach: 5,
    };
    record.rulings.version = RulesVersion(0);
    record.rulings.site = Some(site);
    record.rulings.assessments[0] = vec![Assessment {
        after_events: 0,
        value: BattleValue(7),
        is_crippled: true,
    }];
    let campaign = from_text(&to_text(&with_records(&after_a_battle(), vec![record])).unwrap()).unwrap();

    let story = BattleStory::new(campaign.history().battles[0].record.clone().unwrap(), ["Blue", "Red"]);
    let first = story.timeline.units(0).next().unwrap();
    assert_eq!(story.markers.site, Some(site));
    assert_eq!(first.strength, BattleValue(7));
    assert!(first.is_crippled && story.is_of_earlier_rules());
}

#[test]
fn a_name_in_a_replay_stays_text() {
    let mut record = random_record(1);
    record.setup.entrants[0].pilot = format!("#\"## \\ {}", "(".repeat(200));
    let campaign = with_records(&after_a_battle(), vec![record]);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("names.ron");
    save(&campaign, &path).unwrap();
    assert_eq!(load(&path).unwrap(), campaign);
}

#[test]
fn a_damaged_replay_is_kept_and_costs_nothing_else() {
    let whole = after_a_battle();
    let text = to_text(&whole).unwrap();
    for (from, to, cause) in [
        (
            r#"{"MoveBegan":{"unit":"#,
            r#"{"MoveBegan":{"unit":20"#,
            "names a unit that is not there",
        ),
        (r#""to":{"hex":{"x":"#, r#""to":{"hex":{"x":-9"#, "off the board"),
        (r#""hexes":"#, r#""hexes":x"#, "expected value"),
        (r#"{"RoundBegan""#, r#"{"SunRose""#, "unknown variant `SunRose`"),
    ] {
        let damaged = text.replacen(from, to, 1);
        let campaign = from_text(&damaged).unwrap();
        assert!(unshown_cause(&campaign).contains(cause), "{}", unshown_cause(&campaign));
        assert_eq!(campaign.live(), whole.live());
        assert_eq!(to_text(&campaign).unwrap(), damaged);
    }
}

#[test]
fn a_damaged_replay_of_format_1_is_kept_too() {
    let original = fs::read_to_string(released::folder().join("format-1.ron")).unwrap();
    let campaign = from_text(&original.replacen(r#""hexes":"#, r#""hexes":oops"#, 1)).unwrap();
    assert!(unshown_cause(&campaign).contains("expected value"));
    assert_eq!(campaign.live(), from_text(&original).unwrap().live());

    let text = to_text(&campaign).unwrap();
    assert!(text.contains("oops"));
    assert_eq!(from_text(&text).unwrap(), campaign);
}

#[test]
fn a_replay_that_one_table_cannot_show_is_shown_again_by_another() {
    let whole = from_text(&fs::read_to_string(released::folder().join("format-1.ron")).unwrap()).unwrap();
    let no_lasers = r#"[(name: "Medium Laser", keys: ["Medium Laser"], role: Passive)]"#;
    let saved_without_lasers = with_rewritten_items(no_lasers, || {
        let campaign = from_text(&to_text(&whole).unwrap()).unwrap();
        assert!(
            unshown_cause(&campaign).contains("\"Medium Laser\""),
            "{}",
            unshown_cause(&campaign)
        );
        to_text(&campaign).unwrap()
    });
    assert_eq!(from_text(&saved_without_lasers).unwrap().history(), whole.history());
}

#[test]
fn a_replay_that_cannot_be_shown_outlasts_newer_ones() {
    let text = to_text(&after_a_battle())
        .unwrap()
        .replacen(r#""hexes":"#, r#""hexes":x"#, 1);
    let mut campaign = from_text(&text).unwrap();
    let unshown = campaign.history().battles[0].clone();
    let mut history = campaign.history().clone();
    history.battles.resize(25, unshown.clone());
    campaign = Campaign::from_saved(campaign.live().clone(), DesignSource::BuiltIn, history);
    fight_next_battle(&mut campaign);
    assert_eq!(campaign.history().battles[0], unshown);
}
