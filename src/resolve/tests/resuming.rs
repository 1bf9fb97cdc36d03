//! A battle is a value: saved, cloned or copied for one side at any decision, it can be fought on.

use std::collections::BTreeSet;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::*;
use crate::battle::{BattlePlayer, Decision};

const OBJECTIVES: [Objective; 8] = [
    Objective::LastStanding,
    Objective::Probe,
    Objective::Hold(Side::Blue),
    Objective::Breakthrough(Side::Red),
    Objective::Chase(Side::Blue),
    Objective::Recon(Side::Red),
    Objective::Escort(Side::Blue),
    Objective::BaseAttack(Side::Red),
];

fn through_text<T: Serialize + DeserializeOwned>(value: &T) -> T {
    ron::from_str(&ron::to_string(value).unwrap()).unwrap()
}

/// Each side has a Mek and two other kinds of unit. The kinds, the objective and the commanders go round with the seed.
fn begin(seed: u64) -> CommandedBattle {
    let mut dice = Dice::new(Seed(seed));
    let mut setup = Setup::on(Arc::new(
        MapKind::random(&mut dice).generate(Size { width: 14, height: 15 }, dice.seed()),
    ));
    setup.objective = OBJECTIVES[seed as usize % OBJECTIVES.len()];
    setup.rules.sprinting = dice.percent(50);
    setup.rules.double_blind = seed % 3 == 1;
    let mut kinds = UnitKind::ALL
        .into_iter()
        .filter(|kind| kind.fights())
        .cycle()
        .skip(seed as usize);
    for side in Side::BOTH {
        let line_up = [UnitKind::Mek].into_iter().chain(kinds.by_ref().take(2));
        for (place, kind) in line_up.enumerate() {
            let designs: Vec<_> = Catalogue::built_in()
                .designs()
                .iter()
                .filter(|design| design.kind() == kind)
                .collect();
            setup.entrants.push(Entrant {
                orders: if dice.percent(50) {
                    StandingOrders::default()
                } else {
                    StandingOrders::TO_THE_END
                },
                escorted: place == 0 && setup.objective == Objective::Escort(side),
                arrives: if place == 2 && dice.percent(30) { 3 } else { 0 },
                ..Entrant::fresh(side, Arc::clone(dice.pick(&designs).unwrap()))
            });
        }
    }
    crate::battle::deploy(&setup.board, setup.objective, &mut setup.entrants, &mut dice).unwrap();
    let mut commanders = CommanderKind::ALL;
    commanders.rotate_left(dice.below(2));
    CommandedBattle {
        battle: Battle::recorded(&setup, dice.seed()),
        commanders: commanders.map(|kind| kind.new_commander(false)),
    }
}

fn seeds() -> std::ops::Range<u64> {
    0..if crate::sweep::is_full_sweep() {
        1_000
    } else {
        2 * OBJECTIVES.len() as u64
    }
}

/// The kinds of decision at which the battle was saved.
fn fight_with_breaks(seed: u64) -> BTreeSet<&'static str> {
    let mut unbroken = begin(seed);
    unbroken.fight();

    let mut dice = Dice::new(Seed(seed).branch(1));
    let mut broken = begin(seed);
    let mut saved_at = BTreeSet::new();
    while let Some(decision) = broken.battle.pending() {
        // Blows are chosen seldom, so they need the better chance.
        let (kind, percent) = match decision {
            Decision::Move { .. } => ("move", 3),
            Decision::Fire { .. } => ("fire", 3),
            Decision::Strike { .. } => ("strike", 25),
        };
        if dice.percent(percent) {
            broken = through_text(&broken);
            saved_at.insert(kind);
        } else if dice.percent(10) {
            broken = broken.clone();
        }
        let side = decision.side();
        let order = broken.commanders[side.index()].decide(broken.battle.view(side), decision);
        assert!(broken.battle.check(&order).is_ok(), "seed {seed}: {order:?}");
        broken.battle.submit(&through_text(&order)).unwrap();
    }
    assert!(broken.battle.events() == unbroken.battle.events(), "seed {seed}");
    saved_at
}

#[test]
fn a_battle_that_is_saved_and_resumed_at_random_decisions_has_the_events_of_the_unbroken_one() {
    let saved_at: BTreeSet<_> = seeds().into_par_iter().flat_map_iter(fight_with_breaks).collect();
    assert_eq!(saved_at, ["fire", "move", "strike"].into());
}

#[test]
fn a_sides_copy_can_be_fought_to_an_end_from_any_decision() {
    seeds().into_par_iter().for_each(|seed| {
        let mut dice = Dice::new(Seed(seed).branch(2));
        let mut real = begin(seed);
        for _ in 0..dice.below(60) {
            if let Some(decision) = real.battle.pending() {
                real.battle.consult(&mut real.commanders[decision.side().index()]);
            }
        }
        let side = Side::BOTH[dice.below(2)];
        let copy = real.battle.as_known_to(side, dice.seed());
        let known = |battle: &Battle| {
            battle
                .view(side)
                .units()
                .filter(|unit| real.battle.view(side).unit(unit.id).is_some())
                .map(|unit| (unit.id, unit.pose))
                .collect::<Vec<_>>()
        };
        if real.battle.pending().is_some_and(|decision| decision.side() == side) {
            assert_eq!(
                (copy.pending(), known(&copy)),
                (real.battle.pending(), known(&real.battle)),
                "seed {seed}"
            );
        }

        let mut imagined = CommandedBattle {
            battle: through_text(&copy),
            commanders: CommanderKind::ALL.map(|kind| kind.new_commander(false)),
        };
        let verdict = imagined.fight();
        assert_eq!(
            (imagined.battle.pending(), imagined.battle.state().verdict()),
            (None, Some(verdict))
        );
    });
}
