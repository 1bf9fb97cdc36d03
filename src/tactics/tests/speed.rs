//! Benchmarks of planning. Run them one at a time, in a release build, on an idle machine.

use std::time::{Duration, Instant};

use super::arena::{self, ArenaSide};
use super::strength::{LARGE, SMALL, canyon};
use crate::battle::{
    Battle, BattlePlayer, FireOrder, MoveOrder, Order, OrderRefusal, SideView, StrikeOrder, UnitId, deploy,
};
use crate::board::{MapKind, Size};
use crate::dice::{Dice, Seed};
use crate::tactics::Commander;

/// Plays one commander, and times how long it and its control take over each of the same moves.
struct Stopwatch {
    players: [Commander; 2],
    spent: [Duration; 2],
    moves: usize,
}

impl BattlePlayer for Stopwatch {
    fn refused(&mut self, order: &Order, refusal: &OrderRefusal) {
        self.players[0].refused(order, refusal);
    }

    fn choose_move(&mut self, view: SideView) -> (UnitId, MoveOrder) {
        let mut orders = [None, None];
        // They take turns to go first, since the second finds the caches warm.
        self.moves += 1;
        for index in [self.moves % 2, 1 - self.moves % 2] {
            let start = Instant::now();
            orders[index] = Some(self.players[index].choose_move(view));
            self.spent[index] += start.elapsed();
        }
        orders[0].take().unwrap()
    }

    fn choose_fire(&mut self, view: SideView, unit: UnitId) -> FireOrder {
        self.players.each_mut().map(|player| player.choose_fire(view, unit))[0].clone()
    }

    fn choose_strike(&mut self, view: SideView, unit: UnitId) -> Option<StrikeOrder> {
        self.players.each_mut().map(|player| player.choose_strike(view, unit))[0]
    }
}

#[test]
#[ignore = "a benchmark: it prints what hazard pricing adds to planning time"]
fn pricing_overhead() {
    for (size, units, runs) in [(SMALL, 4, 100), (LARGE, 4, 40), (SMALL, 36, 2), (LARGE, 36, 2)] {
        for contender in ArenaSide::BOTH {
            let mut spent = [Duration::ZERO; 2];
            for mut dice in (0..runs).map(|run| Dice::new(Seed(run))) {
                let mut setup = canyon(size, units)(&mut dice);
                deploy(&setup.board, setup.objective, &mut setup.entrants, &mut dice).unwrap();
                let stopwatch = || Stopwatch {
                    players: [contender.player(), contender.heedless().player()],
                    spent: Default::default(),
                    moves: 0,
                };
                let (mut blue, mut red) = (stopwatch(), stopwatch());
                Battle::new(&setup, dice.seed()).fight([&mut blue, &mut red]);
                spent = [0, 1].map(|index| spent[index] + blue.spent[index] + red.spent[index]);
            }
            let added = 100.0 * (spent[0].div_duration_f64(spent[1]) - 1.0);
            println!(
                "{units} v {units} on {} × {}, {contender:?}: pricing adds {added:.1}%",
                size.width, size.height
            );
        }
    }
}

struct MoveCounter {
    player: Commander,
    moves: u32,
}

impl BattlePlayer for MoveCounter {
    fn refused(&mut self, order: &Order, refusal: &OrderRefusal) {
        self.player.refused(order, refusal);
    }

    fn choose_move(&mut self, view: SideView) -> (UnitId, MoveOrder) {
        self.moves += 1;
        self.player.choose_move(view)
    }

    fn choose_fire(&mut self, view: SideView, unit: UnitId) -> FireOrder {
        self.player.choose_fire(view, unit)
    }

    fn choose_strike(&mut self, view: SideView, unit: UnitId) -> Option<StrikeOrder> {
        self.player.choose_strike(view, unit)
    }
}

#[test]
#[ignore = "a benchmark: it prints a battle's time for each move, on a map and on one of ten times the area"]
fn cost_of_a_move_by_area() {
    for kind in MapKind::ALL {
        let [small, large] = [
            SMALL,
            Size {
                width: 101,
                height: 108,
            },
        ]
        .map(|size| {
            let mut setup = arena::generated(kind, size, 4, &mut Dice::new(Seed(1)));
            let (mut spent, mut moves) = (Duration::ZERO, 0);
            for mut dice in (0..arena::battles(2, 40)).map(|run| Dice::new(Seed(run))) {
                deploy(&setup.board, setup.objective, &mut setup.entrants, &mut dice).unwrap();
                let [mut blue, mut red] = [(); 2].map(|()| MoveCounter {
                    player: ArenaSide::Expert.player(),
                    moves: 0,
                });
                let start = Instant::now();
                Battle::new(&setup, dice.seed()).fight([&mut blue, &mut red]);
                (spent, moves) = (spent + start.elapsed(), moves + blue.moves + red.moves);
            }
            spent / moves
        });
        println!(
            "{kind}: {small:.0?} and {large:.0?} a move, {:.1} times",
            large.div_duration_f64(small)
        );
    }
}
