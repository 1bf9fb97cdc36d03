//! Writes any unit but a Mek, with every block that MegaMek's reader of its type asks for.

mod machines;
mod non_combatants;
mod troops;

use std::fmt::Display;

use super::{DesignName, mixed_tech_base, single_line, tech_prefix};
use crate::megamek::blk::codes;
use crate::megamek::export::SIGNATURE;
use crate::unit::{
    Blueprint, Carrier, Construction, Frame, Gear, ItemRole, Legs, Location, Motive, ProtoBuild, RulesLevel, SuitMount,
    Tech,
};

/// The numbers of `<armor_tech>` for the standard level of each tech base.
const INNER_SPHERE_ARMOR: u8 = 1;
const CLAN_ARMOR: u8 = 2;

pub(super) fn text(unit: &Blueprint, construction: &Construction, name: &DesignName) -> String {
    let mut file = BlkWriter {
        unit,
        construction,
        text: format!("# {SIGNATURE}\n"),
    };
    file.header(name);
    match &unit.frame {
        Frame::Vehicle(frame) => file.vehicle(*frame),
        Frame::Fighter(frame) => file.fighter(*frame),
        Frame::ProtoMek(_) => file.protomek(),
        Frame::BattleArmor(squad) => file.battle_armor(*squad),
        Frame::Infantry(platoon) => file.infantry(platoon),
        Frame::NonCombatant { class, .. } => file.non_combatant(class),
        Frame::Mek(_) | Frame::Placeholder => {}
    }
    for entry in &construction.verbatim {
        file.block(
            &single_line(&entry.key),
            entry.lines.iter().map(|line| single_line(line)),
        );
    }
    file.text
}

/// MegaMek's word for how the unit moves.
pub(in crate::megamek::export) fn motion_type(unit: &Blueprint) -> &'static str {
    match &unit.frame {
        Frame::Mek(mek) => match mek.legs {
            Legs::Biped => "Biped",
            Legs::Quad => "Quad",
            Legs::Tripod => "Tripod",
        },
        Frame::Vehicle(vehicle) => motive_type(vehicle.motive),
        Frame::Fighter(_) => "Aerodyne",
        Frame::ProtoMek(ProtoBuild::Biped) => "Biped",
        Frame::ProtoMek(ProtoBuild::Quad) => "Quad",
        Frame::ProtoMek(ProtoBuild::Glider) => "WiGE",
        Frame::BattleArmor(squad) => troops::squad_motion_type(unit, *squad),
        Frame::Infantry(platoon) => troops::platoon_motion_type(unit, platoon),
        Frame::NonCombatant { class, .. } => non_combatants::Hull::of(class).motion_type,
        Frame::Placeholder => "None",
    }
}

fn motive_type(motive: Motive) -> &'static str {
    match motive {
        Motive::Tracked => "Tracked",
        Motive::Wheeled => "Wheeled",
        Motive::Hover => "Hover",
        Motive::Vtol => "VTOL",
        Motive::Wige => "WiGE",
        Motive::Naval => "Naval",
        Motive::Hydrofoil => "Hydrofoil",
        Motive::Submarine => "Submarine",
    }
}

struct BlkWriter<'a> {
    unit: &'a Blueprint,
    construction: &'a Construction,
    text: String,
}

