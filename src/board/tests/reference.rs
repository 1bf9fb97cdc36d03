use crate::board::SightPoint;
use crate::megamek::reference::{self, Comparison};

#[test]
#[ignore = "needs the reference folder"]
fn line_of_sight() {
    let mut score = Comparison::default();
    for row in reference::table("tables/los.tsv") {
        let board = reference::board(&row["board"]);
        let sight_point = |place: &str, unit: &str| {
            let hex = reference::hex(&row[place]);
            let tall = &row[unit] == "Mek";
            // A vehicle over water is a hovercraft, on the surface.
            SightPoint {
                hex,
                base: if tall { board[hex].floor() } else { board[hex].level },
                is_tall: tall,
            }
        };
        let from = sight_point("from", "attacker");
        let to = sight_point("to", "target");
        let seen = board.sight(from, to).map(|sight| {
            (
                sight.intervening_woods,
                sight.target_woods,
                sight.ground_cover,
                sight.water_cover,
            )
        });
        let expected = row.flag("can_see").then(|| {
            (
                row.number("intervening_mod"),
                row.number("target_hex_mod"),
                row.flag("partial_cover"),
                row.flag("water_cover"),
            )
        });
        let ours = (from.hex.distance(to.hex), from.hex.is_along_edges_to(to.hex), seen);
        score.compare(&row, ours, (row.number("distance"), row.flag("on_edge"), expected));
    }
    score.require_percent("los", 100);
}
