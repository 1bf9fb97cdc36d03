use std::io::Write;
use std::ops::ControlFlow;
use std::sync::{Arc, LazyLock};

use tempfile::TempDir;

use super::*;
use crate::dice::{Dice, Seed};
use crate::unit::{Blueprint, Catalogue, Origin, UnitKind};
use crate::universe::{Connectors, DesignPool, DesignRole, FactionKey, ForceQuery, RelationKind};

macro_rules! fixture {
    ($path:literal) => {
        ($path, include_str!(concat!("../../../tests/fixtures/universe/", $path)))
    };
}

/// Each is a path in the folder, and the text of the file there.
pub const FILES: [(&str, &str); 11] = [
    fixture!("universe/planetary_systems/Brume.yml"),
    fixture!("universe/planetary_systems/Cairn.yml"),
    fixture!("universe/planetary_systems/connector_systems/Gap.yml"),
    fixture!("universe/factions/HRN.yml"),
    fixture!("universe/factionDiplomacy/marsh.yml"),
    fixture!("universe/factionhints.xml"),
    fixture!("universe/eras.xml"),
    fixture!("forcegenerator/3000.xml"),
    fixture!("names/surnames.csv"),
    fixture!("names/femaleGivenNames.csv"),
    fixture!("names/factions/Heron.csv"),
];
pub const BRUME: &str = FILES[0].1;
pub const CAIRN: &str = FILES[1].1;

/// These are the designs that the table names.
static DESIGNS: LazyLock<Catalogue> = LazyLock::new(|| {
    let copies = [
        ("Pipit PP-1", "Lark", "L1"),
        ("Pipit PP-1", "Lark", "L2"),
        ("Donjon DJ-9", "Ox", ""),
    ];
    let designs = copies.map(|(original, chassis, model)| {
        let blueprint = Blueprint {
            chassis: chassis.into(),
            model: model.into(),
            ..Catalogue::built_in().named(original).unwrap().blueprint().clone()
        };
        (Arc::new(blueprint.try_into().unwrap()), Origin::Official.into())
    });
    Catalogue::with(designs.into(), &[])
});

fn write(folder: &Path, path: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.join(path);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, bytes).unwrap();
}

fn folder_of(is_wanted: impl Fn(&str) -> bool) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in FILES.iter().filter(|(path, _)| is_wanted(path)) {
        write(folder.path(), path, text);
    }
    folder
}

pub fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn read(folder: &TempDir) -> FromFolder<Universe> {
    read_universe(folder.path(), &|_| ControlFlow::Continue(())).unwrap()
}

fn read_cleanly(folder: &TempDir) -> Universe {
    let read = read(folder);
    assert!(read.skipped.is_empty(), "{:?}", read.skipped);
    read.contents
}

fn day(text: &str) -> Date {
    text.parse().unwrap()
}

fn key(text: &str) -> FactionKey {
    text.parse().unwrap()
}

fn meks(universe: &Universe, faction: &FactionRecord, rating: &str) -> DesignPool {
    let query = ForceQuery {
        faction,
        rating: universe.map().factions().rating(faction, rating),
        place: universe.map().systems().first(),
        date: day("3025-01-01"),
        kind: UnitKind::Mek,
    };
    universe.fielded(query, &DESIGNS)
}

fn name_in(universe: &Universe, faction: &FactionRecord) -> String {
    universe.person_name(faction.key, |_| false, &mut Dice::new(Seed(1)))
}

fn relations(universe: &Universe, kind: RelationKind, date: &str) -> String {
    let others = universe.map().counterparts(key("HRN"), kind, day(date));
    let others: Vec<_> = others.iter().map(|other| other.faction.as_str()).collect();
    others.join(",")
}

/// The newer form of the wars is left out, so that the older is read.
pub fn folder_for_changes() -> TempDir {
    folder_of(|path| !path.contains("Diplomacy"))
}

