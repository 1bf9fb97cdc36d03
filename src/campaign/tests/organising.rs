//! Levels, characters and Auto-organise.

use std::collections::BTreeSet;

use super::*;
use crate::contract::{CombatRole, Rating};
use crate::force::{Aptitude, Character, Duty, Speed};

const TRUCK: &str = "Packhorse Recovery Truck";

fn meks(faction: &str, number: u32) -> Campaign {
    force_of(faction, &[(UnitKind::Mek, number)])
}

fn outline(campaign: &Campaign) -> Vec<(usize, String, usize)> {
    let rows = campaign.toe().walk(Toe::ROOT).skip(1);
    rows.map(|(_, formation, depth)| (depth, formation.name.clone(), formation.members().len()))
        .collect()
}

fn character_of(designs: &[&str]) -> Character {
    let catalogue = Catalogue::built_in();
    Character::of(designs.iter().map(|name| &**catalogue.named(name).unwrap())).unwrap()
}

#[test]
fn a_formation_is_over_strength_until_it_has_two_of_its_own_or_the_next_level() {
    use std::cmp::Ordering::*;
    for (faction, units, label, against_full) in [
        ("MERC", 3, "Lance", Less),
        ("MERC", 4, "Lance", Equal),
        ("MERC", 7, "Lance", Greater),
        ("MERC", 8, "Company", Less),
        ("MERC", 23, "Company", Greater),
        ("MERC", 24, "Battalion", Less),
        ("CW", 9, "Star", Greater),
        ("CW", 10, "Binary", Equal),
        ("CW", 15, "Trinary", Equal),
        ("CS", 11, "Level II", Greater),
    ] {
        let mut campaign = meks(faction, 1);
        let formation = campaign.create(Toe::ROOT, "Test");
        campaign.add("Maul ML-1", units, Some(formation));
        let size = campaign.strength(formation).size;
        assert_eq!(
            (&*size.label, size.is_under_strength(), size.is_over_strength()),
            (label, against_full == Less, against_full == Greater),
            "{units} of {faction}"
        );
    }
}

#[test]
fn support_units_are_ready_and_change_neither_label_nor_character() {
    let mut campaign = meks("MERC", 8);
    let lance = campaign.forces()[0];
    let before = campaign.strength(lance);
    let train = campaign.create(lance, "Train");
    campaign.add("Tumbrel Missile Truck", 4, Some(train));
    campaign.must(ToeCommand::SetDuty(train, Duty::Support));
    let mut unarmed = Catalogue::built_in().named("Rampart Tank").unwrap().blueprint().clone();
    for section in &mut unarmed.sections {
        section.gear.clear();
    }
    let truck = crate::roster::Machine::new(std::sync::Arc::new(unarmed.try_into().unwrap()));
    campaign.add_machine(truck, Some(lance));
    let truck = campaign.members(lance)[4];
    let crew = crate::roster::Trade::Crew(UnitKind::Vehicle);
    campaign.must(PersonnelCommand::Recruit(crew, Some(truck)));

    let after = campaign.strength(lance);
    assert_eq!(
        (&after.size, after.totals.character()),
        (&before.size, before.totals.character())
    );
    assert_eq!((after.totals.units, after.totals.ready), (9, 5));
}

#[test]
fn no_force_of_any_size_has_a_level_within_itself_or_a_name_twice() {
    for faction in ["MERC", "CW", "CS"] {
        let mut campaign = meks(faction, 1);
        for units in (2..300).step_by(3) {
            campaign.add("Maul ML-1", 3, None);
            campaign.must(ToeCommand::AutoOrganise);
            let sizes = campaign.force().sizes();
            let mut names = BTreeSet::new();
            for (id, formation) in campaign.toe().all() {
                assert!(names.insert(&formation.name), "{faction} {units}: {}", formation.name);
                assert!(
                    id == Toe::ROOT || formation.name.contains(&sizes[&id].label),
                    "{}",
                    formation.name
                );
                for child in formation.children() {
                    assert_ne!(sizes[child].label, sizes[&id].label, "{faction} {units}");
                }
            }
            assert_eq!(campaign.toe().hangar(campaign.roster()), []);
        }
    }
}

#[test]
fn five_stars_make_a_trinary_and_a_binary() {
    let campaign = meks("CW", 25);
    let tops: Vec<_> = outline(&campaign)
        .into_iter()
        .filter(|row| row.0 == 1)
        .map(|row| row.1)
        .collect();
    assert_eq!(tops, ["Alpha Trinary", "Alpha Binary"]);
    assert_eq!(campaign.strength(Toe::ROOT).size.label, "Cluster");
}

#[test]
fn auto_organise_keeps_named_formations_with_their_posts_and_fills_their_gaps() {
    let mut campaign = company(1);
    let offer = campaign.rig_offer(7);
    campaign.sign(offer);
    let named = *campaign.contract().unwrap().assigned.keys().next().unwrap();
    campaign.must(ToeCommand::Rename(named, "Hammer".into()));
    let own = campaign.members(named);
    campaign.must(move_machines(&own[3..], None));
    campaign.add(TRUCK, 1, None);

    let plan = campaign.plan_organisation(true);
    campaign.must(ToeCommand::AutoOrganise);
    assert_eq!(*campaign.toe(), plan.toe);
    assert_eq!(
        (campaign.members(named), campaign.post_of(named).is_some()),
        (own, true)
    );
    let expected = [("Hammer", 4), ("Alpha Lance", 4), ("Bravo Lance", 4), ("Support", 1)];
    assert_eq!(
        outline(&campaign),
        expected.map(|(name, units)| (1, name.into(), units))
    );

    campaign.must(ToeCommand::OrganiseAfresh);
    assert_eq!((campaign.toe().get(named), campaign.audit()), (None, Ok(())));
}

