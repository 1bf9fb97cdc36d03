//! Writes a Mek in the form of 2021, which later versions of MegaMek still read.

use super::{DesignName, bare_jump, bare_walk, mixed_tech_base, single_line, tech_prefix};
use crate::megamek::export::SIGNATURE;
use crate::megamek::mul::layout::mek_slots;
use crate::unit::Location::{self, *};
use crate::unit::{
    ArmorType, Blueprint, Cockpit, Construction, Conversion, Engine, Gear, Gyro, ItemRole, LASER_SINKS, Legs, MekFrame,
    Section, StructureType, System, Tech,
};

const LOCATION_ORDER: [Location; 8] = [
    LeftArm,
    RightArm,
    LeftTorso,
    RightTorso,
    CenterTorso,
    Head,
    LeftLeg,
    RightLeg,
];
const REAR_ARMOR_KEYS: [(Location, &str); 3] = [(LeftTorso, "RTL"), (RightTorso, "RTR"), (CenterTorso, "RTC")];
/// The file has this many lines for a location, even one with six slots.
const LINES_PER_LOCATION: usize = 12;
const EMPTY: &str = "-Empty-";

/// One of the file's locations.
struct FileLocation {
    armor_key: &'static str,
    heading: &'static str,
    section: Section,
}

pub(super) fn text(blueprint: &Blueprint, mek: MekFrame, construction: &Construction, name: &DesignName) -> String {
    let mut lines = vec![
        format!("Version:1.1\n{}\n{}\n", name.chassis, name.model),
        format!("# {SIGNATURE}"),
    ];
    lines.extend(build_lines(blueprint, mek, construction));
    let locations = locations(blueprint, mek);
    for location in &locations {
        lines.push(format!("{} Armor:{}", location.armor_key, location.section.armor));
    }
    for (torso, key) in REAR_ARMOR_KEYS {
        if let Some(section) = blueprint.section(torso) {
            lines.push(format!("{key} Armor:{}", section.rear));
        }
    }
    // MegaMek passes over this summary, and finds the weapons in the slots.
    lines.push("\nWeapons:0".into());
    for location in &locations {
        lines.push(format!("\n{}:", location.heading));
        lines.extend(slot_lines(blueprint, &location.section));
    }
    lines.join("\n") + "\n"
}

/// The lines that say what the Mek is built with.
fn build_lines(blueprint: &Blueprint, mek: MekFrame, construction: &Construction) -> Vec<String> {
    let tech = blueprint.tech;
    let tons = blueprint.tons.whole();
    let tech_base = if construction.mixed_tech {
        mixed_tech_base(tech)
    } else {
        tech_name(tech)
    };
    let rating = mek.rating.unwrap_or(u16::from(blueprint.walk) * tons);
    let engine_owner = match construction.engine_tech {
        Some(owner) => format!("({})", tech_prefix(owner)),
        None => String::new(),
    };
    let mut lines = vec![
        format!("Config:{}{}", config(mek), if mek.omni { " Omnimech" } else { "" }),
        format!("TechBase:{tech_base}"),
        format!("Era:{}", blueprint.year),
        format!("Rules Level:{}\n", construction.rules_level.number()),
        format!("Mass:{tons}"),
        format!("Engine:{rating} {} Engine{engine_owner}", engine(mek.engine)),
        format!("Structure:{}", structure_line(blueprint, mek)),
        // MegaMek finds any other kind of myomer in the slots.
        "Myomer:Standard".into(),
        format!("Cockpit:{}", cockpit(blueprint, mek)),
        format!("Gyro:{}", gyro(blueprint, mek)),
    ];
    if mek.full_head_ejection {
        lines.push("Ejection:Full Head Ejection System".into());
    }
    match mek.conversion {
        Some(Conversion::Lam) => lines.push("LAM:Standard".into()),
        Some(Conversion::BimodalLam) => lines.push("LAM:Bimodal".into()),
        // A QuadVee has tracks unless a verbatim line gives it wheels.
        Some(Conversion::QuadVee) | None => {}
    }
    lines.push(format!(
        "\nHeat Sinks:{} {}",
        mek.heat_sinks,
        heat_sinks(blueprint, mek)
    ));
    for entry in &construction.verbatim {
        lines.push(single_line(&format!("{}:{}", entry.key, entry.lines.join(" "))));
    }
    lines.push(format!("Walk MP:{}", bare_walk(blueprint)));
    lines.push(format!("Jump MP:{}\n", bare_jump(blueprint)));
    let armor_tech = tech_name(blueprint.armor_tech.unwrap_or(tech));
    lines.push(format!("Armor:{}({armor_tech})", armor(blueprint.armor)));
    lines
}

