//! The screens, one module each. A screen uses no other screen: what two of them need is in `shared`.

pub mod battles;
pub mod contracts;
pub mod desk;
pub mod finances;
pub mod history;
pub mod market;
pub mod operation;
pub mod people;
pub mod refit;
pub mod repairs;
pub mod rules;
pub mod skirmish;
pub mod star_map;
pub mod start;
pub mod toe;
