//! Required forces, offers, pay and score.

mod offer;
mod requirement;
mod signed;
mod terms;
#[cfg(test)]
mod tests;

pub use offer::{Offer, OfferId, Quote};
pub use requirement::Requirement;
pub use signed::{Contract, Outcome, Standing};
pub use terms::{Difficulty, TERMS};
