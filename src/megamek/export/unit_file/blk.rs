//! Writes any unit but a Mek, with every block that MegaMek's reader of its type asks for.

use std::fmt::Display;

use super::{DesignName, bare_mp, line, mixed};
use crate::megamek::blk::codes::{self, CLIMBING_GEAR, PROTOMEK_PLACES};
use crate::megamek::export::SIGNATURE;
use crate::unit::Location::{self, *};
use crate::unit::{Blueprint, Engine, FighterFrame, Frame, Gear, Motive, Platoon, Role, Squad, Tech, VehicleFrame};

/// The items that stand for what a file says of a platoon with a flag.
const KIT_FLAGS: [(&str, &str); 2] = [("Encumbering Armor", "encumberingarmor"), ("Space Suit", "spacesuit")];
/// What Muster calls a non-combatant, its `<UnitType>`, how it moves, and how many armour values it has.
const HULLS: [(&str, &str, &str, u16); 10] = [
    ("Support vehicle", "SupportTank", "Wheeled", 4),
    ("Support VTOL", "SupportVTOL", "VTOL", 5),
    ("Support aircraft", "FixedWingSupport", "Aerodyne", 4),
    ("Gun emplacement", "GunEmplacement", "None", 1),
    ("Handheld weapon", "HandheldWeapon", "None", 1),
    ("Small craft", "SmallCraft", "Aerodyne", 4),
    ("DropShip", "Dropship", "Spheroid", 4),
    ("JumpShip", "Jumpship", "Aerodyne", 6),
    ("WarShip", "Warship", "Aerodyne", 6),
    ("Space station", "SpaceStation", "Aerodyne", 6),
];

pub(super) fn text(unit: &Blueprint, title: &DesignName) -> String {
    let mut file = File {
        unit,
        title,
        text: format!("# {SIGNATURE}\n"),
    };
    match &unit.frame {
        Frame::Vehicle(frame) => file.vehicle(*frame),
        Frame::Fighter(frame) => file.fighter(*frame),
        Frame::ProtoMek(_) => file.protomek(),
        Frame::BattleArmor(squad) => file.battle_armor(*squad),
        Frame::Infantry(platoon) => file.infantry(platoon),
        Frame::NonCombatant { class, .. } => file.hull(class),
        Frame::Mek(_) | Frame::Placeholder => {}
    }
    file.text
}

/// How the unit moves, in MegaMek's word.
pub(in crate::megamek::export) fn motion_type(unit: &Blueprint) -> &'static str {
    let has = |special: &str| unit.special.iter().any(|it| it == special);
    match &unit.frame {
        Frame::Mek(mek) => ["Biped", "Quad", "Tripod"][mek.legs as usize],
        Frame::Vehicle(vehicle) => motive(vehicle.motive),
        Frame::Fighter(_) => "Aerodyne",
        Frame::ProtoMek(build) => ["Biped", "Quad", "WiGE"][*build as usize],
        Frame::BattleArmor(squad) if squad.swim > 0 => "UMU",
        Frame::BattleArmor(squad) if squad.flies => "VTOL",
        Frame::BattleArmor(squad) if squad.bare.map_or(unit.jump, |bare| bare.1) > 0 => "Jump",
        Frame::BattleArmor(_) => "Leg",
        Frame::Infantry(platoon) => match (platoon.mounted, platoon.swim) {
            _ if has("VTOL movement") => "VTOL",
            _ if has("Beast mounts") => "Beast:Horse",
            (Some(mount), _) => motive(mount),
            (None, 1) => "UMU",
            (None, 2..) => "Motorized SCUBA",
            _ if platoon.motorised => "Motorized",
            _ if unit.jump > 0 => "Jump",
            _ => "Leg",
        },
        Frame::NonCombatant { class, .. } => hull_of(class).2,
        Frame::Placeholder => "None",
    }
}

fn motive(motive: Motive) -> &'static str {
    [
        "Tracked",
        "Wheeled",
        "Hover",
        "VTOL",
        "WiGE",
        "Naval",
        "Hydrofoil",
        "Submarine",
    ][motive as usize]
}

fn hull_of(class: &str) -> (&'static str, &'static str, &'static str, u16) {
    HULLS.into_iter().find(|hull| hull.0 == class).unwrap_or(HULLS[0])
}

struct File<'a> {
    unit: &'a Blueprint,
    title: &'a DesignName,
    text: String,
}

impl<'a> File<'a> {
    fn block(&mut self, tag: &str, values: impl IntoIterator<Item: Display>) {
        let values: String = values.into_iter().map(|value| format!("{value}\n")).collect();
        self.text += &format!("\n<{tag}>\n{values}</{tag}>\n");
    }

    fn value(&mut self, tag: &str, value: impl Display) {
        self.block(tag, [value]);
    }

    fn flag(&mut self, tag: &str, is_set: bool) {
        if is_set {
            self.value(tag, 1);
        }
    }

