//! Writes a Mek in the form of 2021, which later versions of MegaMek still read.

use super::{DesignName, bare_mp, line, mixed};
use crate::megamek::export::SIGNATURE;
use crate::unit::Location::{self, *};
use crate::unit::{
    ArmorType, Blueprint, Cockpit, Conversion, Engine, Gear, Gyro, LASER_SINKS, Legs, MekFrame, Role, Section,
    StructureType, System, Tech,
};

/// In the file's order, each with its armour key and its heading, on a biped and on a quad.
const LOCATIONS: [(Location, [(&str, &str); 2]); 8] = [
    (LeftArm, [("LA", "Left Arm"), ("FLL", "Front Left Leg")]),
    (RightArm, [("RA", "Right Arm"), ("FRL", "Front Right Leg")]),
    (LeftTorso, [("LT", "Left Torso"); 2]),
    (RightTorso, [("RT", "Right Torso"); 2]),
    (CenterTorso, [("CT", "Center Torso"); 2]),
    (Head, [("HD", "Head"); 2]),
    (LeftLeg, [("LL", "Left Leg"), ("RLL", "Rear Left Leg")]),
    (RightLeg, [("RL", "Right Leg"), ("RRL", "Rear Right Leg")]),
];
const REAR_KEYS: [(Location, &str); 3] = [(LeftTorso, "RTL"), (RightTorso, "RTR"), (CenterTorso, "RTC")];
const LINES_IN_A_LIST: usize = 12;
const EMPTY: &str = "-Empty-";

/// One of the file's locations.
struct Place {
    key: &'static str,
    heading: &'static str,
    section: Section,
}

pub(super) fn text(blueprint: &Blueprint, mek: MekFrame, DesignName { chassis, model }: &DesignName) -> String {
    // A name with a colon could be taken for a key, unless it has one of its own.
    let header = match chassis.contains(':') || model.contains(':') {
        true => format!("chassis:{chassis}\nmodel:{model}"),
        false => format!("Version:1.1\n{chassis}\n{model}"),
    };
    let mut lines = vec![header, String::new(), format!("# {SIGNATURE}")];
    lines.extend(make(blueprint, mek));
    let places = places(blueprint, mek);
    lines.extend(
        places
            .iter()
            .map(|place| format!("{} Armor:{}", place.key, place.section.armor)),
    );
    for (location, key) in REAR_KEYS {
        let torso = blueprint.sections.iter().filter(|section| section.location == location);
        lines.extend(torso.map(|section| format!("{key} Armor:{}", section.rear)));
    }
    // MegaMek passes over this summary, and finds the weapons in the slots.
    lines.push("\nWeapons:0".into());
    for Place { heading, section, .. } in places {
        lines.push(format!("\n{heading}:"));
        lines.extend(slots(&section.gear));
    }
    lines.join("\n") + "\n"
}

fn make(blueprint: &Blueprint, mek: MekFrame) -> Vec<String> {
    let tech_name = |tech| if tech == Tech::Clan { "Clan" } else { "Inner Sphere" };
    let (tech, tons, (walk, jump)) = (blueprint.tech, blueprint.tons.whole(), bare_mp(blueprint));
    let (base, level) = if blueprint.armor_tech.is_some() {
        (mixed(tech), 4)
    } else {
        (tech_name(tech), 2)
    };
    let prefix = if tech == Tech::Clan { "Clan" } else { "IS" };
    let rating = mek.rating.unwrap_or(u16::from(blueprint.walk) * tons);
    let mut lines = vec![
        format!("Config:{}{}", config(mek), if mek.omni { " Omnimech" } else { "" }),
        format!("TechBase:{base}"),
        format!("Era:{}", blueprint.year),
        format!("Rules Level:{level}\n"),
        format!("Mass:{tons}"),
        format!("Engine:{rating} {} Engine", engine(mek.engine)),
        format!("Structure:{prefix} {}", structure(mek.structure)),
        // Any other kind is in the slots.
        "Myomer:Standard".into(),
        format!("Cockpit:{}", cockpit(blueprint, mek)),
        format!("Gyro:{}", gyro(blueprint, mek)),
    ];
    lines.extend(
        mek.full_head_ejection
            .then(|| "Ejection:Full Head Ejection System".into()),
    );
    lines.extend(mek.conversion.map(|conversion| match conversion {
        Conversion::Lam => "LAM:Standard".into(),
        Conversion::BimodalLam => "LAM:Bimodal".into(),
        Conversion::QuadVee => "Motive:Track".into(),
    }));
    lines.extend([
        format!("\nHeat Sinks:{} {}", mek.heat_sinks, sinks(blueprint, mek)),
        format!("Walk MP:{walk}"),
        format!("Jump MP:{jump}\n"),
        format!(
            "Armor:{}({})",
            armor(blueprint.armor),
            tech_name(blueprint.armor_tech.unwrap_or(tech))
        ),
    ]);
    lines
}

