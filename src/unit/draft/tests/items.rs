use super::*;
use crate::money::CBills;
use crate::unit::{Ranges, Rarity};

fn keys(choices: &[Choice]) -> Vec<&'static str> {
    choices.iter().map(|choice| choice.item.key()).collect()
}

#[test]
fn an_item_counts_before_it_is_placed() {
    let mut maul = draft("Maul ML-1");
    let (old, old_budget) = maul.evaluate();
    let ppc = maul.add(item("PPC")).unwrap();
    let (new, budget) = maul.evaluate();
    assert_eq!(budget.weight().0, old_budget.weight().0 + 7.0);
    assert_eq!(new.guns().count(), old.guns().count() + 1);
    assert!(new.value() > old.value() && new.price() > old.price());
    assert_eq!(
        maul.faults(),
        ["It is 7 tons overweight.", "PPC has 3 slots still to be placed."]
    );

    maul.place(ppc, LeftArm).unwrap();
    assert_eq!(maul.item(ppc).unwrap().location(), Some(LeftArm));
    assert_eq!(maul.faults(), ["It is 7 tons overweight."]);
    maul.unplace(ppc).unwrap();
    assert_eq!(maul.item(ppc).unwrap().location(), None);
}

#[test]
fn an_item_goes_only_where_it_may_and_where_there_is_room() {
    let mut glaive = draft("Glaive GL-5");
    let refusal = |draft: &Draft, key, location| draft.can_place(draft.first(key), location).unwrap_err().to_string();
    assert_eq!(
        refusal(&glaive, "Large Laser", LeftLeg),
        "The left leg has no room for Large Laser."
    );
    assert_eq!(
        refusal(&glaive, "Jump Jet", LeftArm),
        "Jump Jet cannot go in the left arm: it must be in a torso or a leg."
    );
    assert_eq!(
        refusal(&glaive, "Large Laser", Turret),
        "The design has no such location."
    );
    assert_eq!(draft("Dray DR-4Q").slots(LeftArm).len(), 6);
    assert!(draft("Dray DR-4Q").add_at(item("PPC"), LeftArm).is_err());
    assert!(!glaive.can_move(glaive.first("Gyro")) && !glaive.can_remove(glaive.first("Gyro")));
    assert!(matches!(
        glaive.add(item("CLBAFlamer")),
        Err(EditRefusal::NotMadeFor(_))
    ));
    assert!(matches!(
        draft("Rampart Tank").add(item("Hatchet")),
        Err(EditRefusal::NotMadeFor(_))
    ));
}

#[test]
fn others_slide_up_only_when_no_gap_is_long_enough() {
    let mut glaive = draft("Glaive GL-5");
    let jet = glaive.slots(RightTorso)[0].unwrap();
    glaive.place_at(jet, RightTorso, 7).unwrap();
    glaive.add_at(item("PPC"), RightTorso).unwrap();
    let sink = "Heat Sink";
    assert_eq!(
        glaive.names_in(RightTorso)[..8],
        ["-", sink, sink, sink, "PPC", "PPC", "PPC", "Jump Jet"]
    );
    glaive.add_at(item("LRM 20"), RightTorso).unwrap();
    assert_eq!(
        glaive.names_in(RightTorso)[..8],
        [sink, sink, sink, "PPC", "PPC", "PPC", "Jump Jet", "LRM 20"]
    );
}

#[test]
fn a_large_weapon_can_be_split_between_neighbours() {
    let mut maul = draft("Maul ML-1");
    let cannon = maul.first("Autocannon/20");
    assert_eq!(
        maul.split(cannon, RightTorso, 4, LeftArm),
        Err(EditRefusal::CannotSplit)
    );
    let laser = maul.first("Medium Laser");
    assert_eq!(
        maul.split(laser, RightTorso, 1, RightArm),
        Err(EditRefusal::CannotSplit)
    );
    maul.split(cannon, RightTorso, 4, RightArm).unwrap();
    let design = maul.finish("ML-2").unwrap();
    let mut cannons = design.parts().iter().filter(|part| part.item == item("Autocannon/20"));
    let part = cannons.next().unwrap();
    assert_eq!((part.location, part.slots.within(RightArm).count()), (RightTorso, 6));
    assert!(cannons.next().is_none());
}

