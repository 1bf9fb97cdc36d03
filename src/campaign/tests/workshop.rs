//! The workshop's commands. The first machine of each company here is made a Halberd.

mod loops;

use jiff::ToSpan;

use super::*;
use crate::battle::{Entrant, Fate, Side};
use crate::campaign::battle_outcome::BattleOutcome;
use crate::contract::SalvageClause;
use crate::roster::{Spare, Trade, Unready};
use crate::unit::{Location, System};
use crate::workshop::tests::{HALBERD, design, edited, find, halberd_with_a_laser, hit, hit_engine, spare, swap};
use crate::workshop::{Hold, OrderId, OrderKind, Worksite};

fn with_a_halberd() -> (Campaign, MachineId) {
    let mut campaign = company(1);
    let id = campaign.members(campaign.forces()[0])[0];
    campaign.rig_design(id, &design(HALBERD));
    (campaign, id)
}

/// Lands on a contract that has no battles.
fn land(campaign: &mut Campaign, is_garrison: bool) {
    let offer = campaign.rig_quiet_offer(2);
    campaign.live.offers[0].mission.garrison = is_garrison;
    campaign.rig_jumps(0);
    campaign.sign(offer);
}

fn order(machine: MachineId, kind: OrderKind) -> OrderId {
    OrderId { machine, kind }
}

/// It takes days, and uses a large laser from the store.
fn order_long_refit(campaign: &mut Campaign, id: MachineId) {
    let new = edited(&design(HALBERD), 3025, |draft| {
        swap(draft, Location::LeftArm, "PPC", "Large Laser");
        swap(draft, Location::RightArm, "PPC", "Large Laser");
        draft
            .place(find(draft, "Medium Laser", Location::LeftTorso), Location::Head)
            .unwrap();
    });
    campaign.must(WorkshopCommand::Refit(id, new));
}

fn buy_a_large_laser(campaign: &mut Campaign) {
    let laser = spare(&halberd_with_a_laser(), "Large Laser");
    campaign.must(WorkshopCommand::BuySpares(laser, 1));
}

#[test]
fn a_refit_is_paid_for_when_it_is_ordered_and_done_on_the_day_that_was_given() {
    let (mut campaign, id) = with_a_halberd();
    let new = halberd_with_a_laser();
    let plan = campaign.plan_refit(id, &new).unwrap();
    assert_eq!(campaign.days_to_refit(id, &plan), Some(1));
    let [cash, worth] = [campaign.cash(), campaign.net_worth()];
    campaign.must(WorkshopCommand::Refit(id, new.clone()));
    assert_eq!([campaign.cash(), campaign.net_worth()], [cash - CBills(100_000), worth]);
    assert!(
        campaign
            .refusal(WorkshopCommand::Refit(id, new.clone()))
            .contains("is ordered")
    );
    assert!(campaign.refusal(MarketCommand::Sell(id)).contains("cancel it first"));

    assert_eq!(campaign.next_day(), Ok(vec![Stop::Repaired]));
    assert_eq!(campaign.machine(id).unwrap().design, new);
    assert_eq!(campaign.workshop().store().shelves(), [(spare(&new, "PPC"), 1)]);
    let news = &campaign.history().journal.last().unwrap().text;
    assert_eq!(news, "The Halberd HB-2 is refitted, and is now the Halberd X.");
    assert!(campaign.net_worth() <= worth - CBills(50_000));
    assert_eq!(campaign.reloaded(), campaign);
}

#[test]
fn cancelling_a_refit_that_is_half_done_loses_nothing() {
    let (mut campaign, id) = with_a_halberd();
    hit(campaign.live.roster.machine_mut(id).unwrap(), "PPC", Location::LeftArm);
    buy_a_large_laser(&mut campaign);
    let before = campaign.clone();
    order_long_refit(&mut campaign, id);
    campaign.pass(1.day());
    assert_eq!(
        campaign.roster().readiness(campaign.machine(id).unwrap()),
        Err(Unready::InPieces)
    );
    assert_eq!(
        (campaign.workshop().store().shelves().len(), campaign.net_worth()),
        (0, before.net_worth())
    );
    assert_eq!(campaign.reloaded(), campaign);

    campaign.must(WorkshopCommand::Cancel(order(id, OrderKind::Refit)));
    assert_eq!(campaign.machine(id), before.machine(id));
    assert_eq!(
        (campaign.workshop(), campaign.cash()),
        (before.workshop(), before.cash())
    );
}

