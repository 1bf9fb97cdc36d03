use std::sync::Arc;

use super::*;
use crate::battle::{Combatant, Entrant, OptionalRules, Orders, Side};
use crate::board::{MapKind, Size};
use crate::unit::{Catalogue, UnitKind};

/// Any built-in Meks on any map, under any rules and orders.
pub fn random_matchup(seed: u64) -> Matchup {
    let mut dice = Dice::new(Seed(seed));
    let designs: Vec<_> =
        Catalogue::built_in().designs().iter().filter(|design| design.kind() == UnitKind::Mek).collect();
    let mut setup =
        Setup::on(Arc::new(MapKind::random(&mut dice).generate(Size { width: 16, height: 17 }, dice.seed())));
    setup.rules =
        OptionalRules { leaping: dice.percent(70), sprinting: dice.percent(50), double_blind: dice.percent(30) };
    for side in Side::BOTH {
        let orders = if dice.percent(50) { Orders::default() } else { Orders::TO_THE_END };
        for _ in 0..dice.d6() {
            setup.entrants.push(Entrant { orders, ..Entrant::fresh(side, Arc::clone(dice.pick(&designs).unwrap())) });
        }
    }
    Matchup { setup, commanders: [(); 2].map(|()| *dice.pick(&CommanderKind::ALL).unwrap()) }
}

#[test]
fn a_recorded_battle_replays_to_the_same_end_as_an_unrecorded_one() {
    for seed in 0..40 {
        let matchup = random_matchup(seed);
        let (setup, dice) = matchup.run(Seed(seed), 0).unwrap();
        let (record, verdict) = Record::fight(setup.clone(), matchup.commanders, dice);
        let (replayed, instant) = (record.aftermath(), fight(&setup, matchup.commanders, dice));
        assert_eq!(format!("{:?}", replayed.units()), format!("{:?}", instant.units()));
        assert_eq!((replayed.board(), Some(verdict), record.audit()), (instant.board(), instant.verdict(), Ok(())));
    }
}

#[test]
fn no_battle_breaks_an_invariant() {
    for seed in 0..200 {
        let matchup = random_matchup(seed);
        let (setup, dice) = matchup.run(Seed(seed), 0).unwrap();
        let (record, _) = Record::fight(setup, matchup.commanders, dice);
        let mut battle = Battle::new(&record.setup);
        for event in &record.events {
            if let Event::Removed { unit, .. } = *event {
                assert!(battle[unit].is_active(), "seed {seed}: a unit has two fates");
            }
            battle.apply(event);
            if matches!(event, Event::PhaseBegan(_)) {
                let mut hexes: Vec<_> =
                    battle.units().iter().filter(|unit| unit.is_active()).map(Combatant::hex).collect();
                hexes.sort();
                assert!(hexes.windows(2).all(|pair| pair[0] != pair[1]), "seed {seed}: two Meks share a hex");
            }
        }
        assert!(
            battle
                .units()
                .iter()
                .all(|unit| unit.condition.fits(unit.design) && unit.wounds <= Combatant::FATAL_WOUNDS)
        );
        assert!(
            battle.units().iter().all(|unit| unit.wounds < Combatant::FATAL_WOUNDS || !unit.is_active()),
            "seed {seed}"
        );
    }
}

#[test]
fn odds_are_the_same_on_any_number_of_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| random_matchup(3).odds(Seed(9), 24, || {})).unwrap()
    };
    let odds = on(1);
    assert_eq!(odds, on(3));
    assert_eq!(odds.sides[0].wins + odds.sides[1].wins + odds.draws, 24);
}
