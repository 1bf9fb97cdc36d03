//! The briefing: the objective, both forces, the orders, and declining.

use eframe::egui::{Key, Modifiers};

use super::driver::{OfferTerms, Window, number, numbers};
use crate::battle::{BattleRole, KeptRange, Objective, Priority, Side, Stance, StandingOrders, StartPlace, Withdrawal};
use crate::contract::CommandRights;
use crate::unit::BattleValue;

/// Returns the units and the Battle Value of the side whose caption begins so.
fn strength(window: &Window, caption: &str) -> Vec<i64> {
    numbers(
        window.lines(caption)[0]
            .iter()
            .find(|label| label.contains(", BV "))
            .unwrap(),
    )
}

#[test]
fn each_objective_is_stated_from_the_players_side() {
    let mut window = Window::briefed(OfferTerms::PLAIN);
    window.click("Deploy Alpha Lance");
    let mut campaign = window.snapshot();
    for (objective, aim) in [
        (Objective::LastStanding, "Drive the enemy from the field"),
        (Objective::Probe, "Put a third of the enemy out of the fight"),
        (Objective::Hold(Side::Blue), "Hold the flagged zone for 12 rounds"),
        (
            Objective::Hold(Side::Red),
            "outnumber the enemy in the flagged zone for 3 in a row",
        ),
        (
            Objective::Breakthrough(Side::Blue),
            "Get half your units off the far edge",
        ),
        (
            Objective::Breakthrough(Side::Red),
            "Let fewer than half the enemy get off your edge",
        ),
        (Objective::Chase(Side::Blue), "of the enemy before they get away"),
        (
            Objective::Chase(Side::Red),
            "a quarter of your units. Or put half the enemy out",
        ),
        (
            Objective::Recon(Side::Blue),
            "hexes of the site and in sight of it, then home",
        ),
        (Objective::Recon(Side::Red), "let no enemy see the site and get home"),
        (Objective::Escort(Side::Blue), "Get half the convoy off the far edge"),
        (
            Objective::Escort(Side::Red),
            "let less than half the convoy get off your edge",
        ),
        (
            Objective::BaseAttack(Side::Blue),
            "hexes of the base and no enemy as near",
        ),
        (Objective::BaseAttack(Side::Red), "let no enemy have the base to itself"),
    ] {
        campaign.rigged_pending_battle().scenario.objective = objective;
        window.load(&campaign);
        window.go("Battles");
        window.assert_shows(&[aim]);
    }
}

#[test]
fn the_enemy_is_the_same_whoever_is_sent_and_units_count_as_they_are() {
    let mut window = Window::briefed(OfferTerms::PLAIN);
    let [enemy, alone] = ["CAPELLAN", "WHOM DO YOU SEND"].map(|side| strength(&window, side));
    window.click("Deploy Bravo Lance");
    let together = strength(&window, "WHOM DO YOU SEND");
    assert!(strength(&window, "CAPELLAN") == enemy && together[0] == 8 && together[1] > alone[1]);

    window.strip_head_armour(2);
    window.go("Battles");
    assert!(strength(&window, "WHOM DO YOU SEND")[1] < together[1]);
    window.select_person("Carys Varga");
    window.click("Edit…");
    window.enter("Wounds", "3");
    window.click("Apply");
    window.go("Battles");
    window.assert_shows(&["3 of 4 can fight", "stays behind"]);
    assert_eq!(strength(&window, "CAPELLAN"), enemy);
    assert_eq!(
        (window.begin_result("Draw").len(), window.enemy_rows().len() as i64),
        (7, enemy[0])
    );
}

#[test]
fn each_formation_takes_its_own_orders_into_the_battle() {
    let mut window = Window::briefed(OfferTerms::PLAIN);
    window.click("Orders for Alpha Lance");
    assert!(window.is_ticked("Pilots may eject") && !window.shows("Troops ride"));
    window.pick("Stance", "Cautious");
    window.pick("Withdrawal", "Withdraw early");
    window.pick("Start", "In cover");
    window.click_each(&[
        "Pilots may eject",
        "Take salvage",
        "Deploy Alpha Lance",
        "Deploy Bravo Lance",
    ]);
    assert!(!window.shows("Take salvage"), "a click outside closes the orders");
    window.scroll_down_over("Deploy Alpha Lance");
    window.click("Orders for Bravo Lance");
    window.pick("Role", "Assault");
    window.pick("Priority", "The weakest");
    window.pick("Range", "Short range");
    window.click_each(&["Deploy Alpha Lance", "Fight"]);
    let campaign = window.snapshot();
    let orders_of = |pilot: &str| {
        let mut entrants = campaign.last_record().setup.entrants.iter();
        entrants.find(|entrant| entrant.pilot == pilot).unwrap().orders
    };
    let alpha = StandingOrders {
        stance: Stance::Cautious,
        withdrawal: Withdrawal::Early,
        start: StartPlace::Cover,
        eject: false,
        takes_salvage: true,
        ..StandingOrders::default()
    };
    let bravo = StandingOrders {
        role: BattleRole::Assault,
        priority: Priority::Weakest,
        range: KeptRange::Short,
        ..StandingOrders::default()
    };
    assert_eq!(orders_of("Carys Varga"), alpha);
    assert_eq!(orders_of("Deniz Achebe"), bravo);
}

