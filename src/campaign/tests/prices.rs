//! What sending the reserve, negotiating, declining, buying wrecks out and bidding each cost, and bring.

use super::*;
use crate::battle::{Entrant, Side};
use crate::contract::{Bid, Clause, ContractOutcome, SalvageClause, TERMS};
use crate::roster::Machine;

fn base_pay(campaign: &Campaign) -> CBills {
    campaign.priced_offers()[0].quote.pay.lines[0].amount
}

fn is_near(amount: CBills, expected: CBills) -> bool {
    (amount.0 as f64 / expected.0 as f64 - 1.0).abs() < 1e-4
}

#[test]
fn the_reserve_costs_its_fee_which_the_check_shows_first() {
    let (mut campaign, [reserve, _]) = attacked_with_a_reserve();
    let fight = Command::Battle(BattleCommand::Fight);
    assert_eq!(campaign.check(&fight), Ok(CBills::ZERO));
    campaign.must(BattleCommand::Deploy(reserve, true));
    let contract = campaign.contract().unwrap();
    let battles = contract.offer.expected_battles(2).round() as i64;
    let fee = contract.quote.pay.total().share(1, battles).percent(TERMS.reserve_fee);
    assert_eq!(campaign.check(&fight), Ok(fee));
    let fares = campaign.total(Account::Travel);
    campaign.rig_victory(|_| None);
    assert_eq!(campaign.total(Account::Travel), fares - fee);
}

#[test]
fn raising_a_clause_gives_up_the_pay_that_was_shown_whatever_the_dice_say() {
    for seed in 0..10 {
        let mut campaign = company(seed);
        campaign.live.offers[0].clauses.salvage = SalvageClause::Share(30);
        let id = campaign.offers()[0].id;
        let before = campaign.priced_offer(id).unwrap().quote.pay.total();
        let base = base_pay(&campaign);
        let price = campaign
            .price_of_negotiating(id, Clause::Salvage, campaign.means())
            .unwrap();
        campaign.must(ContractCommand::Negotiate(id, Clause::Salvage));
        assert_eq!(campaign.priced_offer(id).unwrap().quote.pay.total(), before - price);
        assert!(is_near(
            base_pay(&campaign),
            base.percent(100 - TERMS.price_of_negotiating)
        ));
    }
}

#[test]
fn declining_costs_part_of_the_battles_share_of_the_pay() {
    let (campaign, _) = attacked_with_a_reserve();
    let contract = campaign.contract().unwrap();
    let battles = contract.offer.expected_battles(2).round() as i64;
    let fine = contract.quote.pay.total().share(1, battles).percent(TERMS.fine);
    assert_eq!(campaign.check(&BattleCommand::Decline.into()), Ok(fine));
}

/// A campaign with this salvage clause and no battle waiting, and a wreck to lay out.
fn after_a_victory(clause: SalvageClause) -> (Campaign, OfferId, Machine) {
    let mut campaign = company(7);
    play_to_battle(&mut campaign);
    campaign.conclude_unfought(BattleResult::Victory).unwrap();
    campaign.live.contracts[0].offer.clauses.salvage = clause;
    let offer = campaign.contract().unwrap().offer.id;
    let wreck = Machine::new(Catalogue::built_in().named("Maul ML-1").unwrap().clone());
    (campaign, offer, wreck)
}

#[test]
fn the_share_runs_over_the_whole_contract_and_what_is_left_of_it_is_paid_at_the_end() {
    let (mut campaign, offer, wreck) = after_a_victory(SalvageClause::Share(40));
    let value = wreck.sale_price();
    campaign.lay_out_salvage(offer, vec![wreck.clone(); 2]);
    assert!(campaign.refusal(Command::AdvanceDay).contains("wrecks must be picked"));
    campaign.must(BattleCommand::SettleSalvage);
    campaign.lay_out_salvage(offer, vec![wreck]);
    campaign.must(BattleCommand::Claim(campaign.live.last_wreck, true));
    let unused = value.times(3).percent(40) - value;
    assert_eq!(campaign.reloaded().salvage_room(), unused);
    campaign.must(BattleCommand::SettleSalvage);
    assert_eq!(campaign.toe().hangar(campaign.roster()).len(), 1);
    assert_eq!(campaign.total(Account::Salvage), CBills::ZERO);

    campaign.close_contract(offer, ContractOutcome::Success).unwrap();
    assert_eq!(campaign.total(Account::Salvage), unused);
    assert_eq!(campaign.history().contracts[0].accounts.salvage_taken, value + unused);
}

