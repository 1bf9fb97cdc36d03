//! Random battles for the detectors to watch.

use std::sync::Arc;

use crate::battle::{Battle, Entrant, Objective, OptionalRules, Setup, Side, StandingOrders, deploy};
use crate::board::Board;
use crate::dice::{Dice, Seed};
use crate::unit::{Design, UnitKind, is_for_war};

const UNITS_A_SIDE: [usize; 8] = [1, 2, 4, 4, 4, 4, 5, 8];
/// Half of all forces are Meks alone. Each unit of the others but the first is of one of these kinds.
const MIXED: [UnitKind; 10] = {
    use UnitKind::*;
    [
        Mek,
        Mek,
        Mek,
        Vehicle,
        Vehicle,
        Vehicle,
        Vehicle,
        BattleArmor,
        Infantry,
        ProtoMek,
    ]
};

pub struct Hunt {
    /// There is a list for each of [`MIXED`].
    designs: Vec<Vec<Arc<Design>>>,
    boards: Vec<Arc<Board>>,
}

impl Hunt {
    pub fn new(designs: &[Arc<Design>], boards: Vec<Arc<Board>>) -> Self {
        let of_kind = |kind| {
            let fit = designs
                .iter()
                .filter(|design| design.kind() == kind && is_for_war(design));
            fit.cloned().collect()
        };
        Self {
            designs: MIXED.map(of_kind).into(),
            boards,
        }
    }

    /// The battle of this number, with the orders of a campaign. It is `None` if its board has no room for it.
    pub fn opening(&self, number: u64) -> Option<Battle> {
        let mut dice = Dice::new(Seed(number));
        let units = *dice.pick(&UNITS_A_SIDE)?;
        let mut setup = Setup {
            board: Arc::clone(dice.pick(&self.boards)?),
            rules: OptionalRules {
                leaping: true,
                ..OptionalRules::default()
            },
            environment: Default::default(),
            objective: Objective::LastStanding,
            entrants: Vec::new(),
        };
        for side in Side::BOTH {
            let is_mixed = dice.percent(50);
            for index in 0..units {
                let designs = if is_mixed && index > 0 {
                    dice.pick(&self.designs)?
                } else {
                    &self.designs[0]
                };
                setup.entrants.push(Entrant {
                    orders: StandingOrders::default(),
                    ..Entrant::fresh(side, Arc::clone(dice.pick(designs)?))
                });
            }
        }
        deploy(&setup.board, setup.objective, &mut setup.entrants, &mut dice).ok()?;
        Some(Battle::new(&setup, dice.seed()))
    }
}
