//! The verdict on each objective, with units that stand still and losses that are decreed.

use super::*;
use crate::board::Coord;
use crate::dice::Dice;

const BLUE: Side = Side::Blue;
const RED: Side = Side::Red;
/// Blue's site on a field of 16 by 16.
const SITE: Coord = Coord { x: 8, y: 4 };
/// These are 2 hexes from it, and so just inside its zone.
const INSIDE: [Coord; 2] = [Coord { x: 8, y: 2 }, Coord { x: 8, y: 6 }];
const JUST_OUTSIDE: Coord = Coord { x: 8, y: 7 };

/// Four Meks a side in the corners, of which Blue's have the ids 0 to 3. Blue's first is the convoy of an escort.
fn lances(objective: Objective, [blue, red]: [&str; 2]) -> Setup {
    let mut setup = Setup {
        objective,
        ..Setup::field(16, 16)
    };
    for x in 0..4 {
        setup = setup.with(BLUE, blue, at(x, 0));
    }
    for x in 0..4 {
        setup = setup.with(RED, red, at(x, 15));
    }
    setup.entrants[0].escorted = objective == Objective::Escort(BLUE);
    setup
}

fn equal_lances(objective: Objective) -> Battle {
    lances(objective, ["Maul ML-1"; 2]).battle(1)
}

fn put(battle: &mut Battle, unit: usize, hex: Coord) {
    let to = Position::on_floor(battle.state().board(), hex, Facing::NORTH);
    battle.decree(Event::Displaced { unit: id(unit), to });
}

fn destroy(battle: &mut Battle, units: &[usize]) {
    for &unit in units {
        battle.decree(Event::Removed {
            unit: id(unit),
            fate: Fate::CenterTorso,
        });
    }
}

fn next_round(battle: &mut Battle) -> Option<Verdict> {
    play_round(battle, Script::default())
}

#[track_caller]
fn assert_ends(mut battle: Battle, expected: Option<Verdict>, round: u8) {
    let verdict = battle.play_out([&mut Script::default(), &mut Script::default()]);
    assert_eq!((Some(verdict), battle.state().round()), (expected, round));
}

fn win(side: Side, reason: VictoryReason) -> Option<Verdict> {
    Some(Verdict {
        winner: Some(side),
        reason,
        field: Some(side),
    })
}

#[test]
fn the_attacker_of_a_hold_wins_by_keeping_the_zone_for_three_rounds() {
    let mut battle = equal_lances(Objective::Hold(BLUE));
    assert_eq!(battle.state().site(), Some(SITE));
    put(&mut battle, 4, INSIDE[1]);
    assert_ends(battle, win(RED, VictoryReason::SiteTaken), 3);
}

#[test]
fn the_defender_of_a_hold_wins_after_twelve_rounds_in_which_the_zone_was_not_taken() {
    let mut battle = equal_lances(Objective::Hold(BLUE));
    put(&mut battle, 4, JUST_OUTSIDE);
    assert_ends(battle, win(BLUE, VictoryReason::HeldOut), 12);
}

#[test]
fn a_zone_is_taken_by_outnumbering_those_who_are_fit_to_hold_it() {
    let mut level = equal_lances(Objective::Hold(BLUE));
    put(&mut level, 0, SITE);
    put(&mut level, 4, INSIDE[0]);
    assert_ends(level.clone(), win(BLUE, VictoryReason::HeldOut), 12);

    let mut outnumbered = level.clone();
    put(&mut outnumbered, 5, INSIDE[1]);
    assert_ends(outnumbered, win(RED, VictoryReason::SiteTaken), 3);

    let mut leaving = level;
    leaving.decree(Event::Withdrawing { unit: id(0) });
    assert_ends(leaving, win(RED, VictoryReason::SiteTaken), 3);
}

#[test]
fn the_count_starts_again_when_the_zone_is_won_back() {
    let mut battle = equal_lances(Objective::Hold(BLUE));
    put(&mut battle, 4, SITE);
    assert_eq!([next_round(&mut battle), next_round(&mut battle)], [None, None]);
    // A defender comes into the zone in round 3, and a second attacker in round 4.
    battle.decree(Event::RoundBegan { first: BLUE });
    put(&mut battle, 0, INSIDE[0]);
    battle.decree(Event::RoundBegan { first: BLUE });
    put(&mut battle, 5, INSIDE[1]);
    assert_ends(battle, win(RED, VictoryReason::SiteTaken), 6);
}

#[test]
fn in_a_hold_a_side_that_loses_half_is_beaten_and_if_both_do_the_attack_has_failed() {
    let after_losing = |units: &[usize]| {
        let mut battle = equal_lances(Objective::Hold(BLUE));
        destroy(&mut battle, units);
        next_round(&mut battle)
    };
    assert_eq!(after_losing(&[0, 4]), None);
    assert_eq!(after_losing(&[0, 1, 4]), win(RED, VictoryReason::Losses));
    assert_eq!(after_losing(&[0, 4, 5]), win(BLUE, VictoryReason::Losses));
    assert_eq!(after_losing(&[0, 1, 4, 5]), win(BLUE, VictoryReason::Losses));
}

#[test]
fn the_defenders_of_a_hold_start_at_the_zone_and_the_attackers_at_their_edge() {
    let mut setup = lances(Objective::Hold(BLUE), ["Maul ML-1"; 2]);
    deploy(
        &setup.board,
        setup.objective,
        &mut setup.entrants,
        &mut Dice::new(Seed(1)),
    )
    .unwrap();
    for entrant in &setup.entrants {
        let rows = if entrant.side == BLUE { 3..=5 } else { 13..=15 };
        assert!(rows.contains(&entrant.start.hex.y));
    }
}

#[test]
fn a_side_that_is_sent_running_also_wins_by_breaking_the_enemy() {
    for objective in [
        Objective::Breakthrough(BLUE),
        Objective::Chase(RED),
        Objective::Recon(BLUE),
        Objective::Escort(BLUE),
    ] {
        let mut battle = equal_lances(objective);
        destroy(&mut battle, &[4]);
        assert_eq!(next_round(&mut battle), None, "{objective:?}");
        destroy(&mut battle, &[5]);
        assert_eq!(
            next_round(&mut battle),
            win(BLUE, VictoryReason::Losses),
            "{objective:?}"
        );
    }
}

#[test]
fn a_runner_that_is_broken_itself_must_still_run() {
    let mut battle = equal_lances(Objective::Breakthrough(BLUE));
    destroy(&mut battle, &[0, 1, 4, 5]);
    assert_eq!(next_round(&mut battle), None);
}

#[test]
fn hunters_that_have_stopped_a_quarter_win_only_once_they_are_the_stronger() {
    let mut equal = equal_lances(Objective::Chase(RED));
    destroy(&mut equal, &[0]);
    assert_eq!(next_round(&mut equal), win(RED, VictoryReason::Losses));

    let mut outmatched = lances(Objective::Chase(RED), ["Donjon DJ-9", "Pipit PP-1"]).battle(1);
    destroy(&mut outmatched, &[0]);
    assert_eq!(next_round(&mut outmatched), None);
    for unit in 1..4 {
        outmatched.decree(Event::Withdrawing { unit: id(unit) });
    }
    assert_eq!(next_round(&mut outmatched), win(RED, VictoryReason::Losses));
}
