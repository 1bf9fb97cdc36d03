//! The result of a battle. One that is fought here comes to this, and so does one that was played elsewhere: in
//! MegaMek, or on the table.

mod unit_end;

use super::refusal::require;
use super::{BattleResult, Campaign, Kill, Refusal};
use crate::battle::{BattleState, Entrant, Fate, Side};
use crate::roster::MachineId;

pub use unit_end::UnitEnd;

/// All who go to today's battle: the player's units, then any convoy, then the enemy.
#[derive(Clone, Debug, PartialEq)]
pub struct BattleParticipants {
    pub entrants: Vec<Entrant>,
    /// The machine behind each of the first entrants.
    pub machines: Vec<MachineId>,
    /// This number tells the battle from any other, and nothing of its dice.
    pub mark: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BattleOutcome {
    pub result: BattleResult,
    /// The side that is left with the wrecks.
    pub field: Option<Side>,
    /// There is one for each entrant of the line-up.
    pub units: Vec<UnitEnd>,
}

impl BattleOutcome {
    /// A draw in which nobody was touched.
    pub fn blank(line_up: &BattleParticipants) -> Self {
        let units = line_up.entrants.iter().map(UnitEnd::untouched).collect();
        Self {
            result: BattleResult::Draw,
            field: None,
            units,
        }
    }

    /// Reads the result of a battle that is over.
    pub fn of(battle: &BattleState) -> Self {
        Self {
            result: BattleResult::of(battle),
            field: battle.verdict().and_then(|verdict| verdict.field),
            units: battle
                .units()
                .iter()
                .map(|unit| UnitEnd::of(unit, battle.field()))
                .collect(),
        }
    }

    pub fn of_side<'a>(
        &'a self,
        entrants: &'a [Entrant],
        side: Side,
    ) -> impl Iterator<Item = (&'a Entrant, &'a UnitEnd)> {
        entrants
            .iter()
            .zip(&self.units)
            .filter(move |(entrant, _)| entrant.side == side)
    }

    /// Gives the kills of each entrant, as far as the result says who they were.
    pub(super) fn named_kills(&self, entrants: &[Entrant]) -> Vec<Vec<Kill>> {
        let mut kills = vec![Vec::new(); entrants.len()];
        for (victim, end) in entrants.iter().zip(&self.units) {
            let Some(own) = end.killed_by.and_then(|killer| kills.get_mut(killer)) else {
                continue;
            };
            // MegaMek names a victim by its design, so of several alike the pilot is not known.
            let name = victim.design.name();
            let side = self.of_side(entrants, victim.side);
            let alike = side.filter(|(other, end)| end.is_stranded() && other.design.name() == name);
            let pilot = if alike.count() == 1 {
                victim.pilot.clone()
            } else {
                String::new()
            };
            if end.is_stranded() {
                own.push(Kill {
                    victim: name,
                    pilot,
                    ..Kill::default()
                });
            }
        }
        kills
    }

    pub fn losses(&self, entrants: &[Entrant], side: Side) -> usize {
        self.of_side(entrants, side)
            .filter(|(_, end)| end.fate.is_some_and(Fate::is_loss))
            .count()
    }
}

impl Campaign {
    pub(super) fn check_battle_outcome(&self, battle_outcome: &BattleOutcome) -> Result<(), Refusal> {
        let BattleParticipants { entrants, .. } = self.line_up()?;
        require(battle_outcome.result != BattleResult::Declined, || {
            Refusal::Impossible("result for a battle that was played")
        })?;
        require(battle_outcome.units.len() == entrants.len(), || {
            Refusal::Impossible("result for the units that are deployed")
        })?;
        for (sent, end) in entrants.iter().zip(&battle_outcome.units) {
            end.check(sent).map_err(Refusal::Impossible)?;
        }
        for side in Side::BOTH {
            let own = battle_outcome.of_side(&entrants, side);
            let kills: usize = own.map(|(_, end)| usize::from(end.kills)).sum();
            let enemies = battle_outcome.of_side(&entrants, side.enemy());
            let enemies_stopped = enemies.filter(|(_, end)| end.is_stranded()).count();
            if kills > enemies_stopped {
                return Err(Refusal::Impossible(
                    "count of kills: it is more than the other side lost",
                ));
            }
        }
        Ok(())
    }

    pub(super) fn settle(&mut self, battle_outcome: BattleOutcome) -> Result<(), Refusal> {
        let BattleParticipants { entrants, machines, .. } = self.line_up()?;
        let fees = self.count_reserve_fee()?;
        let battle = self.live.pending_battle.take().ok_or(Refusal::NoBattle)?;
        let report = super::BattleReport {
            is_played_elsewhere: true,
            fees,
            ..self.blank_report(&battle, battle_outcome.result)
        };
        self.apply_result(&battle, &machines, &entrants, &battle_outcome, report);
        Ok(())
    }
}
