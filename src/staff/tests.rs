mod growth;
mod workshop;

use std::ops::ControlFlow;

use super::*;
use crate::campaign::tests::{company, play_to_battle};
use crate::campaign::{BattleResult, ForceSize, NewCampaign};
use crate::campaign::{ContractCommand, HangarCommand, MarketCommand, OptionsCommand, PersonnelCommand};
use crate::contract::{ProfitRange, SalvageClause, SupportClause};
use crate::dice::Seed;
use crate::money::{Account, CBills};
use crate::roster::Trade;

#[test]
fn the_staff_signs_fights_and_repairs_for_every_organisation() {
    for (faction, size) in [
        ("MERC", ForceSize::Company),
        ("CW", ForceSize::Company),
        ("CS", ForceSize::Lance),
        ("MH", ForceSize::Lance),
    ] {
        let mut campaign = NewCampaign::new("Staffed", faction.parse().unwrap(), size, Seed(2))
            .create()
            .unwrap();
        let end = campaign.date() + 26.months();
        play(&mut campaign, 26, || {}).unwrap();
        let history = campaign.history();
        assert_eq!((campaign.date(), campaign.audit()), (end, Ok(())));
        assert!(
            !history.contracts.is_empty()
                && history
                    .battles
                    .iter()
                    .any(|battle| battle.result == BattleResult::Victory),
            "{faction}"
        );
        for account in [Account::ContractPay, Account::Salaries, Account::Repairs] {
            assert!(
                history.ledger.entries().iter().any(|entry| entry.account == account),
                "{faction} {account}"
            );
        }
    }
}

fn delegating(chores: &[Chore], seed: u64) -> Campaign {
    let mut campaign = company(seed);
    for &chore in chores.iter() {
        campaign.apply(OptionsCommand::Delegate(chore, true)).unwrap();
    }
    campaign
}

fn next_stop(campaign: &mut Campaign) -> Stop {
    std::iter::repeat_with(|| pass_a_day(campaign).unwrap())
        .flatten()
        .next()
        .unwrap()
}

#[test]
fn with_nothing_delegated_a_long_trip_equals_its_single_days_and_says_why_it_stopped() {
    let mut jumped = company(3);
    let offer = jumped.rig_quiet_offer(7);
    jumped.rig_jumps(17);
    jumped.apply(ContractCommand::Accept(offer)).unwrap();
    let mut stepped = jumped.clone();
    assert_eq!(next_stop(&mut jumped), Stop::Arrived);
    for _ in 0..8 + 17 * 7 {
        stepped.apply(Command::AdvanceDay).unwrap();
    }
    assert_eq!(stepped, jumped);
}

#[test]
fn the_staff_does_only_the_chores_that_it_is_given() {
    let mut campaign = delegating(&[Chore::Assignment], 7);
    assert_eq!((next_stop(&mut campaign), campaign.contract()), (Stop::Offers, None));
    campaign
        .apply(ContractCommand::Accept(campaign.offers()[0].id))
        .unwrap();
    assert_eq!(next_stop(&mut campaign), Stop::Battle);
    assert!(campaign.deployed_formations().next().is_some() && pass_a_day(&mut campaign).is_err());

    campaign
        .apply(OptionsCommand::Delegate(Chore::Deployment, true))
        .unwrap();
    pass_a_day(&mut campaign).unwrap();
    assert!(campaign.history().battles.len() == 1 && campaign.awaiting_repair().count() > 0);
    campaign.apply(OptionsCommand::Delegate(Chore::Repairs, true)).unwrap();
    do_delegated_chores(&mut campaign).unwrap();
    assert_eq!(campaign.awaiting_repair().count(), 0);
}

#[test]
fn with_everything_delegated_time_stops_when_a_contract_ends() {
    let mut campaign = delegating(Chore::VARIANTS, 4);
    assert_eq!(next_stop(&mut campaign), Stop::ContractEnded);
    assert!(campaign.history().contracts.len() == 1 && !campaign.history().battles.is_empty());
}

