//! Contracts in force: travel, shortfall, breach, subcontracts and the estimate.

use jiff::ToSpan;

use super::*;
use crate::contract::{CombatRole, ContractOutcome};
use crate::unit::Location;

impl Campaign {
    pub fn rig_date(&mut self, date: Date) {
        self.live.date = date;
    }
}

fn quiet(roll: u8, months: u8, seed: u64) -> Campaign {
    let mut campaign = company(seed);
    let offer = campaign.rig_quiet_offer(roll);
    campaign.live.offers[0].mission.months = months;
    campaign.sign(offer);
    campaign
}

fn land(campaign: &mut Campaign) {
    campaign.pass(campaign.contract().unwrap().start() - campaign.date());
}

fn see_out(campaign: &mut Campaign, id: OfferId) -> PastContract {
    while campaign.contract_by_id(id).is_ok() {
        campaign.must(if campaign.pending_battle().is_some() {
            Command::Battle(BattleCommand::Decline)
        } else {
            Command::AdvanceDay
        });
    }
    campaign.history().contracts.last().unwrap().clone()
}

#[test]
fn a_contract_without_battles_changes_cash_by_its_estimate() {
    for (seed, start_day) in (0..12).zip([0, 14, 30].into_iter().cycle()) {
        let mut campaign = company(seed);
        campaign.pass(start_day.days());
        let offer = campaign.rig_quiet_offer(7);
        let is_plain = seed < 6;
        campaign.live.offers[0].mission.months = [3, 4, 18][seed as usize / 4];
        if !is_plain {
            campaign.must(FinanceCommand::Borrow(CBills(3_000_000)));
            let id = campaign.members(campaign.forces()[0])[0];
            campaign
                .live
                .roster
                .machine_mut(id)
                .unwrap()
                .condition
                .set_armor(Location::Head, false, 0);
            campaign.must(HangarCommand::Repair(vec![id]));
        }
        let priced_offer = campaign.priced_offer(offer).unwrap();
        let profit = priced_offer.profit.total();
        let change = priced_offer.cash_change.total();
        let end = priced_offer.offer.end(campaign.date());
        let cash = campaign.cash();
        campaign.sign(offer);
        let past = see_out(&mut campaign, offer);
        assert_eq!(
            (campaign.cash() - cash, past.end, past.outcome),
            (change, end, ContractOutcome::Success)
        );
        assert_eq!(
            (past.estimate, past.profit(), profit == change),
            (profit, profit, is_plain)
        );
        assert_eq!(
            campaign.cash(),
            campaign
                .history()
                .ledger
                .entries()
                .iter()
                .map(|entry| entry.amount)
                .sum()
        );
    }
}

#[test]
fn a_lance_without_pilots_is_short_at_once_and_ends_in_breach() {
    let mut campaign = quiet(11, 6, 1);
    land(&mut campaign);
    for id in campaign.members(campaign.forces()[0]) {
        campaign.must(PersonnelCommand::Unseat(campaign.machine(id).unwrap().crew().unwrap()));
    }
    let signed = campaign.contract().unwrap().clone();
    assert_eq!(campaign.fulfilment(&signed).short, 1);
    let stops: Vec<_> = (0..6).map(|_| campaign.next_stop()).collect();
    assert_eq!(stops, [&[Stop::Shortfall; 5][..], &[Stop::ContractEnded]].concat());
    let past = &campaign.history().contracts[0];
    let days = |to: Date| i64::from((to - signed.start()).get_days());
    let earned = signed.quote.advance().share(days(past.end), days(signed.end()));
    assert_eq!(
        (past.outcome, past.accounts.pay),
        (ContractOutcome::Breach, earned + signed.payments().next().unwrap().1)
    );
    assert_eq!(
        (
            campaign.reputation().points(),
            campaign.reputation().favour(signed.offer.employer.key)
        ),
        (25, -3)
    );
}

#[test]
fn forces_that_are_assigned_only_for_mondays_count_as_short_and_dodge_no_battle() {
    let mut campaign = quiet(7, 6, 1);
    land(&mut campaign);
    for _ in 0..21 {
        let is_shown = campaign.date().weekday().to_sunday_zero_offset() <= 1;
        for id in campaign.forces() {
            campaign.must(ContractCommand::Assign(id, None));
        }
        if is_shown {
            campaign.must(ContractCommand::AssignEnough);
        }
        campaign.must(Command::AdvanceDay);
    }
    assert!(campaign.contract().unwrap().warnings >= 2);

    let mut absent = company(1);
    absent.must(ContractCommand::Accept(absent.offers()[0].id));
    assert_eq!(absent.next_stop(), Stop::Arrived);
    while absent.pending_battle().is_none() {
        absent.must(Command::AdvanceDay);
    }
    assert!((absent.date() - absent.contract().unwrap().start()).get_days() <= 10);
}