/// Says whether the folder is read with no fault once it has this file, and asks every question of what was read.
pub fn is_sound_with(folder: &TempDir, path: &str, bytes: &[u8]) -> bool {
    write(folder.path(), path, bytes);
    let FromFolder { contents, skipped, .. } = read(folder);
    let map = contents.map();
    let date = day("3029-01-01");
    assert!(skipped.iter().all(|file| file.path.contains(path)), "{skipped:?}");
    for system in map.systems() {
        assert!(system.transit_days().is_finite() && !system.id.as_str().is_empty());
        let route = map.route(system, &map.systems()[0], date, Connectors::Use);
        assert!(route.is_none_or(|route| route.days() < 10_000));
    }
    for faction in map
        .factions()
        .all()
        .filter(|faction| faction.key.as_str().starts_with('H'))
    {
        let pool = meks(&contents, faction, "Guard");
        let total: f64 = pool.entries().iter().map(|entry| entry.share).sum();
        assert!(pool.is_empty() || (total - 1.0).abs() < 1e-9, "{total}");
        assert!(!name_in(&contents, faction).trim().is_empty());
        map.counterparts(faction.key, RelationKind::War, date);
    }
    skipped.is_empty()
}

/// Checks what the fixture's files say, however they were saved.
fn assert_is_the_fixture(universe: &Universe) {
    let map = universe.map();
    let early = day("2750-01-01");
    let late = day("3040-01-01");
    let brume = map.find_system("Brume", early).unwrap();
    assert_eq!((brume.position.x, brume.position.y), (10.5, -4.0));
    assert_eq!([brume.name_on(early), brume.name_on(late)], ["Brume", "Clearwater"]);
    assert!(brume.owners(day("2500-02-28")).is_empty());
    assert_eq!(brume.owners(early), [key("DC"), key("FS")]);
    assert_eq!(brume.owners(day("3028-08-19")), [key("FS")]);
    assert_eq!(brume.owners(day("3028-08-20")), [key("FS"), key("HRN")]);
    assert_eq!([brume.recharge_hours(early), brume.recharge_hours(late)], [194, 176]);

    let world = &brume.world;
    assert_eq!(
        (world.gravity, world.population.on(late)),
        (Some(0.93), Some(&1_500_000.0))
    );
    assert_eq!(world.description.as_deref(), Some("It rains there all year."));
    assert_eq!(world.pressure.on(late).unwrap().to_string(), "very high");
    assert_eq!(world.atmosphere.on(early).unwrap().to_string(), "tainted");
    assert_eq!(world.atmosphere.on(late).unwrap().to_string(), "breathable");
    assert_eq!(world.industry.on(late).unwrap().to_string(), "C-D-B-C-A");
    assert_eq!(world.hiring_hall.on(late).unwrap().to_string(), "minor");

    let gap = map.find_system("Gap 1", late).unwrap();
    assert!(gap.is_connector && !brume.is_connector);
    assert_eq!((gap.name_on(late), gap.world.gravity), ("Gap 1", Some(0.1)));

    let herons = map.find_faction("HU", late).unwrap();
    assert_eq!(
        [herons.name_on(late), herons.name_on(day("3050-01-01"))],
        ["Heron League", "Heron Union"]
    );
    assert!(herons.is_active(day("3100-12-31")) && !herons.is_active(day("3101-01-01")));
    assert!(map.is_capital(map.find_system("Cairn", late).unwrap(), herons.key, late));
    let regiment = map.factions().get(key("HRN.GR")).unwrap();
    assert_eq!(map.factions().ratings(regiment).len(), 2);
    assert_eq!(name_in(universe, regiment), "Ardea Reed, Jr.");

    assert_eq!(map.era(day("3029-12-31")).unwrap().name, "Early");
    assert_eq!(map.era(late).unwrap().name, "Late");
    assert_eq!(relations(universe, RelationKind::War, "3029-06-30"), "CC,FS");
    assert_eq!(relations(universe, RelationKind::War, "3029-07-01"), "FS");
    assert_eq!(relations(universe, RelationKind::Alliance, "3200-01-01"), "DC");
    assert_eq!(relations(universe, RelationKind::Rivalry, "2000-01-01"), "TC");

    // Three in four of its own are light, and half of its tenth of salvage.
    let pool = meks(universe, regiment, "Militia");
    let [lark, ox] = pool.entries() else { panic!("{pool:?}") };
    assert!(
        (lark.share - 0.725).abs() < 1e-9 && ox.design.name() == "Ox",
        "{pool:?}"
    );
    assert_eq!(lark.roles, [DesignRole::Recon]);
}

