use std::ops::{ControlFlow, Range};

use super::super::unit_outcome::UnitOutcome;
use super::*;
use crate::battle::{Objective, Stance};
use crate::contract::TERMS;
use crate::resolve::Record;

fn forecast(campaign: &Campaign, runs: Range<u64>) -> BattleForecast {
    let trial = campaign.battle_forecast_input().unwrap();
    let mut forecast = trial.empty_forecast();
    trial.run(runs, &mut forecast, |_| ControlFlow::Continue(())).unwrap();
    forecast
}

/// A lance that is deployed to its first battle, whatever the objective.
fn sighted(seed: u64, difficulty: Difficulty) -> (Campaign, FormationId) {
    let new_campaign = NewCampaign::new("Test", Faction::default(), ForceSize::Lance, Seed(seed));
    let mut campaign = NewCampaign {
        difficulty,
        ..new_campaign
    }
    .create()
    .unwrap();
    campaign.rig_even_enemy();
    let lance = play_to_battle(&mut campaign);
    campaign.must(BattleCommand::Deploy(lance, true));
    (campaign, lance)
}

fn lance(seed: u64, difficulty: Difficulty) -> (Campaign, FormationId) {
    let (mut campaign, lance) = sighted(seed, difficulty);
    campaign.live.pending_battle.as_mut().unwrap().scenario.objective = Objective::LastStanding;
    (campaign, lance)
}

#[test]
fn forecasting_changes_neither_the_campaign_nor_the_real_battle() {
    let (mut campaign, _) = lance(7, Difficulty::Regular);
    let mut untouched = campaign.clone();
    let forecasts = [(); 5].map(|()| (forecast(&campaign, 0..3), campaign.decline_cost()));
    assert!(forecasts.iter().all(|forecast| *forecast == forecasts[0]) && campaign == untouched);
    campaign.must(BattleCommand::Fight);
    untouched.must(BattleCommand::Fight);
    assert_eq!(campaign, untouched);
}

#[test]
fn no_run_is_the_real_battle_and_the_real_start_hexes_have_no_bearing() {
    let (mut campaign, _) = lance(7, Difficulty::Regular);
    let trial = campaign.battle_forecast_input().unwrap();
    let dice = campaign.pending_battle().unwrap().seed.branch(1);
    campaign.must(BattleCommand::Fight);
    let Record { setup: real, .. } = &**campaign.history().battles[0].record.as_ref().unwrap();
    let mut moved = trial.matchup.clone();
    for entrant in moved.setup.entrants.iter_mut() {
        entrant.start = Default::default();
    }
    for run in 0..50 {
        let (setup, seed) = trial.matchup.run(trial.seed, run).unwrap();
        assert!(setup != *real && seed != dice);
        assert_eq!(moved.run(trial.seed, run), Ok((setup, seed)));
    }
}

#[test]
fn each_run_counts_what_the_aftermath_of_that_battle_would_bring() {
    let mut lost = 0;
    let mut hurt = 0;
    for run in 0..20 {
        let (mut campaign, lance) = lance(run, Difficulty::Brutal);
        campaign.must(BattleCommand::SetOrders(lance, StandingOrders::TO_THE_END.into()));
        let trial = campaign.battle_forecast_input().unwrap();
        let forecast = forecast(&campaign, run..run + 1);
        let before = campaign.roster().clone();
        let sent = campaign.set_up_battle().unwrap().1;
        let (setup, seed) = trial.matchup.run(trial.seed, run).unwrap();
        let (record, _) = Record::fight(setup, trial.matchup.commanders, seed);
        let field = record.final_state();
        let battle = campaign.pending_battle().unwrap().clone();
        let mut bill = CBills::ZERO;
        let mut replacements = CBills::ZERO;
        for ((id, unit), risk) in sent.into_iter().zip(field.units()).zip(&forecast.risks) {
            let machine = before.machine(id).unwrap();
            let report = campaign
                .apply_unit_outcome(&battle, id, UnitOutcome::of(machine, unit, &field))
                .unwrap();
            let kept = campaign.roster().machine(id);
            let is_lost = kept.is_none_or(|machine| machine.is_write_off());
            assert_eq!(
                (&risk.pilot, risk.lost(), risk.killed),
                (&report.pilot, is_lost.into(), report.killed.into())
            );
            assert_eq!(risk.wounded_survivors + risk.killed, u64::from(report.wounds > 0));
            assert_eq!(risk.taken_prisoner, u64::from(report.taken_prisoner));
            bill += report.repair_price;
            let scrap = kept.map_or(CBills::ZERO, |machine| machine.sale_price());
            replacements += (machine.design.price() - scrap).times(is_lost);
            replacements += machine
                .trade()
                .recruiting_fee()
                .times(report.killed || report.taken_prisoner);
            lost += risk.lost();
            hurt += risk.wounded_survivors;
        }
        assert_eq!(
            (forecast.repair_bills(), forecast.cost().total()),
            (&[bill][..], bill + replacements)
        );
        assert_eq!(forecast.chance_of(BattleResult::of(&field)).times, 1);
    }
    assert!(lost > 0 && hurt > 0);
}

