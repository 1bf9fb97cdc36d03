//! Fights the waiting battle, and brings its damage, wounds, kills and losses back.

use std::sync::Arc;

use jiff::ToSpan;

use super::battle_outcome::BattleOutcome;
use super::command::Bill;
use super::pending_battle::SeedUse;
use super::people::kills_in;
use super::salvage::enemy_wrecks;
use super::unit_outcome::UnitOutcome;
use super::{
    BattleInProgress, BattleReport, BattleResult, Campaign, PendingBattle, Refusal, UnitResult, has_put_up_a_fight,
};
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
        if let Some(in_progress) = self.battle_in_progress() {
            return self.finish_battle(in_progress.clone());
        }
        let (setup, machines) = self.set_up_battle()?;
        let fees = self.count_reserve_fee()?;
        let battle = self.live.pending_battle.take().ok_or(Refusal::NoBattle)?;
        let commanders = battle.commanders();
        let seed = battle.seed_for(SeedUse::Rolls);
        if self.is_scratch_copy {
            let end = resolve::fight(&setup, commanders, seed);
            self.bring_home(&battle, &machines, self.fought_report(&battle, &end, fees, None), &end);
        } else {
            let (record, _) = Record::fight(setup, commanders, seed);
            let end = record.final_state();
            self.bring_home(
                &battle,
                &machines,
                self.fought_report(&battle, &end, fees, Some(record)),
                &end,
            );
        }
        Ok(())
    }

    /// A rehearsal must not learn how the real dice would finish it.
    fn finish_battle(&mut self, in_progress: BattleInProgress) -> Result<(), Refusal> {
        let BattleInProgress { live, machines, fees } = in_progress;
        let fine = self.unfought_bill(BattleResult::Declined)?;
        let battle = self.live.pending_battle.take().ok_or(Refusal::NoBattle)?;
        let is_overruled = live.is_overruled();
        let (end, record) = if self.is_scratch_copy {
            (live.imagine_end(battle.seed_for(SeedUse::Forecast)), None)
        } else {
            let mut live = Arc::unwrap_or_clone(live);
            live.finish();
            (live.state().clone(), Some(live.record()))
        };
        let mut report = self.fought_report(&battle, &end, fees, record);
        if is_overruled && report.result != BattleResult::Victory && !has_put_up_a_fight(&end) {
            report.result = BattleResult::Declined;
            report.score = battle.score(BattleResult::Declined);
            self.punish_declining(&mut report, fine.price())?;
            // Nobody could have known of it when the command was checked.
            self.pay(fine);
        }
        self.bring_home(&battle, &machines, report, &end);
        Ok(())
    }

    fn fought_report(
        &self,
        battle: &PendingBattle,
        end: &BattleState,
        fees: CBills,
        record: Option<Record>,
    ) -> BattleReport {
        BattleReport {
            fees,
            record: record.map(Arc::new),
            ..self.blank_report(battle, BattleResult::of(end))
        }
    }

    fn bring_home(&mut self, battle: &PendingBattle, sent: &[MachineId], report: BattleReport, end: &BattleState) {
        self.apply_result(battle, sent, &end.setup().entrants, &BattleOutcome::of(end), report);
    }

    fn punish_declining(&mut self, report: &mut BattleReport, fine: CBills) -> Result<(), Refusal> {
        report.payment = -fine;
        let contract = self.contract_mut(report.contract)?;
        contract.warn(contract.offer.clauses.command.warnings_for_declining());
        contract.accounts.pay += report.payment;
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
            self.punish_declining(&mut report, fine)?;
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
        let mut victims = match &report.record {
            Some(record) => kills_in(record),
            None => battle_outcome.named_kills(entrants),
        };

        let mut crews = Vec::new();
        // Reserves that were called in the middle of the battle come after the enemy.
        let own_places = (0..entrants.len()).filter(|&place| entrants[place].is_players_own());
        for (&id, place) in sent.iter().zip(own_places) {
            let end = &battle_outcome.units[place];
            let Some(machine) = self.roster().machine(id) else {
                continue;
            };
            let mut outcome = UnitOutcome::new(machine, end.clone(), is_field_lost);
            outcome.victims = std::mem::take(&mut victims[place]);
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
        let mut cover = CBills::ZERO;
        if let Ok(contract) = self.contract_mut(battle.contract) {
            let losses: CBills = report.units.iter().map(|unit| unit.value_lost).sum();
            if let SupportClause::Losses(percent) = contract.offer.clauses.support
                && report.result != BattleResult::Declined
            {
                cover = losses.percent(percent);
            }
            let lost = report.units.iter().filter(|unit| unit.disposition.is_lost()).count();
            contract.accounts.machines_lost = contract.accounts.machines_lost.saturating_add(lost as u32);
            contract.accounts.losses += losses;
            contract.accounts.cover += cover;
        }
        report.payment += cover;
        self.book(Account::Cover, format!("Losses at {}", battle.place), cover);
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