#[test]
fn one_unit_is_told_to_guard_another_and_an_enemy_is_made_the_priority_target() {
    let mut window = Window::briefed(OfferTerms::PLAIN);
    let line_up = window.snapshot().line_up().unwrap();
    let [guard, ward] = [0, 1].map(|place| {
        let unit = &line_up.entrants[place];
        format!("{} ({})", unit.design.name(), unit.pilot)
    });
    let own_orders = format!("{guard}: guard role");
    window.click_each(&["Target enemy 1", "Orders for Alpha Lance"]);
    window.pick("Whom the orders are for", &guard);
    window.pick("Role", "Guard");
    window.pick("Whom to guard", &ward);
    window.assert_shows(&[&own_orders, "Priority target: all your units"]);
    window.click("Clear its own orders");
    assert!(!window.shows(&own_orders) && window.shows("It follows its formation"));
    window.press(Modifiers::NONE, Key::Escape);
    window.press(Modifiers::COMMAND, Key::Z);
    assert!(window.shows(&own_orders) && !window.shows("Take salvage"));

    let entrants = window.snapshot().line_up().unwrap().entrants;
    let first_enemy = entrants.iter().position(|unit| unit.side == Side::Red);
    let tasking = entrants[0].tasking;
    assert_eq!(tasking.ward.map(|unit| unit.index()), Some(1));
    assert_eq!(tasking.quarry.map(|unit| unit.index()), first_enemy);
    assert_eq!(entrants[1].orders, StandingOrders::default());
}

#[test]
fn declining_costs_the_pay_the_score_and_the_warnings_that_were_stated() {
    for command in [CommandRights::House, CommandRights::Independent] {
        let warnings = i64::from(command.warnings_for_declining());
        let mut window = Window::briefed(OfferTerms {
            command,
            months: 12,
            battle_chance: 10,
            ..OfferTerms::PLAIN
        });
        let cash = window.cash();
        let stated = numbers(&window.text("You are docked"));
        assert!(stated[0] > 0 && stated[1..] == [warnings, 6], "{stated:?}");
        window.click_each(&["Decline…", "Decline"]);
        assert_eq!(
            [number(&window.tile("C-bills docked")), Some(window.cash() - cash)],
            [Some(-stated[0]); 2]
        );
        window.go("Contracts");
        window.assert_shows(&["Score -3"]);
        assert_eq!(numbers(&window.tile("are a breach")), [warnings]);
    }
}

#[test]
fn a_token_force_may_only_decline() {
    let mut window = Window::serving(OfferTerms::PLAIN);
    window.change_campaign(|campaign| {
        campaign.rigged_contract().quote.enemy_value = BattleValue(8000);
        campaign.rigged_operation().formation_value = BattleValue(8000);
    });
    window.advance_to_battle();
    window.click("Deploy Alpha Lance");
    window.go("TO&E");
    window.click_row(12);
    window.click_row_with(14, Modifiers::SHIFT);
    window.press(Modifiers::NONE, Key::Delete);
    window.go("Battles");
    window.scroll_down_over("Deploy Alpha Lance");
    window.click("Deploy Charlie Lance");
    let [enemy, own] = ["CAPELLAN", "WHOM DO YOU SEND"].map(|side| strength(&window, side));
    assert!(own[0] == 1 && 4 * own[1] < enemy[1], "{own:?} against {enemy:?}");
    assert!(window.is_disabled("Fight") && !window.is_disabled("Decline…"));
    window.hover("Fight");
    window.assert_shows(&["is only a token"]);
    window.click("Deploy Alpha Lance");
    assert!(!window.is_disabled("Fight"));
}
