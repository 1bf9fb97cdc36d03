//! Sweeps on generated maps. They run a sample by default, and 1,000 battles a figure with `MUSTER_SWEEP` set.

use rayon::prelude::*;

use crate::battle::{Setup, Side, Stance, StandingOrders, Withdrawal};
use crate::board::{Coord, MapKind, Size};
use crate::dev::arena::{self, LARGE, SMALL, canyon};
use crate::dice::{Dice, Seed};
use crate::resolve::Odds;
use crate::scenario::map_size;
use crate::sweep::{is_full_sweep, sample_or_full};
use crate::tactics::ArenaSide;

fn lances(kind: MapKind, dice: &mut Dice) -> Setup {
    arena::generated(kind, map_size(8), 4, dice)
}

/// The standard error of a share in a sample, in percent; nothing in a full sweep, which must meet its figure.
fn sampling_error(percent: f64, runs: u64) -> f64 {
    if runs >= 1000 {
        0.0
    } else {
        (percent * (100.0 - percent) / runs as f64).sqrt()
    }
}

#[test]
fn expert_beats_classic() {
    let odds = arena::paired(
        sample_or_full(100, 1000),
        [ArenaSide::Expert, ArenaSide::Classic],
        |dice| lances(MapKind::random(dice), dice),
    );
    println!(
        "expert against classic on generated maps: {:.1}%",
        arena::percent_of_decided(&odds)
    );
    assert!(arena::percent_of_decided(&odds) >= 72.0);
}

#[test]
fn equal_commanders_split_a_symmetric_map() {
    let symmetric = |dice: &mut Dice| {
        let setup = lances(MapKind::random(dice), dice);
        let (half, Size { width, height }) = (setup.board.clone(), setup.board.size());
        // Turned about its centre. Roads are dropped, since their exits would have to turn too.
        setup.with_hexes(|at| {
            let source = if at.y < height / 2 {
                at
            } else {
                Coord {
                    x: width - 1 - at.x,
                    y: height - 1 - at.y,
                }
            };
            Some(crate::board::Hex {
                road: Default::default(),
                bridge: None,
                ..half[source]
            })
        })
    };
    for contender in ArenaSide::BOTH {
        let odds = arena::sweep(sample_or_full(100, 1000), [contender; 2], symmetric);
        let percent = arena::percent_of_decided(&odds);
        println!("{contender:?} on symmetric maps: blue wins {percent:.1}%");
        assert!(
            (percent - 50.0).abs() <= 4.0 + 2.0 * sampling_error(50.0, odds.runs),
            "{contender:?}"
        );
    }
}

fn battles_end_on_every_kind_of_map(units: usize, sample: u64) {
    let mut over = Vec::new();
    for contender in ArenaSide::BOTH {
        let by_kind = MapKind::ALL.map(|kind| {
            let setup = |dice: &mut Dice| arena::generated(kind, map_size(2 * units), units, dice);
            let odds = arena::sweep(sample_or_full(sample, 1000), [contender; 2], setup);
            let (undecided, rounds) = (100.0 * odds.mean(odds.round_limit), odds.mean(odds.rounds));
            println!("{units} v {units}, {contender:?} on {kind}: {undecided:.1}% at the limit, {rounds:.1} rounds");
            odds
        });
        // A sample is too small to judge each kind apart.
        let judged = if by_kind[0].runs >= 1000 {
            by_kind.to_vec()
        } else {
            vec![by_kind.into_iter().sum()]
        };
        let is_over = |odds: &Odds| 100.0 * odds.mean(odds.round_limit) >= 2.0 + 2.0 * sampling_error(2.0, odds.runs);
        over.extend(judged.into_iter().filter(is_over));
    }
    assert_eq!(over, []);
}

#[test]
fn lance_battles_end() {
    battles_end_on_every_kind_of_map(4, 15);
}

#[test]
fn company_battles_end() {
    battles_end_on_every_kind_of_map(12, 2);
}

#[test]
fn caution_and_early_withdrawal_save_units() {
    let losses = |stance, withdrawal| {
        let odds = arena::sweep(sample_or_full(60, 1000), [ArenaSide::Expert; 2], |dice| {
            let mut setup = lances(MapKind::random(dice), dice);
            for entrant in &mut setup.entrants {
                entrant.orders = if entrant.side == Side::Blue {
                    StandingOrders {
                        stance,
                        withdrawal,
                        eject: true,
                        ..StandingOrders::default()
                    }
                } else {
                    StandingOrders::default()
                };
            }
            setup
        });
        let [lost, killed] = odds.sides.map(|side| odds.mean(side.units_lost));
        println!(
            "{stance:?}, withdrawing {withdrawal:?}: loses {lost:.2}, destroys {killed:.2}, wins {:.1}%",
            arena::percent_of_decided(&odds)
        );
        lost
    };
    let (careful, bold) = (
        losses(Stance::Cautious, Withdrawal::Early),
        losses(Stance::Aggressive, Withdrawal::Crippled),
    );
    assert!(careful <= 0.85 * bold);
    if is_full_sweep() {
        assert!(
            losses(Stance::Cautious, Withdrawal::Crippled) < bold,
            "the stance alone has an effect"
        );
    }
}

/// The mean for a battle. Each is fought only as far as its first fire.
fn leaps_before_fire(battles: u64, contender: ArenaSide, make_setup: impl Fn(&mut Dice) -> Setup + Sync) -> f64 {
    let leaps = |run| {
        let mut battle = arena::opening(Seed(run), &make_setup);
        let mut commanders = [contender.player(), contender.player()];
        while let Some(decision) = battle.pending()
            && battle.state().first_fire_round().is_none()
        {
            battle.consult(&mut commanders[decision.side().index()]);
        }
        let odds = Odds::of(battle.state());
        odds.sides.iter().map(|side| side.leaps_before_fire).sum::<u64>()
    };
    (0..battles).into_par_iter().map(leaps).sum::<u64>() as f64 / battles as f64
}

fn pricing_stops_nine_leaps_in_ten(size: Size, units: usize, sample: u64) {
    for contender in ArenaSide::BOTH {
        let [priced, control] = [contender, contender.heedless()]
            .map(|it| leaps_before_fire(sample_or_full(sample, 1000), it, canyon(size, units)));
        let Size { width, height } = size;
        println!("{units} v {units} on {width} × {height}, {contender:?}: {priced:.3} leaps, {control:.3} unpriced");
        assert!(priced < control / 10.0, "{contender:?}");
    }
}

#[test]
fn lances_seldom_leap_into_canyons_before_first_fire() {
    pricing_stops_nine_leaps_in_ten(SMALL, 4, 60);
    pricing_stops_nine_leaps_in_ten(LARGE, 4, 20);
}

#[test]
fn battalions_seldom_leap_into_small_canyons_before_first_fire() {
    pricing_stops_nine_leaps_in_ten(SMALL, 36, 4);
}

#[test]
fn battalions_seldom_leap_into_large_canyons_before_first_fire() {
    pricing_stops_nine_leaps_in_ten(LARGE, 36, 2);
}
