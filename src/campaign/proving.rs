//! The proving ground: a row of seeded battles, in which any version of one machine can take the same place.

mod comparison;
mod opponent;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

pub use comparison::{Change, Comparison, RefitTrial};
pub use opponent::Opponent;

use super::unit_outcome::UnitOutcome;
use super::{BattleResult, Campaign, Disposition};
use crate::battle::{BattleState, Entrant, Objective, OptionalRules, Setup, Side, StandingOrders};
use crate::dice::{Dice, Seed};
use crate::money::CBills;
use crate::resolve::{Matchup, fight};
use crate::roster::{Machine, MachineId};
use crate::scenario::Scenario;
use crate::tactics::CommanderKind;
use crate::unit::{BattleValue, Design};

/// The battles take turns on this many maps, each with an enemy of its own.
const FIELDS: u64 = 40;
/// A machine with no formation is tried in a Lance of its own kind.
const COPIES: usize = 4;
/// A larger formation would slow the battles down, and hide the one machine's part in them.
const LARGEST_FORMATION: usize = 6;
/// The battles are always the same ones, so that two designs can be compared from one day to the next.
const SEED: Seed = Seed(0x5052_4F56);

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ProvingError {
    #[error("there is no design to build an enemy from")]
    NoEnemy,
    #[error("the units have no room to start on the map")]
    NoRoom,
}

/// It remembers its maps, and how the old version fared, for as long as the new one is being edited.
#[derive(Debug)]
pub struct ProvingGround {
    formation: TestFormation,
    opponent: Opponent,
    rules: OptionalRules,
    seed: Seed,
    fields: Vec<OnceLock<Option<Matchup>>>,
    old_results: Vec<OnceLock<TrialResult>>,
}

/// The machines that are under test come first.
#[derive(Clone, Debug)]
struct TestFormation {
    name: Option<String>,
    units: Vec<Entrant>,
    under_test: usize,
}

/// What one battle did to the whole formation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrialResult {
    pub is_won: bool,
    pub machines_lost: u8,
    pub repairs: CBills,
}

impl TestFormation {
    fn of_copies(unit: &Entrant) -> Self {
        Self {
            name: None,
            units: vec![unit.clone(); COPIES],
            under_test: COPIES,
        }
    }

    fn value(&self) -> BattleValue {
        Entrant::total_value(&self.units)
    }
}

impl ProvingGround {
    /// A full trial has this many battles for each version.
    pub const RUNS: u64 = 1_000;

    /// The design fights in a Lance of its own kind, with regular crews.
    pub fn for_design(design: Arc<Design>, opponent: Opponent) -> Self {
        let formation = TestFormation::of_copies(&regular(design));
        Self::new(formation, opponent, OptionalRules::default(), SEED)
    }

    fn new(formation: TestFormation, opponent: Opponent, rules: OptionalRules, seed: Seed) -> Self {
        Self {
            formation,
            opponent,
            rules,
            seed,
            fields: vec![OnceLock::new(); FIELDS as usize],
            old_results: vec![OnceLock::new(); Self::RUNS as usize],
        }
    }

    /// Gives the same formation and opponent other maps and other dice. Each `branch` gives different ones.
    pub fn on_other_dice(&self, branch: u64) -> Self {
        let seed = self.seed.branch(u64::MAX - branch);
        Self::new(self.formation.clone(), self.opponent.clone(), self.rules, seed)
    }

    /// A Lance that is all of one design, against an equal enemy, shows a small change in far fewer battles.
    pub fn magnified(&self) -> Self {
        let formation = TestFormation::of_copies(&self.formation.units[0]);
        Self::new(formation, self.opponent.matched(), self.rules, self.seed)
    }

    pub fn old_design(&self) -> &Arc<Design> {
        &self.formation.units[0].design
    }

    /// There is none for a Lance of copies.
    pub fn formation_name(&self) -> Option<&str> {
        self.formation.name.as_deref()
    }

    pub fn opponent(&self) -> &Opponent {
        &self.opponent
    }

    pub fn old_result(&self, run: u64) -> Result<TrialResult, ProvingError> {
        let known = self.old_results.get(run as usize);
        if let Some(&result) = known.and_then(OnceLock::get) {
            return Ok(result);
        }
        let result = self.result_of(self.old_design(), run)?;
        if let Some(known) = known {
            known.get_or_init(|| result);
        }
        Ok(result)
    }

