//! A battle as one side knows it.

use super::{Battle, Combatant, Objective, OptionalRules, Side, UnitId};
use crate::board::{Board, Edge};

/// Holds no dice, and shows no enemy that the side has not spotted.
#[derive(Clone, Copy)]
pub struct View<'a> {
    battle: &'a Battle<'a>,
    side: Side,
}

impl<'a> View<'a> {
    pub fn new(battle: &'a Battle<'a>, side: Side) -> Self {
        Self { battle, side }
    }

    pub fn side(self) -> Side {
        self.side
    }

    pub fn board(self) -> &'a Board {
        self.battle.board()
    }

    pub fn rules(self) -> OptionalRules {
        self.battle.setup.rules
    }

    pub fn round(self) -> u8 {
        self.battle.round
    }

    /// How many units the side began with.
    pub fn starting_strength(self) -> usize {
        self.battle.units.iter().filter(|unit| unit.side == self.side).count()
    }

    /// The edge that the objective asks this side to leave by.
    pub fn exit(self) -> Option<Edge> {
        (self.battle.setup.objective == Objective::Breakthrough(self.side)).then(|| self.side.home().opposite())
    }

    pub fn unit(self, id: UnitId) -> Option<&'a Combatant<'a>> {
        self.battle.units.get(id.index()).filter(|unit| self.knows(unit))
    }

    /// Every unit in action that the side knows of, its own included.
    pub fn units(self) -> impl Iterator<Item = &'a Combatant<'a>> + Clone {
        self.battle.units.iter().filter(move |unit| self.knows(unit))
    }

    pub fn friends(self) -> impl Iterator<Item = &'a Combatant<'a>> + Clone {
        self.units().filter(move |unit| unit.side == self.side)
    }

    pub fn enemies(self) -> impl Iterator<Item = &'a Combatant<'a>> + Clone {
        self.units().filter(move |unit| unit.side != self.side)
    }

    fn knows(self, unit: &Combatant) -> bool {
        unit.is_active() && (unit.side == self.side || unit.spotted)
    }
}
