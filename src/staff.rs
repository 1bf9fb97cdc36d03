//! Plays a campaign by its commands, as a prudent player would: all of it, or the chores that are delegated.
//! It decides by rule of thumb, and so can also play a contract out on copies of the campaign, as a forecast.

mod appraisal;
mod attack_odds;
mod attacks;
mod bid_odds;
pub mod business;
mod contract_forecast;
mod depot;
mod growth;
mod offer_forecasts;
pub mod operations;
mod personnel;
mod refit_search;
mod replacement;
mod reserve_odds;
mod stores;
mod suggest;
#[cfg(test)]
mod tests;

use jiff::ToSpan;
use jiff::civil::Weekday;
use strum::VariantArray;

pub use appraisal::{Appraiser, TryStakes};
pub use attack_odds::{AttackOdds, AttackOddsInput};
pub use bid_odds::{BidOdds, BidOddsInput};
#[cfg(any(test, feature = "dev"))]
pub use contract_forecast::ContractRun;
pub use contract_forecast::{ContractForecast, ContractForecastInput, Prospect};
pub use offer_forecasts::{OfferForecasts, OfferForecastsInput};
#[cfg(all(test, feature = "window"))]
pub use refit_search::tests::half_built_mek;
pub use refit_search::{RefitProgress, RefitSearch, RefitSuggestion, SearchEffort, Supplier};
pub use replacement::{MachineSource, Replacement, crew_for, replacements};
pub use reserve_odds::{ReserveOdds, ReserveOddsInput};
#[cfg(all(test, feature = "window"))]
pub use suggest::PlannedOrder;
pub use suggest::{DeploymentSearch, Merit, OrderChange, Reason, SearchProgress, Suggestion};

use crate::campaign::{Campaign, Chore, Command, Refusal, Stop};

/// Runs the whole campaign until this many months have passed. `on_day` is called as each day ends.
pub fn play(campaign: &mut Campaign, months: u16, mut on_day: impl FnMut()) -> Result<(), Refusal> {
    let end = campaign.date().saturating_add(i64::from(months).months());
    while campaign.date() < end {
        do_chores(campaign, Chore::VARIANTS)?;
        business::seek_work(campaign);
        campaign.next_day()?;
        on_day();
    }
    Ok(())
}

/// Does every chore and moves on by a day, but takes no new work. A contract's forecast plays it in this way.
pub fn serve_for_a_day(campaign: &mut Campaign) -> Result<(), Refusal> {
    do_chores(campaign, Chore::VARIANTS)?;
    campaign.next_day()?;
    Ok(())
}

/// Does what is delegated and is due today.
pub fn do_delegated_chores(campaign: &mut Campaign) -> Result<(), Refusal> {
    let chores: Vec<_> = campaign.delegated().iter().copied().collect();
    do_chores(campaign, &chores)?;
    if chores.contains(&Chore::Business) {
        business::seek_work(campaign);
    }
    Ok(())
}

/// Moves on by a day, with the staff doing what is delegated. Returns the most pressing thing that is left to
/// the player.
pub fn pass_a_day(campaign: &mut Campaign) -> Result<Option<Stop>, Refusal> {
    do_delegated_chores(campaign)?;
    let stops = campaign.next_day()?;
    // The player sees how a contract ended before the staff signs the next.
    if !stops.contains(&Stop::ContractEnded) {
        do_delegated_chores(campaign)?;
    }
    operations::choose_deployment(campaign);
    let is_delegated = |chore| campaign.delegated().contains(&chore);
    Ok(stops.into_iter().find(|stop| match stop {
        Stop::Repaired | Stop::Subcontract => !is_delegated(Chore::Business),
        Stop::Event => campaign.pending_incident().is_some(),
        Stop::Offers | Stop::Landed => campaign.contract().is_none(),
        Stop::Arrived | Stop::Shortfall if is_delegated(Chore::Assignment) => campaign
            .contracts()
            .iter()
            .any(|contract| campaign.fulfilment(contract).short > 0),
        Stop::Offensive => !is_delegated(Chore::Deployment),
        Stop::Battle => campaign.pending_battle().is_some(),
        Stop::Notice => campaign.is_failing(),
        Stop::Arrived | Stop::Shortfall | Stop::ContractEnded | Stop::Bankrupt => true,
    }))
}

/// Does all of these chores but the signing of contracts. The staff takes stock of the force after a battle, on
/// Mondays and on the first of the month.
pub fn do_chores(campaign: &mut Campaign, chores: &[Chore]) -> Result<(), Refusal> {
    let is_delegated = |chore| chores.contains(&chore);
    if is_delegated(Chore::Deployment) {
        operations::fight_or_decline(campaign)?;
        operations::pick_salvage(campaign)?;
    }
    if campaign.is_bankrupt() || campaign.pending_battle().is_some() {
        return Ok(());
    }
    let today = campaign.date();
    let has_fought = campaign
        .history()
        .battles
        .last()
        .is_some_and(|battle| battle.date == today);
    let takes_stock = has_fought || today.weekday() == Weekday::Monday || today.day() == 1;
    if is_delegated(Chore::Replacement) && takes_stock {
        depot::replace_losses(campaign, is_delegated(Chore::Business));
        personnel::hire_and_train(campaign);
    }
    if is_delegated(Chore::Replacement) && today.day() == 1 {
        stores::keep_spares(campaign);
    }
    if is_delegated(Chore::Replacement) && is_delegated(Chore::Business) {
        growth::add_a_formation(campaign);
    }
    if is_delegated(Chore::Repairs) {
        depot::repair(campaign);
    }
    if is_delegated(Chore::Business) && takes_stock {
        business::keep_solvent(campaign);
    }
    if is_delegated(Chore::Assignment) {
        operations::assign(campaign, takes_stock);
    }
    if is_delegated(Chore::Deployment) && takes_stock {
        attacks::order_attacks(campaign);
    }
    Ok(())
}

/// Gives a command that is worth giving if it is allowed, and no matter if it is not. Returns whether it was.
fn attempt(campaign: &mut Campaign, command: impl Into<Command>) -> bool {
    campaign.apply(command).is_ok()
}
