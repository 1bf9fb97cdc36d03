//! The lines of an `.mtf` file that say what a Mek is made with, each of which has many spellings.

use super::file::MtfFile;
use crate::megamek::ReadError;
use crate::unit::{ArmorType, Cockpit, Conversion, Engine, Gyro, LASER_SINKS, Legs, MekFrame, StructureType};

// In each of these tables the first word that the line contains decides.

const ENGINES: [(&str, Engine); 8] = [
    ("xxl", Engine::Xxl),
    ("xl", Engine::Xl),
    ("light", Engine::Light),
    ("compact", Engine::Compact),
    ("ice", Engine::Combustion),
    ("i.c.e", Engine::Combustion),
    ("fission", Engine::Fission),
    ("fuel cell", Engine::FuelCell),
];

const ARMORS: [(&str, ArmorType); 16] = [
    ("light ferro", ArmorType::LightFerro),
    ("heavy ferro", ArmorType::HeavyFerro),
    ("lamellor", ArmorType::FerroLamellor),
    ("ferro fibrous", ArmorType::FerroFibrous),
    ("primitive", ArmorType::Primitive),
    ("heavy industrial", ArmorType::HeavyIndustrial),
    ("industrial", ArmorType::Industrial),
    ("commercial", ArmorType::Commercial),
    ("stealth", ArmorType::Stealth),
    ("hardened", ArmorType::Hardened),
    ("reactive", ArmorType::Reactive),
    ("reflective", ArmorType::Reflective),
    ("ballistic", ArmorType::BallisticReinforced),
    ("dissipating", ArmorType::HeatDissipating),
    ("impact", ArmorType::ImpactResistant),
    ("ablat", ArmorType::Ablative),
];

const STRUCTURES: [(&str, StructureType); 5] = [
    ("endo steel", StructureType::EndoSteel),
    ("endo composite", StructureType::EndoComposite),
    ("composite", StructureType::Composite),
    ("reinforced", StructureType::Reinforced),
    ("industrial", StructureType::Industrial),
];

const COCKPITS: [(&str, Cockpit); 11] = [
    ("tripod", Cockpit::Crewed),
    ("superheavy", Cockpit::Crewed),
    ("quadvee", Cockpit::Crewed),
    ("console", Cockpit::CommandConsole),
    ("small", Cockpit::Small),
    ("torso", Cockpit::Torso),
    ("interface", Cockpit::Interface),
    ("primitive industrial", Cockpit::PrimitiveIndustrial),
    ("primitive", Cockpit::Primitive),
    ("(afc)", Cockpit::Standard),
    ("industrial", Cockpit::Industrial),
];

const GYROS: [(&str, Gyro); 5] = [
    ("xl", Gyro::Xl),
    ("compact", Gyro::Compact),
    ("heavy duty", Gyro::HeavyDuty),
    ("superheavy", Gyro::Standard),
    ("none", Gyro::Standard),
];

/// Adds the names of components that Muster does not know to `special`.
pub(super) fn frame(file: &MtfFile, special: &mut Vec<String>) -> Result<MekFrame, ReadError> {
    let config = file.line("config")?.text.to_lowercase();
    let sinks = file.words("heat sinks");
    if sinks.contains("laser") {
        special.push(LASER_SINKS.into());
    }
    let lam = if file.words("lam").contains("bimodal") {
        Conversion::BimodalLam
    } else {
        Conversion::Lam
    };
    Ok(MekFrame {
        legs: first_match(&config, &[("quad", Legs::Quad), ("tripod", Legs::Tripod)]).unwrap_or_default(),
        engine: first_match(&file.words("engine").replace('-', " "), &ENGINES).unwrap_or_default(),
        rating: None,
        structure: component(file, "structure", "structure", &STRUCTURES, special),
        cockpit: component(file, "cockpit", "cockpit", &COCKPITS, special),
        gyro: component(file, "gyro", "gyro", &GYROS, special),
        heat_sinks: file.first_number("heat sinks")?,
        double_sinks: sinks.contains("double") || sinks.contains("laser"),
        omni: config.contains("omni"),
        full_head_ejection: file.words("ejection").contains("full head"),
        conversion: first_match(&config, &[("quadvee", Conversion::QuadVee), ("lam", lam)]),
    })
}

pub(super) fn armor_type(file: &MtfFile, special: &mut Vec<String>) -> ArmorType {
    component(file, "armor", "armour", &ARMORS, special)
}

fn first_match<T: Copy>(words: &str, table: &[(&str, T)]) -> Option<T> {
    let &(_, value) = table.iter().find(|(word, _)| words.contains(word))?;
    Some(value)
}

/// A type that is not in the table counts as standard, and is named in `special` with `noun`: "Patchwork armour".
fn component<T: Copy + Default>(
    file: &MtfFile,
    key: &str,
    noun: &str,
    table: &[(&str, T)],
    special: &mut Vec<String>,
) -> T {
    let words = file.words(key).replace('-', " ");
    if let Some(known) = first_match(&words, table) {
        return known;
    }
    let before_brackets = words.split('(').next().unwrap_or("");
    let telling_words: Vec<_> = before_brackets
        .split_whitespace()
        .filter(|word| !["is", "clan", "standard", "unknown", key].contains(word))
        .collect();
    let name = telling_words.join(" ");
    let mut letters = name.chars();
    if let Some(first) = letters.next() {
        special.push(format!("{}{} {noun}", first.to_uppercase(), letters.as_str()));
    }
    T::default()
}
