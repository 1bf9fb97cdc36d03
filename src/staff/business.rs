//! Choosing contracts, and keeping the creditors away.

use jiff::ToSpan;
use strum::IntoEnumIterator;

use super::appraisal::Appraiser;
use super::{attempt, depot};
use crate::campaign::{Campaign, ContractCommand, FinanceCommand, MarketCommand, PricedOffer, WorkshopCommand};
use crate::contract::{Bid, Clause, Offer, OfferId};
use crate::money::CBills;
use crate::roster::Availability;
use crate::workshop::{Hold, OrderKind};

/// The staff pays a loan off if that leaves cash for this many months.
const MONTHS_IN_HAND: u8 = 12;
/// For this many months after a contract, the staff would rather have no work than bad work.
const MONTHS_OF_PATIENCE: i64 = 2;
const DAYS_IN_A_MONTH: i64 = 30;

/// Signs the best offer, on the best terms that seem to be had.
pub(super) fn seek_work(campaign: &mut Campaign) {
    if let Some(id) = choose_offer(campaign) {
        negotiate(campaign, id);
        sign(campaign, id);
    }
}

/// Picks the offer with the best profit for each day if it is worth signing, and makes the bid that it was judged on.
/// The staff first waits for the workshop, since wrecks earn nothing.
pub fn choose_offer(campaign: &mut Campaign) -> Option<OfferId> {
    if campaign.offers().is_empty() || campaign.contract().is_none() && are_repairs_going_on(campaign) {
        return None;
    }
    let mut bids = vec![None];
    if campaign.can_bid() {
        bids.extend(Bid::all().map(Some));
    }
    let mut candidates = Vec::new();
    for priced_offer in campaign.priced_offers().into_iter().filter(is_within_means) {
        for &bid in &bids {
            let offer = priced_offer.offer.clone();
            candidates.push(Offer { bid, ..offer });
        }
    }
    let appraiser = Appraiser::new(campaign);
    let today = campaign.date();
    let daily_profit = |offer: &Offer| {
        let days = (offer.end(today) - today).get_days();
        let profit = appraiser.cautious_profit(offer)?;
        Some(profit.share(1, days.into()))
    };
    let best = candidates.into_iter().max_by_key(daily_profit)?;
    if !is_worth_signing(campaign, &best, daily_profit(&best)?) {
        return None;
    }
    if campaign.can_bid() {
        attempt(campaign, ContractCommand::Bid(best.id, best.bid));
    }
    Some(best.id)
}

/// Side work must pay for itself. Other work need only lose less than idleness, which still has to be paid for.
fn is_worth_signing(campaign: &Campaign, offer: &Offer, daily_profit: CBills) -> bool {
    if offer.is_subcontract {
        return daily_profit > CBills::ZERO;
    }
    let Some(last) = campaign.history().contracts.last() else {
        return true;
    };
    let has_waited_enough = campaign.date() >= last.end.saturating_add(MONTHS_OF_PATIENCE.months());
    let daily_costs = campaign.running_costs().share(1, DAYS_IN_A_MONTH);
    has_waited_enough || daily_profit >= -daily_costs
}

/// Raises each clause whose likely gain is worth the pay that raising it gives up.
pub fn negotiate(campaign: &mut Campaign, id: OfferId) {
    for clause in Clause::iter() {
        let stakes = Appraiser::new(campaign).stakes_of_negotiating(id, clause);
        if stakes.is_some_and(|stakes| stakes.gain > CBills::ZERO) {
            attempt(campaign, ContractCommand::Negotiate(id, clause));
        }
    }
}

pub fn sign(campaign: &mut Campaign, id: OfferId) {
    attempt(campaign, ContractCommand::Accept(id));
    attempt(campaign, ContractCommand::AssignEnough);
}

/// Repairs that wait for a technician, for money or for parts are not worth waiting for, since the parts follow the
/// force. A refit that can be done here is, since it may not be possible where the work is.
fn are_repairs_going_on(campaign: &Campaign) -> bool {
    if campaign.workshop().orders().is_empty() || campaign.roster().technicians() == 0 {
        return false;
    }
    let mut holds = campaign.holds().into_iter();
    let awaits_refit = holds.any(|(id, hold)| id.kind == OrderKind::Refit && matches!(hold, Hold::Parts { .. }));
    awaits_refit || campaign.has_work_in_hand() && campaign.can_pay(campaign.repair_bill())
}

/// The staff takes a subcontract only if that leaves a reserve as large as the formation that it needs.
fn is_within_means(priced_offer: &PricedOffer) -> bool {
    if priced_offer.offer.is_subcontract {
        priced_offer.ready >= priced_offer.quote.requirement.needed().times(2_u8)
    } else {
        !priced_offer.is_short()
    }
}

/// Meets any overdraft, and pays a loan off when there is cash to spare.
pub(super) fn keep_solvent(campaign: &mut Campaign) {
    while campaign.cash() < CBills::ZERO {
        if !raise_cash(campaign) {
            return;
        }
    }
    let cash_to_keep = campaign.running_costs().times(MONTHS_IN_HAND);
    let affordable = campaign
        .loans()
        .iter()
        .find(|(_, loan)| loan.balance + cash_to_keep <= campaign.cash());
    if let Some((&id, _)) = affordable {
        attempt(campaign, FinanceCommand::Repay(id));
    }
}

/// Sells a spare machine, or else borrows, or else empties a shelf of the store, or else cancels a refit, or else sells
/// the weakest machine in service. Returns whether any of that was done.
fn raise_cash(campaign: &mut Campaign) -> bool {
    if let Some(spare) = depot::saleable_spares(campaign).pop()
        && attempt(campaign, MarketCommand::Sell(spare))
    {
        return true;
    }
    let wanted = (campaign.monthly_costs() - campaign.cash()).min(campaign.credit_left());
    if attempt(campaign, FinanceCommand::Borrow(wanted)) {
        return true;
    }
    let workshop = campaign.workshop();
    if let Some(&(spare, count)) = workshop.store().shelves().first() {
        return attempt(campaign, WorkshopCommand::SellSpares(spare, count));
    }
    if let Some(order) = workshop.orders().iter().find(|order| order.kind() == OrderKind::Refit) {
        return attempt(campaign, WorkshopCommand::Cancel(order.id()));
    }
    let roster = campaign.roster();
    let weakest = roster
        .machines()
        .filter(|(_, machine)| machine.availability == Availability::InService && !machine.is_placeholder())
        .min_by_key(|&(_, machine)| roster.value(machine));
    match weakest {
        Some((id, _)) => attempt(campaign, MarketCommand::Sell(id)),
        None => false,
    }
}
