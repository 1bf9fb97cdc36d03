//! The month's offers. This is the only place where the strength of the force has a bearing on that of an enemy.

use super::Campaign;
use super::postings::Job;
use crate::contract::{Clause, Mission, Offer, Rating, TERMS};
use crate::dice::Dice;
use crate::money::CBills;
use crate::scenario::Fielder;
use crate::unit::UnitKind;

const MOST_OFFERS: i16 = 4;

impl Campaign {
    /// The rating of an enemy that is a match for the best that the force owns.
    pub fn reach(&self) -> Rating {
        Rating::reach_of(self.force())
    }

    /// A force under contract is offered only subcontracts, and one at a time. One that is on its way has no offers.
    pub(super) fn roll_offers(&mut self) {
        self.live.offers.clear();
        if self.contracts().is_empty() && !self.is_bankrupt() && self.journey().is_none() {
            self.roll_open_offers();
        } else {
            self.roll_subcontract();
        }
    }

    fn roll_open_offers(&mut self) {
        let hall = TERMS.halls.of(self.hiring_hall());
        let mut dice = self.live.dice.clone();
        let count = dice.between(hall.fewest_offers, MOST_OFFERS) as usize;
        let first_far_one = (MOST_OFFERS as usize).saturating_sub(hall.far_offers);
        let usual = self.usual_fronts();
        let far = if count > first_far_one {
            self.far_fronts(&usual)
        } else {
            Vec::new()
        };
        let missions: Vec<_> = TERMS.missions.iter().collect();
        let mut id = self.live.last_offer;
        let mut offers = Vec::new();
        for (place, rating) in self.roll_ratings(count).into_iter().enumerate() {
            let fronts = if place < first_far_one || far.is_empty() {
                &usual
            } else {
                &far
            };
            if let Some(Job { mission, posting }) = self.roll_job(fronts, &missions, u8::MAX, &mut dice) {
                id = id.next();
                let mut offer = Offer::roll(id, rating, mission, posting, self.bidder(), hall.bonus, &mut dice);
                self.keep_dear_wrecks(&mut offer);
                offers.push(offer);
            }
        }
        if let Some(first) = offers.first_mut() {
            first.ease();
        }
        self.live.offers = offers;
        self.live.last_offer = id;
        self.live.dice = dice;
    }

    /// An employer offers a smaller share of wrecks that are worth more, and more support in its place.
    pub(super) fn keep_dear_wrecks(&self, offer: &mut Offer) {
        let steps = TERMS.dear_wrecks.steps_for(self.price_of_an_enemy_point(offer));
        offer.clauses = offer.clauses.stepped(Clause::Salvage, -isize::from(steps));
        offer.clauses = offer.clauses.stepped(Clause::Support, isize::from(steps));
    }

    /// The list price of the Meks of an offer's enemy, for each point of their Battle Value.
    pub fn price_of_an_enemy_point(&self, offer: &Offer) -> CBills {
        let who = Fielder {
            faction: offer.enemy.key_on(self.universe().map()),
            experience: None,
            place: None,
            date: self.date(),
        };
        self.library().fielded_or_any(who, UnitKind::Mek).price_of_a_point()
    }

    /// Puts a short job near at hand in the place of the first offer, on terms that a newcomer is likely to profit by.
    pub(super) fn offer_a_first_job(&mut self, dice: &mut Dice) {
        let terms = &TERMS.first_job;
        let is_short = |mission: &&Mission| mission.months <= terms.most_months && !mission.against_outlaws;
        let missions: Vec<_> = TERMS.missions.iter().filter(is_short).collect();
        let job = self.roll_job(&self.fronts_of_a_first_job(), &missions, terms.most_jumps, dice);
        if let Some(Job { mission, posting }) = job
            && let Some(first) = self.offers().first()
        {
            let rating = self.reach().percent(terms.rating);
            let mut offer = Offer::roll(first.id, rating, mission, posting, self.bidder(), 0, dice);
            offer.ease();
            offer.make_first_job();
            self.live.offers[0] = offer;
        }
    }

    fn roll_subcontract(&mut self) {
        let mut dice = self.live.dice.clone();
        if let [parent] = self.contracts()
            && dice.percent(TERMS.subcontract_chance)
        {
            let id = self.live.last_offer.next();
            let offer = Offer::roll_subcontract(id, parent, self.bidder(), self.date(), &mut dice);
            self.live.offers.extend(offer);
            self.live.last_offer = id;
        }
        self.live.dice = dice;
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
