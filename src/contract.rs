//! Required forces, offers, clauses, pay, score and reputation.

mod carried;
mod clauses;
mod morale;
mod negotiation;
mod offer;
mod quote;
mod renown;
mod requirement;
mod signed;
mod tables;
mod terms;
#[cfg(test)]
mod tests;

pub use carried::Undertaking;
pub use clauses::{Clause, ClauseModifiers, Clauses, Rights, Salvage, Support};
pub use morale::Morale;
pub use negotiation::{Leverage, Talk};
pub use offer::{Expectation, Offer, OfferId, ProfitRange};
pub use quote::{Bidder, PayFactor, Quote};
pub use renown::Renown;
pub use requirement::Requirement;
pub use signed::{Books, Contract, Fulfilment, Grace, Outcome, RecentResults};
pub use tables::ByRole;
pub use terms::{Difficulty, Mission, Role, TERMS};
