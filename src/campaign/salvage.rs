//! The enemy's wrecks on a field that the player holds, and the share of them that may be taken.

use super::settlement::Settlement;
use super::toll::Toll;
use super::{Campaign, Disposition, Refusal};
use crate::battle::{Entrant, Side};
use crate::contract::{Books, OfferId, Salvage};
use crate::money::{Account, CBills};
use crate::roster::Machine;

/// Wrecks that wait to be picked. Time stands still until that is done.
#[derive(Clone, Debug, PartialEq)]
pub struct Spoils {
    pub contract: OfferId,
    pub wrecks: Vec<Wreck>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Wreck {
    pub machine: Machine,
    pub is_claimed: bool,
}

impl Spoils {
    pub fn value(&self) -> CBills {
        self.wrecks.iter().map(|wreck| wreck.machine.sale_price()).sum()
    }

    /// The value taken and the value found over the whole contract, if these claims stand.
    pub fn running_totals(&self, books: &Books) -> [CBills; 2] {
        [books.salvage_taken + self.claimed(), books.salvage_found + self.value()]
    }

    pub fn claimed(&self) -> CBills {
        self.wrecks
            .iter()
            .filter(|wreck| wreck.is_claimed)
            .map(|wreck| wreck.machine.sale_price())
            .sum()
    }
}

/// The enemy's machines that fell to the player and could be repaired.
pub(super) fn wrecks_on(entrants: &[Entrant], settlement: &Settlement) -> Vec<Machine> {
    let is_held = settlement.field == Some(Side::Blue);
    let machines = settlement
        .of_side(entrants, Side::Red)
        .filter(|(entrant, _)| !entrant.design.kind().is_infantry());
    let tolls = machines.map(|(entrant, end)| Toll::new(&Machine::new(entrant.design.clone()), end.clone(), is_held));
    tolls
        .filter(|toll| toll.disposition == Disposition::Captured)
        .map(|toll| toll.machine)
        .collect()
}

impl Campaign {
    pub fn spoils(&self) -> Option<&Spoils> {
        self.live.spoils.as_ref()
    }

    /// The value that may still be claimed.
    pub fn salvage_room(&self) -> CBills {
        let room = |spoils: &Spoils| {
            Some(self.contract_by(spoils.contract).ok()?.salvage_room(spoils.value()) - spoils.claimed())
        };
        self.spoils().and_then(room).unwrap_or_default()
    }

    pub(super) fn check_claim(&self, index: usize, claimed: bool) -> Result<(), Refusal> {
        let wreck = self
            .spoils()
            .and_then(|spoils| spoils.wrecks.get(index))
            .ok_or(Refusal::Gone)?;
        let (value, room) = (wreck.machine.sale_price(), self.salvage_room());
        if claimed && !wreck.is_claimed && value > room {
            Err(Refusal::OverShare { value, room })
        } else {
            Ok(())
        }
    }

    /// Where the clause leaves nothing to pick, it is settled at once.
    pub(super) fn lay_out_salvage(&mut self, contract: OfferId, wrecks: Vec<Machine>) {
        let wrecks: Vec<_> = wrecks
            .into_iter()
            .map(|machine| Wreck {
                machine,
                is_claimed: false,
            })
            .collect();
        self.live.spoils = (!wrecks.is_empty()).then_some(Spoils { contract, wrecks });
        if !self
            .contract_by(contract)
            .is_ok_and(|it| matches!(it.offer.clauses.salvage, Salvage::Share(1..)))
        {
            self.settle_salvage();
        }
    }

    /// What is claimed goes to the hangar, and the employer takes the rest.
    pub(super) fn settle_salvage(&mut self) {
        let Some(spoils) = self.live.spoils.take() else { return };
        let Ok(contract) = self.contract_mut(spoils.contract) else {
            return;
        };
        let paid = match contract.offer.clauses.salvage {
            Salvage::Exchange(percent) => spoils.value().percent(percent),
            Salvage::Share(_) => CBills::ZERO,
        };
        let taken = paid + spoils.claimed();
        contract.books.salvage_found += spoils.value();
        contract.books.salvage_taken += taken;
        self.history
            .battles
            .last_mut()
            .into_iter()
            .for_each(|report| report.salvage = taken);
        self.book(Account::Salvage, "Wrecks handed over", paid);
        for Wreck { machine, .. } in spoils.wrecks.into_iter().filter(|wreck| wreck.is_claimed) {
            self.note(format!(
                "A {} was taken as {}.",
                machine.design.name(),
                self.words().salvage
            ));
            self.live.roster.add_machine(machine);
        }
    }
}
