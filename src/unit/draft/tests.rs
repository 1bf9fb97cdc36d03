//! What the tests of drafts share, and the tests of a draft as a whole.

mod frame;
mod items;

use super::*;
use crate::dice::{Dice, Seed};
use crate::megamek::reference::{Comparison, DESIGNS_2021, DESIGNS_2025};
use crate::sweep::sample_or_full;
use crate::unit::Location::*;
use crate::unit::{Authorship, Catalogue, Fault, Item, Tons, UnitKind, Weighed};

fn built_in(name: &str) -> &'static Arc<Design> {
    Catalogue::built_in().named(name).unwrap()
}

fn machines() -> impl Iterator<Item = &'static Arc<Design>> {
    let designs = Catalogue::built_in().designs().iter();
    designs.filter(|design| matches!(design.kind(), UnitKind::Mek | UnitKind::Vehicle))
}

fn draft(name: &str) -> Draft {
    Draft::of(built_in(name), 3075).unwrap()
}

fn item(key: &str) -> &'static Item {
    Item::with_key(key)
}

impl Draft {
    fn first(&self, key: &str) -> ItemId {
        let mut items = self.items.iter();
        items.find(|entry| entry.item() == Some(item(key))).unwrap().id
    }

    fn can_place(&self, id: ItemId, location: Location) -> Result<(), EditRefusal> {
        self.clone().place(id, location)
    }

    fn count(&self, key: &str) -> usize {
        self.items
            .iter()
            .filter(|entry| entry.item() == Some(item(key)))
            .count()
    }

    /// Names what is in each slot, with a dash for an empty one.
    fn names_in(&self, location: Location) -> Vec<&str> {
        let name = |id: Option<ItemId>| id.map_or("-", |id| self.item(id).unwrap().name());
        self.slots(location).into_iter().map(name).collect()
    }

    fn faults(&self) -> Vec<String> {
        self.budget().faults.iter().map(Fault::to_string).collect()
    }

    /// Each placed item of a Mek has exactly its own slots, and no other has any.
    fn assert_sound(&self) {
        let mut used = SlotSet::default();
        for item in &self.items {
            let size = if self.is_mek() && item.location.is_some() {
                item.size
            } else {
                0
            };
            assert_eq!(item.slots.count(), size, "{item:?}");
            assert!(!used.overlaps(item.slots), "{item:?}");
            assert!(
                item.location
                    .is_none_or(|location| self.shell.section(location).is_some())
            );
            used |= item.slots;
        }
    }
}

/// Lists each part's name, place and slots, in no order that a file or a draft could change.
fn parts_of(design: &Design) -> Vec<String> {
    let parts = design.parts().iter();
    let describe = |part: &Part| format!("{} {:?} {:?} {}", part.name, part.location, part.slots, part.rear);
    let mut parts: Vec<_> = parts.map(describe).collect();
    parts.sort();
    parts
}

/// Whether the design that the draft puts together has all that its base has.
fn rebuilds(design: &Arc<Design>) -> bool {
    let draft = Draft::of(design, 0).unwrap();
    let rebuilt = Design::try_from(draft.blueprint()).unwrap();
    let figures = |design: &Design| (design.value(), design.price(), design.budget().unwrap().weight());
    !draft.is_changed() && parts_of(&rebuilt) == parts_of(design) && figures(&rebuilt) == figures(design)
}

#[test]
fn an_untouched_draft_gives_back_its_design() {
    for design in machines() {
        let mut draft = Draft::of(design, 3100).unwrap();
        assert!(rebuilds(design), "{design:?}");
        assert!(draft.place_all());
        assert_eq!(draft.design(), *design);
        assert!(draft.budget().is_legal(), "{design:?}");
    }
}

#[test]
#[ignore = "needs the reference folder"]
fn reference_designs_come_back_whole_from_a_draft() {
    for (year, designs) in [("2021", &DESIGNS_2021), ("2025", &DESIGNS_2025)] {
        let mut score = Comparison::default();
        for (path, design) in designs.iter().filter(|(_, design)| Draft::of(design, 0).is_ok()) {
            score.check(rebuilds(design), || path.clone());
        }
        score.require_percent(&format!("drafts of {year}"), 100);
    }
}

#[test]
fn other_kinds_have_no_draft() {
    assert_eq!(Draft::of(built_in("Mantid Point"), 3075), Err(EditRefusal::NoRules));
}

#[test]
fn undoing_a_change_by_hand_leaves_the_draft_unchanged() {
    let mut maul = draft("Maul ML-1");
    let laser = maul.first("Medium Laser");
    let arm = maul.item(laser).unwrap().location().unwrap();
    maul.remove(laser).unwrap();
    assert!(maul.is_changed());
    maul.add_at(item("Medium Laser"), arm).unwrap();
    assert!(!maul.is_changed());
}

