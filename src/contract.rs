//! Required forces, offers, clauses, pay, score and reputation.

mod bid;
mod carried;
mod clauses;
mod fare;
mod goal;
mod morale;
mod negotiation;
mod offer;
mod quote;
mod rating;
mod reputation;
mod requirement;
mod signed;
mod tables;
mod terms;
#[cfg(test)]
mod tests;

pub use bid::Bid;
pub use carried::ImportedContract;
pub use clauses::{Clause, ClauseModifiers, Clauses, CommandRights, SalvageClause, SupportClause};
pub use fare::Shipment;
pub use goal::MissionGoal;
pub use morale::Morale;
pub use negotiation::{NegotiationModifiers, NegotiationRoll};
pub use offer::{ForecastSummary, Offer, OfferId, Posting, ProfitRange};
pub use quote::{Bidder, Bulk, PayFactor, Quote};
pub use rating::Rating;
pub use reputation::Reputation;
pub use requirement::Requirement;
pub use signed::{Contract, ContractAccounts, ContractOutcome, ExcusedLoss, Fulfilment};
pub use tables::ByRole;
pub use terms::{CombatRole, Difficulty, Mission, Spread, TERMS};