#[test]
fn every_part_is_read_and_the_newer_form_of_the_wars_outranks_the_older() {
    for (left_out, war) in [("nothing", "Marsh War"), ("Diplomacy", "Old Marsh War")] {
        let universe = read_cleanly(&folder_of(|path| !path.contains(left_out)));
        assert_is_the_fixture(&universe);
        let enemies = universe
            .map()
            .counterparts(key("FS"), RelationKind::War, day("3030-01-01"));
        assert!(matches!(enemies[..], [only] if only.name == Some(war)), "{enemies:?}");
    }
}

#[test]
fn files_read_the_same_in_another_case_and_with_other_line_ends() {
    for line_end in ["\r\n", "\r", "  \n\n"] {
        let folder = tempfile::tempdir().unwrap();
        for (path, text) in FILES {
            let text = text.replace("there\n     ", "there").replace('\n', line_end);
            let text = text
                .replace("xcood", "XCood")
                .replace("VERY_HIGH", "very high")
                .replace("unitType", "unittype");
            write(
                folder.path(),
                &format!("Data/{}", path.to_uppercase()),
                format!("\u{feff}{text}"),
            );
        }
        assert_is_the_fixture(&read_cleanly(&folder));
    }
}

#[test]
fn a_loose_file_replaces_a_packed_one_and_the_user_folder_replaces_both() {
    let cairn_at = |x: &str| CAIRN.replace("60.5", x);
    let folder = tempfile::tempdir().unwrap();
    let position = || {
        let universe = read_cleanly(&folder);
        let [cairn] = universe.map().systems() else { panic!() };
        (cairn.position.x, cairn.is_connector)
    };
    let zip = zipped(&[
        ("b.yml", &cairn_at("2")),
        ("a.yml", &cairn_at("1")),
        ("__MACOSX/._b.yml", "\0"),
    ]);
    write(
        folder.path(),
        "data/universe/planetary_systems/connector_systems.zip",
        zip,
    );
    assert_eq!(position(), (2.0, true));
    write(
        folder.path(),
        "data/universe/planetary_systems/Cairn.yml",
        cairn_at("3"),
    );
    assert_eq!(position(), (3.0, false));
    write(
        folder.path(),
        "userdata/data/universe/planetary_systems/a.yml",
        cairn_at("4"),
    );
    assert_eq!(position(), (4.0, false));
    let settings = r#"<settings><store><preference name="UserDir" value="mine"/></store></settings>"#;
    write(folder.path(), "mmconf/clientsettings.xml", settings);
    write(folder.path(), "mine/universe/planetary_systems/a.yml", cairn_at("5"));
    assert_eq!(position(), (5.0, false));
}

#[test]
fn the_built_in_universe_gives_the_parts_that_a_folder_lacks() {
    let date = day("3025-01-01");
    let only_systems = read_cleanly(&folder_of(|path| path.contains("planetary")));
    let map = only_systems.map();
    assert_eq!(map.systems().len(), 3);
    assert_eq!(map.factions().name_of(key("FS"), date), "Federated Suns");
    assert_eq!(map.factions().name_of(key("HRN"), date), "HRN");
    assert_eq!(map.era(date).unwrap().name, "Late Succession Wars");
    assert_eq!(map.counterparts(key("FS"), RelationKind::War, date).len(), 2);

    let no_systems = read_cleanly(&folder_of(|path| {
        !path.contains("planetary") && !path.contains("Given")
    }));
    assert!(no_systems.map().has_built_in_systems() && no_systems.map().find_system("Terra", date).is_ok());
    let herons = no_systems.map().factions().get(key("HRN")).unwrap();
    assert!(!name_in(&no_systems, herons).contains("Reed"));
}

