pub mod conditions;
pub mod live;
pub mod munitions;
mod resuming;

use std::sync::Arc;

use super::*;
use crate::battle::{Combatant, Entrant, Event, Objective, OptionalRules, Phase, Side, Stacking, StandingOrders};
use crate::board::{MapKind, Size};
use crate::megamek::reference::{DESIGNS_2021, DESIGNS_2025};
use crate::unit::{Catalogue, Design, UnitKind};

/// Any built-in units on any map, for any objective and under any rules and orders.
pub fn random_matchup(seed: u64) -> Matchup {
    let designs: Vec<_> = Catalogue::built_in()
        .designs()
        .iter()
        .filter(|design| design.kind().fights())
        .cloned()
        .collect();
    matchup_of(&[designs], seed)
}

pub fn random_record(seed: u64) -> Record {
    let matchup = random_matchup(seed);
    let (setup, dice) = matchup.run(Seed(seed), 0).unwrap();
    Record::fight(setup, matchup.commanders, dice).0
}

/// Each unit comes from one of the pools at random.
fn matchup_of(pools: &[Vec<Arc<Design>>], seed: u64) -> Matchup {
    use Objective::*;
    let mut dice = Dice::new(Seed(seed));
    let mut setup = Setup::on(Arc::new(
        MapKind::random(&mut dice).generate(Size { width: 16, height: 17 }, dice.seed()),
    ));
    setup.rules = OptionalRules {
        ignored: Default::default(),
        leaping: dice.percent(70),
        sprinting: dice.percent(50),
        double_blind: dice.percent(30),
    };
    if dice.percent(40) {
        let side = Side::BOTH[dice.below(2)];
        setup.objective = [
            Probe,
            Hold(side),
            Breakthrough(side),
            Chase(side),
            Recon(side),
            Escort(side),
            BaseAttack(side),
        ][dice.below(7)];
    }
    for side in Side::BOTH {
        let orders = if dice.percent(50) {
            StandingOrders::default()
        } else {
            StandingOrders::TO_THE_END
        };
        for nth in 0..dice.d6() {
            let pool = dice.pick(pools).unwrap();
            let escorted = setup.objective == Escort(side) && nth == 0;
            let arrives = if nth == 5 { 4 } else { 0 };
            setup.entrants.push(Entrant {
                orders,
                escorted,
                arrives,
                ..Entrant::fresh(side, dice.pick(pool).unwrap().clone())
            });
        }
    }
    Matchup {
        setup,
        commanders: [(); 2].map(|()| *dice.pick(&CommanderKind::ALL).unwrap()),
    }
}

/// Fights the battle, checks it event by event, and gives the damage that each unit dealt.
fn fight_and_check(matchup: &Matchup, seed: u64) -> Vec<(UnitKind, u32)> {
    let (setup, dice) = matchup
        .run(Seed(seed), 0)
        .unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    let (record, _) = Record::fight(setup, matchup.commanders, dice);
    let mut battle = BattleState::new(&record.setup);
    for event in &record.events {
        if let Event::Removed { unit, .. } = *event {
            assert!(battle[unit].is_in_the_battle(), "seed {seed}: a unit has two fates");
        }
        battle.apply(event);
        let active = || battle.units().iter().filter(|unit| unit.is_active());
        if !matches!(event, Event::PhaseBegan(Phase::Weapons | Phase::End)) {
            continue;
        }
        for unit in active() {
            let room = Stacking::for_unit(unit, active().filter(|other| other.hex() == unit.hex()));
            assert!(room.allows_stopping(), "seed {seed}: hex {} is too full", unit.hex());
            assert!(
                !unit.condition.is_write_off(&unit.design),
                "seed {seed}: a wreck fights on"
            );
            assert!(
                unit.crew.wounds < Combatant::FATAL_WOUNDS,
                "seed {seed}: the dead fight on"
            );
        }
    }
    assert_eq!(
        (record.audit(), battle.units().len()),
        (Ok(()), matchup.setup.entrants.len()),
        "seed {seed}"
    );
    assert!(battle.verdict().is_some() && !crate::report::log(&record, ["Blue", "Red"]).is_empty());
    for unit in battle.units() {
        assert!(
            unit.condition.is_possible_for(&unit.design) && unit.crew.wounds <= Combatant::FATAL_WOUNDS,
            "seed {seed}"
        );
    }
    battle
        .units()
        .iter()
        .map(|unit| (unit.design.kind(), unit.tally.damage_dealt))
        .collect()
}

#[test]
fn a_recorded_battle_replays_to_the_same_end_as_an_unrecorded_one() {
    for seed in 0..40 {
        let matchup = random_matchup(seed);
        let (setup, dice) = matchup.run(Seed(seed), 0).unwrap();
        let (record, verdict) = Record::fight(setup.clone(), matchup.commanders, dice);
        let replayed = record.final_state();
        let unrecorded = fight(&setup, matchup.commanders, dice);
        assert_eq!(format!("{:?}", replayed.units()), format!("{:?}", unrecorded.units()));
        assert_eq!(
            (replayed.board(), Some(verdict), record.audit()),
            (unrecorded.board(), unrecorded.verdict(), Ok(()))
        );
    }
}

#[test]
fn no_battle_breaks_an_invariant() {
    (0..200)
        .into_par_iter()
        .for_each(|seed| drop(fight_and_check(&random_matchup(seed), seed)));
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_units_of_every_kind_fight_soundly_and_deal_damage() {
    let battles = if crate::sweep::is_full_sweep() { 10_000 } else { 300 };
    let all = || DESIGNS_2021.values().chain(DESIGNS_2025.values());
    let kinds = UnitKind::ALL.into_iter().filter(|kind| kind.fights());
    let pools: Vec<Vec<_>> = kinds
        .clone()
        .map(|kind| all().filter(|design| design.kind() == kind).cloned().collect())
        .collect();
    let dealt: Vec<_> = (0..battles)
        .into_par_iter()
        .flat_map_iter(|seed| fight_and_check(&matchup_of(&pools, seed), seed))
        .collect();
    for kind in kinds {
        let damages: Vec<_> = dealt
            .iter()
            .filter(|&&(dealer, _)| dealer == kind)
            .map(|&(_, damage)| damage)
            .collect();
        let scorers = damages.iter().filter(|&&damage| damage > 0).count();
        println!(
            "{battles} battles, {kind:?}: {scorers} of {} dealt damage, {} in all",
            damages.len(),
            damages.iter().sum::<u32>()
        );
        assert!(5 * scorers > damages.len(), "{kind:?}");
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
