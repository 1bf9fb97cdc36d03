//! Times what the manual gives figures for. `muster::dev::workloads` says what each benchmark does.
//!
//! Run them on an idle machine, with `cargo bench --features dev --bench speed -- NAME`.

use divan::Bencher;
use divan::counter::ItemsCount;
use muster::dev::workloads::{self, BenchCase};

fn main() {
    divan::main();
}

fn time(mut bencher: Bencher, case: &BenchCase) {
    let workload = case.prepare();
    if let Some(items) = workload.items {
        bencher = bencher.counter(ItemsCount::new(items));
    }
    bencher.bench_local(workload.run);
}

#[divan::bench(args = workloads::planning(), sample_count = 9, sample_size = 1)]
fn planning(bencher: Bencher, case: &BenchCase) {
    time(bencher, case);
}

#[divan::bench(args = workloads::battles_by_area(), sample_count = 5, sample_size = 1)]
fn battles_by_area(bencher: Bencher, case: &BenchCase) {
    time(bencher, case);
}

#[divan::bench(args = workloads::briefing(), sample_count = 9, sample_size = 1)]
fn briefing(bencher: Bencher, case: &BenchCase) {
    time(bencher, case);
}

#[divan::bench(args = workloads::position_odds(), sample_count = 9, sample_size = 1)]
fn position_odds(bencher: Bencher, case: &BenchCase) {
    time(bencher, case);
}

#[divan::bench(args = workloads::contract_forecast(), sample_count = 20, sample_size = 1)]
fn contract_forecast(bencher: Bencher, case: &BenchCase) {
    time(bencher, case);
}

#[divan::bench(args = workloads::proving_ground(), sample_count = 9, sample_size = 1)]
fn proving_ground(bencher: Bencher, case: &BenchCase) {
    time(bencher, case);
}

#[divan::bench(args = workloads::quiet_days(), sample_count = 9, sample_size = 1)]
fn quiet_days(bencher: Bencher, case: &BenchCase) {
    time(bencher, case);
}

#[divan::bench(args = workloads::year_after_history(), sample_count = 9, sample_size = 1)]
fn year_after_history(bencher: Bencher, case: &BenchCase) {
    time(bencher, case);
}

#[divan::bench(args = workloads::saves(), sample_count = 5, sample_size = 1)]
fn saves(bencher: Bencher, case: &BenchCase) {
    time(bencher, case);
}

#[divan::bench(args = workloads::mekhq_folder(), sample_count = 5, sample_size = 1)]
fn mekhq_folder(bencher: Bencher, case: &BenchCase) {
    time(bencher, case);
}

#[cfg(feature = "window")]
#[divan::bench(args = workloads::screen_frames(), sample_count = 21, sample_size = 1)]
fn screen_frames(bencher: Bencher, case: &BenchCase) {
    time(bencher, case);
}

#[cfg(feature = "window")]
#[divan::bench(args = workloads::map_frames(), sample_count = 30, sample_size = 1)]
fn map_frames(bencher: Bencher, case: &BenchCase) {
    time(bencher, case);
}

#[cfg(feature = "window")]
#[divan::bench(args = workloads::star_map_frames(), sample_count = 30, sample_size = 1)]
fn star_map_frames(bencher: Bencher, case: &BenchCase) {
    time(bencher, case);
}

#[cfg(feature = "window")]
#[divan::bench(args = workloads::command_frames(), sample_count = 30, sample_size = 1)]
fn command_frames(bencher: Bencher, case: &BenchCase) {
    // Each new position starts a forecast and cancels the last. With no pause, which a player's hand always makes,
    // the threads of dozens of cancelled forecasts would pile up.
    let pause = || std::thread::sleep(std::time::Duration::from_millis(200));
    let mut workload = case.prepare();
    bencher.with_inputs(pause).bench_local_values(|()| (workload.run)());
}
