//! The saves of released formats in `tests/saves`. Beside each stands a digest that its own release made of it.

use std::collections::BTreeSet;

use strum::VariantNames;

use super::*;
use crate::dev::digest::digest;
use crate::save::live::layout_today;

/// Each comes with its checksum, since a released file may never be written again.
const FORMAT_1: [(&str, u32); 5] = [
    ("format-1", 0x5b59_c31c),
    ("format-1-bankrupt", 0xacbb_1db5),
    ("format-1-every-variant", 0x7c01_6cc6),
    ("format-1-salvage", 0x95d9_c01f),
    ("format-1-waiting-battle", 0x0be7_09d1),
];
const FORMAT_1_SNAPSHOT_CHECKSUM: u32 = 0x222b_3fe4;
const FORMAT_2: [(&str, u32); 3] = [
    ("format-2", 0xad85_30f1),
    ("format-2-clan", 0x9ab2_1b18),
    ("format-2-converted", 0x7a9b_1ea2),
];

/// A searchlight that fires takes a slot and a gun's number, and a new load takes a bin's and an attack's.
const LATER_ITEMS: &str = r#"[
    (name: "Searchlight (Mounted)", keys: ["Searchlight"], role: Weapon((class: Energy, damage: 1, ranges: (0, 1, 2, 3)))),
    (name: "Glowworm Shells", keys: ["Glowworm Shells"], role: Ammo((feeds: Autocannon(10), shots: 8, explosion: 10, load: Pellets))),
]"#;

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves")
}

/// Git may have changed the line ends.
pub(super) fn read(file: &str) -> String {
    fs::read_to_string(folder().join(file)).unwrap().replace("\r\n", "\n")
}

fn assert_same_lines(found: &str, expected: &str, file: &str) {
    for (index, (found, expected)) in found.lines().zip(expected.lines()).enumerate() {
        assert_eq!(found, expected, "line {} of {file}", index + 1);
    }
    assert_eq!(found.lines().count(), expected.lines().count(), "{file}");
}

/// Opens a copy, saves it in the present format, opens that, plays on, and saves and opens once more. `check` sees the
/// campaign at both of the openings before it is played.
fn open_save_and_play_on(original: &[u8], check: impl Fn(&Campaign)) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.ron");
    fs::write(&path, original).unwrap();
    let (opened, mut file) = SaveFile::open(&path).unwrap();
    check(&opened);

    file.save(&opened).unwrap();
    assert_eq!(reading::version_of(&path), Some(VERSION));
    assert_eq!(fs::read(folder.path().join("old (format 1).ron")).unwrap(), original);
    let mut campaign = load(&path).unwrap();
    check(&campaign);
    assert!(campaign == opened);

    staff::play(&mut campaign, 2, || {}).unwrap();
    assert!(campaign.is_bankrupt() || (campaign.date() - opened.date()).get_days() >= 59);
    if opened.pending_battle().is_some() {
        assert!(campaign.history().battles.len() > opened.history().battles.len());
    }
    file.save(&campaign).unwrap();
    assert!(load(&path).unwrap() == campaign);
}

#[test]
fn format_1_opens_with_the_same_content_plays_on_and_saves_again() {
    for (name, _) in FORMAT_1 {
        let expected = read(&format!("{name}.txt"));
        open_save_and_play_on(read(&format!("{name}.ron")).as_bytes(), |campaign| {
            assert_same_lines(&digest(campaign), &expected, name);
        });
    }
}

#[test]
fn format_2_opens_with_the_same_content_plays_on_and_saves_again() {
    for (name, _) in FORMAT_2 {
        let mut campaign = from_text(&read(&format!("{name}.ron"))).unwrap();
        assert_same_lines(&digest(&campaign), &read(&format!("{name}.txt")), name);

        let opened = campaign.date();
        staff::play(&mut campaign, 2, || {}).unwrap();
        assert!(campaign.is_bankrupt() || (campaign.date() - opened).get_days() >= 59);
        assert!(from_text(&to_text(&campaign).unwrap()).unwrap() == campaign);
    }
}