#[test]
fn a_weapon_faces_the_rear_anywhere_but_in_an_arm() {
    let mut maul = draft("Maul ML-1");
    let laser = maul.first("Medium Laser");
    assert_eq!(maul.set_rear(laser, true), Err(EditRefusal::CannotTurn));
    maul.place(laser, CenterTorso).unwrap();
    maul.set_rear(laser, true).unwrap();
    assert_eq!(maul.design().guns().filter(|(_, gun)| gun.rear).count(), 1);
    maul.place(laser, LeftArm).unwrap();
    assert!(!maul.item(laser).unwrap().is_rear());
}

#[test]
fn a_bin_takes_any_kind_for_its_own_weapon() {
    let mut glaive = draft("Glaive GL-5");
    let bin = glaive.first("IS Ammo SRM-6");
    let slots = glaive.slots(LeftTorso);
    assert!(matches!(
        glaive.set_ammo(bin, item("IS Ammo SRM-4")),
        Err(EditRefusal::WrongAmmo(_))
    ));
    glaive.set_ammo(bin, item("IS Ammo SRM-6 Inferno")).unwrap();
    assert_eq!(glaive.first("IS Ammo SRM-6 Inferno"), bin);
    assert_eq!(glaive.slots(LeftTorso), slots);
}

#[test]
fn a_targeting_computer_grows_with_the_guns_that_it_aims() {
    let mut glaive = draft("Glaive GL-5");
    let computer = glaive.add_at(item("ISTargeting Computer"), LeftTorso).unwrap();
    // Its lasers weigh 8 tons.
    assert_eq!(
        (glaive.item(computer).unwrap().size(), glaive.tons_of(computer)),
        (2, Tons(2.0))
    );
    glaive.add(item("PPC")).unwrap();
    let entry = glaive.item(computer).unwrap();
    assert_eq!((entry.size(), entry.location()), (4, Some(LeftTorso)));
    assert!(matches!(
        glaive.add(item("CLTargeting Computer")),
        Err(EditRefusal::OnlyOne(_))
    ));
}

#[test]
fn a_scattered_system_comes_and_goes_whole() {
    let mut maul = draft("Maul ML-1");
    let myomer = maul.add(item("Triple Strength Myomer")).unwrap();
    assert_eq!(
        maul.faults(),
        ["Triple Strength Myomer has 6 slots still to be placed."]
    );
    assert!(maul.place_all() && maul.budget().is_legal());
    maul.remove(myomer).unwrap();
    assert!(!maul.is_changed());
}

#[test]
fn every_built_in_design_can_be_emptied_and_placed_again_by_itself() {
    for design in machines() {
        let mut draft = Draft::of(design, 0).unwrap();
        for id in draft.items().iter().map(|item| item.id).collect::<Vec<_>>() {
            _ = draft.unplace(id);
        }
        assert!(draft.place_all(), "{design:?}");
        let mut faults = draft.budget().faults;
        // A vehicle's guns all go in its turret, which may then weigh more.
        faults.retain(|fault| draft.is_mek() || !matches!(fault, Fault::Overweight(_)));
        assert_eq!(faults, [], "{design:?}");
    }
}

#[test]
fn placing_by_itself_keeps_companions_together_and_splits_what_it_must() {
    let mut glaive = draft("Glaive GL-5");
    let ids = ["ISArtemisIV", "ISCASE", "ISArrowIV"].map(|key| glaive.add(item(key)).unwrap());
    assert!(glaive.place_all());
    let locations = ids.map(|id| glaive.item(id).unwrap().location().unwrap());
    assert_eq!(locations[..2], [LeftTorso, LeftTorso]);

    let mut tank = draft("Rampart Tank");
    let ids = ["SRM 2", "IS Ammo SRM-2"].map(|key| tank.add(item(key)).unwrap());
    assert!(tank.place_all());
    assert_eq!(
        ids.map(|id| tank.item(id).unwrap().location()),
        [Some(Turret), Some(Body)]
    );
}

