//! The few figures that a player looks up in every round: speeds, cooling and skills.

use super::SheetUnit;
use crate::unit::{ArmorType, Capabilities, Cockpit, Component, Design, Engine, Gyro, StructureType, UnitKind};

#[derive(Debug, PartialEq)]
pub struct Stat {
    pub label: &'static str,
    /// It is empty if it is left to be written in.
    pub figure: String,
    /// It says what the figure was before the damage, or how it comes about.
    pub note: String,
}

impl Stat {
    fn new(label: &'static str, now: u8, fresh: u8) -> Self {
        Self {
            label,
            figure: now.to_string(),
            note: if now == fresh {
                String::new()
            } else {
                format!("of {fresh}")
            },
        }
    }
}

pub(super) fn of(unit: &SheetUnit, now: &Capabilities) -> Vec<Stat> {
    let design = &unit.design;
    let kind = design.kind();
    let fresh = design.capabilities_in(design.fresh());
    let (walk, run) = match kind {
        UnitKind::Vehicle => ("Cruise", "Flank"),
        UnitKind::Fighter => ("Safe thrust", "Most thrust"),
        UnitKind::BattleArmor | UnitKind::Infantry | UnitKind::NonCombatant => ("Move", "Run"),
        UnitKind::Mek | UnitKind::ProtoMek => ("Walk", "Run"),
    };
    let mut stats = Vec::new();
    if !design.is_placeholder() {
        stats.push(Stat::new(walk, now.walk, fresh.walk));
    }
    if fresh.can_run && kind.fights() {
        let mut stat = Stat::new(run, now.run(), fresh.run());
        if now.boosters() > 0 {
            stat.note = format!("{} boosted", now.boosted_run_for(now.walk, now.boosters()));
        }
        stats.push(stat);
    }
    if fresh.jump > 0 {
        stats.push(Stat::new("Jump", now.jump, fresh.jump));
    }
    if design.tracks_heat() {
        stats.push(Stat::new("Cooling", now.dissipation, fresh.dissipation));
    }
    if kind.is_infantry() {
        stats.push(Stat::new("Troopers", now.troopers, fresh.troopers));
    }
    let skills = unit.crew.as_ref().map(|crew| crew.skills);
    for (label, skill) in [
        ("Gunnery", skills.map(|skills| skills.gunnery)),
        (piloting_name(kind), skills.map(|skills| skills.piloting)),
    ] {
        stats.push(Stat {
            label,
            figure: skill.map(|skill| skill.to_string()).unwrap_or_default(),
            note: String::new(),
        });
    }
    stats
}

pub(super) fn piloting_name(kind: UnitKind) -> &'static str {
    match kind {
        UnitKind::Vehicle => "Driving",
        UnitKind::BattleArmor | UnitKind::Infantry => "Anti-Mek",
        _ => "Piloting",
    }
}

/// Names those of the design's parts that no table of the sheet lists, and that make a difference at the table.
pub(super) fn make(design: &Design) -> Option<String> {
    let blueprint = design.blueprint();
    let mut parts = Vec::new();
    if let Some(sinks) = blueprint.heat_sinks() {
        let kind = if sinks.heat_per_sink > 1 { "double" } else { "single" };
        parts.push(format!("Heat sinks: {} {kind}.", sinks.count));
    }
    for component in design.components() {
        let is_unusual = match component {
            Component::Engine(engine, _) => engine != Engine::Fusion,
            Component::Armor(armor, _) => armor != ArmorType::Standard,
            Component::Structure(structure, _) => structure != StructureType::Standard,
            Component::Gyro(gyro) => gyro != Gyro::Standard,
            Component::Cockpit(cockpit) => cockpit != Cockpit::Standard,
            Component::HeatSinks(_) => false,
        };
        if is_unusual {
            parts.push(format!("{component}."));
        }
    }
    let with_case: Vec<_> = design
        .locations()
        .filter(|&location| design.kind() == UnitKind::Mek && design.has_case(location))
        .map(|location| super::figure::short_name(design, location))
        .collect();
    if !with_case.is_empty() {
        parts.push(format!("CASE: {}.", with_case.join(", ")));
    }
    (!parts.is_empty()).then(|| parts.join(" "))
}
