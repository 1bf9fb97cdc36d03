//! A battle that the player commands, within its campaign.

use super::*;
use crate::battle::{Fate, Objective, Side};
use crate::resolve::{Directive, Plan};
use crate::save::tests::through_text;
use crate::unit::Design;

fn in_command() -> (Campaign, [FormationId; 2]) {
    let (mut campaign, others) = attacked_with_a_reserve();
    // Such a battle lasts until a reserve can get to it.
    campaign.rigged_pending_battle().scenario.objective = Objective::LastStanding;
    campaign.must(BattleCommand::Deploy(others[0], false));
    campaign.must(BattleCommand::TakeCommand);
    (campaign, others)
}

fn play_on(campaign: &mut Campaign, decisions: usize) {
    for _ in 0..decisions {
        campaign.must(BattleCommand::Direct(Directive::PlayOn));
    }
}

#[test]
fn a_battle_that_is_only_watched_comes_home_just_as_one_that_is_fought() {
    let (mut fought, [reserve, _]) = attacked_with_a_reserve();
    fought.must(BattleCommand::Deploy(reserve, true));
    let mut commanded = fought.clone();
    fought.must(BattleCommand::Fight);

    commanded.must(BattleCommand::TakeCommand);
    play_on(&mut commanded, 40);
    let mut commanded = through_text(&commanded);
    commanded.must(BattleCommand::Fight);
    assert!(fought.history().battles[0].fees > CBills::ZERO);
    assert!(commanded == through_text(&fought));
}

#[test]
fn nothing_else_can_be_done_in_the_middle_of_a_battle() {
    let (mut campaign, [reserve, _]) = in_command();
    let machine = campaign.members(reserve)[0];
    for command in [
        Command::from(BattleCommand::Decline),
        BattleCommand::TakeCommand.into(),
        BattleCommand::Deploy(reserve, true).into(),
        MarketCommand::Sell(machine).into(),
        Command::AdvanceDay,
    ] {
        assert!(campaign.refusal(command).ends_with("is under way. Finish it first."));
    }
    campaign.must(BattleCommand::Fight);
    assert_eq!(
        campaign.refusal(BattleCommand::Direct(Directive::PlayOn)),
        "No battle is under your command."
    );
}

#[test]
fn a_draft_of_a_design_can_be_kept_in_the_middle_of_a_battle() {
    let (mut campaign, [reserve, _]) = in_command();
    let machine = campaign.roster().machine(campaign.members(reserve)[0]).unwrap();
    let mut blueprint = machine.design.blueprint().clone();
    blueprint.model = "Draft".into();
    campaign.must(WorkshopCommand::SaveDesign(Design::try_from(blueprint).unwrap().into()));
    assert_eq!(through_text(&campaign).workshop().designs().len(), 1);
}

#[test]
fn a_reserve_that_is_called_is_paid_for_once_and_comes_home_with_its_own_damage() {
    let (mut campaign, [reserve, elsewhere]) = in_command();
    assert!(
        campaign
            .refusal(BattleCommand::CallReserve(elsewhere))
            .contains(&campaign.toe().get(elsewhere).unwrap().name)
    );
    let [callable] = campaign.callable_reserves().try_into().unwrap();
    let (mut from_the_start, _) = attacked_with_a_reserve();
    from_the_start.must(BattleCommand::Deploy(reserve, true));
    assert_eq!(callable.fee, from_the_start.reserve_fee());
    let planned_round = from_the_start.arrival_rounds(from_the_start.pending_battle().unwrap())(reserve);
    assert_eq!(callable.round, 1 + planned_round);

    let cash = campaign.cash();
    campaign.must(BattleCommand::CallReserve(reserve));
    assert!(campaign.cash() == cash - callable.fee && campaign.callable_reserves().is_empty());
    campaign.refusal(BattleCommand::CallReserve(reserve));
    play_on(&mut campaign, 10);
    let mut campaign = through_text(&campaign);
    let called = campaign.members(reserve);
    campaign.must(BattleCommand::Fight);

    let report = &campaign.history().battles[0];
    assert_eq!((report.fees, report.units.len()), (callable.fee, 8));
    let end = campaign.last_record().final_state();
    let last_four = &end.units()[end.units().len() - 4..];
    assert!(
        last_four
            .iter()
            .all(|unit| unit.side == Side::Blue && unit.fate() != Some(Fate::NeverEntered))
    );
    for ((id, unit), result) in called.iter().zip(last_four).zip(&report.units[4..]) {
        assert_eq!(
            (result.machine, result.kills, result.fate),
            (*id, unit.tally.kills, unit.fate())
        );
        if let Some(machine) = campaign.roster().machine(*id) {
            assert_eq!(machine.condition.total_points(), unit.condition.total_points());
        }
    }
    assert!(through_text(&campaign).history().battles[0].record.is_some());
}

#[test]
fn a_retreat_before_the_first_shot_costs_what_declining_does() {
    let mut campaign = company(1);
    let lance = play_to_battle(&mut campaign);
    campaign.rigged_pending_battle().scenario.objective = crate::battle::Objective::LastStanding;
    campaign.must(BattleCommand::Deploy(lance, true));
    let mut declined = campaign.clone();
    declined.must(BattleCommand::Decline);
    campaign.must(BattleCommand::TakeCommand);
    campaign.must(BattleCommand::Direct(Directive::Adopt(Plan {
        retreats: true,
        ..Plan::default()
    })));
    campaign.must(BattleCommand::Fight);
    let report = &campaign.history().battles[0];
    assert_eq!(report.result, BattleResult::Declined);
    assert!(report.units.iter().all(|unit| unit.fate == Some(Fate::Withdrew)));
    let standing = |campaign: &Campaign| {
        let contract = campaign.contract().unwrap();
        (
            campaign.cash(),
            contract.score,
            contract.warnings,
            contract.has_only_declined(),
        )
    };
    assert_eq!(standing(&campaign), standing(&declined));
    assert!(through_text(&campaign).history().battles[0].record.is_some());
}

#[test]
fn a_retreat_after_a_real_fight_is_not_counted_as_declining() {
    let (mut campaign, _) = in_command();
    while !has_put_up_a_fight(campaign.battle_in_progress().unwrap().live.state()) {
        play_on(&mut campaign, 1);
    }
    campaign.must(BattleCommand::Direct(Directive::Adopt(Plan {
        retreats: true,
        ..Plan::default()
    })));
    campaign.must(BattleCommand::Fight);
    assert_ne!(campaign.history().battles[0].result, BattleResult::Declined);
    assert_eq!(campaign.contract().unwrap().fought, 1);
}

#[test]
fn the_staff_finishes_a_battle_that_was_left_in_the_middle() {
    let (mut campaign, _) = in_command();
    play_on(&mut campaign, 20);
    let so_far = campaign.battle_in_progress().unwrap().live.battle().events().to_vec();
    crate::staff::serve_for_a_day(&mut campaign).unwrap();
    assert!(campaign.last_record().events.starts_with(&so_far));
}

#[test]
fn a_rehearsal_does_not_finish_the_battle_with_its_real_dice() {
    let (mut campaign, _) = in_command();
    play_on(&mut campaign, 20);
    let points_lost = |mut campaign: Campaign| {
        campaign.must(BattleCommand::Fight);
        let units = &campaign.history().battles[0].units;
        units.iter().map(|unit| unit.points_lost).collect::<Vec<_>>()
    };
    let real = points_lost(campaign.clone());
    assert!((0..3).all(|run| points_lost(campaign.scratch_copy_with_other_dice(run)) != real));
}
