//! For tests: the folder of real files and MegaMek's answers that `MUSTER_REFERENCE` names.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::ops::Index;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::{Arc, LazyLock, Mutex};

use super::{read_board, read_units};
use crate::board::{Board, Coord};
use crate::unit::Design;

pub fn folder() -> PathBuf {
    let folder = PathBuf::from(std::env::var_os("MUSTER_REFERENCE").unwrap_or("../shared/reference".into()));
    assert!(
        folder.is_dir(),
        "no reference folder at {}; set MUSTER_REFERENCE",
        folder.display()
    );
    folder
}

#[derive(Debug)]
pub struct ReferenceRow(BTreeMap<String, String>);

impl Index<&str> for ReferenceRow {
    type Output = str;
    fn index(&self, column: &str) -> &str {
        &self.0[column]
    }
}

impl ReferenceRow {
    pub fn number<T: FromStr<Err: Debug>>(&self, column: &str) -> T {
        self[column].parse().unwrap()
    }

    pub fn flag(&self, column: &str) -> bool {
        &self[column] == "1"
    }
}

pub fn table(path: &str) -> Vec<ReferenceRow> {
    let text = std::fs::read_to_string(folder().join(path)).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let header: Vec<_> = lines.next().unwrap().collect();
    lines
        .map(|cells| ReferenceRow(header.iter().cloned().zip(cells).collect()))
        .collect()
}

/// Reads a map sheet's label, which is the column and then the row.
pub fn hex(label: &str) -> Coord {
    let (column, row) = label.split_at(label.len() / 2);
    Coord {
        x: column.parse::<i16>().unwrap() - 1,
        y: row.parse::<i16>().unwrap() - 1,
    }
}

pub fn board(path: &str) -> Arc<Board> {
    static READ: Mutex<BTreeMap<String, Arc<Board>>> = Mutex::new(BTreeMap::new());
    let read = || Arc::new(read_board(&folder().join("megamek-2021/data/boards").join(path)).unwrap());
    READ.lock().unwrap().entry(path.to_owned()).or_insert_with(read).clone()
}

type DesignsByPath = BTreeMap<String, Arc<Design>>;

/// The designs of a set that can be read, by their path in its zip.
fn designs(set: &str) -> DesignsByPath {
    let mut designs = DesignsByPath::new();
    read_units(&folder().join(set), &mut |file| {
        if let (Some((_, entry)), Ok(design)) = (file.path.split_once(".zip/"), file.design) {
            designs.insert(entry.to_owned(), Arc::new(design));
        }
    });
    designs
}

pub static DESIGNS_2021: LazyLock<DesignsByPath> = LazyLock::new(|| designs("megamek-2021"));
pub static DESIGNS_2025: LazyLock<DesignsByPath> = LazyLock::new(|| designs("megamek-2025"));

/// The path is that of a file in the set of 2021.
pub fn design(path: &str) -> Arc<Design> {
    DESIGNS_2021[path].clone()
}

/// Counts the rows of a comparison.
#[derive(Default)]
pub struct Comparison {
    compared: usize,
    left_out: usize,
    wrong: Vec<String>,
}

impl Comparison {
    pub fn leave_out(&mut self) {
        self.left_out += 1;
    }

    pub fn check(&mut self, agrees: bool, describe: impl FnOnce() -> String) {
        self.compared += 1;
        if !agrees {
            self.wrong.push(describe());
        }
    }

    pub fn compare<T: PartialEq + Debug>(&mut self, case: impl Debug, ours: T, theirs: T) {
        self.check(ours == theirs, || format!("{case:?}: {ours:?}, expected {theirs:?}"));
    }

    pub fn require_percent(self, what: &str, percent: usize) {
        self.require_permille(what, 10 * percent);
    }

    pub fn require_permille(self, what: &str, permille: usize) {
        let Self {
            compared,
            left_out,
            wrong,
        } = self;
        println!(
            "{what}: compared {compared} rows, left out {left_out}, {} differ",
            wrong.len()
        );
        assert!(compared > 0, "{what}: no rows were compared");
        let shown = wrong[..wrong.len().min(15)].join("\n");
        assert!(
            1_000 * (compared - wrong.len()) >= permille * compared,
            "{what}:\n{shown}"
        );
    }
}
