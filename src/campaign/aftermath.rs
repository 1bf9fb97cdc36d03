//! Fights the waiting battle, and brings its damage, wounds, kills and losses back.

use std::sync::Arc;

use jiff::ToSpan;

use super::command::Bill;
use super::history::{Fallen, REPLAYS_KEPT};
use super::salvage::wrecks_on;
use super::settlement::Settlement;
use super::toll::Toll;
use super::{BattleReport, BattleResult, Campaign, Engagement, Refusal, UnitResult};
use crate::battle::{BattleState, Entrant, Fate, Side};
use crate::contract::{RecentResults, Support, TERMS};
use crate::money::{Account, CBills};
use crate::resolve::{self, Record};
use crate::roster::MachineId;

impl BattleResult {
    /// For the player, who is blue.
    pub(super) fn of(battle: &BattleState) -> Self {
        match battle.verdict().and_then(|verdict| verdict.winner) {
            Some(Side::Blue) => Self::Victory,
            Some(Side::Red) => Self::Defeat,
            None => Self::Draw,
        }
    }

    /// For the enemy's morale, a battle that is declined counts as lost.
    pub(super) fn add_to(self, recent: &mut RecentResults) {
        match self {
            Self::Victory => recent.won = recent.won.saturating_add(1),
            Self::Defeat | Self::Declined => recent.lost = recent.lost.saturating_add(1),
            Self::Draw => {}
        }
    }

