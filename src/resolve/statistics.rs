//! What is counted or measured over many runs, with its margin of error.

/// A 95% interval reaches this many standard errors to either side.
const Z: f64 = 1.96;
/// A chance whose margin is more than this is given as a range.
const WIDE_MARGIN: f64 = 0.05;
/// It is about the margin that an even chance has after a thousand runs.
const NARROW_MARGIN: f64 = 0.03;

/// How often something happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance {
    pub times: u64,
    pub runs: u64,
}

impl Chance {
    pub fn share(self) -> f64 {
        self.times as f64 / self.runs.max(1) as f64
    }

    /// Wilson's 95% interval, which stays honest after few runs and near 0 and 1.
    pub fn interval(self) -> [f64; 2] {
        let times = self.times as f64;
        let runs = self.runs as f64;
        let spread = Z * (times * (1.0 - self.share()) + Z * Z / 4.0).sqrt();
        [-spread, spread].map(|spread| ((times + Z * Z / 2.0 + spread) / (runs + Z * Z)).clamp(0.0, 1.0))
    }

    /// The distance from the share to the further end of the interval.
    pub fn margin(self) -> f64 {
        let [low, high] = self.interval();
        (self.share() - low).max(high - self.share())
    }

    pub fn is_wide(self) -> bool {
        self.margin() > WIDE_MARGIN
    }

    /// Whether a forecast may stop at it. The nearer it is to 0 or 1, the fewer runs that takes.
    pub fn is_narrow(self) -> bool {
        self.margin() <= NARROW_MARGIN
    }
}

/// The margin is the half-width of the mean's 95% interval.
pub fn mean_and_margin(figures: impl ExactSizeIterator<Item = f64> + Clone) -> (f64, f64) {
    let count = figures.len().max(1) as f64;
    let mean = figures.clone().sum::<f64>() / count;
    let squares: f64 = figures.map(|figure| (figure - mean) * (figure - mean)).sum();
    (mean, Z * (squares / (count - 1.0).max(1.0) / count).sqrt())
}

/// The 95% margin of a change in a share, over pairs of runs of which some turned one way and some the other. It is
/// Agresti and Min's, which is not zero where a few runs happen to agree.
pub fn paired_margin(gained: u64, lost: u64, runs: u64) -> f64 {
    let runs = runs as f64 + 2.0;
    let net = gained.abs_diff(lost) as f64;
    Z * ((gained + lost + 1) as f64 - net * net / runs).sqrt() / runs
}

/// The smallest figure that this percentage of the figures do not exceed.
pub fn percentile<T: Copy + Default>(sorted: &[T], percent: usize) -> T {
    let rank = (sorted.len() * percent).div_ceil(100);
    sorted.get(rank.saturating_sub(1)).copied().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Textbook examples, and no runs at all.
    #[test]
    fn intervals_are_wilsons() {
        let cases = [
            (81, 263, [0.2553, 0.3662]),
            (0, 20, [0.0, 0.1611]),
            (1, 29, [0.0061, 0.1718]),
            (0, 0, [0.0, 1.0]),
        ];
        for (times, runs, [low, high]) in cases {
            let found = Chance { times, runs }.interval();
            assert!(
                (found[0] - low).abs() < 1e-4 && (found[1] - high).abs() < 1e-4,
                "{times} of {runs}: {found:?}"
            );
        }
    }

    #[test]
    fn a_lopsided_chance_is_narrow_long_before_an_even_one() {
        let runs_needed = |percent| {
            let chance_after = |runs| Chance {
                times: runs * percent / 100,
                runs,
            };
            (0..=1_000).step_by(100).find(|&runs| chance_after(runs).is_narrow())
        };
        assert_eq!(
            [100, 99, 90, 50].map(runs_needed),
            [Some(200), Some(200), Some(500), None]
        );
    }

    /// The sample's standard deviation is 2, so its standard error is 2 ÷ √3.
    #[test]
    fn a_mean_has_the_margin_of_its_standard_error() {
        let (mean, margin) = mean_and_margin([3.0, 5.0, 7.0].into_iter());
        assert!(mean == 5.0 && (margin - 2.2632).abs() < 1e-4);
    }

    /// Of 98 pairs, 30 and 10 turned: 1.96 × √(41 − 400 ÷ 100) ÷ 100.
    #[test]
    fn a_paired_change_has_a_margin_even_where_no_run_turned() {
        assert!((paired_margin(30, 10, 98) - 0.1192).abs() < 1e-4);
        assert!((paired_margin(0, 0, 8) - 0.196).abs() < 1e-9);
    }

    #[test]
    fn percentiles_go_by_the_nearest_rank() {
        assert_eq!(
            [5, 30, 40, 50, 100].map(|percent| percentile(&[15, 20, 35, 40, 50], percent)),
            [15, 20, 20, 35, 50]
        );
    }
}
