//! A design's weapons in a line.

use crate::unit::Design;

/// Writes "2 × PPC, SRM 6", with the weapons that reach farthest first.
pub fn summary(design: &Design) -> String {
    let mut guns: Vec<_> = design.guns().map(|(_, gun)| gun).collect();
    guns.sort_by_key(|gun| {
        let reach = gun.attacks.first().map_or(0, |attack| attack.ranges.long);
        (std::cmp::Reverse(reach), gun.name)
    });
    let mut names = Vec::new();
    for same in guns.chunk_by(|a, b| a.name == b.name) {
        names.push(match same.len() {
            1 => same[0].name.to_owned(),
            count => format!("{count} × {}", same[0].name),
        });
    }
    names.join(", ")
}