#[test]
fn a_wreck_beyond_the_share_is_bought_out_for_more_than_it_would_sell_for() {
    let (mut campaign, offer, wreck) = after_a_victory(SalvageClause::Share(40));
    let value = wreck.sale_price();
    let price = (value - value.percent(40)).percent(TERMS.buy_out);
    campaign.lay_out_salvage(offer, vec![wreck]);
    let claim = BattleCommand::Claim(campaign.live.last_wreck, true);
    campaign.set_cash(price - CBills(1));
    assert!(campaign.refusal(claim.clone()).contains("beyond your share"));
    campaign.set_cash(price);
    let worth = campaign.net_worth();
    campaign.must(claim);
    assert_eq!(campaign.check(&BattleCommand::SettleSalvage.into()), Ok(price));
    campaign.must(BattleCommand::SettleSalvage);
    assert_eq!(campaign.cash(), CBills::ZERO);
    assert_eq!(campaign.contract().unwrap().unused_salvage_share(), CBills::ZERO);
    assert!(campaign.net_worth() - worth < value.percent(40));
}

#[test]
fn an_exchange_clause_is_paid_at_once() {
    let (mut campaign, offer, wreck) = after_a_victory(SalvageClause::Exchange(10));
    let paid = wreck.sale_price().percent(10);
    campaign.lay_out_salvage(offer, vec![wreck]);
    assert_eq!(
        (campaign.pending_salvage(), campaign.total(Account::Salvage)),
        (None, paid)
    );
    assert_eq!(campaign.contract().unwrap().unused_salvage_share(), CBills::ZERO);
}

#[test]
fn a_lower_bid_brings_more_reward_and_honour_and_fewer_points_to_the_field() {
    let unbid = force_of("CJF", &[(UnitKind::Mek, 15)]);
    let mut rewards = vec![(
        base_pay(&unbid),
        TERMS.reputation.of(ContractOutcome::Success) as u8 + 50,
    )];
    for (bid, meks) in Bid::all().zip([5, 4, 3]) {
        let mut campaign = unbid.clone();
        let offer = campaign.offers()[0].id;
        campaign.must(ContractCommand::Bid(offer, Some(bid)));
        let pay = base_pay(&campaign);
        campaign.sign(offer);
        while campaign.next_stop() != Stop::Battle {}
        let reserve = campaign.forces().into_iter().find(|&id| campaign.post_of(id).is_none());
        let refusal = campaign.refusal(BattleCommand::Deploy(reserve.unwrap(), true));
        assert!(refusal.contains("bid the reserve away"));
        assert_eq!(campaign.reloaded().set_up_battle().unwrap().1.len(), meks);
        assert_eq!(campaign.reserve_fee(), CBills::ZERO);
        campaign.conclude_unfought(BattleResult::Victory).unwrap();
        campaign.close_contract(offer, ContractOutcome::Success).unwrap();
        rewards.push((pay, campaign.reputation().points()));
    }
    assert!(rewards.is_sorted_by(|higher, lower| higher.0 < lower.0 && higher.1 < lower.1));

    let mut mercenaries = company(1);
    let bid = ContractCommand::Bid(mercenaries.offers()[0].id, Bid::all().next());
    assert!(mercenaries.refusal(bid).contains("Only a Clan"));
}

#[test]
fn the_forecast_counts_the_reserves_fee_in_the_cost() {
    let (mut campaign, [reserve, _]) = attacked_with_a_reserve();
    let cost_of_no_runs = |campaign: &Campaign| campaign.battle_forecast_input().unwrap().empty_forecast().cost();
    assert_eq!(cost_of_no_runs(&campaign).total(), CBills::ZERO);
    campaign.must(BattleCommand::Deploy(reserve, true));
    let fee = campaign.check(&BattleCommand::Fight.into()).unwrap();
    assert!(fee > CBills::ZERO && cost_of_no_runs(&campaign).total() == fee);
}

#[test]
fn each_refusal_raises_the_fine_until_it_is_more_than_the_battles_share() {
    let (mut campaign, _) = attacked_with_a_reserve();
    let share = campaign.contract().unwrap().battle_share(1);
    for (declined, percent) in [(0, 60), (1, 80), (2, 100), (3, 120), (30, 120)] {
        campaign.rigged_contract().declined = declined;
        assert_eq!(
            campaign.check(&BattleCommand::Decline.into()),
            Ok(share.percent(percent))
        );
    }
}

#[test]
fn a_reserve_that_is_still_on_its_way_does_not_make_a_token_into_a_force() {
    let (mut campaign, [reserve, _]) = attacked_with_a_reserve();
    let lone = *campaign.pending_battle().unwrap().present.first().unwrap();
    let twin = Entrant::fresh(Side::Red, campaign.machine(lone).unwrap().design.clone());
    let battle = campaign.rigged_pending_battle();
    battle.present = BTreeSet::from([lone]);
    battle.scenario.enemy = vec![twin; 7];
    campaign.must(BattleCommand::Deploy(reserve, true));
    assert!(campaign.deployed_value().share(4, 1) > campaign.pending_battle().unwrap().scenario.enemy_value());
    assert!(campaign.refusal(BattleCommand::Fight).contains("only a token"));
}