    pub(super) fn remove_from(self, recent: &mut RecentResults) {
        match self {
            Self::Victory => recent.won = recent.won.saturating_sub(1),
            Self::Defeat | Self::Declined => recent.lost = recent.lost.saturating_sub(1),
            Self::Draw => {}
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
        let battle = self.live.engagement.take().ok_or(Refusal::NoBattle)?;
        let (commanders, seed) = (battle.commanders(), battle.seed.branch(1));
        if self.is_rehearsal {
            let settlement = Settlement::of(&resolve::fight(&setup, commanders, seed));
            let report = self.report_on(&battle, settlement.result);
            self.take_back(&battle, &machines, &setup.entrants, &settlement, report);
        } else {
            let record = Arc::new(Record::fight(setup, commanders, seed).0);
            let settlement = Settlement::of(&record.aftermath());
            let report = BattleReport {
                record: Some(record.clone()),
                ..self.report_on(&battle, settlement.result)
            };
            self.take_back(&battle, &machines, &record.setup.entrants, &settlement, report);
        }
        Ok(())
    }

    /// Gives the bill for ending the waiting battle with no shot fired, which is a fine if it is declined.
    pub(super) fn unfought_bill(&self, result: BattleResult) -> Result<Bill, Refusal> {
        let battle = self.engagement().ok_or(Refusal::NoBattle)?;
        if result != BattleResult::Declined {
            return Ok(Bill::FREE);
        }
        let fine = self.contract_by(battle.contract)?.fine(battle.size);
        let note = format!("Docked for declining battle at {}", battle.place);
        Ok(Bill::expense(Account::ContractPay, note, fine).with_overdraft())
    }

    /// Ends the waiting battle with no shot fired.
    pub(super) fn conclude_unfought(&mut self, result: BattleResult) -> Result<(), Refusal> {
        let fine = self.unfought_bill(result)?.price();
        let battle = self.live.engagement.take().ok_or(Refusal::NoBattle)?;
        let mut report = self.report_on(&battle, result);
        if result == BattleResult::Declined {
            report.payment = -fine;
            let contract = self.contract_mut(battle.contract)?;
            contract.warn(contract.offer.clauses.command.warnings_for_declining());
            contract.books.pay += report.payment;
        }
        self.conclude(report);
        Ok(())
    }

    /// Fills in the report, and adds it to the history.
    pub(super) fn take_back(
        &mut self,
        battle: &Engagement,
        sent: &[MachineId],
        entrants: &[Entrant],
        settlement: &Settlement,
        mut report: BattleReport,
    ) {
        report.holds_field = settlement.field == Some(Side::Blue);
        report.enemy_losses = settlement.losses(entrants, Side::Red);
        let is_field_lost = settlement.field == Some(Side::Red);
        for (&id, end) in sent.iter().zip(&settlement.units) {
            let toll = self
                .roster()
                .machine(id)
                .map(|machine| Toll::new(machine, end.clone(), is_field_lost));
            report
                .units
                .extend(toll.and_then(|toll| self.bring_back(battle, id, toll)));
        }
        if let Ok(contract) = self.contract_mut(battle.contract) {
            let losses: CBills = report.units.iter().map(|unit| unit.value_lost).sum();
            if let Support::Losses(percent) = contract.offer.clauses.support {
                report.payment = losses.percent(percent);
            }
            let lost = report.units.iter().filter(|unit| unit.disposition.is_lost()).count();
            contract.books.machines_lost = contract.books.machines_lost.saturating_add(lost as u32);
            contract.books.losses += losses;
            contract.books.cover += report.payment;
        }
        self.book(Account::Cover, format!("Losses at {}", battle.place), report.payment);
        self.conclude(report);
        self.lay_out_salvage(battle.contract, wrecks_on(entrants, settlement));
    }

    pub(super) fn bring_back(&mut self, battle: &Engagement, id: MachineId, toll: Toll) -> Option<UnitResult> {
        let (today, roster) = (self.live.date, &mut self.live.roster);
        let before = roster.machine(id)?.clone();
        let (crew, is_lost) = (before.crew()?, toll.disposition.is_lost());
        let pilot = roster.person_mut(crew)?;
        let result = UnitResult {
            machine: id,
            name: before.design.name(),
            pilot: pilot.name.clone(),
            fate: toll.fate,
            disposition: toll.disposition,
            points_lost: before
                .condition
                .total_points()
                .saturating_sub(toll.machine.condition.total_points()),
            repair_price: toll.repair_price,
            value_lost: before.sale_price() - toll.worth(),
            wounds: toll.wounds.saturating_sub(pilot.wounds),
            killed: toll.killed,
            taken: toll.taken,
            kills: toll.kills,
        };
        pilot.wounds = toll.wounds;
        let has_fought = toll.fate != Some(Fate::NeverEntered);
        let is_promoted = has_fought && pilot.credit_battle(toll.kills);
        let rank = pilot.rank;
        roster.machine_mut(id)?.condition = toll.machine.condition;
        if is_lost {
            roster.unseat(crew);
            roster.stop_repair(id);
        }
        if toll.disposition.is_gone() {
            self.remove_machine(id);
        }
        if toll.killed {
            let person = self.live.roster.remove_person(crew)?;
            self.note(format!("{} was killed at {}.", person.name, battle.place));
            self.history
                .fallen
                .push(Fallen::new(person, today, format!("Killed at {}", battle.place)));
        } else if toll.taken {
            let person = self.live.roster.remove_person(crew)?;
            self.note(format!("{} was taken prisoner at {}.", person.name, battle.place));
            self.contract_mut(battle.contract).ok()?.prisoners.push(person);
        } else if is_promoted {
            self.note(format!("{} was made {}.", result.pilot, self.words().rank(rank)));
        }

        let is_out = self
            .roster()
            .machine(id)
            .is_none_or(|machine| self.roster().readiness(machine).is_err());
        let contract = self.contract_mut(battle.contract).ok()?;
        contract.books.people_lost = contract.books.people_lost.saturating_add(toll.killed.into());
        let was_in_reserve = !battle.present.contains(&id);
        if was_in_reserve && has_fought {
            self.live
                .spent
                .insert(id, today.saturating_add(TERMS.days_spent.days()));
        } else if !was_in_reserve && is_out {
            contract.excuse(id, &before, today);
        }
        Some(result)
    }

    pub(super) fn report_on(&self, battle: &Engagement, result: BattleResult) -> BattleReport {
        BattleReport {
            date: self.date(),
            contract: battle.contract,
            name: battle.name.clone(),
            place: battle.place.clone(),
            enemy: battle.enemy,
            terrain: battle.scenario.terrain.clone(),
            result,
            score: battle.score(result),
            is_in_role: battle.is_in_role,
            holds_field: false,
            units: Vec::new(),
            enemy_units: battle.scenario.enemy.len(),
            enemy_losses: 0,
            payment: CBills::ZERO,
            salvage: CBills::ZERO,
            is_starred: false,
            is_played_elsewhere: false,
            record: None,
            unshown_replay: None,
        }
    }

    fn conclude(&mut self, report: BattleReport) {
        if let Ok(contract) = self.contract_mut(report.contract) {
            contract.add_score(report.score);
            let count = if report.result == BattleResult::Declined {
                &mut contract.declined
            } else {
                &mut contract.fought
            };
            *count = count.saturating_add(1);
            report.result.add_to(&mut contract.recent);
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
        self.history.battles.push(report);
        let fought = self
            .history
            .battles
            .iter_mut()
            .rev()
            .filter(|it| !it.units.is_empty() && !it.is_played_elsewhere);
        fought
            .skip(REPLAYS_KEPT)
            .filter(|report| !report.is_starred)
            .for_each(|report| report.record = None);
    }
}
