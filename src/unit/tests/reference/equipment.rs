//! Comparisons of the equipment table with MegaMek's.

use crate::megamek::reference::{self, Comparison, ReferenceRow};
use crate::unit::equipment::Item;
use crate::unit::role::Weapon;
use crate::unit::{Gear, ItemRole, Tech};

/// Finds an item as a unit file would, so that a size in brackets is not taken for a part of the name.
fn find(name: &str) -> Option<&'static Item> {
    Gear::read(name, Tech::InnerSphere).item()
}

#[test]
#[ignore = "needs the reference folder"]
fn every_item_is_known_by_all_its_names() {
    let mut score = Comparison::default();
    for table in ["equipment", "infantry-weapons"] {
        for row in reference::table(&format!("tables/{table}.tsv")) {
            let item = find(&row["internal_name"]);
            // A star marks a name that MegaMek gives to another item.
            for name in row["lookup_names"].split('|').filter(|name| !name.ends_with('*')) {
                score.check(item.is_some() && find(name) == item, || name.to_owned());
            }
        }
    }
    for row in reference::table("tables/equipment-dates.tsv") {
        let name = &row["internal_name"];
        score.check(find(name).is_some(), || name.to_owned());
    }
    score.require_percent("equipment names", 100);
}

#[test]
#[ignore = "needs the reference folder"]
fn equipment_figures() {
    let mut score = Comparison::default();
    for row in reference::table("tables/equipment.tsv") {
        let item = find(&row["internal_name"]).unwrap();
        compare(&mut score, &row, figures_of(item, &row));
    }
    score.require_percent("equipment figures", 100);
}

#[test]
#[ignore = "needs the reference folder"]
fn figures_of_small_arms_and_kits() {
    let mut score = Comparison::default();
    for row in reference::table("tables/infantry-weapons.tsv") {
        let item = find(&row["internal_name"]).unwrap();
        let mut figures = vec![("bv", item.bv), ("cost", item.price.0 as f64)];
        match &item.role {
            ItemRole::SmallArm(small_arm) => {
                figures.push(("damage_per_trooper", small_arm.damage.into()));
                figures.push(("range_class", small_arm.range.into()));
            }
            ItemRole::Kit(kit) => figures.push(("damage_divisor", kit.divisor.into())),
            role => panic!("{} is {role:?}", item.name),
        }
        compare(&mut score, &row, figures);
    }
    score.require_percent("figures of small arms and kits", 100);
}

/// Each of our figures comes with the column that holds MegaMek's.
fn compare(score: &mut Comparison, row: &ReferenceRow, figures: Vec<(&str, f64)>) {
    for (column, ours) in figures {
        // A cell that is no number is variable, or does not apply.
        if let Ok(theirs) = row[column].parse::<f64>() {
            score.check((ours - theirs).abs() < 1e-3, || {
                format!("{}: {column} {ours}, expected {theirs}", &row["internal_name"])
            });
        }
    }
}

/// Returns the figures that mean the same in both tables.
fn figures_of(item: &Item, row: &ReferenceRow) -> Vec<(&'static str, f64)> {
    let mut figures = vec![("bv", item.bv), ("cost", item.price.0 as f64)];
    // Small arms are weighed with the soldier.
    if !matches!(item.role, ItemRole::SmallArm(_)) {
        figures.push(("tonnage", item.tons));
    }
    // Armour and structure are one item to a location here, and what takes no slot is never listed in one.
    if item.role != ItemRole::Filler && &row["slots"] != "0" {
        figures.push(("slots", item.slots.into()));
    }
    match &item.role {
        ItemRole::Ammo(ammo) => figures.push(("shots_per_ton", ammo.shots.into())),
        ItemRole::AntiMissile { heat, .. } | ItemRole::SilentWeapon { heat, .. } => {
            figures.push(("heat", (*heat).into()))
        }
        ItemRole::Weapon(weapon) => figures.extend(weapon_figures(weapon, row)),
        _ => {}
    }
    figures
}

fn weapon_figures(weapon: &Weapon, row: &ReferenceRow) -> Vec<(&'static str, f64)> {
    let mut figures = vec![("heat", weapon.heat.into())];
    if weapon.cluster == 0 {
        figures.push(("damage", weapon.damage.into()));
    } else if &row["damage"] == "cluster" {
        figures.push(("rack_size", weapon.cluster.into()));
        figures.push(("damage_per_missile", weapon.damage.into()));
    }
    // Artillery's ranges are in boards there, and an MML's are those of its ammunition.
    if &row["damage"] != "artillery" && &row["ammo_family"] != "MML" {
        figures.push(("min_range", weapon.ranges.minimum.into()));
        figures.push(("short_range", weapon.ranges.short.into()));
        figures.push(("medium_range", weapon.ranges.medium.into()));
        figures.push(("long_range", weapon.ranges.long.into()));
    }
    figures
}
