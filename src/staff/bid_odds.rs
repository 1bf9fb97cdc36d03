//! The forecast of one offer under each bid that a Clan commander could make, and under none.

use std::ops::ControlFlow;

use super::{ContractForecast, ContractForecastInput, OfferForecasts};
use crate::campaign::{Campaign, ContractCommand, Refusal};
use crate::contract::{Bid, OfferId};

/// All that the forecasts depend on.
#[derive(Clone, Debug, PartialEq)]
pub struct BidOddsInput {
    /// There is one for each of [`BidOdds::choices`].
    trials: Vec<ContractForecastInput>,
}

/// The plays so far of each of [`BidOdds::choices`].
#[derive(Clone, Debug, PartialEq)]
pub struct BidOdds(Vec<ContractForecast>);

impl BidOddsInput {
    pub fn new(campaign: &Campaign, offer: OfferId) -> Result<Self, Refusal> {
        let mut trials = Vec::new();
        for bid in BidOdds::choices() {
            let mut copy = campaign.scratch_copy();
            copy.apply(ContractCommand::Bid(offer, bid))?;
            trials.push(ContractForecastInput::new(&copy, offer)?);
        }
        Ok(Self { trials })
    }

    /// Adds the plays that the odds lack, a batch for each bid in its turn. `watch` sees them after every battle and
    /// every batch, and may break the work off.
    pub fn run(&self, mut odds: BidOdds, watch: impl Fn(&BidOdds) -> ControlFlow<()> + Sync) -> Result<(), Refusal> {
        let later_ends = (ContractForecast::BATCH..=ContractForecast::PLAYS).step_by(ContractForecast::BATCH as usize);
        for end in std::iter::once(OfferForecasts::FIRST_PLAYS).chain(later_ends) {
            for (index, trial) in self.trials.iter().enumerate() {
                let added = trial.run(odds.0[index].runs()..end, |_| watch(&odds))?;
                odds.0[index].plays.extend(added.plays);
                if watch(&odds).is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

impl BidOdds {
    /// Making no bid comes first, and the boldest bid last.
    pub fn choices() -> impl Iterator<Item = Option<Bid>> {
        std::iter::once(None).chain(Bid::all().map(Some))
    }

    pub fn with_no_plays() -> Self {
        Self(Self::choices().map(|_| ContractForecast::default()).collect())
    }

    /// Returns `None` until this choice has figures.
    pub fn of(&self, bid: Option<Bid>) -> Option<&ContractForecast> {
        let index = Self::choices().position(|choice| choice == bid)?;
        self.0.get(index).filter(|forecast| forecast.runs() > 0)
    }

    /// The plays of a choice on average, rounded up.
    pub fn mean_plays(&self) -> u64 {
        let plays: u64 = self.0.iter().map(ContractForecast::runs).sum();
        plays.div_ceil(self.0.len() as u64)
    }
}
