//! Keeping a few spares of what is slow to come, and selling those that the force has no use for.

use std::sync::Arc;

use super::attempt;
use crate::campaign::{Campaign, WorkshopCommand};
use crate::roster::{Machine, Spare};
use crate::unit::Design;
use crate::workshop::Worksite;

/// The staff keeps one spare of a part, and another for each so many that are fitted.
const FITTED_FOR_ANOTHER_SPARE: u32 = 4;
/// It buys a spare only of a weapon of which at least this many are fitted.
const FITTED_FOR_A_PURCHASE: u32 = 3;
/// Cash for this many months' costs is not spent on spares.
const MONTHS_IN_HAND: u8 = 12;

pub(super) fn keep_spares(campaign: &mut Campaign) {
    let is_at_a_base = campaign.worksite() >= Worksite::Base;
    if !is_at_a_base && campaign.workshop().store().shelves().is_empty() {
        return;
    }
    let in_use = campaign.spares_in_use();
    sell_surplus(campaign, &in_use);
    if is_at_a_base {
        buy_slow_weapons(campaign, &in_use);
    }
}

/// Whether the wreck has a part that the force uses and has no spare of.
pub(super) fn has_wanted_spares(campaign: &Campaign, wreck: &Machine) -> bool {
    let in_use = campaign.spares_in_use();
    let store = campaign.workshop().store();
    wreck.sound_spares().any(|spare| {
        let is_weapon = spare.item().is_some_and(|item| item.role.is_weapon());
        is_weapon && store.count(spare) == 0 && fitted(&in_use, spare) > 0
    })
}

fn fitted(in_use: &[(Spare, u32)], spare: Spare) -> u32 {
    let entry = in_use.iter().find(|&&(other, _)| other == spare);
    entry.map_or(0, |&(_, count)| count)
}

/// What the player may be keeping for a design or for an omni's other pods is left alone.
fn sell_surplus(campaign: &mut Campaign, in_use: &[(Spare, u32)]) {
    let has_other_pods = |(_, machine): (_, &Machine)| machine.design.is_omni() && machine.is_refitted();
    if campaign.roster().machines().any(has_other_pods) {
        return;
    }
    for (spare, count) in campaign.workshop().store().shelves().to_vec() {
        let is_in = |design: &Arc<Design>| Spare::all_in(design).any(|other| other == spare);
        let wanted = match fitted(in_use, spare) {
            _ if campaign.workshop().designs().iter().any(is_in) => count,
            0 => 0,
            // Reloading draws on no store.
            _ if spare.is_ammunition() => 0,
            fitted => 1 + fitted / FITTED_FOR_ANOTHER_SPARE,
        };
        if count > wanted {
            attempt(campaign, WorkshopCommand::SellSpares(spare, count - wanted));
        }
    }
}

/// A spare weapon pays for itself when it is fitted. A spare engine never does, so the staff buys none.
fn buy_slow_weapons(campaign: &mut Campaign, in_use: &[(Spare, u32)]) {
    let yard = campaign.yard();
    let cash_to_keep = campaign.monthly_costs().times(MONTHS_IN_HAND) + campaign.repair_bill();
    for &(spare, fitted) in in_use {
        let store = campaign.workshop().store();
        if fitted >= FITTED_FOR_A_PURCHASE
            && let Some(item) = spare.item()
            && item.role.is_weapon()
            && store.count_of_item(item) == 0
            && store.count_on_order(spare) == 0
            && yard.wait_for(spare).is_ok_and(|days| days > 0)
            && spare.price + cash_to_keep <= campaign.cash()
        {
            attempt(campaign, WorkshopCommand::BuySpares(spare, 1));
        }
    }
}