#[test]
fn a_finished_design_is_the_players_with_the_year_and_the_level_of_its_parts() {
    let finished = |key| {
        let mut maul = draft("Maul ML-1");
        maul.remove(maul.first("Medium Laser")).unwrap();
        maul.add_at(item(key), Head).unwrap();
        let blueprint = maul.finish(" ML-1X ").unwrap().blueprint().clone();
        assert_eq!(blueprint.name(), "Maul ML-1X");
        assert_eq!((blueprint.authorship, blueprint.year), (Authorship::Custom, 3075));
        let construction = blueprint.construction.unwrap();
        (construction.rules_level, construction.mixed_tech)
    };
    assert_eq!(finished("Small Laser"), (RulesLevel::Introductory, false));
    assert_eq!(finished("ISERMediumLaser"), (RulesLevel::Standard, false));
    assert_eq!(finished("CLERMediumLaser"), (RulesLevel::Advanced, true));
}

#[test]
fn only_a_legal_draft_with_a_fit_name_is_finished() {
    let mut maul = draft("Maul ML-1");
    for name in ["", "  ", "two\nlines", &"x".repeat(81)] {
        assert_eq!(maul.finish(name), Err(EditRefusal::BadName(80)));
    }
    maul.add_at(item("Medium Laser"), Head).unwrap();
    assert_eq!(maul.finish("X").unwrap_err().to_string(), "It is 1 ton overweight.");
}

#[test]
fn what_megamek_passes_over_is_a_fault_in_a_draft() {
    let mut maul = draft("Maul ML-1");
    for _ in 0..2 {
        maul.remove(maul.first("IS Ammo AC/20")).unwrap();
    }
    assert_eq!(maul.faults(), ["AC/20 has no ammunition."]);
}

#[test]
fn items_that_are_not_touched_keep_their_slots() {
    let mut glaive = draft("Glaive GL-5");
    glaive.remove(glaive.first("SRM 6")).unwrap();
    glaive.remove(glaive.first("IS Ammo SRM-6")).unwrap();
    glaive.add_at(item("Medium Laser"), LeftTorso).unwrap();
    assert_eq!(glaive.names_in(LeftTorso)[..4], ["Medium Laser", "-", "-", "Jump Jet"]);
    let new = parts_of(&glaive.finish("GL-6").unwrap());
    let mut gone = parts_of(built_in("Glaive GL-5"));
    gone.retain(|part| !new.contains(part));
    assert!(
        gone.len() == 2 && gone.iter().all(|part| part.starts_with("SRM 6")),
        "{gone:?}"
    );
}

#[test]
fn no_run_of_edits_breaks_a_draft() {
    let designs: Vec<_> = machines().collect();
    for seed in 0..sample_or_full(40, 2_000) {
        let mut dice = Dice::new(Seed(seed));
        let design = dice.pick(&designs).unwrap();
        let mut draft = Draft::of(design, *dice.pick(&[0, 3025, 3150, u16::MAX]).unwrap()).unwrap();
        if design.is_omni() && dice.percent(30) {
            draft = draft.pods_only().unwrap();
        }
        for _ in 0..40 {
            let before = draft.clone();
            let result = match dice.below(10) {
                0 => {
                    draft.place_all();
                    None
                }
                1..5 => draft.edit_wildly(&mut dice),
                _ => draft.edit_at_random(&mut dice),
            };
            if let Some(Err(refusal)) = result {
                assert!(draft == before, "seed {seed}: {refusal}");
            }
            draft.assert_sound();
        }
        let (design, budget) = draft.evaluate();
        assert_eq!(budget.tonnage, design.tons());
    }
}

#[test]
fn a_draft_with_more_guns_than_a_battle_can_hold_says_so() {
    let mut tank = draft("Rampart Tank");
    while tank.add_at(item("Small Laser"), Front).is_ok() {}
    assert_eq!(tank.add(item("Small Laser")), Err(EditRefusal::Full));
    assert_eq!(tank.faults(), ["Muster cannot play it: it has more than 64 weapons."]);
    assert!(tank.finish("X").is_err());
}

#[test]
fn an_unfinished_draft_is_kept_as_a_design_and_taken_up_with_all_that_was_not_placed() {
    let mut halberd = draft("Halberd HB-2");
    halberd.add(Item::with_key("PPC")).unwrap();
    halberd.set_heat_sinks(22).unwrap();
    let kept = halberd.as_named("HB-2X").unwrap();
    assert!(kept.budget().unwrap().faults.contains(&Fault::Unfinished));
    assert!(!crate::megamek::unit_file(&kept).text.contains("Not placed"));

    let read_back = Arc::new(Design::try_from(kept.blueprint().clone()).unwrap());
    let again = Draft::of(&read_back, 3075).unwrap();
    let waiting: Vec<_> = again.unplaced().map(|item| (item.name(), item.size())).collect();
    assert_eq!(waiting, [("PPC", 3), ("Heat Sink", 1), ("Heat Sink", 1)]);
    assert_eq!((again.heat_sinks(), again.budget().weight()), (22, Tons(79.0)));
}