    fn header(&mut self, unit_type: &str) {
        let (unit, title) = (self.unit, self.title);
        let level = if unit.tech == Tech::Clan {
            "Clan Level 2"
        } else {
            "IS Level 2"
        };
        self.value("BlockVersion", 1);
        self.value("Version", "MAM0");
        self.value("UnitType", unit_type);
        self.value("Name", &title.chassis);
        self.value("Model", &title.model);
        self.value("year", unit.year);
        self.value(
            "type",
            if unit.armor_tech.is_some() {
                mixed(unit.tech)
            } else {
                level
            },
        );
        self.value("motion_type", motion_type(unit));
    }

    fn tonnage(&mut self) {
        self.value("tonnage", format!("{:?}", self.unit.tons.0));
    }

    fn engine(&mut self, engine: Engine) {
        self.block("engine_type", codes::ENGINES.iter().position(|&it| it == engine));
    }

    fn armor(&mut self, points: impl IntoIterator<Item = u16>) {
        self.value("armor_type", armor_code(self.unit));
        self.value(
            "armor_tech",
            if self.unit.armor_tech.unwrap_or(self.unit.tech) == Tech::Clan {
                2
            } else {
                1
            },
        );
        self.block("armor", points);
    }

    fn armor_of(&self, location: Location) -> Option<u16> {
        self.unit
            .sections
            .iter()
            .find(|section| section.location == location)
            .map(|section| section.armor)
    }

    fn gear_in(&self, location: Location) -> impl Iterator<Item = &'a Gear> + use<'a> {
        self.unit
            .gear()
            .filter(move |it| it.0 == location && !it.1.is_empty())
            .map(|it| it.1)
    }

    fn list(&mut self, place: &str, gear: impl IntoIterator<Item = &'a Gear>) {
        let unit = self.unit;
        self.block(
            &format!("{place} Equipment"),
            gear.into_iter().map(|gear| item(unit, gear)),
        );
    }

    /// For those of these locations that the unit has.
    fn equipment(&mut self, places: &[(Location, &str)]) {
        for &(location, place) in places {
            if self.armor_of(location).is_some() {
                self.list(place, self.gear_in(location));
            }
        }
    }

    fn vehicle(&mut self, frame: VehicleFrame) {
        self.header(if frame.motive == Motive::Vtol { "VTOL" } else { "Tank" });
        self.tonnage();
        self.value("cruiseMP", bare_mp(self.unit).0);
        self.engine(frame.engine);
        self.flag("omni", frame.omni);
        if frame.bay_doors > 0 {
            self.value("transporters", format!("cargobay:0.0:{}", frame.bay_doors));
        }
        let [front, right, left, rear] = [Front, Right, Left, Rear].map(|it| self.armor_of(it).unwrap_or(0));
        let hull = match frame.superheavy {
            true => vec![front, right.div_ceil(2), left.div_ceil(2), right / 2, left / 2, rear],
            false => vec![front, right, left, rear],
        };
        let on_top = [Rotor, Turret, FrontTurret].map(|it| self.armor_of(it));
        self.armor(hull.into_iter().chain(on_top.into_iter().flatten()));
        let (right, left) = if frame.superheavy {
            ("Front Right", "Front Left")
        } else {
            ("Right", "Left")
        };
        let turret = if self.armor_of(FrontTurret).is_some() {
            "Rear Turret"
        } else {
            "Turret"
        };
        self.equipment(&[
            (Body, "Body"),
            (Front, "Front"),
            (Right, right),
            (Left, left),
            (Rear, "Rear"),
        ]);
        self.equipment(&[(Rotor, "Rotor"), (Turret, turret), (FrontTurret, "Front Turret")]);
    }

    fn fighter(&mut self, frame: FighterFrame) {
        self.header(if frame.conventional { "ConvFighter" } else { "Aero" });
        self.tonnage();
        self.value("SafeThrust", bare_mp(self.unit).0);
        self.value(
            "cockpit_type",
            codes::COCKPITS.iter().position(|&it| it == frame.cockpit).unwrap_or(0),
        );
        self.value("heatsinks", frame.heat_sinks);
        self.value("sink_type", u8::from(frame.double_sinks));
        self.value(
            "fuel",
            (frame.fuel_tons * codes::fuel_points(frame.conventional)).round(),
        );
        self.engine(frame.engine);
        self.flag("omni", frame.omni);
        self.flag("vstol", frame.vstol);
        self.armor([Nose, RightWing, LeftWing, Aft].map(|it| self.armor_of(it).unwrap_or(0)));
        self.equipment(&[
            (Nose, "Nose"),
            (LeftWing, "Left Wing"),
            (RightWing, "Right Wing"),
            (Aft, "Aft"),
        ]);
        self.equipment(&[(Body, "Fuselage")]);
    }

    fn protomek(&mut self) {
        let (walk, jump) = bare_mp(self.unit);
        self.header("ProtoMech");
        self.tonnage();
        self.value("cruiseMP", walk);
        self.value("jumpingMP", jump);
        self.armor(PROTOMEK_PLACES.map(|it| self.armor_of(it.0)).into_iter().flatten());
        self.equipment(&PROTOMEK_PLACES.map(|(location, places)| (location, places[0])));
    }

