//! Plays a campaign by its commands, as a prudent player would: all of it, or the chores that are delegated.
//! It decides by rule of thumb, and so can also play a contract out on copies of the campaign, as a forecast.

mod business;
mod depot;
mod operations;
mod outlook;
mod personnel;
mod suggest;
#[cfg(test)]
mod tests;

use jiff::ToSpan;
use jiff::civil::Weekday;

pub use outlook::{Outlook, Rehearsal};
pub use suggest::{Advice, Search, Suggestion};

use crate::campaign::{Campaign, Chore, Command, Refusal, Stop};

/// Runs the whole campaign until this many months have passed. `on_day` is called as each day ends.
pub fn play(campaign: &mut Campaign, months: u16, mut on_day: impl FnMut()) -> Result<(), Refusal> {
    let end = campaign.date().saturating_add(i64::from(months).months());
    while campaign.date() < end {
        do_chores(campaign, &Chore::ALL)?;
        business::seek_work(campaign);
        campaign.next_day()?;
        on_day();
    }
    Ok(())
}

/// Does what is delegated and is due today.
pub fn attend(campaign: &mut Campaign) -> Result<(), Refusal> {
    let chores = Vec::from_iter(campaign.delegated().iter().copied());
    do_chores(campaign, &chores)?;
    if chores.contains(&Chore::Business) {
        business::seek_work(campaign);
    }
    Ok(())
}

/// Moves on by a day, with the staff doing what is delegated. Returns the most pressing thing that is left to the player.
pub fn pass_a_day(campaign: &mut Campaign) -> Result<Option<Stop>, Refusal> {
    attend(campaign)?;
    let stops = campaign.next_day()?;
    // The player sees how a contract ended before the staff signs the next.
    if !stops.contains(&Stop::ContractEnded) {
        attend(campaign)?;
    }
    let has = |chore| campaign.delegated().contains(&chore);
    Ok(stops.into_iter().find(|stop| match stop {
        Stop::Repaired | Stop::Subcontract => !has(Chore::Business),
        Stop::Offers => campaign.contract().is_none(),
        Stop::Arrived | Stop::Shortfall if has(Chore::Assignment) => campaign
            .contracts()
            .iter()
            .any(|contract| campaign.fulfilment(contract).short > 0),
        Stop::Battle => campaign.engagement().is_some(),
        Stop::Notice => campaign.is_failing(),
        Stop::Arrived | Stop::Shortfall | Stop::ContractEnded | Stop::Bankrupt => true,
    }))
}

/// All but signing. It takes stock of the force after a battle, on Mondays and on the first of the month.
fn do_chores(campaign: &mut Campaign, chores: &[Chore]) -> Result<(), Refusal> {
    let has = |chore| chores.contains(&chore);
    if has(Chore::Deployment) {
        operations::give_battle(campaign)?;
    }
    if campaign.is_bankrupt() || campaign.engagement().is_some() {
        return Ok(());
    }
    let today = campaign.date();
    let has_fought = campaign
        .history()
        .battles
        .last()
        .is_some_and(|battle| battle.date == today);
    let takes_stock = has_fought || today.weekday() == Weekday::Monday || today.day() == 1;
    if has(Chore::Replacement) && takes_stock {
        depot::replace_losses(campaign, has(Chore::Business));
        personnel::see_to(campaign);
    }
    if has(Chore::Repairs) {
        depot::repair(campaign);
    }
    if has(Chore::Business) && takes_stock {
        business::keep_solvent(campaign);
    }
    if has(Chore::Assignment) {
        operations::assign(campaign, takes_stock);
    }
    Ok(())
}

/// For what is worth doing if it can be done, and no matter if it cannot.
fn attempt(campaign: &mut Campaign, command: impl Into<Command>) -> bool {
    campaign.apply(command).is_ok()
}
