//! Giving every order of a battle by hand.

use std::sync::Arc;

use eframe::egui::Key;

use super::{END, Window, YOUR_ORDER};
use crate::battle::fixture::{at, id};
use crate::battle::melee::PhysicalAttack;
use crate::battle::{Event, Fate, Objective, Phase, Setup, Side};
use crate::board::{Hex, Terrain};
use crate::resolve::Record;
use crate::ui::shared::action::{Action, Trial};
use crate::unit::Location;

/// Opens a skirmish that goes on from these events.
pub fn trial(setup: Setup, events: Vec<Event>) -> Window {
    let mut window = Window::open();
    window.request(Action::BeginTrial(Box::new(Trial {
        record: Arc::new(Record::new(setup, events, Vec::new())),
        round: 2,
        title: "A test".into(),
        side_names: ["Blue".into(), "Red".into()],
    })));
    window.wait_for("Take over all");
    window
}

/// Red has lost the initiative, and has shut down where it stands. The player has all of blue.
fn against_sitting_targets(setup: Setup, mut events: Vec<Event>) -> Window {
    events.extend([
        Event::RoundBegan { first: Side::Red },
        Event::PhaseBegan(Phase::Movement),
    ]);
    let reds = (0..setup.entrants.len()).filter(|&place| setup.entrants[place].side == Side::Red);
    for unit in reds.map(id) {
        events.push(Event::ShutDown { unit, shut_down: true });
        events.push(Event::MoveEnded {
            unit,
            heat: 0,
            ramming: None,
        });
    }
    let mut window = trial(setup, events);
    window.pause_only_at(&[]);
    window.click_each(&["Take over all", "By hand"]);
    window
}

impl Window {
    /// Returns the name of the unit whose order is due, or `None` at the end of the battle.
    fn next_to_order(&mut self) -> Option<String> {
        (self.play_until(&[YOUR_ORDER, END]) == YOUR_ORDER).then(|| self.text(YOUR_ORDER).replace(YOUR_ORDER, ""))
    }

    /// Clicks the hex that a move of this description ends in.
    fn click_hex(&mut self, description: &str) {
        let hex = self.controls(description).into_iter().next();
        self.click_at(self.place_of(&hex.unwrap_or_else(|| panic!("no move {description}"))));
    }

    fn click_from(&mut self, start: &str) {
        let control = self.controls(start).into_iter().next();
        self.click_unseen(&control.unwrap_or_else(|| panic!("there is no {start} among {:?}", self.controls(""))));
    }
}

#[test]
fn a_move_shows_its_cost_its_rolls_and_its_shots_and_can_be_refused_advised_and_taken_back() {
    let rubble = Hex {
        terrain: Terrain::RUBBLE,
        ..Hex::default()
    };
    let setup = Setup::field(14, 20)
        .with_hex(at(4, 4), rubble)
        .with(Side::Blue, "Maul ML-1", at(4, 2))
        .with(Side::Blue, "Pipit PP-1", at(10, 2))
        .with(Side::Red, "Donjon DJ-9", at(4, 8));
    let mut window = against_sitting_targets(setup, Vec::new());
    window.pick("The unit to move", "Maul");

    // Rubble costs 2 MP and a piloting roll, which a regular pilot passes 30 times in 36.
    window.click_hex("Walks 2 hexes to 0505");
    window.assert_shows(&[
        "It walks 2 hexes to 0505, facing south: 3 MP, 1 heat.",
        "At 0505 it needs 5 to keep its feet in the rubble: 83%.",
        // Gunnery 4, walked +1, an immobile target −4, and medium range +2.
        " guns, 3+, ",
    ]);
    window.click_each(&["Face south-east", "Face north-east"]);
    window.assert_shows(&[
        "facing south-east: 4 MP",
        "Step 4 of the path takes more than the unit's 4 MP.",
    ]);
    window.click_each(&["Run", "Face north-east"]);
    window.assert_shows(&["It runs 2 hexes to 0505, facing north-east: 5 MP, 2 heat."]);

    window.click_each(&["Clear the move", "Walk"]);
    window.keys(&[Key::ArrowUp, Key::ArrowLeft, Key::ArrowLeft, Key::Backspace, Key::Enter]);
    assert_eq!(window.next_to_order().unwrap(), "Pipit");
    assert_eq!(window.live_battle().state()[id(0)].hex(), at(4, 3));
    window.click("Take back");
    assert_eq!(window.live_battle().state()[id(0)].hex(), at(4, 2));
    assert!(window.is_disabled("Take back"));

    window.click("Advise");
    assert_eq!(window.texts("It scores ").len(), 3);
    let second = window.controls("2. ").remove(0);
    window.click(&second);
    assert!(window.shows(&format!("It {}", second[3..].to_lowercase())));
}