impl BlkWriter<'_> {
    fn block(&mut self, tag: &str, values: impl IntoIterator<Item: Display>) {
        let lines: String = values.into_iter().map(|value| format!("{value}\n")).collect();
        self.text += &format!("\n<{tag}>\n{lines}</{tag}>\n");
    }

    fn value(&mut self, tag: &str, value: impl Display) {
        self.block(tag, [value]);
    }

    /// MegaMek takes some flags as set whenever their block is there, so one that is not set is left out.
    fn flag(&mut self, tag: &str, is_set: bool) {
        if is_set {
            self.value(tag, 1);
        }
    }

    fn has_verbatim(&self, tag: &str) -> bool {
        let entries = &self.construction.verbatim;
        entries.iter().any(|entry| entry.key.eq_ignore_ascii_case(tag))
    }

    fn header(&mut self, name: &DesignName) {
        self.value("BlockVersion", 1);
        self.value("Version", "MAM0");
        self.value("Name", &name.chassis);
        self.value("Model", &name.model);
        self.value("year", self.unit.year);
        self.value("type", self.tech_level());
        if let Some(engine_tech) = self.construction.engine_tech {
            self.value("clan_engine", engine_tech == Tech::Clan);
        }
    }

    fn tech_level(&self) -> String {
        let level = self.construction.rules_level;
        if !self.construction.mixed_tech {
            return format!("{} Level {}", tech_prefix(self.unit.tech), level.number());
        }
        let level_name = match level {
            RulesLevel::Introductory | RulesLevel::Standard => "",
            RulesLevel::Advanced => " Advanced",
            RulesLevel::Experimental => " Experimental",
            RulesLevel::Unofficial => " Unofficial",
        };
        format!("{}{level_name}", mixed_tech_base(self.unit.tech))
    }

    fn unit_type(&mut self, unit_type: &str) {
        self.value("UnitType", unit_type);
        self.value("motion_type", motion_type(self.unit));
    }

    fn tonnage(&mut self) {
        self.value("tonnage", format!("{:?}", self.unit.tons.0));
    }

    fn armor(&mut self, points: impl IntoIterator<Item = u16>) {
        let armor_tech = match self.unit.armor_tech.unwrap_or(self.unit.tech) {
            Tech::InnerSphere => INNER_SPHERE_ARMOR,
            Tech::Clan => CLAN_ARMOR,
        };
        self.value("armor_type", armor_code(self.unit));
        self.value("armor_tech", armor_tech);
        self.block("armor", points);
    }

    fn armor_in(&self, location: Location) -> Option<u16> {
        self.unit.section(location).map(|section| section.armor)
    }

    fn equipment<'g>(&mut self, place: &str, gear: impl IntoIterator<Item = &'g Gear>) {
        let unit = self.unit;
        let present = gear.into_iter().filter(|gear| !gear.is_empty());
        self.block(&format!("{place} Equipment"), present.map(|gear| item(unit, gear)));
    }

    /// Writes nothing for a location that the unit lacks.
    fn equipment_in(&mut self, location: Location, place: &str) {
        if let Some(section) = self.unit.section(location) {
            self.equipment(place, &section.gear);
        }
    }
}

fn item(unit: &Blueprint, gear: &Gear) -> String {
    let marks = gear.marks;
    let mut text = single_line(gear.name());
    if let Frame::ProtoMek(_) = unit.frame
        && let Some(shots) = marks.shots
    {
        return format!("{text} ({shots})");
    }
    match unit.frame {
        Frame::Vehicle(_) if marks.rear => text += " (R)",
        _ if marks.rear => text.insert_str(0, "(R) "),
        _ => {}
    }
    if marks.turret {
        text += "(ST)";
    }
    text += match marks.mount {
        Some(SuitMount::Body) => ":Body",
        Some(SuitMount::LeftArm) => ":LA",
        Some(SuitMount::RightArm) => ":RA",
        Some(SuitMount::Turret) => ":TU",
        None => "",
    };
    if marks.in_weapon_pack {
        text += ":DWP";
    }
    if marks.on_one_suit && marks.carrier == Carrier::Squad {
        text += ":SSWM";
    }
    // A suit can carry a soldier's weapon only in an anti-personnel mount or a glove.
    if let Frame::BattleArmor(_) = unit.frame
        && let Some(ItemRole::SmallArm(_)) = gear.role()
    {
        text += ":APM";
    }
    if let Some(shots) = marks.shots {
        text += &format!(":Shots{shots}#");
    }
    if marks.pod {
        text += ":OMNI";
    }
    if let Some(size) = marks.size {
        text += &format!(":SIZE:{size:?}");
    }
    text
}

/// Suits and fighters have codes of their own for some kinds of armour.
fn armor_code(unit: &Blueprint) -> i16 {
    let own_codes: &[i16] = match unit.frame {
        Frame::BattleArmor(_) => &codes::ARMORS_OF_SUITS,
        Frame::Fighter(_) => &codes::ARMORS_OF_FIGHTERS,
        _ => &[],
    };
    let Some((_, codes)) = codes::ARMORS.iter().find(|(kind, _)| *kind == unit.armor) else {
        return 0;
    };
    let own = codes.iter().find(|code| own_codes.contains(code));
    own.or(codes.first()).copied().unwrap_or(0)
}
