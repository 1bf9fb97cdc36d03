//! `.mtf` files, with the positional header of 2021 or the keyed one of 2025.

use std::collections::BTreeMap;

use super::{Fault, Line};
use crate::unit::Location::{self, *};
use crate::unit::{ArmorType, Blueprint, Engine, Frame, Legs, MekFrame, Section, StructureType, Tech, Tons};

/// Each location's headings and armour keys, a biped's and then a quad's. Files mix the two freely.
const LOCATIONS: [(Location, &[&str], &[&str]); 8] = [
    (Head, &["head"], &["hd"]),
    (CenterTorso, &["center torso"], &["ct"]),
    (LeftTorso, &["left torso"], &["lt"]),
    (RightTorso, &["right torso"], &["rt"]),
    (LeftArm, &["left arm", "front left leg"], &["la", "fll"]),
    (RightArm, &["right arm", "front right leg"], &["ra", "frl"]),
    (LeftLeg, &["left leg", "rear left leg"], &["ll", "rll"]),
    (RightLeg, &["right leg", "rear right leg"], &["rl", "rrl"]),
];
const REAR_ARMOR: [(Location, &str); 3] = [(CenterTorso, "rtc"), (LeftTorso, "rtl"), (RightTorso, "rtr")];

/// The first of these that the text contains decides.
const ENGINES: [(&str, Engine); 9] = [
    ("xxl", Engine::Xxl),
    ("xl", Engine::Xl),
    ("light", Engine::Light),
    ("compact", Engine::Compact),
    ("ice", Engine::Combustion),
    ("i.c.e", Engine::Combustion),
    ("fission", Engine::Fission),
    ("fuel cell", Engine::FuelCell),
    ("fuel-cell", Engine::FuelCell),
];

pub(super) fn parse(text: &str) -> Result<Blueprint, Fault> {
    let sheet = Sheet::read(text);
    let chassis = sheet.line("chassis")?.text;
    let config = sheet.line("config")?.text.to_lowercase();
    if config.contains("tripod") {
        return Err(Fault::Unsupported("tripod Meks"));
    }
    let tech_base = sheet.words("techbase");
    let tech =
        if tech_base.starts_with("clan") || tech_base.contains("(clan") { Tech::Clan } else { Tech::InnerSphere };
    let mut special = special_features(&sheet, &config);
    let engine = sheet.words("engine");
    let engine = ENGINES.iter().find(|(word, _)| engine.contains(word)).map_or(Engine::Fusion, |found| found.1);
    if matches!(engine, Engine::Xxl | Engine::Combustion | Engine::FuelCell) {
        special.push(format!("{} engine's heat", if engine == Engine::Xxl { "XXL" } else { "Non-fusion" }));
    }
    let sinks = sheet.words("heat sinks");
    let frame = MekFrame {
        legs: if config.contains("quad") { Legs::Quad } else { Legs::Biped },
        engine,
        structure: structure(&sheet, &mut special),
        heat_sinks: sheet.first_number("heat sinks")?,
        double_sinks: sinks.contains("double") || sinks.contains("laser"),
        omni: config.contains("omni"),
        ..MekFrame::default()
    };
    Ok(Blueprint {
        chassis: match sheet.values.get("clanname").filter(|name| !name.text.is_empty()) {
            Some(clan_name) => format!("{chassis} ({})", clan_name.text),
            None => chassis.to_owned(),
        },
        model: sheet.values.get("model").map_or("", |line| line.text).to_owned(),
        tech,
        year: sheet.first_number("era").unwrap_or(0),
        tons: Tons(sheet.first_number("mass")?),
        walk: sheet.first_number("walk mp")?,
        jump: sheet.first_number("jump mp").unwrap_or(0),
        armor: armor_type(&sheet, &mut special),
        frame: Frame::Mek(frame),
        special,
        sections: LOCATIONS
            .iter()
            .map(|&(location, headings, keys)| sheet.section(location, headings[0], keys))
            .collect::<Result<_, _>>()?,
    })
}

/// A file sorted into its `key:value` lines and its lists of slots.
#[derive(Default)]
struct Sheet<'a> {
    values: BTreeMap<String, Line<'a>>,
    slots: BTreeMap<Location, Vec<&'a str>>,
}

impl<'a> Sheet<'a> {
    fn read(text: &'a str) -> Self {
        let mut sheet = Self::default();
        let mut lines = Line::all(text).peekable();
        if lines.next_if(|line| key_of(line.text).as_deref() == Some("version")).is_some() {
            // The model may be blank, and then the next line is already a keyed one.
            for key in ["chassis", "model"] {
                let is_keyed = |line: &Line| {
                    key_of(line.text).is_some_and(|key| ["chassis", "model", "config", "mul id"].contains(&&*key))
                };
                sheet.values.extend(lines.next_if(|line| !is_keyed(line)).map(|line| (key.to_owned(), line)));
            }
        }
        let mut list = None;
        for line in lines {
            let is_sized_item = line.text.to_lowercase().contains(":size:");
            let Some((key, (_, value))) = key_of(line.text).zip(line.text.split_once(':')).filter(|_| !is_sized_item)
            else {
                if let Some(location) = list {
                    sheet.slots.entry(location).or_default().push(line.text);
                }
                continue;
            };
            list = LOCATIONS.iter().find(|(_, headings, _)| headings.contains(&&*key)).map(|found| found.0);
            sheet.values.entry(key).or_insert(Line { text: value.trim(), ..line });
        }
        sheet
    }

