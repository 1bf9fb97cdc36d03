//! What today's battle means for the war: who the enemy are, what it does to the front, and the price of a reserve.

use eframe::egui::{Label, Ui};
use jiff::ToSpan;

use crate::campaign::{BattleResult, Campaign, PendingBattle, Whereabouts};
use crate::contract::TERMS;
use crate::force::Formation;
use crate::money::CBills;
use crate::report::{days_ahead, goal_standing};
use crate::ui::memo::remembered;
use crate::ui::theme::palette;
use crate::ui::widgets::{muted, tinted};

/// No more of the battles that a reserve would miss are named than this.
const MOST_MISSED_NAMED: usize = 3;

/// Names the enemy's formations and their aces.
pub fn enemy_names_ui(ui: &mut Ui, campaign: &Campaign, battle: &PendingBattle) {
    let Ok(operation) = campaign.operation(battle.contract) else {
        return;
    };
    let formations = battle.enemy_formations(operation);
    let names: Vec<_> = formations.iter().map(|formation| formation.name.as_str()).collect();
    if names.is_empty() {
        return;
    }
    let mut text = format!("Against {}.", names.join(", "));
    for (seat, unit) in battle.enemy_seats.iter().zip(&battle.scenario.enemy) {
        let formation = operation.enemy_formation(seat.formation);
        if seat.has_ace
            && let Some(ace) = formation.and_then(|formation| formation.active_ace())
        {
            let title = if ace.is_leader { "leader" } else { "ace" };
            text += &format!(" The {title} {} is in the {}.", ace.name, unit.design.name());
        }
    }
    ui.add(Label::new(muted(text).small()).wrap());
}

/// Says what this result would do to the battle's sectors and to the goal.
pub fn front_stakes_ui(ui: &mut Ui, campaign: &Campaign, result: BattleResult) {
    let text = remembered(ui, &result, || front_stakes(campaign, result));
    if let Some(text) = &*text {
        ui.label(muted(text).small());
    }
}

/// Returns `None` for a result that changes nothing.
pub fn front_stakes(campaign: &Campaign, result: BattleResult) -> Option<String> {
    let battle = campaign.pending_battle()?;
    let contract = campaign.battle_contract()?;
    let operation = campaign.operation(battle.contract).ok()?;
    let sectors: Vec<_> = battle.sectors.iter().filter_map(|&id| operation.sector(id)).collect();
    let place = match sectors[..] {
        [] => return None,
        [sector] => sector.name.clone(),
        _ => format!("all {} sectors", sectors.len()),
    };
    let is_any_held = sectors.iter().any(|sector| sector.is_held);
    let are_all_held = sectors.iter().all(|sector| sector.is_held);
    let mut text = match result {
        BattleResult::Draw => return None,
        BattleResult::Victory if are_all_held => format!("You keep {place}."),
        BattleResult::Victory => format!("You take {place}."),
        BattleResult::Defeat | BattleResult::Declined if is_any_held => format!("The enemy takes {place}."),
        BattleResult::Defeat | BattleResult::Declined => format!("The enemy keeps {place}."),
    };
    if let Some(goal) = contract.offer.goal()
        && let Some(after) = campaign.goal_progress_after(result)
        && Some(after) != operation.goal_progress(contract)
    {
        text += &format!(" Goal: {}.", goal_standing(goal, after));
    }
    Some(text)
}

/// There is none for a formation that is not in reserve.
pub fn reserve_fee(campaign: &Campaign, formation: &Formation) -> Option<CBills> {
    let contract = campaign.battle_contract()?;
    let units = campaign.fighting_units(formation);
    let points = units.map(|(_, machine)| contract.points_of(machine)).sum();
    let is_reserve = campaign.formation_whereabouts(formation) == Some(Whereabouts::InReserve);
    is_reserve.then(|| contract.reserve_fee(points))
}

/// Says when a reserve would come, and which other battles it would then miss.
pub fn reserve_ui(ui: &mut Ui, campaign: &Campaign, round: u8) {
    let when = if campaign.are_reserves_late() {
        format!("arrives in round {round}")
    } else {
        "takes the battle over from the start".into()
    };
    let note = format!(
        "In reserve: it {when}, and is then spent for {} days.",
        TERMS.days_spent
    );
    ui.label(tinted(note, palette(ui).friend).small());
    let missed = remembered(ui, &(), || missed_battles(campaign));
    if let Some(missed) = &*missed {
        ui.label(tinted(missed, palette(ui).warning).small());
    }
}

fn missed_battles(campaign: &Campaign) -> Option<String> {
    let today = campaign.date();
    let free_again = today.saturating_add(TERMS.days_spent.days());
    let mut missed = Vec::new();
    for contract in campaign.contracts() {
        let operation = campaign.operation(contract.offer.id).ok()?;
        for battle in operation.sighted_battles() {
            if battle.date < free_again {
                missed.push(format!(
                    "{} {}",
                    operation.place_of(battle),
                    days_ahead(today, battle.date)
                ));
            }
        }
    }
    let unnamed = missed.len().saturating_sub(MOST_MISSED_NAMED);
    missed.truncate(MOST_MISSED_NAMED);
    let list = missed.join(", ");
    match (missed.len(), unnamed) {
        (0, _) => None,
        (1, _) => Some(format!("It would miss the battle at {list}.")),
        (_, 0) => Some(format!("It would miss the battles at {list}.")),
        _ => Some(format!("It would miss the battles at {list}, and {unnamed} more.")),
    }
}