fn places(blueprint: &Blueprint, mek: MekFrame) -> Vec<Place> {
    let place = |(location, names): (Location, [(&'static str, &'static str); 2])| {
        let (key, heading) = names[usize::from(blueprint.is_quad())];
        let section = blueprint
            .sections
            .iter()
            .find(|section| section.location == location)?
            .clone();
        Some(Place { key, heading, section })
    };
    let mut places: Vec<_> = LOCATIONS.into_iter().filter_map(place).collect();
    for head in places.iter_mut().filter(|place| place.section.location == Head) {
        order_head(&mut head.section.gear);
    }
    if let ([.., left, right], Legs::Tripod) = (&mut places[..], mek.legs) {
        let section = third_leg(&mut left.section, &mut right.section);
        places.push(Place {
            key: "CL",
            heading: "Center Leg",
            section,
        });
    }
    places
}

/// MegaMek has the free slot of a standard head between its systems, and drops an item that comes after them.
fn order_head(gear: &mut Vec<Gear>) {
    use System::*;
    let system = |gear: &Gear| {
        if let Some(&Role::System(system)) = gear.role() {
            Some(system)
        } else {
            None
        }
    };
    if gear
        .iter()
        .map_while(system)
        .eq([LifeSupport, Sensors, Cockpit, Sensors, LifeSupport])
    {
        gear.resize(Head.slot_count().into(), "".into());
        gear[3..].rotate_right(1);
    }
}

/// Takes back from a tripod's other two legs the armour and the gear of its third.
fn third_leg(left: &mut Section, right: &mut Section) -> Section {
    let armor = ((left.armor + right.armor) / 3).min(2 * left.armor.min(right.armor));
    left.armor -= armor.div_ceil(2);
    right.armor -= armor / 2;
    let mut starts = left
        .gear
        .iter()
        .enumerate()
        .filter(|(_, gear)| !gear.marks.shared)
        .map(|(index, _)| index);
    let beyond = starts.nth(LeftLeg.slot_count().into()).unwrap_or(left.gear.len());
    let own = left.gear.split_off(beyond);
    let actuators = left
        .gear
        .iter()
        .filter(|gear| matches!(gear.role(), Some(Role::System(_))))
        .cloned();
    Section {
        location: LeftLeg,
        armor,
        rear: 0,
        gear: actuators.chain(own).collect(),
    }
}

fn slots(gear: &[Gear]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for gear in gear {
        match lines.last_mut() {
            Some(first) if gear.marks.shared => *first = format!("{first}|{}", slot(gear)),
            _ => lines.push(slot(gear)),
        }
    }
    lines.resize(LINES_IN_A_LIST, EMPTY.into());
    lines
}

fn slot(gear: &Gear) -> String {
    let name = match gear.role() {
        _ if gear.is_empty() => return EMPTY.into(),
        Some(Role::System(System::Engine)) => "Fusion Engine".into(),
        _ => line(gear.name()),
    };
    let marks = [
        (gear.marks.rear, " (R)"),
        (gear.marks.turret, " (T)"),
        (gear.marks.armored, " (ARMORED)"),
    ];
    let marks: String = marks.into_iter().filter(|mark| mark.0).map(|mark| mark.1).collect();
    let size = gear
        .marks
        .size
        .map(|size| format!(":SIZE:{size:?}"))
        .unwrap_or_default();
    format!("{name}{marks}{size}")
}

