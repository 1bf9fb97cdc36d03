//! The ledger, the journal, and past contracts and battles.

use jiff::civil::Date;

use super::business::audit_expectation;
use super::{Finding, ensure, in_range, on_the_calendar, within};
use crate::battle::{Combatant, Event, UnitId};
use crate::campaign::{BattleReport, Campaign, UnitResult};
use crate::resolve::Record;

/// This is far more armour and structure than any design has.
const MOST_POINTS: u32 = 1_000_000;

impl Campaign {
    pub(super) fn audit_history(&self) -> Finding {
        let history = &self.history;
        audit_dates("the ledger", history.ledger.entries().iter().map(|entry| entry.date))?;
        audit_dates("the journal", history.journal.iter().map(|entry| entry.date))?;
        audit_dates(
            "the reckonings",
            history
                .monthly_balances
                .iter()
                .map(|monthly_balance| monthly_balance.date),
        )?;
        audit_dates(
            "the interventions",
            history.game_master_log.iter().map(|entry| entry.date),
        )?;
        let earlier = history.earlier_contracts.iter();
        audit_dates(
            "the earlier contracts",
            earlier.flat_map(|contract| [contract.start, contract.end]).flatten(),
        )?;
        for past in &history.contracts {
            let dates = on_the_calendar(&past.signed).and(on_the_calendar(&past.end));
            let finding = dates.and(audit_expectation(past.expectation));
            within(|| format!("the past contract {}", past.title), finding)?;
        }
        for report in &history.battles {
            within(
                || format!("the battle at {} on {}", report.place, report.date),
                audit_report(report),
            )?;
        }
        Ok(())
    }
}

fn audit_dates(list: &str, dates: impl Iterator<Item = Date>) -> Finding {
    for (date, nth) in dates.zip(1..) {
        within(|| format!("entry {nth} of {list}"), on_the_calendar(&date))?;
    }
    Ok(())
}

fn audit_report(report: &BattleReport) -> Finding {
    on_the_calendar(&report.date)?;
    in_range("enemy_units", report.enemy_units, 0..=UnitId::MOST)?;
    in_range("enemy_losses", report.enemy_losses, 0..=report.enemy_units)?;
    for unit in &report.units {
        within(|| format!("the {}", unit.name), audit_result(unit))?;
    }
    Ok(())
}

fn audit_result(unit: &UnitResult) -> Finding {
    in_range("points_lost", unit.points_lost, 0..=MOST_POINTS)?;
    in_range("the number of wounds", unit.wounds, 0..=Combatant::FATAL_WOUNDS)?;
    in_range("the number of kills", unit.kills.into(), 0..=UnitId::MOST)
}

impl BattleReport {
    /// Checks a record that was read for this battle. A fault costs the campaign only that replay.
    pub fn audit_record(&self, record: &Record) -> Finding {
        let own = record
            .setup
            .entrants
            .iter()
            .filter(|entrant| entrant.is_players_own())
            .count();
        ensure(
            self.units.len() <= own,
            "it has fewer units on the Blue side than the battle has results for",
        )?;
        ensure(
            matches!(record.events.last(), Some(Event::Ended(_))),
            "its events are missing, or have no end",
        )?;
        record.audit()
    }
}
