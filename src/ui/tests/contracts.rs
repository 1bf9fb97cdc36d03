//! A contract in force: roles, subcontracts, the enemy's morale, and each way in which it can end.

use eframe::egui::{Key, Modifiers};
use jiff::civil::{Weekday, date};

use super::driver::{ENDED, OfferTerms, Window, numbers};
use crate::battle::Fate;
use crate::contract::{CommandRights, Morale, SalvageClause};

/// Returns the outcome of the last contract, the reputation and the standing with its employer.
fn verdict(window: &mut Window) -> (String, i64, i64) {
    window.go("History");
    (
        window.cells(0).swap_remove(2),
        numbers(&window.text(", grade "))[0],
        window.sum_beside("Federated Suns"),
    )
}

#[test]
fn a_role_decides_which_battles_come_and_the_one_asked_for_scores_more() {
    let mut window = Window::serving(OfferTerms {
        months: 24,
        battle_chance: 100,
        ..OfferTerms::PLAIN
    });
    for (role, win, kinds) in [
        (
            "Front line",
            3,
            &[
                "Stand-up fight",
                "Probe",
                "Hold the line",
                "Assault",
                "Breakthrough",
                "Chase",
                "Base attack",
            ],
        ),
        (
            "Defence",
            2,
            &[
                "Stand-up fight",
                "Probe",
                "Hold the line",
                "Blockade",
                "Screen",
                "Escort",
                "Base defence",
            ],
        ),
        (
            "Scouting",
            2,
            &[
                "Probe",
                "Breakthrough",
                "Chase",
                "Fighting retreat",
                "Recon",
                "Escort",
                "Ambush",
            ],
        ),
    ] {
        window.go("Contracts");
        window.pick("Role of Alpha Lance", role);
        // A battle that is sighted already is of the earlier role.
        let campaign = window.snapshot();
        let war = campaign.operation(campaign.contract().unwrap().offer.id).unwrap();
        for _ in war.sighted_battles() {
            window.advance_to_battle();
            window.click_each(&["Decree", "Draw"]);
        }
        window.go("Contracts");
        for _ in 0..2 {
            window.advance_to_battle();
            assert!(
                kinds.iter().any(|kind| window.shows(&format!("{kind} at "))),
                "{role}: {:?}",
                window.texts(" at ")
            );
            assert_eq!(window.lines("A win")[0][1], format!("score +{win}"));
            window.click_each(&["Decree", "Draw"]);
        }
    }
}

#[test]
fn training_does_not_meet_the_requirement_but_earns_experience() {
    let mut window = Window::serving(OfferTerms {
        battle_chance: 0,
        ..OfferTerms::PLAIN
    });
    window.pick("Role of Alpha Lance", "Training");
    window.assert_shows(&["0 of 4 points", "4 points short"]);
    window.press(Modifiers::COMMAND, Key::Z);
    window.assert_shows(&["4 of 4 points"]);
    window.press(Modifiers::COMMAND, Key::Y);
    window.click("Bravo Lance");
    window.serve_out("Draw");
    // Two points for the success, and two for a month in Alpha Lance.
    for (pilot, points) in [("Carys Varga", 4), ("Deniz Achebe", 2)] {
        window.select_person(pilot);
        assert_eq!(window.sum_beside("Experience points"), points, "{pilot}");
    }
}

#[test]
fn a_garrison_brings_a_subcontract_for_one_more_formation_on_worse_terms() {
    let terms = OfferTerms {
        months: 60,
        garrison: true,
        battle_chance: 0,
        salvage: SalvageClause::Share(40),
        ..OfferTerms::PLAIN
    };
    let mut window = Window::serving(terms);
    window.advance();
    window.assert_shows(&["There is side work on offer"]);
    window.go("Contracts");
    window.click("Subcontract on offer");
    window.assert_shows(&["1 required", "side work is for one", "Integrated command"]);
    window.assert_shows(&["WHAT IT ADDS"]);
    assert!(window.rows()[0].ends_with("on Tarn") && !window.shows("Passage"));
    window.click("Terms");
    assert_eq!(window.fact("Salvage"), "30%");
    window.sign();
    window.click("Bravo Lance");
    assert!(window.shows("4 of 4 points") && window.lines("Alpha Lance")[0].contains(&"On other work".into()));
    window.click("Contract");
    assert!(window.is_ticked("Alpha Lance") && window.lines("Bravo Lance")[0].contains(&"On other work".into()));
}

