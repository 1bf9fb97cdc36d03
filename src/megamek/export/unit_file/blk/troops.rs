//! The blocks of battle armour and conventional infantry.

use super::{BlkWriter, motive_type};
use crate::megamek::blk::codes::{self, CLIMBING_GEAR, KIT_FLAGS};
use crate::megamek::export::unit_file::single_line;
use crate::unit::{Blueprint, Carrier, Gear, ItemRole, Location, Platoon, Skills, Squad, SuitMount, SuitWeight, Tech};

pub(super) fn squad_motion_type(unit: &Blueprint, squad: Squad) -> &'static str {
    if squad.swim > 0 {
        "UMU"
    } else if squad.flies {
        "VTOL"
    } else if unit.bare_suit_mp(squad).jump > 0 {
        "Jump"
    } else {
        "Leg"
    }
}

pub(super) fn platoon_motion_type(unit: &Blueprint, platoon: &Platoon) -> &'static str {
    let has = |name: &str| unit.special.iter().any(|special| special == name);
    match (platoon.mounted, platoon.swim) {
        _ if has("VTOL movement") => "VTOL",
        _ if has("Beast mounts") => "Beast:Horse",
        (Some(motive), _) => motive_type(motive),
        (None, 1) => "UMU",
        (None, 2..) => "Motorized SCUBA",
        _ if platoon.motorised => "Motorized",
        _ if unit.jump > 0 => "Jump",
        _ => "Leg",
    }
}

impl BlkWriter<'_> {
    pub(super) fn battle_armor(&mut self, squad: Squad) {
        let mp = self.unit.bare_suit_mp(squad);
        let weight_class = match squad.weight {
            SuitWeight::Exoskeleton => 0,
            SuitWeight::Light => 1,
            SuitWeight::Medium => 2,
            SuitWeight::Heavy => 3,
            SuitWeight::Assault => 4,
        };
        self.unit_type("BattleArmor");
        self.value("Trooper Count", squad.troopers);
        self.value("weightclass", weight_class);
        self.value("chassis", if squad.quad { "quad" } else { "biped" });
        self.value("cruiseMP", mp.walk);
        self.value("jumpingMP", mp.jump.max(squad.swim));
        self.armor(self.armor_in(Location::Body));

        let gear = self.unit.gear_with_suit_mounts();
        let in_turret = gear.iter().filter(|gear| gear.marks.mount == Some(SuitMount::Turret));
        let turret_slots: u32 = in_turret.map(|gear| u32::from(gear.suit_slots())).sum();
        if turret_slots > 0 && !self.has_verbatim("Turret") {
            self.value("Turret", format!("Standard:{turret_slots}"));
        }
        let of_squad = gear.iter().filter(|gear| gear.marks.carrier == Carrier::Squad);
        self.equipment(if self.unit.tech == Tech::Clan { "Point" } else { "Squad" }, of_squad);
        for trooper in 1..=squad.troopers {
            let own = gear.iter().filter(|gear| gear.marks.carrier.is_own_list_of(trooper));
            self.equipment(&format!("Trooper {trooper}"), own);
        }
    }

    pub(super) fn infantry(&mut self, platoon: &Platoon) {
        self.unit_type("Infantry");
        self.value("squad_size", platoon.squad_size);
        self.value("squadn", platoon.squads);
        self.value("Primary", single_line(&platoon.primary));
        if let Some(secondary) = &platoon.secondary {
            self.value("Secondary", single_line(&secondary.name));
            self.value("secondn", secondary.per_squad);
        }
        let anti_mek_skill = if platoon.anti_mek {
            Skills::REGULAR.piloting
        } else {
            Skills::WORST
        };
        self.value("antimek", anti_mek_skill);
        if let Some(divisor) = platoon.armor_divisor {
            self.value("armordivisor", format!("{divisor:?}"));
        }
        if !platoon.training.is_empty() {
            self.value("specialization", specialization_bits(platoon));
        }
        self.platoon_gear();
    }

    fn platoon_gear(&mut self) {
        let mut worn = Vec::new();
        let mut field_guns = Vec::new();
        // Flags count only where a file has no kit.
        let mut kits = self.unit.gear().filter(|(_, gear)| is_kit(gear));
        let has_only_flags = kits.all(|(_, gear)| flag_for(gear).is_some());
        for (_, gear) in self.unit.gear() {
            if has_only_flags && let Some(tag) = flag_for(gear) {
                self.value(tag, true);
            } else if is_kit(gear) || gear.name() == CLIMBING_GEAR {
                worn.push(gear);
            } else {
                field_guns.push(gear);
            }
        }
        self.equipment("Field Guns", field_guns);
        // Every version reads a lone kit from this block, and only recent ones read the list.
        match worn[..] {
            [kit] if kit.name() != CLIMBING_GEAR => self.value("armorKit", kit.name()),
            _ => self.equipment("Troopers", worn),
        }
    }
}

fn is_kit(gear: &Gear) -> bool {
    matches!(gear.role(), Some(ItemRole::Kit(_)))
}

fn flag_for(gear: &Gear) -> Option<&'static str> {
    let (tag, _) = KIT_FLAGS.into_iter().find(|&(_, item)| item == gear.name())?;
    Some(tag)
}

fn specialization_bits(platoon: &Platoon) -> u32 {
    let mut all_bits = 0;
    for (bits, training) in codes::TRAINING {
        if platoon.training.contains(&training) {
            // Engineers have several bits, for their several trades. The lowest serves.
            all_bits |= 1 << bits.trailing_zeros();
        }
    }
    all_bits
}