#[test]
fn the_written_form_of_format_2_has_not_changed() {
    for (name, _) in FORMAT_2 {
        let text = read(&format!("{name}.ron"));
        let save: v2::Save = format::parse(&text).unwrap();
        let mut replays = std::collections::BTreeMap::new();
        for (battle, json) in save.replays {
            let replay: v2::KeptReplay = serde_json::from_str(&json).unwrap();
            let json = serde_json::to_string(&replay).unwrap();
            replays.insert(battle, format::raw_string(&json).unwrap());
        }
        let written = format::lay_out(&v2::Save {
            version: save.version,
            campaign: save.campaign,
            replays,
        });
        assert_same_lines(&written.unwrap(), &text, name);
    }
}

/// The digest, less the bins that only [`LATER_ITEMS`] has.
fn digest_of_earlier_items(campaign: &Campaign) -> String {
    digest(campaign)
        .replace("; 8 in Glowworm Shells", "")
        .replace("; 0 in Glowworm Shells", "")
}

#[test]
fn both_formats_keep_their_content_when_an_item_gains_a_role_and_there_is_a_new_kind_of_ammunition() {
    for (name, _) in FORMAT_1 {
        let expected = read(&format!("{name}.txt"));
        let format_1 = read(&format!("{name}.ron"));
        let format_2 = to_text(&from_text(&format_1).unwrap()).unwrap();
        with_rewritten_items(LATER_ITEMS, || {
            let check = |campaign: &Campaign| assert_same_lines(&digest_of_earlier_items(campaign), &expected, name);
            open_save_and_play_on(format_1.as_bytes(), check);
            check(&from_text(&format_2).unwrap());
        });
    }
}

/// Without this, the test above could pass because the later items had moved nothing.
#[test]
fn the_later_items_renumber_a_damaged_tank() {
    let text = read("format-1-every-variant.ron");
    let lamp = || {
        let campaign = from_text(&text).unwrap();
        let mut machines = campaign.roster().machines().map(|(_, machine)| machine);
        machines
            .find(|machine| machine.design.name() == "Rampart Lamp")
            .unwrap()
            .clone()
    };
    let today = lamp();
    let later = with_rewritten_items(LATER_ITEMS, lamp);
    assert_ne!(later.condition.hits(), today.condition.hits());
    let today = layout_today(&today.design);
    let later = layout_today(&later.design);
    assert_ne!(later.bins[0], today.bins[0]);
    assert_ne!(later.guns[0].source, today.guns[0].source);
    assert_eq!(
        later.guns.last().unwrap().attacks.len(),
        today.guns.last().unwrap().attacks.len() + 1
    );
}

#[test]
fn a_placeholder_keeps_its_damage_until_it_has_a_design() {
    let format_1 = read("format-1-every-variant.ron");
    let campaign = from_text(&to_text(&from_text(&format_1).unwrap()).unwrap()).unwrap();
    let mut placeholders = campaign.roster().placeholders();
    let (_, _, unmatched) = placeholders
        .find(|(_, machine, _)| machine.design.name() == "Halberd HB-9Z")
        .unwrap();
    // The list that it came from is tests/fixtures/patrol.mul, with another model.
    let condition = crate::megamek::condition_as(unmatched, Catalogue::built_in().named("Halberd HB-2").unwrap());
    assert_eq!(condition.structure(Location::CenterTorso), 20);
    assert_eq!(condition.armor(Location::CenterTorso, true), 4);
    assert!(condition.is_lost(Location::LeftArm));

    let fault = from_text(&format_1.replacen("is_breached:", "is_beached:", 1))
        .unwrap_err()
        .to_string();
    assert!(fault.contains("the placeholder's damage"), "{fault}");
}

#[test]
fn format_1_says_whether_a_folder_was_in_use() {
    let source = |text: &str| from_text(text).unwrap().design_source().clone();
    let built_in = read("format-1-salvage.ron");
    assert_eq!(source(&built_in), DesignSource::BuiltIn);
    assert_eq!(
        source(&built_in.replacen("chassis: \"", "chassis: \"Greater ", 1)),
        DesignSource::Unknown
    );
    assert_eq!(source(&read("format-1-waiting-battle.ron")), DesignSource::Unknown);
}