fn locations(blueprint: &Blueprint, mek: MekFrame) -> Vec<FileLocation> {
    let mut locations = Vec::new();
    for section in LOCATION_ORDER
        .into_iter()
        .filter_map(|location| blueprint.section(location))
    {
        let (armor_key, heading) = match (section.location, blueprint.is_quad()) {
            (LeftArm, false) => ("LA", "Left Arm"),
            (LeftArm, true) => ("FLL", "Front Left Leg"),
            (RightArm, false) => ("RA", "Right Arm"),
            (RightArm, true) => ("FRL", "Front Right Leg"),
            (LeftLeg, false) => ("LL", "Left Leg"),
            (LeftLeg, true) => ("RLL", "Rear Left Leg"),
            (RightLeg, false) => ("RL", "Right Leg"),
            (RightLeg, true) => ("RRL", "Rear Right Leg"),
            (LeftTorso, _) => ("LT", "Left Torso"),
            (RightTorso, _) => ("RT", "Right Torso"),
            (CenterTorso, _) => ("CT", "Center Torso"),
            _ => ("HD", "Head"),
        };
        locations.push(FileLocation {
            armor_key,
            heading,
            section: section.clone(),
        });
    }
    if mek.legs == Legs::Tripod
        && let [.., left, right] = &mut locations[..]
    {
        let section = take_third_leg(&mut left.section, &mut right.section);
        locations.push(FileLocation {
            armor_key: "CL",
            heading: "Center Leg",
            section,
        });
    }
    locations
}

/// Takes back from a tripod's other two legs the armour and the gear of its third.
fn take_third_leg(left: &mut Section, right: &mut Section) -> Section {
    let armor = ((left.armor + right.armor) / 3).min(2 * left.armor.min(right.armor));
    left.armor -= armor.div_ceil(2);
    right.armor -= armor / 2;
    let slots = left.gear.chunk_by(|_, next| next.marks.shares_slot);
    let entries_that_fit = slots.take(LeftLeg.slot_count().into()).map(<[Gear]>::len).sum();
    let overflow = left.gear.split_off(entries_that_fit);
    let actuators = left
        .gear
        .iter()
        .filter(|gear| matches!(gear.role(), Some(ItemRole::System(_))));
    Section {
        location: LeftLeg,
        armor,
        rear: 0,
        gear: actuators.cloned().chain(overflow).collect(),
    }
}

fn slot_lines(blueprint: &Blueprint, section: &Section) -> Vec<String> {
    let mut lines = Vec::new();
    for slot in mek_slots(blueprint, section) {
        let items: Vec<_> = slot.gear.iter().filter(|gear| !gear.is_empty()).map(item).collect();
        lines.push(if items.is_empty() {
            EMPTY.into()
        } else {
            items.join("|")
        });
    }
    lines.resize(LINES_PER_LOCATION, EMPTY.into());
    lines
}

fn item(gear: &Gear) -> String {
    let mut text = match gear.role() {
        Some(ItemRole::System(System::Engine)) => "Fusion Engine".into(),
        _ => single_line(gear.name()),
    };
    // MegaMek takes the marks off from the end, and only in this order.
    if gear.marks.rear {
        text += " (R)";
    }
    if gear.marks.turret {
        text += " (T)";
    }
    if gear.marks.pod {
        text += " (OMNIPOD)";
    }
    if let Some(size) = gear.marks.size {
        text += &format!(":SIZE:{size:?}");
    }
    if gear.marks.armored {
        text += " (ARMORED)";
    }
    text
}

fn tech_name(tech: Tech) -> &'static str {
    match tech {
        Tech::InnerSphere => "Inner Sphere",
        Tech::Clan => "Clan",
    }
}

/// A structure that takes slots is named there with its tech base, which need not be that of the chassis.
fn structure_line(blueprint: &Blueprint, mek: MekFrame) -> String {
    let kind = structure(mek.structure);
    let mut names_in_slots = blueprint.gear().map(|(_, gear)| gear.name());
    match names_in_slots.find(|name| name.starts_with("IS Endo") || name.starts_with("Clan Endo")) {
        Some(name) if name.contains(kind) => single_line(name),
        // The Clans have no composite structure, and MegaMek would read its name as that of the standard kind.
        _ if mek.structure == StructureType::Composite => format!("IS {kind}"),
        _ => format!("{} {kind}", tech_prefix(blueprint.tech)),
    }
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

fn heat_sinks(blueprint: &Blueprint, mek: MekFrame) -> &'static str {
    match mek.double_sinks {
        true if blueprint.special.iter().any(|special| special == LASER_SINKS) => "Laser",
        true => "Double",
        false
            if blueprint
                .gear()
                .any(|(_, gear)| gear.name().contains("Compact Heat Sink")) =>
        {
            "Compact"
        }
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
        .any(|(_, gear)| gear.role() == Some(&ItemRole::System(System::Gyro)));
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
