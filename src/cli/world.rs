//! `world`, and the finding of any argument that names a system.

use anyhow::{Result, anyhow};
use clap::Args;
use jiff::civil::Date;
use serde_json::{Value, json};

use super::data::did_you_mean;
use super::universe_data::UniverseData;
use super::{Output, number};
use crate::money::with_separators;
use crate::report::count;
use crate::universe::{FactionKey, LONGEST_JUMP, NameError, RelationKind, StarMap, StarSystem};

/// A mercenary campaign begins on this day.
pub const USUAL_DATE: &str = "3025-01-01";

#[derive(Args)]
pub struct WorldArgs {
    /// A system's id, or a name that it has had
    name: String,
    /// The day to describe it on
    #[arg(long, value_name = "YYYY-MM-DD", default_value = USUAL_DATE)]
    date: Date,
    #[command(flatten)]
    data: UniverseData,
}

pub fn find_system<'a>(map: &'a StarMap, name: &str, date: Date) -> Result<&'a StarSystem> {
    map.find_system(name, date).map_err(|error| match error {
        NameError::Unknown(similar) if map.has_built_in_systems() && similar.is_empty() => anyhow!(
            "no system of the built-in universe is called \"{name}\"; give --data a MekHQ folder for the published ones"
        ),
        NameError::Unknown(similar) => anyhow!("no system is called \"{name}\"{}", did_you_mean(&similar)),
        NameError::Ambiguous(ids) => anyhow!("\"{name}\" may be \"{}\"; give one of those ids", ids.join("\" or \"")),
    })
}

impl WorldArgs {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let map = self.data.star_map()?;
        let description = SystemDescription {
            system: find_system(&map, &self.name, self.date)?,
            map: &map,
            date: self.date,
        };
        if out.json {
            out.value(&description.json())?;
        } else {
            out.table(&description.rows())?;
        }
        Ok(())
    }
}

struct SystemDescription<'a> {
    map: &'a StarMap,
    system: &'a StarSystem,
    date: Date,
}

