//! How far the mission's goal has come, and how the contract ends.

use jiff::civil::Date;

use super::{EnemyFormation, EnemyStatus, Operation};
use crate::battle::{Objective, Side};
use crate::contract::{Contract, ContractOutcome, MissionGoal, TERMS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GoalProgress {
    pub count: u64,
    /// The count must reach this or, if the goal is to lose few machines, stay within it.
    pub target: u64,
    pub is_met: bool,
}

/// The kind of battle that a goal asks the force to win, if it asks that.
fn victory_for(goal: MissionGoal) -> Option<Objective> {
    match goal {
        MissionGoal::DefendBases(_) => Some(Objective::BaseAttack(Side::Red)),
        MissionGoal::BreakThrough(_) => Some(Objective::Breakthrough(Side::Blue)),
        MissionGoal::RaidBases(_) => Some(Objective::BaseAttack(Side::Blue)),
        MissionGoal::Reconnoitre(_) => Some(Objective::Recon(Side::Blue)),
        MissionGoal::Extract(_) => Some(Objective::Escort(Side::Blue)),
        MissionGoal::HoldSectors(_)
        | MissionGoal::TakeSectors(_)
        | MissionGoal::LoseFew(_)
        | MissionGoal::Destroy(_)
        | MissionGoal::StopLeader
        | MissionGoal::Divert(_) => None,
    }
}

impl Operation {
    /// There is none for a contract that is judged on its score alone.
    pub fn goal_progress(&self, contract: &Contract) -> Option<GoalProgress> {
        let goal = contract.offer.goal()?;
        let target = goal.target(&contract.offer, &contract.quote.requirement);
        let formations = |test: fn(&EnemyFormation) -> bool| self.enemy.iter().filter(|&one| test(one)).count() as u64;
        let count = match goal {
            MissionGoal::HoldSectors(_) | MissionGoal::TakeSectors(_) => {
                self.sectors.iter().filter(|sector| sector.is_held).count() as u64
            }
            MissionGoal::LoseFew(_) => contract.accounts.machines_lost.into(),
            MissionGoal::Destroy(_) => 100 * u64::from(self.destroyed.0) / u64::from(self.whole_value().0.max(1)),
            MissionGoal::StopLeader => formations(|formation| {
                formation
                    .ace
                    .as_ref()
                    .is_some_and(|ace| ace.is_leader && ace.fate.is_some())
            }),
            MissionGoal::Divert(_) => formations(|formation| formation.has_fought),
            MissionGoal::DefendBases(_)
            | MissionGoal::BreakThrough(_)
            | MissionGoal::RaidBases(_)
            | MissionGoal::Reconnoitre(_)
            | MissionGoal::Extract(_) => self.goal_victories.into(),
        };
        let is_met = match goal {
            _ if self.is_routed() => true,
            // A garrison that has routed the enemy once may see too few more battles to win those that were asked for.
            _ if victory_for(goal).is_some() && formations(|one| one.status == EnemyStatus::Withdrawn) > 0 => true,
            MissionGoal::LoseFew(_) => count <= target,
            _ => count >= target,
        };
        Some(GoalProgress { count, target, is_met })
    }

    /// Tells whether a victory over this formation would bring nearer a goal that is not met.
    pub fn attack_serves_goal(&self, contract: &Contract, formation: &EnemyFormation) -> bool {
        let Some(goal) = self.unmet_goal(contract) else {
            return false;
        };
        match goal {
            MissionGoal::HoldSectors(_) | MissionGoal::TakeSectors(_) => {
                self.sector(formation.sector).is_some_and(|sector| !sector.is_held)
            }
            MissionGoal::LoseFew(_) | MissionGoal::DefendBases(_) => false,
            MissionGoal::StopLeader => formation.active_ace().is_some_and(|ace| ace.is_leader),
            MissionGoal::Divert(_) => !formation.has_fought,
            MissionGoal::Destroy(_)
            | MissionGoal::BreakThrough(_)
            | MissionGoal::RaidBases(_)
            | MissionGoal::Reconnoitre(_)
            | MissionGoal::Extract(_) => true,
        }
    }

    /// There is no outcome while the contract runs.
    pub fn outcome(&self, contract: &Contract, today: Date) -> Option<ContractOutcome> {
        let is_over = today >= contract.end();
        if contract.warnings >= TERMS.most_warnings || is_over && contract.has_only_declined() {
            Some(ContractOutcome::Breach)
        } else if self.is_routed() && (is_over || !contract.offer.mission.garrison) {
            Some(ContractOutcome::Success)
        } else if !is_over {
            None
        } else if contract.score >= 0 && self.unmet_goal(contract).is_none() {
            Some(ContractOutcome::Success)
        } else {
            Some(ContractOutcome::Failure)
        }
    }

    /// The kind of battle that the force has yet to win often enough.
    pub(super) fn wanted_victory(&self, contract: &Contract) -> Option<Objective> {
        victory_for(self.unmet_goal(contract)?)
    }

    fn unmet_goal(&self, contract: &Contract) -> Option<MissionGoal> {
        if self.goal_progress(contract)?.is_met {
            None
        } else {
            contract.offer.goal()
        }
    }
}
