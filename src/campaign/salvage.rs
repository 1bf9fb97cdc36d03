//! The enemy's wrecks on a field that the player holds, and the share of them that may be taken.

use std::collections::BTreeMap;

use super::battle_outcome::BattleOutcome;
use super::command::Bill;
use super::refusal::require;
use super::unit_outcome::UnitOutcome;
use super::{Campaign, Disposition, Refusal};
use crate::battle::{Entrant, Side};
use crate::contract::{ContractAccounts, OfferId, SalvageClause, TERMS};
use crate::money::{Account, CBills};
use crate::roster::Machine;

/// No id is given out twice, so a claim cannot fall on a wreck of a later battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct WreckId(pub(crate) u32);

impl WreckId {
    pub fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

/// Wrecks that wait to be picked. Time stands still until that is done.
#[derive(Clone, Debug, PartialEq)]
pub struct PendingSalvage {
    pub contract: OfferId,
    pub wrecks: BTreeMap<WreckId, Wreck>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Wreck {
    pub machine: Machine,
    pub is_claimed: bool,
    /// If it is taken, the workshop is to strip it.
    pub is_for_parts: bool,
}

impl PendingSalvage {
    pub fn value(&self) -> CBills {
        self.wrecks.values().map(|wreck| wreck.machine.sale_price()).sum()
    }

    /// The value taken and the value found over the whole contract, if these claims stand.
    pub fn running_totals(&self, books: &ContractAccounts) -> [CBills; 2] {
        [books.salvage_taken + self.claimed(), books.salvage_found + self.value()]
    }

    pub fn claimed(&self) -> CBills {
        self.wrecks
            .values()
            .filter(|wreck| wreck.is_claimed)
            .map(|wreck| wreck.machine.sale_price())
            .sum()
    }
}

/// The enemy's machines that fell to the player, and could be repaired or stripped.
pub(super) fn enemy_wrecks(entrants: &[Entrant], battle_outcome: &BattleOutcome) -> Vec<Machine> {
    let mut wrecks = Vec::new();
    if battle_outcome.field != Some(Side::Blue) {
        return wrecks;
    }
    for (entrant, end) in battle_outcome.of_side(entrants, Side::Red) {
        // Each is as it would be to its own side, had that held the field.
        let outcome = UnitOutcome::new(&Machine::new(entrant.design.clone()), end.clone(), false);
        let is_worth_taking = match outcome.disposition {
            Disposition::Recovered => !entrant.design.kind().is_infantry(),
            Disposition::WriteOff => outcome.machine.sound_spares().next().is_some(),
            Disposition::Returned | Disposition::Captured | Disposition::Destroyed => false,
        };
        if is_worth_taking {
            wrecks.push(outcome.machine);
        }
    }
    wrecks
}

impl Campaign {
    pub fn pending_salvage(&self) -> Option<&PendingSalvage> {
        self.live.pending_salvage.as_ref()
    }

    /// What is left of the share. It is negative if the claims go beyond it.
    pub fn salvage_room(&self) -> CBills {
        if let Some(pending_salvage) = self.pending_salvage()
            && let Ok(contract) = self.contract_by_id(pending_salvage.contract)
        {
            contract.salvage_room(pending_salvage.value()) - pending_salvage.claimed()
        } else {
            CBills::ZERO
        }
    }

    /// The price of all that lies beyond the share, if wrecks of this value were claimed on top of the present claims.
    pub fn buy_out_price(&self, more: CBills) -> CBills {
        (more - self.salvage_room()).max(CBills::ZERO).percent(TERMS.buy_out)
    }

    pub(super) fn buy_out_bill(&self) -> Result<Bill, Refusal> {
        require(self.pending_salvage().is_some(), || Refusal::Gone)?;
        let price = self.buy_out_price(CBills::ZERO);
        Ok(Bill::expense(Account::Salvage, "Wrecks bought beyond the share", price))
    }

    /// Where the clause leaves nothing to pick, the salvage is settled at once.
    pub(super) fn lay_out_salvage(&mut self, contract: OfferId, machines: Vec<Machine>) {
        let mut wrecks = BTreeMap::new();
        for machine in machines {
            self.live.last_wreck = self.live.last_wreck.next();
            wrecks.insert(
                self.live.last_wreck,
                Wreck {
                    machine,
                    is_claimed: false,
                    is_for_parts: false,
                },
            );
        }
        self.live.pending_salvage = (!wrecks.is_empty()).then_some(PendingSalvage { contract, wrecks });
        let clause = self
            .contract_by_id(contract)
            .map(|contract| contract.offer.clauses.salvage);
        if !matches!(clause, Ok(SalvageClause::Share(1..))) {
            self.settle_salvage();
        }
    }

    /// What is claimed goes to the hangar, and the employer takes the rest.
    pub(super) fn settle_salvage(&mut self) {
        let beyond_share = (-self.salvage_room()).max(CBills::ZERO);
        let price = self.buy_out_price(CBills::ZERO);
        let Some(pending_salvage) = self.live.pending_salvage.take() else {
            return;
        };
        let Ok(contract) = self.contract_mut(pending_salvage.contract) else {
            return;
        };
        let paid = match contract.offer.clauses.salvage {
            SalvageClause::Exchange(percent) => pending_salvage.value().percent(percent),
            SalvageClause::Share(_) => CBills::ZERO,
        };
        let taken = paid + pending_salvage.claimed() - beyond_share;
        // A wreck that is bought out costs more than it would sell for.
        contract.accounts.costs += price - beyond_share;
        contract.accounts.salvage_found += pending_salvage.value();
        contract.accounts.salvage_taken += taken;
        if let Some(report) = self.history.battles.last_mut() {
            report.salvage = taken;
            report.fees += price - beyond_share;
        }
        self.book(Account::Salvage, "Wrecks handed over", paid);
        for wreck in pending_salvage.wrecks.into_values().filter(|wreck| wreck.is_claimed) {
            self.note(format!(
                "The {} was taken as {}.",
                wreck.machine.design.name(),
                self.vocabulary().salvage
            ));
            let id = self.live.roster.add_machine(wreck.machine);
            if wreck.is_for_parts {
                self.live.workshop.order_stripping(id, &mut self.live.roster);
            }
        }
    }
}
