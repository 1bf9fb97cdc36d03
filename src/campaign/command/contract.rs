//! Commands for offers, for contracts in force, and for the formations that serve them.

use super::Bill;
use crate::campaign::refusal::require;
use crate::campaign::{Campaign, Post, Refusal, long_date};
use crate::contract::{Bid, Clause, ContractOutcome, ForecastSummary, Offer, OfferId};
use crate::dice::Dice;
use crate::force::FormationId;
use crate::money::Account;
use crate::operation::{EnemyFormationId, SectorId};

#[derive(Clone, Debug, PartialEq)]
pub enum ContractCommand {
    Negotiate(OfferId, Clause),
    /// Makes or changes a Clan commander's bid for an offer. `None` takes it back.
    Bid(OfferId, Option<Bid>),
    /// Keeps a forecast with an offer, for the history.
    Expect(OfferId, ForecastSummary),
    Accept(OfferId),
    Reject(OfferId),
    Abandon(OfferId),
    /// `None` puts the formation in reserve.
    Assign(FormationId, Option<Post>),
    /// Assigns more formations, the readiest first, until every contract's requirement is met.
    AssignEnough,
    /// Gives this formation's post to the fittest reserve.
    Relieve(FormationId),
    /// Moves an assigned formation to another sector of its contract.
    Station(FormationId, SectorId),
    /// Orders the garrison of the sector that this enemy formation is in to attack it.
    Attack(OfferId, EnemyFormationId),
}

impl ContractCommand {
    pub(super) fn is_undoable(&self) -> bool {
        match self {
            Self::Reject(_) | Self::Assign(..) | Self::AssignEnough | Self::Relieve(_) => true,
            Self::Bid(..) | Self::Station(..) => true,
            Self::Negotiate(..) | Self::Expect(..) | Self::Accept(_) | Self::Abandon(_) | Self::Attack(..) => false,
        }
    }

    /// Signing and leaving may overdraw the account, since a force with no cash must still be able to do both.
    pub(super) fn check(&self, campaign: &Campaign) -> Result<Bill, Refusal> {
        match *self {
            Self::Negotiate(id, clause) => {
                check_negotiation(campaign, campaign.offer(id)?, clause)?;
                Ok(Bill::FREE)
            }
            Self::Bid(id, _) => {
                campaign.offer(id)?;
                require(campaign.can_bid(), || Refusal::NotAClan)?;
                Ok(Bill::FREE)
            }
            Self::Station(id, sector) => {
                let operation = campaign.operation(campaign.post_of(id).ok_or(Refusal::NoSector)?.contract)?;
                operation.station_of(id).ok_or(Refusal::NoSector)?;
                operation.sector(sector).ok_or(Refusal::Gone)?;
                Ok(Bill::FREE)
            }
            Self::Attack(id, target) => {
                campaign.check_nothing_waits()?;
                let contract = campaign.contract_by_id(id)?;
                campaign
                    .operation(id)?
                    .check_attack(contract, campaign.force(), target, campaign.date())?;
                Ok(Bill::FREE)
            }
            Self::Expect(id, _) | Self::Reject(id) => {
                campaign.offer(id)?;
                Ok(Bill::FREE)
            }
            Self::Accept(id) => {
                let offer = campaign.offer(id)?;
                if let Some(contract) = campaign.contract()
                    && !offer.is_subcontract
                {
                    return Err(Refusal::UnderContract(long_date(contract.end())));
                }
                let quote = campaign.priced_offer(id)?.quote;
                let advance = Bill::income(
                    Account::ContractPay,
                    format!("Advance: {}", offer.title()),
                    quote.advance(),
                );
                let fare = Bill::expense(Account::Travel, format!("Passage to {}", offer.world), quote.fare);
                Ok(advance.plus(fare).with_overdraft())
            }
            Self::Abandon(id) => {
                campaign.check_nothing_waits()?;
                Ok(campaign.closing_bill(id, ContractOutcome::Abandoned)?.with_overdraft())
            }
            Self::Assign(id, Some(post)) => {
                campaign.contract_by_id(post.contract)?;
                let can_serve = campaign.toe().combat_formations().any(|(formation, _)| formation == id);
                require(can_serve, || Refusal::NotAForce)?;
                Ok(Bill::FREE)
            }
            Self::Assign(id, None) => {
                campaign.formation(id)?;
                Ok(Bill::FREE)
            }
            Self::AssignEnough => {
                let contracts = campaign.contracts();
                require(!contracts.is_empty(), || Refusal::NoContract)?;
                let is_short = contracts.iter().any(|contract| campaign.fulfilment(contract).short > 0);
                require(is_short, || Refusal::EnoughAssigned)?;
                require(!campaign.formations_to_assign().is_empty(), || Refusal::NothingToAssign)?;
                Ok(Bill::FREE)
            }
            Self::Relieve(id) => {
                campaign.relief_for(id).ok_or(Refusal::NoRelief)?;
                Ok(Bill::FREE)
            }
        }
    }

    pub(super) fn apply(self, campaign: &mut Campaign) -> Result<(), Refusal> {
        match self {
            Self::Negotiate(id, clause) => {
                let leverage = campaign.leverage(campaign.offer(id)?);
                // Each clause has dice of its own, so that raising it shifts no other roll.
                let seed = campaign.live.dice.clone().seed().branch(id.number().into());
                let mut dice = Dice::new(seed.branch(clause as u64));
                offer_mut(&mut campaign.live.offers, id)?.negotiate(clause, leverage, &mut dice);
            }
            Self::Expect(id, expectation) => offer_mut(&mut campaign.live.offers, id)?.expectation = Some(expectation),
            Self::Accept(id) => campaign.accept(id)?,
            Self::Reject(id) => campaign.live.offers.retain(|offer| offer.id != id),
            Self::Abandon(id) => campaign.end_contract(id, ContractOutcome::Abandoned)?,
            Self::Assign(id, post) => campaign.assign(id, post),
            Self::AssignEnough => campaign.assign_enough(),
            Self::Relieve(tired) => {
                let relief = campaign.relief_for(tired).ok_or(Refusal::NoRelief)?;
                let post = campaign.post_of(tired);
                campaign.assign(tired, None);
                campaign.assign(relief, post);
            }
            Self::Bid(id, bid) => offer_mut(&mut campaign.live.offers, id)?.bid = bid,
            Self::Station(id, sector) => {
                let contract = campaign.post_of(id).ok_or(Refusal::NoSector)?.contract;
                campaign.change_operation(contract, |operation, theatre| {
                    operation.move_formation(theatre, id, sector)
                });
            }
            Self::Attack(id, target) => {
                let order = campaign.change_operation(id, |operation, theatre| operation.order_attack(theatre, target));
                campaign.note(order.flatten().ok_or(Refusal::Gone)?);
            }
        }
        Ok(())
    }
}

fn check_negotiation(campaign: &Campaign, offer: &Offer, clause: Clause) -> Result<(), Refusal> {
    if offer.is_subcontract {
        Err(Refusal::SubcontractClause)
    } else if clause == Clause::Command && !campaign.faction().is_for_hire {
        Err(Refusal::OwnCommand)
    } else if offer.negotiation_of(clause).is_some() {
        Err(Refusal::Negotiated)
    } else if offer.clauses.stepped(clause, 1) == offer.clauses {
        Err(Refusal::BestClause)
    } else {
        Ok(())
    }
}

fn offer_mut(offers: &mut [Offer], id: OfferId) -> Result<&mut Offer, Refusal> {
    offers.iter_mut().find(|offer| offer.id == id).ok_or(Refusal::Gone)
}
