//! The event that waits for the player's choice, and the dice that events are rolled with.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{OfferId, PersonId};

/// These are the first digits of pi in hexadecimal, and so have no pattern of their own.
const UNRELATED_WORDS: [u64; 4] = [
    0x243f_6a88_85a3_08d3,
    0x1319_8a2e_0370_7344,
    0xa409_3822_299f_31d0,
    0x082e_fa98_ec4e_6c89,
];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Incidents {
    pub dice: [u64; 4],
    pub pending: Option<Incident>,
    pub last_id: u32,
    pub recent: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Incident {
    pub id: u32,
    /// One whose key is not in the table of events is dropped.
    pub key: String,
    pub subject: PersonId,
    pub other: String,
    pub place: String,
    pub contract: Option<OfferId>,
    pub last_day: Date,
}

impl Incidents {
    /// Makes dice for a save that had only these, which then differ from them and from those of other saves.
    pub(super) fn beside(campaign_dice: [u64; 4]) -> Self {
        let mut dice = UNRELATED_WORDS;
        dice[0] ^= campaign_dice[1];
        dice[1] ^= campaign_dice[0];
        Self {
            dice,
            pending: None,
            last_id: 0,
            recent: Vec::new(),
        }
    }
}

impl Default for Incidents {
    fn default() -> Self {
        Self::beside([0; 4])
    }
}
