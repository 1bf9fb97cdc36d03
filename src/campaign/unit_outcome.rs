//! What a battle has done to one machine and its crew. The aftermath and the forecast both go by it.

use super::battle_outcome::UnitEnd;
use super::{Disposition, Kill};
use crate::battle::{BattleState, Combatant, Fate};
use crate::money::CBills;
use crate::roster::Machine;
use crate::unit::UnitKind;

pub(super) struct UnitOutcome {
    /// The machine as the battle left it.
    pub machine: Machine,
    pub disposition: Disposition,
    pub fate: Option<Fate>,
    /// These include the wounds that the crew went in with.
    pub wounds: u8,
    pub kills: u16,
    /// Who those were. A result that was entered by hand does not tell.
    pub victims: Vec<Kill>,
    pub killed: bool,
    /// The crew lived, and was left on a field that the other side held.
    pub taken: bool,
    pub repair_price: CBills,
}

impl UnitOutcome {
    /// Works for a unit of either side, once the battle is over.
    pub fn of(sent: &Machine, unit: &Combatant, battle: &BattleState) -> Self {
        let field = battle.verdict().and_then(|verdict| verdict.field);
        Self::new(
            sent,
            UnitEnd::of(unit, battle.field()),
            field == Some(unit.side.enemy()),
        )
    }

    pub fn new(sent: &Machine, end: UnitEnd, is_field_lost: bool) -> Self {
        let is_stranded = end.is_stranded();
        let left_behind = is_stranded && is_field_lost;
        let UnitEnd {
            fate,
            condition,
            wounds,
            kills,
            ..
        } = end;
        let mut machine = sent.clone();
        machine.condition = condition;
        let disposition = match fate {
            Some(Fate::Explosion | Fate::Crushed | Fate::WipedOut) => Disposition::Destroyed,
            Some(fate) if fate.is_loss() && machine.design.kind() == UnitKind::Fighter => Disposition::Destroyed,
            _ if left_behind && machine.is_write_off() => Disposition::Destroyed,
            _ if left_behind => Disposition::Captured,
            _ if machine.is_write_off() => Disposition::WriteOff,
            _ if is_stranded => Disposition::Recovered,
            _ => Disposition::Returned,
        };
        let killed = wounds >= Combatant::FATAL_WOUNDS;
        let repair_price = if disposition.is_gone() {
            CBills::ZERO
        } else {
            machine.repair_price()
        };
        Self {
            machine,
            disposition,
            fate,
            wounds,
            kills,
            victims: Vec::new(),
            killed,
            taken: left_behind && !killed,
            repair_price,
        }
    }

    /// A reserve that never reached the map has not fought.
    pub fn has_fought(&self) -> bool {
        self.fate != Some(Fate::NeverEntered)
    }

    /// What the machine would sell for now.
    pub fn sale_price(&self) -> CBills {
        if self.disposition.is_gone() {
            CBills::ZERO
        } else {
            self.machine.sale_price()
        }
    }
}
