//! The battles that have been sighted, in a line for each contract.

use crate::campaign::Campaign;
use crate::contract::OfferId;
use crate::operation::BattleCause;
use crate::report::{ComingBattle, count, days_ahead};

/// No more battles are named in a line than this.
const MOST_NAMED: usize = 3;

pub(super) struct Sightings {
    pub contract: OfferId,
    pub text: String,
    pub is_offensive: bool,
}

impl Sightings {
    /// A contract with no battle in sight has none.
    pub fn all(campaign: &Campaign) -> Vec<Self> {
        let mut all = Vec::new();
        for contract in campaign.contracts() {
            let Ok(operation) = campaign.operation(contract.offer.id) else {
                continue;
            };
            let battles = ComingBattle::all(contract, operation, campaign.force());
            let is_offensive = battles.iter().any(|battle| battle.cause == BattleCause::Offensive);
            let text = match &battles[..] {
                [] => continue,
                [battle] => format!("A battle is coming: {}.", battle.summary(campaign.date())),
                _ if is_offensive => format!("An offensive is coming: {}.", list(campaign, &battles)),
                _ => format!("In sight: {}.", list(campaign, &battles)),
            };
            all.push(Self {
                contract: contract.offer.id,
                text,
                is_offensive,
            });
        }
        all
    }
}

/// Writes "2 battles, at Kell Ford tomorrow, at Ashby in 4 days".
fn list(campaign: &Campaign, battles: &[ComingBattle]) -> String {
    let mut parts = vec![count(battles.len(), "battle")];
    for battle in battles.iter().take(MOST_NAMED) {
        parts.push(format!(
            "at {} {}",
            battle.place,
            days_ahead(campaign.date(), battle.date)
        ));
    }
    if battles.len() > MOST_NAMED {
        parts.push(format!("and {} more", battles.len() - MOST_NAMED));
    }
    parts.join(", ")
}
