//! The blocks that bear on whether a design is legal, though not on how it plays.

use super::Blocks;
use crate::unit::{Construction, RulesLevel, Tech, VerbatimEntry};

/// The blocks of a fighting unit that nothing else in its blueprint stands for.
const UNINTERPRETED: [&str; 16] = [
    "augmentation",
    "baseChassisFireConWeight",
    "baseChassisSponsonPintleWeight",
    "baseChassisTurret2Weight",
    "baseChassisTurretWeight",
    "exoskeleton",
    "extra_seats",
    "fuelType",
    "hasNoControlSystems",
    "interface_cockpit",
    "internal_type",
    "omnipodheatsinks",
    "originalBuildYear",
    "trailer",
    "transporters",
    "Turret",
];

/// A non-combatant's blueprint has only a few totals, so these blocks are kept too, and its lists of equipment.
const OF_NON_COMBATANTS: [&str; 39] = [
    "UnitType",
    "motion_type",
    "tonnage",
    "cruiseMP",
    "SafeThrust",
    "armor",
    "armor_tech",
    "armor_tech_rating",
    "armor_type",
    "barrating",
    "battlearmor",
    "cockpit_type",
    "collartype",
    "crew",
    "designtype",
    "engine_tech_rating",
    "engine_type",
    "escape_pod",
    "fuel",
    "grav_decks",
    "gunners",
    "heatsinks",
    "hpg",
    "jump_range",
    "kf_core",
    "life_boat",
    "lithium-fusion",
    "marines",
    "modular",
    "officers",
    "omni",
    "otherpassenger",
    "passengers",
    "sail",
    "sink_type",
    "structural_integrity",
    "structural_tech_rating",
    "vstol",
    "docking_collar",
];

pub(super) fn read(blocks: &Blocks, is_non_combatant: bool) -> Construction {
    let level = blocks.words("type");
    let engine_tech = match blocks.words("clan_engine").as_str() {
        "true" => Tech::Clan,
        "false" => Tech::InnerSphere,
        _ => blocks.tech,
    };
    let is_kept = |tag: &str| {
        let is_among = |tags: &[&str]| tags.iter().any(|known| known.eq_ignore_ascii_case(tag));
        let is_equipment = tag.to_lowercase().ends_with("equipment");
        is_among(&UNINTERPRETED) || is_non_combatant && (is_equipment || is_among(&OF_NON_COMBATANTS))
    };
    let mut verbatim = Vec::new();
    for (tag, lines) in blocks.all() {
        if is_kept(tag) && !lines.is_empty() {
            verbatim.push(VerbatimEntry {
                key: tag.split_whitespace().collect::<Vec<_>>().join(" "),
                lines: lines.iter().map(|line| line.text.to_owned()).collect(),
            });
        }
    }
    Construction {
        rules_level: RulesLevel::from_words(&level),
        mixed_tech: level.starts_with("mixed"),
        engine_tech: (engine_tech != blocks.tech).then_some(engine_tech),
        verbatim,
    }
}
