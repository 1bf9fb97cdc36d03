//! Plays a campaign by its commands, as a prudent player would: accept, assign, deploy, repair and replace.

mod suggest;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use jiff::ToSpan;

pub use suggest::{Advice, Search, Suggestion};

use crate::campaign::{Campaign, Command, Refusal};
use crate::force::{Duty, FormationId, Points};
use crate::money::CBills;
use crate::roster::Trade;
use crate::unit::{BattleValue, UnitKind};

/// It sends formations until it has this much of the enemy's Battle Value, in percent.
const WANTED_ODDS: u32 = 150;
/// It declines a battle if all that it can send comes to less than this.
const HOPELESS_ODDS: u32 = 70;
/// Cash that it will not spend on new machines, in percent of what its machines cost new.
const RESERVE_PERCENT: u8 = 5;

/// Runs the campaign until this many months have passed. `on_day` is called as each day ends.
pub fn play(campaign: &mut Campaign, months: u16, mut on_day: impl FnMut()) -> Result<(), Refusal> {
    let end = campaign.date().saturating_add(i64::from(months).months());
    while campaign.date() < end {
        attend(campaign)?;
        campaign.apply(Command::AdvanceDay)?;
        on_day();
    }
    Ok(())
}

/// Makes all of today's decisions.
fn attend(campaign: &mut Campaign) -> Result<(), Refusal> {
    if campaign.engagement().is_some() {
        give_battle(campaign)?;
    }
    scrap_and_repair(campaign);
    replace_losses(campaign);
    fill_seats(campaign);
    if campaign.contract().is_none() {
        take_best_offer(campaign);
    }
    attempt(campaign, Command::AssignEnough);
    Ok(())
}

/// For what is worth doing if it can be done, and no matter if it cannot.
fn attempt(campaign: &mut Campaign, command: Command) -> bool {
    campaign.apply(command).is_ok()
}

fn give_battle(campaign: &mut Campaign) -> Result<(), Refusal> {
    let enemy = campaign.engagement().ok_or(Refusal::NoBattle)?.scenario.enemy_value();
    let mut forces: Vec<_> =
        campaign.toe().forces().map(|(id, formation)| (id, campaign.fighting_value(formation))).collect();
    forces.sort_by_key(|&(_, value)| Reverse(value));
    let mut sent = BattleValue(0);
    for (id, value) in forces {
        if sent < enemy.share(WANTED_ODDS, 100) && attempt(campaign, Command::Deploy(id, true)) {
            sent = [sent, value].into_iter().sum();
        }
    }
    if sent >= enemy.share(HOPELESS_ODDS, 100) && attempt(campaign, Command::Fight) {
        return Ok(());
    }
    campaign.apply(Command::Decline)
}

fn scrap_and_repair(campaign: &mut Campaign) {
    let roster = campaign.roster();
    let write_offs: Vec<_> =
        roster.machines().filter(|(_, machine)| machine.is_write_off()).map(|(id, _)| id).collect();
    let mut damaged: Vec<_> = roster.awaiting_repair().collect();
    damaged.sort_by_cached_key(|&id| roster.machine(id).map(|machine| machine.repair_price()));
    if !damaged.is_empty() && roster.technicians() == 0 {
        attempt(campaign, Command::Hire(Trade::Technician, None));
    }
    attempt(campaign, Command::Repair(damaged));
    for id in write_offs {
        attempt(campaign, Command::Sell(id));
    }
}

/// Buys the best Mek that it can afford for the first formation with room for one.
fn replace_losses(campaign: &mut Campaign) {
    let Some(gap) = formation_with_room(campaign) else { return };
    let machines = || campaign.roster().machines().map(|(_, machine)| machine);
    let reserve = machines().map(|machine| machine.design.price()).sum::<CBills>().percent(RESERVE_PERCENT);
    let spare = campaign.cash() - reserve - machines().map(|machine| machine.repair_price()).sum();
    let designs = campaign.library().catalogue().fielded_in(campaign.year(), UnitKind::Mek, campaign.faction().tech);
    if let Some(design) = designs.into_iter().filter(|design| design.price() <= spare).max_by_key(|it| it.value()) {
        attempt(campaign, Command::Acquire { design: design.clone(), into: Some(gap), paid: true });
    }
}

fn formation_with_room(campaign: &Campaign) -> Option<FormationId> {
    let (strengths, mek) = (campaign.force().strengths(), campaign.organisation().tenths.of(UnitKind::Mek));
    let leaves = campaign.toe().all().filter(|(_, it)| it.duty == Duty::Combat && it.children().is_empty());
    leaves.map(|(id, _)| id).find(|id| mek > Points::ZERO && strengths[id].room() >= mek)
}

fn fill_seats(campaign: &mut Campaign) {
    for (person, machine) in campaign.roster().pairings() {
        attempt(campaign, Command::Seat(person, machine));
    }
    let force = campaign.force();
    let members = campaign.toe().all().flat_map(|(_, formation)| force.members(formation));
    let empty = members.filter(|(_, machine)| machine.crew().is_none() && !machine.is_wreck());
    for (id, trade) in empty.map(|(id, machine)| (id, machine.trade())).collect::<Vec<_>>() {
        attempt(campaign, Command::Hire(trade, Some(id)));
    }
}

/// The most profit for a month, among the offers that the force can meet today.
fn take_best_offer(campaign: &mut Campaign) {
    let prospects = campaign.prospects().into_iter().filter(|prospect| !prospect.is_short());
    let best = prospects.max_by_key(|prospect| prospect.profit.total().share(1, prospect.offer.mission.months.into()));
    if let Some(id) = best.map(|prospect| prospect.offer.id) {
        attempt(campaign, Command::Accept(id));
    }
}
