//! A plain verdict on a battle's dice: bad luck, or a bad plan.

use super::{Luck, UnitState};
use crate::battle::Side;

const RAREST_TOLD: f64 = 1_000.0;

pub(super) struct Fortune<'a> {
    pub luck: &'a Luck,
    /// The Meks that were lost at one stroke, as they were just before it.
    pub freaks: Vec<&'a UnitState>,
    pub winner: Option<Side>,
    pub sides: [&'a str; 2],
    pub names: &'a [String],
}

impl Fortune<'_> {
    /// A headline, and what follows from it for the result.
    pub fn words(&self) -> [String; 2] {
        let (name, loser) = (|side: Side| self.sides[side.index()], self.winner.map(Side::enemy));
        let is_robbed = |side| 2 * self.freaks.iter().filter(|unit| unit.side == side).count() > self.freaks.len();
        let (headline, moral) = match (self.luck.favoured(), loser) {
            _ if self.luck.sides.iter().all(|side| side.attacks == 0) => (
                "No dice were rolled to hit".into(),
                "Neither side made an attack.".into(),
            ),
            (Some((lucky, rarity)), _) => {
                let moral = match loser {
                    Some(loser) if loser == lucky => format!("{} lost even so, and not for want of hits.", name(loser)),
                    _ => format!(
                        "{} had bad luck, and the same plan may do better another day.",
                        name(lucky.enemy())
                    ),
                };
                (
                    format!("The dice favoured {}", name(lucky)),
                    format!("They lean so far in {}. {moral}", often(rarity)),
                )
            }
            (None, Some(loser)) if is_robbed(loser) => (
                "The dice dealt a freak loss".into(),
                format!(
                    "Hits came about as expected, but {} had bad luck in where they landed.",
                    name(loser)
                ),
            ),
            (None, _) => {
                let cause = loser.map_or("the draw".into(), |loser| format!("why {} lost", name(loser)));
                let moral =
                    format!("Neither side had much the better of them: look to the forces and orders for {cause}.");
                ("The dice were fair".into(), moral)
            }
        };
        let freaks: Vec<_> = self
            .freaks
            .iter()
            .map(|unit| self.names[unit.id.index()].as_str())
            .collect();
        if freaks.is_empty() {
            return [headline, moral];
        }
        [
            headline,
            format!("{moral} Lost at one stroke while all but whole: {}.", freaks.join(", ")),
        ]
    }
}

fn often(rarity: f64) -> String {
    match (1.0 / rarity).round() {
        battles @ ..RAREST_TOLD => format!("about 1 battle in {battles}"),
        _ => "fewer than 1 battle in 1,000".into(),
    }
}
