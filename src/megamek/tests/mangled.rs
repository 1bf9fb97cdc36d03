//! Every format, cut short and altered at random: the result is an error or a sound value.

use std::io::Cursor;
use std::ops::ControlFlow;

use super::*;
use crate::campaign::ImportedCampaign;
use crate::dice::{Dice, Seed};
use crate::megamek::import::tests::{HERONS, gzipped, read};
use crate::megamek::mul::UnitList;
use crate::megamek::mul::tests::PATROL;
use crate::megamek::setting::tests as setting;
use crate::unit::Capabilities;

const FILLERS: [&str; 14] = [
    "", "0", "99999", "-1", ":", "\n", "(", "é", "<", ">", "\"", "&", "|", "\0",
];
const FIGURES: [&str; 12] = [
    "",
    "0",
    "1",
    "2",
    "7",
    "-3",
    "255",
    "256",
    "8999",
    "65536",
    "1e308",
    "-9223372036854775808",
];

fn mangle(bytes: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let at = dice.below(bytes.len());
    let next = |from: usize, is: fn(&u8) -> bool| bytes[from..].iter().position(is).map_or(bytes.len(), |it| from + it);
    let (figure, line) = (next(at, u8::is_ascii_digit), next(at, |&it| it == b'\n'));
    let line = line..next((line + 1).min(bytes.len()), |&it| it == b'\n');
    let (span, filler) = match dice.below(10) {
        0 => (at..bytes.len(), Vec::new()),
        1 => (at..at + 1, vec![dice.below(256) as u8]),
        2 => (line, Vec::new()),
        3 => (line.clone(), bytes[line].repeat(2)),
        4 | 5 => (
            at..(at + dice.below(4)).min(bytes.len()),
            (*dice.pick(&FILLERS).unwrap()).into(),
        ),
        _ => (
            figure..next(figure, |it| !it.is_ascii_digit()),
            (*dice.pick(&FIGURES).unwrap()).into(),
        ),
    };
    bytes.splice(span, filler);
    bytes
}

/// `reads` says whether it gave a value. Some must and some must not, or the changes have tested nothing.
pub fn try_out(clean: impl AsRef<[u8]>, runs: usize, mut reads: impl FnMut(&[u8]) -> bool) {
    let (clean, mut dice) = (clean.as_ref(), Dice::new(Seed(1)));
    assert!(reads(clean));
    let mut once = || {
        let bytes = mangle(clean, &mut dice);
        reads(&if bytes.is_empty() || dice.percent(60) {
            bytes
        } else {
            mangle(&bytes, &mut dice)
        })
    };
    let values = (0..runs).filter(|_| once()).count();
    assert!((1..runs).contains(&values), "{values} of {runs}");
}

fn is_design(name: &str, bytes: &[u8]) -> bool {
    let Ok(design) = design_from(name, bytes) else {
        return false;
    };
    Capabilities::of(&design, design.fresh());
    assert!(design.fresh().is_possible_for(&design));
    assert_eq!(
        ron::from_str::<Design>(&ron::to_string(&design).unwrap())
            .unwrap()
            .name(),
        design.name()
    );
    true
}

fn is_campaign(bytes: &[u8]) -> bool {
    let Ok(import) = read(bytes) else { return false };
    let transfer = ImportedCampaign {
        hires_staff: true,
        ..import.transfer
    };
    let mut campaign = match transfer.create() {
        Err(crate::campaign::Refusal::NoDesignsYet { .. }) => return false,
        campaign => campaign.unwrap(),
    };
    assert_eq!(campaign.audit(), Ok(()), "{}", String::from_utf8_lossy(bytes));
    // It may stop for a battle, or at the end of the calendar.
    let _ = (0..40).try_for_each(|_| campaign.next_day().map(drop));
    assert_eq!(campaign.audit(), Ok(()), "{}", String::from_utf8_lossy(bytes));
    true
}

#[test]
fn unit_files() {
    try_out(mtf_with(POSITIONAL), 800, |bytes| is_design("a.mtf", bytes));
    try_out(mtf_with(KEYED), 400, |bytes| is_design("a.mtf", bytes));
    let ship = "UnitType=Dropship\nName=Ark\ntonnage=3500\nSafeThrust=3\narmor=180;180;180;100\nNose Equipment=PPC";
    for blocks in [blk::TANK, blk::FIGHTER, blk::PROTOMEK, blk::SQUAD, blk::PLATOON, ship] {
        try_out(blk::file(blocks), 400, |bytes| is_design("a.blk", bytes));
    }
}

#[test]
fn boards() {
    try_out(BOARD, 1_500, |bytes| {
        read_text(bytes, LARGEST_BOARD_FILE)
            .and_then(|text| board::parse(&text))
            .is_ok()
    });
}

#[test]
fn lists() {
    try_out(PATROL, 400, is_campaign);
}

#[test]
fn the_damage_of_any_list_fits_any_design() {
    let (designs, mut dice) = (Catalogue::built_in().designs(), Dice::new(Seed(2)));
    try_out(PATROL, 400, |bytes| {
        let Ok(list) = UnitList::read(Cursor::new(bytes)) else {
            return false;
        };
        for entity in &list.entities {
            let design = dice.pick(designs).unwrap();
            let condition = entity.condition(design);
            assert!(condition.is_possible_for(design), "{design:?}: {:?}", entity.damage);
            Capabilities::of(design, &condition);
        }
        true
    });
}

#[test]
fn campaigns() {
    try_out(HERONS, 600, is_campaign);
}

#[test]
fn packed_campaigns() {
    let packed = gzipped(HERONS);
    try_out(&packed, 300, is_campaign);
    // A gzip has a checksum, so no loss at its end goes unnoticed.
    assert!(
        (1..packed.len())
            .step_by(37)
            .all(|length| read(&packed[..length]).is_err())
    );
}

#[test]
fn zips_and_name_changes() {
    let renames = "# Old|New\nPike HB-1|Bill HB-1\nBill HB-1|Halberd HB-2\nA 1|B 2\nB 2|A 1\n";
    let zipped = |renames: &[u8]| {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in [
            ("meks/halberd.mtf", mtf_with(KEYED).as_bytes()),
            ("name_changes.txt", renames),
        ] {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    };
    let folder = tempfile::tempdir().unwrap();
    let knows_the_old_name = |zip: &[u8]| {
        std::fs::write(folder.path().join("units.zip"), zip).unwrap();
        let Ok(Folder { library, .. }) = Folder::read(folder.path(), &|_| ControlFlow::Continue(())) else {
            return false;
        };
        library.catalogue().named("A 1");
        library.catalogue().named("Pike HB-1").is_some()
    };
    try_out(zipped(renames.as_bytes()), 150, knows_the_old_name);
    try_out(renames, 100, |bytes| knows_the_old_name(&zipped(bytes)));
}

#[test]
fn universe_files() {
    for (path, clean) in setting::FILES {
        let folder = setting::folder_for_changes();
        try_out(clean, 120, |bytes| setting::is_sound_with(&folder, path, bytes));
    }
}

#[test]
fn zips_of_systems() {
    let folder = setting::folder_for_changes();
    let zip = setting::zipped(&[("Brume.yml", setting::BRUME), ("Cairn.yml", setting::CAIRN)]);
    try_out(zip, 150, |bytes| {
        setting::is_sound_with(&folder, "universe/planetary_systems/a.zip", bytes)
    });
}