    fn battle_armor(&mut self, squad: Squad) {
        let (walk, jump) = squad.bare.unwrap_or((self.unit.walk, self.unit.jump));
        self.header("BattleArmor");
        self.value("Trooper Count", squad.troopers);
        self.value("weightclass", squad.weight as u8);
        self.value("chassis", if squad.quad { "quad" } else { "biped" });
        self.value("cruiseMP", walk);
        self.value("jumpingMP", jump.max(squad.swim));
        self.armor(self.armor_of(Body));
        self.equipment(&[(Body, if self.unit.tech == Tech::Clan { "Point" } else { "Squad" })]);
    }

    fn infantry(&mut self, platoon: &Platoon) {
        self.header("Infantry");
        self.value("squad_size", platoon.squad_size);
        self.value("squadn", platoon.squads);
        self.value("Primary", line(&platoon.primary));
        if let Some((weapon, each)) = &platoon.secondary {
            self.value("Secondary", line(weapon));
            self.value("secondn", each);
        }
        // The block holds the skill, where 8 is untrained.
        self.value("antimek", if platoon.anti_mek { 5 } else { 8 });
        if let Some(divisor) = platoon.armor_divisor {
            self.value("armordivisor", format!("{divisor:?}"));
        }
        if !platoon.training.is_empty() {
            // Of the several bits that a kind may have, the lowest serves.
            let own = codes::TRAINING.iter().filter(|it| platoon.training.contains(&it.1));
            self.value("specialization", own.map(|it| 1 << it.0.trailing_zeros()).sum::<u32>());
        }
        let flag_for = |gear: &Gear| KIT_FLAGS.iter().find(|flag| flag.0 == gear.name());
        let (flagged, gear): (Vec<_>, Vec<_>) = self.gear_in(Body).partition(|gear| flag_for(gear).is_some());
        let is_worn = |gear: &&Gear| matches!(gear.role(), Some(Role::Kit(_))) || gear.name() == CLIMBING_GEAR;
        let (worn, guns): (Vec<_>, Vec<_>) = gear.into_iter().partition(is_worn);
        flagged
            .into_iter()
            .filter_map(flag_for)
            .for_each(|flag| self.value(flag.1, true));
        self.list("Field Guns", guns);
        // Every version reads a lone kit from this block, and only recent ones read the list.
        match worn[..] {
            [kit] if kit.name() != CLIMBING_GEAR => self.value("armorKit", kit.name()),
            _ => self.list("Troopers", worn),
        }
    }

    /// Muster keeps no more of a non-combatant than its figures, so this is a bare hull that has them.
    fn hull(&mut self, class: &str) {
        let (_, unit_type, motion, facings) = hull_of(class);
        self.header(unit_type);
        self.tonnage();
        self.value(
            if matches!(motion, "Wheeled" | "VTOL") {
                "cruiseMP"
            } else {
                "SafeThrust"
            },
            self.unit.walk,
        );
        for tag in [
            "engine_type",
            "heatsinks",
            "sink_type",
            "fuel",
            "passengers",
            "life_boat",
            "escape_pod",
        ] {
            self.value(tag, 0);
        }
        for (tag, value) in [
            ("barrating", 10),
            ("structural_tech_rating", 3),
            ("structural_integrity", 1),
            ("crew", 1),
        ] {
            self.value(tag, value);
        }
        let total = self.armor_of(Body).unwrap_or(0);
        self.block(
            "armor",
            (0..facings).map(|nth| total / facings + u16::from(nth < total % facings)),
        );
    }
}

fn item(unit: &Blueprint, gear: &Gear) -> String {
    let (marks, name) = (gear.marks, line(gear.name()));
    let mark = |is_set: bool, text: &'static str| if is_set { text } else { "" };
    let size = marks.size.map(|size| format!(":SIZE:{size:?}")).unwrap_or_default();
    match (&unit.frame, marks.shots) {
        (Frame::ProtoMek(_), Some(shots)) => format!("{name} ({shots})"),
        (_, shots) => {
            let shots = shots.map(|shots| format!(":Shots{shots}#")).unwrap_or_default();
            let mounts = [
                mark(marks.body, ":Body"),
                mark(marks.packed, ":DWP"),
                mark(marks.single, ":SSWM"),
            ]
            .concat();
            format!(
                "{}{name}{}{mounts}{shots}{size}",
                mark(marks.rear, "(R) "),
                mark(marks.turret, "(ST)")
            )
        }
    }
}

/// Suits and fighters have codes of their own for some kinds.
fn armor_code(unit: &Blueprint) -> i16 {
    let own: &[i16] = match unit.frame {
        Frame::BattleArmor(_) => &codes::ARMORS_OF_SUITS,
        Frame::Fighter(_) => &codes::ARMORS_OF_FIGHTERS,
        _ => &[],
    };
    let all = codes::ARMORS
        .iter()
        .filter(|kind| kind.0 == unit.armor)
        .flat_map(|kind| kind.1.iter().copied());
    all.min_by_key(|code| !own.contains(code)).unwrap_or(0)
}
