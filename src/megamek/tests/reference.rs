use walkdir::WalkDir;

use crate::megamek::reference::{self, Comparison};
use crate::megamek::{has_extension, read_board};

#[test]
#[ignore = "needs the reference folder"]
fn every_board_loads() {
    let mut score = Comparison::default();
    let files = WalkDir::new(reference::folder().join("megamek-2021/data/boards"))
        .into_iter()
        .flatten();
    for file in files.filter(|file| has_extension(file.path(), "board")) {
        score.compare(
            file.path(),
            read_board(file.path()).err().map(|error| error.to_string()),
            None,
        );
    }
    score.require_percent("boards", 100);
}
