use super::*;
use crate::campaign::WorkshopCommand;
use crate::roster::{Machine, MachineId};
use crate::unit::Location;
use crate::workshop::OrderKind;
use crate::workshop::tests::{HALBERD, design, halberd_with_a_laser, hit_engine, spare};

/// Every machine is of this design. It is the first of the month, on which the staff takes stock.
fn company_of(name: &str) -> (Campaign, Vec<MachineId>) {
    let mut campaign = company(1);
    let ids: Vec<_> = campaign.roster().machines().map(|(id, _)| id).collect();
    for &id in &ids {
        campaign.rig_design(id, &design(name));
    }
    (campaign, ids)
}

fn machine(campaign: &mut Campaign, id: MachineId) -> &mut Machine {
    campaign.rigged_roster().machine_mut(id).unwrap()
}

#[test]
fn the_staff_strips_a_write_off_whose_weapons_it_lacks_and_sells_the_next() {
    let (mut campaign, ids) = company_of(HALBERD);
    for (place, is_stripped) in [(0, true), (1, false)] {
        let cored = machine(&mut campaign, ids[place]);
        cored.condition.destroy_location(&cored.design, Location::CenterTorso);
        depot::replace_losses(&mut campaign, false);
        assert_eq!(campaign.workshop().has_order(ids[place], OrderKind::Strip), is_stripped);
        assert_eq!(campaign.toe().formation_of(ids[place]), None);
        for _ in 0..3 {
            campaign.next_day().unwrap();
        }
        assert_eq!(campaign.roster().machine(ids[place]), None);
    }
    assert_eq!(campaign.workshop().store().count(spare(&design(HALBERD), "PPC")), 2);
}

#[test]
fn the_staff_sells_the_spares_that_nothing_uses_and_keeps_those_for_a_design() {
    let (mut campaign, _) = company_of(HALBERD);
    let ppc = spare(&design(HALBERD), "PPC");
    let laser = spare(&halberd_with_a_laser(), "Large Laser");
    let small_laser = spare(&design("Pipit PP-1"), "Small Laser");
    for (spare, count) in [(ppc, 9), (laser, 2), (small_laser, 1)] {
        campaign.apply(WorkshopCommand::BuySpares(spare, count)).unwrap();
    }
    let mut designing = campaign.clone();
    do_chores(&mut campaign, &[Chore::Replacement]).unwrap();
    // It keeps one, and another for each four of the 24 that are fitted.
    assert_eq!(campaign.workshop().store().shelves(), [(ppc, 7)]);

    designing
        .apply(WorkshopCommand::SaveDesign(halberd_with_a_laser()))
        .unwrap();
    do_chores(&mut designing, &[Chore::Replacement]).unwrap();
    assert_eq!(designing.workshop().store().shelves(), [(ppc, 9), (laser, 2)]);
}

#[test]
fn the_staff_buys_one_spare_of_a_weapon_that_is_slow_to_come() {
    let new_campaign = NewCampaign::new("Late", "MERC".parse().unwrap(), ForceSize::Lance, Seed(1));
    let mut campaign = NewCampaign {
        year: 3045,
        ..new_campaign
    }
    .create()
    .unwrap();
    let gauss_tank = design("Counterscarp Gauss Tank");
    for id in Vec::from_iter(campaign.roster().machines().map(|(id, _)| id)) {
        campaign.rig_design(id, &gauss_tank);
    }
    campaign.set_cash(CBills(100_000_000));
    stores::keep_spares(&mut campaign);
    stores::keep_spares(&mut campaign);
    assert_eq!(
        campaign
            .workshop()
            .store()
            .count_on_order(spare(&gauss_tank, "ISGaussRifle")),
        1
    );
}

#[test]
fn a_machine_that_waits_for_parts_keeps_its_place_only_while_it_can_fight() {
    let (mut campaign, ids) = company_of(HALBERD);
    let offer = campaign.rig_quiet_offer(2);
    campaign.rig_jumps(0);
    campaign.apply(ContractCommand::Accept(offer)).unwrap();
    hit_engine(machine(&mut campaign, ids[0]), 1);
    hit_engine(machine(&mut campaign, ids[1]), 3);
    let spares = [(); 2].map(|()| campaign.rigged_roster().add_machine(Machine::new(design(HALBERD))));
    let lance = campaign.toe().formation_of(ids[1]);
    let pilot = machine(&mut campaign, ids[1]).crew();
    depot::repair(&mut campaign);
    depot::replace_losses(&mut campaign, false);
    let places = [ids[0], ids[1], spares[0], spares[1]].map(|id| campaign.toe().formation_of(id).is_some());
    assert_eq!(places, [true, false, true, false]);
    assert_eq!(
        (
            campaign.toe().formation_of(spares[0]),
            machine(&mut campaign, spares[0]).crew()
        ),
        (lance, pilot)
    );
}

#[test]
fn the_staff_signs_without_waiting_for_an_engines_parts() {
    let (mut campaign, ids) = company_of(HALBERD);
    let damaged = machine(&mut campaign, ids[0]);
    hit_engine(damaged, 1);
    damaged.condition.set_armor(Location::Head, false, 0);
    depot::repair(&mut campaign);
    assert_eq!(business::choose_offer(&mut campaign), None);
    campaign.next_day().unwrap();
    assert!(campaign.workshop().has_order(ids[0], OrderKind::Repair));
    assert!(business::choose_offer(&mut campaign).is_some());
}