/// The fixtures hold every field and variant, so any change to format 1's types shows here.
#[test]
fn the_written_form_of_format_1_has_not_changed() {
    // The first is older than the release, and lacks a field that has a default.
    for (name, _) in &FORMAT_1[1..] {
        let text = read(&format!("{name}.ron"));
        let save: v1::Save = format::parse(&text).unwrap();
        let mut replays = std::collections::BTreeMap::new();
        for (battle, json) in save.replays {
            let replay: v1::Replay = serde_json::from_str(&json).unwrap();
            replays.insert(
                battle,
                format::raw_string(&serde_json::to_string(&replay).unwrap()).unwrap(),
            );
        }
        let written = format::lay_out(&v1::Save {
            version: save.version,
            campaign: save.campaign,
            replays,
        })
        .unwrap();
        assert_same_lines(&written, &text, name);
    }
}

#[test]
fn the_released_files_have_not_changed() {
    for (name, checksum) in FORMAT_1.into_iter().chain(FORMAT_2) {
        let text = read(&format!("{name}.ron"));
        assert_eq!(Fingerprint::of(text.as_bytes()).checksum, checksum, "{name}");
    }
    let snapshot = include_str!("../v1/snapshot.ron").replace("\r\n", "\n");
    assert_eq!(
        Fingerprint::of(snapshot.as_bytes()).checksum,
        FORMAT_1_SNAPSHOT_CHECKSUM
    );
}

#[test]
fn the_fixtures_of_format_1_hold_every_variant() {
    let text: String = FORMAT_1.iter().map(|(name, _)| read(&format!("{name}.ron"))).collect();
    let words: BTreeSet<_> = text.split(|letter: char| !letter.is_ascii_alphanumeric()).collect();
    let variants = [
        v1::Account::VARIANTS,
        v1::ArmorType::VARIANTS,
        v1::BattleResult::VARIANTS,
        v1::Blow::VARIANTS,
        v1::BuildingClass::VARIANTS,
        v1::Change::VARIANTS,
        v1::Chore::VARIANTS,
        v1::Clause::VARIANTS,
        v1::Cockpit::VARIANTS,
        v1::Conversion::VARIANTS,
        v1::Difficulty::VARIANTS,
        v1::Disposition::VARIANTS,
        v1::Duty::VARIANTS,
        v1::Edge::VARIANTS,
        v1::Engine::VARIANTS,
        v1::Event::VARIANTS,
        v1::Experience::VARIANTS,
        v1::Factor::VARIANTS,
        v1::Fate::VARIANTS,
        v1::Frame::VARIANTS,
        v1::Gait::VARIANTS,
        v1::Goal::VARIANTS,
        v1::Ground::VARIANTS,
        v1::Gyro::VARIANTS,
        v1::Inactive::VARIANTS,
        v1::Keeping::VARIANTS,
        v1::Layer::VARIANTS,
        v1::Legs::VARIANTS,
        v1::Location::VARIANTS,
        v1::MapKind::VARIANTS,
        v1::Modifier::VARIANTS,
        v1::Morale::VARIANTS,
        v1::Motive::VARIANTS,
        v1::Objective::VARIANTS,
        v1::Outcome::VARIANTS,
        v1::Phase::VARIANTS,
        v1::ProtoBuild::VARIANTS,
        v1::Rank::VARIANTS,
        v1::Reason::VARIANTS,
        v1::Rights::VARIANTS,
        v1::Role::VARIANTS,
        v1::RollCause::VARIANTS,
        v1::Salvage::VARIANTS,
        v1::Side::VARIANTS,
        v1::Solvency::VARIANTS,
        v1::Stance::VARIANTS,
        v1::StructureType::VARIANTS,
        v1::SuitWeight::VARIANTS,
        v1::Support::VARIANTS,
        v1::Tech::VARIANTS,
        v1::TerrainChange::VARIANTS,
        v1::Trade::VARIANTS,
        v1::Training::VARIANTS,
        v1::UnitKind::VARIANTS,
        v1::Withdrawal::VARIANTS,
    ];
    let missing: Vec<_> = variants
        .concat()
        .into_iter()
        .filter(|variant| !words.contains(variant))
        .collect();
    assert!(missing.is_empty(), "{missing:?}");
}

