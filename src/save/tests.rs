use std::fs;

use super::*;
use crate::campaign::tests::{company, play_to_battle};
use crate::campaign::{Charter, Command, ForceSize};
use crate::dice::{Dice, Seed};
use crate::force::Points;
use crate::staff;
use crate::unit::UnitKind::*;

fn fought_once() -> Campaign {
    let mut campaign = company(5);
    let lance = play_to_battle(&mut campaign);
    campaign.apply(Command::Deploy(lance, true)).unwrap();
    campaign.apply(Command::Fight).unwrap();
    campaign
}

fn fault_after(edit: impl Fn(&str) -> String) -> String {
    from_text(&edit(&to_text(&company(1)).unwrap())).unwrap_err().to_string()
}

#[test]
fn save_load_and_go_on_equals_an_unbroken_run() {
    let mut unbroken = fought_once();
    let mut reloaded = from_text(&to_text(&unbroken).unwrap()).unwrap();
    assert_eq!(reloaded, unbroken);
    for campaign in [&mut unbroken, &mut reloaded] {
        staff::play(campaign, 3, || {}).unwrap();
    }
    assert_eq!(reloaded, unbroken);
}

#[test]
fn a_save_with_a_byte_order_mark_and_windows_line_ends_reads_the_same() {
    let (folder, campaign) = (tempfile::tempdir().unwrap(), company(1));
    let path = folder.path().join("edited.ron");
    fs::write(&path, format!("\u{feff}\r\n{}", to_text(&campaign).unwrap().replace('\n', " \r\n"))).unwrap();
    assert_eq!(load(&path).unwrap(), campaign);
}

#[test]
fn a_damaged_save_is_named_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cut.ron");
    fs::write(&path, "MusterSave(\n  version: 1,\n  campaign: (").unwrap();
    let message = load(&path).unwrap_err().to_string();
    assert!(message.contains("cut.ron: it is damaged") && message.contains("line 3"), "{message}");

    assert!(fault_after(|text| text.replacen("version: 1", "version: 2", 1)).contains("newer Muster"));
    assert!(fault_after(|_| "MusterSave(version: 9, campaign: Other(1))".into()).contains("newer Muster"));
    assert!(fault_after(|text| text.replacen("\"MERC\"", "\"NOPE\"", 1)).contains("no faction \"NOPE\""));
    assert!(fault_after(|text| text.replacen("size: 4", "size: 0", 1)).contains("size is 1 to"));
    assert!(fault_after(|text| text.replacen("crew: Some(1)", "crew: Some(999)", 1)).contains("crew of machine 2"));
    assert!(fault_after(|text| text.replacen("members: [", "members: [999, ", 1)).contains("machine that is missing"));
    assert!(fault_after(|text| text.replacen("children: []", "children: [0]", 1)).contains("another place too"));
}

#[test]
fn a_save_with_numbers_changed_at_random_is_refused_or_plays_on() {
    let mut campaign = fought_once();
    play_to_battle(&mut campaign);
    let (text, mut dice) = (to_text(&campaign).unwrap(), Dice::new(Seed(1)));
    let live_part = text.find("history:").unwrap();
    let digits: Vec<_> = text.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at).collect();
    let mut outcomes = [0; 2];
    for trial in 0..120 {
        let among = if trial % 4 == 0 { &digits[..] } else { &digits[..digits.partition_point(|&at| at < live_part)] };
        let (at, new) = (*dice.pick(among).unwrap(), dice.pick(&["0", "7", "99", "255", "65535", "-1", ""]).unwrap());
        let loaded = from_text(&format!("{}{new}{}", &text[..at], &text[at + 1..]));
        outcomes[usize::from(loaded.is_ok())] += 1;
        if let Ok(mut loaded) = loaded {
            loaded
                .history()
                .battles
                .iter()
                .flat_map(|it| &it.record)
                .for_each(|record| drop(crate::report::log(record, ["", ""])));
            staff::play(&mut loaded, 1, || {}).unwrap();
        }
    }
    assert!(outcomes.iter().all(|&count| count > 10), "{outcomes:?}");
}

#[test]
fn a_failed_save_leaves_the_old_file_and_no_litter() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("one.ron");
    save_new(&company(1), &path).unwrap();
    assert!(matches!(save_new(&company(2), &path).unwrap_err().fault, Fault::Exists));
    assert!(save(&company(2), &folder.path().join("missing/two.ron")).is_err());
    assert_eq!(load(&path).unwrap(), company(1));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_campaigns_name_cannot_steer_its_path() {
    let root = tempfile::tempdir().unwrap();
    let folder = SaveFolder::at(root.path().join("saves"));
    assert_eq!(folder.path_for("../../etc/passwd"), folder.path().join("etc passwd.ron"));
    assert_eq!(folder.path_for("?*"), folder.path().join("Campaign.ron"));
    assert_eq!(folder.resolve(Path::new("run v1.2")), folder.path().join("run v1.2.ron"));
    let paths = [(); 2].map(|()| folder.add(&company(1)).unwrap());
    assert_eq!(paths, ["Test Company.ron", "Test Company 2.ron"].map(|name| folder.path().join(name)));
    assert_eq!(folder.list().len(), 2);
}

#[test]
fn the_examples_are_the_forces_that_they_claim_to_be() {
    let figures = EXAMPLES.each_ref().map(|example| {
        let campaign = example.open().unwrap();
        assert_eq!(campaign.name(), example.title);
        let whole = campaign.force().strengths().remove(&crate::force::Toe::ROOT).unwrap();
        (whole.units, whole.points, whole.label, campaign.toe().forces().count())
    });
    let expected = [(12, 12_u8, "Company", 3), (20, 15, "Trinary", 3), (36, 36, "Level III", 6)];
    assert_eq!(
        figures,
        expected.map(|(units, points, label, forces)| (units, Points::whole(points), label.to_owned(), forces))
    );
}

#[test]
#[ignore = "a tool: set MUSTER_WRITE_EXAMPLES, and it rewrites saves/"]
fn write_examples() {
    let forces = [
        ("MERC", vec![(Mek, 12)]),
        ("CW", vec![(Mek, 10), (Vehicle, 5), (Fighter, 5)]),
        ("CS", vec![(Mek, 24), (Vehicle, 6), (Fighter, 2), (Infantry, 4)]),
    ];
    for (example, (faction, units)) in
        EXAMPLES.iter().zip(forces).filter(|_| std::env::var_os("MUSTER_WRITE_EXAMPLES").is_some())
    {
        let charter =
            Charter { units, ..Charter::new(example.title, faction.parse().unwrap(), ForceSize::Company, Seed(11)) };
        save(&charter.found().unwrap(), &Path::new(env!("CARGO_MANIFEST_DIR")).join("saves").join(example.file))
            .unwrap();
    }
}
