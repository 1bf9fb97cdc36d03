//! Assigning formations, giving battle and picking salvage.

use std::cmp::Reverse;

use super::attempt;
use crate::campaign::{BattleCommand, Campaign, ContractCommand, Refusal};
use crate::contract::TERMS;
use crate::force::FormationId;
use crate::money::CBills;
use crate::unit::BattleValue;

/// The staff calls up reserves until it has this much of the enemy's Battle Value, in percent.
const WANTED_ODDS: u32 = 135;
/// The staff declines a battle if all that it can send comes to less than this.
const POOR_ODDS: u32 = 75;
/// Within this many warnings of a breach, it declines only a battle that is hopeless.
const WARNINGS_IN_HAND: u32 = 3;
pub(super) const HOPELESS_ODDS: u32 = 50;

pub(super) fn fight_or_decline(campaign: &mut Campaign) -> Result<(), Refusal> {
    choose_deployment(campaign);
    fight_unless_hopeless(campaign)
}

/// Deploys what the staff would send to today's battle. The player's briefing starts from this too.
pub fn choose_deployment(campaign: &mut Campaign) {
    let Some(battle) = campaign.pending_battle() else {
        return;
    };
    let enemy = battle.scenario.enemy_value();
    let mut formations: Vec<_> = campaign
        .toe()
        .combat_formations()
        .filter(|(_, formation)| campaign.fighting_value(formation) > BattleValue(0))
        .collect();
    // The nearest go first, and of those the strongest.
    formations.sort_by_cached_key(|(_, formation)| {
        (
            campaign.formation_whereabouts(formation),
            Reverse(campaign.fighting_value(formation)),
        )
    });
    let ids: Vec<_> = formations.into_iter().map(|(id, _)| id).collect();
    for id in ids {
        if campaign.deployed_value() >= enemy.share(WANTED_ODDS, 100) {
            break;
        }
        attempt(campaign, BattleCommand::Deploy(id, true));
    }
}

pub fn fight_unless_hopeless(campaign: &mut Campaign) -> Result<(), Refusal> {
    let Some(battle) = campaign.pending_battle() else {
        return Ok(());
    };
    let enemy = battle.scenario.enemy_value();
    let contract = campaign.contract_by_id(battle.contract)?;
    let can_afford_to_decline =
        contract.fought > 0 && contract.warnings.saturating_add(WARNINGS_IN_HAND) < TERMS.most_warnings;
    let least = if can_afford_to_decline {
        POOR_ODDS
    } else {
        HOPELESS_ODDS
    };
    let has_a_chance = campaign.deployed_value() >= enemy.share(least, 100);
    let has_begun = campaign.battle_in_progress().is_some();
    if (has_a_chance || has_begun) && attempt(campaign, BattleCommand::Fight) {
        return Ok(());
    }
    campaign.apply(BattleCommand::Decline)
}

/// Claims the most valuable wrecks that the share allows.
pub(super) fn pick_salvage(campaign: &mut Campaign) -> Result<(), Refusal> {
    let Some(pending_salvage) = campaign.pending_salvage() else {
        return Ok(());
    };
    let mut ids: Vec<_> = pending_salvage.wrecks.keys().copied().collect();
    ids.sort_by_cached_key(|id| Reverse(pending_salvage.wrecks[id].machine.sale_price()));
    for id in ids {
        if attempt(campaign, BattleCommand::Claim(id, true)) && campaign.salvage_room() < CBills::ZERO {
            campaign.apply(BattleCommand::Claim(id, false))?;
        }
    }
    campaign.apply(BattleCommand::SettleSalvage)
}

/// Keeps every requirement met. On `taking_stock` it also relieves the battered, and frees those not needed.
pub(super) fn assign(campaign: &mut Campaign, taking_stock: bool) {
    if taking_stock {
        let posted: Vec<_> = campaign
            .contracts()
            .iter()
            .flat_map(|contract| contract.assigned.keys().copied())
            .collect();
        for &id in posted.iter().rev() {
            if is_battered(campaign, id) {
                attempt(campaign, ContractCommand::Relieve(id));
            }
        }
        while let Some(id) = surplus_formation(campaign) {
            attempt(campaign, ContractCommand::Assign(id, None));
        }
    }
    attempt(campaign, ContractCommand::AssignEnough);
}

/// A formation is battered if any of its units is damaged, tired or unready, or if it is under strength.
fn is_battered(campaign: &Campaign, id: FormationId) -> bool {
    let Some(formation) = campaign.toe().get(id) else {
        return false;
    };
    let base_size = campaign.organisation().base().size as usize;
    let sound_units = campaign
        .undamaged_units(formation)
        .min(campaign.rested_units(formation));
    sound_units < formation.members().len().max(base_size)
}

/// Finds a contract's smallest formation, if its requirement would be met without it.
fn surplus_formation(campaign: &Campaign) -> Option<FormationId> {
    for contract in campaign.contracts() {
        let smallest = contract
            .assigned
            .iter()
            .filter(|&(_, &role)| contract.role_counts(role))
            .filter_map(|(&id, _)| Some((contract.ready_points(campaign.force(), campaign.toe().get(id)?), id)))
            .min();
        let fulfilment = campaign.fulfilment(contract);
        if let Some((points, id)) = smallest
            && fulfilment.ready >= fulfilment.needed + points
        {
            return Some(id);
        }
    }
    None
}
