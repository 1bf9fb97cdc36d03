//! The forecasts of all today's offers. Each gets a few plays before any is refined.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

use super::{ContractForecast, ContractForecastInput};
use crate::campaign::Campaign;
use crate::contract::OfferId;

/// All that the forecasts depend on.
#[derive(Clone, Debug, PartialEq)]
pub struct OfferForecastsInput {
    campaign: Campaign,
}

/// Each offer has its plays so far, or the reason why it cannot be played out.
#[derive(Clone, Debug, PartialEq)]
pub struct OfferForecasts(BTreeMap<OfferId, Result<ContractForecast, String>>);

/// The plays of one offer that are made together.
#[derive(Debug, PartialEq)]
struct Batch {
    offer: OfferId,
    plays: Range<u64>,
}

impl OfferForecastsInput {
    pub fn new(campaign: &Campaign) -> Self {
        Self {
            campaign: campaign.scratch_copy(),
        }
    }

    pub fn with_no_plays(&self) -> OfferForecasts {
        let offers = self.campaign.offers().iter();
        OfferForecasts(
            offers
                .map(|offer| (offer.id, Ok(ContractForecast::default())))
                .collect(),
        )
    }

    /// Brings every offer up to this many plays, on all cores. `favoured` is asked before each batch which offer
    /// should go first. `watch` sees the forecasts after every battle and every batch, and may break the work off.
    pub fn run(
        &self,
        forecasts: &mut OfferForecasts,
        plays: u64,
        favoured: impl Fn() -> Option<OfferId>,
        watch: impl Fn(&OfferForecasts) -> ControlFlow<()> + Sync,
    ) {
        while let Some(batch) = forecasts.next_batch(plays, favoured()) {
            let wanted = batch.plays.end - batch.plays.start;
            let played = ContractForecastInput::new(&self.campaign, batch.offer)
                .and_then(|input| input.run(batch.plays, |_| watch(forecasts)));
            match played {
                Ok(added) if added.runs() < wanted => return,
                Ok(added) => {
                    if let Some(Ok(forecast)) = forecasts.0.get_mut(&batch.offer) {
                        forecast.plays.extend(added.plays);
                    }
                }
                Err(refusal) => {
                    forecasts.0.insert(batch.offer, Err(refusal.to_string()));
                }
            }
            if watch(forecasts).is_break() {
                return;
            }
        }
    }
}

impl OfferForecasts {
    /// Every offer's first figures come from this many plays.
    pub const FIRST_PLAYS: u64 = 4;

    pub fn of(&self, offer: OfferId) -> Option<&Result<ContractForecast, String>> {
        self.0.get(&offer)
    }

    /// The plays of an offer on average, rounded up. One that cannot be played out counts as finished.
    pub fn mean_plays(&self) -> u64 {
        let plays = self.0.values().map(|forecast| match forecast {
            Ok(forecast) => forecast.runs(),
            Err(_) => ContractForecast::PLAYS,
        });
        plays.sum::<u64>().div_ceil(self.0.len().max(1) as u64)
    }

    /// Offers with no figures come first, then the favoured one, and then the one with the fewest plays.
    fn next_batch(&self, wanted: u64, favoured: Option<OfferId>) -> Option<Batch> {
        let mut unfinished = Vec::new();
        for (&offer, forecast) in &self.0 {
            let Ok(forecast) = forecast else { continue };
            let played = forecast.runs();
            let end = match played {
                0 => Self::FIRST_PLAYS,
                _ => (played + 1).next_multiple_of(ContractForecast::BATCH),
            };
            if played < wanted {
                let plays = played..end.min(wanted);
                unfinished.push(Batch { offer, plays });
            }
        }
        unfinished.into_iter().min_by_key(|batch| {
            let has_figures = batch.plays.start > 0;
            (has_figures, Some(batch.offer) != favoured, batch.plays.start)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;
    use crate::campaign::fixture::company;

    #[test]
    fn every_offer_has_figures_before_any_is_refined_and_then_the_favoured_one_goes_first() {
        let mut campaign = company(1);
        for offer in campaign.rigged_offers() {
            offer.mission.battle_chance = 0;
            offer.mission.months = 1;
        }
        let ids: Vec<_> = campaign.offers().iter().map(|offer| offer.id).collect();
        let favoured = ids[1];
        let input = OfferForecastsInput::new(&campaign);
        let mut forecasts = input.with_no_plays();
        let seen = Mutex::new(Vec::new());
        let watch = |forecasts: &OfferForecasts| {
            let plays = ids.iter().map(|&id| forecasts.of(id).unwrap().as_ref().unwrap().runs());
            seen.lock().unwrap().push(plays.collect::<Vec<_>>());
            ControlFlow::Continue(())
        };
        input.run(&mut forecasts, 15, || Some(favoured), watch);

        let mut seen = seen.into_inner().unwrap();
        seen.dedup();
        seen.retain(|plays| plays.iter().any(|&played| played > 0));
        let with_favoured_at = |favoured_plays, other_plays| {
            let mut plays = vec![other_plays; ids.len()];
            plays[1] = favoured_plays;
            plays
        };
        assert_eq!(seen[0], with_favoured_at(4, 0));
        assert_eq!(seen[ids.len() - 1], with_favoured_at(4, 4));
        assert_eq!(seen[ids.len() + 1], with_favoured_at(15, 4));
        assert_eq!(seen.last(), Some(&with_favoured_at(15, 15)));
    }
}
