//! Offers, contracts and money.

use super::{SavedForm, bare_value, same_fields, same_variants};
use crate::save::v2;
use crate::{contract, money};

bare_value!(u8: contract::Bid);
bare_value!(i64: money::CBills);
bare_value!(u32: contract::OfferId, contract::Rating, money::LoanId);

same_fields! {
    Offer for contract::Offer:
    id, mission, employer, enemy, war, enemy_experience, rating, world, jumps, travel_days, dice, clauses,
    talks = negotiations, bid, is_subcontract, expectation,
}
same_fields! {
    Mission for contract::Mission:
    name, months, tempo, battle_chance, role, goal, garrison, against_outlaws, modifiers,
}
same_variants! {
    MissionGoal for contract::MissionGoal:
    HoldSectors(percent), TakeSectors(percent), LoseFew(percent), Destroy(percent), StopLeader, Divert(percent),
    DefendBases(percent), BreakThrough(percent), RaidBases(percent), Reconnoitre(percent), Extract(percent),
}
same_variants!(Role for contract::CombatRole: Fight, Defend, Scout, Train);
same_fields!(Clauses for contract::Clauses: command, salvage, support, transport);
same_variants!(Rights for contract::CommandRights: Integrated, House, Liaison, Independent);
same_variants!(Salvage for contract::SalvageClause: Exchange(percent), Share(percent));
same_variants!(Support for contract::SupportClause: Costs(percent), Losses(percent));
same_fields!(Talk for contract::NegotiationRoll: clause, rolled, leverage, before);
same_variants!(Clause for contract::Clause: Command, Salvage, Support, Transport);
same_fields!(Leverage for contract::NegotiationModifiers: administrator, reputation, favour);
same_fields!(Expectation for contract::ForecastSummary: plays, success_percent, profit, machines_lost_tenths);

same_fields! {
    Contract for contract::Contract:
    offer, quote, estimate, points_table, signed, prepaid_months, assigned, graces = excused_losses, worst_shortfall, score, warnings, fought,
    declined, opening_morale, prisoners, books = accounts,
}
same_fields!(Quote for contract::Quote: requirement, factors, pay, fare, enemy_value);
same_fields! {
    Requirement for contract::Requirement:
    points, formation, available, baseline, roll, percent, required, owed,
}
same_fields!(Grace for contract::ExcusedLoss: machine, points, last_day);
same_variants!(Morale for contract::Morale: Routed, Critical, Weakened, Steady, Advancing, Dominating, Overwhelming);
same_fields! {
    Books for contract::ContractAccounts:
    pay, costs, losses, cover, salvage_taken, salvage_found, machines_lost, people_lost,
}
same_variants!(Outcome for contract::ContractOutcome: Success, Failure, Breach, Abandoned);
same_fields!(Renown for contract::Reputation: reputation = points, favour);
same_variants!(Difficulty for contract::Difficulty: Easy, Regular, Hard, Brutal);

same_fields!(Loan for money::Loan: balance, interest, months_left);
same_fields!(PayLine for money::LineItem: label, working, amount);
same_fields!(LedgerEntry for money::LedgerEntry: date, account, note, amount);
same_variants! {
    Account for money::Account:
    Capital, ContractPay, Travel, Salaries, Upkeep, Repairs, Parts, Machines, Hiring, People, Salvage, Cover, Loans, GameMaster,
}

impl SavedForm<money::Itemised> for Vec<v2::PayLine> {
    fn save(live: &money::Itemised) -> Self {
        SavedForm::save(&live.lines)
    }

    fn restore(self) -> Result<money::Itemised, String> {
        Ok(money::Itemised { lines: self.restore()? })
    }
}

/// Only the entries are saved, so that cash cannot differ from their sum.
impl SavedForm<money::Ledger> for Vec<v2::LedgerEntry> {
    fn save(live: &money::Ledger) -> Self {
        live.entries().iter().map(SavedForm::save).collect()
    }

    fn restore(self) -> Result<money::Ledger, String> {
        let entries: Vec<money::LedgerEntry> = self.restore()?;
        Ok(entries.into())
    }
}

impl SavedForm<contract::ClauseModifiers> for [i8; 4] {
    fn save(live: &contract::ClauseModifiers) -> Self {
        [live.command, live.salvage, live.support, live.transport]
    }

    fn restore(self) -> Result<contract::ClauseModifiers, String> {
        let [command, salvage, support, transport] = self;
        Ok(contract::ClauseModifiers {
            command,
            salvage,
            support,
            transport,
        })
    }
}

impl SavedForm<contract::ProfitRange> for [i64; 3] {
    fn save(live: &contract::ProfitRange) -> Self {
        [live.low.0, live.median.0, live.high.0]
    }

    fn restore(self) -> Result<contract::ProfitRange, String> {
        let [low, median, high] = self.map(money::CBills);
        Ok(contract::ProfitRange { low, median, high })
    }
}

impl SavedForm<contract::PayFactor> for (String, i64) {
    fn save(live: &contract::PayFactor) -> Self {
        (live.label.clone(), live.percent)
    }

    fn restore(self) -> Result<contract::PayFactor, String> {
        let (label, percent) = self;
        Ok(contract::PayFactor { label, percent })
    }
}
