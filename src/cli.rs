//! The command line. It shows state and sends commands; there are no rules here.

mod battle;
mod bench;
mod campaign;
mod data;
mod export;
mod import;
mod required;
mod unit;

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
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Write a ready campaign; never replaces a file
    New(campaign::New),
    /// Describe a campaign
    Status(campaign::Status),
    /// Let the staff run a campaign
    Play(campaign::Play),
    /// Work out a contract's required forces, step by step
    Required(required::Required),
    /// Read unit files, folders or zips, or look designs up by name
    Unit(unit::Unit),
    /// Fight one battle and print its report, or many and print the odds
    Battle(battle::Fight),
    /// Make a campaign from MekHQ's, or from a MegaMek list; never replaces a file
    Import(import::Import),
    /// Write a campaign's units for MegaMek
    Export(export::Export),
    /// Time a fixed set of battles, and print a signature of their events
    Bench(bench::Bench),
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
        Some(Command::New(new)) => new.run(out),
        Some(Command::Status(status)) => status.run(out),
        Some(Command::Play(play)) => play.run(out),
        Some(Command::Required(required)) => required.run(out),
        Some(Command::Unit(unit)) => unit.run(out),
        Some(Command::Battle(fight)) => fight.run(out),
        Some(Command::Import(import)) => import.run(out),
        Some(Command::Export(export)) => export.run(out),
        Some(Command::Bench(bench)) => bench.run(out),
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
    /// [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1_024))]
    threads: Option<u16>,
}

impl Threads {
    fn pool(&self) -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0).into())
            .build()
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

/// Parses one of `all` by its name.
fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |word: String| {
        all.iter()
            .copied()
            .find(|&it| name(it).eq_ignore_ascii_case(&word))
            .ok_or("no such value")
    };
    PossibleValuesParser::new(all.iter().map(|&it| name(it))).try_map(find)
}

/// Shows only on a terminal.
fn progress(steps: u64) -> indicatif::ProgressBar {
    indicatif::ProgressBar::new(steps).with_finish(indicatif::ProgressFinish::AndClear)
}