fn config(mek: MekFrame) -> &'static str {
    match (mek.conversion, mek.legs) {
        (Some(Conversion::QuadVee), _) => "QuadVee",
        (Some(_), _) => "LAM",
        (None, Legs::Biped) => "Biped",
        (None, Legs::Quad) => "Quad",
        (None, Legs::Tripod) => "Tripod",
    }
}

fn sinks(blueprint: &Blueprint, mek: MekFrame) -> &'static str {
    match mek.double_sinks {
        true if blueprint.special.iter().any(|it| it == LASER_SINKS) => "Laser",
        true => "Double",
        false => "Single",
    }
}

fn engine(engine: Engine) -> &'static str {
    match engine {
        Engine::Fusion | Engine::None => "Fusion",
        Engine::Compact => "Compact",
        Engine::Light => "Light",
        Engine::Xl => "XL",
        Engine::Xxl => "XXL",
        Engine::Combustion => "ICE",
        Engine::FuelCell => "Fuel Cell",
        Engine::Fission => "Fission",
    }
}

fn structure(structure: StructureType) -> &'static str {
    match structure {
        StructureType::Standard => "Standard",
        StructureType::EndoSteel => "Endo Steel",
        StructureType::EndoComposite => "Endo-Composite",
        StructureType::Composite => "Composite",
        StructureType::Reinforced => "Reinforced",
        StructureType::Industrial => "Industrial",
    }
}

fn cockpit(blueprint: &Blueprint, mek: MekFrame) -> &'static str {
    match mek.cockpit {
        Cockpit::Standard => "Standard Cockpit",
        Cockpit::Small => "Small Cockpit",
        Cockpit::Torso => "Torso-Mounted Cockpit",
        Cockpit::Primitive => "Primitive Cockpit",
        Cockpit::Industrial => "Industrial Cockpit",
        Cockpit::PrimitiveIndustrial => "Primitive Industrial Cockpit",
        Cockpit::CommandConsole => "Command Console",
        Cockpit::Interface => "Interface Cockpit",
        Cockpit::Crewed => match (mek.legs == Legs::Tripod, blueprint.is_superheavy()) {
            (true, true) => "Superheavy Tripod Cockpit",
            (true, false) => "Tripod Cockpit",
            (false, true) => "Superheavy Cockpit",
            (false, false) => "QuadVee Cockpit",
        },
    }
}

fn gyro(blueprint: &Blueprint, mek: MekFrame) -> &'static str {
    let has_slots = blueprint
        .gear()
        .any(|(_, gear)| gear.role() == Some(&Role::System(System::Gyro)));
    match mek.gyro {
        Gyro::Standard if !has_slots => "None",
        Gyro::Standard if blueprint.is_superheavy() => "Superheavy Gyro",
        Gyro::Standard => "Standard Gyro",
        Gyro::Xl => "XL Gyro",
        Gyro::Compact => "Compact Gyro",
        Gyro::HeavyDuty => "Heavy Duty Gyro",
    }
}

fn armor(armor: ArmorType) -> &'static str {
    use ArmorType::*;
    match armor {
        FerroFibrous => "Ferro-Fibrous",
        LightFerro => "Light Ferro-Fibrous",
        HeavyFerro => "Heavy Ferro-Fibrous",
        Primitive => "Primitive",
        Industrial => "Industrial ",
        HeavyIndustrial => "Heavy Industrial",
        Commercial => "Commercial",
        Stealth => "Stealth",
        Hardened => "Hardened",
        FerroLamellor => "Ferro-Lamellor",
        Reactive => "Reactive",
        Reflective => "Reflective",
        BallisticReinforced => "Ballistic-Reinforced",
        HeatDissipating => "Heat-Dissipating",
        ImpactResistant => "Impact-Resistant",
        Ablative => "Anti-Penetrative Ablation",
        Standard | Advanced | PrototypeStealth | BasicStealth | StandardStealth | ImprovedStealth | Mimetic
        | FireResistant => "Standard",
    }
}
