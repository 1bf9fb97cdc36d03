//! Muster, a BattleTech campaign manager. `docs/architecture.md` is the map.
//!
//! What is kept stable is the command line, its JSON and the save format. The two items here serve `main.rs` and the
//! window tests.

mod battle;
mod board;
mod campaign;
mod cli;
mod contract;
mod dice;
mod disk;
mod force;
mod megamek;
mod money;
mod report;
mod resolve;
mod roster;
mod save;
mod scenario;
mod staff;
mod tactics;
mod ui;
mod unit;

#[doc(hidden)]
pub use ui::App;

/// Runs the program on the process's arguments.
pub fn run() -> std::process::ExitCode {
    cli::run(ui::open_window)
}
