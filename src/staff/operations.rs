//! Assigning formations, giving battle and picking salvage.

use std::cmp::Reverse;

use super::attempt;
use crate::campaign::{Campaign, Command, Refusal};
use crate::force::FormationId;

/// It calls up reserves until it has this much of the enemy's Battle Value, in percent.
const WANTED_ODDS: u32 = 170;
/// It declines a battle if all that it can send comes to less than this.
pub(super) const HOPELESS_ODDS: u32 = 50;

pub(super) fn give_battle(campaign: &mut Campaign) -> Result<(), Refusal> {
    if let Some(enemy) = campaign.engagement().map(|battle| battle.scenario.enemy_value()) {
        let forces = campaign
            .toe()
            .forces()
            .map(|(id, it)| (campaign.whereabouts_of(it), campaign.fighting_value(it), id));
        let mut forces: Vec<_> = forces.filter(|it| it.1.0 > 0).collect();
        forces.sort_by_key(|&(whereabouts, value, _)| (whereabouts, Reverse(value)));
        for (.., id) in forces {
            if campaign.deployed_value() >= enemy.share(WANTED_ODDS, 100) {
                break;
            }
            attempt(campaign, Command::Deploy(id, true));
        }
        if campaign.deployed_value() < enemy.share(HOPELESS_ODDS, 100) || !attempt(campaign, Command::Fight) {
            campaign.apply(Command::Decline)?;
        }
    }
    let Some(spoils) = campaign.spoils() else { return Ok(()) };
    let mut wrecks: Vec<_> = spoils
        .wrecks
        .iter()
        .map(|wreck| wreck.machine.sale_price())
        .enumerate()
        .collect();
    wrecks.sort_by_key(|&(_, value)| Reverse(value));
    for (index, _) in wrecks {
        attempt(campaign, Command::Claim(index, true));
    }
    campaign.apply(Command::SettleSalvage)
}

/// Keeps every requirement met. On `taking_stock` it also relieves the battered, and frees those not needed.
pub(super) fn assign(campaign: &mut Campaign, taking_stock: bool) {
    if taking_stock {
        let posted: Vec<_> = campaign
            .contracts()
            .iter()
            .flat_map(|it| it.assigned.keys().copied())
            .collect();
        for &id in posted.iter().rev() {
            if is_battered(campaign, id) {
                attempt(campaign, Command::Relieve(id));
            }
        }
        while let Some(id) = one_too_many(campaign) {
            attempt(campaign, Command::Assign(id, None));
        }
    }
    attempt(campaign, Command::AssignEnough);
}

fn is_battered(campaign: &Campaign, id: FormationId) -> bool {
    let Some(formation) = campaign.toe().get(id) else {
        return false;
    };
    let whole = campaign
        .fighting_units(formation)
        .filter(|(_, machine)| machine.is_whole())
        .count();
    whole
        < formation
            .members()
            .len()
            .max(campaign.organisation().base().size as usize)
}

fn one_too_many(campaign: &Campaign) -> Option<FormationId> {
    campaign.contracts().iter().find_map(|contract| {
        let fulfilment = campaign.fulfilment(contract);
        let posted = contract.assigned.iter().filter(|&(_, &role)| contract.counts(role));
        let points =
            posted.filter_map(|(&id, _)| Some((contract.ready_points(campaign.force(), campaign.toe().get(id)?), id)));
        let (points, id) = points.min()?;
        (fulfilment.ready >= fulfilment.needed + points).then_some(id)
    })
}
