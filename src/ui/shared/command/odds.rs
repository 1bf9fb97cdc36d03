//! A position of a commanded battle, as something to forecast.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::resolve::{LiveBattle, PositionOdds};
use crate::ui::background::{ForecastInput, Report};

/// Its forecast has at most `MOST_RUNS` runs.
pub struct PositionInput<const MOST_RUNS: u64>(pub Arc<LiveBattle>);

/// Who has which unit makes no difference, since the commanders fight a forecast's battles.
impl<const MOST_RUNS: u64> PartialEq for PositionInput<MOST_RUNS> {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_same_position(&other.0)
    }
}

impl<const MOST_RUNS: u64> ForecastInput for PositionInput<MOST_RUNS> {
    type Figures = PositionOdds;
    const RUNS: u64 = MOST_RUNS;

    fn figures_of_no_runs(&self) -> PositionOdds {
        PositionOdds::default()
    }

    fn runs_in(odds: &PositionOdds) -> u64 {
        odds.runs
    }

    fn make_runs(&self, so_far: PositionOdds, report: Report<PositionOdds>) -> Result<(), String> {
        let watch = |odds: &PositionOdds| -> ControlFlow<()> { report(odds.clone()) };
        self.0.forecast(so_far, MOST_RUNS, watch);
        Ok(())
    }
}
