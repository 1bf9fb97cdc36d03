//! The `bench` command, which times a fixed set of battles and prints a signature of their events.

use std::time::Instant;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::{Output, Threads};
use crate::resolve::bench;

#[derive(Args)]
pub struct BenchArgs {
    #[command(flatten)]
    threads: Threads,
}

struct Timing {
    name: &'static str,
    battles: u64,
    seconds: f64,
}

impl Timing {
    fn battles_per_second(&self) -> f64 {
        self.battles as f64 / self.seconds
    }

    fn as_json(&self) -> serde_json::Value {
        json!({ "name": self.name, "battles": self.battles, "battles_per_second": self.battles_per_second() })
    }

    fn as_row(&self) -> (&'static str, String) {
        let figures = format!("{:4} battles, {:7.1} a second", self.battles, self.battles_per_second());
        (self.name, figures)
    }
}

impl BenchArgs {
    #[expect(clippy::disallowed_methods, reason = "the clock only times the battles")]
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let pool = self.threads.pool()?;
        let trials = bench::workloads();
        let mut timings = Vec::new();
        for trial in &trials {
            let start = Instant::now();
            pool.install(|| trial.fight())?;
            timings.push(Timing {
                name: trial.name,
                battles: trial.battles,
                seconds: start.elapsed().as_secs_f64(),
            });
        }
        let total = Timing {
            name: "All",
            battles: timings.iter().map(|timing| timing.battles).sum(),
            seconds: timings.iter().map(|timing| timing.seconds).sum(),
        };
        let signature = format!("{:016x}", pool.install(|| bench::signature(&trials))?);
        let threads = pool.current_num_threads();
        if out.json {
            return Ok(out.value(&json!({
                "battles": total.battles,
                "battles_per_second": total.battles_per_second(),
                "signature": signature,
                "threads": threads,
                "trials": timings.iter().map(Timing::as_json).collect::<Vec<_>>(),
            }))?);
        }
        let mut rows: Vec<_> = timings.iter().map(Timing::as_row).collect();
        rows.push(total.as_row());
        rows.push(("Threads", threads.to_string()));
        rows.push(("Signature", signature));
        Ok(out.table(&rows)?)
    }
}