#[test]
fn a_machine_that_is_struck_off_gives_back_what_its_refit_held() {
    let (mut campaign, id) = with_a_halberd();
    buy_a_large_laser(&mut campaign);
    let before = campaign.clone();
    order_long_refit(&mut campaign, id);
    campaign.must(OptionsCommand::SetGameMaster(true));
    campaign.must(GameMasterEdit::RemoveMachine(id));
    assert_eq!(
        (campaign.workshop(), campaign.cash()),
        (before.workshop(), before.cash())
    );
}

#[test]
fn the_place_of_work_follows_the_contract_and_a_recovery_truck_stands_in_for_a_base() {
    let (mut garrison, id) = with_a_halberd();
    assert_eq!(
        garrison.worksite(),
        Worksite::Industrial,
        "a mercenary begins at a hiring hall"
    );
    let mut raid = garrison.clone();
    land(&mut garrison, true);
    assert!(garrison.worksite() >= Worksite::Base);

    land(&mut raid, false);
    let moved = edited(&design(HALBERD), 3025, |draft| {
        draft
            .place(find(draft, "Medium Laser", Location::LeftTorso), Location::Head)
            .unwrap();
    });
    let refit = WorkshopCommand::Refit(id, moved);
    raid.add("Packhorse Recovery Truck", 1, None);
    assert!(
        raid.refusal(refit.clone())
            .starts_with("The force is in the field. A maintenance refit")
    );
    let (truck, _) = raid.roster().machines().last().unwrap();
    raid.must(PersonnelCommand::Recruit(
        Trade::Crew(UnitKind::NonCombatant),
        Some(truck),
    ));
    raid.must(refit);
}

#[test]
fn an_omni_that_is_deployed_changes_its_pods_on_the_day_and_fights_with_the_new_ones() {
    let mut campaign = force_of("CW", &[(UnitKind::Mek, 5)]);
    let star = play_to_battle(&mut campaign);
    let id = campaign.members(star)[0];
    let prime = design("Sambar Prime");
    campaign.rig_design(id, &prime);
    campaign.must(BattleCommand::Deploy(star, true));
    let other = edited(&prime, campaign.year(), |draft| {
        swap(draft, Location::RightTorso, "CLMediumPulseLaser", "CLERMediumLaser");
    });
    let plan = campaign.plan_refit(id, &other).unwrap();
    assert_eq!(campaign.days_to_refit(id, &plan), Some(0));
    campaign.must(WorkshopCommand::Refit(id, other.clone()));
    let (setup, machines) = campaign.set_up_battle().unwrap();
    let place = machines.iter().position(|&sent| sent == id).unwrap();
    assert_eq!(setup.entrants[place].design, other);
    assert_eq!(campaign.reloaded(), campaign);
}

#[test]
fn a_spare_that_is_bought_comes_after_its_days_and_frees_a_repair_that_waits() {
    let (mut campaign, id) = with_a_halberd();
    let engine = Spare::of_system(&design(HALBERD), System::Engine).unwrap();
    let worth = campaign.net_worth();
    campaign.must(WorkshopCommand::BuySpares(engine, 1));
    assert_eq!(campaign.net_worth(), worth - CBills(1_306_667) + CBills(653_334));
    assert!(
        campaign
            .refusal(WorkshopCommand::SellSpares(engine, 1))
            .contains("does not hold")
    );
    land(&mut campaign, false);
    hit_engine(campaign.live.roster.machine_mut(id).unwrap(), 2);
    campaign.must(HangarCommand::Repair(vec![id]));
    let scheduled = campaign.work_schedule()[0];
    assert!(matches!(scheduled.hold, Some(Hold::Parts { days: 28, .. })));
    assert_eq!(scheduled.days, Some(7));
    assert_eq!(campaign.reloaded(), campaign);
    campaign.pass(7.days());
    assert!(campaign.machine(id).unwrap().is_undamaged());
}

#[test]
fn a_contracts_profit_has_a_line_for_refits_and_spares_and_nothing_unexplained() {
    let (mut campaign, id) = with_a_halberd();
    land(&mut campaign, true);
    let worth = campaign.net_worth();
    buy_a_large_laser(&mut campaign);
    order_long_refit(&mut campaign, id);
    let wreck = campaign.members(campaign.forces()[2])[0];
    campaign.must(WorkshopCommand::Strip(wreck));
    campaign.pass(10.days());
    assert!(campaign.workshop().orders().is_empty() && campaign.machine(wreck).is_err());
    let statement = campaign.statement(campaign.contract().unwrap());
    let lines = statement.itemised(campaign.vocabulary()).lines;
    let last = lines.last().unwrap();
    assert_eq!(
        (&*last.label, last.amount),
        ("Refits and spares", campaign.net_worth() - worth)
    );
}

