//! Commands for the workshop: refits, stripping, the order of work, the store and the player's designs.

use std::sync::Arc;

use super::Bill;
use crate::campaign::name::check_name;
use crate::campaign::refusal::require;
use crate::campaign::{Campaign, Refusal};
use crate::money::Account;
use crate::roster::{Availability, MachineId, Spare};
use crate::unit::Design;
use crate::workshop::{Delivery, OrderId, OrderKind, RefitPlan};

#[derive(Clone, Debug, PartialEq)]
pub enum WorkshopCommand {
    /// Orders and pays for a refit, a change of pods or a change of ammunition.
    Refit(MachineId, Arc<Design>),
    /// Orders it taken apart for its spares. The rest goes for scrap.
    Strip(MachineId),
    /// Leaves the machine as it is, and brings back the money and the parts that the order held.
    Cancel(OrderId),
    /// Puts the first order before the second, or at the end of the line.
    Move(OrderId, Option<OrderId>),
    BuySpares(Spare, u32),
    SellSpares(Spare, u32),
    /// Keeps the design, legal or not, in place of any of the same name.
    SaveDesign(Arc<Design>),
    DeleteDesign(String),
}

impl WorkshopCommand {
    pub(super) fn is_undoable(&self) -> bool {
        match self {
            Self::Strip(_) | Self::Move(..) | Self::SaveDesign(_) | Self::DeleteDesign(_) => true,
            Self::Cancel(id) => id.kind != OrderKind::Refit,
            Self::Refit(..) | Self::BuySpares(..) | Self::SellSpares(..) => false,
        }
    }

    pub(super) fn check(&self, campaign: &Campaign) -> Result<Bill, Refusal> {
        let workshop = campaign.workshop();
        match self {
            Self::Refit(id, design) => {
                let price = checked_plan(campaign, *id, design)?.price.total();
                let note = format!("Refit of the {}", campaign.machine(*id)?.design.name());
                return Ok(Bill::expense(Account::Parts, note, price));
            }
            Self::Strip(id) => check_stripping(campaign, *id)?,
            Self::Cancel(id) => {
                let refund = workshop.order(*id).ok_or(Refusal::Gone)?.refund();
                let note = format!(
                    "Cancelled the refit of the {}",
                    campaign.machine(id.machine)?.design.name()
                );
                return Ok(Bill::income(Account::Parts, note, refund));
            }
            Self::Move(id, before) => {
                let is_there = |&id: &OrderId| workshop.order(id).is_some();
                require(is_there(id) && before.iter().all(is_there), || Refusal::Gone)?;
            }
            Self::BuySpares(spare, count) => {
                require(*count > 0, || Refusal::Impossible("number of spares"))?;
                campaign.yard().wait_for(*spare)?;
                let note = format!("Bought {count} × {spare}");
                return Ok(Bill::expense(Account::Parts, note, spare.price.times(*count)));
            }
            Self::SellSpares(spare, count) => {
                require(*count > 0, || Refusal::Impossible("number of spares"))?;
                require(workshop.store().count(*spare) >= *count, || {
                    Refusal::NotInStore(spare.to_string())
                })?;
                let note = format!("Sold {count} × {spare}");
                return Ok(Bill::income(Account::Parts, note, spare.sale_price().times(*count)));
            }
            Self::SaveDesign(design) => check_name(&design.name())?,
            Self::DeleteDesign(name) => {
                require(workshop.designs().iter().any(|design| design.name() == *name), || {
                    Refusal::Gone
                })?;
            }
        }
        Ok(Bill::FREE)
    }

    pub(super) fn apply(self, campaign: &mut Campaign) -> Result<(), Refusal> {
        match self {
            Self::Refit(id, design) => {
                let plan = campaign.plan_refit(id, &design)?;
                let news = format!(
                    "A refit of the {} was ordered for {} C-bills.",
                    campaign.machine(id)?.design.name(),
                    plan.price.total()
                );
                match campaign.live.workshop.order_refit(id, plan, &mut campaign.live.roster) {
                    None => campaign.note(news),
                    finished => campaign.hand_over(finished),
                }
            }
            Self::Strip(id) => campaign.live.workshop.order_stripping(id, &mut campaign.live.roster),
            Self::Cancel(id) => {
                campaign.live.workshop.cancel(id, &mut campaign.live.roster);
            }
            Self::Move(id, before) => campaign.live.workshop.move_order(id, before),
            Self::BuySpares(spare, count) => {
                let days = campaign.yard().wait_for(spare)?;
                campaign
                    .live
                    .workshop
                    .store_mut()
                    .expect(Delivery { spare, count, days });
            }
            Self::SellSpares(spare, count) => {
                campaign.live.workshop.store_mut().take(spare, count);
            }
            Self::SaveDesign(design) => campaign.live.workshop.save_design(design),
            Self::DeleteDesign(name) => campaign.live.workshop.delete_design(&name),
        }
        campaign.gather_parts();
        Ok(())
    }
}

fn checked_plan(campaign: &Campaign, id: MachineId, design: &Arc<Design>) -> Result<RefitPlan, Refusal> {
    require(!campaign.is_bankrupt(), || Refusal::Bankrupt)?;
    campaign.check_has_no_order(id, OrderKind::Refit)?;
    campaign.check_has_no_order(id, OrderKind::Strip)?;
    let plan = campaign.plan_refit(id, design)?;
    if let Some(obstacle) = plan.obstacles.first() {
        return Err(obstacle.clone().into());
    }
    check_name(&design.name())?;
    Ok(plan)
}

fn check_stripping(campaign: &Campaign, id: MachineId) -> Result<(), Refusal> {
    let machine = campaign.machine(id)?;
    campaign.check_has_no_order(id, OrderKind::Refit)?;
    campaign.check_has_no_order(id, OrderKind::Strip)?;
    let is_on_its_way = matches!(machine.availability, Availability::Awaited(_));
    require(!is_on_its_way, || Refusal::NotYetHere(machine.design.name()))?;
    require(machine.sound_spares().next().is_some(), || {
        Refusal::NothingToStrip(machine.design.name())
    })
}

impl Campaign {
    pub(super) fn check_has_no_order(&self, id: MachineId, kind: OrderKind) -> Result<(), Refusal> {
        let name = self.machine(id)?.design.name();
        match kind {
            _ if !self.workshop().has_order(id, kind) => Ok(()),
            OrderKind::Repair => Err(Refusal::NothingToRepair),
            OrderKind::Refit => Err(Refusal::RefitOrdered(name)),
            OrderKind::Strip => Err(Refusal::StrippingOrdered(name)),
        }
    }
}
