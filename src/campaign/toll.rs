//! What a battle has done to one machine and its crew. The aftermath and the forecast both go by it.

use super::Disposition;
use crate::battle::{Battle, Combatant, Fate, Side};
use crate::money::CBills;
use crate::roster::Machine;

pub(super) struct Toll {
    /// As the battle left it.
    pub machine: Machine,
    pub disposition: Disposition,
    pub fate: Option<Fate>,
    /// All that the crew now has.
    pub wounds: u8,
    pub kills: u16,
    pub killed: bool,
    /// The crew lived, and was left on a field that the other side held.
    pub taken: bool,
    pub repair_price: CBills,
}

impl Toll {
    /// For a unit of either side, once the battle is over.
    pub fn of(sent: &Machine, unit: &Combatant, battle: &Battle) -> Self {
        let mut machine = sent.clone();
        machine.condition = unit.condition.clone();
        let field: Option<Side> = battle.verdict().and_then(|verdict| verdict.field);
        let is_stranded = unit.fate.map_or_else(|| unit.is_immobilised(battle.board()), Fate::is_loss);
        let left_behind = is_stranded && field == Some(unit.side.enemy());
        let disposition = match unit.fate {
            Some(Fate::Explosion | Fate::Crushed | Fate::WipedOut) => Disposition::Destroyed,
            Some(fate) if fate.is_loss() && unit.is_fighter() => Disposition::Destroyed,
            _ if left_behind && machine.is_write_off() => Disposition::Destroyed,
            _ if left_behind => Disposition::Captured,
            _ if machine.is_write_off() => Disposition::WriteOff,
            _ if is_stranded => Disposition::Recovered,
            _ => Disposition::Returned,
        };
        let killed = unit.wounds >= Combatant::FATAL_WOUNDS;
        Self {
            repair_price: if disposition.is_gone() { CBills::ZERO } else { machine.repair_price() },
            machine,
            disposition,
            fate: unit.fate,
            wounds: unit.wounds,
            kills: unit.tally.kills,
            killed,
            taken: left_behind && !killed,
        }
    }

    /// What the machine would sell for now.
    pub fn worth(&self) -> CBills {
        if self.disposition.is_gone() { CBills::ZERO } else { self.machine.sale_price() }
    }
}
