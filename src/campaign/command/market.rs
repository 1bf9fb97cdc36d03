//! Commands that buy and sell machines.

use std::sync::Arc;

use super::Bill;
use crate::campaign::refusal::require;
use crate::campaign::{Campaign, Refusal};
use crate::force::FormationId;
use crate::money::{Account, CBills};
use crate::roster::{Availability, LotId, Machine, MachineId, RATES};
use crate::unit::Design;
use crate::workshop::OrderKind;

/// A machine that is bought goes into the formation that is given, or else into the hangar.
#[derive(Clone, Debug, PartialEq)]
pub enum MarketCommand {
    /// Orders a new machine, which takes weeks to come.
    Order(Arc<Design>, Option<FormationId>),
    /// Buys a used machine, which comes today.
    Buy(LotId, Option<FormationId>),
    Sell(MachineId),
}

impl MarketCommand {
    pub(super) fn check(&self, campaign: &Campaign) -> Result<Bill, Refusal> {
        match self {
            Self::Order(design, into) => {
                campaign.check_can_receive(*into)?;
                Ok(purchase_bill(design, campaign.price_to_order(design)?))
            }
            Self::Buy(id, into) => {
                campaign.check_can_receive(*into)?;
                let lot = campaign.stock().lots.get(id).ok_or(Refusal::Gone)?;
                Ok(purchase_bill(&lot.design, lot.price))
            }
            Self::Sell(id) => {
                let machine = campaign.machine(*id)?;
                require(!machine.is_placeholder(), || Refusal::Unmatched(machine.design.name()))?;
                campaign.check_machine_not_deployed(*id)?;
                campaign.check_has_no_order(*id, OrderKind::Refit)?;
                let note = format!("Sold the {}", machine.design.name());
                Ok(Bill::income(Account::Machines, note, machine.sale_price()))
            }
        }
    }

    pub(super) fn apply(self, campaign: &mut Campaign) -> Result<(), Refusal> {
        match self {
            Self::Order(design, into) => {
                let price = campaign.price_to_order(&design)?;
                campaign.note(format!("A new {} was ordered for {price} C-bills.", design.name()));
                let mut machine = Machine::new(design);
                machine.availability = Availability::Awaited(RATES.days_to_deliver);
                campaign.add_machine(machine, into);
            }
            Self::Buy(id, into) => {
                let lot = campaign.live.stock.lots.remove(&id).ok_or(Refusal::Gone)?;
                campaign.note(format!(
                    "The {} was bought for {} C-bills.",
                    lot.design.name(),
                    lot.price
                ));
                campaign.add_machine(Machine::new(lot.design), into);
            }
            Self::Sell(id) => {
                let machine = campaign.machine(id)?;
                let news = format!(
                    "The {} was sold for {} C-bills.",
                    machine.design.name(),
                    machine.sale_price()
                );
                campaign.note(news);
                campaign.remove_machine(id);
            }
        }
        Ok(())
    }
}

fn purchase_bill(design: &Design, price: CBills) -> Bill {
    Bill::expense(Account::Machines, format!("Bought the {}", design.name()), price)
}
