//! Assigning formations, giving battle and picking salvage.

use std::cmp::Reverse;

use super::attempt;
use crate::campaign::{BattleCommand, Campaign, ContractCommand, Refusal};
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
            attempt(campaign, BattleCommand::Deploy(id, true));
        }
        if campaign.deployed_value() < enemy.share(HOPELESS_ODDS, 100) || !attempt(campaign, BattleCommand::Fight) {
            campaign.apply(BattleCommand::Decline)?;
        }
    }
    let Some(spoils) = campaign.spoils() else { return Ok(()) };
    let mut wrecks: Vec<_> = spoils
        .wrecks
        .iter()
        .map(|(&id, wreck)| (id, wreck.machine.sale_price()))
        .collect();
    wrecks.sort_by_key(|&(_, value)| Reverse(value));
    for (id, _) in wrecks {
        attempt(campaign, BattleCommand::Claim(id, true));
    }
    campaign.apply(BattleCommand::SettleSalvage)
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
                attempt(campaign, ContractCommand::Relieve(id));
            }
        }
        while let Some(id) = one_too_many(campaign) {
            attempt(campaign, ContractCommand::Assign(id, None));
        }
    }
    attempt(campaign, ContractCommand::AssignEnough);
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
