//! One year's availability table.

use std::collections::BTreeMap;

use super::expect_root;
use crate::megamek::ReadError;
use crate::megamek::text::normalise;
use crate::megamek::xml::{Element, clean_name};
use crate::unit::{Tech, UnitKind};
use crate::universe::{AvailabilityTable, ChassisEntry, DesignRole, ForceMix, ModelEntry, Salvage, ShareKind};

const MOST_MODELS: usize = 500;
const MOST_SALVAGE_SOURCES: usize = 100;
const NONCOMBATANT_ROLES: [&str; 2] = ["civilian", "support"];

pub fn read(root: &Element, year: i16) -> Result<AvailabilityTable, ReadError> {
    expect_root(root, "ratgen")?;
    let mut table = AvailabilityTable {
        year,
        chassis: Vec::new(),
        mixes: BTreeMap::new(),
    };
    for element in root.entries_of(&["units"]) {
        if let Some(kind) = unit_kind(element.attribute("unitType")) {
            table.chassis.push(chassis(element, kind)?);
        }
    }
    if table.chassis.is_empty() {
        return Err(ReadError::Missing("chassis of a kind that fights".into()));
    }
    for element in root.entries_of(&["factions"]) {
        if let Ok(key) = element.attribute("key").parse() {
            table.mixes.insert(key, force_mix(element)?);
        }
    }
    Ok(table)
}

/// Ships and the like are `None`, since they never fight in Muster.
fn unit_kind(name: &str) -> Option<UnitKind> {
    match normalise(name).replace(' ', "").as_str() {
        "mek" | "mech" => Some(UnitKind::Mek),
        "tank" | "vtol" | "vehicle" => Some(UnitKind::Vehicle),
        "aero" | "aerospacefighter" | "conventionalfighter" => Some(UnitKind::Fighter),
        "protomek" | "protomech" => Some(UnitKind::ProtoMek),
        "battlearmor" => Some(UnitKind::BattleArmor),
        "infantry" => Some(UnitKind::Infantry),
        _ => None,
    }
}

fn chassis(element: &Element, kind: UnitKind) -> Result<ChassisEntry, ReadError> {
    if element.children_named("model").count() > MOST_MODELS {
        return Err(ReadError::TooMany(MOST_MODELS, "models of one chassis"));
    }
    Ok(ChassisEntry {
        name: clean_name(element.attribute("name")),
        kind,
        omni: match normalise(element.attribute("omni")).as_str() {
            "" => None,
            "clan" => Some(Tech::Clan),
            _ => Some(Tech::InnerSphere),
        },
        codes: element.child_text("availability").into(),
        models: element.children_named("model").map(model).collect(),
    })
}

fn model(element: &Element) -> ModelEntry {
    let roles = element.child_text("roles").split(',');
    let roles: Vec<String> = roles.map(|role| normalise(role).replace(' ', "_")).collect();
    ModelEntry {
        name: clean_name(element.attribute("name")),
        roles: roles.iter().filter_map(|role| combat_role(role)).collect(),
        is_noncombatant: roles.iter().any(|role| NONCOMBATANT_ROLES.contains(&role.as_str())),
        codes: element.child_text("availability").into(),
    }
}

fn combat_role(word: &str) -> Option<DesignRole> {
    match word {
        "recon" => Some(DesignRole::Recon),
        "raider" => Some(DesignRole::Raider),
        "fire_support" | "sr_fire_support" => Some(DesignRole::FireSupport),
        "urban" => Some(DesignRole::Urban),
        "command" => Some(DesignRole::Command),
        "spotter" => Some(DesignRole::Spotter),
        "artillery" | "missile_artillery" | "mixed_artillery" => Some(DesignRole::Artillery),
        "apc" => Some(DesignRole::Transport),
        "anti_aircraft" => Some(DesignRole::AntiAircraft),
        "anti_infantry" => Some(DesignRole::AntiInfantry),
        _ => None,
    }
}

fn force_mix(faction: &Element) -> Result<ForceMix, ReadError> {
    let mut mix = ForceMix::default();
    for element in &faction.children {
        let share_kind = match element.name.as_str() {
            "weightdistribution" => ShareKind::Weight,
            "pctomni" => ShareKind::Omni,
            "pctclan" => ShareKind::Clan,
            "pctsl" => ShareKind::Advanced,
            _ => continue,
        };
        let kind = match element.attribute("unitType") {
            "" => Some(UnitKind::Mek),
            name => unit_kind(name),
        };
        // A list with a malformed figure is passed over, as a malformed code is.
        let figures = element
            .text
            .split(',')
            .map(|figure| figure.trim().parse::<u16>().map(f64::from));
        if let Some(kind) = kind
            && let Ok(figures) = figures.collect()
        {
            mix.shares.insert((share_kind, kind), figures);
        }
    }
    if let Some(salvage) = faction.child("salvage") {
        if salvage.text.split(',').count() > MOST_SALVAGE_SOURCES {
            return Err(ReadError::TooMany(
                MOST_SALVAGE_SOURCES,
                "sources of one faction's salvage",
            ));
        }
        let percent = salvage.attribute_number("pct")?.unwrap_or(0);
        mix.salvage = Some(Salvage::new(percent as f64, &salvage.text));
    }
    Ok(mix)
}
