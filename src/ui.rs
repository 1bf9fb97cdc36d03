//! The window. Screens draw from the campaign and queue actions, and only the shell carries those out.
//!
//! The modules are listed from the lowest floor up, and each uses only those on the floors below it.
//! `docs/development/architecture.md` has the table, and `tests/floors.rs` holds the source to it.

mod background;
mod memo;
mod seed;
mod theme;

mod widgets;

mod map;
mod pictures;

mod shared;

mod screens;

mod shell;

#[cfg(any(test, feature = "dev"))]
pub mod headless;

#[cfg(test)]
mod tests;

pub use shell::open_window;
