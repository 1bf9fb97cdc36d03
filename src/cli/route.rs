//! `route`.

use anyhow::{Result, bail};
use clap::Args;
use jiff::civil::Date;
use serde_json::json;

use super::Output;
use super::universe_data::UniverseData;
use super::world::{USUAL_DATE, find_system};
use crate::report::count;
use crate::universe::{Connectors, LONGEST_JUMP};

#[derive(Args)]
pub struct RouteArgs {
    /// The system to start from, by its id or a name
    from: String,
    /// The system to go to
    to: String,
    /// The day whose names, owners and charging stations count
    #[arg(long, value_name = "YYYY-MM-DD", default_value = USUAL_DATE)]
    date: Date,
    /// Never stop at the empty stars that bridge the map's gaps
    #[arg(long)]
    no_connectors: bool,
    #[command(flatten)]
    data: UniverseData,
}

impl RouteArgs {
    pub(super) fn run(self, out: &mut Output) -> Result<()> {
        let date = self.date;
        let map = self.data.star_map()?;
        let from = find_system(&map, &self.from, date)?;
        let to = find_system(&map, &self.to, date)?;
        let connectors = if self.no_connectors {
            Connectors::Avoid
        } else {
            Connectors::Use
        };
        let Some(route) = map.route(from, to, date, connectors) else {
            bail!(
                "there is no route from {} to {} in jumps of at most {} light years",
                from.name_on(date),
                to.name_on(date),
                LONGEST_JUMP.0
            );
        };
        let distance = from.position.distance_to(to.position).0;
        if out.json {
            return Ok(out.value(&json!({
                "jumps": route.jumps(),
                "days": route.days(),
                "systems": route.systems.iter().map(|system| &system.id).collect::<Vec<_>>(),
                "names": route.systems.iter().map(|system| system.name_on(date)).collect::<Vec<_>>(),
                "distance": (distance * 1_000.0).round() / 1_000.0,
                "recharge_hours": route.recharge_hours,
            }))?);
        }
        out.line(format_args!(
            "{:>4}  {:32} {:>11}  Held by",
            "Jump", "System", "Light years"
        ))?;
        let mut previous = from;
        for (jump, &system) in route.systems.iter().enumerate() {
            let owners = system.owners(date).into_iter();
            let owners: Vec<_> = owners.map(|owner| map.factions().name_of(owner, date)).collect();
            let row = format!(
                "{jump:>4}  {:32} {:>11.1}  {}",
                system.name_on(date),
                previous.position.distance_to(system.position).0,
                owners.join(", ")
            );
            out.line(row.trim_end())?;
            previous = system;
        }
        Ok(out.line(format_args!(
            "{} and {} from ground to ground, for {distance:.1} light years in a straight line",
            count(route.jumps(), "jump"),
            count(route.days(), "day")
        ))?)
    }
}
