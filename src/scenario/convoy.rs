//! The convoy of an escort, from `assets/convoy.ron`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::battle::{Entrant, Objective, Side};
use crate::unit::{BattleValue, Catalogue, Skills, built_in_table};

#[derive(Deserialize)]
struct Convoy {
    design: String,
    vehicles: usize,
    skills: Skills,
}

static CONVOY: LazyLock<Convoy> = LazyLock::new(|| built_in_table(include_str!("../../assets/convoy.ron")));

/// The vehicles that this side must escort. There are none unless that is its objective.
pub(super) fn escorted_by(side: Side, objective: Objective) -> Vec<Entrant> {
    if objective != Objective::Escort(side) {
        return Vec::new();
    }
    let design = Catalogue::built_in()
        .named(&CONVOY.design)
        .expect("the convoy is of a built-in design");
    let vehicle = Entrant {
        pilot: "Convoy".into(),
        skills: CONVOY.skills,
        escorted: true,
        ..Entrant::fresh(side, design.clone())
    };
    vec![vehicle; CONVOY.vehicles]
}

/// The Battle Value of what this side must escort.
pub fn convoy_value(side: Side, objective: Objective) -> BattleValue {
    escorted_by(side, objective).iter().map(Entrant::value).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::unit::UnitKind;

    #[test]
    fn only_the_escorting_side_has_a_convoy_and_it_is_two_vehicles_with_the_worst_gunnery() {
        let objective = Objective::Escort(Side::Red);
        assert_eq!(escorted_by(Side::Blue, objective), []);
        let convoy = escorted_by(Side::Red, objective);
        assert_eq!(convoy.len(), 2);
        for vehicle in convoy {
            assert_eq!(vehicle.design.kind(), UnitKind::Vehicle);
            assert_eq!(vehicle.skills.gunnery, Skills::WORST);
        }
    }
}
