//! Whether a side that the objective sends running should stand and fight, since breaking the enemy wins too.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::battle::{Combatant, Objective, Setup, SideView, UnitId, UnitObjective};
use crate::unit::BattleValue;

/// A side stands if it has this percentage of the enemy's Battle Value. Each figure is about where standing began to
/// win more often than running, in battles between lances.
fn percent_to_stand(objective: Objective) -> u64 {
    match objective {
        // A convoy is slow, and seldom gets past an enemy that has not been beaten.
        Objective::Escort(_) => 80,
        Objective::Chase(_) => 110,
        // A dash for the far edge or for the site mostly succeeds, so only a sure fight is better.
        _ => 160,
    }
}

/// A side that has not won by this round runs after all while there is time, since the enemy may be out of its reach.
fn last_round_to_stand(objective: Objective) -> u8 {
    match objective {
        Objective::Recon(_) | Objective::Escort(_) => Objective::ROUNDS_ALLOWED / 2,
        _ => Setup::LAST_ROUND - ROUNDS_TO_GET_AWAY,
    }
}

const ROUNDS_TO_GET_AWAY: u8 = 15;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct StandOrRun {
    /// Each unit's value when the side first knew of it.
    values: BTreeMap<UnitId, FirstSight>,
    /// Losses do not unset it, because a side that turned its back in the middle of a fight would be shot down.
    stands: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct FirstSight {
    is_enemy: bool,
    value: BattleValue,
}

impl StandOrRun {
    pub fn observe(&mut self, view: SideView) {
        if self.stands || view.objective().runner() != Some(view.side()) {
            return;
        }
        for unit in view.units() {
            self.values.entry(unit.id).or_insert_with(|| FirstSight {
                is_enemy: unit.side != view.side(),
                value: unit.value(),
            });
        }
        self.stands = self.is_strong_enough(view);
    }

    /// An enemy that has never been seen is taken to be like those that have.
    fn is_strong_enough(&self, view: SideView) -> bool {
        let seen = self.values.values().filter(|sight| sight.is_enemy);
        let enemies_seen = seen.clone().count() as u64;
        if enemies_seen == 0 {
            return false;
        }
        let value_seen: u64 = seen.map(|sight| u64::from(sight.value.0)).sum();
        let enemies = (view.entrants() - view.starting_strength()) as u64;
        let enemy_value = value_seen * enemies / enemies_seen;
        let own_value: u64 = view
            .units()
            .filter(|unit| unit.side == view.side() && !unit.withdrawing && !unit.is_convoy)
            .map(|unit| u64::from(self.values[&unit.id].value.0))
            .sum();
        100 * own_value >= percent_to_stand(view.objective()) * enemy_value
    }

    /// What the unit is to do: what the objective asks of it, unless the side stands.
    pub fn task(&self, view: SideView, unit: &Combatant) -> UnitObjective {
        let is_short_of_time = view.round() > last_round_to_stand(view.objective());
        if !self.stands || is_short_of_time || unit.status.has_scanned {
            view.task(unit)
        } else if unit.is_convoy {
            // It waits where it is until its escort has cleared the way.
            UnitObjective::Occupy(unit.hex())
        } else {
            UnitObjective::Fight
        }
    }
}
