use super::*;
use crate::force::{FormationTable, Points};

fn for_lances(lances: u64, roll: u8) -> Requirement {
    let table = FormationTable::default();
    let lance = table.organisation("Inner Sphere").base();
    Requirement::work_out(lance.points().times(lances), lance, roll).unwrap()
}

#[test]
fn the_five_steps_give_the_figures_of_the_rules() {
    // Available, the baseline, and what rolls of 2, 3, 4, 7, 10, 11 and 12 require.
    for (available, baseline, required) in [
        (1, 1, [1, 1, 1, 1, 1, 1, 1]),
        (2, 1, [1, 1, 1, 1, 1, 2, 2]),
        (3, 2, [1, 1, 2, 2, 3, 3, 3]),
        (4, 3, [1, 2, 2, 3, 4, 4, 4]),
        (6, 4, [1, 2, 3, 4, 5, 6, 6]),
        (9, 6, [2, 3, 5, 6, 8, 9, 9]),
    ] {
        assert_eq!(for_lances(available, 7).baseline, baseline);
        assert_eq!(
            [2, 3, 4, 7, 10, 11, 12].map(|roll| for_lances(available, roll).required),
            required
        );
    }
}

#[test]
fn a_higher_roll_never_asks_for_less_and_equal_counts_pay_alike() {
    for (lances, roll) in (1..=40).flat_map(|lances| (3..=12).map(move |roll| (lances, roll))) {
        let lower = for_lances(lances, roll - 1);
        let higher = for_lances(lances, roll);
        assert!(1 <= lower.required && lower.required <= higher.required && higher.required <= lances);
        assert_eq!(
            lower.pay_factor() == higher.pay_factor(),
            lower.required == higher.required
        );
    }
}

#[test]
fn a_fraction_of_a_formation_is_one_and_nothing_is_none() {
    let table = FormationTable::default();
    let star = table.organisation("Clan").base();
    assert_eq!(
        Requirement::work_out(Points { tenths: 2 }, star, 12).map(|steps| (steps.available, steps.required)),
        Some((1, 1))
    );
    assert_eq!(
        Requirement::work_out(Points { tenths: 149 }, star, 7).map(|steps| steps.available),
        Some(2)
    );
    assert_eq!(Requirement::work_out(Points::ZERO, star, 7), None);
}