#[test]
fn auto_organise_keeps_a_nova_that_has_a_stock_name() {
    let mut campaign = meks("CW", 15);
    let nova = campaign.forces()[1];
    campaign.add("Mantid Point", 5, Some(nova));
    let members = campaign.members(nova);
    campaign.must(ToeCommand::AutoOrganise);
    assert_eq!(
        (campaign.members(nova), &*campaign.strength(nova).size.label),
        (members, "Nova")
    );
    let whole = campaign.strength(Toe::ROOT).size;
    assert_eq!((&*whole.label, whole.full), ("Trinary", Points::whole(20_u8)));
}

#[test]
fn a_character_goes_by_the_slowest_machine_and_the_mean_weight() {
    let scouts = character_of(&["Pipit PP-1", "Courser CR-1"]);
    assert_eq!(
        (scouts.pace, scouts.mean_tons, scouts.aptitude),
        (7, Some(25), Aptitude::Recon)
    );
    assert_eq!(
        (scouts.to_string(), scouts.best_role()),
        ("Light recon".into(), CombatRole::Scout)
    );
    let held_back = character_of(&["Pipit PP-1", "Donjon DJ-9"]);
    assert_eq!((held_back.speed(), held_back.mean_tons), (Speed::Slow, Some(60)));
    assert_eq!(character_of(&["Donjon DJ-9"]).best_role(), CombatRole::Fight);
    let nova = character_of(&["Caracal Prime", "Mantid Point"]);
    assert_eq!((nova.mean_tons, nova.aptitude), (Some(50), Aptitude::Strike));
    assert_eq!(character_of(&["Mantid Point"]).best_role(), CombatRole::Defend);
}

#[test]
fn a_raid_takes_the_fast_lance_unless_the_enemy_is_too_strong_for_it() {
    let (weak, strong) = (Rating::LOWEST, Rating(2_000));
    for (role, rating, chosen) in [
        (CombatRole::Scout, weak, 1),
        (CombatRole::Defend, weak, 0),
        (CombatRole::Scout, strong, 0),
    ] {
        let mut campaign = meks("MERC", 8);
        let lances = campaign.forces();
        for (&lance, design) in lances.iter().zip(["Petard PT-7", "Courser CR-1"]) {
            for id in campaign.members(lance) {
                campaign.rig_design(id, Catalogue::built_in().named(design).unwrap());
            }
        }
        let offer = campaign.rig_offer(7);
        campaign.live.offers[0].mission.role = role;
        campaign.live.offers[0].rating = rating;
        campaign.sign(offer);
        assert!(campaign.contract().unwrap().assigned.keys().eq([&lances[chosen]]));
    }
}

#[test]
fn grouping_swapping_and_reordering_respect_a_deployment_and_the_shape_of_a_tree() {
    let mut campaign = company(2);
    let lance = play_to_battle(&mut campaign);
    campaign.must(BattleCommand::Deploy(lance, true));
    let other = *campaign.forces().iter().find(|&&id| id != lance).unwrap();
    let group = |parent, formations: &[FormationId], machines: &[MachineId]| ToeCommand::Group {
        parent,
        name: "Group".into(),
        formations: formations.to_vec(),
        machines: machines.to_vec(),
    };
    let deployed = campaign.members(lance)[0];
    let free = campaign.members(other)[0];
    assert!(
        campaign
            .refusal(group(Toe::ROOT, &[], &[deployed]))
            .contains("deployed")
    );
    assert!(campaign.refusal(ToeCommand::Swap(free, deployed)).contains("deployed"));
    assert!(campaign.refusal(group(other, &[other], &[])).contains("inside itself"));
    assert!(
        campaign
            .refusal(ToeCommand::MoveAhead(vec![other], other))
            .contains("inside itself")
    );
    campaign.refusal(ToeCommand::MoveAhead(vec![other], Toe::ROOT));

    campaign.must(group(Toe::ROOT, &[lance], &[free, free]));
    let new = campaign.toe().newest();
    assert_eq!(
        (campaign.members(new), campaign.toe().parent_of(lance)),
        (vec![free], Some(new))
    );
    assert_eq!(campaign.audit(), Ok(()));
}

#[test]
fn damage_by_range_counts_the_weapons_that_reach() {
    // It has two PPCs, an LRM 20 whose mean hit is 12.7 missiles, and two medium lasers.
    let ravelin = Catalogue::built_in().named("Ravelin RV-2").unwrap();
    let damage = [9, 10, 19, 22].map(|hexes| crate::force::damage_at(ravelin, hexes).round());
    assert_eq!(damage, [43.0, 33.0, 13.0, 0.0]);
}

#[test]
fn the_quick_way_to_a_units_capabilities_agrees_with_the_full_one() {
    let mut campaign = force_of("CW", &UnitKind::ALL.map(|kind| (kind, 3)));
    for machine in campaign.live.roster.machines.values_mut() {
        let design = machine.design.clone();
        let full = |machine: &crate::roster::Machine| crate::unit::Capabilities::of(&design, &machine.condition);
        for location in design.locations() {
            machine.condition.set_armor(location, false, 0);
        }
        assert_eq!(machine.capabilities(), full(machine), "{}", design.name());
        for location in design.locations() {
            machine.condition.destroy_location(&design, location);
            assert_eq!(machine.capabilities(), full(machine), "{}", design.name());
        }
    }
}
