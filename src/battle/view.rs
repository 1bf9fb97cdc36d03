//! A battle as one side knows it.

use super::{
    BattleState, Combatant, Fate, Field, Objective, OptionalRules, Position, Side, Stacking, UnitId, UnitObjective,
};
use crate::board::{Board, Coord};
use crate::unit::Berth;

/// It holds no dice, and shows no enemy that the side has not spotted.
#[derive(Clone, Copy)]
pub struct SideView<'a> {
    state: &'a BattleState,
    side: Side,
}

impl<'a> SideView<'a> {
    pub fn new(state: &'a BattleState, side: Side) -> Self {
        Self { state, side }
    }

    pub fn side(self) -> Side {
        self.side
    }

    pub fn field(self) -> &'a Field {
        self.state.field()
    }

    pub fn board(self) -> &'a Board {
        self.state.board()
    }

    pub fn rules(self) -> OptionalRules {
        self.field().rules()
    }

    pub fn round(self) -> u8 {
        self.state.round
    }

    /// How many ids there are, those of unseen enemies included.
    pub fn entrants(self) -> usize {
        self.state.units.len()
    }

    /// How many units the side began with.
    pub fn starting_strength(self) -> usize {
        self.state.units.iter().filter(|unit| unit.side == self.side).count()
    }

    /// Where one of the side's units was deployed.
    pub fn start_of(self, unit: &Combatant) -> Position {
        self.state.setup.entrants[unit.id.index()].start
    }

    pub fn objective(self) -> Objective {
        self.state.setup.objective
    }

    /// It answers for an enemy too, since each side knows what the other has come for.
    pub fn task(self, unit: &Combatant) -> UnitObjective {
        self.state.task(unit)
    }

    pub fn unit(self, id: UnitId) -> Option<&'a Combatant> {
        self.state.units.get(id.index()).filter(|unit| self.knows(unit))
    }

    /// Every unit in action that the side knows of, its own included.
    pub fn units(self) -> impl Iterator<Item = &'a Combatant> + Clone {
        self.state.units.iter().filter(move |unit| self.knows(unit))
    }

    /// The side's units in action, other than fighters.
    pub fn friends(self) -> impl Iterator<Item = &'a Combatant> + Clone {
        self.units()
            .filter(move |unit| unit.side == self.side && !unit.is_fighter())
    }

    /// The side's units that may move next. Fighters wait for all the rest.
    pub fn waiting(self) -> impl Iterator<Item = &'a Combatant> {
        let own = self
            .units()
            .filter(move |unit| unit.side == self.side && !unit.turn.moved);
        let are_only_fighters_left = own.clone().all(Combatant::is_fighter);
        own.filter(move |unit| are_only_fighters_left || !unit.is_fighter())
    }

    /// The enemies that it knows of, other than fighters.
    pub fn enemies(self) -> impl Iterator<Item = &'a Combatant> + Clone {
        self.targets().filter(|unit| !unit.is_fighter())
    }

    /// Every enemy that it knows of.
    pub fn targets(self) -> impl Iterator<Item = &'a Combatant> + Clone {
        self.units().filter(move |unit| unit.side != self.side)
    }

    /// The troops aboard a unit. Of an enemy's, only those on the outside can be seen.
    pub fn carried_by(self, carrier: &Combatant) -> impl Iterator<Item = &'a Combatant> {
        let is_own = carrier.side == self.side;
        let riders = carrier.load.riders;
        self.state
            .carried_by(carrier.id)
            .filter(move |troops| is_own || riders == Some(troops.id))
    }

    /// How one of the side's machines could take these troops on, if it has room for them.
    pub fn berth_for(self, carrier: &Combatant, troops: &Combatant) -> Option<Berth> {
        if carrier.side != self.side || troops.side != self.side {
            return None;
        }
        self.state.berth_for(carrier, troops)
    }

    /// Whether one of the side's Meks has ended its move in a charge or a death from above at this unit.
    pub fn is_being_rammed(self, target: UnitId) -> bool {
        self.friends().any(|friend| friend.turn.ramming == Some(target))
    }

    /// What the units that the side knows of allow one that comes to this hex.
    pub(super) fn stacking(self, hex: Coord, unit: &Combatant) -> Stacking {
        let there = self
            .state
            .units
            .iter()
            .filter(|other| other.hex() == hex && self.knows(other));
        Stacking::for_unit(unit, there)
    }

    pub(super) fn fate_on_leaving(self, unit: &Combatant) -> Option<Fate> {
        self.state.fate_on_leaving(unit)
    }

    fn knows(self, unit: &Combatant) -> bool {
        unit.is_active() && (unit.side == self.side || unit.spotted)
    }
}
