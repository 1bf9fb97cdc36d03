//! Between the campaign and the operation of each contract.

use super::battle_outcome::BattleOutcome;
use super::unit_outcome::UnitOutcome;
use super::{BattleReport, BattleResult, Campaign, PendingBattle, Refusal, Stop};
use crate::battle::{Entrant, Side};
use crate::contract::{Contract, OfferId};
use crate::operation::{AceFate, BattleNews, EnemyUnitEnd, GoalProgress, Operation, Theatre};
use crate::roster::Machine;
use crate::unit::BattleValue;

impl Campaign {
    pub fn operation(&self, id: OfferId) -> Result<&Operation, Refusal> {
        self.live.operations.get(&id).ok_or(Refusal::NoContract)
    }

    /// How the goal would stand if today's battle ended so, with no losses on either side.
    pub fn goal_progress_after(&self, result: BattleResult) -> Option<GoalProgress> {
        let id = self.pending_battle()?.contract;
        let mut after = self.scratch_copy();
        after.conclude_unfought(result).ok()?;
        after.operation(id).ok()?.goal_progress(after.contract_by_id(id).ok()?)
    }

    /// Gives an operation to each contract that has none. Doing so rolls none of the campaign's own dice.
    pub fn begin_operations(&mut self) {
        let seed = self.live.dice.clone().seed();
        let mut operations = std::mem::take(&mut self.live.operations);
        for contract in self.contracts() {
            let id = contract.offer.id;
            let begin = || Operation::begin(self.theatre(contract), seed.branch(id.number().into()));
            operations.entry(id).or_insert_with(begin);
        }
        self.live.operations = operations;
    }

    /// Lets an operation change while it looks at the rest of the campaign.
    pub(super) fn change_operation<T>(
        &mut self,
        id: OfferId,
        change: impl FnOnce(&mut Operation, Theatre) -> T,
    ) -> Option<T> {
        let mut operation = self.live.operations.remove(&id)?;
        let contract = self.contract_by_id(id).ok()?;
        let result = change(&mut operation, self.theatre(contract));
        self.live.operations.insert(id, operation);
        Some(result)
    }

    pub(super) fn contract_ids(&self) -> Vec<OfferId> {
        self.contracts().iter().map(|contract| contract.offer.id).collect()
    }

    /// Gives each assigned formation a sector, and takes that of any other away.
    pub(super) fn station_formations(&mut self) {
        for id in self.contract_ids() {
            self.change_operation(id, |operation, theatre| operation.station_formations(theatre, None));
        }
    }

    pub(super) fn wage_war_for_a_day(&mut self) -> Option<Stop> {
        let mut stop = None;
        for id in self.contract_ids() {
            let day = self.change_operation(id, Operation::pass_a_day)?;
            for news in day.news {
                self.note(news);
            }
            if day.brings_offensive {
                stop = Some(Stop::Offensive);
            }
        }
        stop
    }

    /// Tells the operation of a battle that is over. `played` is `None` if no shot was fired.
    pub(super) fn report_to_operation(
        &mut self,
        battle: &PendingBattle,
        report: &BattleReport,
        played: Option<(&[Entrant], &BattleOutcome)>,
    ) -> Vec<String> {
        let mut news = BattleNews {
            sectors: &battle.sectors,
            objective: battle.scenario.objective,
            winner: match report.result {
                BattleResult::Victory => Some(Side::Blue),
                BattleResult::Defeat | BattleResult::Declined => Some(Side::Red),
                BattleResult::Draw => None,
            },
            enemy: Vec::new(),
            own_losses: BattleValue(0),
        };
        if let Some((entrants, outcome)) = played {
            news.enemy = enemy_ends(battle, entrants, outcome);
            let own = entrants.iter().filter(|entrant| entrant.is_players_own());
            for (unit, entrant) in report.units.iter().zip(own) {
                if unit.disposition.is_lost() {
                    news.own_losses = news.own_losses + entrant.design.value().with_skills(entrant.skills);
                }
            }
        }
        self.change_operation(battle.contract, |operation, theatre| {
            operation.record_battle(theatre, news)
        })
        .unwrap_or_default()
    }

    fn theatre<'a>(&'a self, contract: &'a Contract) -> Theatre<'a> {
        Theatre {
            contract,
            force: self.force(),
            library: &self.library,
            enemy_formation: self
                .table()
                .organisation(&contract.offer.enemy.ways.organisation)
                .base(),
            spent_until: &self.live.spent_reserves,
            today: self.date(),
        }
    }
}

fn enemy_ends(battle: &PendingBattle, entrants: &[Entrant], outcome: &BattleOutcome) -> Vec<EnemyUnitEnd> {
    let has_lost_the_field = outcome.field == Some(Side::Blue);
    let mut ends = Vec::new();
    for (&seat, (entrant, end)) in battle.enemy_seats.iter().zip(outcome.of_side(entrants, Side::Red)) {
        let unit = UnitOutcome::new(&Machine::new(entrant.design.clone()), end.clone(), has_lost_the_field);
        let pilot_fate = if unit.killed {
            Some(AceFate::Killed)
        } else if unit.taken {
            Some(AceFate::Captured)
        } else {
            None
        };
        ends.push(EnemyUnitEnd {
            seat,
            is_lost: unit.disposition.is_lost(),
            has_fought: unit.has_fought(),
            pilot_fate,
            kills: unit.kills,
            condition: unit.machine.condition,
        });
    }
    ends
}
