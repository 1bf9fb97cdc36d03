//! A Clan commander's bid: to fight a trial with less than could be brought, for more honour and reward.

use serde::Deserialize;

use super::TERMS;
use crate::force::{FormationLevel, Points};

/// No more than this percentage of a base formation fights for each sector of a battle, and no reserve joins it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bid(pub(crate) u8);

/// What a bid brings. The file of terms says what each figure means.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BidReward {
    force: u8,
    pub pay: i64,
    pub honour: u8,
}

impl Bid {
    /// The largest comes first.
    pub fn all() -> impl Iterator<Item = Self> {
        TERMS.bids.iter().map(|reward| Self(reward.force))
    }

    pub fn points(self, formation: &FormationLevel) -> Points {
        Points {
            tenths: formation.points().times(self.0).tenths / 100,
        }
    }

    /// A bid that the table lacks, which only an edited save can hold, brings nothing.
    pub fn reward(self) -> BidReward {
        let listed = TERMS.bids.iter().find(|reward| reward.force == self.0);
        listed.copied().unwrap_or(BidReward {
            force: self.0,
            pay: 100,
            honour: 0,
        })
    }
}
