use jiff::ToSpan;

use super::*;
use crate::contract::Outcome;
use crate::force::{Duty, Points};
use crate::money::Account;

fn signed_on(roll: u8, mut campaign: Campaign) -> Campaign {
    let offer = campaign.rig_offer(roll);
    campaign.must(Command::Accept(offer));
    campaign.must(Command::AssignEnough);
    campaign
}

#[test]
fn the_clan_force_of_the_rules_owes_two_stars_on_a_seven_and_three_on_an_eleven() {
    let mut campaign = force_of("CW", &[(UnitKind::Mek, 10), (UnitKind::Vehicle, 5), (UnitKind::Fighter, 5)]);
    let [usual, heavy] = [7, 11].map(|roll| {
        let offer = campaign.rig_offer(roll);
        campaign.prospect(offer).unwrap().quote
    });
    assert_eq!((usual.requirement.points, usual.requirement.available), (Points::whole(15_u8), 3));
    assert_eq!((usual.requirement.required, heavy.requirement.required), (2, 3));
    assert_eq!(heavy.pay.total(), usual.pay.total().share(3, 2));
}

#[test]
fn base_pay_is_a_twentieth_of_the_value_that_counts() {
    let mut campaign = force_of("MERC", &[]);
    campaign.add("Maul ML-1", 2, Some(Toe::ROOT));
    campaign.add("Caravel DropShip", 1, Some(Toe::ROOT));
    campaign.add("Donjon DJ-9", 1, None);
    let prospect = &campaign.prospects()[0];
    let monthly = Catalogue::built_in().named("Maul ML-1").unwrap().price().share(2, 20);
    assert_eq!(prospect.quote.pay.lines[0].amount, monthly.times(prospect.offer.mission.months));
    assert!(prospect.is_short());
}

#[test]
fn an_offer_keeps_its_roll_and_follows_the_toe() {
    let mut campaign = company(1);
    let (offer, lances) = (campaign.rig_offer(12), campaign.forces());
    let required = |campaign: &Campaign| {
        campaign.prospect(offer).map(|it| (it.quote.requirement.roll, it.quote.requirement.required))
    };
    assert_eq!(required(&campaign), Ok((12, 3)));
    campaign.must(Command::SetDuty(lances[0], Duty::Support));
    assert_eq!(required(&campaign), Ok((12, 2)));
    campaign.must(Command::SetDuty(Toe::ROOT, Duty::Support));
    assert!(campaign.prospects().is_empty() && campaign.refusal(Command::Accept(offer)).contains("scores any points"));
    campaign.must(Command::SetDuty(Toe::ROOT, Duty::Combat));
    assert_eq!(required(&campaign), Ok((12, 3)));
}

#[test]
fn every_faction_gets_sane_offers() {
    for (faction, size) in
        Faction::all().flat_map(|faction| [ForceSize::Lance, ForceSize::Battalion].map(|size| (faction, size)))
    {
        let mut campaign = Charter::new("Any", faction, size, Seed(1)).found().unwrap();
        for _ in 0..20 {
            campaign.roll_offers();
            let prospects = campaign.prospects();
            assert!(prospects.len() >= 3, "{}", faction.key);
            for Prospect { offer, quote, .. } in prospects {
                assert!(quote.pay.total() > CBills::ZERO && quote.requirement.required >= 1);
                assert!(offer.enemy != offer.employer && offer.enemy != faction);
            }
        }
    }
}

#[test]
fn signing_freezes_the_terms_the_base_size_and_the_points() {
    let mut campaign = signed_on(7, company(1));
    let (contract, standing) = (campaign.contract().unwrap().clone(), campaign.standing().unwrap());
    assert_eq!((standing.ready, standing.needed, standing.short), (Points::whole(8_u8), Points::whole(8_u8), 0));
    let mut table = campaign.table().clone();
    table.organisations[0].levels[0].size = 6;
    table.organisations[0].tenths.0.insert(UnitKind::Mek, Points { tenths: 3 });
    campaign.must(Command::SetTable(table));
    campaign.add("Donjon DJ-9", 8, Some(Toe::ROOT));
    assert_eq!((campaign.contract(), campaign.standing()), (Some(&contract), Some(standing)));
}

#[test]
fn a_force_smaller_than_one_formation_owes_only_itself() {
    let standing = signed_on(7, force_of("MERC", &[(UnitKind::Mek, 3)])).standing().unwrap();
    assert_eq!((standing.needed, standing.short), (Points::whole(3_u8), 0));
}

#[test]
fn a_lance_without_pilots_is_short_at_once_and_ends_in_breach() {
    let mut campaign = signed_on(11, company(1));
    for id in campaign.members(campaign.forces()[0]) {
        campaign.must(Command::Unseat(campaign.roster().machine(id).unwrap().crew().unwrap()));
    }
    assert_eq!(campaign.standing().unwrap().short, 1);
    campaign.live.contract.as_mut().unwrap().assigned.clear();
    let signed = campaign.contract().unwrap().clone();
    let stops: Vec<_> = (0..6).map(|_| campaign.advance_to_decision().unwrap()).collect();
    assert_eq!(stops, [&[Stop::Shortfall; 5][..], &[Stop::ContractEnded]].concat());
    assert_eq!(campaign.history().contracts[0].outcome, Outcome::Breach);
    let (past, days) = (&campaign.history().contracts[0], |from: Date, to: Date| i64::from((to - from).get_days()));
    let monthly = signed.payments().next().unwrap().1;
    let earned = signed.quote.advance().share(days(past.start, past.end), days(past.start, signed.end()));
    assert_eq!(past.paid, earned + monthly, "the unearned advance is repaid");
}

#[test]
fn battle_losses_are_excused_for_thirty_days() {
    let mut campaign = signed_on(11, company(1));
    let (lost, today) = (campaign.members(campaign.forces()[0])[0], campaign.date());
    let machine = campaign.roster().machine(lost).unwrap().clone();
    campaign.live.contract.as_mut().unwrap().excuse(lost, &machine, today);
    assert_eq!(campaign.standing().unwrap().excused, Points::ZERO, "a unit that is ready counts only once");
    campaign.remove_machine(lost);
    let short_after = |days: i64| campaign.contract().unwrap().standing(campaign.force(), today + days.days()).short;
    assert_eq!([0, 30, 31].map(short_after), [0, 0, 1]);
}

#[test]
fn a_contract_without_battles_changes_cash_by_its_estimate() {
    for start_day in [0, 14, 30] {
        let mut campaign = company(4);
        (0..start_day).for_each(|_| campaign.must(Command::AdvanceDay));
        campaign.live.offers[0].mission.battle_chance = 0;
        let prospect = &campaign.prospects()[0];
        let (offer, expected) = (prospect.offer.id, campaign.cash() + prospect.profit.total());
        campaign.must(Command::Accept(offer));
        campaign.must(Command::AssignEnough);
        // Or the first battle would come regardless of its chance.
        campaign.live.contract.as_mut().unwrap().battles = 1;
        assert_eq!(campaign.advance_to_decision(), Ok(Stop::ContractEnded));
        assert_eq!((campaign.cash(), campaign.history().contracts[0].outcome), (expected, Outcome::Success));
        let entries = campaign.history().ledger.entries().iter();
        let paid: CBills =
            entries.filter(|entry| entry.account == Account::ContractPay).map(|entry| entry.amount).sum();
        assert_eq!(paid, campaign.history().contracts[0].paid);
    }
}
