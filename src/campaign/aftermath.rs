//! Fights the waiting battle, and brings its damage, wounds, kills and losses back.

use super::history::REPLAYS_KEPT;
use super::{BattleReport, BattleResult, Campaign, Disposition, Refusal, UnitResult};
use crate::battle::{Combatant, Fate, Side};
use crate::contract::TERMS;
use crate::money::CBills;
use crate::resolve::Record;
use crate::roster::{Machine, MachineId};

/// What a battle has done to one of the player's machines and its crew. The aftermath and the forecast both go by it.
pub(super) struct Toll {
    /// As the battle left it.
    pub machine: Machine,
    pub disposition: Disposition,
    pub killed: bool,
    pub repair_price: CBills,
}

impl Toll {
    pub fn of(sent: &Machine, unit: &Combatant, result: BattleResult) -> Self {
        let mut machine = sent.clone();
        machine.condition = unit.condition.clone();
        let left_behind = result == BattleResult::Defeat && unit.fate.is_none_or(Fate::is_loss);
        let disposition = match unit.fate {
            Some(Fate::Explosion | Fate::Crushed | Fate::WipedOut) => Disposition::Destroyed,
            Some(fate) if fate.is_loss() && unit.is_fighter() => Disposition::Destroyed,
            _ if left_behind && machine.is_write_off() => Disposition::Destroyed,
            _ if left_behind => Disposition::Captured,
            _ if machine.is_write_off() => Disposition::WriteOff,
            Some(fate) if fate.is_loss() => Disposition::Recovered,
            _ => Disposition::Returned,
        };
        let repair_price = if disposition.is_gone() { CBills::ZERO } else { machine.repair_price() };
        Self { machine, disposition, killed: unit.wounds >= Combatant::FATAL_WOUNDS, repair_price }
    }
}

impl BattleResult {
    /// For the player, who is blue.
    pub(super) fn of(winner: Option<Side>) -> Self {
        match winner {
            Some(Side::Blue) => Self::Victory,
            Some(Side::Red) => Self::Defeat,
            None => Self::Draw,
        }
    }

    /// What it adds to the contract's score.
    pub fn score(self) -> i32 {
        match self {
            Self::Victory => TERMS.score.win,
            Self::Draw => TERMS.score.draw,
            Self::Defeat => TERMS.score.loss,
            Self::Declined => TERMS.score.declined,
        }
    }
}

impl Campaign {
    pub(super) fn fight(&mut self) -> Result<(), Refusal> {
        let (setup, machines) = self.set_up_battle()?;
        let battle = self.engagement().ok_or(Refusal::NoBattle)?;
        let (record, verdict) = Record::fight(setup, battle.commanders(), battle.seed.branch(1));
        let result = BattleResult::of(verdict.winner);
        let field = record.aftermath();
        let units = machines
            .into_iter()
            .zip(field.units())
            .filter_map(|(id, unit)| self.bring_back(id, unit, result))
            .collect();
        let enemy_losses =
            field.units().iter().filter(|it| it.side == Side::Red && it.fate.is_some_and(Fate::is_loss)).count();
        self.conclude(result, units, enemy_losses, Some(record));
        Ok(())
    }

    pub(super) fn decline(&mut self) {
        self.conclude(BattleResult::Declined, Vec::new(), 0, None);
    }

    pub(super) fn bring_back(&mut self, id: MachineId, unit: &Combatant, result: BattleResult) -> Option<UnitResult> {
        let (today, roster) = (self.live.date, &mut self.live.roster);
        let machine = roster.machine_mut(id)?;
        let points_lost = machine.condition.total_points().saturating_sub(unit.condition.total_points());
        machine.condition = unit.condition.clone();
        let Toll { machine, disposition, killed, repair_price } = Toll::of(machine, unit, result);
        let crew = machine.crew()?;
        let pilot = roster.person_mut(crew)?;
        let (name, wounds) = (pilot.name.clone(), unit.wounds.saturating_sub(pilot.wounds));
        pilot.wounds = unit.wounds;
        pilot.battles = pilot.battles.saturating_add(1);
        pilot.kills = pilot.kills.saturating_add(unit.tally.kills.into());
        if killed {
            roster.remove_person(crew);
        } else if machine.is_write_off() {
            roster.unseat(crew);
        }
        if machine.is_write_off() {
            roster.stop_repair(id);
        }

        if disposition.is_gone() {
            self.remove_machine(id);
        }
        if self.roster().machine(id).is_none_or(|machine| self.roster().readiness(machine).is_err()) {
            self.live.contract.iter_mut().for_each(|contract| contract.excuse(id, &machine, today));
        }
        Some(UnitResult {
            machine: id,
            name: machine.design.name(),
            pilot: name,
            fate: unit.fate,
            disposition,
            points_lost,
            repair_price,
            wounds,
            killed,
            kills: unit.tally.kills,
        })
    }

    fn conclude(&mut self, result: BattleResult, units: Vec<UnitResult>, enemy_losses: usize, record: Option<Record>) {
        let Some(battle) = self.live.engagement.take() else { return };
        if let Some(contract) = &mut self.live.contract {
            contract.add_score(result.score());
            contract.breaches = contract.breaches.saturating_add((result == BattleResult::Declined).into());
            contract.battles = contract.battles.saturating_add(1);
        }
        self.note(format!("{}: {}.", battle.place, result.name().to_lowercase()));
        for unit in &units {
            if unit.killed {
                self.note(format!("{} was killed at {}.", unit.pilot, battle.place));
            }
        }
        let battles = &mut self.history.battles;
        battles.push(BattleReport {
            date: self.live.date,
            place: battle.place,
            enemy: battle.enemy,
            terrain: battle.scenario.terrain.clone(),
            result,
            units,
            enemy_units: battle.scenario.enemy.len(),
            enemy_losses,
            record: record.map(Into::into),
        });
        battles.iter_mut().rev().filter(|it| it.record.is_some()).skip(REPLAYS_KEPT).for_each(|it| it.record = None);
    }
}
