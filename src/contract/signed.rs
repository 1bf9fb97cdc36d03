//! A contract in force. Its terms are copies, so nothing that the player changes afterwards alters them.

use std::collections::BTreeMap;
use std::fmt;

use jiff::ToSpan;
use jiff::civil::Date;

use super::{CombatRole, Morale, Offer, Quote, SalvageClause, TERMS};
use crate::force::{Force, Formation, FormationId, FormationTable, Points, PointsTable};
use crate::money::CBills;
use crate::roster::{Machine, MachineId, Person};

#[derive(Clone, Debug, PartialEq)]
pub struct Contract {
    pub offer: Offer,
    pub quote: Quote,
    /// The profit before losses that was shown on signing.
    pub estimate: CBills,
    pub(crate) points_table: PointsTable,
    pub signed: Date,
    /// An imported contract has had this many of its monthly payments from the program that it came from.
    pub(crate) prepaid_months: u8,
    pub assigned: BTreeMap<FormationId, CombatRole>,
    pub(crate) excused_losses: Vec<ExcusedLoss>,
    /// The most formations that it has been short by on any day since Monday.
    pub worst_shortfall: u64,
    pub score: i32,
    pub warnings: u32,
    pub fought: u32,
    pub declined: u32,
    /// The enemy's morale when its operation began. It is steady unless the contract was taken over part-way.
    pub opening_morale: Morale,
    /// The force's own people, who come home if it succeeds.
    pub prisoners: Vec<Person>,
    pub accounts: ContractAccounts,
}

/// What a contract has brought and cost so far. Machines are reckoned at what they would sell for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ContractAccounts {
    /// Fines and repayments have been taken off this.
    pub pay: CBills,
    /// These are the fare, salaries and upkeep.
    pub costs: CBills,
    pub losses: CBills,
    pub cover: CBills,
    pub salvage_taken: CBills,
    /// The value of every wreck so far, whoever took it.
    pub salvage_found: CBills,
    pub machines_lost: u32,
    pub people_lost: u32,
}

/// A unit put out of action in battle, which still counts for a while.
#[derive(Clone, Debug, PartialEq)]
pub struct ExcusedLoss {
    pub(crate) machine: MachineId,
    pub(crate) points: Points,
    pub(crate) last_day: Date,
}

/// How the assigned formations measure up, in the contract's own points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fulfilment {
    pub ready: Points,
    /// Battle losses that are still excused.
    pub excused: Points,
    pub needed: Points,
    /// The force is short by this many base formations, rounded up.
    pub short: u64,
}