#[test]
fn a_trial_follows_orders_and_damage_but_not_names() {
    let (mut campaign, lance) = lance(7, Difficulty::Regular);
    let trial = campaign.battle_forecast_input();
    let fresh = forecast(&campaign, 0..30);
    campaign.must(ToeCommand::Rename(lance, "Another".into()));
    assert_eq!(campaign.battle_forecast_input(), trial);
    let cautious = StandingOrders {
        stance: Stance::Cautious,
        ..StandingOrders::default()
    };
    assert_ne!(
        campaign.battle_forecast_input_after([Command::Battle(BattleCommand::SetOrders(lance, cautious.into()))]),
        trial
    );

    for id in campaign.members(lance) {
        campaign.rig_battered(id);
    }
    let battered = forecast(&campaign, 0..30);
    let wins = |forecast: &BattleForecast| forecast.chance_of(BattleResult::Victory).times;
    assert!(
        wins(&battered) + 5 < wins(&fresh),
        "{} against {}",
        wins(&battered),
        wins(&fresh)
    );
    let due: CBills = campaign
        .roster()
        .machines()
        .map(|(_, machine)| machine.repair_price())
        .sum();
    assert_eq!(battered.cost().lines.last().map(|line| line.amount), Some(-due));
    assert_eq!(
        [50, 90].map(|percent| fresh.cost_within(percent)),
        [fresh.costs()[14], fresh.costs()[26]]
    );
    // The spread and the expected cost are of the same figure, but for the rounding of each line.
    let mean = battered
        .costs()
        .iter()
        .copied()
        .sum::<CBills>()
        .share(1, battered.runs() as i64);
    assert!(mean.0.abs_diff(battered.cost().total().0) <= 2 && battered.costs().is_sorted());
    assert!(fresh.repair_bills().is_sorted());
}

#[test]
fn declining_costs_what_was_said() {
    let (mut campaign, _) = lance(7, Difficulty::Regular);
    let said = campaign.decline_cost().unwrap();
    let cash = campaign.cash();
    let roster = campaign.roster().clone();
    let mut declined = campaign.clone();
    declined.must(BattleCommand::Decline);
    let contract = declined.contract().unwrap();
    assert_eq!(
        (contract.score, contract.warnings, declined.cash()),
        (said.score, said.warnings, cash - said.fine)
    );
    assert!(said.score == -3 && said.fine > CBills::ZERO && said.forfeit.is_none() && *declined.roster() == roster);

    let contract = &mut campaign.live.contracts[0];
    contract.warnings = TERMS.most_warnings;
    contract.fought = 1;
    let promised = contract.quote.pay.total();
    let forfeit = campaign.decline_cost().unwrap().forfeit.unwrap();
    campaign.must(BattleCommand::Decline);
    campaign.must(Command::AdvanceDay);
    assert_eq!(
        campaign.history().contracts[0].accounts.pay,
        promised - said.fine - forfeit
    );
}
