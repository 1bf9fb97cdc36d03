//! The staff's rule of thumb for what an offer will really bring. Its figures were fitted to contracts that the staff
//! played out, as `docs/development/balance.md` describes.

use crate::campaign::{Campaign, Means};
use crate::contract::{Clause, CombatRole, Offer, OfferId, Requirement, SalvageClause, SupportClause};
use crate::money::CBills;

/// A defensive battle for one sector against an equal enemy costs this share of one formation's worth, in repairs,
/// replacements and fees for the reserve.
const BATTLE_COST_WITH_RESERVE: f64 = 0.085;
const BATTLE_COST_WITHOUT_RESERVE: f64 = 0.18;
/// Armour, crews and fees cost no more for a dear machine, so only this share of that worth follows list price. The
/// rest follows Battle Value, at the usual C-bills for a point.
const SHARE_BY_PRICE: f64 = 0.4;
const USUAL_PRICE_OF_A_POINT: f64 = 3_400.0;
/// Each further sector that a battle takes in adds this share to the cost for every sector.
const COST_OF_A_FURTHER_SECTOR: f64 = 0.12;
/// That cost grows as the enemy's strength does, to this power.
const GROWTH_OF_COST: f64 = 2.0;
/// This share of that cost is a fall in what the machines would sell for, which is all that a cover for losses repays.
const COVERED_SHARE: f64 = 0.7;
/// The wrecks of a battle that goes well sell for this share of the list price of the enemy that came to it.
const WRECKS_SHARE: f64 = 0.09;
/// In choosing work, the staff counts the cost of battles this many times. Losses come in runs, since each leaves
/// the force weaker for the next battle, and one bad run can end a career that many good ones have built.
const CAUTION: f64 = 1.7;

pub struct Appraiser<'a> {
    campaign: &'a Campaign,
    means: Means,
    /// These are the force's mean machine's, for each point that it scores.
    worth: f64,
    value: f64,
}

/// What a try at one clause costs, and what the staff expects it to add to the profit on average, after that price.
#[derive(Clone, Copy)]
pub struct TryStakes {
    pub price: CBills,
    pub gain: CBills,
}

impl<'a> Appraiser<'a> {
    pub fn new(campaign: &'a Campaign) -> Self {
        let force = campaign.force();
        // A force of less than one formation has empty places.
        let points = force.points().max(campaign.organisation().base().points()).as_f64();
        let mut price = 0.0;
        let mut value = 0.0;
        for machine in force.counted() {
            price += machine.design.price().0 as f64;
            value += f64::from(force.roster.value(machine).0);
        }
        let worth = SHARE_BY_PRICE * price + (1.0 - SHARE_BY_PRICE) * USUAL_PRICE_OF_A_POINT * value;
        Self {
            campaign,
            means: campaign.means(),
            worth: worth / points,
            value: (value / points).max(1.0),
        }
    }

    /// The profit, after a guess at the losses and the salvage. There is none for a force that has no points.
    pub fn profit(&self, offer: &Offer) -> Option<CBills> {
        self.profit_with_costs_times(1.0, offer)
    }

    /// The profit if the battles go rather badly.
    pub fn cautious_profit(&self, offer: &Offer) -> Option<CBills> {
        self.profit_with_costs_times(CAUTION, offer)
    }

    fn profit_with_costs_times(&self, factor: f64, offer: &Offer) -> Option<CBills> {
        let priced_offer = self.campaign.price_offer_with(offer, self.means).ok()?;
        let requirement = &priced_offer.quote.requirement;
        let enemy_value = f64::from(priced_offer.quote.enemy_value.0);
        let sent = match offer.bid {
            Some(bid) => bid.points(&requirement.formation),
            None => requirement.formation.points(),
        };
        let odds_against = enemy_value / (self.value * sent.as_f64().max(1.0));

        let mut cost =
            self.worth * sent.as_f64() * cost_share(offer, requirement) * libm::pow(odds_against, GROWTH_OF_COST);
        if let SupportClause::Losses(percent) = offer.clauses.support {
            cost *= 1.0 - COVERED_SHARE * f64::from(percent) / 100.0;
        }
        let (SalvageClause::Share(percent) | SalvageClause::Exchange(percent)) = offer.clauses.salvage;
        let enemy_price = enemy_value * self.campaign.price_of_an_enemy_point(offer).0 as f64;
        let salvage = enemy_price * WRECKS_SHARE * f64::from(percent) / 100.0 / odds_against.max(1.0);
        let battles = offer.expected_battles(requirement.required);
        Some(priced_offer.profit.total() + CBills::rounded((salvage - factor * cost) * battles))
    }

    pub fn stakes_of_negotiating(&self, id: OfferId, clause: Clause) -> Option<TryStakes> {
        let offer = self.campaign.offers().iter().find(|offer| offer.id == id)?;
        let as_it_is = self.profit(offer)?;
        let gain_from = |steps| {
            let clauses = offer.clauses.stepped(clause, steps);
            let stepped = Offer {
                clauses,
                ..offer.clone()
            };
            Some((self.profit(&stepped)? - as_it_is).0 as f64)
        };
        let leverage = self.campaign.leverage(offer);
        let from_better = f64::from(leverage.chance_of_better()) * gain_from(1)?;
        let from_worse = f64::from(leverage.chance_of_worse()) * gain_from(-1)?;
        let price = self.campaign.price_of_negotiating(id, clause, self.means).ok()?;
        let gain = CBills::rounded(from_better + from_worse) - price;
        Some(TryStakes { price, gain })
    }
}

/// The cost of a battle for one sector against an equal enemy, as a share of the worth of what is sent.
fn cost_share(offer: &Offer, requirement: &Requirement) -> f64 {
    let usual = if requirement.reserve() == 0 || offer.bid.is_some() {
        BATTLE_COST_WITHOUT_RESERVE
    } else {
        BATTLE_COST_WITH_RESERVE
    };
    let for_role = match offer.mission.role {
        CombatRole::Fight => 1.75,
        CombatRole::Scout => 1.6,
        CombatRole::Defend | CombatRole::Train => 1.0,
    };
    let further_sectors = (requirement.sectors_in_a_battle() - 1) as f64;
    usual * for_role * (1.0 + COST_OF_A_FURTHER_SECTOR * further_sectors)
}