impl SystemDescription<'_> {
    fn neighbours(&self) -> Vec<&StarSystem> {
        let nearby = self.map.systems_within(LONGEST_JUMP, self.system.position);
        let mut neighbours: Vec<_> = nearby.filter(|other| other.id != self.system.id).collect();
        neighbours.sort_by_key(|other| other.name_on(self.date));
        neighbours
    }

    fn json(&self) -> Value {
        let Self { map, system, date } = *self;
        let world = &system.world;
        let owners = system.owners(date);
        json!({
            "id": system.id,
            "name": system.name_on(date),
            "x": system.position.x,
            "y": system.position.y,
            "owners": owners,
            "gravity": world.gravity,
            "date": date,
            "era": map.era(date).map(|era| &era.name),
            "connector": system.is_connector,
            "star": system.star.to_string(),
            "recharge_hours": system.recharge_hours(date),
            "transit_days": (system.transit_days() * 100.0).round() / 100.0,
            "day_hours": world.day_hours.map(number),
            "temperature": world.temperature.on(date).copied().map(number),
            "water": world.water.on(date).copied().map(number),
            "pressure": words(world.pressure.on(date)),
            "atmosphere": words(world.atmosphere.on(date)),
            "population": world.population.on(date).map(|people| *people as i64),
            "industry": words(world.industry.on(date)),
            "hpg": words(world.hpg.on(date)),
            "hiring_hall": words(world.hiring_hall.on(date)),
            "description": world.description,
            "neighbours": self.neighbours().iter().map(|other| &other.id).collect::<Vec<_>>(),
            "factions": owners.iter().map(|&owner| self.owner_json(owner)).collect::<Vec<_>>(),
        })
    }

    fn owner_json(&self, key: FactionKey) -> Value {
        let counterparts = |kind| -> Vec<Value> {
            let others = self.map.counterparts(key, kind, self.date).into_iter();
            others
                .map(|other| json!({"faction": other.faction, "name": other.name}))
                .collect()
        };
        let color = self.map.factions().get(key).and_then(|faction| faction.color);
        json!({
            "key": key,
            "name": self.map.factions().name_of(key, self.date),
            "color": color.map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}")),
            "capital": self.map.is_capital(self.system, key, self.date),
            "wars": counterparts(RelationKind::War),
            "alliances": counterparts(RelationKind::Alliance),
            "rivalries": counterparts(RelationKind::Rivalry),
        })
    }

    /// What the data does not say has no row.
    fn rows(&self) -> Vec<(&'static str, String)> {
        let Self { map, system, date } = *self;
        let name = system.name_on(date);
        let mut rows = vec![("System", name.to_owned())];
        if name != system.id.as_str() {
            rows.push(("Id", system.id.to_string()));
        }
        let era = map.era(date).map(|era| format!(" ({})", era.name));
        rows.push(("Date", format!("{date}{}", era.unwrap_or_default())));
        rows.push(("Position", format!("{}, {}", system.position.x, system.position.y)));
        rows.extend(self.owner_rows());
        rows.push(("Star", system.star.to_string()));
        rows.push(("Recharge", count(system.recharge_hours(date), "hour")));
        rows.push(("Jump point", format!("{:.1} days out", system.transit_days())));
        rows.extend(self.world_rows());
        let neighbours: Vec<_> = self.neighbours().iter().map(|other| other.name_on(date)).collect();
        if !neighbours.is_empty() {
            rows.push(("Within a jump", neighbours.join(", ")));
        }
        if let Some(description) = &system.world.description {
            rows.push(("Description", description.clone()));
        }
        rows
    }

    fn owner_rows(&self) -> Vec<(&'static str, String)> {
        let Self { map, system, date } = *self;
        let owners = system.owners(date);
        if owners.is_empty() {
            return vec![("Held by", "Nobody".into())];
        }
        let name_of = |key| map.factions().name_of(key, date);
        let mut rows = Vec::new();
        for owner in owners {
            let capital = if map.is_capital(system, owner, date) {
                ", as its capital"
            } else {
                ""
            };
            rows.push(("Held by", format!("{} ({owner}){capital}", name_of(owner))));
            for (label, kind) in [
                ("  at war with", RelationKind::War),
                ("  allied with", RelationKind::Alliance),
                ("  a rival of", RelationKind::Rivalry),
            ] {
                let mut others = Vec::new();
                for other in map.counterparts(owner, kind, date) {
                    let cause = other.name.map(|name| format!(" ({name})"));
                    others.push(name_of(other.faction) + &cause.unwrap_or_default());
                }
                if !others.is_empty() {
                    rows.push((label, others.join(", ")));
                }
            }
        }
        rows
    }

    fn world_rows(&self) -> Vec<(&'static str, String)> {
        let date = self.date;
        let world = &self.system.world;
        let rows = [
            ("Gravity", world.gravity.map(|gravity| format!("{gravity} g"))),
            ("Day", world.day_hours.map(|hours| format!("{hours} hours"))),
            (
                "Temperature",
                world.temperature.on(date).map(|degrees| format!("{degrees} °C")),
            ),
            ("Water", world.water.on(date).map(|percent| format!("{percent}%"))),
            ("Pressure", words(world.pressure.on(date))),
            ("Atmosphere", words(world.atmosphere.on(date))),
            (
                "Population",
                world.population.on(date).map(|people| with_separators(*people as i64)),
            ),
            ("Industry", words(world.industry.on(date))),
            ("HPG", words(world.hpg.on(date))),
            ("Hiring hall", words(world.hiring_hall.on(date))),
        ];
        let known = rows.into_iter().filter_map(|(label, value)| Some((label, value?)));
        known.collect()
    }
}

fn words(value: Option<&impl ToString>) -> Option<String> {
    value.map(ToString::to_string)
}
