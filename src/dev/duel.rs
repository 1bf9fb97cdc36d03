//! Settles whether the expert's present figures beat others, by paired battles and a sequential test.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::sparring::Sparring;
use crate::dice::Seed;
use crate::tactics::{Commander, Tuning};

/// These maps and line-ups are none that the tuning or the training meets.
const SEED: Seed = Seed(u64::MAX);
const PAIRS_BETWEEN_LOOKS: u64 = 100;
const MOST_PAIRS: u64 = 20_000;
/// The test tells no gain from a gain of this share of the wins, and errs either way one time in twenty.
const GAIN_SOUGHT: f64 = 0.015;
const ERROR_RATE: f64 = 0.05;

#[derive(clap::Args)]
pub struct DuelArgs {
    /// A folder with the expert.ron and evaluator.ron to beat, such as a copy of assets/ from before a change
    pub earlier: PathBuf,
}

pub fn read_tuning(folder: &Path) -> Result<Tuning> {
    let read = |name| {
        let path = folder.join(name);
        fs::read_to_string(&path).with_context(|| path.display().to_string())
    };
    Ok(Tuning {
        weights: ron::from_str(&read("expert.ron")?)?,
        evaluator: ron::from_str(&read("evaluator.ron")?)?,
    })
}

pub fn settle(args: &DuelArgs, present: Tuning) -> Result<()> {
    let present = Arc::new(present);
    let earlier = Arc::new(read_tuning(&args.earlier)?);
    let sparring = Sparring::new(SEED);
    let lead_in_pair = |pair| {
        let fight = |blue, red| {
            sparring
                .fight(SEED.branch(pair), [blue, red].map(Commander::tuned))
                .sides
        };
        let [as_blue, as_red] = [fight(&present, &earlier), fight(&earlier, &present)];
        let lead = (as_blue[0].wins + as_red[1].wins) as f64 - (as_blue[1].wins + as_red[0].wins) as f64;
        lead / 4.0
    };
    let mut leads: Vec<f64> = Vec::new();
    let mut is_better = None;
    while is_better.is_none() && (leads.len() as u64) < MOST_PAIRS {
        let first = leads.len() as u64;
        leads.par_extend((first..first + PAIRS_BETWEEN_LOOKS).into_par_iter().map(lead_in_pair));
        is_better = sequential_test(&leads);
    }
    let percent = 50.0 + 100.0 * leads.iter().sum::<f64>() / leads.len() as f64;
    println!("The present figures won {percent:.1}% of {} battles.", 2 * leads.len());
    ensure!(is_better == Some(true), "they are not shown to be better");
    Ok(())
}

/// Wald's test, with each lead taken to be normal. It is `None` while the evidence is too little either way.
fn sequential_test(leads: &[f64]) -> Option<bool> {
    let count = leads.len() as f64;
    let mean = leads.iter().sum::<f64>() / count;
    let variance = leads.iter().map(|lead| (lead - mean).powi(2)).sum::<f64>() / count;
    let log_likelihood_ratio = count * GAIN_SOUGHT * (mean - GAIN_SOUGHT / 2.0) / variance.max(f64::EPSILON);
    let bound = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
    (log_likelihood_ratio.abs() >= bound).then_some(log_likelihood_ratio > 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_test_waits_for_evidence_and_then_says_which_way_it_points() {
        let leads = |won: usize, lost: usize| [vec![0.5; won], vec![-0.5; lost]].concat();
        // The ratio is 0.06 × pairs × (mean − 0.0075) here, against a bound of ln 19 = 2.94.
        assert_eq!(sequential_test(&leads(55, 45)), None);
        assert_eq!(sequential_test(&leads(1100, 900)), Some(true));
        assert_eq!(sequential_test(&leads(4000, 4000)), Some(false));
    }
}