impl Fulfilment {
    pub fn missing(&self) -> Points {
        self.needed.saturating_sub(self.ready + self.excused)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContractOutcome {
    Success,
    Failure,
    Breach,
    Abandoned,
}

impl Offer {
    pub fn sign(self, quote: Quote, estimate: CBills, force: Force, today: Date) -> Contract {
        Contract {
            offer: self,
            quote,
            estimate,
            points_table: force.organisation.tenths.clone(),
            signed: today,
            prepaid_months: 0,
            assigned: BTreeMap::new(),
            excused_losses: Vec::new(),
            worst_shortfall: 0,
            score: 0,
            warnings: 0,
            fought: 0,
            declined: 0,
            opening_morale: Morale::default(),
            prisoners: Vec::new(),
            accounts: ContractAccounts::default(),
        }
    }
}

impl ContractAccounts {
    /// This is only the part of the profit that the work itself brought.
    pub fn total(&self) -> CBills {
        self.pay + self.cover + self.salvage_taken - self.costs - self.losses
    }
}

impl Contract {
    /// The day of arrival, from which its months run.
    pub fn start(&self) -> Date {
        self.offer.start(self.signed)
    }

    pub fn end(&self) -> Date {
        self.offer.end(self.signed)
    }

    pub fn has_arrived(&self, today: Date) -> bool {
        today >= self.start()
    }

    /// The day on which each month of service ends.
    pub fn month_ends(&self) -> impl Iterator<Item = Date> + use<> {
        let start = self.start();
        (1..=i64::from(self.offer.mission.months)).map(move |month| start.saturating_add(month.months()))
    }

    /// After the advance, the rest comes in equal parts at the end of each month of service that was not prepaid.
    pub fn payments(&self) -> impl Iterator<Item = (Date, CBills)> + use<> {
        let months = i64::from(self.offer.mission.months);
        let rest = self.quote.pay.total() - self.quote.advance();
        let start = self.start();
        let first_unpaid = i64::from(self.prepaid_months) + 1;
        (first_unpaid..=months).map(move |month| {
            // Taking the difference of running totals makes the rounded parts add up to the whole.
            let amount = rest.share(month, months) - rest.share(month - 1, months);
            (start.saturating_add(month.months()), amount)
        })
    }

    /// Adds up the advance and the monthly payments that have been made by the end of `day`.
    pub fn paid_by(&self, day: Date) -> CBills {
        let to_come = self.payments().filter(|&(date, _)| date > day);
        self.quote.pay.total() - to_come.map(|(_, amount)| amount).sum()
    }

    /// Gives what ending it today in this way brings in, which is negative if pay must go back.
    pub fn closing_payment(&self, outcome: ContractOutcome, today: Date) -> CBills {
        if self.has_only_declined() {
            return -self.accounts.pay.max(CBills::ZERO);
        }
        let advance = self.quote.advance();
        match outcome {
            ContractOutcome::Breach | ContractOutcome::Abandoned => self.earned_by(today, advance) - advance,
            ContractOutcome::Success | ContractOutcome::Failure => {
                let paid_until = today.saturating_add(TERMS.rout_bonus_days.days());
                (self.pay_earned_by(paid_until) - self.paid_by(today)).max(CBills::ZERO)
            }
        }
    }

    pub fn pay_earned_by(&self, day: Date) -> CBills {
        self.earned_by(day, self.quote.pay.total())
    }

    /// Gives the part of `sum` that the days of service up to `day` have earned.
    fn earned_by(&self, day: Date, sum: CBills) -> CBills {
        let days_until = |day: Date| i64::from((day - self.start()).get_days().max(0));
        sum.share(days_until(day.min(self.end())), days_until(self.end()))
    }

    /// The part of the pay that one battle for so many sectors stands for.
    pub fn battle_share(&self, sectors: u64) -> CBills {
        let battles = self.offer.expected_battles(self.quote.requirement.required).round() as i64;
        self.quote
            .pay
            .total()
            .share(sectors as i64, battles.max(sectors as i64))
    }

    /// The fine for declining a battle for so many sectors. It rises with each refusal, so that a force cannot live on
    /// what is left of the pay.
    pub fn fine(&self, sectors: u64) -> CBills {
        let percent = TERMS.fine + TERMS.rise_of_the_fine * i64::from(self.declined);
        self.battle_share(sectors).percent(percent.min(TERMS.highest_fine))
    }

    /// The price of bringing so many points to a battle after it has been sighted, or beyond those that open it.
    pub fn reserve_fee(&self, points: Points) -> CBills {
        let formation = self.quote.requirement.formation.points();
        let for_a_formation = self.battle_share(1).percent(TERMS.reserve_fee);
        for_a_formation.share(points.tenths as i64, formation.tenths as i64)
    }

    /// It takes at least half a base formation of ready units in that role.
    pub fn has_scouts(&self, force: Force) -> bool {
        let scouts = self.assigned.iter().filter(|&(_, &role)| role == CombatRole::Scout);
        let formations = scouts.filter_map(|(&id, _)| force.toe.get(id));
        let ready: Points = formations.map(|formation| self.ready_points(force, formation)).sum();
        ready.times(2_u8) >= self.quote.requirement.formation.points()
    }

    /// A battle that was declined, at the cost of this fine, counts as fought after all.
    pub fn pardon(&mut self, fine: CBills) {
        self.declined = self.declined.saturating_sub(1);
        self.fought = self.fought.saturating_add(1);
        self.warnings = self
            .warnings
            .saturating_sub(self.offer.clauses.command.warnings_for_declining());
        self.accounts.pay += fine;
    }

    /// A force that has declined every battle is paid nothing.
    pub fn has_only_declined(&self) -> bool {
        self.declined > 0 && self.fought == 0
    }

    /// The value that may still be taken once wrecks worth `found` have been added to the count.
    pub fn salvage_room(&self, found: CBills) -> CBills {
        let SalvageClause::Share(percent) = self.offer.clauses.salvage else {
            return CBills::ZERO;
        };
        ((self.accounts.salvage_found + found).percent(percent) - self.accounts.salvage_taken).max(CBills::ZERO)
    }

    /// What is left of the force's share of the wrecks is paid in cash when the contract ends.
    pub fn unused_salvage_share(&self) -> CBills {
        self.salvage_room(CBills::ZERO)
    }

    /// The most that may be on the field at the start of a battle for so many sectors.
    pub fn opening_points(&self, sectors: u64) -> Points {
        let formation = &self.quote.requirement.formation;
        match self.offer.bid {
            Some(bid) => bid.points(formation).times(sectors),
            None => Points {
                tenths: formation.points().times(sectors).times(TERMS.opening_force).tenths / 100,
            },
        }
    }

    /// Adds up the points of this formation's own units that are ready.
    pub fn ready_points(&self, force: Force, formation: &Formation) -> Points {
        let ready = force
            .members(formation)
            .filter(|(_, machine)| force.roster.readiness(machine).is_ok());
        ready.map(|(_, machine)| self.points_of(machine)).sum()
    }

    /// Tells whether a formation in this role meets the requirement. Training does only where it is the work asked for.
    pub fn role_counts(&self, role: CombatRole) -> bool {
        role != CombatRole::Train || self.offer.mission.role == CombatRole::Train
    }

    pub fn fulfilment(&self, force: Force, today: Date) -> Fulfilment {
        let counted = force
            .toe
            .combat_formations()
            .filter(|(id, _)| self.assigned.get(id).is_some_and(|&role| self.role_counts(role)));
        let ready: Points = counted.map(|(_, formation)| self.ready_points(force, formation)).sum();
        let is_back = |id| {
            force
                .roster
                .machine(id)
                .is_some_and(|machine| force.roster.readiness(machine).is_ok())
        };
        let excused = self
            .excused_losses
            .iter()
            .filter(|grace| today <= grace.last_day && !is_back(grace.machine));
        let excused: Points = excused.map(|grace| grace.points).sum();
        let requirement = &self.quote.requirement;
        let needed = requirement.needed();
        let short = needed
            .saturating_sub(ready + excused)
            .tenths
            .div_ceil(requirement.formation.points().tenths);
        Fulfilment {
            ready,
            excused,
            needed,
            short,
        }
    }

    pub fn has_excused_losses(&self) -> bool {
        !self.excused_losses.is_empty()
    }

    /// Starts the days of grace for a unit that a battle has put out of action.
    pub fn excuse(&mut self, id: MachineId, machine: &Machine, today: Date) {
        self.excused_losses
            .retain(|grace| grace.machine != id && grace.last_day >= today);
        let last_day = today.saturating_add(i64::from(TERMS.grace_days).days());
        self.excused_losses.push(ExcusedLoss {
            machine: id,
            points: self.points_of(machine),
            last_day,
        });
    }

    pub fn add_score(&mut self, change: i32) {
        self.score = self.score.saturating_add(change);
    }

    pub fn warn(&mut self, warnings: u32) {
        self.warnings = self.warnings.saturating_add(warnings);
    }

    /// What is wrong with a contract that was read from a file, if anything is.
    pub fn audit(&self) -> Result<(), String> {
        let most = FormationTable::MOST_POINTS.tenths;
        if let Some(Points { tenths }) = self.points_table.0.values().find(|points| points.tenths > most) {
            return Err(format!(
                "an entry in its points_table is {tenths}, and must be 0 to {most}"
            ));
        }
        let requirement = &self.quote.requirement;
        let has_size = (1..=FormationTable::LARGEST_SIZE).contains(&requirement.formation.size);
        let has_counts = requirement.baseline > 0 && (1..=requirement.available).contains(&requirement.required);
        if !has_size || !has_counts {
            return Err("the contract's required forces do not add up".into());
        }
        Ok(())
    }

    /// What a machine scores by the table that was in force on signing.
    pub fn points_of(&self, machine: &Machine) -> Points {
        self.points_table.of_design(&machine.design)
    }
}

impl fmt::Display for ContractOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Success => "success",
            Self::Failure => "failure",
            Self::Breach => "breach",
            Self::Abandoned => "withdrawal",
        })
    }
}