    fn line(&self, key: &str) -> Result<Line<'a>, Fault> {
        self.values
            .get(key)
            .copied()
            .ok_or_else(|| Fault::Missing(format!("\"{key}:\" line, so it is not a whole .mtf file")))
    }

    /// A value in lower case, or nothing if the line is absent.
    fn words(&self, key: &str) -> String {
        self.values.get(key).map(|line| normal(line.text)).unwrap_or_default()
    }

    fn first_number<T: std::str::FromStr>(&self, key: &str) -> Result<T, Fault> {
        let line = self.line(key)?;
        line.parse(line.text.split_whitespace().next().unwrap_or(""), key)
    }

    /// Patchwork armour puts its type before the points.
    fn armor(&self, keys: &[&str]) -> Result<u16, Fault> {
        let found = keys.iter().find_map(|key| self.line(&format!("{key} armor")).ok());
        let line = found.map_or_else(|| self.line(&format!("{} armor", keys[0])), Ok)?;
        line.parse(line.text.rsplit(':').next().unwrap_or(""), "armour")
    }

    fn section(&self, location: Location, heading: &str, armor_keys: &[&str]) -> Result<Section, Fault> {
        let room = usize::from(location.slot_count());
        let slots = self.slots.get(&location).ok_or_else(|| Fault::Missing(format!("slots for the {heading}")))?;
        let mut gear: Vec<_> = slots.iter().take(room).map(|slot| slot_name(slot)).collect();
        gear.truncate(gear.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1));
        let rear = REAR_ARMOR.iter().find(|rear| rear.0 == location).map_or(Ok(0), |rear| self.armor(&[rear.1]))?;
        Ok(Section { location, armor: self.armor(armor_keys)?, rear, gear })
    }
}

fn normal(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

fn key_of(line: &str) -> Option<String> {
    line.split_once(':').map(|(key, _)| normal(key))
}

/// The item's name without the marks that follow it, except the one for facing the rear.
fn slot_name(line: &str) -> String {
    let mut name = line.split(':').next().unwrap_or("").trim_end();
    let mut rear = false;
    while let Some((before, mark)) = name.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        match &*mark.to_lowercase() {
            "r" => rear = true,
            "t" | "omnipod" | "armored" | "split" => {}
            _ => break,
        }
        name = before.trim_end();
    }
    match name.trim_matches('-').eq_ignore_ascii_case("empty") {
        true => String::new(),
        false => format!("{name}{}", if rear { Section::REAR_MARK } else { "" }),
    }
}

/// A kind of armour, structure or the like, without the tech base and other words that surround it.
fn kind(sheet: &Sheet, key: &str) -> String {
    let words = sheet.words(key).replace('-', " ");
    let words = words.split('(').next().unwrap_or("").split_whitespace();
    words.filter(|word| !["is", "clan", key].contains(word)).collect::<Vec<_>>().join(" ")
}

/// Notes a kind that is neither standard nor one that Muster plays.
fn note(kind: &str, noun: &str, special: &mut Vec<String>) {
    let mut letters = kind.chars();
    if let Some(first) = letters.next().filter(|_| !["standard", "unknown"].contains(&kind)) {
        special.push(format!("{}{} {noun}", first.to_uppercase(), letters.as_str()));
    }
}

fn armor_type(sheet: &Sheet, special: &mut Vec<String>) -> ArmorType {
    match &*kind(sheet, "armor") {
        "ferro fibrous" => ArmorType::FerroFibrous,
        "light ferro fibrous" => ArmorType::LightFerro,
        "heavy ferro fibrous" => ArmorType::HeavyFerro,
        other => {
            note(other, "armour", special);
            ArmorType::Standard
        }
    }
}

fn structure(sheet: &Sheet, special: &mut Vec<String>) -> StructureType {
    match &*kind(sheet, "structure") {
        "endo steel" => StructureType::EndoSteel,
        other => {
            note(other, "structure", special);
            StructureType::Standard
        }
    }
}

fn special_features(sheet: &Sheet, config: &str) -> Vec<String> {
    let mut special = Vec::new();
    note(&kind(sheet, "cockpit"), "cockpit", &mut special);
    // Compact and XL gyros differ only in their slots.
    if kind(sheet, "gyro").contains("heavy") {
        special.push("Heavy-duty gyro".into());
    }
    if config.contains("lam") || config.contains("quadvee") {
        special.push("Conversion gear".into());
    }
    special
}
