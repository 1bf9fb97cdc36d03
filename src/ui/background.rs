//! Long work off the window's thread.

mod forecaster;
mod job;

pub use forecaster::{ForecastInput, ForecastState, Forecaster, Report};
pub use job::{BackgroundJob, JobFailed, Outbox};