#[test]
fn a_cored_enemy_can_be_claimed_for_its_parts() {
    let mut campaign = company(1);
    let lance = play_to_battle(&mut campaign);
    campaign.rigged_contract().offer.clauses.salvage = SalvageClause::Share(100);
    campaign.must(BattleCommand::Deploy(lance, true));
    let line_up = campaign.line_up().unwrap();
    let mut outcome = BattleOutcome::blank(&line_up);
    outcome.result = BattleResult::Victory;
    outcome.field = Some(Side::Blue);
    let is_enemy_mek = |entrant: &Entrant| entrant.side == Side::Red && entrant.design.kind() == UnitKind::Mek;
    let cored = line_up.entrants.iter().position(is_enemy_mek).unwrap();
    outcome.units[cored].fate = Some(Fate::CenterTorso);
    outcome.units[cored] = outcome.units[cored].clone().completed(&line_up.entrants[cored]);
    campaign.must(BattleCommand::Settle(Box::new(outcome)));

    let (&id, wreck) = campaign.pending_salvage().unwrap().wrecks.first_key_value().unwrap();
    let spares = wreck.machine.sound_spares().count() as u32;
    assert!(wreck.machine.is_write_off() && spares > 0);
    campaign.must(BattleCommand::ClaimForParts(id, true));
    assert_eq!(campaign.reloaded(), campaign);
    campaign.must(BattleCommand::SettleSalvage);
    let worth = campaign.net_worth();
    while !campaign.run_workshop() {}
    let shelves = campaign.workshop().store().shelves();
    assert_eq!(shelves.iter().map(|(_, count)| count).sum::<u32>(), spares);
    assert_eq!(
        (campaign.net_worth(), campaign.roster().machines().count()),
        (worth, 12)
    );
}

#[test]
fn designs_are_kept_by_name_and_can_be_taken_back() {
    let (mut campaign, _) = with_a_halberd();
    let first = halberd_with_a_laser();
    let second = edited(&first, 3025, |draft| draft.set_armor(Location::Head, false, 1).unwrap());
    campaign.must(WorkshopCommand::SaveDesign(first.clone()));
    let snapshot = campaign.snapshot();
    assert!(Command::from(WorkshopCommand::SaveDesign(second.clone())).is_undoable());
    campaign.must(WorkshopCommand::SaveDesign(second.clone()));
    assert_eq!(campaign.reloaded().workshop().designs(), [second]);
    campaign.restore(snapshot);
    assert_eq!(campaign.workshop().designs(), [first]);
    campaign.must(WorkshopCommand::DeleteDesign("Halberd X".into()));
    assert!(
        campaign
            .refusal(WorkshopCommand::DeleteDesign("Halberd X".into()))
            .contains("no longer there")
    );
}

#[test]
fn the_audit_finds_an_order_that_does_not_fit_its_machine() {
    let (mut sound, id) = with_a_halberd();
    order_long_refit(&mut sound, id);
    sound.pass(1.day());
    let fault = |spoil: &dyn Fn(&mut Campaign)| {
        let mut campaign = sound.clone();
        spoil(&mut campaign);
        campaign.audit().unwrap_err()
    };
    assert!(fault(&|campaign| campaign.live.workshop.orders.clear()).contains("is in pieces"));
    assert!(fault(&|campaign| campaign.live.workshop.orders.extend_from_within(..)).contains("twice"));
    assert!(fault(&|campaign| campaign.rig_design(id, &design("Maul ML-1"))).contains("weighs 50 tons"));
    assert!(fault(&|campaign| campaign.live.workshop.orders[0].machine = MachineId(999)).contains("not in the roster"));
}

#[test]
fn the_receivers_cancel_refits_and_sell_the_store() {
    let (mut campaign, id) = with_a_halberd();
    buy_a_large_laser(&mut campaign);
    order_long_refit(&mut campaign, id);
    campaign.live.solvency = Solvency::Bankrupt;
    campaign.must(FinanceCommand::StartAgain);
    assert!(campaign.workshop().is_at_rest() && campaign.workshop().worth() == CBills::ZERO);
    assert_eq!(campaign.total(Account::Parts), CBills(-50_000));
}
