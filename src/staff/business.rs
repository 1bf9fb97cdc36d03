//! Choosing contracts, and keeping the creditors away.

use strum::IntoEnumIterator;

use super::{attempt, depot};
use crate::campaign::{Campaign, ContractCommand, FinanceCommand, MarketCommand, PricedOffer};
use crate::contract::{Clause, SupportClause};
use crate::money::CBills;
use crate::roster::Availability;

/// A battle against an equal enemy is reckoned to cost this percentage of one formation's list price.
const BATTLE_COST_WITH_RESERVE: f64 = 8.0;
const BATTLE_COST_WITHOUT_RESERVE: f64 = 16.0;
/// The staff pays a loan off if that leaves cash for this many months.
const MONTHS_IN_HAND: u8 = 12;

/// Signs the best offer. The staff first waits for the workshop, since wrecks earn nothing.
pub(super) fn seek_work(campaign: &mut Campaign) {
    if campaign.offers().is_empty() || campaign.contract().is_none() && are_repairs_going_on(campaign) {
        return;
    }
    let priced_offers = campaign.priced_offers().into_iter().filter(is_within_means);
    let Some(best) = priced_offers.max_by_key(|priced_offer| daily_profit(campaign, priced_offer)) else {
        return;
    };
    let id = best.offer.id;
    let leverage = campaign.leverage(best.offer);
    if leverage.chance_of_better() > leverage.chance_of_worse() {
        for clause in Clause::iter() {
            attempt(campaign, ContractCommand::Negotiate(id, clause));
        }
    }
    attempt(campaign, ContractCommand::Accept(id));
    attempt(campaign, ContractCommand::AssignEnough);
}

/// Repairs that wait for a technician or for money are not worth waiting for.
fn are_repairs_going_on(campaign: &Campaign) -> bool {
    let roster = campaign.roster();
    !roster.is_workshop_empty() && roster.technicians() > 0 && roster.repair_bill() <= campaign.cash()
}

/// The staff takes a subcontract only if that leaves a reserve as large as the formation that it needs.
fn is_within_means(priced_offer: &PricedOffer) -> bool {
    if priced_offer.offer.is_subcontract {
        priced_offer.ready >= priced_offer.quote.requirement.needed().times(2_u8)
    } else {
        !priced_offer.is_short()
    }
}

/// The profit for each day of the contract, after a guess at the losses.
fn daily_profit(campaign: &Campaign, priced_offer: &PricedOffer) -> CBills {
    let today = campaign.date();
    let days = (priced_offer.offer.end(today) - today).get_days();
    (priced_offer.profit.total() - guess_losses(campaign, priced_offer)).share(1, days.into())
}

/// A battle's losses are taken to grow with the square of the enemy's Battle Value over one formation's.
fn guess_losses(campaign: &Campaign, priced_offer: &PricedOffer) -> CBills {
    let requirement = &priced_offer.quote.requirement;
    let force = campaign.force();
    let price: f64 = force.counted().map(|machine| machine.design.price().0 as f64).sum();
    let value: f64 = force
        .counted()
        .map(|machine| f64::from(force.roster.value(machine).0))
        .sum();
    let formations = (requirement.points.as_f64() / f64::from(requirement.formation.size)).max(1.0);
    let odds = f64::from(priced_offer.quote.enemy_value.0) / (value / formations).max(1.0);
    let cost_percent = if requirement.reserve() == 0 {
        BATTLE_COST_WITHOUT_RESERVE
    } else {
        BATTLE_COST_WITH_RESERVE
    };
    let uncovered_share = match priced_offer.offer.clauses.support {
        // Cover is paid on what machines would sell for, which is about half of what they cost to replace.
        SupportClause::Losses(percent) => 1.0 - f64::from(percent) / 200.0,
        SupportClause::Costs(_) => 1.0,
    };
    let one_battle = price / formations * cost_percent / 100.0 * odds * odds * uncovered_share;
    CBills::rounded(one_battle * priced_offer.offer.expected_battles(requirement.required))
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

/// Sells a spare, or else borrows, or else sells the weakest machine in service. Returns whether any of that was done.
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
