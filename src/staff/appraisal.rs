//! The staff's rule of thumb for what an offer will really bring. Its figures were fitted to contracts that the staff
//! played out, as `docs/development/balance.md` describes.

use crate::campaign::Campaign;
use crate::contract::{CombatRole, Offer, Requirement, SalvageClause, SupportClause};
use crate::money::CBills;

/// A battle for one sector against an equal enemy costs this share of one formation's list price, in repairs,
/// replacements and fees for the reserve.
const BATTLE_COST_WITH_RESERVE: f64 = 0.18;
const BATTLE_COST_WITHOUT_RESERVE: f64 = 0.26;
/// Each further sector that a battle takes in adds this share to the cost for every sector.
const COST_OF_A_FURTHER_SECTOR: f64 = 0.2;
/// That cost grows as the enemy's strength does, to this power.
const GROWTH_OF_COST: f64 = 2.2;
/// This share of that cost is a fall in what the machines would sell for, which is all that a cover for losses repays.
const COVERED_SHARE: f64 = 0.7;
/// The wrecks of a battle that goes well sell for this many C-bills for each point of the enemy's Battle Value.
const WRECKS_FOR_A_POINT: f64 = 300.0;

/// The force's mean machine, for each point that it scores.
pub(super) struct Appraiser<'a> {
    campaign: &'a Campaign,
    price: f64,
    value: f64,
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
        Self {
            campaign,
            price: price / points,
            value: (value / points).max(1.0),
        }
    }

    /// The profit, after a guess at the losses and the salvage. There is none for a force that has no points.
    pub fn profit(&self, offer: &Offer) -> Option<CBills> {
        let priced_offer = self.campaign.price_offer(offer).ok()?;
        let requirement = &priced_offer.quote.requirement;
        let enemy_value = f64::from(priced_offer.quote.enemy_value.0);
        let sent = match offer.bid {
            Some(bid) => bid.points(&requirement.formation),
            None => requirement.formation.points(),
        };
        let odds_against = enemy_value / (self.value * sent.as_f64().max(1.0));

        let mut cost =
            self.price * sent.as_f64() * cost_share(offer, requirement) * libm::pow(odds_against, GROWTH_OF_COST);
        if let SupportClause::Losses(percent) = offer.clauses.support {
            cost *= 1.0 - COVERED_SHARE * f64::from(percent) / 100.0;
        }
        let (SalvageClause::Share(percent) | SalvageClause::Exchange(percent)) = offer.clauses.salvage;
        let salvage = enemy_value * WRECKS_FOR_A_POINT * f64::from(percent) / 100.0 / odds_against.max(1.0);
        let battles = offer.expected_battles(requirement.required);
        Some(priced_offer.profit.total() + CBills::rounded((salvage - cost) * battles))
    }
}

/// The cost of a battle for one sector against an equal enemy, as a share of the list price of what is sent.
fn cost_share(offer: &Offer, requirement: &Requirement) -> f64 {
    let usual = if requirement.reserve() == 0 || offer.bid.is_some() {
        BATTLE_COST_WITHOUT_RESERVE
    } else {
        BATTLE_COST_WITH_RESERVE
    };
    let for_role = match offer.mission.role {
        CombatRole::Fight => 1.2,
        CombatRole::Scout => 0.95,
        CombatRole::Defend | CombatRole::Train => 0.7,
    };
    let further_sectors = (requirement.sectors_in_a_battle() - 1) as f64;
    usual * for_role * (1.0 + COST_OF_A_FURTHER_SECTOR * further_sectors)
}