#[test]
fn battle_losses_are_excused_for_thirty_days() {
    let mut campaign = quiet(11, 6, 1);
    land(&mut campaign);
    let lost = campaign.members(campaign.forces()[0])[0];
    let today = campaign.date();
    let machine = campaign.machine(lost).unwrap().clone();
    campaign.live.contracts[0].excuse(lost, &machine, today);
    assert_eq!(
        campaign.first_fulfilment().excused,
        Points::ZERO,
        "a unit that is ready counts only once"
    );
    campaign.remove_machine(lost);
    while campaign.next_stop() != Stop::Shortfall {}
    assert_eq!(
        (campaign.date(), campaign.contract().unwrap().warnings),
        (today + 31.days(), 0)
    );
}

#[test]
fn abandoning_repays_the_advance_that_is_not_earned() {
    let mut campaign = quiet(7, 6, 1);
    let cash = company(1).cash();
    let contract = campaign.contract().unwrap().clone();
    campaign.must(ContractCommand::Abandon(contract.offer.id));
    assert_eq!(
        (campaign.cash(), campaign.reputation().points()),
        (cash - contract.quote.fare, 25)
    );
    assert!(campaign.contract().is_none() && !campaign.offers().is_empty());
}

#[test]
fn signing_only_to_decline_every_battle_loses_money() {
    for seed in 0..40 {
        let mut campaign = company(seed);
        let offer = campaign.offers()[0].id;
        let cash = campaign.cash();
        campaign.sign(offer);
        let past = see_out(&mut campaign, offer);
        assert!(
            campaign.cash() < cash && past.outcome == ContractOutcome::Breach && past.accounts.pay <= CBills::ZERO,
            "{seed}"
        );
    }
}

#[test]
fn a_garrison_brings_a_subcontract_for_one_formation_of_its_own() {
    let mut campaign = quiet(7, 18, 1);
    campaign.live.contracts[0].offer.mission.garrison = true;
    assert_eq!(campaign.next_stop(), Stop::Subcontract);
    campaign.live.offers[0].mission.battle_chance = 0;
    let priced_offer = campaign.priced_offer(campaign.offers()[0].id).unwrap();
    let id = priced_offer.offer.id;
    let expected = campaign.cash() + priced_offer.cash_change.total();
    assert_eq!(
        (
            priced_offer.quote.requirement.required,
            priced_offer.quote.fare,
            priced_offer.is_short()
        ),
        (1, CBills::ZERO, false)
    );
    campaign.sign(id);
    assert_eq!(
        campaign
            .contracts()
            .iter()
            .map(|contract| contract.assigned.len())
            .collect::<Vec<_>>(),
        [2, 1]
    );
    let past = see_out(&mut campaign, id);
    assert_eq!(
        (past.outcome, past.profit(), campaign.cash()),
        (ContractOutcome::Success, past.estimate, expected)
    );
    assert_eq!(campaign.contracts().len(), 1);
}

#[test]
fn training_earns_experience_and_counts_only_on_cadre_duty() {
    let mut campaign = quiet(7, 6, 1);
    campaign.live.contracts[0].offer.mission.role = CombatRole::Fight;
    let &lance = campaign.contract().unwrap().assigned.keys().next().unwrap();
    let contract = campaign.contract().unwrap().offer.id;
    campaign.must(ContractCommand::Assign(
        lance,
        Some(Post {
            contract,
            role: CombatRole::Train,
        }),
    ));
    assert_eq!(campaign.first_fulfilment().short, 1);
    campaign.live.contracts[0].offer.mission.role = CombatRole::Train;
    assert_eq!(campaign.first_fulfilment().short, 0);
    land(&mut campaign);
    campaign.pass(2.months());
    assert_eq!(
        campaign
            .roster()
            .people()
            .filter(|(_, person)| person.experience_points == 2 * 2)
            .count(),
        4
    );
}

#[test]
fn a_reserve_relieves_a_battered_formation() {
    let mut campaign = quiet(7, 6, 1);
    let tired = *campaign.contract().unwrap().assigned.keys().next().unwrap();
    let post = campaign.post_of(tired);
    let fresh = campaign
        .forces()
        .into_iter()
        .find(|&id| campaign.post_of(id).is_none())
        .unwrap();
    assert!(campaign.refusal(ContractCommand::Relieve(tired)).contains("fitter"));
    campaign.must(PersonnelCommand::Unseat(
        campaign.machine(campaign.members(tired)[0]).unwrap().crew().unwrap(),
    ));
    campaign.must(ContractCommand::Relieve(tired));
    assert_eq!(
        (
            campaign.post_of(fresh),
            campaign.post_of(tired),
            campaign.first_fulfilment().short
        ),
        (post, None, 0)
    );
}
