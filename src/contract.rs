//! Required forces, offers, clauses, pay, score and reputation.

mod carried;
mod clauses;
mod morale;
mod negotiation;
mod offer;
mod quote;
mod reputation;
mod requirement;
mod signed;
mod tables;
mod terms;
#[cfg(test)]
mod tests;

pub use carried::ImportedContract;
pub use clauses::{Clause, ClauseModifiers, Clauses, CommandRights, SalvageClause, SupportClause};
pub use morale::Morale;
pub use negotiation::{NegotiationModifiers, NegotiationRoll};
pub use offer::{ForecastSummary, Offer, OfferId, ProfitRange};
pub use quote::{Bidder, PayFactor, Quote};
pub use reputation::Reputation;
pub use requirement::Requirement;
pub use signed::{Contract, ContractAccounts, ContractOutcome, ExcusedLoss, Fulfilment, RecentResults};
pub use tables::ByRole;
pub use terms::{CombatRole, Difficulty, Mission, TERMS};