#[test]
fn the_staff_replaces_machines_and_people_and_joins_part_formations_when_it_cannot() {
    for (cash, sizes) in [(50_000_000, [4, 4, 4]), (0, [4, 4, 2])] {
        let mut campaign = delegating(&[Chore::Replacement], 1);
        let lost: Vec<_> = campaign
            .toe()
            .combat_formations()
            .take(2)
            .map(|(_, lance)| lance.members()[0])
            .collect();
        let gone = campaign
            .roster()
            .people()
            .filter(|(_, person)| person.trade == Trade::Doctor)
            .map(|(id, _)| id);
        let gone: Vec<_> = gone.chain(campaign.roster().machine(lost[0]).unwrap().crew()).collect();
        let commands = lost
            .into_iter()
            .map(|id| Command::Market(MarketCommand::Sell(id)))
            .chain(
                gone.into_iter()
                    .map(|id| Command::Personnel(PersonnelCommand::Dismiss(id))),
            );
        for command in commands {
            campaign.apply(command).unwrap();
        }
        campaign.set_cash(CBills(cash));
        do_delegated_chores(&mut campaign).unwrap();
        let mut ready: Vec<_> = campaign
            .toe()
            .combat_formations()
            .map(|(_, formation)| campaign.fighting_units(formation).count())
            .collect();
        ready.sort_by(|a, b| b.cmp(a));
        assert_eq!(
            (ready, campaign.roster().on_duty(Trade::Doctor).count()),
            (sizes.to_vec(), usize::from(cash > 0))
        );
    }
}

#[test]
fn after_a_contract_the_staff_waits_two_months_for_work_that_is_better_than_none() {
    let mut campaign = company(1);
    let offer = campaign.rig_quiet_offer(7);
    campaign.apply(ContractCommand::Accept(offer)).unwrap();
    campaign.apply(ContractCommand::Abandon(offer)).unwrap();
    let end_of_patience = campaign.date() + 2.months();
    let make_offers_unpaid = |campaign: &mut Campaign| {
        for offer in campaign.rigged_offers() {
            offer.mission.tempo = 0;
            offer.clauses.salvage = SalvageClause::Share(0);
            offer.clauses.support = SupportClause::Costs(0);
        }
    };
    make_offers_unpaid(&mut campaign);
    assert!(!campaign.offers().is_empty());
    assert_eq!(business::choose_offer(&mut campaign), None);

    let mut with_easy_work = campaign.clone();
    let easy = with_easy_work.rig_quiet_offer(7);
    with_easy_work.rigged_offers()[0].mission.tempo = 100;
    assert_eq!(business::choose_offer(&mut with_easy_work), Some(easy));

    while campaign.date() < end_of_patience {
        campaign.next_day().unwrap();
    }
    make_offers_unpaid(&mut campaign);
    assert!(business::choose_offer(&mut campaign).is_some());
}

#[test]
fn a_contract_forecast_changes_nothing_and_is_the_same_in_any_parts_on_any_threads() {
    let campaign = (0..)
        .map(company)
        .find(|campaign| campaign.offers()[0].mission.months == 3)
        .unwrap();
    let before = campaign.clone();
    let forecast_input = ContractForecastInput::new(&campaign, campaign.offers()[0].id).unwrap();
    let run = |runs, threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| forecast_input.run(runs, |_| ControlFlow::Continue(())).unwrap().plays)
    };
    let whole = run(0..4, 3);
    assert_eq!(whole, [run(0..1, 1), run(1..4, 1)].concat());
    assert!(campaign == before && whole.iter().any(|play| play.profit != whole[0].profit));
    assert!(
        forecast_input
            .run(0..10, |_| ControlFlow::Break(()))
            .unwrap()
            .plays
            .is_empty()
    );
}

#[test]
fn the_forecast_of_a_quiet_contract_is_its_estimate() {
    let mut campaign = company(1);
    let offer = campaign.rig_quiet_offer(7);
    let forecast = ContractForecastInput::new(&campaign, offer)
        .unwrap()
        .run(0..2, |_| ControlFlow::Continue(()))
        .unwrap()
        .expectation()
        .unwrap();
    let estimate = campaign.priced_offer(offer).unwrap().profit.total();
    assert_eq!(
        (forecast.success_percent, forecast.profit, forecast.machines_lost_tenths),
        (
            100,
            ProfitRange {
                low: estimate,
                median: estimate,
                high: estimate
            },
            0
        )
    );
}

