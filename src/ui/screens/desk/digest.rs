//! What has happened since the player last let time pass.

use jiff::civil::Date;

use crate::campaign::{Campaign, Stop};
use crate::money::CBills;

/// Where things stood when time last moved on, and why it stopped.
#[derive(Clone, Copy)]
pub struct Digest {
    pub since: Date,
    pub journal_seen: usize,
    pub battles_seen: usize,
    pub cash_change: CBills,
    pub stop: Option<Stop>,
}

impl Digest {
    pub fn new(campaign: &Campaign) -> Self {
        let journal_seen = campaign.history().journal.len();
        let battles_seen = campaign.history().battles.len();
        Self {
            since: campaign.date(),
            journal_seen,
            battles_seen,
            cash_change: CBills::ZERO,
            stop: None,
        }
    }
}
