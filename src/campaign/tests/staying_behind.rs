//! One unit of a deployed formation can stay out of a battle.

use super::*;

/// Returns the formation that is deployed, and its units.
fn deployed(campaign: &mut Campaign) -> (FormationId, Vec<MachineId>) {
    let formation = play_to_battle(campaign);
    campaign.rig_lone_enemy();
    campaign.must(BattleCommand::Deploy(formation, true));
    (formation, campaign.members(formation))
}

#[test]
fn a_unit_that_stays_behind_is_saved_so_and_takes_no_part() {
    let mut campaign = company(1);
    let (_, units) = deployed(&mut campaign);
    let command = Command::Battle(BattleCommand::LeaveBehind(units[0], true));
    assert!(command.is_undoable());
    campaign.must(command);
    campaign = campaign.reloaded();
    assert_eq!(
        campaign.battle_forecast_input().unwrap().empty_forecast().risks.len(),
        3
    );
    campaign.must(BattleCommand::Fight);
    let fought = &campaign.history().battles[0].units;
    assert!(fought.len() == 3 && fought.iter().all(|unit| unit.machine != units[0]));
    assert!(campaign.machine(units[0]).unwrap().is_undamaged());
}

#[test]
fn the_last_unit_cannot_stay_and_a_formation_that_is_recalled_goes_whole_again() {
    let mut campaign = company(1);
    let (formation, units) = deployed(&mut campaign);
    for &unit in &units[1..] {
        campaign.must(BattleCommand::LeaveBehind(unit, true));
    }
    let refusal = campaign.refusal(BattleCommand::LeaveBehind(units[0], true));
    assert!(refusal.contains("Recall the formation instead"), "{refusal}");
    campaign.must(BattleCommand::LeaveBehind(units[1], false));
    assert_eq!(campaign.line_up().unwrap().machines.len(), 2);

    campaign.must(BattleCommand::Deploy(formation, false));
    let refusal = campaign.refusal(BattleCommand::LeaveBehind(units[0], true));
    assert!(refusal.contains("is not going to the battle"), "{refusal}");
    campaign.must(BattleCommand::Deploy(formation, true));
    assert_eq!(campaign.line_up().unwrap().machines.len(), 4);
}
