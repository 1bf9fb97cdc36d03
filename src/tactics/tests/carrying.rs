//! Carriers bring their troops to the fight.

use super::*;
use crate::battle::deploy;
use crate::battle::fixture::Script;
use crate::dice::{Dice, Seed};

#[test]
fn troops_ride_most_of_the_way_and_get_down_short_of_the_enemy() {
    let pairs = [
        ["Caracal Prime", "Mantid Point"],
        ["Charabanc Personnel Carrier", "Line Rifles Platoon"],
    ];
    for [carrier, troops] in pairs {
        let mut setup = Setup::field(9, 40)
            .with(Side::Blue, carrier, at(0, 0))
            .with(Side::Blue, troops, at(0, 0))
            .with(Side::Red, "Maul ML-1", at(0, 0));
        deploy(
            &setup.board,
            setup.objective,
            &mut setup.entrants,
            &mut Dice::new(Seed(1)),
        )
        .unwrap();
        for contender in ArenaSide::BOTH {
            let mut battle = setup.battle(1);
            let mut blue = contender.player();
            while battle.state()[id(1)].carrier().is_some() {
                assert_eq!(battle.play_round(&mut [&mut blue, &mut Script::default()]), None);
            }
            let distance = battle.state()[id(1)].hex().distance(battle.state()[id(2)].hex());
            assert!((1..=16).contains(&distance), "{troops} got down {distance} hexes away");
        }
    }
}
