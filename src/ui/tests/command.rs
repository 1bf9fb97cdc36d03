//! Commanding a battle: its pauses, new orders, taking units over, advice, and saving in the middle of it.

mod by_hand;

use eframe::egui::{Key, Role};

use super::driver::Window;
use crate::battle::fixture::at;
use crate::battle::{Event, Objective, Setup, Side, Stance, StandingOrders};
use crate::board::Hex;
use crate::campaign::{BattleCommand, Command};
use crate::resolve::{Control, Directive, LiveBattle, Plan};

const YOUR_ORDER: &str = "Your order for ";
const END: &str = "To the debrief";
const USUAL_PAUSES: [&str; 4] = [
    "First contact",
    "A unit of yours is crippled",
    "A unit of yours is lost",
    "The odds swing by 20 points",
];

impl Window {
    /// Lets the battle play until the window shows one of these, and returns which.
    fn play_until(&mut self, texts: &[&'static str]) -> &'static str {
        for _ in 0..5_000 {
            self.step();
            if let Some(text) = texts.iter().find(|text| self.shows(text)) {
                self.step();
                return text;
            }
        }
        panic!("the battle never came to {texts:?}: {:?}", self.texts(""));
    }

    /// It also sets the top speed.
    fn pause_only_at(&mut self, moments: &[&str]) {
        self.click("Pause at…");
        for moment in USUAL_PAUSES.iter().chain(&["Every round"]) {
            if self.is_ticked(moment) != moments.contains(moment) {
                self.click(moment);
            }
        }
        self.keys(&[Key::Escape]);
        self.pick("Speed", "16×");
    }
}

/// Opens the briefing of a Lance against a lone enemy, with two more in reserve.
fn briefing() -> Window {
    let mut window = Window::example("Harrow Lancers");
    window.sign_and_advance_to_battle();
    window.change_campaign(|campaign| {
        campaign.rig_lone_enemy();
        campaign.rigged_pending_battle().scenario.objective = Objective::LastStanding;
    });
    window.go("Battles");
    window
}

fn in_command() -> Window {
    let mut window = briefing();
    window.click("Command");
    window
}

fn controls(live: &LiveBattle) -> Vec<Control> {
    live.view().friends().map(|unit| live.control_of(unit.id)).collect()
}

#[test]
fn a_commanded_battle_opens_paused_plays_to_first_contact_and_then_rests() {
    let mut window = in_command();
    window.assert_shows(&["Paused", "Round 1 · movement"]);
    window.pause_only_at(&["First contact"]);
    window.click("Play");
    assert_ne!(
        window.play_until(&["First contact: the two sides are within range.", END]),
        END
    );
    assert!(window.live_battle().state().first_fire_round().is_none());

    window.wait_until("the end of its forecasts", |window| !window.is_busy());
    assert!(window.tile("to win as ordered").contains('%') && window.is_at_rest());
    let before = window.live_battle();
    assert!(window.is_disabled("Advance to next decision") && window.live_battle() == before);

    window.click_each(&["Finish", "Have the commander fight the rest"]);
    window.wait_for("Debrief: ");
    let campaign = window.snapshot();
    assert!(campaign.last_record().events.starts_with(before.battle().events()));
}

#[test]
fn the_moments_to_pause_at_are_remembered_at_the_next_start() {
    let mut window = in_command();
    window.pause_only_at(&["A unit of yours is lost", "Every round"]);
    window.click("Play");
    window.play_until(&["Round 2 begins."]);
    window.wait_for("Autosaved at ");

    let mut window = window.crash_and_restart();
    window.keys(&[Key::Enter]);
    window.click("Pause at…");
    assert!(window.is_ticked("A unit of yours is lost") && window.is_ticked("Every round"));
    assert!(!window.is_ticked("First contact"));
}

#[test]
fn accepting_every_piece_of_advice_gives_the_same_battle_as_fight() {
    let mut window = briefing();
    let mut fought = window.snapshot();
    fought.apply(BattleCommand::Fight).unwrap();

    window.click("Command");
    window.pause_only_at(&[]);
    window.click("Take over all");
    if !window.is_disabled("Play") {
        window.click("Play");
    }
    window.click("By hand");
    let mut accepted = 0;
    while window.play_until(&[YOUR_ORDER, END]) == YOUR_ORDER {
        window.keys(&[Key::B]);
        accepted += 1;
    }
    window.click(END);
    window.wait_for("Debrief: ");
    let commanded = window.snapshot();
    assert!(accepted > 8 && commanded.last_record() == fought.last_record());
    assert_eq!(commanded.net_worth(), fought.net_worth());
}

#[test]
fn new_orders_a_reserve_and_a_retreat_are_forecast_before_they_are_given() {
    let mut window = in_command();
    window.click("Orders");
    window.click("Sound the retreat");
    window.wait_until("both forecasts", |window| {
        window.tile("to win as ordered").contains('%') && window.tile("with the new orders").starts_with('0')
    });
    assert!(window.is_disabled("Play") && window.shows(" → "));
    assert!(window.shows("leaving now counts as declining the battle"));
    window.click("Discard");

    let call = window.controls("Call ").remove(0);
    let cash = window.cash();
    window.click(&call);
    window.click_unseen("Stance");
    window.click("Cautious");
    assert_eq!(window.live_battle().state().units().len(), 5);
    window.click("Give the new orders");

    let live = window.live_battle();
    assert!(window.cash() < cash && live.state().units().len() == 9);
    assert!(live.view().friends().all(|unit| unit.orders.stance == Stance::Cautious));
    assert!(window.shows("anything but a victory counts as declining"));
    window.click("Log");
    assert!(window.shows("has new orders: line role, cautious stance"));
}

#[test]
fn one_units_orders_can_be_given_to_all() {
    let mut window = in_command();
    let first = window.live_battle().view().friends().next().unwrap().clone();
    let orders = StandingOrders {
        stance: Stance::Aggressive,
        takes_salvage: true,
        ..first.orders
    };
    let plan = Plan {
        orders: [(first.id, (orders, first.tasking))].into(),
        retreats: false,
    };
    window.request(Command::from(BattleCommand::Direct(Directive::Adopt(plan))));
    window.step();
    window.click("Orders");
    window.click_unseen("Give to all");
    window.click("Give the new orders");
    assert!(
        window
            .live_battle()
            .view()
            .friends()
            .all(|unit| unit.orders.takes_salvage)
    );
}

#[test]
fn a_unit_is_taken_over_and_handed_back_and_a_saved_battle_resumes_with_the_same_rolls() {
    let mut window = in_command();
    window.pause_only_at(&["Every round"]);
    let list = window.controls("Who commands ").remove(0);
    window.pick(&list, "You");
    if !window.is_disabled("Play") {
        window.click("Play");
    }
    window.play_until(&[YOUR_ORDER]);
    assert_eq!(window.text(YOUR_ORDER), list.replace("Who commands ", YOUR_ORDER));
    window.click_each(&["By hand", "Give the order", "Forces"]);
    window.play_until(&["Round 2 begins."]);
    window.wait_for("Autosaved at ");

    // A crash leaves the autosave of the round's start.
    let at_the_crash = window.live_battle();
    let mut window = window.crash_and_restart();
    window.keys(&[Key::Enter]);
    window.assert_shows(&["Round 2 · movement"]);
    let resumed = window.live_battle();
    assert!(resumed == at_the_crash);
    assert_eq!(controls(&resumed)[..2], [Control::Player, Control::Commander]);

    window.click("Hand all back");
    assert!(
        controls(&window.live_battle())
            .iter()
            .all(|&control| control == Control::Commander)
    );
    let mut unbroken = at_the_crash;
    unbroken.finish();
    window.request(Command::Battle(BattleCommand::Fight));
    window.wait_for("Debrief: ");
    assert!(*window.snapshot().last_record() == unbroken.record());
}

#[test]
fn a_replay_shows_the_odds_of_each_round_and_a_skirmish_from_one_leaves_the_campaign_alone() {
    let mut window = briefing();
    window.click("Fight");
    window.wait_for("Debrief: ");
    let before = window.snapshot();
    window.click("Watch the replay");
    window.keys(&[Key::Home, Key::PageDown, Key::PageDown]);
    window.click("Odds");
    window.wait_for("Timeline of the odds");
    window.click_each(&["Odds", "Try from round 2"]);

    window.assert_shows(&["Skirmish from round 2", "Round 2 · movement"]);
    let trial = window.live_battle();
    assert!(
        trial
            .battle()
            .events()
            .starts_with(before.last_record().events_before(2))
    );
    window.click_each(&["Finish", "Have the commander fight the rest"]);
    window.assert_shows(&["Debrief: skirmish"]);
    window.click("Command another");
    assert_eq!(window.live_battle().state().round(), 2);

    window.click("Back to the replay");
    assert!(window.shows("Try from round 2") && window.snapshot() == before);
}

#[test]
fn an_enemy_that_is_out_of_sight_is_not_on_the_map_or_in_the_log() {
    let ridge = Hex {
        level: 3,
        ..Hex::default()
    };
    let mut setup = Setup::field(12, 30)
        .with_hexes(|hex| (hex.y == 15).then_some(ridge))
        .with(Side::Blue, "Maul ML-1", at(4, 2))
        .with(Side::Red, "Donjon DJ-9", at(4, 27));
    setup.rules.double_blind = true;
    let mut window = by_hand::trial(setup, Vec::new());
    window.pause_only_at(&["Every round"]);
    window.click("Play");
    window.play_until(&["Round 2 begins."]);

    let has_moved = |event: &Event| matches!(event, Event::MoveEnded { unit, .. } if unit.index() == 1);
    assert!(window.live_battle().battle().events().iter().any(has_moved));
    assert!(window.shows("Maul on the map") && !window.shows("Donjon on the map"));
    window.click("Forces");
    assert!(window.shows("Out of sight"));
    window.click("Log");
    assert!(window.count(Role::Row) > 0 && !window.shows("Donjon"));
}
