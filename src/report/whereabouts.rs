//! Where the force is, in words.

use crate::campaign::{Campaign, long_date};

pub fn whereabouts(campaign: &Campaign) -> String {
    let location = campaign.location();
    match campaign.journey() {
        Some(journey) => format!(
            "from {location} to {}, landing on {}",
            journey.to,
            long_date(journey.arrives)
        ),
        None => location.to_string(),
    }
}
