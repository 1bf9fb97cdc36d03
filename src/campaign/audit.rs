//! Checks a campaign that was read from a file, so that a fault is a message now and not a panic later.
//!
//! Every save is checked before it is written, too. So nothing may be refused here that play can lead to.

mod business;
mod history;
mod people;

use std::fmt::Display;
use std::ops::RangeInclusive;

use jiff::civil::Date;

use super::calendar::LAST_YEAR;
use super::name::check_name_length;
use super::{Campaign, PendingBattle, Solvency};
use crate::battle::{Setup, Side, Tasking, audit_entrants};

/// This is far above any id that play reaches, and far below where the next could overflow.
const LAST_ID: u32 = 1_500_000_000;
/// A battle is against at most this many required formations' worth of the enemy.
const LARGEST_BATTLE: u64 = 1_000;

/// What is wrong, if anything is.
type Finding = Result<(), String>;

impl Campaign {
    pub fn audit(&self) -> Finding {
        self.audit_basics()?;
        self.audit_force()?;
        self.audit_business()?;
        self.audit_people()?;
        if let Some(battle) = &self.live.pending_battle {
            within(
                || format!("the battle at {}", battle.place),
                self.audit_pending_battle(battle),
            )?;
        }
        self.audit_history()
    }

    fn audit_basics(&self) -> Finding {
        let live = &self.live;
        check_name_length(&live.name).map_err(|refusal| format!("the force's name: {refusal}"))?;
        in_range("the year of the date", live.date.year(), 1..=LAST_YEAR)?;
        if let Some(journey) = self.journey() {
            let has_dates = on_the_calendar(&journey.departed).and(on_the_calendar(&journey.arrives));
            within(|| "the journey".into(), has_dates)?;
        }
        live.table.audit()?;
        match &live.organisation {
            Some(name) if !live.table.has(name) => {
                Err(format!("the formation table has no organisation called \"{name}\""))
            }
            _ => Ok(()),
        }
    }

    fn audit_force(&self) -> Finding {
        let live = &self.live;
        live.roster.audit()?;
        live.toe.audit(&live.roster)?;
        within(|| "the workshop".into(), live.workshop.audit(&live.roster))?;
        in_range("the roster's last_id", live.roster.last_id(), 0..=LAST_ID)?;
        in_range("the TO&E's last_id", live.toe.newest().number(), 0..=LAST_ID)?;
        self.audit_orders()?;
        if let Solvency::Notice(deadline) = &live.solvency {
            within(|| "the creditors' notice".into(), on_the_calendar(deadline))?;
        }
        for free_again in live.spent_reserves.values() {
            within(|| "the spent reserves".into(), on_the_calendar(free_again))?;
        }
        Ok(())
    }

    fn audit_orders(&self) -> Finding {
        let live = &self.live;
        if let Some(id) = live.orders.keys().find(|&&id| live.toe.get(id).is_none()) {
            return Err(format!(
                "there are orders for formation {}, which is missing",
                id.number()
            ));
        }
        for (&id, orders) in &live.unit_orders {
            let number = id.number();
            if live.roster.machine(id).is_none() {
                return Err(format!("there are orders for machine {number}, which is missing"));
            }
            if orders.ward == Some(id) {
                return Err(format!("machine {number} has orders to guard itself"));
            }
        }
        for orders in live.orders.values().chain(live.unit_orders.values()) {
            if let Some(ward) = orders.ward
                && live.roster.machine(ward).is_none()
            {
                let number = ward.number();
                return Err(format!("there are orders to guard machine {number}, which is missing"));
            }
        }
        Ok(())
    }

    fn audit_pending_battle(&self, battle: &PendingBattle) -> Finding {
        let enemy = &battle.scenario.enemy;
        let convoy = &battle.scenario.convoy;
        audit_entrants(enemy)?;
        audit_entrants(convoy)?;
        ensure(!enemy.is_empty(), "it has no enemy")?;
        ensure(
            enemy.iter().all(|entrant| entrant.side == Side::Red),
            "an enemy is not on the Red side",
        )?;
        ensure(
            convoy.iter().all(|entrant| entrant.side == Side::Blue),
            "the convoy is not on the Blue side",
        )?;
        // A tasking names units by places that they do not have until the battle is set up.
        ensure(
            enemy
                .iter()
                .chain(convoy)
                .all(|entrant| entrant.tasking == Tasking::default()),
            "an enemy or a unit of the convoy has a tasking already",
        )?;
        ensure(
            self.check_quarry(battle.quarry).is_ok(),
            "its priority target is missing",
        )?;
        ensure(self.contract_by_id(battle.contract).is_ok(), "its contract is missing")?;
        self.audit_battle_in_progress()?;
        match self.operation(battle.contract) {
            Ok(operation) => operation.audit_sectors(&battle.sectors)?,
            Err(_) => ensure(
                battle.sectors.is_empty(),
                "it has sectors, and its contract no operation",
            )?,
        }
        let is_there = |&id| self.toe().get(id).is_some();
        ensure(
            battle.deployed.iter().all(is_there),
            "a formation that is deployed to it is missing",
        )?;
        in_range("its size", battle.size, 1..=LARGEST_BATTLE)?;
        in_range("its reserve_round", battle.reserve_round, 0..=Setup::LAST_ROUND)
    }
}

fn ensure(holds: bool, fault: &str) -> Finding {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn in_range<T: PartialOrd + Display>(what: &str, value: T, range: RangeInclusive<T>) -> Finding {
    let fault = || format!("{what} is {value}, and must be {} to {}", range.start(), range.end());
    if range.contains(&value) { Ok(()) } else { Err(fault()) }
}

/// What falls due in the last year may lie a little beyond it.
fn on_the_calendar(date: &Date) -> Finding {
    in_range("the year of a date", date.year(), 1..=LAST_YEAR + 100)
}

/// Names the place of a fault.
fn within(place: impl FnOnce() -> String, finding: Finding) -> Finding {
    finding.map_err(|fault| format!("{}: {fault}", place()))
}
