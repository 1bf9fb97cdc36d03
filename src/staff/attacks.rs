//! When the staff takes the war to the enemy.

use super::attempt;
use crate::campaign::{Campaign, ContractCommand};
use crate::contract::Contract;
use crate::operation::EnemyFormationId;

/// The staff leaves the goal to the enemy's own attacks until this percentage of the contract has run.
const PATIENCE_PERCENT: i32 = 50;
/// It attacks for the goal with a garrison that has this percentage of the enemy's usual strength.
const ODDS_FOR_THE_GOAL: u32 = 100;

/// Orders one attack for each contract at most, and only while no other battle is coming.
pub(super) fn order_attacks(campaign: &mut Campaign) {
    let mut orders = Vec::new();
    for contract in campaign.contracts() {
        if let Some(target) = choose_target(campaign, contract) {
            orders.push(ContractCommand::Attack(contract.offer.id, target));
        }
    }
    for order in orders {
        attempt(campaign, order);
    }
}

/// Gives the weakest formation that stands in the way of the goal.
fn choose_target(campaign: &Campaign, contract: &Contract) -> Option<EnemyFormationId> {
    let operation = campaign.operation(contract.offer.id).ok()?;
    let today = campaign.date();
    let days_served = (today - contract.start()).get_days();
    let all_days = (contract.end() - contract.start()).get_days();
    if 100 * days_served < PATIENCE_PERCENT * all_days || !operation.sighted_battles().is_empty() {
        return None;
    }
    let force = campaign.force();
    let garrisons = operation.garrisons(contract, force);
    let least = contract.quote.enemy_value.share(ODDS_FOR_THE_GOAL, 100);
    let targets = operation.enemy_formations().filter(|&(id, formation)| {
        operation.attack_serves_goal(contract, formation)
            && operation.check_attack(contract, force, id, today).is_ok()
            && garrisons[formation.sector.index()].value(force) >= least
    });
    let (id, _) = targets.min_by_key(|(_, formation)| operation.value_of(formation))?;
    Some(id)
}
