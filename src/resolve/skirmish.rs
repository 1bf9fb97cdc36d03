//! Two forces picked by hand or drawn to a Battle Value, and the matchup that they make.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Matchup;
use crate::battle::{Entrant, Environment, NoRoom, Objective, OptionalRules, Setup, Side, StandingOrders, UnitId};
use crate::board::Board;
use crate::dice::Seed;
use crate::scenario::{Opposition, Scenario, SupportUnits};
use crate::tactics::CommanderKind;
use crate::unit::{BattleValue, Catalogue, Experience, Tech, UnitKind};

const BUDGETS: RangeInclusive<BattleValue> = BattleValue(500)..=BattleValue(60_000);
const UNITS_IN_A_LANCE: u32 = 4;
const UNITS_IN_A_STAR: u32 = 5;
/// Each kind's chance, in percent, of a place in a force of combined arms.
const SUPPORT_PERCENTS: [(UnitKind, u8); 5] = [
    (UnitKind::Vehicle, 45),
    (UnitKind::BattleArmor, 20),
    (UnitKind::Infantry, 10),
    (UnitKind::Fighter, 15),
    (UnitKind::ProtoMek, 10),
];

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SkirmishError {
    #[error("{0:?} has no units yet")]
    Empty(Side),
    #[error("the {0} is a non-combatant, and does not take the field")]
    NonCombatant(String),
    #[error("a random force has a Battle Value of {} to {}", BUDGETS.start(), BUDGETS.end())]
    Budget,
    #[error("no Mek of that tech base had been built by {0}")]
    NoDesigns(u16),
    #[error(transparent)]
    NoRoom(#[from] NoRoom),
}

/// One side of a skirmish.
#[derive(Clone, Debug, PartialEq)]
pub struct Lineup {
    /// Their own sides and orders are replaced by the lineup's.
    pub units: Vec<Entrant>,
    pub orders: StandingOrders,
    pub commander: CommanderKind,
}

impl Default for Lineup {
    fn default() -> Self {
        Self {
            units: Vec::new(),
            orders: StandingOrders::TO_THE_END,
            commander: CommanderKind::Expert,
        }
    }
}

impl Lineup {
    pub fn value(&self) -> BattleValue {
        Entrant::total_value(&self.units)
    }

    /// Whether these units may join a battle that has so many already.
    pub fn check_can_join(units: &[Entrant], present: usize) -> Result<(), SkirmishError> {
        if let Some(unit) = units.iter().find(|unit| !unit.design.kind().fights()) {
            return Err(SkirmishError::NonCombatant(unit.design.name()));
        }
        let total = present + units.len();
        if total > UnitId::MOST {
            return Err(NoRoom::TooManyUnits(total).into());
        }
        Ok(())
    }
}

impl Matchup {
    pub fn between(
        lineups: &[Lineup; 2],
        board: Arc<Board>,
        objective: Objective,
        rules: OptionalRules,
        environment: Environment,
    ) -> Result<Self, SkirmishError> {
        let mut entrants = Vec::new();
        for (side, Lineup { units, orders, .. }) in Side::BOTH.into_iter().zip(lineups) {
            if units.is_empty() {
                return Err(SkirmishError::Empty(side));
            }
            Lineup::check_can_join(units, entrants.len())?;
            entrants.extend(units.iter().map(|unit| Entrant {
                side,
                orders: *orders,
                ..unit.clone()
            }));
        }
        let commanders = lineups.each_ref().map(|lineup| lineup.commander);
        Ok(Self {
            setup: Setup {
                board,
                rules,
                environment,
                objective,
                entrants,
            },
            commanders,
        })
    }
}

/// What a random force is to be like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RandomForce {
    pub budget: BattleValue,
    pub tech: Tech,
    pub year: u16,
    pub experience: Experience,
    pub has_combined_arms: bool,
}

impl Default for RandomForce {
    fn default() -> Self {
        Self {
            budget: BattleValue(5_000),
            tech: Tech::InnerSphere,
            year: 3067,
            experience: Experience::Regular,
            has_combined_arms: false,
        }
    }
}

