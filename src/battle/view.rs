//! A battle as one side knows it.

use super::{BattleState, Combatant, Field, Objective, OptionalRules, Side, Task, UnitId};
use crate::board::Board;

/// Holds no dice, and shows no enemy that the side has not spotted.
#[derive(Clone, Copy)]
pub struct View<'a> {
    battle: &'a BattleState,
    side: Side,
}

impl<'a> View<'a> {
    pub fn new(battle: &'a BattleState, side: Side) -> Self {
        Self { battle, side }
    }

    pub fn side(self) -> Side {
        self.side
    }

    pub fn field(self) -> &'a Field {
        self.battle.field()
    }

    pub fn board(self) -> &'a Board {
        self.battle.board()
    }

    pub fn rules(self) -> OptionalRules {
        self.field().rules()
    }

    pub fn round(self) -> u8 {
        self.battle.round
    }

    /// How many units the side began with.
    pub fn starting_strength(self) -> usize {
        self.battle.units.iter().filter(|unit| unit.side == self.side).count()
    }

    pub fn objective(self) -> Objective {
        self.battle.setup.objective
    }

    /// Of a friend or an enemy: each side knows what the other has come for.
    pub fn task(self, unit: &Combatant) -> Task {
        self.battle.task(unit)
    }

    pub fn unit(self, id: UnitId) -> Option<&'a Combatant> {
        self.battle.units.get(id.index()).filter(|unit| self.knows(unit))
    }

    /// Every unit in action that the side knows of, its own included.
    pub fn units(self) -> impl Iterator<Item = &'a Combatant> + Clone {
        self.battle.units.iter().filter(move |unit| self.knows(unit))
    }

    /// Fighters apart.
    pub fn friends(self) -> impl Iterator<Item = &'a Combatant> + Clone {
        self.units()
            .filter(move |unit| unit.side == self.side && !unit.is_fighter())
    }

    /// The side's units that may move next. Fighters wait for all the rest.
    pub fn waiting(self) -> impl Iterator<Item = &'a Combatant> {
        let own = self
            .units()
            .filter(move |unit| unit.side == self.side && !unit.turn.moved);
        let ground_first = own.clone().any(|unit| !unit.is_fighter());
        own.filter(move |unit| unit.is_fighter() != ground_first)
    }

    /// Fighters apart.
    pub fn enemies(self) -> impl Iterator<Item = &'a Combatant> + Clone {
        self.targets().filter(|unit| !unit.is_fighter())
    }

    /// Every enemy that it knows of.
    pub fn targets(self) -> impl Iterator<Item = &'a Combatant> + Clone {
        self.units().filter(move |unit| unit.side != self.side)
    }

    fn knows(self, unit: &Combatant) -> bool {
        unit.is_active() && (unit.side == self.side || unit.spotted)
    }
}