#[test]
fn losses_wear_the_enemys_morale_down_to_a_rout_which_ends_the_work_early() {
    let mut window = Window::serving(OfferTerms {
        months: 12,
        battle_chance: 30,
        ..OfferTerms::PLAIN
    });
    let mut seen = vec![window.tile("the enemy's morale")];
    window.advance_until(ENDED, |window| {
        window.change_campaign(|campaign| campaign.rig_victory(|_| Some(Fate::Crushed)));
        window.go("Contracts");
        seen.push(window.tile("the enemy's morale"));
    });
    seen.dedup();
    // A large battle can take morale down two steps at once.
    let mut falling = vec!["Steady", "Weakened", "Critical", "Routed"];
    falling.retain(|step| seen.iter().any(|shown| shown == step));
    assert_eq!(seen, falling);
    assert!(seen.len() >= 3 && seen[0] == "Steady" && seen[seen.len() - 1] == "Routed");
    window.assert_shows(&["The enemy (Capellan Confederation) is routed", "has ended in success"]);
    assert_eq!(verdict(&mut window), ("Success".into(), 55, 1));
}

#[test]
fn a_rout_is_paid_as_sixty_more_days_but_a_garrison_stays() {
    for garrison in [false, true] {
        let mut window = Window::offered(OfferTerms {
            months: 3,
            battle_chance: 0,
            garrison,
            ..OfferTerms::PLAIN
        });
        window.go("Contracts");
        window.sign();
        window.click("Terms");
        let pay = window.sum_beside("Total as signed");
        window.advance_until("You have landed", |_| {});
        window.change_campaign(|campaign| campaign.rig_morale(Morale::Routed));
        let cash = window.cash();
        window.pass_days(1);
        if garrison {
            window.go("Contracts");
            assert_eq!(
                (window.tile("the enemy's morale"), window.cash()),
                ("Routed".into(), cash)
            );
        } else {
            window.assert_shows(&["has ended in success"]);
            // For 61 of its 90 days, of which the advance has paid a quarter of the whole.
            assert!((window.cash() - cash).abs_diff(pay * 61 / 90 - pay / 4) <= 2);
        }
    }
}

#[test]
fn each_week_that_is_short_brings_a_warning_and_the_sixth_is_a_breach() {
    let mut window = Window::serving(OfferTerms {
        months: 3,
        battle_chance: 0,
        dice: [3, 4],
        ..OfferTerms::PLAIN
    });
    window.assert_shows(&["4 of 8 points", "4 points short"]);
    window.go("Finances");
    let advance = window.sum_beside("Advance: ");
    window.advance();
    window.assert_shows(&["You have landed, and too few forces are assigned", "is 4 points short"]);
    for week in 1..=5 {
        window.advance();
        window.assert_shows(&[
            "You are short of ready forces",
            &format!("warning {week} of 6"),
            &format!("Score -{week}"),
        ]);
        assert_eq!(window.date().weekday(), Weekday::Monday);
    }
    window.assert_shows(&["5 warnings, and 6 are a breach"]);
    window.advance();
    window.assert_shows(&[ENDED, "has ended in breach, with a score of -6"]);
    window.go("Finances");
    let left = i64::from((date(3025, 4, 16) - window.date()).get_days());
    assert!(window.sum_beside("Unearned and repaid").abs_diff(-advance * left / 90) <= 1);
    assert_eq!(verdict(&mut window), ("Breach".into(), 25, -3));
}

#[test]
fn a_score_below_nought_on_the_last_day_is_a_failure_that_is_still_paid() {
    let mut window = Window::offered(OfferTerms::PLAIN);
    window.go("Contracts");
    let promised = window.sum_beside("Cash on 16 February 3025");
    window.sign();
    window.click("Assign enough");
    window.serve_out("Defeat");
    window.assert_shows(&["has ended in failure"]);
    assert_eq!((window.date(), window.cash()), (date(3025, 2, 16), promised));
    assert_eq!(verdict(&mut window), ("Failure".into(), 40, -1));
}

#[test]
fn signing_only_to_decline_every_battle_loses_money() {
    let mut window = Window::offered(OfferTerms {
        command: CommandRights::Independent,
        ..OfferTerms::PLAIN
    });
    let cash = window.cash();
    let monthly = window.monthly_costs();
    window.go("Contracts");
    let fare = window.sum_beside("Passage");
    window.sign();
    window.click("Assign enough");
    window.advance_until(ENDED, |window| {
        window.assert_shows(&["must give back all its pay"]);
        window.click_each(&["Decline…", "Decline"]);
    });
    assert_eq!(window.cash(), cash + fare - monthly);
    assert_eq!(verdict(&mut window), ("Breach".into(), 25, -3));
}

#[test]
fn abandoning_before_the_landing_repays_the_whole_advance() {
    let mut window = Window::serving(OfferTerms::PLAIN);
    let cash = window.cash();
    window.click("Abandon…");
    let repaid = numbers(&window.text("You repay"))[0];
    window.click("Abandon");
    assert_eq!(window.cash(), cash - repaid);
    window.go("Finances");
    assert_eq!(
        ["Advance: ", "Unearned and repaid"].map(|entry| window.sum_beside(entry)),
        [repaid, -repaid]
    );
    assert_eq!(verdict(&mut window), ("Withdrawal".into(), 25, -3));
}
