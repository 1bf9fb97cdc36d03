//! What only developers need: the command `cargo dev`, and the work that `benches/` times.
//!
//! It is built for the tests and with the `dev` feature, and is never a part of the program that players run.

pub(crate) mod arena;
mod balance;
mod calibration;
mod career;
mod commitment;
mod contract_calibration;
pub(crate) mod digest;
mod duel;
mod follies;
mod orders;
mod policy;
mod refits;
mod saves;
mod sparring;
mod strengths;
mod tournament;
mod training;
mod tuning;
pub mod workloads;

use std::path::Path;

use anyhow::Result;
use clap::Parser;

/// Muster's tools for developers. A measurement prints a table for the manual, and fails if it misses its target.
#[derive(Parser)]
#[command(name = "cargo dev", bin_name = "cargo dev")]
enum Tool {
    /// Tune the expert commander by self-play, and rewrite assets/expert.ron
    Tune(tuning::TuningArgs),
    /// Train the expert commander's evaluator by self-play, and rewrite assets/evaluator.ron
    Train(training::TrainingArgs),
    /// Test whether the expert's figures in assets/ beat earlier ones
    Duel(duel::DuelArgs),
    /// Look for foolish play in many battles of published units
    Follies(follies::FollyArgs),
    /// Check that each role and stance is the best order in a scenario that fits it
    Orders(orders::OrderArgs),
    /// Have the staff run many forces for years, and check how they fare
    Balance(balance::BalanceArgs),
    /// Play the same offers at the baseline, with every force required, and with a better force
    Commitment(commitment::CommitmentArgs),
    /// Set scripted policies against the plain staff, to find any trick that pays
    Tournament(tournament::TournamentArgs),
    /// Check that a lance wins about half of each kind of battle
    Strengths,
    /// Check on fresh dice that the suggested refit wins more
    Refits(refits::RefitArgs),
    /// Compare the forecasts of many battles with what then happens
    Calibrate(calibration::CalibrationArgs),
    /// Compare the forecasts of many contracts with what then happens
    CalibrateContracts(contract_calibration::ContractCalibrationArgs),
    /// Write the example campaigns in saves/ again
    WriteExamples,
    /// Write saves of the present format and their digests into tests/saves; never replaces a file
    WriteFixture,
}

pub fn run() -> Result<()> {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR"));
    let assets = repository.join("assets");
    match Tool::parse() {
        Tool::Tune(args) => tuning::tune(&args, duel::read_tuning(&assets)?, &assets.join("expert.ron")),
        Tool::Train(args) => training::train(&args, duel::read_tuning(&assets)?, &assets.join("evaluator.ron")),
        Tool::Duel(args) => duel::settle(&args, duel::read_tuning(&assets)?),
        Tool::Follies(args) => follies::measure(&args),
        Tool::Orders(args) => orders::measure(&args, &assets.join("order_trials.ron")),
        Tool::Balance(args) => balance::measure(&args),
        Tool::Commitment(args) => commitment::measure(&args),
        Tool::Tournament(args) => tournament::measure(&args),
        Tool::Strengths => strengths::measure(),
        Tool::Refits(args) => refits::measure(&args),
        Tool::Calibrate(args) => calibration::measure(&args),
        Tool::CalibrateContracts(args) => contract_calibration::measure(&args),
        Tool::WriteExamples => saves::write_examples(&repository.join("saves")),
        Tool::WriteFixture => saves::write_fixtures(&repository.join("tests/saves")),
    }
}

/// The targets that a measurement has missed. They are gathered so that the whole table is printed first.
#[derive(Default)]
struct Misses(Vec<String>);

impl Misses {
    fn require(&mut self, is_met: bool, target: &str) {
        if !is_met {
            self.0.push(target.to_owned());
        }
    }

    fn into_result(self) -> Result<()> {
        anyhow::ensure!(
            self.0.is_empty(),
            "these targets are missed:\n- {}",
            self.0.join("\n- ")
        );
        Ok(())
    }
}
