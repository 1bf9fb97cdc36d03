//! How a chance that was counted over many runs is written.

use std::cmp::Reverse;

use crate::resolve::Chance;

/// Writes "72 to 100%" while the margin is wide, and "68% ± 3" after that.
pub fn chance_in_full(chance: Chance) -> String {
    if chance.is_wide() {
        range(chance, " to ")
    } else {
        with_margin(chance, rounded(chance.share()))
    }
}

/// Writes "72–100%" or "68%", for a narrow column.
pub fn chance_in_brief(chance: Chance) -> String {
    if chance.is_wide() {
        range(chance, "–")
    } else {
        percent(chance, rounded(chance.share()))
    }
}

/// Writes the chances of all the ways in which the same runs ended. They are all ranges, or else add up to 100.
pub fn shares_in_full<const N: usize>(chances: [Chance; N]) -> [String; N] {
    if chances.into_iter().any(Chance::is_wide) {
        return chances.map(|chance| range(chance, " to "));
    }
    let percents = apportion(chances.map(|chance| chance.times), 100);
    std::array::from_fn(|index| with_margin(chances[index], percents[index]))
}

/// Shares `whole` out in proportion to the counts. What rounding down leaves over goes to the largest remainders.
pub fn apportion<const N: usize>(counts: [u64; N], whole: u64) -> [u64; N] {
    let total: u64 = counts.iter().sum();
    if total == 0 {
        return counts;
    }
    let mut shares = counts.map(|count| count * whole / total);
    let mut order: Vec<usize> = (0..N).collect();
    order.sort_by_key(|&index| Reverse(counts[index] * whole % total));
    let left_over = whole - shares.iter().sum::<u64>();
    for &index in order.iter().take(left_over as usize) {
        shares[index] += 1;
    }
    shares
}

fn rounded(share: f64) -> u64 {
    (100.0 * share).round() as u64
}

fn range(chance: Chance, link: &str) -> String {
    let [low, high] = chance.interval().map(rounded);
    format!("{low}{link}{high}%")
}

/// What did happen is never shown as 0%, nor what did not always happen as 100%.
fn percent(chance: Chance, figure: u64) -> String {
    match figure {
        0 if chance.times > 0 => "<1%".into(),
        100 if chance.times < chance.runs => ">99%".into(),
        _ => format!("{figure}%"),
    }
}

/// A margin that would reach below 0 or above 100 is left out.
fn with_margin(chance: Chance, figure: u64) -> String {
    let margin = rounded(chance.margin()).max(1);
    let text = percent(chance, figure);
    if margin <= figure && figure + margin <= 100 {
        format!("{text} ± {margin}")
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of_1000(times: u64) -> Chance {
        Chance { times, runs: 1_000 }
    }

    /// Wilson's interval for none in ten reaches 1.96² ÷ (10 + 1.96²), which is 28%.
    #[test]
    fn a_chance_is_a_range_while_its_margin_is_wide() {
        let shown = [0, 10].map(|times| chance_in_full(Chance { times, runs: 10 }));
        assert_eq!(shown, ["0 to 28%", "72 to 100%"]);
        assert_eq!(chance_in_brief(Chance { times: 10, runs: 10 }), "72–100%");
    }

    #[test]
    fn a_rare_thing_is_not_shown_as_impossible_and_no_margin_passes_the_ends() {
        let shown = [0, 2, 680, 998, 1_000].map(|times| chance_in_full(of_1000(times)));
        assert_eq!(shown, ["0%", "<1%", "68% ± 3", ">99%", "100%"]);
    }

    #[test]
    fn shares_that_belong_together_add_up_to_100() {
        assert_eq!(shares_in_full([785, 0, 215].map(of_1000)), ["79% ± 3", "0%", "21% ± 3"]);
        for wins in 0..=60 {
            for draws in 0..=60 - wins {
                let shares = apportion([wins, draws, 61 - wins - draws], 100);
                assert_eq!(shares.iter().sum::<u64>(), 100);
                assert!((shares[0] * 61).abs_diff(wins * 100) < 61);
            }
        }
    }
}
