//! For tests that try many seeds: a sample by default, and the full number when `MUSTER_SWEEP` is set.

pub fn is_full_sweep() -> bool {
    std::env::var_os("MUSTER_SWEEP").is_some()
}

pub fn sample_or_full(sample: u64, full: u64) -> u64 {
    if is_full_sweep() { full } else { sample }
}
