//! The staff adds formations to a small force, when it may and when that is prudent.

use super::*;
use crate::force::Toe;

const BUYING: [Chore; 2] = [Chore::Replacement, Chore::Business];
const A_FORTUNE: CBills = CBills(900_000_000);

fn rich(faction: &str, size: ForceSize) -> Campaign {
    let new_campaign = NewCampaign::new("Growing", faction.parse().unwrap(), size, Seed(1));
    let mut campaign = new_campaign.create().unwrap();
    campaign.set_cash(A_FORTUNE);
    campaign
}

/// Does these chores for a year with no work, so that the market has been stocked many times.
fn idle(campaign: &mut Campaign, chores: &[Chore]) {
    for _ in 0..365 {
        do_chores(campaign, chores).unwrap();
        campaign.next_day().unwrap();
    }
}

/// Counts the units in each formation that have a crew and could fight.
fn sizes(campaign: &Campaign) -> Vec<usize> {
    let mut sizes = Vec::new();
    for (_, formation) in campaign.toe().combat_formations() {
        sizes.push(campaign.fighting_units(formation).count());
    }
    sizes
}

#[test]
fn a_rich_force_grows_to_four_whole_formations_of_its_own_size_and_no_further() {
    for (faction, size, meks) in [
        ("MERC", ForceSize::Lance, 4),
        ("MERC", ForceSize::Company, 4),
        ("CW", ForceSize::Company, 5),
        ("CS", ForceSize::Company, 6),
    ] {
        let mut campaign = rich(faction, size);
        idle(&mut campaign, &BUYING);
        assert_eq!(sizes(&campaign), [meks; 4], "{faction}");
        assert_eq!(campaign.toe().get(Toe::ROOT).unwrap().members(), []);
        assert_eq!(campaign.audit(), Ok(()));
    }
}

#[test]
fn a_new_formation_takes_the_spares_before_anything_is_bought() {
    let mut campaign = rich("MERC", ForceSize::Company);
    let (_, machine) = campaign.roster().machines().next().unwrap();
    let spare = crate::roster::Machine::new(machine.design.clone());
    for _ in 0..3 {
        campaign.rigged_roster().add_machine(spare.clone());
    }
    let lots = campaign.stock().lots.len();
    crate::staff::growth::add_a_formation(&mut campaign);
    assert_eq!(sizes(&campaign), [4; 4]);
    assert_eq!(campaign.stock().lots.len(), lots - 1);
}

#[test]
fn the_staff_adds_no_formation_unless_it_both_buys_and_signs() {
    for chore in BUYING {
        let mut campaign = rich("MERC", ForceSize::Company);
        do_chores(&mut campaign, &[chore]).unwrap();
        assert_eq!(sizes(&campaign), [4; 3]);
    }
}

#[test]
fn the_staff_adds_no_formation_under_contract_or_in_debt_or_out_of_four_years_costs() {
    let free = rich("MERC", ForceSize::Company);
    let mut engaged = free.clone();
    engaged.apply(ContractCommand::Accept(free.offers()[0].id)).unwrap();
    let mut indebted = free.clone();
    indebted.rig_debt(A_FORTUNE);
    let mut poor = free.clone();
    poor.set_cash(free.monthly_costs().times(48));
    for (mut campaign, formations) in [(free, 4), (engaged, 3), (indebted, 3), (poor, 3)] {
        do_chores(&mut campaign, &BUYING).unwrap();
        assert_eq!(sizes(&campaign).len(), formations);
    }
}
