//! Looks for foolish play in many battles of the expert against itself.

mod hunt;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use strum::VariantArray;

use super::Misses;
use crate::megamek::Folder;
use crate::tactics::ArenaSide;
use hunt::Hunt;
use watch::{Follies, Folly, fight_and_watch};

const MOST_PERCENT_FLAGGED: f64 = 1.0;
const EXAMPLES_SHOWN: usize = 5;

#[derive(clap::Args)]
pub struct FollyArgs {
    /// A MegaMek or MekHQ folder, whose units fight on its boards
    #[arg(long)]
    data: PathBuf,
    #[arg(long, default_value_t = 20_000)]
    battles: u64,
    /// The number of the first battle
    #[arg(long, default_value_t = 100_000)]
    first: u64,
}

pub fn measure(args: &FollyArgs) -> Result<()> {
    let library = Folder::read(&args.data, &|_| std::ops::ControlFlow::Continue(()))?.library;
    let boards = library.boards().iter().filter_map(|file| (file.read)(&file.path));
    let hunt = Hunt::new(library.catalogue().designs(), boards.map(Arc::new).collect());
    let watch = |number| {
        let [mut blue, mut red] = [ArenaSide::Expert; 2].map(ArenaSide::player);
        Some((
            number,
            fight_and_watch(&mut hunt.opening(number)?, [&mut blue, &mut red]),
        ))
    };
    let numbers = args.first..args.first.saturating_add(args.battles);
    let battles: Vec<(u64, Follies)> = numbers.into_par_iter().filter_map(watch).collect();
    ensure!(!battles.is_empty(), "the folder has no boards, or no Meks");

    println!("| Folly | Battles | The first few: battle, unit and round |\n|---|---|---|");
    for folly in Folly::VARIANTS {
        let mut cases = Vec::new();
        for (number, follies) in &battles {
            if let Some((unit, round)) = follies.get(folly) {
                cases.push(format!("{number}, {}, {round}", unit.index()));
            }
        }
        println!(
            "| {folly} | {} | {} |",
            cases.len(),
            cases[..cases.len().min(EXAMPLES_SHOWN)].join("; ")
        );
    }
    let flagged = battles.iter().filter(|(_, follies)| !follies.is_empty()).count();
    let percent = 100.0 * flagged as f64 / battles.len() as f64;
    println!("| any | {flagged} of {}, or {percent:.2}% | |", battles.len());
    let mut misses = Misses::default();
    misses.require(percent < MOST_PERCENT_FLAGGED, "under 1% of battles have any folly");
    misses.into_result()
}
