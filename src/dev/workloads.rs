//! The work that `benches/speed.rs` times. It lives in the crate because it needs the crate's private modules.

mod battles;
mod campaigns;
mod folder;
#[cfg(feature = "window")]
mod window;

use std::fmt;

pub use battles::{battles_by_area, planning};
pub use campaigns::{
    briefing, contract_forecast, position_odds, proving_ground, quiet_days, saves, year_after_history,
};
pub use folder::mekhq_folder;
#[cfg(feature = "window")]
pub use window::{command_frames, map_frames, screen_frames, star_map_frames};

/// One row of a benchmark. Nothing is prepared until it is asked for, so that a filter spares the other rows' setup.
pub struct BenchCase {
    name: String,
    prepare: Box<dyn Fn() -> TimedWork + Send + Sync>,
}

pub struct TimedWork {
    /// The moves, days or the like that one run covers, where that is more than one.
    pub items: Option<usize>,
    pub run: Box<dyn FnMut()>,
}

impl BenchCase {
    fn new(name: impl Into<String>, prepare: impl Fn() -> TimedWork + Send + Sync + 'static) -> Self {
        Self {
            name: name.into(),
            prepare: Box::new(prepare),
        }
    }

    pub fn prepare(&self) -> TimedWork {
        (self.prepare)()
    }
}

impl fmt::Display for BenchCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl TimedWork {
    /// What `run` returns is kept from the optimiser, so that the work is really done.
    fn new<T>(mut run: impl FnMut() -> T + 'static) -> Self {
        Self {
            items: None,
            run: Box::new(move || {
                std::hint::black_box(run());
            }),
        }
    }

    /// Each run takes the next input, so that the median and the slowest run are those over the inputs.
    fn in_turn<Input: 'static, T>(inputs: Vec<Input>, run: impl Fn(&Input) -> T + 'static) -> Self {
        let mut runs = 0;
        Self::new(move || {
            let input = &inputs[runs % inputs.len()];
            runs += 1;
            run(input)
        })
    }

    fn covering(self, items: usize) -> Self {
        Self {
            items: Some(items),
            ..self
        }
    }
}
