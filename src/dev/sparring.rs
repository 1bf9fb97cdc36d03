//! The battles on which the expert is tuned, trained and tried: built-in designs on generated maps.

use std::sync::Arc;

use super::arena;
use crate::battle::{Battle, Entrant, Objective, OptionalRules, Setup, Side};
use crate::board::{Board, MapKind, Size};
use crate::dice::{Dice, Seed};
use crate::resolve::Odds;
use crate::tactics::Commander;
use crate::unit::{Catalogue, Design, Skills, Tech, UnitKind};

/// A board is quicker to fight on once it has been used, so the battles share this many.
const BOARDS: usize = 96;
const SIZES: [Size; 4] = [
    Size { width: 16, height: 17 },
    Size { width: 16, height: 17 },
    Size { width: 26, height: 28 },
    arena::SMALL,
];
const UNITS_A_SIDE: [usize; 10] = [1, 2, 3, 4, 4, 4, 4, 4, 5, 8];
const PERCENT_MIXED: usize = 30;
const PERCENT_MIRRORED: usize = 60;

pub struct Sparring {
    boards: Vec<Arc<Board>>,
}

impl Sparring {
    /// Another seed gives other maps.
    pub fn new(seed: Seed) -> Self {
        let mut dice = Dice::new(seed);
        let board =
            |index: usize| Arc::new(MapKind::random(&mut dice).generate(SIZES[index % SIZES.len()], dice.seed()));
        Self {
            boards: (0..BOARDS).map(board).collect(),
        }
    }

    pub fn opening(&self, seed: Seed) -> Battle {
        arena::opening(seed, |dice| self.setup(dice))
    }

    /// The commanders are blue's and red's.
    pub fn fight(&self, seed: Seed, [mut blue, mut red]: [Commander; 2]) -> Odds {
        let mut battle = self.opening(seed);
        battle.fight([&mut blue, &mut red]);
        Odds::of(battle.state())
    }

    fn setup(&self, dice: &mut Dice) -> Setup {
        let units = UNITS_A_SIDE[dice.below(UNITS_A_SIDE.len())];
        let is_mixed = dice.percent(PERCENT_MIXED);
        let tech = if dice.percent(15) {
            Tech::Clan
        } else {
            Tech::InnerSphere
        };
        let gunnery = [3, 4, 4, 4, 4, 5][dice.below(6)];
        let blue = force(units, tech, is_mixed, dice);
        let red = if dice.percent(PERCENT_MIRRORED) {
            blue.clone()
        } else {
            force(units, tech, is_mixed, dice)
        };
        let mut entrants = Vec::new();
        for (side, designs) in Side::BOTH.into_iter().zip([blue, red]) {
            entrants.extend(designs.into_iter().map(|design| Entrant {
                skills: Skills {
                    gunnery,
                    piloting: gunnery + 1,
                },
                ..Entrant::fresh(side, design)
            }));
        }
        Setup {
            board: Arc::clone(&self.boards[dice.below(BOARDS)]),
            rules: OptionalRules {
                leaping: true,
                ..OptionalRules::default()
            },
            environment: Default::default(),
            objective: Objective::LastStanding,
            entrants,
        }
    }
}

/// A mixed force has a Mek first, so that it can go anywhere.
pub fn force(units: usize, tech: Tech, is_mixed: bool, dice: &mut Dice) -> Vec<Arc<Design>> {
    use UnitKind::{BattleArmor, Infantry, Mek, Vehicle};
    const MIXED: [UnitKind; 8] = [Mek, Mek, Vehicle, Vehicle, Vehicle, Vehicle, BattleArmor, Infantry];
    let mut designs = Vec::new();
    while designs.len() < units {
        let kind = if is_mixed && !designs.is_empty() {
            MIXED[dice.below(MIXED.len())]
        } else {
            Mek
        };
        designs.extend(
            dice.pick(&Catalogue::built_in().fielded(kind, tech))
                .map(|design| Arc::clone(design)),
        );
    }
    designs
}
