//! `bench`.

use std::time::Instant;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::{Output, Threads};
use crate::resolve::bench;

#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    threads: Threads,
}

impl Bench {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let (pool, trials) = (self.threads.pool()?, bench::trials());
        let mut timings = Vec::new();
        for trial in &trials {
            let start = Instant::now();
            pool.install(|| trial.fight())?;
            timings.push((trial.name, trial.battles, start.elapsed().as_secs_f64()));
        }
        let (battles, seconds) = timings
            .iter()
            .fold((0, 0.0), |sum, trial| (sum.0 + trial.1, sum.1 + trial.2));
        let (signature, threads) = (
            format!("{:016x}", pool.install(|| bench::signature(&trials))?),
            pool.current_num_threads(),
        );
        if out.json {
            let rate = |&(name, battles, seconds): &(&str, u64, f64)| json!({ "name": name, "battles": battles, "battles_per_second": battles as f64 / seconds });
            return Ok(out.value(&json!({
                "battles": battles,
                "battles_per_second": battles as f64 / seconds,
                "signature": signature,
                "threads": threads,
                "trials": timings.iter().map(rate).collect::<Vec<_>>(),
            }))?);
        }
        timings.push(("All", battles, seconds));
        let rate = |&(name, battles, seconds): &(&'static str, u64, f64)| {
            (
                name,
                format!("{battles:4} battles, {:7.1} a second", battles as f64 / seconds),
            )
        };
        let rows: Vec<_> = timings
            .iter()
            .map(rate)
            .chain([("Threads", threads.to_string()), ("Signature", signature)])
            .collect();
        Ok(out.table(&rows)?)
    }
}