#[test]
fn every_kind_of_unit_makes_every_kind_of_attack() {
    let hill = Hex {
        level: 3,
        ..Hex::default()
    };
    let mut setup = Setup::field(22, 16).with_hex(at(20, 5), hill);
    for (design, hex) in [
        ("Maul ML-1", at(2, 7)),
        ("Halberd HB-2", at(5, 7)),
        ("Billhook BH-2", at(8, 7)),
        ("Saker SK-4", at(11, 4)),
        ("Whippet WP-2", at(14, 5)),
        ("Cuirass Squad", at(17, 7)),
        ("Mantid Point", at(17, 11)),
        ("Rampart Tank", at(19, 10)),
        ("Midge VTOL", at(21, 10)),
        ("Spriggan 2", at(20, 10)),
        ("Line Rifles Platoon", at(20, 12)),
        ("Swiftlet SW-4", at(20, 0)),
        ("Sling SG-3", at(20, 4)),
        ("Jackdaw Prime", at(0, 0)),
        ("Weevil Point", at(0, 0)),
    ] {
        setup = setup.with(Side::Blue, design, hex);
    }
    setup = setup.tweak(|troops| troops.carrier = Some(id(13)));
    for hex in [
        at(2, 8),
        at(5, 8),
        at(8, 8),
        at(11, 8),
        at(14, 8),
        at(17, 8),
        at(17, 12),
        at(20, 13),
    ] {
        setup = setup.with(Side::Red, "Donjon DJ-9", hex);
    }
    // Red has lost a third of its units already, so this probe ends with the round.
    setup.objective = Objective::Probe;
    let mut losses = Vec::new();
    for column in 0..4 {
        losses.push(Event::Removed {
            unit: id(setup.entrants.len()),
            fate: Fate::Withdrew,
        });
        setup = setup.with(Side::Red, "Pipit PP-1", at(column, 15));
    }

    let mut window = against_sitting_targets(setup, losses);
    while let Some(name) = window.next_to_order() {
        match (window.live_battle().battle().phase(), name.as_str()) {
            (Phase::Movement, "Saker") => {
                window.click_hex("Walks 3 hexes to 1208");
                window.click_from("Charge on Donjon 4");
            }
            (Phase::Movement, "Whippet") => {
                window.click("Jump");
                window.click_hex("Jumps 2 hexes to 1508");
                window.click_from("Death from above on Donjon 5");
            }
            (Phase::Movement, "Cuirass" | "Mantid") => window.click("Step south"),
            (Phase::Movement, "Swiftlet") => {
                window.click("Make a pass");
            }
            (Phase::Movement, "Jackdaw") => window.click_from("Set down Weevil"),
            (Phase::Weapons, "Cuirass") => window.click_from("Leg attack at Donjon 6"),
            (Phase::Weapons, "Mantid") => window.click_from("Swarm attack at Donjon 7"),
            (Phase::Weapons, "Rampart" | "Midge" | "Spriggan" | "Line Rifles" | "Swiftlet" | "Sling") => {
                window.click_as(eframe::egui::Role::ComboBox, "Target");
                let target = window.controls("Donjon 8, ").remove(0);
                window.click_unseen(&target);
                window.click("All that bear");
                if name == "Rampart" {
                    window.click_unseen("Aimed shot");
                    window.click_unseen("Aim at the left arm");
                } else if name == "Spriggan" {
                    window.click_from("Spot Donjon 8");
                }
            }
            (Phase::Weapons, "Maul") => {
                window.click("Dump ammunition");
                window.click_from("AC/20");
            }
            (Phase::Physical, "Maul") => window.click_from("Kick at Donjon 1"),
            (Phase::Physical, "Halberd") => window.click_from("Two punches at Donjon 2"),
            (Phase::Physical, "Billhook") => window.click_from("Melee weapon at Donjon 3"),
            _ => {}
        }
        window.click("Give the order");
    }

    let live = window.live_battle();
    let events = live.battle().events();
    let mut shooters = Vec::new();
    let mut blows = Vec::new();
    for event in events {
        match *event {
            Event::Fired { unit, .. } => shooters.push(unit.index()),
            Event::Struck { blow, .. } => blows.push(blow),
            _ => {}
        }
    }
    shooters.sort();
    shooters.dedup();
    assert_eq!(shooters, [7, 8, 9, 10, 11, 12]);
    use PhysicalAttack::*;
    for blow in [
        Kick,
        Punch(Location::LeftArm),
        Punch(Location::RightArm),
        Weapon,
        Charge,
        DeathFromAbove,
        LegAttack,
        Swarm,
    ] {
        assert!(blows.contains(&blow), "{blow:?} is not among {blows:?}");
    }
    assert!(events.iter().any(|event| matches!(event, Event::Dismounted { .. })));
    assert!(events.iter().any(|event| matches!(event, Event::Spots { .. })));
    assert!(events.iter().any(|event| matches!(
        event,
        Event::TookAim {
            location: Location::LeftArm,
            ..
        }
    )));
    window.assert_shows(&["Victory"]);
}

#[test]
fn a_whole_skirmish_is_fought_by_hand_and_ends_in_its_debrief() {
    let setup = Setup::field(8, 9)
        .with(Side::Blue, "Donjon DJ-9", at(3, 1))
        .with(Side::Blue, "Halberd HB-2", at(5, 1))
        .with(Side::Red, "Rampart Tank", at(4, 8));
    let mut window = trial(setup, Vec::new());
    window.pause_only_at(&[]);
    window.click_each(&["Take over all", "By hand"]);
    if !window.is_disabled("Play") {
        window.click("Play");
    }
    let mut have_advanced = false;
    while window.next_to_order().is_some() {
        let live = window.live_battle();
        have_advanced |= live.state().units()[..2].iter().all(|unit| unit.hex().y > 1);
        match live.battle().phase() {
            Phase::Movement => {
                // Of the hexes that it can walk to, it takes the nearest to the enemy.
                let enemy = window.place_of("Rampart on the map");
                let hexes = window.controls("Walks ").into_iter().map(|hex| window.place_of(&hex));
                if let Some(hex) = hexes.min_by(|a, b| a.distance(enemy).total_cmp(&b.distance(enemy))) {
                    window.click_at(hex);
                }
            }
            Phase::Weapons => window.click("All that bear"),
            Phase::Physical | Phase::End => {}
        }
        window.click("Give the order");
    }
    let end = window.live_battle();
    assert!(end.state().units()[..2].iter().any(|unit| unit.tally.damage_dealt > 0));
    assert!(have_advanced);
    window.click(END);
    window.assert_shows(&["Debrief: skirmish"]);
}
