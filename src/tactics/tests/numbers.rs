//! The commanders add up a target number in groups, and it has to come to the referee's.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::battle::fixture::{at, id};
use crate::battle::{BattleState, Event, FiringLine, Setup, Side, SideView, aim};
use crate::board::{MapKind, Size};
use crate::dice::Seed;
use crate::tactics::estimate::UnitEstimates;
use crate::tactics::harm::HazardPricer;
use crate::tactics::proposed_move::{Lookout, ProposedMove};
use crate::tactics::reach::{Ground, MoveOptions, MoveSearch};
use crate::tactics::situation::Situation;
use crate::unit::{Location, System};

/// A hot Mek with a hit in its sensors and its arm, and an enemy that has moved or is lying down.
fn skirmish(map: MapKind, seed: u64) -> BattleState {
    let board = Arc::new(map.generate(Size { width: 16, height: 17 }, Seed(seed)));
    let setup = Setup::on(board)
        .with(Side::Blue, "Glaive GL-5", at(8, 5))
        .with(Side::Red, "Maul ML-1", at(7, 11));
    let design = &setup.entrants[0].design;
    let slots = [
        design.system(System::Sensors),
        design.system(System::UpperArm).within(Location::RightArm),
    ];
    let mut state = BattleState::new(&setup);
    for slots in slots {
        state.apply(&Event::Critical {
            unit: id(0),
            slot: slots.iter().next().unwrap(),
        });
    }
    state.apply(&Event::HeatSettled { unit: id(0), heat: 8 });
    state.apply(&Event::Moved {
        unit: id(1),
        to: setup.entrants[1].start,
        hexes: 5,
    });
    state.apply(&Event::Prone {
        unit: id(1),
        prone: seed % 2 == 1,
    });
    state
}

#[test]
fn the_number_that_a_move_is_weighed_by_is_the_one_that_the_referee_gives_after_it() {
    let mut modifiers_seen = BTreeSet::new();
    for (map, seed) in MapKind::ALL.into_iter().zip(0..) {
        let state = skirmish(map, seed);
        let view = SideView::new(&state, Side::Blue);
        let unit = &state[id(0)];
        let mut estimates = UnitEstimates::default();
        estimates.update(view);
        let pricer = HazardPricer::new(view.field(), unit, &estimates[unit.id].prices);
        let means = MoveOptions::new(view, unit, &pricer);
        let mut reach = MoveSearch::default();
        reach.search(view, &means, Ground::Any);
        let situation = Situation::new(view, unit, &estimates, &pricer, 0);
        let lookout = Lookout::new(&situation);

        for candidate in reach.all_moves(&means) {
            let contacts = lookout.contacts(candidate.pose);
            let priced_offer = ProposedMove::of(&situation, &candidate, &contacts);
            let contact = &priced_offer.contacts[0];
            let Some(before_the_weapon) = priced_offer.number_against(&situation.enemies[0], contact) else {
                continue;
            };
            let mut moved = unit.clone();
            moved.pose = candidate.pose;
            let line = FiringLine::new(view.field(), view.units(), &moved, &state[id(1)]).unwrap();
            for (_, gun) in unit.usable_guns() {
                let attack = &gun.attacks[0];
                let Some(aim) = line.aim(gun, attack) else { continue };
                let referees = line.target_number(attack, &aim);
                let weapon =
                    aim::weapon_terms(unit, gun, attack, attack.ranges, contact.distance, contact.distance).unwrap();
                assert_eq!(
                    before_the_weapon + weapon.total(),
                    referees.total(),
                    "{map}: {referees:?}"
                );
                assert_eq!(aim.needed, referees.total());
                modifiers_seen.extend(referees.terms().iter().map(|(modifier, _)| format!("{modifier:?}")));
            }
        }
    }
    for modifier in [
        "OwnMove",
        "Heat",
        "OwnDamage",
        "TargetMove",
        "TargetState",
        "WoodsBetween",
        "Range",
    ] {
        assert!(modifiers_seen.contains(modifier), "no shot had {modifier}");
    }
}
