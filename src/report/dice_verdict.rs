//! A plain verdict on a battle's dice: bad luck, or a bad plan.

use super::{Luck, UnitState};
use crate::battle::Side;

const LONGEST_ODDS_STATED: f64 = 1_000.0;

pub(super) struct DiceVerdict<'a> {
    pub luck: &'a Luck,
    /// The Meks that were lost at one stroke, as they were just before it.
    pub freak_losses: Vec<&'a UnitState>,
    pub winner: Option<Side>,
    pub sides: [&'a str; 2],
    pub names: &'a [String],
}

impl DiceVerdict<'_> {
    /// A headline, and what follows from it for the result.
    pub fn words(&self) -> [String; 2] {
        let (headline, mut explanation) = self.on_the_rolls_to_hit();
        if !self.freak_losses.is_empty() {
            let names: Vec<_> = self
                .freak_losses
                .iter()
                .map(|unit| self.names[unit.id.index()].as_str())
                .collect();
            explanation += &format!(" Lost at one stroke while all but whole: {}.", names.join(", "));
        }
        [headline, explanation]
    }

    fn on_the_rolls_to_hit(&self) -> (String, String) {
        if self.luck.sides.iter().all(|side| side.attacks == 0) {
            return (
                "No dice were rolled to hit".into(),
                "Neither side made an attack.".into(),
            );
        }
        let name = |side: Side| self.sides[side.index()];
        let loser = self.winner.map(Side::enemy);
        if let Some((lucky, rarity)) = self.luck.favoured() {
            let lesson = if loser == Some(lucky) {
                format!("{} lost even so, and not for want of hits.", name(lucky))
            } else {
                format!(
                    "{} had bad luck, and the same plan may do better another day.",
                    name(lucky.enemy())
                )
            };
            let explanation = format!("They lean so far in {}. {lesson}", frequency(rarity));
            return (format!("The dice favoured {}", name(lucky)), explanation);
        }
        if let Some(loser) = loser
            && self.has_most_freak_losses(loser)
        {
            let explanation = format!(
                "Hits came about as expected, but {} had bad luck in where they landed.",
                name(loser)
            );
            return ("The dice dealt a freak loss".into(), explanation);
        }
        let result = match loser {
            Some(loser) => format!("why {} lost", name(loser)),
            None => "the draw".into(),
        };
        let explanation =
            format!("Neither side had much the better of them: look to the forces and orders for {result}.");
        ("The dice were fair".into(), explanation)
    }

    fn has_most_freak_losses(&self, side: Side) -> bool {
        let own = self.freak_losses.iter().filter(|unit| unit.side == side).count();
        2 * own > self.freak_losses.len()
    }
}

fn frequency(rarity: f64) -> String {
    let battles = (1.0 / rarity).round();
    if battles < LONGEST_ODDS_STATED {
        format!("about 1 battle in {battles}")
    } else {
        "fewer than 1 battle in 1,000".into()
    }
}