#[test]
fn the_star_map_alone_leaves_the_tables_and_the_names_unread() {
    let folder = folder_of(|_| true);
    write(folder.path(), "forcegenerator/3000.xml", "broken");
    let read = read_star_map(folder.path(), &|_| ControlFlow::Continue(())).unwrap();
    assert!(read.files == 6 && read.skipped.is_empty());
}

#[test]
fn a_bad_file_is_reported_and_spoils_only_itself() {
    let system = "universe/planetary_systems/Bad.yml";
    let bad_system = |from: &str, to: &str| CAIRN.replace("id: Cairn", "id: Bad").replace(from, to).into_bytes();
    let stray_byte = [b"id: Caf".as_slice(), &[0xe9], &CAIRN.as_bytes()[9..]].concat();
    for (path, bytes, cause) in [
        (system, bad_system("xcood: 60.5\n", ""), "it has no xcood"),
        (system, bad_system("60.5", "east"), "line 2: \"east\" is not a number"),
        (system, bad_system("60.5", "NaN"), "line 2: \"NaN\" is not between"),
        (
            system,
            bad_system("G2V", "bright"),
            "line 4: \"bright\" is not a star's type",
        ),
        (
            system,
            bad_system("2600-01-01", "2600-02-30"),
            "line 10: \"2600-02-30\" is not a date",
        ),
        (system, bad_system("[HRN]", "[HRN"), "unclosed bracket"),
        (system, b"a: &a [1]\nb: [*a, *a]".into(), "line 2: it uses a YAML alias"),
        (
            system,
            ("[".repeat(40) + &"]".repeat(40)).into_bytes(),
            "limit of 32 levels",
        ),
        (
            system,
            vec![b' '; 1 + MEGABYTE as usize],
            "larger than the limit of 1 MB",
        ),
        (system, Vec::new(), "it has no content"),
        (system, stray_byte, "line 1: the text is not UTF-8"),
        ("universe/planetary_systems/bad.zip", b"PK".into(), "Zip"),
        ("universe/factions/Bad.yml", b"name: Nameless".into(), "it has no key"),
        (
            "universe/factionDiplomacy/bad.yml",
            b"just words".into(),
            "it has no lists of wars",
        ),
        ("forcegenerator/3010.xml", b"<ratgen><units>".into(), "cut short"),
        ("forcegenerator/3010.xml", b"<eras/>".into(), "it has no <ratgen>"),
        (
            "names/maleGivenNames.csv",
            b"Code,Name,Weight\n1,Tom,often".into(),
            "line 2: \"often\"",
        ),
    ] {
        let folder = folder_of(|_| true);
        write(folder.path(), path, bytes);
        let FromFolder { contents, skipped, .. } = read(&folder);
        let [only] = &skipped[..] else {
            panic!("{cause}: {skipped:?}")
        };
        assert!(only.path.ends_with(path) && only.to_string().contains(cause), "{only}");
        assert_eq!(contents.map().systems().len(), 3);
        assert_is_the_fixture(&contents);
    }
}

#[test]
fn a_folder_that_is_missing_too_full_or_called_off_is_refused() {
    let folder = folder_of(|_| true);
    let fault = |path: &Path, watch: ProgressCallback| read_universe(path, watch).err().unwrap().to_string();
    let go_on = |_| ControlFlow::Continue(());
    assert!(fault(&folder.path().join("absent"), &go_on).contains("no such folder"));
    let stop_once_reading = |progress: ReadProgress| match progress.done {
        0 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    assert!(fault(folder.path(), &stop_once_reading).contains("cancelled"));

    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for number in 0..=MOST_UNIVERSE_FILES {
        zip.start_file(format!("{number}.yml"), stored).unwrap();
    }
    write(
        folder.path(),
        "universe/planetary_systems/many.zip",
        zip.finish().unwrap().into_inner(),
    );
    assert!(fault(folder.path(), &go_on).contains("limit of 20000 files"));
}
