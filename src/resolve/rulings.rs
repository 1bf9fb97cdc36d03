//! What the rules made of a battle beyond its events. A record keeps this, so that its replay shows the same site,
//! strengths and crippled units after those rules have changed.

use std::sync::Arc;

use crate::battle::{BattleState, Combatant, Environment, Event, Field, Objective, OptionalRules, Setup, UnitId};
use crate::board::{Board, Coord};
use crate::unit::BattleValue;

/// No unit comes near this, and a whole side of them cannot overflow a sum.
const HIGHEST_VALUE: BattleValue = BattleValue(10_000_000);
const WIDEST_SITE_IN_HEXES: i16 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RulesVersion(pub u32);

impl RulesVersion {
    /// Raise this when a change to the rules of battle would make an earlier replay look wrong to a player.
    pub const CURRENT: Self = Self(3);
    /// Until this version the zone of a hold counted for nothing, and only clearing the field spared a side its errand.
    pub const ZONES_DECIDE: Self = Self(2);
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rulings {
    pub version: RulesVersion,
    pub site: Option<Site>,
    /// The rounds at whose end the attacker of a hold had the zone, in order.
    pub rounds_zone_taken: Vec<u8>,
    /// Each entrant has one for the start, and one for each event that changed it.
    pub assessments: Vec<Vec<Assessment>>,
}

/// The place that an objective is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    pub hex: Coord,
    /// A unit within this many hexes is at the site.
    pub reach: i16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Assessment {
    /// It holds once this many events have happened.
    pub after_events: usize,
    /// This allows for the unit's damage and its crew's skill.
    pub value: BattleValue,
    pub is_crippled: bool,
}

impl Site {
    pub fn of(board: &Arc<Board>, objective: Objective) -> Option<Self> {
        let empty = Setup {
            board: board.clone(),
            rules: OptionalRules::default(),
            environment: Environment::default(),
            objective,
            entrants: Vec::new(),
        };
        let reach = match objective {
            Objective::Recon(_) => Objective::SCAN_RANGE,
            _ => Objective::SITE_RADIUS,
        };
        let hex = BattleState::new(&empty).site()?;
        Some(Self { hex, reach })
    }
}

impl Assessment {
    fn of(unit: &Combatant, field: &Field, after_events: usize) -> Self {
        Self {
            after_events,
            value: unit.value(),
            is_crippled: unit.is_crippled(field),
        }
    }
}

impl Rulings {
    pub(super) fn of(setup: &Setup, events: &[Event]) -> Self {
        let mut battle = BattleState::new(setup);
        let mut assessments: Vec<_> = battle
            .units()
            .iter()
            .map(|unit| vec![Assessment::of(unit, battle.field(), 0)])
            .collect();
        let mut conditions: Vec<_> = battle.units().iter().map(|unit| unit.condition.clone()).collect();
        let mut rounds_zone_taken = Vec::new();
        for (index, event) in events.iter().enumerate() {
            if event.ends_a_round() && battle.rounds_zone_kept() > 0 {
                rounds_zone_taken.push(battle.round());
            }
            battle.apply(event);
            let [Some(id), _] = event.units() else { continue };
            let unit = &battle[id];
            let earlier = &mut assessments[id.index()];
            let last = earlier.last().copied().unwrap_or_default();
            // Battle Value is slow to work out, and only a change of condition changes it.
            if unit.condition == conditions[id.index()] && unit.is_crippled(battle.field()) == last.is_crippled {
                continue;
            }
            conditions[id.index()] = unit.condition.clone();
            let now = Assessment::of(unit, battle.field(), index + 1);
            if now.value != last.value || now.is_crippled != last.is_crippled {
                earlier.push(now);
            }
        }
        Self {
            version: RulesVersion::CURRENT,
            site: Site::of(&setup.board, setup.objective),
            rounds_zone_taken,
            assessments,
        }
    }

    /// For how many rounds in a row the attacker of a hold had had the zone, at the end of this one.
    pub fn rounds_zone_kept(&self, round: u8) -> usize {
        let back_from_it = (1..=round).rev();
        back_from_it
            .take_while(|round| self.rounds_zone_taken.contains(round))
            .count()
    }

    /// The one that holds for the unit once this many events have happened.
    pub fn assessment(&self, unit: UnitId, events: usize) -> Assessment {
        let all = &self.assessments[unit.index()];
        let so_far = all.partition_point(|assessment| assessment.after_events <= events);
        all[..so_far].last().copied().unwrap_or_default()
    }

    pub(super) fn audit(&self, setup: &Setup) -> Result<(), String> {
        if self.assessments.len() != setup.entrants.len() {
            return Err("it has assessments for another number of units than took part".into());
        }
        if self
            .assessments
            .iter()
            .flatten()
            .any(|assessment| assessment.value > HIGHEST_VALUE)
        {
            return Err("it gives a unit an impossible Battle Value".into());
        }
        if let Some(site) = self.site
            && !(setup.board.contains(site.hex) && (0..=WIDEST_SITE_IN_HEXES).contains(&site.reach))
        {
            return Err("its site is not on the board".into());
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::resolve::tests::random_record;

    #[test]
    fn after_every_event_each_unit_is_assessed_as_the_rules_have_it() {
        for seed in 0..6 {
            let record = random_record(seed);
            let mut battle = BattleState::new(&record.setup);
            for (index, event) in record.events.iter().enumerate() {
                battle.apply(event);
                for unit in event.units().into_iter().flatten().map(|id| &battle[id]) {
                    let kept = record.rulings.assessment(unit.id, index + 1);
                    let fresh = Assessment::of(unit, battle.field(), kept.after_events);
                    assert_eq!(kept, fresh, "seed {seed}, event {index}");
                }
            }
        }
    }
}
