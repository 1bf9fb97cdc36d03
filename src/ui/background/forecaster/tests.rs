use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::*;

/// Its figures are the multiples of `step`, one for each run.
struct Multiples {
    step: u64,
    mishap: Mishap,
    /// The test raises this to let more runs be made.
    allowed_runs: AtomicU64,
    runs_made: AtomicU64,
}

#[derive(Clone, Copy, PartialEq)]
enum Mishap {
    None,
    Refusal,
    Panic,
}

impl PartialEq for Multiples {
    fn eq(&self, other: &Self) -> bool {
        self.step == other.step
    }
}

impl ForecastInput for Multiples {
    type Figures = Vec<u64>;
    const RUNS: u64 = 4;

    fn figures_of_no_runs(&self) -> Vec<u64> {
        Vec::new()
    }

    fn runs_in(figures: &Vec<u64>) -> u64 {
        figures.len() as u64
    }

    fn make_runs(&self, mut figures: Vec<u64>, report: Report<Vec<u64>>) -> Result<(), String> {
        while report(figures.clone()).is_continue() && Self::runs_in(&figures) < Self::RUNS {
            let run = Self::runs_in(&figures) + 1;
            match self.mishap {
                Mishap::Refusal if run == 3 => return Err("no room".into()),
                Mishap::Panic if run == 3 => panic!("a fault"),
                _ if run > self.allowed_runs.load(Ordering::SeqCst) => {}
                _ => {
                    self.runs_made.fetch_add(1, Ordering::SeqCst);
                    figures.push(run * self.step);
                }
            }
        }
        Ok(())
    }
}

fn multiples(step: u64, allowed_runs: u64, mishap: Mishap) -> Arc<Multiples> {
    Arc::new(Multiples {
        step,
        mishap,
        allowed_runs: allowed_runs.into(),
        runs_made: 0.into(),
    })
}

fn update_until(
    forecaster: &mut Forecaster<Multiples>,
    input: &Arc<Multiples>,
    is_done: fn(&Forecaster<Multiples>) -> bool,
) {
    let context = Context::default();
    for _ in 0..60_000 {
        forecaster.update(&context, Some(input.clone()));
        if is_done(forecaster) {
            return;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    panic!("the forecast stayed at {:?}", forecaster.state());
}

fn has_ended(forecaster: &Forecaster<Multiples>) -> bool {
    forecaster.state() != Some(&ForecastState::Running)
}

#[test]
fn another_input_starts_afresh_and_an_earlier_one_goes_on_from_where_it_was() {
    let mut forecaster = Forecaster::default();
    let tens = multiples(10, 2, Mishap::None);
    update_until(&mut forecaster, &tens, |forecaster| forecaster.runs() == 2);

    let sevens = multiples(7, 4, Mishap::None);
    forecaster.set_input(Some(sevens.clone()));
    assert_eq!(forecaster.figures(), None);
    update_until(&mut forecaster, &sevens, has_ended);
    assert_eq!(forecaster.figures(), Some(&vec![7, 14, 21, 28]));

    let tens_again = multiples(10, 4, Mishap::None);
    update_until(&mut forecaster, &tens_again, has_ended);
    assert_eq!(forecaster.figures(), Some(&vec![10, 20, 30, 40]));
    assert_eq!(tens_again.runs_made.load(Ordering::SeqCst), 2);
}

#[test]
fn a_forecast_that_is_stopped_keeps_its_figures_until_it_is_resumed() {
    let mut forecaster = Forecaster::default();
    update_until(&mut forecaster, &multiples(10, 1, Mishap::None), |forecaster| {
        forecaster.runs() == 1
    });
    forecaster.stop();
    let free_to_finish = multiples(10, 4, Mishap::None);
    update_until(&mut forecaster, &free_to_finish, has_ended);
    assert_eq!(forecaster.state(), Some(&ForecastState::Stopped));
    assert_eq!(forecaster.figures(), Some(&vec![10]));

    forecaster.resume();
    update_until(&mut forecaster, &free_to_finish, has_ended);
    assert_eq!(forecaster.state(), Some(&ForecastState::Finished));
    assert_eq!(forecaster.runs(), 4);
}

#[test]
fn a_refusal_and_a_panic_are_failures_with_a_cause_and_no_figures() {
    for (mishap, cause) in [
        (Mishap::Refusal, "no room"),
        (Mishap::Panic, "the work stopped unexpectedly"),
    ] {
        let mut forecaster = Forecaster::default();
        update_until(&mut forecaster, &multiples(10, 4, mishap), has_ended);
        assert_eq!(forecaster.failure(), Some(cause));
        assert_eq!(forecaster.figures(), None);
    }
}
