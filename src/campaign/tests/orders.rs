//! Orders for one unit, wards, the priority target, and what each unit is worth to the campaign.

use super::*;
use crate::battle::{BattleRole, Entrant, Side, Stake, UnitId, audit_entrants};
use crate::unit::Experience;

/// Returns a company with one Lance deployed, that Lance, and its units in the order of their entrants.
fn deployed() -> (Campaign, FormationId, Vec<MachineId>) {
    let mut campaign = company(1);
    let lance = play_to_battle(&mut campaign);
    campaign.must(BattleCommand::Deploy(lance, true));
    let units = campaign.line_up().unwrap().machines;
    (campaign, lance, units)
}

fn orders(role: BattleRole, ward: Option<MachineId>) -> GivenOrders {
    let standing = StandingOrders {
        role,
        ..StandingOrders::default()
    };
    GivenOrders { standing, ward }
}

/// Reads something off each of the player's entrants, as the battle would be set up now.
fn of_each<T>(campaign: &Campaign, read: fn(&Entrant) -> T) -> Vec<T> {
    let (setup, sent) = campaign.set_up_battle().unwrap();
    setup.entrants[..sent.len()].iter().map(read).collect()
}

#[test]
fn a_units_own_orders_are_saved_and_stand_above_its_formations_until_they_are_cleared() {
    use BattleRole::{Hold, Scout};
    let (mut campaign, lance, units) = deployed();
    campaign.must(BattleCommand::SetOrders(lance, orders(Hold, None)));
    let command = Command::from(BattleCommand::SetUnitOrders(units[1], Some(orders(Scout, None))));
    assert!(command.is_undoable());
    campaign.must(command);
    campaign = campaign.reloaded();
    assert_eq!(of_each(&campaign, |unit| unit.orders.role), [Hold, Scout, Hold, Hold]);
    campaign.must(BattleCommand::SetUnitOrders(units[1], None));
    assert_eq!(of_each(&campaign, |unit| unit.orders.role), [Hold; 4]);
}

#[test]
fn a_guard_is_given_its_ward_only_if_that_takes_the_field() {
    use BattleRole::{Guard, Line};
    let (mut campaign, lance, units) = deployed();
    campaign.must(BattleCommand::SetOrders(lance, orders(Guard, Some(units[2]))));
    campaign = campaign.reloaded();
    let guard = (Guard, Some(UnitId(2)));
    assert_eq!(
        of_each(&campaign, |unit| (unit.orders.role, unit.tasking.ward)),
        [guard, guard, (Line, None), guard]
    );
    campaign.must(BattleCommand::LeaveBehind(units[0], true));
    assert_eq!(of_each(&campaign, |unit| unit.tasking.ward)[0], Some(UnitId(1)));
    campaign.must(BattleCommand::LeaveBehind(units[2], true));
    assert_eq!(of_each(&campaign, |unit| unit.tasking.ward), [None; 2]);

    let own_guard = Some(orders(Guard, Some(units[1])));
    let refusal = campaign.refusal(BattleCommand::SetUnitOrders(units[1], own_guard));
    assert!(refusal.contains("cannot guard itself"), "{refusal}");
}

#[test]
fn a_machine_that_leaves_takes_its_orders_along_and_a_save_cannot_name_it() {
    let (mut campaign, lance, units) = deployed();
    let guarding = orders(BattleRole::Guard, Some(units[0]));
    campaign.must(BattleCommand::SetOrders(lance, guarding));
    campaign.must(BattleCommand::SetUnitOrders(units[1], Some(guarding)));
    campaign.must(BattleCommand::SetUnitOrders(units[0], Some(GivenOrders::default())));
    campaign.remove_machine(units[0]);
    assert_eq!(campaign.own_orders(units[0]), None);
    assert_eq!(campaign.own_orders(units[1]), Some(orders(BattleRole::Guard, None)));
    assert_eq!(campaign.orders(lance).ward, None);
    campaign.refusal(BattleCommand::SetOrders(lance, guarding));

    for (unit, fault) in [(units[0], "orders for machine"), (units[1], "orders to guard machine")] {
        let mut damaged = campaign.clone();
        damaged.live.unit_orders.insert(unit, guarding);
        assert!(damaged.audit().unwrap_err().contains(fault));
    }
}

#[test]
fn every_unit_is_given_the_priority_target_and_the_next_battle_has_none() {
    let (mut campaign, _, units) = deployed();
    let lent = campaign.line_up().unwrap().entrants.remove(0);
    let scenario = &mut campaign.rigged_pending_battle().scenario;
    scenario.convoy = vec![Entrant::fresh(Side::Blue, lent.design)];
    let enemies = scenario.enemy.len();
    campaign.refusal(BattleCommand::SetQuarry(Some(EnemyUnitId(enemies))));
    campaign.must(BattleCommand::SetQuarry(Some(EnemyUnitId(enemies - 1))));
    campaign = campaign.reloaded();
    let last = UnitId((units.len() + enemies) as u8);
    assert_eq!(of_each(&campaign, |unit| unit.tasking.quarry), [Some(last); 4]);

    let mut damaged = campaign.clone();
    damaged.rigged_pending_battle().quarry = Some(EnemyUnitId(enemies));
    assert!(damaged.audit().unwrap_err().contains("priority target is missing"));

    campaign.must(BattleCommand::Decline);
    play_to_battle(&mut campaign);
    assert_eq!(campaign.pending_battle().unwrap().quarry, None);
}

#[test]
fn a_ward_must_be_a_friend_and_a_priority_target_an_enemy() {
    let (campaign, ..) = deployed();
    let entrants = campaign.line_up().unwrap().entrants;
    let [friend, enemy, nobody] = [1, entrants.len() - 1, entrants.len()].map(|place| Some(UnitId(place as u8)));
    let is_sound = |ward, quarry| {
        let mut entrants = entrants.clone();
        entrants[0].tasking.ward = ward;
        entrants[0].tasking.quarry = quarry;
        audit_entrants(&entrants).is_ok()
    };
    assert!(is_sound(friend, enemy));
    assert!(!is_sound(enemy, None) && !is_sound(nobody, None));
    assert!(!is_sound(None, friend) && !is_sound(None, nobody));
}

#[test]
fn an_elite_pilot_raises_the_stake_and_a_cheap_tank_lowers_it() {
    let (mut campaign, _, units) = deployed();
    let design = |name| Catalogue::built_in().named(name).unwrap();
    let seat = |campaign: &mut Campaign, unit, experience| {
        let machine = campaign.machine(unit).unwrap();
        let pilot = Person::new("Pilot".into(), machine.trade(), experience);
        let crew = machine.crew().unwrap();
        *campaign.live.roster.person_mut(crew).unwrap() = pilot;
    };
    for &unit in &units {
        campaign.rig_design(unit, design("Glaive GL-5"));
        seat(&mut campaign, unit, Experience::Regular);
    }
    assert_eq!(of_each(&campaign, |unit| unit.tasking.stake), [Stake::default(); 4]);

    seat(&mut campaign, units[0], Experience::Elite);
    campaign.rig_design(units[3], design("Skiff Hovertank"));
    seat(&mut campaign, units[3], Experience::Regular);
    let stakes = of_each(&campaign, |unit| unit.tasking.stake.0);
    assert!(stakes[0] > 120 && stakes[0] <= 200, "{stakes:?}");
    assert!(stakes[3] >= 60 && stakes[3] < stakes[1], "{stakes:?}");
}
