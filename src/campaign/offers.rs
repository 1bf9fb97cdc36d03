//! The month's offers. This is the only place where the strength of the force has a bearing on that of an enemy.

use super::Campaign;
use crate::contract::{Mission, Offer, Rating, TERMS};
use crate::dice::Dice;

const FEWEST_OFFERS: i16 = 3;
const MOST_OFFERS: i16 = 4;

impl Campaign {
    /// The rating of an enemy that is a match for the best that the force owns.
    pub fn reach(&self) -> Rating {
        Rating::reach_of(self.force())
    }

    /// A force under contract is offered only subcontracts, and one at a time.
    pub(super) fn roll_offers(&mut self) {
        self.live.offers.clear();
        if self.contracts().is_empty() && !self.is_bankrupt() {
            self.roll_open_offers();
        } else {
            self.roll_subcontract();
        }
    }

    fn roll_open_offers(&mut self) {
        let count = self.live.dice.between(FEWEST_OFFERS, MOST_OFFERS);
        for rating in self.roll_ratings(count as usize) {
            let live = &mut self.live;
            live.last_offer = live.last_offer.next();
            let offer = Offer::roll(live.last_offer, rating, live.faction, &live.reputation, &mut live.dice);
            live.offers.extend(offer);
        }
        if let Some(first) = self.live.offers.first_mut() {
            first.ease();
        }
    }

    fn roll_subcontract(&mut self) {
        let live = &mut self.live;
        if let [parent] = &live.contracts[..]
            && live.dice.percent(TERMS.subcontract_chance)
        {
            live.last_offer = live.last_offer.next();
            let offer = Offer::roll_subcontract(
                live.last_offer,
                live.faction,
                parent,
                live.date,
                &live.reputation,
                &mut live.dice,
            );
            live.offers.extend(offer);
        }
    }

    /// Ratings have dice of their own, so that rolling them shifts no other roll.
    fn roll_ratings(&self, count: usize) -> Vec<Rating> {
        let mut dice = Dice::new(self.live.dice.clone().seed());
        let reach = self.reach();
        (0..count)
            .map(|place| reach.roll_for_offer(place, self.difficulty(), &mut dice))
            .collect()
    }

    /// Gives a rating to each offer and contract that was saved with none. A contract keeps the enemy and the terms
    /// that it has. An offer is priced by today's rates, and so gets today's terms for its mission too.
    /// The campaign must have been audited.
    pub fn rate_unrated_offers(&mut self) {
        for contract in &mut self.live.contracts {
            if contract.offer.rating == Rating::UNRATED {
                let quote = &contract.quote;
                contract.offer.rating = Rating::of_enemy(quote.enemy_value, &quote.requirement.formation);
            }
        }
        let parents_rating = self.contract().map(|parent| parent.offer.rating);
        let vocabulary = self.vocabulary();
        let rolled = self.roll_ratings(self.offers().len());
        for (offer, rating) in self.live.offers.iter_mut().zip(rolled) {
            if offer.rating == Rating::UNRATED {
                offer.rating = parents_rating.unwrap_or(rating);
                let is_its_own = |mission: &&Mission| vocabulary.mission(&mission.name) == offer.mission.name;
                if let Some(mission) = TERMS.missions.iter().find(is_its_own) {
                    offer.mission.tempo = mission.tempo;
                    offer.mission.battle_chance = mission.battle_chance;
                    offer.mission.goal = mission.goal;
                }
            }
        }
    }
}
