//! Keeps a forecast in step with what it depends on. The briefing, the offers and the skirmish all use this.
//!
//! A screen hands over its present input in every frame. If that has changed, the work on the old input stops and
//! work on the new one starts. A failure is kept, for the screen to show.

#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::sync::Arc;

use eframe::egui::Context;

use super::job::BackgroundJob;

/// Earlier forecasts are kept, so that the player can go back and forth between choices.
const MOST_KEPT: usize = 24;

/// Passes on the figures so far. It breaks when the forecast is cancelled.
pub type Report<'a, T> = &'a (dyn Fn(T) -> ControlFlow<()> + Sync);

/// All that a forecast depends on. Equal inputs must give equal figures.
pub trait ForecastInput: PartialEq + Send + Sync + 'static {
    /// What the runs add up to, such as a battle's odds.
    type Figures: Clone + Send + 'static;

    /// A forecast has at most this many runs.
    const RUNS: u64;

    fn figures_of_no_runs(&self) -> Self::Figures;

    fn runs_in(figures: &Self::Figures) -> u64;

    /// Whether the figures need no more runs. Some forecasts end early, once their margins are narrow.
    fn is_complete(figures: &Self::Figures) -> bool {
        Self::runs_in(figures) >= Self::RUNS
    }

    /// Makes the runs that `so_far` lacks, and reports the figures as they grow. An error says why it could not go on.
    fn make_runs(&self, so_far: Self::Figures, report: Report<Self::Figures>) -> Result<(), String>;
}

#[derive(Clone, Debug, PartialEq)]
pub enum ForecastState {
    Running,
    /// The player has stopped it before its last run.
    Stopped,
    Finished,
    /// It holds the cause.
    Failed(String),
}

pub struct Forecaster<I: ForecastInput> {
    current: Option<KeptForecast<I>>,
    /// The latest comes first. None of these is being worked on.
    earlier: Vec<KeptForecast<I>>,
    job: Option<BackgroundJob<I::Figures, Result<(), String>>>,
}

struct KeptForecast<I: ForecastInput> {
    input: Arc<I>,
    figures: I::Figures,
    state: ForecastState,
}

impl<I: ForecastInput> Default for Forecaster<I> {
    fn default() -> Self {
        Self {
            current: None,
            earlier: Vec::new(),
            job: None,
        }
    }
}

impl<I: ForecastInput> Forecaster<I> {
    /// Turns to the forecast of this input, goes on from the runs that it has, and takes in the progress.
    pub fn update(&mut self, context: &Context, input: Option<Arc<I>>) {
        self.set_input(input);
        let Some(forecast) = &mut self.current else { return };
        if forecast.state != ForecastState::Running {
            return;
        }
        let job = self.job.get_or_insert_with(|| {
            let input = forecast.input.clone();
            let so_far = forecast.figures.clone();
            BackgroundJob::start(move |outbox| input.make_runs(so_far, &|figures| outbox.post(figures)))
        });
        let end = job.poll(context);
        if let Some(figures) = job.progress() {
            forecast.figures = figures.clone();
        }
        forecast.state = match end {
            None => return,
            Some(Ok(Ok(()))) => ForecastState::Finished,
            Some(Ok(Err(cause))) => ForecastState::Failed(cause),
            Some(Err(failure)) => ForecastState::Failed(failure.to_string()),
        };
        self.job = None;
    }

    /// Cancels the work on any other input. It starts none, and so suits a screen that is not in view.
    pub fn set_input(&mut self, input: Option<Arc<I>>) {
        if let Some(current) = &mut self.current
            && let Some(input) = &input
            && (Arc::ptr_eq(&current.input, input) || current.input == *input)
        {
            // A large input is compared in full once, and from then on by its address.
            current.input = input.clone();
            return;
        }
        self.job = None;
        if let Some(previous) = self.current.take() {
            self.earlier.insert(0, previous);
            self.earlier.truncate(MOST_KEPT);
        }
        let Some(input) = input else { return };
        self.current = Some(match self.earlier.iter().position(|forecast| forecast.input == input) {
            Some(index) => KeptForecast {
                input,
                ..self.earlier.remove(index)
            },
            None => KeptForecast {
                figures: input.figures_of_no_runs(),
                input,
                state: ForecastState::Running,
            },
        });
    }

    /// Returns `None` while there is no input.
    pub fn state(&self) -> Option<&ForecastState> {
        self.current.as_ref().map(|forecast| &forecast.state)
    }

    pub fn failure(&self) -> Option<&str> {
        match self.state() {
            Some(ForecastState::Failed(cause)) => Some(cause),
            _ => None,
        }
    }

    /// Returns `None` before the first run, and after a failure, since the runs that did end are no fair sample.
    pub fn figures(&self) -> Option<&I::Figures> {
        let figures = &self.current.as_ref()?.figures;
        (I::runs_in(figures) > 0 && self.failure().is_none()).then_some(figures)
    }

    pub fn runs(&self) -> u64 {
        self.figures().map_or(0, I::runs_in)
    }

    /// The figures so far stay.
    pub fn stop(&mut self) {
        self.job = None;
        if let Some(forecast) = &mut self.current
            && forecast.state == ForecastState::Running
        {
            forecast.state = if I::is_complete(&forecast.figures) {
                ForecastState::Finished
            } else {
                ForecastState::Stopped
            };
        }
    }

    pub fn resume(&mut self) {
        if let Some(forecast) = &mut self.current
            && forecast.state == ForecastState::Stopped
        {
            forecast.state = ForecastState::Running;
        }
    }
}
