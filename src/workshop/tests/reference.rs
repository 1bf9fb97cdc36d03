//! Refits between the published variants of each chassis.

use super::*;
use crate::megamek::reference;
use crate::unit::{Authorship, UnitKind};
use crate::workshop::refit::{RefitClass, RefitWork};

/// Pairs each Mek and vehicle with the next variant that it could be refitted to.
fn variants() -> Vec<[Arc<Design>; 2]> {
    let published = |design: &Arc<Design>| {
        let copy = Design::try_from(design.blueprint().clone()).unwrap();
        Arc::new(copy.with_authorship(Authorship::Published))
    };
    let mut designs: Vec<_> = reference::DESIGNS_2025.values().map(published).collect();
    designs.retain(|design| matches!(design.kind(), UnitKind::Mek | UnitKind::Vehicle));
    designs.sort_by_cached_key(|design| design.name());
    let pairs = designs
        .windows(2)
        .map(|pair| [Arc::clone(&pair[0]), Arc::clone(&pair[1])]);
    pairs
        .filter(|[old, new]| check_same_chassis(old, new).is_ok())
        .collect()
}

#[test]
#[ignore = "needs the reference folder"]
fn an_omnis_published_configurations_differ_only_in_their_pods() {
    let mut pairs = variants();
    pairs.retain(|[old, _]| old.is_omni() && old.kind() == UnitKind::Mek);
    let mut others = Vec::new();
    for [old, new] in &pairs {
        let work = RefitWork::between(old, new, true);
        if work.class > RefitClass::Pods {
            let labels: Vec<_> = work.changes.into_iter().take(2).map(|change| change.label).collect();
            others.push(format!("{old:?} to {new:?}: {labels:?}"));
        }
    }
    // A few files differ in their armour, their cockpit or their kind of heat sink.
    assert!(pairs.len() > 500 && others.len() * 50 < pairs.len(), "{others:#?}");
}

#[test]
#[ignore = "needs the reference folder"]
fn a_refit_to_any_variant_leaves_a_possible_condition_and_a_whole_machine_whole() {
    for [old, new] in variants() {
        let work = RefitWork::between(&old, &new, true);
        let mut whole = Machine::new(Arc::clone(&old));
        let mut battered = whole.clone();
        for slot in old.hittable().iter().step_by(7) {
            battered.condition.hit(&old, slot);
        }
        work.carry_out(&mut whole, Arc::clone(&new));
        work.carry_out(&mut battered, Arc::clone(&new));
        assert!(
            whole.is_undamaged() && battered.condition.is_possible_for(&new),
            "{old:?} to {new:?}"
        );
    }
}