    /// Fights one of the battles with this design in the place of the old one.
    pub fn result_of(&self, design: &Arc<Design>, run: u64) -> Result<TrialResult, ProvingError> {
        let mut matchup = self.field(run % FIELDS).ok_or(ProvingError::NoEnemy)?.clone();
        for unit in &mut matchup.setup.entrants[..self.formation.under_test] {
            unit.design = Arc::clone(design);
            unit.condition = design.fresh().clone();
        }
        let (setup, seed) = matchup.run(self.seed, run).map_err(|_| ProvingError::NoRoom)?;
        let battle = fight(&setup, matchup.commanders, seed);
        Ok(TrialResult::of(&setup.entrants[..self.formation.units.len()], &battle))
    }

    fn field(&self, number: u64) -> Option<&Matchup> {
        let field = self.fields[number as usize].get_or_init(|| self.lay_out(number));
        field.as_ref()
    }

    fn lay_out(&self, number: u64) -> Option<Matchup> {
        // The first branches are those of the battles.
        let mut dice = Dice::new(self.seed.branch(u64::from(u32::MAX) + number));
        let enemy = self.opponent.force(self.formation.value(), number, &mut dice)?;
        let own: Vec<_> = self.formation.units.iter().map(|unit| &unit.design).collect();
        let locale = self.opponent.locale();
        let scenario = Scenario::against(enemy, Objective::LastStanding, &own, &[], locale, &mut dice);
        let setup = Setup {
            environment: scenario.environment_under(self.rules),
            board: scenario.board,
            rules: self.rules,
            objective: scenario.objective,
            entrants: [self.formation.units.clone(), scenario.enemy].concat(),
        };
        Some(Matchup {
            setup,
            commanders: [CommanderKind::Expert; 2],
        })
    }
}

impl TrialResult {
    fn of(formation: &[Entrant], battle: &BattleState) -> Self {
        let mut result = Self {
            is_won: BattleResult::of(battle) == BattleResult::Victory,
            machines_lost: 0,
            repairs: CBills::ZERO,
        };
        for (entrant, unit) in formation.iter().zip(battle.units()) {
            let outcome = UnitOutcome::of(&Machine::new(Arc::clone(&entrant.design)), unit, battle);
            if outcome.disposition.is_gone() || outcome.disposition == Disposition::WriteOff {
                result.machines_lost += 1;
            }
            result.repairs += outcome.repair_price;
        }
        result
    }
}

fn regular(design: Arc<Design>) -> Entrant {
    Entrant {
        orders: StandingOrders::default(),
        ..Entrant::fresh(Side::Blue, design)
    }
}

impl Campaign {
    /// The machine fights in its own formation, with every unit whole and every crew rested.
    pub fn proving_ground(&self, id: MachineId, opponent: Opponent) -> Option<ProvingGround> {
        let tested = self.entrant_when_whole(self.roster().machine(id)?);
        let mut formation = TestFormation::of_copies(&tested);
        if let Some(formation_id) = self.toe().formation_of(id)
            && let Some(own) = self.toe().get(formation_id)
        {
            let orders_of = |unit| self.orders_in_force(formation_id, unit).standing;
            let mut units = vec![Entrant {
                orders: orders_of(id),
                ..tested
            }];
            for (other, machine) in self.force().members(own) {
                if other != id && machine.design.kind().fights() && units.len() < LARGEST_FORMATION {
                    units.push(Entrant {
                        orders: orders_of(other),
                        ..self.entrant_when_whole(machine)
                    });
                }
            }
            formation = TestFormation {
                name: Some(own.name.clone()),
                units,
                under_test: 1,
            };
        }
        Some(ProvingGround::new(formation, opponent, self.rules(), SEED))
    }

    fn entrant_when_whole(&self, machine: &Machine) -> Entrant {
        let mut entrant = regular(Arc::clone(&machine.design));
        if let Some(crew) = self.roster().crew_of(machine) {
            entrant.skills = crew.skills;
            entrant.abilities = crew.abilities;
        }
        entrant
    }
}
