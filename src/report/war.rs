//! What the player may know of an operation, and the words for it. The window and the command line both go by this.

use jiff::civil::Date;

use super::count;
use crate::contract::{Contract, MissionGoal};
use crate::force::Force;
use crate::operation::{
    BattleCause, BattleKind, EnemyFormation, EnemyStatus, GoalProgress, Operation, SectorId, SightedBattle,
};
use crate::unit::BattleValue;

/// A sighted battle, without what only the enemy knows.
#[derive(Clone, Debug, PartialEq)]
pub struct ComingBattle {
    pub date: Date,
    /// The name of this kind of battle.
    pub name: String,
    pub place: String,
    pub sectors: Vec<SectorId>,
    pub cause: BattleCause,
    /// This is an estimate, since the enemy picks its units on the day.
    pub enemy_value: BattleValue,
    /// The enemy's formations that are known to be in it.
    pub formations: Vec<String>,
}

/// The number of the enemy's formations in each state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EnemyCount {
    pub known: usize,
    pub unseen: usize,
    pub destroyed: usize,
    pub withdrawn: usize,
    pub to_come: usize,
}

impl ComingBattle {
    /// They are in order of date.
    pub fn all(contract: &Contract, operation: &Operation, force: Force) -> Vec<Self> {
        let sighted = operation.sighted_battles().iter();
        sighted
            .map(|battle| Self::of(contract, operation, force, battle))
            .collect()
    }

    fn of(contract: &Contract, operation: &Operation, force: Force, battle: &SightedBattle) -> Self {
        let mut formations: Vec<_> = battle
            .formations
            .iter()
            .filter_map(|&id| operation.enemy_formation(id))
            .collect();
        let mut enemy_value = battle.wanted_value(contract);
        if battle.cause == BattleCause::OwnAttack {
            formations.truncate(1);
            let target = formations.iter().map(|target| operation.value_of(target)).sum();
            enemy_value = operation.help_for_the_target(contract, battle) + target;
        } else if contract.has_scouts(force) {
            enemy_value = enemy_value.min(formations.iter().map(|one| operation.value_of(one)).sum());
        } else {
            formations.clear();
        }
        formations.retain(|formation| is_identified(formation));
        Self {
            date: battle.date,
            name: BattleKind::of(battle.objective).name.clone(),
            place: operation.place_of(battle).into(),
            sectors: battle.sectors.clone(),
            cause: battle.cause,
            enemy_value,
            formations: formations.iter().map(|formation| formation.name.clone()).collect(),
        }
    }

    /// Writes a line such as "Probe at Kell Ford in 3 days, against about BV 4,200", with no full stop.
    pub fn summary(&self, today: Date) -> String {
        let cause = match self.cause {
            BattleCause::Attack => "",
            BattleCause::Offensive => " (part of an offensive)",
            BattleCause::OwnAttack => " (your attack)",
        };
        format!(
            "{} at {} {}, against about BV {}{cause}",
            self.name,
            self.place,
            days_ahead(today, self.date),
            self.enemy_value
        )
    }
}

impl EnemyCount {
    pub fn of(operation: &Operation) -> Self {
        let mut counts = Self {
            to_come: operation.reinforcements().len(),
            ..Self::default()
        };
        for (_, formation) in operation.enemy_formations() {
            match formation.status {
                EnemyStatus::Known => counts.known += 1,
                EnemyStatus::Unseen => counts.unseen += 1,
                EnemyStatus::Destroyed => counts.destroyed += 1,
                EnemyStatus::Withdrawn => counts.withdrawn += 1,
            }
        }
        counts
    }

    /// Writes a line such as "2 known, 4 unseen, 3 to come".
    pub fn summary(self) -> String {
        let mut parts = vec![format!("{} known", self.known)];
        for (number, state) in [
            (self.unseen, "unseen"),
            (self.destroyed, "destroyed"),
            (self.withdrawn, "withdrawn"),
            (self.to_come, "to come"),
        ] {
            if number > 0 {
                parts.push(format!("{number} {state}"));
            }
        }
        parts.join(", ")
    }
}

/// Tells whether the player knows a formation's name and its ace. One may leave the world without ever being seen.
pub fn is_identified(formation: &EnemyFormation) -> bool {
    match formation.status {
        EnemyStatus::Known | EnemyStatus::Destroyed => true,
        EnemyStatus::Withdrawn => formation.has_fought,
        EnemyStatus::Unseen => false,
    }
}

/// Writes "today", "tomorrow" or "in 3 days".
pub fn days_ahead(today: Date, day: Date) -> String {
    match (day - today).get_days() {
        ..=0 => "today".into(),
        1 => "tomorrow".into(),
        days => format!("in {}", count(days, "day")),
    }
}

/// Writes how far a goal has come, such as "1 of 3 won".
pub fn goal_standing(goal: MissionGoal, progress: GoalProgress) -> String {
    let GoalProgress { count, target, .. } = progress;
    match goal {
        MissionGoal::HoldSectors(_) | MissionGoal::TakeSectors(_) => format!("{count} held, {target} needed"),
        MissionGoal::LoseFew(_) => format!("{count} lost, {target} allowed"),
        MissionGoal::Destroy(_) => format!("{count}% of {target}%"),
        MissionGoal::StopLeader if count == 0 => "Still at large".into(),
        MissionGoal::StopLeader => "Stopped".into(),
        MissionGoal::Divert(_) => format!("{count} of {target} drawn in"),
        MissionGoal::DefendBases(_)
        | MissionGoal::BreakThrough(_)
        | MissionGoal::RaidBases(_)
        | MissionGoal::Reconnoitre(_)
        | MissionGoal::Extract(_) => format!("{count} of {target} won"),
    }
}
