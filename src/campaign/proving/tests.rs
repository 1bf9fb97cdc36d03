use std::ops::ControlFlow;

use super::*;
use crate::campaign::{ForceSize, NewCampaign};
use crate::force::Faction;
use crate::staff::business;
use crate::unit::{Catalogue, Tech, UnitKind};

fn meks_by_value() -> Vec<Arc<Design>> {
    let meks = Catalogue::built_in().fielded(UnitKind::Mek, Tech::InnerSphere);
    let mut meks: Vec<_> = meks.into_iter().cloned().collect();
    meks.sort_by_key(|design| design.value());
    meks
}

fn ground_for(design: &Arc<Design>) -> Arc<ProvingGround> {
    let opponent = Opponent::typical(Catalogue::built_in(), Tech::InnerSphere, 3050);
    Arc::new(ProvingGround::for_design(Arc::clone(design), opponent))
}

fn compare(ground: &Arc<ProvingGround>, design: &Arc<Design>, runs: u64) -> Comparison {
    let trial = RefitTrial {
        ground: Arc::clone(ground),
        design: Arc::clone(design),
    };
    let mut comparison = Comparison::default();
    trial.run(&mut comparison, runs, |_| ControlFlow::Continue(())).unwrap();
    comparison
}

fn company() -> Campaign {
    let new_campaign = NewCampaign::new("Provers", Faction::default(), ForceSize::Company, Seed(3));
    new_campaign.create().unwrap()
}

#[test]
fn a_far_stronger_version_clearly_wins_more_and_loses_fewer_machines() {
    let meks = meks_by_value();
    let comparison = compare(&ground_for(&meks[meks.len() / 3]), &meks[meks.len() - 1], 24);
    assert_eq!(comparison.runs(), 24);
    let (wins, lost) = (comparison.wins(), comparison.machines_lost());
    assert!(wins.is_clear() && wins.difference() > 0.0, "{wins:?}");
    assert!(lost.is_clear() && lost.difference() < 0.0, "{lost:?}");
}

#[test]
fn no_change_is_clear_after_a_handful_of_battles() {
    let meks = meks_by_value();
    let comparison = compare(&ground_for(&meks[meks.len() / 3]), &meks[meks.len() - 1], 12);
    let lost = comparison.machines_lost();
    assert!(lost.difference().abs() > lost.margin, "{lost:?}");
    assert!(!lost.is_clear());
}

#[test]
fn both_versions_meet_the_same_maps_enemies_and_dice() {
    let meks = meks_by_value();
    let design = &meks[meks.len() / 2];
    let ground = ground_for(design);
    let comparison = compare(&ground, design, 8);
    assert!(comparison.repairs().old > 0.0);
    assert_eq!(
        (comparison.repairs().difference(), comparison.repairs().margin),
        (0.0, 0.0)
    );

    let elsewhere = compare(&Arc::new(ground.on_other_dice(1)), design, 8);
    assert_ne!(elsewhere.repairs().old, comparison.repairs().old);
}

#[test]
fn a_comparison_that_is_broken_off_goes_on_to_the_same_figures() {
    let meks = meks_by_value();
    let trial = RefitTrial {
        ground: ground_for(&meks[2]),
        design: Arc::clone(&meks[3]),
    };
    let mut comparison = Comparison::default();
    trial.run(&mut comparison, 12, |_| ControlFlow::Break(())).unwrap();
    assert!(comparison.runs() < 12);
    trial.run(&mut comparison, 12, |_| ControlFlow::Continue(())).unwrap();
    assert_eq!(comparison, compare(&ground_for(&meks[2]), &meks[3], 12));
}

#[test]
fn a_machine_is_tried_with_its_own_lance_and_crew() {
    let campaign = company();
    let (_, lance) = campaign.toe().combat_formations().next().unwrap();
    let id = lance.members()[2];
    let machine = campaign.roster().machine(id).unwrap();
    let ground = campaign.proving_ground(id, campaign.typical_opponent()).unwrap();
    assert_eq!(ground.formation_name(), Some(lance.name.as_str()));
    assert_eq!((ground.formation.units.len(), ground.formation.under_test), (4, 1));
    assert_eq!(ground.old_design().name(), machine.design.name());
    let crew = campaign.roster().crew_of(machine).unwrap();
    assert_eq!(ground.formation.units[0].skills, crew.skills);
}

#[test]
fn the_present_enemy_is_that_of_the_contract_at_its_own_strength() {
    let mut campaign = company();
    assert!(campaign.present_opponent().is_none());
    let id = campaign.offers()[0].id;
    business::sign(&mut campaign, id);
    let contract = campaign.contract().unwrap();
    let opponent = campaign.present_opponent().unwrap();
    assert_eq!(opponent.name(), Some(contract.offer.enemy.name.as_str()));
    let force = opponent.force(BattleValue(50_000), 1, &mut Dice::new(Seed(1))).unwrap();
    let value: BattleValue = force.iter().map(Entrant::value).sum();
    let wanted = contract.quote.enemy_value.0;
    assert!(value.0.abs_diff(wanted) < wanted / 10, "{value} for {wanted}");
}
