//! The briefing: the objective, both forces, the orders, and declining.

use eframe::egui::{Key, Modifiers};

use crate::driver::{Save, Window, number, numbers};

/// The units and the Battle Value of the side whose caption begins so.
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
    let mut window = Window::briefed(&[]);
    window.click("Deploy Alpha Lance");
    let save = window.snapshot();
    for (objective, aim) in [
        ("LastStanding", "Drive the enemy from the field"),
        ("Probe", "Put a third of the enemy out of the fight"),
        ("Hold(Blue)", "rounds without losing half your units"),
        ("Hold(Red)", "Put half the enemy out of the fight within"),
        ("Breakthrough(Blue)", "Get half your units off the far edge"),
        ("Breakthrough(Red)", "Keep half the enemy from getting off your edge"),
        ("Chase(Blue)", "of the enemy before they get away"),
        ("Chase(Red)", "Get home, losing less than"),
        ("Recon(Blue)", "hexes of the site and home again"),
        ("Recon(Red)", "let no enemy see the site and get home"),
        ("Escort(Blue)", "Get half the convoy off the far edge"),
        ("Escort(Red)", "Keep half the convoy from getting off your edge"),
        ("BaseAttack(Blue)", "hexes of the base and no enemy as near"),
        ("BaseAttack(Red)", "let no enemy have the base to itself"),
    ] {
        window.load(save.clone().set("engagement: ", "objective", objective));
        window.go("Battles");
        window.assert_shows(&[aim]);
    }
}

#[test]
fn the_enemy_is_the_same_whoever_is_sent_and_units_count_as_they_are() {
    let mut window = Window::briefed(&[]);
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
    let mut window = Window::briefed(&[]);
    let ejected = window.is_ticked("Pilots may eject");
    window.pick("Stance", "Cautious");
    window.pick("Withdrawal", "Withdraw early");
    window.click_each(&["Pilots may eject", "Deploy Alpha Lance", "Deploy Bravo Lance"]);
    window.pick("Stance", "Aggressive");
    window.pick("Withdrawal", "Never withdraw");
    window.click_each(&["Deploy Alpha Lance", "Fight"]);
    let save = window.snapshot();
    for (pilot, orders) in [
        (
            "Carys Varga",
            format!("(stance: Cautious, withdrawal: Early, eject: {})", !ejected),
        ),
        (
            "Deniz Achebe",
            format!("(stance: Aggressive, withdrawal: Never, eject: {ejected})"),
        ),
    ] {
        let entrants = Save(save.get("record: Some", "entrants").into());
        assert_eq!(entrants.get(pilot, "orders"), orders);
    }
}

#[test]
fn declining_costs_the_pay_the_score_and_the_warnings_that_were_stated() {
    for (command, warnings) in [("House", 2), ("Liaison", 1)] {
        let mut window = Window::briefed(&[("command", command), ("months", "12"), ("battle_chance", "10")]);
        let (cash, stated) = (window.cash(), numbers(&window.text("You are docked")));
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
    let mut window = Window::serving(&[]);
    window.edit_save(|save| save.set("contracts: [", "enemy_value", "8000"));
    window.advance_to_battle();
    window.click("Deploy Alpha Lance");
    window.go("TO&E");
    window.click_row(12);
    window.click_row_with(14, Modifiers::SHIFT);
    window.press(Modifiers::NONE, Key::Delete);
    window.go("Battles");
    window.click("Deploy Charlie Lance");
    let [enemy, own] = ["CAPELLAN", "WHOM DO YOU SEND"].map(|side| strength(&window, side));
    assert!(own[0] == 1 && 4 * own[1] < enemy[1], "{own:?} against {enemy:?}");
    assert!(window.is_disabled("Fight") && !window.is_disabled("Decline…"));
    window.hover("Fight");
    window.assert_shows(&["is only a token"]);
    window.click("Deploy Alpha Lance");
    assert!(!window.is_disabled("Fight"));
}
