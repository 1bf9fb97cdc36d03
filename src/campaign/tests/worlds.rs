//! What a contract's world and the enemy's aces bring to a battle.

use super::*;
use crate::battle::{Air, ConditionKind, Environment, OptionalRules};
use crate::board::MapKind;
use crate::scenario::MapSource;
use crate::universe::{Climate, Pressure};

fn battle_on_a_hot_moon(seed: u64) -> Campaign {
    let mut campaign = company(seed);
    campaign.live.offers[0].world.climate = Climate {
        gravity: 0.6,
        temperature: 120,
        pressure: Pressure::Vacuum,
        water: 0,
        population: 50_000,
    };
    let formation = play_to_battle(&mut campaign);
    campaign.apply(BattleCommand::Deploy(formation, true)).unwrap();
    campaign
}

#[test]
fn the_map_and_the_conditions_follow_the_contracts_world() {
    for seed in 1..4 {
        let campaign = battle_on_a_hot_moon(seed);
        let terrain = &campaign.pending_battle().unwrap().scenario.terrain;
        assert!(
            matches!(terrain, MapSource::Generated(MapKind::Desert | MapKind::Volcanic)),
            "{terrain}"
        );
        let environment = campaign.set_up_battle().unwrap().0.environment;
        assert_eq!((environment.air, environment.gravity.gravities()), (Air::Vacuum, 0.6));
        assert!((80..=130).contains(&environment.temperature.0));
    }
}

#[test]
fn with_every_kind_switched_off_a_battle_has_standard_conditions() {
    let mut campaign = battle_on_a_hot_moon(1);
    let rules = OptionalRules {
        ignored: ConditionKind::ALL.into_iter().collect(),
        ..campaign.rules()
    };
    campaign.apply(OptionsCommand::SetRules(rules)).unwrap();
    assert_eq!(campaign.set_up_battle().unwrap().0.environment, Environment::default());
}

#[test]
fn an_ace_leads_and_has_abilities_that_fit_the_machine_and_no_other_enemy_has_any() {
    let mut aces = 0;
    for seed in 1..8 {
        let campaign = battle_on_a_hot_moon(seed);
        let battle = campaign.pending_battle().unwrap();
        for (seat, entrant) in battle.enemy_seats.iter().zip(&battle.scenario.enemy) {
            assert_eq!(entrant.crew().abilities, entrant.abilities);
            assert_eq!(!entrant.abilities.is_empty(), seat.has_ace);
            assert_eq!(entrant.tactics.0 > 0, seat.has_ace);
            aces += u32::from(seat.has_ace);
        }
    }
    assert!(aces > 0);
}
