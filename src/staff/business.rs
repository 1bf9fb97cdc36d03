//! Choosing contracts, and keeping the creditors away.

use super::{attempt, depot};
use crate::campaign::{Campaign, ContractCommand, FinanceCommand, MarketCommand, Prospect};
use crate::contract::{Clause, Support};
use crate::money::CBills;
use crate::roster::Keeping;

/// What a battle against an equal enemy is reckoned to cost, in percent of one formation's list price: with a
/// reserve, and with none.
const BATTLE_COST: [f64; 2] = [8.0, 16.0];
/// It pays a loan off if that leaves cash for this many months.
const MONTHS_IN_HAND: u8 = 12;

/// It waits for the workshop first, since wrecks earn nothing, unless the workshop is waiting for money.
pub(super) fn seek_work(campaign: &mut Campaign) {
    let roster = campaign.roster();
    let is_mending =
        || !roster.is_workshop_empty() && roster.technicians() > 0 && roster.repair_bill() <= campaign.cash();
    if campaign.offers().is_empty() || campaign.contract().is_none() && is_mending() {
        return;
    }
    let leaves_a_reserve = |it: &Prospect| it.ready >= it.quote.requirement.needed().times(2_u8);
    let prospects = campaign.prospects().into_iter().filter(|it| !it.is_short());
    let prospects = prospects.filter(|it| !it.offer.is_subcontract || leaves_a_reserve(it));
    let Some(best) = prospects.max_by_key(|prospect| daily_profit(campaign, prospect)) else {
        return;
    };
    let (id, leverage) = (best.offer.id, campaign.leverage(best.offer));
    if leverage.chance_of_better() > leverage.chance_of_worse() {
        for clause in Clause::ALL {
            attempt(campaign, ContractCommand::Negotiate(id, clause));
        }
    }
    attempt(campaign, ContractCommand::Accept(id));
    attempt(campaign, ContractCommand::AssignEnough);
}

/// After a guess at the losses.
fn daily_profit(
    campaign: &Campaign,
    Prospect {
        offer, quote, profit, ..
    }: &Prospect,
) -> CBills {
    let (requirement, force) = (&quote.requirement, campaign.force());
    let (price, value) = force.counted().fold((0.0, 0.0), |(price, value), machine| {
        (
            price + machine.design.price().0 as f64,
            value + f64::from(force.roster.value(machine).0),
        )
    });
    let formations = (requirement.points.as_f64() / f64::from(requirement.formation.size)).max(1.0);
    let odds = f64::from(quote.enemy_value.0) / (value / formations).max(1.0);
    let borne = if let Support::Losses(percent) = offer.clauses.support {
        1.0 - f64::from(percent) / 200.0
    } else {
        1.0
    };
    let battle =
        price / formations * BATTLE_COST[usize::from(requirement.reserve() == 0)] / 100.0 * odds * odds * borne;
    let losses = CBills::rounded(battle * offer.expected_battles(requirement.required));
    (profit.total() - losses).share(1, (offer.end(campaign.date()) - campaign.date()).get_days().into())
}

/// An overdraft is met by a loan, or else by selling the machines that will be missed least.
pub(super) fn keep_solvent(campaign: &mut Campaign) {
    while campaign.cash() < CBills::ZERO {
        let wanted = (campaign.monthly_costs() - campaign.cash()).min(campaign.credit_left());
        let spare = depot::saleable_spares(campaign).pop();
        let in_service = campaign
            .roster()
            .machines()
            .filter(|(_, it)| it.keeping == Keeping::InService && !it.is_placeholder());
        let least = in_service
            .min_by_key(|&(_, it)| campaign.roster().value(it))
            .map(|(id, _)| id);
        let is_eased = spare.is_some_and(|id| attempt(campaign, MarketCommand::Sell(id)))
            || attempt(campaign, FinanceCommand::Borrow(wanted))
            || least.is_some_and(|id| attempt(campaign, MarketCommand::Sell(id)));
        if !is_eased {
            return;
        }
    }
    let in_hand = campaign.running_costs().times(MONTHS_IN_HAND);
    let mut loans = campaign.loans().iter();
    if let Some((&id, _)) = loans.find(|(_, loan)| loan.balance + in_hand <= campaign.cash()) {
        attempt(campaign, FinanceCommand::Repay(id));
    }
}
