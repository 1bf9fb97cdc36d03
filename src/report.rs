//! Events and results as sentences.

pub mod csv;
mod log;
#[cfg(test)]
mod tests;
mod warnings;
mod words;

pub use log::{Line, Weight, log};
pub use warnings::{Topic, Warning, warnings};
pub use words::{Named, aim_of, count, ending, names};