#[test]
fn a_subcontract_s_forecast_is_what_it_adds_to_the_work_in_hand() {
    let mut campaign = company(1);
    let main = campaign.rig_quiet_offer(2);
    campaign.apply(ContractCommand::Accept(main)).unwrap();
    // With nothing more to come from it, two years of the main contract ruin a force that has so much debt.
    campaign.rigged_contract().quote.pay = Default::default();
    let worth_left = campaign.running_costs().times(30);
    campaign.rig_debt(campaign.net_worth() - worth_left);
    let side = campaign.rig_subcontract(1);
    let forecast = ContractForecastInput::new(&campaign, side)
        .unwrap()
        .run(0..2, |_| ControlFlow::Continue(()))
        .unwrap();
    assert!(forecast.plays.iter().all(|play| play.is_ruined_without_it));
    assert_eq!(forecast.ruin().times, 0);
    let estimate = campaign.priced_offer(side).unwrap().profit.total();
    assert_eq!(forecast.profits(), [estimate; 2]);
}

#[test]
fn no_play_of_a_forecast_has_the_real_dice() {
    let mut real = company(1);
    let campaign = company(1);
    play_to_battle(&mut real);
    for run in 0..5 {
        let mut copy = campaign.scratch_copy_with_other_dice(run);
        play_to_battle(&mut copy);
        assert_ne!(
            copy.pending_battle().map(|battle| &battle.scenario),
            real.pending_battle().map(|battle| &battle.scenario)
        );
    }
}

#[test]
fn an_overdraft_is_met_with_all_the_credit_before_any_machine_of_the_line_and_never_from_mothballs() {
    let mut campaign = company(1);
    let weakest = campaign
        .roster()
        .machines()
        .min_by_key(|&(_, machine)| campaign.roster().value(machine))
        .unwrap()
        .0;
    campaign.apply(HangarCommand::Mothball(weakest, true)).unwrap();
    let credit = campaign.credit_left();
    for (overdraft, machines) in [(credit, 12), (credit + CBills(1), 11)] {
        let mut campaign = campaign.clone();
        campaign.set_cash(-overdraft);
        business::keep_solvent(&mut campaign);
        assert_eq!(
            (campaign.debt(), campaign.roster().machines().count()),
            (credit, machines)
        );
        assert!(!campaign.is_failing() && campaign.roster().machine(weakest).is_some());
    }
}

#[test]
fn the_staff_does_not_sell_what_the_player_has_just_ordered() {
    let mut campaign = delegating(&[Chore::Replacement], 1);
    campaign.set_cash(CBills(500_000_000));
    let design = campaign.stock().lots.values().next().unwrap().design.clone();
    for _ in 0..6 {
        campaign.apply(MarketCommand::Order(design.clone(), None)).unwrap();
    }
    do_delegated_chores(&mut campaign).unwrap();
    assert_eq!(campaign.roster().machines().count(), 18);
}

#[test]
fn the_staff_declines_a_hopeless_battle() {
    let mut campaign = delegating(&[Chore::Deployment], 1);
    campaign.rig_even_enemy();
    let lance = play_to_battle(&mut campaign);
    let kept = campaign.toe().get(lance).unwrap().members()[0];
    let sold: Vec<_> = campaign
        .roster()
        .machines()
        .map(|(id, _)| id)
        .filter(|&id| id != kept)
        .collect();
    for id in sold {
        campaign.apply(MarketCommand::Sell(id)).unwrap();
    }
    do_delegated_chores(&mut campaign).unwrap();
    assert_eq!(campaign.history().battles[0].result, BattleResult::Declined);
}

#[test]
fn a_forecast_sees_ruin_in_debts_that_the_contract_cannot_meet() {
    for (cash, ruined) in [(5_000_000, 0), (-500_000_000, 2)] {
        let mut campaign = company(1);
        let offer = campaign.rig_quiet_offer(7);
        campaign.set_cash(CBills(cash));
        let contract_forecast = ContractForecastInput::new(&campaign, offer)
            .unwrap()
            .run(0..2, |_| ControlFlow::Continue(()))
            .unwrap();
        assert_eq!(contract_forecast.chance(|play| play.is_ruined).times, ruined);
    }
}

#[test]
fn a_forecast_whose_play_is_refused_gives_the_refusal() {
    let mut campaign = company(1);
    let offer = campaign.rig_quiet_offer(7);
    campaign.rig_date(jiff::civil::date(8999, 12, 1));
    let forecast_input = ContractForecastInput::new(&campaign, offer).unwrap();
    assert_eq!(
        forecast_input.run(0..2, |_| ControlFlow::Continue(())),
        Err(Refusal::EndOfTime(9000))
    );
}
