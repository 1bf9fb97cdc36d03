use super::opposition::CLOSE_ENOUGH;
use super::*;
use crate::unit::{Catalogue, Experience, Tech, UnitKind};

#[test]
fn enemies_meet_their_budget_with_their_skills_counted() {
    for (tech, experience) in [
        (Tech::Clan, Experience::Elite),
        (Tech::InnerSphere, Experience::Green),
        (Tech::InnerSphere, Experience::Regular),
    ] {
        let designs = &Catalogue::built_in().fielded(UnitKind::Mek, tech);
        for (seed, budget) in (0..).zip((3_000..20_000).step_by(100)) {
            let opposition = Opposition { budget: BattleValue(budget), experience, formation_size: 5, designs };
            let value: BattleValue =
                opposition.muster(&mut Dice::new(Seed(seed))).unwrap().iter().map(Entrant::value).sum();
            assert!(
                value.0.abs_diff(budget) <= (budget * CLOSE_ENOUGH).div_ceil(100),
                "{tech:?} {experience}: {value} for {budget}"
            );
        }
    }
}

#[test]
fn a_budget_below_the_cheapest_design_still_gives_one_enemy() {
    let designs = &Catalogue::built_in().fielded(UnitKind::Mek, Tech::Clan);
    let opposition = Opposition { budget: BattleValue(0), experience: Experience::Regular, formation_size: 5, designs };
    assert_eq!(Scenario::generate(&opposition, Seed(1)).unwrap().enemy.len(), 1);
    assert_eq!(Scenario::generate(&Opposition { designs: &[], ..opposition }, Seed(1)), None);
}
