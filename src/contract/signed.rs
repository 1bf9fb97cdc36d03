//! A contract in force. Its terms are copies, so nothing that the player changes afterwards alters them.

use std::collections::BTreeSet;
use std::fmt;

use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Offer, Quote, TERMS};
use crate::force::{Force, Formation, FormationId, FormationTable, Points, PointsTable};
use crate::money::CBills;
use crate::roster::{Machine, MachineId};
use crate::unit::BattleValue;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contract {
    pub offer: Offer,
    pub quote: Quote,
    points_table: PointsTable,
    /// The force's mean Battle Value for one base formation, at signing.
    pub formation_value: BattleValue,
    pub start: Date,
    pub assigned: BTreeSet<FormationId>,
    graces: Vec<Grace>,
    pub score: i32,
    pub breaches: u32,
    pub battles: u32,
}

/// A unit put out of action in battle, which still counts for a while.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Grace {
    machine: MachineId,
    points: Points,
    last_day: Date,
}

/// How the assigned formations measure up, in the contract's own points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub ready: Points,
    /// Battle losses that are still excused.
    pub excused: Points,
    pub needed: Points,
    /// In base formations, rounded up.
    pub short: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Success,
    Failure,
    Breach,
}

impl Offer {
    /// When it would end if it began on `start`.
    pub fn end(&self, start: Date) -> Date {
        start.saturating_add(i64::from(self.mission.months).months())
    }

    pub fn sign(self, quote: Quote, force: Force, today: Date) -> Contract {
        let value: BattleValue = force.counted().map(|machine| force.roster.value(machine)).sum();
        let (points, size) = (quote.requirement.points, quote.requirement.formation.points());
        let tenths = |points: Points| points.tenths.try_into().unwrap_or(u32::MAX);
        Contract {
            offer: self,
            formation_value: value.share(tenths(size.min(points)), tenths(points)),
            quote,
            points_table: force.organisation.tenths.clone(),
            start: today,
            assigned: BTreeSet::new(),
            graces: Vec::new(),
            score: 0,
            breaches: 0,
            battles: 0,
        }
    }
}

impl Contract {
    pub fn end(&self) -> Date {
        self.offer.end(self.start)
    }

    /// After the advance, the rest comes in equal parts at the end of each month of the contract.
    pub fn payments(&self) -> impl Iterator<Item = (Date, CBills)> {
        let (months, rest) = (i64::from(self.offer.mission.months), self.quote.pay.total() - self.quote.advance());
        (1..=months).map(move |month| {
            (self.start.saturating_add(month.months()), rest.share(month, months) - rest.share(month - 1, months))
        })
    }

    /// The part of the advance that is for the days still to come.
    pub fn unearned_advance(&self, today: Date) -> CBills {
        let days_from = |date: Date| i64::from((self.end() - date).get_days().max(0));
        self.quote.advance().share(days_from(today), days_from(self.start))
    }

    /// The ready units that are directly in this formation.
    pub fn ready_points(&self, force: Force, formation: &Formation) -> Points {
        let ready = force.members(formation).filter(|(_, machine)| force.roster.readiness(machine).is_ok());
        ready.map(|(_, machine)| self.points_of(machine)).sum()
    }

    pub fn standing(&self, force: Force, today: Date) -> Standing {
        let assigned =
            || force.toe.forces().filter(|(id, _)| self.assigned.contains(id)).map(|(_, formation)| formation);
        let ready: Points = assigned().map(|formation| self.ready_points(force, formation)).sum();
        let is_back = |id| force.roster.machine(id).is_some_and(|machine| force.roster.readiness(machine).is_ok());
        let excused = self.graces.iter().filter(|grace| today <= grace.last_day && !is_back(grace.machine));
        let excused: Points = excused.map(|grace| grace.points).sum();
        let requirement = &self.quote.requirement;
        let needed = requirement.needed();
        Standing {
            ready,
            excused,
            needed,
            short: needed.less(ready + excused).tenths.div_ceil(requirement.formation.points().tenths),
        }
    }

    /// Starts the days of grace for a unit that a battle has put out of action.
    pub fn excuse(&mut self, id: MachineId, machine: &Machine, today: Date) {
        self.graces.retain(|grace| grace.machine != id && grace.last_day >= today);
        let last_day = today.saturating_add(i64::from(TERMS.grace_days).days());
        self.graces.push(Grace { machine: id, points: self.points_of(machine), last_day });
    }

    /// `None` while it runs.
    pub fn outcome(&self, today: Date) -> Option<Outcome> {
        if self.breaches >= TERMS.most_breaches {
            Some(Outcome::Breach)
        } else {
            (today >= self.end()).then_some(if self.score >= 0 { Outcome::Success } else { Outcome::Failure })
        }
    }

    pub fn add_score(&mut self, change: i32) {
        self.score = self.score.saturating_add(change);
    }

    /// What is wrong with a contract that was read from a file, if anything is.
    pub fn audit(&self) -> Result<(), String> {
        let requirement = &self.quote.requirement;
        let sized = (1..=FormationTable::LARGEST_SIZE).contains(&requirement.formation.size);
        let counted = requirement.baseline > 0 && (1..=requirement.available).contains(&requirement.required);
        (sized && counted).then_some(()).ok_or("the contract's required forces do not add up".into())
    }

    fn points_of(&self, machine: &Machine) -> Points {
        self.points_table.of(machine.design.kind())
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["success", "failure", "breach"][*self as usize])
    }
}