#[test]
fn in_pods_only_the_chassis_cannot_be_touched() {
    assert_eq!(draft("Maul ML-1").pods_only(), Err(EditRefusal::NotOmni));
    let mut genet = draft("Genet Prime").pods_only().unwrap();
    assert_eq!(genet.set_walk(7), Err(EditRefusal::Fixed));
    assert_eq!(genet.fill_armor(), Err(EditRefusal::Fixed));
    assert_eq!(genet.unplace(genet.first("Clan Endo Steel")), Err(EditRefusal::Fixed));
    assert_eq!(genet.set_heat_sinks(9), Err(EditRefusal::Fixed));
    assert!(genet.add(item("CLMASC")).is_err() && !keys(&genet.choices()).contains(&"CLMASC"));

    genet.set_heat_sinks(10).unwrap();
    let laser = genet.add(item("CLERMediumLaser")).unwrap();
    assert!(genet.place_all() && genet.item(laser).unwrap().is_pod());
    let design = genet.finish("A").unwrap();
    let mut guns = design.parts().iter().filter(|part| part.item.role.is_weapon());
    assert!(guns.all(|part| design.is_pod(part)));
}

#[test]
fn a_big_gun_takes_the_place_of_an_omnimeks_forearm() {
    let mut banteng = draft("Banteng Prime").pods_only().unwrap();
    assert!(banteng.set_arm(LeftArm, Arm::Hand).is_err());
    let ppc = banteng.first("CLERPPC");
    banteng.unplace(ppc).unwrap();
    banteng.set_arm(LeftArm, Arm::Hand).unwrap();
    assert_eq!(banteng.arm(LeftArm), Some(Arm::Hand));
    banteng.place(ppc, LeftArm).unwrap();
    assert_eq!(banteng.arm(LeftArm), Some(Arm::UpperOnly));
    assert!(!banteng.is_changed());
}

#[test]
fn the_choices_are_those_of_the_year_with_their_figures() {
    let mut glaive = Draft::of(built_in("Glaive GL-5"), 3025).unwrap();
    let find = |draft: &Draft, key| draft.choices().into_iter().find(|choice| choice.item == item(key));
    let ppc = find(&glaive, "PPC").unwrap();
    assert_eq!((ppc.tons, ppc.slots, ppc.heat, ppc.damage), (Tons(7.0), 3, 10, 10));
    assert_eq!(
        (ppc.ranges, ppc.price),
        (Some(Ranges::from((3, 6, 12, 18))), CBills(200_000))
    );
    let hatchet = find(&glaive, "Hatchet").unwrap();
    assert_eq!((hatchet.tons, hatchet.slots, hatchet.damage), (Tons(4.0), 4, 11));
    assert_eq!(find(&glaive, "ISGaussRifle").unwrap().rarity, Rarity::X);
    assert_eq!(find(&glaive, "Light PPC"), None);
    assert_eq!(find(&glaive, "IS Ammo SRM-6").unwrap().shots, Some(15));
    assert_eq!(find(&glaive, "IS Ammo SRM-4"), None);

    glaive.set_year(3075);
    assert_ne!(find(&glaive, "ISGaussRifle").unwrap().rarity, Rarity::X);
    assert_eq!(find(&glaive, "ISRotaryAC5").unwrap().damage, 30);
    assert!(find(&glaive, "ISMML5").unwrap().ranges.unwrap().long > 0);
}

#[test]
fn a_weapon_is_offered_its_own_sides_ammunition_with_the_usual_kind_first() {
    let mut glaive = draft("Glaive GL-5");
    let kinds = |draft: &Draft, weapon| keys(&draft.ammunition_for(item(weapon)));
    let of_sphere = kinds(&glaive, "LRM 10");
    assert_eq!(of_sphere[0], "IS Ammo LRM-10");
    assert!(of_sphere.contains(&"IS Ammo LRM-10 Semi-guided") && of_sphere.iter().all(|key| key.starts_with("IS")));
    assert!(kinds(&glaive, "CLLRM10").iter().all(|key| key.starts_with("Clan")));
    assert_eq!(
        kinds(&glaive, "ISLBXAC10"),
        ["IS LB 10-X AC Ammo", "IS LB 10-X Cluster Ammo"]
    );
    assert_eq!(kinds(&glaive, "Medium Laser"), [""; 0]);
    glaive.set_year(3025);
    assert!(!kinds(&glaive, "LRM 10").contains(&"IS Ammo LRM-10 Semi-guided"));
}

#[test]
fn every_weapon_on_offer_has_ammunition_on_offer() {
    for name in ["Glaive GL-5", "Rampart Tank", "Banteng Prime"] {
        let draft = Draft::of(built_in(name), 3150).unwrap();
        let mut unfed = draft.choices();
        unfed.retain(|choice| choice.item.needs_ammo().is_some() && draft.ammunition_for(choice.item).is_empty());
        assert_eq!(keys(&unfed), [""; 0], "{name}");
    }
}