impl RandomForce {
    /// Draws the force in the same way as a campaign's enemies.
    pub fn draw(self, catalogue: &Catalogue, seed: Seed) -> Result<Vec<Entrant>, SkirmishError> {
        if !BUDGETS.contains(&self.budget) {
            return Err(SkirmishError::Budget);
        }
        let fielded = |kind| catalogue.fielded_in(self.year, kind, self.tech);
        let mut support = Vec::new();
        if self.has_combined_arms {
            for (kind, percent) in SUPPORT_PERCENTS {
                support.push(SupportUnits {
                    percent,
                    designs: fielded(kind),
                });
            }
        }
        let opposition = Opposition {
            budget: self.budget,
            experience: self.experience,
            formation_size: if self.tech == Tech::Clan {
                UNITS_IN_A_STAR
            } else {
                UNITS_IN_A_LANCE
            },
            designs: &fielded(UnitKind::Mek),
            support: &support,
        };
        let scenario = Scenario::generate(&opposition, Objective::LastStanding, &[], &[], seed);
        scenario
            .map(|scenario| scenario.enemy)
            .ok_or(SkirmishError::NoDesigns(self.year))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::Stance;

    fn drawn(draft: RandomForce, seed: u64) -> Result<Lineup, SkirmishError> {
        Ok(Lineup {
            units: draft.draw(Catalogue::built_in(), Seed(seed))?,
            ..Lineup::default()
        })
    }

    fn between(lineups: &[Lineup; 2]) -> Result<Matchup, SkirmishError> {
        Matchup::between(
            lineups,
            Setup::field(20, 20).board,
            Objective::LastStanding,
            OptionalRules::default(),
            Environment::default(),
        )
    }

    #[test]
    fn a_random_force_comes_near_its_battle_value_or_is_refused() {
        for (seed, budget) in [3_000, 5_000, 20_000, 60_000].into_iter().enumerate() {
            let draft = RandomForce {
                budget: BattleValue(budget),
                has_combined_arms: seed % 2 == 0,
                ..RandomForce::default()
            };
            let value = drawn(draft, seed as u64).unwrap().value().0;
            assert!(value.abs_diff(budget) <= budget / 20, "{value} for {budget}");
        }
        assert_eq!(
            drawn(
                RandomForce {
                    budget: BattleValue(60_001),
                    ..RandomForce::default()
                },
                1
            ),
            Err(SkirmishError::Budget)
        );
        assert_eq!(
            drawn(
                RandomForce {
                    year: 1900,
                    ..RandomForce::default()
                },
                1
            ),
            Err(SkirmishError::NoDesigns(1900))
        );
    }

    #[test]
    fn each_unit_takes_the_side_and_the_orders_of_its_lineup() {
        let lineup = drawn(RandomForce::default(), 1).unwrap();
        let bold = StandingOrders {
            stance: Stance::Aggressive,
            ..StandingOrders::TO_THE_END
        };
        let matchup = between(&[
            Lineup {
                orders: bold,
                ..lineup.clone()
            },
            lineup.clone(),
        ])
        .unwrap();
        let (blue, red) = matchup.setup.entrants.split_at(lineup.units.len());
        assert!(blue.iter().all(|unit| (unit.side, unit.orders) == (Side::Blue, bold)));
        assert!(
            red.iter()
                .all(|unit| (unit.side, unit.orders) == (Side::Red, StandingOrders::TO_THE_END))
        );
    }

    #[test]
    fn an_empty_side_and_too_many_units_are_refused() {
        let unit = drawn(RandomForce::default(), 1).unwrap().units.remove(0);
        let lineup_of = |units| Lineup {
            units: vec![unit.clone(); units],
            ..Lineup::default()
        };
        assert_eq!(
            between(&[lineup_of(1), lineup_of(0)]),
            Err(SkirmishError::Empty(Side::Red))
        );
        assert!(between(&[lineup_of(125), lineup_of(125)]).is_ok());
        assert_eq!(
            between(&[lineup_of(125), lineup_of(126)]),
            Err(NoRoom::TooManyUnits(251).into())
        );
    }
}
