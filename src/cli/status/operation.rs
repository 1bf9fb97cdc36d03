//! The part of `status` that describes a contract's war. It gives nothing that the window would not show.

use serde_json::{Value, json};

use crate::campaign::{Campaign, long_date};
use crate::contract::Contract;
use crate::operation::{AceFate, BattleCause, EnemyFormation, EnemyStatus, Operation};
use crate::report::{ComingBattle, EnemyCount, count, goal_standing, is_identified};

/// It is `null` for a contract that is not in force.
pub fn as_json(campaign: &Campaign, contract: Option<&Contract>) -> Value {
    let Some(contract) = contract else {
        return Value::Null;
    };
    let Ok(operation) = campaign.operation(contract.offer.id) else {
        return Value::Null;
    };
    let battles = ComingBattle::all(contract, operation, campaign.force());
    json!({
        "title": contract.offer.title(),
        "score": contract.score,
        "goal": goal_as_json(contract, operation),
        "morale": operation.morale().to_string(),
        "quiet_until": operation.quiet_until(),
        "sectors": sectors_as_json(campaign, contract, operation),
        "enemy": enemy_as_json(operation),
        "battles": Vec::from_iter(battles.iter().map(battle_as_json)),
    })
}

fn goal_as_json(contract: &Contract, operation: &Operation) -> Option<Value> {
    let progress = operation.goal_progress(contract)?;
    Some(json!({
        "order": contract.offer.goal()?.order(&contract.offer, &contract.quote.requirement),
        "count": progress.count,
        "target": progress.target,
        "met": progress.is_met,
    }))
}

fn sectors_as_json(campaign: &Campaign, contract: &Contract, operation: &Operation) -> Vec<Value> {
    let garrisons = operation.garrisons(contract, campaign.force());
    let mut sectors = Vec::new();
    for ((_, sector), garrison) in operation.sectors().zip(garrisons) {
        let formations = garrison.formations.iter().filter_map(|&id| campaign.toe().get(id));
        let names: Vec<_> = formations.map(|formation| &formation.name).collect();
        sectors.push(json!({ "name": sector.name, "held": sector.is_held, "formations": names }));
    }
    sectors
}

fn enemy_as_json(operation: &Operation) -> Value {
    let counts = EnemyCount::of(operation);
    let mut formations = Vec::new();
    for (_, formation) in operation.enemy_formations() {
        if is_identified(formation) {
            formations.push(formation_as_json(operation, formation));
        }
    }
    json!({
        "bv": operation.whole_value().0,
        "bv_lost": operation.destroyed_value().0,
        "bv_to_rout": operation.losses_to_rout().0,
        "known": counts.known,
        "unseen": counts.unseen,
        "destroyed": counts.destroyed,
        "withdrawn": counts.withdrawn,
        "to_come": counts.to_come,
        "formations": formations,
    })
}

fn formation_as_json(operation: &Operation, formation: &EnemyFormation) -> Value {
    let status = match formation.status {
        EnemyStatus::Unseen => "unseen",
        EnemyStatus::Known => "known",
        EnemyStatus::Destroyed => "destroyed",
        EnemyStatus::Withdrawn => "withdrawn",
    };
    let ace = formation.ace.as_ref().map(|ace| {
        let fate = ace.fate.map(|fate| match fate {
            AceFate::Killed => "killed",
            AceFate::Captured => "captured",
        });
        json!({ "name": ace.name, "leader": ace.is_leader, "kills": ace.kills, "fate": fate })
    });
    json!({
        "name": formation.name,
        "status": status,
        "sector": operation.sector(formation.sector).map(|sector| &sector.name),
        "bv": operation.value_of(formation).0,
        "units": Vec::from_iter(formation.units.iter().map(|unit| unit.machine.design.name())),
        "units_lost": formation.units_lost,
        "ace": ace,
    })
}

fn battle_as_json(battle: &ComingBattle) -> Value {
    let cause = match battle.cause {
        BattleCause::Attack => "attack",
        BattleCause::Offensive => "offensive",
        BattleCause::OwnAttack => "own_attack",
    };
    json!({
        "date": battle.date,
        "kind": battle.name,
        "sector": battle.place,
        "cause": cause,
        "bv": battle.enemy_value.0,
        "formations": battle.formations,
    })
}

pub fn as_table(campaign: &Campaign, contract: &Contract) -> Vec<(&'static str, String)> {
    let mut rows = Vec::new();
    let Ok(operation) = campaign.operation(contract.offer.id) else {
        return rows;
    };
    if let Some(goal) = contract.offer.goal()
        && let Some(progress) = operation.goal_progress(contract)
    {
        let order = goal.order(&contract.offer, &contract.quote.requirement);
        rows.push((
            "Goal",
            format!("{order}: {}", goal_standing(goal, progress).to_lowercase()),
        ));
    }
    rows.push(("Score", format!("{:+}", contract.score)));
    let held = operation.sectors().filter(|(_, sector)| sector.is_held).count();
    let mut front = format!("{held} of {} held", count(operation.sectors().count(), "sector"));
    if let Some(last_day) = operation.quiet_until() {
        front += &format!(", quiet until {}", long_date(last_day));
    }
    rows.push(("Front", front));
    let formations = EnemyCount::of(operation).summary();
    rows.push((
        "Enemy",
        format!("{}; formations: {formations}", contract.offer.enemy.name),
    ));
    let mut morale = format!(
        "{}, with BV {} of {} lost",
        operation.morale(),
        operation.destroyed_value(),
        operation.whole_value()
    );
    if !operation.is_routed() {
        morale += &format!("; {} more routs it", operation.losses_to_rout());
    }
    rows.push(("Morale", morale));
    for battle in ComingBattle::all(contract, operation, campaign.force()) {
        rows.push(("Coming", battle.summary(campaign.date())));
    }
    rows
}
