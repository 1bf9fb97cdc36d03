//! A machine's damage, between the numbers of today's equipment table and the keys of a save.

use super::{SavedForm, restore_part};
use crate::save::v2::{self, AttackLayout, GunLayout, Layout, Numbering, PartKey, Source};
use crate::unit::{BinId, Condition, Design, GearEntry, ItemRole, Location, Part, Slot, System};

pub fn save_unit(design: &Design, condition: &Condition) -> (v2::Blueprint, v2::Condition) {
    let blueprint = v2::Blueprint::save(design);
    let numbering = Numbering {
        sections: &blueprint.sections,
        layout: layout_today(design),
    };
    let whole = design.fresh();
    let mut saved = v2::Condition {
        mp_lost: condition.mp_lost(),
        ..v2::Condition::default()
    };
    for location in design.locations() {
        let key = v2::Location::save(&location);
        if condition.armor(location, false) != whole.armor(location, false) {
            saved.armor.insert(key, condition.armor(location, false));
        }
        if location.is_torso() && condition.armor(location, true) != whole.armor(location, true) {
            saved.rear.insert(key, condition.armor(location, true));
        }
        if condition.structure(location) != whole.structure(location) {
            saved.structure.insert(key, condition.structure(location));
        }
        if condition.is_flooded(location) {
            saved.flooded.insert(key);
        }
    }
    saved.hits = condition
        .hits()
        .iter()
        .filter_map(|slot| numbering.slot_key(slot.0))
        .collect();
    let disabled = condition.disabled_slots(design);
    for (id, bin) in design.bins() {
        let shots = condition.shots(id);
        if shots != bin.shots || bin.slots.overlaps(disabled) {
            saved.ammo.extend(numbering.bin_key(id.index()).map(|key| (key, shots)));
        }
    }
    (blueprint, saved)
}

pub fn restore_unit(blueprint: &v2::Blueprint, saved: v2::Condition) -> Result<(Design, Condition), String> {
    let design: Design = restore_part("design", blueprint.clone())?;
    let numbering = Numbering {
        sections: &blueprint.sections,
        layout: layout_today(&design),
    };
    match restore_condition(saved, &design, &numbering) {
        Ok(condition) => Ok((design, condition)),
        Err(fault) => Err(format!("the {} {fault}", design.name())),
    }
}

fn restore_condition(saved: v2::Condition, design: &Design, numbering: &Numbering) -> Result<Condition, String> {
    let own_location = |key: v2::Location| {
        let location: Location = key.restore()?;
        if design.has(location) {
            Ok(location)
        } else {
            Err(format!("has no {key:?}"))
        }
    };
    let check_listed = |key: &PartKey| match key.source(numbering.sections) {
        Some(_) => Ok(()),
        None => Err(format!("has no {key}")),
    };
    let mut condition = design.fresh().clone();
    for (key, points) in saved.armor {
        condition.set_armor(own_location(key)?, false, points);
    }
    for (key, points) in saved.rear {
        if !key.is_torso() {
            return Err(format!("has no rear armour in {key:?}"));
        }
        condition.set_armor(own_location(key)?, true, points);
    }
    for (key, points) in saved.structure {
        condition.set_structure(own_location(key)?, points);
    }
    for key in saved.flooded {
        condition.flood(design, own_location(key)?);
    }
    condition.set_mp_lost(design, saved.mp_lost);

    // The table may have changed since the save. A hit on gear that can no longer be hit, or shots in what is no longer
    // a bin, mean nothing. A bin that is new is full, unless it is broken, and none holds more than it has room for.
    for key in &saved.hits {
        check_listed(key)?;
        if let Some(slot) = numbering.slot(key).map(Slot)
            && design.hittable().overlaps(slot.into())
        {
            condition.hit(design, slot);
        }
    }
    let disabled = condition.disabled_slots(design);
    for (id, _) in design.bins().filter(|(_, bin)| bin.slots.overlaps(disabled)) {
        condition.set_shots(id, 0);
    }
    for (key, shots) in &saved.ammo {
        check_listed(key)?;
        if let Some(bin) = numbering.bin(key).map(BinId) {
            condition.set_shots(bin, design.fresh().shots(bin).min(*shots));
        }
    }
    Ok(condition)
}

/// The numbers that today's equipment table gives to a design's slots, bins and guns.
pub fn layout_today(design: &Design) -> Layout {
    let bins: Vec<_> = design
        .bins()
        .map(|(_, bin)| source_of(design.parts()[bin.part].entry))
        .collect();
    let mut guns = Vec::new();
    for (_, gun) in design.guns() {
        let attacks = gun.attacks.iter().map(|attack| AttackLayout {
            bins: attack.bins().map(|bin| bins[bin.index()]).collect(),
            rounds: attack.shots_spent,
            heats: attack.heat_to_target > 0,
        });
        guns.push(GunLayout {
            source: source_of(gun.entry),
            attacks: attacks.collect(),
        });
    }
    let mut slots = Vec::new();
    if design.blueprint().mek().is_some() {
        slots.extend(design.mek_slots().map(|(slot, entry)| (slot.0, source_of(Some(entry)))));
    } else {
        for part in design.parts() {
            for (slot, hit) in part.slots.iter().zip(0..) {
                slots.extend(slot_source(part, hit).map(|source| (slot.0, source)));
            }
        }
    }
    Layout { slots, bins, guns }
}

/// The only bin or gun that no entry lists is a platoon's own weapons.
fn source_of(entry: Option<GearEntry>) -> Source {
    match entry {
        Some(entry) => Source::Listed {
            location: SavedForm::save(&entry.location),
            entry: entry.index,
        },
        None => Source::SmallArms,
    }
}

/// For one of the slots of a part that is not a Mek's.
fn slot_source(part: &Part, hit: u8) -> Option<Source> {
    if part.entry.is_some() {
        return Some(source_of(part.entry));
    }
    let ItemRole::System(system) = part.item.role else {
        return None;
    };
    let system = match system {
        System::Engine => v2::System::Engine,
        System::Sensors => v2::System::Sensors,
        System::Stabiliser => v2::System::Stabiliser,
        System::TurretDrive => v2::System::TurretDrive,
        System::Steering => v2::System::Steering,
        System::Avionics => v2::System::Avionics,
        System::FireControl => v2::System::FireControl,
        System::Cooling => v2::System::Cooling,
        System::Limb => v2::System::Limb,
        // Only a Mek has these, and it lists them.
        System::Gyro
        | System::Cockpit
        | System::LifeSupport
        | System::Shoulder
        | System::UpperArm
        | System::LowerArm
        | System::Hand
        | System::Hip
        | System::UpperLeg
        | System::LowerLeg
        | System::Foot => return None,
    };
    Some(Source::Unlisted {
        location: SavedForm::save(&part.location),
        system,
        hit,
    })
}
