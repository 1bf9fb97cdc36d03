//! The lines of an `.mtf` file that say what a Mek is made with, each of which has many spellings.

use super::Sheet;
use crate::megamek::Fault;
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

pub(super) fn frame(sheet: &Sheet, special: &mut Vec<String>) -> Result<MekFrame, Fault> {
    let (config, sinks) = (sheet.line("config")?.text.to_lowercase(), sheet.words("heat sinks"));
    let lam = if sheet.words("lam").contains("bimodal") {
        Conversion::BimodalLam
    } else {
        Conversion::Lam
    };
    special.extend(sinks.contains("laser").then(|| LASER_SINKS.into()));
    Ok(MekFrame {
        legs: first_in(&config, &[("quad", Legs::Quad), ("tripod", Legs::Tripod)]).unwrap_or_default(),
        engine: first_in(&sheet.words("engine").replace('-', " "), &ENGINES).unwrap_or_default(),
        rating: None,
        structure: kind(sheet, "structure", "structure", &STRUCTURES, special),
        cockpit: kind(sheet, "cockpit", "cockpit", &COCKPITS, special),
        gyro: kind(sheet, "gyro", "gyro", &GYROS, special),
        heat_sinks: sheet.first_number("heat sinks")?,
        double_sinks: sinks.contains("double") || sinks.contains("laser"),
        omni: config.contains("omni"),
        full_head_ejection: sheet.words("ejection").contains("full head"),
        conversion: first_in(&config, &[("quadvee", Conversion::QuadVee), ("lam", lam)]),
    })
}

pub(super) fn armor(sheet: &Sheet, special: &mut Vec<String>) -> ArmorType {
    kind(sheet, "armor", "armour", &ARMORS, special)
}

fn first_in<T: Copy>(words: &str, table: &[(&str, T)]) -> Option<T> {
    table.iter().find(|(word, _)| words.contains(word)).map(|found| found.1)
}

/// A kind that is not in the table counts as standard, and is noted.
fn kind<T: Copy + Default>(sheet: &Sheet, key: &str, noun: &str, table: &[(&str, T)], special: &mut Vec<String>) -> T {
    let words = sheet.words(key).replace('-', " ");
    first_in(&words, table).unwrap_or_else(|| {
        let words = words.split('(').next().unwrap_or("").split_whitespace();
        let name = words
            .filter(|word| !["is", "clan", "standard", "unknown", key].contains(word))
            .collect::<Vec<_>>()
            .join(" ");
        let mut letters = name.chars();
        special.extend(
            letters
                .next()
                .map(|first| format!("{}{} {noun}", first.to_uppercase(), letters.as_str())),
        );
        T::default()
    })
}
