use std::cell::RefCell;

use super::*;
use crate::campaign::{ForceSize, NewCampaign, Opponent, WorkshopCommand};
use crate::force::Faction;
use crate::unit::{Catalogue, Category, Tech, UnitKind};

const YEAR: u16 = 3025;

/// A heavy Mek from which every gun but one has been taken.
pub fn half_built_mek() -> Arc<Design> {
    let meks = Catalogue::built_in().fielded_in(YEAR, UnitKind::Mek, Tech::InnerSphere);
    let heavy = meks.into_iter().find(|design| design.tons().whole() >= 65).unwrap();
    let mut draft = Draft::of(heavy, YEAR).unwrap();
    let arms = [
        Category::Energy,
        Category::Ballistic,
        Category::Missile,
        Category::Ammunition,
    ];
    let items = draft.items().iter().filter(|item| arms.contains(&item.category()));
    for id in items.map(|item| item.id).collect::<Vec<_>>() {
        draft.remove(id).unwrap();
    }
    let choices = draft.choices();
    let laser = choices.iter().find(|choice| choice.item.name == "Medium Laser");
    draft.add(laser.unwrap().item).unwrap();
    assert!(draft.place_all());
    Arc::new(draft.finish("Bare").unwrap())
}

fn search_for(design: &Arc<Design>, budget: CBills) -> RefitSearch {
    let opponent = Opponent::typical(Catalogue::built_in(), Tech::InnerSphere, YEAR);
    RefitSearch {
        ground: Arc::new(ProvingGround::for_design(Arc::clone(design), opponent)),
        start: Draft::of(design, YEAR).unwrap(),
        supplier: Supplier::Anywhere,
        budget,
        effort: SearchEffort::SLIGHT,
    }
}

#[test]
fn a_half_built_mek_is_offered_legal_refits_within_the_budget_that_win_more() {
    let budget = CBills(500_000);
    let last = RefCell::new(RefitProgress::default());
    let watch = |progress: RefitProgress| {
        assert!(progress.done >= last.borrow().done);
        last.replace(progress);
        ControlFlow::Continue(())
    };
    search_for(&half_built_mek(), budget).run(watch).unwrap();
    let suggestions = last.into_inner().suggestions;
    assert!(!suggestions.is_empty());
    for suggestion in &suggestions {
        assert!(suggestion.draft.budget().is_legal() && suggestion.price <= budget);
        assert!(suggestion.design.guns().count() > 1);
        assert_eq!(suggestion.comparison.runs(), SearchEffort::SLIGHT.confirming_runs);
        assert!(suggestion.comparison.wins().difference() > 0.0);
    }
    assert!(suggestions.is_sorted_by(|first, second| first.comparison.wins().new >= second.comparison.wins().new));
}

#[test]
fn a_search_that_is_broken_off_offers_nothing() {
    let calls = RefCell::new(0);
    let watch = |progress: RefitProgress| {
        assert!(progress.suggestions.is_empty());
        *calls.borrow_mut() += 1;
        ControlFlow::Break(())
    };
    search_for(&half_built_mek(), CBills(500_000)).run(watch).unwrap();
    assert_eq!(calls.into_inner(), 1);
}

#[test]
fn every_candidate_for_a_campaigns_machine_can_be_ordered_at_its_price() {
    let new_campaign = NewCampaign::new("Tinkers", Faction::default(), ForceSize::Lance, Seed(2));
    let campaign = new_campaign.create().unwrap();
    let mut tried = 0;
    for (id, machine) in campaign.roster().machines().take(2) {
        let search = RefitSearch {
            supplier: Supplier::for_machine(&campaign, id).unwrap(),
            ..search_for(&machine.design, CBills(800_000))
        };
        for candidate in search.candidates() {
            let design = Arc::new(candidate.draft.finish("Tuned").unwrap());
            let order = WorkshopCommand::Refit(id, design).into();
            assert_eq!(campaign.check(&order), Ok(candidate.price));
            tried += 1;
        }
    }
    assert!(tried > 0);
}
