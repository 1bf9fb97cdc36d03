//! Muster, a BattleTech campaign manager. `docs/development/architecture.md` is the map.
//!
//! What is kept stable is the command line, its JSON and the save format. What is public here serves only this
//! package's own programs and benchmarks.

// Much of the game is reached only from the window. The build that has it finds the code that nothing uses.
#![cfg_attr(not(feature = "window"), expect(dead_code, unused_imports))]

mod battle;
mod board;
mod campaign;
mod cli;
mod contract;
#[cfg(any(test, feature = "dev"))]
pub mod dev;
mod dice;
mod disk;
mod force;
mod megamek;
mod money;
mod operation;
mod report;
mod resolve;
mod roster;
mod save;
mod scenario;
mod staff;
#[cfg(test)]
mod sweep;
mod tactics;
#[cfg(feature = "window")]
mod ui;
mod unit;
mod universe;
mod workshop;

#[cfg(feature = "window")]
use ui::open_window;

/// Runs the program on the process's arguments.
pub fn run() -> std::process::ExitCode {
    cli::run(open_window)
}

#[cfg(not(feature = "window"))]
fn open_window(_: Option<std::path::PathBuf>) -> anyhow::Result<()> {
    anyhow::bail!("this build of Muster has no window; `muster --help` lists its commands")
}
