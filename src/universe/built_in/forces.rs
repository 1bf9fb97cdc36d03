//! Which factions favour which of the built-in designs.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::unit::{Catalogue, Design, Tech, UnitKind, built_in_table};
use crate::universe::availability::AvailabilityTables;
use crate::universe::{
    AvailabilityTable, ChassisEntry, DesignRole, FactionKey, ForceMix, ModelEntry, Salvage, ShareKind,
};

/// A built-in chassis has one model, which everyone who has the chassis has.
const ONLY_MODEL: &str = "General:8";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Preferences {
    /// A table is made for each of these years.
    years: Vec<i16>,
    /// These are the codes of a design that is not listed.
    inner_sphere: String,
    clan: String,
    designs: BTreeMap<String, DesignPreference>,
    mek_weights: BTreeMap<FactionKey, Vec<f64>>,
    salvage_percent: f64,
    /// Each faction's enemies hold from their year on.
    salvage: BTreeMap<FactionKey, BTreeMap<i16, String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DesignPreference {
    codes: String,
    /// Each of these replaces the codes from its year on.
    #[serde(default)]
    later: BTreeMap<i16, String>,
    #[serde(default)]
    roles: Vec<DesignRole>,
}

pub(in crate::universe) fn tables() -> Option<&'static AvailabilityTables> {
    static TABLES: LazyLock<Option<AvailabilityTables>> = LazyLock::new(|| {
        let preferences = Preferences::load();
        AvailabilityTables::new(preferences.years.iter().map(|&year| preferences.table(year)).collect())
    });
    TABLES.as_ref()
}

impl Preferences {
    fn load() -> Self {
        built_in_table(include_str!("../../../assets/universe/forces.ron"))
    }

    fn table(&self, year: i16) -> AvailabilityTable {
        let mut mixes: BTreeMap<FactionKey, ForceMix> = BTreeMap::new();
        for (&faction, weights) in &self.mek_weights {
            let shares = &mut mixes.entry(faction).or_default().shares;
            shares.insert((ShareKind::Weight, UnitKind::Mek), weights.clone());
        }
        for (&faction, enemies) in &self.salvage {
            let salvage = latest(enemies, year).map(|enemies| Salvage::new(self.salvage_percent, enemies));
            mixes.entry(faction).or_default().salvage = salvage;
        }
        let designs = Catalogue::built_in().designs().iter();
        AvailabilityTable {
            year,
            chassis: designs.map(|design| self.entry(design, year)).collect(),
            mixes,
        }
    }

    fn entry(&self, design: &Design, year: i16) -> ChassisEntry {
        let blueprint = design.blueprint();
        let preference = self.designs.get(&blueprint.chassis);
        let codes = match (preference, blueprint.tech) {
            (Some(preference), _) => latest(&preference.later, year).unwrap_or(&preference.codes),
            (None, Tech::InnerSphere) => &self.inner_sphere,
            (None, Tech::Clan) => &self.clan,
        };
        ChassisEntry {
            name: blueprint.chassis.clone(),
            kind: design.kind(),
            omni: None,
            codes: codes.as_str().into(),
            models: vec![ModelEntry {
                name: blueprint.model.clone(),
                roles: preference
                    .map(|preference| preference.roles.clone())
                    .unwrap_or_default(),
                is_noncombatant: false,
                codes: ONLY_MODEL.into(),
            }],
        }
    }
}

fn latest(by_year: &BTreeMap<i16, String>, year: i16) -> Option<&String> {
    by_year.range(..=year).next_back().map(|(_, text)| text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_preferences_name_only_real_designs_factions_and_years() {
        let preferences = Preferences::load();
        let factions = crate::universe::built_in::factions();
        let designs = Catalogue::built_in().designs();
        let mut texts = vec![&preferences.inner_sphere, &preferences.clan];
        for (chassis, preference) in &preferences.designs {
            let is_real = designs.iter().any(|design| &design.blueprint().chassis == chassis);
            assert!(is_real, "{chassis}");
            assert!(
                preference.later.keys().all(|year| preferences.years.contains(year)),
                "{chassis}"
            );
            texts.push(&preference.codes);
            texts.extend(preference.later.values());
        }
        texts.extend(preferences.salvage.values().flat_map(BTreeMap::values));
        for code in texts.iter().flat_map(|text| text.split(',')) {
            let (key, value) = code.split_once(':').unwrap();
            assert!(factions.iter().any(|faction| faction.key.as_str() == key), "{code}");
            assert!(
                value.trim_end_matches(['+', '-']).parse::<u8>().unwrap() <= 10,
                "{code}"
            );
        }
    }
}
