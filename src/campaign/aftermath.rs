//! Fights the waiting battle, and brings its damage, wounds, kills and losses back.

use std::sync::Arc;

use jiff::ToSpan;

use super::battle_outcome::BattleOutcome;
use super::command::Bill;
use super::pending_battle::SeedUse;
use super::people::kills_in;
use super::salvage::enemy_wrecks;
use super::unit_outcome::UnitOutcome;
use super::{BattleReport, BattleResult, Campaign, PendingBattle, Refusal, UnitResult};
use crate::battle::{BattleState, Entrant, Side};
use crate::contract::{SupportClause, TERMS};
use crate::money::{Account, CBills};
use crate::resolve::{self, Record};
use crate::roster::MachineId;

impl BattleResult {
    /// Gives the result for the player, who is blue.
    pub(super) fn of(battle: &BattleState) -> Self {
        match battle.verdict().and_then(|verdict| verdict.winner) {
            Some(Side::Blue) => Self::Victory,
            Some(Side::Red) => Self::Defeat,
            None => Self::Draw,
        }
    }

    /// Gives what it adds to the contract's score. A victory is worth more in the role that the mission asks for.
    pub fn score(self, is_in_role: bool) -> i32 {
        match self {
            Self::Victory if is_in_role => TERMS.score.win + TERMS.score.in_role,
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
        let fees = self.count_reserve_fee()?;
        let battle = self.live.pending_battle.take().ok_or(Refusal::NoBattle)?;
        let commanders = battle.commanders();
        let seed = battle.seed_for(SeedUse::Rolls);
        if self.is_scratch_copy {
            let battle_outcome = BattleOutcome::of(&resolve::fight(&setup, commanders, seed));
            let mut report = self.blank_report(&battle, battle_outcome.result);
            report.fees = fees;
            self.apply_result(&battle, &machines, &setup.entrants, &battle_outcome, report);
        } else {
            let (record, _) = Record::fight(setup, commanders, seed);
            let record = Arc::new(record);
            let battle_outcome = BattleOutcome::of(&record.final_state());
            let mut report = self.blank_report(&battle, battle_outcome.result);
            report.fees = fees;
            report.record = Some(Arc::clone(&record));
            self.apply_result(&battle, &machines, &record.setup.entrants, &battle_outcome, report);
        }
        Ok(())
    }

    /// Gives the bill for the reserves that are sent to the waiting battle.
    pub(super) fn reserve_bill(&self) -> Result<Bill, Refusal> {
        let battle = self.pending_battle().ok_or(Refusal::NoBattle)?;
        let note = format!("Reserves brought to {}", battle.place);
        Ok(Bill::expense(Account::Travel, note, self.reserve_fee()).with_overdraft())
    }

    /// Adds that bill to the contract's costs, and returns its amount.
    pub(super) fn count_reserve_fee(&mut self) -> Result<CBills, Refusal> {
        let fee = self.reserve_fee();
        let id = self.pending_battle().ok_or(Refusal::NoBattle)?.contract;
        self.contract_mut(id)?.accounts.costs += fee;
        Ok(fee)
    }

    /// Gives the bill for ending the waiting battle with no shot fired, which is a fine if it is declined.
    pub(super) fn unfought_bill(&self, result: BattleResult) -> Result<Bill, Refusal> {
        let battle = self.pending_battle().ok_or(Refusal::NoBattle)?;
        if result != BattleResult::Declined {
            return Ok(Bill::FREE);
        }
        let fine = self.contract_by_id(battle.contract)?.fine(battle.size);
        let note = format!("Docked for declining battle at {}", battle.place);
        Ok(Bill::expense(Account::ContractPay, note, fine).with_overdraft())
    }

    /// Ends the waiting battle with no shot fired.
    pub(super) fn conclude_unfought(&mut self, result: BattleResult) -> Result<(), Refusal> {
        let fine = self.unfought_bill(result)?.price();
        let battle = self.live.pending_battle.take().ok_or(Refusal::NoBattle)?;
        let mut report = self.blank_report(&battle, result);
        if result == BattleResult::Declined {
            report.payment = -fine;
            let contract = self.contract_mut(battle.contract)?;
            contract.warn(contract.offer.clauses.command.warnings_for_declining());
            contract.accounts.pay += report.payment;
        }
        report.news = self.report_to_operation(&battle, &report, None);
        self.conclude(report);
        Ok(())
    }

    /// Brings a result home to the machines that were `sent`, their crews and the contract. It fills in the report, and
    /// adds that to the history.
    pub(super) fn apply_result(
        &mut self,
        battle: &PendingBattle,
        sent: &[MachineId],
        entrants: &[Entrant],
        battle_outcome: &BattleOutcome,
        mut report: BattleReport,
    ) {
        report.holds_field = battle_outcome.field == Some(Side::Blue);
        report.enemy_losses = battle_outcome.losses(entrants, Side::Red);
        let is_field_lost = battle_outcome.field == Some(Side::Red);
        let victims = match &report.record {
            Some(record) => kills_in(record),
            None => battle_outcome.named_kills(entrants),
        };
        let mut victims = victims.into_iter();
        let mut crews = Vec::new();
        for (&id, end) in sent.iter().zip(&battle_outcome.units) {
            let own_victims = victims.next().unwrap_or_default();
            let Some(machine) = self.roster().machine(id) else {
                continue;
            };
            let mut outcome = UnitOutcome::new(machine, end.clone(), is_field_lost);
            outcome.victims = own_victims;
            if outcome.has_fought() {
                crews.extend(machine.crew().map(|crew| (crew, report.units.len())));
            }
            if let Some(result) = self.apply_unit_outcome(battle, id, outcome) {
                report.units.push(result);
            }
        }
        self.gather_parts();
        self.steady_nerves(&report, &crews);
        self.note_pilots(&report);
        if let Ok(contract) = self.contract_mut(battle.contract) {
            let losses: CBills = report.units.iter().map(|unit| unit.value_lost).sum();
            if let SupportClause::Losses(percent) = contract.offer.clauses.support {
                report.payment = losses.percent(percent);
            }
            let lost = report.units.iter().filter(|unit| unit.disposition.is_lost()).count();
            contract.accounts.machines_lost = contract.accounts.machines_lost.saturating_add(lost as u32);
            contract.accounts.losses += losses;
            contract.accounts.cover += report.payment;
        }
        self.book(Account::Cover, format!("Losses at {}", battle.place), report.payment);
        report.news = self.report_to_operation(battle, &report, Some((entrants, battle_outcome)));
        self.look_back_on_battle(battle, &report, &crews);
        self.conclude(report);
        self.lay_out_salvage(battle.contract, enemy_wrecks(entrants, battle_outcome));
    }

    /// Gives one machine and its crew what the battle did to them, and returns their line of the report.
    pub(super) fn apply_unit_outcome(
        &mut self,
        battle: &PendingBattle,
        id: MachineId,
        outcome: UnitOutcome,
    ) -> Option<UnitResult> {
        let before = self.roster().machine(id)?.clone();
        let crew = before.crew()?;
        let pilot = self.roster().person(crew)?;
        let points_left = outcome.machine.condition.total_points();
        let result = UnitResult {
            machine: id,
            name: before.design.name(),
            pilot: pilot.name.clone(),
            fate: outcome.fate,
            disposition: outcome.disposition,
            points_lost: before.condition.total_points().saturating_sub(points_left),
            repair_price: outcome.repair_price,
            value_lost: before.sale_price() - outcome.sale_price(),
            wounds: outcome.wounds.saturating_sub(pilot.wounds),
            killed: outcome.killed,
            taken_prisoner: outcome.taken,
            kills: outcome.kills,
        };
        self.apply_crew_outcome(battle, crew, &outcome);

        let has_fought = outcome.has_fought();
        let roster = &mut self.live.roster;
        roster.machine_mut(id)?.condition = outcome.machine.condition;
        if outcome.disposition.is_lost() {
            roster.unseat(crew);
            self.drop_orders(id);
            self.note(result.news_of_loss(&battle.place));
        }
        if outcome.disposition.is_gone() {
            self.remove_machine(id);
        }

        let today = self.date();
        let roster = self.roster();
        let is_ready = roster
            .machine(id)
            .is_some_and(|machine| roster.readiness(machine).is_ok());
        let was_in_reserve = !battle.present.contains(&id);
        if was_in_reserve && has_fought {
            let free_again = today.saturating_add(TERMS.days_spent.days());
            self.live.spent_reserves.insert(id, free_again);
        } else if !was_in_reserve && !is_ready {
            self.contract_mut(battle.contract).ok()?.excuse(id, &before, today);
        }
        Some(result)
    }

    pub(super) fn blank_report(&self, battle: &PendingBattle, result: BattleResult) -> BattleReport {
        BattleReport {
            date: self.date(),
            contract: battle.contract,
            name: battle.name.clone(),
            place: battle.place.clone(),
            enemy: battle.enemy.clone(),
            terrain: battle.scenario.terrain.clone(),
            result,
            score: battle.score(result),
            is_in_role: battle.is_in_role,
            holds_field: false,
            news: Vec::new(),
            units: Vec::new(),
            enemy_units: battle.scenario.enemy.len(),
            enemy_losses: 0,
            payment: CBills::ZERO,
            salvage: CBills::ZERO,
            fees: CBills::ZERO,
            is_starred: false,
            is_played_elsewhere: false,
            record: None,
            unshown_replay: None,
        }
    }

    /// Counts the battle toward its contract, and adds it to the journal and the history.
    fn conclude(&mut self, report: BattleReport) {
        if let Ok(contract) = self.contract_mut(report.contract) {
            contract.add_score(report.score);
            let count = if report.result == BattleResult::Declined {
                &mut contract.declined
            } else {
                &mut contract.fought
            };
            *count = count.saturating_add(1);
        }
        let venue = if report.is_played_elsewhere {
            ", played elsewhere"
        } else {
            ""
        };
        self.note(format!(
            "{} at {}: {}{venue}.",
            report.name,
            report.place,
            report.result.name().to_lowercase()
        ));
        for news in &report.news {
            self.note(news.clone());
        }
        self.history.battles.push(report);
        self.history.drop_old_replays();
    }
}