/// What a machine's damage and ammunition are in a file of format 1, from the file and its snapshot alone.
fn written_damage(machine: &v1::Machine) -> (Vec<v1::Source>, Vec<(v1::Source, u16)>) {
    let layout = v1::Layout::in_format_1(&machine.design);
    let is_hit = |slot: u8| machine.condition.hits[usize::from(slot / 16)] & (1 << (slot % 16)) != 0;
    let hits = layout
        .slots
        .into_iter()
        .filter(|&(slot, _)| is_hit(slot))
        .map(|(_, source)| source);
    (
        hits.collect(),
        layout
            .bins
            .into_iter()
            .zip(machine.condition.ammo.iter().copied())
            .collect(),
    )
}

fn assert_holds_what_was_written(campaign: &Campaign, written: &v1::Save) {
    let history = &written.campaign.history;
    assert_eq!(
        campaign.cash().0,
        history.ledger.iter().map(|entry| entry.amount).sum::<i64>()
    );
    let roster = &written.campaign.live.roster;
    let names = campaign.roster().people().map(|(_, person)| &person.name);
    assert!(names.eq(roster.people.values().map(|person| &person.name)));
    assert_eq!(campaign.roster().machines().count(), roster.machines.len());
    for ((_, machine), old) in campaign.roster().machines().zip(roster.machines.values()) {
        let (hits, bins) = written_damage(old);
        let layout = layout_today(&machine.design);
        let is_hit = |slot: u8| machine.condition.hits().overlaps(Slot(slot).into());
        let hit_slots = layout.slots.iter().filter(|&&(slot, _)| is_hit(slot));
        let found: Vec<_> = hit_slots.map(|&(_, source)| source).collect();
        // The same parts must be hit, but the two layouts need not list their slots in one order.
        let count = |all: &[v1::Source], one: &v1::Source| all.iter().filter(|&other| other == one).count();
        assert!(
            found.len() == hits.len() && hits.iter().all(|hit| count(&found, hit) == count(&hits, hit)),
            "{}: {found:?}, expected {hits:?}",
            machine.design.name()
        );
        for (source, shots) in bins {
            let bin = layout.bins.iter().position(|&bin| bin == source).unwrap();
            assert_eq!(
                machine.condition.shots(BinId(bin as u8)),
                shots,
                "{}",
                machine.design.name()
            );
        }
        let points = old
            .condition
            .armor
            .iter()
            .chain(&old.condition.rear)
            .chain(&old.condition.structure);
        assert_eq!(
            machine.condition.total_points(),
            points.map(|&points| u32::from(points)).sum::<u32>()
        );
    }
    for (&battle, json) in &written.replays {
        let old: v1::Replay = serde_json::from_str(json).unwrap();
        let record = campaign.history().battles[battle].record.as_ref().unwrap();
        assert_eq!(record.events.len(), old.events.len());
    }
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_saves_open_with_the_same_content_play_on_and_save_again() {
    let mut compared = 0;
    for entry in fs::read_dir(crate::megamek::reference::folder().join("saves/format-1")).unwrap() {
        let text = fs::read_to_string(entry.unwrap().path()).unwrap();
        let written: v1::Save = format::parse(&text).unwrap();
        let content = digest(&from_text(&text).unwrap());
        let check = |campaign: &Campaign| {
            assert_holds_what_was_written(campaign, &written);
            assert_same_lines(&digest(campaign), &content, &written.campaign.live.name);
        };
        open_save_and_play_on(text.as_bytes(), check);
        with_rewritten_items(LATER_ITEMS, || open_save_and_play_on(text.as_bytes(), check));
        compared += 1;
    }
    println!("{compared} saves were compared, and none left out");
    assert!(compared > 0);
}
