//! The command line. It shows state and sends commands; there are no rules here.

mod battle;
mod bench;
mod check;
mod data;
mod export;
mod forces;
mod import;
mod new;
mod offers;
mod play;
mod required;
mod route;
mod sheets;
mod status;
mod unit;
mod universe_data;
mod world;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};
use serde::Serialize;

use crate::campaign::is_control_character;

/// A BattleTech campaign manager whose battles play the real hex rules in milliseconds.
#[derive(Parser)]
#[command(name = "muster", version)]
struct Arguments {
    /// Open the window on this campaign
    file: Option<PathBuf>,
    /// Print JSON in place of a table
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Write a ready campaign; never replaces a file
    New(new::NewArgs),
    /// Describe a campaign
    Status(status::StatusArgs),
    /// List today's offers, and with --plays forecast each; changes nothing
    Offers(offers::OffersArgs),
    /// Let the staff run a campaign
    Play(play::PlayArgs),
    /// Work out a contract's required forces, step by step
    Required(required::RequiredArgs),
    /// Read unit files, folders or zips, or look designs up by name
    Unit(unit::UnitArgs),
    /// Hold Meks and vehicles to the construction rules; fails if any is illegal
    Check(check::CheckArgs),
    /// Fight one battle and print its report, or many and print the odds
    Battle(battle::BattleArgs),
    /// Make a campaign from MekHQ's, or from a MegaMek list; never replaces a file
    Import(import::ImportArgs),
    /// Write a campaign's units for MegaMek
    Export(export::ExportArgs),
    /// Print record sheets and a roster to a PDF
    Sheets(sheets::SheetsArgs),
    /// Describe a star system on a date
    World(world::WorldArgs),
    /// Find the way between two star systems with the fewest jumps
    Route(route::RouteArgs),
    /// Draw units as a faction fields them in a year
    Forces(forces::ForcesArgs),
    /// Time a fixed set of battles, and print a signature of their events
    Bench(bench::BenchArgs),
}

/// Runs the program. `open_window` is called, with any file that was named, if there is no subcommand.
pub fn run(open_window: impl FnOnce(Option<PathBuf>) -> anyhow::Result<()>) -> ExitCode {
    let Arguments { file, json, command } = Arguments::parse();
    let out = &mut Output {
        json,
        stdout: io::stdout().lock(),
    };
    let result = match command {
        None => open_window(file),
        Some(CliCommand::New(arguments)) => arguments.run(out),
        Some(CliCommand::Status(arguments)) => arguments.run(out),
        Some(CliCommand::Offers(arguments)) => arguments.run(out),
        Some(CliCommand::Play(arguments)) => arguments.run(out),
        Some(CliCommand::Required(arguments)) => arguments.run(out),
        Some(CliCommand::Unit(arguments)) => arguments.run(out),
        Some(CliCommand::Check(arguments)) => arguments.run(out),
        Some(CliCommand::Battle(arguments)) => arguments.run(out),
        Some(CliCommand::Import(arguments)) => arguments.run(out),
        Some(CliCommand::Export(arguments)) => arguments.run(out),
        Some(CliCommand::Sheets(arguments)) => arguments.run(out),
        Some(CliCommand::World(arguments)) => arguments.run(out),
        Some(CliCommand::Route(arguments)) => arguments.run(out),
        Some(CliCommand::Forces(arguments)) => arguments.run(out),
        Some(CliCommand::Bench(arguments)) => arguments.run(out),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has all that they wanted.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            warn(error);
            ExitCode::FAILURE
        }
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Names come from files that anyone may have written, and must neither break a line nor drive the terminal.
fn printable(text: impl Display) -> String {
    text.to_string().replace(is_control_character, " ")
}

fn warn(message: impl Display) {
    // With standard error closed there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "muster: {}", printable(message));
}

/// Standard output, and the form that the user wants there.
struct Output {
    json: bool,
    stdout: io::StdoutLock<'static>,
}

impl Output {
    fn line(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.stdout, "{}", printable(text))
    }

    /// Prints one line of JSON.
    fn value(&mut self, value: &impl Serialize) -> io::Result<()> {
        writeln!(self.stdout, "{}", serde_json::to_string(value)?)
    }

    /// Prints labels on the left, and their values in line beside them.
    fn table(&mut self, rows: &[(&str, String)]) -> io::Result<()> {
        let width = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        for (label, value) in rows {
            self.line(format_args!("{label:width$}  {value}"))?;
        }
        Ok(())
    }
}

#[derive(clap::Args)]
struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1_024))]
    threads: Option<u16>,
}

impl Threads {
    fn pool(&self) -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
        const ONE_FOR_EACH_CORE: usize = 0;
        let threads = self.threads.map_or(ONE_FOR_EACH_CORE, usize::from);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build()
    }
}

/// A JSON number with no fraction unless it has one.
fn number(value: f64) -> serde_json::Value {
    if value.fract() == 0.0 {
        (value as i64).into()
    } else {
        value.into()
    }
}

/// Parses one of `choices` by its name, in any case.
fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = T>,
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    let names = PossibleValuesParser::new(choices.iter().map(|&choice| name(choice)));
    names.try_map(move |word| {
        let found = choices.iter().find(|&&choice| name(choice).eq_ignore_ascii_case(&word));
        found.copied().ok_or("no such value")
    })
}

/// The bar shows only on a terminal.
fn progress(steps: u64) -> indicatif::ProgressBar {
    indicatif::ProgressBar::new(steps).with_finish(indicatif::ProgressFinish::AndClear)
}
